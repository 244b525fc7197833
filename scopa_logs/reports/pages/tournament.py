"""What `tournament.html` is given: a knock-out's bracket, and the tables of the groups."""

from collections.abc import Sequence
from typing import NamedTuple

from scopa_logs.reports.pages.league import LeagueTable, league_table
from scopa_logs.reports.words.tournament import (
    WordedTie,
    group_name,
    round_name,
    rounds_of,
    worded_tie,
)
from scopa_logs.stats.knockout import Tie
from scopa_logs.stats.league import League

# More do not fit side by side, on a screen or on paper.
_MOST_COLUMNS = 6


class Slot(NamedTuple):
    """Where a tie stands in its column. It spans the rows of the ties that lead to it."""

    first_row: int
    rows: int
    # The middles of the first and the last of those ties, in percent of its height.
    joins: tuple[float, float] | None

    @property
    def middle(self) -> float:
        return self.first_row + self.rows / 2


class Box(NamedTuple):
    tie: WordedTie
    slot: Slot
    # How many columns on its winner plays next: more than 1 after a bye, and 0 if not at all.
    leads_on: int


class Column(NamedTuple):
    title: str
    boxes: list[Box]


class GroupPanel(NamedTuple):
    title: str
    table: LeagueTable


class TournamentView(NamedTuple):
    # The rounds that lead to the final, and those for lower places.
    bracket: list[Column]
    other_rounds: list[Column]
    groups: list[GroupPanel]

    @property
    def fits_side_by_side(self) -> bool:
        return len(self.bracket) <= _MOST_COLUMNS


def tournament_view(league: League) -> TournamentView | None:
    if league.tournament is None:
        return None
    rounds = rounds_of(league.tournament)
    layout = _Layout([ties for places, ties in rounds if places.best == 1])
    bracket: list[Column] = []
    other_rounds: list[Column] = []
    for places, ties in rounds:
        boxes = sorted(map(layout.box, ties), key=lambda box: box.slot.first_row)
        (bracket if places.best == 1 else other_rounds).append(Column(round_name(places), boxes))
    groups = [
        GroupPanel(group_name(group), league_table(group.entries, league.rules))
        for group in league.groups
    ]
    return TournamentView(bracket, other_rounds, groups)


class _Layout:
    """Each tie stands beside the earlier ones that its sides came from."""

    def __init__(self, rounds: Sequence[Sequence[Tie]]) -> None:
        self._by_team = [{team: tie for tie in ties for team in tie.teams} for ties in rounds]
        self._slots: dict[Tie, Slot] = {}
        self._leading_on: dict[Tie, int] = {}
        self._next_row = 0
        for index in reversed(range(len(rounds))):
            for tie in rounds[index]:
                if tie not in self._slots:
                    self._place(tie, index)

    def box(self, tie: Tie) -> Box:
        slot = self._slots.get(tie, Slot(0, 1, joins=None))
        return Box(worded_tie(tie), slot, self._leading_on.get(tie, 0))

    def _place(self, tie: Tie, index: int) -> Slot:
        first_row = self._next_row
        middles = []
        for team in (team for level in tie.result for team in level):
            played_in = [earlier for earlier in range(index) if team in self._by_team[earlier]]
            before = self._by_team[played_in[-1]][team] if played_in else None
            if before and before not in self._slots:
                middles.append(self._place(before, played_in[-1]).middle)
                self._leading_on[before] = index - played_in[-1]
        self._next_row = max(self._next_row, first_row + 1)
        rows = self._next_row - first_row
        shares = [round(100 * (middle - first_row) / rows, 1) for middle in middles]
        self._slots[tie] = Slot(first_row, rows, (shares[0], shares[-1]) if shares else None)
        return self._slots[tie]
