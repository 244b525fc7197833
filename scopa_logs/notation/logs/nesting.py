"""Finding the lists of rows in a JSON value, at any depth.

>>> game = {"hands": [{"turns": [{"card": "7D"}]}, {"turns": []}]}
>>> found = find_lists(game, is_row=lambda node: isinstance(node, dict) and "card" in node)
>>> [rows.path for rows in found.lists], [item.path for item in found.without_rows]
(['hands.0.turns'], ['hands.1'])
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from scopa_logs.notation.logs.keys import JsonObject
from scopa_logs.notation.logs.paths import joined


class RowList(NamedTuple):
    items: list[object]
    path: str
    # The objects and lists around it, the outermost first.
    around: tuple[object, ...]

    def enclosing_objects(self) -> list[JsonObject]:
        return [node for node in self.around if isinstance(node, dict)]


class Item(NamedTuple):
    node: object
    path: str


@dataclass
class Found:
    lists: list[RowList] = field(default_factory=list)
    # Items that hold no rows, in a list whose other items do.
    without_rows: list[Item] = field(default_factory=list)


def find_lists(value: object, is_row: Callable[[object], bool]) -> Found:
    """A list of rows has at least one item that `is_row`. It is searched no further."""
    found = Found()
    _search(value, "", (), is_row, found)
    return found


def _search(
    node: object,
    path: str,
    around: tuple[object, ...],
    is_row: Callable[[object], bool],
    found: Found,
) -> None:
    if isinstance(node, dict):
        for key, child in node.items():
            if isinstance(child, dict | list):
                _search(child, joined(path, key), (*around, node), is_row, found)
        return
    if not isinstance(node, list) or not any(isinstance(item, dict | list) for item in node):
        return
    if any(map(is_row, node)):
        found.lists.append(RowList(node, path, around))
        return

    without_rows = []
    for index, item in enumerate(node):
        count = len(found.lists)
        _search(item, joined(path, index), (*around, node), is_row, found)
        if len(found.lists) == count:
            without_rows.append(Item(item, joined(path, index)))
    if len(without_rows) < len(node):
        found.without_rows += without_rows
