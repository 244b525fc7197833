"""Who has an archive when. There are three guards, always taken in this order:

| Guard | Between | Whoever comes second |
|---|---|---|
| A turn, of `support/turns.py` | The threads of this process | Waits as long as it takes |
| The lock file | Writers, from making the file to deleting it | Waits until its deadline |
| DuckDB's own lock | A writer and any other process, also other clients | The same |

Readers need no lock file, and so can read in a folder where they may not write.
"""

import errno
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from scopa_logs.store import faults
from scopa_logs.support.archive_files import lock_of
from scopa_logs.support.errors import ScopaError, cause_of
from scopa_logs.support.messages import tr
from scopa_logs.support.turns import HeldByThisThread, turn_with


@contextmanager
def among_threads(file: Path, name: str, exclusive: bool) -> Iterator[None]:
    try:
        with turn_with(str(file), exclusive):
            yield
    except HeldByThisThread:
        raise ScopaError(
            tr("{path} is in use by the code that made this call", path=name)
        ) from None


@contextmanager
def among_writers(file: Path, name: str, patience: float) -> Iterator[None]:
    # Imported here, since a question to the archive has no need of it.
    from filelock import FileLock, Timeout

    with ExitStack() as held:
        try:
            held.enter_context(FileLock(lock_of(file), timeout=patience))
        except Timeout:
            raise faults.in_use(name) from None
        except OSError as error:
            if error.errno == errno.ENOSPC:
                raise faults.disk_full(name) from None
            raise ScopaError(
                tr("cannot write in {path}: {cause}", path=file.parent, cause=cause_of(error))
            ) from None
        held.callback(_tidy, lock_of(file))
        yield


def _tidy(lock_file: Path) -> None:
    """Remove the lock file while it is held: filelock starts anew on finding one deleted."""
    # Windows refuses, and there filelock removes it on release.
    with suppress(OSError):
        lock_file.unlink()
