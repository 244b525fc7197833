"""Telling the rows of a sheet of scores that record no game: totals, byes, void games."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from operator import add

from scopa_logs.notation.input.fields import DETAIL, GAME_SCORES, PARTNERS, POINTS, SIDES
from scopa_logs.notation.input.notes import Skip, Topic
from scopa_logs.notation.normalize import as_whole_number
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.rows.cells import says
from scopa_logs.notation.rows.layout import SheetKind
from scopa_logs.notation.rows.row import FileNotes, Row, RowContext
from scopa_logs.notation.rows.scores.marks import side_mark, without_mark
from scopa_logs.notation.rows.scores.outcome import says_one_gave_up
from scopa_logs.notation.rows.void import is_marked_void, mentions_void
from scopa_logs.support.messages import tr

NAME_FIELDS = ("side", *SIDES, *PARTNERS, "players")
_SCORE_FIELDS = (*POINTS, "score", *GAME_SCORES)
_SIDE_COLUMNS = tuple(zip(SIDES, POINTS, strict=True))
_TOTAL = r"((grand|gran|sub) ?)?(tot|totals?|total[ei])\b"
# Among the names it must be all of its cell, and Somma is a surname.
_TOTAL_AS_NAME = re.compile(rf"{_TOTAL}( (generale|finale|punti|partita|points))?\W*")
_TOTAL_AS_LABEL = re.compile(rf"({_TOTAL}|(sum|somma)\b).*")
_BYE = re.compile(
    r"\W*(turno di )?(ripos[ao]|riposano|bye|rests?|descansa|assente|absent|forfait)\W*"
)
# `//` is also a ditto mark.
_NOBODY = re.compile("[-–—]+|/")
_NOT_PLAYED = re.compile(
    r"\W*(n\.?[dg]\.?|rinv(iat[ao])?|annullat[ao]|sospes[ao]|da giocare|non giocat[ao]|postponed"
    r"|cancell?ed|not played|tb[ad]|vs?)?\W*"
)


def rows_with_games(
    rows: Iterable[Row], context: RowContext, void_rows: list[Row]
) -> Iterator[Row]:
    """The rows that record a game. The rest are noted, and void ones are added to `void_rows`."""
    notes = context.notes
    rows = _without_totals(rows, notes)
    if not context.is_log:
        # People write a date once for many rows, but a program writes it on each.
        rows = _with_evenings_carried_down(rows, notes)
    for row in rows:
        if "points 3" in row.layout.fields:
            _leave_out_absent_sides(row)
        reason = _reason_to_skip(row, context.is_log)
        if reason is None:
            yield row
            continue
        notes.skip(reason, row)
        if reason is Skip.VOID:
            void_rows.append(row)


def _leave_out_absent_sides(row: Row) -> None:
    """At a table for three sides or more, those that have scores played, whoever sat out."""
    if row.filled(*PARTNERS):
        return
    cells = [(row.values.get(side), row.values.get(points)) for side, points in _SIDE_COLUMNS]
    present = [(name, points) for name, points in cells if not _is_absent(name, points)]
    if len(present) < 2 or any(None in pair for pair in present):
        return
    for field in (*SIDES, *POINTS):
        row.values.pop(field, None)
    for fields, written in zip(_SIDE_COLUMNS, present, strict=False):
        row.values.update(zip(fields, written, strict=True))


def _is_absent(name: object, points: object) -> bool:
    has_no_points = points is None or says(_NOBODY, points)
    if says(_BYE, name):
        return has_no_points or as_whole_number(points) == 0
    return has_no_points and (name is None or says(_NOBODY, name))


def _without_totals(rows: Iterable[Row], notes: FileNotes) -> Iterator[Row]:
    # The sum of each column of points: since the last total, and from the top.
    subtotals, totals = [0] * len(POINTS), [0] * len(POINTS)
    follows_total = False
    for row in rows:
        points = _points_of(row)
        is_sum = points in (subtotals, totals) and any(points) and _may_be_sum(row)
        # On a scoresheet, one `Total` labels a row for each side.
        is_next_side = follows_total and row.layout.kind is SheetKind.SCORESHEET
        is_next_side = is_next_side and "round" in row.layout.fields and "round" not in row.values
        is_labelled = _has_marker(row) and _is_labelled_total(row)
        is_total = is_sum or is_next_side or is_labelled
        follows_total = is_total
        if is_total:
            notes.skip(Skip.TOTALS, row)
            subtotals = [0] * len(POINTS)
            continue
        subtotals, totals = list(map(add, subtotals, points)), list(map(add, totals, points))
        yield row


def _names_in(row: Row) -> set[str]:
    return set(map(str, row.filled(*NAME_FIELDS).values()))


def _may_be_sum(row: Row) -> bool:
    """Whether it names no game: no two sides, or such words as `Totale` and `serata`."""
    names = _names_in(row)
    if len(names) >= 2:
        return any(says(_TOTAL_AS_NAME, name) for name in names)
    return not row.filled("game", "round") and all(map(_is_label, names))


def _with_evenings_carried_down(rows: Iterable[Row], notes: FileNotes) -> Iterator[Row]:
    """An evening's date is often written once, and then so are its event and its site."""
    evening: dict[str, object] = {}
    opens_with_rules = False
    for row in rows:
        if "date" in row.values or row.is_under_dateless_title:
            evening = {}
        if evening:
            row.values = evening | row.values
            if (
                opens_with_rules
                and "rules" not in row.values
                and row.layout.kind is SheetKind.RESULTS
            ):
                message = tr("the rules above do not repeat as the date does: write them here too")
                notes.remark(Topic.UNREAD_RULES, row, message)
        else:
            opens_with_rules = "rules" in row.values
        if "date" in row.values:
            evening = row.filled("date", "event", "site")
        yield row


