"""A player's report: the one source of its numbers, for every view of it."""

from dataclasses import dataclass, replace

import polars as pl

from scopa_logs.stats import coverage, listings, questions
from scopa_logs.stats.answers import Answer, ask
from scopa_logs.stats.coverage import GradingProgress, Scoresheets, Variant
from scopa_logs.stats.habits import Habit, costliest_habits
from scopa_logs.stats.selection import WHO
from scopa_logs.stats.summary import Summary, summarize
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr

_POSITIONS_LISTED = 5
_GAMES_LISTED = 100


@dataclass(frozen=True)
class PlayerReport:
    player: str
    # The kind of game that the player has played most. All rates are for this one.
    variant: Variant
    other_variants: list[Variant]
    grading: GradingProgress
    scoresheets: Scoresheets
    summary: Summary
    habits: list[Habit]
    # By their names in the JSON and the workbook.
    tables: dict[str, Answer]
    positions: pl.DataFrame
    games: pl.DataFrame

    @property
    def games_of_other_variants(self) -> int:
        return sum(variant.games for variant in self.other_variants)

    @property
    def game_count(self) -> int:
        return self.variant.games + self.games_of_other_variants


def player_report(database: Database, filters: Filters, brief: bool = False) -> PlayerReport:
    """The report of `filters.player`. A `brief` one lacks what the terminal does not show."""
    variants = coverage.variants(database, filters)
    if not filters.player or not variants:
        raise ScopaError(tr("no game of {player} matches the filters", player=filters.player))
    variant, *other_variants = variants
    in_variant = replace(filters, variant=variant.name)

    tables = _tables(database, filters, in_variant)
    habits = []
    if variant.graded_games:
        habits = costliest_habits(database, in_variant, tables["leaks"])

    positions = games = pl.DataFrame()
    # The terminal shows positions only for want of habits.
    if not brief or not habits:
        positions = listings.worst_positions(database, in_variant, _POSITIONS_LISTED)
    if not brief:
        games = listings.latest_games(database, filters, _GAMES_LISTED)
        tables["timeline"] = ask(
            database, questions.TIMELINE, filters, parameters={"main_variant": variant.name}
        )

    return PlayerReport(
        player=filters.player,
        variant=variant,
        other_variants=other_variants,
        grading=coverage.grading_progress(database, in_variant),
        scoresheets=coverage.scoresheets(database, in_variant),
        summary=summarize(
            standings=tables["rating"], sources=tables["points"], chances=tables["mistakes"]
        ),
        habits=habits,
        tables=tables,
        positions=positions,
        games=games,
    )


def _tables(database: Database, all_games: Filters, in_variant: Filters) -> dict[str, Answer]:
    leaks = ask(database, questions.LEAKS, in_variant)
    return {
        "record": ask(database, questions.RESULTS, all_games),
        "rating": ask(database, questions.STANDINGS, all_games),
        "points": ask(database, questions.SOURCES, in_variant, by=WHO),
        "scope": ask(database, questions.SCOPE, in_variant, by=WHO),
        "primiera": ask(database, questions.PRIMIERA, in_variant, by=WHO),
        "sevens": ask(database, questions.SEVENS, in_variant),
        "dealer": ask(database, questions.MARGINS, in_variant),
        "mistakes": ask(database, questions.CHANCES, in_variant, by=WHO),
        "breaches": ask(database, replace(questions.BREACHES, by=None), all_games),
        "grades": ask(database, questions.GRADES, in_variant, by=WHO),
        # Every row is this player's, so the reason alone tells them apart.
        "leaks": replace(leaks, keys=("reason",)),
        "luck": ask(database, replace(questions.LUCK, by=None), in_variant),
        "company": ask(database, questions.OPPONENTS_AND_PARTNERS, all_games),
    }
