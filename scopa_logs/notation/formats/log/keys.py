"""Which keys of a log's objects give which fields: the paths that the user named, or usual keys.

>>> value_at({"chosen": [25, [1, 13]]}, "chosen.0"), value_at({"a.b": 1, "a": {"b": 2}}, "a.b")
(25, 1)
>>> value_at({"won": [{"id": "4B"}, {"id": "3S"}]}, "won.id")
['4B', '3S']
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from scopa_logs.notation.input.fields import (
    GAME_SCORES,
    POINTS,
    POINTS_BY_OUTCOME,
    SIDES,
    STAGE_FIELDS,
    NamesPerCell,
    heading_of,
    simplified,
)
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.rows.layout import FIELDS_OF, SheetKind
from scopa_logs.notation.stages import is_stage

JsonObject = Mapping[str, object]

# A program has its own uses for many of our words, such as `deck` for the cards left in it. So
# a usual key counts only if its value is of the right type.
_TEXT_OR_NUMBER = (str, int, float)
_TYPES_BY_FIELD: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("move", "time", "deck", "note"), (str,)),
    **dict.fromkeys(("table", "table after", "hand", "players"), (str, list)),
    **dict.fromkeys(("card", "take", "round score", "game result"), (object,)),
    **dict.fromkeys(SIDES, (str, int, list)),
    **dict.fromkeys(("winner", "loser"), (str, int, list)),
    **dict.fromkeys(GAME_SCORES, (str,)),
    "score": (str, list, dict),
    "rules": (str, dict),
}
# Nor does it count if it holds the name of the game, or what the row is.
_OTHER_MEANINGS = {
    "game": re.compile("scopa|scopone|escoba|chkobba"),
    "event": re.compile(
        "(new|game|match|round|hand|card)?"
        "(game|round|start(ed)?|end(ed)?|over|play(ed)?|move|turn|deal|capture|sweep|score)"
    ),
}
_NAME_OF_A_GAME = re.compile(
    "(game|match|partita|episode)(id|uuid|no|nr|num|number|index)?|gid|idpartita"
)
_AMONG_RESULTS = {"game winner": "winner", "conceded": "retired"}
# What makes an object a row.
_KEY_FIELDS = {SheetKind.PLAYS: ("card", "move"), SheetKind.RESULTS: ("points 1", "score")}
_NAME_FIELDS = (*SIDES, "players", "winner", "loser")


class _Access(NamedTuple):
    """One way to a field's value."""

    field: str
    key: str
    # The path onward from the key.
    rest: str
    is_given: bool
    names_per_cell: NamesPerCell


class Fields(NamedTuple):
    """What some objects hold."""

    # By field: a value for each object, or None.
    columns: dict[str, list[object]]
    # The keys that give no field.
    other_keys: frozenset[str]
    # As the key of the first side implies.
    names_per_cell: NamesPerCell

    def of_first(self) -> dict[str, object]:
        """An empty text is a field left out, except that it shows a swept table."""
        values = {field: column[0] for field, column in self.columns.items()}
        if is_blank(values.get("card")):
            values.pop("card", None)
        return {
            field: value for field, value in values.items() if value != "" or field == "table after"
        }


