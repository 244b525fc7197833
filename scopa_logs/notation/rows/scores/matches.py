"""A row that holds a match: several games, in one cell or in a column each.

>>> scores_in("11-2, 9-11; 11 a 10"), scores_in("2-1 (11-2 9-11 11-10)"), scores_in("11-2")
(['11-2', '9-11', '11-10'], ['11-2', '9-11', '11-10'], [])
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.notation.input.fields import GAME_SCORES, GIVING_UP, POINTS, SIDES
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.rows.game import label_is_an_id
from scopa_logs.notation.rows.row import FileNotes, Row
from scopa_logs.notation.rows.scores.marks import without_mark, without_side_mark
from scopa_logs.notation.rows.scores.outcome import says_one_gave_up, side_named
from scopa_logs.notation.rows.scores.points import sides_of
from scopa_logs.notation.stages import is_stage
from scopa_logs.notation.typed_values import bare_score
from scopa_logs.support.messages import tr
from scopa_logs.support.text import format_score

# No leading nought, which a date or a time has.
_POINTS = r"(?<![0-9])(0|[1-9][0-9]{0,2})(?![0-9])"
_SCORE = re.compile(rf"{_POINTS} ?(?:[-–—:/]|a|to) ?{_POINTS}")
_BETWEEN_SCORES = re.compile(r"(?:[\s,;/|]|\b(?:e|and)\b)*")
_TALLY_AND_GAMES = re.compile(r"(?P<tally>[^()]+)\((?P<games>[^()]+)\)")
_LONGEST_CELL = 200
_TOTAL_FIELDS = ("score", *POINTS)
_FIRST_GAMES = ("game 1", "first leg")
# What these say is of the whole match, and so of its last game.
_OF_THE_ENDING = (*GIVING_UP, "note")
_OF_THE_WINNER = ("winner", "loser")


class _Game(NamedTuple):
    # That of its column.
    field: str
    score: str


def scores_in(text: str) -> list[str]:
    """The games of a cell that has several. Before them in brackets may stand how many each won."""
    bracketed = _TALLY_AND_GAMES.fullmatch(text)
    games = bracketed["games"] if bracketed else text
    if len(text) > _LONGEST_CELL or not _BETWEEN_SCORES.fullmatch(_SCORE.sub("", games)):
        return []
    scores = [f"{first}-{second}" for first, second in _SCORE.findall(games)]
    if len(scores) < 2 or (bracketed and bare_score(bracketed["tally"]) != _games_won(scores)):
        return []
    return scores


def _games_won(scores: Iterable[str]) -> list[int]:
    won = [0, 0]
    for first, second in _points_of(scores):
        if first != second:
            won[second > first] += 1
    return won


def _points_of(scores: Iterable[str]) -> list[list[int]]:
    """Of those that are of two sides. Any other gets its error as a game."""
    found = (bare_score(without_mark(score).rest) for score in scores)
    return [points for points in found if points and len(points) == 2]


def games_of(row: Row, notes: FileNotes) -> list[Row]:
    """A row for each of its games. Most rows are one game, and stay as they are."""
    if row.error:
        return [row]
    try:
        if not row.values.keys().isdisjoint(GAME_SCORES):
            return _games_in_columns(row, notes) or [row]
        return ("score" in row.values and _games_in_one_cell(row)) or [row]
    except Unreadable as error:
        row.error = error
        return [row]


def _games_in_one_cell(row: Row) -> list[Row]:
    written = row.values["score"]
    if isinstance(written, list) and all(isinstance(game, str | list) for game in written):
        # As a log has them: `["11-2", "9-11"]` or `[[11, 2], [9, 11]]`.
        written = " ".join(
            game if isinstance(game, str) else "-".join(map(str, game)) for game in written
        )
    if not isinstance(written, str):
        return []
    marked = without_mark(written)
    scores = scores_in(marked.rest)
    if not scores or len(sides_of(row)) != 2:
        return []
    scores[-1] = f"{scores[-1]} {marked.word}".strip()
    _check_total(row, scores, _points_in_columns(row))
    return _rows_of_games(row, [_Game("score", score) for score in scores])


def _games_in_columns(row: Row, notes: FileNotes) -> list[Row]:
    total = _points_in_columns(row) or bare_score(str(row.values.get("score", "")))
    games = []
    for field, written in row.filled(*GAME_SCORES).items():
        text = str(written)
        if total and not without_mark(text).word and not _SCORE.search(text):
            # Such as an `x` that says that there was a decider.
            notes.unread(row.set_aside(field))
        else:
            games.append(_Game(field, text))
    if not games:
        return []
    if total and row.values.keys().isdisjoint(_FIRST_GAMES):
        # The usual columns have the first game, as beside a `Rivincita`.
        return _rows_of_games(row, [_Game("score", format_score(total)), *games])
    _check_total(row, [game.score for game in games], total)
    return _rows_of_games(row, games)


def _points_in_columns(row: Row) -> list[int] | None:
    return bare_score("-".join(map(str, row.filled(*POINTS).values())))


def _check_total(row: Row, scores: Sequence[str], total: list[int] | None) -> None:
    """Beside its games, a match's score is how many each side won, or the sum of their points."""
    sums = [sum(points) for points in zip(*_points_of(scores), strict=True)]
    if total and total not in (_games_won(scores), sums):
        message = tr(
            "the score says {score}, but the games are {games}",
            score=format_score(total),
            games=", ".join(scores),
        )
        hint = tr("if the points are a league's, give their columns another heading")
        raise Unreadable(Code.BAD_RECORD, message, hint, "score" if row.has("score") else POINTS[0])


