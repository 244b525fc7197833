"""Minimax for the end of a round between two sides, with every hand known.

It is alpha-beta search without recursion, which numba's cache cannot be trusted with. The stack
has a row, or *node*, for each play of the line that is being tried.
"""

from scopa_logs.analysis.kernel.captures import MAX_MOVES, legal_moves, push
from scopa_logs.analysis.kernel.jit import Ints, inlined, jit
from scopa_logs.analysis.kernel.scoring import (
    Goal,
    chance_of_winning,
    count_points,
    in_favour,
    round_total,
)
from scopa_logs.analysis.kernel.state import (
    NO_MOVE,
    SEAT,
    STATE_SIZE,
    TABLE,
    KernelRules,
    copy_state,
    draw_if_needed,
    mover_hand,
    plays_left,
    side_of,
)

# The most plays that may be left in a position to be solved.
MAX_DEPTH = 14
# In place of a value, when the tree is too large.
_GAVE_UP = -(1 << 31)
# Values are whole numbers. A millionth of the chance of winning outweighs any margin.
_CERTAINTY = 1_000_000
_MARGINS = 256

# A node starts with a state. These follow it.
_MOVE_COUNT = STATE_SIZE
_MOVES_TRIED = STATE_SIZE + 1
# The least that the searching side is sure of, and the most that its rival will allow.
_ALPHA = STATE_SIZE + 2
_BETA = STATE_SIZE + 3
_BEST_MOVE = STATE_SIZE + 4
# The state in which the round ends after that move, with best play.
_END = STATE_SIZE + 5
_MOVES = _END + STATE_SIZE
STACK_SHAPE = (MAX_DEPTH + 2, _MOVES + MAX_MOVES)

_BEYOND_ANY_VALUE = (_CERTAINTY + 1) * _MARGINS
_MAX_STEPS = 3_000_000


@jit
def _solve(
    rules: KernelRules, state: Ints, stock: Ints, side: int, goal: Goal, stack: Ints, points: Ints
) -> int:
    """The value for `side` of best play, or _GAVE_UP. `stack` and `points` are working memory."""
    copy_state(state, stack[0])
    _open_node(rules, stack[0], stock, -_BEYOND_ANY_VALUE, _BEYOND_ANY_VALUE)
    depth = value = 0
    back_from_child = False
    for _ in range(_MAX_STEPS):
        node = stack[depth]
        if plays_left(rules, node) == 0:
            copy_state(node, node[_END:])
            count_points(rules, node, points)
            value = in_favour(rules, round_total(points, side) - round_total(points, 1 - side))
            if goal.to_win:
                chance = chance_of_winning(rules, goal, points, side)
                value += _MARGINS * int(_CERTAINTY * chance + 0.5)
        elif node[_MOVE_COUNT] == MAX_MOVES:
            return _GAVE_UP
        else:
            maximizing = side_of(rules, node[SEAT]) == side
            if back_from_child:
                _keep_if_better(node, stack[depth + 1], value, maximizing)
            if node[_MOVES_TRIED] < node[_MOVE_COUNT] and node[_ALPHA] < node[_BETA]:
                _try_next_move(rules, node, stack[depth + 1], stock)
                depth += 1
                back_from_child = False
                continue
            value = node[_ALPHA] if maximizing else node[_BETA]
        if depth == 0:
            return value
        depth -= 1
        back_from_child = True
    return _GAVE_UP


@inlined
def finish_by_minimax(
    rules: KernelRules, state: Ints, stock: Ints, goal: Goal, stack: Ints, points: Ints
) -> int:
    """Play `state` to its end and return the first move, or leave it and return NO_MOVE.

    Where the goal is to win the game, the margin decides between lines with equal chances.
    """
    if _solve(rules, state, stock, side_of(rules, state[SEAT]), goal, stack, points) == _GAVE_UP:
        return NO_MOVE
    copy_state(stack[0, _END:], state)
    return int(stack[0, _BEST_MOVE])


@inlined
def _open_node(rules: KernelRules, node: Ints, stock: Ints, alpha: int, beta: int) -> None:
    """Make a node that holds its state ready to be searched."""
    if plays_left(rules, node) > 0:
        draw_if_needed(node, stock)
        node[_MOVE_COUNT] = legal_moves(rules, mover_hand(node), node[TABLE], node[_MOVES:])
        node[_MOVES_TRIED] = 0
        node[_ALPHA] = alpha
        node[_BETA] = beta


@inlined
def _try_next_move(rules: KernelRules, node: Ints, child: Ints, stock: Ints) -> None:
    copy_state(node, child)
    push(rules, child, node[_MOVES + node[_MOVES_TRIED]])
    node[_MOVES_TRIED] += 1
    _open_node(rules, child, stock, node[_ALPHA], node[_BETA])


@inlined
def _keep_if_better(node: Ints, child: Ints, value: int, maximizing: bool) -> None:
    """Take note of the `value` of the move that was tried last, which led to `child`."""
    if maximizing and value > node[_ALPHA]:
        node[_ALPHA] = value
    elif not maximizing and value < node[_BETA]:
        node[_BETA] = value
    else:
        return
    node[_BEST_MOVE] = node[_MOVES + node[_MOVES_TRIED] - 1]
    copy_state(child[_END:], node[_END:])
