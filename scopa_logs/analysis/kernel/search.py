"""Valuing a position's moves. `search` is the kernel's only entrance."""

import math

from scopa_logs.analysis.kernel.bits import Floats, Ints, inlined, jit
from scopa_logs.analysis.kernel.endgame import DEEPEST, GAVE_UP, solve
from scopa_logs.analysis.kernel.playout import Desk, imagine, play_out, read_the_table
from scopa_logs.analysis.kernel.rules import (
    CATEGORIES,
    GONE,
    HANDS,
    LAST_TAKER,
    PLY,
    SEAT,
    Setup,
    copy_state,
    margins,
    push,
    side_of,
    wins_game,
)
from scopa_logs.analysis.scale import BLUNDER, INACCURACY, MISTAKE, Budget
from scopa_logs.game.cards import DECK

# What is found for each move. LOSS is against the best move. WINS is how often it ends the
# game in a win, LAST how often its side makes the last capture, PARTS its margin by category.
VALUE, VALUE_SE, LOSS, LOSS_SE, PLAYOUTS, SAMPLES, IN_RACE, WINS, WINS_SE, LAST, PARTS = range(11)
COLUMNS = PARTS + CATEGORIES
# Exact endings make a playout dearer by a fixed amount, which is worth it only near the end.
_SOLVED_PLAYS = 6
_STRAY = 8


@jit
def _playout(
    rules: Setup, policies: Floats, root: Ints, move: int, budget: Budget, desk: Desk
) -> None:
    left = rules.plays - root[PLY]
    solved = stray = 0
    if rules.players == 2 and budget.solve_within:
        last_deal = 2 * rules.hand_size
        solved = min(_SOLVED_PLAYS, last_deal) if left <= max(budget.solve_within, last_deal) else 0
        # With nothing left to imagine, every playout would be the same and look certain.
        stray = _STRAY if left <= last_deal else 0
    play_out(rules, policies, move, solved, stray, desk)


@inlined
def _mean_and_error(total: float, squares: float, samples: int) -> tuple[float, float]:
    mean = total / samples
    return mean, math.sqrt(max(squares / samples - mean * mean, 0.0) / (samples - 1))


@jit
def _gap(outcomes: Floats, better: int, worse: int, samples: int) -> tuple[float, float]:
    total = squares = 0.0
    for sample in range(samples):
        difference = outcomes[better, sample] - (outcomes[worse, sample] if worse >= 0 else 0.0)
        total += difference
        squares += difference * difference
    return _mean_and_error(total, squares, samples)


