"""Charts, written in Vega-Lite and drawn as inline SVG."""

import re
from collections.abc import Mapping, Sequence

import vl_convert
from markupsafe import Markup

from scopa_logs.support.localized import signs

# One mark's data. Each chart says which fields it reads.
Datum = Mapping[str, object]
# Any part of a Vega-Lite specification.
Spec = dict[str, object]

# Placeholders, which the style sheet replaces with the colours of the light or the dark theme.
_INK = "#000001"
_FAINT = "#000002"
_OWN = "#000003"
_OTHER = "#000004"

_WIDTH = 320
_HEIGHT = 170
_HEIGHT_PER_LABEL = 34
_TEXT = {"labelColor": _INK, "titleColor": _INK, "labelFontSize": 12, "titleFontSize": 12}
_CONFIG = {
    "background": "transparent",
    # Vega would describe every mark to a screen reader, in English. The page has words and tables.
    "aria": False,
    "view": {"stroke": None},
    "axis": {
        **_TEXT,
        "titleFontWeight": "normal",
        "gridColor": _FAINT,
        "domain": False,
        "ticks": False,
        "labelPadding": 5,
        # No label is cut short, and finding that out would take a fifth of the time.
        "labelLimit": 0,
        "tickCount": 5,
    },
    "legend": {**_TEXT, "orient": "top", "title": None, "labelLimit": 110},
}


def over_time(data: Sequence[Datum], x_title: str, y_title: str, from_zero: bool) -> Markup:
    """`value` within `low` and `high`, by `games` played."""
    games = _quantitative(
        "games", title=x_title, axis={"format": ",d", "grid": False, "tickMinStep": 1}
    )
    band: Spec = {
        "mark": {"type": "area", "color": _OWN, "opacity": 0.18},
        "encoding": {
            "x": games,
            "y": _quantitative("low", title=y_title, scale={"zero": from_zero}),
            "y2": {"field": "high"},
        },
    }
    line: Spec = {
        "mark": {"type": "line", "color": _OWN, "point": {"color": _OWN, "size": 22}},
        "encoding": {"x": games, "y": _quantitative("value")},
    }
    return _svg([band, line], data)


def comparison(data: Sequence[Datum], title: str) -> Markup:
    """For each `label`, the `value` of each `who` in its own shape, within `low` and `high`."""
    groups = _distinct(data, "who")
    legend = _legend_for(groups)
    colour = _nominal("who", scale={"domain": groups, "range": [_OWN, _OTHER]}, legend=legend)
    shape = _nominal("who", scale={"domain": groups, "range": ["circle", "diamond"]}, legend=legend)
    label = _nominal("label", sort=None, title=None)
    offset = _nominal("who", sort=groups)
    intervals: Spec = {
        "mark": {"type": "rule", "strokeWidth": 2},
        "encoding": {
            "color": colour,
            "x": _quantitative("low", title=title),
            "x2": {"field": "high"},
            "y": label,
            "yOffset": offset,
        },
    }
    values: Spec = {
        "mark": {"type": "point", "filled": True, "opacity": 1, "size": 90},
        "encoding": {
            "color": colour,
            "shape": shape,
            "x": _quantitative("value"),
            "y": label,
            "yOffset": offset,
        },
    }
    return _svg([intervals, values], data, height=_HEIGHT_PER_LABEL * len(data) // len(groups))


def shares(data: Sequence[Datum], x_title: str, y_title: str) -> Markup:
    """A bar for each `label`'s `value`, with a line from `low` to `high`."""
    label = {"field": "label", "type": "ordinal", "title": x_title, "axis": {"labelAngle": 0}}
    share = _quantitative("value", title=y_title, axis={"format": "%"}, scale={"domain": [0, 1]})
    bars: Spec = {
        "mark": {"type": "bar", "color": _OWN, "opacity": 0.75},
        "encoding": {"x": label, "y": share},
    }
    intervals: Spec = {
        "mark": {"type": "rule", "color": _INK},
        "encoding": {"x": label, "y": _quantitative("low"), "y2": {"field": "high"}},
    }
    return _svg([bars, intervals], data)


def _quantitative(field: str, **options: object) -> Spec:
    return {"field": field, "type": "quantitative", **options}


def _nominal(field: str, **options: object) -> Spec:
    return {"field": field, "type": "nominal", **options}


def _distinct(data: Sequence[Datum], field: str) -> list[object]:
    return list(dict.fromkeys(datum[field] for datum in data))


def _legend_for(groups: Sequence[object]) -> Spec | None:
    """The default legend, or none where there is nothing to tell apart."""
    return {} if len(groups) > 1 else None


def _svg(layers: list[Spec], data: Sequence[Datum], height: int = _HEIGHT) -> Markup:
    spec = {
        "data": {"values": data},
        "layer": layers,
        "width": _WIDTH,
        "height": height,
        "autosize": {"type": "fit-x", "contains": "padding"},
        "config": _CONFIG,
    }
    numbers = {
        "decimal": signs().decimal,
        "thousands": signs().grouping,
        "grouping": [3],
        "currency": ["", ""],
    }
    svg = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[], format_locale=numbers)
    # Vega has escaped all text. Without a fixed size the picture fits its column.
    return Markup(re.sub(r' width="\d+" height="\d+"', "", svg, count=1))
