"""From a grid of cells to rows: finding the headings, and telling rows from titles."""

import datetime
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.notation.input.fields import heading_of
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.input.stream import without_padding
from scopa_logs.notation.notes import Skip, Topic
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.rows.cells import BadCell
from scopa_logs.notation.rows.doubts import remark_on_rules_in
from scopa_logs.notation.rows.flags import remark_on_unused_flags
from scopa_logs.notation.rows.layout import FIELDS_OF, Kind, Layout, check, layout_of
from scopa_logs.notation.rows.row import FileNotes, Row
from scopa_logs.notation.rows.titles import TitleDates, opens_an_evening
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

# The headings must be among this many first rows.
ROWS_SEARCHED = 50
_ONLY_A_DATE = re.compile(r"[0-9][-0-9/. :]*|[0-9]+ \w+( [0-9]+)?")
# Each layout has one of these, and below the headings it holds no heading.
_KEY_FIELDS = ("card", "move", "points 1", "score", "side 1", "side")


class GridRow(NamedTuple):
    """A row as the file has it. In CSV one may span lines, so its number need not be its line."""

    number: int
    line: int
    cells: Sequence[object]
    error: Unreadable | None = None
    # The columns in which its cell is merged with the one above.
    merged_upward: Sequence[int] = ()

    def texts(self) -> list[str]:
        return [_cell_text(cell) for cell in self.cells]


class TabName(NamedTuple):
    name: str
    # Whether it goes before the name of each cell, as it does among several tabs.
    is_shown: bool


def rows_under_headings(
    grid: Iterable[GridRow],
    options: ReadOptions,
    notes: FileNotes,
    explain: Callable[[Unreadable], Unreadable],
    tab: TabName | None = None,
) -> Iterator[Row]:
    """The filled rows below the headings, which the caller has seen that the grid has.

    `explain` may give a better hint to the error of headings that are not enough.
    """
    for row in _GridReader(options, notes, tab).rows(grid):
        if row.error and "headings" in row.cell_names:
            row.error = explain(row.error)
        yield row


