"""A row, with its cells sorted into fields."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from scopa_logs.notation.normalize import Normalizer
from scopa_logs.notation.notes import Notes, Skip, Topic
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.record import CellNames
from scopa_logs.notation.rows.layout import Layout

# What people put in a cell to say that it is empty.
DASHES = ("-", "–", "—", "/")
# The fields of a play, in the order in which `WrittenPlay` has them.
PLAY_FIELDS = ("player", "card", "take", "move", "scopa", "note", "table", "table after")


@dataclass(slots=True)
class WrittenPlay:
    """A play's fields as they were written. What is not given is None."""

    player: object
    card: object
    take: object
    move: object
    scopa: object
    note: object
    table: object
    table_after: object
    meta: Mapping[str, object] | None
    line: int
    # Those of its row. Where that is a whole list of a log, it also has its index in the list.
    cells: CellNames | None
    list_index: int | None
    # Whether its `move` is written as `5Dx`.
    implied_capture: bool = False

    def cell_names(self) -> CellNames | None:
        if self.cells is None or self.list_index is None:
            return self.cells
        return CellNames({}, f"{self.cells.main}.{self.list_index}")


@dataclass(slots=True)
class Row:
    """A row of a sheet or an object of a log. It may also be a log's whole list of plays."""

    layout: Layout
    line: int
    # The filled cells: by field, and for the other columns by heading.
    values: dict[str, object] = field(default_factory=dict)
    extra: Mapping[str, object] = field(default_factory=dict)
    # By field, filled or not: a name such as `E7`.
    cell_names: Mapping[str, str] = field(default_factory=dict)
    error: Unreadable | None = None
    # Whether a title above it has ended the evening whose date is being carried down.
    is_undated: bool = False
    # Whether its score is a cell that is merged with the one above.
    shares_score_above: bool = False

    # In a nested log: where it stands, such as `hands.0.turns`.
    path: str | None = None
    # Whether it is the first of its list, or the whole of it.
    opens_list: bool = False
    # Equal for the lists of one game, where the nesting shows which those are.
    game_key: object = None
    # Of a whole list. `values` then holds what the enclosing objects say.
    plays: Sequence[WrittenPlay] = ()
    # The fields that any of those plays has.
    play_fields: Set[str] = frozenset()

    def cells_with_main(self, main_field: str | None) -> CellNames | None:
        """Its cells, with the one to point at when no single field is to blame."""
        if not self.cell_names:
            return CellNames({}, self.path) if self.path else None
        first_cell = next(iter(self.cell_names.values()))
        return CellNames(self.cell_names, self.cell_names.get(main_field or "", first_cell))

    def filled(self, *fields: str) -> dict[str, object]:
        """Those of these fields that hold more than a dash."""
        values = self.values
        return {name: values[name] for name in fields if values.get(name, "-") not in DASHES}


@dataclass
class FileNotes:
    """Where a file's readers note what they pass over, and how they read what is in doubt."""

    source: str
    notes: Notes = field(default_factory=Notes)

    def skip(self, reason: Skip, row: Row) -> None:
        self.notes.skip(reason, self._place(row))

    def remark(self, topic: Topic, row: Row, message: str) -> None:
        self.notes.remark(self.source, topic, self._place(row), message)

    def _place(self, row: Row) -> str:
        within = row.layout.tab or row.path
        return f"{self.source}:{row.line} ({within})" if within else f"{self.source}:{row.line}"


class Reading(NamedTuple):
    """What the readers of one file's rows share."""

    normalizer: Normalizer
    notes: FileNotes
    # Whether a `game` label stands over different games of the file.
    recurs: Callable[[str], bool] = lambda label: False

    @property
    def source(self) -> str:
        return self.notes.source
