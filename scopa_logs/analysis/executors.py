"""Where grading runs: on this machine's cores, or on a Dask cluster."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager

from scopa_logs.support.errors import ScopaError
from scopa_logs.support.parallel import cores, threads

_CONNECT_SECONDS = 10
_AHEAD_PER_THREAD = 4
_RETRIES = 3


@contextmanager
def executor_for(scheduler: str | None, jobs: int | None) -> Iterator[tuple[Executor, int]]:
    """An executor, and how many batches to keep in flight on it."""
    if scheduler is not None:
        with _cluster(scheduler) as (executor, slots):
            yield executor, _AHEAD_PER_THREAD * (jobs or slots)
        return
    # Threads suffice, since the kernel runs without the interpreter's lock.
    with threads(jobs or cores()) as pool:
        yield pool, _AHEAD_PER_THREAD * (jobs or cores())


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    if not address.strip():
        raise ScopaError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    try:
        import distributed
    except ImportError:
        raise ScopaError(
            "--scheduler needs Dask: install scopa-logs with its cluster extra, "
            'as in pip install ".[cluster]"'
        ) from None
    # Dask would log a lost scheduler as a page of tracebacks. The error below says enough.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ScopaError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        slots = sum(client.nthreads().values())
        if not slots:
            raise ScopaError(f"the scheduler at {address} has no workers")
        try:
            yield client.get_executor(pure=False, retries=_RETRIES), slots
        except (distributed.KilledWorker, CancelledError, ImportError, OSError) as error:
            raise ScopaError(
                f"the cluster failed ({error!r}). Finished games are kept: check that the "
                "scheduler still runs and every worker has this version, and run again"
            ) from None
