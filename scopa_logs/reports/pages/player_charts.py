"""The charts on a player's page: only those for which there is enough to draw."""

from typing import NamedTuple

from markupsafe import Markup

from scopa_logs.game.awards import LABELS
from scopa_logs.reports.pages import charts
from scopa_logs.reports.words.figures import shown_measures
from scopa_logs.stats.answers import Answer
from scopa_logs.stats.intervals import Measure, Row
from scopa_logs.stats.player import PlayerReport
from scopa_logs.stats.questions import POINTS_LOST, RATING
from scopa_logs.stats.selection import THE_OTHERS, WHO
from scopa_logs.stats.summary import ENOUGH_GAMES, ENOUGH_ROUNDS, POINT_SOURCES
from scopa_logs.support.messages import tr


class Chart(NamedTuple):
    picture: Markup
    # What its marks mean.
    key: str


def player_charts(report: PlayerReport) -> dict[str, Chart]:
    """By the names that `player.html` knows them under."""
    tables = report.tables
    drawn: dict[str, Chart | None] = {}
    if report.game_count >= ENOUGH_GAMES:
        drawn["rating"] = _rating(tables["timeline"])
        drawn["points_lost"] = _points_lost(tables["stretches"])
    scoring = report.summary.scoring
    if scoring and scoring.rounds >= ENOUGH_ROUNDS:
        drawn["points"] = _point_sources(tables["points"])
    # These need plays.
    if scoring and scoring.rounds - report.scoresheets.rounds >= ENOUGH_ROUNDS:
        drawn["sevens"] = _primiera_by_sevens(tables["sevens"])
        drawn["luck"] = _skill_and_luck(tables["luck"])
    return {name: chart for name, chart in drawn.items() if chart}


def _rating(timeline: Answer) -> Chart | None:
    data = [_datum(RATING, row, games=row["games"]) for row in _rows_with(RATING, timeline)]
    if len(data) < 2:
        return None
    return Chart(
        charts.over_time(data, tr("games played"), tr("rating"), from_zero=False),
        key=tr(
            "The band is where the true strength lies, with 95% confidence. "
            "It narrows as games are played."
        ),
    )


def _points_lost(stretches: Answer) -> Chart | None:
    # A point without a band would look the surest of all.
    rows = [row for row in stretches.rows if row[POINTS_LOST.low_column] is not None]
    if len(rows) < 2:
        return None
    data = [_datum(POINTS_LOST, row, games=row["games"]) for row in rows]
    key = tr(
        "Each dot is the average of a run of games, and lower is better. "
        "The band is where the true figure lies, with 95% confidence."
    )
    if len(rows) < len(stretches.rows):
        key += " " + tr("A run with too few rounds for a band is left out.")
    picture = charts.over_time(data, tr("graded games"), tr("points lost a round"), from_zero=True)
    return Chart(picture, key)


def _lines_key() -> str:
    return tr("Each line spans where the true figure lies, with 95% confidence.")


def _point_sources(sources: Answer) -> Chart:
    data = []
    for measure in shown_measures(sources):
        if measure.name not in POINT_SOURCES:
            continue
        for row in _rows_with(measure, sources):
            who = tr("everyone else") if row[WHO] == THE_OTHERS else tr("this player")
            data.append(_datum(measure, row, label=tr(LABELS[measure.name]), who=who))
    return Chart(charts.comparison(data, tr("points a round")), _lines_key())


def _primiera_by_sevens(sevens: Answer) -> Chart:
    won = sevens.question.measure("won")
    data = [_datum(won, row, label=row["sevens"]) for row in _rows_with(won, sevens)]
    picture = charts.shares(data, x_title=tr("sevens held"), y_title=tr("primiera won"))
    return Chart(picture, _lines_key())


def _skill_and_luck(luck: Answer) -> Chart | None:
    labels = {"margin": tr("margin"), "skill": tr("skill"), "luck": tr("luck")}
    data = []
    for name, label in labels.items():
        measure = luck.question.measure(name)
        data += [_datum(measure, row, label=label, who="") for row in _rows_with(measure, luck)]
    return Chart(charts.comparison(data, tr("points a round")), _lines_key()) if data else None


def _rows_with(measure: Measure, answer: Answer) -> list[Row]:
    """The rows in which the measure has a value."""
    return [row for row in answer.rows if row[measure.value_column] is not None]


def _datum(measure: Measure, row: Row, **fields: object) -> charts.Datum:
    """A mark of a chart: the measure's value and interval, and the fields that place it."""
    columns = {
        "value": measure.value_column,
        "low": measure.low_column,
        "high": measure.high_column,
    }
    figures = {name: _rounded(row[column]) for name, column in columns.items()}
    return figures | fields


def _rounded(figure: float | None) -> float | None:
    """A sum's last bits vary with the order of adding, and a page should not."""
    return None if figure is None else round(figure, 9)
