"""`remove`: taking games out of the archive."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from scopa_logs.store import files, games, writer
from scopa_logs.store.connection import Database, reading, writing
from scopa_logs.store.filters import Filters
from scopa_logs.store.journal import Counts, changing
from scopa_logs.store.rows import GameInfo
from scopa_logs.store.tables import GAME_TABLES
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import suggestion, tr


class RemovedFile(NamedTuple):
    gone: list[GameInfo]
    # How many of the file's games stay because other files hold them, and those files' names.
    staying: int
    files_holding: list[str]


def matching_ids(archive: Path, filters: Filters) -> list[str]:
    """Separate from `remove_games`, so that the archive is not locked while the user is asked."""
    with reading(archive) as database:
        games.require_games(database)
        return games.ids_of(database, filters.checked(database).game_keys(database))


def remove_games(archive: Path, game_ids: Sequence[str], filters: Filters) -> int:
    """Remove all the games, or none if one is unknown or fails the filters. Returns how many."""
    with writing(archive) as database:
        games.require_games(database)
        keys = games.find_games(database, game_ids)
        _require_chosen(database, keys, filters)
        ids = games.ids_of(database, keys)
        with changing(database, "remove", ids, Counts(removed=len(keys))) as journal:
            writer.take_out(journal, keys)
    return len(keys)


def remove_file(archive: Path, file: Path) -> RemovedFile:
    """Forget a file, with the games that no other file holds."""
    with writing(archive) as database:
        known = files.known_files(database)
        path = files.loaded_path(database, file)
        if path is None:
            advice = suggestion(str(file.absolute()), known)
            raise ScopaError(tr("{path} was never loaded; {advice}", path=file, advice=advice))
        held = set(known.pop(path).held_keys)
        files_holding = [other for other in known.values() if not held.isdisjoint(other.keys)]
        elsewhere = {key for other in files_holding for key in other.keys}
        stored = [
            game for game in games.game_infos(database) if game.key in held and not game.is_removed
        ]
        gone = [game for game in stored if game.key not in elsewhere]
        with changing(database, "remove", [str(file)], Counts(removed=len(gone))) as journal:
            files.save(journal, {path: None})
            writer.delete_rows(journal, GAME_TABLES, [game.key for game in gone])
    return RemovedFile(gone, len(stored) - len(gone), [other.name for other in files_holding])


def _require_chosen(database: Database, keys: Sequence[int], filters: Filters) -> None:
    chosen = set(filters.checked(database).game_keys(database))
    if others := [key for key in keys if key not in chosen]:
        game_id = games.ids_of(database, others)[0]
        raise ScopaError(tr("{game} does not match the filters: nothing was removed", game=game_id))
