"""What a reader passed over, and how it read what could have been read two ways.

Neither is a problem with a game. Both are counted, so that nothing is left out in silence.

>>> notes = Notes()
>>> notes.skip(Skip.BYE, "results.csv:4")
>>> notes.skipped[Skip.BYE]
Skipped(count=1, places=['results.csv:4'])
"""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

_PLACES_KEPT = 3
_UNREAD_KEPT = 200


class Skip(StrEnum):
    """Why a row or a tab was passed over. The values are shown in JSON."""

    TITLE = "title"
    HEADINGS = "repeated-headings"
    NO_CARD = "no-card"
    NO_GAME = "no-game"
    TOTALS = "totals"
    BYE = "bye"
    UNPLAYED = "unplayed"
    TAB = "tab"
    HIDDEN_TAB = "hidden-tab"
    VOID = "void"
    REPEATED_TAB = "repeated-tab"


# What a user might expect to count, and so is named each time.
_ALWAYS_NAMED = (Skip.TAB, Skip.HIDDEN_TAB, Skip.REPEATED_TAB, Skip.VOID)


class Topic(Enum):
    """What a remark is about. A file's remarks on one topic are shown as one."""

    READ_AS_PAIR = auto()
    READ_AS_ONE_PLAYER = auto()
    FOUR_NAMES = auto()
    ROUNDS = auto()
    OTHER_WINNER = auto()
    UNREAD_OUTCOME = auto()
    OPEN_RULES = auto()
    RUNNING_TOTALS = auto()
    LABEL = auto()
    TITLE_DATE = auto()
    OWN_CARD = auto()
    UNUSED_FLAGS = auto()
    STATED_RULES = auto()
    OVERRULED_RULES = auto()
    UNREAD_RULES = auto()
    TWO_SCORES = auto()
    TWO_TABLES = auto()
    NO_DATE = auto()
    MONTH_FIRST = auto()
    REPEATED_GAMES = auto()


@dataclass
class Skipped:
    count: int = 0
    # Of the first few rows, or of all that are always named.
    places: list[str] = field(default_factory=list)


@dataclass
class Remark:
    """The first of a file's remarks on one topic, which stands for them all."""

    place: str
    message: str
    count: int = 1


class Unread(NamedTuple):
    # The first file that has this column or key.
    source: str
    # The claim that its name suggests, which the referee could check.
    claim: str | None = None


@dataclass
class Notes:
    skipped: dict[Skip, Skipped] = field(default_factory=dict)
    # By file and topic.
    remarks: dict[tuple[str, Topic], Remark] = field(default_factory=dict)
    # The columns and keys that gave no field.
    unread: dict[str, Unread] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.skipped or self.remarks or self.unread)

    def add_unread(self, name: str, unread: Unread) -> None:
        if len(self.unread) < _UNREAD_KEPT:
            self.unread.setdefault(name, unread)

    def skip(self, reason: Skip, place: str) -> None:
        self._add_skipped(reason, Skipped(1, [place]))

    def remark(self, source: str, topic: Topic, place: str, message: str) -> None:
        self._add_remark((source, topic), Remark(place, message))

    def merge(self, later: "Notes") -> None:
        for reason, skipped in later.skipped.items():
            self._add_skipped(reason, skipped)
        for key, remark in later.remarks.items():
            self._add_remark(key, remark)
        for name, unread in later.unread.items():
            self.add_unread(name, unread)

    def _add_skipped(self, reason: Skip, more: Skipped) -> None:
        skipped = self.skipped.setdefault(reason, Skipped())
        skipped.count += more.count
        skipped.places += more.places
        if reason not in _ALWAYS_NAMED:
            del skipped.places[_PLACES_KEPT:]

    def _add_remark(self, key: tuple[str, Topic], more: Remark) -> None:
        remark = self.remarks.setdefault(key, Remark(more.place, more.message, count=0))
        remark.count += more.count
