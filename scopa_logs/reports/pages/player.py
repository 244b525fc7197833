"""A player's page."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from scopa_logs.reports.pages import charts
from scopa_logs.reports.pages.rendering import grid, render
from scopa_logs.reports.player import habit_cost
from scopa_logs.stats.answers import OTHERS, WHO, Answer
from scopa_logs.stats.player import ENOUGH_GAMES, ENOUGH_ROUNDS, PlayerReport

_TURNED = ("points", "scope", "primiera", "mistakes", "grades", "luck", "dealer")


def player_page(
    report: PlayerReport,
    game_links: Mapping[str, str],
    player_links: Mapping[str, str],
    index: str | None,
) -> str:
    """The links are the file names of the other pages that are written."""
    return render(
        "player.html",
        report=report,
        habits=[habit | {"cost": habit_cost(habit)} for habit in report.habits],
        tables={
            name: grid(table, report.player, name in _TURNED)
            for name, table in report.tables.items()
        },
        charts=_charts(report),
        positions=[] if report.habits else report.positions.to_dicts(),
        games=report.games.reverse().to_dicts(),
        game_links=game_links,
        player_links=player_links,
        index=index,
    )


def _points(answer: Answer, name: str, **labels: str) -> list[dict[str, Any]]:
    """A measure's value and interval in each row, beside the given columns."""
    measure = next(measure for measure in answer.measures if measure.name == name)
    ends = {"value": measure.value, "low": f"{name}_low", "high": f"{name}_high"}
    return [
        {key: row[column] for key, column in (ends | labels).items()}
        for row in answer.frame.to_dicts()
        if row[measure.value] is not None
    ]


def _charts(report: PlayerReport) -> dict[str, Markup]:
    """Only what there is enough to draw."""
    tables, drawn = report.tables, {}
    if report.game_count >= ENOUGH_GAMES:
        for name, title in (("rating", "rating"), ("points_lost", "points lost a round")):
            if len(rows := _points(tables["timeline"], name, games="games")) > 1:
                drawn[name] = charts.over_time(rows, title, zero=name != "rating")
    if tables["dealer"].frame["rounds"].sum() < ENOUGH_ROUNDS:
        return drawn
    rows = [
        row | {"label": name, "who": "everyone else" if row["who"] == OTHERS else "this player"}
        for name in ("cards", "coins", "settebello", "primiera", "scope")
        for row in _points(tables["points"], name, who=WHO)
    ]
    drawn["points"] = charts.comparison(rows, "points a round")
    drawn["sevens"] = charts.shares(
        _points(tables["sevens"], "won", label="sevens"), "sevens held", "primiera won"
    )
    parts = {"margin": "margin", "skill": "skill", "luck": "the cards"}
    rows = [
        row | {"label": label, "who": ""}
        for name, label in parts.items()
        for row in _points(tables["luck"], name)
    ]
    if rows:
        drawn["luck"] = charts.comparison(rows, "points a round")
    return drawn
