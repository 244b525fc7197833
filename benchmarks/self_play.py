"""Rounds in which a net plays itself, and the gradients that they give.

The *actor* is the net that ships. The *critic* has the same shape, but also sees the other hands,
and values each move in points. The critic learns from Retrace targets. The actor climbs the
critic's values of all its moves, and a bonus for keeping its choice open.
"""

import math
from typing import NamedTuple

import numpy as np

from scopa_logs.analysis.kernel.bits import (
    DECK_SIZE,
    count,
    lowest,
    of_value,
    total_value,
    value_at,
    without_lowest,
)
from scopa_logs.analysis.kernel.captures import (
    capturers,
    capturers_of_sum,
    is_scopa,
    legal_moves,
    push,
    subset_sums,
)
from scopa_logs.analysis.kernel.jit import entry_point, inlined, jit
from scopa_logs.analysis.kernel.nets.features import (
    FEATURE_COUNT,
    MAX_FEATURES,
    cards_won,
    effect_on,
    move_features,
    outlook_of,
    position_features,
    sweeping_aces,
)
from scopa_logs.analysis.kernel.nets.net import (
    BIAS,
    OUTPUT,
    Net,
    aligned,
    second_layer,
    sum_of_rows,
)
from scopa_logs.analysis.kernel.nets.tells import TELLS_SHAPE, note_tells
from scopa_logs.analysis.kernel.nets.vectors import (
    NARROW,
    WIDE,
    narrow_row,
    rectified,
    set_row,
    total,
    wide_row,
)
from scopa_logs.analysis.kernel.rng import random_below, random_fraction
from scopa_logs.analysis.kernel.scoring import count_points, in_favour, margin
from scopa_logs.analysis.kernel.state import (
    HANDS,
    HANDS_DRAWN,
    LAST_TAKER,
    MAX_SEATS,
    NOBODY,
    SCOPE,
    SEAT,
    SEEN,
    TABLE,
    card_index_of,
    card_of,
    mover_hand,
    seat_after,
    side_of,
    take_of,
)
from scopa_logs.game.cards import COINS

# The critic's own features follow the actor's. All end in how many cards of a value the next
# player, the partner and the previous player hold, as `holders` gives it.
_OWN = FEATURE_COUNT + np.arange(11 * 7 * 27).reshape(11, 7, 27)
_HELD, _COIN_HELD, _PLAYED, _TAKES = 0, 1, 2, 3
CRITIC_FEATURE_COUNT = FEATURE_COUNT + _OWN.size

PLAYS = 40
# The rare position with more moves is learned from its first ones.
MOVES = 32
# This share of plays is random, so that the nets also know the positions that people get into.
EXPLORATION = 0.03
RETRACE_LAMBDA = 0.8
# The real outcome corrects the critic's value of the move that was made, by at most this factor.
MOST_CORRECTION = 2.0
NEGLIGIBLE_GRADIENT = 1e-3
# Only the differences between ratings matter. Without this pull towards 0, their level runs away.
CENTERING = 2e-4
# This share of the actor's attention goes to all moves alike, so that it can unlearn a dislike.
EVEN_ATTENTION = 0.03


class Trace(NamedTuple):
    """What a net computed in a round. Each play has MOVES slots, and one more for its position."""

    features: np.ndarray
    lengths: np.ndarray
    wide: np.ndarray
    narrow: np.ndarray
    outputs: np.ndarray
    # Working memory for the gradients of the two layers.
    wide_gradient: np.ndarray
    narrow_gradient: np.ndarray


class Learner(NamedTuple):
    """A net for the rules that are being played."""

    net: Net
    # Its second layer.
    transposed: np.ndarray
    gradient: Net
    trace: Trace


class History(NamedTuple):
    """By play."""

    move_counts: np.ndarray
    chosen: np.ndarray
    chances: np.ndarray
    scope: np.ndarray
    tells: np.ndarray
    # By side: the margin that is still to come.
    to_come: np.ndarray


