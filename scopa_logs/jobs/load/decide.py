"""What to do with one record of a game. This reads and writes nothing: `loader.py` acts on it.

>>> decide(Incoming(), stored=None, policy=Policy.ASK)
Add()
>>> decide(Incoming(), Match(difference=Difference.PLAYS), Policy.REPLACE)
Replace()
"""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from scopa_logs.replay.identity import Difference


class Policy(StrEnum):
    """What the user has said of files that disagree with the archive."""

    # Nothing yet. Whatever is in doubt is refused, with a message that asks.
    ASK = "ask"
    # The file is right.
    REPLACE = "replace"
    # The file was reused, and the games that it has lost are to stay.
    APPEND = "append"


@dataclass(frozen=True)
class Incoming:
    """What is known of the new record by itself."""

    # `rename` has made two of its players one person.
    has_merged_players: bool = False
    # Its file has both lost and gained games, and the user has yet to say why.
    file_in_doubt: bool = False


@dataclass(frozen=True)
class Match:
    """How the stored game of the same identity compares with the new record."""

    # Why the two cannot be one game, if they cannot. The next two fields are then not looked at.
    difference: Difference | None = None
    # Whether the new record has more plays, or has the ending that the stored one lacks.
    new_goes_further: bool = False
    # Whether the two say all the same, down to claims, hands, notes and headings.
    says_the_same: bool = False
    # Whether this very load has already stored that game, or come across it.
    met_in_this_load: bool = False


class Ground(Enum):
    """Why a game is refused."""

    MERGED_PLAYERS = auto()
    FILE_IN_DOUBT = auto()
    ID_IS_TAKEN = auto()


@dataclass(frozen=True)
class Add:
    """Store it as a new game."""


@dataclass(frozen=True)
class Extend:
    """It is the stored game, in a longer or corrected record, which takes the old one's place."""


@dataclass(frozen=True)
class Replace:
    """It is another game under the same id. The stored one goes."""


@dataclass(frozen=True)
class Keep:
    """It is the stored game, whose record stands."""

    # Whether the new record said anything else, which the user should be told.
    differs: bool


@dataclass(frozen=True)
class Refuse:
    ground: Ground


Decision = Add | Extend | Replace | Keep | Refuse


def decide(new: Incoming, stored: Match | None, policy: Policy) -> Decision:
    if new.has_merged_players:
        return Refuse(Ground.MERGED_PLAYERS)
    if stored is None:
        return Refuse(Ground.FILE_IN_DOUBT) if new.file_in_doubt else Add()

    # --replace lets a file overrule the archive, but not another game of the same load.
    may_overrule = policy is Policy.REPLACE and not stored.met_in_this_load
    if stored.difference:
        return Replace() if may_overrule else Refuse(Ground.ID_IS_TAKEN)
    if stored.says_the_same:
        return Keep(differs=False)
    if stored.new_goes_further or may_overrule:
        return Extend()
    return Keep(differs=True)
