"""Work spread over cores or a cluster, with results in the order of the work."""

import ctypes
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
from typing import TYPE_CHECKING, Protocol, TypeVar

from scopa_logs.support.language import Language, current_language, speaking

if TYPE_CHECKING:
    from multiprocessing.synchronize import Lock

Work = TypeVar("Work")
Done = TypeVar("Done")


class Mapper(Protocol):
    """The built-in `map`, or one that runs elsewhere."""

    def __call__(self, job: Callable[[Work], Done], work: Iterable[Work], /) -> Iterator[Done]: ...


# Jobs in flight beyond the workers' own, so that they go on while their results are being stored.
_SLACK = 32
# ProcessPoolExecutor refuses more.
_MOST_WORKERS_ON_WINDOWS = 61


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
            pending.append(executor.submit(_in_language, current_language(), job, item))
            if len(pending) >= ahead:
                yield _wait_for(pending.popleft())
        while pending:
            yield _wait_for(pending.popleft())
    finally:
        for future in pending:
            future.cancel()


def _in_language(language: Language, job: Callable[[Work], Done], item: Work) -> Done:
    # A thread or a spawned process would start in English.
    with speaking(language):
        return job(item)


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
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_WORKERS_ON_WINDOWS)
    forks = _is_safe_to_fork()
    context = multiprocessing.get_context("fork" if forks else "spawn")
    sys.stdout.flush()
    starting = context.Lock()
    pool = ProcessPoolExecutor(jobs, context, initializer=_set_up_worker, initargs=(starting,))
    try:
        if forks:
            _start_workers(pool, jobs, starting)
        else:
            # If any other thread takes Ctrl-C, Python raises it in this one, even in mid-start.
            with ThreadPoolExecutor(1) as thread:
                # An executor that is interrupted as it starts its thread does not wait for it.
                thread.submit(int).result()
                thread.submit(_start_workers, pool, jobs, starting).result()
        yield partial(in_order, pool, ahead=_SLACK + 2 * jobs)
    finally:
        pool.shutdown(cancel_futures=True)


def _is_safe_to_fork() -> bool:
    # /proc also shows the threads that libraries have started outside Python.
    return sys.platform == "linux" and len(list(Path("/proc/self/task").iterdir())) == 1


def _start_workers(pool: Executor, count: int, starting: "Lock") -> None:
    """Start them all now, out of reach of Ctrl-C, which would leave one half started."""
    # A job spawns a worker only if none is idle, and none is until `starting` is free.
    with _interrupts_held(), starting:
        for _ in range(count):
            pool.submit(int)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Keep Ctrl-C from this thread, and from the processes that it starts meanwhile."""
    if sys.platform == "win32":
        # Windows cannot hold it for later. It can only ignore it.
        set_handler = ctypes.windll.kernel32.SetConsoleCtrlHandler
        set_handler(None, True)
        restore = partial(set_handler, None, False)
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        restore = partial(signal.pthread_sigmask, signal.SIG_SETMASK, before)
    try:
        yield
    finally:
        restore()


def _set_up_worker(starting: "Lock") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    starting.acquire()
    starting.release()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
