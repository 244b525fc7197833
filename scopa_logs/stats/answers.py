"""Putting a question to the archive."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import polars as pl

from scopa_logs.stats.measures import Row
from scopa_logs.stats.questions import Question
from scopa_logs.stats.selection import WHO, query
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters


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
