"""The sides and the points that one row of results gives, and what else it may have meant."""

import re
from collections.abc import Container, Sequence
from itertools import chain
from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.game.rules import MOST_PLAYERS
from scopa_logs.notation.input.fields import (
    PARTNERS,
    POINTS,
    SIDES,
    heading_of,
    is_numbered_name,
    is_numbered_points,
    simplified,
)
from scopa_logs.notation.input.notes import Topic
from scopa_logs.notation.normalize import as_whole_number
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.rows.row import DASHES, FileNotes, Row
from scopa_logs.notation.typed_values import bare_score, read_names
from scopa_logs.support.messages import and_list, tr
from scopa_logs.support.text import format_score, quoted

# Such as 11-7, but not the time 21:30.
_SCORE = re.compile(r"([0-9]{1,2}) ?(?:-|–|a|to) ?([0-9]{1,2})")
# The lowest target in common use. A round seldom gives so much.
POINTS_OF_A_GAME = 11
_TEAMS = ("teams", "pairs", "sides", "partners", "partnerships", "squadre", "coppie")
# The order of the columns if a row may be two games of two, written side by side.
_SIDE_BY_SIDE = (*SIDES[:2], *POINTS[:2], *SIDES[2:4], *POINTS[2:4])


class RowScore(NamedTuple):
    """Two lists in the same order. A side is a cell's text, or a list of names."""

    sides: list[object]
    points: list[int]


def sides_of(row: Row) -> list[object]:
    """The sides that a row names, if any. Raises Unreadable if it leaves one out."""
    values = row.values
    if row.filled(*PARTNERS):
        return _sides_with_partners(row)
    if not values.keys().isdisjoint(SIDES):
        return [_needed(row, field) for field in _in_use(SIDES, values)]
    score = values.get("score")
    players = values.get("players", list(score) if isinstance(score, dict) else [])
    return list(players if isinstance(players, list) else read_names(str(players)))


def _sides_with_partners(row: Row) -> list[object]:
    columns = list(zip(SIDES, PARTNERS, strict=False))
    names = list(row.filled(*chain(*columns)).values())
    if len(names) == 2:
        # A game of two, in a sheet with room for four.
        return names
    if not row.filled(*columns[-1]):
        columns.pop()
    return [[_needed(row, field) for field in of_side] for of_side in columns]


def has_points(row: Row) -> bool:
    return bool(row.filled("score", *POINTS))


def sides_without_points(row: Row) -> list[object]:
    """Of a row that has only a winner, or a side that gave up."""
    sides = sides_of(row)
    if not sides:
        raise _lacks("side 1")
    _check_has_no_further_side(row)
    if len(sides) == 4 and "side 1" not in row.values:
        return _paired_in_order_of_play(sides, 2, row)
    return sides


def score_of(row: Row, sides: list[object]) -> RowScore:
    """`sides` may be an earlier row's. Raises Unreadable unless each has a name and points."""
    if not sides:
        raise _lacks("side 1")
    _check_has_no_further_side(row)
    filled = row.filled(*POINTS)
    points = _points_in_columns(row, filled) if filled else _points_in_one_cell(row, sides)
    if 1 < len(points) < len(sides) and len(sides) % len(points) == 0:
        sides = _in_teams(sides, len(points), row)
    if len(points) < len(sides) and "score" not in row.values:
        raise _lacks(POINTS[len(points)])
    if len(points) > len(sides) and "score" not in row.values:
        raise _lacks(SIDES[len(sides)])
    if len(points) != len(sides):
        message = tr(
            "{score} gives {scores} scores for {sides} sides",
            score=format_score(points),
            scores=len(points),
            sides=len(sides),
        )
        raise Unreadable(Code.BAD_RECORD, message, key="score")
    return RowScore(sides, points)


def _in_teams(players: list[object], side_count: int, row: Row) -> list[object]:
    """Columns of names go side by side, as in `A, A, B, B, C, C`. A list is in order of play."""
    if "side 1" not in row.values:
        return _paired_in_order_of_play(players, side_count, row)
    # An empty column for more points is a score that was left out.
    if len(players) < MOST_PLAYERS or POINTS[side_count] in row.layout.fields:
        return players
    size = len(players) // side_count
    return [players[start : start + size] for start in range(0, len(players), size)]


def _paired_in_order_of_play(players: list[object], side_count: int, row: Row) -> list[object]:
    """As the first and third players against the second and fourth.

    No plays can confirm this guess, so a row that lists its teams otherwise is refused.
    """
    pairs: list[object] = [players[side::side_count] for side in range(side_count)]
    for key, written in {**(row.around or {}), **row.extra}.items():
        if simplified(key) in _TEAMS and isinstance(written, list | dict) and written != pairs:
            message = tr(
                "{heading} may pair the players otherwise than by their order of play",
                heading=quoted(key),
            )
            hint = tr(
                "name the sides, as in {flags}",
                flags='--column "side 1=teams.0" --column "side 2=teams.1"',
            )
            raise Unreadable(Code.BAD_RECORD, message, hint)
    return pairs


def _check_has_no_further_side(row: Row) -> None:
    for heading, written in row.extra.items():
        _check_is_no_further_side(heading, str(written), row)


