"""The sums of "everyone else" for every player at once.

Going through all games for each player would grow with the square of a club. But every column of a
query is a sum over games, so the others' are everyone's, less those of the games that the player
was in, plus the others' part in those games.
"""

from collections.abc import Sequence
from typing import Any

import polars as pl

from scopa_logs.stats.measures import MeasureKind, Row
from scopa_logs.stats.questions import Question
from scopa_logs.stats.selection import EVERYONE, THE_COMPANY, THE_OTHERS, THE_PLAYER, THE_TABLE, WHO

OWNER = "owner"
_LABELS = ("variant", OWNER, "part")
# A difference that is smaller than this part of its terms is an error of rounding.
_ROUNDING = 1e-12


def against_the_others(
    parts: pl.DataFrame, question: Question, players: Sequence[str]
) -> pl.DataFrame:
    """From a query by EACH_IN_COMPANY in one kind of game, each player's two rows by WHO."""
    rows = {(row[OWNER], row["part"]): row for row in parts.to_dicts()}
    everyone = rows.get(("", EVERYONE))
    if everyone is None:
        return parts.rename({"part": WHO})
    found: list[Row] = []
    for player in players:
        if own := rows.get((player, THE_PLAYER)):
            found.append(own)
        others = _less_and_plus(
            _sums(everyone),
            _sums(rows.get((player, THE_TABLE))),
            _sums(rows.get((player, THE_COMPANY))),
        )
        if _counts_anything(others, question):
            labels = {"variant": everyone["variant"], OWNER: player, "part": THE_OTHERS}
            found.append(_without_empty_sums(others, question) | labels)
    return pl.DataFrame(found, schema=parts.schema).rename({"part": WHO})


def _sums(row: Row | None) -> dict[str, Any]:
    return {column: value for column, value in (row or {}).items() if column not in _LABELS}


def _less_and_plus(whole: Any, less: Any, plus: Any) -> Any:
    """For a number, a flag that holds for all games, or a structure of those. None adds nothing."""
    if whole is None:
        return None
    if isinstance(whole, dict):
        less, plus = less or {}, plus or {}
        return {key: _less_and_plus(whole[key], less.get(key), plus.get(key)) for key in whole}
    if isinstance(whole, bool):
        return whole and plus is not False
    result = whole - (less or 0) + (plus or 0)
    return 0 if abs(result) < _ROUNDING * abs(whole) else result


def _counts_anything(sums: Row, question: Question) -> bool:
    return any(
        sums[measure.name if measure.kind is MeasureKind.PLAIN else measure.of]
        for measure in question.measures
    )


def _without_empty_sums(sums: dict[str, Any], question: Question) -> dict[str, Any]:
    """As in SQL, a sum over no rounds is None."""
    empty = [
        measure.name
        for measure in question.measures
        if measure.kind in (MeasureKind.MEAN, MeasureKind.TALLY) and not sums[measure.of]
    ]
    return sums | dict.fromkeys(empty)
