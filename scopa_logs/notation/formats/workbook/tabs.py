"""The tabs of a workbook, as grids of cells. It may be an `.xlsx` or an `.ods`."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple
from xml.parsers.expat import ExpatError

from scopa_logs.game.codes import Code
from scopa_logs.notation import limits
from scopa_logs.notation.formats.workbook.ods import ods_layouts
from scopa_logs.notation.formats.workbook.scan import Area, Layout
from scopa_logs.notation.formats.workbook.xlsx import WORKBOOK, xlsx_layouts
from scopa_logs.notation.input.file import InputFile
from scopa_logs.notation.input.stream import byte_chunks, file_too_large, within_whole_file_limit
from scopa_logs.notation.problems import NotARecord, Unreadable
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

_ZIP_SIGNATURE = b"PK\x03\x04"
_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_ODS_MIMETYPE = b"application/vnd.oasis.opendocument.spreadsheet"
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
    layouts = _layouts(data)
    with _calamine_faults():
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    # calamine finds a tab by its name, so two of one name would be read as the same.
    if not len(layouts) == len(book.sheet_names) == len(set(book.sheet_names)):
        raise _damaged()

    tabs = []
    for sheet, layout in zip(book.sheets_metadata, layouts, strict=True):
        is_hidden = sheet.visible != SheetVisibleEnum.Visible
        grid: _Grid = []
        if layout.height and not is_hidden:
            with _calamine_faults():
                values = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            grid = _corrected(values, layout)
            _spread_merged(grid, layout.merged, sheet.name)
        tabs.append(Tab(sheet.name, is_hidden, grid, tuple(layout.merged)))
    return tabs


def _layouts(data: bytes) -> list[Layout]:
    """Also refuses what is no workbook, and what would swell on opening."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = archive.namelist()
            if WORKBOOK not in names and not {"mimetype", "content.xml"} <= set(names):
                raise _no_workbook()
            if sum(member.file_size for member in archive.infolist()) > limits.WHOLE_FILE_BYTES:
                raise file_too_large()
            if "mimetype" not in names:
                return xlsx_layouts(archive)
            # calamine chooses the kind for itself, so a file must not pass for both.
            if WORKBOOK in names or not archive.read("mimetype").startswith(_ODS_MIMETYPE):
                raise _no_workbook()
            if b"encryption-data" in archive.read("META-INF/manifest.xml"):
                message = tr("the workbook is locked with a password")
                raise NotARecord(Code.BAD_RECORD, message, tr("save a copy without the password"))
            return ods_layouts(archive)
    except _DAMAGE:
        raise _damaged() from None


def _no_workbook() -> NotARecord:
    return NotARecord(Code.BAD_RECORD, tr("it is a zip file, but no .xlsx or .ods workbook"))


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


def _corrected(values: Sequence[Sequence[object]], layout: Layout) -> _Grid:
    """The values with the corrections, which may lie outside calamine's rectangle."""
    grid = [[*row, *[""] * (layout.width - len(row))] for row in values]
    grid += ([""] * layout.width for _ in range(layout.height - len(grid)))
    for area, value in layout.corrections:
        _fill(grid, area, value)
    return grid


def _spread_merged(grid: _Grid, merged: Sequence[Area], tab_name: str) -> None:
    """Give each cell of a merged range the value of its first, as far as the grid reaches."""
    height, width = len(grid), len(grid[0])
    covered = bytearray(height * width)
    for whole in dict.fromkeys(merged):
        area = whole._replace(bottom=min(whole.bottom, height), right=min(whole.right, width))
        if area.top >= height or area.left >= width:
            continue
        for row in range(area.top, area.bottom):
            cells = slice(row * width + area.left, row * width + area.right)
            # A cell in two ranges has no one value. Stopping here also bounds the work.
            if 1 in covered[cells]:
                raise _overlap(tab_name, row + 1)
            covered[cells] = b"\1" * (area.right - area.left)
        _fill(grid, area, grid[area.top][area.left])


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
