"""The lists of rows in a JSON value, at any depth, and what the objects around a list say of it.

>>> game = {"hands": [{"turns": [{"card": "7D"}]}, {"turns": []}]}
>>> found = find_lists(game, is_row=lambda node: isinstance(node, dict) and "card" in node)
>>> [rows.path for rows in found.lists], [item.path for item in found.without_rows]
(['hands.0.turns'], ['hands.1'])
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scopa_logs.game.cards import NAMES
from scopa_logs.notation.cards.spellings import spelling_of
from scopa_logs.notation.formats.log.keys import JsonObject, Keys, joined, names_an_id
from scopa_logs.notation.input.fields import POINTS, simplified
from scopa_logs.notation.rows.layout import SheetKind
from scopa_logs.notation.rows.row import PLAY_FIELDS

# Counts of rows, with room for a few that hold no card.
_MOST_IN_A_DEAL = 16
_FEWEST_IN_A_ROUND = 30
_FEWEST_IN_SEVERAL_ROUNDS = 60
_CONTAINERS = frozenset({dict, list})
# Fields that belong to a single row, and so are never taken from an enclosing object.
_OF_ONE_ROW = {
    SheetKind.PLAYS: set(PLAY_FIELDS) - {"player", "table"},
    SheetKind.RESULTS: {"note", "score", *POINTS},
}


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


class GameFinder:
    """Which of a value's lists belong to one game, as far as their nesting shows."""

    def __init__(self, lists: Sequence[RowList]) -> None:
        # By `id(node)`: how many lists of rows an object or a list holds.
        self._list_counts = Counter(id(node) for rows in lists for node in rows.around)
        # By `id(node)`: how many rows it holds. The lists of rows themselves are counted too.
        self._row_counts = Counter({id(rows.items): len(rows.items) for rows in lists})
        for rows in lists:
            for node in rows.around:
                self._row_counts[id(node)] += len(rows.items)
        self._are_deals = len(lists) > 1 and all(
            len(rows.items) <= _MOST_IN_A_DEAL for rows in lists
        )

    def holds_rows(self, node: object) -> bool:
        return id(node) in self._row_counts

    def holds_several_rounds(self, node: object) -> bool:
        return self._row_counts[id(node)] >= _FEWEST_IN_SEVERAL_ROUNDS

    def game_node_of(
        self, rows: RowList, object_with_game_field: object, has_round_label: bool
    ) -> object:
        """The object or list that stands for a list's game. None where only labels can tell.

        Usually it is the nearest container. In `{"hands": [{"turns": […]}, {"turns": […]}]}`,
        where each `turns` is a round, it is the list `hands`.
        """
        is_whole_game = len(rows.items) >= _FEWEST_IN_SEVERAL_ROUNDS
        # Innermost first.
        containers = [node for node in reversed(rows.around) if self._is_container(node)]
        if self._are_deals and containers:
            # Each list is a deal, so the nearest container is a round. Skip that container, and
            # any object that only wraps it.
            lists_in_round = self._list_counts[id(containers[0])]
            containers = [
                node
                for node in containers[1:]
                if isinstance(node, list) or self._list_counts[id(node)] > lists_in_round
            ]
        if object_with_game_field is not None:
            # If that object is just one round, the next object may go on with the same game.
            is_one_round = not any(
                self._is_within(node, object_with_game_field, rows) for node in containers
            )
            return None if is_one_round and not is_whole_game else object_with_game_field
        if is_whole_game or not rows.around:
            return rows.items
        if containers:
            return containers[0]
        return None if has_round_label else rows.around[0]

    def _is_container(self, node: object) -> bool:
        """Whether it is a JSON array, or an object that holds several lists of rows."""
        return isinstance(node, list) or self._list_counts[id(node)] > 1

    def _is_within(self, node: object, outer: object, rows: RowList) -> bool:
        depths = [id(each) for each in rows.around]
        return depths.index(id(node)) >= depths.index(id(outer))


class Context(NamedTuple):
    # By field.
    values: dict[str, object]
    # As `GameFinder.game_node_of` gives it.
    game: object
    # What gave no field, and holds no rows.
    others: dict[str, object]


class _Known(NamedTuple):
    values: dict[str, object]
    # Its key that is named like an id, if it has one.
    id_key: str | None
    others: dict[str, object]


class Enclosing:
    """What the objects around each list of rows say of it, within one JSON value."""

    def __init__(self, lists: Sequence[RowList], keys: Keys) -> None:
        self._game_finder = GameFinder(lists)
        self._keys = keys
        # By `id(node)`. One object may enclose very many lists.
        self._known: dict[int, _Known] = {}

    def context_of(self, rows: RowList) -> Context:
        """The nearest object that has a field gives it."""
        values: dict[str, object] = {}
        others: dict[str, object] = {}
        objects = rows.enclosing_objects()
        object_with_game_field = objects[0] if objects and "game" in self._keys.constants else None
        for node in objects:
            known = self._known_of(node)
            values |= known.values
            others |= known.others
            if "game" in known.values:
                object_with_game_field = node
        values |= self._keys.constants
        game = self._game_finder.game_node_of(
            rows, object_with_game_field, has_round_label="round" in values
        )
        may_find_id = self._keys.kind is SheetKind.PLAYS and not self._keys.options.names("game")
        if objects and object_with_game_field is None and may_find_id:
            return self._with_id(rows, Context(values, game, others))
        return Context(values, game, others)

    def _with_id(self, rows: RowList, context: Context) -> Context:
        """With the `id` of the game's object as its `game`. A round's object may have one too."""
        nearest = rows.enclosing_objects()[-1]
        known = self._known_of(nearest)
        # A round has no date and no players of its own.
        is_a_game = known.id_key and known.values.keys() & {"date", "players"}
        owner = nearest if is_a_game else rows.object_of(context.game)
        id_key = self._known_of(owner).id_key if owner else None
        if owner is None or id_key is None:
            return context
        is_one_round = owner is nearest and len(rows.items) <= len(NAMES)
        context.others.pop(id_key, None)
        values = context.values | {"game": owner[id_key]}
        return Context(values, None if is_one_round else context.game, context.others)

    def _known_of(self, node: JsonObject) -> _Known:
        if id(node) not in self._known:
            self._known[id(node)] = self._read(node)
        return self._known[id(node)]

    def _read(self, node: JsonObject) -> _Known:
        fields, of_one_row = self._keys.fields_of([node]), _OF_ONE_ROW[self._keys.kind]
        values = {
            field: value for field, value in fields.of_first().items() if field not in of_one_row
        }
        if POINTS[0] in values and self._game_finder.holds_several_rounds(node):
            values["game result"] = [values.pop(field) for field in POINTS if field in values]
        others = {
            key: value
            for key, value in node.items()
            if key in fields.other_keys
            and value is not None
            and not self._game_finder.holds_rows(value)
        }
        return _Known(values, _id_key(node), others)


def _id_key(node: JsonObject) -> str | None:
    keys = [key for key, value in node.items() if type(value) in (str, int) and names_an_id(key)]
    # `game` itself has been looked at, and was no id.
    return next((key for key in keys if simplified(key) != "game"), None)
