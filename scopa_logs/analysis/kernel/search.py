"""The search: exact where both hands can be deduced, and else by the nets' playouts.

`compiled.run` compiles `search`, and calls it.
A move is named here by its index in `task.moves`, which is also its index in `results`.
"""

from scopa_logs.analysis.kernel.bits import lowest, without_lowest
from scopa_logs.analysis.kernel.captures import legal_moves, push
from scopa_logs.analysis.kernel.endgame import MAX_DEPTH, finish_by_minimax
from scopa_logs.analysis.kernel.jit import Floats, Ints, Record, Records, inlined, jit
from scopa_logs.analysis.kernel.nets.net import rate_by_net
from scopa_logs.analysis.kernel.nets.players import MODEL_COUNT, Players
from scopa_logs.analysis.kernel.nets.tells import copy_tells, note_tells
from scopa_logs.analysis.kernel.race import conclude, deals_wanted, drop_losers, standard_of, tally
from scopa_logs.analysis.kernel.reading import sample_deal, start_reading
from scopa_logs.analysis.kernel.rng import random_below, random_fraction
from scopa_logs.analysis.kernel.scoring import Goal, chance_of_winning, count_points, margin
from scopa_logs.analysis.kernel.state import (
    HANDS,
    NO_MOVE,
    SEAT,
    TABLE,
    card_of,
    copy_state,
    draw_if_needed,
    mover_hand,
    plays_left,
    seat_after,
    side_of,
    take_of,
    unseen_by_mover,
)
from scopa_logs.analysis.kernel.task import CHANCE, MARGIN, Task, Workspace

# A move that the nets rate 1 lower than their favourite loses about this many points.
_POINTS_PER_RATING = 0.028
# With no cards left to guess, every playout would be the same and look certain. So this share of
# the plays is then made at random.
_SLIP_RATE = 1 / 8


def search(
    task: Task, players: Players, workspace: Workspace, outcomes: Floats, results: Records
) -> bool:
    """Fill `results`, which must come as zeros, with a RESULT for each move.

    Returns whether they are free of sampling error. `outcomes` is working memory.
    """
    rules, side = task.rules, side_of(task.rules, task.root[SEAT])
    remaining = plays_left(rules, task.root)
    can_be_solved = remaining == 1 or (_hands_are_known(task) and remaining <= MAX_DEPTH)
    if can_be_solved and _solve_all(task, workspace, results):
        return True

    start_reading(task, players, workspace)
    _form_hunches(task, players, workspace, results)
    standard = standard_of(task, results)
    if task.budget.trusts_hunches:
        drop_losers(task, outcomes, results, standard)
    played_deals, wanted = 0, task.budget.least_deals
    while played_deals < wanted:
        for deal in range(played_deals, wanted):
            model = deal % MODEL_COUNT
            sample_deal(task, players, model, workspace)
            for move in range(len(results)):
                if results[move]["dropped"]:
                    continue
                reply = _play_out(task, players, model, task.moves[move], workspace)
                tally(task, workspace, reply, results[move])
                chance = chance_of_winning(rules, task.goal, workspace.points, side)
                outcomes[CHANCE, move, deal] = chance / task.goal.point_worth
                outcomes[MARGIN, move, deal] = margin(rules, workspace.points, side)
        played_deals, wanted = wanted, deals_wanted(task, outcomes, results, standard)
    conclude(task, outcomes, results, standard)
    return False


@inlined
def _hands_are_known(task: Task) -> bool:
    """In the last deal of two players, all that the mover has not seen is in the other hand."""
    rules = task.rules
    return rules.players == 2 and plays_left(rules, task.root) <= 2 * rules.hand_size


@inlined
def _solve_all(task: Task, workspace: Workspace, results: Records) -> bool:
    """Value each move by minimax. False, with nothing tallied, if the tree is too large."""
    rules, goal, points = task.rules, task.goal, workspace.points
    side = side_of(rules, task.root[SEAT])
    for_margin = Goal(False, goal.totals, goal.later_chances, goal.offset, goal.point_worth)
    for move in range(len(results)):
        result = results[move]
        reply = _solve(task, for_margin, task.moves[move], workspace)
        result["value"][MARGIN] = margin(rules, points, side)
        if goal.to_win and reply != NO_MOVE:
            reply = _solve(task, goal, task.moves[move], workspace)
        if reply == NO_MOVE:
            for solved in range(move):
                _forget_tally(results[solved])
            return False
        result["value"][CHANCE] = chance_of_winning(rules, goal, points, side) / goal.point_worth
        tally(task, workspace, reply, result)
    return True


