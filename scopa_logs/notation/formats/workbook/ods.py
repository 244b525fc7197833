"""A `TabScan` of each tab of an `.ods` workbook, from its XML.

A cell there has no address. It follows the one before, and it or its row may be repeated any number
of times. Tags and attributes are known by their usual prefixes, as they are to calamine.
"""

import re
from dataclasses import dataclass, field

from scopa_logs.game.codes import Code
from scopa_logs.notation.formats.workbook.scan import (
    ERROR_TEXTS,
    Area,
    Attributes,
    Correction,
    EmptyRows,
    Package,
    Scanned,
    SizeGuard,
    Strike,
    TabScan,
    XmlScanner,
)
from scopa_logs.notation.problems import NotARecord
from scopa_logs.notation.rows.cells import BadCell
from scopa_logs.support.messages import tr

_MIMETYPE = b"application/vnd.oasis.opendocument.spreadsheet"
_MANIFEST = "META-INF/manifest.xml"
_CELL_TAGS = ("table:table-cell", "table:covered-table-cell")
# For a span, LibreOffice may write only the second.
_LINE_THROUGH = ("style:text-line-through-style", "style:text-line-through-type")
# No program has more columns, or builds a style on a longer line of others.
_MOST_COLUMNS = 16_384
_MOST_PARENTS = 20
_VALUE_ATTRIBUTES = frozenset(
    f"office:{name}"
    for name in ("value", "string-value", "date-value", "time-value", "boolean-value")
)
# calamine copies their text into each repeat of a cell.
_COPIED_ATTRIBUTES = (
    "table:formula",
    "office:string-value",
    "office:date-value",
    "office:time-value",
)

# The attributes that an empty cell may have.
_NO_VALUE = r"""(?:\s++(?:
    table:(?:style-name|content-validation-name|number-columns-repeated)="[^"<>]*+"
    | (?:office|calcext):value-type="string"
    | office:string-value=""
))*"""
_NO_TEXT = r"\s*+<text:p(?:\s*+/>|></text:p>)"
_EMPTY_CELL = rf"""\s*+<table:(?:covered-)?table-cell {_NO_VALUE}
    (?: \s*+/>
      | \s*+> (?:{_NO_TEXT})? \s*+</table:(?:covered-)?table-cell>
      | \s++table:formula="[^"<]*+" {_NO_VALUE} \s*+> {_NO_TEXT} \s*+</table:table-cell>
    )"""
_EMPTY_ROW = rf"""<table:table-row\b[^<>]*+>
    (?: (?<=/>) | (?>(?:{_EMPTY_CELL})*) \s*+</table:table-row> ) \s*+"""
_ROW_REPEATS = re.compile(rb"""<table:table-row\b[^>]*?table:number-rows-repeated=["']([^"']*)""")


def is_ods(package: Package) -> bool:
    return "mimetype" in package and package.head("mimetype").startswith(_MIMETYPE)


def scan_ods(package: Package) -> Scanned:
    """Hidden tabs are scanned too, since calamine opens them all."""
    if b"encryption-data" in package.read(_MANIFEST):
        message = tr("the workbook is locked with a password")
        raise NotARecord(Code.BAD_RECORD, message, tr("save a copy without the password"))
    styles = _Styles()
    if "styles.xml" in package:
        styles.scan(package.read("styles.xml"))
    # The first row is spelled out, since a pattern that starts with plain text is found sooner.
    pattern = re.compile(f"{_EMPTY_ROW}(?>(?:{_EMPTY_ROW})*)".encode(), re.VERBOSE)
    content = package.read("content.xml", EmptyRows(b"<table:table-row", pattern, _one_row))
    scanner = _ContentScanner(styles)
    scanner.scan(content)
    return Scanned(
        scanner.tab_scans, {"mimetype": _MIMETYPE, _MANIFEST: "", "content.xml": content}
    )


