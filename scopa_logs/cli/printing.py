"""Plain lines, paragraphs and progress bars. Tables go through `reports/terminal/`."""

import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager

from scopa_logs.jobs.progress import Advance
from scopa_logs.support.messages import tr
from scopa_logs.support.text import printable

_WIDTH = 80
_SECONDS_BETWEEN_REDRAWS = 0.1


def say(line: str) -> None:
    """Print a line of the result."""
    print(printable(line))


def remark(line: str) -> None:
    """Print a line that is no part of the result, on standard error."""
    sys.stdout.flush()
    print(printable(line), file=sys.stderr)


def print_paragraph(label: str, text: str, indent: int) -> None:
    first_line = label.ljust(indent)
    print(textwrap.fill(text, _WIDTH, initial_indent=first_line, subsequent_indent=" " * indent))


@contextmanager
def progress(label: str, total: int, wanted: bool = True) -> Iterator[Advance]:
    """Yields the function that advances the bar."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        # No refreshing thread, so that workers can still be forked.
        auto_refresh=False,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(label, total=total)
        drawn_at = 0.0

        def advance(done: int) -> None:
            nonlocal drawn_at
            bar.advance(task, done)
            if bar.get_time() - drawn_at > _SECONDS_BETWEEN_REDRAWS:
                drawn_at = bar.get_time()
                bar.refresh()

        yield advance


def warn_of_compiling() -> None:
    """From now on, say so before a wait for the compiler."""
    from scopa_logs.analysis.kernel.compiled import before_compiling

    before_compiling.add(_announce_compiling)


def _announce_compiling() -> None:
    remark(tr("Compiling the search. This takes about half a minute, the first time only."))
