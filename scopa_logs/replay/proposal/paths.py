"""The start of an unknown file as tables of paths and values, to look for fields in."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from scopa_logs.notation import limits
from scopa_logs.notation.cards.spellings import spelling_of
from scopa_logs.notation.dates import read_date
from scopa_logs.notation.formats.log.keys import joined
from scopa_logs.notation.input.fields import simplified
from scopa_logs.notation.problems import Unreadable

# These bound the work on a file that is no record at all.
_MOST_SHAPES = 50
_MOST_PATHS = 100
_DEEPEST_PATH = 4
_LONGEST_TUPLE = 4
_LONGEST_CARD_LIST = 20
# Without such a name, a long number may as well be a seed.
_NAME_OF_A_TIME = re.compile(r"date|time|when|start|creat|played|ts$|at$|epoch")


class SampleRow(NamedTuple):
    own: Mapping[str, object]
    # Of the objects around it. The nearest that has a path gives it, as when the file is read.
    enclosing: Mapping[str, object]


# The objects of all the lists that stand at one place, such as every `hands.N.turns`.
Table = list[SampleRow]
# By path: a value for each row, or None.
Columns = dict[str, list[object]]


def tables_in(values: Iterable[object]) -> dict[str, Table]:
    """By place. That of the values themselves is the empty text."""
    tables: defaultdict[str, Table] = defaultdict(list)
    for value in values:
        _add_list(value if isinstance(value, list) else [value], "", {}, tables)
    return dict(tables)


def _add_list(
    items: list[object], place: str, enclosing: Mapping[str, object], tables: dict[str, Table]
) -> None:
    if place not in tables and len(tables) >= _MOST_SHAPES:
        return
    for item in items:
        if isinstance(item, list):
            _add_list(item, joined(place, "*"), enclosing, tables)
        elif isinstance(item, dict) and not spelling_of(item):
            own = _paths_of(item)
            tables[place].append(SampleRow(own, enclosing))
            _add_lists_within(item, place, {**enclosing, **own}, tables)


def _add_lists_within(
    node: Mapping[str, object],
    place: str,
    enclosing: Mapping[str, object],
    tables: dict[str, Table],
) -> None:
    for key, child in node.items():
        if isinstance(child, list):
            # Not the paths that lead into this very list.
            around = {
                path: held for path, held in enclosing.items() if not path.startswith(f"{key}.")
            }
            _add_list(child, joined(place, key), around, tables)
        elif isinstance(child, dict) and _has_containers(child):
            _add_lists_within(child, joined(place, "*"), {**enclosing, **_paths_of(child)}, tables)


def _has_containers(node: Mapping[str, object]) -> bool:
    return any(isinstance(child, dict | list) for child in node.values())


def _paths_of(node: Mapping[str, object]) -> dict[str, object]:
    paths: dict[str, object] = {}
    for key, child in node.items():
        _add_paths(child, key, paths, depth=1)
    return paths


def _add_paths(node: object, path: str, paths: dict[str, object], depth: int) -> None:
    if node is None or len(paths) >= _MOST_PATHS or depth > _DEEPEST_PATH:
        return
    if not isinstance(node, dict | list) or spelling_of(node):
        paths[path] = node
    elif isinstance(node, dict):
        for key, child in node.items():
            _add_paths(child, joined(path, key), paths, depth + 1)
    elif all(isinstance(item, dict) and not spelling_of(item) for item in node) and node:
        _add_paths_of_each(node, path, paths)
    else:
        paths[path] = node
        # Such as a card and what it takes.
        if len(node) <= _LONGEST_TUPLE and len({type(item) for item in node}) > 1:
            for index, child in enumerate(node):
                _add_paths(child, joined(path, index), paths, depth + 1)


def _add_paths_of_each(
    objects: list[dict[str, object]], path: str, paths: dict[str, object]
) -> None:
    """As in `won.id`, for cards that each have an object of their own."""
    if len(objects) <= _LONGEST_CARD_LIST:
        for key in objects[0]:
            paths[joined(path, key)] = [each.get(key) for each in objects]


def columns_of(rows: Sequence[SampleRow]) -> Columns:
    """The rows' own paths, and then those around them."""
    holders = [*(row.own for row in rows), *(row.enclosing for row in rows[:1])]
    paths = list(dict.fromkeys(path for holder in holders for path in holder))[:_MOST_PATHS]
    return {path: [row.own.get(path, row.enclosing.get(path)) for row in rows] for path in paths}


def date_paths(columns: Columns) -> list[str]:
    return [path for path, column in columns.items() if _is_date(path, column[0])]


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
    return is_text and any(character.isalpha() for character in str(written))


def is_side(written: object) -> bool:
    if isinstance(written, list):
        return bool(written) and all(map(is_name, written))
    return is_name(written)
