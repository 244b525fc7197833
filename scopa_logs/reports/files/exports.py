"""Tables as JSON, CSV, Parquet and XLSX. Users' text stays text in each."""

import codecs
import io
from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO

import polars as pl

from scopa_logs.reports.files.workbooks import workbook
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import or_list, tr
from scopa_logs.support.text import FORMULA_START, as_cell, as_json, printable

SUFFIXES = (".csv", ".json", ".parquet", ".xlsx")
_CSV_ROWS_AT_ONCE = 100_000
_COLUMNS_OF_NAMES = ("sides", "variants")


def format_for(path: Path, asked: str | None) -> str:
    """The format of an output file: by its ending, or else as asked."""
    suffix = path.suffix.lower()
    if suffix in SUFFIXES:
        if asked in ("json", "csv") and suffix != f".{asked}":
            raise ScopaError(
                tr(
                    "{path} is not a name for --format {format}: change one of the two",
                    path=path,
                    format=asked,
                )
            )
        return suffix.removeprefix(".")
    if asked in ("json", "csv"):
        return asked
    raise ScopaError(
        tr(
            "{path}: the name of an output file ends in {suffixes}",
            path=path,
            suffixes=or_list(SUFFIXES),
        )
    )


def save(tables: Mapping[str, pl.DataFrame], file: BinaryIO, file_format: str) -> None:
    """A workbook gets every table as a sheet. The other formats hold the first."""
    first = next(iter(tables.values()))
    if file_format == "xlsx":
        file.write(workbook({name: _flattened(frame) for name, frame in tables.items()}))
    elif file_format == "parquet":
        file.write(_parquet(first))
    elif file_format == "csv":
        # Excel reads a CSV file as UTF-8 only when it has a BOM.
        file.write(codecs.BOM_UTF8)
        _write_csv(first, file, to_terminal=False)
    else:
        _write_json(first, file)


def write(frame: pl.DataFrame, file_format: str, file: BinaryIO, to_terminal: bool = False) -> None:
    """JSON or CSV. For a terminal, characters that could steer it are spelled out."""
    if file_format == "json":
        _write_json(frame, file)
    else:
        _write_csv(frame, file, to_terminal)


def _write_json(frame: pl.DataFrame, file: BinaryIO) -> None:
    """A list with a row on each line."""
    if frame.is_empty():
        file.write(b"[]\n")
        return
    before_row = "["
    for row in frame.iter_rows(named=True):
        file.write(f"{before_row}\n  {as_json(row)}".encode())
        before_row = ","
    file.write(b"\n]\n")


def _write_csv(frame: pl.DataFrame, file: BinaryIO, to_terminal: bool) -> None:
    # As `as_cell` does for the headings: an apostrophe before what a spreadsheet would run.
    without_formulas = pl.col(pl.String).str.replace(f"^({FORMULA_START.pattern})", "'$1")
    frame = _flattened(frame).with_columns(without_formulas).rename(as_cell)
    # A table without rows still has its headings.
    for start in range(0, max(frame.height, 1), _CSV_ROWS_AT_ONCE):
        lines = frame.slice(start, _CSV_ROWS_AT_ONCE).write_csv(include_header=start == 0)
        if to_terminal:
            lines = "\n".join(printable(line) for line in lines.split("\n"))
        file.write(lines.encode())


def _parquet(frame: pl.DataFrame) -> memoryview:
    # Through memory, so that a full disk is an OSError of ours, and not an error of polars.
    buffer = io.BytesIO()
    frame.write_parquet(buffer)
    return buffer.getbuffer()


def _flattened(frame: pl.DataFrame) -> pl.DataFrame:
    """With every list or structure as text, for formats that have only cells."""
    return pl.DataFrame([_flattened_column(column) for column in frame])


def _flattened_column(column: pl.Series) -> pl.Series:
    dtype = column.dtype
    if isinstance(dtype, pl.List) and not dtype.inner.is_nested():
        # Spaces part cards, as in a sheet of plays, but names may hold spaces themselves.
        lists = column.cast(pl.List(pl.String))
        has_spaces = column.name in _COLUMNS_OF_NAMES or lists.explode().str.contains(" ").any()
        return lists.list.join("; " if has_spaces else " ")
    if dtype.is_nested():
        texts = [None if value is None else as_json(value) for value in column.to_list()]
        return pl.Series(column.name, texts, pl.String)
    return column
