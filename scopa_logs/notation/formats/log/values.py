"""The JSON values at the top of a log: one on each line, or one for the whole file."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import jiter

from scopa_logs.notation import limits
from scopa_logs.notation.input.encoding import lines_before_bad_byte
from scopa_logs.notation.input.file import RECORD_SUFFIXES, InputFile
from scopa_logs.notation.input.json_text import objects_in, read_object
from scopa_logs.notation.input.stream import is_too_long, line_too_long, without_padding
from scopa_logs.notation.problems import Unreadable

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_AS_SQUARE_BRACKETS = bytes.maketrans(b"{}", b"[]")
_ALL_BUT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


class Value(NamedTuple):
    line: int
    # An object or a list. None if it could not be read.
    parsed: object
    # The length of its text.
    size: int
    error: Unreadable | None = None
    # By `id`: the line of each object in it, where it spans several.
    lines: Mapping[int, int] | None = None

    def line_of(self, node: object) -> int:
        return self.lines.get(id(node), self.line) if self.lines else self.line


def is_read_whole(file: InputFile) -> bool:
    """Whether it is one value, or values that span lines, and not a value on each line."""
    first, *later = [line for line in file.head.split("\n") if line.strip()][:3]
    if not later:
        # One value on one line may well be longer than a line's limit.
        return file.head_is_cut and file.source.suffix not in RECORD_SUFFIXES
    if _is_a_value(first):
        return False
    # Or else only its first line is damaged.
    return first.startswith("[") or not all(map(_is_a_value, later))


def _is_a_value(line: str) -> bool:
    return line.startswith(("{", "[")) and line.rstrip().endswith(("}", "]"))


def values_of(file: InputFile) -> Iterator[Value]:
    if is_read_whole(file):
        yield from _values_of_document(file.whole_text())
        return
    last_line = 0
    try:
        for value in values_of_lines(file.lines(), first_line=1):
            last_line = value.line
            yield value
    except Unreadable as error:
        yield Value(last_line + 1, None, 0, error)


def values_of_lines(lines: Iterable[str], first_line: int) -> Iterator[Value]:
    for number, line in enumerate(lines, first_line):
        if len(line) > limits.LINE_BYTES // 4 and is_too_long(line):
            yield Value(number, None, len(line), line_too_long())
        elif text := without_padding(line):
            yield _value(number, text)


def _values_of_document(text: str) -> Iterator[Value]:
    whole = _quickly_parsed(without_padding(text))
    if whole is not None:
        yield Value(1, whole, len(text), lines=_lines_of_objects(whole, text, first_line=1))
        return
    # It is a run of objects, or else damaged. Then each object that is whole is still read.
    for found in objects_in(text):
        yield _value(found.line, found.text)


def _value(line: int, text: str) -> Value:
    parsed = _quickly_parsed(text)
    if parsed is None:
        try:
            parsed = read_object(text)
        except Unreadable as error:
            return Value(line + lines_before_bad_byte(text), None, len(text), error)
    return Value(line, parsed, len(text), lines=_lines_of_objects(parsed, text, line))


def _quickly_parsed(text: str) -> object:
    """None for all that may be at fault, since jiter explains little. `read_object` does."""
    try:
        data = text.encode()
        parsed = jiter.from_json(data, allow_inf_nan=False, catch_duplicate_keys=True)
    except ValueError:
        return None
    return parsed if isinstance(parsed, dict | list) and not _seems_too_deep(data) else None


def _seems_too_deep(data: bytes) -> bool:
    brackets = data.translate(_AS_SQUARE_BRACKETS, _ALL_BUT_BRACKETS)
    for _ in range(limits.NESTING):
        # Each pass takes off the innermost level. What stays may be a bracket in a string.
        shallower = brackets.replace(b"[]", b"")
        if len(shallower) == len(brackets):
            return False
        brackets = shallower
    return b"[]" in brackets


def _lines_of_objects(parsed: object, text: str, first_line: int) -> dict[int, int] | None:
    """The nth opening brace outside a string is that of the nth object."""
    if "\n" not in text.rstrip():
        return None
    lines = []
    for number, line in enumerate(_STRING.sub("", text).split("\n"), first_line):
        if "{" in line:
            lines += [number] * line.count("{")
    ids: list[int] = []
    _add_ids_in_order(parsed, ids)
    return dict(zip(ids, lines, strict=True))


def _add_ids_in_order(node: object, ids: list[int]) -> None:
    if isinstance(node, dict):
        ids.append(id(node))
        node = list(node.values())
    assert isinstance(node, list)
    for child in node:
        if child and isinstance(child, dict | list):
            _add_ids_in_order(child, ids)
        elif child == {}:
            ids.append(id(child))
