"""Every way of writing a card.

A spelling is first taken apart, then read under the game's deck, because `7C` is cups in an
Italian game and clubs in a French one.

>>> read_card("re di spade", "italian"), read_card("QC", "french"), read_card("10 oros", "spanish")
('10S', '9B', '8D')
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from scopa_logs.game.cards import CARD
from scopa_logs.notation.record import Unreadable
from scopa_logs.support.text import quoted, unaccented

DECKS = ("italian", "french", "spanish")


def _words(*groups: str) -> dict[str, int]:
    return {word: at for at, group in enumerate(groups, 1) for word in group.split()}


_NUMBERS = _words(
    "one uno", "two due dos", "three tre tres", "four quattro cuatro", "five cinque cinco",
    "six sei seis", "seven sette siete", "eight otto ocho", "nine nove nueve", "ten dieci diez",
    "eleven undici once", "twelve dodici doce",
)  # fmt: skip
_COURTS = {
    **dict.fromkeys(["a", "ace", "asso", "as"], 1),
    **dict.fromkeys(["f", "j", "fante", "jack", "knave", "page", "sota"], 8),
    **dict.fromkeys(["c", "q", "cavallo", "cavaliere", "donna", "regina", "knight"], 9),
    **dict.fromkeys(["horse", "cavalier", "queen", "caballo", "reina"], 9),
    **dict.fromkeys(["r", "k", "re", "king", "rey"], 10),
}
_SUIT_WORDS = {
    word: "DCSB"[at - 1]
    for word, at in _words(
        "denari denaro danari ori oro oros coins coin gold golds diamonds diamond quadri "
        "diamantes ♦ ♢",
        "coppe coppa copas copa cups cup hearts heart cuori corazones ♥ ♡",
        "spade spada espadas espada swords sword spades picche picas ♠ ♤",
        "bastoni bastone bastos basto clubs club batons baton sticks mazze fiori treboles ♣ ♧",
    ).items()
}
_SUIT_LETTERS = {
    "italian": {"d": "D", "c": "C", "s": "S", "b": "B"},
    "french": {"d": "D", "h": "C", "s": "S", "c": "B"},
    "spanish": {"d": "D", "o": "D", "c": "C", "s": "S", "e": "S", "b": "B"},
}
_LETTERS = {letter for letters in _SUIT_LETTERS.values() for letter in letters}
_NICKNAMES = {"settebello": ("7", "denari"), "rebello": ("re", "denari")}
_JOINERS = {"di", "of", "de", "d", "the", "il", "el"}
_TOKEN = re.compile(r"[0-9]+|[a-z]+|[^\s_\-.:/'\ufe0e\ufe0f]")
_LONGEST = 40


class Spelling(NamedTuple):
    """A card's two halves as written: a number or a court name, and a suit's letter or word."""

    rank: int | str
    suit: str


def spelling_of(written: object) -> Spelling | None:
    if isinstance(written, str):
        return _take_apart(written) if len(written) <= _LONGEST else None
    if isinstance(written, dict):
        parts = {str(key).strip().lower(): part for key, part in written.items()}
        ranks = {str(parts[key]).removesuffix(".0") for key in ("value", "rank") if key in parts}
        if len(ranks) == 1 and isinstance(parts.get("suit"), str):
            return _pair(unaccented(ranks.pop()[:_LONGEST]), unaccented(parts["suit"][:_LONGEST]))
    return None


@lru_cache(maxsize=4096)
def _take_apart(text: str) -> Spelling | None:
    tokens = _TOKEN.findall(unaccented(text))
    if nickname := _NICKNAMES.get("".join(tokens)):
        return _pair(*nickname)
    if len(tokens) == 1 and len(tokens[0]) == 2 and tokens[0].isalpha():
        return _pair(tokens[0][0], tokens[0][1])
    if len(tokens) > 2:
        tokens = [token for token in tokens if token not in _JOINERS]
    if len(tokens) != 2:
        return None
    first, second = tokens
    # `CS` is the 9 of swords, so a lone letter is a leading suit only before digits.
    suit_first = second.isdigit() or first in _SUIT_WORDS
    return _pair(second, first) if suit_first else _pair(first, second)


def _pair(rank: str, suit: str) -> Spelling | None:
    if suit not in _SUIT_WORDS and suit not in _LETTERS:
        return None
    if rank in _COURTS:
        return Spelling(rank, suit)
    number = int(rank) if re.fullmatch("[0-9]{1,2}", rank) else _NUMBERS.get(rank, 0)
    return Spelling(number, suit) if 1 <= number <= 12 else None


def deck_of(written: Iterable[object]) -> str | None:
    """The deck that a game's cards imply, or None if the game is too short to tell."""
    spellings = [found for found in map(spelling_of, written) if found]
    suits, ranks = {found.suit for found in spellings}, {found.rank for found in spellings}
    if "h" in suits and "b" not in suits:
        return "french"
    if ranks & {11, 12} and not ranks & {8, 9}:
        return "spanish"
    if ranks & {"j", "q", "k"} and "c" in suits and not suits & {"h", "b"}:
        return None
    return "italian"


