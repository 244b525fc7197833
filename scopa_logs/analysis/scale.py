"""The grades, and the efforts that can be spent on them.

>>> grade_of(loss=0.6, error=0.1), grade_of(loss=0.6, error=0.4)
('mistake', 'unclear')
"""

from typing import NamedTuple

from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr

# Stored with each grade. Raise it with any change that can alter one, so that `analyze` regrades.
EVALUATOR = 2

# The least loss, in points, for each of these grades.
INACCURACY = 0.25
MISTAKE = 0.5
BLUNDER = 1.0
FLAGGED = ("inaccuracy", "mistake", "blunder")
GRADES = ("good", "unclear", *FLAGGED)
# A position with more legal moves than this is not graded.
MAX_CHOICES = 100


class Budget(NamedTuple):
    """How hard to look. A deal here is a sampled one: a guess at where the unseen cards lie."""

    # How many deals are played before the search first asks whether it may stop.
    batch_deals: int
    # The most deals to find the best move, and the most to confirm the loss of the played one.
    race_deals: int
    confirm_deals: int
    # A move is dropped, or a grade settled, at this many standard errors.
    standard_errors: float
    # Differences under this many points are not worth more deals.
    indifference: float
    # Playouts finish by minimax only if the judged position has at most this many plays left. The
    # weighted search does so only for two players. Any value above 0 covers their last deal.
    solve_within: int = 0
    # At Scopone: how many swaps of hidden cards are tried between one deal and the next.
    swaps: int = 0
    # Whether to blend the playouts with *hunches*: each move's loss, as guessed from the ratings
    # that the imagined players give it.
    hunches: bool = False


class Effort(NamedTuple):
    """A budget for each of the two searches. A playout by nets costs ten times one by weights."""

    weights: Budget
    nets: Budget


# From the least to the most.
EFFORTS = {
    "quick": Effort(
        weights=Budget(
            batch_deals=12,
            race_deals=27,
            confirm_deals=132,
            standard_errors=0.8,
            indifference=0.05,
            solve_within=1,
            hunches=True,
        ),
        nets=Budget(
            batch_deals=12,
            race_deals=36,
            confirm_deals=72,
            standard_errors=1.2,
            indifference=0.05,
            solve_within=12,
            swaps=2,
            hunches=True,
        ),
    ),
    "standard": Effort(
        weights=Budget(
            batch_deals=96,
            race_deals=2048,
            confirm_deals=3072,
            standard_errors=2.0,
            indifference=0.02,
            solve_within=12,
        ),
        nets=Budget(
            batch_deals=48,
            race_deals=600,
            confirm_deals=600,
            standard_errors=1.7,
            indifference=0.02,
            solve_within=20,
            swaps=3,
            hunches=True,
        ),
    ),
    "deep": Effort(
        weights=Budget(
            batch_deals=1024,
            race_deals=16_384,
            confirm_deals=65_536,
            standard_errors=2.6,
            indifference=0.01,
            solve_within=18,
        ),
        nets=Budget(
            batch_deals=240,
            race_deals=6000,
            confirm_deals=9000,
            standard_errors=2.4,
            indifference=0.01,
            solve_within=28,
            swaps=6,
            hunches=True,
        ),
    ),
}


def effort_named(effort: str) -> Effort:
    if effort not in EFFORTS:
        raise ScopaError(tr("the efforts are {names}", names=", ".join(EFFORTS)))
    return EFFORTS[effort]


def grade_of(loss: float, error: float) -> str:
    """The grade for a loss in points, which has this standard error."""
    if loss < INACCURACY:
        return "good"
    if loss <= 2 * error:
        return "unclear"
    if loss >= BLUNDER:
        return "blunder"
    if loss >= MISTAKE:
        return "mistake"
    return "inaccuracy"
