"""The search for any rules: exact where both hands can be deduced, and else by weighted playouts.

`compiled.run` compiles `search`, and calls it.
A move is named here by its index in `task.moves`, which is also its index in `results`.
"""

import math

import numpy as np

from scopa_logs.analysis.kernel.captures import legal_moves, push
from scopa_logs.analysis.kernel.endgame import (
    CERTAINTY,
    GAVE_UP,
    MAX_DEPTH,
    finish_by_minimax,
    solve,
)
from scopa_logs.analysis.kernel.jit import Record, Records, inlined, jit
from scopa_logs.analysis.kernel.race import first_batch, next_batch, note_playout, tally
from scopa_logs.analysis.kernel.rng import random_below, random_fraction
from scopa_logs.analysis.kernel.scoring import Goal, count_points
from scopa_logs.analysis.kernel.state import (
    HANDS,
    NO_MOVE,
    SEAT,
    TABLE,
    copy_state,
    draw_if_needed,
    mover_hand,
    plays_left,
    side_of,
    unseen_by_mover,
)
from scopa_logs.analysis.kernel.task import Conclusion, Task, Workspace
from scopa_logs.analysis.kernel.weighted.policy import (
    CAREFUL,
    PLAIN,
    POLICY_COUNT,
    choose,
    rating_of,
)
from scopa_logs.analysis.kernel.weighted.sampling import form_beliefs, sample_deal

# Exact endings make a playout dearer by a fixed amount, which is worth it only near the end.
_SOLVED_PLAYS = 6
# With no cards left to guess, every playout would be the same and look certain.
_LAST_DEAL_SLIP_RATE = 1 / 8
# A move that the careful player rates 1 lower than its favourite loses about this many points.
_POINTS_PER_RATING = 0.36
# The error of such a hunch: this much, and this share of it.
_HUNCH_ERROR = 0.16
_HUNCH_ERROR_SHARE = 0.35
# The index of a third model, after the policies: players whose plays say nothing, and who work
# the ending out as if with open cards.
MINIMAX_MODEL = POLICY_COUNT
# It is quick enough for positions with this many plays left.
MINIMAX_MODEL_PLAYS = 12


def search(
    task: Task, policies: Records, workspace: Workspace, outcomes: Records, results: Records
) -> Conclusion:
    """Fill `results`, which must come as zeros, with a RESULT for each move.

    `policies` are CAREFUL and PLAIN, and are also the first models. `outcomes` is working memory.
    """
    ending = workspace.ending[0]
    if _can_be_solved(task) and _solve_all(task, workspace, results):
        # Minimax gives only a number. Playing its line out shows where the points come from.
        ending["solved_plays"] = MAX_DEPTH
        ending["slip_rate"] = 0.0
        for move in range(len(results)):
            # For a bare constant, numba would compile `play_out` a second time.
            play_out(task, policies, int(np.int64(CAREFUL)), task.moves[move], workspace)
            tally(task, workspace, results[move])
        return Conclusion(best=_rank_solved(task.played, results), exact=True)

    _plan_ending(task, ending)
    form_beliefs(task.rules, policies[PLAIN], task.root, task.recent_moves, workspace)
    if task.budget.hunches:
        _form_hunches(task, policies[CAREFUL], results)
    batch = first_batch(task)
    while batch.start < batch.stop:
        for deal in range(batch.start, batch.stop):
            model = deal % task.model_count
            sample_deal(task.rules, task.root, model != MINIMAX_MODEL, workspace)
            for move in range(len(results)):
                if not results[move]["dropped"]:
                    play_out(task, policies, model, task.moves[move], workspace)
                    note_playout(task, batch, workspace, outcomes[move, deal], results[move])
        batch = next_batch(task, batch, outcomes, results)
    return Conclusion(best=batch.best, exact=plays_left(task.rules, task.root) == 1)


@inlined
def _form_hunches(task: Task, policy: Record, results: Records) -> None:
    """What the policy expects each move to lose, which is worth a few dozen playouts."""
    highest = -math.inf
    for move in range(len(results)):
        rating = rating_of(task.rules, policy, task.root, mover_hand(task.root), task.moves[move])
        results[move]["hunch"] = rating
        highest = max(highest, rating)
    for move in range(len(results)):
        hunch = _POINTS_PER_RATING * (highest - results[move]["hunch"])
        results[move]["hunch"] = hunch
        results[move]["hunch_se"] = _HUNCH_ERROR + _HUNCH_ERROR_SHARE * hunch


