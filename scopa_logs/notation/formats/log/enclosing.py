"""What the objects around a list of rows say of it: its fields, and which game it belongs to."""

from collections.abc import Sequence
from typing import NamedTuple

from scopa_logs.game.cards import NAMES
from scopa_logs.notation.formats.log.key_names import names_an_id
from scopa_logs.notation.formats.log.keys import JsonObject, Keys
from scopa_logs.notation.formats.log.nesting import Games, RowList
from scopa_logs.notation.input.fields import POINTS, simplified
from scopa_logs.notation.rows.layout import Kind
from scopa_logs.notation.rows.row import PLAY_FIELDS

# These are a row's own. No enclosing object gives them.
_OF_ONE_ROW = {*PLAY_FIELDS, *POINTS, "score"} - {"player", "table"}


class Context(NamedTuple):
    # By field.
    values: dict[str, object]
    # As `Games.node_of` gives it.
    game: object


class _Known(NamedTuple):
    values: dict[str, object]
    # Its key that is named like an id, if it has one.
    id_key: str | None


class Enclosing:
    """For the lists of one JSON value."""

    def __init__(self, lists: Sequence[RowList], keys: Keys) -> None:
        self._games = Games(lists)
        self._keys = keys
        # By `id`. One object may enclose very many lists.
        self._known: dict[int, _Known] = {}

    def context_of(self, rows: RowList) -> Context:
        """The nearest object that has a field gives it."""
        values: dict[str, object] = {}
        objects = rows.enclosing_objects()
        naming_object = objects[0] if objects and "game" in self._keys.constants else None
        for node in objects:
            own_values = self._known_of(node).values
            values |= own_values
            if "game" in own_values:
                naming_object = node
        values |= self._keys.constants
        game = self._games.node_of(rows, naming_object, has_round_label="round" in values)
        may_find_id = self._keys.kind is Kind.PLAYS and not self._keys.is_named_by_user("game")
        if objects and naming_object is None and may_find_id:
            return self._with_id(rows, Context(values, game))
        return Context(values, game)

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
        return Context(
            context.values | {"game": owner[id_key]}, None if is_one_round else context.game
        )

    def _known_of(self, node: JsonObject) -> _Known:
        if id(node) not in self._known:
            fields = self._keys.fields_of([node]).of_first()
            values = {field: held for field, held in fields.items() if field not in _OF_ONE_ROW}
            self._known[id(node)] = _Known(values, _id_key(node))
        return self._known[id(node)]


def _id_key(node: JsonObject) -> str | None:
    keys = [key for key, held in node.items() if type(held) in (str, int) and names_an_id(key)]
    # `game` itself has been looked at, and was no id.
    return next((key for key in keys if simplified(key) != "game"), None)
