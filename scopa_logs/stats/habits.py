"""A player's costliest kinds of error, each with a position that shows it."""

from typing import NamedTuple

import polars as pl

from scopa_logs.analysis.reasons import Fact
from scopa_logs.stats.answers import Answer
from scopa_logs.stats.listings import with_facts
from scopa_logs.stats.measures import Row
from scopa_logs.stats.summary import ENOUGH_ROUNDS

_HABITS_LISTED = 3


class Example(NamedTuple):
    """A row of `sql/examples.sql`."""

    reason: str
    game_id: str
    round: int
    ply: int
    hand: list[str]
    on_table: list[str]
    played: str
    best: str
    grade: str
    loss: float
    loss_se: float
    explanation: str | None
    facts: list[Fact] | None
    next_player: str | None


class Habit(NamedTuple):
    reason: str
    # It happened so many times in so many graded rounds.
    times: int
    rounds: int
    cost_per_round: float
    # None if no other player has a graded round.
    others_cost_per_round: float | None
    example: Example
    # Its whole row in the table of leaks, which the JSON repeats.
    leak: Row


def costliest_habits(leaks: Answer, example_rows: pl.DataFrame) -> list[Habit]:
    """The first rows of one player's `leaks`, or none if it is too early to rank them."""
    costliest = leaks.rows[:_HABITS_LISTED]
    if not costliest or costliest[0]["rounds"] < ENOUGH_ROUNDS:
        return []
    examples = {row["reason"]: Example(**with_facts(row)) for row in example_rows.to_dicts()}
    return [
        Habit(
            reason=leak["reason"],
            times=leak["times"],
            rounds=leak["rounds"],
            cost_per_round=leak["cost_per_round"],
            others_cost_per_round=leak["others_per_round"],
            example=examples[leak["reason"]],
            leak=leak,
        )
        for leak in costliest
    ]