class _GridReader:
    def __init__(self, options: ReadOptions, notes: FileNotes, tab: TabName | None) -> None:
        self._options = options
        self._notes = notes
        self._tab = tab.name if tab and tab.is_shown else None
        self._constants = {field: value for field, value in options.constants if value}
        # Until the headings are found, a layout without columns.
        self._layout = Layout(Kind.RESULTS, tab=self._tab)
        self._headings: list[str] = []
        self._key_column = 0
        self._column_by_field: dict[str, str] = {}
        self._title_dates = TitleDates(tab.name if tab else None, notes)
        # The titles since the last row, which may name the rules.
        self._titles = [tab.name] if tab else []

    def rows(self, grid: Iterable[GridRow]) -> Iterator[Row]:
        for grid_row in grid:
            texts = grid_row.texts()
            if grid_row.error and not (any(texts) and self._headings):
                yield Row(self._layout, grid_row.line, error=grid_row.error)
            if not any(texts):
                continue
            if layout := self._layout_opened_by(texts):
                try:
                    self._take_headings(grid_row, texts, layout)
                except Unreadable as error:
                    first_cell = {"headings": self._cell_name(0, grid_row)}
                    yield Row(self._layout, grid_row.line, cell_names=first_cell, error=error)
                    return
            elif not self._headings or self._is_title(grid_row, texts):
                self._take_title(grid_row, texts)
            elif self._continues_headings(texts):
                self._notes.skip(Skip.HEADINGS, Row(self._layout, grid_row.line))
            else:
                yield self._row(grid_row, texts)

    def _layout_opened_by(self, texts: list[str]) -> Layout | None:
        """A sheet may repeat its headings further down, and then in another order."""
        if self._headings and not self._has_heading_in_key_column(texts):
            return None
        layout = layout_of(texts, self._options)
        return layout._replace(tab=self._tab) if layout else None

    def _has_heading_in_key_column(self, texts: list[str]) -> bool:
        key_text = "".join(texts[self._key_column : self._key_column + 1])
        return heading_of(key_text[:100], self._options.columns) is not None

    def _continues_headings(self, texts: list[str]) -> bool:
        """Whether it is a second row of headings, such as `A` and `B` under a merged `Punti`."""
        filled = [text for text in texts if text]
        headings = [text for text in filled if heading_of(text[:100], self._options.columns)]
        is_all_words = not any(text[0].isdigit() for text in filled)
        return is_all_words and len(headings) >= max(2, len(filled) / 2)

    def _take_headings(self, grid_row: GridRow, texts: list[str], layout: Layout) -> None:
        check(layout, self._options)
        row = Row(layout, grid_row.line)
        if self._headings:
            self._notes.skip(Skip.HEADINGS, row)
        else:
            given = {field for field in layout.fields if field}
            remark_on_unused_flags(self._options, given, row, self._notes)
        self._layout = layout
        self._headings = [text or _column_name(index) for index, text in enumerate(texts)]
        self._column_by_field = {
            field: self._column(index) for index, field in enumerate(layout.fields) if field
        }
        key_fields = [field for field in _KEY_FIELDS if field in layout.fields]
        self._key_column = layout.fields.index(key_fields[0]) if key_fields else 0

    def _is_title(self, grid_row: GridRow, texts: list[str]) -> bool:
        """Whether a row below the headings is one text, alone or merged across the sheet."""
        filled = [text for text in texts if text]
        if len(set(filled)) > 1 or filled[0].isdigit():
            return False
        if any(isinstance(cell, BadCell) for cell in grid_row.cells):
            return False
        if len(filled) >= 3:
            return True
        # A lone card or table is a row of plays, and a lone date is carried down.
        fields = dict(zip(texts, self._layout.fields, strict=False))
        if fields.get(filled[0]) == "date" and _ONLY_A_DATE.fullmatch(filled[0]):
            return False
        return self._layout.kind is not Kind.PLAYS and opens_an_evening(filled[0])

    def _take_title(self, grid_row: GridRow, texts: list[str]) -> None:
        self._notes.skip(Skip.TITLE, Row(self._layout, grid_row.line))
        title = " ".join(dict.fromkeys(texts)).strip()
        self._title_dates.take_title(title, is_below_headings=bool(self._headings))
        self._titles = [*self._titles[-ROWS_SEARCHED:], title]

    def _row(self, grid_row: GridRow, texts: list[str]) -> Row:
        layout = self._layout
        if any(texts[len(layout.fields) :]):
            message = tr("this row has more cells than there are headings")
            hint = tr("a cell that holds the separator must be in double quotes")
            return Row(layout, grid_row.line, error=Unreadable(Code.BAD_RECORD, message, hint))

        values: dict[str, object] = {}
        extra = {}
        for field, heading, text in zip(layout.fields, self._headings, texts, strict=False):
            if text and field:
                values[field] = text
            elif text:
                extra[heading] = text
        if "table after" in layout.fields and "take" not in layout.fields:
            # An empty cell is then the only way to show a swept table.
            values.setdefault("table after", [])
        cell_names = {
            field: f"{column}{grid_row.number}" for field, column in self._column_by_field.items()
        }
        row = Row(layout, grid_row.line, values, extra, cell_names, grid_row.error)
        self._check_cells(grid_row, row)
        for field, value in self._constants.items():
            if field in FIELDS_OF[layout.kind]:
                values[field] = value
        self._title_dates.supply(row)
        self._look_for_rules(row)
        row.shares_score_above = any(
            layout.fields[index] in ("points 1", "score") for index in grid_row.merged_upward
        )
        return row

    def _check_cells(self, grid_row: GridRow, row: Row) -> None:
        """A cell without a value is an error, unless its column is none that is read."""
        for index, cell in enumerate(grid_row.cells):
            if not isinstance(cell, BadCell):
                continue
            if field := self._layout.fields[index]:
                row.error = row.error or _bad_cell(cell, field)
            else:
                message = tr(
                    "the cell {cell} has no value, but its column {heading} is not needed",
                    cell=self._cell_name(index, grid_row),
                    heading=quoted(self._headings[index]),
                )
                self._notes.remark(Topic.BAD_CELL, row, message)

    def _look_for_rules(self, row: Row) -> None:
        if (
            "rules" not in row.values
            and not self._options.rules
            and row.layout.kind is not Kind.PLAYS
        ):
            for text in (*self._titles, *row.extra.values()):
                remark_on_rules_in(str(text), row, self._notes)
        self._titles = []

    def _column(self, index: int) -> str:
        return f"{self._tab}!{_column_name(index)}" if self._tab else _column_name(index)

    def _cell_name(self, index: int, grid_row: GridRow) -> str:
        return f"{self._column(index)}{grid_row.number}"


def _bad_cell(cell: BadCell, field: str) -> Unreadable:
    if cell.error:
        message = tr("the cell for {field} shows the error {error}", field=field, error=cell.error)
        hint = tr("correct its formula, or type the value")
    else:
        message = tr("the cell for {field} has a formula, but no value", field=field)
        hint = tr("have your spreadsheet program recalculate the workbook, and save it again")
    return Unreadable(Code.BAD_RECORD, message, hint, key=field)


def _cell_text(cell: object) -> str:
    if isinstance(cell, str):
        return without_padding(cell)
    if isinstance(cell, BadCell):
        return cell.error or "=?"
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date().isoformat()
    return str(cell)


def _column_name(index: int) -> str:
    """
    >>> _column_name(0), _column_name(26)
    ('A', 'AA')
    """
    higher_places, last_place = divmod(index, 26)
    letter = chr(ord("A") + last_place)
    return _column_name(higher_places - 1) + letter if higher_places else letter
