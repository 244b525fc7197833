"""JSON Lines, the notation itself: one event on each line."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache

import jiter
from pydantic_core import to_json

from scopa_logs.notation import limits
from scopa_logs.notation.builder import RecordBuilder
from scopa_logs.notation.events import KEYS, Event, as_event
from scopa_logs.notation.formats.base import Format
from scopa_logs.notation.input.blocks import Block
from scopa_logs.notation.input.file import InputFile
from scopa_logs.notation.input.json_text import is_nested_too_deeply, read_object
from scopa_logs.notation.input.stream import is_too_long, line_too_long, without_padding
from scopa_logs.notation.normalize import Normalizer
from scopa_logs.notation.parts import LineSyntax, Part, parts_of_text
from scopa_logs.notation.problems import Fault, Unreadable
from scopa_logs.notation.raw import Entry, RawEvent, raw_from_json, type_of
from scopa_logs.notation.record import Record
from scopa_logs.support.language import Language, current_language

DATES = re.compile(r'"\s*date\s*"\s*:\s*"([^"]*)"', re.IGNORECASE)
_LOOKS_LIKE_A_GAME = re.compile(r"""type\W{1,8}game\b|["'“]\s*players\W{1,8}\[""", re.IGNORECASE)
# Too short to break a limit: each level of nesting takes two characters.
_SHORT_LINE = 2 * limits.NESTING
_LONGEST_CACHED_LINE = 1000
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


def read_block(source: str, block: Block, normalizer: Normalizer) -> Iterator[Record]:
    lines = block.text.split("\n")
    is_cached = _is_worth_caching(block.text, lines)
    read = _cached_read_line(current_language()) if is_cached else read_line
    return group_into_games(source, enumerate(map(read, lines), block.first_line), normalizer)


def _is_worth_caching(text: str, lines: list[str]) -> bool:
    """Plays recur, unless each carries `meta`. Long lines would make the cache too large."""
    mostly_with_meta = text.count('"meta"') > len(lines) / 2
    return not mostly_with_meta and max(map(len, lines)) <= _LONGEST_CACHED_LINE


def group_into_games(
    source: str, entries_by_line: Iterable[tuple[int, Entry | None]], normalizer: Normalizer
) -> Iterator[Record]:
    builder = RecordBuilder(source, normalizer)
    for line, entry in entries_by_line:
        if isinstance(entry, dict):
            # It is canonical, and so opens no game: `read_line` leaves a `game` event raw.
            builder.add_canonical(entry, line)
        elif entry is not None:
            if builder.entries and _opens_game(entry, previous=builder.entries[-1]):
                yield builder.build()
                builder = RecordBuilder(source, normalizer)
            builder.add(entry, line)
    if builder.entries:
        yield builder.build()


def _opens_game(entry: Entry, previous: Entry) -> bool:
    if event_type := type_of(entry):
        return event_type == "game"
    # What cannot be read after a result is no part of that game, which stays whole.
    return type_of(previous) == "result"


def is_game_line(line: str) -> bool:
    if "game" not in line.lower():
        return False
    entry = read_line(line)
    return isinstance(entry, RawEvent) and entry.event_type == "game"


def read_line(line: str) -> Entry | None:
    """The entry of a line, or None if it is blank.

    jiter, pydantic's parser, is quick but explains little. So `read_raw` gets every line that
    may be at fault.
    """
    if len(line) > _SHORT_LINE and (is_too_long(line) or is_nested_too_deeply(line)):
        return read_raw(line)
    try:
        parsed = jiter.from_json(line.encode(), allow_inf_nan=False, catch_duplicate_keys=True)
    except ValueError:
        return read_raw(line)
    event = as_event(parsed)
    # The date and the rules of a `game` event always need normalizing.
    if event and event["type"] != "game":
        return event
    # jiter reads a number like 1e999 as infinity.
    if not isinstance(parsed, dict) or _FLOAT.search(line):
        return read_raw(line)
    return raw_from_json(parsed)


@cache
def _cached_read_line(language: Language) -> Callable[[str], Entry | None]:
    """A cache for each language, since a faulty line's entry holds its message."""
    return lru_cache(maxsize=8192)(read_line)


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
