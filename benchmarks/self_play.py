"""Rounds of Scopone in which a net plays itself, and the gradients that they give.

The *actor* is the net that ships. The *critic* has the same shape, but also sees the other hands,
and values each move in points. The critic learns from Retrace targets. The actor climbs the
critic's values of all its moves, and a bonus for keeping its choice open.
"""

import math
from typing import NamedTuple

import numpy as np

from benchmarks.fit_policy import shuffle_and_deal
from scopa_logs.analysis.kernel.bits import (
    count,
    lowest,
    of_value,
    total_value,
    value_at,
    without_lowest,
)
from scopa_logs.analysis.kernel.captures import is_scopa, legal_moves, push, subset_sums
from scopa_logs.analysis.kernel.jit import entry_point, inlined, jit
from scopa_logs.analysis.kernel.nets.features import (
    FEATURE_COUNT,
    MAX_FEATURES,
    effect_on,
    move_features,
    position_features,
    taking_values,
)
from scopa_logs.analysis.kernel.nets.net import BIAS, OUTPUT, aligned, second_layer, sum_of_rows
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
from scopa_logs.analysis.kernel.rng import random_fraction
from scopa_logs.analysis.kernel.scoring import count_points, margin
from scopa_logs.analysis.kernel.state import (
    HANDS,
    SCOPE,
    SEAT,
    SEEN,
    TABLE,
    card_index_of,
    card_of,
    mover_hand,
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
MOVES = 24
# This share of plays is random, so that the nets also know the positions that people get into.
EXPLORATION = 0.03
RETRACE_LAMBDA = 0.8
# The real outcome corrects the critic's value of the move that was made, by at most this factor.
MOST_CORRECTION = 2.0
NEGLIGIBLE_GRADIENT = 1e-3
# Only the differences between ratings matter. Without this pull towards 0, their level runs away.
CENTERING = 2e-4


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


class History(NamedTuple):
    """By play."""

    move_counts: np.ndarray
    chosen: np.ndarray
    chances: np.ndarray
    scope: np.ndarray
    tells: np.ndarray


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
    )


@inlined
def slot_of(play, move):
    """MOVES in place of a move gives the position's slot."""
    return play * (MOVES + 1) + move


@inlined
def holders(state, cards):
    code = 0
    for turns in range(1, 4):
        code = 3 * code + min(count(state[HANDS + ((state[SEAT] + turns) & 3)] & cards), 2)
    return code


@inlined
def add_hidden_hands(state, features, length):
    for value in range(1, 11):
        features[length] = _OWN[value, _HELD, holders(state, of_value(value))]
        features[length + 1] = _OWN[value, _COIN_HELD, holders(state, of_value(value) & COINS)]
        length += 2
    return length


@inlined
def add_hidden_takers(state, move, features, length):
    played = value_at(card_index_of(move))
    features[length] = _OWN[played, _PLAYED, holders(state, of_value(played))]
    length += 1
    table = state[TABLE] ^ (take_of(move) or card_of(move))
    values, table_value = taking_values(subset_sums(table)), total_value(table)
    while values:
        value = lowest(values)
        values = without_lowest(values)
        effect = effect_on(table, table_value, value)
        features[length] = _OWN[value, _TAKES + effect, holders(state, of_value(value))]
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


@jit
def backward(net, transposed, trace, features, play, move, slope, gradient):
    """Add `slope` times the gradient of one output. `transposed` is the second layer's."""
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


@jit
def finish_position(trace, features, play, gradient):
    slot, summed = slot_of(play, MOVES), wide_row(trace.wide_gradient, 1)
    add_to_rows(gradient.first, features[slot], trace.lengths[slot], summed)
    set_row(trace.wide_gradient, 1, summed * np.float32(0))


@inlined
def add_to_rows(matrix, features, length, vector):
    for place in range(length):
        set_row(matrix, features[place], wide_row(matrix, features[place]) + vector)


@jit
def deal_round(rules, workspace, tells):
    state = workspace.state
    table = shuffle_and_deal(rules, workspace)
    state[:] = 0
    tells[:] = 0
    state[TABLE] = state[SEEN] = table
    for seat in range(rules.players):
        state[HANDS + seat] = workspace.stock[seat]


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
    draw = random_fraction(rng)
    for move in range(move_count):
        draw -= (1 - EXPLORATION) * chances[move] + EXPLORATION / move_count
        if draw < 0:
            return move
    return move_count - 1


