"""Tables as JSON, CSV, Parquet and XLSX. Users' text stays text in each."""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO

import polars as pl

from scopa_logs.support.errors import ScopaError
from scopa_logs.support.files import whole_file
from scopa_logs.support.jsonout import as_json
from scopa_logs.support.messages import or_list
from scopa_logs.support.text import FORMULA_START, as_cell, printable

SUFFIXES = (".csv", ".json", ".parquet", ".xlsx")
_EXCEL_ROWS = 1_048_575


def format_for(path: Path, asked: str | None) -> str:
    """The format of an output file: by its ending, or else as asked."""
    suffix = path.suffix.lower()
    if suffix in SUFFIXES:
        return suffix[1:]
    if asked in ("json", "csv"):
        return asked
    raise ScopaError(f"{path}: the name of an output file ends in {or_list(SUFFIXES)}")


def save(tables: Mapping[str, pl.DataFrame], path: Path, form: str) -> None:
    """A workbook gets every table as a sheet. The other formats hold the first."""
    first = next(iter(tables.values()))
    with whole_file(path) as file:
        if form == "xlsx":
            file.write(_workbook(tables))
        elif form == "parquet":
            # Through memory, so that a full disk is an OSError.
            first.write_parquet(packed := io.BytesIO())
            file.write(packed.getbuffer())
        else:
            # Excel reads a CSV file as UTF-8 only when it has a BOM.
            file.write(b"\xef\xbb\xbf" if form == "csv" else b"")
            write(first, form, file)


def write(frame: pl.DataFrame, form: str, file: BinaryIO, visible: bool = False) -> None:
    """JSON or CSV. With `visible`, characters that could steer a terminal are spelled out."""
    if form == "json":
        file.write(b"[")
        for at, row in enumerate(frame.iter_rows(named=True)):
            file.write(f"{',' * bool(at)}\n  {as_json(row)}".encode())
        file.write(b"\n]\n" if frame.height else b"]\n")
        return
    flat = _flat(frame)
    strings = pl.col(pl.String).str.replace(f"^({FORMULA_START.pattern})", "'$1")
    flat = flat.with_columns(strings).rename(as_cell)
    for start in range(0, max(flat.height, 1), 100_000):
        chunk = flat.slice(start, 100_000).write_csv(include_header=not start)
        file.write(("\n".join(map(printable, chunk.split("\n"))) if visible else chunk).encode())


def _flat(frame: pl.DataFrame) -> pl.DataFrame:
    """With every list or structure as text, for formats that have only cells."""
    columns = []
    for column in frame:
        kind = column.dtype
        if isinstance(kind, pl.List) and not kind.inner.is_nested():
            # Cards are parted as in a sheet of plays; names may hold spaces themselves.
            parts = column.cast(pl.List(pl.String))
            spaced = parts.explode().str.contains(" ").any() or column.name in ("sides", "variants")
            column = parts.list.join("; " if spaced else " ")
        elif kind.is_nested():
            column = pl.Series(
                column.name,
                [None if one is None else as_json(one) for one in column.to_list()],
                pl.String,
            )
        columns.append(column)
    return pl.DataFrame(columns)


def _workbook(tables: Mapping[str, pl.DataFrame]) -> bytes:
    from xlsxwriter import Workbook

    if any(frame.height > _EXCEL_ROWS for frame in tables.values()):
        raise ScopaError(f"a sheet holds {_EXCEL_ROWS:,} rows: write .csv or .parquet instead")
    options = {"in_memory": True, "nan_inf_to_errors": True, "remove_timezone": True}
    with Workbook(data := io.BytesIO(), options) as book:
        bold = book.add_format({"bold": True})
        styles: dict[object, object] = {
            pl.Date: book.add_format({"num_format": "yyyy-mm-dd"}),
            pl.Time: book.add_format({"num_format": "hh:mm"}),
            pl.Datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm"}),
        }
        for name, frame in tables.items():
            sheet = book.add_worksheet(name)
            for across, column in enumerate(_flat(frame)):
                # write_string, since `write` would make formulas and links of some text.
                put = sheet.write_string if column.dtype == pl.String else sheet.write
                sheet.write_string(0, across, column.name, bold)
                for down, cell in enumerate(column.to_list(), 1):
                    if cell is not None:
                        put(down, across, cell, styles.get(type(column.dtype)))
            sheet.freeze_panes(1, 0)
            sheet.autofit()
    return data.getvalue()
