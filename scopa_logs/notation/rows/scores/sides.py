"""The names in a result's cells: one player a side, or a pair, however it is joined.

A *joiner* is what stands between a pair's names. All of a column must be read alike, so its joiners
are chosen once, from all of its cells.

>>> games = [["Jean-Luc", "Anne-Marie"], ["Jean-Luc", "Gino"]]
>>> seat_sides(games[0], joiners_for(games, NamesPerCell.EITHER)).players
['Jean-Luc', 'Anne-Marie']
>>> seat_sides(["Gian-Luca - Rosa", "Peppe e Lina"], joiners_for([], NamesPerCell.PAIR)).players
['Gian-Luca', 'Peppe', 'Rosa', 'Lina']
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.notation import limits
from scopa_logs.notation.input.fields import NamesPerCell
from scopa_logs.notation.input.notes import Topic
from scopa_logs.notation.problems import Unreadable
from scopa_logs.support.messages import tr
from scopa_logs.support.text import fold, quoted, trim

# These part two names under any heading.
_SURE_JOINER = re.compile("[&/+]")
# As in `Lupi (Rossi/Bianchi)`.
_TEAM_AND_ITS_PAIR = re.compile(r"[^&/+(]*\((?P<pair>[^&/+()]+[&/+][^&/+()]+)\)")
_JOINING_WORD = r"\s(?:e|ed|and|y|con|with|E|ED|AND|CON)\s|[\n\\]"
_JOINER_APART = rf"{_JOINING_WORD}|\s[-–—]|[-–—]\s"
# In order, since `Gian-Luca - Rosa` has two of them. All but the first may stand within one name.
_ANY_JOINERS = (_JOINER_APART, ";", ",", "[–—]", "-")
# Such as `deep-search`. People get capital letters, or spaces around the dash.
_NAME_OF_A_BOT = re.compile("[a-z0-9_.-]+")
# A ditto mark, or what is put for somebody unknown.
_STANDS_FOR_A_NAME = re.compile(r"""["'“”″〃=?.*]+|idem|ditto|id\.|n\.d\.?""", re.IGNORECASE)
# Two names and their joiner. Anything longer is refused later, for its length.
_LONGEST_SIDE = 3 * limits.NAME_LENGTH


# The patterns that part a pair's names in some column, besides the sure joiners.
Joiners = tuple[str, ...]


class Seated(NamedTuple):
    # In order of play: the first of each side, and then their partners.
    players: list[str]
    # How the cells were read, if they could have been read another way.
    topic: Topic | None = None
    doubt: str = ""


def joiners_for(games: Sequence[Sequence[object]], names_per_cell: NamesPerCell) -> Joiners:
    """For the columns that have these sides, game by game, under such a heading."""
    if names_per_cell is NamesPerCell.PAIR:
        return _ANY_JOINERS

    def are_teams(joiners: Joiners) -> Iterator[bool]:
        return (_are_teams([_names(side, joiners) for side in sides]) for sides in games)

    are_bots = all(_NAME_OF_A_BOT.fullmatch(str(side)) for sides in games for side in sides)
    if names_per_cell is NamesPerCell.EITHER and not are_bots and all(are_teams(_ANY_JOINERS)):
        return _ANY_JOINERS
    # No name has these, so pairs and single players may share the column.
    apart = (_JOINING_WORD if names_per_cell is NamesPerCell.PLAYER else _JOINER_APART,)
    return apart if any(are_teams(apart)) else ()


def _are_teams(sides: Sequence[Sequence[str]]) -> bool:
    """Pairs, or three against three."""
    sizes = set(map(len, sides))
    return sizes <= {2} or (sizes == {3} and len(sides) == 2)


def seat_sides(
    written: Sequence[object],
    joiners: Joiners,
    names_per_cell: NamesPerCell = NamesPerCell.EITHER,
    key: str = "side 1",
) -> Seated:
    """`written` has a cell for each side. Raises Unreadable, which blames `key`."""
    sides = [_names(side, joiners) for side in written]
    sizes = set(map(len, sides))
    if sizes != {1} and not _are_teams(sides):
        message = tr("the sides are not of one size")
        hint = tr("a side is one name, or partners joined by & or /")
        raise Unreadable(Code.BAD_RECORD, message, hint, key)
    players = list(chain(*zip(*sides, strict=True)))
    if placeholder := next(filter(_STANDS_FOR_A_NAME.fullmatch, players), None):
        message = tr("{written} is not a name", written=quoted(placeholder))
        raise Unreadable(Code.BAD_RECORD, message, tr("write the name in full"), key)

    if sizes == {3}:
        return Seated(players)
    if sizes == {2}:
        if all("," in first and "," not in second for first, second in sides):
            message = tr("{written} may be two names or three", written=quoted(written[0]))
            hint = tr("join all partners with &, and write each name without a comma")
            raise Unreadable(Code.BAD_RECORD, message, hint, key)
        if names_per_cell is NamesPerCell.PAIR or any(
            len(_names(side, ())) == 2 for side in written
        ):
            return Seated(players)
        return Seated(players, Topic.READ_AS_PAIR, _read_as_pair(str(written[0]), sides[0]))
    for player in players:
        if _may_be_a_pair(player, names_per_cell):
            return Seated(players, Topic.READ_AS_ONE_PLAYER, _read_as_one(player))
    return Seated(players)


@lru_cache(maxsize=4096)
def _may_be_a_pair(name: str, names_per_cell: NamesPerCell) -> bool:
    possible = (_JOINING_WORD,) if names_per_cell is NamesPerCell.PLAYER else _ANY_JOINERS
    return names_per_cell is NamesPerCell.PAIR or len(_names(name, possible)) > 1


def names_of_side(written: object) -> frozenset[str]:
    """A side's words, which are the same however its names are joined or ordered."""
    text = re.sub(_JOINING_WORD, " ", " ".join(_names(written, ()))[:_LONGEST_SIDE])
    return frozenset(re.findall(r"\w+", fold(text)) or [text])


def _names(side: object, joiners: Joiners) -> tuple[str, ...]:
    if isinstance(side, list):
        return tuple(trim(str(name)) for name in side) or ("",)
    text = str(side)
    return _names_in_text(text, joiners) if len(text) <= _LONGEST_SIDE else (text,)


@lru_cache(maxsize=4096)
def _names_in_text(text: str, joiners: Joiners) -> tuple[str, ...]:
    in_brackets = _TEAM_AND_ITS_PAIR.fullmatch(text)
    sure = _SURE_JOINER.split(in_brackets["pair"] if in_brackets else text)
    if len(sure) > 1:
        return tuple(map(trim, sure))
    for joiner in joiners:
        names = [trim(name) for name in re.split(joiner, text) if name.strip()]
        # `bot-2` is a name, whatever the heading.
        if len(names) > 1 and all(len(name) > 1 and name[0].isalpha() for name in names):
            return tuple(names)
    return (trim(text),)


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
