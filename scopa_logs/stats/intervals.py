"""Rates and means with their 95% intervals, in which only the games are independent.

>>> low, high = wilson(0.8, trials=10)
>>> f"{low:.0%} to {high:.0%}"
'49% to 94%'
>>> won = Measure("won", MeasureKind.RATE, of="games")
>>> frame = won.with_figures(pl.DataFrame({"won": [8], "games": [10]}))
>>> estimate = won.estimate(frame.row(0, named=True))
>>> f"{estimate.value:.0%}, from {estimate.interval.low:.0%} to {estimate.interval.high:.0%}"
'80%, from 49% to 94%'
"""

from collections.abc import Mapping
from enum import Enum, auto
from math import sqrt
from typing import Any, NamedTuple

import polars as pl

# The normal quantile for 95%.
_Z = 1.959964
# With fewer games than this, their differences say too little, and the rounds' are used too.
_MIN_GAMES = 5
# With fewer rounds than this, a mean gets no interval.
_MIN_ROUNDS = 5
# A difference of sums that is smaller than this part of them is an error of rounding.
_ROUNDING = 1e-9
# A row of an answer. `Any`, since each question's SQL decides the columns and their types.
Row = Mapping[str, Any]


# 95% intervals for a quotient of two sums, in which only the games are independent.
#
# A row may hold several sides of a round, several plays, or the rounds of one meeting. So the
# variance comes from how the games differ: it is the cluster-robust variance of a ratio.


class Interval(NamedTuple):
    low: float
    high: float

    def overlaps(self, other: "Interval") -> bool:
        return self.low <= other.high and other.low <= self.high


class Sums(NamedTuple):
    """Sums over games, each of which adds an `x` to a quotient's numerator and an `n` below."""

    x: float
    n: float
    xx: float
    xn: float
    nn: float
    # `n`, with a round counted once however many of its sides or players the row holds.
    trials: float
    # For a share: the most that `x` could be. Both sides cannot win one point.
    most: float
    # For a mean: the sum of the squares of its `n` values.
    squares: float = 0
    # Whether any other games would give the same quotient.
    fixed: bool = False

    @property
    def value(self) -> float:
        return self.x / self.n


def wilson(share: float, trials: float) -> Interval:
    """For a share of independent trials."""
    centre = share + _Z**2 / (2 * trials)
    half_width = _Z * sqrt(share * (1 - share) / trials + _Z**2 / (4 * trials**2))
    scale = 1 + _Z**2 / trials
    # Rounding must not leave a share of 0 or 1 outside its own interval.
    low = (centre - half_width) / scale if share > 0 else 0.0
    high = (centre + half_width) / scale if share < 1 else 1.0
    return Interval(low, high)


def of_share(sums: Sums) -> Interval:
    """Wilson's, for as many independent trials as would give the same margin of error."""
    if sums.fixed:
        return Interval(sums.value, sums.value)
    ceiling = sums.most / sums.n
    share = sums.x / sums.most
    trials = sums.trials
    variance = _variance_by_games(sums) / ceiling**2
    # Games of one trial each are independent trials as they stand.
    if variance and 0 < share < 1 and sums.nn > sums.n:
        as_if_independent = share * (1 - share) / variance
        if _games(sums) >= _MIN_GAMES:
            trials = as_if_independent * (_Z / student(_games(sums) - 1)) ** 2
        else:
            trials = min(trials, as_if_independent)
    low, high = wilson(share, trials)
    return Interval(low * ceiling, high * ceiling)


def of_mean(sums: Sums) -> Interval | None:
    """Student's. Values that merely happen to be all equal give none."""
    if sums.fixed:
        return Interval(sums.value, sums.value)
    margin = _margin_of_error(sums)
    return Interval(sums.value - margin, sums.value + margin) if margin else None


def of_tally(sums: Sums) -> Interval | None:
    """The score interval of a mean whose variance grows with it, so it leans away from zero."""
    mean = sums.value
    margin = _margin_of_error(sums)
    if margin is None and mean > 0:
        return None
    # The squared margin of error for each unit of the mean. Without any spread, it is Poisson's.
    slope = margin**2 / mean if margin and mean > 0 else _Z**2 / sums.trials
    high = mean + slope / 2 + sqrt(slope * mean + slope**2 / 4)
    return Interval(mean**2 / high, high)


