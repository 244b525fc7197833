"""A chart's marks stand where its own axes say that their figures are."""

import pytest

from scopa_logs.reports.pages import charts
from scopa_logs.stats.intervals import Estimate, Interval
from scopa_logs.support.language import speaking


def within(low, value, high):
    return Estimate(value, Interval(low, high))


def places(axis):
    return {label.text: label.at for label in axis.labels}


def test_a_line_passes_through_its_band():
    by_games = [(10, within(10, 20, 50)), (30, within(20, 30, 40))]
    drawn = charts.over_time(by_games, "games", "rating", from_zero=False)
    x, y = places(drawn.x_axis), places(drawn.y_axis)
    assert (x["10"], x["30"], y["50"], y["10"]) == (0, drawn.width, 0, drawn.height)
    assert drawn.line == [(x["10"], y["20"]), (x["30"], y["30"])]
    corners = [("10", "50"), ("30", "40"), ("30", "20"), ("10", "10")]
    assert drawn.band == [(x[games], y[rating]) for games, rating in corners]
    assert "0" in places(charts.over_time(by_games, "games", "points", from_zero=True).y_axis)


def test_two_groups_share_the_row_of_their_label():
    compared = [
        charts.Compared("coins", "Ada", within(-0.5, 0.5, 1)),
        charts.Compared("coins", "others", Estimate(1.5, None)),
    ]
    with speaking("it"):
        drawn = charts.comparison(compared, "points")
    x, (ada, others), (whisker,) = places(drawn.x_axis), drawn.dots, drawn.whiskers
    assert (ada.spot.x, others.spot.x) == (x["0,5"], x["1,5"])
    assert (whisker.low, whisker.high) == ((x["−0,5"], ada.spot.y), (x["1,0"], ada.spot.y))
    assert ada.spot.y < places(drawn.y_axis)["coins"] < others.spot.y
    assert (drawn.legend[ada.group], drawn.legend[others.group]) == ("Ada", "others")


def test_a_bar_rises_from_nothing_to_its_share():
    drawn = charts.shares([("1", within(0, 0.2, 0.4)), ("2", within(0.6, 1, 1))], "sevens", "won")
    x, y = places(drawn.x_axis), places(drawn.y_axis)
    bar, whisker = drawn.bars[0], drawn.whiskers[1]
    assert (bar.top_left.y, bar.top_left.y + bar.height) == (y["20%"], y["0%"])
    assert bar.top_left.x + bar.width / 2 == pytest.approx(x["1"], abs=0.1)
    assert (whisker.low, whisker.high) == ((x["2"], y["60%"]), (x["2"], y["100%"]))
