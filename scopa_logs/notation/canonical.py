"""Reading the lines that need no tidying, which is nearly all that a program writes.

msgspec does it three times as fast as pydantic, with types made from those of `events`. It
explains nothing: a line that it does not take is read again by `jsontext` and `tidy`.
"""

from dataclasses import asdict
from functools import lru_cache
from itertools import compress
from operator import itemgetter
from typing import Annotated, Any, Literal, NotRequired, Union, cast, get_args, get_origin

import msgspec
from typing_extensions import TypedDict

from scopa_logs.notation import limits
from scopa_logs.notation.events import EVENTS, KEYS, Event


def _translated(hint: Any) -> Any:
    """A key's type, with msgspec's bounds in place of pydantic's."""
    hint = getattr(hint, "__value__", hint)
    origin, parts = cast(Any, get_origin(hint)), get_args(hint)
    if origin is NotRequired:
        return _translated(parts[0])
    if origin is Annotated:
        bounds = {key: at for bound in parts[1].metadata for key, at in asdict(bound).items()}
        return origin[_translated(parts[0]), msgspec.Meta(**bounds)]
    return origin[tuple(map(_translated, parts))] if origin in (list, dict, Union) else hint


def _any_event() -> Any:
    """One type with the keys of them all, since msgspec cannot choose among TypedDicts."""
    # A `game` line is left out: its date and rules always need tidying.
    kinds = tuple(kind for kind in EVENTS if kind != "game")
    keys = {
        key: NotRequired[_translated(hint)]
        for kind in kinds
        for key, hint in EVENTS[kind].__annotations__.items()
    }
    return cast(Any, TypedDict)("AnyEvent", keys | {"type": cast(Any, Literal)[kinds]})


_decode = msgspec.json.Decoder(_any_event()).decode


def canonical_events(lines: list[bytes]) -> list[Event | None]:
    """The event of each canonical line, and None for any other."""
    read: list[Any] = []
    rest = iter(lines)
    while len(read) < len(lines):
        try:
            read.extend(map(_decode, rest))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            read.append(None)
    events = list(filter(None, read))
    if not _is_sound(list(compress(lines, read)), events):
        pairs = zip(lines, read, strict=True)
        read = [event if event and _is_sound([line], [event]) else None for line, event in pairs]
    shapes = set(zip(map(itemgetter("type"), events), map(tuple, events), strict=True))
    if any(_ordered(kind, keys) != keys for kind, keys in shapes):
        read = [event and _in_order(event) for event in read]
    return read


def _is_sound(lines: list[bytes], events: list[Event]) -> bool:
    """Whether the lines are within the limits, and their events have lost no key."""
    if max(map(len, lines), default=0) > 2 * limits.NESTING and any(
        len(line) > limits.LINE_BYTES or line.count(b"[") + line.count(b"{") > limits.NESTING
        for line in lines
        if len(line) > 2 * limits.NESTING
    ):
        return False
    text, again = b"".join(lines), msgspec.json.encode(events)
    # A repeated or unknown key leaves a colon over, unless an escaped one makes up for it.
    escaped = b"\\" in text and b"\\u003a" in text.lower()
    return text.count(b":") == again.count(b":") and not escaped


@lru_cache(maxsize=256)
def _ordered(kind: str, keys: tuple[str, ...]) -> tuple[str, ...] | None:
    """The keys in their usual order, if they are right for this kind of event."""
    known = tuple(key for key in KEYS[kind] if key in keys)
    return known if len(known) == len(keys) and EVENTS[kind].__required_keys__ <= {*keys} else None


def _in_order(event: Event) -> Event | None:
    keys = _ordered(event["type"], tuple(event))
    return {key: event[key] for key in keys} if keys else None
