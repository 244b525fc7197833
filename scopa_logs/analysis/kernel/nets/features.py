"""What the net is told of a position, and of a move in it. The mover can see all of it.

A *feature* is a fact such as "I hold two sevens, one is unseen and none is on the table". It is the
number of a row of the net's weights. Each table below gives those numbers for one kind of fact, and
its comment names the indexes. A count past a table's edge is taken as the last. After any change
here the nets must be trained again.
"""

import itertools
import math
from typing import NamedTuple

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
from scopa_logs.analysis.kernel.captures import (
    EMPTY_SUM,
    aces_sweep,
    add_to_sums,
    capturers,
    capturers_of_sum,
    is_scopa,
    subset_sums,
    sum_needed,
    takes_itself,
)
from scopa_logs.analysis.kernel.jit import Ints, inlined
from scopa_logs.analysis.kernel.nets.tells import TELL_COUNT
from scopa_logs.analysis.kernel.state import (
    LAST_TAKER,
    PILES,
    PLAY_INDEX,
    SEAT,
    SEEN,
    TABLE,
    KernelRules,
    card_index_of,
    card_of,
    plays_left,
    seat_after,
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
# The coins without which there is no napola.
_NAPOLA_START = COINS & (OF_VALUE[1] | OF_VALUE[2] | OF_VALUE[3])
# Who can still make the napola.
_EITHER, _OURS, _THEIRS, _NEITHER = range(4)

_numbers = itertools.count()


def _features(*shape: int) -> NDArray[np.uint16]:
    return np.fromiter(_numbers, dtype=np.uint16, count=math.prod(shape)).reshape(shape)


# Of a position. Plays left; whether we captured last, and turns left.
_PLAYS_LEFT = _features(41)
_LAST_CAPTURE = _features(2, 4)
# Our pile, and theirs. Of several rivals, the one who has most counts.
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

# Of a position: the players, less 2; the seats still to play in this turn; the cards in hand.
_TURN = _features(3, 4, 5)
# Of a move: how likely the next player is to score a scopa, and to capture, as `_odds`.
_SCOPA_ODDS = _features(16)
_CAPTURE_ODDS = _features(16)
# If a seven is left: whether it is the settebello; how likely it is to be taken.
_SEVEN_ODDS = _features(2, 16)
# Who can still make the napola; how far it can reach; how many of the first three coins are won.
_NAPOLA_RACE = _features(4, 9, 4)
# Who can still make it; how far it can reach; how far it goes already.
_NAPOLA_LENGTH = _features(4, 9, 9)
# For each coin that is left and would count for it: who can still make it; the coin's value.
_NAPOLA_CARD_LEFT = _features(4, _VALUES)

FEATURE_COUNT = next(_numbers)


class Outlook(NamedTuple):
    """What the player to move knows of the hands."""

    hand: int
    unseen: int
    # How many seats play after the mover in this turn round the table.
    seats_to_come: int
    # The chance that the next player holds any one unseen card.
    share: float


@inlined
def outlook_of(rules: KernelRules, state: Ints, hand: int) -> Outlook:
    unseen = DECK & ~(state[SEEN] | hand)
    seats_to_come = rules.players - 1 - state[PLAY_INDEX] % rules.players
    next_hand_size = count(hand) if seats_to_come else count(hand) - 1
    if next_hand_size == 0:
        next_hand_size = rules.hand_size
    return Outlook(hand, unseen, seats_to_come, next_hand_size / max(count(unseen), 1))


@inlined
def position_features(
    rules: KernelRules, state: Ints, outlook: Outlook, tells: Ints, features: Ints
) -> int:
    """Write those of the player to move into `features`. Returns how many."""
    seat, side = state[SEAT], side_of(rules, state[SEAT])
    hand, unseen = outlook.hand, outlook.unseen
    ours = state[PILES + side]
    theirs = state[SEEN] & ~(state[TABLE] | ours)

    features[0] = _PLAYS_LEFT[plays_left(rules, state)]
    features[1] = _LAST_CAPTURE[int(state[LAST_TAKER] == side), min(count(hand) - 1, 3)]
    features[2] = _OUR_CARDS[min(count(ours), 21)]
    features[3] = _THEIR_CARDS[min(_most(rules, state, theirs), 21)]
    their_coins = _most(rules, state, theirs & COINS)
    features[4] = _COINS_WON[min(count(ours & COINS), 6), min(their_coins, 6)]
    features[5] = _SEVENS_WON[count(ours & SEVENS), _most(rules, state, theirs & SEVENS)]
    features[6] = _SIXES_WON[count(ours & SIXES), _most(rules, state, theirs & SIXES)]
    features[7] = _SETTEBELLO_WON[count(ours & SETTEBELLO), count(theirs & SETTEBELLO)]
    features[8] = _TURN[
        min(rules.players - 2, 2), min(outlook.seats_to_come, 3), min(count(hand), 4)
    ]
    length = 9
    for suit in range(SUIT_COUNT):
        features[length] = _SUIT_RACE[_primiera_rank(ours, suit), _primiera_rank(theirs, suit)]
        length += 1

    following, partner = seat_after(rules, seat, 1), seat_after(rules, seat, 2)
    previous = seat_after(rules, seat, rules.players - 1)
    for value in range(1, _VALUES):
        cards = of_value(value)
        held, out = min(count(hand & cards), 3), count(unseen & cards)
        features[length] = _WHEREABOUTS[value, held, out, min(count(state[TABLE] & cards), 1)]
        coin = cards & COINS
        features[length + 1] = _COIN_WHEREABOUTS[value, count(hand & coin), count(unseen & coin)]
        length += 2
        if rules.one_deal and out:
            features[length] = _RIVALS_TELLS[value, tells[following, value], tells[previous, value]]
            features[length + 1] = _PARTNERS_TELL[value, tells[partner, value], min(held, 1)]
            length += 2
    return length


@inlined
def move_features(
    rules: KernelRules, state: Ints, outlook: Outlook, tells: Ints, move: int, features: Ints
) -> int:
    """Write those of a move into `features`. Returns how many."""
    card, take, played = card_of(move), take_of(move), value_at(card_index_of(move))
    kept, unseen = outlook.hand & ~card, outlook.unseen
    won = cards_won(rules, state, move)
    table = (state[TABLE] | card) & ~won
    ours = state[PILES + side_of(rules, state[SEAT])]

    way = min(count(take), _TAKE_SEVERAL)
    twins_out = count(unseen & of_value(played))
    scopa = int(is_scopa(rules, state, card, take))
    features[0] = _CARD_PLAYED[played, way, count(card & COINS), scopa]
    features[1] = _TWINS[played, way, min(count(kept & of_value(played)), 2), twins_out]
    dealers_side = plays_left(rules, state) & 1
    features[2] = _UNPAIRED[min(_unpaired(kept | unseen | table), 6), dealers_side]
    length = 3
    if rules.one_deal:
        following, partner = seat_after(rules, state[SEAT], 1), seat_after(rules, state[SEAT], 2)
        features[3] = _TWINS_TELLS[way, twins_out, tells[following, played], tells[partner, played]]
        length = 4
    if rules.napola:
        theirs = state[SEEN] & ~(state[TABLE] | ours)
        length = _add_napola(ours | won, theirs, table, features, length)

    while won:
        index = lowest(won)
        won = without_lowest(won)
        best_so_far = _primiera_rank(ours, index & (SUIT_COUNT - 1))
        features[length] = _CARD_WON[value_at(index), (COINS >> index) & 1, best_so_far]
        length += 1
    return _add_table_left(rules, state, outlook, tells, table, kept, features, length)


@inlined
def _add_table_left(
    rules: KernelRules,
    state: Ints,
    outlook: Outlook,
    tells: Ints,
    table: int,
    kept: int,
    features: Ints,
    length: int,
) -> int:
    """Append those of the table that a move leaves, and of the cards that could take from it."""
    sums, total, remaining = EMPTY_SUM, 0, table
    while remaining:
        index = lowest(remaining)
        remaining = without_lowest(remaining)
        sums = add_to_sums(sums, value_at(index))
        total += value_at(index)
        features[length] = _CARD_LEFT[value_at(index), (COINS >> index) & 1]
        length += 1

    aces = sweeping_aces(rules, table)
    takers = capturers(rules, sums) | aces
    sweepers = capturers_of_sum(rules, total) | aces
    scorers = sweepers if rules.ace_scopa else sweepers & ~aces
    if state[PLAY_INDEX] + 1 >= rules.plays_that_can_scopa:
        scorers = 0
    features[length] = _TABLE_LEFT[min(total, 20), min(count(table), 5)]
    features[length + 1] = _SCOPA_ODDS[_odds(outlook, scorers, steps=12)]
    features[length + 2] = _CAPTURE_ODDS[_odds(outlook, takers, steps=5)]
    length += 3
    if table & SEVENS:
        # The settebello is the lowest of the sevens.
        seven = 1 << lowest(table & SEVENS)
        seven_takers = capturers(rules, subset_sums(table ^ seven) << 7) | aces
        features[length] = _SEVEN_ODDS[count(seven & COINS), _odds(outlook, seven_takers, steps=8)]
        length += 1

    following, partner = seat_after(rules, state[SEAT], 1), seat_after(rules, state[SEAT], 2)
    one_of_each_value = takers & COINS
    while one_of_each_value:
        value = value_at(lowest(one_of_each_value))
        one_of_each_value = without_lowest(one_of_each_value)
        held = min(count(kept & of_value(value)), 2)
        out = min(count(outlook.unseen & of_value(value)), 3)
        effect = effect_on(rules, table, sweepers, value)
        features[length] = _TAKER[value, effect, held, out]
        length += 1
        if rules.one_deal:
            sweeps = int(effect == _SWEEPS)
            features[length] = _TAKER_TELLS[
                sweeps, out, tells[following, value], tells[partner, value]
            ]
            length += 1
    return length


@inlined
def _add_napola(ours: int, theirs: int, table: int, features: Ints, length: int) -> int:
    """Append how the napola stands with these piles. Several rivals count as one."""
    we_began, they_began = (ours & _NAPOLA_START) != 0, (theirs & _NAPOLA_START) != 0
    owner = _OURS * int(we_began) + _THEIRS * int(they_began)
    if owner == _NEITHER:
        features[length] = _NAPOLA_RACE[_NEITHER, 0, 0]
        return length + 1

    pile, blocking = (theirs, ours) if they_began else (ours, theirs)
    reach = _run_before(blocking)
    features[length] = _NAPOLA_RACE[owner, min(reach, 8), count(pile & _NAPOLA_START)]
    features[length + 1] = _NAPOLA_LENGTH[owner, min(reach, 8), min(_run_before(~pile), 8)]
    length += 2
    coins = table & COINS
    while coins and value_at(lowest(coins)) <= reach:
        features[length] = _NAPOLA_CARD_LEFT[owner, value_at(lowest(coins))]
        length += 1
        coins = without_lowest(coins)
    return length


@inlined
def cards_won(rules: KernelRules, state: Ints, move: int) -> int:
    card, take = card_of(move), take_of(move)
    return card | take if take or takes_itself(rules, state[TABLE], card) else 0


@inlined
def sweeping_aces(rules: KernelRules, table: int) -> int:
    return ACES if aces_sweep(rules, table) else 0


@inlined
def effect_on(rules: KernelRules, table: int, sweepers: int, value: int) -> int:
    """What a value that can capture would do to a table, which `sweepers` would clear."""
    twins = table & of_value(sum_needed(rules, value))
    effect = _TAKES_TWIN if twins else _TAKES_SUM
    effect = _TAKES_COIN if twins & COINS else effect
    return _SWEEPS if sweepers & of_value(value) else effect


@inlined
def _odds(outlook: Outlook, cards: int, steps: int) -> int:
    """How many of these the next player holds on average, in so many steps to a card."""
    expected = count(cards & outlook.unseen) * outlook.share
    # Rounded up, so that only no chance at all gives 0.
    return min(int(expected * steps + 0.99), 15)


@inlined
def _most(rules: KernelRules, state: Ints, cards: int) -> int:
    """The most of these cards that any one side has won."""
    most = 0
    for side in range(rules.sides):
        most = max(most, count(state[PILES + side] & cards))
    return most


@inlined
def _run_before(cards: int) -> int:
    """How many coins come before the lowest coin among these cards."""
    coins = cards & COINS
    return value_at(lowest(coins)) - 1 if coins else VALUE_COUNT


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
