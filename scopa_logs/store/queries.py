"""A user's own SQL, which can neither change the archive nor reach any other file."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb
import polars as pl

from scopa_logs.store.connection import Database, Parameters
from scopa_logs.store.schema import TABLES
from scopa_logs.support.errors import ScopaError

_COLUMNS = """
    SELECT table_name AS "table", column_name AS "column", data_type AS type, comment
    FROM duckdb_columns() WHERE table_name IN (SELECT unnest($tables)) AND NOT internal
    ORDER BY list_position($tables, table_name), column_index
"""
# Types that reach polars intact. Any other, such as INTERVAL, is read as its text.
_PLAIN = ("BOOLEAN", "INT", "FLOAT", "DOUBLE", "DECIMAL", "VARCHAR", "DATE", "TIME", "STRUCT")
_NOT_PLAIN = ("INTERVAL", "ZONE", "UNION", "MAP", "BLOB", "UHUGE", "VARINT")


def describe(database: Database) -> pl.DataFrame:
    return database.frame(_COLUMNS, {"tables": list(TABLES)})


def run_query(
    database: Database, query: str, parameters: Parameters = None, most: int | None = None
) -> pl.DataFrame:
    database.seal()
    with _refusals():
        statements = database.connection.extract_statements(query)
        if len(statements) != 1:
            raise ScopaError(f"give one query, not {len(statements)}")
        # The sealed, read-only connection is the guard. This only gives the clearer message.
        if statements[0].type.name != "SELECT":
            raise ScopaError("sql only reads: use load, remove and rename to change the archive")
        result = database.connection.sql(query, params=parameters)
        result = result.limit(most) if most else result
        names = _distinct(result.columns)
        picks = [
            f"#{at}{'' if _is_plain(str(kind)) else '::VARCHAR'} AS c{at}"
            for at, kind in enumerate(result.types, 1)
        ]
        frame = database.to_frame(result.project(", ".join(picks)))
    return frame.rename(dict(zip(frame.columns, names, strict=True)))


def _is_plain(kind: str) -> bool:
    return any(word in kind for word in _PLAIN) and not any(word in kind for word in _NOT_PLAIN)


def _distinct(columns: list[str]) -> list[str]:
    names: list[str] = []
    for column in columns:
        name, copy = column, 1
        while name in names:
            copy += 1
            name = f"{column}_{copy}"
        names.append(name)
    return names


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except duckdb.InterruptException:
        raise
    except duckdb.PermissionException:
        raise ScopaError("sql reads only the archive, and no other file") from None
    except (duckdb.Error, pl.exceptions.PolarsError) as error:
        if "interrupted" in str(error).lower():
            raise KeyboardInterrupt from None
        raise ScopaError(f"the query failed: {str(error).split('LINE')[0].strip()}") from None
