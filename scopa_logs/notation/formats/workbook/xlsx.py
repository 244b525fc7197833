"""A `TabScan` of each tab of an `.xlsx` workbook, from its XML."""

import posixpath
import re
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from html import escape
from string import ascii_uppercase
from typing import NamedTuple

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
    no_workbook,
)
from scopa_logs.notation.rows.cells import BadCell

_REFERENCE = re.compile(r"\$?([A-Za-z]{1,7})\$?([1-9][0-9]{0,9})")
_RELATIONSHIP_TYPES = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_TRUE = ("1", "true")

# Rows as the usual programs write them, whose cells calamine reads rightly. They are measured in
# bulk, which is many times quicker than parsing them. Any other row is parsed.
_PLAIN_ROWS = re.compile(
    rb"""(?:
        <row\ r="(?P<row>[1-9][0-9]{0,6})" (?:\ (?!r=)[\w:]++="[^"<>]*+"){0,20}>
        (?:
            <c\ r="[A-Z]{1,3}+(?P=row)" (?:\ s="[0-9]++"|)
            (?: (?:\ t="[nb]"|) ><v>[^<>]++</v></c>
              | \ t="s"><v>[0-9]++</v></c>
              | \ t="inlineStr"><is><t>[^<>]++</t></is></c>
              | (?:\ t="(?:n|str)"|) ><f (?:\ \w++="[^"<>]*+"){0,9} (?:/>|>[^<>]*+</f>)
                <v>(?![#&]|0<)[^<>]++</v></c>
              | \ ?/>
            )
        ){1,500}
        </row>
    ){1,50}""",
    re.VERBOSE,
)
_STRING_INDEX = re.compile(rb't="s"><v>([0-9]++)')
_PLAIN_ROW_NUMBER = re.compile(rb'<row r="([0-9]++)')
_STYLE_INDEX = re.compile(rb' s="([0-9]++)')
_ROW_NUMBER = re.compile(rb"""\sr\s*=\s*["']([0-9]+)""")


def scan_xlsx(package: Package) -> Scanned:
    """The scan of a hidden tab is empty, since that tab is never opened."""
    path = _Relationships(package, "").find("officeDocument", "xl/workbook.xml")
    # An `.xlsb` is packed in the same way, but holds no XML.
    if path is None or path.lower().endswith(".bin"):
        raise no_workbook()
    book = _BookScanner()
    book.scan(package.read(path))
    if not book.sheets:
        raise no_workbook()

    related, members = _Relationships(package, path), _index_members(book)
    strings, styles = _Strings(), _StyleScanner()
    for kind, scanner in (("sharedStrings", strings), ("styles", styles)):
        if found := related.find(kind, f"{kind}.xml"):
            xml = members[f"xl/{kind}.xml"] = package.read(found)
            scanner.scan(xml)

    guard, tab_scans = SizeGuard(), []
    empty_strings = [index for index, length in enumerate(strings.lengths) if not length]
    for number, sheet in enumerate(book.sheets):
        cells = _SheetScanner(guard, strings, styles.struck, book.awaits_calculation)
        if sheet.state == "visible":
            # Popped, so that tabs which share one member are refused.
            path = related.paths.pop(sheet.relationship)
            xml = package.read(path, _empty_rows(package.head(path), empty_strings))
            members[f"xl/{number}.xml"] = xml
            cells.scan(_PLAIN_ROWS.sub(cells.measure_plain_rows, xml))
        tab_scans.append(cells.tab_scan)
    return Scanned(tab_scans, members)


def _local(name: str) -> str:
    """The name of a tag or an attribute, without its prefix."""
    return name.rpartition(":")[2]


class _Relationships(XmlScanner):
    """The members that a member points to. The package itself has the path ""."""

    def __init__(self, package: Package, path: str) -> None:
        # By the relationship's id.
        self.paths: dict[str, str] = {}
        self._paths_by_kind: dict[str, str] = {}
        self._package = package
        self._folder, name = posixpath.split(path)
        listing = posixpath.join(self._folder, "_rels", f"{name}.rels")
        if listing in package:
            self.scan(package.read(listing))

    def find(self, kind: str, usual_target: str) -> str | None:
        """The member of this kind, which calamine finds in its usual place even if unlisted."""
        for path in (self._paths_by_kind.get(kind), self._path(usual_target)):
            if path is not None and path in self._package:
                return path
        return None

    def start(self, tag: str, attributes: Attributes) -> None:
        if _local(tag) == "Relationship":
            path = self._path(attributes.get("Target", ""))
            self.paths[attributes.get("Id", "")] = path
            # Strict OOXML has the same kinds under another address.
            self._paths_by_kind[posixpath.basename(attributes.get("Type", ""))] = path

    def _path(self, target: str) -> str:
        return posixpath.join(self._folder, target.replace("\\", "/"))


