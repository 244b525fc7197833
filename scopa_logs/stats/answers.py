"""Putting a question to the archive, for the chosen games or for every player at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import polars as pl

from scopa_logs.stats import selection
from scopa_logs.stats.intervals import MeasureKind, Row
from scopa_logs.stats.questions import Question
from scopa_logs.stats.selection import (
    EACH_BY_SEAT,
    EACH_IN_COMPANY,
    EVERYONE,
    THE_COMPANY,
    THE_OTHERS,
    THE_PLAYER,
    THE_TABLE,
    WHO,
    query,
)
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters

OWNER = "owner"
_LABELS = ("variant", OWNER, "part")
# A difference that is smaller than this part of its terms is an error of rounding.
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Answer:
    """A table. Its rows are told apart by `keys`, and by `variant` if it has that column."""

    question: Question
    frame: pl.DataFrame
    keys: tuple[str, ...]

    @property
    def rows(self) -> Sequence[Row]:
        return self.frame.to_dicts()

    @property
    def separate_variants(self) -> int:
        """How many kinds of game have rows of their own."""
        return self.frame["variant"].n_unique() if "variant" in self.frame.columns else 0

    @property
    def pooled_variants(self) -> list[str]:
        """The kinds of game behind a table that does not keep them apart."""
        if "variants" not in self.frame.columns:
            return []
        return sorted(set(self.frame["variants"].explode().drop_nulls()))


def ask(database: Database, question: Question, filters: Filters, by: str | None = None) -> Answer:
    """The answer, grouped `by` that, or else as is usual for the question."""
    by = by or question.by
    counted_seats = replace(filters, player=None) if question.compares_players else filters
    frame = query(database, question.sql_file(by), counted_seats, by)
    if by:
        frame = frame.rename({"grp": by})
        keys = (by, *question.keys)
    else:
        frame = frame.drop("grp")
        keys = question.keys

    if question.compares_players and filters.player:
        frame = frame.filter(pl.col("player") == filters.player)
    if by == "opponent" and filters.opponent:
        # With three or four players, the chosen seats have faced others too.
        frame = frame.filter(pl.col("opponent") == filters.opponent)
    return answer_from(frame, question, keys)


def answer_from(sums: pl.DataFrame, question: Question, keys: tuple[str, ...]) -> Answer:
    """The counts and sums of the question's query, with their figures and in order."""
    frame = sums
    for measure in question.measures:
        frame = measure.with_figures(frame)
    key_columns = ["variant", *keys] if "variant" in frame.columns else list(keys)
    frame = _sort_rows(frame, key_columns, question.rank_by)
    return Answer(question, _select_columns(frame, key_columns, question), keys)


def _sort_rows(frame: pl.DataFrame, key_columns: list[str], rank_by: str | None) -> pl.DataFrame:
    order = list(key_columns)
    if rank_by:
        # The last key then only breaks ties.
        order.insert(-1, rank_by)
    # WHO runs backwards to put the player before the others.
    descending = [column in (rank_by, WHO) for column in order]
    return frame.sort(order, descending=descending, nulls_last=True)


def _select_columns(
    frame: pl.DataFrame, key_columns: list[str], question: Question
) -> pl.DataFrame:
    columns = list(key_columns)
    names = {measure.name for measure in question.measures}
    for measure in question.measures:
        # A total that is a measure itself stands in that measure's place.
        placed = {*columns, *names - {measure.name}}
        columns += [column for column in measure.columns if column not in placed]
    if "variants" in frame.columns:
        columns.append("variants")
    return frame.select(columns)


# Asking a question once for all players, and handing each their own rows.
#
# A query costs much the same for one player as for a club, so a site asks each only once. With
# `filters.player`, only that player has rows.


class ByPlayer:
    """A frame, parted by a column of players' names. The parts lack that column."""

    def __init__(self, frame: pl.DataFrame, column: str = "grp") -> None:
        parts = frame.partition_by(column, as_dict=True, include_key=False, maintain_order=True)
        self._parts = {str(player): part for (player,), part in parts.items()}
        self._no_rows = frame.drop(column).clear()

    @property
    def players(self) -> list[str]:
        return list(self._parts)

    def of(self, player: str) -> pl.DataFrame:
        return self._parts.get(player, self._no_rows)


class AnswerByPlayer(NamedTuple):
    question: Question
    frames: ByPlayer
    keys: tuple[str, ...]

    def of(self, player: str) -> Answer:
        return Answer(self.question, self.frames.of(player), self.keys)


def query_each(database: Database, name: str, filters: Filters) -> ByPlayer:
    return ByPlayer(query(database, name, filters, by="player"))


def ask_each(
    database: Database,
    question: Question,
    filters: Filters,
    parameters: Mapping[str, object] | None = None,
) -> AnswerByPlayer:
    """Each player's answer, without any further grouping."""
    sums = query(database, question.sql_file(None), filters, "player", parameters)
    return _parted(sums.rename({"grp": OWNER}), question, question.keys)


def ask_by_seat(database: Database, question: Question, filters: Filters) -> AnswerByPlayer:
    """Each player's answer as dealer and not."""
    sums = query(database, question.sql_file("seat"), filters, EACH_BY_SEAT)
    return _parted(sums.unnest("grp").rename({"part": "seat"}), question, ("seat",))


def ask_against_others(database: Database, question: Question, filters: Filters) -> AnswerByPlayer:
    """Each player's answer, grouped by WHO. The question has no keys."""
    if filters.player:
        sums = query(database, question.sql_file(WHO), filters, WHO).rename({"grp": WHO})
        sums = sums.with_columns(pl.lit(filters.player).alias(OWNER))
    else:
        parts = query(database, question.sql_file(WHO), filters, EACH_IN_COMPANY).unnest("grp")
        sums = against_the_others(parts, question, selection.players(database, filters))
    return _parted(sums, question, (WHO,))


def ask_for_rows_of_each(
    database: Database, question: Question, filters: Filters
) -> AnswerByPlayer:
    """For a question whose usual answer has a column `player`, which stays."""
    answer = ask(database, question, filters)
    frames = ByPlayer(answer.frame.with_columns(pl.col("player").alias(OWNER)), OWNER)
    return AnswerByPlayer(question, frames, question.keys)


def _parted(sums: pl.DataFrame, question: Question, keys: tuple[str, ...]) -> AnswerByPlayer:
    answer = answer_from(sums, question, (OWNER, *keys))
    return AnswerByPlayer(question, ByPlayer(answer.frame, OWNER), keys)


# The sums of "everyone else" for every player at once.
#
# Going through all games for each player would grow with the square of a club. But every column of
# a query is a sum over games, so the others' are everyone's, less those of the games that the
# player was in, plus the others' part in those games.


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