def read_card(written: object, deck: str | None) -> str:
    """The canonical name of a card. `deck` is None for a game too short to tell."""
    spelling = spelling_of(written)
    if spelling is None:
        raise _not_a_card(written)
    rank, suit = spelling
    if deck is None and suit == "c":
        raise Unreadable(
            "unknown-card",
            f"{quoted(written)} may be cups or clubs, and the game is too short to tell",
            'give the game a "deck", italian or french, or pass --deck',
        )
    deck = deck or "italian"
    letter = _SUIT_WORDS.get(suit) or _SUIT_LETTERS[deck].get(suit)
    if letter is None:
        owner = next(name for name in DECKS if suit in _SUIT_LETTERS[name])
        raise _conflict(written, f"the {owner.title()} suit letter {suit.upper()}", deck)
    if isinstance(rank, str):
        return f"{_COURTS[rank]}{letter}"
    if deck == "spanish" and rank in (8, 9):
        raise _conflict(written, f"the number {rank}", deck)
    if deck != "spanish" and rank > 10:
        raise _conflict(written, f"the Spanish number {rank}", deck)
    return f"{rank - 2 if deck == 'spanish' and rank >= 10 else rank}{letter}"


def _conflict(written: object, what: str, deck: str) -> Unreadable:
    marks = {
        "italian": "suits D C S B, values 1 to 10",
        "french": "suits D H S C, values 1 to 10",
        "spanish": "values 1 to 7 and 10 to 12",
    }
    return Unreadable(
        "unknown-card",
        f"{quoted(written)} has {what}, but this game's deck is {deck.title()} ({marks[deck]})",
        'correct the card, or name the right "deck" for the game',
    )


def _not_a_card(written: object) -> Unreadable:
    if re.fullmatch(r"\s*[0-9]+(\.0)?\s*", str(written)):
        return Unreadable(
            "unknown-card",
            f"{quoted(written)} is a bare number, and every program numbers the deck differently",
            "write the value and the suit, as in 7D",
        )
    return Unreadable(
        "unknown-card",
        f"{quoted(written)} is not a card",
        "a card is 1 to 10, then D (coins), C (cups), S (swords) or B (clubs)",
    )


def split_cards(text: str) -> list[str]:
    """The cards in a typed list, which may be in words: `7D + asso di spade 3B`."""
    if all(word in CARD for word in text.split()):
        return text.split()
    found = []
    for part in re.split(r"[+,;|&]", text.strip("[]() ").replace('"', "")):
        words = part.split()
        at = 0
        while at < len(words):
            # Longest first, since `re` and `as` are cards by themselves too.
            runs = (n for n in (3, 2) if spelling_of(" ".join(words[at : at + n])))
            length = next(runs, 1)
            found.append(" ".join(words[at : at + length]))
            at += length
    # Cards that are joined by a dash or a slash, which may also stand within one card.
    return [
        card
        for run in found
        for card in ([run] if spelling_of(run) else re.split(r"[-–/]", run))
        if card
    ]
