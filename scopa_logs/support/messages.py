"""Sentences for users.

Each is written whole, as a literal with named placeholders, and goes through `tr` or `tr_plural`.
So a translator can be given every sentence, and is free to reorder it. The translations are in
`locale/`. A number or a date in a placeholder is written as the language writes it.

>>> tr("{player} lays {card}.", player="Anna", card="7S")
'Anna lays 7S.'
>>> tr_plural("Removed {count:,} game.", "Removed {count:,} games.", 1200)
'Removed 1,200 games.'
"""

import datetime
from collections.abc import Iterable, Sequence
from string import Formatter

from scopa_logs.support.language import ENGLISH, catalogue, current_language
from scopa_logs.support.localized import number, short_date
from scopa_logs.support.text import nearest

_CHOICES_SHOWN = 8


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
    if len(words) < 2:
        return "".join(words)
    return tr("{others} and {last}", others=", ".join(words[:-1]), last=words[-1])


def or_list(words: Sequence[str]) -> str:
    """
    >>> or_list(["a", "b", "c"])
    'a, b or c'
    """
    if len(words) < 2:
        return "".join(words)
    return tr("{others} or {last}", others=", ".join(words[:-1]), last=words[-1])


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