class _Sheet(NamedTuple):
    name: str
    state: str
    relationship: str


class _BookScanner(XmlScanner):
    def __init__(self) -> None:
        self.sheets: list[_Sheet] = []
        self.awaits_calculation = False
        self.counts_from_1904 = False

    def start(self, tag: str, attributes: Attributes) -> None:
        tag = _local(tag)
        if tag == "sheet":
            values = {_local(name): value for name, value in attributes.items()}
            self.sheets.append(_Sheet(values["name"], values.get("state", "visible"), values["id"]))
        elif tag == "calcPr":
            self.awaits_calculation = attributes.get("fullCalcOnLoad") in _TRUE
        elif tag == "workbookPr" and attributes.get("date1904") in _TRUE:
            self.counts_from_1904 = True


def _index_members(book: _BookScanner) -> dict[str, bytes | str]:
    """The members that lead calamine to the tabs, which it finds as `xl/0.xml` and so on."""
    sheets = "".join(
        f'<sheet name="{escape(sheet.name)}" state="{escape(sheet.state)}" r:id="{number}"/>'
        for number, sheet in enumerate(book.sheets)
    )
    return {
        "_rels/.rels": _listing("officeDocument", ["xl/workbook.xml"]),
        "xl/workbook.xml": (
            f'<workbook xmlns:r="{_RELATIONSHIP_TYPES}">'
            f'<workbookPr date1904="{int(book.counts_from_1904)}"/>'
            f"<sheets>{sheets}</sheets></workbook>"
        ),
        "xl/_rels/workbook.xml.rels": _listing(
            "worksheet", [f"{number}.xml" for number in range(len(book.sheets))]
        ),
    }


def _listing(kind: str, targets: Sequence[str]) -> str:
    relationships = "".join(
        f'<Relationship Id="{number}" Type="{_RELATIONSHIP_TYPES}/{kind}" Target="{target}"/>'
        for number, target in enumerate(targets)
    )
    return f"<Relationships>{relationships}</Relationships>"


def _is_on(attributes: Attributes) -> bool:
    """Whether a property of a font, such as `<strike/>`, holds."""
    return attributes.get("val", "true") in _TRUE


class _StyleScanner(XmlScanner):
    def __init__(self) -> None:
        # The indexes of the cell styles whose font is struck through.
        self.struck: set[int] = set()
        self._struck_fonts: set[int] = set()
        self._font = self._style = -1
        # Conditional formats have fonts too, and named styles an `xf`, but in other lists.
        self._list: str | None = None

    def start(self, tag: str, attributes: Attributes) -> None:
        tag = _local(tag)
        if tag in ("fonts", "cellXfs"):
            self._list = tag
        elif self._list == "fonts" and tag == "font":
            self._font += 1
        elif self._list == "fonts" and tag == "strike" and _is_on(attributes):
            self._struck_fonts.add(self._font)
        elif self._list == "cellXfs" and tag == "xf":
            self._style += 1
            if int(attributes.get("fontId", 0)) in self._struck_fonts:
                self.struck.add(self._style)

    def end(self, tag: str) -> None:
        if _local(tag) == self._list:
            self._list = None


class _Strings(XmlScanner):
    """Shared or inline strings, by index. Each run of one has its own font, or else the cell's."""

    def __init__(self) -> None:
        self.lengths: list[int] = []
        # The strings that have a run whose own font is struck through, or is not, or that has none.
        self._with_struck_run: set[int] = set()
        self._with_unstruck_run: set[int] = set()
        self._with_bare_run: set[int] = set()
        # Which of the three the current run puts its string in.
        self._run_kind = self._with_bare_run
        self._is_in_string = self._is_in_text = self._is_in_phonetics = False

    def is_struck(self, index: int, is_cell_font_struck: bool) -> bool:
        if index in self._with_unstruck_run:
            return False
        if index in self._with_bare_run:
            return is_cell_font_struck
        return index in self._with_struck_run

    def any_has_struck_run(self, indexes: Iterable[int]) -> bool:
        return not self._with_struck_run.isdisjoint(indexes)

    def start(self, tag: str, attributes: Attributes) -> None:
        tag = _local(tag)
        if tag in ("si", "is"):
            if self._is_in_string:
                # calamine would number the strings that follow in another way.
                raise ValueError(tag)
            self._is_in_string = True
            self.lengths.append(0)
        elif tag == "t":
            self._is_in_text = self._is_in_string
        elif tag == "rPr":
            self._run_kind = self._with_unstruck_run
        elif tag == "strike" and _is_on(attributes):
            self._run_kind = self._with_struck_run
        elif tag == "rPh":
            self._is_in_phonetics = True

    def text(self, text: str) -> None:
        if self._is_in_text:
            self.lengths[-1] += len(text)
            if not self._is_in_phonetics:
                self._run_kind.add(len(self.lengths) - 1)

    def end(self, tag: str) -> None:
        tag = _local(tag)
        if tag in ("si", "is"):
            self._is_in_string = False
        elif tag == "t":
            self._is_in_text = False
        elif tag == "r":
            self._run_kind = self._with_bare_run
        elif tag == "rPh":
            self._is_in_phonetics = False


