"""JSON Lines, the notation itself: one event on each line."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import cast

import jiter
from pydantic_core import to_json

from scopa_logs.notation import limits
from scopa_logs.notation.builder import RecordBuilder
from scopa_logs.notation.dates import order_of
from scopa_logs.notation.events import KEYS, Event
from scopa_logs.notation.formats.base import Format
from scopa_logs.notation.formats.usual_lines import read_usual_line
from scopa_logs.notation.input.blocks import Block
from scopa_logs.notation.input.encoding import lines_before_bad_byte
from scopa_logs.notation.input.file import FileFacts, InputFile
from scopa_logs.notation.input.json_text import is_nested_too_deeply, objects_in, read_object
from scopa_logs.notation.input.parts import (
    LineSyntax,
    Part,
    doubted_encoding,
    parts_of_records,
    parts_of_text,
)
from scopa_logs.notation.input.stream import is_too_long, line_too_long, without_padding
from scopa_logs.notation.normalize import canonical_entry, with_cards
from scopa_logs.notation.problems import Fault, Unreadable
from scopa_logs.notation.raw import RawEvent, Written, raw_from_json, type_of
from scopa_logs.notation.record import Entry, Play, Record

DATES = re.compile(r'"\s*date\s*"\s*:\s*"([^"]*)"', re.IGNORECASE)
_LOOKS_LIKE_A_GAME = re.compile(r"""type\W{1,8}game\b|["'“]\s*players\W{1,8}\[""", re.IGNORECASE)
# Too short to break a limit: each level of nesting takes two characters.
_SHORT_LINE = 2 * limits.NESTING
_LINES_KEPT = 1 << 14
_CANONICAL = (Play, dict)
_FLOAT = re.compile("[0-9][.eE]")
# A game's id, date and the like are written before its players.
_WRITTEN_ORDER = KEYS | {
    "game": ("type", "format", "id", "date", "time", "event", "site", *KEYS["game"])
}


def sniff(file: InputFile) -> bool:
    if file.is_json:
        return file.is_meant_as_record or file.mentions_events
    # Its first line is damaged, or is a title.
    return file.is_meant_as_record and file.mentions_events and "\0" not in file.head[:1000]


def read(file: InputFile) -> Iterator[Part]:
    return parts_of_text(file, LineSyntax(is_game_line, read_block, DATES))


def read_block(block: Block, facts: FileFacts) -> Iterator[Record]:
    lines = block.text.split("\n")
    numbers = range(block.first_line, block.first_line + len(lines))
    return _group_into_games(list(map(_LINES.__getitem__, lines)), numbers, facts)


def _is_document(file: InputFile) -> bool:
    return file.is_json_document and (file.is_meant_as_record or file.mentions_events)


def _read_document(file: InputFile) -> Iterator[Part]:
    """The events as one JSON array, or as objects that each take several lines."""
    document = file.whole_text()
    date_order = cache(lambda: order_of(DATES.findall(document)))
    facts = FileFacts(file.source.name, file.options, date_order, doubted_encoding(file))
    found = list(objects_in(document))
    written = [read_line(one.text) for one in found]
    lines = [one.line + lines_before_bad_byte(one.text) for one in found]
    return parts_of_records(file, _group_into_games(written, lines, facts))


def _group_into_games(
    written: Sequence[Written | None], lines: Sequence[int], facts: FileFacts
) -> Iterator[Record]:
    """None is a blank line. A `game` event is always raw, so the runs between are added whole."""
    builder = RecordBuilder(facts)
    start = 0
    for index in [index for index, one in enumerate(written) if type(one) not in _CANONICAL]:
        builder.add_all(cast("list[Entry]", written[start:index]), lines[start:index])
        start = index + 1
        if (one := written[index]) is None:
            continue
        if builder.written and _opens_game(one, previous=builder.written[-1]):
            yield builder.build()
            builder = RecordBuilder(facts)
        builder.add(one, lines[index])
    builder.add_all(cast("list[Entry]", written[start:]), lines[start:])
    if builder.written:
        yield builder.build()


def _opens_game(written: Written, previous: Written) -> bool:
    if event_type := type_of(written):
        return event_type == "game"
    # What cannot be read after a result is no part of that game, which stays whole.
    return type_of(previous) == "result"


def is_game_line(line: str) -> bool:
    if "game" not in line.lower():
        return False
    entry = read_line(line)
    return isinstance(entry, RawEvent) and entry.event_type == "game"


def read_line(line: str) -> Written | None:
    """What a line says, or None if it is blank.

    The quick parsers explain little, so `read_raw` gets every line that may be at fault.
    """
    if len(line) > _SHORT_LINE and (is_too_long(line) or is_nested_too_deeply(line)):
        return read_raw(line)
    if usual := read_usual_line(line):
        return usual
    try:
        parsed = jiter.from_json(line.encode(), allow_inf_nan=False, catch_duplicate_keys=True)
    except ValueError:
        return read_raw(line)
    if type(parsed) is not dict:
        return read_raw(line)
    # The date and the rules of a `game` event always need normalizing.
    if parsed.get("type") != "game" and (entry := canonical_entry(parsed) or _in_capitals(parsed)):
        return entry
    # jiter reads a number like 1e999 as infinity.
    return read_raw(line) if _FLOAT.search(line) else raw_from_json(parsed)


def _in_capitals(parsed: dict[str, object]) -> Entry | None:
    try:
        return canonical_entry(with_cards(parsed, str.upper))
    except TypeError:
        return None


class _LineReader(dict[str, Written | None]):
    """Reads each distinct play once. Other lines, and plays with `meta`, seldom recur."""

    def __missing__(self, line: str) -> Written | None:
        usual = read_usual_line(line) if len(line) <= _SHORT_LINE else None
        if type(usual) is Play and usual.meta is None:
            if len(self) >= _LINES_KEPT:
                self.clear()
            self[line] = usual
        return usual or read_line(line)


_LINES = _LineReader()


def read_raw(text: str) -> RawEvent | Fault | None:
    """The entry of one JSON object, however it is spelled, or None if `text` is blank."""
    try:
        if is_too_long(text):
            raise line_too_long()
        text = without_padding(text)
        return raw_from_json(read_object(text)) if text else None
    except Unreadable as error:
        return error.as_fault("game" if _LOOKS_LIKE_A_GAME.search(text[:1000]) else None)


def write_events(events: Iterable[Event], ascii_only: bool = False) -> bytes:
    """Canonical lines."""
    return b"".join(
        to_json(_as_written(event), ensure_ascii=ascii_only) + b"\n" for event in events
    )


def _as_written(event: Event) -> dict[str, object]:
    fields: Mapping[str, object] = event
    ordered = {key: fields[key] for key in _WRITTEN_ORDER[event["type"]] if key in fields}
    if "take" in ordered and not ordered["take"]:
        del ordered["take"]
    return ordered


def write(events: Sequence[Event], game_number: int) -> bytes:
    return write_events(events)


FORMAT = Format("jsonl", (".jsonl", ".ndjson"), sniff, read, write=write)
DOCUMENT_FORMAT = Format("json", (".json",), _is_document, _read_document)
