"""JSON Lines, the notation itself: one event on each line."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import jiter
from pydantic_core import to_json

from scopa_logs.notation import limits
from scopa_logs.notation.builder import RecordBuilder
from scopa_logs.notation.dates import order_of
from scopa_logs.notation.events import KEYS, Event, as_event
from scopa_logs.notation.formats.base import Format
from scopa_logs.notation.formats.usual_lines import read_usual_lines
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
from scopa_logs.notation.input.stream import Block, is_too_long, line_too_long, without_padding
from scopa_logs.notation.problems import Fault, Unreadable
from scopa_logs.notation.raw import RawEvent, Written, raw_from_json, type_of
from scopa_logs.notation.record import Entry, Record, entry_of

DATES = re.compile(r'"\s*date\s*"\s*:\s*"([^"]*)"', re.IGNORECASE)
_LOOKS_LIKE_A_GAME = re.compile(r"""type\W{1,8}game\b|["'“]\s*players\W{1,8}\[""", re.IGNORECASE)
# Too short to break a limit: each level of nesting takes two characters.
_SHORT_LINE = 2 * limits.NESTING
_FLOAT = re.compile("[0-9][.eE]")
# A game's id, date and the like are written before its players.
_WRITTEN_ORDER = KEYS | {
    "game": ("type", "format", "id", "date", "time", "event", "stage", "site", *KEYS["game"])
}


class _Read(NamedTuple):
    line: int
    # None for a blank line. A list has an entry for each line from this one on.
    written: Written | list[Entry] | None


def sniff(file: InputFile) -> bool:
    if file.is_json:
        return file.is_meant_as_record or file.mentions_events
    # Its first line is damaged, or is a title.
    return file.is_meant_as_record and file.mentions_events and "\0" not in file.head[:1000]


def read(file: InputFile) -> Iterator[Part]:
    return parts_of_text(file, LineSyntax(is_game_line, read_block, DATES))


def read_block(block: Block, facts: FileFacts) -> Iterator[Record]:
    return _group_into_games(_read_lines(block), facts)


def _read_lines(block: Block) -> Iterator[_Read]:
    number = block.first_line
    for text in _cut_at_game_lines(block.text):
        if entries := read_usual_lines(text.removesuffix("\n")):
            yield _Read(number, entries)
            number += len(entries)
            continue
        for offset, line in enumerate(text.split("\n")):
            if line:
                yield _Read(number + offset, read_line(line))
        number += text.count("\n")


def _cut_at_game_lines(text: str) -> Iterator[str]:
    """Cut the text so that each line with `"game"` in it is a piece by itself.

    Such a line is never a usual one. The pieces between can go to `read_usual_lines` whole.
    """
    start = 0
    while (found := text.find('"game"', start)) >= 0:
        line_start = text.rfind("\n", 0, found) + 1
        line_end = text.find("\n", found) + 1 or len(text)
        yield text[start:line_start]
        yield text[line_start:line_end]
        start = line_end
    yield text[start:]


def _is_document(file: InputFile) -> bool:
    return file.is_json_document and (file.is_meant_as_record or file.mentions_events)


def _read_document(file: InputFile) -> Iterator[Part]:
    """The events as one JSON array, or as objects that each take several lines."""
    document = file.whole_text()
    date_order = cache(lambda: order_of(DATES.findall(document)))
    facts = FileFacts(file.source.name, file.options, date_order, doubted_encoding(file))
    objects = (
        _Read(one.line + lines_before_bad_byte(one.text), read_line(one.text))
        for one in objects_in(document)
    )
    return parts_of_records(file, _group_into_games(objects, facts))


def _group_into_games(lines: Iterable[_Read], facts: FileFacts) -> Iterator[Record]:
    builder = RecordBuilder(facts)
    for number, written in lines:
        if isinstance(written, list):
            builder.add_all(written, range(number, number + len(written)))
        elif written is not None:
            if builder.written and _opens_game(written, previous=builder.written[-1]):
                yield builder.build()
                builder = RecordBuilder(facts)
            builder.add(written, number)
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
    if "\n" not in line and (usual := read_usual_lines(line)):
        return usual[0]
    try:
        parsed = jiter.from_json(line.encode(), allow_inf_nan=False, catch_duplicate_keys=True)
    except ValueError:
        return read_raw(line)
    if type(parsed) is not dict:
        return read_raw(line)
    # The date and the rules of a `game` event always need normalizing.
    if parsed.get("type") != "game" and (event := as_event(parsed)):
        return entry_of(event)
    # jiter reads a number like 1e999 as infinity.
    return read_raw(line) if _FLOAT.search(line) else raw_from_json(parsed)


def read_raw(text: str) -> RawEvent | Fault | None:
    """One JSON object, however it is spelled, as a raw event or a fault. None if it is blank."""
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
