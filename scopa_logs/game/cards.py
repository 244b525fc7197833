"""The 40 cards, as bits of an integer.

Each value has a nibble and each suit a bit within it, so a card is a set of one, and tables,
hands and piles combine with `|` and `&`:

>>> names(cards("7D 1S") | CARD["3B"])
['1S', '3B', '7D']
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

Card = int
Cards = int

SUITS = "DCSB"
SUIT_NAMES = {"D": "coins", "C": "cups", "S": "swords", "B": "clubs"}
NAMES = tuple(f"{value}{suit}" for value in range(1, 11) for suit in SUITS)
CARD: dict[str, Card] = {name: 1 << index for index, name in enumerate(NAMES)}

DECK: Cards = (1 << 40) - 1
OF_SUIT = tuple(0x1111111111 << suit for suit in range(4))
# Runs to 15 so that any sum that a capture may need can be looked up.
OF_VALUE = tuple(0xF << 4 * (value - 1) if 1 <= value <= 10 else 0 for value in range(16))
COINS = OF_SUIT[0]
ACES, SIXES, SEVENS, KINGS = OF_VALUE[1], OF_VALUE[6], OF_VALUE[7], OF_VALUE[10]
SETTEBELLO = CARD["7D"]
REBELLO = CARD["10D"]


def cards(written: str | Iterable[str]) -> Cards:
    """The set of these canonical names."""
    found = 0
    for one in written.split() if isinstance(written, str) else written:
        found |= CARD[one]
    return found


def each(held: Cards) -> Iterator[Card]:
    """The cards of a set, lowest value first."""
    while held:
        card = held & -held
        yield card
        held ^= card


def name(card: Card) -> str:
    return NAMES[card.bit_length() - 1]


def names(held: Cards) -> list[str]:
    return [name(card) for card in each(held)]


def spelled(held: Cards, joiner: str = " ") -> str:
    return joiner.join(names(held))


def value(card: Card) -> int:
    return (card.bit_length() + 3) >> 2


def total(held: Cards) -> int:
    """The sum of the values."""
    points = 0
    while held:
        top = held.bit_length()
        points += (top + 3) >> 2
        held ^= 1 << (top - 1)
    return points


class Move(NamedTuple):
    """A card and what it takes. Taking nothing lays it down."""

    card: Card
    take: Cards = 0

    def __str__(self) -> str:
        """The move in shorthand: `7Sx1S+6B`."""
        return f"{name(self.card)}x{spelled(self.take, '+')}" if self.take else name(self.card)
