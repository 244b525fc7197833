"""A sheet's cell, read for its field. It keeps its type: a date is no score, and an error no name.

>>> read_cell(20.3, "20.3", "time"), text_of(11.0)
('20:30', '11')
"""

import datetime
import re
from functools import lru_cache
from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.notation.input.fields import STAGE_FIELDS
from scopa_logs.notation.input.stream import without_padding
from scopa_logs.notation.problems import Unreadable
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted, unaccented

# As a CSV file has them, in any language: `#NAME?`, `#RIF!`, `#¡VALOR!`, `#N/D`, `Err:502`, `###`.
_ERROR_TEXT = re.compile(r"#[¡¿]?[A-ZÄÖÜ][A-ZÄÖÜ0-9/_. ]*[!?]|#N/?[ADV]|Err:[0-9]{3}|#{3,}")
# 20.30 loses its nought in a spreadsheet. Below 1, a number is a fraction of a day.
_TIME_AS_NUMBER = re.compile(r"(?P<hours>0?[1-9]|[12][0-9])(?:[.,](?P<minutes>[0-9]{1,2}))?")
_DATE_TYPES = (datetime.date, datetime.time, datetime.timedelta)
_LONGEST_MARKER = 200
_MAY_BE_DATES = ("date", "time", "event", "game", "note", *STAGE_FIELDS)


class BadCell(NamedTuple):
    """A cell that has no value to read."""

    # Such as `#REF!`. None for a formula that was saved without its value.
    error: str | None


def text_of(cell: object) -> str:
    if isinstance(cell, str):
        return without_padding(cell)
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, BadCell):
        return cell.error or "=?"
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date().isoformat()
    return str(cell)


def read_cell(cell: object, text: str, field: str) -> str:
    """What a filled cell with this `text_of` gives. Raises Unreadable if it does not fit."""
    if isinstance(cell, str):
        if text[0] in "#E" and _ERROR_TEXT.fullmatch(text) and field != "note":
            raise _without_value(text, field)
    elif isinstance(cell, BadCell):
        raise _without_value(cell.error, field)
    elif isinstance(cell, _DATE_TYPES) and field not in _MAY_BE_DATES:
        raise Unreadable(
            Code.BAD_RECORD,
            tr(
                "the cell for {field} holds a date or a time, {text}",
                field=field,
                text=quoted(text),
            ),
            tr("the spreadsheet has turned it into a date: format it as text, and type it again"),
            field,
        )
    return _time_of(cell, text) if field == "time" else text


def _time_of(cell: object, text: str) -> str:
    if isinstance(cell, datetime.datetime) and cell.time() != datetime.time():
        return cell.time().isoformat()
    if number := _TIME_AS_NUMBER.fullmatch(text):
        return f"{number['hours']}:{number['minutes'] or '':0<2}"
    return text


def _without_value(error: str | None, field: str) -> Unreadable:
    if error:
        message = tr("the cell for {field} shows the error {error}", field=field, error=error)
        hint = tr("correct its formula, or type the value")
    else:
        message = tr("the cell for {field} has a formula, but no value", field=field)
        hint = tr("have your spreadsheet program recalculate the workbook, and save it again")
    return Unreadable(Code.BAD_RECORD, message, hint, key=field)


def says(marker: re.Pattern[str], written: object) -> bool:
    """Whether that is all of the cell."""
    return isinstance(written, str) and bool(marker.fullmatch(plain(written)))


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """As marker words are compared."""
    return unaccented(text[:_LONGEST_MARKER])


def column_name(index: int) -> str:
    """
    >>> column_name(0), column_name(26)
    ('A', 'AA')
    """
    higher_places, last_place = divmod(index, 26)
    letter = chr(ord("A") + last_place)
    return column_name(higher_places - 1) + letter if higher_places else letter
