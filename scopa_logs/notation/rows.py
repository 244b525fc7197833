"""The rows of a grid of cells, each under the sheet's headings."""

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.notation.faults import Unreadable
from scopa_logs.notation.headings import Columns, check_roles, heading_roles, no_headings
from scopa_logs.notation.stream import without_padding
from scopa_logs.support.messages import tr

# The headings must be among this many first rows.
ROWS_SEARCHED = 50


class GridRow(NamedTuple):
    """A row as the file has it. In CSV one may span lines, so its number need not be its line."""

    number: int
    line: int
    cells: Sequence[object]
    error: Unreadable | None = None


@dataclass(frozen=True)
class Row:
    """A row of a sheet, or an object of a flat log."""

    line: int
    # The filled cells: by role, and for the other columns by heading.
    values: Mapping[str, object] = field(default_factory=dict)
    extra: Mapping[str, object] = field(default_factory=dict)
    # By role, filled or not: a name such as `E7`.
    cell_names: Mapping[str, str] = field(default_factory=dict)
    error: Unreadable | None = None


def rows_under_headings(
    grid: Iterable[GridRow], columns: Columns, sheet_prefix: str = ""
) -> Iterator[Row]:
    """The filled rows below the headings. `sheet_prefix` goes before each cell's name."""
    grid = iter(grid)
    for heading_row in islice(grid, ROWS_SEARCHED):
        if heading_row.error:
            yield Row(heading_row.line, error=heading_row.error)
            if not heading_row.cells:
                # The file could be read no further.
                return
        if roles := heading_roles(heading_row.cells, columns):
            break
    else:
        raise no_headings()
    try:
        check_roles(roles)
    except Unreadable as error:
        first_cell = f"{sheet_prefix}A{heading_row.line}"
        yield Row(heading_row.line, cell_names={"headings": first_cell}, error=error)
        return

    layout = _Layout(heading_row.cells, roles, sheet_prefix)
    for grid_row in grid:
        texts = [_cell_text(cell) for cell in grid_row.cells]
        repeats_headings = grid_row.cells == heading_row.cells
        if grid_row.error and not any(texts):
            yield Row(grid_row.line, error=grid_row.error)
        elif any(texts) and not repeats_headings:
            yield layout.row(grid_row, texts)


class _Layout:
    """What each column of a sheet holds."""

    def __init__(
        self, headings: Sequence[object], roles: Sequence[str | None], sheet_prefix: str
    ) -> None:
        self._roles = roles
        self._headings = [
            _cell_text(heading) or _column_name(index) for index, heading in enumerate(headings)
        ]
        self._column_by_role = {
            role: sheet_prefix + _column_name(index) for index, role in enumerate(roles) if role
        }

    def row(self, grid_row: GridRow, texts: list[str]) -> Row:
        if any(texts[len(self._roles) :]):
            message = tr("this row has more cells than there are headings")
            hint = tr("a cell that holds the separator must be in double quotes")
            return Row(grid_row.line, error=Unreadable(Code.BAD_RECORD, message, hint))
        values, extra = {}, {}
        for role, heading, text in zip(self._roles, self._headings, texts, strict=False):
            if text and role:
                values[role] = text
            elif text:
                extra[heading] = text
        cell_names = {
            role: f"{column}{grid_row.number}" for role, column in self._column_by_role.items()
        }
        return Row(grid_row.line, values, extra, cell_names, grid_row.error)


def _cell_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date().isoformat()
    return without_padding(str(cell))


def _column_name(index: int) -> str:
    """
    >>> _column_name(0), _column_name(26)
    ('A', 'AA')
    """
    higher_places, last_place = divmod(index, 26)
    letter = chr(ord("A") + last_place)
    return _column_name(higher_places - 1) + letter if higher_places else letter
