"""The names in a result's cells: one player a side, or a pair, however it is joined.

>>> seat_sides(["Gian-Luca - Rosa", "Peppe e Lina"], Holds.PAIR).players
['Gian-Luca', 'Peppe', 'Rosa', 'Lina']
>>> seat_sides(["Gian-Luca", "Rossi, Mario"], Holds.PLAYER).players
['Gian-Luca', 'Rossi, Mario']
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.notation import limits
from scopa_logs.notation.input.fields import Holds
from scopa_logs.notation.problems import Unreadable
from scopa_logs.support.messages import tr
from scopa_logs.support.text import fold, quoted, trim

# These part two names under any heading.
_SURE_JOINER = re.compile("[&/+]")
# As in `Lupi (Rossi/Bianchi)`.
_TEAM_AND_ITS_PAIR = re.compile(r"[^&/+(]*\((?P<pair>[^&/+()]+[&/+][^&/+()]+)\)")
_JOINING_WORD = re.compile(r"\s(?:e|ed|and|y|con|with|E|ED|AND|CON)\s|[\n\\]")
# In order, since `Gian-Luca - Rosa` has two of them. All but the words may stand within one name.
_ANY_JOINERS = tuple(
    map(re.compile, (rf"{_JOINING_WORD.pattern}|\s[-–—]|[-–—]\s", ";", ",", "[–—]", "-"))
)
# Such as `deep-search`. People get capital letters, or spaces around the dash.
_NAME_OF_A_BOT = re.compile("[a-z0-9_.-]+")
# Two names and their joiner. Anything longer is refused later, for its length.
_LONGEST_SIDE = 3 * limits.NAME_LENGTH


class Seated(NamedTuple):
    # In order of play: the first of each side, and then their partners.
    players: list[str]
    # How the cells were read, if they could have been read another way.
    doubt: str | None = None


def seat_sides(written: Sequence[object], holds: Holds, key: str = "side 1") -> Seated:
    """`written` has a cell for each side. Raises Unreadable, which blames `key`."""
    sure = [_surely_parted(side) for side in written]
    parted = [_parted(names[0], holds) if len(names) == 1 else names for names in sure]
    is_plain = holds is Holds.PAIR or any(len(names) == 2 for names in sure)
    if all(len(names) == 2 for names in parted) and (is_plain or not _are_bots(written)):
        return Seated(_in_turn(parted), None if is_plain else _read_as_pair(sure[0][0], parted[0]))

    has_pair = any(len(names) > 1 for names in (parted if holds is Holds.PAIR else sure))
    if has_pair:
        message = tr("the sides are not of one size")
        hint = tr("a side is one name, or two joined by & or /")
        raise Unreadable(Code.BAD_RECORD, message, hint, key)
    doubtful = [whole for (whole,), names in zip(sure, parted, strict=True) if len(names) > 1]
    if doubtful or holds is Holds.PAIR:
        return Seated(_in_turn(sure), _read_as_one((doubtful or sure[0])[0]))
    return Seated(_in_turn(sure))


def _are_bots(written: Sequence[object]) -> bool:
    return all(_NAME_OF_A_BOT.fullmatch(str(side)) for side in written)


def names_of_side(written: object) -> frozenset[str]:
    """A side's words, which are the same however its names are joined or ordered."""
    text = _JOINING_WORD.sub(" ", " ".join(_surely_parted(written))[:_LONGEST_SIDE])
    return frozenset(re.findall(r"\w+", fold(text)) or [text])


def _surely_parted(side: object) -> list[str]:
    if isinstance(side, list):
        return [str(name) for name in side] or [""]
    text = str(side)
    in_brackets = _TEAM_AND_ITS_PAIR.fullmatch(text[:_LONGEST_SIDE])
    return _SURE_JOINER.split(in_brackets["pair"] if in_brackets else text)


def _parted(text: str, holds: Holds) -> list[str]:
    """The names in a text, if its heading allows it to be two."""
    if len(text) > _LONGEST_SIDE:
        return [text]
    joiners = (_JOINING_WORD,) if holds is Holds.PLAYER else _ANY_JOINERS
    for joiner in joiners:
        names = [name.strip() for name in joiner.split(text) if name.strip()]
        # `bot-2` is a name, whatever the heading.
        if len(names) > 1 and all(len(name) > 1 and name[0].isalpha() for name in names):
            return names
    return [text]


def _in_turn(sides: Sequence[Sequence[str]]) -> list[str]:
    return [trim(name) for one_of_each in zip(*sides, strict=True) for name in one_of_each]


def _read_as_pair(text: str, names: Sequence[str]) -> str:
    return tr(
        "{written} was read as the pair {one} and {other}; if it is one name, head the columns "
        "`player 1` and `player 2`",
        written=quoted(trim(text)),
        one=quoted(names[0]),
        other=quoted(names[1]),
    )


def _read_as_one(text: str) -> str:
    return tr(
        "{written} was read as one player; if it is a pair, join the two names with &",
        written=quoted(trim(text)),
    )
