"""Every way of writing a card, or a group of cards such as a hand.

A spelling is first taken apart by `words.py`, then read under the game's deck, because `7C`
is cups in an Italian game and clubs in a French one.

>>> read_card("re di spade", "italian"), read_card("QC", "french"), read_card("10 oros", "spanish")
('10S', '9B', '8D')
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial, reduce
from operator import or_
from typing import TypeVar

from scopa_logs.game.cards import CARD, Card, Cards, Move, cards, move_of
from scopa_logs.game.codes import Code
from scopa_logs.notation.cards.decks import TRAITS, Deck, deck_for, may_be_tunisian
from scopa_logs.notation.cards.numbers import Numbering, bare_number
from scopa_logs.notation.cards.words import (
    FRENCH_LETTERS,
    ITALIAN_LETTERS,
    SUIT_WORDS,
    Spelling,
    spelling_of,
)
from scopa_logs.notation.problems import Unreadable
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr, tr_noop
from scopa_logs.support.text import quoted

# Some of these come from `decks.py` and `words.py`, so that a reader needs only this module.
__all__ = [
    "Deck", "Spelling", "as_card_list", "card_reader", "card_set_reader", "card_sets",
    "cards_listed", "deck_for", "may_be_tunisian", "read_card", "read_move_of", "spelling_of",
    "spellings_of", "split_cards",
]  # fmt: skip

Answer = TypeVar("Answer")

_SPELLINGS_REMEMBERED = 1024
# As in `the Ace (1) of coin`.
_MOST_WORDS_IN_A_CARD = 5
# A card with a comma of its own: `(7, 'denari')` or `Card(7, coins)`.
_IN_BRACKETS = re.compile(r"(?:\b[A-Za-z]{4,5})?[(\[][^()\[\]]*[)\]]")
# `"7D 1C"`, or the same as a list.
CardsGiven = str | Iterable[object]


def read_card(written: object, deck: Deck) -> str:
    """The canonical name of a card. `deck` is None for a game too short to tell."""
    return card_reader(deck)(written)


@lru_cache(maxsize=16)
def card_reader(deck: Deck) -> Callable[[object], str]:
    """`read_card` for one deck. It is cached, since a file spells its 40 cards over and over."""
    return _remembering(partial(_read_card, deck=deck))


def read_move_of(deck: Deck, card: object, *take: object) -> tuple[str, tuple[str, ...], Move]:
    """The canonical names of a card and of what it takes, and the move that they make."""
    read = card_reader(deck)
    name, taken = read(card), tuple(map(read, take))
    return name, taken, move_of(name, *taken)


@lru_cache(maxsize=16)
def card_set_reader(deck: Deck) -> Callable[[object], Cards]:
    """A quick reader of a table or a hand, since a log may show one beside every play."""
    read = card_reader(deck)
    known: dict[object, Card] = {}

    def read_set(written: object) -> Cards:
        if type(written) is list:
            try:
                return reduce(or_, map(known.__getitem__, written), 0)
            except (KeyError, TypeError):
                pass
        listed = cards_listed(written)
        if len(known) < _SPELLINGS_REMEMBERED:
            known.update({card: CARD[read(card)] for card in listed if type(card) is str})
        return cards(map(read, listed))

    return read_set


def _remembering(read: Callable[[object], Answer]) -> Callable[[object], Answer]:
    known: dict[object, Answer] = {}

    def remembered(written: object) -> Answer:
        # A card may be an unhashable object. The tuple keeps the number 7 apart from the text "7".
        key = written if type(written) is str else (repr(written),)
        try:
            return known[key]
        except KeyError:
            if len(known) > _SPELLINGS_REMEMBERED:
                known.clear()
        answer = known[key] = read(written)
        return answer

    return remembered


def spellings_of(written_cards: Iterable[object]) -> frozenset[Spelling]:
    """How a game spells its cards. It looks no further once it has seen a whole deck."""
    spellings, texts = set(), set()
    for written in written_cards:
        if type(written) is str:
            if written in texts:
                continue
            texts.add(written)
        if spelling := _remembered_spelling(written):
            spellings.add(spelling)
            if len(spellings) == len(CARD):
                break
    return frozenset(spellings)


_remembered_spelling = _remembering(spelling_of)


def as_card_list(written: object) -> object:
    """Typed text, or a single card or number, as a list. Anything else is returned as it is."""
    if isinstance(written, str):
        return split_cards(written)
    # A list of two may be one card's halves, but not if the first is a card by itself.
    if isinstance(written, list) and (len(written) != 2 or _remembered_spelling(written[0])):
        return written
    if spelling_of(written) or bare_number(written) is not None:
        return [written]
    return written


def cards_listed(written: object) -> list[object]:
    """Like `as_card_list`, but anything else becomes a list of one, to fail when it is read."""
    listed = as_card_list(written)
    return listed if isinstance(listed, list) else [listed]


def card_sets(groups: Iterable[CardsGiven], deck: Deck = "italian") -> list[Cards]:
    """Each group of cards as a set. No card may stand twice among them.

    If `deck` is None, the deck is inferred from the cards.
    """
    lists = [list(split_cards(group) if isinstance(group, str) else group) for group in groups]
    written = [card for group in lists for card in group]
    chosen = deck_for(deck, frozenset(filter(None, map(spelling_of, written))))
    try:
        named = [[read_card(card, chosen) for card in group] for group in lists]
    except Unreadable as error:
        raise ScopaError(error.message) from error
    met = set()
    for group in named:
        for card in group:
            if card in met:
                raise ScopaError(tr("the card {card} is given twice", card=card))
            met.add(card)
    return [sum(CARD[card] for card in group) for group in named]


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
    value = _read_value(written, spelling.rank, deck)
    if spelling.number is not None:
        _check_number(written, spelling.number, value, deck)
    return f"{value}{suit}"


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
    if canonical := SUIT_WORDS.get(suit) or TRAITS[deck].suit_letters.get(suit):
        return canonical
    if suit in ITALIAN_LETTERS:
        template = tr_noop(
            "{card} has the Italian suit letter {part}, but this game's deck is {deck}"
        )
    elif suit in FRENCH_LETTERS:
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
        if deck == "sicilian" and rank in ("fante", "f"):
            raise _fante_beside_donna(written)
        return TRAITS[deck].values_by_name[rank]
    if deck == "spanish":
        # A Spanish pack has no 8 or 9, and numbers its court cards from 10 to 12.
        if rank in (8, 9):
            template = tr_noop("{card} has the number {part}, but this game's deck is {deck}")
            raise _of_another_deck(template, written, rank, deck)
        return rank - 2 if rank >= 10 else rank
    if rank > 10:
        template = tr_noop("{card} has the Spanish number {part}, but this game's deck is {deck}")
        raise _of_another_deck(template, written, rank, deck)
    return rank


def _check_number(written: object, number: int, value: int, deck: str) -> None:
    """A number beside a card's name is its value, or what a Spanish pack prints on it."""
    if number == value or (deck == "spanish" and value >= 8 and number == value + 2):
        return
    if {number, value} == {8, 9} and deck != "tunisian":
        hint = tr("if the queen is 8 and the jack 9, pass --deck tunisian")
    else:
        hint = tr('correct the card, or name the right "deck" for the game')
    message = tr(
        "{card} disagrees with itself: it names the value {value}, and has the number {number}",
        card=quoted(written),
        value=value,
        number=number,
    )
    raise Unreadable(Code.UNKNOWN_CARD, message, hint)


