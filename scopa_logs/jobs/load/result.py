"""What a load did."""

from dataclasses import dataclass, field

from scopa_logs.replay.problems import BROKEN
from scopa_logs.replay.tally import Tally

# As its lines.
Message = list[str]


@dataclass
class Fates:
    """Each game of the files that is not broken counts in one of the first five."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    refused: int = 0
    # By `remove` or `--replace`, and so left out.
    taken_out: int = 0
    # Stored games that `--replace` has taken out, and whose ids went to no other.
    removed: int = 0


@dataclass
class LoadResult:
    fates: Fates = field(default_factory=Fates)
    # For the user: why games were refused, and what else they should know.
    refusals: list[Message] = field(default_factory=list)
    remarks: list[Message] = field(default_factory=list)
    # Of the files that were read. Unchanged ones are not.
    tally: Tally = field(default_factory=Tally)

    @property
    def broken(self) -> int:
        return self.tally.statuses[BROKEN]

    @property
    def games(self) -> int:
        fates = self.fates
        stored = fates.added + fates.updated + fates.unchanged
        return stored + fates.refused + fates.taken_out + self.broken

    @property
    def complete(self) -> bool:
        """Whether every file could be read and no game is left out for a fault."""
        return not (self.broken or self.fates.refused or self.tally.unreadable_files)
