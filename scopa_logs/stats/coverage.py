"""What the chosen games are: of which kinds, among whom, and how many of them graded."""

from dataclasses import replace
from typing import NamedTuple

import polars as pl

from scopa_logs.stats.selection import query
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters


class Variant(NamedTuple):
    """A kind of game. Its games may still differ in their rules, such as the target."""

    name: str
    games: int
    graded_games: int
    rule_sets: int
    lowest_wins: bool


class GradingProgress(NamedTuple):
    # Only those with plays, since a bare result has nothing to grade.
    games: int
    graded_games: int


class Scoresheets(NamedTuple):
    """The rounds that have no plays, but the detail of their points."""

    rounds: int
    without_dealer: int


def variants(database: Database, filters: Filters) -> list[Variant]:
    """The kinds of game among the chosen ones, the most played first."""
    return variants_from(query(database, "variants", filters).drop("grp"))


def variants_from(rows: pl.DataFrame) -> list[Variant]:
    return [Variant(**row) for row in rows.to_dicts()]


def has_practice(database: Database, filters: Filters) -> bool:
    """Whether the filters would choose a game of `play`, but for leaving those out."""
    return count_games(database, replace(filters, practice=True)) > 0


def count_games(database: Database, filters: Filters) -> int:
    return sum(variant.games for variant in variants(database, filters))


def players(database: Database, filters: Filters) -> list[str]:
    return query(database, "players", filters)["player"].to_list()


def scoresheets(database: Database, filters: Filters) -> Scoresheets:
    return scoresheets_from(query(database, "scoresheets", filters).drop("grp"))


def scoresheets_from(rows: pl.DataFrame) -> Scoresheets:
    """The query gives one row, or none where it counts nothing."""
    return Scoresheets(**rows.sum().row(0, named=True))


def grading_progress(database: Database, filters: Filters) -> GradingProgress:
    return grading_progress_from(query(database, "grading_progress", filters).drop("grp"))


def grading_progress_from(rows: pl.DataFrame) -> GradingProgress:
    """The query gives one row, or none where it counts nothing."""
    return GradingProgress(**rows.sum().row(0, named=True))
