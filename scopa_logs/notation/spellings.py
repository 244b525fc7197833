"""Every way of writing a card.

A spelling is first taken apart, then read under the game's deck, because `7C` is cups in an
Italian game and clubs in a French one.

>>> read_card("re di spade", "italian"), read_card("QC", "french"), read_card("10 oros", "spanish")
('10S', '9B', '8D')
"""

import re
from collections.abc import Mapping, Set
from functools import lru_cache
from typing import NamedTuple, TypeVar

from scopa_logs.game.cards import CARD
from scopa_logs.game.codes import Code
from scopa_logs.notation.card_numbers import Numbering, bare_number
from scopa_logs.notation.faults import Unreadable
from scopa_logs.support.messages import tr, tr_noop
from scopa_logs.support.text import quoted, unaccented

# How a game's cards are read: by a deck's name, or by their numbers. None while it is not known.
Deck = str | Numbering | None
Meaning = TypeVar("Meaning")


def _by_word(words_by_meaning: Mapping[Meaning, str]) -> dict[str, Meaning]:
    return {word: meaning for meaning, words in words_by_meaning.items() for word in words.split()}


_NUMBER_WORDS = _by_word({
    1: "one uno", 2: "two due dos", 3: "three tre tres", 4: "four quattro cuatro",
    5: "five cinque cinco", 6: "six sei seis", 7: "seven sette siete", 8: "eight otto ocho",
    9: "nine nove nueve", 10: "ten dieci diez", 11: "eleven undici once", 12: "twelve dodici doce",
})  # fmt: skip
# Unlike a number, the name of an ace or a court card means the same in every deck.
_RANK_NAMES = _by_word({
    1: "a ace asso as",
    8: "f j fante jack knave page sota",
    9: "c q cavallo cavaliere donna regina knight horse cavalier queen caballo reina",
    10: "r k re king rey",
})  # fmt: skip
_SUIT_WORDS = _by_word({
    "D": "denari denaro danari ori oro oros coins coin gold golds diamonds diamond quadri "
         "diamantes ♦ ♢",
    "C": "coppe coppa copas copa cups cup hearts heart cuori corazones ♥ ♡",
    "S": "spade spada espadas espada swords sword spades picche picas ♠ ♤",
    "B": "bastoni bastone bastos basto clubs club batons baton sticks mazze fiori treboles ♣ ♧",
})  # fmt: skip
_SUIT_LETTERS_BY_DECK = {
    "italian": {"d": "D", "c": "C", "s": "S", "b": "B"},
    "french": {"d": "D", "h": "C", "s": "S", "c": "B"},
    "spanish": {"d": "D", "o": "D", "c": "C", "s": "S", "e": "S", "b": "B"},
}
_SUIT_LETTERS = {letter for letters in _SUIT_LETTERS_BY_DECK.values() for letter in letters}
_DECK_DESCRIPTIONS = {
    "italian": tr_noop("Italian (suits D C S B, values 1 to 10)"),
    "french": tr_noop("French (suits D H S C, values 1 to 10)"),
    "spanish": tr_noop("Spanish (values 1 to 7 and 10 to 12)"),
}
_LINKING_WORDS = {"di", "of", "de", "d", "the", "il", "el"}
# A number, a word, or any sign that is not just a separator.
_TOKEN = re.compile(r"[0-9]+|[a-z]+|[^\s_\-.:/'\ufe0e\ufe0f]")
_LONGEST_CARD = 40


class Spelling(NamedTuple):
    """A card's two halves as written, in lower case."""

    # A number, or a name such as `re` or `k`.
    rank: int | str
    # A letter, a word or a sign.
    suit: str


_NICKNAMES = {"settebello": Spelling(7, "denari"), "rebello": Spelling("re", "denari")}


def spelling_of(written: object) -> Spelling | None:
    """The halves of a card in text, or in an object with a suit and a value. None if it is none."""
    if isinstance(written, str):
        return _spelling_of_text(written) if len(written) <= _LONGEST_CARD else None
    if isinstance(written, dict):
        return _spelling_of_object(written)
    return None


