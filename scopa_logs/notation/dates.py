"""Dates and times as people write them. A date that can be read two ways is never guessed."""

import datetime
import re
from collections.abc import Callable, Iterable

from scopa_logs.notation.record import Unreadable
from scopa_logs.support.text import quoted, unaccented

DATE_ORDERS = ("dmy", "mdy", "ymd")
_MONTHS = (
    "january gennaio enero", "february febbraio febrero", "march marzo", "april aprile abril",
    "may maggio mayo", "june giugno junio", "july luglio julio", "august agosto",
    "september settembre septiembre", "october ottobre octubre", "november novembre noviembre",
    "december dicembre diciembre",
)  # fmt: skip
_MONTH = {
    word: month
    for month, names in enumerate(_MONTHS, 1)
    for name in names.split()
    for word in (name, name[:3], name[:4])
}
_CLOCK = (
    r"([0-9]{1,2})[:.]([0-9]{2})(?:[:.]([0-9]{2})(\.[0-9]{1,9})?)?"
    r"\s?([ap]\.?m\.?)?\s?(z|utc|[+-][0-9]{2}:?[0-9]{2})?"
)
_DATE_THEN_CLOCK = re.compile(rf"(.{{6,}}?)(?:t|,? )({_CLOCK})")
_NUMERIC = re.compile(r"([0-9]{1,4}) ?[-/. ] ?([0-9]{1,2}) ?[-/. ] ?([0-9]{1,4})\.?")


def order_of(dates: Iterable[str]) -> str | None:
    """The order of day and month that a file's dates prove, if they agree on one."""
    orders = set()
    for text in dates:
        found = _NUMERIC.fullmatch(_split(text)[0])
        if found and len(found[1]) <= 2 and max(int(found[1]), int(found[2])) > 12:
            orders.add("dmy" if int(found[1]) > 12 else "mdy")
    return orders.pop() if len(orders) == 1 else None


def read_date(text: str, order: Callable[[], str | None]) -> tuple[str, str | None]:
    """The date in ISO form, and any time written after it. `order` is asked only at need."""
    day, clock = _split(text)
    try:
        date = datetime.date(*_year_month_day(day, order))
    except (ValueError, OverflowError):
        raise Unreadable(
            "bad-record", f"{quoted(text)} is not a date", "write it as 2026-03-14", "date"
        ) from None
    return date.isoformat(), read_time(clock) if clock else None


def _split(text: str) -> tuple[str, str | None]:
    plain = unaccented(text[:80])
    found = _DATE_THEN_CLOCK.fullmatch(plain)
    return (found[1], found[2]) if found else (plain, None)


def _year_month_day(text: str, order: Callable[[], str | None]) -> tuple[int, int, int]:
    if found := re.fullmatch(r"([0-9]{4})-?([0-9]{2})-?([0-9]{2})", text):
        return int(found[1]), int(found[2]), int(found[3])
    if found := _NUMERIC.fullmatch(text):
        first, second, third = map(int, found.groups())
        if len(found[1]) == 4 or (len(found[3]) <= 2 and order() == "ymd"):
            return _year(found[1]), second, third
        if first == second or max(first, second) > 12:
            day_first = first > 12
        elif (known := order()) in ("dmy", "mdy"):
            day_first = known == "dmy"
        else:
            raise Unreadable(
                "bad-record",
                f"the date {quoted(text)} may be day first or month first, and the file's "
                "other dates do not settle it",
                "pass --date-order dmy or mdy, or write it as 2026-03-14",
                "date",
            )
        return (_year(found[3]), second, first) if day_first else (_year(found[3]), first, second)
    # The last month name, since `mar` may also open a date as a weekday.
    months = [_MONTH[word] for word in re.findall("[a-z]+", text) if word in _MONTH]
    day, year = re.findall("[0-9]+", text)
    if len(day) == 4:
        day, year = year, day
    if not months:
        raise ValueError(text)
    return _year(year), months[-1], int(day)


def _year(digits: str) -> int:
    if len(digits) == 2:
        return datetime.datetime.strptime(digits, "%y").year
    if len(digits) != 4:
        raise ValueError(digits)
    return int(digits)


def read_time(text: str) -> str:
    """The time as `20:30`, with seconds and a UTC offset where they were written."""
    if found := re.fullmatch(_CLOCK, unaccented(text[:80])):
        hours, minutes, seconds, fraction, half, zone = found.groups("")
        hour = int(hours)
        if half and 1 <= hour <= 12:
            hour = hour % 12 + (12 if half[0] == "p" else 0)
        if hour < 24 and int(minutes) < 60 and int(seconds or 0) < 60:
            rest = f":{seconds}{fraction}" if int(seconds or 0) or fraction else ""
            offset = "+00:00" if zone in ("z", "utc") else zone and f"{zone[:3]}:{zone[-2:]}"
            return f"{hour:02}:{minutes}{rest}{offset}"
    raise Unreadable("bad-record", f"{quoted(text)} is not a time", "write it as 20:30", "time")
