"""Counting a round and deciding a game, as `game/scoring.py` does, and what the mover plays for.

`points` is a table with a row for each side, and a column for each category.
"""

from typing import NamedTuple

import numpy as np

from scopa_logs.analysis.kernel.bits import ALL_SUITS, VALUE_COUNT, count, suits_holding
from scopa_logs.analysis.kernel.jit import Floats, Ints, Record, inlined, jit
from scopa_logs.analysis.kernel.state import (
    LAST_TAKER,
    PILES,
    SCOPE,
    SEAT,
    TABLE,
    KernelRules,
    side_of,
)
from scopa_logs.game.awards import CATEGORIES, EXTRAS
from scopa_logs.game.cards import COINS

CATEGORY_COUNT = len(CATEGORIES)
_FOR_EXTRAS, _FOR_SCOPE = CATEGORIES.index("extras"), CATEGORIES.index("scope")
# A margin's parts are the categories, and then again each extra that is played, by itself.
PART_COUNT = CATEGORY_COUNT + len(EXTRAS)
# Three working columns follow the categories: the side's final pile, its measure in the award
# that is being counted, and its points for one extra.
_PILE, _MEASURE, _ONE_EXTRA = range(CATEGORY_COUNT, CATEGORY_COUNT + 3)
POINTS_WIDTH = CATEGORY_COUNT + 3

# The kinds of `game/awards.py`.
MOST, RANKING, HOLDING, EACH, RUN = range(5)
# An award, with the fields of every kind.
AWARD = np.dtype(
    [
        ("kind", np.int64),
        ("category", np.int64),
        ("cards", np.int64),
        ("points", np.int64),
        ("shortest", np.int64),
        # A ranking's card values, best first, and the worth of each.
        ("values", np.int64, (VALUE_COUNT,)),
        ("worths", np.int64, (VALUE_COUNT,)),
        ("best_of_each_suit", np.bool_),
        ("needs_every_suit", np.bool_),
    ],
    align=True,
)


class Goal(NamedTuple):
    """What a search plays for: the chance of winning the game, or else the round's margin."""

    to_win: bool
    # Each side's points from the earlier rounds.
    totals: Ints
    # As in `analysis/later_rounds.py`: the chance of beating one rival in the end, by the two
    # totals after this round, less `offset`. A total past an edge is taken as the nearest.
    later_chances: Floats
    offset: int
    # How much chance of winning a point of margin brings at a level score.
    point_worth: float


@inlined
def _points_for(award: Record, pile: int) -> int:
    """For an award that is no contest."""
    cards = int(award["cards"])
    if award["kind"] == HOLDING:
        return 1 if pile & cards == cards else 0
    if award["kind"] == EACH:
        return int(award["points"]) * count(pile & cards)
    # A run ends below the lowest card that the pile lacks.
    lacking = cards & ~pile
    below_lowest_lacking = (lacking & -lacking) - 1
    length = count(cards & below_lowest_lacking)
    return length if length >= award["shortest"] else 0


@inlined
def _worth(award: Record, pile: int) -> int:
    """Of a pile, in a ranking."""
    # Stopping at the last suit would be a branch that no processor can foresee.
    counted_once = ALL_SUITS if award["best_of_each_suit"] else 0
    worth = suits_held = 0
    for place in range(VALUE_COUNT):
        suits = suits_holding(pile, award["values"][place])
        worth += int(award["worths"][place]) * count(suits & ~(suits_held & counted_once))
        suits_held |= suits
    return 0 if award["needs_every_suit"] and suits_held != ALL_SUITS else worth


@inlined
def _leftovers_side(rules: KernelRules, state: Ints) -> int:
    if not rules.leftovers_to_dealer:
        return int(state[LAST_TAKER])
    # The dealer has made the round's last play.
    return side_of(rules, (state[SEAT] + rules.players - 1) % rules.players)


@jit
def count_points(rules: KernelRules, state: Ints, points: Ints) -> None:
    """Write the points of a finished round into `points`."""
    leftovers_side = _leftovers_side(rules, state)
    for side in range(rules.sides):
        for category in range(CATEGORY_COUNT):
            points[side, category] = 0
        points[side, _FOR_SCOPE] = state[SCOPE + side]
        points[side, _PILE] = state[PILES + side] | (state[TABLE] if side == leftovers_side else 0)
    for index in range(len(rules.awards)):
        award = rules.awards[index]
        _give_award(rules, award, points, award["category"])


