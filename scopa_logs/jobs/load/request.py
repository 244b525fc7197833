"""What the user asks of a load, how the load asks back, and what it did."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from scopa_logs.jobs.progress import Progress, no_progress
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.replay.problems import BROKEN, Problem
from scopa_logs.replay.tally import Tally
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr

# A list of lines.
Message = list[str]


class OldGames(Enum):
    """What becomes of the stored games with which a file disagrees."""

    REPLACE = auto()
    KEEP = auto()


class EqualResult(Enum):
    """How to count a bare result that equals one in an unrelated file."""

    SAME_GAME = auto()
    REMATCH = auto()


class Replies(NamedTuple):
    """The user's answers. A field that is None leaves its question open."""

    old_games: OldGames | None = None
    equal_result: EqualResult | None = None
    # Whether removed games come back.
    restore: bool = False
    # For `--from`, where nothing is kept: a question leaves out only the games that it is about.
    stores_the_rest: bool = False


def answer_of(*, replace: bool, append: bool, same: bool, separate: bool, restore: bool) -> Replies:
    """The parameters are the flags of `load`."""
    if replace and append:
        raise ScopaError(tr("choose either --replace or --append"))
    if same and separate:
        raise ScopaError(tr("choose either --same or --separate"))
    old_games = equal_result = None
    if replace or append:
        old_games = OldGames.REPLACE if replace else OldGames.KEEP
    if same or separate or append:
        equal_result = EqualResult.REMATCH if separate else EqualResult.SAME_GAME
    return Replies(old_games, equal_result, restore)


class Offer(NamedTuple):
    flags: str
    meaning: str
    # None if the offer needs a flag with a value, and so cannot be chosen at a prompt.
    answer: Replies | None


class WordedQuestion(NamedTuple):
    file_name: str
    lines: list[str]
    choices: list[Offer]


@dataclass(frozen=True)
class Request:
    options: ReadOptions
    on_problem: Callable[[Problem], None]
    answer: Replies = Replies()  # noqa: RUF009  A NamedTuple is immutable.
    # Puts a question to a person, who may leave it open. If None, all questions stay open.
    ask: Callable[[WordedQuestion], Replies | None] | None = None
    forget_flags: bool = False
    progress: Progress = no_progress
    # For the commands that messages suggest.
    archive: Path | None = None


@dataclass
class Fates:
    """What became of the entries. Each counts in one of the fields before `removed`."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    refused: int = 0
    # Left out, because an earlier `remove` or `--replace` removed the game.
    still_removed: int = 0
    # Stored games that this load's `--replace` has removed, less those that count as updated.
    removed: int = 0


@dataclass
class LoadResult:
    fates: Fates = field(default_factory=Fates)
    # For the user: why games were refused, and what else they should know.
    refusals: list[Message] = field(default_factory=list)
    remarks: list[Message] = field(default_factory=list)
    # Covers only the files that were read, and not the unchanged ones that were skipped.
    tally: Tally = field(default_factory=Tally)

    @property
    def broken(self) -> int:
        return self.tally.statuses[BROKEN]

    @property
    def games(self) -> int:
        fates = self.fates
        stored = fates.added + fates.updated + fates.unchanged
        return stored + fates.refused + fates.still_removed + self.broken

    @property
    def complete(self) -> bool:
        """Whether every file could be read and no game is left out for a fault."""
        return not (self.broken or self.fates.refused or self.tally.unreadable_files)