def _rows_of_games(row: Row, games: Sequence[_Game]) -> list[Row]:
    last = games[-1]
    # An id is one game's. Kept on these, it would hold a game that a correction takes away.
    for field, label in row.filled("game", "id").items():
        if len(games) > 1 and (field == "id" or label_is_an_id(str(label))):
            row.set_aside(field)
    shared = {
        field: without_side_mark(written) if field in SIDES else written
        for field, written in row.values.items()
        if field not in (*_TOTAL_FIELDS, *GAME_SCORES, *_OF_THE_ENDING, *_OF_THE_WINNER)
    }
    deciding = _deciding_game(row, games)
    if deciding is None:
        _check_winner_of_level_match(row, games)
    rows = []
    for number, game in enumerate(games, 1):
        values = {**shared, "score": game.score}
        # A walkover may be written as several games, such as 11-0 11-0.
        is_part_of_ending = game is last or _is_same_shutout(game, last)
        if is_part_of_ending:
            values |= {**row.filled(*_OF_THE_ENDING, *SIDES), "score": last.score}
        if game is deciding:
            values |= row.filled(*_OF_THE_WINNER)
        if is_stage(leg := row.layout.heading_of(game.field)):
            values.setdefault("stage", leg)
        layout = row.layout.with_column_as("score", game.field)
        extra = row.extra if is_part_of_ending else {}
        rows.append(replace(row, values=values, extra=extra, layout=layout, game_of_match=number))
    return rows


def _check_winner_of_level_match(row: Row, games: Sequence[_Game]) -> None:
    """No game can hold that claim. So it must be what the points give anyway."""
    first, second = map(sum, zip(*_points_of(game.score for game in games), strict=True))
    for field, written in row.filled(*_OF_THE_WINNER).items():
        side = side_named(written, sides_of(row), by_place=True)
        is_first = (side == 0) == (field == "winner")
        if side is not None and (first == second or is_first != (first > second)):
            message = tr("each side won as many games, and the points do not give this winner")
            hint = tr("add a row for what decided the match, with only its winner")
            raise Unreadable(Code.BAD_RECORD, message, hint, field)
        row.set_aside(field)


def _is_same_shutout(game: _Game, last: _Game) -> bool:
    points = _points_of([game.score])
    return bool(points) and 0 in points[0] and points == _points_of([last.score])


def _deciding_game(row: Row, games: Sequence[_Game]) -> _Game | None:
    """One that the match's winner must have won, to check that claim. None if they are level."""
    last = games[-1]
    first, second = _games_won(game.score for game in games)
    if says_one_gave_up(row) or without_mark(last.score).word or first == second == 0:
        return last
    if first == second:
        return None
    of_leader = [1, 0] if first > second else [0, 1]
    return next(game for game in reversed(games) if _games_won([game.score]) == of_leader)
