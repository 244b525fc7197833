"""The changes that a plan makes to the archive, with the order of the games of one date."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from scopa_logs.jobs.load.comparing import ArchiveIndex, Known
from scopa_logs.notation.limits import NAME_LENGTH
from scopa_logs.replay.identity import ContentKey, generated_id
from scopa_logs.store.files import KnownFile
from scopa_logs.store.rows import GameInfo, Placement


class Changes:
    """`archive` shows each change at once. The sets hold games' keys."""

    def __init__(self, known: Known) -> None:
        self.archive = ArchiveIndex(known)
        self.last_key = known.last_key
        self.added: set[int] = set()
        # Those of the added that had been taken out.
        self.restored: set[int] = set()
        self.rewritten: set[int] = set()
        # Those of the rewritten whose grades no longer hold.
        self.ungraded: set[int] = set()
        self.taken_out: set[int] = set()
        self.placed: set[int] = set()
        # For an added game that only has a new id, the key that it had.
        self.grades_from: dict[int, int] = {}
        # Of the files that are changed or forgotten.
        self.paths: set[str] = set()
        # By a player's name, the same with corrected capitals.
        self.respelled: dict[str, str] = {}
        self._names = known.names
        self._games = self.archive.games
        # By an id or a content, the last number that was tried for it.
        self._last_copy: Counter[str | ContentKey] = Counter()

    def add(self, entry: GameInfo, restored_key: int | None) -> GameInfo:
        """A restored game gets its own key back, so that all the files that have it find it."""
        if restored_key is None:
            self.last_key += 1
        else:
            self.restored.add(restored_key)
        game = entry._replace(
            key=restored_key or self.last_key,
            id=self._free_id(entry.given_id or self._games.content(entry)),
            players=[self._names.known_as(name) for name in entry.players],
        )
        self._games.put(game)
        self.added.add(game.key)
        return game

    def rewrite(self, game: GameInfo, entry: GameInfo, keeps_grades: bool) -> None:
        """Put another record of the same game in its place."""
        # A generated id follows the content.
        keeps_id = game.given_id or game.digest == entry.digest
        source, line = entry.placement.source, entry.placement.line
        self._games.put(
            entry._replace(
                key=game.key,
                id=game.id if keeps_id else self._free_id(self._games.content(entry)),
                given_id=game.given_id,
                players=game.players,
                placement=game.placement._replace(source=source, line=line),
            )
        )
        if game.key not in self.added:
            self.rewritten.add(game.key)
        if not keeps_grades:
            self.ungraded.add(game.key)

    def take_out(self, game: GameInfo) -> None:
        self._games.put(game._replace(is_removed=True))
        self.taken_out.add(game.key)
        self.rewritten.discard(game.key)
        # Its id is free again.
        self._last_copy.clear()

    def place(self, game: GameInfo, placement: Placement) -> None:
        if placement != game.placement:
            self._games.put(game._replace(placement=placement))
            self.placed.add(game.key)

    def put_file(self, file: KnownFile) -> None:
        if file != self.archive.files.get(file.path):
            self.archive.put_file(file)
            self.paths.add(file.path)

    def forget_file(self, path: str) -> None:
        self.archive.forget_file(path)
        self.paths.add(path)

    def _free_id(self, stem: str | ContentKey) -> str:
        while True:
            self._last_copy[stem] += 1
            game_id = _numbered_id(stem, self._last_copy[stem])
            if not self._games.with_id(game_id):
                return game_id


def _numbered_id(stem: str | ContentKey, copy: int) -> str:
    """From a game's own id, or if it has none, from its content.

    >>> _numbered_id("final", 1), _numbered_id("final", 2)
    ('final', 'final~2')
    """
    if isinstance(stem, ContentKey):
        return generated_id(stem, copy)
    suffix = f"~{copy}" if copy > 1 else ""
    return stem[: NAME_LENGTH - len(suffix)] + suffix


@dataclass
class Listing:
    """A file's stored games."""

    path: str
    # By key, and in the file's order: the source and line that each is to have.
    lines: dict[int, Placement] = field(default_factory=dict)
    # The paths of the files of which it is a later version. A mere copy succeeds none.
    succeeds: set[str] = field(default_factory=set)


def keys_by_home(archive: ArchiveIndex) -> dict[str, list[int]]:
    keys = defaultdict(list)
    for game in archive.games.by_key.values():
        keys[game.placement.home].append(game.key)
    return keys


def arrange(listing: Listing, at_home: Mapping[str, list[int]], changes: Changes) -> int:
    """Put the file's games in its order. Returns how many older games that moved."""
    archive, path = changes.archive, listing.path
    evenings: defaultdict[str | None, list[GameInfo]] = defaultdict(list)
    for key in dict.fromkeys([*listing.lines, *at_home.get(path, ())]):
        game = archive.games.by_key[key]
        home = game.placement.home
        is_free = home in listing.succeeds or home not in archive.holders(key)
        if not game.is_removed and (home == path or (key in listing.lines and is_free)):
            evenings[game.date].append(game)

    moved = 0
    for games in evenings.values():
        older = [game for game in games if game.key not in changes.added]
        older.sort(key=lambda game: (game.placement.home, game.placement.place, game.key))
        before = [game.key for game in older]
        after = _with_unlisted([game.key for game in games if game.key in listing.lines], before)
        older_after = [key for key in after if key not in changes.added]
        moved += sum(was != now for was, now in zip(before, older_after, strict=True))
        _place(after, listing, changes)
    return moved


def _with_unlisted(listed: Sequence[int], before: Sequence[int]) -> list[int]:
    """The file's order, with each game that has left it still after the one that it followed.

    >>> _with_unlisted([3, 1, 5], before=[0, 1, 2, 3, 5])
    [0, 3, 1, 2, 5]
    """
    followers: dict[int | None, list[int]] = {key: [] for key in (None, *listed)}
    latest = None
    for key in before:
        if key in followers:
            latest = key
        else:
            followers[latest].append(key)
    order = followers[None]
    for key in listed:
        order += [key, *followers[key]]
    return order


def _place(keys: Sequence[int], listing: Listing, changes: Changes) -> None:
    latest_time: datetime.time | None = None
    for place, key in enumerate(keys, 1):
        game = changes.archive.games.by_key[key]
        where = listing.lines.get(key, game.placement)
        after_time = None if game.occasion.time else latest_time
        changes.place(game, Placement(where.source, where.line, listing.path, place, after_time))
        latest_time = game.occasion.time or latest_time
