"""DuckDB's faults in the user's terms.

Most have no exception of their own, and are told by their words. A user's paths and values can hold
any words, so each test first asks for the kind of exception, and leaves the archive's path out.
"""

import ctypes
import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from scopa_logs.support.archive_files import log_of
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.lock_files import NO_LOCKS, no_locks
from scopa_logs.support.messages import tr

# Windows' errors by their numbers.
_WINDOWS_IN_USE = {
    32: "The process cannot access the file because it is being used by another process",
    33: "The process cannot access the file because another process has locked a portion",
}
_WINDOWS_NO_ROOM = {
    39: "The disk is full",
    112: "There is not enough space on the disk",
    223: "The file size exceeds the limit allowed and cannot be saved",
    1295: "The requested file operation failed because the storage quota was exceeded",
}
_NO_LOCK = "Could not set lock on file"
_IN_USE = (_NO_LOCK, "File is already open in")
_NO_DATABASE = ("is not a valid DuckDB database file", "is an existing extension")
_FOREIGN_LOG = ("WAL does not match database file", "WAL checkpoint iteration does not match")
# A failed write arrives as one of these, by when it happens.
_FILE_FAULTS = (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException)


def in_use(name: str) -> ScopaError:
    return ScopaError(
        tr("{path} is in use by another program: try again when that has finished", path=name)
    )


def not_an_archive(name: str) -> ScopaError:
    return ScopaError(
        tr("{path} is not an archive: --db names a DuckDB file made by `load`", path=name)
    )


def disk_full(name: str) -> ScopaError:
    return ScopaError(
        tr(
            "{archive}: the disk is full. The games already stored are safe: "
            "make room and run again",
            archive=name,
        )
    )


def says_in_use(error: duckdb.Error, file: Path) -> bool:
    """Whether connecting failed because someone else has the file."""
    # These two are about a connection that this process has made without us.
    if isinstance(error, duckdb.ConnectionException | duckdb.ResourceInUseException):
        return True
    if _says_no_locks(error, file):
        return False
    return _says(error, file, *_IN_USE, *_windows_wordings(_WINDOWS_IN_USE))


def _says_no_locks(error: duckdb.Error, file: Path) -> bool:
    """DuckDB begins this as it does for a lock that someone has, and adds the system's words."""
    return _says(error, file, _NO_LOCK) and _says(error, file, *map(os.strerror, NO_LOCKS))


def says_no_database(error: duckdb.Error, file: Path) -> bool:
    """Whether connecting to read failed because the file is of another kind."""
    # DuckDB takes a JSON or CSV file for a database in memory, which cannot be read-only.
    return isinstance(error, duckdb.CatalogException) or _says(error, file, *_NO_DATABASE)


def _is_interruption(error: Exception) -> bool:
    if isinstance(error, duckdb.InterruptException):
        return True
    return type(error) is RuntimeError and str(error) == "Query interrupted"


@contextmanager
def explained(name: str, file: Path | None = None) -> Iterator[None]:
    """Reword the faults of the database that messages call `name`."""
    try:
        yield
    except (duckdb.Error, RuntimeError) as error:
        if _is_interruption(error):
            raise KeyboardInterrupt from None
        if not isinstance(error, duckdb.Error):
            raise
        raise _reworded(error, name, file) from None


def _reworded(error: duckdb.Error, name: str, file: Path | None) -> ScopaError:
    if file and _says(error, file, *(f": {wording}" for wording in _no_room_wordings())):
        return disk_full(name)
    if file and _says_no_locks(error, file):
        return no_locks(file.parent)
    if file and _says(error, file, *_FOREIGN_LOG):
        return ScopaError(
            tr(
                "{log} is left from another archive, or another copy of {archive}: "
                "move it away, and run again",
                log=log_of(file),
                archive=name,
            )
        )
    return ScopaError(tr("{archive}: {cause}", archive=name, cause=str(error).splitlines()[0]))


def _says(error: duckdb.Error, file: Path, *wordings: str) -> bool:
    message = str(error).replace(str(file), "")
    return isinstance(error, _FILE_FAULTS) and any(wording in message for wording in wordings)


def _no_room_wordings() -> list[str]:
    numbers = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)
    return [*map(os.strerror, numbers), *_windows_wordings(_WINDOWS_NO_ROOM)]


def _windows_wordings(in_english: dict[int, str]) -> list[str]:
    wordings = list(in_english.values())
    if sys.platform == "win32":
        # DuckDB passes on what Windows says, which is in the user's language.
        wordings += [ctypes.FormatError(number).strip() for number in in_english]
    return wordings
