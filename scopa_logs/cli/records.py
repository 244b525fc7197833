"""What the commands that read record files share."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import BinaryIO

from scopa_logs.cli.printing import remark
from scopa_logs.notation.record import ReadOptions
from scopa_logs.notation.sources import Source
from scopa_logs.replay.game import Game
from scopa_logs.replay.problems import BROKEN
from scopa_logs.replay.survey import Tally, each_game
from scopa_logs.reports.verdict import passed_over, problem_text
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.files import record_file
from scopa_logs.support.messages import and_list


def no_games(paths: Sequence[str]) -> ScopaError:
    return ScopaError(f"found no game in {and_list(paths) if len(paths) < 4 else 'these files'}")


def record_output(path: Path | None) -> AbstractContextManager[BinaryIO]:
    return record_file(path) if path and path != Path("-") else nullcontext(sys.stdout.buffer)


def usable_games(sources: list[Source], options: ReadOptions, tally: Tally) -> Iterator[Game]:
    """The games that are not broken. The errors of the others go to standard error."""
    for game, problems in each_game(sources, options, tally):
        if game and game.status != BROKEN:
            yield game
        else:
            sys.stderr.writelines(problem_text(one) for one in problems if one.severity == "error")
    for line in passed_over(tally):
        remark(line)
