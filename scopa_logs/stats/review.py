"""A game's review: its grades, its turning points, and each side's skill and luck."""

from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from scopa_logs.analysis.scale import FLAGGED, GRADES
from scopa_logs.analysis.verdicts import Decision
from scopa_logs.game.cards import Cards
from scopa_logs.game.scoring import margin
from scopa_logs.replay.game import Game

_MOST_TURNING_POINTS = 3
# About what the least mistake costs at a level score.
_LEAST_TURNING_CHANCE = 0.05


class SideResult(NamedTuple):
    """A side over the finished rounds. The fields are those that `review` exports."""

    side: str
    points: int
    # It is `skill` plus `luck`.
    margin: float
    points_lost: float
    # The others' points lost, less its own.
    skill: float
    luck: float
    # How many of its plays got each grade.
    grades: dict[str, int]


@dataclass
class Review:
    game: Game
    decisions: list[Decision]
    # If given, only this player's moves are listed. The sides' results stay whole.
    listed_player: str | None = None

    @property
    def listed(self) -> list[Decision]:
        return [one for one in self.decisions if self.listed_player in (None, self.player(one))]

    @property
    def remarkable(self) -> list[Decision]:
        """The flagged moves, and in earlier releases' grades those that play to the score."""
        return [one for one in self.listed if one.grade in FLAGGED or one.reason]

    def turning_points(self) -> list[Decision]:
        """The few flagged moves that cost the most chance of winning, in order of play."""
        costly = [
            decision
            for decision in self.listed
            if decision.grade in FLAGGED and _chance_lost(decision) >= _LEAST_TURNING_CHANCE
        ]
        costliest = sorted(costly, key=_chance_lost, reverse=True)[:_MOST_TURNING_POINTS]
        return [decision for decision in costly if decision in costliest]

    def player(self, decision: Decision) -> str:
        return self.game.players[decision.seat - 1]

    def next_player(self, decision: Decision) -> str:
        return self.game.players[decision.seat % len(self.game.players)]

    def side(self, decision: Decision) -> int:
        """The mover's side, from 0."""
        return self.game.rules.side_of(decision.seat - 1)

    def hand(self, decision: Decision) -> Cards:
        """The mover's hand before the play."""
        return self.game.rounds[decision.round - 1].hands()[decision.ply - 1]

    def table(self, decision: Decision) -> Cards:
        """The table before the play."""
        state = self.game.rounds[decision.round - 1].state
        assert state
        return state.plays[decision.ply - 1].table

    def score(self, decision: Decision) -> list[int]:
        """By side, the game's score before the play's round."""
        return list(self.game.rounds[decision.round - 1].totals_before)

    def scope(self, decision: Decision) -> list[int]:
        """By side, the scope of this round before the play."""
        turns = self.game.rounds[decision.round - 1].turns()
        view, _ = next(islice(turns, decision.ply - 1, None))
        return list(view.scope)

    def expected_lead(self, decision: Decision) -> float:
        """The lead in the game that the mover's side could expect at the round's end."""
        played = next(move for move in decision.alternatives if move.move == decision.played)
        return margin(self.game.rules, self.score(decision), self.side(decision)) + played.value

    def side_results(self) -> list[SideResult]:
        """By side, or none if no round was played out."""
        points_by_round = {
            played.number: played.points
            for played in self.game.rounds
            if played.state and played.points
        }
        if not points_by_round:
            return []
        sides = range(self.game.rules.sides)
        decisions: list[list[Decision]] = [[] for _ in sides]
        for decision in self.decisions:
            if decision.round in points_by_round:
                decisions[self.side(decision)].append(decision)
        points = [sum(scored[side] for scored in points_by_round.values()) for side in sides]
        points_lost = [sum(decision.points_lost for decision in decisions[side]) for side in sides]

        results = []
        for side in sides:
            lead = margin(self.game.rules, points, side)
            others_lost = (sum(points_lost) - points_lost[side]) / (len(sides) - 1)
            skill = others_lost - points_lost[side]
            grades = [decision.grade for decision in decisions[side]]
            results.append(
                SideResult(
                    side=self.game.side_name(side),
                    points=points[side],
                    margin=lead,
                    points_lost=points_lost[side],
                    skill=skill,
                    luck=lead - skill,
                    grades={grade: grades.count(grade) for grade in GRADES},
                )
            )
        return results


def _chance_lost(decision: Decision) -> float:
    return decision.win_chance_loss or 0.0
