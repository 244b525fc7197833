"""The archive's schema. Version N is reached by running `migrations/00N.sql` on version N-1.

A released migration is never edited: a change is a new file.
"""

import re
from importlib import resources

import duckdb

from scopa_logs.support.errors import ScopaError

TABLES = {
    "games": "A game",
    "seats": "A player in a game",
    "round_sides": "A side in a finished round",
    "plays": "A play",
    "problems": "A breach of the rules",
    "decisions": "A graded play that had a choice",
}
_VIEW = re.compile(r"^CREATE (?:OR REPLACE )?VIEW (\w+) AS SELECT$(.*?)^FROM", re.M | re.S)
_COLUMN = re.compile(r"(\w+),?  -- (.+)")


def migrations() -> list[str]:
    files = resources.files(__package__).joinpath("migrations").iterdir()
    return [file.read_text("utf-8") for file in sorted(files, key=lambda file: file.name)]


def version_of(connection: duckdb.DuckDBPyConnection, name: str) -> int:
    try:
        found = connection.sql("SELECT value FROM _archive WHERE key = 'schema_version'").fetchall()
        version = int(found[0][0])
    except (duckdb.CatalogException, duckdb.BinderException, IndexError, ValueError):
        raise ScopaError(f"{name} is a DuckDB file, but not a scopa-logs archive") from None
    if version > len(migrations()):
        raise ScopaError(
            f"{name} has schema version {version}, and this release reads up to "
            f"{len(migrations())}: upgrade scopa-logs"
        )
    return version


def migrate(connection: duckdb.DuckDBPyConnection, version: int) -> None:
    """Bring an archive from `version` (0 for a new one) to the latest, all or nothing."""
    steps = migrations()
    if version == len(steps):
        return
    connection.begin()
    for script in steps[version:]:
        connection.execute(script)
        _comment(connection, script)
    connection.execute("INSERT OR REPLACE INTO _archive VALUES ('schema_version', ?)", [len(steps)])
    connection.commit()


def _comment(connection: duckdb.DuckDBPyConnection, script: str) -> None:
    """Store the remark beside each column of a view as that column's COMMENT."""
    statements = []
    for view, columns in _VIEW.findall(script):
        statements.append(f"COMMENT ON VIEW {view} IS '{TABLES[view]}'")
        for column, remark in _COLUMN.findall(columns):
            text = remark.replace("'", "''")
            statements.append(f"COMMENT ON COLUMN {view}.{column} IS '{text}'")
    if statements:
        connection.execute(";".join(statements))
