"""From a grid of cells to rows: finding the headings, and telling rows from titles."""

import datetime
import re
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import islice
from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.notation.dates import day_and_month_in_digits
from scopa_logs.notation.input.fields import STAGE_FIELDS, heading_of
from scopa_logs.notation.input.notes import Skip
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.rows.cells import BadCell, column_name, read_cell, text_of
from scopa_logs.notation.rows.layout import (
    FIELDS_OF,
    Layout,
    SheetKind,
    check,
    layout_of,
    near_miss,
)
from scopa_logs.notation.rows.row import FileNotes, Row
from scopa_logs.notation.rows.titles import Titles, is_title
from scopa_logs.notation.rows.unread import remark_on_unused_flags
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

# The headings must be among this many first rows.
ROWS_SEARCHED = 50
_ONLY_A_DATE = re.compile(r"[0-9][-0-9/. :]*|[0-9]+ \w+( [0-9]+)?")
# The first of these in a layout marks its key column. A heading there may open a new layout.
_KEY_FIELDS = ("card", "move", "points 1", "score", "side 1", "side", "winner")
# Rows share these, and a row may be struck out without them.
_SHARED_FIELDS = ("date", "time", "event", "site", "rules", "game", "round", "note", *STAGE_FIELDS)


class GridRow(NamedTuple):
    """A row as the file has it. In CSV one may span lines, so its number need not be its line."""

    number: int
    line: int
    cells: Sequence[object]
    error: Unreadable | None = None
    # The columns in which its cell is merged with the one above.
    merged_upward: Sequence[int] = ()
    # The columns in which its text is struck out.
    struck: Set[int] = frozenset()

    def texts(self) -> list[str]:
        return list(map(text_of, self.cells))


class TabName(NamedTuple):
    name: str
    # Whether it goes before the name of each cell, as it does among several tabs.
    is_shown: bool


def rows_under_headings(
    grid: Iterable[GridRow], options: ReadOptions, notes: FileNotes, tab: TabName | None = None
) -> Iterator[Row]:
    """The filled rows below the headings, which the caller has seen that the grid has."""
    return _GridReader(options, notes, tab).rows(grid)


def has_headings(grid: Iterable[GridRow], options: ReadOptions) -> bool:
    return any(layout_of(row.texts(), options) for row in islice(grid, ROWS_SEARCHED))


def row_of_near_miss(grid: Iterable[GridRow], options: ReadOptions, tab: str | None) -> Row | None:
    """The error of the first row that was surely meant as headings, but lacks some."""
    for row in islice(grid, ROWS_SEARCHED):
        if error := near_miss(row.texts(), options):
            return _row_of_bad_headings(error, row, tab)
    return None


def as_objects(grid: Sequence[GridRow]) -> list[object]:
    """Rows by their headings, which are taken to be the first row about as wide as any."""
    texts = [row.texts() for row in grid]
    widths = [len(set(row) - {""}) for row in texts]
    if max(widths, default=0) < 2:
        return []
    top = next(index for index, width in enumerate(widths) if width >= max(2, max(widths) - 1))
    return [
        {heading: text for heading, text in zip(texts[top], row, strict=False) if heading and text}
        for row in texts[top + 1 :]
    ]


def _row_of_bad_headings(error: Unreadable, grid_row: GridRow, tab: str | None) -> Row:
    """It stands for the error, and points at the first cell."""
    layout = Layout(SheetKind.RESULTS, tab=tab, columns={"headings": _column(0, tab)})
    return Row(layout, grid_row.line, number=grid_row.number, error=error)


