"""Finding the lists of rows in a JSON value, at any depth.

>>> game = {"hands": [{"turns": [{"card": "7D"}]}, {"turns": []}]}
>>> found = find_lists(game, is_row=lambda node: isinstance(node, dict) and "card" in node)
>>> [rows.path for rows in found.lists], [item.path for item in found.without_rows]
(['hands.0.turns'], ['hands.1'])
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scopa_logs.notation.cards.spellings import spelling_of
from scopa_logs.notation.formats.log.keys import JsonObject
from scopa_logs.notation.formats.log.paths import joined

# Counts of rows, with room for a few that hold no card.
_MOST_IN_A_DEAL = 16
_FEWEST_IN_A_ROUND = 30
_FEWEST_IN_SEVERAL_ROUNDS = 60
_CONTAINERS = frozenset({dict, list})


class RowList(NamedTuple):
    items: list[object]
    path: str
    # The objects and lists around it, the outermost first.
    around: tuple[object, ...]

    def enclosing_objects(self) -> list[JsonObject]:
        return [node for node in self.around if isinstance(node, dict)]

    def object_of(self, game: object) -> JsonObject | None:
        """The innermost object that is `game` or holds it. With None, the innermost of all."""
        outward = [self.items, *reversed(self.around)]
        start = next((index for index, node in enumerate(outward) if node is game), 0)
        return next((node for node in outward[start:] if isinstance(node, dict)), None)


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
            if type(child) in _CONTAINERS:
                _search(child, joined(path, key), (*around, node), is_row, found)
        return
    if not isinstance(node, list) or _CONTAINERS.isdisjoint(map(type, node)):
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


def long_list_in(node: object, path: str) -> str | None:
    """The path of the first list that has enough objects to be a round."""
    if isinstance(node, list):
        objects = [item for item in node if isinstance(item, dict) and not spelling_of(item)]
        if len(objects) >= _FEWEST_IN_A_ROUND:
            return path
    if not isinstance(node, dict | list):
        return None
    children = node.items() if isinstance(node, dict) else enumerate(node)
    found = (long_list_in(child, joined(path, step)) for step, child in children)
    return next((each for each in found if each is not None), None)


class Games:
    """Which of a value's lists belong to one game, as far as their nesting shows."""

    def __init__(self, lists: Sequence[RowList]) -> None:
        # By `id` of an object or a list: how many lists of rows it holds.
        self._counts = Counter(id(node) for rows in lists for node in rows.around)
        # And how many rows. A list of rows is here too.
        self._rows = Counter({id(rows.items): len(rows.items) for rows in lists})
        for rows in lists:
            for node in rows.around:
                self._rows[id(node)] += len(rows.items)
        self._are_deals = len(lists) > 1 and all(
            len(rows.items) <= _MOST_IN_A_DEAL for rows in lists
        )

    def holds_rows(self, node: object) -> bool:
        return id(node) in self._rows

    def holds_several_rounds(self, node: object) -> bool:
        return self._rows[id(node)] >= _FEWEST_IN_SEVERAL_ROUNDS

    def node_of(self, rows: RowList, naming_object: object, has_round_label: bool) -> object:
        """The object or list that stands for a list's game. None where only labels can tell.

        `naming_object` is the one that gives the `game`, if any does.
        """
        is_whole_game = len(rows.items) >= _FEWEST_IN_SEVERAL_ROUNDS
        gathering = [node for node in reversed(rows.around) if self._gathers_lists(node)]
        if self._are_deals and gathering:
            # The nearest is then a round, as are the objects that hold no more than it does.
            in_round = self._counts[id(gathering[0])]
            gathering = [
                node
                for node in gathering[1:]
                if isinstance(node, list) or self._counts[id(node)] > in_round
            ]
        if naming_object is not None:
            # If it is just one round, the next may go on with the same game.
            is_one_round = not any(self._is_within(node, naming_object, rows) for node in gathering)
            return None if is_one_round and not is_whole_game else naming_object
        if is_whole_game or not rows.around:
            return rows.items
        if gathering:
            return gathering[0]
        return None if has_round_label else rows.around[0]

    def _gathers_lists(self, node: object) -> bool:
        return isinstance(node, list) or self._counts[id(node)] > 1

    def _is_within(self, node: object, outer: object, rows: RowList) -> bool:
        depths = [id(each) for each in rows.around]
        return depths.index(id(node)) >= depths.index(id(outer))
