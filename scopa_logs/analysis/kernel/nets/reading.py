"""Reading the table at Scopone: guessing the three hidden hands from every play of the round.

A hand's *fit* is the chance that a model's net, holding it, would have made all of that seat's
plays. Each model keeps one deal, and changes it by swapping cards between two hands. A swap stays
by Metropolis's rule, so that in the long run a deal comes up in proportion to its three fits.
"""

import math

from scopa_logs.analysis.kernel.bits import count, without_lowest
from scopa_logs.analysis.kernel.captures import legal_moves, take_back
from scopa_logs.analysis.kernel.jit import Ints, inlined, jit
from scopa_logs.analysis.kernel.nets.net import rate_by_net
from scopa_logs.analysis.kernel.nets.players import MEMO_SIZE, NetPlayers
from scopa_logs.analysis.kernel.nets.tells import clear_tells, copy_tells, note_tells
from scopa_logs.analysis.kernel.rng import random_below, random_fraction
from scopa_logs.analysis.kernel.state import (
    HANDS,
    LAST_TAKER,
    MAX_SEATS,
    NOBODY,
    SEAT,
    TABLE,
    card_of,
    cards_held,
    copy_state,
    side_of,
    take_of,
    unseen_by_mover,
)
from scopa_logs.analysis.kernel.task import Task, Workspace

# A first deal is random. It has the swaps of this many samples to become a likely one.
_SETTLING_SAMPLES = 24
_LEAST_FIT = 1e-100
# If no swap were ever refused, three one-card hands would show only half of their orders.
_MOST_ACCEPTANCE = 0.95
# A prime, by which a memo's key is scattered over its slots.
_SCATTER = 1_000_003


@inlined
def start_reading(task: Task, players: NetPlayers, workspace: Workspace) -> None:
    """Recall the earlier positions of the round, and give each model a likely deal."""
    _recall_positions(task, players)
    for slot in range(MEMO_SIZE):
        players.memo[slot]["key"] = -1
    for model in range(task.model_count):
        undealt = unseen_by_mover(task.root)
        for turns in range(1, MAX_SEATS):
            seat, hand = (task.root[SEAT] + turns) % MAX_SEATS, 0
            for _ in range(cards_held(task.rules, task.root, seat)):
                hand |= _random_card(undealt & ~hand, workspace.rng)
            undealt ^= hand
            players.guesses[model, seat]["hand"] = hand
            # So the first swap of this hand is sure to stay.
            players.guesses[model, seat]["fit"] = _LEAST_FIT
        for _ in range(_SETTLING_SAMPLES):
            sample_deal(task, players, model, workspace)


@inlined
def _recall_positions(task: Task, players: NetPlayers) -> None:
    """Fill the first rows of `past_states` and `past_tells`, by how many plays ago they stood."""
    rules, states, tells = task.rules, players.past_states, players.past_tells
    plays = len(task.recent_moves)
    copy_state(task.root, states[0])
    for ago in range(plays):
        copy_state(states[ago], states[ago + 1])
        take_back(rules, states[ago + 1], task.recent_moves[ago])
    clear_tells(tells[plays])
    last_taker = NOBODY
    for ago in range(plays, 0, -1):
        move = task.recent_moves[ago - 1]
        states[ago, LAST_TAKER] = last_taker
        if take_of(move):
            last_taker = side_of(rules, states[ago, SEAT])
        copy_tells(tells[ago], tells[ago - 1])
        note_tells(rules, states[ago], move, tells[ago - 1])


@jit
def sample_deal(task: Task, players: NetPlayers, model: int, workspace: Workspace) -> None:
    """Move the model's deal on by some swaps, and put it into `workspace.deal`."""
    guesses, rng, mover = players.guesses[model], workspace.rng, task.root[SEAT]
    for _ in range(task.budget.swaps):
        left_out = random_below(rng, 3)
        seat = (mover + 1 + (left_out + 1) % 3) % MAX_SEATS
        other_seat = (mover + 1 + (left_out + 2) % 3) % MAX_SEATS
        one, other = guesses[seat], guesses[other_seat]
        if one["hand"] == 0 or other["hand"] == 0:
            continue
        swapped = _random_card(one["hand"], rng) | _random_card(other["hand"], rng)
        fit = _fit(task, players, model, seat, one["hand"] ^ swapped, workspace.moves)
        other_fit = _fit(task, players, model, other_seat, other["hand"] ^ swapped, workspace.moves)
        gain = fit * other_fit / (one["fit"] * other["fit"])
        if random_fraction(rng) < _MOST_ACCEPTANCE * min(gain, 1.0):
            one["hand"] ^= swapped
            other["hand"] ^= swapped
            one["fit"] = fit
            other["fit"] = other_fit
    copy_state(task.root, workspace.deal)
    for seat in range(MAX_SEATS):
        if seat != mover:
            workspace.deal[HANDS + seat] = guesses[seat]["hand"]


@inlined
def _random_card(cards: int, rng: Ints) -> int:
    for _ in range(random_below(rng, count(cards))):
        cards = without_lowest(cards)
    return cards & -cards


@jit
def _fit(task: Task, players: NetPlayers, model: int, seat: int, hand: int, moves: Ints) -> float:
    """Of the hand that `seat` holds now. Late in the round few hands are possible, hence a memo."""
    habits = players.models[model]
    if habits["surprise_rate"] == 1:
        return 1.0
    key = (hand * MAX_SEATS + seat) * task.model_count + model
    remembered = players.memo[key % _SCATTER % MEMO_SIZE]
    if remembered["key"] == key:
        return float(remembered["fit"])

    fit = 1.0
    for ago in range((task.root[SEAT] - seat) % MAX_SEATS, len(task.recent_moves) + 1, MAX_SEATS):
        made, state = task.recent_moves[ago - 1], players.past_states[ago]
        hand |= card_of(made)
        move_count = legal_moves(task.rules, hand, state[TABLE], moves)
        net, tells = players.nets[habits["net"]], players.past_tells[ago]
        rate_by_net(task.rules, net, state, hand, tells, moves, move_count, players.layers)
        # A play that broke the rules is not among the moves, and is put down to a slip.
        chosen = everything = 0.0
        ratings = players.layers.ratings
        highest = ratings[0]
        for index in range(move_count):
            highest = max(highest, ratings[index])
        for index in range(move_count):
            weight = math.exp((ratings[index] - highest) / habits["hesitation"])
            everything += weight
            if moves[index] == made:
                chosen = weight
        surprise = habits["surprise_rate"]
        fit *= (1 - surprise) * chosen / everything + surprise / move_count
    remembered["key"] = key
    remembered["fit"] = fit
    return fit
