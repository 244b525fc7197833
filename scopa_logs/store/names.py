"""Names of players and events: one spelling for each, and which may be two spellings of one.

>>> list(similar_pairs(["Anna R.", "Anna Rossi", "Bruno"], new_names={"Anna R.", "Bruno"}))
[('Anna R.', 'Anna Rossi')]
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import combinations
from typing import NamedTuple

import polars as pl
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from scopa_logs.notation import limits
from scopa_logs.store.connection import Database
from scopa_logs.store.games import refresh_messages
from scopa_logs.store.journal import Journal
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import suggestion, tr, tr_plural
from scopa_logs.support.text import fold, printable, quoted, trim, unaccented

_PAIRS_THAT_MET = """
    SELECT DISTINCT one.player, other.player
    FROM _seats AS one JOIN _seats AS other USING (game_key)
"""
# To be compared at all, in percent: the share of both names' letters that they have in common.
_LEAST_SIMILARITY = 82
# In a shorter word, one other letter makes another name.
_LONG_WORD = 6
# How far a name is compared with those before and after it, in each place where it is sorted.
_NEIGHBOURS = 50


class Names:
    """The archive's name for each spelling."""

    def __init__(self, players: Mapping[str, str]) -> None:
        # By folded spelling.
        self._players = players

    @classmethod
    def read(cls, database: Database) -> "Names":
        return cls(dict(database.rows("SELECT spelling, player FROM _names")))

    def __contains__(self, name: str) -> bool:
        return fold(name) in self._players

    def known_as(self, name: str) -> str:
        """The archive's name for this spelling, or the spelling itself if it is new."""
        return self._players.get(fold(name), name)


def add_players(journal: Journal, names: Iterable[str]) -> list[str]:
    """Store the names that are new, each as it is first spelled. Returns those."""
    known = Names.read(journal.database)
    new: dict[str, str] = {}
    for name in names:
        if name not in known:
            new.setdefault(fold(name), name)
    journal.keep(["_names"], new)
    rows = pl.DataFrame({"spelling": list(new), "player": list(new.values())})
    journal.database.insert("_names", rows)
    return list(new.values())


class LookAlikes(NamedTuple):
    new: str
    other: str


def all_players(database: Database) -> list[str]:
    return database.column("SELECT DISTINCT player FROM _seats ORDER BY player")


def find_player(database: Database, name: str) -> str:
    """The archive's spelling of a name that the user gave."""
    players = all_players(database)
    player = Names.read(database).known_as(_as_stored(name, players))
    if player not in players:
        advice = suggestion(name, players)
        raise ScopaError(
            tr("no player is called {name}; {advice}", name=quoted(name), advice=advice)
        )
    return player


def _as_stored(name: str, players: Sequence[str]) -> str:
    """A name may be pasted from the terminal, which has its invisible characters spelled out."""
    if name in players:
        return name
    return next((player for player in players if printable(player) == name), name)


def game_count(database: Database, player: str) -> int:
    return int(database.value("SELECT count(*) FROM _seats WHERE player = ?", [player]))


def name_to_give(database: Database, player: str, typed: str) -> str:
    """The name as it will be stored. If another player goes by it, the two will be merged."""
    players = all_players(database)
    name = trim(_as_stored(typed, players))
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise ScopaError(tr("a name has 1 to {limit} characters", limit=limits.NAME_LENGTH))
    # Only a present name counts. One that `rename` has freed can be given to anyone.
    for other in players:
        if other != player and fold(other) == fold(name):
            _refuse_if_they_met(database, player, other)
            return other
    return name


def rename(journal: Journal, player: str, name: str) -> None:
    """Give a player's games, and all the spellings that lead to them, to this name."""
    database = journal.database
    keys = database.column("SELECT game_key FROM _seats WHERE player = ?", [player])
    spellings = database.column("SELECT spelling FROM _names WHERE player = ?", [player])
    journal.keep(["_seats", "_problems"], keys)
    journal.keep(["_names"], {*spellings, fold(name)})
    database.run("UPDATE _seats SET player = ? WHERE player = ?", [name, player])
    refresh_messages(database, keys)
    database.run("UPDATE _names SET player = ? WHERE player = ?", [name, player])
    database.run("DELETE FROM _names WHERE spelling = ?", [fold(name)])
    database.run("INSERT INTO _names (spelling, player) VALUES (?, ?)", [fold(name), name])
    database.run("DELETE FROM _ratings")


