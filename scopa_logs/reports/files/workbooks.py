"""Tables as an XLSX workbook. What Excel cannot hold is written as text, or refused."""

import datetime
import io
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

import polars as pl

from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr
from scopa_logs.support.text import printable, quoted

# Below the headings.
_MAX_ROWS = 1_048_575
_MAX_COLUMNS = 16_384
# In UTF-16 units, of which an emoji takes two.
_MAX_CELL_LENGTH = 32_767
_MAX_DIGITS = 15
# Excel has no earlier year than 1900, and gives that one a 29 February.
_FIRST_DAY = datetime.date(1900, 3, 1)
_DECIMALS_SHOWN = 3
_A4 = 9
# Of a printed page's header or footer.
_MAX_MARGIN_LENGTH = 250


class Printout(NamedTuple):
    """What stands above and below a table that is to be printed on one page."""

    header: str
    footer: str


def workbook(tables: Mapping[str, pl.DataFrame], printout: Printout | None = None) -> bytes:
    """A sheet for each table. Their cells hold no lists or structures."""
    from xlsxwriter import Workbook

    for frame in tables.values():
        _refuse_if_too_large(frame)
    buffer = io.BytesIO()
    with Workbook(buffer, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        bold = book.add_format({"bold": True})
        rounded = book.add_format({"num_format": f"0.{'0' * _DECIMALS_SHOWN}"})
        styles: dict[object, object] = {
            pl.Date: book.add_format({"num_format": "yyyy-mm-dd"}),
            pl.Time: book.add_format({"num_format": "hh:mm"}),
            pl.Datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm"}),
        }
        for name, frame in tables.items():
            sheet = book.add_worksheet(name)
            for column_index, column in enumerate(frame):
                column_style = styles.get(type(column.dtype))
                if _has_long_fractions(column):
                    # Only what is shown is rounded, since programs read these sheets too.
                    column_style = rounded
                for row_index, value in enumerate([column.name, *column.to_list()]):
                    style = column_style if row_index else bold
                    if _needs_text(value):
                        # `write` would make formulas and links of some text.
                        sheet.write_string(row_index, column_index, str(value), style)
                    elif value is not None:
                        sheet.write(row_index, column_index, value, style)
            sheet.freeze_panes(1, 0)
            sheet.autofit()
            if printout:
                sheet.set_paper(_A4)
                sheet.fit_to_pages(1, 1)
                sheet.hide_gridlines(0)
                sheet.center_horizontally()
                sheet.set_margins(top=1)
                sheet.set_header(_as_margin_text(printout.header))
                sheet.set_footer(_as_margin_text(printout.footer))
    return buffer.getvalue()


def _has_long_fractions(column: pl.Series) -> bool:
    return column.dtype.is_float() and (column.round(_DECIMALS_SHOWN) != column).any()


def _as_margin_text(text: str) -> str:
    """Centred. An ampersand there starts a code, unless it is doubled."""
    lines = [printable(line) for line in text.split("\n")]
    return "&C" + "\n".join(lines).replace("&", "&&")[:_MAX_MARGIN_LENGTH].rstrip("&")


def _needs_text(value: object) -> bool:
    """Whether it is text, or a number or a date that Excel would change."""
    if isinstance(value, int):
        return len(str(abs(value))) > _MAX_DIGITS
    if isinstance(value, Decimal):
        return Decimal(f"{value:.{_MAX_DIGITS}g}") != value
    if isinstance(value, datetime.datetime):
        return value.tzinfo is not None or value.date() < _FIRST_DAY
    if isinstance(value, datetime.date):
        return value < _FIRST_DAY
    return isinstance(value, str)


def _refuse_if_too_large(frame: pl.DataFrame) -> None:
    if frame.height > _MAX_ROWS:
        raise ScopaError(
            tr("a sheet holds {rows:,} rows: write .csv or .parquet instead", rows=_MAX_ROWS)
        )
    if frame.width > _MAX_COLUMNS:
        raise ScopaError(
            tr(
                "a sheet holds {columns:,} columns: write .csv or .parquet instead",
                columns=_MAX_COLUMNS,
            )
        )
    for column in frame:
        for row_number, value in enumerate([column.name, *column.to_list()], 1):
            if isinstance(value, str) and len(value.encode("utf-16-le")) > 2 * _MAX_CELL_LENGTH:
                raise ScopaError(
                    tr(
                        "a cell holds {limit:,} characters, and row {row:,} of {column} has more: "
                        "write .csv, .json or .parquet instead",
                        limit=_MAX_CELL_LENGTH,
                        row=row_number,
                        column=quoted(column.name),
                    )
                )