def _spelling_of_object(written: Mapping[str, object]) -> Spelling | None:
    parts = {key.strip().lower(): part for key, part in written.items()}
    ranks = {str(parts[key]).removesuffix(".0") for key in ("value", "rank") if key in parts}
    suit = parts.get("suit")
    if len(ranks) != 1 or not isinstance(suit, str):
        return None
    return _spelling_of_halves(
        unaccented(ranks.pop()[:_LONGEST_CARD]), unaccented(suit[:_LONGEST_CARD])
    )


@lru_cache(maxsize=4096)
def _spelling_of_text(text: str) -> Spelling | None:
    tokens = _TOKEN.findall(unaccented(text))
    if nicknamed := _NICKNAMES.get("".join(tokens)):
        return nicknamed
    # Two letters, such as `KS`, which the pattern leaves as one word.
    if len(tokens) == 1 and len(tokens[0]) == 2 and tokens[0].isalpha():
        rank_letter, suit_letter = tokens[0]
        return _spelling_of_halves(rank_letter, suit_letter)
    # Only where there are words to spare, since `d` is also a suit.
    if len(tokens) > 2:
        tokens = [token for token in tokens if token not in _LINKING_WORDS]
    if len(tokens) != 2:
        return None
    first, second = tokens
    # The suit comes first in `S3` and `coins king`. `C S` is not cups, but the cavallo of swords.
    if second.isdigit() or first in _SUIT_WORDS:
        return _spelling_of_halves(rank=second, suit=first)
    return _spelling_of_halves(rank=first, suit=second)


def _spelling_of_halves(rank: str, suit: str) -> Spelling | None:
    if suit not in _SUIT_WORDS and suit not in _SUIT_LETTERS:
        return None
    if rank in _RANK_NAMES:
        return Spelling(rank, suit)
    number = int(rank) if re.fullmatch("[0-9]{1,2}", rank) else _NUMBER_WORDS.get(rank, 0)
    return Spelling(number, suit) if 1 <= number <= 12 else None


def deck_of(spellings: Set[Spelling]) -> str | None:
    """The deck that a game's cards imply, or None if the game is too short to tell."""
    suits = {spelling.suit for spelling in spellings}
    ranks = {spelling.rank for spelling in spellings}
    if "h" in suits and "b" not in suits:
        return "french"
    if ranks & {11, 12} and not ranks & {8, 9}:
        return "spanish"
    if ranks & {"j", "q", "k"} and "c" in suits and not suits & {"h", "b"}:
        return None
    return "italian"


def has_jacks_or_queens(spellings: Set[Spelling]) -> bool:
    return any(spelling.rank in ("j", "jack", "q", "queen") for spelling in spellings)


def read_card(written: object, deck: Deck) -> str:
    """The canonical name of a card. `deck` is None for a game too short to tell."""
    if isinstance(written, str):
        return _cached_read_card(written, deck)
    return _read_card(written, deck)


def _read_card(written: object, deck: Deck) -> str:
    if isinstance(deck, Numbering):
        number = bare_number(written)
        return _read_card(written, "italian") if number is None else _numbered(number, deck)
    spelling = spelling_of(written)
    if spelling is None:
        raise _not_a_card(written)
    if deck is None and spelling.suit == "c":
        raise Unreadable(
            Code.UNKNOWN_CARD,
            tr(
                "{card} may be cups or clubs, and the game is too short to tell",
                card=quoted(written),
            ),
            tr('give the game a "deck", italian or french, or pass --deck'),
        )
    deck = deck or "italian"
    suit = _read_suit(written, spelling.suit, deck)
    return f"{_read_value(written, spelling.rank, deck)}{suit}"


_cached_read_card = lru_cache(maxsize=4096)(_read_card)


