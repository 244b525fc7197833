"""The decks, which differ in their suit letters and in the values of their court cards."""

from collections.abc import Mapping, Set
from functools import lru_cache
from typing import NamedTuple

from scopa_logs.notation.cards.numbers import Numbering
from scopa_logs.notation.cards.words import (
    FRENCH_LETTERS,
    ITALIAN_LETTERS,
    JACKS,
    KNIGHTS,
    QUEENS,
    RANK_NAMES,
    SPANISH_LETTERS,
    Spelling,
)
from scopa_logs.support.messages import tr_noop

# How a game's cards are read: by a deck's name, or by their numbers. None while it is not known.
Deck = str | Numbering | None


class DeckTraits(NamedTuple):
    description: str
    suit_letters: Mapping[str, str]
    values_by_name: Mapping[str, int] = RANK_NAMES


_ITALIAN = tr_noop("Italian (suits D C S B, values 1 to 10)")
TRAITS = {
    "italian": DeckTraits(_ITALIAN, ITALIAN_LETTERS),
    "french": DeckTraits(tr_noop("French (suits D H S C, values 1 to 10)"), FRENCH_LETTERS),
    "spanish": DeckTraits(tr_noop("Spanish (values 1 to 7 and 10 to 12)"), SPANISH_LETTERS),
    "tunisian": DeckTraits(
        tr_noop("Tunisian (suits D H S C, queen 8, jack 9, king 10)"),
        FRENCH_LETTERS,
        RANK_NAMES | dict.fromkeys(QUEENS, 8) | dict.fromkeys(JACKS, 9),
    ),
    # Users cannot name the last two decks, which are only inferred from a game's cards.
    "sicilian": DeckTraits(_ITALIAN, ITALIAN_LETTERS, RANK_NAMES | {"donna": 8}),
    "spanish-to-ten": DeckTraits(
        tr_noop("Spanish (suits O C E B, values 1 to 10)"), SPANISH_LETTERS
    ),
}


def deck_for(named_deck: Deck, spellings: frozenset[Spelling]) -> Deck:
    """The deck by which a game's cards are read: the one named, or else the one that they imply."""
    if named_deck == "italian":
        return _italian_or_sicilian(spellings)
    return named_deck or deck_of(spellings)


@lru_cache(maxsize=64)
def deck_of(spellings: frozenset[Spelling]) -> str | None:
    """The deck that a game's cards imply, or None if the game is too short to tell."""
    suits = {spelling.suit for spelling in spellings}
    ranks = {spelling.rank for spelling in spellings}
    # A number beside a name counts too: `Rey (12) de oros`.
    numbers = ranks | {one.number for one in spellings if isinstance(one.rank, str)}
    if "h" in suits and "b" not in suits:
        return "french"
    if numbers & {11, 12} and not numbers & {8, 9}:
        return "spanish"
    # The suit `e` counts only beside a number, since a stray `re` also reads as king of espadas.
    if any(one.suit == "e" and isinstance(one.rank, int) for one in spellings) and "s" not in suits:
        return "spanish-to-ten" if numbers & {8, 9} else "spanish"
    if ranks & {"j", "q", "k"} and "c" in suits and not suits & {"h", "b"}:
        return None
    return _italian_or_sicilian(spellings)


def _italian_or_sicilian(spellings: Set[Spelling]) -> str:
    """A donna is usually the queen, worth 9. In a pack with a cavallo she is the 8 instead."""
    ranks = {spelling.rank for spelling in spellings}
    return "sicilian" if "donna" in ranks and ranks & KNIGHTS else "italian"


def may_be_tunisian(deck: Deck, spellings: Set[Spelling]) -> bool:
    """Whether a game has jacks or queens, so that a Tunisian deck would swap its 8s and 9s."""
    if deck not in (None, "italian", "french"):
        return False
    # The Tunisian deck has none of these suit letters.
    if any(one.suit in ("b", "o", "e") for one in spellings):
        return False
    eights_and_nines = {
        one.rank for one in spellings if RANK_NAMES.get(str(one.rank), one.rank) in (8, 9)
    }
    return bool(eights_and_nines) and eights_and_nines <= JACKS | QUEENS
