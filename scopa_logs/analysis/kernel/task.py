"""What a search is asked, the record in which it answers, and its working memory.

The kernel allocates nothing, so each thread brings a workspace of its own.
"""

from typing import NamedTuple

import numpy as np

from scopa_logs.analysis.kernel.bits import DECK_SIZE, VALUE_COUNT
from scopa_logs.analysis.kernel.captures import MAX_MOVES
from scopa_logs.analysis.kernel.endgame import STACK_SHAPE
from scopa_logs.analysis.kernel.jit import Ints, Records
from scopa_logs.analysis.kernel.nets.net import Layers, new_layers
from scopa_logs.analysis.kernel.nets.players import MODEL_COUNT
from scopa_logs.analysis.kernel.nets.tells import TELLS_SHAPE
from scopa_logs.analysis.kernel.scoring import PART_COUNT, POINTS_WIDTH, Goal
from scopa_logs.analysis.kernel.state import MAX_SEATS, STATE_SIZE, KernelRules
from scopa_logs.analysis.scale import Budget

# The two *measures* of how a round ends for the mover's side. The chance of winning is divided by
# `Goal.point_worth`, so that both are in points.
MARGIN, CHANCE = 0, 1
MEASURE_COUNT = 2
MEMO_SIZE = 1 << 13

_GUESS = np.dtype([("hand", np.int64), ("fit", np.float64)], align=True)
_MEMO_ENTRY = np.dtype([("key", np.int64), ("fit", np.float64)], align=True)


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


RESULT = np.dtype(
    [
        # As the fields of `MoveValue` in `analysis/verdicts.py`. The first three are by measure.
        ("value", np.float64, (MEASURE_COUNT,)),
        ("value_se", np.float64, (MEASURE_COUNT,)),
        ("loss_se", np.float64, (MEASURE_COUNT,)),
        ("last_capture", np.float64),
        ("parts", np.float64, (PART_COUNT,)),
        ("replies", np.float64, (VALUE_COUNT,)),
        # On how many deals the move was played out. They are always the first ones.
        ("deals", np.int64),
        # For the search alone. The loss in margin that the nets expect, before any playout.
        ("hunch", np.float64),
        # Whether the move has dropped out.
        ("dropped", np.bool_),
    ],
    align=True,
)


class Workspace(NamedTuple):
    rng: Ints
    layers: Layers

    # For `reading.py`: the positions by how many plays ago they stood, a guess at each hand by
    # model and seat, the fits that are known, and the indexes of the cards that are not dealt yet.
    past_states: Ints
    past_tells: Ints
    guesses: Records
    memo: Records
    undealt: Ints

    # One sampled deal: a state with every hand, and the hands that are still in the stock.
    deal: Ints
    stock: Ints

    # For a playout: its position and tells, a list of moves, its count, and the stack for minimax.
    state: Ints
    tells: Ints
    moves: Ints
    points: Ints
    stack: Ints


def new_workspace() -> Workspace:
    def zeros(*shape: int) -> Ints:
        return np.zeros(shape, dtype=np.int64)

    return Workspace(
        rng=zeros(1),
        layers=new_layers(),
        past_states=zeros(DECK_SIZE + 1, STATE_SIZE),
        past_tells=zeros(DECK_SIZE + 1, *TELLS_SHAPE),
        guesses=np.zeros((MODEL_COUNT, MAX_SEATS), dtype=_GUESS),
        memo=np.zeros(MEMO_SIZE, dtype=_MEMO_ENTRY),
        undealt=zeros(DECK_SIZE),
        deal=zeros(STATE_SIZE),
        stock=zeros(DECK_SIZE),
        state=zeros(STATE_SIZE),
        tells=zeros(*TELLS_SHAPE),
        moves=zeros(MAX_MOVES),
        points=zeros(MAX_SEATS, POINTS_WIDTH),
        stack=zeros(*STACK_SHAPE),
    )
