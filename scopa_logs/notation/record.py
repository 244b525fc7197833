"""What every reader produces: one game's events, each with the place where it was written.

What is made for every play is a `Struct`, which is several times quicker to make than a dataclass.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple, Self, cast

from msgspec import Struct

from scopa_logs.game.cards import Cards, Move, move_of
from scopa_logs.game.codes import Code
from scopa_logs.game.rules import Rules
from scopa_logs.notation.events import (
    DealEvent,
    Event,
    GameEvent,
    PlayEvent,
    ResultEvent,
    RoundEvent,
    ScoreEvent,
)
from scopa_logs.notation.problems import Fault
from scopa_logs.support.messages import tr


class Capture(Enum):
    """How a play gives its capture."""

    # Its `take` lists the cards, or else it is laid down.
    LISTED = auto()
    # A bare card in shorthand: laid down, though `Captures: implied` may have been meant.
    BARE = auto()
    # `5Dx`: it makes its only legal capture.
    ONLY_CAPTURE = auto()
    # Under `Captures: implied`: it makes its only legal move, capture or not.
    ONLY_MOVE = auto()
    # It takes what the table after it lacks.
    FROM_TABLE = auto()


class Shown(Struct, gc=False):
    """What a log shows beside a play. Each is a claim, or None."""

    table: Cards | None = None
    table_after: Cards | None = None
    hand: Cards | None = None


class RecordedPlay(Struct, gc=False):
    """A play as the referee needs it."""

    # As in `PlayEvent`.
    card: str
    player: str | None = None
    take: tuple[str, ...] | None = None
    scopa: bool | None = None
    note: str | None = None
    meta: dict[str, Any] | None = None
    # With the capture as far as `take` lists it.
    move: Move = Move(0)
    capture: Capture = Capture.LISTED
    shown: Shown | None = None

    @classmethod
    def of(
        cls, event: PlayEvent, capture: Capture = Capture.LISTED, shown: Shown | None = None
    ) -> Self:
        card, listed = event["card"], event.get("take")
        return cls(
            card,
            event.get("player"),
            None if listed is None else tuple(listed),
            event.get("scopa"),
            event.get("note"),
            event.get("meta"),
            move_of(card, *listed or ()),
            capture,
            shown,
        )

    @property
    def event(self) -> PlayEvent:
        fields: dict[str, object] = {"type": "play"}
        if self.player is not None:
            fields["player"] = self.player
        fields["card"] = self.card
        if self.take is not None:
            fields["take"] = list(self.take)
        if self.scopa is not None:
            fields["scopa"] = self.scopa
        if self.note is not None:
            fields["note"] = self.note
        if self.meta is not None:
            fields["meta"] = self.meta
        return cast("PlayEvent", fields)


OtherEvent = GameEvent | RoundEvent | DealEvent | ScoreEvent | ResultEvent
Entry = RecordedPlay | OtherEvent | Fault


def entry_of(event: Event) -> RecordedPlay | OtherEvent:
    return RecordedPlay.of(event) if event["type"] == "play" else event


def event_of(entry: RecordedPlay | OtherEvent) -> Event:
    return entry.event if isinstance(entry, RecordedPlay) else entry


class Place(NamedTuple):
    line: int
    # In a sheet, such as `E7`. In a log, a path.
    cell: str | None = None

    def __str__(self) -> str:
        return self.cell or tr("line {number}", number=self.line)


class Origin(Struct, gc=False):
    """Where an event stands, if a line's number does not say it all."""

    line: int
    # A cell's name is a column and a number: `E` and 7, or `hands.0.turns.` and 3.
    column: str | None = None
    number: int | str = ""
    # The columns of its keys. `column` is the one to point at when no key is to blame.
    columns: Mapping[str, str] | None = None
    # The keys that stand on other lines.
    elsewhere: Mapping[str, Place] | None = None

    def place(self, key: str | None = None) -> Place:
        if key and self.elsewhere and key in self.elsewhere:
            return self.elsewhere[key]
        column = self.columns.get(key, self.column) if key and self.columns else self.column
        return Place(self.line, None if column is None else f"{column}{self.number}")


class Caution(NamedTuple):
    """A warning that a reader has for an event."""

    position: int
    code: Code
    message: str
    hint: str | None = None
    key: str | None = None


class OpenRules(NamedTuple):
    """Those that a record may have been played by, for the referee to choose from."""

    # The likeliest first.
    choices: Sequence[Rules]
    # The options of which the user is always told whether they were found or assumed.
    told: Sequence[str]
    # Those that the user gave, which are neither.
    given: Sequence[str]
    # What to say in place of the game's errors, if it is valid under none.
    if_none_fits: Fault | None


@dataclass
class Record:
    """One game as written, not yet checked against the rules.

    A *position* is an index into `entries`. The first is the `game` event, or a fault in its place.
    """

    source: str
    entries: Sequence[Entry]
    # For each entry. A number is a line's.
    origins: Sequence[int | Origin]
    cautions: list[Caution] = field(default_factory=list)
    # Whether its cards have jacks or queens, which a Tunisian deck values the other way round.
    has_jacks_or_queens: bool = False
    # Whether its `game` event named a deck, so that `--deck` does not apply to it.
    names_deck: bool = False
    # Whether it is of a sheet of scores, and neither that nor the user has stated its rules.
    rules_are_assumed: bool = False
    # A `game` cell that named a stage, and so gave it no id.
    stage_label: str | None = None
    # Until its first replay, which writes the chosen rules into its header, and leaves a remark.
    open_rules: OpenRules | None = None
    remark: str | None = None

    @classmethod
    def of_events(cls, events: Sequence[Event], source: str = "") -> Self:
        """A record that no file holds. Its events are numbered as lines, from 1."""
        return cls(source, list(map(entry_of, events)), range(1, len(events) + 1))

    def event_at(self, position: int) -> Event | None:
        """None for a fault, and past the end."""
        entry = self.entries[position] if position < len(self.entries) else None
        return None if entry is None or isinstance(entry, Fault) else event_of(entry)

    def plays(self) -> list[RecordedPlay]:
        return [entry for entry in self.entries if isinstance(entry, RecordedPlay)]

    @property
    def has_faults(self) -> bool:
        return any(isinstance(entry, Fault) for entry in self.entries)

    def line(self, position: int) -> int:
        origin = self.origins[position]
        return origin if isinstance(origin, int) else origin.line

    def place(self, position: int, key: str | None = None) -> Place:
        """Where an event, or one key of it, was written."""
        origin = self.origins[position]
        return Place(origin) if isinstance(origin, int) else origin.place(key)
