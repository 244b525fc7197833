"""A file that is being read, as the formats see it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property, lru_cache, partial

from scopa_logs.notation.dates import When, read_date
from scopa_logs.notation.input.encoding import decoded, detect_encoding
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.input.sources import Source
from scopa_logs.notation.input.stream import (
    byte_chunks,
    first_part,
    text_lines,
    within_whole_file_limit,
)

# Of the formats' suffixes, those that only a record has. Such a file is never passed over.
RECORD_SUFFIXES = (".jsonl", ".ndjson", ".scopa")
_HEAD_LENGTH = 1 << 15
# Also as it shows in a file with two encodings, whose names then say what is wrong.
_BYTE_ORDER_MARK = re.compile("^(\ufeff|ï»¿)+")
_ARRAY_OR_PRETTY_OBJECT = re.compile(r'\[[\s\[]*[{\]]|\{[^\n}]*\n\s*"')
_EVENT_TYPE = re.compile(r'"\s*type\s*"\s*:\s*"\s*(game|round|deal|play)\s*"', re.IGNORECASE)


@dataclass(frozen=True)
class FileFacts:
    """What the games of one file share."""

    # Its name, as messages show it.
    source: str = ""
    options: ReadOptions = field(default_factory=ReadOptions)
    # The order of day and month that its dates prove. That takes a reading of the whole file, and
    # so is asked only for a date that can be read two ways.
    date_order: Callable[[], str | None] = lambda: None
    # The encoding that was detected, if names are to be checked for signs that it is wrong.
    doubted_encoding: str | None = None
    # A later date is in the future in every time zone.
    tomorrow: str = field(default_factory=lambda: str(date.today() + timedelta(1)))

    @property
    def default_rules(self) -> str:
        """For a game that states none."""
        return self.options.default_rules or "classic"

    @cached_property
    def read_date(self) -> Callable[[str], When]:
        """In the order that the user or the file gives. An evening's games share their date."""
        given = self.options.date_order
        order = (lambda: given) if given else self.date_order
        return lru_cache(maxsize=64)(partial(read_date, known_order=order))


class InputFile:
    """Each method that gives content starts from the top of the file."""

    def __init__(self, source: Source, options: ReadOptions) -> None:
        self.source = source
        self.options = options

    @cached_property
    def first_bytes(self) -> bytes:
        return next(byte_chunks(self.source.path), b"")

    @cached_property
    def encoding(self) -> str:
        return self.options.encoding or detect_encoding(first_part(self.source.path))

    @property
    def detected_encoding(self) -> str | None:
        """None if the user named it."""
        return None if self.options.encoding else self.encoding

    @cached_property
    def head(self) -> str:
        """The start of the text, from which the format is told."""
        text = next(decoded([self.first_bytes], self.encoding))
        return _BYTE_ORDER_MARK.sub("", text[:_HEAD_LENGTH]).lstrip()

    @property
    def head_is_cut(self) -> bool:
        """Whether the file may go on past `head`."""
        return len(self.first_bytes) >= _HEAD_LENGTH

    def text_chunks(self) -> Iterator[str]:
        chunks = decoded(byte_chunks(self.source.path), self.encoding)
        yield _BYTE_ORDER_MARK.sub("", next(chunks, ""))
        yield from chunks

    def lines(self) -> Iterator[str]:
        return text_lines(self.text_chunks())

    def whole_text(self) -> str:
        return "".join(within_whole_file_limit(self.text_chunks()))

    @property
    def is_meant_as_record(self) -> bool:
        return self.source.given_directly or self.source.suffix in RECORD_SUFFIXES

    @property
    def is_json_document(self) -> bool:
        """Whether it starts as an array, or as an object spread over several lines."""
        return bool(_ARRAY_OR_PRETTY_OBJECT.match(self.head))

    @property
    def is_json(self) -> bool:
        return self.is_json_document or self.head.startswith("{")

    @property
    def mentions_events(self) -> bool:
        return bool(_EVENT_TYPE.search(self.head))
