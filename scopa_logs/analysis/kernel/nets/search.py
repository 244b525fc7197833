"""The search for Scopone, in which nets read the table and make the playouts.

`compiled.run` compiles `net_search`, and calls it.
"""

from scopa_logs.analysis.kernel.bits import lowest, without_lowest
from scopa_logs.analysis.kernel.captures import legal_moves, push
from scopa_logs.analysis.kernel.endgame import finish_by_minimax
from scopa_logs.analysis.kernel.jit import Floats, Ints, Records, inlined, jit
from scopa_logs.analysis.kernel.nets.net import rate_by_net
from scopa_logs.analysis.kernel.nets.players import NetPlayers
from scopa_logs.analysis.kernel.nets.reading import sample_deal, start_reading
from scopa_logs.analysis.kernel.nets.tells import copy_tells, note_tells
from scopa_logs.analysis.kernel.race import first_batch, next_batch, note_playout
from scopa_logs.analysis.kernel.scoring import count_points
from scopa_logs.analysis.kernel.state import (
    NO_MOVE,
    TABLE,
    card_of,
    copy_state,
    mover_hand,
    plays_left,
    take_of,
)
from scopa_logs.analysis.kernel.task import Conclusion, Task, Workspace

# A move that the nets rate 1 lower than their favourite loses about this many points.
_POINTS_PER_RATING = 0.03
# The error of such a hunch: this much, and this share of it.
_HUNCH_ERROR = 0.08
_HUNCH_ERROR_SHARE = 0.6


def net_search(
    task: Task, players: NetPlayers, workspace: Workspace, outcomes: Records, results: Records
) -> Conclusion:
    """As `search`."""
    start_reading(task, players, workspace)
    if task.budget.hunches:
        _form_hunches(task, players, results)
    batch = first_batch(task)
    while batch.start < batch.stop:
        for deal in range(batch.start, batch.stop):
            model = deal % task.model_count
            sample_deal(task, players, model, workspace)
            for move in range(len(results)):
                if not results[move]["dropped"]:
                    _play_out(task, players, model, task.moves[move], workspace)
                    note_playout(task, batch, workspace, outcomes[move, deal], results[move])
        batch = next_batch(task, batch, outcomes, results)
    return Conclusion(best=batch.best, exact=plays_left(task.rules, task.root) == 1)


@inlined
def _form_hunches(task: Task, players: NetPlayers, results: Records) -> None:
    """What the nets expect each move to lose. Playouts alone are too few to part close moves."""
    root, moves, ratings = task.root, task.moves, players.layers.ratings
    for net in players.nets:
        tells = players.past_tells[0]
        rate_by_net(
            task.rules, net, root, mover_hand(root), tells, moves, len(moves), players.layers
        )
        favourite = _favourite(players.bonuses, moves, len(moves), ratings)
        for move in range(len(moves)):
            behind = ratings[favourite] - ratings[move]
            results[move]["hunch"] += _POINTS_PER_RATING * behind / len(players.nets)
    for move in range(len(moves)):
        results[move]["hunch_se"] = _HUNCH_ERROR + _HUNCH_ERROR_SHARE * results[move]["hunch"]


@jit
def _play_out(
    task: Task, players: NetPlayers, model: int, first_move: int, workspace: Workspace
) -> None:
    """As `play_out`. Until minimax takes over, each seat sees only its own hand, and the tells."""
    rules, state, moves = task.rules, workspace.state, workspace.moves
    stock, stack, points = workspace.stock, workspace.stack, workspace.points
    net, tells, layers = players.nets[players.models[model]["net"]], players.tells, players.layers
    solved_plays = 0
    if plays_left(rules, task.root) <= task.budget.solve_within:
        solved_plays = players.models[model]["solved_plays"]
    copy_state(workspace.deal, state)
    copy_tells(players.past_tells[0], tells)
    workspace.reply[0] = 0
    note_tells(rules, state, first_move, tells)
    push(rules, state, first_move)
    is_reply = True
    while plays_left(rules, state) > 0:
        move = NO_MOVE
        if plays_left(rules, state) <= solved_plays:
            move = finish_by_minimax(rules, state, stock, task.goal, stack, points)
        if move == NO_MOVE:
            hand = mover_hand(state)
            move_count = legal_moves(rules, hand, state[TABLE], moves)
            move = moves[0]
            if move_count > 1:
                rate_by_net(rules, net, state, hand, tells, moves, move_count, layers)
                move = moves[_favourite(players.bonuses, moves, move_count, layers.ratings)]
            note_tells(rules, state, move, tells)
            push(rules, state, move)
        if is_reply:
            workspace.reply[0] = move
            is_reply = False
    count_points(rules, state, points)


@inlined
def _favourite(bonuses: Floats, moves: Ints, move_count: int, ratings: Floats) -> int:
    """Add the bonuses to the ratings, and return the index of the highest."""
    favourite = 0
    for index in range(move_count):
        take = take_of(moves[index])
        won = take | card_of(moves[index]) if take else 0
        while won:
            ratings[index] += bonuses[lowest(won)]
            won = without_lowest(won)
        if ratings[index] > ratings[favourite]:
            favourite = index
    return favourite
