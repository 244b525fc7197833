"""A player's report in the terminal."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from scopa_logs.reports import exports, figures
from scopa_logs.reports.games import show_position
from scopa_logs.reports.terminal import Screen, text
from scopa_logs.stats.player import PlayerReport, Row
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.files import write_text
from scopa_logs.support.jsonout import as_json

_TABLES = (
    *("record", "points", "scope", "primiera", "sevens", "dealer", "mistakes", "breaches"),
    *("grades", "leaks", "luck", "company"),
)
_ROWS = 15


def habit_cost(habit: Row) -> str:
    cost = f"{habit['cost_per_round']:.2f} points a round"
    if habit["others_per_round"] is not None:
        cost += f", against {habit['others_per_round']:.2f} for the others"
    return f"{cost} ({figures.plain(habit['times'])} in {figures.plain(habit['rounds'])} rounds)"


def reports_json(reports: Sequence[PlayerReport], single: bool) -> object:
    return reports[0].as_json() if single else [report.as_json() for report in reports]


def save_reports(reports: Sequence[PlayerReport], path: Path, single: bool) -> None:
    """As JSON, or as a workbook with a sheet for each table."""
    if path.suffix.lower() == ".json":
        write_text(path, as_json(reports_json(reports, single), indent=1) + "\n")
    elif path.suffix.lower() == ".xlsx":
        sheets = {
            name: pl.concat(
                [
                    one.frames[name].select(pl.lit(one.player).alias("report"), pl.all())
                    for one in reports
                ],
                how="vertical_relaxed",
            )
            for name in reports[0].frames
        }
        exports.save(sheets, path, "xlsx")
    else:
        raise ScopaError(f"{path}: a report has many tables, so it is written as .json or .xlsx")


def show_report(screen: Screen, report: PlayerReport) -> None:
    screen.heading(report.player)
    for sentence in report.summary:
        screen.show(sentence)
    for note in report.notes:
        screen.note(note)
    screen.show()
    for number, habit in enumerate(report.habits, 1):
        screen.show(text(f"{number}. {habit['habit']}", "bold"))
        screen.show(habit_cost(habit))
        show_position(screen, habit["example"], named=False)
    for name in _TABLES:
        screen.answer(report.tables[name], _ROWS, report.player)
    if report.positions.height and not report.habits:
        screen.heading("Positions to look at")
        for row in report.positions.to_dicts():
            show_position(screen, row, named=False)
    screen.note("In brackets: 95% intervals.")
