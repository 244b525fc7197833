"""What opens a player's report: a few figures, the trend, and the costliest habits."""

from collections.abc import Iterator, Mapping
from math import hypot
from typing import NamedTuple

import polars as pl

from scopa_logs.analysis.facts import Fact
from scopa_logs.game.awards import LABELS
from scopa_logs.stats.answers import Answer
from scopa_logs.stats.intervals import Estimate, Measure, Row
from scopa_logs.stats.listings import with_facts
from scopa_logs.stats.questions import POINTS_LOST, RATING, SOURCES, Question
from scopa_logs.stats.selection import THE_OTHERS, THE_PLAYER, WHO

# With less than this, a ranking would be one of noise.
ENOUGH_GAMES = 5
ENOUGH_ROUNDS = 15
# The measures of SOURCES that stand for a named point. Each is in points a round.
POINT_SOURCES = tuple(LABELS)
# The figures that open a report: each a table's name and a measure's.
_COMPARED = (
    ("mistakes", "points_lost"),
    ("scope", "made"),
    ("scope", "conceded"),
    ("primiera", "won"),
)
_HABITS_LISTED = 3


class Trend(NamedTuple):
    # Points lost a round in each half of the graded games.
    earlier: float
    later: float
    earlier_games: int
    later_games: int
    is_beyond_chance: bool


def trend_of(halves: Answer) -> Trend | None:
    """From one player's two stretches. None if there are not two, or one has no interval."""
    if len(halves.rows) != 2:
        return None
    earlier_row, later_row = halves.rows
    earlier, later = POINTS_LOST.estimate(earlier_row), POINTS_LOST.estimate(later_row)
    if not (earlier and earlier.interval and later and later.interval):
        return None
    return Trend(
        earlier=earlier.value,
        later=later.value,
        earlier_games=earlier_row["games"],
        later_games=later_row["games"] - earlier_row["games"],
        is_beyond_chance=_gap_is_beyond_chance(earlier, later),
    )


def _gap_is_beyond_chance(first: Estimate, second: Estimate) -> bool:
    """For independent figures, whose margins of error add as squares on the sides that face."""
    lower, higher = sorted((first, second), key=lambda estimate: estimate.value)
    assert lower.interval and higher.interval
    margin = hypot(lower.interval.high - lower.value, higher.value - higher.interval.low)
    return higher.value - lower.value > margin


class Standing(NamedTuple):
    finished_games: int
    won: int
    drawn: int
    lost: int
    # None before the first finished game.
    rating: Estimate | None


class PointsGap(NamedTuple):
    # One of POINT_SOURCES.
    source: str
    # The player's points a round from it, less the others'.
    points: float


class Scoring(NamedTuple):
    rounds: int
    points_per_round: float
    others_points_per_round: float | None
    # None if chance explains every gap.
    widest_gap: PointsGap | None


class Losses(NamedTuple):
    """Points lost against the best play."""

    graded_rounds: int
    per_round: Estimate


class FigureAgainstOthers(NamedTuple):
    """A figure of the player's, beside that of all the others."""

    question: Question
    measure: Measure
    own: Estimate
    others: Estimate

    @property
    def is_beyond_chance(self) -> bool:
        return _differ_beyond_chance(self.own, self.others)


class Summary(NamedTuple):
    standing: Standing
    # None without a finished round that has its plays, or is from a scoresheet.
    scoring: Scoring | None
    # Each is None without a graded round.
    losses: Losses | None
    others_losses: Losses | None
    # None with too few graded games.
    trend: Trend | None
    comparisons: list[FigureAgainstOthers]


def summarize(tables: Mapping[str, Answer]) -> Summary:
    """From the tables of a player's report."""
    row, sources, chances = tables["rating"].rows[0], tables["points"], tables["mistakes"]
    return Summary(
        standing=Standing(
            finished_games=row["games"],
            won=row["won"],
            drawn=row["drew"],
            lost=row["lost"],
            rating=RATING.estimate(row),
        ),
        scoring=_scoring(_row_of(sources, THE_PLAYER), _row_of(sources, THE_OTHERS)),
        losses=_losses(_row_of(chances, THE_PLAYER)),
        others_losses=_losses(_row_of(chances, THE_OTHERS)),
        trend=trend_of(tables["trend"]),
        comparisons=list(_comparisons(tables)),
    )


def _comparisons(tables: Mapping[str, Answer]) -> Iterator[FigureAgainstOthers]:
    for table, name in _COMPARED:
        answer = tables[table]
        measure = answer.question.measure(name)
        own_row, others_row = _row_of(answer, THE_PLAYER), _row_of(answer, THE_OTHERS)
        own = measure.estimate(own_row) if own_row else None
        others = measure.estimate(others_row) if others_row else None
        if own and others:
            yield FigureAgainstOthers(answer.question, measure, own, others)


def _row_of(answer: Answer, group: str) -> Row | None:
    return next((row for row in answer.rows if row[WHO] == group), None)


def _scoring(own: Row | None, others: Row | None) -> Scoring | None:
    if own is None:
        return None
    return Scoring(
        rounds=own["rounds"],
        points_per_round=own["points_per_round"],
        others_points_per_round=others["points_per_round"] if others else None,
        widest_gap=_widest_gap(own, others) if others else None,
    )


def _widest_gap(own_row: Row, others_row: Row) -> PointsGap | None:
    gaps = []
    for source in POINT_SOURCES:
        measure = SOURCES.measure(source)
        own, others = measure.estimate(own_row), measure.estimate(others_row)
        if own and others and _differ_beyond_chance(own, others):
            gaps.append(PointsGap(source=source, points=own.value - others.value))
    return max(gaps, key=lambda gap: abs(gap.points), default=None)


def _differ_beyond_chance(first: Estimate, second: Estimate) -> bool:
    if first.interval is None or second.interval is None:
        return False
    return not first.interval.overlaps(second.interval)


def _losses(row: Row | None) -> Losses | None:
    if row is None:
        return None
    per_round = POINTS_LOST.estimate(row)
    if per_round is None:
        return None
    return Losses(graded_rounds=row["graded_rounds"], per_round=per_round)


class Example(NamedTuple):
    """A row of `sql/examples.sql`."""

    reason: str
    game_id: str
    round: int
    ply: int
    hand: list[str]
    on_table: list[str]
    played: str
    best: str
    grade: str
    loss: float
    loss_se: float
    explanation: str | None
    exact: bool
    win_chance: float | None
    win_chance_loss: float | None
    by_chance: bool
    cost: float
    facts: list[Fact] | None
    next_player: str | None


class Habit(NamedTuple):
    reason: str
    # It happened so many times in so many graded rounds.
    times: int
    rounds: int
    cost_per_round: float
    # None if no other player has a graded round.
    others_cost_per_round: float | None
    example: Example
    # Its whole row in the table of leaks, which the JSON repeats.
    leak: Row


def costliest_habits(leaks: Answer, example_rows: pl.DataFrame) -> list[Habit]:
    """The first rows of one player's `leaks`, or none if it is too early to rank them."""
    costliest = leaks.rows[:_HABITS_LISTED]
    if not costliest or costliest[0]["rounds"] < ENOUGH_ROUNDS:
        return []
    examples = {row["reason"]: Example(**with_facts(row)) for row in example_rows.to_dicts()}
    return [
        Habit(
            reason=leak["reason"],
            times=leak["times"],
            rounds=leak["rounds"],
            cost_per_round=leak["cost_per_round"],
            others_cost_per_round=leak["others_per_round"],
            example=examples[leak["reason"]],
            leak=leak,
        )
        for leak in costliest
    ]
