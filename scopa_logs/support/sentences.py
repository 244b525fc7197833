"""Sentences that remember their values, so that they can be stored and worded again.

A breach is worded in the reader's language, and with the names that its players have by then.

>>> sentence = tr_kept("{player} lays {card}.", player=named(1, "Anna"), card="7S")
>>> sentence, sentence.recipe["values"]
('Anna lays 7S.', {'player': {'seat': 1}, 'card': '7S'})
>>> worded(sentence.recipe, players=["Bruno", "Annina"])
'Annina lays 7S.'
"""

from collections.abc import Sequence
from typing import Any

from scopa_logs.support.messages import and_list, or_list, tr, tr_plural

# As JSON has it: a number, a text, or an object that one of the functions below has made.
Recipe = Any


class Sentence(str):
    recipe: Recipe


def _sentence(text: str, /, **recipe: object) -> Sentence:
    sentence = Sentence(text)
    sentence.recipe = recipe
    return sentence


def recipe_of(value: object) -> Recipe:
    if isinstance(value, Sentence):
        return value.recipe
    return value if isinstance(value, int) else str(value)


def _recipes(values: dict[str, object]) -> dict[str, Recipe]:
    return {name: recipe_of(value) for name, value in values.items()}


def tr_kept(template: str, /, **values: object) -> Sentence:
    """As `tr`."""
    return _sentence(tr(template, **values), text=template, values=_recipes(values))


def tr_kept_plural(singular: str, plural: str, count: int, /, **values: object) -> Sentence:
    """As `tr_plural`."""
    text = tr_plural(singular, plural, count, **values)
    return _sentence(text, singular=singular, plural=plural, count=count, values=_recipes(values))


def named(seat: int, name: str) -> Sentence:
    """The name of the player in a seat, from 0."""
    return _sentence(name, seat=seat)


def all_of(parts: Sequence[str]) -> Sentence:
    return _sentence(and_list(parts), all_of=list(map(recipe_of, parts)))


def one_of(parts: Sequence[str]) -> Sentence:
    return _sentence(or_list(parts), one_of=list(map(recipe_of, parts)))


def joined(separator: str, parts: Sequence[str]) -> Sentence:
    return _sentence(separator.join(parts), separator=separator, parts=list(map(recipe_of, parts)))


def worded(recipe: Recipe, players: Sequence[str]) -> str:
    """In the current language. A text that its catalogue no longer has stays English."""

    def filled(values: dict[str, Recipe]) -> dict[str, object]:
        return {
            name: value if isinstance(value, int) else worded(value, players)
            for name, value in values.items()
        }

    match recipe:
        case {"seat": int(seat)}:
            return players[seat]
        case {"text": template, "values": values}:
            return tr(template, **filled(values))
        case {"singular": singular, "plural": plural, "count": count, "values": values}:
            return tr_plural(singular, plural, count, **filled(values))
        case {"all_of": parts}:
            return and_list([worded(part, players) for part in parts])
        case {"one_of": parts}:
            return or_list([worded(part, players) for part in parts])
        case {"separator": str(separator), "parts": parts}:
            return separator.join(worded(part, players) for part in parts)
    return str(recipe)