def _fante_beside_donna(written: object) -> Unreadable:
    return Unreadable(
        Code.UNKNOWN_CARD,
        tr(
            "{card} is a fante, but this game also has a donna and a cavallo, and a pack has only "
            "two of the three",
            card=quoted(written),
        ),
        tr("give the 8 one name throughout the game, and the 9 another"),
    )


def _of_another_deck(template: str, written: object, part: int | str, deck: str) -> Unreadable:
    return Unreadable(
        Code.UNKNOWN_CARD,
        tr(template, card=quoted(written), part=part, deck=tr(TRAITS[deck].description)),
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
    in_brackets: list[str] = _IN_BRACKETS.findall(text)
    if all(map(spelling_of, in_brackets)) and not _IN_BRACKETS.sub("", text).strip("[](),;+ "):
        return in_brackets
    found: list[str] = []
    for part in re.split(r"[+,;|&]", _without_outer_brackets(text).replace('"', "")):
        for phrase in _group_words(part.split()):
            # A dash or a slash may stand within one card, or else between two.
            is_whole = spelling_of(phrase) or bare_number(phrase) is not None
            found += [phrase] if is_whole else re.split(r"[-–/]", phrase)
    return [card for card in found if card]


def _without_outer_brackets(text: str) -> str:
    inner = text.strip("[]() ")
    # The last card may end in a bracket of its own: `coin Ace (1)`.
    return f"{inner})" if inner.count("(") > inner.count(")") else inner


def _group_words(words: list[str]) -> list[str]:
    """The words, with those that together name one card joined."""
    phrases = []
    start = 0
    while start < len(words):
        length = _words_in_first_card(words[start : start + _MOST_WORDS_IN_A_CARD])
        phrases.append(" ".join(words[start : start + length]))
        start += length
    return phrases


def _words_in_first_card(words: list[str]) -> int:
    # Longest first, since `re` and `as` are cards by themselves too.
    longest = _MOST_WORDS_IN_A_CARD if any("(" in word for word in words) else 3
    for length in range(min(longest, len(words)), 1, -1):
        if spelling_of(" ".join(words[:length])):
            return length
    return 1
