"""The notation itself: JSON Lines, and the same events as one JSON array."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count, repeat
from operator import is_
from typing import Any

import msgspec

from scopa_logs.notation import limits
from scopa_logs.notation.canonical import canonical_events
from scopa_logs.notation.events import KEYS, Event
from scopa_logs.notation.jsontext import objects_in, read_object
from scopa_logs.notation.record import FAULT, Record, Unreadable
from scopa_logs.notation.stream import decode, long_line
from scopa_logs.notation.tidy import Tidier, known_type

_LOOKS_LIKE_A_GAME = re.compile(r"""type\W{1,8}game\b|["'“]\s*players\W{1,8}\[""", re.IGNORECASE)
_RECURRING = ("play", "score")
_REMEMBERED_LINES, _REMEMBERED_LENGTH = 50_000, 128
_remembered: dict[bytes, Event] = {}


def _canonical(lines: list[bytes]) -> tuple[list[Any], list[int]]:
    """The event of each canonical line, and the places of the other lines.

    Most play lines recur, so they are read once and shared: never change an event in place.
    """
    events: list[Any] = list(map(_remembered.get, lines))
    places = list(compress(count(), map(is_, events, repeat(None))))
    new, others = [lines[at] for at in places], []
    for at, line, event in zip(places, new, canonical_events(new), strict=True):
        events[at] = event
        if not event:
            others.append(at)
        elif event["type"] in _RECURRING and len(line) < _REMEMBERED_LENGTH and "meta" not in event:
            _remembered[line] = event
    if len(_remembered) > _REMEMBERED_LINES:
        _remembered.clear()
    return events, others


def _as_written(line: bytes) -> Event | None:
    if len(line) > limits.LINE_BYTES:
        return _fault(long_line(), decode(line[:1000]))
    text = decode(line).strip().strip("\ufeff\x1a")
    return _read(text) if text else None


def _read(text: str) -> Event:
    try:
        return read_object(text)
    except Unreadable as fault:
        return _fault(fault, text)


def _fault(fault: Unreadable, text: str) -> Event:
    return fault.event({"type": "game"} if _LOOKS_LIKE_A_GAME.search(text[:1000]) else None)


def _opens_game(event: Event, previous: Event | None) -> bool:
    if kind := known_type(event):
        return kind == "game"
    if event.get("type") is not FAULT and "players" in event:
        return True
    # What cannot be read after a result is no part of that game, which stays whole.
    after_result = previous is not None and known_type(previous) == "result"
    return after_result or (event.get("type") is FAULT and bool(event["written"]))


def is_game_line(line: bytes) -> bool:
    """Whether a file may be cut before this line without parting a game."""
    return b"game" in line.lower() and known_type(_as_written(line) or {}) == "game"


def is_whole(line: bytes) -> bool:
    """Whether a line is a whole JSON object, and not the start of one."""
    return (_as_written(line) or {}).get("code") != "bad-json"


def read_lines(source: str, block: bytes, first_line: int, tidier: Tidier) -> Iterator[Record]:
    """The games in a block of whole lines."""
    lines = block.removesuffix(b"\n").split(b"\n")
    numbers: Sequence[int] = range(first_line, first_line + len(lines))
    if not all(lines):
        numbers, lines = list(compress(numbers, lines)), list(filter(None, lines))
    events, others = _canonical(lines)
    written = {line: _as_written(line) for line in {lines[at] for at in others}}
    if None in written.values():
        # Lines of only spaces or stray marks, which are blank too.
        filled = [written.get(line, line) is not None for line in lines]
        numbers, lines = list(compress(numbers, filled)), list(compress(lines, filled))
        events = list(compress(events, filled))
        others = [at for at, event in enumerate(events) if event is None]
    start = 0
    loose: list[int] = []
    for at in others:
        events[at] = written[lines[at]]
        if at and _opens_game(events[at], events[at - 1]):
            yield tidier.tidy(Record(source, events[start:at], numbers[start:at]), loose)
            start, loose = at, []
        elif at:
            loose.append(at - start)
    if events:
        yield tidier.tidy(Record(source, events[start:], numbers[start:]), loose)


def read_document(source: str, text: str, tidier: Tidier) -> Iterator[Record]:
    """The games in a JSON array, or in objects spread over several lines."""
    events: list[Event] = []
    lines: list[int] = []
    for line, one in objects_in(text):
        event = _read(one) if len(one) <= limits.LINE_BYTES else _fault(long_line(), one)
        if events and _opens_game(event, events[-1]):
            yield tidier.tidy(Record(source, events, lines))
            events, lines = [], []
        if len(events) <= limits.EVENTS_IN_GAME:
            events.append(event)
            lines.append(line)
    if events:
        yield tidier.tidy(Record(source, events, lines))


_ORDER = {**KEYS, "game": ("type", "format", "id", "date", "time", "event", "site", *KEYS["game"])}


def write_event(event: Event) -> bytes:
    """A canonical line."""
    ordered = {key: event[key] for key in _ORDER[event["type"]] if key in event}
    if not ordered.get("take", True):
        del ordered["take"]
    return msgspec.json.encode(ordered) + b"\n"


def write_game(events: Iterable[Event]) -> bytes:
    return b"".join(map(write_event, events))
