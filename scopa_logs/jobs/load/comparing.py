"""Which stored game each entry is, and how a file differs from its last version.

This decides nothing. docs/archive.md says what makes two records one game.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

from scopa_logs.jobs.load.read import ReadFile
from scopa_logs.replay.game import Game
from scopa_logs.replay.identity import ContentKey, Occasion, is_one_game, progress, seating_key
from scopa_logs.store.files import KnownFile
from scopa_logs.store.names import Names
from scopa_logs.store.rows import GameInfo, replay_stored

# Gives a game's record, as `store/rows.py` reads it.
EventsOf = Callable[[GameInfo], bytes]
# By a game's index in its file.
Games = dict[int, GameInfo]

# Replaying is slow, so of the games that start alike, only the latest are compared with an entry.
# A file's own games are counted separately, so that other files' games cannot crowd them out.
_MOST_REPLAYED = 50


class _Preference(IntEnum):
    """Of the games that match an entry, the one with the lowest value is chosen."""

    HELD = auto()
    HELD_BUT_REMOVED = auto()
    OTHER = auto()
    REMOVED = auto()


class GameIndex:
    """Games by key, and the ways to find one. Putting a key again replaces its game."""

    def __init__(self, names: Names, events_of: EventsOf, games: Iterable[GameInfo] = ()) -> None:
        self.by_key: dict[int, GameInfo] = {}
        self._names = names
        self._events_of = events_of
        # These four list keys, oldest first.
        self._by_id: defaultdict[str, list[int]] = defaultdict(list)
        self._by_id_and_content: defaultdict[tuple[str, ContentKey], list[int]] = defaultdict(list)
        self._by_content: defaultdict[ContentKey, list[int]] = defaultdict(list)
        # By the hash of the first four plays, and the seating. An unfinished game with fewer plays
        # has no such hash, and is listed by its date instead.
        self._by_start: defaultdict[tuple[str | None, str], list[int]] = defaultdict(list)
        for game in games:
            self.put(game)

    def put(self, game: GameInfo) -> None:
        is_listed = game.key in self.by_key and self.by_key[game.key].digest == game.digest
        self.by_key[game.key] = game
        if is_listed:
            return
        # A game whose id has a suffix, as in `final~2`, is listed with and without that.
        ids = {game_id for game_id in (game.id, game.given_id) if game_id}
        for game_id in ids:
            self._by_id[game_id].append(game.key)
        for seating in self._seatings(game):
            content = ContentKey(game.digest, seating)
            for game_id in ids:
                self._by_id_and_content[game_id, content].append(game.key)
            if game.given_id is None:
                self._by_content[content].append(game.key)
                if game.prefix_hash or not game.finished:
                    self._by_start[game.prefix_hash or game.date, seating].append(game.key)

    def _seatings(self, game: GameInfo) -> set[str]:
        """A game has two seatings if `rename` has given a name in its record to someone else."""
        spellings = (game.players, game.written_players)
        return {seating_key([self._names.known_as(name) for name in names]) for names in spellings}

    def content(self, entry: GameInfo) -> ContentKey:
        players = [self._names.known_as(name) for name in entry.written_players]
        return ContentKey(entry.digest, seating_key(players))

    def with_id(self, game_id: str) -> GameInfo | None:
        """The stored game that has this very id."""
        games = (self.by_key[key] for key in self._by_id.get(game_id, ()))
        return next((game for game in games if game.id == game_id and not game.is_removed), None)

    def equal_games(self, given_id: str | None, content: ContentKey) -> list[GameInfo]:
        """The games with this id and content, including removed ones."""
        if given_id is None:
            keys = self._by_content.get(content, ())
        else:
            keys = self._by_id_and_content.get((given_id, content), ())
        # A game that has grown is still listed under its old content too.
        return [self.by_key[key] for key in keys if self.by_key[key].digest == content.digest]

    def find_all(
        self, entries: Sequence[GameInfo], held: Sequence[int], restore: bool, may_be_old: bool
    ) -> Games:
        """Pair a file's entries with games, using each game at most once.

        `held` has the keys of the file's last version, whose games are preferred. A removed game
        can match only if it is held, or if the file `may_be_old`. With `restore`, removed games
        are tried last.
        """
        held_keys = set(held)

        def preference_of(game: GameInfo) -> _Preference:
            is_held = game.key in held_keys
            if not game.is_removed:
                return _Preference.HELD if is_held else _Preference.OTHER
            return _Preference.HELD_BUT_REMOVED if is_held and not restore else _Preference.REMOVED

        def candidates(games: Iterable[GameInfo]) -> list[GameInfo]:
            if may_be_old:
                return list(games)
            return [game for game in games if game.key in held_keys or not game.is_removed]

        # 1. Entries with an id: the same id and content.
        found: Games = {}
        without_id: Games = {}
        for index, entry in enumerate(entries):
            if entry.given_id is None:
                without_id[index] = entry
            elif games := candidates(self.equal_games(entry.given_id, self.content(entry))):
                found[index] = min(games, key=preference_of)

        # 2. Entries without an id: the same content. A held game matches even if it has an id.
        pool = {key: self.by_key[key] for key in held if key in self.by_key}
        for content in dict.fromkeys(map(self.content, without_id.values())):
            pool |= {game.key: game for game in candidates(self.equal_games(None, content))}
        for game in found.values():
            pool.pop(game.key, None)
        for preference in _Preference:
            waiting = {index: entry for index, entry in without_id.items() if index not in found}
            games = [game for game in pool.values() if preference_of(game) is preference]
            found |= self.pair(waiting, games)

        # 3. The rest: a longer or shorter record of the same game.
        taken = {game.key for game in found.values()}
        for index, entry in enumerate(entries):
            if index not in found:
                games = candidates(self.longer_or_shorter(entry, held_keys))
                if games := [game for game in games if game.key not in taken]:
                    found[index] = min(games, key=preference_of)
                    taken.add(found[index].key)
        return found

    def pair(self, entries: Mapping[int, GameInfo], games: Sequence[GameInfo]) -> Games:
        """Pair entries with games of equal content, first with first, whatever their ids."""
        if not entries or not games:
            return {}
        # By content, and then by occasion.
        waiting: dict[ContentKey, dict[Occasion, deque[GameInfo]]] = defaultdict(dict)
        for game in games:
            for seating in self._seatings(game):
                by_occasion = waiting[ContentKey(game.digest, seating)]
                by_occasion.setdefault(_occasion(game), deque()).append(game)
        found: Games = {}
        taken: set[int] = set()

        def take(index: int, queue: deque[GameInfo] | None) -> None:
            while queue and index not in found:
                if (game := queue.popleft()).key not in taken:
                    found[index] = game
                    taken.add(game.key)

        # Equal occasions pair first. After that, either side may lack the time or the event.
        for index, entry in entries.items():
            take(index, waiting[self.content(entry)].get(_occasion(entry)))
        for index in sorted(entries.keys() - found.keys()):
            for occasion, queue in waiting[self.content(entries[index])].items():
                if occasion.agrees_with(_occasion(entries[index])):
                    take(index, queue)
        return found

    def longer_or_shorter(self, entry: GameInfo, held: Set[int]) -> list[GameInfo]:
        """The games of which the entry is a longer or a shorter record."""
        seating = self.content(entry).seating_key
        if entry.given_id:
            keys = _latest_and_held(self._by_id.get(entry.given_id, []), held)
        else:
            # A game of under four plays could be the start of any game, so it must be held.
            keys = _latest_held(self._by_start.get((entry.date, seating), []), held)
            if entry.prefix_hash:
                keys += _latest_and_held(self._by_start.get((entry.prefix_hash, seating), []), held)
        games = [self.by_key[key] for key in dict.fromkeys(keys)]
        return [
            game
            for game in games
            if game.digest != entry.digest
            and seating in self._seatings(game)
            and self._is_one_game(game, entry)
        ]

    def _is_one_game(self, game: GameInfo, entry: GameInfo) -> bool:
        # Of two finished records, one may lack some rounds' plays. Only an id can show that.
        may_be_fuller = entry.given_id and not game.is_removed and game.points == entry.points
        if game.finished and entry.finished and not may_be_fuller:
            return False
        if game.is_bare and not game.occasion.agrees_with(entry.occasion):
            return False
        if game.date and entry.date and game.date != entry.date:
            return False
        starts = {game.prefix_hash, entry.prefix_hash} - {None}
        if game.date == entry.date and len(starts) > 1:
            return False
        if game.is_removed:
            # A removed game has no record to replay, so an equal date must suffice.
            return game.date == entry.date
        return is_one_game(self._replayed(game), self._replayed(entry))

    def _replayed(self, game: GameInfo) -> Game:
        return replay_stored(self._events_of(game))

    def goes_further(self, game: GameInfo, entry: GameInfo) -> bool:
        """Whether the entry has more plays than the game, or the ending that the game lacks."""
        if entry.finished and not game.finished:
            return True
        if game.digest == entry.digest:
            return False
        return progress(self._replayed(entry)) > progress(self._replayed(game))


def _latest_held(keys: Sequence[int], held: Set[int]) -> list[int]:
    return [key for key in keys if key in held][-_MOST_REPLAYED:] if held else []


def _latest_and_held(keys: Sequence[int], held: Set[int]) -> list[int]:
    latest = keys[-_MOST_REPLAYED:]
    return [*(key for key in _latest_held(keys, held) if key not in latest), *latest]


def _occasion(game: GameInfo) -> Occasion:
    """Blank for a game of four plays or more, since equal plays already show it to be one game."""
    return Occasion(None, None) if game.prefix_hash else game.occasion


def without_repeats(
    entries: Sequence[GameInfo], names: Names, events_of: EventsOf
) -> list[GameInfo]:
    """Keep only the longest entry of each game. Equal entries without ids count as two games."""
    index = GameIndex(names, events_of)
    for key, entry in enumerate(entries):
        earlier = index.longer_or_shorter(entry, held=set())
        if entry.given_id:
            earlier += index.equal_games(entry.given_id, index.content(entry))
        if not earlier:
            index.put(entry._replace(key=key))
        elif index.goes_further(earlier[0], entry):
            index.put(entry._replace(key=earlier[0].key))
    return [entry._replace(key=0) for entry in index.by_key.values()]


class Known(NamedTuple):
    """What the archive knows before a load."""

    games: Sequence[GameInfo]
    files: Sequence[KnownFile]
    names: Names
    last_key: int
    events_of: EventsOf


class ArchiveIndex:
    """`Known`, indexed.

    Each plan edits its own index, so that a file is compared with what the earlier files left.
    """

    def __init__(self, known: Known) -> None:
        self.games = GameIndex(known.names, known.events_of, known.games)
        self.players = {
            name for game in known.games if not game.is_removed for name in game.players
        }
        self.files: dict[str, KnownFile] = {}
        self._paths_by_key: defaultdict[int, set[str]] = defaultdict(set)
        self._paths_by_checksum: defaultdict[str | None, set[str]] = defaultdict(set)
        for file in known.files:
            self.put_file(file)

    def put_file(self, file: KnownFile) -> None:
        self.forget_file(file.path)
        self.files[file.path] = file
        self._paths_by_checksum[file.checksum].add(file.path)
        for key in file.keys:
            self._paths_by_key[key].add(file.path)

    def forget_file(self, path: str) -> None:
        if file := self.files.pop(path, None):
            self._paths_by_checksum[file.checksum].discard(path)
            for key in file.keys:
                self._paths_by_key[key].discard(path)

    def files_holding(self, key: int) -> set[str]:
        """The paths of the files that had this game when they were last loaded."""
        return self._paths_by_key.get(key, set())

    def existing_files_holding(self, key: int) -> list[KnownFile]:
        files = (self.files[path] for path in sorted(self.files_holding(key)))
        return [file for file in files if file.exists]

    def stored_games_of(self, file: KnownFile) -> list[GameInfo]:
        games = map(self.games.by_key.get, file.keys)
        return [game for game in games if game and not game.is_removed]

    def related_files(
        self, shared: Mapping[str, int], own_path: str | None = None, checksum: str | None = None
    ) -> list[KnownFile]:
        """The known files that share over half of their games, the likeliest last version first.

        `shared` is the result of `games_shared`.
        """
        # A bare result can recur by chance, so skip another existing file whose only game is bare.
        counts = {
            path: count
            for path, count in shared.items()
            if path == own_path or not self._exists_with_one_result(self.files[path])
        }
        if checksum:
            # A file with the same bytes is related, even if other flags now give other games.
            counts |= {
                path: len(self.files[path].keys) for path in self._paths_by_checksum[checksum]
            }
        files = [self.files[path] for path in sorted(counts)]
        related = [file for file in files if 2 * counts[file.path] > len(file.keys)]
        # A backup may share as many games as its original, so prefer the file that is their home.
        return sorted(
            related,
            key=lambda file: (counts[file.path], self._games_at_home(file), not file.exists),
            reverse=True,
        )

    def _exists_with_one_result(self, file: KnownFile) -> bool:
        if not file.exists or len(file.keys) != 1:
            return False
        return any(game.is_bare for game in self.stored_games_of(file))

    def games_shared(self, entries: Sequence[GameInfo]) -> dict[str, int]:
        """By path, how many of the entries each known file has."""
        equal: defaultdict[tuple[str | None, ContentKey], list[GameInfo]] = defaultdict(list)
        for entry in entries:
            equal[entry.given_id, self.games.content(entry)].append(entry)
        shared: Counter[str] = Counter()
        for (given_id, content), copies in equal.items():
            games = self.games.equal_games(given_id, content)
            if copies[0].is_bare:
                occasions = {entry.occasion for entry in copies}
                games = [game for game in games if _is_among(game.occasion, occasions)]
            held = Counter(path for game in games for path in self.files_holding(game.key))
            shared.update({path: min(count, len(copies)) for path, count in held.items()})
        return dict(shared)

    def _games_at_home(self, file: KnownFile) -> int:
        return sum(game.placement.home == file.path for game in self.stored_games_of(file))


def _is_among(occasion: Occasion, others: set[Occasion]) -> bool:
    return occasion in others or any(occasion.agrees_with(other) for other in others)


@dataclass
class Comparison:
    """How a file differs from its last version."""

    file: ReadFile
    last: KnownFile | None
    related: list[KnownFile]
    # The keys of the last version.
    held: set[int]
    # For each entry that the archive knows, its game, which may be a removed one.
    found: Games
    # The other entries.
    new: Games
    lost: list[GameInfo]
    # Whether the last version still exists at another path, and the file adds no game.
    is_copy: bool

    @property
    def paths(self) -> set[str]:
        """The paths of the file and of its last version."""
        return {self.file.path, self.last.path} if self.last else {self.file.path}

    @property
    def is_unchanged_or_copy(self) -> bool:
        if self.last and self.last.path == self.file.path:
            return self.file.is_same_as(self.last)
        return self.is_copy

    def count_as_new(self, indexes: Iterable[int]) -> None:
        for index in indexes:
            del self.found[index]
            self.new[index] = self.file.entries[index]
        self.new = dict(sorted(self.new.items()))

    def found_outside(self, files: Sequence[KnownFile]) -> Games:
        """The found games that are not removed, and that none of these files holds."""
        held = {key for file in files for key in file.held_keys}
        return {
            index: game
            for index, game in self.found.items()
            if game.key not in held and not game.is_removed
        }

    def already_in_other_files(self, archive: ArchiveIndex) -> set[int]:
        """The keys of the lost games that another file has, unless that file is a copy."""
        if self.new:
            # A new game may be the correction of a lost one, and only the user can say.
            return set()
        lost = {game.key for game in self.lost}
        moved: set[int] = set()
        for path in {path for key in lost for path in archive.files_holding(key)} - self.paths:
            shared = self.held.intersection(archive.files[path].keys)
            is_copy = 2 * len(shared) > len(self.held)
            if archive.files[path].exists and not is_copy:
                moved |= lost & shared
        return moved


def compare(file: ReadFile, archive: ArchiveIndex, restore: bool = False) -> Comparison:
    shared = archive.games_shared(file.entries) if archive.files else {}
    related = archive.related_files(shared, file.path, file.checksum)
    last = archive.files.get(file.path) or next(iter(related), None)
    held = last.held_keys if last else []
    original_still_exists = last is not None and last.path != file.path and last.exists
    is_mostly_in_another = any(
        2 * count > len(file.entries) and archive.files[path].exists
        for path, count in shared.items()
    )
    # A copy may date from before a game was removed. If its original has grown much since, the
    # two are no longer related, and only the copy's own share of games shows what it is.
    may_be_old = original_still_exists or (last is None and is_mostly_in_another)
    found = archive.games.find_all(file.entries, held, restore, may_be_old)
    new = {index: entry for index, entry in enumerate(file.entries) if index not in found}

    restores = restore and any(game.is_removed for game in found.values())
    is_copy = original_still_exists and not new and not restores
    found_keys = {game.key for game in found.values()}
    missing = (archive.games.by_key.get(key) for key in held if key not in found_keys)
    lost = [] if is_copy else [game for game in missing if game and not game.is_removed]
    return Comparison(file, last, related, set(held), found, new, lost, is_copy)
