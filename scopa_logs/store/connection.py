"""Opening an archive safely, and moving frames in and out of it."""

import os
import re
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from scopa_logs.store import schema
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.files import is_archive, scratch_beside
from scopa_logs.support.messages import tr

Parameters = Sequence[object] | Mapping[str, object] | None

LOCK_WAIT_SECONDS = 3.0
_RETRY_SECONDS = 0.05
_CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
}
# Users bring older DuckDB clients.
_FILE_CONFIG = _CONFIG | {"storage_compatibility_version": "v1.4.0"}
# Order matters: each setting must come before those that would forbid it.
_SEALING_SETTINGS = (
    "temp_directory = ''",
    "enable_external_access = false",
    "lock_configuration = true",
)
_WRITER_MEMORY = "512MB"
# DuckDB has no exceptions of their own for these, so they are told by their words.
_IN_USE = re.compile("lock|being used|already open|configuration")
_DISK_FULL = re.compile("No space left|File too large|quota")


class _ArrowStream:
    """Shows DuckDB a frame's Arrow stream alone, so that it does not look for pyarrow."""

    def __init__(self, frame: pl.DataFrame) -> None:
        self._frame = frame

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._frame.__arrow_c_stream__(requested_schema)


class Database:
    """An open archive. `name` is what messages call it.

    `rows`, `column` and `value` give Any, because only the query decides the types.
    """

    def __init__(self, connection: duckdb.DuckDBPyConnection, name: str) -> None:
        self.connection = connection
        self.name = name

    def rows(self, query: str, parameters: Parameters = None) -> list[tuple[Any, ...]]:
        return self.connection.execute(query, parameters).fetchall()

    def column(self, query: str, parameters: Parameters = None) -> list[Any]:
        """The result of a query for one column."""
        return [cell for (cell,) in self.rows(query, parameters)]

    def value(self, query: str, parameters: Parameters = None) -> Any:
        """The first cell of the result."""
        return self.rows(query, parameters)[0][0]

    def run(self, statement: str, parameters: Parameters = None) -> None:
        self.connection.execute(statement, parameters)

    def frame(self, query: str, parameters: Parameters = None) -> pl.DataFrame:
        return self.to_frame(self.connection.sql(query, params=parameters))

    @staticmethod
    def to_frame(result: duckdb.DuckDBPyRelation) -> pl.DataFrame:
        frame = pl.DataFrame(result)
        # DuckDB sums integers into decimals.
        sums = [name for name, dtype in frame.schema.items() if dtype == pl.Decimal(38, 0)]
        return frame.cast(dict.fromkeys(sums, pl.Int64))

    @contextmanager
    def showing(self, frame: pl.DataFrame) -> Iterator[None]:
        """Let queries in the block read `frame` as `_frame`."""
        # DuckDB refuses Arrow's null type, which polars gives to a column of only nulls.
        self.connection.register("_frame", _ArrowStream(frame.cast({pl.Null: pl.String})))
        yield
        self.connection.unregister("_frame")

    def insert(self, table: str, frame: pl.DataFrame) -> None:
        if frame.height:
            with self.showing(frame):
                self.run(f"INSERT INTO {table} BY NAME SELECT * FROM _frame")

    def delete(self, tables: Sequence[str], column: str, values: Sequence[object]) -> None:
        """Delete the rows of these tables whose `column` holds one of the `values`."""
        if values:
            with self.showing(pl.DataFrame({column: values})):
                for table in tables:
                    self.run(f"DELETE FROM {table} WHERE {column} IN (SELECT * FROM _frame)")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.connection.begin()
        try:
            yield
        except BaseException:
            with suppress(duckdb.Error):
                self.connection.rollback()
            raise
        self.connection.commit()

    def use_cores(self, count: int) -> None:
        self.run(f"SET threads = {count:d}")

    def seal(self) -> None:
        """From here on, no query can touch a file or change a setting."""
        if self.value("SELECT current_setting('lock_configuration')"):
            return
        for setting in _SEALING_SETTINGS:
            self.run(f"SET {setting}")


@contextmanager
def reading(path: Path, patience: float = LOCK_WAIT_SECONDS) -> Iterator[Database]:
    """The archive, shared with other readers. It waits `patience` seconds for a writer."""
    _require_archive(path)
    with _opened(path, read_only=True, patience=patience) as database:
        if schema.version_of(database.connection, str(path)) == len(schema.migrations()):
            yield database
            return
    # Opening an older archive for writing migrates it.
    with writing(path):
        pass
    with _opened(path, read_only=True, patience=patience) as database:
        yield database


