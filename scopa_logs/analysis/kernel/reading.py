"""Reading the table: guessing where the unseen cards lie, from the plays of this deal.

A hand's *fit* is the chance that a model's net, holding it, would have made all of that seat's
plays. Each model keeps one guess at the hands, and changes it by swapping a card of one hand with
one of another hand or of the stock. A swap stays by Metropolis's rule, so that in the long run a
guess comes up in proportion to its fits.
"""

import math

from scopa_logs.analysis.kernel.bits import count, lowest, without_lowest
from scopa_logs.analysis.kernel.captures import legal_moves, take_back
from scopa_logs.analysis.kernel.jit import Ints, inlined, jit
from scopa_logs.analysis.kernel.nets.net import rate_by_net
from scopa_logs.analysis.kernel.nets.players import MODEL_COUNT, Players
from scopa_logs.analysis.kernel.nets.tells import clear_tells, copy_tells, note_tells
from scopa_logs.analysis.kernel.rng import random_below, random_fraction
from scopa_logs.analysis.kernel.state import (
    HANDS,
    LAST_TAKER,
    MAX_SEATS,
    NOBODY,
    SEAT,
    TABLE,
    KernelRules,
    card_of,
    cards_held,
    copy_state,
    seat_after,
    side_of,
    take_of,
    unseen_by_mover,
)
from scopa_logs.analysis.kernel.task import MEMO_SIZE, Task, Workspace

# The softmax temperature. Above 1, the others stray more from the net than it does itself.
HESITATION = 1.5
# The share of their plays that are taken to mean nothing.
SURPRISE_RATE = 0.1
_LEAST_FIT = 1e-100
# If no swap were ever refused, three one-card hands would show only half of their orders.
_MOST_ACCEPTANCE = 0.95
# A prime, by which a memo's key is scattered over its slots.
_SCATTER = 1_000_003


@inlined
def start_reading(task: Task, players: Players, workspace: Workspace) -> None:
    """Recall the earlier positions of the deal, and give each model a likely guess."""
    if task.rules.one_deal or task.budget.swaps:
        recall_positions(task.rules, task.root, task.recent_moves, workspace)
    if task.budget.swaps:
        for slot in range(MEMO_SIZE):
            workspace.memo[slot]["key"] = -1
    for model in range(MODEL_COUNT):
        if not _reads(task, players, model):
            continue
        _guess_at_random(task, model, workspace)
        # A guess takes about one sample for each of its cards to become a likely one.
        for _ in range((task.rules.players - 1) * count(task.root[HANDS + task.root[SEAT]])):
            _swap_cards(task, players, model, workspace)


@inlined
def _reads(task: Task, players: Players, model: int) -> bool:
    has_evidence = len(task.recent_moves) > 0
    return has_evidence and task.budget.swaps > 0 and players.models[model]["is_read"]


@inlined
def recall_positions(
    rules: KernelRules, root: Ints, recent_moves: Ints, workspace: Workspace
) -> None:
    """Fill the first rows of `past_states` and `past_tells`, by how many plays ago they stood."""
    states, tells, plays = workspace.past_states, workspace.past_tells, len(recent_moves)
    copy_state(root, states[0])
    for ago in range(plays):
        copy_state(states[ago], states[ago + 1])
        take_back(rules, states[ago + 1], recent_moves[ago])
    clear_tells(tells[plays])
    last_taker = NOBODY
    for ago in range(plays, 0, -1):
        move = recent_moves[ago - 1]
        states[ago, LAST_TAKER] = last_taker
        if take_of(move):
            last_taker = side_of(rules, states[ago, SEAT])
        copy_tells(tells[ago], tells[ago - 1])
        note_tells(rules, states[ago], move, tells[ago - 1])


