"""The words for a card's value and suit, in lower case and without accents.

They are English, Italian, Spanish and French.
"""

from collections.abc import Mapping
from typing import TypeVar

Meaning = TypeVar("Meaning")


def _by_word(words_by_meaning: Mapping[Meaning, str]) -> dict[str, Meaning]:
    return {word: meaning for meaning, words in words_by_meaning.items() for word in words.split()}


NUMBER_WORDS = _by_word({
    1: "one uno un", 2: "two deuce due dos deux", 3: "three tre tres trois",
    4: "four quattro cuatro quatre", 5: "five cinque cinco cinq", 6: "six sei seis",
    7: "seven sette siete sept", 8: "eight otto ocho huit", 9: "nine nove nueve neuf",
    10: "ten dieci diez dix", 11: "eleven undici once onze", 12: "twelve dodici doce douze",
})  # fmt: skip

# The court cards of a French pack, which tables value in either order.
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
