"""The changes that a plan makes to the archive, with the order of the games of one date."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from scopa_logs.jobs.load.comparing import ArchiveIndex, Known
from scopa_logs.notation.limits import NAME_LENGTH
from scopa_logs.notation.stages import is_stage
from scopa_logs.replay.identity import ContentKey, generated_id
from scopa_logs.store.files import KnownFile
from scopa_logs.store.rows import GameInfo, Placement


class Changes:
    """`archive` shows each change at once, and the sets of keys tell `apply` what to write."""

    def __init__(self, known: Known) -> None:
        self.archive = ArchiveIndex(known)
        self.last_key = known.last_key
        self.added: set[int] = set()
        # The added games that had been removed.
        self.restored: set[int] = set()
        self.rewritten: set[int] = set()
        # The rewritten games whose grades are out of date.
        self.ungraded: set[int] = set()
        self.removed: set[int] = set()
        self.placed: set[int] = set()
        # For a game that is added only because its id changed: its old key, by its new key.
        self.grades_from: dict[int, int] = {}
        # The paths of the known files to save or to forget.
        self.paths: set[str] = set()
        # By a player's stored name, that name with corrected capitals.
        self.respelled: dict[str, str] = {}
        self._names = known.names
        self._games = self.archive.games
        # By an id or a content, the last number that was tried for it.
        self._last_number: Counter[str | ContentKey] = Counter()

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
        """Give a stored game the entry's record. Its key and its order of play stay."""
        # A `Finale` that was stored as an id stays its id, but no longer ties it to a record.
        is_a_stage = entry.stage_label or (
            entry.given_id is None and entry.stage and is_stage(game.given_id or "")
        )
        source, line = entry.placement.source, entry.placement.line
        self._games.put(
            entry._replace(
                key=game.key,
                id=self._id_after(game, entry),
                given_id=None if is_a_stage else game.given_id,
                players=game.players,
                placement=game.placement._replace(source=source, line=line),
            )
        )
        if game.key not in self.added:
            self.rewritten.add(game.key)
        if not keeps_grades:
            self.ungraded.add(game.key)

    def _id_after(self, game: GameInfo, entry: GameInfo) -> str:
        if game.given_id is None:
            # A generated id is a hash of the content, so it changes when the content does.
            is_same = game.digest == entry.digest
            return game.id if is_same else self._free_id(self._games.content(entry))
        if entry.stage_label and entry.stage_label != game.given_id:
            # Its id was corrected to a stage's name, and it must not keep one that its file lacks.
            return self._free_id(entry.stage_label)
        return game.id

    def remove(self, game: GameInfo) -> None:
        self._games.put(game._replace(is_removed=True))
        self.removed.add(game.key)
        self.rewritten.discard(game.key)
        # The game's id is free again, so `_free_id` must count from 1.
        self._last_number.clear()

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
            self._last_number[stem] += 1
            game_id = _numbered_id(stem, self._last_number[stem])
            if not self._games.with_id(game_id):
                return game_id


def _numbered_id(stem: str | ContentKey, copy: int) -> str:
    """An id made from a game's given id, or if it has none, from its content.

    >>> _numbered_id("final", 1), _numbered_id("final", 2)
    ('final', 'final~2')
    """
    if isinstance(stem, ContentKey):
        return generated_id(stem, copy)
    suffix = f"~{copy}" if copy > 1 else ""
    return stem[: NAME_LENGTH - len(suffix)] + suffix


@dataclass
class Listing:
    """A file's stored games as the file lists them, for `arrange`."""

    path: str
    # By key, and in the file's order: the source and line that each game is to have.
    placements: dict[int, Placement] = field(default_factory=dict)
    # The paths of its related files. Empty unless it adds, replaces or overwrites a game.
    succeeds: set[str] = field(default_factory=set)


def keys_by_home(archive: ArchiveIndex) -> dict[str, list[int]]:
    keys = defaultdict(list)
    for game in archive.games.by_key.values():
        keys[game.placement.home].append(game.key)
    return keys


def arrange(listing: Listing, home_keys: Mapping[str, list[int]], changes: Changes) -> int:
    """Within each date, order the games whose home is this file as the file lists them.

    Returns how many games that were already stored have changed place.
    """
    archive, path = changes.archive, listing.path
    games_by_date: defaultdict[str | None, list[GameInfo]] = defaultdict(list)
    for key in dict.fromkeys([*listing.placements, *home_keys.get(path, ())]):
        game = archive.games.by_key[key]
        home = game.placement.home
        needs_new_home = home in listing.succeeds or home not in archive.files_holding(key)
        becomes_home = key in listing.placements and needs_new_home
        if not game.is_removed and (home == path or becomes_home):
            games_by_date[game.date].append(game)

    reordered = 0
    for games in games_by_date.values():
        already_stored = [game for game in games if game.key not in changes.added]
        already_stored.sort(key=lambda game: (game.placement.home, game.placement.place, game.key))
        before = [game.key for game in already_stored]
        listed = [game.key for game in games if game.key in listing.placements]
        after = _with_unlisted(listed, before)
        stored_after = [key for key in after if key not in changes.added]
        reordered += sum(was != now for was, now in zip(before, stored_after, strict=True))
        _place(after, listing, changes)
    return reordered


def _with_unlisted(listed: Sequence[int], before: Sequence[int]) -> list[int]:
    """The listed keys in their order. Each unlisted key stays after the key that it followed.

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
        where = listing.placements.get(key, game.placement)
        after_time = None if game.occasion.time else latest_time
        changes.place(game, Placement(where.source, where.line, listing.path, place, after_time))
        latest_time = game.occasion.time or latest_time
