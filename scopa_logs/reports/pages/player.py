"""A player's page."""

from dataclasses import replace
from typing import NamedTuple

from scopa_logs.reports.pages import parts
from scopa_logs.reports.pages.links import Links
from scopa_logs.reports.pages.player_charts import player_charts
from scopa_logs.reports.pages.positions import PositionView, position_view
from scopa_logs.reports.pages.rendering import render
from scopa_logs.reports.words.labels import cost_sentence, habit_title, kind_name, variant_name
from scopa_logs.reports.words.notes import filters_note
from scopa_logs.reports.words.player import (
    closing_paragraphs,
    comparison_rows,
    figure_notes,
    opening_paragraphs,
)
from scopa_logs.stats.answers import Answer
from scopa_logs.stats.listings import Position, game_rows, position_rows
from scopa_logs.stats.player import PlayerReport
from scopa_logs.stats.summary import Example

_PLAIN_TABLES = ("sevens", "leaks", "record", "breaches")
# These have many measures for only one or two groups.
_TRANSPOSED_TABLES = ("points", "scope", "primiera", "mistakes", "grades", "luck", "dealer")


class HabitPanel(NamedTuple):
    title: str
    cost: str
    example: PositionView


class PositionPanel(NamedTuple):
    kind: str
    view: PositionView


def player_page(report: PlayerReport, links: Links) -> str:
    tables = {name: parts.table(report.tables[name], report.player) for name in _PLAIN_TABLES}
    for name in _TRANSPOSED_TABLES:
        tables[name] = parts.transposed(parts.table(report.tables[name], report.player))
    for role in ("opponent", "partner"):
        tables[role] = parts.table(_in_role(report.tables["company"], role))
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
            PositionPanel(kind_name(position.kind), _picture(position, links))
            for position in position_rows(report.positions)
        ]
    return render(
        "player.html",
        player=report.player,
        filters_note=filters_note(report.filters),
        opening=opening_paragraphs(report),
        closing=closing_paragraphs(report),
        variant=variant_name(report.variant.name),
        comparisons=comparison_rows(report),
        notes=figure_notes(report),
        habits=habits,
        positions=positions,
        tables=tables,
        charts=player_charts(report),
        games=parts.latest_first(game_rows(report.games), report.game_count, links),
        links=links,
        index=links.index,
    )


def _in_role(company: Answer, role: str) -> Answer:
    """The opponents or the partners. With a column for the role, a phone would cut the table."""
    return replace(company, frame=company.frame.filter(role=role), keys=("name",))


def _picture(position: Example | Position, links: Links) -> PositionView:
    game_id = position.game_id
    return position_view(position, links.games.get(game_id), links.game_titles[game_id])
