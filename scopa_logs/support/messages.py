"""Sentences for users. Some remember their values, so that they can be stored and worded again.

Each is written whole, as a literal with named placeholders, and goes through `tr` or `tr_plural`.
So a translator can be given every sentence, and is free to reorder it. The translations are in
`locale/`. A number or a date in a placeholder is written as the language writes it.

>>> tr("{player} lays {card}.", player="Anna", card="7S")
'Anna lays 7S.'
>>> tr_plural("Removed {count:,} game.", "Removed {count:,} games.", 1200)
'Removed 1,200 games.'
>>> sentence = tr_kept("{player} lays {card}.", player=named(1, "Anna"), card="7S")
>>> sentence, sentence.recipe["values"]
('Anna lays 7S.', {'player': {'seat': 1}, 'card': '7S'})
>>> worded(sentence.recipe, players=["Bruno", "Annina"])
'Annina lays 7S.'
"""

import datetime
from collections.abc import Iterable, Sequence
from string import Formatter
from typing import Any

from scopa_logs.support.language import ENGLISH, catalogue, current_language
from scopa_logs.support.localized import in_a_list, number, short_date
from scopa_logs.support.text import nearest

_CHOICES_SHOWN = 8
# As JSON has it: a number, a text, or an object that one of the functions below has made.
Recipe = Any


def tr(template: str, /, **values: object) -> str:
    """The sentence, with its placeholders filled."""
    return _filled(catalogue().gettext(template), values)


def tr_as(meaning: str, template: str, /, **values: object) -> str:
    """As `tr`, for words that English also uses in another sense. `meaning` tells them apart."""
    return _filled(catalogue().pgettext(meaning, template), values)


def tr_plural(singular: str, plural: str, count: int, /, **values: object) -> str:
    """The sentence in the form that fits `count`, which also fills the placeholder `count`."""
    return _filled(catalogue().ngettext(singular, plural, count), {"count": count, **values})


def tr_noop(template: str) -> str:
    """Mark a sentence in a table of constants. It goes through `tr` where it is shown."""
    return template


class _LocalizingFormatter(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, int | float):
            return number(value, format_spec)
        if isinstance(value, datetime.date):
            return short_date(value)
        return format(value, format_spec)


def _filled(template: str, values: dict[str, object]) -> str:
    if current_language() == ENGLISH:
        return template.format_map(values)
    return _LocalizingFormatter().vformat(template, (), values)


def and_list(words: Sequence[str]) -> str:
    """
    >>> and_list(["a", "b", "c"])
    'a, b and c'
    """
    return in_a_list(words, "standard")


def or_list(words: Sequence[str]) -> str:
    """
    >>> or_list(["a", "b", "c"])
    'a, b or c'
    """
    return in_a_list(words, "or")


def short_list(words: Sequence[str], limit: int = 5) -> str:
    """
    >>> short_list(["a", "b", "c", "d"], limit=2)
    'a, b and 2 more'
    """
    if len(words) <= limit:
        return and_list(words)
    return tr_plural(
        "{first} and {count:,} more",
        "{first} and {count:,} more",
        len(words) - limit,
        first=", ".join(words[:limit]),
    )


def suggestion(word: str, known: Iterable[str]) -> str:
    """Advice on an unknown word: its nearest matches, or else the choices.

    >>> suggestion("clasic", ["classic", "family"])
    'did you mean classic?'
    """
    choices = list(known)
    if close := nearest(word, choices):
        return tr("did you mean {choices}?", choices=or_list(close))
    if len(choices) > _CHOICES_SHOWN:
        return tr("known: {choices}", choices=short_list(choices, _CHOICES_SHOWN))
    return tr("known: {choices}", choices=", ".join(choices))


def games_phrase(count: int) -> str:
    """`1 game` or `1,200 games`, for a list, or for a sentence that counts two things."""
    return tr_plural("{count:,} game", "{count:,} games", count)


# Sentences that remember their values, so that they can be stored and worded again.
#
# A breach is worded in the reader's language, and with the names that its players have by then.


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