@inlined
def _give_award(rules: KernelRules, award: Record, points: Ints, category: int) -> None:
    if award["kind"] != MOST and award["kind"] != RANKING:
        for side in range(rules.sides):
            points[side, category] += _points_for(award, points[side, _PILE])
        return
    most = 0
    for side in range(rules.sides):
        pile = points[side, _PILE]
        measure = count(pile & award["cards"]) if award["kind"] == MOST else _worth(award, pile)
        points[side, _MEASURE] = measure
        most = max(most, measure)
    leaders = 0
    for side in range(rules.sides):
        leaders += int(points[side, _MEASURE] == most)
    for side in range(rules.sides):
        points[side, category] += int(points[side, _MEASURE] == most) * int(leaders == 1)


@inlined
def in_favour(rules: KernelRules, lead: int) -> int:
    """A lead in points, as what it is worth: where the lowest total wins, it is a deficit."""
    return -lead if rules.lowest_wins else lead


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
    return float(in_favour(rules, points[side, category]) - in_favour(rules, others) * share)


@inlined
def margin(rules: KernelRules, points: Ints, side: int) -> float:
    """How far the side is ahead of the mean of the others."""
    total = 0.0
    for category in range(CATEGORY_COUNT):
        total += _margin_in(rules, points, side, category)
    return total


@inlined
def add_margin_parts(rules: KernelRules, points: Ints, side: int, parts: Floats) -> None:
    """Add each part of the side's margin to `parts`."""
    for category in range(CATEGORY_COUNT):
        parts[category] += _margin_in(rules, points, side, category)
    part = CATEGORY_COUNT
    for index in range(len(rules.awards)):
        if rules.awards[index]["category"] == _FOR_EXTRAS:
            parts[part] += _margin_in_extra(rules, rules.awards[index], points, side)
            part += 1


@jit
def _margin_in_extra(rules: KernelRules, award: Record, points: Ints, side: int) -> float:
    for any_side in range(rules.sides):
        points[any_side, _ONE_EXTRA] = 0
    _give_award(rules, award, points, _ONE_EXTRA)
    return _margin_in(rules, points, side, _ONE_EXTRA)


@jit
def wins_game(rules: KernelRules, points: Ints, totals: Ints, side: int) -> bool:
    """Whether a round's `points`, on top of the earlier `totals`, win the game for `side`."""
    highest = 0
    for any_side in range(rules.sides):
        if rules.all_coins_wins and points[any_side, _PILE] & COINS == COINS:
            return any_side == side
        highest = max(highest, totals[any_side] + round_total(points, any_side))
    if rules.target == 0 or highest < rules.target:
        return False

    own = totals[side] + round_total(points, side)
    is_level = has_narrow_lead = False
    for rival in range(rules.sides):
        if rival == side:
            continue
        lead = in_favour(rules, own - totals[rival] - round_total(points, rival))
        if lead < 0 or (lead == 0 and not _counts_out_first(rules, points, totals, side, rival)):
            return False
        is_level = is_level or lead == 0
        has_narrow_lead = has_narrow_lead or lead < rules.win_by
    # A tie for the lead is settled by the count alone.
    return is_level or not has_narrow_lead


@inlined
def _counts_out_first(
    rules: KernelRules, points: Ints, totals: Ints, side: int, rival: int
) -> bool:
    """Whether `side` beats a level `rival`, as the first of them to reach the target."""
    if not rules.count_order:
        return False
    for categories in range(CATEGORY_COUNT + 1):
        if totals[rival] + _counted_so_far(points, rival, categories) >= rules.target:
            return False
        if totals[side] + _counted_so_far(points, side, categories) >= rules.target:
            return True
    return False


@jit
def chance_of_winning(rules: KernelRules, goal: Goal, points: Ints, side: int) -> float:
    """After a round that has these `points`.

    With several rivals, the odds against the side are the sum of the odds on each of them.
    """
    for any_side in range(rules.sides):
        if wins_game(rules, points, goal.totals, any_side):
            return 1.0 if any_side == side else 0.0
    own, odds_against = _place_in_table(goal, points, side), 0.0
    for rival in range(rules.sides):
        if rival != side:
            chance = float(goal.later_chances[own, _place_in_table(goal, points, rival)])
            if chance == 0:
                return 0.0
            odds_against += (1 - chance) / chance
    return 1 / (1 + odds_against)


@inlined
def _place_in_table(goal: Goal, points: Ints, side: int) -> int:
    total = int(goal.totals[side]) + round_total(points, side)
    return min(max(total - goal.offset, 0), len(goal.later_chances) - 1)