@inlined
def sample_deal(task: Task, players: Players, model: int, workspace: Workspace) -> None:
    """Put the model's next guess into `workspace.deal`, and shuffle the rest into the stock."""
    if _reads(task, players, model):
        _swap_cards(task, players, model, workspace)
    else:
        _guess_at_random(task, model, workspace)
    rules, undealt, in_stock = task.rules, workspace.undealt, unseen_by_mover(task.root)
    copy_state(task.root, workspace.deal)
    for turns in range(1, rules.players):
        seat = seat_after(rules, task.root[SEAT], turns)
        workspace.deal[HANDS + seat] = workspace.guesses[model, seat]["hand"]
        in_stock ^= workspace.deal[HANDS + seat]
    cards_left = _list_cards(in_stock, undealt)
    for hand in range(cards_left // rules.hand_size):
        workspace.stock[hand] = _draw(undealt, cards_left, rules.hand_size, workspace.rng)
        cards_left -= rules.hand_size


@jit
def _guess_at_random(task: Task, model: int, workspace: Workspace) -> None:
    cards_left = _list_cards(unseen_by_mover(task.root), workspace.undealt)
    for turns in range(1, task.rules.players):
        seat = seat_after(task.rules, task.root[SEAT], turns)
        guess, size = workspace.guesses[model, seat], cards_held(task.rules, task.root, seat)
        guess["hand"] = _draw(workspace.undealt, cards_left, size, workspace.rng)
        # So the first swap of this hand is sure to stay.
        guess["fit"] = _LEAST_FIT
        cards_left -= size


@jit
def _swap_cards(task: Task, players: Players, model: int, workspace: Workspace) -> None:
    rules, mover = task.rules, task.root[SEAT]
    guesses, rng = workspace.guesses[model], workspace.rng
    # The mover's own place among the guesses holds the stock, which fits any plays.
    guesses[mover]["hand"] = unseen_by_mover(task.root)
    guesses[mover]["fit"] = 1.0
    for turns in range(1, rules.players):
        guesses[mover]["hand"] ^= guesses[seat_after(rules, mover, turns)]["hand"]
    places = rules.players if guesses[mover]["hand"] else rules.players - 1
    for _ in range(task.budget.swaps if places > 1 else 0):
        first = random_below(rng, places)
        second = (first + 1 + random_below(rng, places - 1)) % places
        seat, other_seat = seat_after(rules, mover, first + 1), seat_after(rules, mover, second + 1)
        one, other = guesses[seat], guesses[other_seat]
        if one["hand"] == 0 or other["hand"] == 0:
            continue
        swapped = _random_card(one["hand"], rng) | _random_card(other["hand"], rng)
        fit = _fit(task, players, model, seat, one["hand"] ^ swapped, workspace)
        other_fit = _fit(task, players, model, other_seat, other["hand"] ^ swapped, workspace)
        gain = fit * other_fit / (one["fit"] * other["fit"])
        if random_fraction(rng) < _MOST_ACCEPTANCE * min(gain, 1.0):
            one["hand"] ^= swapped
            other["hand"] ^= swapped
            one["fit"] = fit
            other["fit"] = other_fit


@inlined
def _fit(
    task: Task, players: Players, model: int, seat: int, hand: int, workspace: Workspace
) -> float:
    """Of the hand that `seat` holds now. Small hands come up again and again, hence a memo."""
    if seat == task.root[SEAT]:
        return 1.0
    key = (hand * MAX_SEATS + seat) * MODEL_COUNT + model
    remembered = workspace.memo[key % _SCATTER % MEMO_SIZE]
    if remembered["key"] != key:
        remembered["key"] = key
        remembered["fit"] = _chance_of_plays(task, players, model, seat, hand, workspace)
    return float(remembered["fit"])


@jit
def _chance_of_plays(
    task: Task, players: Players, model: int, seat: int, hand: int, workspace: Workspace
) -> float:
    rules, moves, ratings = task.rules, workspace.moves, workspace.layers.ratings
    net, chance = players.nets[players.models[model]["net"]], 1.0
    latest = (task.root[SEAT] - seat) % rules.players
    for ago in range(latest, len(task.recent_moves) + 1, rules.players):
        made, state = task.recent_moves[ago - 1], workspace.past_states[ago]
        hand |= card_of(made)
        move_count = legal_moves(rules, hand, state[TABLE], moves)
        tells = workspace.past_tells[ago]
        rate_by_net(rules, net, state, hand, tells, moves, move_count, workspace.layers)
        # A play that broke the rules is not among the moves, and is put down to a slip.
        chosen = everything = 0.0
        highest = ratings[0]
        for index in range(move_count):
            highest = max(highest, ratings[index])
        for index in range(move_count):
            weight = math.exp((ratings[index] - highest) / HESITATION)
            everything += weight
            if moves[index] == made:
                chosen = weight
        chance *= (1 - SURPRISE_RATE) * chosen / everything + SURPRISE_RATE / move_count
    return chance


@inlined
def _random_card(cards: int, rng: Ints) -> int:
    for _ in range(random_below(rng, count(cards))):
        cards = without_lowest(cards)
    return cards & -cards


@inlined
def _list_cards(cards: int, indexes: Ints) -> int:
    """Write the cards' indexes into `indexes`, and return how many."""
    length = 0
    while cards:
        indexes[length] = lowest(cards)
        length += 1
        cards = without_lowest(cards)
    return length


@inlined
def _draw(indexes: Ints, length: int, size: int, rng: Ints) -> int:
    """Take a random hand out of a list of `length` cards. The list's last cards fill the gaps."""
    hand = 0
    for drawn in range(size):
        place = random_below(rng, length - drawn)
        hand |= 1 << int(indexes[place])
        indexes[place] = indexes[length - drawn - 1]
    return hand
