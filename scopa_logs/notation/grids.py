"""The rows of a CSV file, a workbook or a flat JSON log, under their headings."""

import csv
import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from scopa_logs.notation import limits
from scopa_logs.notation.headings import NO_HEADINGS, Columns, check_roles, heading_roles, role_of
from scopa_logs.notation.jsontext import read_object
from scopa_logs.notation.record import NotARecord, Unreadable
from scopa_logs.notation.stream import text_lines, too_much_at_once, unpacked, whole
from scopa_logs.support.text import from_cell

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 50
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Za-z]+)([0-9]+)["'][^>]*(?<!/)>""")


class Row(NamedTuple):
    """The filled cells of one row, by what they hold. `extra` has those of other columns."""

    line: int
    values: dict[str, Any]
    extra: dict[str, Any]
    cells: dict[str, str]
    fault: Unreadable | None = None


def _unreadable(line: int, fault: Unreadable) -> Row:
    return Row(line, {}, {}, {}, fault)


def separator_of(head: str, columns: Columns) -> str | None:
    """The separator under which one of the first lines is a sheet's headings."""
    for line in head.split("\n")[:_TITLE_ROWS]:
        for separator in _SEPARATORS:
            cells = next(
                csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), []
            )
            if heading_roles(cells, columns):
                return separator
    return None


def csv_rows(path: str, separator: str, columns: Columns) -> Iterator[Row]:
    reader = csv.reader(text_lines(path), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1

    def numbered() -> Iterator[tuple[int, Sequence[object]]]:
        nonlocal line
        for cells in reader:
            yield line, [from_cell(cell) for cell in cells]
            line = reader.line_num + 1

    try:
        yield from _under_headings(numbered(), columns, "")
    except csv.Error as error:
        too_long = "field limit" in str(error)
        cause = "a cell is too long" if too_long else "a cell's quotes do not match"
        hint = "look for a stray double quote; the rest of the file was not read"
        yield _unreadable(line, Unreadable("too-large" if too_long else "bad-record", cause, hint))
    except NotARecord:
        raise
    except Unreadable as fault:
        yield _unreadable(line, fault)


def workbook_sheets(path: str, columns: Columns) -> list[list[Row]]:
    """The rows of each visible sheet that has our headings."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    data, shown = whole(unpacked(path)), SheetVisibleEnum.Visible
    _check_workbook(data)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        grids = {
            name: book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            for name in (sheet.name for sheet in book.sheets_metadata if sheet.visible == shown)
        }
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A Rust panic is no Exception.
        raise Unreadable("bad-record", f"the workbook is damaged ({error})") from None
    sheets = []
    for name, grid in grids.items():
        if any(heading_roles(cells, columns) for cells in grid[:_TITLE_ROWS]):
            prefix = f"{name}!" if len(grids) > 1 else ""
            sheets.append(list(_under_headings(enumerate(grid, 1), columns, prefix)))
    if not sheets:
        raise no_headings()
    return sheets


def _check_workbook(data: bytes) -> None:
    """Refuse what would swell on opening: the reader fills the whole rectangle of a sheet."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as book:
            if "xl/workbook.xml" not in book.namelist():
                raise NotARecord("it is a zip file, but no .xlsx workbook")
            if sum(part.file_size for part in book.infolist()) > limits.WHOLE_FILE_BYTES:
                raise too_much_at_once()
            area = 0
            for part in book.infolist():
                width = height = 0
                for letters, digits in _FILLED_CELL.findall(book.read(part)):
                    width = max(width, _column_number(letters[:4].upper()))
                    height = max(height, int(digits[:10]))
                area += width * height
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise Unreadable("bad-record", "the workbook is damaged or cut off") from None
    if area > limits.SHEET_CELLS:
        hint = "look for a stray cell far below or to the right"
        raise Unreadable("too-large", f"the workbook spans over {limits.SHEET_CELLS:,} cells", hint)


def log_rows(objects: Iterable[tuple[int, str]], columns: Columns) -> Iterator[Row]:
    """An app's log with one flat JSON object for each play."""
    line = 0
    try:
        for line, text in objects:
            if not text.strip():
                continue
            try:
                entry = {key: held for key, held in read_object(text).items() if held is not None}
            except Unreadable as fault:
                yield _unreadable(line, fault)
                continue
            roles = {key: role_of(key, columns) for key in entry}
            values = {role: entry[key] for key, role in roles.items() if role and entry[key] != ""}
            yield Row(line, values, {key: entry[key] for key in entry if not roles[key]}, {})
    except Unreadable as fault:
        yield _unreadable(line + 1, fault)


def no_headings() -> NotARecord:
    return NotARecord(
        NO_HEADINGS, 'name your own headings as in --column card=mossa or --column "side 1=casa"'
    )


def _under_headings(
    grid: Iterable[tuple[int, Sequence[object]]], columns: Columns, prefix: str
) -> Iterator[Row]:
    rows = enumerate(grid, 1)
    titles = (
        (line, cells, heading_roles(cells, columns))
        for _, (line, cells) in islice(rows, _TITLE_ROWS)
    )
    line, headings, roles = next((row for row in titles if row[2]), (0, (), None))
    if not roles:
        raise no_headings()
    try:
        check_roles(roles)
    except Unreadable as unclear:
        yield Row(line, {}, {}, {"": f"{prefix}A{line}"}, unclear)
        return
    letters = {role: prefix + _column_name(at) for at, role in enumerate(roles) if role}
    for number, (line, cells) in rows:
        texts = [_text(cell) for cell in cells]
        if not any(texts) or list(cells) == list(headings):
            continue
        if any(texts[len(roles) :]):
            hint = "a cell that holds the separator must be in double quotes"
            fault = Unreadable(
                "bad-record", "this row has more cells than there are headings", hint
            )
            yield _unreadable(line, fault)
            continue
        values, extra = {}, {}
        for at, (role, text) in enumerate(
            zip(roles, chain(texts, [""] * len(roles)), strict=False)
        ):
            if text and role:
                values[role] = text
            elif text:
                extra[_text(headings[at]) or _column_name(at)] = text
        yield Row(line, values, extra, {role: f"{at}{number}" for role, at in letters.items()})


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date().isoformat()
    return str(cell).strip().strip("\ufeff\x1a")


def _column_name(index: int) -> str:
    before, letter = divmod(index, 26)
    return (_column_name(before - 1) if before else "") + chr(ord("A") + letter)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))
