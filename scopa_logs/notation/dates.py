"""Dates and times as people write them. A date that can be read two ways is never guessed.

>>> read_date("14 marzo 2026, 8.30 pm")
When(date='2026-03-14', time='20:30')
>>> read_date("03/04/2026", lambda: order_of(["03/04/2026", "25/04/2026"])).date
'2026-04-03'
"""

import datetime
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.notation.problems import Unreadable
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted, trim, unaccented

DATE_ORDERS = ("dmy", "mdy", "ymd")
_MONTH_LANGUAGES = ("en", "it", "es")
_WEEKDAY = (
    r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
    r"|lun|mar|mer|gio|ven|(?:lune|marte|mercole|giove|vener)di'?|sab(?:ato|ado)?|dom(?:enica|ingo)?"
    r"|lunes|martes|mie(?:rcoles)?|jue(?:ves)?|vie(?:rnes)?"
)
_WEEKDAY_BESIDE = re.compile(
    rf"^(?:{_WEEKDAY})(?:[.,] ?| )|(?:,| -)? (?:(?:{_WEEKDAY})\.?|\((?:{_WEEKDAY})\.?\))$"
)
_AT = r"(?:alle ore|ore|alle|at|a las|h\.?) ?"
_CLOCK = (
    rf"(?P<at>{_AT})?(?P<hours>[0-9]{{1,2}})(?:[:.,h](?P<minutes>[0-9]{{2}})"
    r"(?:[:.](?P<seconds>[0-9]{2})(?P<fraction>\.[0-9]{1,9})?)?)?"
    r"\s?(?P<am_pm>[ap]\.?m\.?)?\s?(?P<zone>z|utc|gmt|[+-][0-9]{2}:?[0-9]{2})?"
)
# A number after a date is its time only with minutes, or with a word such as `ore` or `pm`.
_DAY_THEN_CLOCK = re.compile(
    rf"(?P<day>.{{6,}}?)(?:t|,? (?:[-–] )?)(?={_AT}|[0-9]+(?:[:.h][0-9]| ?[ap]))(?P<clock>{_CLOCK})"
)
_ISO_DAY = re.compile(r"(?P<year>[0-9]{4})-?(?P<month>[0-9]{2})-?(?P<day>[0-9]{2})")
_THREE_NUMBERS = re.compile(r"([0-9]{1,4}) ?[-/. ] ?([0-9]{1,2}) ?[-/. ] ?([0-9]{1,4})\.?")
_LONGEST_DATE = 80
_SPREADSHEET_DAY = re.compile(r"[345][0-9]{4}([.,][0-9]+)?")
# Seconds or milliseconds since 1970, for 2001 to 2049. Other numbers are likelier to be slips.
_EPOCH = re.compile(
    r"(?P<seconds>(?:1[0-9]|2[0-4])[0-9]{8})"
    r"(?:(?P<milliseconds>[0-9]{3})(?:\.[0-9]+)?|\.(?P<fraction>[0-9]+))?"
)
# A date and an hour run together, such as 2026031420, which has ten digits too.
_DATE_AND_HOUR = re.compile(r"20[0-9]{2}(?:0[1-9]|1[0-2])[0-3][0-9][0-2][0-9]")

# A pattern with this in it is compiled by `_with_months`, which puts the names in its place.
_MONTH = "<any month>"
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th|[°ºo])?"
_GAP = r"(?:,? +(?:(?:de|del|di|of) +)?|[-/._])?"
_YEAR = "'?(?P<year>[0-9]{4}|[0-9]{2})"
_IN_WORDS = (
    rf"(?:il |the |el )?(?P<day>{_DAY}){_GAP}(?P<month>{_MONTH}){_GAP}{_YEAR}\.?",
    rf"(?P<month>{_MONTH}){_GAP}(?P<day>{_DAY})(?:,? +|[-/.]|,)(?P<year>[0-9]{{4}})\.?",
    rf"(?P<year>[0-9]{{4}}){_GAP}(?P<month>{_MONTH}){_GAP}(?P<day>{_DAY})\.?",
    rf"(?P<month>{_MONTH}){_GAP}(?P<day>{_DAY}), {_YEAR}",
)
_TWO_NUMBERS = re.compile(r"[0-9]{1,2}[-/.][0-9]{1,2}\.?")
_DAY_AND_MONTH = rf"(?i)(?<![0-9]){_DAY}{_GAP}{_MONTH}"
_DAY_AND_MONTH_IN_DIGITS = re.compile(r"[0-3]?[0-9][-/._][01][0-9]")
_DATE_IN_TEXT = (
    r"(?i)(?<![0-9])(?<![0-9][.:/])(?:"
    r"[0-9]{1,4}(?P<separator>[-/._])[0-9]{1,2}(?P=separator)(?:[0-9]{4}|[0-9]{1,2})"
    r"|[0-9]{1,2} [0-9]{1,2} [0-9]{4}|[0-9]{4} [0-9]{2} [0-9]{2}|(?:19|20)[0-9]{6}"
    rf"|{_DAY}{_GAP}{_MONTH}{_GAP}(?:[0-9]{{4}}|[0-9]{{2}}(?! ?[^\W\d_]|{_GAP}{_MONTH}))"
    rf"|(?<![^\W\d_]){_MONTH}{_GAP}{_DAY},? +[0-9]{{4}}"
    r")(?![0-9]|[.:/][0-9])"
)
# What stands before the last day in `9-10 ottobre 2026` and `dal 9 al 10 ottobre 2026`.
_FIRST_OF_TWO_DAYS = re.compile(
    r"(?<![0-9])[0-9]{1,2}(?:[-–]| (?:e|al|y|and|to|&) )$", re.IGNORECASE
)
_LONGEST_TITLE = 500


