"""The layouts of the tabs of an `.ods` workbook, from its XML.

A cell there has no address. It follows the one before, and it or its row may be repeated any number
of times. Attributes are known by their usual prefixes, as they are to calamine.
"""

from dataclasses import dataclass, field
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

_CELL_TAGS = ("table-cell", "covered-table-cell")
_VALUE_ATTRIBUTES = frozenset(
    f"office:{name}"
    for name in ("value", "string-value", "date-value", "time-value", "boolean-value")
)


def ods_layouts(archive: ZipFile) -> list[Layout]:
    """One for each tab, in order. Hidden tabs count too, since calamine opens them all."""
    scanner = _ContentScanner()
    scanner.scan(archive.read("content.xml"))
    return scanner.layouts


@dataclass(slots=True)
class _Cell:
    # With its repeats.
    area: Area
    attributes: Attributes
    # The elements that are open inside it.
    open_tags: list[str] = field(default_factory=list)
    # The pieces of the text that it shows. None if it has no paragraph, not even an empty one.
    shown: list[str] | None = None

    @property
    def copies(self) -> int:
        return (self.area.bottom - self.area.top) * (self.area.right - self.area.left)

    @property
    def has_value(self) -> bool:
        is_text = self.attributes.get("office:value-type") == "string"
        return is_text or not _VALUE_ATTRIBUTES.isdisjoint(self.attributes)


class _ContentScanner(XmlScanner):
    def __init__(self) -> None:
        self.layouts: list[Layout] = []
        self._guard = SizeGuard()
        self._layout = Layout()
        self._top = self._bottom = self._column = 0
        self._cell: _Cell | None = None

    def start(self, tag: str, attributes: Attributes) -> None:
        if self._cell is not None:
            self._start_in_cell(self._cell, tag, attributes)
        elif tag in _CELL_TAGS:
            left = self._column
            self._column += _count(attributes, "table:number-columns-repeated")
            self._cell = _Cell(Area(self._top, left, self._bottom, self._column), attributes)
        elif tag == "table-row":
            self._top, self._column = self._bottom, 0
            self._bottom += _count(attributes, "table:number-rows-repeated")
        elif tag == "table":
            self._layout, self._bottom = Layout(), 0
            # A table without a name is the cache of a link, and no tab.
            if "table:name" in attributes:
                self.layouts.append(self._layout)

    def _start_in_cell(self, cell: _Cell, tag: str, attributes: Attributes) -> None:
        if tag in _CELL_TAGS:
            # calamine would take the cells of a table within a cell for the tab's own.
            raise ValueError(tag)
        if tag == "p" and not cell.open_tags:
            cell.shown = cell.shown or []
            if cell.shown:
                cell.shown.append("\n")
        cell.open_tags.append(tag)
        if tag == "s":
            self._guard.add_text(_count(attributes, "text:c") * cell.copies)
            self.text(" ")

    def text(self, text: str) -> None:
        if (cell := self._cell) is None:
            return
        self._guard.add_text(len(text) * cell.copies)
        # Comments and drawings have paragraphs too, but deeper down.
        if cell.shown is not None and cell.open_tags[:1] == ["p"]:
            cell.shown.append(text)

    def end(self, tag: str) -> None:
        if self._cell is None:
            return
        if self._cell.open_tags:
            self._cell.open_tags.pop()
        else:
            self._add(self._cell)
            self._cell = None

    def _add(self, cell: _Cell) -> None:
        area, attributes = cell.area, cell.attributes
        rows = _count(attributes, "table:number-rows-spanned")
        columns = _count(attributes, "table:number-columns-spanned")
        if rows > 1 or columns > 1:
            self._add_merged(area, rows, columns)
        correction = _correction(cell)
        if correction is None and not cell.has_value and "table:formula" not in attributes:
            return
        self._guard.extend(self._layout, area.bottom, area.right)
        copied = ("table:formula", "office:string-value", "office:date-value", "office:time-value")
        self._guard.add_text(sum(len(attributes.get(name, "")) for name in copied) * cell.copies)
        if correction is not None:
            self._layout.corrections.append(Correction(area, correction))

    def _add_merged(self, area: Area, rows: int, columns: int) -> None:
        # Repeats of a merged cell hold the same value, so one range can stand for them all.
        bottom, right = area.bottom + rows - 1, area.right + columns - 1
        self._layout.merged.append(Area(area.top, area.left, bottom, right))


def _correction(cell: _Cell) -> BadCell | str | None:
    """What stands in the cell, if calamine would read something else."""
    attributes, shown = cell.attributes, "".join(cell.shown or ())
    has_formula = "table:formula" in attributes
    kinds = (attributes.get("calcext:value-type"), attributes.get("office:value-type"))
    if "error" in kinds or (has_formula and shown in ERROR_TEXTS):
        return BadCell(shown or attributes.get("office:string-value") or None)
    if cell.has_value:
        return None
    # LibreOffice writes a formula whose value is "" with no type, but with an empty paragraph.
    if has_formula and cell.shown is None:
        return BadCell(None)
    # calamine drops text that has no type.
    return shown or None


def _count(attributes: Attributes, name: str) -> int:
    count = int(attributes.get(name, 1))
    if count < 1:
        raise ValueError(name)
    return count
