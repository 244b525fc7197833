"""What a search is asked, the record in which it answers, and its working memory.

The kernel allocates nothing, so each thread brings a workspace of its own.
"""

from typing import NamedTuple

import numpy as np

from scopa_logs.analysis.kernel.bits import DECK_SIZE, VALUE_COUNT
from scopa_logs.analysis.kernel.captures import MAX_MOVES
from scopa_logs.analysis.kernel.endgame import STACK_SHAPE
from scopa_logs.analysis.kernel.jit import Ints, Records
from scopa_logs.analysis.kernel.scoring import PART_COUNT, POINTS_WIDTH, Goal
from scopa_logs.analysis.kernel.state import MAX_SEATS, STATE_SIZE, KernelRules
from scopa_logs.analysis.scale import Budget

# How playouts end: the last so many plays by minimax, and this share of the others at random.
_ENDING = np.dtype([("solved_plays", np.int64), ("slip_rate", np.float64)], align=True)


class Task(NamedTuple):
    rules: KernelRules
    # The position, as a state that holds no hand but the mover's.
    root: Ints
    goal: Goal
    # The moves made since hands were last dealt, latest first.
    recent_moves: Ints
    # The moves to value.
    moves: Ints
    # The index in `moves` of the one that was played, or NO_MOVE.
    played: int
    budget: Budget
    # How many models of the other players there are. At least two.
    model_count: int


class Conclusion(NamedTuple):
    # The index of the best move.
    best: int
    # Whether the values are free of sampling error.
    exact: bool


# How one playout ended for the mover's side. Whether it wins the game is noted only to confirm.
OUTCOME = np.dtype([("value", np.float64), ("wins", np.bool_)], align=True)


RESULT = np.dtype(
    [
        # As the fields of `MoveValue` in `analysis/verdicts.py`.
        ("value", np.float64),
        ("value_se", np.float64),
        ("loss", np.float64),
        ("loss_se", np.float64),
        ("wins", np.float64),
        ("wins_se", np.float64),
        ("last_capture", np.float64),
        ("parts", np.float64, (PART_COUNT,)),
        ("replies", np.float64, (VALUE_COUNT,)),
        # How often the move was played out.
        ("playouts", np.int64),
        # For the search alone. The loss that is expected before any playout, and its error, or 0.
        ("hunch", np.float64),
        ("hunch_se", np.float64),
        # Whether the move has dropped out.
        ("dropped", np.bool_),
    ],
    align=True,
)


class Workspace(NamedTuple):
    rng: Ints

    # For sampling. By seat and card index: how well holding the card fits that seat's plays.
    beliefs: Ints
    # The indexes of the cards that are not dealt yet.
    undealt: Ints

    # One sampled deal: a state with every hand, and the hands that are still in the stock.
    deal: Ints
    stock: Ints
    # An array of one _ENDING.
    ending: Records

    # For a playout: its position, a list of moves, its count, and the stack of `solve`.
    state: Ints
    moves: Ints
    points: Ints
    stack: Ints
    # An array of one: the move by which the next player replied to the first.
    reply: Ints


def new_workspace() -> Workspace:
    def zeros(*shape: int) -> Ints:
        return np.zeros(shape, dtype=np.int64)

    return Workspace(
        rng=zeros(1),
        beliefs=zeros(MAX_SEATS, DECK_SIZE),
        undealt=zeros(DECK_SIZE),
        deal=zeros(STATE_SIZE),
        stock=zeros(DECK_SIZE),
        ending=np.zeros(1, dtype=_ENDING),
        state=zeros(STATE_SIZE),
        moves=zeros(MAX_MOVES),
        points=zeros(MAX_SEATS, POINTS_WIDTH),
        stack=zeros(*STACK_SHAPE),
        reply=zeros(1),
    )
