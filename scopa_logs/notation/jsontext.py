"""Strict JSON: what `json` lets pass in silence is refused here, with its cause."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from scopa_logs.notation import limits
from scopa_logs.notation.events import Event
from scopa_logs.notation.record import Unreadable
from scopa_logs.support.text import quoted

_STRINGS_AND_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]')
_BETWEEN_VALUES = re.compile(r"[\s,\[\]]*")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


def _object(pairs: list[tuple[str, Any]]) -> Event:
    found = dict(pairs)
    if len(found) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise Unreadable("bad-record", f"the key {quoted(key)} is repeated")
            seen.add(key)
    return found


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise Unreadable("bad-json", f"{quoted(text)} is not a number that JSON allows")
    return number


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_finite, parse_constant=_finite)


def read_object(text: str) -> Event:
    """The one JSON object that `text` holds."""
    _check_nesting(text)
    try:
        found = _DECODER.decode(text)
    except ValueError as error:
        raise _not_json(error, text) from None
    if not isinstance(found, dict):
        raise Unreadable("bad-record", f"an event is a JSON object, not {quoted(text.strip())}")
    if _SURROGATE_ESCAPE.search(text):
        try:
            json.dumps(found, ensure_ascii=False).encode()
        except UnicodeEncodeError:
            raise Unreadable("bad-json", "a \\u escape gives half of a character") from None
    return found


def objects_in(text: str) -> Iterator[tuple[int, str]]:
    """The line and text of each object in a JSON array, or in a run of pretty-printed objects."""
    at, line = 0, 1
    while True:
        start = at + len(_BETWEEN_VALUES.match(text, at)[0])  # type: ignore[index]
        if start == len(text):
            break
        line += text.count("\n", at, start)
        at = _end_of_value(text, start)
        yield line, text[start:at]
        line += text.count("\n", start, at)
    if text.lstrip().startswith("[") and text.rstrip().endswith(("}", ",")):
        # An array that never closes was cut off, and the reader should say so.
        yield line, "["


def _end_of_value(text: str, start: int) -> int:
    if text[start] != "{":
        following = text.find("{", start)
        return len(text) if following < 0 else following
    depth = 0
    for found in _STRINGS_AND_BRACKETS.finditer(text, start):
        depth += (found[0] == "{") - (found[0] == "}")
        if depth == 0:
            return found.end()
    return len(text)


def _check_nesting(text: str) -> None:
    if text.count("[") + text.count("{") <= limits.NESTING:
        return
    depth = 0
    for found in _STRINGS_AND_BRACKETS.finditer(text):
        depth += (found[0] in "[{") - (found[0] in "]}")
        if depth > limits.NESTING:
            raise Unreadable("too-large", f"JSON nested over {limits.NESTING} levels deep")


def _not_json(error: ValueError, text: str) -> Unreadable:
    if not isinstance(error, json.JSONDecodeError):
        return Unreadable("too-large", "a number has thousands of digits")
    hint = None
    if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
        hint = "it stops part-way: was the file cut off?"
    elif text[error.pos] in "“”‘’'":
        hint = 'JSON needs straight double quotes: "'
    elif error.msg == "Extra data":
        hint = "put one event on each line"
    place = f"column {error.colno}"
    if error.lineno > 1:
        place += f", {error.lineno - 1} lines further down"
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    return Unreadable("bad-json", f"not JSON: {cause[0].lower()}{cause[1:]} at {place}", hint)
