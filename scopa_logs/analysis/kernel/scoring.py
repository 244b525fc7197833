"""Counting a round and deciding a game: `game/scoring.py` again, on flat arrays.

`points` is a table with a row for each side, and a column for each category.
"""

import numpy as np

from scopa_logs.analysis.kernel.bits import (
    ALL_SUITS,
    DECK_SIZE,
    SUIT_COUNT,
    count,
    lowest,
    suits_holding,
    value_at,
)
from scopa_logs.analysis.kernel.jit import Floats, Ints, inlined, jit
from scopa_logs.analysis.kernel.state import (
    LAST_TAKER,
    NOBODY,
    PILES,
    PRIMIERA_ALL_SUITS,
    PRIMIERA_MOST_SUITS,
    PRIMIERA_SEVENS,
    SCOPE,
    TABLE,
    KernelRules,
)
from scopa_logs.game.cards import COINS, REBELLO, SETTEBELLO, SEVENS
from scopa_logs.game.primiera import PRIMIERA_VALUE

# The columns of `points`, in the order of the fields of `Points`.
CATEGORY_COUNT = 6
_FOR_CARDS, _FOR_COINS, _FOR_SETTEBELLO, _FOR_PRIMIERA, _FOR_EXTRAS, _FOR_SCOPE = range(6)

_SHORTEST_NAPOLA = 3
# More than any four cards add up to, so that one more suit beats any total.
_SUIT_BONUS = 100
# The values 7, 6, 1, 5 and so on, and what each counts. The last place is for a missing suit.
_BEST_FIRST = tuple(sorted(PRIMIERA_VALUE, key=lambda value: -PRIMIERA_VALUE[value]))
_PRIMIERA_BY_PLACE = np.array([*(PRIMIERA_VALUE[value] for value in _BEST_FIRST), 0], np.int64)
# An eleventh value in every suit, so that the search for a suit's lowest card always ends.
_BEYOND_KINGS = ALL_SUITS << DECK_SIZE


@inlined
def _values_below(cards: int, suit: int) -> int:
    """How many values lie below the lowest of these cards in a suit: all ten if there is none."""
    of_suit = cards & (COINS << suit)
    return value_at(lowest(of_suit | _BEYOND_KINGS)) - 1


@inlined
def _primiera_rank(rules: KernelRules, pile: int) -> int:
    """As `Primiera.rank`: the sole highest wins the point."""
    if rules.primiera == PRIMIERA_SEVENS:
        return count(pile & SEVENS)
    # With the values put in the primiera's order, the best card of a suit is its lowest bit.
    reordered = 0
    for place, value in enumerate(_BEST_FIRST):
        reordered |= suits_holding(pile, value) << (SUIT_COUNT * place)
    total = suits = 0
    for suit in range(SUIT_COUNT):
        total += _PRIMIERA_BY_PLACE[_values_below(reordered, suit)]
        suits += int((pile & (COINS << suit)) != 0)
    if rules.primiera == PRIMIERA_ALL_SUITS and suits < SUIT_COUNT:
        return 0
    if rules.primiera == PRIMIERA_MOST_SUITS:
        return total + _SUIT_BONUS * suits
    return total


@inlined
def _extras(rules: KernelRules, pile: int) -> int:
    extras = 0
    if rules.napola:
        # The run of coins from the ace ends at the lowest coin that the pile lacks.
        run = _values_below(~pile, suit=0)
        if run >= _SHORTEST_NAPOLA:
            extras += run
    if rules.rebello and pile & REBELLO:
        extras += 1
    return extras


@inlined
def _award_to_sole_leader(rules: KernelRules, points: Ints, category: int) -> None:
    """Turn each side's count in a category into 1 for a sole leader, and 0 for the rest."""
    most, leader = -1, NOBODY
    for side in range(rules.sides):
        if points[side, category] > most:
            most, leader = points[side, category], side
        elif points[side, category] == most:
            leader = NOBODY
    for side in range(rules.sides):
        points[side, category] = 1 if side == leader else 0


@jit
def count_points(rules: KernelRules, state: Ints, points: Ints) -> None:
    """Write the points of a finished round into `points`."""
    for side in range(rules.sides):
        pile = state[PILES + side]
        if side == state[LAST_TAKER]:
            pile |= state[TABLE]
        points[side, _FOR_CARDS] = count(pile)
        points[side, _FOR_COINS] = count(pile & COINS)
        points[side, _FOR_SETTEBELLO] = count(pile & SETTEBELLO)
        points[side, _FOR_PRIMIERA] = _primiera_rank(rules, pile)
        points[side, _FOR_EXTRAS] = _extras(rules, pile)
        points[side, _FOR_SCOPE] = state[SCOPE + side]
    for category in (_FOR_CARDS, _FOR_COINS, _FOR_PRIMIERA):
        _award_to_sole_leader(rules, points, category)


@inlined
def _counted_so_far(points: Ints, side: int, categories: int) -> int:
    """A side's points from the first so many categories."""
    total = 0
    for category in range(categories):
        total += points[side, category]
    return total


@inlined
def round_total(points: Ints, side: int) -> int:
    return _counted_so_far(points, side, CATEGORY_COUNT)


@inlined
def _margin_in(rules: KernelRules, points: Ints, side: int, category: int) -> float:
    others = -points[side, category]
    for any_side in range(rules.sides):
        others += points[any_side, category]
    share = 1.0 / (rules.sides - 1)
    return float(points[side, category] - others * share)


@inlined
def margin(rules: KernelRules, points: Ints, side: int) -> float:
    """The side's points, less the mean of the others'."""
    total = 0.0
    for category in range(CATEGORY_COUNT):
        total += _margin_in(rules, points, side, category)
    return total


@inlined
def add_margin_parts(rules: KernelRules, points: Ints, side: int, parts: Floats) -> None:
    """Add the side's margin in each category to `parts`."""
    for category in range(CATEGORY_COUNT):
        parts[category] += _margin_in(rules, points, side, category)


@jit
def wins_game(rules: KernelRules, points: Ints, totals: Ints, side: int) -> bool:
    """Whether a round's `points`, on top of the earlier `totals`, win the game for `side`."""
    own = totals[side] + round_total(points, side)
    if rules.target == 0 or own < rules.target:
        return False
    categories_needed = 0
    while totals[side] + _counted_so_far(points, side, categories_needed) < rules.target:
        categories_needed += 1
    for rival in range(rules.sides):
        theirs = totals[rival] + round_total(points, rival)
        if rival == side or theirs < own:
            continue
        if theirs > own or not rules.count_order:
            return False
        # The two are level, and `side` wins only if it is the first to reach the target.
        if totals[rival] + _counted_so_far(points, rival, categories_needed) >= rules.target:
            return False
    return True
