"""What a card may take. Every function here is pure.

>>> from scopa_logs.game.cards import CARD, cards
>>> table = cards("6B 1S 5C")
>>> [str(move) for move in legal_moves(Rules(), cards("2C 7S 5D"), table)]
['2C', '5Dx5C', '7Sx1S+6B']
>>> print(violation(Rules(), table, Move(CARD["5D"])))
missed-capture
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import repeat

from scopa_logs.game.cards import (
    ACES,
    DECK,
    OF_VALUE,
    SETTEBELLO,
    Card,
    Cards,
    Move,
    each_card,
    total_value,
    value,
)
from scopa_logs.game.codes import Code
from scopa_logs.game.rules import Rules

# By the option `capture`, and by card: what the cards that it takes must add up to.
SUM_NEEDED = {
    "sum": {card: value(card) for card in each_card(DECK)},
    "fifteen": {card: 15 - value(card) for card in each_card(DECK)},
}
# The same by the card's `bit_length`, for every play of a replay: powers of two collide in a dict.
_NEEDED_BY_LENGTH = {capture: (0, *needed.values()) for capture, needed in SUM_NEEDED.items()}
# By a sum: the cards that are low enough to be part of it.
_UP_TO_VALUE = tuple(sum(OF_VALUE[: highest + 1]) for highest in range(len(OF_VALUE)))


def violation(rules: Rules, table: Cards, move: Move) -> Code | None:
    """The rule that a move breaks, or None if it is legal. Its capture must lie on the table."""
    card, take = move.card, move.take
    if not take:
        if rules.must_capture and can_capture(rules, table, card):
            return Code.MISSED_CAPTURE
        return None

    needed = _NEEDED_BY_LENGTH[rules.capture][card.bit_length()]
    is_single = take.bit_count() == 1
    is_capture = (take & OF_VALUE[needed]) != 0 if is_single else total_value(take) == needed
    if rules.max_take and take.bit_count() > rules.max_take:
        is_capture = False
    # Testing the option first, here and in `can_capture`, spares nearly every play a call.
    if rules.ace_takes_all and ace_sweeps(rules, table, card):
        if take == table:
            return None
        return Code.CAPTURE_PRIORITY if is_capture else Code.BAD_CAPTURE
    if not is_capture:
        return Code.BAD_CAPTURE

    if is_single:
        return None
    if rules.priority == "single" and table & OF_VALUE[needed]:
        return Code.CAPTURE_PRIORITY
    if rules.priority == "fewest" and take not in legal_takes(rules, table, card):
        return Code.CAPTURE_PRIORITY
    return None


def ace_sweeps(rules: Rules, table: Cards, card: Card) -> bool:
    """Whether `card` is an ace that takes the whole table for being one."""
    return bool(card & ACES) and _falls_to_an_ace(rules, table)


def _falls_to_an_ace(rules: Rules, table: Cards) -> bool:
    """At most tables, an ace that finds another there takes only that."""
    return rules.ace_takes_all and table != 0 and (rules.ace_past_ace or not table & ACES)


def takes_itself(rules: Rules, table: Cards, card: Card) -> bool:
    """Whether `card` is an ace that goes to its side's pile, for want of a table to take."""
    return rules.ace_takes_itself and not table and bool(card & ACES)


def table_after(rules: Rules, table: Cards, move: Move) -> Cards:
    if move.take or takes_itself(rules, table, move.card):
        return table & ~move.take
    return table | move.card


def can_capture(rules: Rules, table: Cards, card: Card) -> bool:
    if rules.ace_takes_all and ace_sweeps(rules, table, card):
        return True
    needed = _NEEDED_BY_LENGTH[rules.capture][card.bit_length()]
    if table & OF_VALUE[needed]:
        return True
    # Without the cards that are too high, tables recur often enough for the memo to help.
    lower = table & _UP_TO_VALUE[needed]
    if lower.bit_count() < 2 or needed not in _subset_sums(lower):
        return False
    return rules.max_take is None or any(_takes_adding_up_to(rules, needed, table))