@inlined
def _can_be_solved(task: Task) -> bool:
    rules = task.rules
    if rules.players != 2 or task.budget.solve_within == 0:
        return False
    last_deal = 2 * rules.hand_size
    return plays_left(rules, task.root) <= min(last_deal, MAX_DEPTH)


@inlined
def _plan_ending(task: Task, ending: Record) -> None:
    rules, solve_within = task.rules, task.budget.solve_within
    ending["solved_plays"] = 0
    ending["slip_rate"] = 0.0
    if rules.players == 2 and solve_within > 0:
        remaining, last_deal = plays_left(rules, task.root), 2 * rules.hand_size
        if remaining <= max(solve_within, last_deal):
            ending["solved_plays"] = min(_SOLVED_PLAYS, last_deal)
        if remaining <= last_deal:
            ending["slip_rate"] = _LAST_DEAL_SLIP_RATE


@inlined
def _solve_all(task: Task, workspace: Workspace, results: Records) -> bool:
    """Fill in each move's value and wins. False if the tree is too large."""
    rules, goal, side = task.rules, task.goal, task.root[SEAT]
    state, stack, points = workspace.state, workspace.stack, workspace.points
    to_win = Goal(True, goal.totals, goal.later_chances)
    copy_state(task.root, workspace.deal)
    workspace.deal[HANDS + 1 - side] = unseen_by_mover(task.root)
    for move in range(len(results)):
        copy_state(workspace.deal, state)
        push(rules, state, task.moves[move])
        value = solve(rules, state, workspace.stock, side, goal, stack, points)
        wins = 0
        if rules.target or rules.all_coins_wins:
            wins = solve(rules, state, workspace.stock, side, to_win, stack, points)
        if value == GAVE_UP or wins == GAVE_UP:
            for solved in range(move):
                results[solved]["wins"] = 0.0
            return False
        results[move]["value"] = value / CERTAINTY if goal.to_win else value
        results[move]["wins"] = wins / CERTAINTY
    return True


@inlined
def _rank_solved(played: int, results: Records) -> int:
    """Fill in each move's loss, and return the best move: the played one, if none is better."""
    best = 0 if played == NO_MOVE else played
    for move in range(len(results)):
        if results[move]["value"] > results[best]["value"]:
            best = move
    for move in range(len(results)):
        results[move]["loss"] = results[best]["value"] - results[move]["value"]
    if best != played:
        # Of equally good moves, one that also wins the game is the fair standard.
        for move in range(len(results)):
            if results[move]["loss"] == 0 and results[move]["wins"] > results[best]["wins"]:
                best = move
    return best


@jit
def play_out(
    task: Task, policies: Records, model: int, first_move: int, workspace: Workspace
) -> None:
    """Make `first_move` in `workspace.deal`, and finish the round.

    The mover's side plays carefully, and `model` is the policy of its rivals, or OPEN_CARDS. The
    end is left in `workspace.state`, and its count in `workspace.points`.
    """
    rules, state, moves, rng = task.rules, workspace.state, workspace.moves, workspace.rng
    stock, stack, points = workspace.stock, workspace.stack, workspace.points
    solved_plays, slip_rate = workspace.ending[0]["solved_plays"], workspace.ending[0]["slip_rate"]
    rivals_policy = model
    if model == MINIMAX_MODEL:
        solved_plays, rivals_policy = MINIMAX_MODEL_PLAYS, CAREFUL
    copy_state(workspace.deal, state)
    own_side = side_of(rules, state[SEAT])
    workspace.reply[0] = 0
    push(rules, state, first_move)
    is_reply = True
    while plays_left(rules, state) > 0:
        draw_if_needed(state, stock)
        move = NO_MOVE
        if plays_left(rules, state) <= solved_plays:
            move = finish_by_minimax(rules, state, stock, task.goal, stack, points)
        if move == NO_MOVE:
            if slip_rate > 0 and random_fraction(rng) < slip_rate:
                move_count = legal_moves(rules, mover_hand(state), state[TABLE], moves)
                move = moves[random_below(rng, move_count)]
            else:
                policy = CAREFUL if side_of(rules, state[SEAT]) == own_side else rivals_policy
                move = choose(rules, policies[policy], state, moves)
            push(rules, state, move)
        if is_reply:
            workspace.reply[0] = move
            is_reply = False
    count_points(rules, state, points)