@contextmanager
def writing(
    path: Path, create: bool = False, patience: float = LOCK_WAIT_SECONDS
) -> Iterator[Database]:
    """The archive, with all others kept out. It waits `patience` seconds for them to leave."""
    if create and not path.exists():
        _create(path)
    _require_archive(path)
    # Read-only first, so that a file that is not ours, or is newer, stays untouched.
    with _opened(path, read_only=True, patience=patience) as database:
        version = schema.version_of(database.connection, str(path))
    with _opened(path, read_only=False, patience=patience) as database:
        database.run(f"SET memory_limit = '{_WRITER_MEMORY}'")
        schema.migrate(database.connection, version)
        yield database


@contextmanager
def in_memory() -> Iterator[Database]:
    """An empty archive that is never saved, for questions to files that were not loaded."""
    with _explaining_faults(tr("the games")), duckdb.connect(config=_CONFIG) as connection:
        connection.execute("SET enable_progress_bar = false; SET temp_directory = ''")
        schema.migrate(connection, 0)
        yield Database(connection, tr("the given files"))


def _require_archive(path: Path) -> None:
    """DuckDB would open a JSON or CSV file as an empty database in memory, and save nothing."""
    if not path.exists():
        raise ScopaError(
            tr("there is no archive at {path}: fill one with `scopa-logs load PATH`", path=path)
        )
    try:
        is_duckdb_file = path.is_file() and is_archive(path)
    except OSError as error:
        raise ScopaError(
            tr("cannot read {path}: {cause}", path=path, cause=error.strerror)
        ) from None
    if not is_duckdb_file:
        raise ScopaError(
            tr("{path} is not an archive: --db names a DuckDB file made by `load`", path=path)
        )


def _create(path: Path) -> None:
    """Build the empty archive aside, so that no fault leaves half of one."""
    scratch = scratch_beside(path.resolve())
    try:
        scratch.parent.mkdir(parents=True, exist_ok=True)
        with _explaining_faults(str(path)), duckdb.connect(scratch, config=_FILE_CONFIG) as new:
            schema.migrate(new, 0)
            new.execute("CHECKPOINT")
        try:
            # Unlike a rename, a link never replaces an archive that has appeared meanwhile.
            os.link(scratch, path.resolve())
        except OSError:
            # Some file systems have no links.
            if not path.exists():
                scratch.rename(path.resolve())
    except OSError as error:
        raise ScopaError(
            tr("cannot create {path}: {cause}", path=path, cause=error.strerror)
        ) from None
    finally:
        for leftover in (scratch, Path(f"{scratch}.wal")):
            with suppress(OSError):
                leftover.unlink()


@contextmanager
def _opened(path: Path, read_only: bool, patience: float) -> Iterator[Database]:
    with _explaining_faults(str(path)), _connect(path, read_only, patience) as connection:
        # Another reader in this process may have sealed the settings.
        with suppress(duckdb.InvalidInputException):
            connection.execute("SET enable_progress_bar = false")
        yield Database(connection, str(path))


def _connect(path: Path, read_only: bool, patience: float) -> duckdb.DuckDBPyConnection:
    """DuckDB fails at once on a file that is in use, so it is asked until patience runs out."""
    deadline = time.monotonic() + patience
    while True:
        try:
            # An absolute path, which cannot be taken for `md:` or another service.
            return duckdb.connect(path.resolve(), read_only, _FILE_CONFIG)
        except (duckdb.IOException, duckdb.ConnectionException) as error:
            if not _IN_USE.search(str(error)):
                raise
        if time.monotonic() > deadline:
            raise ScopaError(
                tr(
                    "{path} is in use by another program: try again when that has finished",
                    path=path,
                )
            )
        time.sleep(_RETRY_SECONDS)


@contextmanager
def _explaining_faults(name: str) -> Iterator[None]:
    """Turn the database's faults into the user's terms."""
    try:
        yield
    except (duckdb.InterruptException, RuntimeError) as error:
        if "interrupted" not in str(error).lower():
            raise
        raise KeyboardInterrupt from None
    except duckdb.Error as error:
        if _DISK_FULL.search(str(error)):
            raise ScopaError(
                tr(
                    "{archive}: the disk is full. The games already stored are safe: "
                    "make room and run again",
                    archive=name,
                )
            ) from None
        cause = str(error).splitlines()[0]
        raise ScopaError(tr("{archive}: {cause}", archive=name, cause=cause)) from None
