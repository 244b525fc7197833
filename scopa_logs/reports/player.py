"""A player's report in the terminal."""

from scopa_logs.reports.habits import cost_caption, habit_title
from scopa_logs.reports.notes import intervals_note
from scopa_logs.reports.player_summary import report_notes, summary_paragraphs
from scopa_logs.reports.positions import show_position
from scopa_logs.reports.tables import show_answer
from scopa_logs.reports.terminal import Screen
from scopa_logs.stats.listings import position_rows
from scopa_logs.stats.player import PlayerReport
from scopa_logs.support.messages import tr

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
_MAX_ROWS = 15


def show_report(screen: Screen, report: PlayerReport) -> None:
    screen.heading(report.player)
    for paragraph in summary_paragraphs(report):
        screen.show(paragraph)
    for note in report_notes(report):
        screen.note(note)
    screen.show()
    for number, habit in enumerate(report.habits, 1):
        screen.heading(f"{number}. {habit_title(habit)}")
        screen.show(cost_caption(habit))
        show_position(screen, habit.example)
    for name in _TABLES_SHOWN:
        show_answer(screen, report.tables[name], _MAX_ROWS, report.player)
    if not report.habits and not report.positions.is_empty():
        screen.heading(tr("Positions to look at"))
        for position in position_rows(report.positions):
            show_position(screen, position)
    screen.note(intervals_note())
