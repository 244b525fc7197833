"""The events of format 1, in canonical form, and the JSON Schema that is published of them.

`Event` is a union of read-only dicts, and a test of `event["type"]` tells mypy which one it is.

>>> as_event({"card": "7D", "type": "play"})
{'type': 'play', 'card': '7D'}
>>> as_event({"type": "play", "card": "sette di denari"}) is None
True
"""

import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Literal, Required, get_args

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, WithJsonSchema
from pydantic.json_schema import JsonSchemaValue
from typing_extensions import ReadOnly, TypeAliasType, TypedDict

from scopa_logs.game.awards import AWARDS, SCOPE
from scopa_logs.game.cards import NAMES
from scopa_logs.game.options import OPTIONS
from scopa_logs.game.rules import MOST_PLAYERS, PRESETS, format_setting
from scopa_logs.notation import limits
from scopa_logs.support.messages import tr_as

FORMAT = 1
MOST_POINTS = 100_000

if TYPE_CHECKING:
    CardName = str
else:
    # mypy cannot take a Literal that is worked out.
    CardName = TypeAliasType("Card", Literal[NAMES])

Name = Annotated[str, Field(min_length=1, max_length=limits.NAME_LENGTH)]
CardList = Annotated[list[CardName], Field(max_length=limits.CARDS_IN_LIST)]
PointsByName = Annotated[
    dict[Name, Annotated[int, Field(ge=0, le=MOST_POINTS)]], Field(min_length=1)
]
Date = Annotated[str, Field(pattern=r"^\d{4}-\d\d-\d\d$")]
Time = Annotated[str, Field(pattern=r"^\d\d:\d\d(:\d\d(\.\d+)?)?([+-]\d\d:\d\d)?$")]
Deck = Literal["italian", "french", "spanish", "tunisian"]
Json = TypeAliasType("Json", "str | int | bool | float | list[Json] | dict[str, Json] | None")
# Users' own data. The published schema says only that it is an object.
Meta = Annotated[dict[str, Json], WithJsonSchema({"additionalProperties": True, "type": "object"})]

_STAGE = "The part of the event, such as Girone A, Giornata 3, Semifinale or Final"
_WALKOVER = "The game was awarded, and not played. It counts in the league, and not in the ratings"


class GameEvent(TypedDict, total=False):
    """Opens a game. `players` are in order of play."""

    type: ReadOnly[Required[Literal["game"]]]
    players: ReadOnly[Required[Annotated[list[Name], Field(min_length=2, max_length=MOST_PLAYERS)]]]
    format: ReadOnly[Annotated[int, Field(ge=1, le=FORMAT)]]
    id: ReadOnly[Name]
    date: ReadOnly[Date]
    time: ReadOnly[Time]
    event: ReadOnly[Name]
    stage: ReadOnly[Annotated[Name, Field(description=_STAGE)]]
    site: ReadOnly[Name]
    rules: ReadOnly[str | dict[str, object]]
    deck: ReadOnly[Deck]
    note: ReadOnly[str]
    meta: ReadOnly[Meta]


class RoundEvent(TypedDict, total=False):
    """Opens a round. `table` may be left out only when no plays follow."""

    type: ReadOnly[Required[Literal["round"]]]
    dealer: ReadOnly[Name]
    table: ReadOnly[CardList]
    note: ReadOnly[str]
    meta: ReadOnly[Meta]


class DealEvent(TypedDict, total=False):
    """The hands of some or all players, just before that deal's first play."""

    type: ReadOnly[Required[Literal["deal"]]]
    hands: ReadOnly[Required[dict[Name, CardList]]]
    note: ReadOnly[str]
    meta: ReadOnly[Meta]


class PlayEvent(TypedDict, total=False):
    """A card played. Without `take` it is laid down. `scopa` is a claim, which is checked."""

    type: ReadOnly[Required[Literal["play"]]]
    player: ReadOnly[Name]
    card: ReadOnly[Required[CardName]]
    take: ReadOnly[CardList | None]
    scopa: ReadOnly[bool]
    note: ReadOnly[str]
    meta: ReadOnly[Meta]


# The keys of a side's detail, with the most that each can be. Where that is 1, it is true or false.
MOST_IN_DETAIL = {name: award.most_points for name, award in AWARDS.items()} | {SCOPE: 20}

if TYPE_CHECKING:
    SideDetail = Mapping[str, int]
else:
    SideDetail = TypedDict(
        "SideDetail",
        {
            key: bool if most == 1 else Annotated[int, Field(ge=0, le=most)]
            for key, most in MOST_IN_DETAIL.items()
        },
        total=False,
    )
    SideDetail.__doc__ = "What a side scored for in a round. What is left out, it did not score."


