"""Loading files with a progress bar, into the archive or into memory."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from scopa_logs.cli.printing import remark
from scopa_logs.cli.progress import progress
from scopa_logs.cli.records import no_games
from scopa_logs.notation.record import ReadOptions
from scopa_logs.notation.sources import Source, found
from scopa_logs.replay.problems import Problem
from scopa_logs.replay.survey import workers_for
from scopa_logs.reports.verdict import passed_over, problem_text
from scopa_logs.store import connection, loading
from scopa_logs.store.connection import Database
from scopa_logs.store.games import require_games
from scopa_logs.support.parallel import Mapper
from scopa_logs.support.text import counted

_PROBLEMS_SHOWN = 3


@contextmanager
def in_memory(paths: list[str], options: ReadOptions) -> Iterator[Database]:
    errors: list[Problem] = []

    def keep_first(problems: list[Problem]) -> None:
        faults = [problem for problem in problems if problem.severity == "error"]
        errors.extend(faults[: _PROBLEMS_SHOWN - len(errors)])

    with connection.in_memory() as database:
        with found(paths) as sources, workers_for(sources, None) as mapper:
            loaded = load_with_bar(database, sources, options, "ask", mapper, keep_first)
        if not loaded.complete:
            sys.stderr.writelines(map(problem_text, errors))
        if left_out := loaded.broken + loaded.refused:
            remark(f"Left out {counted(left_out, 'game')}: `scopa-logs validate` shows why.")
        if not loaded.games:
            raise no_games(paths)
        require_games(database)
        yield database


def load_with_bar(
    database: Database,
    sources: list[Source],
    options: ReadOptions,
    conflicts: loading.Conflicts,
    mapper: Mapper,
    show: Callable[[list[Problem]], None],
) -> loading.Loaded:
    with progress("Loading", sum(source.size for source in sources)) as advance:

        def report(problems: list[Problem], done: int) -> None:
            show(problems)
            advance(done)

        loaded = loading.load(database, sources, options, conflicts, mapper, report)
    for line in (*passed_over(loaded.tally), *(f"refused: {one}." for one in loaded.refusals)):
        remark(line)
    return loaded
