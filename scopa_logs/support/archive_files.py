"""Telling an archive from the files that may be read or replaced, and taking turns with it."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from stat import S_ISREG

DEFAULT_ARCHIVE = Path("scopa.duckdb")
_LOG_SUFFIX = ".wal"
_LOCK_SUFFIX = ".lock"
# DuckDB writes a file in multiples of this, unless a full disk cuts it short.
_PAGE_BYTES = 4096
# Once polars is imported, Ctrl-C no longer breaks into a long wait.
_WAKE_SECONDS = 0.1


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


# How the threads of this process take turns with a file: readers together, a writer alone.
#
# The system's locks cannot do this. DuckDB's belongs to the whole process, which loses it on
# closing any descriptor of the file. So the turns also say which files must not be opened.


class HeldByThisThread(Exception):
    """The turn would never come, since the thread is in its own way."""


@dataclass(eq=False)
class _Turn:
    real_path: str
    is_exclusive: bool
    thread: int = field(default_factory=threading.get_ident)

    def excludes(self, other: "_Turn") -> bool:
        if self.real_path == other.real_path:
            return self.is_exclusive or other.is_exclusive
        # Under two names even readers would have a descriptor each. A file that is yet to be made
        # has only its name to go by.
        names_match = self.real_path.casefold() == other.real_path.casefold()
        return names_match or _is_same_file(self.real_path, other.real_path)


# The turns that are under way or awaited, in order of arrival.
_turns: list[_Turn] = []
_changed = threading.Condition()


@contextmanager
def turn_with(real_path: str, exclusive: bool) -> Iterator[None]:
    """Wait, for however long, for the threads that came earlier and cannot share the file."""
    turn = _Turn(real_path, exclusive)
    try:
        with _changed:
            _turns.append(turn)
            _wait_for(turn)
        yield
    finally:
        with _changed:
            if turn in _turns:
                _turns.remove(turn)
            _changed.notify_all()


def _wait_for(turn: _Turn) -> None:
    earlier = _turns[:-1]
    own = [other for other in earlier if other.thread == turn.thread]
    if any(turn.excludes(other) for other in own):
        raise HeldByThisThread
    if any(other.real_path == turn.real_path for other in own):
        # It is reading already, and a writer that came since is waiting for it.
        return
    while any(other in _turns and turn.excludes(other) for other in earlier):
        _changed.wait(_WAKE_SECONDS)


@contextmanager
def is_taken(path: str) -> Iterator[bool]:
    """Whether a thread has a turn with this file. If not, none gets one before the block ends."""
    with _changed:
        yield any(_is_same_file(path, turn.real_path) for turn in _turns)


def _is_same_file(path: str, other: str) -> bool:
    try:
        stat, other_stat = os.stat(path), os.stat(other)  # noqa: PTH116
    except OSError:
        return False
    if not stat.st_ino:
        # Some file systems number no files.
        return os.path.realpath(path) == os.path.realpath(other)
    return os.path.samestat(stat, other_stat)


def _start_afresh() -> None:
    """A forked process has none of the threads that would end these turns."""
    global _changed
    _changed = threading.Condition()
    _turns.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_afresh)
