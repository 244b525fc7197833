"""The flags for a log or a sheet of results.

The referee can check little of a result, so a wrong proposal would store wrong winners. In
doubt there is none.
"""

import re
from collections.abc import Sequence
from itertools import combinations

from scopa_logs.notation.formats.log.keys import names_an_id
from scopa_logs.notation.input.fields import POINTS, SIDES, heading_of, simplified
from scopa_logs.notation.normalize import as_whole_number
from scopa_logs.notation.typed_values import bare_score
from scopa_logs.replay.proposal.paths import Columns, Table, columns_of, date_paths, is_side
from scopa_logs.replay.proposal.trial import Proposal, Trials

_HIGHEST_SCORE = 200
_LOWEST_WINNING_SCORE = 5
_WORD_FOR_POINTS = re.compile("scores?|points|pts|punteggio|punti")
_WINNER = re.compile("winner|vincitore")
_OPPONENTS = (
    {"home", "away"}, {"host", "guest"}, {"winner", "loser"}, {"casa", "ospiti"}, {"casa", "fuori"},
    {"vincitore", "perdente"}, {"noi", "loro"}, {"player", "opponent"},
)  # fmt: skip
_OWN_FIELDS = ("points", "score", "side", "player", "players", *POINTS, *SIDES)


def for_results(tables: Sequence[Table], trials: Trials) -> Proposal | None:
    for table in sorted(tables, key=len, reverse=True):
        # Not a row of totals, or a game that is yet to be played.
        widest = max((len(row.own) for row in table), default=0)
        columns = columns_of([row for row in table if len(row.own) == widest])
        paths = _result_paths(columns)
        if not paths:
            continue
        names_sides = paths.keys() & {"players", SIDES[0]}
        proposal = Proposal(paths, {} if names_sides else dict(zip(SIDES, "AB", strict=False)))
        for path in date_paths(columns)[:1]:
            proposal = proposal.with_column("date", path)
        verdict = trials.verdict(proposal)
        if verdict.games and verdict.broken <= verdict.games // 10:
            return proposal
    return None


def _result_paths(all_columns: Columns) -> dict[str, str]:
    """By field. The sides are left out if the sample names none."""
    others = {*date_paths(all_columns), *filter(names_an_id, all_columns)}
    columns = {
        path: column
        for path, column in all_columns.items()
        if path not in others and not _has_other_field(path)
    }
    points = _points_paths(columns)
    sides = _side_paths(columns, points) if points else None
    if sides is None:
        return {}
    paths = {"players": sides[0]} if len(sides) == 1 else dict(zip(SIDES, sides, strict=False))
    paths |= {"score": points[0]} if len(points) == 1 else dict(zip(POINTS, points, strict=False))
    return _id_path(all_columns) | paths


def _has_other_field(path: str) -> bool:
    heading = heading_of(path, ())
    return heading is not None and heading.field not in _OWN_FIELDS


def _id_path(columns: Columns) -> dict[str, str]:
    for path, column in columns.items():
        if names_an_id(path) and len(set(map(str, column))) == len(column):
            return {"game": path}
    return {}


def _points_paths(columns: Columns) -> list[str]:
    """One path for each side, or one of whole scores."""
    numbers = [path for path, column in columns.items() if _are_points(column)]
    named = [path for path in numbers if _WORD_FOR_POINTS.search(simplified(path))]
    paths = named if 2 <= len(named) <= len(POINTS) else numbers
    if (len(paths) == 2 or paths == named) and _has_winners([columns[path] for path in paths]):
        return paths
    scores = [path for path, column in columns.items() if all(map(_is_score, column))]
    return scores if len(scores) == 1 else []


def _side_paths(columns: Columns, points: Sequence[str]) -> list[str] | None:
    """In the order of `points`, or one path of all the players. None if that is not plain."""
    names = [path for path, column in columns.items() if all(map(is_side, column))]
    by_stem = {_stem(path): path for path in names}
    matched = [by_stem.get(_stem(path), "") for path in points]
    if len(points) > 1 and all(matched):
        return matched

    # Two sides, a winner and a place, at the most.
    if len(names) > 4:
        return None
    pairs = [list(pair) for pair in combinations(names, 2) if _are_opponents(*pair, columns)]
    if len(pairs) > 1:
        names = [path for path in names if not _WINNER.search(simplified(path))]
        pairs = [pair for pair in pairs if set(pair) <= set(names)]
    if len(names) > 3 or len(pairs) > 1 or len(points) > 2:
        return None
    if pairs:
        return pairs[0]
    lists = [path for path in names if isinstance(columns[path][0], list)]
    # A text that changes from row to row may be a name, and must not give way to A and B.
    may_be_names = any(len(set(map(str, columns[path]))) > 1 for path in names if path not in lists)
    return None if len(lists) > 2 or (may_be_names and not lists) else lists


def _stem(path: str) -> str:
    """What `homeScore` and `home_name` have in common."""
    return re.sub("names?|nome", "", _WORD_FOR_POINTS.sub("", simplified(path)))


def _are_opponents(one: str, other: str, columns: Columns) -> bool:
    """By their names, or since someone stands now in the one and now in the other."""
    stems = _stem(one), _stem(other)
    if set(stems) in _OPPONENTS or (stems[0][:-1] == stems[1][:-1] and stems[0] != stems[1]):
        return True
    return not set(map(str, columns[one])).isdisjoint(map(str, columns[other]))


def _numbers(column: Sequence[object]) -> list[int]:
    numbers = [as_whole_number(value) for value in column]
    return [number for number in numbers if type(number) is int]


def _are_points(column: Sequence[object]) -> bool:
    numbers = _numbers(column)
    is_counter = len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1))
    are_in_range = all(0 <= number <= _HIGHEST_SCORE for number in numbers)
    return len(numbers) == len(column) and are_in_range and not is_counter


def _has_winners(columns: Sequence[Sequence[object]]) -> bool:
    rows = zip(*map(_numbers, columns), strict=True)
    return len(columns) > 1 and all(max(row) >= _LOWEST_WINNING_SCORE for row in rows)


def _is_score(written: object) -> bool:
    text = " ".join(map(str, written)) if isinstance(written, list) else str(written)
    points = bare_score(text) or []
    is_whole = len(points) == 2 or (isinstance(written, list) and len(points) > 2)
    return is_whole and _LOWEST_WINNING_SCORE <= max(points) <= _HIGHEST_SCORE
