"""The identities of the stored games, held in memory while `load` runs."""

from collections import defaultdict
from typing import NamedTuple

from scopa_logs.replay.identity import line_up, made_id
from scopa_logs.store.connection import Database

# A game's digest and line-up.
Content = tuple[str, str]

_MOST_RELATIVES = 50
_ENTRIES = """
    SELECT game_key, game_id, named, finished, digest, stem, wording, list(player ORDER BY seat)
    FROM _games JOIN _seats USING (game_key) GROUP BY ALL ORDER BY game_key
"""


class Entry(NamedTuple):
    key: int
    id: str
    named: bool
    finished: bool
    digest: str
    stem: str | None
    wording: str
    line_up: str


class Catalogue:
    def __init__(self, database: Database) -> None:
        self.by_id: dict[str, Entry] = {}
        self.by_key: dict[int, Entry] = {}
        self._copies: defaultdict[Content, list[Entry]] = defaultdict(list)
        self._named: defaultdict[Content, list[Entry]] = defaultdict(list)
        self._by_stem: defaultdict[Content, list[Entry]] = defaultdict(list)
        for *columns, players in database.rows(_ENTRIES):
            self.add(Entry._make([*columns, line_up(players)]))
        self._last_key = max(self.by_key, default=0)
        self.first_new_key = self._last_key + 1

    def new_key(self) -> int:
        self._last_key += 1
        return self._last_key

    def new_id(self, content: Content) -> str:
        copy = len(self.copies(content)) + 1
        while (game_id := made_id(*content, copy)) in self.by_id:
            copy += 1
        return game_id

    def _lists(self, entry: Entry) -> list[list[Entry]]:
        content = entry.digest, entry.line_up
        if entry.named:
            return [self._named[content]] if entry.stem else []
        return [
            self._copies[content],
            *([self._by_stem[entry.stem, entry.line_up]] if entry.stem else []),
        ]

    def add(self, entry: Entry) -> None:
        self.by_id[entry.id] = self.by_key[entry.key] = entry
        for entries in self._lists(entry):
            entries.append(entry)

    def remove(self, entry: Entry) -> None:
        del self.by_id[entry.id], self.by_key[entry.key]
        for entries in self._lists(entry):
            entries.remove(entry)

    def copies(self, content: Content) -> list[Entry]:
        """The games without ids that have this content, in the order in which they came."""
        return self._copies.get(content, [])

    def twin(self, content: Content, named: bool) -> Entry | None:
        """A game with the same plays, when it or the newcomer goes by an id of its own."""
        twins = self._named.get(content) or (self.copies(content) if named else [])
        return twins[0] if twins and twins[0].stem else None

    def relatives(self, stem: str | None, players: str, finished: bool) -> list[Entry]:
        """Games without ids that start alike, and may be longer or shorter records of one."""
        entries = self._by_stem.get((stem or "", players), [])[-_MOST_RELATIVES:]
        return [entry for entry in entries if not (entry.finished and finished)]
