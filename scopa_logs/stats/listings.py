"""Lists of games and of positions: as frames to export, and as typed rows to show."""

import datetime
from typing import NamedTuple

import polars as pl

from scopa_logs.analysis.facts import Fact
from scopa_logs.game.codes import CODES
from scopa_logs.stats.answers import ByPlayer
from scopa_logs.stats.intervals import Row
from scopa_logs.stats.selection import query
from scopa_logs.store import grades
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters
from scopa_logs.store.games import BreachKey, find_games, messages
from scopa_logs.store.names import respellings
from scopa_logs.support.language import ENGLISH, current_language

# A position has these to word its explanation with. Exports have the archive's own words instead.
WORDING_COLUMNS = ("facts", "next_player")


class ListedGame(NamedTuple):
    """A row of `sql/games.sql`."""

    game_id: str
    date: datetime.date | None
    time: datetime.time | None
    event: str | None
    rules: str
    sides: list[str]
    # By side. None where only the winner is known.
    points: list[int | None]
    winner: str | None
    status: str
    finished: bool
    conceded: bool
    rounds: int
    plays: int
    graded: bool
    scoresheet_rounds: int
    stage: str | None
    walkover: bool

    @property
    def has_detail(self) -> bool:
        """Whether there is more to show of it than its points."""
        return self.plays > 0 or self.scoresheet_rounds > 0


class ListedPosition(NamedTuple):
    """A row of `sql/positions.sql`. The fields of a `Decision` are None if it is ungraded."""

    game_id: str
    round: int
    ply: int
    player: str
    # Why it is listed: its grade, the code of a breach, or a chance that was passed up or given.
    kind: str
    hand: list[str]
    on_table: list[str]
    played: str
    grade: str | None
    best: str | None
    loss: float | None
    loss_se: float | None
    reason: str | None
    explanation: str | None
    exact: bool | None
    win_chance: float | None
    win_chance_loss: float | None
    by_chance: bool | None
    cost: float | None
    # None unless the grade has facts.
    facts: list[Fact] | None
    next_player: str | None


def latest_games(database: Database, filters: Filters, limit: int | None = None) -> pl.DataFrame:
    """The latest `limit` games, in order of play."""
    return _games(database, filters, limit, by=None).drop("grp")


def latest_games_of_each(database: Database, filters: Filters, limit: int) -> ByPlayer:
    return ByPlayer(_games(database, filters, limit, by="player"))


def _games(database: Database, filters: Filters, limit: int | None, by: str | None) -> pl.DataFrame:
    games = query(database, "games", filters, by, parameters={"max_rows": limit})
    return games.with_columns(pl.col("event").replace(respellings(database)))


def game_rows(games: pl.DataFrame) -> list[ListedGame]:
    return [ListedGame(**row) for row in games.to_dicts()]


def worst_positions(database: Database, filters: Filters, limit: int | None = None) -> pl.DataFrame:
    """The plays behind `stats mistakes`, the gravest first."""
    parameters = {"max_rows": limit, "faults_only": False}
    positions = query(database, "positions", filters, parameters=parameters)
    return _with_breaches_reworded(database, positions).drop("grp")


def worst_faults_of_each(database: Database, filters: Filters, limit: int) -> ByPlayer:
    """As `worst_positions`, but without those for which a player cannot be blamed."""
    parameters = {"max_rows": limit, "faults_only": True}
    positions = query(database, "positions", filters, "player", parameters)
    return ByPlayer(_with_breaches_reworded(database, positions))


def _with_breaches_reworded(database: Database, positions: pl.DataFrame) -> pl.DataFrame:
    """The query gives a breach's message in English."""
    breaches = positions.filter(pl.col("kind").is_in(list(CODES)))
    if current_language() == ENGLISH or breaches.is_empty():
        return positions
    worded = messages(database, find_games(database, breaches["game_id"].to_list()))
    explanations = [
        worded.get(BreachKey(*breach), explanation)
        for *breach, explanation in positions.select(
            "game_id", "round", "ply", "kind", "explanation"
        ).iter_rows()
    ]
    return positions.with_columns(pl.Series("explanation", explanations, pl.String))


def position_rows(positions: pl.DataFrame) -> list[ListedPosition]:
    return [ListedPosition(**with_facts(row)) for row in positions.to_dicts()]


def with_facts(row: Row) -> Row:
    return {**row, "facts": grades.unpacked(row["facts"])}


class Drill(NamedTuple):
    # The game's key in the archive.
    key: int
    round: int
    ply: int
    # The code of its reason.
    habit: str | None
    solved: bool


def drills(database: Database, filters: Filters) -> list[Drill]:
    """A player's clear mistakes: one of each habit in turn, from the costliest habit down."""
    return [Drill(**row) for row in query(database, "drills", filters).to_dicts()]