def _empty_rows(head: bytes, empty_strings: Sequence[int]) -> EmptyRows:
    """For the tab whose XML starts with `head`, given the indexes of the empty shared strings."""
    root = re.search(rb"<(\w{1,20}:)worksheet", head)
    prefix = root[1].decode() if root else ""

    def element(tag: str, content: str = "", attributes: str = "") -> str:
        """It closes itself, or has this content."""
        opening = rf"<{prefix}{tag}\b{attributes}[^<>]*+>"
        return rf"{opening}(?:(?<=/>)|(?<!/>)\s*+{content}</{prefix}{tag}>)\s*+"

    def cell(kind: str, content: str) -> str:
        return element("c", content, rf"""[^<>t]*+t=["']{kind}["']""")

    no_value, no_text = element("v"), element("is", f"(?:{element('t')}|)")
    cells = [
        element("c", f"(?:{no_text}|{no_value}|)"),
        cell("str", element("f", "[^<]*+") + no_value),
    ]
    if empty_strings:
        # Programs share one. Many would only slow the pattern down.
        indexes = "|".join(map(str, empty_strings[:20]))
        cells.insert(0, cell("s", f"<{prefix}v>(?:{indexes})</{prefix}v>\\s*+"))
    row = element("row", f"(?>(?:{'|'.join(cells)})*)")
    opening = f"<{prefix}row".encode()
    # The first row is spelled out, since a pattern that starts with plain text is found sooner.
    pattern = re.compile(f"{row}(?>(?:{row})*)".encode())
    return EmptyRows(opening, pattern, lambda rows: _last_row(rows[0], opening))


def _last_row(rows: bytes, opening: bytes = b"<row") -> bytes:
    """XML without cells, after which a row that has no number stands where it does after these.

    >>> _last_row(b'<row r="7"><c r="A7"/></row><row/>')
    b'<row r="7"/><row/>'
    """
    unnumbered, end = 0, len(rows)
    while (start := rows.rfind(opening, 0, end)) >= 0:
        if number := _ROW_NUMBER.search(rows, start, rows.index(b">", start)):
            return b'<row r="%s"/>' % number[1] + b"<row/>" * unnumbered
        unnumbered, end = unnumbered + 1, start
    return b"<row/>" * unnumbered


def _widened(width: int, plain_rows: bytes) -> int:
    """The width that also takes in the filled cells of these rows."""
    # The pattern passes over the columns that are known, and those are nearly all.
    known = "|".join(ascii_uppercase[:width])
    found = re.findall(rf'<c r="(?!(?:{known})[0-9])([A-Z]++)[^>]*+(?<!/)'.encode(), plain_rows)
    return max([width, *(_column(letters.decode()) + 1 for letters in set(found))])


@dataclass(slots=True)
class _Cell:
    row: int
    column: int
    # `e` for an error, `s` for a shared string, `str` for a formula's text, `n` for a number.
    kind: str
    style: int
    value: str | None = None
    # Its index among the tab's inline strings.
    inline: int | None = None
    has_formula: bool = False
    # The range that an array formula fills.
    array: str | None = None

    @property
    def area(self) -> Area:
        return Area(self.row, self.column, self.row + 1, self.column + 1)


