"""Sentences for a page, in which small drawn cards take the place of the shorthand.

>>> phrase("7Sx7D wins the settebello.")
[SmallCard(name='7S'), ' taking ', SmallCard(name='7D'), ' wins the settebello.']
>>> phrase("Room 4B lays 4B.", players=["Room 4B"])
['Room 4B', ' lays ', SmallCard(name='4B'), '.']
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from scopa_logs.analysis.verdicts import NEXT_PLAYER
from scopa_logs.support.messages import tr
from scopa_logs.support.text import printable

_CARD = r"(?:10|[1-9])[DCSB]"
_LONE_CARD = re.compile(rf"\b({_CARD})\b")
_CAPTURE = re.compile(rf"\b({_CARD})x({_CARD}(?:\+{_CARD})*)\b")


class SmallCard(NamedTuple):
    name: str


# In JSON a text is a string, and a card is a list that holds its name.
Phrase = list[str | SmallCard]


def phrase(sentence: str, players: Iterable[str] = ()) -> Phrase:
    """The names of the `players` stay as they are, though they may look like cards."""
    lookalikes = [name for name in players if re.search(_CARD, name)]
    if not lookalikes:
        return _with_cards(sentence)
    longest_first = sorted(lookalikes, key=len, reverse=True)
    any_name = "|".join(map(re.escape, longest_first))
    parts: Phrase = []
    for index, piece in enumerate(re.split(rf"(?<!\w)({any_name})(?!\w)", sentence)):
        is_name = index % 2 == 1
        parts += [printable(piece)] if is_name else _with_cards(piece)
    return parts


def phrase_naming(sentence: str, player: str) -> Phrase:
    """For a sentence with NEXT_PLAYER in place of a name, which so cannot be taken for a card."""
    return [
        part.replace(NEXT_PLAYER, printable(player)) if isinstance(part, str) else part
        for part in _with_cards(sentence)
    ]


def _with_cards(text: str) -> Phrase:
    pieces = _LONE_CARD.split(_CAPTURE.sub(_capture_in_words, printable(text)))
    # A split leaves what it matched at the odd places.
    return [SmallCard(piece) if index % 2 else piece for index, piece in enumerate(pieces) if piece]


def _capture_in_words(capture: re.Match[str]) -> str:
    card, taken = capture.groups()
    return tr("{card} taking {cards}", card=card, cards=taken)
