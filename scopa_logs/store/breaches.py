"""Stored breaches. Each has its code and the values of its message, and is worded from those."""

import json
from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from scopa_logs.store.connection import Database
from scopa_logs.store.stored_events import english_message
from scopa_logs.support.sentences import worded

_WITH_PLAYERS = """
    SELECT game_key, game_id, round, ply, code, recipe, players
    FROM _problems JOIN _games USING (game_key) JOIN (
        SELECT game_key, list(player ORDER BY seat) AS players FROM _seats
        WHERE game_key IN (SELECT unnest(?)) GROUP BY game_key
    ) USING (game_key)
    WHERE recipe IS NOT NULL
"""


class BreachKey(NamedTuple):
    game_id: str
    round: int | None
    ply: int | None
    code: str


def messages(database: Database, keys: Sequence[int]) -> dict[BreachKey, str]:
    """Of these games, in the current language."""
    return {
        BreachKey(*breach): worded(json.loads(recipe), players)
        for _, *breach, recipe, players in database.rows(_WITH_PLAYERS, [keys])
    }


def refresh_messages(database: Database, keys: Sequence[int]) -> None:
    """Bring the English that SQL shows in step with the players' names."""
    reworded = [
        (key, recipe, english_message(recipe, players))
        for key, *_, recipe, players in database.rows(_WITH_PLAYERS, [keys])
    ]
    if not reworded:
        return
    frame = pl.DataFrame(reworded, ["game_key", "recipe", "message"], orient="row")
    with database.showing(frame.unique()):
        database.run("""
            UPDATE _problems SET message = _frame.message FROM _frame
            WHERE _frame.game_key = _problems.game_key AND _frame.recipe = _problems.recipe
        """)
