"""A game of a sheet or a log, once its rows are sorted into rounds. Nothing is normalized yet."""

from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from scopa_logs.notation.cards.spellings import split_cards
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.rows.header import RowsHeader
from scopa_logs.notation.rows.row import DASHES, Row, WrittenPlay
from scopa_logs.support.text import fold

RESULT_FIELDS = ("game result", "game winner")
# Enough plays to show every seat twice.
_PLAYS_FOR_SEATING = 8


def listed(written: object) -> list[object]:
    """The cards of a capture or a table, which may also be a text, one card, or nothing."""
    if isinstance(written, list):
        return written
    if written is None or written is False or written in DASHES:
        return []
    return list(split_cards(written)) if isinstance(written, str) else [written]


class RowError(NamedTuple):
    error: Unreadable
    row: Row
    # How many of its round's plays stand before it.
    plays_before: int = 0


@dataclass(slots=True)
class WrittenRound:
    # The row that opens it.
    row: Row
    label: str
    dealer: object = None
    # Where a row of its own gives it. Otherwise it is that of the first play.
    table: object = None
    plays: list[WrittenPlay] = field(default_factory=list)
    errors: list[RowError] = field(default_factory=list)
    score_rows: list[Row] = field(default_factory=list)
    # How many of a log's lists it spans.
    lists: int = 0

    @property
    def length(self) -> int:
        """A row that could not be read was most likely a play too."""
        return len(self.plays) + len(self.errors)

    @property
    def is_bare(self) -> bool:
        return self.table is None and not self.plays and not self.score_rows

    def opening_table(self) -> object:
        return self.plays[0].table if self.table is None and self.plays else self.table

    def last_table(self) -> object:
        shown = (play.table for play in reversed(self.plays) if play.table is not None)
        return next(shown, self.table)

    def add_error(self, error: Unreadable, row: Row) -> None:
        self.errors.append(RowError(error, row, len(self.plays)))

    def add_score(self, row: Row) -> None:
        """A score may be repeated on each of its round's rows."""
        earlier = self.score_rows[-1].values["round score"] if self.score_rows else None
        if row.values["round score"] != earlier:
            self.score_rows.append(row)


@dataclass
class WrittenGame:
    header: RowsHeader
    first_row: Row
    rounds: list[WrittenRound] = field(default_factory=list)
    result_rows: list[Row] = field(default_factory=list)
    # Why none of it can be read, if so.
    error: RowError | None = None

    def refuse(self, error: Unreadable, row: Row) -> None:
        self.error = self.error or RowError(error, row)

    def add_result(self, row: Row) -> None:
        """The result may be repeated on each row, or for each list of a log."""
        earlier = self.result_rows[-1].filled(*RESULT_FIELDS) if self.result_rows else None
        if row.filled(*RESULT_FIELDS) != earlier:
            self.result_rows.append(row)

    def players(self) -> list[object]:
        """As given, or else in the order of first play, up to the leader's second turn."""
        given = self.header.event.fields.get("players")
        if isinstance(given, list):
            return given
        plays = (play for written in self.rounds for play in written.plays)
        seated: dict[str, object] = {}
        for play in islice(plays, _PLAYS_FOR_SEATING):
            if play.player in (None, ""):
                continue
            name = fold(str(play.player))
            if name in seated and len(seated) > 1:
                break
            seated.setdefault(name, play.player)
        return list(seated.values())