class Keys:
    def __init__(self, kind: SheetKind, options: ReadOptions) -> None:
        self.kind = kind
        self.options = options
        self._accesses = lru_cache(maxsize=256)(self._find_accesses)
        self.constants: dict[str, object] = {
            field: value for field, value in options.constants if value and field in FIELDS_OF[kind]
        }

    def is_row(self, node: object) -> bool:
        """Whether it is an object that holds the card, or for results, the points."""
        if not isinstance(node, dict):
            return False
        for access in self._accesses(frozenset(node)):
            if access.field in _KEY_FIELDS[self.kind]:
                value = value_at(node[access.key], access.rest)
                # A path such as `turns.card` leads from an enclosing object to all the cards.
                is_many = access.rest and isinstance(value, list) and access.field != "score"
                if not is_blank(value) and _fits(access, value) and not is_many:
                    return True
        return self.kind is SheetKind.RESULTS and self._has_only_a_winner(node)

    def _has_only_a_winner(self, node: JsonObject) -> bool:
        """Whether it names the sides and a winner, and has no list that may be plays or points."""
        keys = {access.field: access.key for access in self._accesses(frozenset(node))}
        if "winner" not in keys or keys.keys().isdisjoint(("side 1", "players", "loser")):
            return False
        of_names = {keys[field] for field in _NAME_FIELDS if field in keys}
        return not any(isinstance(node[key], list | dict) for key in node.keys() - of_names)

    def fields_of(self, objects: Sequence[JsonObject]) -> Fields:
        """A whole list is taken a field at a time, which is many times quicker than by object."""
        keys = frozenset().union(*objects)
        columns: dict[str, list[object]] = {}
        used: set[str] = set()
        names_per_cell = NamesPerCell.EITHER
        for access in self._accesses(keys):
            key = access.key
            column = [each.get(key) for each in objects]
            if access.rest:
                column = [value_at(value, access.rest) for value in column]
            first = column[0]
            if first is None:
                first = next((value for value in column if value is not None), None)
            if first is None or not _fits(access, first) or self._is_apps_own(access, first):
                continue
            if earlier := columns.get(access.field):
                # Some objects spell the key otherwise.
                both = zip(earlier, column, strict=True)
                column = [other if value is None else value for value, other in both]
            columns[access.field] = column
            used.add(access.key)
            if access.field == SIDES[0]:
                names_per_cell = access.names_per_cell
        return Fields(columns, keys - used, names_per_cell)

    def _is_apps_own(self, access: _Access, value: object) -> bool:
        """Beside plays, a `phase` or a `stage` is mostly that of the app, such as `dealing`."""
        is_beside_plays = access.field in STAGE_FIELDS and self.kind is SheetKind.PLAYS
        return is_beside_plays and not access.is_given and not is_stage(str(value))

    def _find_accesses(self, keys: frozenset[str]) -> list[_Access]:
        columns = self.options.columns
        accesses = []
        for column in columns:
            steps = first_steps(column.path)
            found = [step for step in steps if step.key in keys][:1]
            if not found:
                # Like a heading, a key may differ in its letter case or punctuation.
                found = [
                    step._replace(key=key)
                    for step in steps
                    for key in sorted(keys)
                    if _are_alike(key, step.key)
                ]
            accesses += [
                _Access(column.field, *step, True, column.names_per_cell) for step in found
            ]

        for key in sorted(keys - {access.key for access in accesses if not access.rest}):
            if (heading := heading_of(key, columns)) and not heading.is_given:
                accesses.append(_Access(heading.field, key, "", False, heading.names_per_cell))
        overruled = {constant.field for constant in self.options.constants}
        wanted = FIELDS_OF[self.kind] - overruled
        has_card = any(access.field == "card" for access in accesses)
        if has_card and not any(column.field == "move" for column in columns):
            # Beside a card, `move` is the move's number or its description.
            wanted -= {"move"}
        if self.kind is SheetKind.PLAYS:
            # Beside plays, points are read only if `--column` names them: nothing shows whose they
            # are, or whether they are a round's.
            accesses = [one for one in accesses if one.is_given or one.field not in POINTS]
        if self.kind is SheetKind.RESULTS and "score" in wanted:
            accesses = [_points_as_score(access) for access in accesses]
        if self.kind is SheetKind.RESULTS:
            accesses = [
                access._replace(field=_AMONG_RESULTS.get(access.field, access.field))
                for access in accesses
            ]
            if any(access.field in ("side 1", "players", POINTS[0]) for access in accesses):
                wanted -= set(POINTS_BY_OUTCOME)
        return [access for access in accesses if access.field in wanted]


def is_blank(card: object) -> bool:
    """A program may log the sweep of the leftovers as the play of a card with no suit or value."""
    return card in (None, "") or (isinstance(card, dict) and not any(card.values()))


def _are_alike(key: str, step: str) -> bool:
    return simplified(key) == simplified(step) != "" and key.count(".") == step.count(".")


def _points_as_score(access: _Access) -> _Access:
    return access._replace(field="score") if access.field == "points" else access


def _fits(access: _Access, value: object) -> bool:
    if access.is_given:
        return True
    if pattern := _OTHER_MEANINGS.get(access.field):
        return isinstance(value, _TEXT_OR_NUMBER) and not pattern.fullmatch(simplified(str(value)))
    if access.field == "players" and isinstance(value, list):
        return all(isinstance(name, _TEXT_OR_NUMBER) for name in value)
    return isinstance(value, _TYPES_BY_FIELD.get(access.field, _TEXT_OR_NUMBER))


def names_a_game(path: str) -> bool:
    last_step = simplified(path.rpartition(".")[2])
    return bool(_NAME_OF_A_GAME.fullmatch(last_step) or _NAME_OF_A_GAME.fullmatch(simplified(path)))


def names_an_id(path: str) -> bool:
    """Of a game, or of whatever its object is."""
    return names_a_game(path) or simplified(path.rpartition(".")[2]) in ("id", "uuid")


# Dotted paths into JSON. A key that is literally so named wins.


class Step(NamedTuple):
    """A path, parted into its first key and the rest, which may be empty."""

    key: str
    rest: str


@lru_cache(maxsize=256)
def first_steps(path: str) -> tuple[Step, ...]:
    """Each way to begin a path, the longest key first."""
    dots = [index for index, character in enumerate(path) if character == "."]
    return (Step(path, ""), *(Step(path[:dot], path[dot + 1 :]) for dot in reversed(dots)))


def value_at(node: object, path: str) -> object:
    """None if there is nothing. In a list a step is an index from 0, or else a key of each item."""
    if not path:
        return node
    if isinstance(node, dict):
        for key, rest in first_steps(path):
            if key in node:
                return value_at(node[key], rest)
    elif isinstance(node, list):
        index, rest = first_steps(path)[-1]
        if index.isdecimal() and len(index) < 10:
            return value_at(node[int(index)], rest) if int(index) < len(node) else None
        found = [value_at(item, path) for item in node]
        return None if None in found else found
    return None


def joined(path: str, step: object) -> str:
    return f"{path}.{step}" if path else str(step)
