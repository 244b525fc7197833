"""Charts as inline SVG. Their colours are placeholders, which the style sheet replaces."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import vl_convert
from altair.utils.schemapi import debug_mode
from markupsafe import Markup

Rows = Sequence[Mapping[str, Any]]

INK, FAINT, OWN, OTHER, ALERT = "#000001", "#000002", "#000003", "#000004", "#000005"
_ROWS = alt.NamedData(name="rows")
# altair would otherwise check every part against its schema as it is made, which is slow.
_unchecked = debug_mode(False)
_WIDTH, _HEIGHT = 320, 170
_LABELS = {"labelColor": INK, "titleColor": INK, "labelFontSize": 12, "titleFontSize": 12}
_CONFIG = {
    "background": "transparent",
    "view": {"stroke": None},
    "axis": {
        **_LABELS,
        "titleFontWeight": "normal",
        "gridColor": FAINT,
        "domain": False,
        "ticks": False,
        "labelPadding": 5,
        "tickCount": 5,
    },
    "legend": {**_LABELS, "orient": "top", "title": None, "labelLimit": 110},
}


def _svg(chart: Any, rows: Rows, height: int = _HEIGHT, width: int = _WIDTH) -> Markup:
    size = {"width": width, "height": height, "autosize": {"type": "fit-x", "contains": "padding"}}
    # The data joins the finished spec, since altair would take long to check each row.
    spec = chart.to_dict(validate=False) | size | {"config": _CONFIG, "datasets": {"rows": rows}}
    svg = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])
    # Vega has escaped all text. Without a fixed size the picture fits its column.
    return Markup(re.sub(r' width="\d+" height="\d+"', "", svg, count=1))


@_unchecked
def over_time(rows: Rows, title: str, zero: bool) -> Markup:
    """`value` within `low` and `high`, by `games` played."""
    games = alt.X(
        "games:Q", title="games played", axis=alt.Axis(tickMinStep=1, grid=False, format=",d")
    )
    scale = alt.Scale(zero=zero)
    base = alt.Chart(_ROWS).encode(x=games)
    band = base.mark_area(color=OWN, opacity=0.18).encode(
        y=alt.Y("low:Q", title=title, scale=scale), y2="high:Q"
    )
    line = base.mark_line(color=OWN, point={"color": OWN, "size": 22}).encode(y="value:Q")
    return _svg(alt.layer(band, line), rows)


@_unchecked
def comparison(rows: Rows, title: str) -> Markup:
    """For each `label`, the `value` of each `who` as a mark of its own shape, with its interval."""
    groups = list(dict.fromkeys(row["who"] for row in rows))
    legend = alt.Legend() if len(groups) > 1 else None
    colour = alt.Color("who:N", scale=alt.Scale(domain=groups, range=[OWN, OTHER]), legend=legend)
    shape = alt.Shape(
        "who:N", scale=alt.Scale(domain=groups, range=["circle", "diamond"]), legend=legend
    )
    base = alt.Chart(_ROWS).encode(
        y=alt.Y("label:N", sort=None, title=None),
        yOffset=alt.YOffset("who:N", sort=groups),
        color=colour,
    )
    spans = base.mark_rule(strokeWidth=2).encode(x=alt.X("low:Q", title=title), x2="high:Q")
    marks = base.mark_point(filled=True, size=90, opacity=1).encode(x="value:Q", shape=shape)
    return _svg(alt.layer(spans, marks), rows, height=34 * len(rows) // len(groups))


@_unchecked
def shares(rows: Rows, along: str, title: str) -> Markup:
    """A bar for each `label`'s `value`, with its interval."""
    base = alt.Chart(_ROWS).encode(x=alt.X("label:O", title=along, axis=alt.Axis(labelAngle=0)))
    share = alt.Y("value:Q", title=title, axis=alt.Axis(format="%"), scale=alt.Scale(domain=[0, 1]))
    bars = base.mark_bar(color=OWN, opacity=0.75).encode(y=share)
    return _svg(alt.layer(bars, base.mark_rule(color=INK).encode(y="low:Q", y2="high:Q")), rows)


@_unchecked
def margin(rows: Rows, round_length: int) -> Markup:
    """The expected `lead` of each `side` by `play`, with a triangle for each `flagged` move."""
    sides = list(dict.fromkeys(row["side"] for row in rows))
    starts = list(range(0, max(row["play"] for row in rows), round_length))
    rounds = alt.Axis(
        values=starts,
        labelExpr=f"datum.value / {round_length} + 1",
        labelOverlap=True,
        labelAlign="left",
    )
    base = alt.Chart(_ROWS).encode(
        x=alt.X("play:Q", title="round", axis=rounds, scale=alt.Scale(nice=False, zero=True)),
        y=alt.Y("lead:Q", title="expected lead"),
    )
    legend = alt.Legend() if len(sides) > 1 else None
    dashes = alt.StrokeDash("side:N", scale=alt.Scale(domain=sides), legend=legend)
    lines = base.mark_line(color=OWN, aria=False).encode(strokeDash=dashes)
    flags = base.transform_filter("datum.flagged").mark_point(
        shape="triangle-down", filled=True, color=ALERT, size=70, opacity=1
    )
    return _svg(alt.layer(lines, flags), rows, width=380)
