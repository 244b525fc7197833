"""An archive for notebooks. Each call opens it briefly, so that nothing stays locked."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypedDict, Unpack

import polars as pl

from scopa_logs.analysis.executors import on_threads
from scopa_logs.analysis.scale import effort_named
from scopa_logs.api.games import Game, public_game
from scopa_logs.api.records import ReadingKeywords
from scopa_logs.jobs.analyze import Analysis
from scopa_logs.jobs.load import load_into_archive
from scopa_logs.jobs.load.request import Request, answer_of
from scopa_logs.jobs.report import player_json
from scopa_logs.jobs.review import ReviewJob
from scopa_logs.jobs.stats import first_table, is_of_league, league_tables
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.input.sources import AnyPath
from scopa_logs.replay.problems import Problem
from scopa_logs.reports.words.passed_over import remark_lines, skipped_counts
from scopa_logs.reports.words.reviews import review_json
from scopa_logs.stats.league_rules import league_rules
from scopa_logs.stats.topics import request_topic, with_names
from scopa_logs.store import connection
from scopa_logs.store.filters import Filters
from scopa_logs.store.games import fetch_one, find_game
from scopa_logs.store.queries import run_query
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr


class GameFilters(TypedDict, total=False):
    opponent: str
    event: str
    stage: str
    preset: str
    player_count: int
    since: datetime.date
    until: datetime.date


@dataclass(frozen=True)
class Loaded:
    """How many games met each fate. `refusals` says why some were refused."""

    added: int
    updated: int
    unchanged: int
    broken: int
    refused: int
    removed: int
    problems: list[Problem]
    refusals: list[str]
    remarks: list[str]
    # The rows and tabs that were passed over, by reason.
    skipped: dict[str, int] = field(default_factory=dict)
    # The files that held no record, such as the archive itself.
    passed_over: list[str] = field(default_factory=list)
    # Games left out, since they were removed or replaced. `restore` brings them back.
    stale: int = 0


@dataclass(frozen=True)
class Archive:
    path: Path

    def load(
        self,
        *paths: AnyPath,
        conflicts: Literal["ask", "replace", "append"] = "ask",
        same: bool = False,
        separate: bool = False,
        restore: bool = False,
        forget_flags: bool = False,
        jobs: int = 1,
        **reading: Unpack[ReadingKeywords],
    ) -> Loaded:
        """Validate and store games. With more `jobs`, a script needs a `__main__` guard."""
        if conflicts not in ("ask", "replace", "append"):
            raise ScopaError(
                tr("conflicts is ask, replace or append, not {given}", given=repr(conflicts))
            )
        problems: list[Problem] = []
        options = ReadOptions.of(**reading)
        answer = answer_of(
            replace=conflicts == "replace",
            append=conflicts == "append",
            same=same,
            separate=separate,
            restore=restore,
        )
        request = Request(options, problems.append, answer, forget_flags=forget_flags)
        result = load_into_archive(self.path, paths, request, jobs)
        return Loaded(
            added=result.fates.added,
            updated=result.fates.updated,
            unchanged=result.fates.unchanged,
            broken=result.broken,
            refused=result.fates.refused,
            removed=result.fates.removed,
            problems=problems,
            refusals=["\n".join(lines) for lines in result.refusals],
            remarks=remark_lines(result.tally.notes)
            + ["\n".join(lines) for lines in result.remarks],
            skipped=skipped_counts(result.tally.notes),
            passed_over=[file.name for file in result.tally.passed_over],
            stale=result.fates.still_removed,
        )

    def sql(
        self, query: str, parameters: Sequence[object] | Mapping[str, object] | None = None
    ) -> pl.DataFrame:
        """The result of a read-only query."""
        with connection.reading(self.path) as database:
            return run_query(database, query, parameters)

    def stats(
        self,
        topic: str,
        *names: str,
        by: str | None = None,
        table: str | None = None,
        player: str | None = None,
        points: Sequence[float] | None = None,
        min_games: int | None = None,
        pairs: bool = False,
        tie_break: Sequence[str] | None = None,
        **filters: Unpack[GameFilters],
    ) -> pl.DataFrame:
        """One table of a topic, as `scopa-logs stats --format json` gives it.

        `points`, such as `(3, 1, 0)`, `min_games`, `pairs` and `tie_break` are for the league.
        """
        request = request_topic(topic, by, table)
        has_options = pairs or (points, min_games, tie_break) != (None, None, None)
        league = None
        if is_of_league(request, has_options):
            league = league_rules(points, min_games, pairs, tie_break)
        chosen = with_names(topic, Filters(player=player, **filters), names)
        with connection.reading(self.path) as database:
            if league:
                return league_tables(database, request, chosen, league).frame
            return first_table(database, request, chosen)

    def report(self, player: str, **filters: Unpack[GameFilters]) -> dict[str, Any]:
        """A player's report, as `scopa-logs report --format json` gives it."""
        with connection.reading(self.path) as database:
            return player_json(database, Filters(player=player, **filters))

    def game(self, game_id: str) -> Game:
        """A stored game, replayed."""
        with connection.reading(self.path) as database:
            return public_game(fetch_one(database, find_game(database, game_id)))

    def review(
        self,
        game_id: str,
        effort: Literal["quick", "standard", "deep"] | None = None,
        *,
        seed: int = 0,
    ) -> dict[str, Any]:
        """A game's review, as `scopa-logs review --format json` gives it.

        If the archive lacks its grades, they are made for the answer. Only `analyze` stores them.
        """
        if effort is not None:
            effort_named(effort)
        with connection.reading(self.path) as database:
            job = ReviewJob(database, game_id, effort=effort, seed=seed)
        if job.needs_grading:
            job.grade()
        return review_json(job.review)

    def analyze(
        self,
        effort: Literal["quick", "standard", "deep"] = "standard",
        *,
        seed: int = 0,
        jobs: int | None = None,
        player: str | None = None,
        **filters: Unpack[GameFilters],
    ) -> int:
        """Grade the games that lack it, and return how many that were."""
        effort_named(effort)
        analysis = Analysis(self.path, Filters(player=player, **filters), effort, seed)
        with on_threads(jobs) as mapper:
            analysis.run(mapper, lambda games: None)
        return analysis.done.games


def open_archive(path: AnyPath = "scopa.duckdb", *, create: bool = False) -> Archive:
    """The archive at `path`. With `create`, a missing one is made."""
    archive = Path(path)
    # Opening it once makes it, or shows that it is an archive.
    with connection.writing(archive, create=True) if create else connection.reading(archive):
        return Archive(archive)
