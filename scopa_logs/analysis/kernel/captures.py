"""Finding and making moves: `game/captures.py` and `Round.push` again, on flat arrays.

Some functions here pass a *set of sums*: an integer whose bit n says that n is one of the sums.

>>> from scopa_logs.game.cards import cards
>>> sums = subset_sums(cards("1D 4C"))
>>> [total for total in range(16) if sums & (1 << total)]
[0, 1, 4, 5]
"""

import numpy as np

from scopa_logs.analysis.kernel.bits import (
    DECK_SIZE,
    VALUE_COUNT,
    count,
    highest,
    lowest,
    of_value,
    value_at,
    without_lowest,
)
from scopa_logs.analysis.kernel.jit import Ints, inlined, jit
from scopa_logs.analysis.kernel.state import (
    HANDS,
    LAST_TAKER,
    PILES,
    PLAY_INDEX,
    PRIORITY_FEWEST,
    PRIORITY_NONE,
    SCOPE,
    SEAT,
    SEEN,
    TABLE,
    KernelRules,
    card_of,
    pack_move,
    side_of,
    take_of,
)
from scopa_logs.game.cards import ACES, OF_VALUE, VALUES

# The length of a list of moves.
MAX_MOVES = 256
# The set of sums of no cards, which has only 0 in it.
EMPTY_SUM = 1

_FIFTEEN = 15
_SUMS_UP_TO_FIFTEEN = (1 << (_FIFTEEN + 1)) - 1
# Only ten sums matter, one for each value: 1 to 10, or 5 to 14 where captures make fifteen.
_TEN_SUMS = (1 << VALUE_COUNT) - 1
_LOWEST_SUM, _LOWEST_SUM_TO_FIFTEEN = 1, 5


def _capturers_by_sums(values: range) -> list[int]:
    """For each set of the ten sums, the cards that need one. `values` are in the sums' order."""
    return [
        sum(OF_VALUE[value] for bit, value in enumerate(values) if sums & (1 << bit))
        for sums in range(_TEN_SUMS + 1)
    ]


# By `rules.fifteen`, and then by the ten sums.
_CAPTURERS = np.array([_capturers_by_sums(VALUES), _capturers_by_sums(VALUES[::-1])], np.int64)


@inlined
def add_to_sums(sums: int, value: int) -> int:
    """A set of sums, once a card of this value may be part of them too."""
    return sums | ((sums << value) & _SUMS_UP_TO_FIFTEEN)


@inlined
def subset_sums(cards: int) -> int:
    """The set of sums that some of these cards add up to."""
    sums = EMPTY_SUM
    while cards:
        sums = add_to_sums(sums, value_at(lowest(cards)))
        cards = without_lowest(cards)
    return sums


@inlined
def capturers(rules: KernelRules, sums: int) -> int:
    """The cards of the whole deck that capture one of these sums."""
    lowest_sum = _LOWEST_SUM_TO_FIFTEEN if rules.fifteen else _LOWEST_SUM
    return int(_CAPTURERS[int(rules.fifteen), (sums >> lowest_sum) & _TEN_SUMS])


@inlined
def capturers_of_sum(rules: KernelRules, total: int) -> int:
    """The cards of the whole deck that capture cards which add up to `total`."""
    # No card captures fifteen or more, and a long shift would overflow.
    return capturers(rules, 1 << min(total, _FIFTEEN))


@inlined
def sum_needed(rules: KernelRules, value: int) -> int:
    """What the cards that a card of this value captures add up to."""
    return _FIFTEEN - value if rules.fifteen else value


@inlined
def aces_sweep(rules: KernelRules, table: int) -> bool:
    """Whether an ace would take this whole table for being one."""
    return rules.ace_takes_all and table != 0 and (rules.ace_past_ace or (table & ACES) == 0)


@inlined
def takes_itself(rules: KernelRules, table: int, card: int) -> bool:
    return rules.ace_takes_itself and table == 0 and (card & ACES) != 0


