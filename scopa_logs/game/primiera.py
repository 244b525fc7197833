"""The primiera: the point for the best card in each of the four suits.

>>> from scopa_logs.game.cards import cards
>>> ours = primiera_of(Rules(), cards("7D 7C 6S 1B"))
>>> theirs = primiera_of(Rules(), cards("6D 6C 7S 5B"))
>>> ours.total, theirs.total
(76, 72)
>>> print(outcome(Rules(), ours, theirs), "by", decider(Rules(), ours, theirs))
won by sevens
"""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from scopa_logs.game.cards import (
    CLUBS,
    COINS,
    CUPS,
    OF_SUIT,
    SEVENS,
    SWORDS,
    Cards,
    each_card,
    value,
)
from scopa_logs.game.rules import Rules

# By a card's value.
PRIMIERA_VALUE = {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12, 8: 10, 9: 10, 10: 10}
# More than four cards can add up to, which is 84, so that one more suit beats any total.
_SUIT_BONUS = 100


class Primiera(NamedTuple):
    """What one pile is worth for the point."""

    # Orders the piles under the rules in force: the sole highest wins.
    rank: int
    # The primiera value of the best card in each suit, or 0 for a missing suit.
    best_by_suit: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.best_by_suit)

    @property
    def suits(self) -> int:
        return len(self.best_by_suit) - self.best_by_suit.count(0)

    def suits_led_by(self, card_value: int) -> int:
        return self.best_by_suit.count(PRIMIERA_VALUE[card_value])


class Outcome(StrEnum):
    """The values are stored in archives."""

    WON = "won"
    LOST = "lost"
    TIED = "tied"
    FORFEITED = "forfeited"


class Decider(StrEnum):
    """What won a primiera. The values are stored in archives."""

    MISSING_SUIT = "a missing suit"
    SEVENS = "sevens"
    SIXES = "sixes"
    ACES = "aces"
    LOWER_CARDS = "lower cards"


def primiera_of(rules: Rules, pile: Cards) -> Primiera:
    best_by_suit = (
        _best_value(pile & COINS),
        _best_value(pile & CUPS),
        _best_value(pile & SWORDS),
        _best_value(pile & CLUBS),
    )
    total, missing_suits = sum(best_by_suit), best_by_suit.count(0)
    match rules.primiera:
        case "all-suits":
            rank = 0 if missing_suits else total
        case "most-suits":
            rank = _SUIT_BONUS * (len(OF_SUIT) - missing_suits) + total
        case "sevens":
            rank = (pile & SEVENS).bit_count()
        case _:
            rank = total
    return Primiera(rank, best_by_suit)


@cache
def _best_value(cards_of_one_suit: Cards) -> int:
    return max((PRIMIERA_VALUE[value(card)] for card in each_card(cards_of_one_suit)), default=0)


def strongest(rivals: Sequence[Primiera]) -> Primiera:
    """The one to compare with, where a side has several rivals."""
    return max(rivals, key=lambda rival: (rival.rank, rival.total))


def outcome(rules: Rules, own: Primiera, rival: Primiera) -> Outcome:
    """How a side fared against its strongest rival."""
    if own.rank > rival.rank:
        return Outcome.WON
    # A side that took no card at all has simply lost, or tied.
    if rules.primiera == "all-suits" and 0 < own.suits < len(OF_SUIT):
        return Outcome.FORFEITED
    if rules.primiera == "most-suits" and 0 < own.suits < rival.suits:
        return Outcome.FORFEITED
    return Outcome.TIED if own.rank == rival.rank else Outcome.LOST


def decider(rules: Rules, winner: Primiera, rival: Primiera) -> Decider:
    """What won it, as players compare piles: by their sevens, then sixes, then aces."""
    if rules.primiera != "sevens" and rival.suits < winner.suits:
        return Decider.MISSING_SUIT
    for card_value, cards_compared in ((7, Decider.SEVENS), (6, Decider.SIXES), (1, Decider.ACES)):
        lead = winner.suits_led_by(card_value) - rival.suits_led_by(card_value)
        if lead > 0:
            return cards_compared
        if lead < 0:
            break
    return Decider.LOWER_CARDS
