"""A player's page."""

from dataclasses import replace
from typing import NamedTuple

import polars as pl

from scopa_logs.reports.pages import parts
from scopa_logs.reports.pages.league import LeagueTable, league_table
from scopa_logs.reports.pages.links import Links
from scopa_logs.reports.pages.player_charts import player_charts
from scopa_logs.reports.pages.positions import PositionView, position_view
from scopa_logs.reports.pages.rendering import render
from scopa_logs.reports.words.labels import (
    breach_title,
    cost_sentence,
    habit_title,
    kind_title,
    variant_name,
)
from scopa_logs.reports.words.league import place_sentence
from scopa_logs.reports.words.notes import filters_note
from scopa_logs.reports.words.player import (
    closing_paragraphs,
    comparison_rows,
    opening_paragraphs,
    page_notes,
)
from scopa_logs.stats.answers import Answer
from scopa_logs.stats.league import LeaguePlace
from scopa_logs.stats.listings import ListedPosition, game_rows, position_rows
from scopa_logs.stats.player import PlayerReport
from scopa_logs.stats.questions import RESULTS
from scopa_logs.stats.selection import THE_PLAYER, WHO
from scopa_logs.stats.summary import Example

_PLAIN_TABLES = ("sevens", "leaks", "record")
# These have many measures for only one or two groups.
_TRANSPOSED_TABLES = ("points", "scope", "primiera", "mistakes", "grades", "luck", "dealer")
# In a league of pairs, a player has a row for each partner.
_LEAGUE_ROWS = 3


class LeaguePanel(NamedTuple):
    position: str
    own_rows: LeagueTable


class HabitPanel(NamedTuple):
    title: str
    cost: str
    example: PositionView


class PositionPanel(NamedTuple):
    kind: str
    view: PositionView


def player_page(report: PlayerReport, place: LeaguePlace | None, links: Links) -> str:
    """`place` is None if no game counts for a league, as those of `play` do not."""
    tables = {name: parts.table(report.tables[name], report.player) for name in _PLAIN_TABLES}
    for name in _TRANSPOSED_TABLES:
        tables[name] = parts.transposed(parts.table(_if_own(report.tables[name]), report.player))
    for role in ("opponent", "partner"):
        tables[role] = parts.table(_company(report, role))
    tables["breaches"] = _breaches(report.tables["breaches"])
    habits = [
        HabitPanel(
            title=habit_title(habit),
            cost=cost_sentence(habit),
            example=_picture(habit.example, links),
        )
        for habit in report.habits
    ]
    positions = []
    if not habits:
        positions = [
            PositionPanel(kind_title(position.kind), _picture(position, links))
            for position in position_rows(report.positions)
        ]
    return render(
        "player.html",
        player=report.player,
        filters_note=filters_note(report.filters),
        opening=opening_paragraphs(report),
        league=_league_panel(place) if place else None,
        closing=closing_paragraphs(report),
        variant=variant_name(report.variant.name),
        comparisons=comparison_rows(report),
        notes=page_notes(report),
        habits=habits,
        positions=positions,
        tables=tables,
        charts=player_charts(report),
        games=parts.latest_first(game_rows(report.games), report.game_count, links),
        links=links,
        index=links.index,
    )


def _if_own(answer: Answer) -> Answer:
    """Without rows if it has only everyone else's figures, which would pass for the player's."""
    if WHO in answer.frame.columns and THE_PLAYER not in answer.frame[WHO]:
        return replace(answer, frame=answer.frame.clear())
    return answer


def _league_panel(place: LeaguePlace) -> LeaguePanel:
    table = league_table(place.entries, place.rules, max_rows=_LEAGUE_ROWS, by_reach=place.by_reach)
    return LeaguePanel(place_sentence(place), table)


def _company(report: PlayerReport, role: str) -> Answer:
    """The opponents or the partners. With a column for the role, a phone would cut the table."""
    company = report.tables["company"]
    draws = {row["name"]: row["drew"] for row in report.draws.to_dicts() if row["role"] == role}
    frame = company.frame.filter(role=role)
    drew = pl.Series("drew", [draws[name] for name in frame["name"]], pl.Int64)
    question = replace(company.question, measures=RESULTS.measures)
    return Answer(question, frame.with_columns(drew), keys=("name",))


def _breaches(breaches: Answer) -> parts.Table:
    """With words in place of their codes."""
    table = parts.table(breaches)
    rows = []
    for row in table.rows:
        *variant, code = row.labels
        rows.append(row._replace(labels=[*variant, breach_title(code)]))
    return table._replace(label_headings=[*table.label_headings[:-1], ""], rows=rows)


def _picture(position: Example | ListedPosition, links: Links) -> PositionView:
    game_id = position.game_id
    return position_view(position, links.games.get(game_id), links.game_titles[game_id])