class When(NamedTuple):
    """In ISO form."""

    date: str
    time: str | None


class _Written(NamedTuple):
    day: str
    clock: str | None


def order_of(dates: Iterable[str]) -> str | None:
    """The order of day and month that a file's dates prove, if they agree on one."""
    orders = set()
    for text in dates:
        if (numbers := day_and_month_in_digits(text)) and (order := _evident_order(*numbers)):
            orders.add(order)
    return orders.pop() if len(orders) == 1 else None


def day_and_month_in_digits(text: str) -> tuple[int, int] | None:
    """Its first two numbers, if a date is like `03/04/2026`."""
    numbers = _THREE_NUMBERS.fullmatch(_split_off_time(text).day)
    return (int(numbers[1]), int(numbers[2])) if numbers and len(numbers[1]) <= 2 else None


def has_date_and_time(text: str) -> bool:
    written = _split_off_time(text)
    return bool(written.clock and re.search("[0-9]", written.day))


def _evident_order(first: int, second: int) -> str | None:
    if first > 12:
        return "dmy"
    if second > 12:
        return "mdy"
    return None


def read_date(text: str, known_order: Callable[[], str | None] = lambda: None) -> When:
    """The date in ISO form, and any time written after it. `known_order` is asked only at need."""
    if when := _read_epoch(text.strip()):
        return when
    written = _split_off_time(text)
    try:
        date = _read_day(written.day, known_order)
    except (ValueError, OverflowError):
        raise _not_a_date(text, written.day) from None
    return When(date.isoformat(), read_time(written.clock) if written.clock else None)


def _not_a_date(text: str, day: str) -> Unreadable:
    message = tr("{written} is not a date", written=quoted(text))
    hint = tr("write one day with its year, as in 2026-03-14")
    if _SPREADSHEET_DAY.fullmatch(text):
        hint = tr("it may be a spreadsheet's count of days: format its column as dates")
    elif _TWO_NUMBERS.fullmatch(day) or _with_months(_DAY_AND_MONTH).fullmatch(day):
        message = tr("the date {written} has no year", written=quoted(text))
    return Unreadable(Code.BAD_RECORD, message, hint, "date")


def _read_epoch(text: str) -> When | None:
    epoch = _EPOCH.fullmatch(text)
    if not epoch or _DATE_AND_HOUR.fullmatch(text):
        return None
    moment = datetime.datetime.fromtimestamp(int(epoch["seconds"]), datetime.UTC)
    # It keeps the order of games that a program plays within one second.
    digits = (epoch["milliseconds"] or epoch["fraction"] or "")[:6].rstrip("0")
    fraction = f".{digits}" if digits else ""
    return When(moment.date().isoformat(), read_time(f"{moment:%H:%M:%S}{fraction}z"))


def date_in(text: str) -> str | None:
    """The date that a title or a tab's name holds, for `read_date`. None unless it has just one.

    >>> date_in("Serata del 9 ottobre 2026"), date_in("Stagione 2025/26")
    ('9 ottobre 2026', None)
    """
    title = trim(text[:_LONGEST_TITLE])
    found = []
    for match in _with_months(_DATE_IN_TEXT).finditer(title):
        # A tab's name cannot hold a slash, and so may have underscores.
        written = match[0].replace("_", "-")
        if _possible_dates(written):
            if _FIRST_OF_TWO_DAYS.search(title[: match.start()]):
                return None
            found.append(written)
    if not found:
        return None
    # As in `9 ottobre - 16 ottobre 2026`.
    has_another_day = _with_months(_DAY_AND_MONTH).search(
        _with_months(_DATE_IN_TEXT).sub("|", title)
    )
    if has_another_day or not set.intersection(*map(_possible_dates, found)):
        return None
    return min(found, key=lambda written: len(_possible_dates(written)))