class _GridReader:
    def __init__(self, options: ReadOptions, notes: FileNotes, tab: TabName | None) -> None:
        self._options = options
        self._notes = notes
        self._tab = tab.name if tab and tab.is_shown else None
        # Until the headings are found, a layout without columns.
        self._layout = Layout(SheetKind.RESULTS, tab=self._tab)
        self._constants: dict[str, str] = {}
        self._headings: list[str] = []
        self._key_column = 0
        self._titles = Titles(tab.name if tab else None, options, notes)

    def rows(self, grid: Iterable[GridRow]) -> Iterator[Row]:
        last_title: Row | None = None
        for grid_row in grid:
            texts = grid_row.texts()
            filled = [text for text in texts if text]
            if grid_row.error and not (filled and self._headings):
                yield Row(self._layout, grid_row.line, error=grid_row.error)
            if not filled:
                self._titles.take_break()
                continue
            if layout := self._layout_opened_by(texts):
                self._titles.take_break()
                try:
                    self._take_headings(grid_row, texts, layout)
                except Unreadable as error:
                    yield _row_of_bad_headings(error, grid_row, self._tab)
                    return
            elif not self._headings or self._is_title(grid_row, texts, filled):
                last_title = Row(self._layout, grid_row.line)
                self._notes.skip(Skip.TITLE, last_title)
                title = " ".join(dict.fromkeys(filled))
                self._titles.take(title, is_below_headings=bool(self._headings))
            elif self._continues_headings(filled):
                self._notes.skip(Skip.HEADINGS, Row(self._layout, grid_row.line))
            else:
                yield self._row(grid_row, texts)
        if last_title:
            self._titles.finish(last_title)

    def _layout_opened_by(self, texts: list[str]) -> Layout | None:
        """A sheet may repeat its headings further down, and then in another order."""
        if self._headings and not self._has_heading_in_key_column(texts):
            return None
        layout = layout_of(texts, self._options)
        return layout._replace(tab=self._tab) if layout else None

    def _has_heading_in_key_column(self, texts: list[str]) -> bool:
        key_text = "".join(texts[self._key_column : self._key_column + 1])
        return heading_of(key_text[:100], self._options.columns) is not None

    def _continues_headings(self, filled: list[str]) -> bool:
        """Whether it is a second row of headings, such as `A` and `B` under a merged `Punti`."""
        if any(text[0].isdigit() for text in filled):
            return False
        headings = [text for text in filled if heading_of(text[:100], self._options.columns)]
        return len(headings) >= max(2, len(filled) / 2)

    def _take_headings(self, grid_row: GridRow, texts: list[str], layout: Layout) -> None:
        check(layout, self._options)
        row = Row(layout, grid_row.line)
        if self._headings:
            self._notes.skip(Skip.HEADINGS, row)
        else:
            given = {field for field in layout.fields if field}
            remark_on_unused_flags(self._options, given, row, self._notes)
        columns = {
            field: _column(index, self._tab) for index, field in enumerate(layout.fields) if field
        }
        self._layout = layout._replace(columns=columns)
        self._constants = {
            field: value
            for field, value in self._options.constants
            if value and field in FIELDS_OF[layout.kind]
        }
        self._headings = [text or column_name(index) for index, text in enumerate(texts)]
        key_fields = [field for field in _KEY_FIELDS if field in layout.fields]
        self._key_column = layout.fields.index(key_fields[0]) if key_fields else 0

    def _is_title(self, grid_row: GridRow, texts: list[str], filled: list[str]) -> bool:
        """Whether a row below the headings is one text, alone or merged across the sheet."""
        if filled.count(filled[0]) < len(filled) or filled[0].isdigit():
            return False
        if any(isinstance(cell, BadCell) for cell in grid_row.cells):
            return False
        if len(filled) >= 3:
            return True
        # A lone card or table is a row of plays, and a lone date is carried down.
        fields = dict(zip(texts, self._layout.fields, strict=False))
        if fields.get(filled[0]) == "date" and _ONLY_A_DATE.fullmatch(filled[0]):
            return False
        return self._layout.kind is not SheetKind.PLAYS and is_title(filled[0])

    def _row(self, grid_row: GridRow, texts: list[str]) -> Row:
        layout = self._layout
        if any(texts[len(layout.fields) :]):
            message = tr("this row has more cells than there are headings")
            hint = tr("a cell that holds the separator must be in double quotes")
            return Row(layout, grid_row.line, error=Unreadable(Code.BAD_RECORD, message, hint))

        values: dict[str, object] = {}
        extra: dict[str, object] = {}
        row = Row(layout, grid_row.line, values, extra, grid_row.error, number=grid_row.number)
        cells = zip(layout.fields, self._headings, grid_row.cells, texts, strict=False)
        for field, heading, cell, text in cells:
            if not text:
                continue
            if not field:
                extra[heading] = text
                continue
            try:
                values[field] = read_cell(cell, text, field)
            except Unreadable as error:
                values[field], row.error = text, row.error or error
            if field == "date":
                row.date_cell = cell
        if "table after" in layout.fields and "take" not in layout.fields:
            # An empty cell is then the only way to show a swept table.
            values.setdefault("table after", [])
        values.update(self._constants)
        self._titles.supply(row)
        if grid_row.struck:
            self._check_struck(grid_row, texts, row)
        for index in grid_row.merged_upward:
            row.shares_score_above |= layout.fields[index] in ("points 1", "score")
        return row

    def _check_struck(self, grid_row: GridRow, texts: list[str], row: Row) -> None:
        """A row struck out whole is void. Any other struck field but a note is an error."""
        read = {
            index: field for index, field in enumerate(row.layout.fields) if field and texts[index]
        }
        own = {index for index, field in read.items() if field not in _SHARED_FIELDS}
        struck = [read[index] for index in sorted(grid_row.struck) if index in read]
        if own and own <= grid_row.struck:
            row.is_void = True
        elif doubtful := [field for field in struck if field != "note"]:
            message = tr(
                "the cell for {field} is struck out, but not the rest of its row", field=doubtful[0]
            )
            hint = tr("type the right value, or strike out the whole row")
            row.error = row.error or Unreadable(Code.BAD_RECORD, message, hint, doubtful[0])


def _column(index: int, tab: str | None) -> str:
    return f"{tab}!{column_name(index)}" if tab else column_name(index)


def question_mixed_dates(rows: Sequence[Row]) -> None:
    """A spreadsheet that expects the month first takes 03/06 for 6 March, and leaves 27/02 as text.

    So beside such text, a real date is an error if its day and month could change places.
    """
    typed = (row for row in rows if isinstance(row.date_cell, str))
    text_row = next((row for row in typed if day_and_month_in_digits(str(row.date_cell))), None)
    if text_row is None:
        return
    for row in rows:
        date = row.date_cell
        if not isinstance(date, datetime.date) or date.day > 12 or date.day == date.month:
            continue
        place = text_row.origin("date").place()
        message = tr(
            "the spreadsheet may have swapped the day and the month of {date}, since it has left "
            "{text} at {place} as text",
            date=quoted(row.values["date"]),
            text=quoted(text_row.date_cell),
            place=place,
        )
        hint = tr("check this date, and retype those that are text, as in 2026-03-14")
        row.error = row.error or Unreadable(Code.BAD_RECORD, message, hint, "date")
