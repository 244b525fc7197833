"""Putting a question to the archive."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import resources

import polars as pl

from scopa_logs.stats.measures import Measure
from scopa_logs.stats.questions import Question
from scopa_logs.store import ratings
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters

# Grouping by WHO sets one player against all the others.
WHO, OTHERS = "who", "others"
_GAME_GROUPS = {
    "player": "player",
    "opponent": "opponent",
    "month": "coalesce(strftime(date, '%Y-%m'), 'undated')",
    "event": "coalesce(event, 'no event')",
    "rules": "rules",
    WHO: f"CASE WHEN player = $focus THEN 'player' ELSE '{OTHERS}' END",
}
_ROUND_GROUPS = {"seat": "CASE WHEN is_dealer THEN 'dealer' ELSE 'not dealer' END", "deal": "deal"}
_OPPONENTS = """
    JOIN (SELECT game_key, side AS other_side, player AS opponent FROM _seats) USING (game_key)
    WHERE other_side <> side
"""
# Each query follows on from this, with `chosen` seats and their `sides`. `grp` is the grouping.
_PRELUDE = """
WITH chosen AS NOT MATERIALIZED (
    SELECT game_key, game_id, date, seat, player, side, won, drew, variant, side_count, deals,
        {column} AS grp
    FROM ({seats}) {opponents}
), sides AS NOT MATERIALIZED (
    SELECT game_key, side, won, drew, variant, side_count, deals, {once} AS grp
    FROM chosen GROUP BY ALL
)
"""


@dataclass
class Answer:
    """A table. Its rows are told apart by `keys`, and by `variant` if it has that column."""

    title: str
    frame: pl.DataFrame
    keys: list[str]
    measures: tuple[Measure, ...]
    notes: list[str] = field(default_factory=list)


@cache
def _sql(name: str) -> str:
    return resources.files(__package__).joinpath("sql", f"{name}.sql").read_text("utf-8")


def query(
    database: Database,
    sql: str,
    filters: Filters,
    by: str | None = None,
    parameters: Mapping[str, object] | None = None,
) -> pl.DataFrame:
    """Run a file of `sql/`. Only fixed text enters the query: users' text goes as parameters."""
    prelude = _PRELUDE.format(
        column=_GAME_GROUPS.get(by or "", "''"),
        seats=filters.seats,
        opponents=_OPPONENTS if by == "opponent" else "",
        # A side with the player in it is not also one of the others.
        once="max(grp)" if by == WHO else "grp",
    )
    blanks = {
        "{group}": _ROUND_GROUPS.get(by or "", "grp"),
        # The stored sums are not kept by deal.
        "{chances}": "deal_chances" if by == "deal" else "_chances",
        "{losses}": "deal_losses" if by == "deal" else "_graded_rounds",
    }
    body = _sql(sql)
    for blank, text in blanks.items():
        body = body.replace(blank, text)
    if "current_ratings" in body:
        ratings.provide(database)
    return database.frame(prelude + body, {**filters.parameters, **(parameters or {})})


def ask(
    database: Database,
    question: Question,
    filters: Filters,
    by: str | None = None,
    parameters: Mapping[str, object] | None = None,
) -> Answer:
    by = by or question.by
    player, asked = filters.player, filters
    if by == WHO or question.whole_field:
        asked = replace(filters, player=None)
    if by == WHO:
        parameters = {"focus": player}
    frame = query(database, question.sql, asked, by, parameters)
    frame = frame.rename({"grp": by}) if by else frame.drop("grp")
    if question.whole_field and player:
        frame = frame.filter(pl.col("player") == player)
    if by == "opponent" and filters.opponent:
        frame = frame.filter(pl.col("opponent") == filters.opponent)
    for measure in question.measures:
        frame = frame.with_columns(**measure.derived())
    keys = [*([by] if by else []), *question.keys]
    notes = [question.note] if question.note else []
    if (
        "variants" in frame.columns
        and len(kinds := set(frame["variants"].explode().drop_nulls())) > 1
    ):
        notes.append(f"Kinds of game counted together here: {'; '.join(sorted(kinds))}.")
    return Answer(question.title, _arranged(frame, question, keys), keys, question.measures, notes)


def _arranged(frame: pl.DataFrame, question: Question, keys: list[str]) -> pl.DataFrame:
    leading = [name for name in ("variant", *keys) if name in frame.columns]
    order = [pl.col(name) for name in leading]
    down = [name == WHO for name in leading]
    if question.rank:
        at = len(leading) - bool(question.keys)
        order.insert(at, pl.col(question.rank))
        down.insert(at, True)
    columns = [*leading, *(name for measure in question.measures for name in measure.columns)]
    columns += [name for name in ("variants",) if name in frame.columns]
    return frame.sort(order, descending=down, nulls_last=True).select(list(dict.fromkeys(columns)))
