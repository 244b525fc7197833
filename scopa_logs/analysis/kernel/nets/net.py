"""The small neural net that plays the game. `benchmarks/train_net.py` trains it by self-play.

It rates one move at a time. The rows of the position's features and of the move's are summed and
rectified, pass through one narrower layer, and give a rating: the logarithm of the chance of
choosing the move, but for a constant.
"""

from typing import NamedTuple

import numpy as np

from scopa_logs.analysis.kernel.captures import MAX_MOVES
from scopa_logs.analysis.kernel.jit import Floats, Ints, inlined, jit
from scopa_logs.analysis.kernel.nets.features import (
    MAX_FEATURES,
    move_features,
    outlook_of,
    position_features,
)
from scopa_logs.analysis.kernel.nets.vectors import (
    NARROW,
    WIDE,
    Matrix,
    Vector,
    narrow_row,
    rectified,
    set_row,
    total,
    wide_row,
)
from scopa_logs.analysis.kernel.state import KernelRules

# The second layer has a row for each number of the first, and then these two.
BIAS, OUTPUT = WIDE, WIDE + 1
SECOND_SHAPE = (WIDE + 2, NARROW)
_CACHE_LINE = 64


class Net(NamedTuple):
    # A wide row for each feature.
    first: Matrix
    second: Matrix


class Layers(NamedTuple):
    """Working memory for a net. The last two have an entry for each move."""

    features: Ints
    hidden: Matrix
    ratings: Floats


def aligned(values: Matrix) -> Matrix:
    """A copy that starts on a cache line, from which vectors load twice as fast."""
    room = np.zeros(values.size + _CACHE_LINE, dtype=np.float32)
    start = -room.ctypes.data % _CACHE_LINE // room.itemsize
    copy = room[start : start + values.size].reshape(values.shape)
    copy[...] = values
    return copy


def new_layers() -> Layers:
    return Layers(
        features=np.empty(MAX_FEATURES, dtype=np.int64),
        hidden=aligned(np.zeros((MAX_MOVES, WIDE), dtype=np.float32)),
        ratings=np.empty(MAX_MOVES),
    )


@inlined
def sum_of_rows(first: Matrix, features: Ints, length: int) -> Vector:
    summed = wide_row(first, features[0])
    for place in range(1, length):
        summed = summed + wide_row(first, features[place])
    return summed


@inlined
def second_layer(second: Matrix, hidden: Matrix, row: int) -> Vector:
    """From the first layer's result, which is this row of `hidden`."""
    # Two running sums, so that one addition need not wait for the last.
    even = narrow_row(second, BIAS) + narrow_row(second, 0) * hidden[row, 0]
    odd = narrow_row(second, 1) * hidden[row, 1]
    for place in range(2, WIDE, 2):
        even = even + narrow_row(second, place) * hidden[row, place]
        odd = odd + narrow_row(second, place + 1) * hidden[row, place + 1]
    return rectified(even + odd)


@jit
def rate_by_net(
    rules: KernelRules,
    net: Net,
    state: Ints,
    hand: int,
    tells: Ints,
    moves: Ints,
    move_count: int,
    layers: Layers,
) -> None:
    """Rate the moves from `hand`, into `layers.ratings`."""
    features, hidden, ratings = layers
    outlook = outlook_of(rules, state, hand)
    length = position_features(rules, state, outlook, tells, features)
    position = sum_of_rows(net.first, features, length)
    for index in range(move_count):
        length = move_features(rules, state, outlook, tells, moves[index], features)
        set_row(hidden, index, rectified(position + sum_of_rows(net.first, features, length)))
    for index in range(move_count):
        narrow = second_layer(net.second, hidden, index)
        ratings[index] = total(narrow * narrow_row(net.second, OUTPUT))
