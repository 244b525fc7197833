"""The tables of sums that `migrations/002.sql` defines."""

from collections.abc import Sequence

import polars as pl

from scopa_logs.store.connection import Database

OF_PLAYS = ("_chances",)
OF_GRADES = ("_graded_rounds", "_leaks")


def add(database: Database, tables: Sequence[str], keys: Sequence[int]) -> None:
    """Sum up these games, in the transaction that stores them."""
    with database.showing(pl.DataFrame({"key": keys}, {"key": pl.Int32})):
        for table in tables:
            database.run(f"INSERT INTO {table} FROM {table}_of((SELECT list(key) FROM _frame))")
