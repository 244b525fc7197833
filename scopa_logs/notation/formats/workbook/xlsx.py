"""The layouts of the tabs of an `.xlsx` workbook, from its XML."""

import posixpath
import re
from dataclasses import dataclass
from zipfile import ZipFile

from scopa_logs.notation.formats.workbook.scan import (
    ERROR_TEXTS,
    Area,
    Attributes,
    Correction,
    Layout,
    SizeGuard,
    XmlScanner,
)
from scopa_logs.notation.rows.cells import BadCell

WORKBOOK = "xl/workbook.xml"
_RELATIONSHIPS = "xl/_rels/workbook.xml.rels"
_SHARED_STRINGS = "xl/sharedstrings.xml"
_REFERENCE = re.compile(r"\$?([A-Za-z]{1,7})\$?([1-9][0-9]{0,9})")


def xlsx_layouts(archive: ZipFile) -> list[Layout]:
    """One for each tab, in order. That of a hidden tab is empty, since it is never opened."""
    # The names of a workbook's parts hold in any case, and with either slash.
    members = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    book, strings = _BookScanner(), _StringScanner()
    book.scan(archive.read(WORKBOOK))
    book.scan(archive.read(members[_RELATIONSHIPS]))
    if _SHARED_STRINGS in members:
        strings.scan(archive.read(members[_SHARED_STRINGS]))

    guard, layouts = SizeGuard(), []
    for relationship in book.sheets:
        sheet = _SheetScanner(guard, strings.lengths, book.awaits_calculation)
        if relationship is not None:
            # Popped, so that tabs which share one part are refused, not scanned over and over.
            sheet.scan(archive.read(members.pop(book.paths[relationship])))
        layouts.append(sheet.layout)
    return layouts


class _BookScanner(XmlScanner):
    def __init__(self) -> None:
        # Each tab's relationship id, or None if it is hidden.
        self.sheets: list[str | None] = []
        self.paths: dict[str, str] = {}
        self.awaits_calculation = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "sheet":
            by_local_name = {key.rpartition(":")[2]: value for key, value in attributes.items()}
            is_visible = attributes.get("state", "visible") == "visible"
            self.sheets.append(by_local_name["id"] if is_visible else None)
        elif tag == "calcPr":
            self.awaits_calculation = attributes.get("fullCalcOnLoad") in ("1", "true")
        elif tag == "Relationship":
            target = attributes["Target"].lower()
            folder = "/" if target.startswith("xl/") else "/xl"
            path = posixpath.normpath(posixpath.join(folder, target))
            self.paths[attributes["Id"]] = path.lstrip("/")


class _StringScanner(XmlScanner):
    """Measures the shared strings, of which each may fill any number of cells."""

    def __init__(self) -> None:
        self.lengths: list[int] = []

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "si":
            self.lengths.append(0)

    def text(self, text: str) -> None:
        if self.lengths:
            self.lengths[-1] += len(text)


@dataclass(slots=True)
class _Cell:
    row: int
    column: int
    # `e` for an error, `s` for a shared string, `str` for a formula's text, `n` for a number.
    kind: str
    value: str | None = None
    has_inline_text: bool = False
    has_formula: bool = False
    # The range that an array formula fills.
    array: str | None = None


class _SheetScanner(XmlScanner):
    def __init__(self, guard: SizeGuard, string_lengths: list[int], awaits_calculation: bool):
        self.layout = Layout()
        self._guard = guard
        self._string_lengths = string_lengths
        self._awaits_calculation = awaits_calculation
        # Where the next cell stands, if it does not say.
        self._row = self._column = 0
        self._cell: _Cell | None = None
        self._is_in_value = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            row = self._row
            if "r" in attributes:
                row, self._column = _position(attributes["r"])
            self._cell = _Cell(row, self._column, attributes.get("t", "n"))
        elif self._cell is not None:
            self._start_in_cell(self._cell, tag, attributes)
        elif tag == "row" and "r" in attributes:
            self._row, _ = _position("A" + attributes["r"])
        elif tag == "mergeCell":
            self.layout.merged.append(_area(attributes["ref"]))

    def _start_in_cell(self, cell: _Cell, tag: str, attributes: Attributes) -> None:
        if tag == "v":
            cell.value = ""
            self._is_in_value = True
        elif tag == "is":
            cell.has_inline_text = True
        elif tag == "f":
            cell.has_formula = True
            if attributes.get("t") == "array":
                cell.array = attributes.get("ref")

    def text(self, text: str) -> None:
        if self._is_in_value and self._cell is not None:
            self._cell.value = (self._cell.value or "") + text

    def end(self, tag: str) -> None:
        if tag == "v":
            self._is_in_value = False
        elif tag == "c" and self._cell is not None:
            self._add(self._cell)
            self._cell = None
            self._column += 1
        elif tag == "row":
            self._row += 1
            self._column = 0

    def _add(self, cell: _Cell) -> None:
        bad = self._as_bad_cell(cell)
        if bad is None and cell.value is None and not cell.has_inline_text:
            return
        self._guard.extend(self.layout, cell.row + 1, cell.column + 1)
        if cell.kind == "s" and cell.value:
            self._guard.add_text(self._string_lengths[int(cell.value)])
        if bad is not None:
            area = Area(cell.row, cell.column, cell.row + 1, cell.column + 1)
            self.layout.corrections.append(Correction(area, bad))
            if cell.array and bad.error is None:
                # The rest of its range was not calculated either, but shows no formula.
                self.layout.merged.append(_area(cell.array))

    def _as_bad_cell(self, cell: _Cell) -> BadCell | None:
        if cell.kind == "e":
            return BadCell(cell.value or None)
        if not cell.has_formula or cell.has_inline_text:
            return None
        if cell.value in ERROR_TEXTS:
            return BadCell(cell.value)
        if cell.value is None or (cell.value == "" and cell.kind != "str"):
            return BadCell(None)
        # xlsxwriter stores 0 for every formula, and asks whoever opens the file to calculate.
        if cell.value == "0" and cell.kind == "n" and self._awaits_calculation:
            return BadCell(None)
        return None


def _position(reference: str) -> tuple[int, int]:
    """The row and the column, from 0.

    >>> _position("A1"), _position("AA7")
    ((0, 0), (6, 26))
    """
    match = _REFERENCE.fullmatch(reference)
    if match is None:
        raise ValueError(reference)
    column = 0
    for letter in match[1].upper():
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(match[2]) - 1, column - 1


def _area(reference: str) -> Area:
    """
    >>> _area("B1:C4")
    Area(top=0, left=1, bottom=4, right=3)
    """
    rows, columns = zip(*map(_position, reference.split(":")), strict=True)
    return Area(min(rows), min(columns), max(rows) + 1, max(columns) + 1)
