"""A workbook. Each visible tab that has our headings is read, and each other one is named."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from scopa_logs.notation.formats.base import Format
from scopa_logs.notation.formats.sample import SAMPLE_SIZE, Sample
from scopa_logs.notation.formats.workbook.tabs import Tab, is_workbook, read_tabs
from scopa_logs.notation.input.file import InputFile
from scopa_logs.notation.input.notes import Skip
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.input.parts import Part
from scopa_logs.notation.rows.games import parts_of_rows
from scopa_logs.notation.rows.grid import (
    GridRow,
    TabName,
    as_objects,
    has_headings,
    question_mixed_dates,
    row_of_near_miss,
    rows_under_headings,
)
from scopa_logs.notation.rows.layout import no_headings
from scopa_logs.notation.rows.row import FileNotes, Row


def read(file: InputFile) -> Iterator[Part]:
    tabs, options = read_tabs(file), file.options
    if not any(has_headings(_grid(tab), options) or _near_miss(tab, options) for tab in tabs):
        raise no_headings()
    notes = FileNotes(file.source.name)
    rows = list(_rows(tabs, options, notes))
    question_mixed_dates(rows)
    return parts_of_rows(file, lambda _: rows, notes)


def sample(file: InputFile) -> Sample:
    """Its values are those of the tab that nearly has the headings, or else of the longest."""
    tabs = [tab._replace(rows=tab.rows[:SAMPLE_SIZE]) for tab in read_tabs(file)]
    unknown = max(tabs, key=lambda tab: (bool(_near_miss(tab, file.options)), len(tab.rows)))
    values = as_objects(list(_grid(unknown)))
    return Sample(values, lambda options, notes: _rows(tabs, options, notes))


def _rows(tabs: Sequence[Tab], options: ReadOptions, notes: FileNotes) -> Iterator[Row]:
    names_are_shown = sum(not tab.is_hidden for tab in tabs) > 1
    for tab in tabs:
        if tab.is_hidden:
            notes.skip_tab(Skip.HIDDEN_TAB, tab.name)
        elif has_headings(_grid(tab), options):
            name = TabName(tab.name, names_are_shown)
            yield from rows_under_headings(_grid(tab), options, notes, name)
        elif row := _near_miss(tab, options):
            yield row
        else:
            notes.skip_tab(Skip.TAB, tab.name)


def _near_miss(tab: Tab, options: ReadOptions) -> Row | None:
    return row_of_near_miss(_grid(tab), options, tab.name)


def _grid(tab: Tab) -> Iterator[GridRow]:
    # Both are by a row's index. Only a merged range's first column is listed.
    merged_upward, struck = defaultdict(list), defaultdict(set)
    width = len(tab.rows[0]) if tab.rows else 0
    for area in set(tab.merged):
        if area.left < width:
            for index in range(area.top + 1, min(area.bottom, len(tab.rows))):
                merged_upward[index].append(area.left)
    for index, column in tab.struck:
        struck[index].add(column)
    for index, cells in enumerate(tab.rows):
        yield GridRow(
            index + 1,
            index + 1,
            cells,
            None,
            merged_upward.get(index, ()),
            struck.get(index, frozenset()),
        )


# An `.xls` is opened only to say what to do with it.
FORMAT = Format(
    "xlsx",
    (".xlsx",),
    is_workbook,
    read,
    read_only_suffixes=(".xlsm", ".xls", ".ods"),
    has_rows=True,
)
