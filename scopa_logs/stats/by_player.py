"""Asking a question once for all players, and handing each their own rows.

A query costs much the same for one player as for a club, so a site asks each only once. With
`filters.player`, only that player has rows.
"""

from collections.abc import Mapping
from typing import NamedTuple

import polars as pl

from scopa_logs.stats import coverage
from scopa_logs.stats.answers import Answer, answer_from, ask
from scopa_logs.stats.others import OWNER, against_the_others
from scopa_logs.stats.questions import Question
from scopa_logs.stats.selection import EACH_BY_SEAT, EACH_IN_COMPANY, WHO, query
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters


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
        sums = against_the_others(parts, question, coverage.players(database, filters))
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
