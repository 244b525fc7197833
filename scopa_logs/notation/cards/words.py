"""The words for a card's value and suit, and taking a written card apart into those two halves.

The words are English, Italian, Spanish and French, in lower case and without accents.
`spellings.py` says what the halves mean in each deck.

>>> spelling_of("SevenOfCoins") == spelling_of({"seme": "coins", "valore": 7}) == (7, "coins", None)
True
>>> spelling_of("Jack (8) of sword")
Spelling(rank='jack', suit='sword', number=8)
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from scopa_logs.support.text import unaccented

Meaning = TypeVar("Meaning")
_LONGEST_CARD = 60
# A number, a word, or any sign that is not just a separator.
_TOKEN = re.compile(r"[0-9]+|[a-z]+|[^\s_\-.:/'\ufe0e\ufe0f]")


def _by_word(words_by_meaning: Mapping[Meaning, str]) -> dict[str, Meaning]:
    return {word: meaning for meaning, words in words_by_meaning.items() for word in words.split()}


NUMBER_WORDS = _by_word({
    1: "one uno un", 2: "two deuce due dos deux", 3: "three tre tres trois",
    4: "four quattro cuatro quatre", 5: "five cinque cinco cinq", 6: "six sei seis",
    7: "seven sette siete sept", 8: "eight otto ocho huit", 9: "nine nove nueve neuf",
    10: "ten dieci diez dix", 11: "eleven undici once onze", 12: "twelve dodici doce douze",
})  # fmt: skip

# The 8 and the 9 of a French pack. Most players make the jack the 8, but Tunisians the queen.
JACKS = frozenset({"j", "jack", "knave", "fante", "jota", "valet"})
QUEENS = frozenset({"q", "queen", "donna", "regina", "dama", "reina", "dame", "reine"})
# The 8 and the 9 of an Italian or Spanish pack.
PAGES = frozenset({"f", "page", "sota"})
KNIGHTS = frozenset({"cavallo", "cavaliere", "knight", "horse", "cavalier", "caballo"})
RANK_NAMES = {
    **dict.fromkeys(JACKS | PAGES, 8),
    **dict.fromkeys(QUEENS | KNIGHTS, 9),
    **_by_word({1: "a ace asso as", 9: "c", 10: "r k re king rey roi"}),
}

SUIT_WORDS = _by_word({
    "D": "denari denaro danari ori oro oros coins coin gold golds deniers denier diamonds diamond "
         "quadri diamantes carreau carreaux ♦ ♢",
    "C": "coppe coppa copas copa cups cup coupes coupe hearts heart cuori corazones coeur coeurs "
         "♥ ♡",
    "S": "spade spada espadas espada swords sword epees epee spades picche picas pique piques ♠ ♤",
    "B": "bastoni bastone bastos basto clubs club batons baton sticks mazze fiori treboles trefle "
         "trefles ♣ ♧",
})  # fmt: skip
ITALIAN_LETTERS = {"d": "D", "o": "D", "c": "C", "s": "S", "b": "B"}
FRENCH_LETTERS = {"d": "D", "h": "C", "s": "S", "c": "B"}
SPANISH_LETTERS = ITALIAN_LETTERS | {"e": "S"}
SUIT_LETTERS = frozenset(SPANISH_LETTERS | FRENCH_LETTERS)

LINKING_WORDS = frozenset({"di", "of", "de", "d", "the", "il", "el", "le", "la"})
# The keys of a card that is an object.
SUIT_KEYS = ("suit", "suite", "seme", "seed", "palo", "couleur", "enseigne", "color", "colour", "s")
RANK_KEYS = (
    "rank", "rango", "rang", "number", "numero", "num", "n", "face", "figura", "figure", "hauteur",
    "type", "tipo", "name", "nome", "nombre", "nom", "value", "valore", "valor", "valeur", "val",
    "r", "v",
)  # fmt: skip

# What programs print around a card's halves: `Suit.COINS`, `rank=7`, `7_of_coins.png`.
_LABELS = "|".join(key for key in (*SUIT_KEYS, *RANK_KEYS) if len(key) > 1)
_LABEL = re.compile(rf"\b(?:card)?(?:{_LABELS})\s*(?:::?|[.=])|\.(?:png|svg|jpe?g|gif|webp)$")
# `Card(7, coins)`, `Card(7D)` or `(7, 'coins')`, but not a card that merely stands in brackets.
_PRINTED_OBJECT = re.compile(r"(?:cart[ae]|card|(?=.*,))\s*[(\[](?P<inside>[^()\[\]]*)[)\]]")
# The `(1)` of `Ace (1) of coin`.
_SECOND_RANK = re.compile(r"(?<=.)\(\s*(?P<rank>\w+)\s*\)")
# Words with nothing between them. Single letters are left out: `coro` is no cavallo of coins.
_RANK_WORD = "|".join(word for word in (*RANK_NAMES, *NUMBER_WORDS) if len(word) > 1)
_SUIT_WORD = "|".join(SUIT_WORDS)
# These patterns are slow to compile, so they stay as text until a card needs them.
_RUN_TOGETHER = (
    rf"(?P<rank>{_RANK_WORD}|[0-9]+)(?:of|di|de)?(?P<suit>{_SUIT_WORD})",
    rf"(?P<suit>{_SUIT_WORD})(?P<rank>{_RANK_WORD})",
)
# Read only beside a sign such as ♠. With a suit letter, `DS` or `vs` is likely something else.
_FRENCH_COURT_LETTERS = {"v": "valet", "d": "dame"}


class Spelling(NamedTuple):
    """A card's two halves as written, in lower case."""

    # A number, or a name such as `re` or `k`.
    rank: int | str
    # A letter, a word or a sign.
    suit: str
    # The value again, if it is written twice, as in `Jack (8)`. It must agree with `rank`.
    number: int | None = None


