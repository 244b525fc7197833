"""What the net is told of a Scopone position, and of a move in it. The mover can see all of it.

A *feature* is a fact such as "I hold two sevens, one is unseen and none is on the table". It is the
number of a row of the net's weights. Each table below gives those numbers for one kind of fact, and
its comment names the indexes. A count past a table's edge is taken as the last. After any change
here the nets must be trained again.
"""

import itertools
import math

import numpy as np
from numpy.typing import NDArray

from scopa_logs.analysis.kernel.bits import (
    SUIT_COUNT,
    VALUE_COUNT,
    count,
    lowest,
    of_value,
    value_at,
    without_lowest,
)
from scopa_logs.analysis.kernel.captures import EMPTY_SUM, add_to_sums, is_scopa
from scopa_logs.analysis.kernel.jit import Ints, inlined
from scopa_logs.analysis.kernel.nets.tells import TELL_COUNT
from scopa_logs.analysis.kernel.state import (
    LAST_TAKER,
    MAX_SEATS,
    PILES,
    SEAT,
    SEEN,
    TABLE,
    KernelRules,
    card_index_of,
    card_of,
    plays_left,
    side_of,
    take_of,
)
from scopa_logs.game.cards import ACES, COINS, DECK, OF_VALUE, SETTEBELLO, SEVENS, SIXES

# The length of a list of features.
MAX_FEATURES = 128

_VALUES = VALUE_COUNT + 1
_FIVES = OF_VALUE[5]
# The ways to play a card.
_LAY_DOWN, _TAKE_ONE, _TAKE_SEVERAL = range(3)
# What a value can do to a table.
_TAKES_SUM, _TAKES_TWIN, _TAKES_COIN, _SWEEPS = range(4)

_numbers = itertools.count()


def _features(*shape: int) -> NDArray[np.uint16]:
    return np.fromiter(_numbers, dtype=np.uint16, count=math.prod(shape)).reshape(shape)


# Of a position. Plays left; whether we captured last, and turns left.
_PLAYS_LEFT = _features(41)
_LAST_CAPTURE = _features(2, 4)
# Our pile, and theirs.
_OUR_CARDS = _features(22)
_THEIR_CARDS = _features(22)
_COINS_WON = _features(7, 7)
_SEVENS_WON = _features(5, 5)
_SIXES_WON = _features(5, 5)
_SETTEBELLO_WON = _features(2, 2)
# For each suit: our best card for the primiera, and theirs, as `_primiera_rank`.
_SUIT_RACE = _features(5, 5)
# A value; how many are in hand, unseen and on the table.
_WHEREABOUTS = _features(_VALUES, 4, 5, 2)
# A value; whether its coin is in hand, or unseen.
_COIN_WHEREABOUTS = _features(_VALUES, 2, 2)
# An unseen value; the tells of the next player and of the previous one.
_RIVALS_TELLS = _features(_VALUES, TELL_COUNT, TELL_COUNT)
# An unseen value; the partner's tell; whether it is in hand too.
_PARTNERS_TELL = _features(_VALUES, TELL_COUNT, 2)

# Of a move. The value played; the way; whether it is a coin; whether it is a scopa.
_CARD_PLAYED = _features(_VALUES, 3, 2, 2)
# The value played; the way; its twins in hand, and unseen.
_TWINS = _features(_VALUES, 3, 3, 4)
# The way; unseen twins; the tells for them of the next player and of the partner.
_TWINS_TELLS = _features(3, 4, TELL_COUNT, TELL_COUNT)
# For each card won: its value; whether it is a coin; our best card in its suit.
_CARD_WON = _features(_VALUES, 2, 5)
# The table that is left: its total value, and its size.
_TABLE_LEFT = _features(21, 6)
# For each card on it: its value; whether it is a coin.
_CARD_LEFT = _features(_VALUES, 2)
# For each value that could capture from it: the value; what it can do; in hand; unseen.
_TAKER = _features(_VALUES, 4, 3, 4)
# For each such value: whether it sweeps; unseen; the tells of the next player and of the partner.
_TAKER_TELLS = _features(2, 4, TELL_COUNT, TELL_COUNT)
# Spariglio: how many values are left with an odd number of cards; whether our side dealt.
_UNPAIRED = _features(7, 2)

FEATURE_COUNT = next(_numbers)


