"""The grades, and the efforts that can be spent on them."""

from typing import NamedTuple

# Stored with each grade. Raise it with any change that can alter one, so that `analyze` regrades.
EVALUATOR = 1
INACCURACY, MISTAKE, BLUNDER = 0.25, 0.5, 1.0
GRADES = ("good", "unclear", "inaccuracy", "mistake", "blunder")
FLAGGED = GRADES[2:]
# A position with more legal moves than this is not graded.
MOST_CHOICES = 100


class Budget(NamedTuple):
    """How hard to look. Counts are of imagined deals."""

    first: int
    race: int
    confirm: int
    # A move is dropped, or a grade settled, at this many standard errors.
    certainty: float
    # Differences under this many points are not worth more samples.
    indifference: float
    # Playouts end by minimax from positions with at most this many plays left.
    solve_within: int


EFFORTS = {
    "quick": Budget(16, 64, 128, 1.5, 0.05, 1),
    "standard": Budget(96, 2048, 3072, 2.0, 0.02, 9),
    "deep": Budget(1024, 16_384, 65_536, 2.6, 0.01, 18),
}


def grade_of(loss: float, error: float) -> str:
    if loss < INACCURACY:
        return "good"
    if loss <= 2 * error:
        return "unclear"
    return "blunder" if loss >= BLUNDER else "mistake" if loss >= MISTAKE else "inaccuracy"