def mentions_a_day(text: str) -> bool:
    """Whether a title has a day and a month, with or without a year: `20 marzo` or `20.03`."""
    title = trim(text[:_LONGEST_TITLE])
    return bool(
        _with_months(_DAY_AND_MONTH).search(title) or _DAY_AND_MONTH_IN_DIGITS.fullmatch(title)
    )


def _possible_dates(written: str) -> set[datetime.date]:
    """What it may mean, with the day first or the month first."""
    dates = set()
    for known_order in (lambda: "dmy", lambda: "mdy"):
        with suppress(ValueError):
            dates.add(_read_day(unaccented(written), known_order))
    return dates


@lru_cache(maxsize=1024)
def _split_off_time(text: str) -> _Written:
    """The day comes without its weekday."""
    plain = unaccented(text) if len(text) <= _LONGEST_DATE else ""
    both = _DAY_THEN_CLOCK.fullmatch(plain)
    day, clock = (both["day"], both["clock"]) if both else (plain, None)
    # `mar` is also March.
    if not _date_in_words(day):
        day = _WEEKDAY_BESIDE.sub("", day, count=1)
    return _Written(day, clock)


def _date_in_words(text: str) -> re.Match[str] | None:
    # Most dates are in digits, and need not wait for Babel.
    if not any(map(str.isalpha, text)):
        return None
    return next(filter(None, (_with_months(form).fullmatch(text) for form in _IN_WORDS)), None)


@cache
def _with_months(pattern: str) -> re.Pattern[str]:
    any_month = rf"(?:{'|'.join(_month_by_word())})(?![^\W\d_])\.?"
    return re.compile(pattern.replace(_MONTH, any_month))


@cache
def _month_by_word() -> dict[str, int]:
    """A month is known by its name, or by the first three or four letters of that."""
    from babel.dates import get_month_names

    months = {}
    for language in _MONTH_LANGUAGES:
        for month, name in get_month_names(locale=language).items():
            for word in (name, name[:3], name[:4]):
                months[word.lower()] = month
    return months


def _read_day(text: str, known_order: Callable[[], str | None]) -> datetime.date:
    if iso := _ISO_DAY.fullmatch(text):
        return datetime.date(int(iso["year"]), int(iso["month"]), int(iso["day"]))
    numbers = _THREE_NUMBERS.fullmatch(text)
    if not numbers:
        return _read_day_in_words(text)

    first, second, third = numbers.groups()
    if len(first) == 4 or (len(third) <= 2 and known_order() == "ymd"):
        return datetime.date(_read_year(first), int(second), int(third))
    if int(first) == int(second):
        # Either order gives the same date.
        order: str | None = "dmy"
    else:
        order = _evident_order(int(first), int(second)) or known_order()
    if order == "dmy":
        return datetime.date(_read_year(third), int(second), int(first))
    if order == "mdy":
        return datetime.date(_read_year(third), int(first), int(second))
    raise Unreadable(
        Code.BAD_RECORD,
        tr(
            "the date {written} may be day first or month first, and the file's other dates do "
            "not settle it",
            written=quoted(text),
        ),
        tr("pass --date-order dmy or mdy, or write it as 2026-03-14"),
        key="date",
    )


def _read_day_in_words(text: str) -> datetime.date:
    words = _date_in_words(text)
    if not words:
        raise ValueError(text)
    month, day = _month_by_word()[words["month"].rstrip(".")], re.sub("[^0-9]", "", words["day"])
    return datetime.date(_read_year(words["year"]), month, int(day))


def _read_year(digits: str) -> int:
    if len(digits) == 2:
        return datetime.datetime.strptime(digits, "%y").year
    if len(digits) != 4:
        raise ValueError(digits)
    return int(digits)


def read_time(text: str) -> str:
    """The time as `20:30`, with seconds and a UTC offset where they were written."""
    clock = re.fullmatch(_CLOCK, unaccented(text)) if len(text) <= _LONGEST_DATE else None
    # A number alone may count anything.
    if not clock or not (clock["minutes"] or clock["at"] or clock["am_pm"]):
        raise _not_a_time(text)
    hours, minutes, seconds = (int(clock[part] or 0) for part in ("hours", "minutes", "seconds"))
    if clock["am_pm"] and 1 <= hours <= 12:
        hours %= 12
        if clock["am_pm"].startswith("p"):
            hours += 12
    if hours >= 24 or minutes >= 60 or seconds >= 60:
        raise _not_a_time(text)

    time = f"{hours:02}:{minutes:02}"
    if seconds or clock["fraction"]:
        time += f":{seconds:02}{clock['fraction'] or ''}"
    if clock["zone"] in ("z", "utc", "gmt"):
        time += "+00:00"
    elif zone := clock["zone"]:
        time += f"{zone[:3]}:{zone[-2:]}"
    return time


def _not_a_time(text: str) -> Unreadable:
    message = tr("{written} is not a time", written=quoted(text))
    return Unreadable(Code.BAD_RECORD, message, tr("write it as 20:30"), key="time")
