"""The rules again, on flat arrays. Tests hold this to `scopa_logs.game` on every option."""

from typing import NamedTuple

import numpy as np

from scopa_logs.analysis.kernel.bits import Floats, Ints, count, highest, inlined, jit, lowest
from scopa_logs.game.cards import ACES, COINS, REBELLO, SETTEBELLO, SEVENS

# A state is an array. GONE is every card seen by all. DRAWN counts hands taken from the stock.
TABLE, SEAT, PLY, LAST_TAKER, GONE, DRAWN, HANDS, PILES, SCOPE, STATE_SIZE = (
    0, 1, 2, 3, 4, 5, 6, 10, 14, 18,
)  # fmt: skip
# A move is one integer: the cards taken, with the index of the card played above them.
CARD_SHIFT = 40
TAKE_MASK = (1 << CARD_SHIFT) - 1
MOST_MOVES = 256
# As in `Points`.
CATEGORIES = 6
SINGLE, FEWEST, ANY = range(3)
ALL_SUITS, MOST_SUITS, BY_SUM, BY_SEVENS = range(4)


class Setup(NamedTuple):
    """`Rules`, in numbers. `target` is 0 in a game of a set number of rounds."""

    players: int
    sides: int
    hand_size: int
    plays: int
    fifteen: int
    priority: int
    must_capture: int
    last_scopa: int
    ace_takes_all: int
    ace_scopa: int
    primiera: int
    napola: int
    rebello: int
    target: int
    count_order: int


# From the best card down, in five bits each.
_PRIMIERA_VALUES = sum(v << 5 * at for at, v in enumerate((21, 18, 16, 15, 14, 13, 12, 10)))
# For sums as bits, shifted down to the ten that a card can need: the cards that need one.
_TAKERS = np.array(
    [
        sum(0xF << 4 * (9 - bit if fifteen else bit) for bit in range(10) if sums >> bit & 1)
        for fifteen in (False, True)
        for sums in range(1024)
    ],
    dtype=np.int64,
)


@inlined
def sums_of(cards: int) -> int:
    """Bit n is set if some of the cards add up to n, for n up to 15."""
    sums = 1
    while cards:
        sums |= (sums << ((lowest(cards) >> 2) + 1)) & 0xFFFF
        cards &= cards - 1
    return sums


@inlined
def takers_of(rules: Setup, sums: int) -> int:
    """The cards that capture one of these sums."""
    return int(_TAKERS[(rules.fifteen << 10) | ((sums >> (1 + 4 * rules.fifteen)) & 1023)])


@inlined
def ace_sweeps(rules: Setup, table: int) -> bool:
    return rules.ace_takes_all != 0 and table != 0 and table & ACES == 0


@inlined
def side_of(rules: Setup, seat: int) -> int:
    return seat - rules.sides if seat >= rules.sides else seat


@inlined
def legal_moves(rules: Setup, hand: int, table: int, moves: Ints) -> int:
    """Fill `moves` and return their number. MOST_MOVES means that some were left out."""
    found = 0
    able = takers_of(rules, sums_of(table))
    while hand and found < MOST_MOVES:
        index = lowest(hand)
        hand &= hand - 1
        play, first = index << CARD_SHIFT, found
        if index < 4 and ace_sweeps(rules, table):
            moves[found] = play | table
            found += 1
        elif able >> index & 1:
            need = 14 - (index >> 2) if rules.fifteen else (index >> 2) + 1
            singles = table & (0xF << 4 * (need - 1))
            if singles and rules.priority != ANY:
                while singles and found < MOST_MOVES:
                    moves[found] = play | (singles & -singles)
                    singles &= singles - 1
                    found += 1
            else:
                found = _subsets(rules.priority == FEWEST, table, need, play, moves, found)
        if (found == first or not rules.must_capture) and found < MOST_MOVES:
            moves[found] = play
            found += 1
    return found


@jit
def _subsets(fewest: bool, table: int, need: int, play: int, moves: Ints, found: int) -> int:
    """Add each set that makes `need`. The chosen cards serve as the stack of the search."""
    first, chosen, rest, least = found, 0, table, 99
    while found < MOST_MOVES:
        if rest:
            card = rest & -rest
            value = (lowest(rest) >> 2) + 1
            rest ^= card
            if value == need:
                size = count(chosen)
                if fewest and size < least:
                    found, least = first, size
                if size <= least:
                    moves[found] = play | chosen | card
                    found += 1
            elif 2 * value <= need:
                chosen |= card
                need -= value
            elif value > need:
                rest = 0
        elif chosen:
            top = highest(chosen)
            chosen ^= 1 << top
            need += (top >> 2) + 1
            rest = table >> (top + 1) << (top + 1)
        else:
            break
    return found


