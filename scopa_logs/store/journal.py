"""What `undo` needs, kept in the archive's schema `_undo`.

A *change* is one run of `load`, `remove` or `rename`, and one transaction. It first copies the rows
that it will alter to `_undo.old_TABLE`, and notes their keys. To take it back, the rows that now
have those keys go, and the copies return. Up to schema 6, a change could have several *steps*.

A load may alter only what is known of files. That is no change that a user would undo, so it goes
back together with the one before it.
"""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import polars as pl

from scopa_logs.store import ratings
from scopa_logs.store.connection import Database
from scopa_logs.store.tables import GAME_TABLES, KEY_COLUMNS

CHANGES_KEPT = 10
_LATEST_CHANGES = """
    SELECT change, any_value(command), any_value(arguments), min(made),
        sum(added), sum(updated), sum(removed), sum(reordered)
    FROM _undo.steps GROUP BY change
    HAVING sum(added + updated + removed + reordered) > 0 OR any_value(command) = 'remove'
    ORDER BY change DESC LIMIT ?
"""


class Counts(NamedTuple):
    """Of games."""

    added: int = 0
    updated: int = 0
    removed: int = 0
    reordered: int = 0


class Change(NamedTuple):
    # The number of its first step.
    number: int
    command: str
    arguments: list[str]
    # Local time.
    made: datetime.datetime
    counts: Counts


class Journal:
    """Of the change that is being made."""

    def __init__(self, database: Database, step: int) -> None:
        self.database = database
        self._step = step
        self._kept: defaultdict[str, set[object]] = defaultdict(set)

    def keep(self, tables: Iterable[str], keys: Collection[int] | Collection[str]) -> None:
        """Copy the rows that have these keys. Call it before altering, deleting or adding any."""
        for table in tables:
            if new_keys := [key for key in keys if key not in self._kept[table]]:
                self._kept[table].update(new_keys)
                self._copy_rows(table, pl.DataFrame({"key": new_keys}))

    def note_added(self, game_keys: Collection[int]) -> None:
        """As `keep`, for games that have no rows yet."""
        added = pl.DataFrame({"game_key": list(game_keys)})
        self.database.insert("_undo.added", added.with_columns(step=self._step))

    def _copy_rows(self, table: str, keys: pl.DataFrame) -> None:
        with self.database.showing(keys):
            self.database.run(
                "INSERT INTO _undo.touched SELECT ?, ?, key FROM _frame", [self._step, table]
            )
        with self.database.showing(keys):
            self.database.run(f"""
                INSERT INTO _undo.old{table} SELECT {self._step:d}, * FROM {table}
                WHERE {KEY_COLUMNS[table]} IN (SELECT key FROM _frame)
            """)


@contextmanager
def changing(
    database: Database, command: str, arguments: Sequence[str], counts: Counts
) -> Iterator[Journal]:
    """A change, which is made wholly or not at all. The ratings follow it."""
    with database.transaction():
        step = database.value("SELECT coalesce(max(step), 0) + 1 FROM _undo.steps")
        database.run(
            "INSERT INTO _undo.steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [step, step, command, list(arguments), datetime.datetime.now(), *counts],
        )
        yield Journal(database, step)
        _forget_old_changes(database)
        ratings.refresh(database)


def latest_changes(database: Database, count: int) -> list[Change]:
    """The changes that can be undone, the latest first."""
    return [
        Change(number, command, arguments, made, Counts(*counts))
        for number, command, arguments, made, *counts in database.rows(_LATEST_CHANGES, [count])
    ]


def take_back(database: Database, change: Change) -> None:
    """Undo a change and all after it, wholly or not at all."""
    query = "SELECT step FROM _undo.steps WHERE step >= ? ORDER BY step DESC"
    with database.transaction():
        for step in database.column(query, [change.number]):
            _take_back_step(database, step)
        _delete_steps(database, f"step >= {change.number:d}")
        ratings.refresh(database)


def _take_back_step(database: Database, step: int) -> None:
    added = database.column("SELECT game_key FROM _undo.added WHERE step = ?", [step])
    database.delete([*GAME_TABLES, "_ratings"], "game_key", added)
    query = "SELECT table_name, list(key) FROM _undo.touched WHERE step = ? GROUP BY ALL"
    for table, written_keys in database.rows(query, [step]):
        column = KEY_COLUMNS[table]
        keys = [int(key) for key in written_keys] if column == "game_key" else written_keys
        database.delete([table], column, keys)
        database.run(
            f"INSERT INTO {table} BY NAME SELECT * EXCLUDE (step) FROM _undo.old{table} "
            "WHERE step = ?",
            [step],
        )
        if table == "_seats":
            database.delete(["_ratings"], "game_key", keys)


def _forget_old_changes(database: Database) -> None:
    changes = latest_changes(database, CHANGES_KEPT + 1)
    if len(changes) > CHANGES_KEPT:
        _delete_steps(database, f"step < {changes[CHANGES_KEPT - 1].number:d}")


def _delete_steps(database: Database, condition: str) -> None:
    copied = database.column(f"SELECT DISTINCT table_name FROM _undo.touched WHERE {condition}")
    for table in ("steps", "added", "touched", *(f"old{table}" for table in copied)):
        database.run(f"DELETE FROM _undo.{table} WHERE {condition}")