@inlined
def legal_moves(rules: KernelRules, hand: int, table: int, moves: Ints) -> int:
    """Write the legal moves into `moves`, and return how many. At MAX_MOVES, some are left out."""
    move_count = 0
    can_capture = capturers(rules, subset_sums(table))
    while hand and move_count < MAX_MOVES:
        index = lowest(hand)
        hand = without_lowest(hand)
        count_before = move_count
        if value_at(index) == 1 and aces_sweep(rules, table):
            moves[move_count] = pack_move(index, table)
            move_count += 1
        elif can_capture & (1 << index):
            move_count = _add_captures(rules, index, table, moves, move_count)
        may_lay_down = move_count == count_before or not rules.must_capture
        if may_lay_down and move_count < MAX_MOVES:
            moves[move_count] = pack_move(index, 0)
            move_count += 1
    return move_count


@inlined
def _add_captures(rules: KernelRules, index: int, table: int, moves: Ints, move_count: int) -> int:
    """Append the captures of the card at `index` to `moves`, and return the new count."""
    needed = sum_needed(rules, value_at(index))
    singles = table & of_value(needed)
    if not singles or rules.priority == PRIORITY_NONE:
        only_fewest = rules.priority == PRIORITY_FEWEST
        return _add_subsets(index, table, needed, rules.max_take, only_fewest, moves, move_count)
    while singles and move_count < MAX_MOVES:
        moves[move_count] = pack_move(index, 1 << lowest(singles))
        move_count += 1
        singles = without_lowest(singles)
    return move_count


@jit
def _add_subsets(
    index: int,
    table: int,
    needed: int,
    max_take: int,
    only_fewest: bool,
    moves: Ints,
    move_count: int,
) -> int:
    """Append a capture for each set of table cards that adds up to `needed`. Returns the count.

    It backtracks without recursion: cards are chosen from the lowest up, so the highest chosen
    card is always the next one to put back.
    """
    count_before = move_count
    chosen, untried = 0, table
    fewest_chosen = DECK_SIZE
    while move_count < MAX_MOVES:
        if untried:
            card, value = 1 << lowest(untried), value_at(lowest(untried))
            untried ^= card
            if value == needed:
                if only_fewest and count(chosen) < fewest_chosen:
                    # The captures found so far take more cards, so they are dropped.
                    move_count, fewest_chosen = count_before, count(chosen)
                if count(chosen) <= fewest_chosen:
                    moves[move_count] = pack_move(index, chosen | card)
                    move_count += 1
            elif 2 * value <= needed and count(chosen) + 2 <= max_take:
                # There is room for it and for the next card, which is no lower.
                chosen |= card
                needed -= value
            elif value > needed:
                untried = 0
        elif chosen:
            latest = highest(chosen)
            chosen ^= 1 << latest
            needed += value_at(latest)
            up_to_latest = (1 << (latest + 1)) - 1
            untried = table & ~up_to_latest
        else:
            break
    return move_count


@inlined
def is_scopa(rules: KernelRules, state: Ints, card: int, take: int) -> bool:
    if take == 0 or take != state[TABLE] or state[PLAY_INDEX] >= rules.plays_that_can_scopa:
        return False
    if card & ACES and aces_sweep(rules, take):
        return rules.ace_scopa
    return True


@inlined
def push(rules: KernelRules, state: Ints, move: int) -> None:
    """Make a move for the seat that is to move."""
    seat, card, take = state[SEAT], card_of(move), take_of(move)
    if take or takes_itself(rules, state[TABLE], card):
        side = side_of(rules, seat)
        if is_scopa(rules, state, card, take):
            state[SCOPE + side] += 1
        state[PILES + side] |= card | take
        state[LAST_TAKER] = side
        state[TABLE] ^= take
    else:
        state[TABLE] |= card
    state[HANDS + seat] ^= card
    state[SEEN] |= card
    state[PLAY_INDEX] += 1
    state[SEAT] = 0 if seat + 1 == rules.players else seat + 1


@inlined
def take_back(rules: KernelRules, state: Ints, move: int) -> None:
    """Undo the latest move, but leave the hands, the scope and the last taker as they are."""
    card, take = card_of(move), take_of(move)
    state[SEAT] = (state[SEAT] + rules.players - 1) % rules.players
    if take:
        state[TABLE] |= take
    else:
        state[TABLE] &= ~card
    state[PILES + side_of(rules, state[SEAT])] &= ~(card | take)
    state[SEEN] &= ~card
    state[PLAY_INDEX] -= 1
