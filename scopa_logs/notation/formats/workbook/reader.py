"""A workbook. Each visible tab that has our headings is read, and each other one is named."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from scopa_logs.notation.formats.base import Format
from scopa_logs.notation.formats.unknown_sheet import (
    ROWS_SAMPLED,
    Sample,
    nearly_has_headings,
    no_headings,
    with_proposal,
)
from scopa_logs.notation.formats.workbook.tabs import Tab, is_workbook, read_tabs
from scopa_logs.notation.input.file import InputFile
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.notes import Skip
from scopa_logs.notation.parts import Part, parts_of_rows
from scopa_logs.notation.rows.grid import ROWS_SEARCHED, GridRow, TabName, rows_under_headings
from scopa_logs.notation.rows.layout import Kind, Layout, layout_of
from scopa_logs.notation.rows.row import FileNotes, Row


def read(file: InputFile) -> Iterator[Part]:
    tabs, options = read_tabs(file), file.options
    visible = [tab for tab in tabs if not tab.is_hidden]
    if not any(_has_headings(tab, options) or _near_miss(tab, options) for tab in visible):
        raise no_headings(_sample(max(visible, key=lambda tab: len(tab.rows))) if visible else [])

    def open_rows(notes: FileNotes) -> Iterator[Row]:
        for tab in tabs:
            yield from _rows(tab, TabName(tab.name, is_shown=len(visible) > 1), options, notes)

    return parts_of_rows(file, open_rows, FileNotes(file.source.name))


def _rows(tab: Tab, name: TabName, options: ReadOptions, notes: FileNotes) -> Iterator[Row]:
    place = f"{notes.source} ({tab.name})"
    if tab.is_hidden:
        notes.notes.skip(Skip.HIDDEN_TAB, place)
    elif _has_headings(tab, options):
        yield from rows_under_headings(
            _grid(tab), options, notes, lambda error: with_proposal(error, _sample(tab)), name
        )
    elif row := _near_miss(tab, options):
        yield row
    else:
        notes.notes.skip(Skip.TAB, place)


def _grid(tab: Tab) -> Iterator[GridRow]:
    # By a row's index. Only a range's first column is listed.
    merged_upward = defaultdict(list)
    width = len(tab.rows[0]) if tab.rows else 0
    for area in set(tab.merged):
        if area.left < width:
            for index in range(area.top + 1, min(area.bottom, len(tab.rows))):
                merged_upward[index].append(area.left)
    for index, cells in enumerate(tab.rows):
        yield GridRow(index + 1, index + 1, cells, merged_upward=merged_upward.get(index, ()))


def _sample(tab: Tab) -> Sample:
    return [row.texts() for row in islice(_grid(tab), ROWS_SAMPLED)]


def _has_headings(tab: Tab, options: ReadOptions) -> bool:
    return any(layout_of(row.texts(), options) for row in islice(_grid(tab), ROWS_SEARCHED))


def _near_miss(tab: Tab, options: ReadOptions) -> Row | None:
    """A row that stands for the error, if the tab nearly has the headings."""
    found = nearly_has_headings(_sample(tab), options)
    if found is None:
        return None
    number, error = found
    layout, cell = Layout(Kind.RESULTS, tab=tab.name), f"{tab.name}!A{number}"
    return Row(layout, number, cell_names={"headings": cell}, error=error)


# An `.xls` is opened only to say what to do with it.
FORMAT = Format(
    "xlsx", (".xlsx",), is_workbook, read, read_only_suffixes=(".xls", ".ods"), has_rows=True
)
