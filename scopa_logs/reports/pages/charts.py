"""Where the marks of a chart go, in its three shapes. charts.html draws them."""

from collections.abc import Sequence
from itertools import count
from math import ceil, floor
from typing import NamedTuple

from scopa_logs.stats.intervals import Estimate
from scopa_logs.support.localized import number

# In the units of the SVG. The width includes the labels on the left, and the height no labels.
_WIDTH, _HEIGHT = 320, 170
_HEIGHT_PER_LABEL = 34
# Room for half of the last number on the horizontal axis.
_RIGHT_MARGIN = 18
# In a wide font, since the reader's is not known.
_LETTER_WIDTH = 7.2
_LABEL_GAP = 6
_TITLE_WIDTH = 18
_MOST_STEPS = 5
# A bar's share of the room that it stands in.
_BAR_WIDTH = 0.9


class Spot(NamedTuple):
    x: float
    y: float


class AxisLabel(NamedTuple):
    # Along its axis.
    at: float
    text: str


class Axis(NamedTuple):
    title: str
    labels: list[AxisLabel]
    has_grid: bool = False


class Dot(NamedTuple):
    spot: Spot
    # The first group and the second each have their own colour and shape.
    group: int = 0


class Whisker(NamedTuple):
    """The line that spans an interval."""

    low: Spot
    high: Spot
    # None over a bar, where it needs another colour than the bar's.
    group: int | None = None


class Bar(NamedTuple):
    top_left: Spot
    width: float
    height: float


class Drawing(NamedTuple):
    """Its marks are placed from the top left corner of the plot."""

    # The room for the vertical axis.
    left: int
    height: int
    x_axis: Axis
    y_axis: Axis
    # The corners of its outline.
    band: Sequence[Spot] = ()
    line: Sequence[Spot] = ()
    bars: Sequence[Bar] = ()
    whiskers: Sequence[Whisker] = ()
    dots: Sequence[Dot] = ()
    # The groups' names, if there are two to tell apart.
    legend: Sequence[str] = ()
    full_width: int = _WIDTH

    @property
    def width(self) -> int:
        return _plot_width(self.left)


class Compared(NamedTuple):
    label: str
    group: str
    estimate: Estimate


class _NumberLine(NamedTuple):
    """Round numbers, the first of which lies at `start` and the last at `end`."""

    ticks: list[float]
    start: float
    end: float

    def at(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + share * (self.end - self.start), 1)

    def labels(self, texts: Sequence[str]) -> list[AxisLabel]:
        return [
            AxisLabel(self.at(tick), text) for tick, text in zip(self.ticks, texts, strict=True)
        ]


def over_time(
    by_games: Sequence[tuple[int, Estimate]], x_title: str, y_title: str, from_zero: bool
) -> Drawing:
    """A line through the estimates after so many games, in the band of their intervals."""
    figures = _figures([estimate for _, estimate in by_games])
    y = _NumberLine(_round_numbers([0, *figures] if from_zero else figures), _HEIGHT, 0)
    y_axis = Axis(y_title, y.labels(_as_text(y.ticks)), has_grid=True)
    left = _room_for(y_axis)
    games_ticks = _round_numbers([games for games, _ in by_games], least_power=0)
    x = _NumberLine(games_ticks, 0, _plot_width(left))

    line, upper_edge, lower_edge = [], [], []
    for games, estimate in by_games:
        line.append(Spot(x.at(games), y.at(estimate.value)))
        if interval := estimate.interval:
            upper_edge.append(Spot(x.at(games), y.at(interval.high)))
            lower_edge.append(Spot(x.at(games), y.at(interval.low)))
    return Drawing(
        left=left,
        height=_HEIGHT,
        x_axis=Axis(x_title, x.labels(_as_text(x.ticks))),
        y_axis=y_axis,
        band=upper_edge + lower_edge[::-1],
        line=line,
        dots=[Dot(spot) for spot in line],
    )


