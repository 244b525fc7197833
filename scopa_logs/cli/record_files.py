"""What the commands that read or write record files share."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from scopa_logs.cli.printing import remark
from scopa_logs.jobs.outputs import Guard, output_file
from scopa_logs.replay.problems import Problem
from scopa_logs.replay.tally import Tally
from scopa_logs.reports.terminal.verdict import problem_text
from scopa_logs.reports.words.passed_over import passed_over_lines
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.files import gzipped_if_named_so
from scopa_logs.support.messages import and_list, tr, tr_plural

_PATHS_NAMED = 3


def no_games(paths: Sequence[str]) -> ScopaError:
    if len(paths) > _PATHS_NAMED:
        return ScopaError(tr("found no game in these files"))
    return ScopaError(tr("found no game in {paths}", paths=and_list(paths)))


@contextmanager
def record_output(path: Path | None, guard: Guard) -> Iterator[BinaryIO]:
    """The file to write games to. Without a path, it is standard output."""
    if path is None:
        yield sys.stdout.buffer
        return
    with output_file(path, guard) as file, gzipped_if_named_so(file, path) as stream:
        yield stream


def print_error(problem: Problem) -> None:
    """For a command whose result is something other than the problems."""
    sys.stderr.write(problem_text(problem))


def remark_on_passed_over(tally: Tally) -> None:
    for line in passed_over_lines(tally):
        remark(line)


def print_refusals(refusals: Sequence[list[str]]) -> None:
    """Each as its lines."""
    for lines in refusals:
        for line in lines:
            remark(line)


def print_notes(notes: Sequence[list[str]]) -> None:
    """Each as its lines."""
    for first, *rest in notes:
        for line in (tr("note: {remark}", remark=first), *rest):
            remark(line)


def remark_on_output(games: int, path: Path) -> None:
    remark(
        tr_plural(
            "Wrote {count:,} game to {path}", "Wrote {count:,} games to {path}", games, path=path
        )
    )
