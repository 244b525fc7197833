"""The chart of the expected lead through a game."""

from collections.abc import Sequence
from typing import cast

from markupsafe import Markup

from scopa_logs.reports.pages.charts import ALERT, OWN, Datum, Spec, nominal, quantitative, to_svg
from scopa_logs.support.messages import tr

_WIDTH = 380


def margin(data: Sequence[Datum], round_length: int) -> Markup:
    """The expected `lead` of each `side` by `play`, with a triangle for each `flagged` move."""
    sides = list(dict.fromkeys(datum["side"] for datum in data))
    last_play = max(cast(int, datum["play"]) for datum in data)
    # The axis counts plays, but is labelled where each round starts.
    rounds_axis = {
        "values": list(range(0, last_play, round_length)),
        "labelExpr": f"datum.value / {round_length} + 1",
        "labelOverlap": True,
        "labelAlign": "left",
    }
    play = quantitative(
        "play", title=tr("round"), axis=rounds_axis, scale={"nice": False, "zero": True}
    )
    lead = quantitative("lead", title=tr("expected lead"))
    dashes = nominal("side", scale={"domain": sides}, legend={} if len(sides) > 1 else None)
    lines: Spec = {
        "mark": {"type": "line", "aria": False, "color": OWN},
        "encoding": {"strokeDash": dashes, "x": play, "y": lead},
    }
    flags: Spec = {
        "transform": [{"filter": "datum.flagged"}],
        "mark": {
            "type": "point",
            "shape": "triangle-down",
            "color": ALERT,
            "filled": True,
            "opacity": 1,
            "size": 70,
        },
        "encoding": {"x": play, "y": lead},
    }
    return to_svg([lines, flags], data, width=_WIDTH)
