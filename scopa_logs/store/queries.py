"""A user's own SQL, which can neither change the archive nor reach any other file."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import cast

import polars as pl
import duckdb
from duckdb.sqltypes import VARCHAR, DuckDBPyType

from scopa_logs.store.connection import Database, Parameters
from scopa_logs.store.schema import TABLES
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr

_COLUMNS = """
    SELECT table_name AS "table", column_name AS "column", data_type AS type, comment
    FROM duckdb_columns() WHERE table_name IN (SELECT unnest($tables)) AND NOT internal
    ORDER BY list_position($tables, table_name), column_index
"""
# A PIVOT is a MULTI, since it first makes a temporary type of its columns.
_READING_STATEMENTS = ("SELECT", "EXPLAIN", "MULTI")
_WAKE_SECONDS = 0.1
# How DuckDB ends a message: with the query's line, and a mark under the place.
_REPEATED_QUERY = re.compile(r"\n\nLINE \d+: .*\n *\^+\s*\Z")
# Types, by DuckDB's ids, that always reach polars intact.
_PLAIN = {
    "boolean", "varchar", "float", "double", "decimal",
    "tinyint", "smallint", "integer", "bigint", "utinyint", "usmallint", "uinteger", "ubigint",
}  # fmt: skip
_YEARS = "{0} >= TIMESTAMP '0001-01-01' AND {0} < TIMESTAMP '10000-01-01'"
# Types that do so only for the values that meet a condition. All others are read as text.
_CONDITIONS = {
    "hugeint": f"{{0}} BETWEEN -{'9' * 38} AND {'9' * 38}",
    "date": "{0} BETWEEN DATE '0001-01-01' AND DATE '9999-12-31'",
    "timestamp": _YEARS,
    "timestamp_s": _YEARS,
    "timestamp_ms": _YEARS,
    "timestamp_ns": "isfinite({0})",
    "time": "hour({0}) < 24",
    "time_ns": "hour({0}) < 24",
}
_LISTS = ("list", "array")
_STRUCTS = ("struct", "tuple")


def describe(database: Database) -> pl.DataFrame:
    """A row for each column of the public tables."""
    return database.frame(_COLUMNS, {"tables": list(TABLES)})


def run_query(
    database: Database, query: str, parameters: Parameters = None, limit: int | None = None
) -> pl.DataFrame:
    """The result of a user's query, or its first `limit` rows. The database stays sealed."""
    database.seal()
    with _explaining_failures(), _read_only(database), ThreadPoolExecutor(1) as pool:
        # On another thread, since DuckDB may not look for Ctrl-C until a long scan has ended.
        answer = pool.submit(_result, database, query, parameters, limit)
        try:
            while not answer.done():
                wait([answer], _WAKE_SECONDS)
        finally:
            while not answer.done():
                database.connection.interrupt()
                wait([answer], _WAKE_SECONDS)
        return answer.result()


def _result(
    database: Database, query: str, parameters: Parameters, limit: int | None
) -> pl.DataFrame:
    _require_one_query(database, query)
    result = database.connection.sql(query, params=parameters)
    frame = portable_frame(result.limit(limit) if limit else result)
    return frame.rename(dict(zip(frame.columns, _distinct(result.columns), strict=True)))


@contextmanager
def _read_only(database: Database) -> Iterator[None]:
    """EXPLAIN ANALYZE runs its statement, and the database of `--from` is open for writing."""
    database.run("BEGIN TRANSACTION READ ONLY")
    try:
        yield
    finally:
        database.connection.rollback()


def _require_one_query(database: Database, query: str) -> None:
    """The seal and the read-only transaction are the guard. This only gives the clearer message."""
    statements = database.connection.extract_statements(query)
    if len(statements) != 1:
        raise ScopaError(tr("give one query, not {count}", count=len(statements)))
    if statements[0].type.name not in _READING_STATEMENTS:
        raise ScopaError(tr("sql only reads: use load, remove and rename to change the archive"))


def _distinct(columns: list[str]) -> list[str]:
    """
    >>> _distinct(["a", "b", "a"])
    ['a', 'b', 'a_2']
    """
    names: list[str] = []
    for column in columns:
        name, copy = column, 1
        while name in names:
            copy += 1
            name = f"{column}_{copy}"
        names.append(name)
    return names


@contextmanager
def _explaining_failures() -> Iterator[None]:
    try:
        yield
    except duckdb.PermissionException:
        raise ScopaError(tr("sql reads only the archive, and no other file")) from None
    except (duckdb.Error, pl.exceptions.PolarsError) as error:
        cause = _REPEATED_QUERY.sub("", str(error)).strip()
        raise ScopaError(tr("the query failed: {cause}", cause=cause)) from None


def portable_frame(result: duckdb.DuckDBPyRelation) -> pl.DataFrame:
    """The columns are numbered, since polars refuses a repeated name.

    A column with a value that does not fit, such as the date `infinity`, comes as text.
    """
    # A query may be slow or random, so it runs only once.
    rows = result.materialize()
    columns = []
    for number, column_type in enumerate(rows.types, 1):
        condition = _condition(f"#{number}", column_type)
        has_misfit = (
            condition and rows.filter(f"NOT ({condition})").limit(1).project("1").fetchall()
        )
        kept = _PLAIN if has_misfit else {*_PLAIN, *_CONDITIONS}
        columns.append(f"#{number}::{_with_text(column_type, kept)} AS c{number}")
    return Database.to_frame(rows.project(", ".join(columns)))


def _with_text(column_type: DuckDBPyType, kept: set[str]) -> DuckDBPyType:
    """The type with text in place of each part that is not `kept`."""
    if column_type.id == "array":
        (_, item), (_, size) = column_type.children
        return duckdb.array_type(_with_text(cast(DuckDBPyType, item), kept), cast(int, size))
    if column_type.id == "list":
        return duckdb.list_type(_with_text(_parts(column_type)[0][1], kept))
    if column_type.id in _STRUCTS and (parts := _parts(column_type)):
        # A tuple's fields have no names.
        fields = {
            name or f"element{number}": _with_text(part, kept)
            for number, (name, part) in enumerate(parts, 1)
        }
        return duckdb.struct_type(fields)
    return column_type if column_type.id in kept else VARCHAR


def _condition(value: str, column_type: DuckDBPyType) -> str | None:
    """SQL for whether all of a value fits, or None if any value of its type does."""
    if column_type.id in _LISTS:
        of_item = _condition("item", _parts(column_type)[0][1])
        return of_item and f"len(list_filter({value}, lambda item: NOT ({of_item}))) = 0"
    if column_type.id in _STRUCTS:
        of_fields = [
            _condition(f"struct_extract_at({value}, {number})", part)
            for number, (_, part) in enumerate(_parts(column_type), 1)
        ]
        return " AND ".join(filter(None, of_fields)) or None
    condition = _CONDITIONS.get(column_type.id)
    return condition and f"({condition.format(value)}) IS NOT FALSE"


def _parts(column_type: DuckDBPyType) -> list[tuple[str, DuckDBPyType]]:
    return cast(list[tuple[str, DuckDBPyType]], column_type.children)
