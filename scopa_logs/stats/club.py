"""The club as a whole: standings, who beats whom, and its games."""

from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from scopa_logs.stats import coverage, listings, questions
from scopa_logs.stats.answers import Answer, ask
from scopa_logs.stats.coverage import GradingProgress
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters

_LEADERS = 24
_GAMES_LISTED = 200


class HeadToHead(NamedTuple):
    won: int
    lost: int


@dataclass(frozen=True)
class Club:
    event: str | None
    standings: Answer
    # The first players of the standings.
    leaders: list[str]
    # By player and opponent, for each pair that met.
    head_to_head: dict[tuple[str, str], HeadToHead]
    # The latest of the `game_count` games.
    games: pl.DataFrame
    game_count: int
    grading: GradingProgress


def club_report(database: Database, filters: Filters, min_games_listed: int) -> Club:
    standings = ask(database, questions.STANDINGS, filters)
    meetings = ask(database, questions.OPPONENTS_AND_PARTNERS, filters, by="player")
    return Club(
        event=filters.event,
        standings=standings,
        leaders=standings.frame["player"].head(_LEADERS).to_list(),
        head_to_head={
            (row["player"], row["name"]): HeadToHead(won=row["won"], lost=row["lost"])
            for row in meetings.rows
            if row["role"] == "opponent"
        },
        games=listings.latest_games(database, filters, max(min_games_listed, _GAMES_LISTED)),
        game_count=coverage.count_games(database, filters),
        grading=coverage.grading_progress(database, filters),
    )
