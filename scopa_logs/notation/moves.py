"""A move in shorthand: `7S` lays a card, `7Sx6B+1S` captures, and `*` or `#` claims a scopa.

`5Dx` makes the card's only legal capture, whichever that is. `7S-` says that the card is laid
down, which a bare `7S` does not in a record that lists only the cards.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scopa_logs.notation.cards.spellings import spelling_of, split_cards
from scopa_logs.notation.raw import RawEvent, raw_event
from scopa_logs.notation.record import Capture

# The x of a capture is looked for this far into a move.
_LONGEST_CARD = 60
_HASH_TOUCHING_A_MOVE = re.compile(r"(?<=[^\s,;#])#+")
_HASH_APART = re.compile(r"(?<![^\s,;])#")


class TypedMove(NamedTuple):
    """A move, with its cards spelled as they were typed."""

    card: str
    # None if no cards are listed.
    take: list[str] | None
    implied_capture: bool
    claims_scopa: bool
    # Whether it is written as `7S-`.
    laid_down: bool = False

    @property
    def is_bare(self) -> bool:
        """Whether it says nothing about a capture, or the lack of one."""
        return self.take is None and not self.implied_capture and not self.laid_down


def without_comment(line: str) -> str:
    """A line of moves, up to the `#` that opens its comment.

    One that touches a move claims a scopa, unless only plain words follow it.

    >>> without_comment("2Bx2D# 5C # at last"), without_comment("2Bx2D#at last")
    ('2Bx2D# 5C ', '2Bx2D')
    """
    if "#" not in line:
        return line
    text = _HASH_APART.split(line, maxsplit=1)[0]
    moves, hash_sign, rest = text.rpartition("#")
    words = re.findall(r"[^\s,;]+", rest)
    if hash_sign and words and not any(map(_may_be_move, words)):
        return moves
    return text


def _may_be_move(word: str) -> bool:
    # A mistyped card with a digit is then an error, and not lost in a comment.
    return bool(re.search("[0-9]", word) or spelling_of(read_move(word).card))


def split_moves(text: str) -> list[str]:
    """The moves of a line, whatever the spaces within each.

    >>> split_moves("1. 7S x 6B + 1S, 3B 5Dx scopa!")
    ['7Sx6B+1S', '3B', '5Dx*']
    """
    text = _HASH_TOUCHING_A_MOVE.sub("* ", text)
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
    >>> move = read_move("six-cupsx4B+2S*")
    >>> move.card, move.take, move.claims_scopa
    ('six-cups', ['4B', '2S'], True)
    """
    claims_scopa = typed.endswith(("*", "#"))
    typed = typed.rstrip("*#")
    crosses = [cross.start() for cross in re.finditer("[xX×]", typed[:_LONGEST_CARD])]
    if not crosses or spelling_of(typed):
        card = typed.removesuffix("-") or typed
        return TypedMove(
            card, None, implied_capture=False, claims_scopa=claims_scopa, laid_down=card != typed
        )
    # A card in words may hold an x itself.
    cross = next((index for index in crosses if spelling_of(typed[:index])), crosses[0])
    card, taken = typed[:cross], typed[cross + 1 :]
    if not taken:
        return TypedMove(card, take=None, implied_capture=True, claims_scopa=claims_scopa)
    return TypedMove(card, split_cards(taken), implied_capture=False, claims_scopa=claims_scopa)


def raw_play(move: TypedMove, bare: Capture) -> RawEvent:
    """`bare` is what a card means that says nothing of a capture."""
    play = raw_event("play", card=move.card, take=move.take)
    if move.implied_capture:
        play.capture = Capture.ONLY_CAPTURE
    elif move.is_bare:
        play.capture = bare
    if move.claims_scopa:
        play.put("scopa", True)
    return play


def write_move(card: str, take: Sequence[str] | None, claims_scopa: bool = False) -> str:
    text = f"{card}x{'+'.join(take)}" if take else card
    return f"{text}*" if claims_scopa else text