@inlined
def position_features(
    rules: KernelRules, state: Ints, hand: int, tells: Ints, features: Ints
) -> int:
    """Write those of the player to move, who holds `hand`, into `features`. Returns how many."""
    seat, side = state[SEAT], side_of(rules, state[SEAT])
    ours, theirs = state[PILES + side], state[PILES + 1 - side]
    unseen = DECK & ~(state[SEEN] | hand)

    features[0] = _PLAYS_LEFT[plays_left(rules, state)]
    features[1] = _LAST_CAPTURE[int(state[LAST_TAKER] == side), min(count(hand) - 1, 3)]
    features[2] = _OUR_CARDS[min(count(ours), 21)]
    features[3] = _THEIR_CARDS[min(count(theirs), 21)]
    features[4] = _COINS_WON[min(count(ours & COINS), 6), min(count(theirs & COINS), 6)]
    features[5] = _SEVENS_WON[count(ours & SEVENS), count(theirs & SEVENS)]
    features[6] = _SIXES_WON[count(ours & SIXES), count(theirs & SIXES)]
    features[7] = _SETTEBELLO_WON[count(ours & SETTEBELLO), count(theirs & SETTEBELLO)]
    length = 8
    for suit in range(SUIT_COUNT):
        features[length] = _SUIT_RACE[_primiera_rank(ours, suit), _primiera_rank(theirs, suit)]
        length += 1

    for value in range(1, _VALUES):
        cards = of_value(value)
        held, out = min(count(hand & cards), 3), count(unseen & cards)
        features[length] = _WHEREABOUTS[value, held, out, min(count(state[TABLE] & cards), 1)]
        coin = cards & COINS
        features[length + 1] = _COIN_WHEREABOUTS[value, count(hand & coin), count(unseen & coin)]
        length += 2
        if out:
            following, previous = tells[_after(seat, 1), value], tells[_after(seat, 3), value]
            features[length] = _RIVALS_TELLS[value, following, previous]
            features[length + 1] = _PARTNERS_TELL[
                value, tells[_after(seat, 2), value], min(held, 1)
            ]
            length += 2
    return length


@inlined
def move_features(
    rules: KernelRules, state: Ints, hand: int, tells: Ints, move: int, features: Ints
) -> int:
    """Write those of a move from `hand` into `features`. Returns how many."""
    card, take, played = card_of(move), take_of(move), value_at(card_index_of(move))
    kept, unseen = hand & ~card, DECK & ~(state[SEEN] | hand)
    won = card | take if take else 0
    table = (state[TABLE] | card) & ~won
    following, partner = _after(state[SEAT], 1), _after(state[SEAT], 2)

    way = min(count(take), _TAKE_SEVERAL)
    twins_out = count(unseen & of_value(played))
    scopa = int(is_scopa(rules, state, card, take))
    features[0] = _CARD_PLAYED[played, way, count(card & COINS), scopa]
    features[1] = _TWINS[played, way, min(count(kept & of_value(played)), 2), twins_out]
    features[2] = _TWINS_TELLS[way, twins_out, tells[following, played], tells[partner, played]]
    dealers_side = plays_left(rules, state) & 1
    features[3] = _UNPAIRED[min(_unpaired(kept | unseen | table), 6), dealers_side]
    length = 4

    ours = state[PILES + side_of(rules, state[SEAT])]
    while won:
        index = lowest(won)
        won = without_lowest(won)
        best_so_far = _primiera_rank(ours, index & (SUIT_COUNT - 1))
        features[length] = _CARD_WON[value_at(index), (COINS >> index) & 1, best_so_far]
        length += 1

    sums, total, remaining = EMPTY_SUM, 0, table
    while remaining:
        index = lowest(remaining)
        remaining = without_lowest(remaining)
        sums = add_to_sums(sums, value_at(index))
        total += value_at(index)
        features[length] = _CARD_LEFT[value_at(index), (COINS >> index) & 1]
        length += 1
    features[length] = _TABLE_LEFT[min(total, 20), min(count(table), 5)]
    length += 1

    values = taking_values(sums)
    while values:
        value = lowest(values)
        values = without_lowest(values)
        held = min(count(kept & of_value(value)), 2)
        out = min(count(unseen & of_value(value)), 3)
        features[length] = _TAKER[value, effect_on(table, total, value), held, out]
        features[length + 1] = _TAKER_TELLS[
            int(value == total), out, tells[following, value], tells[partner, value]
        ]
        length += 2
    return length


@inlined
def taking_values(sums: int) -> int:
    """Of a set of sums, those that are a card's value."""
    return sums & ((1 << _VALUES) - 1) & ~EMPTY_SUM


@inlined
def effect_on(table: int, total: int, value: int) -> int:
    """What a value that can capture would do to a table, whose cards add up to `total`."""
    twins = table & of_value(value)
    effect = _TAKES_TWIN if twins else _TAKES_SUM
    effect = _TAKES_COIN if twins & COINS else effect
    return _SWEEPS if value == total else effect


@inlined
def _after(seat: int, turns: int) -> int:
    return (seat + turns) & (MAX_SEATS - 1)


@inlined
def _primiera_rank(pile: int, suit: int) -> int:
    """4 if the pile has this suit's seven, or else 3 for its six, 2 its ace, 1 its five, or 0."""
    cards = pile & (COINS << suit)
    seven_or_six = max(4 * count(cards & SEVENS), 3 * count(cards & SIXES))
    return max(seven_or_six, 2 * count(cards & ACES), count(cards & _FIVES))


@inlined
def _unpaired(cards: int) -> int:
    """How many values have an odd number of these cards."""
    # Fold each value's four bits onto that of its coin.
    folded = cards ^ (cards >> 2)
    return count((folded ^ (folded >> 1)) & COINS)
