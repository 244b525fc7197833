"""A player's page."""

from typing import NamedTuple

from scopa_logs.reports.habits import cost_sentence, habit_title
from scopa_logs.reports.pages import views
from scopa_logs.reports.pages.links import Links
from scopa_logs.reports.pages.player_charts import player_charts
from scopa_logs.reports.pages.positions import PositionView, position_view
from scopa_logs.reports.pages.rendering import render
from scopa_logs.reports.player_summary import report_notes, summary_paragraphs
from scopa_logs.stats.listings import position_rows
from scopa_logs.stats.player import PlayerReport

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
    tables = {name: views.table(answer, report.player) for name, answer in report.tables.items()}
    for name in _TRANSPOSED_TABLES:
        tables[name] = views.transposed(tables[name])
    habits = [
        HabitPanel(
            title=habit_title(habit),
            cost=cost_sentence(habit),
            example=position_view(
                habit.example, links.games.get(habit.example.game_id), habit.example.game_id
            ),
        )
        for habit in report.habits
    ]
    positions = [
        PositionPanel(
            position.kind,
            position_view(position, links.games.get(position.game_id), position.game_id),
        )
        for position in position_rows(report.positions)
    ]
    return render(
        "player.html",
        player=report.player,
        summary=summary_paragraphs(report),
        notes=report_notes(report),
        habits=habits,
        positions=positions,
        tables=tables,
        charts=player_charts(report),
        games=views.game_list(report.games, report.game_count, links),
        links=links,
        index=links.index,
    )