def comparison(compared: Sequence[Compared], title: str) -> Drawing:
    """A row for each label, with the estimate and the interval of each of one or two groups."""
    labels = list(dict.fromkeys(one.label for one in compared))
    groups = list(dict.fromkeys(one.group for one in compared))
    middles = {label: (row + 0.5) * _HEIGHT_PER_LABEL for row, label in enumerate(labels)}
    y_axis = Axis("", [AxisLabel(middle, label) for label, middle in middles.items()])
    left = _room_for(y_axis)
    figures = _figures([one.estimate for one in compared])
    x = _NumberLine(_round_numbers([0, *figures]), 0, _plot_width(left))

    dots, whiskers = [], []
    for one in compared:
        group = groups.index(one.group)
        rows_from_middle = (group + 1) / (len(groups) + 1) - 0.5
        y = round(middles[one.label] + rows_from_middle * _HEIGHT_PER_LABEL, 1)
        dots.append(Dot(Spot(x.at(one.estimate.value), y), group))
        if interval := one.estimate.interval:
            low, high = Spot(x.at(interval.low), y), Spot(x.at(interval.high), y)
            whiskers.append(Whisker(low, high, group))
    return Drawing(
        left=left,
        height=_HEIGHT_PER_LABEL * len(labels),
        x_axis=Axis(title, x.labels(_as_text(x.ticks)), has_grid=True),
        y_axis=y_axis,
        whiskers=whiskers,
        dots=dots,
        legend=groups if len(groups) > 1 else [],
    )


def shares(by_label: Sequence[tuple[str, Estimate]], x_title: str, y_title: str) -> Drawing:
    """A bar for each label's share, with its interval."""
    y = _NumberLine(_round_numbers([0, 1]), _HEIGHT, 0)
    y_axis = Axis(y_title, y.labels([number(tick, ".0%") for tick in y.ticks]), has_grid=True)
    left = _room_for(y_axis)

    labels, bars, whiskers = [], [], []
    for place, (label, estimate) in enumerate(by_label):
        room = _plot_width(left) / len(by_label)
        middle, width = round((place + 0.5) * room, 1), round(room * _BAR_WIDTH, 1)
        top_left = Spot(round(middle - width / 2, 1), y.at(estimate.value))
        labels.append(AxisLabel(middle, label))
        bars.append(Bar(top_left, width, height=round(_HEIGHT - top_left.y, 1)))
        if interval := estimate.interval:
            low, high = Spot(middle, y.at(interval.low)), Spot(middle, y.at(interval.high))
            whiskers.append(Whisker(low, high))
    return Drawing(
        left=left,
        height=_HEIGHT,
        x_axis=Axis(x_title, labels),
        y_axis=y_axis,
        bars=bars,
        whiskers=whiskers,
    )


def _figures(estimates: Sequence[Estimate]) -> list[float]:
    """All that an axis must have room for."""
    figures = [estimate.value for estimate in estimates]
    for estimate in estimates:
        figures += estimate.interval or ()
    return figures


def _round_numbers(figures: Sequence[float], least_power: int = -2) -> list[float]:
    """At least two, which span the figures in steps of 1, 2 or 5 times a power of ten.

    >>> _round_numbers([0.03, 0.71]), _round_numbers([-13, 4]), _round_numbers([0, 2], 0)
    ([0.0, 0.2, 0.4, 0.6, 0.8], [-15.0, -10.0, -5.0, 0.0, 5.0], [0.0, 1.0, 2.0])
    >>> _round_numbers([0, 0])
    [0.0, 0.01]
    """
    for power in count(least_power):
        for digit in (1, 2, 5):
            step = digit * 10.0**power
            # Rounded, since a sum's last bits vary with the order of adding, and a page should not.
            first = floor(round(min(figures) / step, 6))
            last = max(ceil(round(max(figures) / step, 6)), first + 1)
            if last - first <= _MOST_STEPS:
                return [round(index * step, 6) for index in range(first, last + 1)]
    raise AssertionError("some step is long enough")


def _as_text(ticks: Sequence[float]) -> list[str]:
    """All with as many decimals as the finest needs.

    >>> _as_text([-0.5, 0.0, 0.5]), _as_text([0.0, 1000.0])
    (['−0.5', '0.0', '0.5'], ['0', '1,000'])
    """
    decimals = next(n for n in count() if all(round(tick, n) == tick for tick in ticks))
    return [number(tick, f",.{decimals}f").replace("-", "−") for tick in ticks]


def _room_for(y_axis: Axis) -> int:
    letters = max((len(label.text) for label in y_axis.labels), default=0)
    return ceil(letters * _LETTER_WIDTH) + _LABEL_GAP + (_TITLE_WIDTH if y_axis.title else 0)


def _plot_width(left: int) -> int:
    return _WIDTH - left - _RIGHT_MARGIN
