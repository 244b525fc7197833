"""Minimax for the last deal of a two-player round, where both hands can be deduced."""

from scopa_logs.analysis.kernel.bits import Ints, inlined, jit
from scopa_logs.analysis.kernel.rules import (
    CATEGORIES,
    HANDS,
    MOST_MOVES,
    PLY,
    SEAT,
    STATE_SIZE,
    TABLE,
    Setup,
    copy_state,
    count_points,
    counted_so_far,
    legal_moves,
    push,
    wins_game,
)

DEEPEST = 14
GAVE_UP = -999
# The search keeps its own stack, a row for each ply: a state, these five, then its moves.
_FOUND, _NEXT, _ALPHA, _BETA, _BEST, _MOVES = range(STATE_SIZE, STATE_SIZE + 6)
STACK_SHAPE = (DEEPEST + 2, _MOVES + MOST_MOVES)
_MOST_NODES = 3_000_000


@inlined
def _enter(rules: Setup, row: Ints, alpha: int, beta: int) -> None:
    row[_FOUND] = legal_moves(rules, row[HANDS + row[SEAT]], row[TABLE], row[_MOVES:])
    row[_NEXT], row[_ALPHA], row[_BETA] = 0, alpha, beta


@jit
def solve(
    rules: Setup, state: Ints, side: int, totals: Ints, to_win: bool, stack: Ints, points: Ints
) -> int:
    """The margin for `side` under best play; with `to_win`, 1 if it can force the game's win.

    `best_move` then gives the move. GAVE_UP means that the tree was too large.
    """
    copy_state(state, stack[0])
    depth, value, returning = 0, 0, False
    if state[PLY] < rules.plays:
        _enter(rules, stack[0], -99, 99)
    for _ in range(_MOST_NODES):
        row = stack[depth]
        if row[PLY] == rules.plays:
            count_points(rules, row, points)
            if to_win:
                value = int(wins_game(rules, points, totals, side))
            else:
                value = counted_so_far(points, side, CATEGORIES)
                value -= counted_so_far(points, 1 - side, CATEGORIES)
        elif row[_FOUND] == MOST_MOVES:
            break
        else:
            mine = row[SEAT] == side
            if returning and (value > row[_ALPHA] if mine else value < row[_BETA]):
                row[_ALPHA if mine else _BETA] = value
                row[_BEST] = row[_MOVES + row[_NEXT] - 1]
            if row[_NEXT] < row[_FOUND] and row[_ALPHA] < row[_BETA]:
                below = stack[depth + 1]
                copy_state(row, below)
                push(rules, below, row[_MOVES + row[_NEXT]])
                row[_NEXT] += 1
                if below[PLY] < rules.plays:
                    _enter(rules, below, row[_ALPHA], row[_BETA])
                depth, returning = depth + 1, False
                continue
            value = row[_ALPHA if mine else _BETA]
        if depth == 0:
            return value
        depth, returning = depth - 1, True
    return GAVE_UP


@inlined
def best_move(stack: Ints) -> int:
    return int(stack[0, _BEST])
