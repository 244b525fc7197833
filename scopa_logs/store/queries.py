"""A user's own SQL, which can neither change the archive nor reach any other file."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb
import polars as pl

from scopa_logs.store.connection import Database, Parameters
from scopa_logs.store.schema import TABLES
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr

_COLUMNS = """
    SELECT table_name AS "table", column_name AS "column", data_type AS type, comment
    FROM duckdb_columns() WHERE table_name IN (SELECT unnest($tables)) AND NOT internal
    ORDER BY list_position($tables, table_name), column_index
"""
# A type reaches polars intact if its name has a word of the first list and none of the second.
# Any other, such as INTERVAL, is read as its text.
_PLAIN_TYPES = ("BOOLEAN", "INT", "FLOAT", "DOUBLE", "DECIMAL", "VARCHAR", "DATE", "TIME", "STRUCT")
_AWKWARD_TYPES = ("INTERVAL", "ZONE", "UNION", "MAP", "BLOB", "UHUGE", "VARINT")


def describe(database: Database) -> pl.DataFrame:
    """A row for each column of the public tables."""
    return database.frame(_COLUMNS, {"tables": list(TABLES)})


def run_query(
    database: Database, query: str, parameters: Parameters = None, limit: int | None = None
) -> pl.DataFrame:
    """The result of a user's query, or its first `limit` rows. The database stays sealed."""
    database.seal()
    with _explaining_failures():
        _require_one_select(database, query)
        result = database.connection.sql(query, params=parameters)
        if limit:
            result = result.limit(limit)
        frame = database.to_frame(_fit_for_polars(result))
    return frame.rename(dict(zip(frame.columns, _distinct(result.columns), strict=True)))


def _require_one_select(database: Database, query: str) -> None:
    """The sealed, read-only connection is the guard. This only gives the clearer message."""
    statements = database.connection.extract_statements(query)
    if len(statements) != 1:
        raise ScopaError(tr("give one query, not {count}", count=len(statements)))
    if statements[0].type.name != "SELECT":
        raise ScopaError(tr("sql only reads: use load, remove and rename to change the archive"))


def _fit_for_polars(result: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    """The result with plain types, and numbered columns, since polars refuses a repeated name."""
    columns = []
    for number, column_type in enumerate(result.types, 1):
        if _is_plain(str(column_type)):
            columns.append(f"#{number} AS c{number}")
        else:
            columns.append(f"#{number}::VARCHAR AS c{number}")
    return result.project(", ".join(columns))


def _is_plain(type_name: str) -> bool:
    if any(word in type_name for word in _AWKWARD_TYPES):
        return False
    return any(word in type_name for word in _PLAIN_TYPES)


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
    except duckdb.InterruptException:
        raise
    except duckdb.PermissionException:
        raise ScopaError(tr("sql reads only the archive, and no other file")) from None
    except (duckdb.Error, pl.exceptions.PolarsError) as error:
        if "interrupted" in str(error).lower():
            raise KeyboardInterrupt from None
        # From `LINE` on, DuckDB only repeats the query.
        cause = str(error).split("LINE")[0].strip()
        raise ScopaError(tr("the query failed: {cause}", cause=cause)) from None
