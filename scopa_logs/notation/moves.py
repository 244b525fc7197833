"""A move in shorthand: `7S` lays a card, `7Sx6B+1S` captures, and `*` claims a scopa.

`5Dx` makes the card's only legal capture, whichever that is.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scopa_logs.notation.spellings import spelling_of, split_cards

# The x of a capture is looked for this far into a move.
_LONGEST_CARD = 60


class TypedMove(NamedTuple):
    """A move, with its cards spelled as they were typed."""

    card: str
    # None if no cards are listed.
    take: list[str] | None
    implied_capture: bool
    claims_scopa: bool


def split_moves(text: str) -> list[str]:
    """The moves of a line, whatever the spaces within each.

    >>> split_moves("1. 7S x 6B + 1S, 3B 5Dx scopa!")
    ['7Sx6B+1S', '3B', '5Dx*']
    """
    # One space between words, and none around a plus.
    text = " ".join(re.sub("[,;]", " ", text).split())
    text = re.sub(r" ?\+ ?", "+", text)
    # A sum is always a capture's, so `7Dx 4B+3S` is one move, though `5Dx 4B` is two.
    text = re.sub(r"(?<=[xX×]) (?=[^ xX×+]++\+)", "", text)
    # An x after a space joins what stands on both sides of it.
    text = re.sub(r" ([xX×]) ?", r"\1", text)
    # A `*` or the word scopa belongs to the move before it.
    text = re.sub(r"(?i) (?:\*|scopa!?(?= |$))", "*", text)
    move_number = re.compile(r"[0-9]+[.)]")
    return [word for word in text.split() if not move_number.fullmatch(word)]


def read_move(typed: str) -> TypedMove:
    """
    >>> read_move("six-cupsx4B+2S*")
    TypedMove(card='six-cups', take=['4B', '2S'], implied_capture=False, claims_scopa=True)
    """
    claims_scopa = typed.endswith("*")
    typed = typed.rstrip("*")
    crosses = [cross.start() for cross in re.finditer("[xX×]", typed[:_LONGEST_CARD])]
    if not crosses or spelling_of(typed):
        return TypedMove(typed, take=None, implied_capture=False, claims_scopa=claims_scopa)
    # A card in words may hold an x itself.
    cross = next((index for index in crosses if spelling_of(typed[:index])), crosses[0])
    card, taken = typed[:cross], typed[cross + 1 :]
    if not taken:
        return TypedMove(card, take=None, implied_capture=True, claims_scopa=claims_scopa)
    return TypedMove(card, split_cards(taken), implied_capture=False, claims_scopa=claims_scopa)


def write_move(card: str, take: Sequence[str] | None, claims_scopa: bool = False) -> str:
    text = f"{card}x{'+'.join(take)}" if take else card
    return f"{text}*" if claims_scopa else text