def _refuse_if_they_met(database: Database, player: str, other: str) -> None:
    if game_ids := _games_together(database, player, other):
        raise ScopaError(
            tr_plural(
                "{player} and {other} are two people: they met in {count:,} game, such as {game}",
                "{player} and {other} are two people: they met in {count:,} games, such as {game}",
                len(game_ids),
                player=player,
                other=other,
                game=game_ids[0],
            )
        )


def _games_together(database: Database, player: str, other: str) -> list[str]:
    query = """
        SELECT game_id FROM _games WHERE game_key IN (
            SELECT game_key FROM _seats WHERE player IN (?, ?) GROUP BY ALL HAVING count(*) = 2
        ) ORDER BY game_id
    """
    return database.column(query, [player, other])


def doubled_games(database: Database, player: str) -> list[list[str]]:
    """The ids of a player's games that came from different files, and are the same in all else."""
    query = """
        SELECT list(game_id ORDER BY game_id) AS game_ids FROM (
            SELECT game_id, digest, source, list(player ORDER BY seat) AS players,
                -- These tell equal results apart, but not equal plays.
                CASE WHEN stem IS NULL THEN time END AS time,
                CASE WHEN stem IS NULL THEN lower(event) END AS event
            FROM _games JOIN _seats USING (game_key)
            -- A game with an id of its own counts only if it has enough plays to tell it apart.
            WHERE given_id IS NULL OR stem IS NOT NULL GROUP BY ALL
        ) WHERE list_contains(players, ?)
        GROUP BY digest, players
        HAVING count(DISTINCT source) > 1 AND count(DISTINCT time) < 2 AND count(DISTINCT event) < 2
        ORDER BY game_ids
    """
    return database.column(query, [player])


def look_alikes(database: Database, added: Iterable[str]) -> Iterator[LookAlikes]:
    """Pairs of a new name and a similar one that may be the same person, since they never met."""
    new_players = set(added)
    if not new_players:
        return
    met: set[tuple[str, str]] | None = None
    for first, second in similar_pairs(all_players(database), new_players):
        if met is None:
            met = set(database.rows(_PAIRS_THAT_MET))
        if (first, second) in met:
            continue
        if first in new_players:
            yield LookAlikes(new=first, other=second)
        else:
            yield LookAlikes(new=second, other=first)


def _spellings(database: Database) -> dict[str, list[str]]:
    """By folded name. The spelling of the most games comes first, and names the event."""
    query = """
        SELECT event FROM _games WHERE event IS NOT NULL
        GROUP BY event ORDER BY count(*) DESC, event
    """
    spellings: dict[str, list[str]] = {}
    for event in database.column(query):
        spellings.setdefault(fold(event), []).append(event)
    return spellings


def all_events(database: Database) -> list[str]:
    return [name for name, *_ in _spellings(database).values()]


def respellings(database: Database) -> dict[str, str]:
    """The event's name for each spelling that differs from it."""
    return {other: name for name, *others in _spellings(database).values() for other in others}


def find_event(database: Database, wanted: str) -> list[str]:
    """The spellings of an event that the user named, beginning with its name."""
    spellings = _spellings(database)
    if fold(wanted) in spellings:
        return spellings[fold(wanted)]
    if not spellings:
        raise ScopaError(
            tr("no event is called {name}; no game names its event", name=quoted(wanted))
        )
    advice = suggestion(wanted, sorted(name for name, *_ in spellings.values()))
    raise ScopaError(tr("no event is called {name}; {advice}", name=quoted(wanted), advice=advice))


# Which names may be two spellings of one.
#
# Three indexes propose the pairs to compare, so the time grows with the names and the pairs found.


class _Name(NamedTuple):
    # Its index in the given names.
    place: int
    written: str
    words: tuple[str, ...]
    letters: str


def similar_pairs(names: Sequence[str], new_names: Set[str]) -> Iterator[tuple[str, str]]:
    """The pairs of `names` that look alike, and of which one at least is new."""
    # `bot-1` and `bot-2` are told apart on purpose.
    by_numbers: dict[tuple[str, ...], list[_Name]] = defaultdict(list)
    for place, written in enumerate(names):
        if words := tuple(re.findall(r"\w+", unaccented(written))):
            name = _Name(place, written, words, letters="".join(words))
            by_numbers[tuple(re.findall(r"\d+", name.letters))].append(name)

    pairs = set()
    for group in by_numbers.values():
        if len(group) < 2:
            continue
        for pair in {*_reordered(group), *_abbreviated(group), *_misspelt(group, new_names)}:
            first, second = sorted(pair)
            is_new = first.written in new_names or second.written in new_names
            if is_new and first is not second and _look_alike(first, second):
                pairs.add((first.written, second.written))
    yield from sorted(pairs)


