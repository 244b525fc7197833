"""Players' reports as JSON and as a workbook."""

from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import polars as pl

from scopa_logs.reports.files import exports
from scopa_logs.reports.words.labels import habit_title
from scopa_logs.reports.words.player import report_notes, summary_paragraphs
from scopa_logs.stats.listings import WORDING_COLUMNS
from scopa_logs.stats.player import PlayerReport
from scopa_logs.stats.summary import Habit
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.language import in_english
from scopa_logs.support.messages import tr
from scopa_logs.support.text import as_json


def report_json(report: PlayerReport) -> dict[str, object]:
    habits = [
        {**habit.leak, "habit": habit_title(habit), "example": _example(habit)}
        for habit in report.habits
    ]
    return {
        "player": report.player,
        "variant": report.variant.name,
        "summary": summary_paragraphs(report),
        "habits": habits,
        "game_count": report.game_count,
        "notes": report_notes(report),
        **{name: frame.to_dicts() for name, frame in _frames(report).items()},
    }


def _example(habit: Habit) -> dict[str, object]:
    fields = habit.example._asdict()
    return {name: fields[name] for name in fields if name not in WORDING_COLUMNS}


def json_text(reports: Sequence[PlayerReport], as_list: bool) -> str:
    """A list of the reports, or else the only one."""
    with in_english():
        objects = [report_json(report) for report in reports]
    return as_json(objects if as_list else objects[0], indent=1)


def save_reports(
    reports: Sequence[PlayerReport], file: BinaryIO, path: Path, as_list: bool
) -> None:
    """As the file's `path` says: JSON, or a workbook with a sheet for each table."""
    suffix = path.suffix.lower()
    if suffix == ".json":
        file.write(f"{json_text(reports, as_list)}\n".encode())
    elif suffix == ".xlsx":
        exports.save(_sheets(reports), file, "xlsx")
    else:
        raise ScopaError(
            tr("{path}: a report has many tables, so it is written as .json or .xlsx", path=path)
        )


def _frames(report: PlayerReport) -> dict[str, pl.DataFrame]:
    frames = {name: table.frame for name, table in report.tables.items()}
    return frames | {"positions": report.positions.drop(WORDING_COLUMNS), "games": report.games}


def _sheets(reports: Sequence[PlayerReport]) -> dict[str, pl.DataFrame]:
    """Each table of all the reports, with a first column that says whose a row is."""
    parts: dict[str, list[pl.DataFrame]] = {}
    for report in reports:
        owner = pl.lit(report.player).alias("report")
        for name, frame in _frames(report).items():
            parts.setdefault(name, []).append(frame.select(owner, pl.all()))
    return {name: pl.concat(frames, how="vertical_relaxed") for name, frames in parts.items()}
