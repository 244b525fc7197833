"""Finding, fetching and removing stored games, and wording their breaches."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import polars as pl

from scopa_logs.replay.game import Game
from scopa_logs.replay.identity import occasion_of
from scopa_logs.replay.problems import IRREGULAR
from scopa_logs.store.connection import Database
from scopa_logs.store.rows import GameInfo, Placement, english_message, replay_stored
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import suggestion, tr, worded
from scopa_logs.support.parallel import batched
from scopa_logs.support.text import quoted

# `stats/sql/games.sql` has it too.
ORDER_OF_PLAY = "date NULLS FIRST, coalesce(time, after_time) NULLS FIRST, home, place, game_key"
_SUGGESTED_FROM = 2000
_FETCHED_AT_ONCE = 1000
_WITH_PLAYERS = """
    SELECT game_key, game_id, round, ply, code, recipe, players
    FROM _problems JOIN _games USING (game_key) JOIN (
        SELECT game_key, list(player ORDER BY seat) AS players FROM _seats
        WHERE game_key IN (SELECT unnest(?)) GROUP BY game_key
    ) USING (game_key)
    WHERE recipe IS NOT NULL
"""


def count_games(database: Database) -> int:
    return int(database.value("SELECT count(*) FROM _games"))


def require_games(database: Database) -> None:
    if not count_games(database):
        raise ScopaError(
            tr(
                "{archive} holds no games: add some with `scopa-logs load PATH`",
                archive=database.name,
            )
        )


def find_game(database: Database, game_id: str) -> int:
    """The key of the game with this id, or of the only one whose id differs just in case."""
    query = "SELECT game_key, game_id FROM _games WHERE lower(game_id) = lower(?)"
    found = database.rows(query, [game_id.strip()])
    for key, stored_id in found:
        if stored_id == game_id or len(found) == 1:
            return int(key)
    query = (
        "SELECT game_id FROM _games ORDER BY jaro_winkler_similarity(game_id, ?) DESC, 1 LIMIT ?"
    )
    close = [stored_id for (stored_id,) in database.rows(query, [game_id, _SUGGESTED_FROM])]
    raise ScopaError(
        tr(
            "no game has the id {id}; {suggestion}",
            id=quoted(game_id),
            suggestion=suggestion(game_id, close),
        )
    )


def find_games(database: Database, game_ids: Sequence[str]) -> list[int]:
    """As `find_game`, for many. Each key comes once."""
    query = "SELECT game_id, game_key FROM _games WHERE game_id IN (SELECT unnest(?))"
    exact: dict[str, int] = dict(database.rows(query, [game_ids]))
    keys = (exact.get(game_id) or find_game(database, game_id) for game_id in game_ids)
    return list(dict.fromkeys(keys))


def ids_of(database: Database, keys: Sequence[int]) -> list[str]:
    """In order of play."""
    query = f"""
        SELECT game_id FROM _games WHERE game_key IN (SELECT unnest(?)) ORDER BY {ORDER_OF_PLAY}
    """
    return database.column(query, [keys])


def has_game(database: Database, game_id: str) -> bool:
    return bool(database.value("SELECT count(*) FROM _games WHERE game_id = ?", [game_id]))


def latest_game(database: Database, player: str | None = None) -> int:
    """The key of the latest game, or of `player`'s. One with plays comes before any without."""
    query = f"""
        SELECT game_key FROM _games
        WHERE $player IS NULL OR game_key IN (SELECT game_key FROM _seats WHERE player = $player)
        ORDER BY row_number() OVER (ORDER BY play_count > 0, {ORDER_OF_PLAY}) DESC LIMIT 1
    """
    return int(database.value(query, {"player": player}))


def stored_events(database: Database, keys: Sequence[int]) -> dict[int, bytes]:
    """By key, the bytes that `replay_stored` replays."""
    # The range lets DuckDB skip most of the table.
    query = """
        SELECT game_key, events FROM _records
        WHERE game_key BETWEEN ? AND ? AND game_key IN (SELECT unnest(?))
    """
    return dict(database.rows(query, [min(keys), max(keys), keys])) if keys else {}


