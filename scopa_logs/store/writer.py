"""Changes to the archive, gathered so that each transaction holds many whole games."""

import polars as pl

from scopa_logs.store import summaries
from scopa_logs.store.catalogue import Catalogue, Entry
from scopa_logs.store.connection import Database
from scopa_logs.store.frames import NewGame, frames_of
from scopa_logs.store.games import GAME_TABLES, forget, stored_events
from scopa_logs.store.names import Names
from scopa_logs.store.packing import Packed

# Full row groups go straight to disk, so a transaction is large. A game weighs as 20 plays.
_BATCH_PLAYS = 500_000
_FETCHED_AT_ONCE = 200


class Writer:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.names = Names(database)
        self.catalogue = Catalogue(database)
        self._reset()

    def _reset(self) -> None:
        self._new: dict[int, NewGame] = {}
        self._fetched: dict[int, bytes] = {}
        self._weight = 0
        self._dropped: list[int] = []
        self._rewritten: list[int] = []
        self._members: list[tuple[str, int]] = []
        self._emptied: list[str] = []
        self._stamps: list[tuple[str, str, int]] = []

    def events_of(self, entry: Entry) -> bytes:
        if entry.key in self._new:
            return self._new[entry.key].packed.events
        if entry.key not in self._fetched:
            # A file's games are mostly met in the order in which they were stored.
            ahead = _FETCHED_AT_ONCE if entry.key - 1 in self._fetched else 1
            self._fetched = stored_events(self.database, list(range(entry.key, entry.key + ahead)))
        return self._fetched[entry.key]

    def add(self, game_id: str, players: str, packed: Packed, over: Entry | None = None) -> Entry:
        """Store a game. `over` is an earlier record of the same game, whose drills are kept."""
        key, row = over.key if over else self.catalogue.new_key(), packed.row
        if over:
            self.catalogue.remove(over)
            self._rewritten.append(key)
        entry = Entry(
            key, game_id, row.named, row.finished, row.digest, row.stem, row.wording, players
        )
        self.catalogue.add(entry)
        self._new[key] = NewGame(key, game_id, list(map(self.names.add, packed.players)), packed)
        self._weight += row.play_count + 20
        return entry

    def drop(self, entry: Entry) -> None:
        self.catalogue.remove(entry)
        self._new.pop(entry.key, None)
        self._dropped.append(entry.key)

    def note_member(self, path: str, entry: Entry) -> None:
        self._members.append((path, entry.key))

    def forget_members(self, path: str) -> None:
        self._emptied.append(path)

    def stamp(self, path: str, stamp: str, games: int) -> None:
        self._stamps.append((path, stamp, games))

    def commit_if_due(self) -> None:
        if self._weight >= _BATCH_PLAYS:
            self.commit()

    def commit(self) -> None:
        database = self.database
        with database.transaction():
            forget(database, self._dropped)
            database.delete(GAME_TABLES, "game_key", self._rewritten)
            database.delete(["_file_games"], "path", self._emptied)
            database.delete(["_files"], "path", [path for path, _, _ in self._stamps])
            if self._new:
                for table, frame in frames_of(list(self._new.values())):
                    database.insert(table, frame)
                summaries.add(database, summaries.OF_PLAYS, list(self._new))
            self.names.save()
            members = pl.DataFrame(self._members, ["path", "game_key"], orient="row")
            database.insert("_file_games", members)
            database.insert(
                "_files", pl.DataFrame(self._stamps, ["path", "stamp", "games"], orient="row")
            )
        self._reset()
