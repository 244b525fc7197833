"""Opening an archive safely, and moving frames in and out of it.

Three guards decide who has an archive when. They are always taken in this order:

| Guard | Between | Whoever comes second |
|---|---|---|
| A turn, of `support/archive_files.py` | The threads of this process | Waits for its turn |
| The lock file | Writers, from making the file to deleting it | Waits until its deadline |
| DuckDB's own lock | A writer and any other process, also other clients | The same |

Readers need no lock file, and so can read in a folder where they may not write.
"""

import os
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

import polars as pl
import duckdb

from scopa_logs.store import faults, schema
from scopa_logs.support.archive_files import HeldByThisThread, lock_of, log_of, turn_with
from scopa_logs.support.errors import ScopaError, cause_of
from scopa_logs.support.files import scratch_beside
from scopa_logs.support.lock_files import holding_lock
from scopa_logs.support.messages import tr

Parameters = Sequence[object] | Mapping[str, object] | None

LOCK_WAIT_SECONDS = 3.0
# A reader that only tidies up after a kill can do without.
_FOLDING_WAIT_SECONDS = 1.0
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
# The readers of one process share their settings.
_sealing = threading.Lock()


class _ArrowStream:
    """Shows DuckDB a frame's Arrow stream alone, so that it does not look for pyarrow."""

    def __init__(self, frame: pl.DataFrame) -> None:
        self.frame = frame

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.frame.__arrow_c_stream__(requested_schema)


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
        # DuckDB sums integers into decimals, which only the largest sums need.
        sums = [column for column in frame if column.dtype == pl.Decimal(38, 0)]
        return frame.with_columns(column.cast(pl.Int64) for column in sums if _fits_int64(column))

    @contextmanager
    def showing(self, frame: pl.DataFrame) -> Iterator[None]:
        """Let queries in the block read `frame` as `_frame`."""
        # DuckDB refuses Arrow's null type, which polars gives to a column of only nulls.
        stream = _ArrowStream(frame.cast({pl.Null: pl.String}))
        self.connection.register("_frame", stream)
        yield
        self.connection.unregister("_frame")
        # DuckDB holds on to the stream until its transaction ends, which is a whole load.
        stream.frame = pl.DataFrame()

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
        with _sealing:
            if not self.value("SELECT current_setting('lock_configuration')"):
                for setting in _SEALING_SETTINGS:
                    self.run(f"SET {setting}")


def _fits_int64(column: pl.Series) -> bool:
    return column.cast(pl.Int64, strict=False).null_count() == column.null_count()


@contextmanager
def reading(path: Path, patience: float = LOCK_WAIT_SECONDS) -> Iterator[Database]:
    """The archive, shared with other readers. It waits `patience` seconds for a writing program."""
    file, name = _real(path), str(path)
    with _shared(file, name, patience) as database:
        is_current = schema.version_of(database.connection, name) == len(schema.migrations())
        # No writer is at work now, so a log is one that a killed writer has left.
        if is_current and not log_of(file).exists():
            yield database
            return
    # Opening it for writing migrates an older archive, and folds the log into the file.
    if is_current:
        # Where that cannot be done, as in a read-only folder, DuckDB reads the log as it is.
        with suppress(ScopaError), writing(path, patience=_FOLDING_WAIT_SECONDS):
            pass
    else:
        with writing(path, patience=patience):
            pass
    with _shared(file, name, patience) as database:
        yield database


@contextmanager
def writing(
    path: Path,
    create: bool = False,
    patience: float = LOCK_WAIT_SECONDS,
    *,
    keep_empty: bool = True,
) -> Iterator[Database]:
    """The archive, with all others kept out. It waits `patience` seconds for other programs.

    When the block has ended well, its changes are in the file itself. Without `keep_empty`, an
    archive that this very call has created is deleted again unless it holds a game.
    """
    file, name = _real(path), str(path)
    with among_threads(file, name, exclusive=True):
        if not create or (file.exists() and not file.is_file()):
            # Already here, so that a mistaken path makes no folder and no lock file.
            _require_file(file, name)
        deadline = time.monotonic() + patience
        with among_writers(file, name, patience):
            is_new = create and not file.exists()
            if is_new:
                _create(file, name)
            may_have_to_go = is_new and not keep_empty
            try:
                with _exclusive(file, name, deadline) as database:
                    yield database
                    # Asking now saves opening the archive again.
                    may_have_to_go = may_have_to_go and not _has_games(database)
            finally:
                if may_have_to_go:
                    _delete_if_empty(file, name)


