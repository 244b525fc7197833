"""The charts on a player's page: only those for which there is enough to draw."""

from collections.abc import Iterator
from typing import NamedTuple

from scopa_logs.game.awards import LABELS
from scopa_logs.reports.pages import charts
from scopa_logs.reports.words.figures import shown_measures
from scopa_logs.stats.answers import Answer
from scopa_logs.stats.intervals import Estimate, Measure, Row
from scopa_logs.stats.player import PlayerReport
from scopa_logs.stats.questions import POINTS_LOST, RATING
from scopa_logs.stats.selection import THE_OTHERS, WHO
from scopa_logs.stats.summary import ENOUGH_GAMES, ENOUGH_ROUNDS, POINT_SOURCES
from scopa_logs.support.messages import tr


class Chart(NamedTuple):
    drawing: charts.Drawing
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
    data = [(row["games"], rating) for row, rating in _estimates(RATING, timeline)]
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
    data = [
        (row["games"], lost) for row, lost in _estimates(POINTS_LOST, stretches) if lost.interval
    ]
    if len(data) < 2:
        return None
    key = tr(
        "Each dot is the average of a run of games, and lower is better. "
        "The band is where the true figure lies, with 95% confidence."
    )
    if len(data) < len(stretches.rows):
        key += " " + tr("A run with too few rounds for a band is left out.")
    drawing = charts.over_time(data, tr("graded games"), tr("points lost a round"), from_zero=True)
    return Chart(drawing, key)


def _lines_key() -> str:
    return tr("Each line spans where the true figure lies, with 95% confidence.")


def _point_sources(sources: Answer) -> Chart:
    data = []
    for measure in shown_measures(sources):
        if measure.name not in POINT_SOURCES:
            continue
        for row, points in _estimates(measure, sources):
            who = tr("everyone else") if row[WHO] == THE_OTHERS else tr("this player")
            data.append(charts.Compared(tr(LABELS[measure.name]), who, points))
    return Chart(charts.comparison(data, tr("points a round")), _lines_key())


def _primiera_by_sevens(sevens: Answer) -> Chart:
    won = sevens.question.measure("won")
    data = [(str(row["sevens"]), share) for row, share in _estimates(won, sevens)]
    drawing = charts.shares(data, x_title=tr("sevens held"), y_title=tr("primiera won"))
    return Chart(drawing, _lines_key())


def _skill_and_luck(luck: Answer) -> Chart | None:
    labels = {"margin": tr("margin"), "skill": tr("skill"), "luck": tr("luck")}
    data = []
    for name, label in labels.items():
        measure = luck.question.measure(name)
        data += [charts.Compared(label, "", points) for _, points in _estimates(measure, luck)]
    return Chart(charts.comparison(data, tr("points a round")), _lines_key()) if data else None


def _estimates(measure: Measure, answer: Answer) -> Iterator[tuple[Row, Estimate]]:
    """Each row in which the measure has a value, with that value."""
    for row in answer.rows:
        if estimate := measure.estimate(row):
            yield row, estimate
