"""The league table as a workbook to print and pin up."""

import polars as pl

from scopa_logs.reports.files.workbooks import Printout, workbook
from scopa_logs.reports.words.headings import key_label
from scopa_logs.reports.words.labels import key_words
from scopa_logs.reports.words.league import figure_headings, league_title, name_heading, rules_note
from scopa_logs.stats.league_rules import LeagueRules
from scopa_logs.support.messages import tr


def league_workbook(
    frame: pl.DataFrame, rules: LeagueRules, by: str | None, filters_note: str | None
) -> bytes:
    """`frame` is the table as programs get it."""
    headings = [
        tr("Position"),
        name_heading(rules).capitalize(),
        *(heading.full for heading in figure_headings()),
    ]
    if by:
        headings.insert(0, key_label(by).capitalize())
        groups = [key_words(by, group) for group in frame[by]]
        frame = frame.with_columns(pl.Series(by, groups, pl.String))
    readable = frame.rename(dict(zip(frame.columns, headings, strict=True)))
    title = league_title(rules)
    printout = Printout(header=f"{title}\n{filters_note or ''}".strip(), footer=rules_note(rules))
    return workbook({title: readable}, printout)
