"""Opening the games that a command is about, and printing its tables."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from scopa_logs.cli.options import Origin, Output, remark
from scopa_logs.cli.progress import progress
from scopa_logs.cli.records import no_games
from scopa_logs.notation.record import ReadOptions
from scopa_logs.notation.sources import Source, found
from scopa_logs.replay.problems import Problem
from scopa_logs.reports import exports
from scopa_logs.reports.verdict import passed_over, problem_text
from scopa_logs.store import connection, loading
from scopa_logs.store.connection import Database
from scopa_logs.store.games import require_games
from scopa_logs.support.text import counted

_PROBLEMS_SHOWN = 3


@contextmanager
def opened(origin: Origin, may_be_empty: bool = False) -> Iterator[Database]:
    if not origin.from_:
        with connection.reading(origin.db) as database:
            if not may_be_empty:
                require_games(database)
            yield database
        return
    errors: list[Problem] = []

    def keep_first(problems: list[Problem]) -> None:
        faults = [problem for problem in problems if problem.severity == "error"]
        errors.extend(faults[: _PROBLEMS_SHOWN - len(errors)])

    with connection.in_memory() as database:
        with found(origin.from_) as sources:
            loaded = load_with_bar(database, sources, origin.options(), "ask", None, keep_first)
        if not loaded.complete:
            sys.stderr.writelines(map(problem_text, errors))
        if left_out := loaded.broken + loaded.refused:
            remark(f"Left out {counted(left_out, 'game')}: `scopa-logs validate` shows why.")
        if not loaded.games:
            raise no_games(origin.from_)
        require_games(database)
        yield database


def load_with_bar(
    database: Database,
    sources: list[Source],
    options: ReadOptions,
    conflicts: loading.Conflicts,
    jobs: int | None,
    show: Callable[[list[Problem]], None],
) -> loading.Loaded:
    with progress("Loading", sum(source.size for source in sources)) as advance:

        def report(problems: list[Problem], done: int) -> None:
            show(problems)
            advance(done)

        loaded = loading.load(database, sources, options, conflicts, jobs, report)
    for line in (*passed_over(loaded.tally), *(f"refused: {one}." for one in loaded.refusals)):
        remark(line)
    return loaded


def export(out: Output, tables: Mapping[str, pl.DataFrame]) -> None:
    """Write the tables in a form for programs: anything but the terminal's."""
    if out.output is None or out.output == Path("-"):
        sys.stdout.flush()
        form = "csv" if out.format == "table" else out.format
        exports.write(next(iter(tables.values())), form, sys.stdout.buffer, sys.stdout.isatty())
    else:
        exports.save(tables, out.output, exports.format_for(out.output, out.format))
        remark(f"Wrote {out.output}")
