"""Players' names: one spelling for each person."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import polars as pl

from scopa_logs.notation import limits
from scopa_logs.store.connection import Database
from scopa_logs.store.similar_names import similar_pairs
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import suggestion, tr, tr_plural
from scopa_logs.support.text import fold, quoted, trim


class Names:
    """The archive's name for each spelling. The first spelling seen is the one kept."""

    def __init__(self, database: Database) -> None:
        self._database = database
        # Both by folded spelling.
        self._players: dict[str, str] = dict(database.rows("SELECT spelling, player FROM _names"))
        self._unsaved: dict[str, str] = {}
        # The players whom the archive did not know before.
        self.added: list[str] = []

    def known_as(self, name: str) -> str:
        """The archive's name for this spelling, or the spelling itself if it is new."""
        return self._players.get(fold(name), name)

    def add(self, name: str) -> str:
        """As `known_as`, but a new spelling becomes a player, whom `save` then stores."""
        spelling = fold(name)
        if spelling not in self._players:
            self._players[spelling] = name
            self._unsaved[spelling] = name
            self.added.append(name)
        return self._players[spelling]

    def save(self) -> None:
        new = {"spelling": list(self._unsaved), "player": list(self._unsaved.values())}
        self._database.insert("_names", pl.DataFrame(new))
        self._unsaved = {}


class LookAlikes(NamedTuple):
    new: str
    other: str


def all_players(database: Database) -> list[str]:
    return database.column("SELECT DISTINCT player FROM _seats ORDER BY player")


def find_player(database: Database, name: str) -> str:
    """The archive's spelling of a name that the user gave."""
    player = Names(database).known_as(name)
    players = all_players(database)
    if player not in players:
        advice = suggestion(name, players)
        raise ScopaError(
            tr("no player is called {name}; {advice}", name=quoted(name), advice=advice)
        )
    return player


def game_count(database: Database, player: str) -> int:
    return int(database.value("SELECT count(*) FROM _seats WHERE player = ?", [player]))


def rename(database: Database, player: str, new_name: str) -> str:
    """Give a player a new name, merging two players if it is taken. Returns the name as stored."""
    name = trim(new_name)
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise ScopaError(tr("a name has 1 to {limit} characters", limit=limits.NAME_LENGTH))
    # A new spelling of the player's own name is taken as typed. Another's name keeps its spelling.
    owner = Names(database).known_as(name)
    if owner != player:
        name = owner
        _refuse_if_they_met(database, player, name)
    with database.transaction():
        database.run("UPDATE _seats SET player = ? WHERE player = ?", [name, player])
        database.run("UPDATE _names SET player = ? WHERE player = ?", [name, player])
        database.run("DELETE FROM _names WHERE spelling = ?", [fold(name)])
        database.run("INSERT INTO _names (spelling, player) VALUES (?, ?)", [fold(name), name])
        database.run("DELETE FROM _ratings")
    return name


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
            SELECT game_id, digest, source, list(player ORDER BY seat) AS players
            FROM _games JOIN _seats USING (game_key)
            -- A game with an id of its own counts only if it has enough plays to tell it apart.
            WHERE NOT named OR stem IS NOT NULL GROUP BY ALL
        ) WHERE list_contains(players, ?)
        GROUP BY digest, players HAVING count(DISTINCT source) > 1 ORDER BY game_ids
    """
    return database.column(query, [player])


def look_alikes(database: Database, added: Iterable[str]) -> Iterator[LookAlikes]:
    """Pairs of a new name and a similar one that may be the same person, since they never met."""
    new_players = set(added)
    if not new_players:
        return
    for first, second in similar_pairs(all_players(database), new_players):
        if _games_together(database, first, second):
            continue
        if first in new_players:
            yield LookAlikes(new=first, other=second)
        else:
            yield LookAlikes(new=second, other=first)
