"""The notation itself: JSON Lines, and the same events as one JSON array."""

import re
from collections.abc import Iterable, Iterator
from operator import itemgetter

from pydantic import ValidationError
from pydantic_core import to_json

from scopa_logs.notation import limits
from scopa_logs.notation.events import EVENT, KEYS, Event
from scopa_logs.notation.jsontext import objects_in, read_object
from scopa_logs.notation.record import FAULT, Record, Unreadable
from scopa_logs.notation.stream import decode, long_line
from scopa_logs.notation.tidy import Tidier, known_type

# A line that is not canonical: {"type": _LOOSE, "event": as written, or None when blank}.
_LOOSE = "loose"
_LOOKS_LIKE_A_GAME = re.compile(r"""type\W{1,8}game\b|["'“]\s*players\W{1,8}\[""", re.IGNORECASE)
_LENIENTLY_READ = re.compile(rb"NaN|Infinity|\\u003[aA]")
_REMEMBERED_LINES = 50_000
_validate_json = EVENT.validator.validate_json


class _Lines(dict[bytes, Event]):
    """Each line's event. Most play lines recur, so they are parsed once and shared: never
    change an event in place."""

    def __missing__(self, line: bytes) -> Event:
        try:
            event: Event = _validate_json(line)
            # pydantic lets a repeated key pass, which would leave a colon unaccounted for.
            inner = event.get("hands") or event.get("points") or event.get("totals") or ()
            keys = len(event) + len(inner)
            if (line.count(b":") != keys or len(line) > 2000) and not _is_faithful(line, event):
                event = _loosely(line)
        except ValidationError:
            event = _loosely(line)
        if len(line) < 100 and event["type"] in ("play", "score", _LOOSE):
            if len(self) > _REMEMBERED_LINES:
                self.clear()
            self[line] = event
        return event


_event_of = _Lines().__getitem__


def _is_faithful(line: bytes, event: Event) -> bool:
    """Whether pydantic's reading of a line with nested keys or colons in text lost nothing."""
    again = to_json(event)
    return (
        again.count(b":") == line.count(b":")
        and len(line) <= limits.LINE_BYTES
        and line.count(b"[") + line.count(b"{") <= limits.NESTING
        and not _LENIENTLY_READ.search(line + again)
    )


def _loosely(line: bytes) -> Event:
    if len(line) > limits.LINE_BYTES:
        return {"type": _LOOSE, "event": _fault(long_line(), decode(line[:1000]))}
    text = decode(line).strip().strip("\ufeff\x1a")
    return {"type": _LOOSE, "event": _read(text) if text else None}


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
    if b"game" not in line.lower():
        return False
    event = _event_of(line)
    return known_type(event["event"] or {} if event["type"] == _LOOSE else event) == "game"


def is_whole(line: bytes) -> bool:
    """Whether a line is a whole JSON object, and not the start of one."""
    event = _event_of(line)
    return event["type"] != _LOOSE or (event["event"] or {}).get("code") != "bad-json"


def read_lines(source: str, block: bytes, first_line: int, tidier: Tidier) -> Iterator[Record]:
    """The games in a block of whole lines."""
    events = list(map(_event_of, block.removesuffix(b"\n").split(b"\n")))
    kinds = list(map(itemgetter("type"), events))
    start = 0
    while start < len(kinds):
        try:
            end = kinds.index("game", start + 1)
        except ValueError:
            end = len(kinds)
        lines = range(first_line + start, first_line + end)
        if _LOOSE in kinds[start:end]:
            written = (e["event"] if e["type"] == _LOOSE else e for e in events[start:end])
            placed = ((line, e) for line, e in zip(lines, written, strict=True) if e is not None)
            yield from games_of(source, placed, tidier)
        else:
            yield tidier.tidy(Record(source, events[start:end], lines), plain=True)
        start = end


def read_document(source: str, text: str, tidier: Tidier) -> Iterator[Record]:
    """The games in a JSON array, or in objects spread over several lines."""
    placed = (
        (line, _read(one) if len(one) <= limits.LINE_BYTES else _fault(long_line(), one))
        for line, one in objects_in(text)
    )
    return games_of(source, placed, tidier)


def games_of(source: str, placed: Iterable[tuple[int, Event]], tidier: Tidier) -> Iterator[Record]:
    """Group events as written, each with its line, into tidy games."""
    events: list[Event] = []
    lines: list[int] = []
    for line, event in placed:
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
    return to_json(ordered) + b"\n"


def write_game(events: Iterable[Event]) -> bytes:
    return b"".join(map(write_event, events))
