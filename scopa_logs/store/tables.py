"""The private tables, grouped by when their rows are written."""

from collections.abc import Sequence

import polars as pl

from scopa_logs.store.connection import Database

OF_PLAYS = ("_chances",)
OF_GRADES = ("_graded_rounds", "_leaks")
# These come from a game's record.
RECORD_TABLES = (
    "_games", "_records", "_seats", "_round_sides", "_sheet_sides", "_extras", "_plays",
    "_problems", *OF_PLAYS,
)  # fmt: skip
GRADE_TABLES = ("_analyses", "_decisions", *OF_GRADES)
# All that a game has, but for its ratings, which follow from the others.
GAME_TABLES = (*RECORD_TABLES, *GRADE_TABLES, "_drills")

# By table, the column by which its rows are replaced.
KEY_COLUMNS = dict.fromkeys(GAME_TABLES, "game_key") | {
    "_names": "spelling",
    "_files": "path",
    "_file_games": "path",
    "_removed": "game_key",
}


def add(database: Database, tables: Sequence[str], keys: Sequence[int]) -> None:
    """Sum up these games, in the transaction that stores them."""
    with database.showing(pl.DataFrame({"key": keys}, {"key": pl.Int32})):
        for table in tables:
            database.run(f"INSERT INTO {table} FROM {table}_of((SELECT list(key) FROM _frame))")
