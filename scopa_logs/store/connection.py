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

Parameters = Sequence[object] | Mapping[str, object] | None

LOCK_WAIT_SECONDS = 3.0
_CONFIG: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
}
# Users bring older DuckDB clients.
_STORAGE = {"storage_compatibility_version": "v1.4.0"}
# Order matters: each setting must come before those that would forbid it.
_SEALED = (
    "temp_directory = ''",
    "enable_external_access = false",
    "lock_configuration = true",
)
_WRITER_MEMORY = "512MB"


class _Stream:
    """Shows DuckDB a frame's Arrow stream alone, so that it does not look for pyarrow."""

    def __init__(self, frame: pl.DataFrame) -> None:
        self._frame = frame

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._frame.__arrow_c_stream__(requested_schema)


class Database:
    def __init__(self, connection: duckdb.DuckDBPyConnection, name: str) -> None:
        self.connection, self.name = connection, name

    def rows(self, query: str, parameters: Parameters = None) -> list[tuple[Any, ...]]:
        return self.connection.execute(query, parameters).fetchall()

    def value(self, query: str, parameters: Parameters = None) -> Any:
        return self.rows(query, parameters)[0][0]

    def run(self, statement: str, parameters: Parameters = None) -> None:
        self.connection.execute(statement, parameters)

    def frame(self, query: str, parameters: Parameters = None) -> pl.DataFrame:
        return self.to_frame(self.connection.sql(query, params=parameters))

    @staticmethod
    def to_frame(result: duckdb.DuckDBPyRelation) -> pl.DataFrame:
        frame = pl.DataFrame(result)
        # DuckDB sums integers into decimals.
        whole = [name for name, kind in frame.schema.items() if kind == pl.Decimal(38, 0)]
        return frame.cast(dict.fromkeys(whole, pl.Int64))

    @contextmanager
    def showing(self, frame: pl.DataFrame) -> Iterator[None]:
        """Let queries in the block read `frame` as `_frame`."""
        # DuckDB refuses Arrow's null type, which polars gives to a column of only nulls.
        self.connection.register("_frame", _Stream(frame.cast({pl.Null: pl.String})))
        yield
        self.connection.unregister("_frame")

    def insert(self, table: str, frame: pl.DataFrame) -> None:
        if frame.height:
            with self.showing(frame):
                self.run(f"INSERT INTO {table} BY NAME SELECT * FROM _frame")

    def delete(self, tables: Sequence[str], column: str, values: Sequence[object]) -> None:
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
        for setting in _SEALED:
            self.run(f"SET {setting}")


@contextmanager
def reading(path: Path, patience: float = LOCK_WAIT_SECONDS) -> Iterator[Database]:
    _check(path)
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
    if create and not path.exists():
        _create(path)
    _check(path)
    # Read-only first, so that a file that is not ours, or is newer, stays untouched.
    with _opened(path, read_only=True, patience=patience) as database:
        version = schema.version_of(database.connection, str(path))
    with _opened(path, read_only=False, patience=patience) as database:
        database.run(f"SET memory_limit = '{_WRITER_MEMORY}'")
        schema.migrate(database.connection, version)
        yield database


@contextmanager
def in_memory() -> Iterator[Database]:
    with _explained("the games"), duckdb.connect(config=_CONFIG) as connection:
        connection.execute("SET enable_progress_bar = false; SET temp_directory = ''")
        schema.migrate(connection, 0)
        yield Database(connection, "the given files")


def _check(path: Path) -> None:
    """DuckDB would open a JSON or CSV file as an empty database in memory, and save nothing."""
    if not path.exists():
        raise ScopaError(f"there is no archive at {path}: fill one with `scopa-logs load PATH`")
    try:
        ours = path.is_file() and is_archive(path)
    except OSError as error:
        raise ScopaError(f"cannot read {path}: {error.strerror}") from None
    if not ours:
        raise ScopaError(f"{path} is not an archive: --db names a DuckDB file made by `load`")


def _create(path: Path) -> None:
    """Build the empty archive aside, so that no fault leaves half of one."""
    scratch = scratch_beside(path.resolve())
    try:
        scratch.parent.mkdir(parents=True, exist_ok=True)
        with _explained(str(path)), duckdb.connect(scratch, config=_CONFIG | _STORAGE) as new:
            schema.migrate(new, 0)
            new.execute("CHECKPOINT")
        try:
            # Unlike a rename, a link never replaces an archive that has appeared meanwhile.
            os.link(scratch, path.resolve())
        except OSError:
            if not path.exists():
                scratch.rename(path.resolve())
    except OSError as error:
        raise ScopaError(f"cannot create {path}: {error.strerror}") from None
    finally:
        for leftover in (scratch, Path(f"{scratch}.wal")):
            with suppress(OSError):
                leftover.unlink()


@contextmanager
def _opened(path: Path, read_only: bool, patience: float) -> Iterator[Database]:
    deadline = time.monotonic() + patience
    with _explained(str(path)):
        while True:
            try:
                # An absolute path, which cannot be taken for `md:` or another service.
                connection = duckdb.connect(path.resolve(), read_only, _CONFIG | _STORAGE)
                break
            except (duckdb.IOException, duckdb.ConnectionException) as error:
                if not re.search("lock|being used|already open|configuration", str(error)):
                    raise
                if time.monotonic() > deadline:
                    raise ScopaError(
                        f"{path} is in use by another program: try again when that has finished"
                    ) from None
                time.sleep(0.05)
        with connection:
            with suppress(duckdb.InvalidInputException):  # Sealed by another reader of ours.
                connection.execute("SET enable_progress_bar = false")
            yield Database(connection, str(path))


@contextmanager
def _explained(name: str) -> Iterator[None]:
    """Turn the database's faults into the user's terms."""
    try:
        yield
    except (duckdb.InterruptException, RuntimeError) as error:
        if "interrupted" not in str(error).lower():
            raise
        raise KeyboardInterrupt from None
    except duckdb.Error as error:
        cause = str(error).splitlines()[0]
        if re.search("No space left|File too large|quota", str(error)):
            cause = "the disk is full. The games already stored are safe: make room and run again"
        raise ScopaError(f"{name}: {cause}") from None
