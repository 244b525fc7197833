"""Telling an archive, and the files that go with it, from those that may be read or replaced."""

import os
from pathlib import Path
from stat import S_ISREG

from scopa_logs.support.turns import is_taken

DEFAULT_ARCHIVE = Path("scopa.duckdb")
_LOG_SUFFIX = ".wal"
_LOCK_SUFFIX = ".lock"
# DuckDB writes a file in multiples of this, unless a full disk cuts it short.
_PAGE_BYTES = 4096


def usual_archive() -> Path:
    """The one that a command means without `--db`."""
    return Path(os.environ.get("SCOPA_LOGS_DB") or DEFAULT_ARCHIVE)


def log_of(archive: Path) -> Path:
    """Where DuckDB keeps the changes that are not yet in the archive itself."""
    return archive.with_name(archive.name + _LOG_SUFFIX)


def lock_of(archive: Path) -> Path:
    return archive.with_name(f".{archive.name}{_LOCK_SUFFIX}")


def belongs_to_archive(path: str, thorough: bool = True) -> bool:
    """Whether `path` is an archive, or the log or lock of one. Those two need not exist.

    Unless `thorough`, it looks into no file whose size speaks against that.
    """
    if path.endswith(_LOG_SUFFIX) and _is_archive(path.removesuffix(_LOG_SUFFIX), thorough):
        return True
    if path.endswith(_LOCK_SUFFIX):
        name = Path(path).name.removeprefix(".").removesuffix(_LOCK_SUFFIX)
        archive = Path(path).parent / name
        if name and lock_of(archive) == Path(path) and _is_archive(str(archive), thorough):
            return True
    return _is_archive(path, thorough)


def _is_archive(path: str, thorough: bool) -> bool:
    """Opening an archive would drop this process's lock on it, so that is the last resort."""
    with is_taken(path) as taken:
        if taken:
            return True
        try:
            stat = os.stat(path)  # noqa: PTH116  A Path would cost more than the call.
        except (FileNotFoundError, NotADirectoryError):
            return False
        if not S_ISREG(stat.st_mode) or stat.st_size < _PAGE_BYTES:
            return False
        if path.lower().endswith(".duckdb"):
            return True
        return (thorough or stat.st_size % _PAGE_BYTES == 0) and _has_signature(path)


def _has_signature(path: str) -> bool:
    with Path(path).open("rb") as file:
        return file.read(12)[8:] == b"DUCK"