@jit
def _race(
    rules: Setup, policies: Floats, root: Ints, moves: Ints, played: int, budget: Budget,
    desk: Desk, outcomes: Floats, found: Floats,
) -> int:  # fmt: skip
    """Try all moves on the same deals, dropping those that cannot be best. Returns the best."""
    side = side_of(rules, root[SEAT])
    for move in range(len(moves)):
        found[move, IN_RACE] = 1
    samples, goal, best, racing = 0, budget.first, 0, len(moves)
    while samples < budget.race and (racing > 1 or samples == 0):
        for sample in range(samples, goal):
            imagine(rules, root, desk)
            for move in range(len(moves)):
                if found[move, IN_RACE]:
                    _playout(rules, policies, root, moves[move], budget, desk)
                    outcomes[move, sample] = margins(rules, desk.points, side, found[move, PARTS:])
                    found[move, VALUE] += outcomes[move, sample]
                    found[move, SAMPLES] += 1
        samples, goal = goal, min(goal + goal // 2, budget.race)
        for move in range(len(moves)):
            if found[move, IN_RACE] and found[move, VALUE] > found[best, VALUE]:
                best = move
        # While the played move is safely good, it matters little which is best.
        tolerance = budget.indifference
        if played >= 0 and found[played, IN_RACE]:
            behind, error = _gap(outcomes, best, played, samples)
            tolerance = max(tolerance, 0.5 * (INACCURACY - behind - error))
        for move in range(len(moves)):
            if found[move, IN_RACE] and move != best:
                behind, error = _gap(outcomes, best, move, samples)
                if behind + tolerance > budget.certainty * error:
                    found[move, IN_RACE] = 0
                    racing -= 1
    value, value_error = _gap(outcomes, best, -1, samples)
    for move in range(len(moves)):
        behind, error = _gap(outcomes, best, move, int(found[move, SAMPLES]))
        found[move, LOSS], found[move, LOSS_SE] = max(behind, 0.0), error
        found[move, VALUE], found[move, VALUE_SE] = value, math.sqrt(value_error**2 + error**2)
        found[move, PLAYOUTS] = found[move, SAMPLES]
    return best


@jit
def _confirm(
    rules: Setup, policies: Floats, root: Ints, totals: Ints, moves: Ints, best: int, played: int,
    budget: Budget, desk: Desk, found: Floats,
) -> float:  # fmt: skip
    """Measure the loss on fresh deals, since the winner of a race is flattered by its luck."""
    side = side_of(rules, root[SEAT])
    for move in (best, played):
        for column in range(WINS, COLUMNS):
            found[move, column] = 0.0
    total = squares = disagreements = loss = error = 0.0
    samples = 0
    while samples < budget.confirm:
        for _ in range(budget.first):
            imagine(rules, root, desk)
            difference = won = 0.0
            for move in (best, played):
                _playout(rules, policies, root, moves[move], budget, desk)
                difference = margins(rules, desk.points, side, found[move, PARTS:]) - difference
                wins = wins_game(rules, desk.points, totals, side)
                found[move, WINS] += wins
                found[move, LAST] += desk.state[LAST_TAKER] == side
                won = wins - won
            total -= difference
            squares += difference * difference
            disagreements += won * won
        samples += budget.first
        loss, error = _mean_and_error(total, squares, samples)
        room = min(abs(loss - INACCURACY), abs(loss - MISTAKE), abs(loss - BLUNDER))
        if samples >= 2 * budget.first and room > budget.certainty * error:
            break
    more_wins = found[played, WINS] - found[best, WINS]
    found[played, WINS_SE] = _mean_and_error(more_wins, disagreements, samples)[1]
    found[played, LOSS_SE] = error
    for move in (best, played):
        found[move, PLAYOUTS] += samples
        for column in range(LAST, COLUMNS):
            found[move, column] /= samples
        found[move, WINS] /= samples
    return loss


@jit
def _solve_all(
    rules: Setup, policies: Floats, root: Ints, totals: Ints, moves: Ints, desk: Desk, found: Floats
) -> bool:
    """Value every move by minimax, unless the tree is too large."""
    side, state = root[SEAT], desk.state
    copy_state(root, desk.dealt)
    desk.dealt[HANDS + 1 - side] = DECK & ~(root[GONE] | root[HANDS + side])
    for move in range(len(moves)):
        copy_state(desk.dealt, state)
        push(rules, state, moves[move])
        value = solve(rules, state, side, totals, False, desk.stack, desk.points)
        wins = (
            solve(rules, state, side, totals, True, desk.stack, desk.points) if rules.target else 0
        )
        if value == GAVE_UP or wins == GAVE_UP:
            return False
        found[move, VALUE], found[move, WINS] = value, wins
        play_out(rules, policies, moves[move], DEEPEST, 0, desk)
        found[move, LAST] = state[LAST_TAKER] == side
        margins(rules, desk.points, side, found[move, PARTS:])
    return True


def search(
    rules: Setup, policies: Floats, root: Ints, totals: Ints, recent: Ints, moves: Ints,
    played: int, budget: Budget, desk: Desk, outcomes: Floats, found: Floats,
) -> tuple[int, bool]:  # fmt: skip
    """Fill `found` for each of `moves`. Returns the best, and whether the values are exact.

    `root` holds no hand but the mover's. `played` is an index into `moves`, or -1.
    """
    left = rules.plays - root[PLY]
    deduced = rules.players == 2 and left <= min(2 * rules.hand_size, DEEPEST)
    if (
        deduced
        and budget.solve_within
        and _solve_all(rules, policies, root, totals, moves, desk, found)
    ):
        best = max(played, 0)
        for move in range(len(moves)):
            if found[move, VALUE] > found[best, VALUE]:
                best = move
        for move in range(len(moves)):
            found[move, LOSS] = found[best, VALUE] - found[move, VALUE]
        # Of equally good moves, one that also wins the game is the fair standard.
        for move in range(len(moves)):
            if best != played and not found[move, LOSS] and found[move, WINS] > found[best, WINS]:
                best = move
        return best, True
    for move in range(len(moves)):
        for column in range(COLUMNS):
            found[move, column] = 0.0
    read_the_table(rules, policies, root, recent, desk)
    best = _race(rules, policies, root, moves, played, budget, desk, outcomes, found)
    if played >= 0 and played != best:
        loss = _confirm(rules, policies, root, totals, moves, best, played, budget, desk, found)
        found[played, LOSS] = loss
        if loss < 0:
            found[best, LOSS_SE], found[played, LOSS_SE] = found[played, LOSS_SE], 0.0
            best = played
            for move in range(len(moves)):
                found[move, LOSS] -= loss
                found[move, VALUE] -= loss
    for move in range(len(moves)):
        found[move, VALUE] -= found[move, LOSS]
    return best, left == 1
