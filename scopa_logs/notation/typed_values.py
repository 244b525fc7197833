"""Names and scores as they are typed, in shorthand and in the cells of a sheet."""

import json
import re
from collections.abc import Mapping, Sequence

from scopa_logs.game.codes import Code
from scopa_logs.notation.problems import Unreadable
from scopa_logs.support.messages import tr
from scopa_logs.support.text import fold, printable, quoted

JSON_STRING = r'"(?:[^"\\]|\\.)*+"'
_NAME_IN_LIST = re.compile(rf"\s*+({JSON_STRING}(?=\s*+(?:[,;]|$))|[^,;]*+)\s*+[,;]?")
_AND = re.compile(r"&|\s(?:e|and|y|[-–])\s")
_NEEDS_QUOTES = re.compile(rf'[",;#()\\]|{_AND.pattern}|^\s|\s$|^$')
# `3-1`, `3 a 1`, `3 1 0`.
_BARE_SCORE = re.compile(r"[0-9]{1,6}(?:(?:\s*(?:[-–—:/,;]|to|a)\s*|\s+)[0-9]{1,6}){1,5}")
# What a spreadsheet makes of `11-3-8` or `21:15`: three numbers, with a year or a leading nought.
_DATE_OR_TIME = re.compile(r"(?=.*\b(?:0[0-9]|[0-9]{4})\b)[0-9]+[-/:][0-9]+[-/:][0-9]+")
# `Anna 3,`.
_NAME_AND_POINTS = re.compile(rf"\s*+({JSON_STRING}|[^,;]+?)[\s:=]++([0-9]{{1,6}})\s*+(?:[,;]|$)")
_ENDS_IN_BARE_SCORE = re.compile(r"[0-9][-–][0-9]+$")
_LONGEST_SCORE = 2000
_WORDS_FOR_A_DRAW = ("draw", "none", "nobody", "pareggio", "-")


def read_text(typed: str) -> str:
    """Text as typed, or as a JSON string where it would otherwise be misread."""
    typed = typed.strip()
    if not re.fullmatch(JSON_STRING, typed):
        return typed
    try:
        text: str = json.loads(typed)
        # This fails on half of a character, which could be neither stored nor written.
        text.encode()
    except ValueError:
        return typed
    return text


def write_text(text: str) -> str:
    """The reverse of `read_text`."""
    has_controls = printable(text) != text
    if has_controls or _NEEDS_QUOTES.search(text) or fold(text) in _WORDS_FOR_A_DRAW:
        return json.dumps(text, ensure_ascii=has_controls)
    return text


def read_names(typed: str) -> list[str]:
    """Names in order of play. Pairs are seated in turn.

    >>> read_names('Anna; "Rossi, B."'), read_names("A & C, B e D"), read_names("A and B")
    (['Anna', 'Rossi, B.'], ['A', 'B', 'C', 'D'], ['A', 'B'])
    """
    if sides := _joined_names(typed):
        return [name.strip() for one_of_each in zip(*sides, strict=True) for name in one_of_each]
    names = [read_text(name) for name in _NAME_IN_LIST.findall(typed)]
    return [name for name in names if name]


def team_size_in(typed: str) -> int | None:
    """None unless the names are written as teams.

    >>> team_size_in("A & C & E, B & D & F"), team_size_in("A and B"), team_size_in("A, B, C, D")
    (3, None, None)
    """
    sides = _joined_names(typed)
    return len(sides[0]) if len(sides) > 1 else None


def _joined_names(typed: str) -> list[list[str]]:
    """Two players, two or three pairs, or three against three. Otherwise nothing."""
    sides = [_AND.split(side) for side in re.split("[,;]", typed)]
    sizes = (len(sides), *set(map(len, sides)))
    return sides if '"' not in typed and sizes in ((1, 2), (2, 2), (3, 2), (2, 3)) else []


def write_names(names: Sequence[str]) -> str:
    return ", ".join(write_text(name) for name in names)


def read_winner(typed: str) -> str | None:
    return None if fold(typed) in _WORDS_FOR_A_DRAW else read_text(typed)


def write_winner(winner: str | None) -> str:
    return "draw" if winner is None else write_text(winner)


def bare_score(typed: str) -> list[int] | None:
    """The numbers of a score without names, or None if it is no such score."""
    if not _BARE_SCORE.fullmatch(typed.strip()) or _DATE_OR_TIME.fullmatch(typed.strip()):
        return None
    return [int(number) for number in re.findall("[0-9]+", typed)]


def read_points(typed: str, players: Sequence[str], key: str) -> dict[str, str]:
    """A score, by name. `key` is what an error blames.

    >>> read_points("3-1", ["A", "B"], "points") == read_points("B 1, A 3", ["A", "B"], "points")
    True
    """
    typed = typed.strip()
    if numbers := bare_score(typed):
        if _is_one_for_each_side(len(numbers), players):
            return dict(zip(players, map(str, numbers), strict=False))
        message = tr(
            "{score} gives {scores} scores for {players} players",
            score=quoted(typed),
            scores=len(numbers),
            players=len(players),
        )
        raise Unreadable(Code.BAD_RECORD, message, key=key)

    named = _NAME_AND_POINTS.findall(typed[:_LONGEST_SCORE])
    repeats_a_name = len(dict(named)) < len(named)
    if not named or repeats_a_name or _ENDS_IN_BARE_SCORE.search(typed):
        message = tr("{score} is not a score", score=quoted(typed))
        hint = tr("write the points in the order of the players, as in 3-1")
        raise Unreadable(Code.BAD_RECORD, message, hint, key)
    return {_read_side(side, players): points for side, points in named}


def _read_side(typed: str, players: Sequence[str]) -> str:
    """One name for a side: of the pair `Anna & Carla`, the first."""
    is_one_name = typed.startswith('"') or typed in players
    return read_text(typed if is_one_name else _AND.split(typed)[0])


def _is_one_for_each_side(scores: int, players: Sequence[str]) -> bool:
    return scores == len(players) or (1 < scores < len(players) and len(players) % scores == 0)


def write_points(points: Mapping[str, int], players: Sequence[str], separator: str) -> str:
    """Bare numbers where their order tells whose they are, and else each with its name."""
    first_seats = players[: len(points)]
    if set(points) == set(first_seats) and _is_one_for_each_side(len(points), players):
        return separator.join(str(points[player]) for player in first_seats)
    return ", ".join(f"{write_text(player)} {scored}" for player, scored in points.items())