_NICKNAMES = {"settebello": Spelling(7, "denari"), "rebello": Spelling("re", "denari")}


def spelling_of(written: object) -> Spelling | None:
    """The halves of a card in text, in an object or in a pair. None if it is no card."""
    if isinstance(written, str):
        return _spelling_of_text(written) if len(written) <= _LONGEST_CARD else None
    if isinstance(written, dict):
        return _spelling_of_object(written)
    if isinstance(written, list | tuple) and len(written) == 2:
        # No list of cards is taken for a pair, since a suit by itself is no card.
        return _in_either_order(*map(_as_half, written))
    return None


def _spelling_of_object(written: Mapping[object, object]) -> Spelling | None:
    parts = {unaccented(str(key)): part for key, part in written.items()}
    # `suit`, `rank` and `value` overrule the other keys, which may then mean anything.
    suit_keys = ["suit"] if "suit" in parts else [key for key in SUIT_KEYS if key in parts]
    suits = [suit for key in suit_keys if _is_suit(suit := _as_half(parts[key]))]
    if not suits or len({SUIT_WORDS.get(suit, suit) for suit in suits}) > 1:
        return None
    ranks = [_as_half(parts[key]) for key in ("rank", "value") if key in parts]
    if not ranks:
        others = [_as_half(parts[key]) for key in RANK_KEYS if key in parts]
        ranks = [rank for rank in others if _rank_of(rank, suits[0])]
    return _spelling_of_halves(ranks, suits[0])


def _as_half(written: object) -> str:
    """A value or a suit that stands by itself, as a word. Empty if it can be neither."""
    if not isinstance(written, str | int | float):
        return ""
    return _plain(str(written)[:_LONGEST_CARD]).removesuffix(".0").strip(" \ufe0e\ufe0f")


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    return _LABEL.sub(" ", unaccented(text).replace("œ", "oe")).strip()


@lru_cache(maxsize=4096)
def _spelling_of_text(written: str) -> Spelling | None:
    text = _plain(written)
    if printed := _PRINTED_OBJECT.fullmatch(text):
        text = re.sub('[,"]', " ", printed["inside"])
    second_rank = _SECOND_RANK.search(text)
    if not second_rank:
        return _spelling_of_tokens(_TOKEN.findall(text))
    spelling = _spelling_of_tokens(_TOKEN.findall(text.replace(second_rank[0], " ", 1)))
    if spelling is None:
        return None
    return _spelling_of_halves([str(spelling.rank), second_rank["rank"]], spelling.suit)


def _spelling_of_tokens(tokens: list[str]) -> Spelling | None:
    joined = "".join(tokens)
    if nicknamed := _NICKNAMES.get(joined):
        return nicknamed
    # Two letters, such as `KS`, which `_TOKEN` leaves as one word.
    if len(tokens) == 1 and len(joined) == 2 and joined.isalpha():
        first, second = joined[0], joined[1]
        # `OK` is no king of ori.
        return None if first in "oe" else _in_either_order(first, second)
    # Drop linking words only from three words or more, since `d` is also a suit.
    if len(tokens) > 2:
        tokens = [token for token in tokens if token not in LINKING_WORDS]
        # `C D K S` is two cards. Without its `D`, `C D K` would read as the king of cups.
        if tokens[:1] == ["c"] and tokens[-1] in RANK_NAMES.keys() - SUIT_LETTERS:
            return None
    if len(tokens) == 2 and (spelling := _in_either_order(*tokens)):
        return spelling
    for form in _RUN_TOGETHER if len(tokens) <= 2 else ():
        if halves := re.fullmatch(form, joined):
            return _spelling_of_halves([halves["rank"]], halves["suit"])
    return None


def _in_either_order(first: str, second: str) -> Spelling | None:
    # Only `C` is both a value and a suit, and `CC` is the same card either way.
    return _spelling_of_halves([first], second) or _spelling_of_halves([second], first)


def _spelling_of_halves(written_ranks: Iterable[str], suit: str) -> Spelling | None:
    """A value may be written twice: as a name and a number, or as two numbers."""
    ranks = list(dict.fromkeys(_rank_of(rank, suit) for rank in written_ranks))
    if not _is_suit(suit) or not ranks or None in ranks:
        return None
    names = [rank for rank in ranks if isinstance(rank, str)]
    numbers = [rank for rank in ranks if isinstance(rank, int)]
    if len({RANK_NAMES[name] for name in names}) > 1:
        return None
    rank = names[0] if names else numbers.pop(0)
    if len(numbers) > 1:
        return None
    return Spelling(rank, suit, numbers[0] if numbers else None)


def _is_suit(word: str) -> bool:
    return word in SUIT_WORDS or word in SUIT_LETTERS


def _rank_of(word: str, suit: str) -> int | str | None:
    if word in RANK_NAMES:
        return word
    if word in _FRENCH_COURT_LETTERS and not suit.isalpha():
        return _FRENCH_COURT_LETTERS[word]
    # `T` is a poker program's 10, and so never stands beside the Spanish suits `O` and `E`.
    if word == "t" and (suit in SUIT_WORDS or suit in FRENCH_LETTERS or suit == "b"):
        return 10
    number = int(word) if re.fullmatch("[0-9]{1,2}", word) else NUMBER_WORDS.get(word, 0)
    return number if 1 <= number <= 12 else None
