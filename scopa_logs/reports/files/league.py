"""The league table as a workbook to print and pin up."""

import polars as pl

from scopa_logs.reports.files.workbooks import Printout, workbook
from scopa_logs.reports.words.headings import key_label
from scopa_logs.reports.words.labels import key_words
from scopa_logs.reports.words.league import figure_headings, league_title, name_heading, rules_note
from scopa_logs.reports.words.tournament import reach_text
from scopa_logs.stats.league import League
from scopa_logs.stats.league_rules import LeagueRules
from scopa_logs.support.messages import tr


def league_workbook(
    frame: pl.DataFrame,
    rules: LeagueRules,
    by: str | None,
    filters_note: str | None,
    league: League | None = None,
) -> bytes:
    """`frame` is the table as programs get it, and `league` the same, unless it is `by` groups."""
    by_reach = league.by_reach if league else None
    if league and by_reach:
        reached = [reach_text(by_reach.reach[entry.team]) for entry in league.entries]
        frame = frame.with_columns(
            league_points=pl.Series(reached[: frame.height], dtype=pl.String)
        )
    headings = [
        tr("Position"),
        name_heading(rules).capitalize(),
        *(heading.full for heading in figure_headings(by_reach)),
    ]
    if by:
        headings.insert(0, key_label(by).capitalize())
        groups = [key_words(by, group) for group in frame[by]]
        frame = frame.with_columns(pl.Series(by, groups, pl.String))
    readable = frame.rename(dict(zip(frame.columns, headings, strict=True)))
    title = league_title(rules, is_by_reach=bool(by_reach))
    footer = "" if by_reach else rules_note(rules)
    printout = Printout(header=f"{title}\n{filters_note or ''}".strip(), footer=footer)
    return workbook({title: readable}, printout)
