"""Rules in a club's words, such as `Scopone scientifico a 21 con napola`, alone or within a title.

`read_words` takes out the phrases that it knows, and `rules_text.py` reads the rest as settings.

>>> read_words("Scopa a 16 senza napola").stated
[('target', '16'), ('napola', 'false')]
"""

import re
from typing import NamedTuple

from scopa_logs.game.options import OPTIONS, Setting
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted, trim, unaccented

# The targets that clubs usually play to, often without stating one.
USUAL_TARGETS = (11, 16, 21, 31)
LOWEST_WINS = "a perdere|rovescino"


class RulesError(ScopaError):
    """Unknown or impossible rules."""


class Worded(NamedTuple):
    # Options with their settings, as if written `target=16`.
    stated: list[tuple[str, str]]
    # What the game's name stands for, unless something else is stated.
    usual: dict[str, Setting]
    # The text, without the phrases that were found.
    rest: str


def _phrase(pattern: str) -> re.Pattern[str]:
    """Only whole words match, and none that is a half of `option=setting`."""
    return re.compile(rf"(?<![^\s,;(])(?<!= )(?:{pattern})(?![^\s,;)])(?! =)", re.IGNORECASE)


_FIFTEEN = "(?:15|quince)"
_POINTS = r" ?(?:punti|puntos|points|pts?\.?)"
_TO_FIFTEEN = _phrase(rf"al? {_FIFTEEN}(?!{_POINTS})")
_ROUNDS = _phrase(
    r"(?:(?:partit[ae] )?(?:a|in|di|su|of|over) )?([0-9]+) (?:smazzat[ae]|mani|rounds?)"
)
_FEW = {
    word: str(number)
    for words in (
        "una due tre quattro cinque sei sette otto",
        "one two three four five six seven eight",
    )
    for number, word in enumerate(words.split(), 1)
}
_NUMBERS = {"undici": "11", "quindici": "15", "sedici": "16", "ventuno": "21", "trentuno": "31"}
_NUMBER_IN_WORDS = re.compile(rf"\b(?:{'|'.join(_NUMBERS)})\b", re.IGNORECASE | re.ASCII)
_FEW_ROUNDS = re.compile(
    rf"\b(?:{'|'.join(_FEW)})(?= (?:smazzat|mani|round))", re.IGNORECASE | re.ASCII
)
_TARGET = _phrase(
    rf"(?:(?:fino |partit[ae] )?(?:a|ai|al|agli)|(?:up |first )?to|hasta) ([0-9]+)(?:{_POINTS})?"
    rf"|([0-9]+){_POINTS}"
)
_SCORING = {
    "napola": "napola|napoli|napoletana",
    "rebello": "re ?bello",
}
_EXTRA = rf"(?:(?:la|il|el|the) )?(?:{'|'.join(_SCORING.values())})"
_EXTRAS = rf"{_EXTRA}(?: (?:e|and|y|o|or|n[eéè]|nor|ni) {_EXTRA})?"
_AND = "(?:(?:e|and|y|ma|but) )?"
_SWITCHES = {
    "true": _phrase(rf"{_AND}(?:con|col|with) {_EXTRAS}|{_EXTRA}:? (?:yes|s[iìí])"),
    "false": _phrase(rf"{_AND}(?:senza|without|sin|no) {_EXTRAS}|{_EXTRA}:? no"),
}
# The longer names come first, since each takes its words out of the text.
_PRESET_NAMES = {
    "scientifico": _phrase("scopone scientifico|scientific scopone"),
    "scopone": _phrase("scopone (?:classico|semplice|normale|tradizionale)|classic scopone"),
    "escoba": _phrase(rf"escoba del? {_FIFTEEN}"),
    "classic": _phrase("(?:scopa )?(?:classica|tradizionale)|scopa (?:normale|semplice)"),
}
_VARIANT_NAMES: dict[re.Pattern[str], dict[str, Setting]] = {
    _phrase("d['’ ] ?assi|(?:con )?(?:l['’])?asso piglia ?tutto"): {"ace_takes_all": True},
    _phrase(LOWEST_WINS): {"lowest_wins": True},
    _phrase(rf"scopa (?:di|del) {_FIFTEEN}"): {"capture": "fifteen", "priority": "none"},
    # Bare `scopa` names the family of games, and so leaves the preset open.
    _phrase("scopa"): {},
}
_EMPTY_BRACKETS = re.compile(r"\([\s,;]*\)")


