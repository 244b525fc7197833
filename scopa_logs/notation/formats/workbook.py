"""An Excel workbook. Every visible sheet that has our headings is read."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence

from scopa_logs.game.codes import Code
from scopa_logs.notation import limits
from scopa_logs.notation.faults import NotARecord, Unreadable
from scopa_logs.notation.formats.base import Format
from scopa_logs.notation.headings import heading_roles, no_headings
from scopa_logs.notation.input_file import InputFile
from scopa_logs.notation.parts import Part, parts_of_sheets
from scopa_logs.notation.rows import ROWS_SEARCHED, GridRow, rows_under_headings
from scopa_logs.notation.stream import byte_chunks, file_too_large, within_whole_file_limit
from scopa_logs.support.messages import tr

_ZIP_SIGNATURE = b"PK\x03\x04"
_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
# The opening tag of a cell that is not empty, with its column and row: `<c r="E7">`.
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Za-z]+)([0-9]+)["'][^>]*(?<!/)>""")


def sniff(file: InputFile) -> bool:
    return file.first_bytes.startswith((_ZIP_SIGNATURE, _OLD_OFFICE_SIGNATURE))


def read(file: InputFile) -> Iterator[Part]:
    if file.first_bytes.startswith(_OLD_OFFICE_SIGNATURE):
        message = tr("it is an old or locked Excel file")
        raise NotARecord(Code.BAD_RECORD, message, tr("save it as .xlsx or .csv"))
    data = b"".join(within_whole_file_limit(byte_chunks(file.source.path)))
    _check_size(data)
    grids, columns = _visible_grids(data), file.options.columns
    sheets = []
    for name, grid in grids.items():
        if any(heading_roles(cells, columns) for cells in grid[:ROWS_SEARCHED]):
            rows = (GridRow(number, number, cells) for number, cells in enumerate(grid, 1))
            sheet_prefix = f"{name}!" if len(grids) > 1 else ""
            sheets.append(list(rows_under_headings(rows, columns, sheet_prefix)))
    if not sheets:
        raise no_headings()
    return parts_of_sheets(file, lambda: sheets)


def _visible_grids(data: bytes) -> Mapping[str, Sequence[Sequence[object]]]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return {
            sheet.name: book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A Rust panic is no Exception.
        message = tr("the workbook is damaged ({cause})", cause=error)
        raise Unreadable(Code.BAD_RECORD, message) from None


def _check_size(data: bytes) -> None:
    """Refuse what would swell on opening: the reader fills the whole rectangle of a sheet."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as book:
            if "xl/workbook.xml" not in book.namelist():
                raise NotARecord(Code.BAD_RECORD, tr("it is a zip file, but no .xlsx workbook"))
            if sum(member.file_size for member in book.infolist()) > limits.WHOLE_FILE_BYTES:
                raise file_too_large()
            cells = sum(_cells_spanned(book.read(member)) for member in book.infolist())
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise Unreadable(Code.BAD_RECORD, tr("the workbook is damaged or cut off")) from None
    if cells > limits.SHEET_CELLS:
        raise Unreadable(
            Code.TOO_LARGE,
            tr("the workbook spans over {limit:,} cells", limit=limits.SHEET_CELLS),
            tr("look for a stray cell far below or to the right"),
        )


def _cells_spanned(xml: bytes) -> int:
    width = height = 0
    for letters, digits in _FILLED_CELL.findall(xml):
        # These many letters or digits are past the limit already.
        width = max(width, _column_number(letters[:4].decode()))
        height = max(height, int(digits[:10]))
    return width * height


def _column_number(letters: str) -> int:
    """
    >>> _column_number("A"), _column_number("AA")
    (1, 27)
    """
    number = 0
    for letter in letters.upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


# The other kinds of workbook are opened only to say what to do with them.
FORMAT = Format("xlsx", (".xlsx",), sniff, read, read_only_suffixes=(".xls", ".ods"))
