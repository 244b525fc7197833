"""Strict JSON: what `json` lets pass in silence is refused here, with its cause."""

import json
import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.notation import limits
from scopa_logs.notation.input.encoding import bad_byte, index_of_bad_byte
from scopa_logs.notation.problems import Unreadable
from scopa_logs.support.messages import tr, tr_noop
from scopa_logs.support.text import quoted

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]')
_START_OF_VALUE = re.compile(r"[^\s,\[\]]")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
# The parser's words for the usual slips, listed so that they have a translation.
_USUAL_CAUSES = (
    tr_noop("expecting value"),
    tr_noop("expecting ',' delimiter"),
    tr_noop("expecting ':' delimiter"),
    tr_noop("expecting property name enclosed in double quotes"),
    tr_noop("unterminated string"),
    tr_noop("extra data"),
    tr_noop("invalid control character"),
    tr_noop("invalid \\escape"),
    tr_noop("illegal trailing comma before end of object"),
    tr_noop("illegal trailing comma before end of array"),
)


class ObjectText(NamedTuple):
    """What should be one JSON object, and the line on which it starts."""

    line: int
    text: str


def _dict_without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = {}
    for key, value in pairs:
        if key in fields:
            raise Unreadable(Code.BAD_RECORD, tr("the key {key} is repeated", key=quoted(key)))
        fields[key] = value
    return fields


def _finite_number(text: str) -> float:
    number = float(text)
    if not math.isfinite(number):
        message = tr("{written} is not a number that JSON allows", written=quoted(text))
        raise Unreadable(Code.BAD_JSON, message)
    return number


_DECODER = json.JSONDecoder(
    object_pairs_hook=_dict_without_repeats,
    parse_float=_finite_number,
    parse_constant=_finite_number,
)


def read_object(text: str) -> dict[str, object]:
    """The one JSON object that `text` holds. Raises Unreadable."""
    if index_of_bad_byte(text) is not None:
        raise bad_byte(Code.BAD_JSON)
    if is_nested_too_deeply(text):
        message = tr("JSON nested over {limit} levels deep", limit=limits.NESTING)
        raise Unreadable(Code.TOO_LARGE, message)
    try:
        parsed = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise Unreadable(Code.BAD_JSON, _syntax_message(error), _syntax_hint(error)) from None
    except ValueError:
        raise Unreadable(Code.TOO_LARGE, tr("a number has thousands of digits")) from None
    if not isinstance(parsed, dict):
        message = tr("an event is a JSON object, not {written}", written=quoted(text.strip()))
        raise Unreadable(Code.BAD_RECORD, message)
    if _SURROGATE_ESCAPE.search(text):
        _check_whole_characters(parsed)
    return parsed


def _check_whole_characters(parsed: object) -> None:
    try:
        json.dumps(parsed, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise Unreadable(Code.BAD_JSON, tr("a \\u escape gives half of a character")) from None


def is_nested_too_deeply(text: str) -> bool:
    if text.count("[") + text.count("{") <= limits.NESTING:
        return False
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        if token[0] in ("[", "{"):
            depth += 1
        elif token[0] in ("]", "}"):
            depth -= 1
        if depth > limits.NESTING:
            return True
    return False


def _syntax_message(error: json.JSONDecodeError) -> str:
    # The parser's own words, such as "Unterminated string starting at".
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    cause = cause[0].lower() + cause[1:]
    if cause in _USUAL_CAUSES:
        cause = tr(cause)
    if error.lineno == 1:
        return tr("not JSON: {cause} at column {column}", cause=cause, column=error.colno)
    return tr(
        "not JSON: {cause} at column {column}, {lines} lines further down",
        cause=cause,
        column=error.colno,
        lines=error.lineno - 1,
    )


def _syntax_hint(error: json.JSONDecodeError) -> str | None:
    if error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated"):
        return tr("it stops part-way: was the file cut off?")
    if error.doc[error.pos] in "“”‘’'":
        return tr('JSON needs straight double quotes: "')
    if error.msg == "Extra data":
        return tr("put one event on each line")
    return None


def objects_in(text: str) -> Iterator[ObjectText]:
    """Each object of a JSON array, or of a run of pretty-printed objects."""
    end, line = 0, 1
    while value := _START_OF_VALUE.search(text, end):
        start = value.start()
        line += text.count("\n", end, start)
        end = _end_of_value(text, start)
        yield ObjectText(line, text[start:end])
        line += text.count("\n", start, end)
    if text.lstrip().startswith("[") and text.rstrip().endswith(("}", ",")):
        # The array never closes. This made-up piece fails to parse, with the hint "cut off?".
        yield ObjectText(line, "[")


def _end_of_value(text: str, start: int) -> int:
    if text[start] != "{":
        # Whatever this is, it is one error, which runs to the next object.
        next_object = text.find("{", start)
        return len(text) if next_object < 0 else next_object
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text, start):
        if token[0] == "{":
            depth += 1
        elif token[0] == "}":
            depth -= 1
        if depth == 0:
            return token.end()
    return len(text)