def read_words(text: str) -> Worded:
    """Raises RulesError for a phrase that clubs use in two senses."""
    rest = _in_digits(trim(text))
    if ambiguous := _TO_FIFTEEN.search(rest):
        raise RulesError(
            tr(
                "{phrase} may be a game to 15 points, or the game in which captures make 15: "
                "write target=15 for the one, or scopa di quindici or escoba for the other",
                phrase=quoted(ambiguous[0]),
            )
        )
    stated = [("rounds", match[1]) for match in _ROUNDS.finditer(rest)]
    rest = _ROUNDS.sub(",", rest)
    stated += [("target", match[1] or match[2]) for match in _TARGET.finditer(rest)]
    rest = _TARGET.sub(",", rest)
    for setting, phrase in _SWITCHES.items():
        for match in phrase.finditer(rest):
            stated += [(option, setting) for option in _extras_in(match[0])]
        rest = phrase.sub(",", rest)
    for preset, phrase in _PRESET_NAMES.items():
        rest, count = phrase.subn(",", rest)
        stated += [("preset", preset)] * count
    usual: dict[str, Setting] = {}
    for phrase, settings in _VARIANT_NAMES.items():
        rest, count = phrase.subn(",", rest)
        if count:
            usual |= settings
    return Worded(stated, usual, _EMPTY_BRACKETS.sub(",", rest))


def _in_digits(text: str) -> str:
    text = _FEW_ROUNDS.sub(lambda word: _FEW[word[0].lower()], text)
    return _NUMBER_IN_WORDS.sub(lambda word: _NUMBERS[word[0].lower()], text)


def _extras_in(phrase: str) -> list[str]:
    return [option for option, names in _SCORING.items() if re.search(names, unaccented(phrase))]


# Rules in a title, among words that are about something else.

# `classic`, `family` and `boxed` are also ordinary words, as in `Spring Classic`.
_GAME_IN_TITLE = r"scopa|scopone|scientifico|escoba|chkobba"
_PHRASE_IN_TITLE = "|".join(
    [
        *(phrase.pattern for phrase in _SWITCHES.values()),
        *(phrase.pattern for name, phrase in _PRESET_NAMES.items() if name != "classic"),
        "scopa (?:classica|tradizionale|normale|semplice)",
        *(phrase.pattern for phrase in _VARIANT_NAMES),
        _GAME_IN_TITLE,
        rf"(?:a|ai|al|agli|to|hasta) [0-9]+{_POINTS}",
        # Not `4 rounds`, which in a title are those of the tournament.
        "(?:a|in|di|su) [0-9]+ (?:smazzat[ae]|mani)",
        # Only an option's name may stand before `=`, since a title may be `Quota = 5 euro`.
        rf"(?:{'|'.join(OPTIONS)}|preset) ?= ?[\w-]+",
    ]
)
# A bare number is a target only after the game's name, and not in `Scopone a 16 coppie`.
_TARGET_AFTER_NAME = (
    rf"[ ,(]+(?:(?:fino |partit[ae] )?(?:a|ai|al|agli)|(?:up |first )?to) [0-9]+(?:{_POINTS})?"
    r"(?![-/.:]?[0-9])(?= *$| *[^\w\s]| (?:con|senza|with|without|e|del|di|on|of)\b)"
)
_ANY_USUAL = "|".join(map(str, USUAL_TARGETS))
# Further from the name, as in `Scopone - finale a 21`, a number must also be a usual target.
_USUAL_TARGET = re.compile(
    rf"\b(?:(?:a|ai|agli|to) (?:{_ANY_USUAL})(?= *$| *,| (?:con|senza|with|without)\b)"
    rf"|(?:{_ANY_USUAL}){_POINTS}\b)",
    re.IGNORECASE,
)
_OF_GAMES = re.compile(r"\b(?:(?:semi)?final[eis]?|partit[ae])\b", re.IGNORECASE)
_RULES_IN_TITLE = re.compile(rf"\b(?:{_PHRASE_IN_TITLE})\b(?:{_TARGET_AFTER_NAME})?", re.IGNORECASE)


def phrases_in(title: str) -> list[str]:
    """The phrases that state rules, in a text that is mostly about something else.

    >>> phrases_in("3º Torneo di Scopa d'assi a 16, senza napola: 14 marzo")
    ['Scopa', "d'assi a 16", 'senza napola']
    """
    # The patterns need a space or a comma on both sides of a word.
    spaced = re.sub(r'[:.!"«»“”()|/]+(?![0-9])| [-–—] ', " , ", _in_digits(trim(title)))
    phrases = [found[0] for found in _RULES_IN_TITLE.finditer(trim(spaced))]
    is_of_games = names_a_game(title) or _OF_GAMES.search(title)
    if is_of_games and not any(map(_TARGET.search, phrases)):
        phrases += _USUAL_TARGET.findall(trim(spaced))
    return phrases


def names_a_game(title: str) -> bool:
    return bool(re.search(rf"\b(?:{_GAME_IN_TITLE})\b", title, re.IGNORECASE))