def fetch(database: Database, keys: Sequence[int]) -> Iterator[Game]:
    """These games, replayed, under the archive's ids and names."""
    query = """
        SELECT game_key, game_id, list(player ORDER BY seat)
        FROM _games JOIN _seats USING (game_key)
        WHERE game_key IN (SELECT unnest(?)) GROUP BY ALL
    """
    for batch in batched(keys, _FETCHED_AT_ONCE):
        events = stored_events(database, batch)
        rows = database.rows(query, [batch])
        ids = {key: game_id for key, game_id, _ in rows}
        players = {key: names for key, _, names in rows}
        for key in batch:
            yield replay_stored(events[key], ids[key], players[key])


def fetch_one(database: Database, key: int) -> Game:
    return next(fetch(database, [key]))


def equal_results(database: Database, from_key: int) -> list[list[str]]:
    """The ids of a bare result and games of other files that agree with it, where one is new."""
    query = """
        SELECT list(game_id ORDER BY game_id) FROM (
            SELECT game_key, game_id, date, time, lower(event) AS event, lower(stage) AS stage,
                source, play_count, given_id,
                list((player, points) ORDER BY player) AS scores
            FROM _games JOIN _seats USING (game_key)
            WHERE date IN (SELECT date FROM _games WHERE play_count = 0) GROUP BY ALL
        ) GROUP BY date, scores
        HAVING count(DISTINCT source) > 1 AND min(play_count) = 0 AND max(game_key) >= ?
            AND count(DISTINCT time) < 2 AND count(DISTINCT event) < 2 AND count(DISTINCT stage) < 2
            -- Two results without ids have had their question.
            AND (max(play_count) > 0 OR count(given_id) > 0)
        ORDER BY 1
    """
    return [ids for (ids,) in database.rows(query, [from_key])]


def twins(database: Database, from_key: int) -> list[list[str]]:
    """The ids of games with the same date, players and plays, where one is new."""
    query = """
        SELECT list(game_id ORDER BY game_id) FROM _game_info WHERE stem IS NOT NULL
        GROUP BY digest, players HAVING count(*) > 1 AND count(given_id) > 0 AND max(game_key) >= ?
        ORDER BY 1
    """
    return [ids for (ids,) in database.rows(query, [from_key])]


def game_infos(database: Database) -> list[GameInfo]:
    """Of all games. Those that were taken out are among them."""
    query = """
        SELECT * REPLACE (date::VARCHAR AS date, time::VARCHAR AS time) FROM (
            SELECT *, false AS is_removed FROM _game_info
            UNION ALL
            SELECT *, true FROM _removed
        ) ORDER BY game_key
    """
    return [
        GameInfo(
            given_id=row["given_id"],
            written_players=row["written_players"],
            digest=row["digest"],
            prefix_hash=row["stem"],
            record_hash=row["wording"],
            finished=row["finished"],
            date=row["date"],
            event=row["event"],
            stage=row["stage"],
            occasion=occasion_of(row["time"], row["event"], row["stage"]),
            is_irregular=row["status"] == IRREGULAR,
            points=row["points"],
            winner=row["winner"],
            placement=Placement._make(row[name] for name in Placement._fields),
            players=row["players"],
            key=row["game_key"],
            id=row["game_id"],
            is_removed=row["is_removed"],
        )
        for row in database.frame(query).iter_rows(named=True)
    ]


class BreachKey(NamedTuple):
    game_id: str
    round: int | None
    ply: int | None
    code: str


def messages(database: Database, keys: Sequence[int]) -> dict[BreachKey, str]:
    """Of these games, in the current language."""
    return {
        BreachKey(*breach): worded(json.loads(recipe), players)
        for _, *breach, recipe, players in database.rows(_WITH_PLAYERS, [keys])
    }


def refresh_messages(database: Database, keys: Sequence[int]) -> None:
    """Bring the English that SQL shows in step with the players' names."""
    reworded = [
        (key, recipe, english_message(recipe, players))
        for key, *_, recipe, players in database.rows(_WITH_PLAYERS, [keys])
    ]
    if not reworded:
        return
    frame = pl.DataFrame(reworded, ["game_key", "recipe", "message"], orient="row")
    with database.showing(frame.unique()):
        database.run("""
            UPDATE _problems SET message = _frame.message FROM _frame
            WHERE _frame.game_key = _problems.game_key AND _frame.recipe = _problems.recipe
        """)
