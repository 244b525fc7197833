"""Groups of cards that are given together, such as a hand, a table and the piles."""

from collections.abc import Iterable

from scopa_logs.game.cards import CARD, Cards
from scopa_logs.notation.cards.spellings import Deck, deck_for, read_card, spelling_of, split_cards
from scopa_logs.notation.problems import Unreadable
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr

# `"7D 1C"`, or the same as a list.
CardsGiven = str | Iterable[object]


def card_sets(groups: Iterable[CardsGiven], deck: Deck = "italian") -> list[Cards]:
    """Each group of cards as a set. No card may stand twice among them.

    With None for `deck`, it is the one that the cards imply.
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
