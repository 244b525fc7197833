"""`rename`: giving a player a new name, or merging two players."""

from pathlib import Path
from typing import NamedTuple

from scopa_logs.store import names
from scopa_logs.store.connection import writing
from scopa_logs.store.games import require_games
from scopa_logs.store.journal import Counts, changing
from scopa_logs.support.text import fold


class Renamed(NamedTuple):
    # The new name, as the archive spells it.
    name: str
    games: int
    # Whether another player had that name already.
    merged: bool
    # The other player who had it before an earlier `rename`, if there is one.
    former_bearer: str | None
    # The ids of each group of games that can no longer be told apart.
    doubled_games: list[list[str]]


def rename_player(archive: Path, old: str, new: str) -> Renamed:
    with writing(archive) as database:
        require_games(database)
        old = names.find_player(database, old)
        games = names.game_count(database, old)
        name = names.name_to_give(database, old, new)
        merged = name != old and names.game_count(database, name) > 0
        bearer = names.Names.read(database).known_as(name)
        counts = Counts(updated=0 if name == old else games)
        with changing(database, "rename", [old, name], counts) as journal:
            names.rename(journal, old, name)
        return Renamed(
            name=name,
            games=games,
            merged=merged,
            former_bearer=None if fold(bearer) in (fold(old), fold(name)) else bearer,
            doubled_games=names.doubled_games(database, name),
        )
