"""The events of format 1, in canonical form. The JSON Schema is generated from these.

They are TypedDicts, so that an event is a plain dict whichever reader made it.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal, NotRequired

from pydantic import ConfigDict, Field, TypeAdapter, with_config
from typing_extensions import TypedDict

from scopa_logs.game.cards import NAMES
from scopa_logs.game.rules import OPTIONS, PRESETS
from scopa_logs.notation import limits

FORMAT = 1
Event = dict[str, Any]

if TYPE_CHECKING:
    CardName = str
else:
    from typing_extensions import TypeAliasType

    CardName = TypeAliasType("Card", Literal[NAMES])

_STRICT = ConfigDict(strict=True, extra="forbid")
Name = Annotated[str, Field(min_length=1, max_length=limits.NAME_LENGTH)]
CardList = Annotated[list[CardName], Field(max_length=limits.CARDS_IN_LIST)]
PointsByName = Annotated[dict[Name, Annotated[int, Field(ge=0, le=100_000)]], Field(min_length=1)]


@with_config(_STRICT)
class GameEvent(TypedDict):
    """Opens a game. `players` are in order of play."""

    type: Literal["game"]
    players: Annotated[list[Name], Field(min_length=2, max_length=4)]
    format: NotRequired[Annotated[int, Field(ge=1, le=FORMAT)]]
    id: NotRequired[Name]
    date: NotRequired[Annotated[str, Field(pattern=r"^\d{4}-\d\d-\d\d$")]]
    time: NotRequired[Annotated[str, Field(pattern=r"^\d\d:\d\d(:\d\d(\.\d+)?)?([+-]\d\d:\d\d)?$")]]
    event: NotRequired[Name]
    site: NotRequired[Name]
    rules: NotRequired[str | dict[str, Any]]
    deck: NotRequired[Literal["italian", "french", "spanish"]]
    note: NotRequired[str]
    meta: NotRequired[dict[str, Any]]


@with_config(_STRICT)
class RoundEvent(TypedDict):
    """Opens a round. `table` may be left out only when no plays follow."""

    type: Literal["round"]
    dealer: NotRequired[Name]
    table: NotRequired[CardList]
    note: NotRequired[str]
    meta: NotRequired[dict[str, Any]]


@with_config(_STRICT)
class DealEvent(TypedDict):
    """The hands of some or all players, just before that deal's first play."""

    type: Literal["deal"]
    hands: dict[Name, CardList]
    note: NotRequired[str]
    meta: NotRequired[dict[str, Any]]


@with_config(_STRICT)
class PlayEvent(TypedDict):
    """A card played. Without `take` it is laid down. `scopa` is a claim, which is checked."""

    type: Literal["play"]
    player: NotRequired[Name]
    card: CardName
    take: NotRequired[CardList | None]
    scopa: NotRequired[bool]
    note: NotRequired[str]
    meta: NotRequired[dict[str, Any]]


@with_config(_STRICT)
class ScoreEvent(TypedDict):
    """This round's points, for each side by the name of one of its players."""

    type: Literal["score"]
    points: PointsByName
    note: NotRequired[str]
    meta: NotRequired[dict[str, Any]]


@with_config(_STRICT)
class ResultEvent(TypedDict):
    """Ends a game, with `winner` (null for a draw), `totals` or both."""

    type: Literal["result"]
    winner: NotRequired[Name | None]
    totals: NotRequired[PointsByName]
    conceded: NotRequired[bool]
    note: NotRequired[str]
    meta: NotRequired[dict[str, Any]]


EVENTS: dict[str, Any] = {
    "game": GameEvent,
    "round": RoundEvent,
    "deal": DealEvent,
    "play": PlayEvent,
    "score": ScoreEvent,
    "result": ResultEvent,
}
# Each event's keys, in the order in which they are written.
KEYS = {kind: tuple(event.__annotations__) for kind, event in EVENTS.items()}
EVENT: TypeAdapter[Any] = TypeAdapter(
    Annotated[
        GameEvent | RoundEvent | DealEvent | PlayEvent | ScoreEvent | ResultEvent,
        Field(discriminator="type"),
    ]
)


def json_schema() -> dict[str, Any]:
    """The JSON Schema of one canonical line."""
    schema = EVENT.json_schema()
    definitions = schema["$defs"]
    options = {
        key: {**_choices(key, option.choices), "description": option.meaning}
        for key, option in OPTIONS.items()
    }
    definitions["GameEvent"]["properties"]["players"]["uniqueItems"] = True
    definitions["GameEvent"]["properties"]["rules"] = {
        "anyOf": [
            {"enum": list(PRESETS)},
            {
                "type": "object",
                "properties": {"preset": {"enum": list(PRESETS)}, **options},
                "additionalProperties": False,
            },
        ]
    }
    definitions["ResultEvent"]["anyOf"] = [{"required": ["winner"]}, {"required": ["totals"]}]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"One line of a Scopa record, format {FORMAT}",
        "oneOf": schema["oneOf"],
        "$defs": definitions,
    }


def _choices(key: str, choices: tuple[object, ...] | range) -> Mapping[str, object]:
    if not isinstance(choices, range):
        return {"enum": list(choices)}
    kind = ["integer", "null"] if key == "rounds" else "integer"
    return {"type": kind, "minimum": choices[0], "maximum": choices[-1]}