def _points_of(row: Row) -> list[int]:
    points = [0] * len(POINTS)
    for side, field in enumerate(POINTS):
        if field in row.values and isinstance(number := as_whole_number(row.values[field]), int):
            points[side] = number
    return points


def _has_marker(row: Row) -> bool:
    """A quick test for any sign of a total, a bye, or a void or unplayed game."""
    for cell in chain(row.values.values(), row.extra, row.extra.values()):
        if isinstance(cell, str) and _may_be_marker(cell):
            return True
    return False


@lru_cache(maxsize=4096)
def _may_be_marker(text: str) -> bool:
    return mentions_void(text) or any(
        says(pattern, text) for pattern in (_TOTAL_AS_LABEL, _BYE, _NOBODY, _NOT_PLAYED)
    )


def _is_label(written: object) -> bool:
    return says(_TOTAL_AS_LABEL, written)


def _is_labelled_total(row: Row) -> bool:
    """A player may be called Total, so among the names the word counts only if it is alone."""
    names = _names_in(row)
    labels = [row.values.get("date"), row.values.get("round")]
    if row.layout.kind is SheetKind.SCORESHEET and names:
        labels.append(row.values.get("game"))
    elif len(names) < 2 and "players" not in row.values:
        labels += [text for field, text in row.values.items() if field not in NAME_FIELDS]
        labels += row.extra.values()
    else:
        names = set()
    return any(map(_is_label, labels)) or any(says(_TOTAL_AS_NAME, name) for name in names)


def _reason_to_skip(row: Row, is_log: bool) -> Skip | None:
    if row.is_void:
        return Skip.VOID
    if not row.values.keys().isdisjoint(_SCORE_FIELDS) and not _has_marker(row):
        return None
    # A log's other keys have been looked at, by `has_void_status`.
    cells = row.filled("note", "game", "event") | ({} if is_log else dict(row.extra))
    try:
        if is_marked_void(cells, names=row.filled(*NAME_FIELDS).values()):
            return Skip.VOID
    except Unreadable as error:
        row.error = row.error or error
    if row.error:
        return None
    if row.layout.kind is SheetKind.SCORESHEET:
        # A side may well score nothing. Only a whole round can be seen to be unplayed.
        return None if row.filled("side", "points", *DETAIL) else Skip.NO_GAME

    names = [row.values[field] for field in NAME_FIELDS if field in row.values]
    scores = [row.values[field] for field in _SCORE_FIELDS if field in row.values]
    has_no_opponent = "partner 1" not in row.layout.fields and any(
        says(_NOBODY, row.values.get(field)) for field in SIDES[:2]
    )
    if has_no_opponent or any(says(_BYE, name) for name in names):
        return Skip.BYE
    if _is_decided_without_points(row, scores):
        return None
    if any(says(_BYE, score) for score in scores):
        return Skip.BYE
    if not all(says(_NOT_PLAYED, score) for score in scores):
        return None
    return Skip.UNPLAYED if len(names) >= 2 or "players" in row.values else Skip.NO_GAME


def _is_decided_without_points(row: Row, scores: Sequence[object]) -> bool:
    """Whether it has two sides and a winner, or says that one of them gave up."""
    names = row.filled(*NAME_FIELDS)
    if len(names) < 2 and "players" not in names:
        return False
    texts = [*scores, row.values.get("note"), *row.extra.values()]
    marks = [*map(side_mark, names.values()), *(without_mark(str(text)) for text in texts)]
    has_winner = any(not says(_NOT_PLAYED, cell) for cell in row.filled("winner", "loser").values())
    return has_winner or says_one_gave_up(row) or any(marked.word for marked in marks)