def _margin_of_error(sums: Sums) -> float | None:
    """Of a mean, or None with too few rounds."""
    if sums.trials < _MIN_ROUNDS:
        return None
    by_games = _variance_by_games(sums)
    if by_games and _games(sums) >= _MIN_GAMES:
        return student(_games(sums) - 1) * sqrt(by_games)
    deviations = _difference(sums.squares, sums.x * sums.value)
    by_rounds = deviations / sums.n / (sums.trials - 1)
    return student(sums.trials - 1) * sqrt(max(by_rounds, by_games))


def _games(sums: Sums) -> float:
    """How many games of equal length these are worth."""
    return sums.n**2 / sums.nn


def _variance_by_games(sums: Sums) -> float:
    """Of the quotient. It is 0 if all games have the same, and so for a single game."""
    value, games = sums.value, _games(sums)
    residuals = _difference(sums.xx + value**2 * sums.nn, 2 * value * sums.xn)
    return residuals / sums.n**2 * games / (games - 1) if residuals else 0.0


def _difference(larger: float, smaller: float) -> float:
    return larger - smaller if larger - smaller > _ROUNDING * larger else 0.0


def student(freedom: float) -> float:
    """The series for Student's t, within 0.3% from 4 degrees of freedom."""
    return _Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3


class MeasureKind(Enum):
    """What a measure called `x` is, and which columns its query gives."""

    # A count or a date, as it stands in `x`.
    PLAIN = auto()
    # The share `x / of`. Unless it is of `games`, the query also gives `x_spread`, by the macro
    # `spread` of `selection.py`.
    RATE = auto()
    # The same quotient as a mean. Its `x_spread` needs the `squares`.
    MEAN = auto()
    # A mean that cannot be negative.
    TALLY = auto()
    # A figure that comes with its own interval, in `x_low` and `x_high`.
    ESTIMATE = auto()


class Estimate(NamedTuple):
    value: float
    # None where there is too little to go on.
    interval: Interval | None


class Measure(NamedTuple):
    """A figure of an answer. `of` is the column that a rate or a mean is divided by."""

    name: str
    kind: MeasureKind = MeasureKind.PLAIN
    of: str = "rounds"

    @property
    def value_column(self) -> str:
        if self.kind is MeasureKind.RATE:
            return f"{self.name}_rate"
        if self.kind in (MeasureKind.MEAN, MeasureKind.TALLY):
            return f"{self.name}_per_round"
        return self.name

    @property
    def low_column(self) -> str:
        return f"{self.name}_low"

    @property
    def high_column(self) -> str:
        return f"{self.name}_high"

    @property
    def columns(self) -> list[str]:
        """Every column that belongs to it in an answer."""
        if self.kind is MeasureKind.PLAIN:
            return [self.name]
        if self.kind is MeasureKind.ESTIMATE:
            return [self.name, self.low_column, self.high_column]
        return [self.of, self.name, self.value_column, self.low_column, self.high_column]

    def estimate(self, row: Row) -> Estimate | None:
        """Its figure in a row, or None if nothing was counted. Not for a plain measure."""
        value, low, high = row[self.value_column], row[self.low_column], row[self.high_column]
        if value is None:
            return None
        return Estimate(value, interval=None if low is None else Interval(low, high))

    def with_figures(self, frame: pl.DataFrame) -> pl.DataFrame:
        """A query's counts and sums, with the quotient and its interval beside them."""
        if self.kind in (MeasureKind.PLAIN, MeasureKind.ESTIMATE):
            return frame
        found = [self._interval(row) for row in self._sums(frame).iter_rows(named=True)]
        lows = [interval.low if interval else None for interval in found]
        highs = [interval.high if interval else None for interval in found]
        # Null in place of 0, which makes the quotient null too.
        count = pl.when(pl.col(self.of) > 0).then(pl.col(self.of).cast(pl.Float64))
        return frame.with_columns(
            (pl.col(self.name) / count).alias(self.value_column),
            pl.Series(self.low_column, lows, pl.Float64),
            pl.Series(self.high_column, highs, pl.Float64),
        )

    def _sums(self, frame: pl.DataFrame) -> pl.DataFrame:
        totals = frame.select(x=self.name, n=self.of)
        if self.of == "games":
            return totals
        return totals.hstack(frame[f"{self.name}_spread"].struct.unnest())

    def _interval(self, sums: Row) -> Interval | None:
        if not sums["n"]:
            return None
        if self.of == "games":
            return wilson(sums["x"] / sums["n"], trials=sums["n"])
        if self.kind is MeasureKind.RATE:
            return of_share(Sums(**sums))
        if self.kind is MeasureKind.MEAN:
            return of_mean(Sums(**sums))
        return of_tally(Sums(**sums))
