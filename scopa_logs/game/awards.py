"""What a side's pile scores for: the table of awards, and the five kinds of award.

`scoring.py` and the kernel both count a round from this table. An entry in `EXTRAS` is also a rule
option, a key of a score's detail, a scoresheet's column and a row in the statistics.

>>> from scopa_logs.game.cards import cards
>>> AWARDS["napola"].kind.measure(cards("1D 2D 3D 4D 6D"))
4
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from scopa_logs.game.cards import (
    COINS,
    DECK,
    OF_SUIT,
    OF_VALUE,
    REBELLO,
    SETTEBELLO,
    SEVENS,
    Card,
    Cards,
    each_card,
)
from scopa_logs.support.messages import tr_noop


@dataclass(frozen=True)
class Most:
    """A point for having more of these cards than any other side."""

    cards: Cards

    def measure(self, pile: Cards) -> int:
        return (pile & self.cards).bit_count()


@dataclass(frozen=True)
class Ranking:
    """A point for the pile whose cards are worth more than any other's."""

    # By a card's value, in the order in which piles are compared. Others are worth nothing.
    worths: Mapping[int, int]
    # Whether a pile counts only its best card of each suit, or all of its cards.
    best_of_each_suit: bool = False
    # Whether a pile that lacks a suit is worth nothing.
    needs_every_suit: bool = False

    def measure(self, pile: Cards) -> int:
        if not self.best_of_each_suit:
            return sum(
                worth * (pile & OF_VALUE[value]).bit_count() for value, worth in self.worths.items()
            )
        best_by_suit = self.best_by_suit(pile)
        if self.needs_every_suit and 0 in best_by_suit:
            return 0
        return sum(best_by_suit)

    def best_by_suit(self, pile: Cards) -> list[int]:
        """The worth of the pile's best card in each suit, or 0 for a missing suit."""
        best = []
        for ranked in self._ranked_by_suit:
            for card, worth in ranked:
                if pile & card:
                    best.append(worth)
                    break
            else:
                best.append(0)
        return best

    @cached_property
    def _ranked_by_suit(self) -> list[list[tuple[Card, int]]]:
        """Each suit's cards with their worths, the best first."""
        ranked = sorted(self.worths.items(), key=lambda entry: entry[1], reverse=True)
        return [[(OF_VALUE[value] & suit, worth) for value, worth in ranked] for suit in OF_SUIT]


@dataclass(frozen=True)
class Holding:
    """A point for having all of these cards."""

    cards: Cards

    def measure(self, pile: Cards) -> int:
        return 1 if pile & self.cards == self.cards else 0


@dataclass(frozen=True)
class Each:
    """So many points for each of these cards."""

    cards: Cards
    points: int = 1

    def measure(self, pile: Cards) -> int:
        return self.points * (pile & self.cards).bit_count()


@dataclass(frozen=True)
class Run:
    """A point for each card of an unbroken run from the lowest of these, if it is long enough."""

    cards: Cards
    shortest: int

    def measure(self, pile: Cards) -> int:
        length = 0
        for card in each_card(self.cards):
            if not pile & card:
                break
            length += 1
        return length if length >= self.shortest else 0


Kind = Most | Ranking | Holding | Each | Run


class Award(NamedTuple):
    kind: Kind
    # What players call it: as a heading, and within a sentence.
    label: str
    in_sentence: str
    # For an extra: what its rule option says.
    meaning: str = ""

    @property
    def is_contest(self) -> bool:
        """Whether the sole highest measure wins one point. Otherwise the measure is the points."""
        return isinstance(self.kind, (Most, Ranking))

    @property
    def most_points(self) -> int:
        """Of all sides in a round."""
        return 1 if self.is_contest else self.kind.measure(DECK)

    @property
    def least_points(self) -> int:
        """Of all sides in a round: a lead or a set can be shared, but a card cannot."""
        if self.is_contest:
            return 0
        return sum(self.kind.measure(card) for card in each_card(DECK))


# By a card's value.
PRIMIERA_VALUE = {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12, 8: 10, 9: 10, 10: 10}
# More than four cards can add up to, which is 84, so that one more suit beats any total.
_SUIT_BONUS = 100
# By the option `primiera`. Where cards are counted, one of a value outweighs four of the next.
PRIMIERAS = {
    "all-suits": Ranking(PRIMIERA_VALUE, best_of_each_suit=True, needs_every_suit=True),
    "most-suits": Ranking(
        {value: worth + _SUIT_BONUS for value, worth in PRIMIERA_VALUE.items()},
        best_of_each_suit=True,
    ),
    "sum": Ranking(PRIMIERA_VALUE, best_of_each_suit=True),
    "sevens": Ranking({7: 1}),
    "sevens-sixes": Ranking({7: 5, 6: 1}),
    "setenta": Ranking({7: 125, 6: 25, 1: 5, 5: 1}),
}

# What every table scores, by name, in the order of counting.
USUAL = {
    "cards": Award(Most(DECK), tr_noop("cards"), tr_noop("the cards")),
    "coins": Award(Most(COINS), tr_noop("coins"), tr_noop("the coins")),
    "settebello": Award(Holding(SETTEBELLO), tr_noop("settebello"), tr_noop("the settebello")),
    "primiera": Award(PRIMIERAS["all-suits"], tr_noop("primiera"), tr_noop("the primiera")),
}
# What a table may add, by the name of the option that switches it on.
EXTRAS = {
    "napola": Award(
        Run(COINS, shortest=3),
        tr_noop("napola"),
        tr_noop("the napola"),
        tr_noop("A run of coins from the ace, of 3 or more, scores its length"),
    ),
    "rebello": Award(
        Holding(REBELLO),
        tr_noop("rebello"),
        tr_noop("the rebello"),
        tr_noop("The 10 of coins scores 1"),
    ),
    "most_sevens": Award(
        Most(SEVENS),
        tr_noop("most sevens"),
        tr_noop("the point for most sevens"),
        tr_noop("The most sevens score 1, apart from the primiera"),
    ),
    "all_sevens": Award(
        Holding(SEVENS),
        tr_noop("all sevens"),
        tr_noop("the point for all sevens"),
        tr_noop("All four sevens score 1"),
    ),
    "coin_points": Award(
        Each(COINS),
        tr_noop("coin points"),
        tr_noop("the coin points"),
        tr_noop("Each coin scores 1, besides the point for the most"),
    ),
}
AWARDS = USUAL | EXTRAS

# Scope are counted as they are made, and so are no award for a pile.
SCOPE = "scope"
# The name of every point, with its heading.
LABELS = {name: award.label for name, award in AWARDS.items()} | {SCOPE: tr_noop("scope")}
# The groups in which points are counted towards the target, and in which archives keep a loss.
CATEGORIES = (*USUAL, "extras", SCOPE)


def category_of(name: str) -> str:
    return "extras" if name in EXTRAS else name
