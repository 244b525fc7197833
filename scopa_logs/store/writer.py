"""Changes to the archive, gathered so that each transaction holds many whole games."""

from dataclasses import dataclass, field

import polars as pl

from scopa_logs.replay.identity import ContentKey
from scopa_logs.store import summaries
from scopa_logs.store.catalogue import Catalogue, StoredGame
from scopa_logs.store.connection import Database
from scopa_logs.store.files import Membership, StoredFile
from scopa_logs.store.frames import NewGame, frames_of
from scopa_logs.store.games import GAME_TABLES, forget, stored_events
from scopa_logs.store.names import Names
from scopa_logs.store.packing import Packed

# DuckDB writes a large insert straight to the file, and a small one to its log first. So a
# transaction is large, which saves writing everything twice.
_BATCH_PLAYS = 500_000
# A game's other rows take about as much memory as this many plays.
_PLAYS_PER_GAME = 20
_FETCHED_AT_ONCE = 200


@dataclass
class _Pending:
    """What the next transaction will do."""

    new_games: dict[int, NewGame] = field(default_factory=dict)
    size_in_plays: int = 0
    dropped_keys: list[int] = field(default_factory=list)
    rewritten_keys: list[int] = field(default_factory=list)
    cleared_paths: list[str] = field(default_factory=list)
    memberships: list[Membership] = field(default_factory=list)
    stored_files: list[StoredFile] = field(default_factory=list)


class Writer:
    """`catalogue`, `names` and `events_of` show each change at once, before it is committed."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.names = Names(database)
        self.catalogue = Catalogue(database)
        self._pending = _Pending()
        self._fetched_events: dict[int, bytes] = {}

    def events_of(self, game: StoredGame) -> bytes:
        if new := self._pending.new_games.get(game.key):
            return new.packed.events
        if game.key not in self._fetched_events:
            # A file's games are mostly met in the order in which they were stored.
            count = _FETCHED_AT_ONCE if game.key - 1 in self._fetched_events else 1
            keys = list(range(game.key, game.key + count))
            self._fetched_events = stored_events(self.database, keys)
        return self._fetched_events[game.key]

    def add(self, game_id: str, content: ContentKey, packed: Packed) -> StoredGame:
        return self._store(self.catalogue.new_key(), game_id, content, packed)

    def rewrite(
        self, old: StoredGame, game_id: str, content: ContentKey, packed: Packed
    ) -> StoredGame:
        """Put another record of the same game in its place. Its drills stay, and its grades go."""
        self.catalogue.remove(old)
        self._pending.rewritten_keys.append(old.key)
        return self._store(old.key, game_id, content, packed)

    def _store(self, key: int, game_id: str, content: ContentKey, packed: Packed) -> StoredGame:
        row = packed.row
        stored = StoredGame(
            key=key,
            id=game_id,
            has_own_id=row.has_own_id,
            finished=row.finished,
            content=content,
            prefix_hash=row.prefix_hash,
            record_hash=row.record_hash,
        )
        self.catalogue.add(stored)
        players = [self.names.add(player) for player in packed.players]
        self._pending.new_games[key] = NewGame(key, game_id, players, packed)
        self._pending.size_in_plays += row.play_count + _PLAYS_PER_GAME
        return stored

    def drop(self, game: StoredGame) -> None:
        self.catalogue.remove(game)
        self._pending.new_games.pop(game.key, None)
        self._pending.dropped_keys.append(game.key)

    def add_membership(self, membership: Membership) -> None:
        self._pending.memberships.append(membership)

    def clear_memberships(self, path: str) -> None:
        self._pending.cleared_paths.append(path)

    def add_stored_file(self, file: StoredFile) -> None:
        self._pending.stored_files.append(file)

    def commit_if_due(self) -> None:
        if self._pending.size_in_plays >= _BATCH_PLAYS:
            self.commit()

    def commit(self) -> None:
        database, pending = self.database, self._pending
        with database.transaction():
            forget(database, pending.dropped_keys)
            database.delete(GAME_TABLES, "game_key", pending.rewritten_keys)
            database.delete(["_file_games"], "path", pending.cleared_paths)
            database.delete(["_files"], "path", [file.path for file in pending.stored_files])
            if pending.new_games:
                for table, frame in frames_of(list(pending.new_games.values())):
                    database.insert(table, frame)
                summaries.add(database, summaries.OF_PLAYS, list(pending.new_games))
            self.names.save()
            database.insert("_file_games", pl.DataFrame(pending.memberships))
            database.insert("_files", pl.DataFrame(pending.stored_files))
        self._pending = _Pending()
        self._fetched_events = {}
