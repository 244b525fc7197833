"""Telling which paths of a sample hold the players, the game and the date."""

import re
from collections.abc import Sequence
from itertools import groupby

from scopa_logs.game.cards import NAMES
from scopa_logs.game.rules import PRESETS
from scopa_logs.notation import limits
from scopa_logs.notation.dates import read_date
from scopa_logs.notation.formats.log.key_names import NAME_OF_THE_GAME, names_a_game, names_an_id
from scopa_logs.notation.formats.log.samples import SampleRow, paths_in
from scopa_logs.notation.input.fields import simplified
from scopa_logs.notation.normalize import as_whole_number
from scopa_logs.notation.problems import Unreadable

# By path: a value for each row, or None.
Columns = dict[str, list[object]]

_TURNS_LOOKED_AT = 24
_SHORTEST_ROUND = 30
# Without such a name, a long number may as well be a seed.
_NAME_OF_A_TIME = re.compile(r"date|time|when|start|creat|played|ts$|at$|epoch")


def columns_of(rows: Sequence[SampleRow]) -> Columns:
    """The rows' own paths, and then those around them."""
    paths = paths_in([*(row.own for row in rows), *(row.enclosing for row in rows[:1])])
    return {path: [row.own.get(path, row.enclosing.get(path)) for row in rows] for path in paths}


def player_paths(columns: Columns) -> dict[str, str]:
    """The path whose values take turns, and if those are seats' numbers, the list of names."""
    taking_turns = [path for path, column in columns.items() if _seats_in(column)]
    if not taking_turns:
        return {}
    # Among four in pairs the sides take turns too. A name says more than a number.
    path = max(taking_turns, key=lambda path: (_seats_in(columns[path]), is_name(columns[path][0])))
    if not is_name(columns[path][0]):
        for other, (names, *_) in columns.items():
            is_list = isinstance(names, list) and len(names) == _seats_in(columns[path])
            if is_list and is_side(names):
                return {"player": path, "players": other}
    return {"player": path}


def _seats_in(column: Sequence[object]) -> int:
    """How many values take turns in a column, or 0."""
    turns = column[:_TURNS_LOOKED_AT]
    if not all(type(turn) in (str, int) for turn in turns):
        return 0
    seats = len(set(turns))
    in_turn = all(turn == turns[index % seats] for index, turn in enumerate(turns))
    is_seen_again = len(turns) > seats or all(map(is_name, turns))
    return seats if 2 <= seats <= 4 and in_turn and is_seen_again else 0


def game_path(columns: Columns, is_flat: bool) -> dict[str, str]:
    """The path whose value stays for a whole game, and never comes back."""
    ranked = []
    for path, column in columns.items():
        if not all(type(value) in (str, int) for value in column) or _is_date(path, column[0]):
            continue
        if NAME_OF_THE_GAME.fullmatch(simplified(str(column[0]))):
            continue
        labels = [label for label, _ in groupby(column)]
        plays_each = len(column) / len(labels)
        if len(set(labels)) < len(labels) or plays_each < min(_SHORTEST_ROUND, len(column)):
            continue
        spans_rounds = plays_each > len(NAMES)
        if spans_rounds or len(labels) == 1:
            is_likely = names_an_id(path) or len(labels) > 1
        else:
            counts_rounds = all(isinstance(as_whole_number(label), int) for label in labels)
            is_likely = names_a_game(path) or (is_flat and not counts_rounds)
        if is_likely:
            ranked.append((names_a_game(path), spans_rounds, len(labels), path))
    return {"game": max(ranked)[-1]} if ranked else {}


def date_and_rules_paths(columns: Columns) -> dict[str, str]:
    paths: dict[str, str] = {}
    for path, (first, *_) in columns.items():
        if _is_date(path, first):
            paths.setdefault("date", path)
        elif isinstance(first, str) and first.lower() in PRESETS:
            paths.setdefault("rules", path)
    return paths


def _is_date(path: str, written: object) -> bool:
    text = str(written)
    if text.isdecimal() and not _NAME_OF_A_TIME.search(simplified(path)):
        return False
    try:
        read_date(text, lambda: "dmy")
    except Unreadable:
        return False
    # Not a version such as 1.2.10.
    return len(text) >= 8 and isinstance(written, str | int)


def is_name(written: object) -> bool:
    is_text = isinstance(written, str) and len(written) <= limits.NAME_LENGTH
    return is_text and str(written)[:1].isalpha()


def is_side(written: object) -> bool:
    if isinstance(written, list):
        return bool(written) and all(map(is_name, written))
    return is_name(written)
