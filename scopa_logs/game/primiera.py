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
from typing import NamedTuple

from scopa_logs.game.awards import PRIMIERA_VALUE, PRIMIERAS
from scopa_logs.game.cards import OF_SUIT, OF_VALUE, Cards
from scopa_logs.game.rules import Rules


class Primiera(NamedTuple):
    """What one pile is worth for the point."""

    pile: Cards
    # Orders the piles under the rules in force: the sole highest wins.
    rank: int
    # The primiera value of the best card in each suit, or 0 for a missing suit.
    best_by_suit: list[int]

    @property
    def total(self) -> int:
        return sum(self.best_by_suit)

    @property
    def suits(self) -> int:
        return len(self.best_by_suit) - self.best_by_suit.count(0)

    def suits_led_by(self, card_value: int) -> int:
        return self.best_by_suit.count(PRIMIERA_VALUE[card_value])

    def cards_of(self, card_value: int) -> int:
        return (self.pile & OF_VALUE[card_value]).bit_count()


class PrimieraOutcome(StrEnum):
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
    return Primiera(
        pile, PRIMIERAS[rules.primiera].measure(pile), PRIMIERAS["sum"].best_by_suit(pile)
    )


def strongest(rivals: Sequence[Primiera]) -> Primiera:
    """The one to compare with, where a side has several rivals."""
    return max(rivals, key=lambda rival: (rival.rank, rival.total))


def outcome(rules: Rules, own: Primiera, rival: Primiera) -> PrimieraOutcome:
    """How a side fared against its strongest rival."""
    if own.rank > rival.rank:
        return PrimieraOutcome.WON
    # A side that took no card at all has simply lost, or tied.
    if rules.primiera == "all-suits" and 0 < own.suits < len(OF_SUIT):
        return PrimieraOutcome.FORFEITED
    if rules.primiera == "most-suits" and 0 < own.suits < rival.suits:
        return PrimieraOutcome.FORFEITED
    return PrimieraOutcome.TIED if own.rank == rival.rank else PrimieraOutcome.LOST


def decider(rules: Rules, winner: Primiera, rival: Primiera) -> Decider:
    """What won it, as players compare piles: by their sevens, then sixes, then aces."""
    by_suits = PRIMIERAS[rules.primiera].best_of_each_suit
    if by_suits and rival.suits < winner.suits:
        return Decider.MISSING_SUIT
    for card_value, cards_compared in ((7, Decider.SEVENS), (6, Decider.SIXES), (1, Decider.ACES)):
        if by_suits:
            lead = winner.suits_led_by(card_value) - rival.suits_led_by(card_value)
        else:
            lead = winner.cards_of(card_value) - rival.cards_of(card_value)
        if lead > 0:
            return cards_compared
        if lead < 0:
            break
    return Decider.LOWER_CARDS
