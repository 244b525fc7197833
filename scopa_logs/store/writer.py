"""Adding, moving and deleting games, as parts of a journalled change."""

from collections.abc import Iterable, Mapping, Sequence

import polars as pl

from scopa_logs.store import summaries
from scopa_logs.store.connection import Database
from scopa_logs.store.frames import NewGame, frames_of, placements_frame
from scopa_logs.store.journal import Journal
from scopa_logs.store.packing import Packed
from scopa_logs.store.rows import Placement
from scopa_logs.store.stored_events import english_message, with_id
from scopa_logs.store.tables import GAME_TABLES, GRADE_TABLES

# So many are made into frames at once. DuckDB writes a large insert straight to the file.
_BATCH_PLAYS = 500_000
# A game's other rows take about as much memory as this many plays.
_PLAYS_PER_GAME = 20
_MOVE_GAMES = """
    UPDATE _games SET source = new.source, line = new.line, home = new.home, place = new.place,
        after_time = new.after_time
    FROM _frame AS new WHERE new.game_key = _games.game_key
"""


def last_key(database: Database) -> int:
    """The highest key ever given. `undo` leaves it, so that no key comes to mean another game."""
    return int(database.value("SELECT value FROM _archive WHERE key = 'last_game_key'"))


def set_last_key(database: Database, key: int) -> None:
    database.run("UPDATE _archive SET value = ? WHERE key = 'last_game_key'", [key])


def insert_games(database: Database, games: Iterable[NewGame]) -> None:
    batch: list[NewGame] = []
    plays = 0
    for game in games:
        batch.append(game._replace(packed=_as_the_archive_has_it(game)))
        plays += game.packed.row.play_count + _PLAYS_PER_GAME
        if plays >= _BATCH_PLAYS:
            _insert_batch(database, batch)
            batch, plays = [], 0
    if batch:
        _insert_batch(database, batch)


def _insert_batch(database: Database, games: Sequence[NewGame]) -> None:
    for table, frame in frames_of(games):
        database.insert(table, frame)
    summaries.add(database, summaries.OF_PLAYS, [game.info.key for game in games])


def _as_the_archive_has_it(game: NewGame) -> Packed:
    """With the archive's id in its record, and the archive's names in its breaches' messages."""
    packed, players = game.packed, list(game.info.players)
    if game.info.given_id and game.info.id != packed.row.given_id:
        packed = packed._replace(events=with_id(packed.events, game.info.id))
    if packed.problems and players != packed.row.written_players:
        problems = [
            row._replace(message=english_message(row.recipe, players)) for row in packed.problems
        ]
        packed = packed._replace(problems=problems)
    return packed


def delete_rows(journal: Journal, tables: Sequence[str], keys: Sequence[int]) -> None:
    journal.keep(tables, keys)
    journal.database.delete([*tables, "_ratings"], "game_key", keys)


def take_out(journal: Journal, keys: Sequence[int]) -> None:
    """Delete games, and note them, so that no file brings them back unasked."""
    if keys:
        journal.keep(["_removed"], keys)
        query = "INSERT INTO _removed FROM _game_info WHERE game_key IN (SELECT unnest(?))"
        journal.database.run(query, [keys])
        delete_rows(journal, GAME_TABLES, keys)


def copy_grades(database: Database, old_key_by_new: Mapping[int, int]) -> None:
    """For games that are stored anew under other ids. Their drills go with them."""
    if not old_key_by_new:
        return
    keys = pl.DataFrame({"new": list(old_key_by_new), "old": list(old_key_by_new.values())})
    for table in (*GRADE_TABLES, "_drills"):
        with database.showing(keys):
            database.run(f"""
                INSERT INTO {table} SELECT {table}.* REPLACE (keys.new AS game_key)
                FROM {table} JOIN _frame AS keys ON keys.old = game_key
            """)


def move_games(journal: Journal, placements: Mapping[int, Placement]) -> None:
    if placements:
        journal.keep(["_games"], placements)
        with journal.database.showing(placements_frame(placements)):
            journal.database.run(_MOVE_GAMES)
