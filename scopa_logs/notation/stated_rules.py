"""Rules that a file states elsewhere than under `rules`: in a title, or under another heading.

>>> rules_in_title("Torneo di scopone scientifico a 21 - 14 marzo 2026")
{'target': 21, 'preset': 'scientifico'}
>>> rules_in_title("Scopone a 16 coppie"), rules_in_title("Spring Classic, dal 9 al 10 ottobre")
({'preset': 'scopone'}, None)
>>> states_rules("Scopa a 16"), states_rules("bella scopa di Gino")
(True, False)
"""

import re
from functools import lru_cache

from rapidfuzz.distance import DamerauLevenshtein

from scopa_logs.game.codes import Code
from scopa_logs.game.options import Setting
from scopa_logs.game.rules import PRESETS, PRESETS_FOR_FOUR, format_spec
from scopa_logs.notation.input.fields import simplified
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.rules_text import stated_settings
from scopa_logs.notation.rules_words import LOWEST_WINS, RulesError, names_a_game, phrases_in
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

# The options that some text states, and `preset` if it names one.
Settings = dict[str, Setting]

_LONGEST_TEXT = 500
_SAID_BY_A_NAME = ("preset", "ace_takes_all", "lowest_wins", "capture", "priority")
# A bare `bga` is likelier to say where the game was played.
_TELLING_PRESETS = "|".join(preset for preset in PRESETS if preset != "bga")
# Without one of these a text is no rules, which spares nearly every cell a closer look.
_TELLING_WORD = re.compile(
    rf"scop|{_TELLING_PRESETS}|napol|bello|piglia|rovescino|perdere|=|[0-9] ?(pun|poi|pt)"
    r"| (smazzat|mani)|^(a|al|ai|to) [0-9]|(final|partit)\w* (a|ai|to) ",
    re.IGNORECASE,
)
# After any other word it is ordinary Italian, as in `Gino continua a perdere`.
_OF_A_GAME = r"\b(?:scop\w+|gioc[ao]|giocat\w|partit\w|variant\w|regol\w|\w*final\w|torneo)"
_LOWEST_WINS = re.compile(
    rf"(?:^|[^\w ] ?|{_OF_A_GAME} )(?:{LOWEST_WINS}|lowest[_ ]?wins)\b(?! ?=)", re.IGNORECASE
)


@lru_cache(maxsize=1024)
def states_rules(text: str) -> bool:
    """Whether all of a cell is rules."""
    if len(text) > _LONGEST_TEXT or not _TELLING_WORD.search(text):
        return False
    # A bare `3 punti` is likelier a penalty, or what the winner gets in the league.
    if text[0].isdigit():
        return False
    try:
        stated_settings(text)
    except RulesError:
        # As in `Scopa a 15`: it is surely rules, and the error will say what is unclear.
        return " ".join(phrases_in(text)) == text
    return True


@lru_cache(maxsize=1024)
def rules_in_title(title: str) -> Settings | None:
    """None if it says nothing of them. Raises RulesError."""
    text = title[:_LONGEST_TEXT]
    phrases = phrases_in(text) if _TELLING_WORD.search(text) else []
    return stated_settings(", ".join(dict.fromkeys(phrases))) if phrases else None


@lru_cache(maxsize=1024)
def says_lowest_wins(text: str) -> bool:
    """
    >>> [says_lowest_wins(text) for text in ("giocata a perdere", "lowestWins", "prima a perdere")]
    [True, True, False]
    """
    return bool(_LOWEST_WINS.search(text[:_LONGEST_TEXT]))


def within(wider: Settings, stated: Settings, text: str) -> Settings:
    """What `text` has `stated`, where a title has stated `wider`.

    A game's name says all that such a name can. The rest holds on, unless it is another game.

    >>> within({"preset": "scientifico", "target": 21}, {"preset": "scopone"}, "Scopone")
    {'target': 21, 'preset': 'scopone'}
    >>> within({"preset": "scientifico", "target": 21}, {}, "Scopa")
    {}
    """
    if not names_a_game(text) and "preset" not in stated:
        return wider | stated
    if _game_of(wider) != _game_of(stated):
        return stated
    return {key: wider[key] for key in wider if key not in _SAID_BY_A_NAME} | stated


def _game_of(settings: Settings) -> Setting:
    preset = settings.get("preset", "classic")
    return "scopone" if preset in PRESETS_FOR_FOUR else preset


def under_flag(stated: Settings, flag: str | None) -> str:
    """`--rules` overrules what was found in a title or a column that is not called `rules`."""
    given = stated_settings(flag or "")
    if "preset" in given and given["preset"] != stated.get("preset", given["preset"]):
        return format_spec(given)
    return format_spec({"preset": "classic"} | stated | given)


def is_misspelt_rules(key: str) -> bool:
    word = simplified(key)
    # These are words of their own, and what stands under them is read for what it is.
    if word in ("rule", "regola", "roles"):
        return False
    return any(DamerauLevenshtein.distance(word, right) == 1 for right in ("rules", "regole"))


def check_key_is_not_rules(key: str, written: object) -> None:
    """Raise Unreadable for an unknown key of the notation that would change a game's rules."""
    if is_misspelt_rules(key) or (isinstance(written, str) and names_rules(written)):
        message = tr("is {written} meant as {key}?", written=quoted(key), key=quoted("rules"))
        hint = tr('correct the key, or put your own data under "meta"')
        raise Unreadable(Code.BAD_RULES, message, hint)


def names_rules(text: str) -> bool:
    """A program may well say that its game is `scopa`, and a note that there was one."""
    return states_rules(text) and simplified(text) not in ("scopa", "classic")
