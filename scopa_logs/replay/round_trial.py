"""Replaying one round of a record as a game of its own, to see whether a change would clear it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.notation.events import Event, RoundEvent
from scopa_logs.notation.problems import Fault
from scopa_logs.notation.record import Record, SeenTables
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
        self.written = {at: _editable_fields(game.record.events[at]) for at in self.positions}
        self.play_positions = [
            at for at in self.positions if self.written[at].get("type") == "play"
        ]
        # Before each play, up to the one at which the replay failed.
        self.tables = [play.table for play in self.state.plays] + [self.state.table]
        self._rules = replace(game.rules, rounds=1)

    def clears(self, lines: Sequence[int | Rewritten]) -> bool:
        """Whether the round has no error with these events. A number is one as it was written."""
        record = self.game.record
        events: list[Event | Fault] = [self.game.header]
        implied_captures, unstated_captures = set(), set()
        seen_tables: dict[int, SeenTables] = {}
        for trial_position, line in enumerate(lines, 1):
            if isinstance(line, Rewritten):
                position, key = line.position, line.key
                events.append(self._with_dealer(line.event))
            else:
                position, key = line, None
                events.append(self._with_dealer(record.events[line]))
            if position in record.implied_captures and key != "take":
                implied_captures.add(trial_position)
            if position in record.unstated_captures and key != "take":
                unstated_captures.add(trial_position)
            if position is not None and (seen := record.seen_tables.get(position)):
                # The table that the edited cards were read from is corrected with them.
                if key == "take" and seen.gives_capture:
                    seen = SeenTables(seen.before, after=None, gives_capture=False)
                elif _rewrites_table(lines[0]) and not seen_tables:
                    seen = seen._replace(before=None)
                seen_tables[trial_position] = seen
        trial = replace(
            Record.of_events(events),
            implied_captures=implied_captures,
            unstated_captures=unstated_captures,
            seen_tables=seen_tables,
        )
        return not replay(trial, self._rules).errors

    def _with_dealer(self, event: Event | Fault) -> Event | Fault:
        if isinstance(event, Fault) or event["type"] != "round":
            return event
        opening: RoundEvent = {**event, "dealer": self.game.players[self.played.dealer]}
        return opening


def _rewrites_table(line: int | Rewritten) -> bool:
    return isinstance(line, Rewritten) and line.key == "table"


def _positions_of(record: Record, played: PlayedRound) -> range:
    for position in range(played.start + 1, len(record.events)):
        event = record.events[position]
        if not isinstance(event, Fault) and event["type"] in ("round", "result"):
            return range(played.start, position)
    return range(played.start, len(record.events))


def _editable_fields(event: Event | Fault) -> Fields:
    """What was written, unless more than a card is wrong with it."""
    if not isinstance(event, Fault):
        return event
    return event.fields if event.code is Code.UNKNOWN_CARD else {}
