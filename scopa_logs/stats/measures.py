"""Rates and means with their 95% intervals.

>>> won = Measure("won", MeasureKind.RATE, of="games")
>>> frame = pl.DataFrame({"won": [8], "games": [10]}).with_columns(**won.derived())
>>> estimate = won.estimate(frame.row(0, named=True))
>>> f"{estimate.value:.0%}, from {estimate.interval.low:.0%} to {estimate.interval.high:.0%}"
'80%, from 49% to 94%'
"""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

import polars as pl

# A row of an answer. `Any`, since each question's SQL decides the columns and their types.
Row = Mapping[str, Any]

# The normal quantile for 95%.
_Z = 1.959964
# With fewer rounds than this, a mean gets no interval: its spread says too little.
_MIN_ROUNDS_FOR_INTERVAL = 5
# The upper 95% bound on a Poisson mean, when no event was seen.
_POISSON_BOUND_AT_ZERO = 3.689


class MeasureKind(Enum):
    """What a measure called `x` is, and which columns its query gives."""

    # A count or a date, as it stands in `x`.
    PLAIN = auto()
    # The share `x / of`.
    RATE = auto()
    # The same quotient as a mean. The query also gives the sum of squares, `x_squares`.
    MEAN = auto()
    # A mean that cannot be negative.
    TALLY = auto()
    # A figure that comes with its own interval, in `x_low` and `x_high`.
    ESTIMATE = auto()


class Interval(NamedTuple):
    low: float
    high: float

    def overlaps(self, other: "Interval") -> bool:
        return self.low <= other.high and other.low <= self.high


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

    def derived(self) -> dict[str, pl.Expr]:
        """The columns that are computed from the query's counts and sums."""
        if self.kind in (MeasureKind.PLAIN, MeasureKind.ESTIMATE):
            return {}
        # Null in place of 0, which makes the quotient and its interval null too.
        count = pl.when(pl.col(self.of) > 0).then(pl.col(self.of).cast(pl.Float64))
        value = pl.col(self.name) / count
        squares = pl.col(f"{self.name}_squares")
        if self.kind is MeasureKind.RATE:
            low, high = _wilson(value, count)
        elif self.kind is MeasureKind.MEAN:
            low, high = _student(value, squares, count)
        else:
            low, high = _student_from_zero(value, squares, count)
        return {self.value_column: value, self.low_column: low, self.high_column: high}


def _wilson(share: pl.Expr, count: pl.Expr) -> tuple[pl.Expr, pl.Expr]:
    centre = share + _Z**2 / (2 * count)
    half_width = _Z * (share * (1 - share) / count + _Z**2 / (4 * count**2)).sqrt()
    scale = 1 + _Z**2 / count
    return ((centre - half_width) / scale).clip(0, 1), ((centre + half_width) / scale).clip(0, 1)


def _student(mean: pl.Expr, squares: pl.Expr, count: pl.Expr) -> tuple[pl.Expr, pl.Expr]:
    freedom = pl.when(count >= _MIN_ROUNDS_FOR_INTERVAL).then(count - 1)
    # The series for Student's t, within 0.3% from 4 degrees of freedom.
    t = _Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3
    half_width = t * ((squares / count - mean**2).clip(0) / freedom).sqrt()
    return mean - half_width, mean + half_width


def _student_from_zero(mean: pl.Expr, squares: pl.Expr, count: pl.Expr) -> tuple[pl.Expr, pl.Expr]:
    low, high = _student(mean, squares, count)
    # No event at all has no spread, yet proves little.
    high = pl.when(mean == 0).then(_POISSON_BOUND_AT_ZERO / count).otherwise(high)
    low = pl.when(high.is_not_null()).then(low.clip(0).fill_null(0))
    return low, high
