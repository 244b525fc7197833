"""What every reader produces: one game's events, each with the place where it was written."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from scopa_logs.game.cards import Cards
from scopa_logs.notation.events import Event
from scopa_logs.notation.problems import Fault
from scopa_logs.support.messages import tr


class Place(NamedTuple):
    line: int
    # In a sheet, such as `E7`.
    cell: str | None = None

    def __str__(self) -> str:
        return self.cell or tr("line {number}", number=self.line)


class CellNames(NamedTuple):
    """Where an event stands in a sheet."""

    by_key: Mapping[str, str]
    # The one to point at when no single key is to blame.
    main: str | None


class UnknownKey(NamedTuple):
    # Of the first event that has it.
    position: int
    key: str
    nearest_known: str | None


class SeenTables(NamedTuple):
    """The table as a log shows it beside a play, or None where it does not. Both are claims."""

    before: Cards | None
    after: Cards | None
    # Whether the log lists no captures, so that this play's is what `after` lacks.
    gives_capture: bool


@dataclass
class Record:
    """One game as written, not yet checked against the rules.

    A *position* is an index into `events`. The first is the `game` event, or a fault in its place.
    """

    source: str
    events: Sequence[Event | Fault]
    # By position.
    lines: Sequence[int]
    cell_names: Mapping[int, CellNames] = field(default_factory=dict)
    # In shorthand the `game` event spans lines: the line of each of its keys.
    header_lines: Mapping[str, int] = field(default_factory=dict)
    unknown_keys: Sequence[UnknownKey] = ()
    # The positions of plays written as `5Dx`, whose events lack their `take`.
    implied_captures: Set[int] = frozenset()
    # The positions of plays that do not say whether they capture, as under `Captures: implied`.
    unstated_captures: Set[int] = frozenset()
    # By a play's position.
    seen_tables: Mapping[int, SeenTables] = field(default_factory=dict)
    # Whether its cards have jacks or queens, which a Tunisian deck values the other way round.
    has_jacks_or_queens: bool = False
    # Whether its `game` event named a deck, so that `--deck` does not apply to it.
    names_deck: bool = False
    # In shorthand without a `Captures:` line: the plays that `Captures: implied` would affect.
    bare_cards: Set[int] = frozenset()

    @classmethod
    def of_events(cls, events: Sequence[Event | Fault], source: str = "") -> Self:
        """A record that no file holds. Its events are numbered as lines, from 1."""
        return cls(source, events, range(1, len(events) + 1))

    def place(self, position: int, key: str | None = None) -> Place:
        """Where an event, or one key of it, was written."""
        line = self.lines[position]
        if position == 0 and key:
            line = self.header_lines.get(key, line)
        cell_names = self.cell_names.get(position)
        if cell_names is None:
            return Place(line)
        return Place(line, cell_names.by_key.get(key or "", cell_names.main))
