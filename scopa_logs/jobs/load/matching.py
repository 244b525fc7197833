"""Which stored game a file's record is. docs/archive.md says what makes two records one game."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence, Set

from scopa_logs.replay.game import Game
from scopa_logs.replay.identity import ContentKey, Occasion, is_one_game, progress, seating_key
from scopa_logs.store.names import Names
from scopa_logs.store.rows import GameInfo
from scopa_logs.store.stored_events import replay_stored

# Gives a game's record, as `store/stored_events.py` reads it.
EventsOf = Callable[[GameInfo], bytes]
# By a game's index in its file.
Games = dict[int, GameInfo]

# Of the games that start alike, only the latest are replayed to be compared.
_MOST_REPLAYED = 50


class GameIndex:
    """Games by key, and the ways to find one. Putting a key again replaces its game."""

    def __init__(self, names: Names, events_of: EventsOf, games: Iterable[GameInfo] = ()) -> None:
        self.by_key: dict[int, GameInfo] = {}
        self._names = names
        self._events_of = events_of
        # Each holds keys, in the order in which they came.
        self._by_id: defaultdict[str, list[int]] = defaultdict(list)
        self._by_id_and_content: defaultdict[tuple[str, ContentKey], list[int]] = defaultdict(list)
        self._by_content: defaultdict[ContentKey, list[int]] = defaultdict(list)
        self._by_start: defaultdict[tuple[str | None, str], list[int]] = defaultdict(list)
        for game in games:
            self.put(game)

    def put(self, game: GameInfo) -> None:
        is_listed = game.key in self.by_key and self.by_key[game.key].digest == game.digest
        self.by_key[game.key] = game
        if is_listed:
            return
        # A game with a suffix answers to its id with and without it.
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
        """There are two if `rename` has given a name in its record to someone else."""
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
        """Those that a record of this id and content may be, the removed ones too."""
        if given_id is None:
            keys = self._by_content.get(content, ())
        else:
            keys = self._by_id_and_content.get((given_id, content), ())
        # A game that has grown is still listed under what it was.
        return [self.by_key[key] for key in keys if self.by_key[key].digest == content.digest]

    def find_all(
        self, entries: Sequence[GameInfo], held: Sequence[int], restore: bool, may_be_old: bool
    ) -> Games:
        """Pair a file's records with games, each at most once.

        `held` has the keys of its last version, whose games come first. A removed game counts only
        among them, unless the file `may_be_old`. With `restore`, any stored game goes before it.
        """
        held_keys = set(held)

        def rank(game: GameInfo) -> int:
            if game.is_removed:
                return 1 if game.key in held_keys and not restore else 3
            return 0 if game.key in held_keys else 2

        def candidates(games: Iterable[GameInfo]) -> list[GameInfo]:
            if may_be_old:
                return list(games)
            return [game for game in games if game.key in held_keys or not game.is_removed]

        found: Games = {}
        without_id: Games = {}
        for index, entry in enumerate(entries):
            if entry.given_id is None:
                without_id[index] = entry
            elif games := candidates(self.equal_games(entry.given_id, self.content(entry))):
                found[index] = min(games, key=rank)

        # A game of its own file is the same game even if the file no longer gives its id.
        pool = {key: self.by_key[key] for key in held if key in self.by_key}
        for content in dict.fromkeys(map(self.content, without_id.values())):
            pool |= {game.key: game for game in candidates(self.equal_games(None, content))}
        for game in found.values():
            pool.pop(game.key, None)
        for turn in range(4):
            waiting = {index: entry for index, entry in without_id.items() if index not in found}
            found |= self.pair(waiting, [game for game in pool.values() if rank(game) == turn])

        taken = {game.key for game in found.values()}
        for index, entry in enumerate(entries):
            if index not in found:
                games = candidates(self.longer_or_shorter(entry, held_keys))
                if games := [game for game in games if game.key not in taken]:
                    found[index] = min(games, key=rank)
                    taken.add(found[index].key)
        return found

    def pair(self, entries: Mapping[int, GameInfo], games: Sequence[GameInfo]) -> Games:
        """Pair records with games of equal content, whatever their ids, each in its order."""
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

        # The very same occasion goes first. Then a time or an event that only one gives will do.
        for index, entry in entries.items():
            take(index, waiting[self.content(entry)].get(_occasion(entry)))
        for index in sorted(entries.keys() - found.keys()):
            for occasion, queue in waiting[self.content(entries[index])].items():
                if occasion.agrees_with(_occasion(entries[index])):
                    take(index, queue)
        return found

    def longer_or_shorter(self, entry: GameInfo, held: Set[int]) -> list[GameInfo]:
        """The games of which this record has more, or less."""
        seating = self.content(entry).seating_key
        if entry.given_id:
            keys = self._by_id.get(entry.given_id, [])
        else:
            # Too few plays show that a game has grown only within its own file.
            keys = [key for key in self._by_start.get((entry.date, seating), ()) if key in held]
            if entry.prefix_hash:
                keys += self._by_start.get((entry.prefix_hash, seating), [])[-_MOST_REPLAYED:]
        games = [self.by_key[key] for key in dict.fromkeys(keys[-_MOST_REPLAYED:])]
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
            # Its record is gone, so its start must do.
            return game.date == entry.date
        return is_one_game(self._replayed(game), self._replayed(entry))

    def _replayed(self, game: GameInfo) -> Game:
        return replay_stored(self._events_of(game))

    def goes_further(self, game: GameInfo, entry: GameInfo) -> bool:
        """Whether the record has more plays than the game, or the ending that the game lacks."""
        if entry.finished and not game.finished:
            return True
        if game.digest == entry.digest:
            return False
        return progress(self._replayed(entry)) > progress(self._replayed(game))


def _occasion(game: GameInfo) -> Occasion:
    """Equal plays are one game, whatever its time and event."""
    return Occasion(None, None) if game.prefix_hash else game.occasion


def without_repeats(
    entries: Sequence[GameInfo], names: Names, events_of: EventsOf
) -> list[GameInfo]:
    """A file's games, each by its longest record. Equal results without ids are two games."""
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