def _numbered(number: int, numbering: Numbering) -> str:
    last = numbering.first + len(numbering.cards) - 1
    if not numbering.first <= number <= last:
        raise Unreadable(
            Code.UNKNOWN_CARD,
            tr(
                "{number} is no card: the cards are numbered from {first} to {last}",
                number=number,
                first=numbering.first,
                last=last,
            ),
            tr("if the program counts from another number, say so: --card-numbers DCBS,from=1"),
        )
    return numbering.cards[number - numbering.first]


def _read_suit(written: object, suit: str, deck: str) -> str:
    if canonical := _SUIT_WORDS.get(suit) or _SUIT_LETTERS_BY_DECK[deck].get(suit):
        return canonical
    if suit in _SUIT_LETTERS_BY_DECK["italian"]:
        template = tr_noop(
            "{card} has the Italian suit letter {part}, but this game's deck is {deck}"
        )
    elif suit in _SUIT_LETTERS_BY_DECK["french"]:
        template = tr_noop(
            "{card} has the French suit letter {part}, but this game's deck is {deck}"
        )
    else:
        template = tr_noop(
            "{card} has the Spanish suit letter {part}, but this game's deck is {deck}"
        )
    raise _of_another_deck(template, written, suit.upper(), deck)


def _read_value(written: object, rank: int | str, deck: str) -> int:
    if isinstance(rank, str):
        return _RANK_NAMES[rank]
    if deck == "spanish":
        # It has no 8 or 9, and numbers its court cards from 10 to 12.
        if rank in (8, 9):
            template = tr_noop("{card} has the number {part}, but this game's deck is {deck}")
            raise _of_another_deck(template, written, rank, deck)
        return rank - 2 if rank >= 10 else rank
    if rank > 10:
        template = tr_noop("{card} has the Spanish number {part}, but this game's deck is {deck}")
        raise _of_another_deck(template, written, rank, deck)
    return rank


def _of_another_deck(template: str, written: object, part: int | str, deck: str) -> Unreadable:
    return Unreadable(
        Code.UNKNOWN_CARD,
        tr(template, card=quoted(written), part=part, deck=tr(_DECK_DESCRIPTIONS[deck])),
        tr('correct the card, or name the right "deck" for the game'),
    )


def _not_a_card(written: object) -> Unreadable:
    if bare_number(written) is not None:
        return Unreadable(
            Code.UNKNOWN_CARD,
            tr(
                "{card} is a bare number, and every program numbers the deck differently",
                card=quoted(written),
            ),
            tr("write it as in 7D, or give the order of the suits, as in --card-numbers DCBS"),
        )
    return Unreadable(
        Code.UNKNOWN_CARD,
        tr("{card} is not a card", card=quoted(written)),
        tr("a card is 1 to 10, then D (coins), C (cups), S (swords) or B (clubs)"),
    )


def split_cards(text: str) -> list[str]:
    """The cards in a typed list, each as it was typed.

    >>> split_cards("7D + asso di spade 3B-4B")
    ['7D', 'asso di spade', '3B', '4B']
    """
    if all(word in CARD for word in text.split()):
        return text.split()
    found: list[str] = []
    for part in re.split(r"[+,;|&]", text.strip("[]() ").replace('"', "")):
        for phrase in _group_words(part.split()):
            # A dash or a slash may stand within one card, or else between two.
            found += [phrase] if spelling_of(phrase) else re.split(r"[-–/]", phrase)
    return [card for card in found if card]


def _group_words(words: list[str]) -> list[str]:
    """The words, with those that together name one card joined."""
    phrases = []
    start = 0
    while start < len(words):
        length = _words_in_first_card(words[start : start + 3])
        phrases.append(" ".join(words[start : start + length]))
        start += length
    return phrases


def _words_in_first_card(words: list[str]) -> int:
    # Longest first, since `re` and `as` are cards by themselves too.
    for length in (3, 2):
        if spelling_of(" ".join(words[:length])):
            return length
    return 1
