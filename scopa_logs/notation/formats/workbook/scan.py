"""What calamine does not tell of a tab, or tells only after it has filled the memory.

`xlsx.py` and `ods.py` find it in the XML. calamine then opens a copy that holds only the zip
members which were scanned, so the two cannot disagree on what the workbook is.
"""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import unquote
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from scopa_logs.game.codes import Code
from scopa_logs.notation import limits
from scopa_logs.notation.input.stream import file_too_large
from scopa_logs.notation.problems import NotARecord, Unreadable
from scopa_logs.notation.rows.cells import BadCell
from scopa_logs.support.messages import tr

Attributes = Mapping[str, str]

# Some programs store a formula's error as if it were text.
ERROR_TEXTS = frozenset(
    ("#DIV/0!", "#ERROR!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!")
)

# Longer than a row of empty cells, so that none is cut in two.
_CHUNK_BYTES = limits.MEGABYTE


class Area(NamedTuple):
    """A rectangle of cells. As in a slice, they count from 0 and the far edges are outside it."""

    top: int
    left: int
    bottom: int
    right: int


class Correction(NamedTuple):
    """What stands in cells that calamine reads wrongly."""

    area: Area
    value: BadCell | str


class Strike(NamedTuple):
    """Which cells of an area are struck through. All of its rows are alike."""

    area: Area
    # 1 or 0 for each column.
    flags: bytes


@dataclass
class TabScan:
    # The rectangle from A1 that holds every filled cell.
    height: int = 0
    width: int = 0
    corrections: list[Correction] = field(default_factory=list)
    merged: list[Area] = field(default_factory=list)
    strikes: list[Strike] = field(default_factory=list)


class Scanned(NamedTuple):
    # One for each tab, in order.
    tab_scans: list[TabScan]
    # The members of the zip file that calamine is to open.
    members: Mapping[str, bytes | str]


class EmptyRows(NamedTuple):
    """How to know the rows that hold nothing, however they are formatted."""

    # How any row starts.
    opening: bytes
    # One or more of them.
    pattern: re.Pattern[bytes]
    # Short XML that leaves the rows which follow in their places.
    stand_in: Callable[[re.Match[bytes]], bytes]


class Package:
    """The members of a workbook's zip file. Only those that are read count towards its size."""

    def __init__(self, zip_file: ZipFile) -> None:
        self._zip_file = zip_file
        self._members = {_plain_path(member.filename): member for member in zip_file.infolist()}
        self._unpacked = 0
        self._kept = 0

    def __contains__(self, path: str) -> bool:
        return _plain_path(path) in self._members

    def head(self, path: str) -> bytes:
        with self._zip_file.open(self._member(path)) as stream:
            return stream.read(4096)

    def read(self, path: str, empty_rows: EmptyRows | None = None) -> bytes:
        """The member, less its empty rows if it has rows. Raises KeyError if it is missing."""
        chunks = self._chunks(path)
        if empty_rows is not None:
            chunks = _without_empty_rows(chunks, empty_rows)
        kept = []
        for chunk in chunks:
            self._kept += len(chunk)
            if self._kept > limits.WHOLE_FILE_BYTES:
                raise file_too_large()
            kept.append(chunk)
        return b"".join(kept)

    def _chunks(self, path: str) -> Iterator[bytes]:
        member = self._member(path)
        # zipfile gives no more than the size that the file states.
        self._unpacked += member.file_size
        if self._unpacked > limits.UNPACKED_BYTES:
            raise file_too_large()
        with self._zip_file.open(member) as stream:
            while chunk := stream.read(_CHUNK_BYTES):
                yield chunk

    def _member(self, path: str) -> ZipInfo:
        member = self._members[_plain_path(path)]
        # No workbook uses another method, and zipfile would unpack those without a bound.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ValueError(path)
        return member


def _plain_path(path: str) -> str:
    r"""One spelling for all the ways to write a member's name.

    >>> _plain_path(r"/XL\charts/../My%20Tab.xml")
    'xl/my tab.xml'
    """
    return posixpath.normpath(unquote(path).replace("\\", "/").lower()).lstrip("/")


def _without_empty_rows(chunks: Iterator[bytes], empty_rows: EmptyRows) -> Iterator[bytes]:
    last_row = b""
    for chunk in chunks:
        xml = last_row + chunk
        # The last row may go on in the next chunk.
        cut = xml.rfind(empty_rows.opening, len(last_row))
        if cut < 0:
            cut = len(xml)
        last_row = xml[cut:]
        yield empty_rows.pattern.sub(empty_rows.stand_in, xml[:cut])
    yield empty_rows.pattern.sub(empty_rows.stand_in, last_row)


def no_workbook() -> NotARecord:
    return NotARecord(Code.BAD_RECORD, tr("it is a zip file, but no .xlsx or .ods workbook"))


class SizeGuard:
    """Refuses a workbook as soon as it is known to swell past the limits on opening.

    calamine fills the whole rectangle of a tab, and gives each cell its own copy of its text.
    """

    def __init__(self) -> None:
        self._cells = 0
        self._characters = 0

    def extend(self, tab_scan: TabScan, bottom: int, right: int) -> None:
        """Grow the tab's rectangle to reach these edges."""
        if bottom <= tab_scan.height and right <= tab_scan.width:
            return
        self._cells -= tab_scan.height * tab_scan.width
        tab_scan.height, tab_scan.width = max(tab_scan.height, bottom), max(tab_scan.width, right)
        self._cells += tab_scan.height * tab_scan.width
        if self._cells > limits.SHEET_CELLS:
            raise Unreadable(
                Code.TOO_LARGE,
                tr("the workbook spans over {limit:,} cells", limit=limits.SHEET_CELLS),
                tr("look for a stray cell far below or to the right"),
            )

    def add_text(self, characters: int) -> None:
        self._characters += characters
        if self._characters > limits.WHOLE_FILE_BYTES:
            raise file_too_large()


class XmlScanner:
    """Streams XML to the methods that a subclass overrides."""

    def scan(self, xml: bytes) -> None:
        """Raises ExpatError or ValueError."""
        # expat would take it for UTF-16, and see other cells than calamine does.
        if b"\0" in xml:
            raise ValueError("NUL")
        parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartElementHandler = self.start
        parser.EndElementHandler = self.end
        parser.CharacterDataHandler = self.text
        parser.StartDoctypeDeclHandler = _refuse_doctype
        parser.Parse(xml, True)

    def start(self, tag: str, attributes: Attributes) -> None:
        pass

    def end(self, tag: str) -> None:
        pass

    def text(self, text: str) -> None:
        pass


def _refuse_doctype(*_: object) -> None:
    # No workbook has one, and its entities could swell past the limits.
    raise ValueError("DOCTYPE")
