"""The chart of the expected lead through a game, as one player could judge it.

Each player knows another hand, so a line through everyone's estimates would zigzag, even through
those of two partners. lead_chart.html draws it.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import count
from math import ceil, floor
from typing import NamedTuple

from scopa_logs.analysis.scale import FLAGGED
from scopa_logs.analysis.verdicts import Decision
from scopa_logs.reports.pages.positions import play_id
from scopa_logs.stats.review import Review
from scopa_logs.support.messages import tr

# Of the plot without its axes, in the units of the SVG.
_WIDTH, _HEIGHT = 330, 170
_MOST_LEAD_STEPS = 6
_MOST_ROUND_LABELS = 12


class Tick(NamedTuple):
    # Along its axis.
    at: float
    value: int


class MistakeMark(NamedTuple):
    x: float
    y: float
    side: int
    play_id: str
    description: str


class LeadChart(NamedTuple):
    # Whose lead it is, and by whose knowledge.
    side: str
    player: str
    # The x and y of each point. The line breaks at a round without plays.
    stretches: list[list[tuple[float, float]]]
    flags: list[MistakeMark]
    rounds: list[Tick]
    leads: list[Tick]
    width: int = _WIDTH
    height: int = _HEIGHT


class _Point(NamedTuple):
    # From the start of the game.
    play: int
    lead: float


class _Scale(NamedTuple):
    plays: int
    leads: range

    def x(self, play: int) -> float:
        return round(_WIDTH * play / self.plays, 1)

    def y(self, lead: float) -> float:
        lowest, highest = self.leads[0], self.leads[-1]
        return round(_HEIGHT * (highest - lead) / (highest - lowest), 1)


def lead_chart(review: Review) -> LeadChart | None:
    """For the first player who has enough graded moves for a line, if any has."""
    for seat in range(1, len(review.game.players) + 1):
        own = [decision for decision in review.decisions if decision.seat == seat]
        if len(own) > 1:
            return _chart_of(review, own)
    return None


def _chart_of(review: Review, own: Sequence[Decision]) -> LeadChart:
    game = review.game
    line = [_Point(_play(review, decision), review.expected_lead(decision)) for decision in own]
    stretches: dict[int, list[_Point]] = {}
    for decision, point in zip(own, line, strict=True):
        stretches.setdefault(_stretch(review, decision), []).append(point)
    last_round, round_length = review.decisions[-1].round, game.rules.plays_per_round
    scale = _Scale(last_round * round_length, _lead_axis([point.lead for point in line]))
    flags = [
        _flag(review, decision, stretches.get(_stretch(review, decision), line), scale)
        for decision in review.decisions
        if decision.grade in FLAGGED
    ]
    labelled_rounds = range(1, last_round + 1, ceil(last_round / _MOST_ROUND_LABELS))
    return LeadChart(
        side=game.side_name(review.side(own[0])),
        player=review.player(own[0]),
        stretches=[
            [(scale.x(point.play), scale.y(point.lead)) for point in stretch]
            for stretch in stretches.values()
        ],
        flags=flags,
        rounds=[Tick(scale.x((number - 1) * round_length), number) for number in labelled_rounds],
        leads=[Tick(scale.y(lead), lead) for lead in scale.leads],
    )


def _play(review: Review, decision: Decision) -> int:
    return (decision.round - 1) * review.game.rules.plays_per_round + decision.ply


def _stretch(review: Review, decision: Decision) -> int:
    """How many rounds without plays came before it."""
    return sum(played.state is None for played in review.game.rounds[: decision.round])


def _lead_axis(leads: Sequence[float]) -> range:
    """Round numbers that span the leads, and a level score.

    >>> list(_lead_axis([0.4, 2.2])), list(_lead_axis([-13.0, 4.0])), list(_lead_axis([0.0]))
    ([0, 1, 2, 3], [-15, -10, -5, 0, 5], [0, 1])
    """
    lowest, highest = min(0, *leads), max(1, *leads)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if highest - lowest <= step * _MOST_LEAD_STEPS)
    return range(floor(lowest / step) * step, ceil(highest / step) * step + 1, step)


def _flag(review: Review, decision: Decision, line: Sequence[_Point], scale: _Scale) -> MistakeMark:
    play = _play(review, decision)
    return MistakeMark(
        x=scale.x(play),
        y=scale.y(_height_at(line, play)),
        side=review.side(decision),
        play_id=play_id(decision.round, decision.ply),
        description=tr(
            "Round {round}, play {ply}: {player}",
            round=decision.round,
            ply=decision.ply,
            player=review.player(decision),
        ),
    )


def _height_at(line: Sequence[_Point], play: int) -> float:
    """Where the line passes a play. Before and after the line, the height of its nearer end.

    >>> line = [_Point(2, 1.0), _Point(6, 3.0)]
    >>> [_height_at(line, play) for play in (1, 2, 3, 6, 7)]
    [1.0, 1.0, 1.5, 3.0, 3.0]
    """
    index = bisect_left(line, play, key=lambda point: point.play)
    if index == 0:
        return line[0].lead
    if index == len(line):
        return line[-1].lead
    before, after = line[index - 1], line[index]
    share = (play - before.play) / (after.play - before.play)
    return before.lead + share * (after.lead - before.lead)
