"""A lock file that keeps other programs out, and the faults of taking one in the user's terms."""

import errno
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from scopa_logs.support.errors import ScopaError, cause_of
from scopa_logs.support.messages import tr

# How a file system says that it has no locks, as some network drives do.
NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP)


def no_locks(folder: Path) -> ScopaError:
    return ScopaError(
        tr(
            "{folder} is on a drive that cannot lock files, as some network drives cannot: "
            "work in a folder on this computer",
            folder=folder,
        )
    )


@contextmanager
def holding_lock(lock_file: Path, patience: float, busy: ScopaError) -> Iterator[None]:
    """Raises `busy` if another program keeps it for `patience` seconds."""
    # Imported here, since a question to the archive has no need of it.
    from filelock import FileLock, Timeout

    with ExitStack() as held:
        try:
            held.enter_context(FileLock(lock_file, timeout=patience, fallback_to_soft=False))
        except Timeout:
            raise busy from None
        except OSError as error:
            raise _explained(error, lock_file) from None
        held.callback(_tidy, lock_file)
        yield


def _explained(error: OSError, lock_file: Path) -> ScopaError:
    if error.errno in NO_LOCKS:
        _tidy(lock_file)
        return no_locks(lock_file.parent)
    if isinstance(error, PermissionError) and os.path.lexists(lock_file):
        return ScopaError(
            tr(
                "the lock file {path} belongs to another account. If nobody is using "
                "scopa-logs there now, delete it, or have that account do so",
                path=lock_file,
            )
        )
    cause = tr("the disk is full") if error.errno == errno.ENOSPC else cause_of(error)
    return ScopaError(tr("cannot write in {path}: {cause}", path=lock_file.parent, cause=cause))


def _tidy(lock_file: Path) -> None:
    """Remove the lock file while it is held: filelock starts anew on finding one deleted."""
    # Windows refuses, and there filelock removes it on release.
    with suppress(OSError):
        lock_file.unlink()