def legal_takes(rules: Rules, table: Cards, card: Card) -> list[Cards]:
    """Every capture that `card` may make."""
    if not can_capture(rules, table, card):
        return []
    if ace_sweeps(rules, table, card):
        return [table]
    needed = SUM_NEEDED[rules.capture][card]
    singles = table & OF_VALUE[needed]
    if singles and rules.priority != "none":
        return list(each_card(singles))
    takes = list(_takes_adding_up_to(rules, needed, table))
    if rules.priority == "fewest":
        fewest = min(take.bit_count() for take in takes)
        return [take for take in takes if take.bit_count() == fewest]
    return takes


def legal_moves(rules: Rules, hand: Cards, table: Cards) -> list[Move]:
    """Every legal move of a hand, lowest card first."""
    moves = []
    for card in each_card(hand):
        takes = legal_takes(rules, table, card)
        moves += [Move(card, take) for take in takes]
        if not takes or not rules.must_capture:
            moves.append(Move(card))
    return moves


def is_scopa(rules: Rules, table: Cards, move: Move, play_index: int) -> bool:
    """Whether a move scores a scopa, as a round's play number `play_index`, from 0."""
    if not move.take or move.take != table:
        return False
    if ace_sweeps(rules, table, move.card) and not rules.ace_scopa:
        return False
    return rules.scopa_counts(play_index)


def capturers(rules: Rules, table: Cards) -> Cards:
    """The cards of the whole deck that could capture from `table`."""
    return sum(card for card in each_card(DECK) if can_capture(rules, table, card))


def sweepers(rules: Rules, table: Cards) -> Cards:
    """The cards of the whole deck that would make a scopa on `table`, if this play can be one."""
    found = _sweepers_by_table(rules.capture).get(table, 0)
    if rules.max_take and table.bit_count() > rules.max_take:
        found = 0
    if rules.ace_takes_all and _falls_to_an_ace(rules, table):
        return found | ACES if rules.ace_scopa else found & ~ACES
    return found


def sweepers_of_each(rules: Rules, tables: Iterable[Cards]) -> Iterator[Cards]:
    """`sweepers` for many tables. Under most rules each is one look-up."""
    if rules.max_take or rules.ace_takes_all:
        return map(partial(sweepers, rules), tables)
    return map(_sweepers_by_table(rules.capture).get, tables, repeat(0))


def can_win_settebello(rules: Rules, hand: Cards, table: Cards) -> bool:
    """Whether some legal move captures with the settebello, or takes it."""
    if hand & SETTEBELLO:
        return can_capture(rules, table, SETTEBELLO)
    if not table & SETTEBELLO:
        return False
    for card in each_card(hand):
        # A card that needs less than 7 cannot take it, unless as an ace that takes all.
        if SUM_NEEDED[rules.capture][card] >= 7 or rules.ace_takes_all:
            for take in legal_takes(rules, table, card):
                if take & SETTEBELLO:
                    return True
    return False


@cache
def _sweepers_by_table(capture: str) -> dict[Cards, Cards]:
    """Every table that some card can take whole, with the four cards that can."""
    takers_by_sum = {needed: OF_VALUE[value(card)] for card, needed in SUM_NEEDED[capture].items()}
    found = {}
    for needed, takers in takers_by_sum.items():
        for table in _subsets_adding_up_to(needed, DECK, most_cards=needed):
            found[table] = takers
    return found


@lru_cache(maxsize=1 << 15)
def _subset_sums(card_set: Cards) -> bytes:
    """Every sum under 15 that some of the cards make. As bytes, which keeps the memo small."""
    if not card_set:
        return b"\0"
    lowest = card_set & -card_set
    without = _subset_sums(card_set ^ lowest)
    more = {earlier + value(lowest) for earlier in without}
    return bytes(more.intersection(range(15)).union(without))


def _takes_adding_up_to(rules: Rules, needed: int, table: Cards) -> Iterator[Cards]:
    return _subsets_adding_up_to(needed, table, most_cards=rules.max_take or needed)


def _subsets_adding_up_to(needed: int, card_set: Cards, most_cards: int) -> Iterator[Cards]:
    higher = card_set
    for lowest in each_card(card_set):
        higher ^= lowest
        remainder = needed - value(lowest)
        if remainder < 0:
            return
        if remainder == 0:
            yield lowest
        elif remainder >= value(lowest) and most_cards > 1:
            for rest in _subsets_adding_up_to(remainder, higher, most_cards - 1):
                yield lowest | rest