@inlined
def _forget_tally(result: Record) -> None:
    result["deals"] = result["last_capture"] = 0
    for part in range(len(result["parts"])):
        result["parts"][part] = 0
    for index in range(len(result["replies"])):
        result["replies"][index] = 0


@jit
def _solve(task: Task, goal: Goal, first_move: int, workspace: Workspace) -> int:
    """As `_play_out`, with best play for `goal`. Returns NO_MOVE if minimax gives up."""
    rules, state, points = task.rules, workspace.state, workspace.points
    copy_state(task.root, state)
    state[HANDS + seat_after(rules, task.root[SEAT], 1)] = unseen_by_mover(task.root)
    push(rules, state, first_move)
    reply = 0
    if plays_left(rules, state) > 0:
        reply = finish_by_minimax(rules, state, workspace.stock, goal, workspace.stack, points)
    count_points(rules, state, points)
    return reply


@inlined
def _form_hunches(task: Task, players: Players, workspace: Workspace, results: Records) -> None:
    """What the nets expect each move to lose. Playouts alone are too few to part close moves."""
    root, moves, layers = task.root, task.moves, workspace.layers
    for net in players.nets:
        tells = workspace.past_tells[0]
        rate_by_net(task.rules, net, root, mover_hand(root), tells, moves, len(moves), layers)
        highest = layers.ratings[favourite(players.bonuses, moves, len(moves), layers.ratings)]
        for move in range(len(moves)):
            behind = highest - layers.ratings[move]
            results[move]["hunch"] += _POINTS_PER_RATING * behind / len(players.nets)


@jit
def _play_out(
    task: Task, players: Players, model: int, first_move: int, workspace: Workspace
) -> int:
    """Make `first_move` in `workspace.deal`, and finish the round. Returns the reply, or 0.

    Until minimax takes over, each seat sees only its own hand, and the tells. The end is left in
    `workspace.state`, and its count in `workspace.points`.
    """
    rules, state, moves, rng = task.rules, workspace.state, workspace.moves, workspace.rng
    stock, stack, points = workspace.stock, workspace.stack, workspace.points
    tells, layers = workspace.tells, workspace.layers
    net = players.nets[players.models[model]["net"]]
    may_slip = _hands_are_known(task)
    solved_plays = 0
    if plays_left(rules, task.root) <= task.budget.solve_within:
        solved_plays = players.models[model]["solved_plays"]
    copy_state(workspace.deal, state)
    if rules.one_deal:
        copy_tells(workspace.past_tells[0], tells)

    move, reply = first_move, NO_MOVE
    while True:
        if rules.one_deal:
            note_tells(rules, state, move, tells)
        push(rules, state, move)
        if plays_left(rules, state) == 0:
            break
        draw_if_needed(state, stock)
        if plays_left(rules, state) <= solved_plays:
            move = finish_by_minimax(rules, state, stock, task.goal, stack, points)
            if move != NO_MOVE:
                reply = move if reply == NO_MOVE else reply
                break
        hand = mover_hand(state)
        move_count = legal_moves(rules, hand, state[TABLE], moves)
        move = moves[0]
        if may_slip and random_fraction(rng) < _SLIP_RATE:
            move = moves[random_below(rng, move_count)]
        elif move_count > 1:
            rate_by_net(rules, net, state, hand, tells, moves, move_count, layers)
            move = moves[favourite(players.bonuses, moves, move_count, layers.ratings)]
        reply = move if reply == NO_MOVE else reply
    count_points(rules, state, points)
    return 0 if reply == NO_MOVE else reply


@inlined
def favourite(bonuses: Floats, moves: Ints, move_count: int, ratings: Floats) -> int:
    """Add the bonuses to the ratings, and return the index of the highest."""
    highest = 0
    for index in range(move_count):
        take = take_of(moves[index])
        won = take | card_of(moves[index]) if take else 0
        while won:
            ratings[index] += bonuses[lowest(won)]
            won = without_lowest(won)
        if ratings[index] > ratings[highest]:
            highest = index
    return highest
