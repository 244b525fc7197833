"""Filling the templates. Autoescaping is on, and the pages hand them plain view objects.

Their own words are marked for translation with `{% trans %}`, or with `_()` in an expression.
"""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from scopa_logs.game.cards import CARD, value
from scopa_logs.reports.words.labels import grade_name
from scopa_logs.support.language import Language, catalogue, current_language
from scopa_logs.support.localized import number
from scopa_logs.support.messages import tr, tr_noop
from scopa_logs.support.text import printable

_CARD_IN_WORDS = {
    "D": tr_noop("{value} of coins"),
    "C": tr_noop("{value} of cups"),
    "S": tr_noop("{value} of swords"),
    "B": tr_noop("{value} of clubs"),
}


def render(template: str, **view: object) -> str:
    page = _environment(current_language()).get_template(template).render(view)
    # Users' text may hold control characters. One pass over the page costs less than one a value.
    return "\n".join(map(printable, page.split("\n")))


@cache
def _environment(language: Language) -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__ or ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
    )
    # The extension adds this method, where mypy cannot see it.
    environment.install_gettext_translations(catalogue(), newstyle=True)  # type: ignore[attr-defined]
    # So that a long sentence can be wrapped in a template.
    environment.policies["ext.i18n.trimmed"] = True
    # A game's replay is most of its page.
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    environment.globals |= {
        "language": language,
        "number": number,
        "card_words": _card_words(),
        "grade_name": grade_name,
    }
    # The same on every page, and slow to fill.
    environment.globals["card_pictures"] = Markup(environment.get_template("cards.svg").render())
    return environment


def _card_words() -> dict[str, str]:
    """What a screen reader says for each card."""
    return {name: tr(_CARD_IN_WORDS[name[-1]], value=value(card)) for name, card in CARD.items()}