@jit
def play_round(rules, actor, critic, history, workspace):
    """Returns the dealer's margin, without the scope."""
    state, moves, tells, features = (
        workspace.state,
        workspace.moves,
        history.tells,
        critic.trace.features,
    )
    deal_round(rules, workspace, tells)
    for play in range(rules.plays_per_round):
        hand = mover_hand(state)
        move_count = min(legal_moves(rules, hand, state[TABLE], moves), MOVES)
        slot = slot_of(play, MOVES)
        length = position_features(rules, state, hand, tells, features[slot])
        actor.trace.lengths[slot] = length
        critic.trace.lengths[slot] = add_hidden_hands(state, features[slot], length)
        for move in range(move_count):
            slot = slot_of(play, move)
            length = move_features(rules, state, hand, tells, moves[move], features[slot])
            actor.trace.lengths[slot] = length
            critic.trace.lengths[slot] = add_hidden_takers(
                state, moves[move], features[slot], length
            )
        forward(actor.net, actor.trace, features, play, move_count)
        forward(critic.net, critic.trace, features, play, move_count)

        chosen = choose_move(actor.trace, history, play, move_count, workspace.rng)
        move = moves[chosen]
        history.move_counts[play], history.chosen[play] = move_count, chosen
        history.scope[play] = is_scopa(rules, state, card_of(move), take_of(move))
        note_tells(rules, state, move, tells)
        push(rules, state, move)
    count_points(rules, state, workspace.points)
    return margin(rules, workspace.points, 1) - (state[SCOPE + 1] - state[SCOPE])


@jit
def teach_actor(actor, critic, history, play, surprise, openness):
    """`surprise` is how much better the move that was made turned out than the critic thought."""
    move_count, chosen, chances = (
        history.move_counts[play],
        history.chosen[play],
        history.chances[play],
    )
    values = critic.trace.outputs[slot_of(play, 0) :]
    values[chosen] += surprise * min(MOST_CORRECTION, 1 / max(chances[chosen], EXPLORATION))
    expected = level = 0.0
    for move in range(move_count):
        values[move] -= openness * math.log(chances[move])
        expected += chances[move] * values[move]
        level += chances[move] * actor.trace.outputs[slot_of(play, move)]
    features = critic.trace.features
    for move in range(move_count):
        slope = chances[move] * (values[move] - expected - CENTERING * level)
        if abs(slope) > NEGLIGIBLE_GRADIENT:
            backward(
                actor.net,
                actor.transposed,
                actor.trace,
                features,
                play,
                move,
                slope,
                actor.gradient,
            )
    finish_position(actor.trace, features, play, actor.gradient)


@entry_point
def learn_from_rounds(rules, actor, critic, rounds, openness, history, workspace):
    """Add to the gradients of both learners. Returns the critic's mean squared error."""
    features, squares = critic.trace.features, 0.0
    for _ in range(rounds):
        # What is still to come after a play, for the side that makes it.
        to_come = play_round(rules, actor, critic, history, workspace)
        for play in range(rules.plays_per_round - 1, -1, -1):
            move_count, chosen = history.move_counts[play], history.chosen[play]
            values, chances = critic.trace.outputs[slot_of(play, 0) :], history.chances[play]
            surprise = history.scope[play] + to_come - values[chosen]
            squares += surprise * surprise
            backward(
                critic.net,
                critic.transposed,
                critic.trace,
                features,
                play,
                chosen,
                surprise,
                critic.gradient,
            )
            finish_position(critic.trace, features, play, critic.gradient)

            expected = 0.0
            for move in range(move_count):
                expected += chances[move] * values[move]
            drawn = (1 - EXPLORATION) * chances[chosen] + EXPLORATION / move_count
            # The sides take turns, so the sign changes.
            to_come = -(expected + RETRACE_LAMBDA * min(1.0, chances[chosen] / drawn) * surprise)
            if move_count > 1:
                teach_actor(actor, critic, history, play, surprise, openness)
    return squares / (rounds * rules.plays_per_round)
