"""What a card may take.

>>> from scopa_logs.game.cards import cards
>>> [str(move) for move in captures_for(Rules()).moves(cards("2C 7S 5D"), cards("6B 1S 5C"))]
['2C', '5Dx5C', '7Sx1S+6B']
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from scopa_logs.game.cards import (
    ACES,
    DECK,
    OF_VALUE,
    SETTEBELLO,
    SEVENS,
    Card,
    Cards,
    Move,
    each,
    total,
    value,
)
from scopa_logs.game.rules import Rules

Passed = tuple[Cards, set[Cards], dict[Cards, Cards]]

_REMEMBERED_TABLES = 100_000


class Captures:
    """The capturing rules, with a memory of the tables already worked out."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        # By a card's value: what the cards that it takes must add up to.
        self.need = [15 - face if rules.capture == "fifteen" else face for face in range(11)]
        self._outlooks: dict[int, tuple[Cards, Cards]] = {}
        # Moves that `breach` has passed, which spares most plays the check. For each card: the
        # cards that it could ever take, the sets of those beside which it may be laid, and its
        # captures, each with the cards that would forbid it. A value's four cards share these.
        self.passed: dict[Card, Passed] = {}
        for face in range(1, 11):
            sweeps = face == 1 and rules.ace_takes_all
            reach = DECK if sweeps else sum(OF_VALUE[: self.need[face] + 1])
            shared: Passed = reach, set(), {}
            self.passed |= dict.fromkeys(each(OF_VALUE[face]), shared)

    def ace_sweeps(self, table: Cards, card: Card) -> bool:
        """Whether `card` is an ace that takes the whole table for being one."""
        return bool(self._rules.ace_takes_all and card & ACES and table and not table & ACES)

    def is_scopa(self, table: Cards, card: Card, index: int) -> bool:
        """Whether clearing `table` with `card`, on a round's play number `index`, is a scopa."""
        rules = self._rules
        return rules.scopa_counts(index) and (rules.ace_scopa or not self.ace_sweeps(table, card))

    def outlook(self, table: Cards) -> tuple[Cards, Cards]:
        """The cards that could capture from `table`, and those that would sweep it for a scopa."""
        # Suits do not matter here, so the key is each nibble's count of cards.
        pairs = table - ((table >> 1) & 0x5555555555)
        shape = (pairs & 0x3333333333) + ((pairs >> 2) & 0x3333333333)
        try:
            return self._outlooks[shape]
        except KeyError:
            if len(self._outlooks) > _REMEMBERED_TABLES:
                self._outlooks.clear()
            found = self._outlooks[shape] = self._work_out(table)
            return found

    def _work_out(self, table: Cards) -> tuple[Cards, Cards]:
        sums = 1
        for card in each(table):
            sums |= sums << value(card)
        whole = sums.bit_length() - 1
        takers = sweepers = 0
        for face in range(1, 11):
            if sums >> self.need[face] & 1:
                takers |= OF_VALUE[face]
            if whole == self.need[face]:
                sweepers |= OF_VALUE[face]
        if self.ace_sweeps(table, ACES):
            takers |= ACES
            sweepers = sweepers | ACES if self._rules.ace_scopa else sweepers & ~ACES
        return takers, sweepers

    def takes(self, table: Cards, card: Card) -> list[Cards]:
        """Every legal capture of `card`."""
        if not self.outlook(table)[0] & card:
            return []
        if self.ace_sweeps(table, card):
            return [table]
        need, priority = self.need[value(card)], self._rules.priority
        if priority != "none" and (singles := table & OF_VALUE[need]):
            return list(each(singles))
        found = list(_adding_up_to(need, table))
        if priority == "fewest":
            fewest = min(take.bit_count() for take in found)
            return [take for take in found if take.bit_count() == fewest]
        return found

    def moves(self, hand: Cards, table: Cards) -> list[Move]:
        """Every legal move of a hand, lowest card first."""
        found = []
        for card in each(hand):
            takes = self.takes(table, card)
            found += [Move(card, take) for take in takes]
            if not (takes and self._rules.must_capture):
                found.append(Move(card))
        return found

    def breach(self, table: Cards, card: Card, take: Cards) -> str | None:
        """The code of the rule that a move breaks, or None. `take` must lie on the table."""
        rules = self._rules
        reach, quiet, takes = self.passed[card]
        if not take:
            if self.outlook(table)[0] & card and rules.must_capture:
                return "missed-capture"
            if len(quiet) < _REMEMBERED_TABLES // 4:
                quiet.add(table & reach)
            return None
        need = self.need[(card.bit_length() + 3) >> 2]
        if rules.ace_takes_all and self.ace_sweeps(table, card):
            if take == table:
                return None
            return "capture-priority" if total(take) == need else "bad-capture"
        if total(take) != need:
            return "bad-capture"
        several = take.bit_count() > 1
        if several and rules.priority == "fewest":
            return None if take in self.takes(table, card) else "capture-priority"
        forbidding = OF_VALUE[need] if several and rules.priority == "single" else 0
        if not (rules.ace_takes_all and card & ACES):
            takes[take] = forbidding
        return "capture-priority" if table & forbidding else None

    def sweepers(self, tables: Sequence[Cards]) -> list[Cards]:
        """For each of many tables, the cards that would sweep it for a scopa."""
        if self._rules.ace_takes_all:
            return [self.outlook(table)[1] for table in tables]
        return list(map(self._sweepable.get, tables, [0] * len(tables)))

    @cached_property
    def _sweepable(self) -> dict[Cards, Cards]:
        return {
            table: OF_VALUE[face]
            for face in range(1, 11)
            for table in _adding_up_to(self.need[face], DECK)
        }

    def can_win_settebello(self, hand: Cards, table: Cards) -> bool:
        """Whether some legal move takes the settebello, or captures with it."""
        able = hand & self.outlook(table)[0]
        if not (able and table & SETTEBELLO):
            return able & SETTEBELLO != 0
        if able & SEVENS and self.need[7] == 7:
            return True
        return any(take & SETTEBELLO for card in each(able) for take in self.takes(table, card))


@lru_cache(maxsize=64)
def captures_for(rules: Rules) -> Captures:
    return Captures(rules)


def _adding_up_to(need: int, table: Cards) -> Iterator[Cards]:
    while table:
        card = table & -table
        table ^= card
        left = need - value(card)
        if left < 0:
            return
        if left == 0:
            yield card
        elif left >= value(card):
            for rest in _adding_up_to(left, table):
                yield card | rest
