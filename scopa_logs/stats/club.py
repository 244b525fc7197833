"""The club as a whole: standings, who beats whom, and its games."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import polars as pl

from scopa_logs.stats import questions, topics
from scopa_logs.stats.answers import Answer, ask
from scopa_logs.stats.review import Review
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters
from scopa_logs.store.games import fetch, find_game
from scopa_logs.store.grades import stored_decisions

_IN_GRID = 24
_GAMES_LISTED = 200


@dataclass
class Club:
    standings: Answer
    # The leading players, and for each pair that met, the first one's wins and losses.
    rivals: list[str]
    head_to_head: dict[tuple[str, str], tuple[int, int]]
    games: pl.DataFrame
    game_count: int
    event: str | None
    grading_note: str | None


def club(database: Database, filters: Filters, least_listed: int) -> Club:
    standings = ask(database, questions.STANDINGS, filters)
    met = ask(database, questions.COMPANY, filters, "player").frame.filter(role="opponent")
    return Club(
        standings,
        standings.frame["player"].head(_IN_GRID).to_list(),
        {
            (one, other): (won, lost)
            for one, other, won, lost in met["player", "name", "won", "lost"].rows()
        },
        topics.game_list(database, filters, max(least_listed, _GAMES_LISTED)),
        sum(kind.games for kind in topics.variants(database, filters)),
        filters.event,
        topics.grading_note(database, filters),
    )


def reviews(database: Database, game_ids: Sequence[str]) -> Iterator[Review]:
    """These games with whatever grades are stored."""
    keys = [find_game(database, game_id) for game_id in game_ids]
    for key, game in zip(keys, fetch(database, keys), strict=True):
        yield Review(game, stored_decisions(database, key))
