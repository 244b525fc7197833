"""Where grading runs: on this machine's cores, or on a Dask cluster."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import NamedTuple

from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr
from scopa_logs.support.parallel import cores, threads

_CONNECT_SECONDS = 10
_BATCHES_PER_THREAD = 4
_RETRIES = 3


class Workers(NamedTuple):
    executor: Executor
    # How many batches to keep in flight, so that no thread waits for work.
    batches_ahead: int


@contextmanager
def executor_for(scheduler: str | None, jobs: int | None) -> Iterator[Workers]:
    """The cluster at the address `scheduler`, or else threads. Without `jobs`, all are used."""
    if scheduler is not None:
        with _cluster(scheduler, jobs) as workers:
            yield workers
        return
    # Threads suffice, since the kernel runs without the interpreter's lock.
    thread_count = jobs or cores()
    with threads(thread_count) as pool:
        yield Workers(pool, batches_ahead=_BATCHES_PER_THREAD * thread_count)


@contextmanager
def _cluster(address: str, jobs: int | None) -> Iterator[Workers]:
    if not address.strip():
        raise ScopaError(tr("--scheduler needs an address, such as tcp://127.0.0.1:8786"))
    try:
        import distributed
    except ImportError:
        raise ScopaError(
            tr(
                "--scheduler needs Dask: install scopa-logs with its cluster extra, "
                'as in pip install ".[cluster]"'
            )
        ) from None
    # Dask would log a lost scheduler as a page of tracebacks. The error below says enough.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ScopaError(
            tr("no Dask scheduler answers at {address}: {error}", address=address, error=error)
        ) from None
    with client:
        thread_count = sum(client.nthreads().values())
        if not thread_count:
            raise ScopaError(tr("the scheduler at {address} has no workers", address=address))
        try:
            executor = client.get_executor(pure=False, retries=_RETRIES)
            yield Workers(executor, batches_ahead=_BATCHES_PER_THREAD * (jobs or thread_count))
        except (distributed.KilledWorker, CancelledError, ImportError, OSError) as error:
            raise ScopaError(
                tr(
                    "the cluster failed ({error!r}). Finished games are kept: check that the "
                    "scheduler still runs and every worker has this version, and run again",
                    error=error,
                )
            ) from None
