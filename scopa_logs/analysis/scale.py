"""The grades, and the efforts that can be spent on them.

>>> grade_of(cost=0.6, error=0.1), grade_of(cost=0.6, error=0.4)
('mistake', 'unclear')
"""

from typing import NamedTuple

from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr

# Stored with each grade. Raise it with any change that can alter one, so that `analyze` regrades.
EVALUATOR = 3

# The least cost, in points, for each of these grades.
INACCURACY = 0.25
MISTAKE = 0.5
BLUNDER = 1.0
FLAGGED = ("inaccuracy", "mistake", "blunder")
GRADES = ("good", "unclear", *FLAGGED)
# A position with more legal moves than this is not graded.
MAX_CHOICES = 100


class Budget(NamedTuple):
    """How hard to look. A deal here is a sampled one: a guess at where the unseen cards lie."""

    # How many deals are played before the search first asks whether it may stop, and at most.
    least_deals: int
    most_deals: int
    # A move is dropped, or a grade settled, at this many standard errors.
    standard_errors: float
    # Differences under this many points are not worth more deals.
    indifference: float
    # Playouts finish by minimax only if the judged position has at most this many plays left.
    solve_within: int
    # How many swaps of hidden cards are tried between one deal and the next. With none, the
    # others' plays are not read.
    swaps: int
    # Whether to blend the playouts with *hunches*: each move's loss, as the nets rate it.
    hunches: bool = True
    # Whether a hunch may add to the played move's cost, and drop a move before any playout.
    trusts_hunches: bool = False


class Effort(NamedTuple):
    """A budget for games with a stock, and one for those like Scopone, whose playouts cost more."""

    with_stock: Budget
    one_deal: Budget


# From the least to the most.
EFFORTS = {
    "quick": Effort(
        with_stock=Budget(
            least_deals=6,
            most_deals=45,
            standard_errors=0.3,
            indifference=0.1,
            solve_within=0,
            swaps=0,
            trusts_hunches=True,
        ),
        one_deal=Budget(
            least_deals=12,
            most_deals=48,
            standard_errors=1.0,
            indifference=0.05,
            solve_within=12,
            swaps=2,
        ),
    ),
    "standard": Effort(
        with_stock=Budget(
            least_deals=96,
            most_deals=900,
            standard_errors=1.7,
            indifference=0.02,
            solve_within=12,
            swaps=8,
        ),
        one_deal=Budget(
            least_deals=48,
            most_deals=600,
            standard_errors=1.7,
            indifference=0.02,
            solve_within=20,
            swaps=3,
        ),
    ),
    "deep": Effort(
        with_stock=Budget(
            least_deals=960,
            most_deals=15_000,
            standard_errors=2.6,
            indifference=0.01,
            solve_within=18,
            swaps=12,
        ),
        one_deal=Budget(
            least_deals=240,
            most_deals=6000,
            standard_errors=2.4,
            indifference=0.01,
            solve_within=28,
            swaps=6,
        ),
    ),
}


def effort_named(effort: str) -> Effort:
    if effort not in EFFORTS:
        raise ScopaError(tr("the efforts are {names}", names=", ".join(EFFORTS)))
    return EFFORTS[effort]


def grade_of(cost: float, error: float) -> str:
    """The grade for a cost in points, which has this standard error."""
    if cost < INACCURACY:
        return "good"
    if cost <= 2 * error:
        return "unclear"
    if cost >= BLUNDER:
        return "blunder"
    if cost >= MISTAKE:
        return "mistake"
    return "inaccuracy"
