"""A game's events as `_records` keeps them: one JSON array, compressed with zlib."""

import json
import zlib
from collections.abc import Mapping, Sequence

import msgspec
from pydantic_core import from_json, to_json

from scopa_logs.notation.events import (
    KEYS_BY_NAME,
    KEYS_OF_A_NAME,
    Event,
    split_header,
    validate_event,
)
from scopa_logs.notation.record import Play, Record
from scopa_logs.replay.game import Game
from scopa_logs.replay.referee import replay
from scopa_logs.support.language import in_english
from scopa_logs.support.sentences import worded

_EMPTY_VALUES: tuple[object, ...] = (None, "", [], {})


class _StoredPlay(msgspec.Struct, tag_field="type", tag="play", omit_defaults=True, gc=False):
    """Writes what `Play.event` holds, in a fraction of the time."""

    player: str | None = None
    card: str | None = None
    take: tuple[str, ...] | None = None
    scopa: bool | None = None
    note: str | None = None
    meta: Mapping[str, object] | None = None


def encode(game: Game) -> bytes:
    """The events of a game that is not broken."""
    events: list[object] = [
        _StoredPlay(one.player, one.card, one.take, one.scopa, one.note, one.meta)
        if type(one) is Play
        else one
        for one in game.record.entries
    ]
    for position, event in game.resolved_events.items():
        events[position] = event
    return msgspec.json.encode(events)


def compress(events_json: bytes) -> bytes:
    return zlib.compress(events_json, level=1)


def with_id(stored: bytes, game_id: str) -> bytes:
    header, *rest = from_json(zlib.decompress(stored))
    return compress(to_json([header | {"id": game_id}, *rest]))


def replay_stored(
    stored: bytes, game_id: str | None = None, players: list[str] | None = None
) -> Game:
    """The stored game, replayed. `players` gives its seats other names."""
    game = replay(Record.of_events(_decode(stored, players), "archive"))
    game.id = game_id
    return game


def english_message(recipe: str, players: Sequence[str]) -> str:
    with in_english():
        return worded(json.loads(recipe), players)


def say_the_same(one: bytes, other: bytes, players: list[str]) -> bool:
    """Whether two stored games differ at most in their ids, the order of keys and empty values.

    Both are read under the names of these `players`.
    """
    return _what_it_says(one, players) == _what_it_says(other, players)


def only_adds_headings(old: bytes, new: bytes, players: list[str]) -> bool:
    """Whether the new record says the same, but for keys that the old one's header lacks."""
    old_header, *old_rest = _what_it_says(old, players)
    new_header, *new_rest = _what_it_says(new, players)
    return old_rest == new_rest and old_header.items() <= new_header.items()


def _decode(stored: bytes, players: list[str] | None) -> list[Event]:
    events = [validate_event(fields) for fields in from_json(zlib.decompress(stored))]
    header, _ = split_header(events)
    if players and players != header["players"]:
        new_names = dict(zip(header["players"], players, strict=True))
        return [_renamed(event, new_names) for event in events]
    return events


def _what_it_says(stored: bytes, players: list[str]) -> list[dict[str, object]]:
    return [_without_empty_values(event) for event in _decode(stored, players)]


def _without_empty_values(event: Event) -> dict[str, object]:
    # A null winner says something: the game was drawn.
    said: dict[str, object] = {
        key: value for key, value in event.items() if value not in _EMPTY_VALUES or key == "winner"
    }
    if event["type"] == "game":
        said.pop("id", None)
    if event["type"] == "score" and "detail" in said:
        # A nought says what leaving the key out says.
        said["detail"] = {
            (name, key, value)
            for name, theirs in event["detail"].items()
            for key, value in theirs.items()
            if value
        }
    return said


def _renamed(event: Event, new_names: Mapping[str, str]) -> Event:
    fields: dict[str, object] = dict(event)
    for key, value in event.items():
        if key == "players":
            fields[key] = list(new_names.values())
        elif key in KEYS_OF_A_NAME and isinstance(value, str):
            fields[key] = new_names.get(value, value)
        elif key in KEYS_BY_NAME and isinstance(value, dict):
            fields[key] = {new_names.get(name, name): theirs for name, theirs in value.items()}
    return validate_event(fields)
