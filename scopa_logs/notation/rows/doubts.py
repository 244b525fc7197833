"""Remarks on a sheet of scores that was read, but may have been meant otherwise."""

import re

from scopa_logs.notation.input.fields import POINTS, SIDES, simplified
from scopa_logs.notation.notes import Topic
from scopa_logs.notation.rows.row import FileNotes, Row
from scopa_logs.notation.rows.scores import Score, other_score
from scopa_logs.notation.rows.sides import names_of_side
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

# Such as 11-7, but not the time 21:30.
_SCORE = re.compile(r"[0-9]{1,2} ?(-|–|a|to) ?[0-9]{1,2}")
_HEADING_OF_POINTS = re.compile("(punti|points|score)[12ab].")
_OTHER_GAME = re.compile(r"\b(scopone|scientifico|escoba)\b", re.IGNORECASE)
_WINNER = ("winner", "winners", "vincitore", "vincitori")
_SIDE_BY_SIDE = (*SIDES[:2], *POINTS[:2], *SIDES[2:], *POINTS[2:])
_LONGEST_TEXT = 200


def remark_on_result(row: Row, score: Score, notes: FileNotes) -> None:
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
    if tuple(field for field in row.layout.fields if field in _SIDE_BY_SIDE) == _SIDE_BY_SIDE:
        message = tr(
            "each row was read as one game of four; if it is two games, put them on two rows"
        )
        notes.remark(Topic.TWO_TABLES, row, message)
    if row.filled(*POINTS) and (difference := other_score(row, score.points)):
        message = tr("{difference}, and the points were taken", difference=difference)
        notes.remark(Topic.TWO_SCORES, row, message)
    for heading, written in row.extra.items():
        if simplified(heading) in _WINNER and _names_a_loser(written, score):
            message = tr(
                "{heading} says {name}, who has fewer points; the points were taken",
                heading=quoted(heading),
                name=quoted(written),
            )
            notes.remark(Topic.OTHER_WINNER, row, message)
        text = str(written)[:_LONGEST_TEXT]
        if _SCORE.fullmatch(text) or _HEADING_OF_POINTS.match(simplified(heading)):
            message = tr(
                "the column {heading} was not read; if it holds other games, give each its own row",
                heading=quoted(heading),
            )
            notes.remark(Topic.UNREAD_SCORES, row, message)


def _names_a_loser(written: object, score: Score) -> bool:
    by_side = zip(score.sides, score.points, strict=True)
    losers = [names_of_side(side) for side, points in by_side if points < max(score.points)]
    return names_of_side(written) in losers


def remark_on_rules_in(text: str, row: Row, notes: FileNotes) -> None:
    """For a title, or a column of the user's own, where a row states no rules."""
    if game := _OTHER_GAME.search(text[:_LONGEST_TEXT]):
        message = tr(
            "the sheet mentions {game}, but rules are read only from a `rules` column or --rules",
            game=quoted(game[0]),
        )
        notes.remark(Topic.UNREAD_RULES, row, message)
