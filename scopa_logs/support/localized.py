"""Numbers, dates and lists as the user's language writes them.

>>> from scopa_logs.support.language import speaking
>>> day = datetime.date(2026, 3, 14)
>>> number(1234.5, ",.2f"), short_date(day), long_date(day), month_name(day)
('1,234.50', '2026-03-14', '14 March 2026', '2026-03')
>>> with speaking("it"):
...     number(1234.5, ",.2f"), short_date(day), long_date(day), month_name(day)
('1.234,50', '14/03/2026', '14 marzo 2026', 'marzo 2026')
"""

import datetime
from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

from scopa_logs.support.language import ENGLISH, Language, current_language


class Signs(NamedTuple):
    decimal: str
    grouping: str


def signs() -> Signs:
    return _signs_of(current_language())


@cache
def _signs_of(language: Language) -> Signs:
    if language == ENGLISH:
        return Signs(decimal=".", grouping=",")
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return Signs(decimal=get_decimal_symbol(language), grouping=get_group_symbol(language))


def number(value: float, spec: str = "") -> str:
    """As `format(value, spec)`, with the language's decimal and grouping signs."""
    decimal, grouping = signs()
    return format(value, spec).translate({ord("."): decimal, ord(","): grouping})


def short_date(day: datetime.date) -> str:
    """For a table. English has the ISO form, since its readers disagree on the order."""
    return day.isoformat() if current_language() == ENGLISH else _formatted(day, "ddMMy")


def long_date(day: datetime.date) -> str:
    """For a title or a sentence."""
    return _formatted(day, "dMMMMy")


def month_name(day: datetime.date) -> str:
    """The month in which the day falls, for a table."""
    return day.isoformat()[:7] if current_language() == ENGLISH else _formatted(day, "MMMMy")


def _formatted(day: datetime.date, fields: str) -> str:
    """`fields` is a CLDR skeleton: what to show, in no particular order."""
    from babel.dates import format_skeleton

    return format_skeleton(fields, day, locale=_locale())


def in_a_list(words: Sequence[str], style: Literal["standard", "or"]) -> str:
    """With commas, and with `and` or `or` before the last."""
    # Babel takes longer to load than a short command takes to read its file.
    if len(words) < 2:
        return "".join(words)
    from babel.lists import format_list

    return format_list(words, style, locale=_locale())


def _locale() -> str:
    language = current_language()
    # The manual's English is British.
    return "en_GB" if language == ENGLISH else language
