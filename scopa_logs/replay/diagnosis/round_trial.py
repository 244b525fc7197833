"""Replaying one round of a record as a game of its own, to see whether a change would clear it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from scopa_logs.game.codes import Code
from scopa_logs.notation.events import Event, RoundEvent
from scopa_logs.notation.problems import Fault
from scopa_logs.notation.record import Capture, Entry, Record, RecordedPlay, entry_of, event_of
from scopa_logs.replay.game import Game, PlayedRound
from scopa_logs.replay.referee import replay

# An event's keys and values, which may hold a card that could not be read.
Fields = Mapping[str, object]


class Rewritten(NamedTuple):
    """An event in place of the one at `position`, from which it differs in `key`."""

    event: Event
    # None for an event that is added.
    position: int | None = None
    key: str | None = None


class RoundTrial:
    def __init__(self, game: Game, played: PlayedRound) -> None:
        assert played.state
        self.game = game
        self.played = played
        self.state = played.state
        self.positions = _positions_of(game.record, played)
        # By position.
        self.written = {at: _editable_fields(game.record.entries[at]) for at in self.positions}
        self.play_positions = [
            at for at in self.positions if self.written[at].get("type") == "play"
        ]
        # Before each play, up to the one at which the replay failed.
        self.tables = [*self.state.tables, self.state.table]
        self._entries = game.record.entries
        self._rules = replace(game.rules, rounds=1)

    def clears(self, lines: Sequence[int | Rewritten]) -> bool:
        """Whether the round has no error with these events. A number is one as it was written."""
        entries = [self.game.header, *map(self._entry_of, lines)]
        first_play = next(
            (at for at, one in enumerate(entries) if isinstance(one, RecordedPlay)), 0
        )
        play = entries[first_play]
        # The first play's table is the opening one, and is corrected with it.
        if _rewrites_table(lines[0]) and isinstance(play, RecordedPlay) and play.shown:
            entries[first_play] = RecordedPlay.of(
                play.event, play.capture, structs.replace(play.shown, table=None)
            )
        return not replay(Record("", entries, range(1, len(entries) + 1)), self._rules).errors

    def _entry_of(self, line: int | Rewritten) -> Entry:
        entry = self._rewritten(line) if isinstance(line, Rewritten) else self._entries[line]
        if not isinstance(entry, dict) or entry["type"] != "round":
            return entry
        opening: RoundEvent = {**entry, "dealer": self.game.players[self.played.dealer]}
        return opening

    def _rewritten(self, line: Rewritten) -> Entry:
        old = None if line.position is None else self._entries[line.position]
        if not isinstance(old, RecordedPlay) or line.event["type"] != "play":
            return entry_of(line.event)
        if line.key != "take":
            return RecordedPlay.of(line.event, old.capture, old.shown)
        # The table that the capture was read from is corrected with it.
        if old.shown and old.capture is Capture.FROM_TABLE:
            return RecordedPlay.of(line.event, shown=structs.replace(old.shown, table_after=None))
        return RecordedPlay.of(line.event, shown=old.shown)


def _rewrites_table(line: int | Rewritten) -> bool:
    return isinstance(line, Rewritten) and line.key == "table"


def _positions_of(record: Record, played: PlayedRound) -> range:
    for position in range(played.start + 1, len(record.entries)):
        entry = record.entries[position]
        if isinstance(entry, dict) and entry["type"] in ("round", "result"):
            return range(played.start, position)
    return range(played.start, len(record.entries))


def _editable_fields(entry: Entry) -> Fields:
    """What was written, unless more than a card is wrong with it."""
    if not isinstance(entry, Fault):
        return event_of(entry)
    return entry.fields if entry.code is Code.UNKNOWN_CARD else {}
