"""An `.xlsx` or `.ods` workbook. Each visible tab with our headings is read, and the rest named."""

import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from contextlib import contextmanager
from typing import NamedTuple, cast
from xml.parsers.expat import ExpatError

from scopa_logs.game.codes import Code
from scopa_logs.notation.formats.base import SAMPLE_SIZE, Format, Sample
from scopa_logs.notation.formats.workbook.ods import is_ods, scan_ods
from scopa_logs.notation.formats.workbook.scan import Area, Package, TabScan
from scopa_logs.notation.formats.workbook.xlsx import scan_xlsx
from scopa_logs.notation.input.file import InputFile
from scopa_logs.notation.input.notes import Skip
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.input.parts import Part
from scopa_logs.notation.input.stream import byte_chunks, within_whole_file_limit
from scopa_logs.notation.problems import NotARecord, Unreadable
from scopa_logs.notation.rows.grid import (
    GridRow,
    TabName,
    as_objects,
    has_headings,
    question_mixed_dates,
    row_of_near_miss,
    rows_under_headings,
)
from scopa_logs.notation.rows.layout import no_headings
from scopa_logs.notation.rows.records import parts_of_rows
from scopa_logs.notation.rows.row import FileNotes, Row
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

_ZIP_SIGNATURE = b"PK\x03\x04"
_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
# What zipfile, expat and the scanners raise for a damaged file.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, OverflowError),
    *(ExpatError, ValueError, LookupError),
)

_Grid = list[list[object]]


class Tab(NamedTuple):
    name: str
    is_hidden: bool
    # From A1, and "" where empty. Each cell of a merged range has the range's value.
    # A hidden tab and a chart have none.
    rows: Sequence[Sequence[object]]
    merged: Sequence[Area] = ()
    # The row and column, from 0, of each filled cell whose whole text is struck through.
    struck: Set[tuple[int, int]] = frozenset()


class _CellSet(Set[tuple[int, int]]):
    """Cells of a grid, at a byte each. Millions of them in a `set` would fill the memory."""

    def __init__(self, height: int, width: int) -> None:
        self._width = width
        self._flags = bytearray(height * width)

    def mark(self, area: Area, flags: bytes) -> None:
        """Put each row's cells in the set or out of it, by a 1 or a 0 for each column."""
        for row in range(area.top, area.bottom):
            start = row * self._width
            self._flags[start + area.left : start + area.right] = flags

    def __contains__(self, cell: object) -> bool:
        if not isinstance(cell, tuple):
            return False
        row, column = cell
        at = row * self._width + column
        return bool(0 <= column < self._width and 0 <= at < len(self._flags) and self._flags[at])

    def __iter__(self) -> Iterator[tuple[int, int]]:
        at = -1
        while (at := self._flags.find(1, at + 1)) >= 0:
            yield divmod(at, self._width)

    def __len__(self) -> int:
        return self._flags.count(1)


def is_workbook(file: InputFile) -> bool:
    """Whether it starts as one does. So does any zip file, which `read_tabs` then refuses."""
    return file.first_bytes.startswith((_ZIP_SIGNATURE, _OLD_OFFICE_SIGNATURE))


def read_tabs(file: InputFile) -> list[Tab]:
    """Every tab, in order. Raises Unreadable."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    if file.first_bytes.startswith(_OLD_OFFICE_SIGNATURE):
        message = tr("it is an old or locked Excel file")
        raise NotARecord(Code.BAD_RECORD, message, tr("save it as .xlsx or .csv"))
    data = b"".join(within_whole_file_limit(byte_chunks(file.source.path)))
    tab_scans, copy = _scanned_copy(data)
    with _calamine_faults():
        book = CalamineWorkbook.from_filelike(copy)
    # calamine finds a tab by its name, so two of one name would be read as the same.
    if not len(tab_scans) == len(book.sheet_names) == len(set(book.sheet_names)):
        raise _damaged()

    tabs = []
    for sheet, tab_scan in zip(book.sheets_metadata, tab_scans, strict=True):
        is_hidden = sheet.visible != SheetVisibleEnum.Visible
        if is_hidden or not tab_scan.height:
            tabs.append(Tab(sheet.name, is_hidden, [], tuple(tab_scan.merged)))
            continue
        with _calamine_faults():
            values = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
        tabs.append(_filled_tab(sheet.name, cast(_Grid, values), tab_scan))
    return tabs


def _scanned_copy(data: bytes) -> tuple[list[TabScan], io.BytesIO]:
    """The scan of each tab, and the zip file for calamine.

    Also refuses what is no workbook, and what would swell on opening.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as zip_file:
            package = Package(zip_file)
            scanned = scan_ods(package) if is_ods(package) else scan_xlsx(package)
    except _DAMAGE:
        raise _damaged() from None
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as zip_file:
        for name, content in scanned.members.items():
            zip_file.writestr(name, content)
    copy.seek(0)
    return scanned.tab_scans, copy


def _damaged() -> Unreadable:
    return Unreadable(Code.BAD_RECORD, tr("the workbook is damaged or cut off"))


