"""A game's review: its grades, and each side's result split into skill and luck."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from scopa_logs.analysis.scale import FLAGGED, GRADES
from scopa_logs.analysis.verdicts import CATEGORIES, NEXT_PLAYER, Decision
from scopa_logs.game.cards import names
from scopa_logs.replay.game import Game


class Split(NamedTuple):
    """A side over the finished rounds: `margin` is `skill` plus `luck`."""

    side: str
    points: int
    margin: float
    points_lost: float
    skill: float
    luck: float
    grades: dict[str, int]


@dataclass
class Review:
    game: Game
    decisions: list[Decision]

    @property
    def remarkable(self) -> list[Decision]:
        """The flagged moves, and those that play to the score."""
        return [one for one in self.decisions if one.grade in FLAGGED or one.reason]

    def player(self, decision: Decision) -> str:
        return self.game.players[decision.seat - 1]

    def explanation(self, decision: Decision) -> str:
        players = self.game.players
        text = (decision.explanation or "").replace(
            NEXT_PLAYER, players[decision.seat % len(players)]
        )
        hindsight = {True: " It was punished.", False: " It went unpunished.", None: ""}
        counting = " Seeing it took counting cards." if decision.counting else ""
        return text + hindsight[decision.punished] + counting

    def position(self, decision: Decision) -> tuple[list[str], list[str]]:
        """The mover's hand and the table."""
        played = self.game.rounds[decision.round - 1]
        assert played.state
        return names(played.hands()[decision.ply - 1]), names(
            played.state.plays[decision.ply - 1].table
        )

    def splits(self) -> list[Split]:
        rules = self.game.rules
        rounds = {one.number: one.points for one in self.game.rounds if one.count and one.points}
        sides = range(rules.sides)
        made = [
            [d for d in self.decisions if d.round in rounds and rules.side_of(d.seat - 1) == side]
            for side in sides
        ]
        points = [sum(scored[side] for scored in rounds.values()) for side in sides]
        lost = [sum(decision.points_lost for decision in own) for own in made]
        splits = []
        for side in sides if rounds else ():
            margin, skill = _margin(points, side), -_margin(lost, side)
            grades = {grade: sum(d.grade == grade for d in made[side]) for grade in GRADES}
            name = self.game.side_name(side)
            splits.append(
                Split(name, points[side], margin, lost[side], skill, margin - skill, grades)
            )
        return splits

    def expected_lead(self, decision: Decision) -> tuple[int, float]:
        """The mover's side, and its expected lead in the game at the round's end."""
        rules, totals = self.game.rules, self.game.rounds[decision.round - 1].totals_before
        side = rules.side_of(decision.seat - 1)
        value = next(one.value for one in decision.alternatives if one.move == decision.played)
        return side, _margin(totals, side) + value

    def row(self, decision: Decision) -> dict[str, Any]:
        """A decision with its position, under the column names of the archive."""
        hand, table = self.position(decision)
        return decision._asdict() | {
            "game_id": self.game.id,
            "player": self.player(decision),
            "hand": hand,
            "on_table": table,
            "explanation": self.explanation(decision) or None,
            "parts": dict(zip(CATEGORIES, decision.parts, strict=True)),
            "alternatives": [move._asdict() for move in decision.alternatives],
        }

    def as_json(self) -> dict[str, Any]:
        sides = [split._asdict() for split in self.splits()]
        return {
            "game_id": self.game.id,
            "sides": sides,
            "decisions": list(map(self.row, self.decisions)),
        }


def _margin(points: Sequence[float], side: int) -> float:
    """A side's points, less the mean of the others'."""
    return points[side] - (sum(points) - points[side]) / (len(points) - 1)