def _one_row(empty_rows: re.Match[bytes]) -> bytes:
    """A row that is repeated as often as these are together."""
    repeats = [int(count) for count in _ROW_REPEATS.findall(empty_rows[0])]
    if min(repeats, default=1) < 1:
        raise ValueError("table:number-rows-repeated")
    count = empty_rows[0].count(b"<table:table-row") - len(repeats) + sum(repeats)
    opening = b'<table:table-row table:number-rows-repeated="%d">' % count
    return opening + b"<table:table-cell/></table:table-row>"


@dataclass(slots=True)
class _Style:
    parent: str | None
    # None if it does not say.
    is_struck: bool | None = None


class _Styles(XmlScanner):
    """Which styles strike their text through."""

    def __init__(self) -> None:
        self.is_any_struck = False
        # By family and name.
        self._styles: dict[tuple[str | None, str | None], _Style] = {}
        self._style: _Style | None = None

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "style:style":
            self._style = _Style(attributes.get("style:parent-style-name"))
            self._styles[attributes.get("style:family"), attributes.get("style:name")] = self._style
        elif tag == "style:text-properties" and self._style is not None:
            lines = [attributes[name] for name in _LINE_THROUGH if name in attributes]
            if lines:
                self._style.is_struck = "none" not in lines
                self.is_any_struck |= self._style.is_struck

    def end(self, tag: str) -> None:
        if tag == "style:style":
            self._style = None

    def is_struck(self, family: str, name: str | None) -> bool | None:
        """None if neither the style nor its parents say."""
        for _ in range(_MOST_PARENTS):
            style = self._styles.get((family, name))
            if style is None:
                break
            if style.is_struck is not None:
                return style.is_struck
            name = style.parent
        return None


@dataclass(slots=True)
class _Element:
    tag: str
    # None if its text is as the cell's style has it.
    is_struck: bool | None


@dataclass(slots=True)
class _Cell:
    # With its repeats.
    area: Area
    copies: int
    attributes: Attributes
    # The elements that are open inside it.
    open_elements: list[_Element] = field(default_factory=list)
    # The pieces of the text that it shows. None if it has no paragraph, not even an empty one.
    shown: list[str] | None = None
    # The `is_struck` of each piece.
    strikes: set[bool | None] = field(default_factory=set)

    @property
    def has_value(self) -> bool:
        is_text = self.attributes.get("office:value-type") == "string"
        return is_text or not _VALUE_ATTRIBUTES.isdisjoint(self.attributes)

    @property
    def is_empty(self) -> bool:
        return not self.shown and not any(map(self.attributes.get, _VALUE_ATTRIBUTES))


