"""Keys whose names suggest a field, though they are not its usual ones."""

import re
from collections.abc import Iterable

from scopa_logs.notation.input.fields import simplified

# As a value, it is no game's id.
NAME_OF_THE_GAME = re.compile("scopa|scopone|escoba|chkobba")
_NAMES_BY_FIELD = {
    "game": re.compile(
        "(game|match|partita|episode)(id|uuid|no|nr|num|number|index)?|gid|idpartita"
    ),
    "scopa": re.compile("(is|was|has|made)?(scopa|sweep|escoba|chkobba)"),
    "round score": re.compile("(round|hand)?(scores?|points|pts|punti)"),
    "game result": re.compile("(final|total|match|game)(scores?|points|result)|totals"),
    "game winner": re.compile("(game|match)?winner(name|id|seat|index)?|vincitore"),
    "dealer": re.compile("dealer(name|id|seat|index)"),
}


def _last_step(path: str) -> str:
    return simplified(path.rpartition(".")[2])


def names_a_game(path: str) -> bool:
    pattern = _NAMES_BY_FIELD["game"]
    return bool(pattern.fullmatch(_last_step(path)) or pattern.fullmatch(simplified(path)))


def names_an_id(path: str) -> bool:
    """Of a game, or of whatever its object is."""
    return names_a_game(path) or _last_step(path) in ("id", "uuid")


def names_a_winner(path: str) -> bool:
    return bool(_NAMES_BY_FIELD["game winner"].fullmatch(_last_step(path)))


def fields_suggested_by(keys: Iterable[str]) -> dict[str, str]:
    """By field: the first of the keys that seems to give it."""
    suggested: dict[str, str] = {}
    for key in keys:
        for field, pattern in _NAMES_BY_FIELD.items():
            if pattern.fullmatch(simplified(key)):
                suggested.setdefault(field, key)
    return suggested
