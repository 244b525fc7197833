"""Players' names: one spelling for each person."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

import polars as pl

from scopa_logs.notation import limits
from scopa_logs.store.connection import Database
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import suggestion
from scopa_logs.support.text import counted, fold, quoted, trim, unaccented

_ALIKE = 0.82
_MOST_COMPARED = 500


class Names:
    """The archive's name for each spelling. The first spelling seen is the one kept."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._players: dict[str, str] = dict(database.rows("SELECT * FROM _names"))
        self._unsaved: dict[str, str] = {}
        self.added: list[str] = []

    def known_as(self, name: str) -> str:
        return self._players.get(fold(name), name)

    def add(self, name: str) -> str:
        if (spelling := fold(name)) not in self._players:
            self._players[spelling] = self._unsaved[spelling] = name
            self.added.append(name)
        return self._players[spelling]

    def save(self) -> None:
        new = {"spelling": list(self._unsaved), "player": list(self._unsaved.values())}
        self._database.insert("_names", pl.DataFrame(new))
        self._unsaved = {}


def all_players(database: Database) -> list[str]:
    return [name for (name,) in database.rows("SELECT DISTINCT player FROM _seats ORDER BY 1")]


def find_player(database: Database, name: str) -> str:
    """The archive's spelling of a name that the user gave."""
    player, players = Names(database).known_as(name), all_players(database)
    if player not in players:
        raise ScopaError(f"no player is called {quoted(name)}; {suggestion(name, players)}")
    return player


def _games_together(database: Database, one: str, other: str) -> list[str]:
    query = """
        SELECT game_id FROM _games WHERE game_key IN (
            SELECT game_key FROM _seats WHERE player IN (?, ?) GROUP BY ALL HAVING count(*) = 2
        ) ORDER BY game_id
    """
    return [game_id for (game_id,) in database.rows(query, [one, other])]


def rename(database: Database, old: str, new: str) -> tuple[str, int]:
    """Give `old` the name `new`, merging two players if it is taken. Returns name and games."""
    old, new = find_player(database, old), trim(new)
    if not 0 < len(new) <= limits.NAME_LENGTH:
        raise ScopaError(f"a name has 1 to {limits.NAME_LENGTH} characters")
    taken = Names(database).known_as(new)
    if taken != old:
        new = taken
        if together := _games_together(database, old, new):
            raise ScopaError(
                f"{old} and {new} are two people: they met in {counted(len(together), 'game')}, "
                f"such as {together[0]}"
            )
    games = database.value("SELECT count(*) FROM _seats WHERE player = ?", [old])
    with database.transaction():
        database.run("UPDATE _seats SET player = ? WHERE player = ?", [new, old])
        database.run("UPDATE _names SET player = ? WHERE player = ?", [new, old])
        database.run("DELETE FROM _names WHERE spelling = ?", [fold(new)])
        database.run("INSERT INTO _names VALUES (?, ?)", [fold(new), new])
        database.run("DELETE FROM _ratings")
    return new, games


def doubled_games(database: Database, player: str) -> list[list[str]]:
    """The ids of a player's games that came from different files, and are the same in all else."""
    query = """
        SELECT list(game_id ORDER BY game_id) FROM (
            SELECT game_id, digest, source, list(player ORDER BY seat) AS players
            FROM _games JOIN _seats USING (game_key)
            WHERE NOT named OR stem IS NOT NULL GROUP BY ALL
        ) WHERE list_contains(players, ?)
        GROUP BY digest, players HAVING count(DISTINCT source) > 1 ORDER BY 1
    """
    return [ids for (ids,) in database.rows(query, [player])]


def look_alikes(database: Database, added: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Pairs of a new name and another that may be the same person, since they never met."""
    new, players = set(added), all_players(database)
    if not new:
        return
    forms = {player: re.findall(r"\w+", unaccented(player)) for player in players}
    # Only names with an initial in common are compared, which keeps a large club quick.
    by_initial = defaultdict(list)
    for player, words in forms.items():
        for initial in {word[0] for word in words}:
            by_initial[initial].append(player)
    pairs = {
        pair
        for group in by_initial.values()
        if len(group) <= _MOST_COMPARED
        for pair in combinations(group, 2)
        if new.intersection(pair)
    }
    for one, other in sorted(pairs):
        if _alike(forms[one], forms[other]) and not _games_together(database, one, other):
            yield (one, other) if one in new else (other, one)


def _alike(one: list[str], other: list[str]) -> bool:
    first, second = "".join(one), "".join(other)
    if re.findall(r"\d+", first) != re.findall(r"\d+", second):
        return False
    if first == second or sorted(one) == sorted(other):
        return True
    shorter, longer = sorted((one, other), key=lambda words: len("".join(words)))
    # `Anna R.` or `Anna` beside `Anna Rossi`.
    if len(longer) > 1 and all(b.startswith(a) for a, b in zip(shorter, longer, strict=False)):
        return bool(set(shorter) & set(longer))
    matcher = difflib.SequenceMatcher(None, first, second)
    return matcher.quick_ratio() >= _ALIKE and matcher.ratio() >= _ALIKE
