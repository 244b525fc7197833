"""Progress bars, on standard error and only on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from scopa_logs.cli.printing import remark


@contextmanager
def progress(label: str, total: int, wanted: bool = True) -> Iterator[Callable[[int], None]]:
    """Yields the function that advances the bar."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # No refreshing thread, so that workers can still be forked.
    console = Console(stderr=True, soft_wrap=True)
    redirect = sys.stdout.isatty()
    with Progress(
        console=console, transient=True, auto_refresh=False, redirect_stdout=redirect
    ) as bar:
        task, shown_at = bar.add_task(label, total=total), 0.0

        def advance(done: int) -> None:
            nonlocal shown_at
            bar.advance(task, done)
            if bar.get_time() - shown_at > 0.1:
                shown_at = bar.get_time()
                bar.refresh()

        yield advance


def warn_of_compiling() -> None:
    from scopa_logs.analysis.kernel.compiled import is_cached

    if not is_cached():
        remark("Compiling the search. This takes about half a minute, the first time only.")
