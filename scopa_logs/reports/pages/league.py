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
from scopa_logs.stats.league import Entry
from scopa_logs.stats.league_rules import LeagueRules


class LeagueRow(NamedTuple):
    position: int
    members: list[str]
    cells: list[str]


class LeagueTable(NamedTuple):
    name_heading: str
    headings: list[LeagueHeading]
    rows: list[LeagueRow]
    notes: list[str]


def league_table(
    entries: Sequence[Entry],
    rules: LeagueRules,
    notes: Sequence[str] = (),
    max_rows: int | None = None,
) -> LeagueTable:
    shown = entries[:max_rows]
    if len(shown) < len(entries):
        notes = [*notes, first_rows_note(len(shown), len(entries))]
    return LeagueTable(
        name_heading=name_heading(rules),
        headings=figure_headings(),
        rows=[LeagueRow(entry.position, entry.members, figure_cells(entry)) for entry in shown],
        notes=list(notes),
    )
