"""What `league.html` is given: a league's table, or one player's rows of it."""

from collections.abc import Sequence
from typing import NamedTuple

from scopa_logs.reports.words.league import (
    LeagueHeading,
    figure_cells,
    figure_headings,
    name_heading,
)
from scopa_logs.reports.words.notes import first_rows_note
from scopa_logs.stats.league_rules import LeagueRules
from scopa_logs.stats.standings import Entry
from scopa_logs.stats.tournament import Tournament


class LeagueRow(NamedTuple):
    position: int
    members: list[str]
    cells: list[str]


class LeagueTable(NamedTuple):
    name_heading: str
    headings: list[LeagueHeading]
    rows: list[LeagueRow]
    notes: list[str]
    # Whether its last column says how far each went.
    is_by_reach: bool


def league_table(
    entries: Sequence[Entry],
    rules: LeagueRules,
    notes: Sequence[str] = (),
    max_rows: int | None = None,
    by_reach: Tournament | None = None,
) -> LeagueTable:
    shown = entries[:max_rows]
    if len(shown) < len(entries):
        notes = [*notes, first_rows_note(len(shown), len(entries))]
    return LeagueTable(
        name_heading=name_heading(rules),
        headings=figure_headings(by_reach),
        rows=[
            LeagueRow(entry.position, entry.members, figure_cells(entry, by_reach))
            for entry in shown
        ],
        notes=list(notes),
        is_by_reach=bool(by_reach),
    )