def _check_is_no_further_side(heading: str, text: str, row: Row) -> None:
    """Refuse an unread cell that holds another player, or a score that could have won a game."""
    if heading in row.layout.surplus:
        is_further = text not in DASHES
    elif heading_of(heading, ()):
        is_further = False
    elif is_numbered_name(heading):
        is_further = text not in DASHES
    elif score := _SCORE.fullmatch(text):
        is_further = any(map(_could_win, score.groups()))
    else:
        is_further = is_numbered_points(heading) and _could_win(text)
    if is_further:
        raise Unreadable(
            Code.BAD_RECORD,
            tr(
                "{heading} has a further player or score, {written}",
                heading=quoted(heading),
                written=quoted(text),
            ),
            tr(
                "a row holds one game, of up to six players; if the column is something else, "
                'delete it, or pass --column "note=HEADING"'
            ),
        )


def _could_win(written: str) -> bool:
    points = as_whole_number(written)
    return isinstance(points, int) and points >= POINTS_OF_A_GAME


def _in_use(fields: Sequence[str], filled: Container[str]) -> Sequence[str]:
    """The fields of the sides, up to the last that is filled. There are at least two."""
    count = len(fields)
    while count > 2 and fields[count - 1] not in filled:
        count -= 1
    return fields[:count]


def _points_in_columns(row: Row, filled: Container[str]) -> list[int]:
    points = [whole_number(_needed(row, field), field) for field in _in_use(POINTS, filled)]
    if not row.layout.points_are_numbered and (message := _score_disagreement(row, points)):
        hint = tr("if the points are a league's, give their columns another heading")
        raise Unreadable(Code.BAD_RECORD, message, hint, key="score")
    return points


def _score_disagreement(row: Row, points: list[int]) -> str | None:
    """A message, if the row also has a `score` cell that differs from its columns of points."""
    in_one_cell = bare_score(str(row.values.get("score", "")))
    if not in_one_cell or in_one_cell == points:
        return None
    return tr(
        "the score says {score}, but the points say {points}",
        score=format_score(in_one_cell),
        points=format_score(points),
    )


def _points_in_one_cell(row: Row, sides: list[object]) -> list[int]:
    written = _needed(row, "score")
    if isinstance(written, dict) and all(str(side) in written for side in sides):
        written = [written[str(side)] for side in sides]
    if isinstance(written, list):
        return [whole_number(points, "score") for points in written]
    points = bare_score(str(written))
    # A spreadsheet turns 11-7 into a date, and 21:15 into 21:15:00, which looks like three scores.
    if points is None or (len(points) == 3 and len(sides) == 2):
        raise Unreadable(
            Code.BAD_RECORD,
            tr("{score} is not a score", score=quoted(written)),
            tr("write it as 11-7, or as 11 to 7 if the spreadsheet turns that into a date"),
            key="score",
        )
    return points


def whole_number(written: object, field: str) -> int:
    number = as_whole_number(str(written))
    if not isinstance(number, int):
        message = tr(
            "{field} should be a whole number, not {written}", field=field, written=quoted(written)
        )
        hint = tr("a row holds one game: put tables one below the other")
        raise Unreadable(
            Code.BAD_RECORD, message, hint if bare_score(str(written)) else None, field
        )
    return number


def _needed(row: Row, field: str) -> object:
    written = row.values.get(field, "-")
    if written in DASHES:
        raise _lacks(field)
    return written


def _lacks(field: str) -> Unreadable:
    return Unreadable(Code.BAD_RECORD, tr("this result has no {field}", field=field), key=field)


def remark_on_result(row: Row, score: RowScore, notes: FileNotes) -> None:
    if row.layout.paired_headings and isinstance(score.sides[0], list):
        first, second, third, fourth = row.layout.paired_headings
        message = tr(
            "the four columns of names were read as two pairs: {first} and {second} against "
            "{third} and {fourth}",
            first=first,
            second=second,
            third=third,
            fourth=fourth,
        )
        notes.remark(Topic.FOUR_NAMES, row, message)
    listed = len(sides_of(row))
    if listed == MOST_PLAYERS > len(score.sides):
        sides = [" & ".join(map(str, side)) for side in score.sides if isinstance(side, list)]
        message = tr("the six names were read as these sides: {sides}", sides=and_list(sides))
        notes.remark(Topic.FOUR_NAMES, row, message)
    elif "players" in row.values and listed > len(score.sides):
        message = tr(
            "`players` was read in order of play: the first and third against the second and fourth"
        )
        notes.remark(Topic.FOUR_NAMES, row, message)
    if (
        "points 4" in row.values
        and tuple(field for field in row.layout.fields if field in _SIDE_BY_SIDE) == _SIDE_BY_SIDE
    ):
        message = tr(
            "each row was read as one game of four; if it is two games, put them on two rows"
        )
        notes.remark(Topic.TWO_TABLES, row, message)
    if (
        "score" in row.values
        and row.filled(*POINTS)
        and (difference := _score_disagreement(row, score.points))
    ):
        message = tr("{difference}, and the points were taken", difference=difference)
        notes.remark(Topic.TWO_SCORES, row, message)