def new_trace():
    slots = PLAYS * (MOVES + 1)
    return Trace(
        features=np.zeros((slots, MAX_FEATURES), np.int16),
        lengths=np.zeros(slots, np.int64),
        wide=aligned(np.zeros((slots, WIDE))),
        narrow=aligned(np.zeros((slots, NARROW))),
        outputs=np.zeros(slots),
        wide_gradient=aligned(np.zeros((2, WIDE))),
        narrow_gradient=aligned(np.zeros((1, NARROW))),
    )


def new_history():
    return History(
        move_counts=np.zeros(PLAYS, np.int64),
        chosen=np.zeros(PLAYS, np.int64),
        chances=np.zeros((PLAYS, MOVES)),
        scope=np.zeros(PLAYS),
        tells=np.zeros(TELLS_SHAPE, np.int64),
        to_come=np.zeros(MAX_SEATS),
    )


@inlined
def slot_of(play, move):
    """MOVES in place of a move gives the position's slot."""
    return play * (MOVES + 1) + move


@inlined
def holders(rules, state, cards):
    code = 0
    for turns in range(1, min(rules.players, 4)):
        code = 3 * code + min(
            count(state[HANDS + seat_after(rules, state[SEAT], turns)] & cards), 2
        )
    # The next player's count has the same place at any table.
    for _ in range(rules.players, 4):
        code *= 3
    return code


@inlined
def add_hidden_hands(rules, state, features, length):
    for value in range(1, 11):
        cards = of_value(value)
        features[length] = _OWN[value, _HELD, holders(rules, state, cards)]
        features[length + 1] = _OWN[value, _COIN_HELD, holders(rules, state, cards & COINS)]
        length += 2
    return length


@inlined
def add_hidden_takers(rules, state, move, features, length):
    played = value_at(card_index_of(move))
    features[length] = _OWN[played, _PLAYED, holders(rules, state, of_value(played))]
    length += 1
    table = (state[TABLE] | card_of(move)) & ~cards_won(rules, state, move)
    aces = sweeping_aces(rules, table)
    sweepers = capturers_of_sum(rules, total_value(table)) | aces
    takers = (capturers(rules, subset_sums(table)) | aces) & COINS
    while takers:
        value = value_at(lowest(takers))
        takers = without_lowest(takers)
        effect = effect_on(rules, table, sweepers, value)
        features[length] = _OWN[value, _TAKES + effect, holders(rules, state, of_value(value))]
        length += 1
    return length


@jit
def forward(net, trace, features, play, move_count):
    """`features` are the critic's. The actor's are the first ones of each slot."""
    slot = slot_of(play, MOVES)
    position = sum_of_rows(net.first, features[slot], trace.lengths[slot])
    for slot in range(slot_of(play, 0), slot_of(play, move_count)):
        move = sum_of_rows(net.first, features[slot], trace.lengths[slot])
        set_row(trace.wide, slot, rectified(position + move))
    for slot in range(slot_of(play, 0), slot_of(play, move_count)):
        narrow = second_layer(net.second, trace.wide, slot)
        set_row(trace.narrow, slot, narrow)
        trace.outputs[slot] = total(narrow * narrow_row(net.second, OUTPUT))


