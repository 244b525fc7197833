"""Telling the rows of a sheet of scores that record no game: totals, byes and fixtures."""

import re
from collections.abc import Iterable, Iterator

from scopa_logs.notation.input.fields import DETAIL, POINTS, SIDES
from scopa_logs.notation.normalize import as_whole_number
from scopa_logs.notation.notes import Skip
from scopa_logs.notation.rows.layout import Kind
from scopa_logs.notation.rows.row import FileNotes, Row
from scopa_logs.support.text import unaccented

NAME_FIELDS = ("side", *SIDES, "partner 1", "partner 2", "players")
_SCORE_FIELDS = (*POINTS, "score")
_TOTAL = re.compile(r"((grand|gran|sub) ?)?(tot|totals?|total[ei]|sum|somma)\b")
_BYE = re.compile(
    r"\W*(turno di )?(ripos[ao]|riposano|bye|rests?|descansa|assente|absent|forfait)\W*"
)
_NOBODY = re.compile("[-–—/]+")
_NOT_PLAYED = re.compile(
    r"\W*(n\.?[dg]\.?|rinv(iat[ao])?|annullat[ao]|sospes[ao]|da giocare|non giocat[ao]|postponed"
    r"|cancell?ed|not played|tb[ad]|vs?)?\W*"
)


def rows_with_games(rows: Iterable[Row], notes: FileNotes) -> Iterator[Row]:
    """The others are counted. An evening's date is often written once, and is carried down."""
    date = None
    # Of each column of points since the last total, and in all.
    subtotals, totals = [0] * len(POINTS), [0] * len(POINTS)
    follows_total = False
    for row in rows:
        points = _points_of(row)
        is_unlabelled = not row.filled("game", "round", *NAME_FIELDS)
        is_sum = is_unlabelled and any(points) and points in (subtotals, totals)
        # On a scoresheet the word stands once, beside the totals of every side.
        is_next_side = follows_total and row.layout.kind is Kind.SCORESHEET
        is_next_side = is_next_side and "round" in row.layout.fields and "round" not in row.values
        follows_total = is_sum or is_next_side or _is_labelled_total(row)
        if follows_total:
            notes.skip(Skip.TOTALS, row)
            subtotals = [0] * len(POINTS)
            continue
        subtotals = [before + more for before, more in zip(subtotals, points, strict=True)]
        totals = [before + more for before, more in zip(totals, points, strict=True)]

        if date := row.values.get("date", None if row.is_undated else date):
            row.values["date"] = date
        if reason := _reason_to_skip(row):
            notes.skip(reason, row)
        else:
            yield row


def _points_of(row: Row) -> list[int]:
    numbers = [as_whole_number(row.values.get(field)) for field in POINTS]
    return [number if isinstance(number, int) else 0 for number in numbers]


def _says(pattern: re.Pattern[str], written: object) -> bool:
    return isinstance(written, str) and bool(pattern.fullmatch(unaccented(written[:40])))


def _is_labelled_total(row: Row) -> bool:
    """A player may be called Total, so among the names the word counts only if it is alone."""
    labels = list(row.filled("date", "round").values())
    names = {str(name) for name in row.filled(*NAME_FIELDS).values()}
    if row.layout.kind is Kind.SCORESHEET and names:
        labels += [*names, *row.filled("game").values()]
    elif len(names) < 2 and "players" not in row.values:
        labels += [*row.values.values(), *row.extra.values()]
    return any(isinstance(text, str) and _TOTAL.match(unaccented(text[:40])) for text in labels)


def _reason_to_skip(row: Row) -> Skip | None:
    if row.error:
        return None
    if row.layout.kind is Kind.SCORESHEET:
        # A side may well score nothing. Only a whole round can be seen to be unplayed.
        return None if row.filled("side", "points", *DETAIL) else Skip.NO_GAME

    names = [row.values[field] for field in NAME_FIELDS if field in row.values]
    scores = [row.values[field] for field in _SCORE_FIELDS if field in row.values]
    has_no_opponent = "partner 1" not in row.layout.fields and any(
        _says(_NOBODY, row.values.get(field)) for field in SIDES[:2]
    )
    if has_no_opponent or any(_says(_BYE, text) for text in (*names, *scores)):
        return Skip.BYE
    if not all(_says(_NOT_PLAYED, score) for score in scores):
        return None
    return Skip.UNPLAYED if len(names) >= 2 or "players" in row.values else Skip.NO_GAME
