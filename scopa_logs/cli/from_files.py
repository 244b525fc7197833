"""`--from`: asking a question of files, by loading them into a database in memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from scopa_logs.cli import record_files
from scopa_logs.cli.printing import progress, remark
from scopa_logs.jobs.load import load_into
from scopa_logs.jobs.load.request import Request
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.replay.problems import Problem
from scopa_logs.store import connection
from scopa_logs.store.connection import Database
from scopa_logs.store.games import count_games
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr, tr_plural

_ERRORS_SHOWN = 3


@contextmanager
def database_of_files(paths: list[str], options: ReadOptions) -> Iterator[Database]:
    first_errors: list[Problem] = []

    def keep_first_errors(problem: Problem) -> None:
        if problem.is_error and len(first_errors) < _ERRORS_SHOWN:
            first_errors.append(problem)

    with connection.in_memory() as database:
        bar = partial(progress, tr("Loading"))
        loaded = load_into(database, paths, Request(options, keep_first_errors, progress=bar))
        record_files.remark_on_passed_over(loaded.tally)
        record_files.print_refusals(loaded.refusals)
        if not loaded.complete:
            for error in first_errors:
                record_files.print_error(error)
        if left_out := loaded.broken:
            remark(
                tr_plural(
                    "Left out {count:,} game: `scopa-logs validate` shows why.",
                    "Left out {count:,} games: `scopa-logs validate` shows why.",
                    left_out,
                )
            )
        if not loaded.games:
            raise record_files.no_games(paths)
        if not count_games(database):
            raise ScopaError(tr("none of the games that were read can be used"))
        yield database
