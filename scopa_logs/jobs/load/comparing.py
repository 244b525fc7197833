"""Finding a file's last version, and how the file differs from it. This decides nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scopa_logs.jobs.load.entries import ReadFile
from scopa_logs.jobs.load.matching import EventsOf, GameIndex, Games
from scopa_logs.replay.identity import ContentKey, Occasion
from scopa_logs.store.files import KnownFile
from scopa_logs.store.names import Names
from scopa_logs.store.rows import GameInfo


class Known(NamedTuple):
    """What the archive knows before a load."""

    games: Sequence[GameInfo]
    files: Sequence[KnownFile]
    names: Names
    last_key: int
    events_of: EventsOf


class Archive:
    """The same, indexed. A plan changes its own, so that each file meets what the earlier left."""

    def __init__(self, known: Known) -> None:
        self.games = GameIndex(known.names, known.events_of, known.games)
        self.players = {
            name for game in known.games if not game.is_removed for name in game.players
        }
        self.files: dict[str, KnownFile] = {}
        # Paths: by the key of a game that their files have, and by checksum.
        self._holders: defaultdict[int, set[str]] = defaultdict(set)
        self._by_checksum: defaultdict[str | None, set[str]] = defaultdict(set)
        for file in known.files:
            self.put_file(file)

    def put_file(self, file: KnownFile) -> None:
        self.forget_file(file.path)
        self.files[file.path] = file
        self._by_checksum[file.checksum].add(file.path)
        for key in file.keys:
            self._holders[key].add(file.path)

    def forget_file(self, path: str) -> None:
        if file := self.files.pop(path, None):
            self._by_checksum[file.checksum].discard(path)
            for key in file.keys:
                self._holders[key].discard(path)

    def holders(self, key: int) -> set[str]:
        """The paths of the files that had this game when they were last loaded."""
        return self._holders.get(key, set())

    def files_with(self, key: int) -> list[KnownFile]:
        """Those of its holders that are still there."""
        return [self.files[path] for path in sorted(self.holders(key)) if self.files[path].exists]

    def games_of(self, file: KnownFile) -> list[GameInfo]:
        """Those that are stored."""
        games = map(self.games.by_key.get, file.keys)
        return [game for game in games if game and not game.is_removed]

    def related_files(
        self, shared: Mapping[str, int], own_path: str | None = None, checksum: str | None = None
    ) -> list[KnownFile]:
        """The files of whose games over half are `shared`, the likeliest last version first."""
        # One bare result can recur by chance, so it ties no file to another that is still there.
        counts = {
            path: count
            for path, count in shared.items()
            if path == own_path or not self._exists_with_one_result(self.files[path])
        }
        if checksum:
            # Under other flags, the same bytes give other games.
            counts |= {path: len(self.files[path].keys) for path in self._by_checksum[checksum]}
        files = [self.files[path] for path in sorted(counts)]
        related = [file for file in files if 2 * counts[file.path] > len(file.keys)]
        # A backup may share as many as the sheet does, but is the home of none.
        return sorted(
            related,
            key=lambda file: (counts[file.path], self._games_at_home(file), not file.exists),
            reverse=True,
        )

    def _exists_with_one_result(self, file: KnownFile) -> bool:
        if not file.exists or len(file.keys) != 1:
            return False
        return any(game.is_bare for game in self.games_of(file))

    def games_shared(self, entries: Sequence[GameInfo]) -> dict[str, int]:
        """By path, how many of these games a known file has."""
        equal: defaultdict[tuple[str | None, ContentKey], list[GameInfo]] = defaultdict(list)
        for entry in entries:
            equal[entry.given_id, self.games.content(entry)].append(entry)
        shared: Counter[str] = Counter()
        for (given_id, content), copies in equal.items():
            games = self.games.equal_games(given_id, content)
            if copies[0].is_bare:
                occasions = {entry.occasion for entry in copies}
                games = [game for game in games if _is_among(game.occasion, occasions)]
            held = Counter(path for game in games for path in self.holders(game.key))
            shared.update({path: min(count, len(copies)) for path, count in held.items()})
        return dict(shared)

    def _games_at_home(self, file: KnownFile) -> int:
        return sum(game.placement.home == file.path for game in self.games_of(file))


def _is_among(occasion: Occasion, others: set[Occasion]) -> bool:
    return occasion in others or any(occasion.agrees_with(other) for other in others)


@dataclass
class Comparison:
    """A file beside its last version."""

    file: ReadFile
    last: KnownFile | None
    # The known files of whose games it has more than half.
    related: list[KnownFile]
    # The keys of the last version.
    held: set[int]
    # Its games, by index: those that are stored, or that were taken out, and the others.
    found: Games
    new: Games
    # The stored games of the last version that it no longer has.
    lost: list[GameInfo]
    # Whether it lies beside its last version, and adds no game to the archive.
    is_copy: bool

    @property
    def paths(self) -> set[str]:
        """Its own, and its last version's."""
        return {self.file.path, self.last.path} if self.last else {self.file.path}

    @property
    def says_nothing_new(self) -> bool:
        if self.last and self.last.path == self.file.path:
            return self.file.is_same_as(self.last)
        return self.is_copy

    def count_as_new(self, indexes: Iterable[int]) -> None:
        for index in indexes:
            del self.found[index]
            self.new[index] = self.file.entries[index]
        self.new = dict(sorted(self.new.items()))

    def found_elsewhere(self, files: Sequence[KnownFile]) -> Games:
        """Its stored games that none of these files holds."""
        held = {key for file in files for key in file.held_keys}
        return {
            index: game
            for index, game in self.found.items()
            if game.key not in held and not game.is_removed
        }

    def moved_earlier(self, archive: Archive) -> set[int]:
        """The keys of its lost games that another sheet has, and not just a copy or a backup."""
        if self.new:
            # A new game may be the correction of such a one, which only the user can say.
            return set()
        lost = {game.key for game in self.lost}
        moved: set[int] = set()
        for path in {path for key in lost for path in archive.holders(key)} - self.paths:
            shared = self.held.intersection(archive.files[path].keys)
            if archive.files[path].exists and 2 * len(shared) <= len(self.held):
                moved |= lost & shared
        return moved


def compare(file: ReadFile, archive: Archive, restore: bool = False) -> Comparison:
    shared = archive.games_shared(file.entries) if archive.files else {}
    related = archive.related_files(shared, file.path, file.checksum)
    last = archive.files.get(file.path) or next(iter(related), None)
    held = last.held_keys if last else []
    is_beside = last is not None and last.path != file.path and last.exists
    is_mostly_in_another = any(
        2 * count > len(file.entries) and archive.files[path].exists
        for path, count in shared.items()
    )
    # A copy may be from before a game was corrected or deleted, and its original may have grown.
    may_be_old = is_beside or (last is None and is_mostly_in_another)
    found = archive.games.find_all(file.entries, held, restore, may_be_old)
    new = {index: entry for index, entry in enumerate(file.entries) if index not in found}

    restores = restore and any(game.is_removed for game in found.values())
    is_copy = is_beside and not new and not restores
    found_keys = {game.key for game in found.values()}
    missing = (archive.games.by_key.get(key) for key in held if key not in found_keys)
    lost = [] if is_copy else [game for game in missing if game and not game.is_removed]
    return Comparison(file, last, related, set(held), found, new, lost, is_copy)
