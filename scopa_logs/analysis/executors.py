"""Where grading runs: on this machine's cores, or on a Dask cluster."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial

from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr
from scopa_logs.support.parallel import Mapper, cores, in_order, processes, threads

_CONNECT_SECONDS = 10
# A worker that was started with its scheduler takes a moment to join it.
_WORKER_SECONDS = 10
# In flight, so that no thread waits for work.
_BATCHES_PER_THREAD = 4
# Fewer are graded sooner than processes can start and pay for themselves.
_PROCESSES_FROM_GAMES = 400
_RETRIES = 3


@contextmanager
def on_threads(jobs: int | None) -> Iterator[Mapper]:
    """The kernel runs without the interpreter's lock. Without `jobs`, all cores are used."""
    thread_count = jobs or cores()
    with threads(thread_count) as pool:
        yield partial(in_order, pool, ahead=_BATCHES_PER_THREAD * thread_count)


def on_this_machine(effort: str, games: int, jobs: int | None) -> AbstractContextManager[Mapper]:
    """At quick effort half of the work is Python, which only processes can share out."""
    if effort == "quick" and games >= _PROCESSES_FROM_GAMES:
        return processes(jobs or cores())
    return on_threads(jobs)


@contextmanager
def on_cluster(address: str, jobs: int | None) -> Iterator[Mapper]:
    """Without `jobs`, all of its threads are used."""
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
        with suppress(TimeoutError):
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        thread_count = sum(client.nthreads().values())
        if not thread_count:
            raise ScopaError(tr("the scheduler at {address} has no workers", address=address))
        try:
            executor = client.get_executor(pure=False, retries=_RETRIES)
            yield partial(in_order, executor, ahead=_BATCHES_PER_THREAD * (jobs or thread_count))
        except (distributed.KilledWorker, CancelledError, ImportError, OSError) as error:
            raise ScopaError(
                tr(
                    "the cluster failed ({error!r}). Finished games are kept: check that the "
                    "scheduler still runs and every worker has this version, and run again",
                    error=error,
                )
            ) from None