class _ContentScanner(XmlScanner):
    def __init__(self, styles: _Styles) -> None:
        self.tab_scans: list[TabScan] = []
        self._styles = styles
        self._guard = SizeGuard()
        self._tab_scan = TabScan()
        self._is_in_table = False
        self._top = self._bottom = self._column = 0
        self._cell: _Cell | None = None
        # For the cells that name no style. A column has 1 if its style is struck through.
        self._row_style: str | None = None
        self._struck_columns = bytearray()

    def start(self, tag: str, attributes: Attributes) -> None:
        if self._cell is not None:
            self._start_in_cell(self._cell, tag, attributes)
        elif tag in _CELL_TAGS:
            left = self._column
            self._column += _count(attributes, "table:number-columns-repeated")
            copies = (self._bottom - self._top) * (self._column - left)
            self._cell = _Cell(
                Area(self._top, left, self._bottom, self._column), copies, attributes
            )
        elif tag == "table:table-row":
            self._top, self._column = self._bottom, 0
            self._bottom += _count(attributes, "table:number-rows-repeated")
            self._row_style = attributes.get("table:default-cell-style-name")
        elif tag == "table:table-column":
            self._add_columns(attributes)
        elif tag == "table:table":
            self._start_table(attributes)
        else:
            self._styles.start(tag, attributes)

    def _start_table(self, attributes: Attributes) -> None:
        if self._is_in_table:
            # calamine would add its rows to the outer table.
            raise ValueError("table:table")
        self._is_in_table = True
        self._tab_scan, self._struck_columns = TabScan(), bytearray()
        self._top = self._bottom = 0
        # A table without a name is the cache of a link, and no tab.
        if "table:name" in attributes:
            self.tab_scans.append(self._tab_scan)

    def _add_columns(self, attributes: Attributes) -> None:
        style = attributes.get("table:default-cell-style-name")
        flag = b"\1" if self._styles.is_struck("table-cell", style) else b"\0"
        count = _count(attributes, "table:number-columns-repeated")
        self._struck_columns += flag * min(count, _MOST_COLUMNS - len(self._struck_columns))

    def _start_in_cell(self, cell: _Cell, tag: str, attributes: Attributes) -> None:
        if tag in _CELL_TAGS:
            # calamine would take the cells of a table within a cell for the tab's own.
            raise ValueError(tag)
        if tag == "text:p":
            self._start_paragraph(cell)
        is_struck = None
        if "text:style-name" in attributes:
            family = "paragraph" if tag == "text:p" else "text"
            is_struck = self._styles.is_struck(family, attributes["text:style-name"])
        if is_struck is None and cell.open_elements:
            is_struck = cell.open_elements[-1].is_struck
        cell.open_elements.append(_Element(tag, is_struck))
        if tag == "text:s":
            self._guard.add_text(_count(attributes, "text:c") * cell.copies)
            self.text(" ")

    def _start_paragraph(self, cell: _Cell) -> None:
        if cell.shown is not None:
            # calamine joins the paragraphs with line breaks.
            self._guard.add_text(cell.copies)
        if not cell.open_elements:
            cell.shown = cell.shown or []
            if cell.shown:
                cell.shown.append("\n")

    def text(self, text: str) -> None:
        if (cell := self._cell) is None:
            return
        self._guard.add_text(len(text) * cell.copies)
        # Comments and drawings have paragraphs too, but deeper down.
        if cell.shown is not None and cell.open_elements and cell.open_elements[0].tag == "text:p":
            cell.shown.append(text)
            cell.strikes.add(cell.open_elements[-1].is_struck)

    def end(self, tag: str) -> None:
        if self._cell is None:
            if tag == "table:table":
                self._is_in_table = False
            self._styles.end(tag)
        elif self._cell.open_elements:
            self._cell.open_elements.pop()
        else:
            self._add(self._cell)
            self._cell = None

    def _add(self, cell: _Cell) -> None:
        area, attributes = cell.area, cell.attributes
        if (
            "table:number-rows-spanned" in attributes
            or "table:number-columns-spanned" in attributes
        ):
            self._add_merged(area, attributes)
        correction = _correction(cell)
        if correction is None and not cell.has_value and "table:formula" not in attributes:
            return
        self._guard.extend(self._tab_scan, area.bottom, area.right)
        for name in _COPIED_ATTRIBUTES:
            if name in attributes:
                self._guard.add_text(len(attributes[name]) * cell.copies)
        if correction is not None:
            self._tab_scan.corrections.append(Correction(area, correction))
        if self._styles.is_any_struck and (correction is not None or not cell.is_empty):
            flags = self._strike_flags(cell)
            if 1 in flags:
                self._tab_scan.strikes.append(Strike(area, flags))

    def _strike_flags(self, cell: _Cell) -> bytes:
        left, right = cell.area.left, cell.area.right
        if False in cell.strikes:
            return b""
        style = cell.attributes.get("table:style-name", self._row_style)
        if cell.strikes == {True} or self._styles.is_struck("table-cell", style):
            return b"\1" * (right - left)
        if style is not None:
            return b""
        return bytes(self._struck_columns[left:right]).ljust(right - left, b"\0")

    def _add_merged(self, area: Area, attributes: Attributes) -> None:
        rows = _count(attributes, "table:number-rows-spanned")
        columns = _count(attributes, "table:number-columns-spanned")
        if rows == columns == 1:
            return
        # Repeats of a merged cell hold the same value, so one range can stand for them all.
        bottom, right = area.bottom + rows - 1, area.right + columns - 1
        self._tab_scan.merged.append(Area(area.top, area.left, bottom, right))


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
    if name not in attributes:
        return 1
    count = int(attributes[name])
    if count < 1:
        raise ValueError(name)
    return count
