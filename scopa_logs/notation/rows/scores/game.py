"""A game that has scores and no plays, as `results` and `scoresheet` both build it."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.notation.input.fields import NamesPerCell
from scopa_logs.notation.normalize import as_whole_number
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.raw import type_of
from scopa_logs.notation.record import Record
from scopa_logs.notation.rows.game import GameBuilder
from scopa_logs.notation.rows.row import Row, RowContext
from scopa_logs.notation.rows.scores.sides import Joiners, seat_sides
from scopa_logs.notation.stages import Stage, read_stage
from scopa_logs.support.messages import tr
from scopa_logs.support.text import fold

_NUMBER_IN_LABEL = re.compile(r"\D*([0-9]{1,4})([.,]0*)?\D*")


def round_number(row: Row) -> int | None:
    """The number in a label such as `2` or `2ª`, if the row has one."""
    if "round" not in row.values:
        return None
    number = _NUMBER_IN_LABEL.fullmatch(str(as_whole_number(row.values["round"]))[:40])
    return int(number[1]) if number else None


def has_same_label_and_date(first: Row, row: Row) -> bool:
    """An empty `game` cell repeats the one above."""
    label, date = first.values.get("game"), first.values.get("date")
    return row.values.get("game", label) == label and row.values.get("date") == date


def check_round_number(row: Row, due: int) -> None:
    number = round_number(row)
    if number not in (None, due):
        raise Unreadable(
            Code.OUT_OF_PLACE,
            tr("this is round {number}, where round {due} is due", number=number, due=due),
            tr("keep a game's rows together and in order, with the same date and the same names"),
            key="round",
        )


class StatedResult(NamedTuple):
    """Equal for two rows that say the same of a game, in any order of its sides."""

    players: object
    points: object = None
    date: str | None = None
    time: str | None = None


class ScoredRecord(NamedTuple):
    record: Record
    first_row: Row

    @property
    def has_rounds(self) -> bool:
        return any(type_of(entry) == "score" for entry in self.record.entries[-2:])

    @property
    def stage(self) -> Stage:
        return read_stage(str(self.first_row.values.get("stage", "")))

    def stated_result(self) -> StatedResult:
        header, *events = self.record.entries
        if not isinstance(header, dict) or header["type"] != "game":
            # A game that cannot be read equals no other.
            return StatedResult(object())
        # Added up, since one tab may have a game's rounds and another its result.
        totals: dict[str, int] = {}
        for event in events:
            given = event.get("totals") or event.get("points") if isinstance(event, dict) else None
            if isinstance(given, dict):
                for name, scored in given.items():
                    totals[fold(name)] = totals.get(fold(name), 0) + scored
        # Without points, it is the winner that tells two results apart.
        winner = events[-1].get("winner") if events and isinstance(events[-1], dict) else None
        points = frozenset(totals.items()) or fold(str(winner))
        players = frozenset(map(fold, header["players"]))
        return StatedResult(players, points, header.get("date"), header.get("time"))


class ScoredGameBuilder(GameBuilder):
    def __init__(self, rows: Sequence[Row], context: RowContext) -> None:
        super().__init__(rows[0], context)
        self._rows = rows
        for row in rows:
            self.read_header(row)

    def seat_sides(
        self, sides: Sequence[object], joiners: Mapping[NamesPerCell, Joiners], key: str
    ) -> list[str]:
        """Take the sides as they are written. Returns the name of each one's first player."""
        names_per_cell = self.first_row.layout.names_per_cell
        seated = seat_sides(sides, joiners[names_per_cell], names_per_cell, key)
        if seated.topic:
            self.context.notes.remark(seated.topic, self.first_row, seated.doubt)
        self.seat(seated.players, len(sides))
        return seated.players[: len(sides)]

    def build(self) -> ScoredRecord:
        record = self.builder.build()
        states_rules = any("rules" in row.values for row in self._rows)
        record.rules_are_assumed = not (states_rules or self.context.facts.options.default_rules)
        return ScoredRecord(record, self.first_row)
