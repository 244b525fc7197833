"""Who has an archive when. There are three guards, always taken in this order:

| Guard | Between | Whoever comes second |
|---|---|---|
| A turn, of `support/turns.py` | The threads of this process | Waits as long as it takes |
| The lock file | Writers, from making the file to deleting it | Waits until its deadline |
| DuckDB's own lock | A writer and any other process, also other clients | The same |

Readers need no lock file, and so can read in a folder where they may not write.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from scopa_logs.store import faults
from scopa_logs.support.archive_files import lock_of
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.lock_files import holding_lock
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


def among_writers(file: Path, name: str, patience: float) -> AbstractContextManager[None]:
    return holding_lock(lock_of(file), patience, busy=faults.in_use(name))
