"""Rates and means with their 95% intervals."""

from typing import Literal, NamedTuple

import polars as pl

Z = 1.959964
# With fewer rounds than this, a mean gets no interval: its spread says too little.
_FEWEST = 5


class Measure(NamedTuple):
    """A column of an answer.

    A `rate` is the share `name / of`. A `mean` is the same quotient, and its query also gives
    `name_squares`. A `tally` is a mean that cannot be negative. An `estimate` comes with its
    own `name_low` and `name_high`.
    """

    name: str
    label: str
    kind: Literal["plain", "rate", "mean", "tally", "estimate"] = "plain"
    of: str = "rounds"

    @property
    def value(self) -> str:
        """The column that holds the figure itself."""
        if self.kind in ("mean", "tally"):
            return f"{self.name}_per_round"
        return f"{self.name}_rate" if self.kind == "rate" else self.name

    @property
    def columns(self) -> list[str]:
        """Every column that belongs to it in an answer."""
        if self.kind == "plain":
            return [self.name]
        base = [] if self.kind == "estimate" else [self.of, self.name]
        return [*base, self.value, f"{self.name}_low", f"{self.name}_high"]

    def derived(self) -> dict[str, pl.Expr]:
        """The columns that are computed from the query's counts and sums."""
        if self.kind in ("plain", "estimate"):
            return {}
        count = pl.when(pl.col(self.of) > 0).then(pl.col(self.of).cast(pl.Float64))
        value = pl.col(self.name) / count
        if self.kind == "rate":
            low, high = _wilson(value, count)
        else:
            low, high = _student(value, pl.col(f"{self.name}_squares"), count)
        if self.kind == "tally":
            # No event at all has no spread, yet proves little: this is Poisson's bound.
            low, high = low.clip(0), pl.when(value == 0).then(3.689 / count).otherwise(high)
            low = pl.when(high.is_not_null()).then(low.fill_null(0))
        return {self.value: value, f"{self.name}_low": low, f"{self.name}_high": high}


def _wilson(share: pl.Expr, count: pl.Expr) -> tuple[pl.Expr, pl.Expr]:
    centre = share + Z**2 / (2 * count)
    half = Z * (share * (1 - share) / count + Z**2 / (4 * count**2)).sqrt()
    scale = 1 + Z**2 / count
    return ((centre - half) / scale).clip(0, 1), ((centre + half) / scale).clip(0, 1)


def _student(mean: pl.Expr, squares: pl.Expr, count: pl.Expr) -> tuple[pl.Expr, pl.Expr]:
    freedom = pl.when(count >= _FEWEST).then(count - 1)
    # The series for Student's t, within 0.3% from 4 degrees of freedom.
    t = Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3
    half = t * ((squares / count - mean**2).clip(0) / freedom).sqrt()
    return mean - half, mean + half