@inlined
def backward(learner, features, play, move, slope):
    """Add `slope` times the gradient of one output."""
    net, transposed, gradient, trace = learner
    slot = slot_of(play, move)
    wide, narrow = trace.wide_gradient, trace.narrow_gradient
    for unit in range(NARROW):
        gradient.second[OUTPUT, unit] += slope * trace.narrow[slot, unit]
        narrow[0, unit] = slope * net.second[OUTPUT, unit] * (trace.narrow[slot, unit] > 0)
    at_second = narrow_row(narrow, 0)
    set_row(gradient.second, BIAS, narrow_row(gradient.second, BIAS) + at_second)
    for unit in range(WIDE):
        row = narrow_row(gradient.second, unit) + at_second * trace.wide[slot, unit]
        set_row(gradient.second, unit, row)

    at_first = wide_row(transposed, 0) * narrow[0, 0]
    for unit in range(1, NARROW):
        at_first = at_first + wide_row(transposed, unit) * narrow[0, unit]
    for unit in range(WIDE):
        wide[0, unit] = trace.wide[slot, unit] > 0
    at_first = at_first * wide_row(wide, 0)
    add_to_rows(gradient.first, features[slot], trace.lengths[slot], at_first)
    # The position's share is summed over its moves, for `finish_position`.
    set_row(wide, 1, wide_row(wide, 1) + at_first)


@inlined
def finish_position(learner, features, play):
    trace, gradient = learner.trace, learner.gradient
    slot, summed = slot_of(play, MOVES), wide_row(trace.wide_gradient, 1)
    add_to_rows(gradient.first, features[slot], trace.lengths[slot], summed)
    set_row(trace.wide_gradient, 1, summed * np.float32(0))


@inlined
def add_to_rows(matrix, features, length, vector):
    for place in range(length):
        set_row(matrix, features[place], wide_row(matrix, features[place]) + vector)


