"""Numbers as they are shown, alike in the terminal and on a page."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from scopa_logs.stats.answers import OTHERS, WHO, Answer
from scopa_logs.stats.measures import Measure
from scopa_logs.support.text import format_score

_OPTIONAL = (
    "extras",
    "graded_rounds",
    "points_lost",
    "drew",
    "irregular",
    "scores_only",
    "first_date",
    "last_date",
)
_KEY_LABELS = {WHO: "", "in_round": "scope", "span": "in a", "seat": "", "role": "", "name": ""}


class Figure(NamedTuple):
    """A number, its 95% interval, and the count behind it. Any of them may be empty."""

    value: str
    interval: str = ""
    counts: str = ""


def plain(held: object) -> str:
    if held is None:
        return ""
    if isinstance(held, bool):
        return "yes" if held else "no"
    if isinstance(held, int):
        return f"{held:,}"
    if isinstance(held, float):
        return f"{held:.4g}" if abs(held) < 1000 else f"{held:,.0f}"
    if isinstance(held, list):
        return " ".join(map(plain, held))
    return str(held)


def figure(measure: Measure, row: Mapping[str, Any], beside: Sequence[Measure] = ()) -> Figure:
    """A rate comes with its count, unless that stands `beside` it in a column of its own."""
    value = row[measure.value]
    if measure.kind == "plain":
        return Figure(plain(value))
    if value is None:
        return Figure("–")
    low, high = row[f"{measure.name}_low"], row[f"{measure.name}_high"]
    if measure.kind == "rate":
        digits = 1 if row[measure.of] >= 1000 or 0 < value < 0.1 else 0
        interval = f"{100 * low:.{digits}f}–{100 * high:.{digits}f}"
        counted = any(other.name == measure.of for other in beside)
        count = "" if counted else f"{row[measure.name]:,}/{row[measure.of]:,}"
        return Figure(f"{value:.{digits}%}", interval, count)
    style = ".1f" if measure.kind == "estimate" or abs(value) >= 10 else ".2f"
    signed = measure.kind == "mean" and measure.name != "score"
    shown = f"{value:{'+z' * signed}{style}}"
    if low is None:
        return Figure(shown)
    return Figure(shown, f"{low:z{style}}{' to ' if signed or low < 0 else '–'}{high:z{style}}")


def shown_measures(answer: Answer) -> list[Measure]:
    """The measures that have something to say: no napola where none is played."""
    frame = answer.frame
    return [
        measure
        for measure in answer.measures
        if measure.name not in _OPTIONAL or any(frame[measure.name].to_list())
    ]


def key_label(key: str) -> str:
    return _KEY_LABELS.get(key, key.replace("_", " "))


def key_text(key: str, held: object, player: str) -> str:
    if key == WHO:
        return "everyone else" if held == OTHERS else player
    return plain(held)


def loss_text(loss: float, error: float) -> str:
    return f"{loss:.2f} ± {error:.2f}" if error >= 0.005 else f"{loss:.2f}"


def score_text(game: Mapping[str, Any]) -> str:
    """The score and state of a row of the games list."""
    points = format_score(one for one in game["points"] if one is not None)
    marks = ["unfinished"] * (not game["finished"]) + ["conceded"] * game["conceded"]
    marks += ["irregular"] * (game["status"] == "irregular")
    if game["finished"] and (game["conceded"] or not points):
        marks.insert(0, f"{game['winner']} won" if game["winner"] else "drawn")
    return ", ".join(filter(None, [points, *marks]))
