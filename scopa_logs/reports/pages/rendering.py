"""Filling the templates. Autoescaping is on, and the views hand them plain values."""

import re
from functools import cache
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from scopa_logs.game.cards import NAMES, SUIT_NAMES
from scopa_logs.replay.identity import short_hash
from scopa_logs.reports import figures
from scopa_logs.stats.answers import Answer
from scopa_logs.support.text import printable, unaccented

CARD_WORDS = {name: f"{name[:-1]} of {SUIT_NAMES[name[-1]]}" for name in NAMES}
_MOST_ROWS = 100


class Grid(NamedTuple):
    """An answer as a page shows it: each row has its labels, then its figures."""

    headings: list[str]
    rows: list[tuple[list[str], list[figures.Figure]]]
    labels: int
    notes: list[str]


def grid(answer: Answer, player: str = "", turned: bool = False) -> Grid:
    """`turned` gives each measure a row, which suits few groups on a narrow screen."""
    frame, keys = answer.frame, answer.keys
    if "variant" in frame.columns and frame["variant"].n_unique() > 1:
        keys = ["variant", *keys]
    measures, rows = figures.shown_measures(answer), frame.head(_MOST_ROWS).to_dicts()
    labels = [[figures.key_text(key, row[key], player) for key in keys] for row in rows]
    notes = answer.notes + [f"The first {_MOST_ROWS} of {frame.height:,} rows."] * (
        frame.height > _MOST_ROWS
    )
    if turned:
        body = [
            ([m.label], [figures.figure(m, row, measures) for row in rows])
            for m in measures
            if rows
        ]
        return Grid(["", *(" ".join(label) for label in labels)], body, 1, notes)
    body = [
        (label, [figures.figure(m, row, measures) for m in measures])
        for label, row in zip(labels, rows, strict=True)
    ]
    return Grid(
        [*map(figures.key_label, keys), *(m.label for m in measures)], body, len(keys), notes
    )


def file_name(kind: str, name: str) -> str:
    """A safe name that no other shares, also where letter case does not count."""
    slug = "-".join(re.findall("[a-z0-9]+", unaccented(name)))[:40]
    return "-".join(filter(None, [kind, slug, short_hash(name)])) + ".html"


def _visible(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__ or ""),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_visible,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "card_words": CARD_WORDS,
        "loss_text": figures.loss_text,
        "score_text": figures.score_text,
    }
    return environment


def render(template: str, **view: Any) -> str:
    return _environment().get_template(template).render(view)
