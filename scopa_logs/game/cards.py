"""The 40 cards, as bits of an integer.

Each value has four bits in a row, one for each suit, from the aces upward. A card is a set of
one, and tables, hands and piles combine with `|` (either), `&` (both) and `& ~` (without):

>>> table = cards("7D 1S") | CARD["3B"]
>>> names(table), names(table & COINS), total_value(table)
(['1S', '3B', '7D'], ['7D'], 11)
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

Card = int
Cards = int

# Denari (coins), coppe (cups), spade (swords) and bastoni (clubs).
SUITS = "DCSB"
VALUES = range(1, 11)
NAMES = tuple(f"{value}{suit}" for value in VALUES for suit in SUITS)
CARD: dict[str, Card] = {name: 1 << index for index, name in enumerate(NAMES)}


def cards(written: str | Iterable[str]) -> Cards:
    """The set of these canonical names: a list, or one string with spaces between them."""
    if isinstance(written, str):
        written = written.split()
    found = 0
    for card_name in written:
        found |= CARD[card_name]
    return found


DECK = cards(NAMES)
OF_SUIT = tuple(cards(f"{value}{suit}" for value in VALUES) for suit in SUITS)
# By value. It runs on to 14, the largest sum that a capture may need, with no cards past 10.
OF_VALUE = tuple(
    cards(f"{value}{suit}" for suit in SUITS) if value in VALUES else 0 for value in range(15)
)
COINS, CUPS, SWORDS, CLUBS = OF_SUIT
ACES, SIXES, SEVENS, KINGS = OF_VALUE[1], OF_VALUE[6], OF_VALUE[7], OF_VALUE[10]
SETTEBELLO = CARD["7D"]
REBELLO = CARD["10D"]


def each_card(card_set: Cards) -> Iterator[Card]:
    """The cards of a set, lowest value first."""
    while card_set:
        lowest = card_set & -card_set
        yield lowest
        card_set ^= lowest


def name(card: Card) -> str:
    return NAMES[card.bit_length() - 1]


def names(card_set: Cards) -> list[str]:
    return [name(card) for card in each_card(card_set)]


def format_cards(card_set: Cards, separator: str = " ") -> str:
    return separator.join(names(card_set))


def value(card: Card) -> int:
    """From 1 for an ace to 10 for a king."""
    return (card.bit_length() + 3) // 4


@lru_cache(maxsize=1 << 14)
def total_value(card_set: Cards) -> int:
    return sum(map(value, each_card(card_set)))


@dataclass(frozen=True, slots=True)
class Move:
    """A card and what it takes. Taking nothing lays it down.

    >>> str(Move(CARD["7S"], cards("6B 1S"))), str(Move(CARD["7S"]))
    ('7Sx1S+6B', '7S')
    """

    card: Card
    take: Cards = 0

    @property
    def winnings(self) -> Cards:
        """What goes to the player's pile: the card and its capture, or nothing."""
        return self.card | self.take if self.take else 0

    def __str__(self) -> str:
        if not self.take:
            return name(self.card)
        return f"{name(self.card)}x{format_cards(self.take, '+')}"


@lru_cache(maxsize=1 << 14)
def move_of(card: str, *take: str) -> Move:
    """
    >>> move_of("7S", "6B", "1S") == Move(CARD["7S"], cards("6B 1S"))
    True
    """
    return Move(CARD[card], cards(take))
