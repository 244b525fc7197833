"""`rename`: giving a player a new name, or merging two players."""

from pathlib import Path
from typing import NamedTuple

from scopa_logs.store import names, ratings
from scopa_logs.store.connection import writing
from scopa_logs.store.games import require_games


class Renamed(NamedTuple):
    # The new name, as the archive spells it.
    name: str
    games: int
    # Whether another player had that name already.
    merged: bool
    # The ids of each group of games that can no longer be told apart.
    doubled_games: list[list[str]]


def rename_player(archive: Path, old: str, new: str) -> Renamed:
    with writing(archive) as database:
        require_games(database)
        old = names.find_player(database, old)
        games = names.game_count(database, old)
        players_before = len(names.all_players(database))
        name = names.rename(database, old, new)
        ratings.refresh(database)
        return Renamed(
            name=name,
            games=games,
            merged=len(names.all_players(database)) < players_before,
            doubled_games=names.doubled_games(database, name),
        )
