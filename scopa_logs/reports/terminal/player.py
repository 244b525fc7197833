"""A player's report in the terminal: one screen, and on request all the rest."""

from collections.abc import Sequence

from scopa_logs.reports.terminal.reviews import show_position
from scopa_logs.reports.terminal.screen import Screen
from scopa_logs.reports.terminal.tables import show_answer
from scopa_logs.reports.words.labels import cost_caption, habit_title, variant_name
from scopa_logs.reports.words.notes import intervals_note
from scopa_logs.reports.words.player import (
    closing_paragraphs,
    comparison_rows,
    opening_paragraphs,
    report_notes,
)
from scopa_logs.stats.listings import position_rows
from scopa_logs.stats.player import PlayerReport
from scopa_logs.stats.summary import Habit
from scopa_logs.support.localized import number
from scopa_logs.support.messages import tr, tr_as

_TABLES_SHOWN = (
    "record",
    "points",
    "scope",
    "primiera",
    "sevens",
    "dealer",
    "mistakes",
    "breaches",
    "grades",
    "leaks",
    "luck",
    "company",
)
_MAX_ROWS = 40


def show_reports(screen: Screen, reports: Sequence[PlayerReport], full: bool) -> None:
    for index, report in enumerate(reports):
        if index > 0:
            screen.show()
        _show_first_screen(screen, report)
        if full:
            _show_the_rest(screen, report)
        for note in report_notes(report, brief=not full):
            screen.note(note)
    if full:
        screen.note(intervals_note())
    else:
        screen.note(tr("--full shows the whole report."))


def _show_first_screen(screen: Screen, report: PlayerReport) -> None:
    screen.heading(report.player)
    for paragraph in opening_paragraphs(report):
        screen.show(paragraph)
    screen.show()
    if rows := comparison_rows(report):
        headings = [variant_name(report.variant.name), report.player, tr("everyone else"), ""]
        screen.table(headings, rows, right=[1, 2])
        screen.show()
    if report.habits:
        _show_habits(screen, report.habits)
        screen.show()


def _show_habits(screen: Screen, habits: Sequence[Habit]) -> None:
    rows = []
    for rank, habit in enumerate(habits, 1):
        others = habit.others_cost_per_round
        rows.append(
            [
                f"{rank}. {habit_title(habit)}",
                number(habit.cost_per_round, ".2f"),
                "–" if others is None else number(others, ".2f"),
            ]
        )
    headings = [tr("What to work on"), tr("points a round"), tr_as("players", "the others")]
    screen.table(headings, rows, right=[1, 2])


def _show_the_rest(screen: Screen, report: PlayerReport) -> None:
    if paragraphs := closing_paragraphs(report):
        for paragraph in paragraphs:
            screen.show(paragraph)
        screen.show()
    for rank, habit in enumerate(report.habits, 1):
        screen.heading(f"{rank}. {habit_title(habit)}")
        screen.show(cost_caption(habit))
        show_position(screen, habit.example)
    for name in _TABLES_SHOWN:
        show_answer(screen, report.tables[name], _MAX_ROWS, report.player, has_limit_flag=False)
    if not report.habits and not report.positions.is_empty():
        screen.heading(tr("Positions to look at"))
        for position in position_rows(report.positions):
            show_position(screen, position)