@contextmanager
def in_memory() -> Iterator[Database]:
    """An empty archive that is never saved, for questions to files that were not loaded."""
    with faults.explained(tr("the games")), duckdb.connect(config=_CONFIG) as connection:
        connection.execute("SET enable_progress_bar = false; SET temp_directory = ''")
        schema.migrate(connection, 0)
        yield Database(connection, tr("the given files"))


def _real(path: Path) -> Path:
    """One name for an archive's symlinks. Being absolute, it cannot be taken for `md:` or such."""
    return Path(os.path.realpath(path))


@contextmanager
def _shared(file: Path, name: str, patience: float) -> Iterator[Database]:
    with (
        among_threads(file, name, exclusive=False),
        _opened(file, name, time.monotonic() + patience, read_only=True) as database,
    ):
        yield database


@contextmanager
def _exclusive(file: Path, name: str, deadline: float) -> Iterator[Database]:
    # Read-only first, so that a file that is not ours, or is newer, stays untouched.
    with _opened(file, name, deadline, read_only=True) as database:
        schema.version_of(database.connection, name)
    with _opened(file, name, deadline, read_only=False) as database:
        database.run(f"SET memory_limit = '{_WRITER_MEMORY}'")
        schema.migrate(database.connection, schema.version_of(database.connection, name))
        yield database
        # Closing does this too, but keeps quiet if it fails.
        database.run("CHECKPOINT")


def _require_file(file: Path, name: str) -> None:
    if not file.exists():
        _require_no_log(file, name)
        raise ScopaError(
            tr("there is no archive at {path}: fill one with `scopa-logs load PATH`", path=name)
        )
    if not file.is_file():
        raise faults.not_an_archive(name)


def _require_no_log(file: Path, name: str) -> None:
    """A log without its archive may hold the only copy of some games, so the user decides."""
    if log_of(file).exists():
        raise ScopaError(
            tr(
                "{path} is gone, but its latest changes are still in {log}. If you moved the "
                "archive, move it back and run again. If you deleted it, delete that file too",
                path=name,
                log=log_of(file),
            )
        )


def _create(file: Path, name: str) -> None:
    """Build the empty archive aside, so that no fault leaves half of one."""
    _require_no_log(file, name)
    scratch = scratch_beside(file)
    try:
        with faults.explained(name, scratch), duckdb.connect(scratch, config=_FILE_CONFIG) as new:
            schema.migrate(new, 0)
            new.execute("CHECKPOINT")
        try:
            # Unlike a rename, a link never replaces a file that another client has made meanwhile.
            os.link(scratch, file)
        except OSError:
            # Some file systems have no links.
            if not file.exists():
                scratch.rename(file)
    except OSError as error:
        raise ScopaError(
            tr("cannot create {path}: {cause}", path=name, cause=cause_of(error))
        ) from None
    finally:
        for leftover in (scratch, log_of(scratch)):
            with suppress(OSError):
                leftover.unlink()


def _has_games(database: Database) -> bool:
    return bool(database.value("SELECT count(*) FROM _games"))


def _delete_if_empty(file: Path, name: str) -> None:
    """In any doubt the archive stays, and so it does if someone has it open."""
    with suppress(ScopaError, OSError):
        with _opened(file, name, deadline=0, read_only=False) as database:
            if _has_games(database):
                return
        file.unlink()
        log_of(file).unlink(missing_ok=True)


@contextmanager
def _opened(file: Path, name: str, deadline: float, read_only: bool) -> Iterator[Database]:
    with faults.explained(name, file), _connect(file, name, deadline, read_only) as connection:
        # Another reader in this process may have sealed the settings.
        with suppress(duckdb.InvalidInputException):
            connection.execute("SET enable_progress_bar = false")
        yield Database(connection, name)


def _connect(file: Path, name: str, deadline: float, read_only: bool) -> duckdb.DuckDBPyConnection:
    """DuckDB fails at once on a file that is in use, so it is asked until the deadline."""
    while True:
        _require_file(file, name)
        try:
            return duckdb.connect(file, read_only, _FILE_CONFIG)
        except duckdb.Error as error:
            if faults.says_no_database(error, file):
                raise faults.not_an_archive(name) from None
            if not faults.says_in_use(error, file):
                raise
        if time.monotonic() > deadline:
            raise faults.in_use(name)
        time.sleep(_RETRY_SECONDS)


@contextmanager
def among_threads(file: Path, name: str, exclusive: bool) -> Iterator[None]:
    try:
        with turn_with(str(file), exclusive):
            yield
    except HeldByThisThread:
        raise ScopaError(
            tr("{path} is in use by the code that made this call", path=name)
        ) from None


def among_writers(file: Path, name: str, patience: float) -> AbstractContextManager[None]:
    return holding_lock(lock_of(file), patience, busy=faults.in_use(name))
