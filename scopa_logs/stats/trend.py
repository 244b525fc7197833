"""Whether a player is improving: the points lost in the later games, against the earlier."""

from math import hypot
from typing import NamedTuple

from scopa_logs.stats.answers import Answer
from scopa_logs.stats.measures import Estimate
from scopa_logs.stats.questions import POINTS_LOST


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