@inlined
def is_scopa(rules: Setup, state: Ints, card: int, take: int) -> bool:
    if take == 0 or take != state[TABLE] or state[PLY] >= rules.plays - 1 + rules.last_scopa:
        return False
    return rules.ace_scopa != 0 or not (card & ACES != 0 and ace_sweeps(rules, take))


@inlined
def push(rules: Setup, state: Ints, move: int) -> None:
    seat, card, take = state[SEAT], 1 << (move >> CARD_SHIFT), move & TAKE_MASK
    if take:
        side = side_of(rules, seat)
        state[SCOPE + side] += is_scopa(rules, state, card, take)
        state[PILES + side] |= card | take
        state[LAST_TAKER] = side
        state[TABLE] ^= take
    else:
        state[TABLE] |= card
    state[HANDS + seat] ^= card
    state[GONE] |= card
    state[PLY] += 1
    state[SEAT] = 0 if seat + 1 == rules.players else seat + 1


@inlined
def copy_state(source: Ints, target: Ints) -> None:
    for at in range(STATE_SIZE):
        target[at] = source[at]


@inlined
def _primiera_rank(rules: Setup, pile: int) -> int:
    if rules.primiera == BY_SEVENS:
        return count(pile & SEVENS)
    # Nibbles in the primiera's order, 7 6 1 5 4 3 2 and courts, so that the best is lowest.
    ordered = (
        (pile >> 24 & 0xF)
        | (pile >> 16 & 0xF0)
        | (pile << 8 & 0xF00)
        | (pile >> 4 & 0xF000)
        | (pile << 4 & 0xF0000)
        | (pile << 12 & 0xF00000)
        | (pile << 20 & 0xF000000)
        | ((pile | pile >> 4 | pile >> 8) & 0xF0000000)
        | 0xF00000000
    )
    points = suits = 0
    for suit in range(4):
        place = lowest(ordered >> suit & COINS) >> 2
        points += _PRIMIERA_VALUES >> 5 * place & 31
        suits += place < 8
    if rules.primiera == ALL_SUITS:
        return points if suits == 4 else 0
    return points + 100 * suits if rules.primiera == MOST_SUITS else points


@inlined
def _award(rules: Setup, points: Ints, category: int) -> None:
    """Turn each side's measure in a category into 1 for a sole leader, and 0 for the rest."""
    most, leader = -1, -1
    for side in range(rules.sides):
        measure = points[side * CATEGORIES + category]
        leader = side if measure > most else (-1 if measure == most else leader)
        most = max(most, measure)
    for side in range(rules.sides):
        points[side * CATEGORIES + category] = side == leader


@jit
def count_points(rules: Setup, state: Ints, points: Ints) -> None:
    """The finished round's points, CATEGORIES to a side."""
    for side in range(rules.sides):
        pile = state[PILES + side] | (state[TABLE] if side == state[LAST_TAKER] else 0)
        run = lowest(~pile & (COINS | 1 << 40)) >> 2 if rules.napola else 0
        at = side * CATEGORIES
        points[at] = count(pile)
        points[at + 1] = count(pile & COINS)
        points[at + 2] = pile & SETTEBELLO != 0
        points[at + 3] = _primiera_rank(rules, pile)
        points[at + 4] = (run if run >= 3 else 0) + (rules.rebello and pile & REBELLO != 0)
        points[at + 5] = state[SCOPE + side]
    _award(rules, points, 0)
    _award(rules, points, 1)
    _award(rules, points, 3)


@inlined
def counted_so_far(points: Ints, side: int, categories: int) -> int:
    total = 0
    for category in range(categories):
        total += points[side * CATEGORIES + category]
    return total


@inlined
def margins(rules: Setup, points: Ints, side: int, parts: Floats) -> float:
    """The side's points less the mean of the others', in all and added to `parts` by category."""
    margin, share = 0.0, 1.0 / (rules.sides - 1)
    for category in range(CATEGORIES):
        everyone = 0
        for other in range(rules.sides):
            everyone += points[other * CATEGORIES + category]
        own = points[side * CATEGORIES + category]
        part = own - (everyone - own) * share
        parts[category] += part
        margin += part
    return margin


@jit
def wins_game(rules: Setup, points: Ints, totals: Ints, side: int) -> bool:
    """Whether this round's points end the game in a win for `side`."""
    own = totals[side] + counted_so_far(points, side, CATEGORIES)
    if rules.target == 0 or own < rules.target:
        return False
    step = 0
    while totals[side] + counted_so_far(points, side, step) < rules.target:
        step += 1
    for other in range(rules.sides):
        theirs = totals[other] + counted_so_far(points, other, CATEGORIES)
        if other == side or theirs < own:
            continue
        as_soon = totals[other] + counted_so_far(points, other, step) >= rules.target
        if theirs > own or not rules.count_order or as_soon:
            return False
    return True
