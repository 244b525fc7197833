"""What the objects around a list of rows say of it: its fields, and which game it belongs to."""

from collections.abc import Sequence
from typing import NamedTuple

from scopa_logs.game.cards import NAMES
from scopa_logs.notation.formats.log.keys import JsonObject, Keys, names_an_id
from scopa_logs.notation.formats.log.nesting import Games, RowList
from scopa_logs.notation.input.fields import POINTS, simplified
from scopa_logs.notation.rows.layout import Kind
from scopa_logs.notation.rows.row import PLAY_FIELDS

# These are a row's own. No enclosing object gives them.
_OF_ONE_ROW = {
    Kind.PLAYS: set(PLAY_FIELDS) - {"player", "table"},
    Kind.RESULTS: {"note", "score", *POINTS},
}


class Context(NamedTuple):
    # By field.
    values: dict[str, object]
    # As `Games.node_of` gives it.
    game: object
    # What gave no field, and holds no rows.
    others: dict[str, object]


class _Known(NamedTuple):
    values: dict[str, object]
    # Its key that is named like an id, if it has one.
    id_key: str | None
    others: dict[str, object]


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
        others: dict[str, object] = {}
        objects = rows.enclosing_objects()
        naming_object = objects[0] if objects and "game" in self._keys.constants else None
        for node in objects:
            known = self._known_of(node)
            values |= known.values
            others |= known.others
            if "game" in known.values:
                naming_object = node
        values |= self._keys.constants
        game = self._games.node_of(rows, naming_object, has_round_label="round" in values)
        may_find_id = self._keys.kind is Kind.PLAYS and not self._keys.options.names("game")
        if objects and naming_object is None and may_find_id:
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
            field: held for field, held in fields.of_first().items() if field not in of_one_row
        }
        if POINTS[0] in values and self._games.holds_several_rounds(node):
            values["game result"] = [values.pop(field) for field in POINTS if field in values]
        others = {
            key: held
            for key, held in node.items()
            if key in fields.other_keys and held is not None and not self._games.holds_rows(held)
        }
        return _Known(values, _id_key(node), others)


def _id_key(node: JsonObject) -> str | None:
    keys = [key for key, held in node.items() if type(held) in (str, int) and names_an_id(key)]
    # `game` itself has been looked at, and was no id.
    return next((key for key in keys if simplified(key) != "game"), None)