class _SheetScanner(XmlScanner):
    def __init__(
        self,
        guard: SizeGuard,
        strings: _Strings,
        struck_styles: Set[int],
        awaits_calculation: bool,
    ) -> None:
        self.tab_scan = TabScan()
        self._guard = guard
        self._strings = strings
        self._struck_styles = struck_styles
        self._awaits_calculation = awaits_calculation
        # Where the next cell stands, if it does not say.
        self._row = self._column = 0
        self._cell: _Cell | None = None
        self._value: list[str] | None = None
        self._inline = _Strings()

    def measure_plain_rows(self, match: re.Match[bytes]) -> bytes:
        """What is left to parse of a match of `_PLAIN_ROWS`."""
        rows = match[0]
        strings = list(map(int, _STRING_INDEX.findall(rows)))
        if self._has_struck_style(rows) or self._strings.any_has_struck_run(strings):
            return rows
        self._guard.add_text(sum(self._strings.lengths[index] for index in strings))
        bottom = max(map(int, _PLAIN_ROW_NUMBER.findall(rows)))
        self._guard.extend(self.tab_scan, bottom, _widened(self.tab_scan.width, rows))
        return _last_row(rows)

    def _has_struck_style(self, rows: bytes) -> bool:
        if not self._struck_styles:
            return False
        # A cell that names no style has the first.
        return not self._struck_styles.isdisjoint([0, *map(int, set(_STYLE_INDEX.findall(rows)))])

    def start(self, tag: str, attributes: Attributes) -> None:
        tag = _local(tag)
        if self._cell is not None:
            self._start_in_cell(self._cell, tag, attributes)
        elif tag == "c":
            row = self._row
            if "r" in attributes:
                row, self._column = _position(attributes["r"])
            style = int(attributes.get("s") or 0)
            self._cell = _Cell(row, self._column, attributes.get("t", "n"), style)
        elif tag == "row" and "r" in attributes:
            self._row, _ = _position("A" + attributes["r"])
        elif tag == "mergeCell":
            self.tab_scan.merged.append(_area(attributes["ref"]))

    def _start_in_cell(self, cell: _Cell, tag: str, attributes: Attributes) -> None:
        if tag == "v":
            self._value = []
        elif tag == "f":
            cell.has_formula = True
            if attributes.get("t") == "array":
                cell.array = attributes.get("ref")
        elif tag in ("c", "row"):
            raise ValueError(tag)
        else:
            self._inline.start(tag, attributes)

    def text(self, text: str) -> None:
        if self._value is not None:
            self._value.append(text)
        else:
            self._inline.text(text)

    def end(self, tag: str) -> None:
        tag = _local(tag)
        if self._cell is not None:
            self._end_in_cell(self._cell, tag)
        elif tag == "row":
            self._row += 1
            self._column = 0

    def _end_in_cell(self, cell: _Cell, tag: str) -> None:
        if tag == "c":
            self._add(cell)
            self._cell = None
            self._column += 1
        elif tag == "v" and self._value is not None:
            cell.value, self._value = "".join(self._value), None
        else:
            self._inline.end(tag)
            if tag == "is":
                cell.inline = len(self._inline.lengths) - 1

    def _add(self, cell: _Cell) -> None:
        bad = self._as_bad_cell(cell)
        if bad is None and cell.value is None and cell.inline is None:
            return
        self._guard.extend(self.tab_scan, cell.row + 1, cell.column + 1)
        if cell.kind == "s" and cell.value:
            self._guard.add_text(self._strings.lengths[_index(cell.value)])
        if self._is_struck(cell):
            self.tab_scan.strikes.append(Strike(cell.area, b"\1"))
        if bad is not None:
            self.tab_scan.corrections.append(Correction(cell.area, bad))
            if cell.array and bad.error is None:
                # The rest of its range was not calculated either, but shows no formula.
                self.tab_scan.merged.append(_area(cell.array))

    def _is_struck(self, cell: _Cell) -> bool:
        is_font_struck = cell.style in self._struck_styles
        if cell.inline is not None:
            return self._inline.is_struck(cell.inline, is_font_struck)
        if cell.kind == "s" and cell.value:
            return self._strings.is_struck(_index(cell.value), is_font_struck)
        return is_font_struck and bool(cell.value or self._as_bad_cell(cell))

    def _as_bad_cell(self, cell: _Cell) -> BadCell | None:
        if cell.kind == "e":
            return BadCell(cell.value or None)
        if not cell.has_formula or cell.inline is not None:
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
    return int(match[2]) - 1, _column(match[1].upper())


def _column(letters: str) -> int:
    column = 0
    for letter in letters:
        column = 26 * column + ord(letter) - ord("A") + 1
    return column - 1


def _index(text: str) -> int:
    # `int` takes signs and spaces too, for which calamine would pick another string.
    if not text.isascii() or not text.isdigit():
        raise ValueError(text)
    return int(text)


def _area(reference: str) -> Area:
    """
    >>> _area("B1:C4")
    Area(top=0, left=1, bottom=4, right=3)
    """
    rows, columns = zip(*map(_position, reference.split(":")), strict=True)
    return Area(min(rows), min(columns), max(rows) + 1, max(columns) + 1)
