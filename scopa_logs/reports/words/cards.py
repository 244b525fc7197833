"""Cards as players name them in a sentence.

>>> from scopa_logs.game.cards import cards
>>> any_of(cards("7C 7S 8B")), all_of(cards("1C 6S"))
('a 7 or an 8', 'the aces and the 6s')
"""

from scopa_logs.game.cards import Cards, each_card, names, value
from scopa_logs.support.messages import and_list, or_list, tr


def listed(cards: Cards) -> str:
    return and_list(names(cards))


def either(cards: Cards) -> str:
    return or_list(names(cards))


def any_of(cards: Cards) -> str:
    phrases = {1: tr("an ace"), 8: tr("an 8")}
    return or_list([phrases.get(one) or tr("a {value}", value=one) for one in _values(cards)])


def all_of(cards: Cards) -> str:
    # In Italian it is the 8s that take another article.
    phrases = {1: tr("the aces"), 8: tr("the 8s")}
    return and_list([phrases.get(one) or tr("the {value}s", value=one) for one in _values(cards)])


def _values(cards: Cards) -> list[int]:
    return sorted({value(card) for card in each_card(cards)})