@contextmanager
def _calamine_faults() -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A Rust panic is no Exception.
        message = tr("the workbook is damaged ({cause})", cause=error)
        raise Unreadable(Code.BAD_RECORD, message) from None


def _filled_tab(name: str, grid: _Grid, tab_scan: TabScan) -> Tab:
    # A correction may lie outside calamine's rectangle.
    grid += ([] for _ in range(tab_scan.height - len(grid)))
    for row in grid:
        if len(row) < tab_scan.width:
            row += [""] * (tab_scan.width - len(row))
    for area, value in tab_scan.corrections:
        _fill(grid, area, value)
    struck = _CellSet(tab_scan.height, tab_scan.width)
    for area, flags in tab_scan.strikes:
        struck.mark(area, flags)
    for area in _merged_within(tab_scan, name):
        _fill(grid, area, grid[area.top][area.left])
        flag = b"\1" if (area.top, area.left) in struck else b"\0"
        struck.mark(area, flag * (area.right - area.left))
    return Tab(
        name, False, grid, tuple(tab_scan.merged), struck if tab_scan.strikes else frozenset()
    )


def _merged_within(tab_scan: TabScan, tab_name: str) -> Iterator[Area]:
    """The merged ranges, as far as the tab's rectangle reaches."""
    height, width = tab_scan.height, tab_scan.width
    covered = bytearray(height * width)
    for whole in dict.fromkeys(tab_scan.merged):
        area = whole._replace(bottom=min(whole.bottom, height), right=min(whole.right, width))
        if area.top >= height or area.left >= width:
            continue
        for row in range(area.top, area.bottom):
            cells = slice(row * width + area.left, row * width + area.right)
            # A cell in two ranges has no one value. Stopping here also bounds the work.
            if 1 in covered[cells]:
                raise _overlap(tab_name, row + 1)
            covered[cells] = b"\1" * (area.right - area.left)
        yield area


def _overlap(tab_name: str, row: int) -> Unreadable:
    return Unreadable(
        Code.BAD_RECORD,
        tr("merged cells overlap in row {row} of the tab {tab}", row=row, tab=quoted(tab_name)),
        tr("unmerge them, and save the workbook again"),
    )


def _fill(grid: _Grid, area: Area, value: object) -> None:
    values = [value] * (area.right - area.left)
    for row in grid[area.top : area.bottom]:
        row[area.left : area.right] = values


def read(file: InputFile) -> Iterator[Part]:
    tabs, options = read_tabs(file), file.options
    if not any(has_headings(_grid(tab), options) or _near_miss(tab, options) for tab in tabs):
        raise no_headings()
    notes = FileNotes(file.source.name)
    rows = list(_rows(tabs, options, notes))
    question_mixed_dates(rows)
    return parts_of_rows(file, lambda _: rows, notes)


def sample(file: InputFile) -> Sample:
    """Its values are those of the tab that nearly has the headings, or else of the longest."""
    tabs = [tab._replace(rows=tab.rows[:SAMPLE_SIZE]) for tab in read_tabs(file)]
    unknown = max(tabs, key=lambda tab: (bool(_near_miss(tab, file.options)), len(tab.rows)))
    values = as_objects(list(_grid(unknown)))
    return Sample(values, lambda options, notes: _rows(tabs, options, notes))


def _rows(tabs: Sequence[Tab], options: ReadOptions, notes: FileNotes) -> Iterator[Row]:
    names_are_shown = sum(not tab.is_hidden for tab in tabs) > 1
    for tab in tabs:
        if tab.is_hidden:
            notes.skip_tab(Skip.HIDDEN_TAB, tab.name)
        elif has_headings(_grid(tab), options):
            name = TabName(tab.name, names_are_shown)
            yield from rows_under_headings(_grid(tab), options, notes, name)
        elif row := _near_miss(tab, options):
            yield row
        else:
            notes.skip_tab(Skip.TAB, tab.name)


def _near_miss(tab: Tab, options: ReadOptions) -> Row | None:
    return row_of_near_miss(_grid(tab), options, tab.name)


def _grid(tab: Tab) -> Iterator[GridRow]:
    # Both are by a row's index. Only a merged range's first column is listed.
    merged_upward, struck = defaultdict(list), defaultdict(set)
    width = len(tab.rows[0]) if tab.rows else 0
    for area in set(tab.merged):
        if area.left < width:
            for index in range(area.top + 1, min(area.bottom, len(tab.rows))):
                merged_upward[index].append(area.left)
    for index, column in tab.struck:
        struck[index].add(column)
    for index, cells in enumerate(tab.rows):
        yield GridRow(
            index + 1,
            index + 1,
            cells,
            None,
            merged_upward.get(index, ()),
            struck.get(index, frozenset()),
        )


# An `.xls` is opened only to say what to do with it.
FORMAT = Format(
    "xlsx",
    (".xlsx",),
    is_workbook,
    read,
    read_only_suffixes=(".xlsm", ".xls", ".ods"),
    has_rows=True,
)
