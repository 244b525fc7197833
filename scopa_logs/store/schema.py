"""The archive's schema. Version N is reached by running `migrations/00N.sql` on version N-1.

A released migration is never edited: a change is a new file.
"""

import json
import re
import zlib
from importlib import resources

import duckdb
from duckdb.func import FunctionNullHandling

from scopa_logs.replay.diagnosis.hints import diagnose
from scopa_logs.store.rows import replay_stored
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr

# The public views, with what a row of each is. Archives store these words, so they stay English.
TABLES = {
    "games": "A game",
    "seats": "A player in a game",
    "round_sides": "A side in a finished round",
    "round_scores": "A side in a finished round, with plays or from a scoresheet",
    "round_extras": "A point from a house rule, such as the napola, that a side won in a round",
    "plays": "A play",
    "problems": "A breach of the rules",
    "decisions": "A graded play that had a choice",
    "moves": "A legal move at a graded play",
}
_VIEW = re.compile(
    r"^CREATE (?:OR REPLACE )?VIEW (?P<name>\w+) AS SELECT$(?P<columns>.*?)^FROM",
    re.MULTILINE | re.DOTALL,
)
_COLUMN = re.compile(r"(?P<name>\w+),?  -- (?P<remark>.+)")


def migrations() -> list[str]:
    """The scripts, oldest first. Their number is the latest version."""
    files = resources.files(__package__).joinpath("migrations").iterdir()
    return [file.read_text("utf-8") for file in sorted(files, key=lambda file: file.name)]


def version_of(connection: duckdb.DuckDBPyConnection, name: str) -> int:
    """The schema version of the archive called `name`. A foreign or newer file is an error."""
    query = "SELECT value FROM _archive WHERE key = 'schema_version'"
    try:
        (stored,) = connection.sql(query).fetchall()[0]
        version = int(stored)
    except (duckdb.CatalogException, duckdb.BinderException, IndexError, ValueError):
        raise ScopaError(
            tr("{archive} is a DuckDB file, but not a scopa-logs archive", archive=name)
        ) from None
    latest = len(migrations())
    if version > latest:
        raise ScopaError(
            tr(
                "{archive} has schema version {version}, and this release reads up to {latest}: "
                "upgrade scopa-logs",
                archive=name,
                version=version,
                latest=latest,
            )
        )
    return version


def migrate(connection: duckdb.DuckDBPyConnection, version: int) -> None:
    """Bring an archive from `version` (0 for a new one) to the latest, all or nothing."""
    steps = migrations()
    if version == len(steps):
        return
    connection.create_function("header_of", _header_of, ["BLOB"], "VARCHAR")
    connection.create_function(
        "recipe_of",
        _recipe_of,
        ["BLOB", "VARCHAR", "INTEGER", "INTEGER"],
        "VARCHAR",
        null_handling=FunctionNullHandling.SPECIAL,
    )
    connection.begin()
    for script in steps[version:]:
        connection.execute(script)
        _store_comments(connection, script)
    connection.execute("INSERT OR REPLACE INTO _archive VALUES ('schema_version', ?)", [len(steps)])
    connection.commit()
    connection.remove_function("header_of")
    connection.remove_function("recipe_of")


def _header_of(record: bytes) -> str:
    """The first event of a record in `_records`, for a migration: SQL cannot unpack one."""
    events = zlib.decompress(record).decode()
    _, end = json.JSONDecoder().raw_decode(events, 1)
    return events[1:end]


def _recipe_of(record: bytes | None, code: str, round: int | None, ply: int | None) -> str | None:
    """For a migration: the values of a breach that was stored as its message alone."""
    if record is None:
        return None
    game = replay_stored(record)
    diagnose(game)
    errors = (one for one in game.errors if (one.code, one.round, one.ply) == (code, round, ply))
    return next((json.dumps(error.recipe) for error in errors), None)


def _store_comments(connection: duckdb.DuckDBPyConnection, script: str) -> None:
    """Store the remark beside each column of a view as that column's COMMENT."""
    statements = []
    for view in _VIEW.finditer(script):
        table = view["name"]
        statements.append(f"COMMENT ON VIEW {table} IS '{TABLES[table]}'")
        for column in _COLUMN.finditer(view["columns"]):
            remark = column["remark"].replace("'", "''")
            statements.append(f"COMMENT ON COLUMN {table}.{column['name']} IS '{remark}'")
    if statements:
        connection.execute(";".join(statements))
