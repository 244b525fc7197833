"""Work spread over cores or a cluster, with results in the order of the work."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Protocol, TypeVar

Work = TypeVar("Work")
Done = TypeVar("Done")


class Mapper(Protocol):
    """The built-in `map`, or one that runs elsewhere."""

    def __call__(self, job: Callable[[Work], Done], work: Iterable[Work], /) -> Iterator[Done]: ...


# Jobs in flight beyond the workers' own, so that they go on while their results are being stored.
_SLACK = 32


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def garbage_collection_paused() -> Iterator[None]:
    """For work that makes many small objects and few cycles, where collecting costs a tenth."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def batched(items: Iterable[Work], size: int) -> Iterator[list[Work]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def in_order(
    executor: Executor, job: Callable[[Work], Done], work: Iterable[Work], ahead: int
) -> Iterator[Done]:
    """`map(job, work)` on `executor`. Only `ahead` items are in flight, which bounds memory."""
    pending: deque[Future[Done]] = deque()
    try:
        for item in work:
            pending.append(executor.submit(job, item))
            if len(pending) >= ahead:
                yield _wait_for(pending.popleft())
        while pending:
            yield _wait_for(pending.popleft())
    finally:
        for future in pending:
            future.cancel()


def _wait_for(future: Future[Done]) -> Done:
    # In short waits: once polars is imported, Ctrl-C no longer breaks into a long one.
    while not future.done():
        wait([future], timeout=0.1)
    return future.result()


def in_threads(job: Callable[[Work], Done], work: Iterable[Work], jobs: int) -> Iterator[Done]:
    """`map(job, work)` in threads, for a job that spends its time outside the interpreter."""
    with threads(jobs) as pool:
        yield from in_order(pool, job, work, ahead=64 * jobs)


@contextmanager
def threads(jobs: int) -> Iterator[Executor]:
    """Leaving does not wait for jobs under way, which Ctrl-C cannot reach."""
    pool = ThreadPoolExecutor(jobs)
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


@contextmanager
def processes(jobs: int) -> Iterator[Mapper]:
    """A `map` that runs in `jobs` processes, or in this one when that is 1.

    Enter it early: forking saves each worker its imports, but is safe only with a single thread.
    """
    if jobs <= 1:
        yield map
        return
    context = multiprocessing.get_context("fork" if _is_safe_to_fork() else "spawn")
    sys.stdout.flush()
    pool = ProcessPoolExecutor(jobs, context, initializer=_start_worker)
    try:
        # The workers start with the first job, and Ctrl-C would leave that half done.
        with _interrupts_held():
            pool.submit(int)
        yield partial(in_order, pool, ahead=_SLACK + 2 * jobs)
    finally:
        pool.shutdown(cancel_futures=True)


def _is_safe_to_fork() -> bool:
    # /proc also shows the threads that libraries have started outside Python.
    return sys.platform == "linux" and len(list(Path("/proc/self/task").iterdir())) == 1


@contextmanager
def _interrupts_held() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
