"""A player's report: the one source of its numbers, for every view of it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import polars as pl

from scopa_logs.stats import listings, questions, selection
from scopa_logs.stats.answers import (
    Answer,
    AnswerByPlayer,
    ByPlayer,
    ask_against_others,
    ask_by_seat,
    ask_each,
    ask_for_rows_of_each,
    query_each,
)
from scopa_logs.stats.selection import GradingProgress, Scoresheets, Variant
from scopa_logs.stats.summary import Habit, Summary, costliest_habits, summarize
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters

_POSITIONS_LISTED = 5
_GAMES_LISTED = 100
_STRETCHES_DRAWN = 20


@dataclass(frozen=True)
class PlayerReport:
    player: str
    # Which games it is about.
    filters: Filters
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
    # Rows of `sql/draws_in_company.sql`, which a page adds to the table "company".
    draws: pl.DataFrame

    @property
    def games_of_other_variants(self) -> int:
        return sum(variant.games for variant in self.other_variants)

    @property
    def game_count(self) -> int:
        return self.variant.games + self.games_of_other_variants


def player_reports(database: Database, filters: Filters) -> list[PlayerReport]:
    """The report of `filters.player`, or without one those of all who played, by name.

    Each question is asked once for all the players who mostly play the same kind of game.
    """
    variant_rows = query_each(database, "variants", filters)
    by_main_variant: dict[str, dict[str, list[Variant]]] = {}
    for player in variant_rows.players:
        variants = selection.variants_from(variant_rows.of(player))
        by_main_variant.setdefault(variants[0].name, {})[player] = variants

    games = listings.latest_games_of_each(database, filters, _GAMES_LISTED)
    reports: list[PlayerReport] = []
    for main_variant, players in by_main_variant.items():
        reports += _reports(database, filters, main_variant, players, games)
    return sorted(reports, key=lambda report: report.player)


def _reports(
    database: Database,
    all_games: Filters,
    main_variant: str,
    variants_by_player: Mapping[str, list[Variant]],
    games: ByPlayer,
) -> Iterator[PlayerReport]:
    in_variant = replace(all_games, variant=main_variant)
    answers = _answers(database, all_games, in_variant)
    examples = query_each(database, "examples", in_variant)
    grading = query_each(database, "grading_progress", in_variant)
    scoresheets = query_each(database, "scoresheets", in_variant)
    positions = listings.worst_faults_of_each(database, in_variant, _POSITIONS_LISTED)
    draws = query_each(database, "draws_in_company", all_games)
    for player, (variant, *other_variants) in variants_by_player.items():
        tables = {name: answer.of(player) for name, answer in answers.items()}
        yield PlayerReport(
            player=player,
            filters=all_games,
            variant=variant,
            other_variants=other_variants,
            grading=selection.grading_progress_from(grading.of(player)),
            scoresheets=selection.scoresheets_from(scoresheets.of(player)),
            summary=summarize(tables),
            habits=costliest_habits(tables["leaks"], examples.of(player)),
            tables=tables,
            positions=positions.of(player),
            games=games.of(player),
            draws=draws.of(player),
        )


def _answers(
    database: Database, all_games: Filters, in_variant: Filters
) -> dict[str, AnswerByPlayer]:
    return {
        "record": ask_each(database, questions.RESULTS, all_games),
        "rating": ask_for_rows_of_each(database, questions.STANDINGS, all_games),
        "points": ask_against_others(database, questions.SOURCES, in_variant),
        "scope": ask_against_others(database, questions.SCOPE, in_variant),
        "primiera": ask_against_others(database, questions.PRIMIERA, in_variant),
        "sevens": ask_each(database, questions.SEVENS, in_variant),
        "dealer": ask_by_seat(database, questions.MARGINS, in_variant),
        "mistakes": ask_against_others(database, questions.CHANCES, in_variant),
        "breaches": ask_each(database, questions.BREACHES, all_games),
        "grades": ask_against_others(database, questions.GRADES, in_variant),
        "leaks": ask_for_rows_of_each(database, questions.LEAKS, in_variant),
        "luck": ask_each(database, questions.LUCK, in_variant),
        "company": ask_each(database, questions.OPPONENTS_AND_PARTNERS, all_games),
        "timeline": ask_each(
            database, questions.TIMELINE, all_games, {"main_variant": in_variant.variant}
        ),
        "trend": ask_each(database, questions.STRETCHES, in_variant, {"max_stretches": 2}),
        "stretches": ask_each(
            database, questions.STRETCHES, in_variant, {"max_stretches": _STRETCHES_DRAWN}
        ),
    }
