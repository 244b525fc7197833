"""What the user asks of a load, and how the load asks back."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from scopa_logs.jobs.progress import Progress, no_progress
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.replay.problems import Problem
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr


class OldGames(Enum):
    """What becomes of the stored games with which a file disagrees."""

    REPLACE = auto()
    KEEP = auto()


class EqualResult(Enum):
    """What a result is that equals one of an unrelated file."""

    SAME_GAME = auto()
    REMATCH = auto()


class Answer(NamedTuple):
    """None leaves that question open."""

    old_games: OldGames | None = None
    equal_result: EqualResult | None = None
    # Whether games that were taken out come back.
    restore: bool = False
    # For `--from`, where nothing is kept: a question leaves out only the games that it is about.
    stores_the_rest: bool = False


def answer_of(*, replace: bool, append: bool, same: bool, separate: bool, restore: bool) -> Answer:
    """From the flags of these names."""
    if replace and append:
        raise ScopaError(tr("choose either --replace or --append"))
    if same and separate:
        raise ScopaError(tr("choose either --same or --separate"))
    old_games = equal_result = None
    if replace or append:
        old_games = OldGames.REPLACE if replace else OldGames.KEEP
    if same or separate or append:
        equal_result = EqualResult.REMATCH if separate else EqualResult.SAME_GAME
    return Answer(old_games, equal_result, restore)


class Choice(NamedTuple):
    flags: str
    meaning: str
    # None if it takes a flag with a value, and so cannot be given at a prompt.
    answer: Answer | None


class WordedQuestion(NamedTuple):
    file_name: str
    lines: list[str]
    choices: list[Choice]


@dataclass(frozen=True)
class Request:
    options: ReadOptions
    on_problem: Callable[[Problem], None]
    answer: Answer = Answer()  # noqa: RUF009  It cannot be altered.
    # Puts a question to a person, who may leave it open. Without it, all stay open.
    ask: Callable[[WordedQuestion], Answer | None] | None = None
    forget_flags: bool = False
    progress: Progress = no_progress
    # For the commands that messages suggest.
    archive: Path | None = None