def _reordered(names: Sequence[_Name]) -> Iterator[tuple[_Name, _Name]]:
    """The pairs with the same words."""
    by_words = defaultdict(list)
    for name in names:
        by_words[tuple(sorted(name.words))].append(name)
    for same in by_words.values():
        yield from combinations(same, 2)


def _abbreviated(names: Sequence[_Name]) -> Iterator[tuple[_Name, _Name]]:
    """The pairs in which each word of one begins that of the other, as far as both go."""
    by_words, by_first_words = defaultdict(list), defaultdict(list)
    for name in names:
        by_words[name.words].append(name)
        for count in range(1, len(name.words) + 1):
            by_first_words[name.words[:count]].append(name)

    for name in names:
        if len(name.words) < 2:
            continue
        # The ways to cut its words so far, with which some name begins.
        cuts: list[tuple[str, ...]] = [()]
        for word in name.words:
            yield from ((other, name) for cut in cuts for other in by_words.get(cut, ()))
            longer_cuts = [(*cut, word[: end + 1]) for cut in cuts for end in range(len(word))]
            cuts = [cut for cut in longer_cuts if cut in by_first_words]
        yield from ((other, name) for cut in cuts for other in by_first_words[cut])


def _misspelt(names: Sequence[_Name], new_names: Set[str]) -> Iterator[tuple[_Name, _Name]]:
    """Each new name with its similar neighbours, when all are sorted from each of their letters.

    `rossi` is sorted as `ossir`, `ssiro` and so on too. Wherever a slip is, one of these has it
    at the end, and so lies beside the right spelling.
    """
    by_letters = defaultdict(list)
    for name in names:
        by_letters[name.letters].append(name)
    rotations = sorted(
        (letters[start:] + letters[:start], letters)
        for letters in by_letters
        for start in range(len(letters))
    )
    in_order = [letters for _, letters in rotations]
    positions = defaultdict(list)
    for position, letters in enumerate(in_order):
        positions[letters].append(position)

    for name in names:
        if name.written not in new_names:
            continue
        neighbours: set[str] = set()
        for position in positions[name.letters]:
            neighbours.update(in_order[max(position - _NEIGHBOURS, 0) : position + _NEIGHBOURS + 1])
        similar = process.extract(
            name.letters,
            list(neighbours),
            scorer=fuzz.ratio,
            score_cutoff=_LEAST_SIMILARITY,
            limit=None,
        )
        yield from ((name, other) for letters, _, _ in similar for other in by_letters[letters])


def _look_alike(first: _Name, second: _Name) -> bool:
    if first.letters == second.letters or sorted(first.words) == sorted(second.words):
        return True
    shorter, longer = sorted((first, second), key=lambda name: len(name.letters))
    if _abbreviates(shorter, longer):
        # Initials alone prove nothing: one word must be there in full.
        return not set(shorter.words).isdisjoint(longer.words)
    if len(first.words) != len(second.words):
        return _is_slip(first.letters, second.letters)
    # Word by word, since a long surname makes any two relatives alike.
    return all(map(_is_slip, first.words, second.words))


def _abbreviates(shorter: _Name, longer: _Name) -> bool:
    """As `Anna R.` and `Anna` do `Anna Rossi`. `Rosa` is a name of its own, and not `Rosanna`."""
    if len(longer.words) < 2:
        return False
    return all(
        word == start or (word.startswith(start) and (len(start) < 3 or "." in shorter.written))
        for start, word in zip(shorter.words, longer.words, strict=False)
    )


def _is_slip(word: str, other: str) -> bool:
    """Whether one may be the other mistyped. Gino and Lino, or Daniele and Daniela, are two people.

    >>> _is_slip("rosi", "rossi"), _is_slip("castelnuvo", "castelnuovo"), _is_slip("luca", "lucia")
    (True, True, False)
    """
    if _as_it_sounds(word) == _as_it_sounds(other):
        return True
    if word[:-1] == other[:-1] and {word[-1], other[-1]} <= set("aeiou"):
        return False
    is_long = max(len(word), len(other)) >= _LONG_WORD
    return (is_long or sorted(word) == sorted(other)) and OSA.distance(word, other) == 1


def _as_it_sounds(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word.replace("h", ""))
