"""What calamine does not tell of a tab, or tells only after it has filled the memory.

`xlsx_layout.py` and `ods_layout.py` find it in one pass over the XML, before calamine starts.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.parsers import expat

from scopa_logs.game.codes import Code
from scopa_logs.notation import limits
from scopa_logs.notation.input.stream import file_too_large
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.rows.cells import BadCell
from scopa_logs.support.messages import tr

Attributes = Mapping[str, str]

# Some programs store a formula's error as if it were text.
ERROR_TEXTS = frozenset(
    ("#DIV/0!", "#ERROR!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!")
)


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


@dataclass
class Layout:
    # The rectangle from A1 that holds every filled cell.
    height: int = 0
    width: int = 0
    corrections: list[Correction] = field(default_factory=list)
    merged: list[Area] = field(default_factory=list)


class SizeGuard:
    """Refuses a workbook as soon as it is known to swell past the limits on opening.

    calamine fills the whole rectangle of a tab, and gives each cell its own copy of its text.
    """

    def __init__(self) -> None:
        self._cells = 0
        self._characters = 0

    def extend(self, layout: Layout, bottom: int, right: int) -> None:
        """Grow the tab's rectangle to reach these edges."""
        if bottom <= layout.height and right <= layout.width:
            return
        self._cells -= layout.height * layout.width
        layout.height, layout.width = max(layout.height, bottom), max(layout.width, right)
        self._cells += layout.height * layout.width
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
    """Streams XML to the methods that a subclass overrides. Tags come without their prefix."""

    def scan(self, xml: bytes) -> None:
        """Raises ExpatError or ValueError."""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = lambda tag, values: self.start(tag.rpartition(":")[2], values)
        parser.EndElementHandler = lambda tag: self.end(tag.rpartition(":")[2])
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
