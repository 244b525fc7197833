"""Names of players, events and stages: one spelling for each."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

import polars as pl

from scopa_logs.notation import limits
from scopa_logs.notation.stages import parts_of
from scopa_logs.store.connection import Database
from scopa_logs.store.games import refresh_messages
from scopa_logs.store.journal import Journal
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import suggestion, tr, tr_plural
from scopa_logs.support.text import fold, printable, quoted, trim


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
                CASE WHEN stem IS NULL THEN lower(event) END AS event,
                CASE WHEN stem IS NULL THEN lower(stage) END AS stage
            FROM _games JOIN _seats USING (game_key)
            -- A game with an id of its own counts only if it has enough plays to tell it apart.
            WHERE given_id IS NULL OR stem IS NOT NULL GROUP BY ALL
        ) WHERE list_contains(players, ?)
        GROUP BY digest, players
        HAVING count(DISTINCT source) > 1 AND count(DISTINCT time) < 2 AND count(DISTINCT event) < 2
            AND count(DISTINCT stage) < 2
        ORDER BY game_ids
    """
    return database.column(query, [player])


def _spellings(database: Database, column: Literal["event", "stage"]) -> dict[str, list[str]]:
    """By folded name. The spelling of the most games comes first, and is the name."""
    query = f"""
        SELECT {column} FROM _games WHERE {column} IS NOT NULL
        GROUP BY {column} ORDER BY count(*) DESC, {column}
    """
    spellings: dict[str, list[str]] = {}
    for spelling in database.column(query):
        spellings.setdefault(fold(spelling), []).append(spelling)
    return spellings


def all_events(database: Database) -> list[str]:
    return [name for name, *_ in _spellings(database, "event").values()]


def respellings(database: Database, column: Literal["event", "stage"] = "event") -> dict[str, str]:
    """The event's or the stage's name for each spelling that differs from it."""
    spellings = _spellings(database, column).values()
    return {other: name for name, *others in spellings for other in others}


def find_event(database: Database, wanted: str) -> list[str]:
    """The spellings of an event that the user named, beginning with its name."""
    spellings = _spellings(database, "event")
    if fold(wanted) in spellings:
        return spellings[fold(wanted)]
    if not spellings:
        raise ScopaError(
            tr("no event is called {name}; no game names its event", name=quoted(wanted))
        )
    advice = suggestion(wanted, sorted(name for name, *_ in spellings.values()))
    raise ScopaError(tr("no event is called {name}; {advice}", name=quoted(wanted), advice=advice))


def find_stages(database: Database, wanted: str) -> list[str]:
    """The stages that have all the parts named, as `Girone A, Giornata 2` has `Girone A`.

    Failing that, `A` stands for a part that ends in that word.
    """
    stages = [name for names in _spellings(database, "stage").values() for name in names]
    parts = {stage: set(map(fold, parts_of(stage))) for stage in stages}
    labels = {stage: {part.split()[-1] for part in parts[stage]} for stage in stages}
    wanted_parts = set(map(fold, parts_of(wanted)))
    for names in (parts, labels):
        if found := [stage for stage in stages if wanted_parts and wanted_parts <= names[stage]]:
            return found
    if not stages:
        raise ScopaError(
            tr("no stage is called {name}; no game names its stage", name=quoted(wanted))
        )
    advice = suggestion(wanted, sorted({part for stage in stages for part in parts_of(stage)}))
    raise ScopaError(tr("no stage is called {name}; {advice}", name=quoted(wanted), advice=advice))
