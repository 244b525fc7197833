"""The chart of the chance of winning through a game, as one player could judge it.

Where the grades have no chance, as in a game of one round, it is of the expected lead.

Each player knows another hand, so a line through everyone's estimates would zigzag, even through
those of two partners. game_chart.html draws it.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import count
from math import ceil, floor
from typing import NamedTuple

from scopa_logs.analysis.scale import FLAGGED
from scopa_logs.analysis.verdicts import Decision
from scopa_logs.replay.game import Game
from scopa_logs.reports.pages.positions import play_id
from scopa_logs.stats.review import Review
from scopa_logs.support.messages import tr

# Of the plot without its axes, in the units of the SVG.
_WIDTH, _HEIGHT = 330, 170
_MOST_LEAD_STEPS = 6
_MOST_ROUND_LABELS = 12
_PERCENTS = range(0, 101, 25)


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


class GameChart(NamedTuple):
    is_of_chance: bool
    # Whose chance or lead it is, and by whose knowledge.
    side: str
    player: str
    # The x and y of each point. The line breaks at a round without plays.
    stretches: list[list[tuple[float, float]]]
    flags: list[MistakeMark]
    rounds: list[Tick]
    values: list[Tick]
    width: int = _WIDTH
    height: int = _HEIGHT


class _Point(NamedTuple):
    round: int
    # From the start of the game.
    play: int
    # A chance in percent, or a lead in points.
    value: float


class _Scale(NamedTuple):
    plays: int
    axis: range

    def x(self, play: int) -> float:
        return round(_WIDTH * play / self.plays, 1)

    def y(self, value: float) -> float:
        lowest, highest = self.axis[0], self.axis[-1]
        return round(_HEIGHT * (highest - value) / (highest - lowest), 1)


def game_chart(review: Review) -> GameChart | None:
    """For the first player who has enough graded moves for a line, if any has."""
    with_chances = [decision for decision in review.decisions if decision.win_chance is not None]
    charted = with_chances or review.decisions
    for seat in range(1, len(review.game.players) + 1):
        own = [decision for decision in charted if decision.seat == seat]
        if review.listed_player not in (None, review.game.players[seat - 1]):
            continue
        if len(own) > 1:
            return _chart_of(review, charted, own, is_of_chance=bool(with_chances))
    return None


def _chart_of(
    review: Review, charted: Sequence[Decision], own: Sequence[Decision], is_of_chance: bool
) -> GameChart:
    game, side = review.game, review.side(own[0])
    line = [point for decision in own for point in _points(review, decision)]
    if is_of_chance:
        line += _result(game, side)
        axis = _PERCENTS
    else:
        axis = _lead_axis([point.value for point in line])
    stretches: dict[int, list[_Point]] = {}
    for point in line:
        stretches.setdefault(_stretch(game, point.round), []).append(point)
    last_round, round_length = max(charted[-1].round, line[-1].round), game.rules.plays_per_round
    scale = _Scale(last_round * round_length, axis)
    flags = [
        _flag(review, decision, stretches.get(_stretch(game, decision.round), line), scale)
        for decision in charted
        if decision.grade in FLAGGED
    ]
    labelled_rounds = range(1, last_round + 1, ceil(last_round / _MOST_ROUND_LABELS))
    return GameChart(
        is_of_chance=is_of_chance,
        side=game.side_name(side),
        player=review.player(own[0]),
        stretches=[
            [(scale.x(point.play), scale.y(point.value)) for point in stretch]
            for stretch in stretches.values()
        ],
        flags=flags,
        rounds=[Tick(scale.x((number - 1) * round_length), number) for number in labelled_rounds],
        values=[Tick(scale.y(value), value) for value in axis],
    )


def _points(review: Review, decision: Decision) -> list[_Point]:
    """After the move. A flagged move has its chance before it too, so that the fall shows."""
    play = _play(review, decision)
    if decision.win_chance is None:
        return [_Point(round=decision.round, play=play, value=review.expected_lead(decision))]
    after = _Point(round=decision.round, play=play, value=100 * decision.win_chance)
    if decision.grade not in FLAGGED or not decision.win_chance_loss:
        return [after]
    before = after._replace(play=play - 1, value=after.value + 100 * decision.win_chance_loss)
    return [before, after]


def _result(game: Game, side: int) -> list[_Point]:
    """Where the line of the chance ends, if the game was played out and has one winner.

    Without it, another player's error after this one's last choice would not show.
    """
    last = game.last_counted_round
    if len(game.winners) != 1 or game.conceded or not (last and last.state and last.is_over):
        return []
    play = last.number * game.rules.plays_per_round
    return [_Point(round=last.number, play=play, value=100 if side in game.winners else 0)]


def _play(review: Review, decision: Decision) -> int:
    return (decision.round - 1) * review.game.rules.plays_per_round + decision.ply


def _stretch(game: Game, round_number: int) -> int:
    """How many rounds without plays came before it."""
    return sum(played.state is None for played in game.rounds[:round_number])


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

    >>> line = [_Point(round=1, play=2, value=1.0), _Point(round=1, play=6, value=3.0)]
    >>> [_height_at(line, play) for play in (1, 2, 3, 6, 7)]
    [1.0, 1.0, 1.5, 3.0, 3.0]
    """
    index = bisect_left(line, play, key=lambda point: point.play)
    if index == 0:
        return line[0].value
    if index == len(line):
        return line[-1].value
    before, after = line[index - 1], line[index]
    share = (play - before.play) / (after.play - before.play)
    return before.value + share * (after.value - before.value)