class ScoreEvent(TypedDict, total=False):
    """This round's points, for each side by the name of one of its players."""

    type: ReadOnly[Required[Literal["score"]]]
    points: ReadOnly[Required[PointsByName]]
    detail: ReadOnly[dict[Name, SideDetail]]
    note: ReadOnly[str]
    meta: ReadOnly[Meta]


class ResultEvent(TypedDict, total=False):
    """Ends a game, with `winner` (null for a draw), `totals` or both."""

    type: ReadOnly[Required[Literal["result"]]]
    winner: ReadOnly[Name | None]
    totals: ReadOnly[PointsByName]
    conceded: ReadOnly[bool]
    walkover: ReadOnly[Annotated[bool, Field(description=_WALKOVER)]]
    note: ReadOnly[str]
    meta: ReadOnly[Meta]


Event = GameEvent | RoundEvent | DealEvent | PlayEvent | ScoreEvent | ResultEvent

DECKS: tuple[str, ...] = get_args(Deck)
# The keys whose value is a player's name, and those whose value is a mapping from such names.
KEYS_OF_A_NAME = ("player", "dealer", "winner")
KEYS_BY_NAME = ("hands", "points", "detail", "totals")
# The keys of each type of event, in their canonical order.
KEYS = {
    "game": tuple(GameEvent.__annotations__),
    "round": tuple(RoundEvent.__annotations__),
    "deal": tuple(DealEvent.__annotations__),
    "play": tuple(PlayEvent.__annotations__),
    "score": tuple(ScoreEvent.__annotations__),
    "result": tuple(ResultEvent.__annotations__),
}

_STRICT = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)
with warnings.catch_warnings():
    # pydantic warns that it does not enforce ReadOnly. mypy does.
    warnings.filterwarnings("ignore", message=".*ReadOnly")
    EVENT: TypeAdapter[Event] = TypeAdapter(
        Annotated[Event, Field(discriminator="type")], config=_STRICT
    )
# Raises ValidationError. The adapter's own method would add a fifth to the cost of a line.
validate_event: Callable[[object], Event] = EVENT.validator.validate_python
validate_meta = TypeAdapter(Meta, config=_STRICT).validator.validate_python


def as_event(fields: object) -> Event | None:
    """`fields` as an event, if they are canonical as they stand."""
    try:
        return validate_event(fields)
    except ValidationError:
        return None


def split_header(events: Sequence[Event]) -> tuple[GameEvent, Sequence[Event]]:
    """A whole game's `game` event, and its other events."""
    header = events[0]
    assert header["type"] == "game"
    return header, events[1:]


def event_word(event_type: str) -> str:
    """The type of an event, as a message names it."""
    words = {
        "game": tr_as("event", "game"),
        "round": tr_as("event", "round"),
        "deal": tr_as("event", "deal"),
        "play": tr_as("event", "play"),
        "score": tr_as("event", "score"),
        "result": tr_as("event", "result"),
    }
    return words.get(event_type, event_type)


def json_schema() -> JsonSchemaValue:
    """The JSON Schema of one canonical line."""
    schema = EVENT.json_schema()
    definitions = schema["$defs"]
    # What follows is checked by `normalize` and the referee, and so is not in the types.
    definitions["GameEvent"]["properties"]["players"]["uniqueItems"] = True
    definitions["GameEvent"]["properties"]["rules"] = _rules_schema()
    definitions["ResultEvent"]["anyOf"] = [{"required": ["winner"]}, {"required": ["totals"]}]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"One line of a Scopa record, format {FORMAT}",
        "oneOf": schema["oneOf"],
        "$defs": definitions,
    }


def _rules_schema() -> JsonSchemaValue:
    preset = {"enum": list(PRESETS)}
    with_overrides = {
        "type": "object",
        "properties": {"preset": preset, **{key: _option_schema(key) for key in OPTIONS}},
        "additionalProperties": False,
    }
    as_text = {
        "type": "string",
        "pattern": _rules_pattern(),
        "description": "A preset and options, as in classic,rounds=1",
    }
    return {"anyOf": [preset, with_overrides, as_text]}


def _rules_pattern() -> str:
    """Presets and `option=setting`, in any order. The range of a number is left to the reader."""
    parts = [f"(preset *= *)?({'|'.join(PRESETS)})"]
    for key, option in OPTIONS.items():
        if isinstance(option.choices, range):
            settings = "[0-9]+|null|none" if option.may_be_null else "[0-9]+"
        else:
            settings = "|".join(map(format_setting, option.choices))
        parts.append(f"{key} *= *({settings})")
    return f"^ *(({'|'.join(parts)})([,; ]+|$))+$"


def _option_schema(key: str) -> JsonSchemaValue:
    option = OPTIONS[key]
    if not isinstance(option.choices, range):
        return {"enum": list(option.choices), "description": option.meaning}
    return {
        "type": ["integer", "null"] if option.may_be_null else "integer",
        "minimum": min(option.choices),
        "maximum": max(option.choices),
        "description": option.meaning,
    }
