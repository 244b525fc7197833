"""The few facts that open a player's report, picked from its tables."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from scopa_logs.game.awards import LABELS
from scopa_logs.stats.answers import Answer
from scopa_logs.stats.measures import Estimate, Measure, Row
from scopa_logs.stats.questions import POINTS_LOST, RATING, SOURCES, Question
from scopa_logs.stats.selection import THE_OTHERS, THE_PLAYER, WHO
from scopa_logs.stats.trend import Trend, trend_of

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


class Standing(NamedTuple):
    finished_games: int
    won: int
    drawn: int
    lost: int
    # None before the first finished game.
    rating: Estimate | None


class Gap(NamedTuple):
    # One of POINT_SOURCES.
    source: str
    # The player's points a round from it, less the others'.
    points: float


class Scoring(NamedTuple):
    rounds: int
    points_per_round: float
    others_points_per_round: float | None
    # None if chance explains every gap.
    widest_gap: Gap | None


class Losses(NamedTuple):
    """Points lost against the best play."""

    graded_rounds: int
    per_round: Estimate


class Comparison(NamedTuple):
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
    comparisons: list[Comparison]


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


def _comparisons(tables: Mapping[str, Answer]) -> Iterator[Comparison]:
    for table, name in _COMPARED:
        answer = tables[table]
        measure = answer.question.measure(name)
        own_row, others_row = _row_of(answer, THE_PLAYER), _row_of(answer, THE_OTHERS)
        own = measure.estimate(own_row) if own_row else None
        others = measure.estimate(others_row) if others_row else None
        if own and others:
            yield Comparison(answer.question, measure, own, others)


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


def _widest_gap(own_row: Row, others_row: Row) -> Gap | None:
    gaps = []
    for source in POINT_SOURCES:
        measure = SOURCES.measure(source)
        own, others = measure.estimate(own_row), measure.estimate(others_row)
        if own and others and _differ_beyond_chance(own, others):
            gaps.append(Gap(source=source, points=own.value - others.value))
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