@jit
def deal_round(rules, workspace, tells):
    """Shuffle, put every hand into the stock, and draw the first ones."""
    state, deck, stock = workspace.state, workspace.undealt, workspace.stock
    state[:] = 0
    tells[:] = 0
    stock[:] = 0
    for index in range(DECK_SIZE):
        place = random_below(workspace.rng, index + 1)
        deck[index] = deck[place]
        deck[place] = 1 << index
    for place in range(DECK_SIZE):
        if place < rules.plays_per_round:
            stock[place // rules.hand_size] |= deck[place]
        else:
            state[TABLE] |= deck[place]
    state[SEEN] = state[TABLE]
    state[LAST_TAKER] = NOBODY
    for seat in range(rules.players):
        draw(state, stock, seat)


@inlined
def draw(state, stock, seat):
    state[HANDS + seat] = stock[state[HANDS_DRAWN]]
    state[HANDS_DRAWN] += 1


@jit
def make_move(rules, workspace, tells, move):
    """A new hand is drawn as soon as the last is played out, so that the critic sees it."""
    state, seat = workspace.state, workspace.state[SEAT]
    if rules.one_deal:
        note_tells(rules, state, move, tells)
    push(rules, state, move)
    if state[HANDS + seat] == 0:
        draw(state, workspace.stock, seat)


@jit
def choose_move(actor_trace, history, play, move_count, rng):
    """Turn the actor's ratings into chances, and draw a move by them."""
    first, chances = slot_of(play, 0), history.chances[play]
    highest, summed = -math.inf, 0.0
    for move in range(move_count):
        highest = max(highest, actor_trace.outputs[first + move])
    for move in range(move_count):
        chances[move] = math.exp(max(actor_trace.outputs[first + move] - highest, -30.0))
        summed += chances[move]
    for move in range(move_count):
        chances[move] /= summed
    lot = random_fraction(rng)
    for move in range(move_count):
        lot -= (1 - EXPLORATION) * chances[move] + EXPLORATION / move_count
        if lot < 0:
            return move
    return move_count - 1


@jit
def play_round(rules, actor, critic, history, workspace):
    """Leaves each side's margin in `history.to_come`, without the scope."""
    state, moves, tells = workspace.state, workspace.moves, history.tells
    features = critic.trace.features
    deal_round(rules, workspace, tells)
    for play in range(rules.plays_per_round):
        outlook = outlook_of(rules, state, mover_hand(state))
        move_count = min(legal_moves(rules, outlook.hand, state[TABLE], moves), MOVES)
        slot = slot_of(play, MOVES)
        length = position_features(rules, state, outlook, tells, features[slot])
        actor.trace.lengths[slot] = length
        critic.trace.lengths[slot] = add_hidden_hands(rules, state, features[slot], length)
        for move in range(move_count):
            slot = slot_of(play, move)
            length = move_features(rules, state, outlook, tells, moves[move], features[slot])
            actor.trace.lengths[slot] = length
            critic.trace.lengths[slot] = add_hidden_takers(
                rules, state, moves[move], features[slot], length
            )
        if move_count > 1:
            forward(actor.net, actor.trace, features, play, move_count)
        forward(critic.net, critic.trace, features, play, move_count)

        chosen = choose_move(actor.trace, history, play, move_count, workspace.rng)
        move = moves[chosen]
        history.move_counts[play], history.chosen[play] = move_count, chosen
        scopa = int(is_scopa(rules, state, card_of(move), take_of(move)))
        history.scope[play] = in_favour(rules, scopa)
        make_move(rules, workspace, tells, move)
    state[SCOPE:] = 0
    count_points(rules, state, workspace.points)
    for side in range(rules.sides):
        history.to_come[side] = margin(rules, workspace.points, side)


@jit
def teach_actor(actor, critic, history, play, surprise, openness):
    """`surprise` is how much better the move that was made turned out than the critic thought."""
    move_count, chosen = history.move_counts[play], history.chosen[play]
    chances = history.chances[play]
    values = critic.trace.outputs[slot_of(play, 0) :]
    ratings = actor.trace.outputs[slot_of(play, 0) :]
    values[chosen] += surprise * min(MOST_CORRECTION, 1 / max(chances[chosen], EXPLORATION))
    expected = level = 0.0
    for move in range(move_count):
        values[move] -= openness * ratings[move]
        chances[move] += EVEN_ATTENTION * (1 / move_count - chances[move])
        expected += chances[move] * values[move]
        level += chances[move] * ratings[move]
    features = critic.trace.features
    for move in range(move_count):
        slope = chances[move] * (values[move] - expected - CENTERING * level)
        if abs(slope) > NEGLIGIBLE_GRADIENT:
            backward(actor, features, play, move, slope)
    finish_position(actor, features, play)


@inlined
def step_back(rules, history, play, estimate):
    """Bring `history.to_come` to before this play, from which its side can expect `estimate`."""
    mover = side_of(rules, play % rules.players)
    for side in range(rules.sides):
        if side == mover:
            history.to_come[side] = estimate
        elif rules.sides == 2:
            history.to_come[side] = -estimate
        else:
            # The critic values a move only for the side that makes it.
            history.to_come[side] -= history.scope[play] / (rules.sides - 1)


@entry_point
def learn_from_rounds(rules, actor, critic, rounds, openness, history, workspace):
    """Add to the gradients of both learners. Returns the critic's mean squared error."""
    features, squares = critic.trace.features, 0.0
    for _ in range(rounds):
        play_round(rules, actor, critic, history, workspace)
        for play in range(rules.plays_per_round - 1, -1, -1):
            move_count, chosen = history.move_counts[play], history.chosen[play]
            values, chances = critic.trace.outputs[slot_of(play, 0) :], history.chances[play]
            to_come = history.to_come[side_of(rules, play % rules.players)]
            surprise = history.scope[play] + to_come - values[chosen]
            squares += surprise * surprise
            backward(critic, features, play, chosen, surprise)
            finish_position(critic, features, play)

            expected = 0.0
            for move in range(move_count):
                expected += chances[move] * values[move]
            drawn = (1 - EXPLORATION) * chances[chosen] + EXPLORATION / move_count
            trust = RETRACE_LAMBDA * min(1.0, chances[chosen] / drawn)
            step_back(rules, history, play, expected + trust * surprise)
            if move_count > 1:
                teach_actor(actor, critic, history, play, surprise, openness)
    return squares / (rounds * rules.plays_per_round)
