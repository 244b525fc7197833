"""`remove`: taking games out of the archive."""

from collections.abc import Iterable
from pathlib import Path

from scopa_logs.store import ratings
from scopa_logs.store.connection import writing
from scopa_logs.store.games import find_game, forget, require_games


def remove_games(archive: Path, game_ids: Iterable[str]) -> int:
    """Remove them all, or none if an id is unknown. Returns how many games that were."""
    with writing(archive) as database:
        require_games(database)
        keys = {find_game(database, game_id) for game_id in game_ids}
        with database.transaction():
            forget(database, list(keys))
        ratings.refresh(database)
    return len(keys)
