"""A *part* is some of one file's games, in a form that can be sent to another core."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import NamedTuple, Protocol

from scopa_logs.notation.dates import order_of
from scopa_logs.notation.input.file import FileFacts, InputFile
from scopa_logs.notation.input.notes import Notes
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.input.sources import Source
from scopa_logs.notation.input.stream import Block, cut_into_blocks
from scopa_logs.notation.problems import Fault, Unreadable
from scopa_logs.notation.record import Record
from scopa_logs.support.parallel import batched

_GAMES_IN_PART = 50
_BATCH_BYTES = 1 << 19
_BYTES_PER_EVENT = 40


class Part(Protocol):
    @property
    def source(self) -> Source: ...

    @property
    def options(self) -> ReadOptions: ...

    @property
    def size(self) -> int:
        """Roughly the bytes of text that it stands for, to share out work and show progress."""

    def records(self) -> Iterator[Record | Notes]:
        """Its games, and any notes. Raises Unreadable if the file can be read no further."""


class LineSyntax(NamedTuple):
    """A format whose text can be cut between games without being parsed."""

    opens_game: Callable[[str], bool]
    read_block: Callable[[Block, FileFacts], Iterator[Record | Notes]]
    # Finds the dates in a line.
    dates: re.Pattern[str]
    # Whether each line holds only whole games.
    has_whole_games: bool = False


@dataclass(frozen=True)
class TextPart:
    """Games that are still text, so that the parsing too is done by the worker."""

    source: Source
    options: ReadOptions
    syntax: LineSyntax
    block: Block
    doubted_encoding: str | None

    @property
    def size(self) -> int:
        return len(self.block.text)

    def records(self) -> Iterator[Record | Notes]:
        date_order = partial(_date_order_of_file, self.source, self.options, self.syntax.dates)
        facts = FileFacts(self.source.name, self.options, date_order, self.doubted_encoding)
        found = self.syntax.read_block(self.block, facts)
        if not self.block.error:
            return found
        everything = list(found)
        records = [each for each in everything if isinstance(each, Record)]
        notes = [each for each in everything if isinstance(each, Notes)]
        return iter([*self._ending_in(self.block.error.as_fault(), records), *notes])

    def _ending_in(self, fault: Fault, records: list[Record]) -> list[Record]:
        """The fault belongs to the last game, unless that has had its result."""
        line = self.block.first_line + self.block.text.count("\n")
        if not records or _has_result(records[-1]) or self.syntax.has_whole_games:
            return [*records, Record(self.source.name, [fault], [line])]
        *whole, last = records
        cut_short = replace(last, entries=[*last.entries, fault], origins=[*last.origins, line])
        return [*whole, cut_short]


def _has_result(record: Record) -> bool:
    last = record.entries[-1]
    return isinstance(last, dict) and last["type"] == "result"


@lru_cache(maxsize=4)
def _date_order_of_file(source: Source, options: ReadOptions, dates: re.Pattern[str]) -> str | None:
    written: set[str] = set()
    # Damage is reported by the part that holds it.
    with suppress(Unreadable):
        for line in InputFile(source, options).lines():
            written.update(dates.findall(line))
    return order_of(written)


@dataclass(frozen=True)
class ParsedPart:
    """Games of a format that has to be parsed from its top."""

    source: Source
    options: ReadOptions
    parsed: list[Record]
    notes: Notes = field(default_factory=Notes)

    @property
    def size(self) -> int:
        return _BYTES_PER_EVENT * sum(len(record.entries) for record in self.parsed)

    def records(self) -> Iterator[Record | Notes]:
        return iter([*self.parsed, self.notes])


def parts_of_text(file: InputFile, syntax: LineSyntax, is_log: bool = False) -> Iterator[Part]:
    doubted = file.detected_encoding if is_log else doubted_encoding(file)
    for block in cut_into_blocks(file.text_chunks(), syntax.opens_game):
        yield TextPart(file.source, file.options, syntax, block, doubted)


def doubted_encoding(file: InputFile) -> str | None:
    """The encoding to doubt in JSON Lines or shorthand: cp1252 if it was detected, or else None.

    Sheets and logs doubt any detected encoding. Here a UTF-8 file may be an archive's export,
    which must load whatever its names look like.
    """
    return file.detected_encoding if file.encoding == "cp1252" else None


def parts_of_records(file: InputFile, records: Iterable[Record]) -> Iterator[Part]:
    for batch in batched(records, _GAMES_IN_PART):
        yield ParsedPart(file.source, file.options, batch)


def batches(parts: Iterable[Part]) -> Iterator[list[Part]]:
    """Enough parts at a time to be worth a trip to a worker."""
    batch, size = [], 0
    for part in parts:
        batch.append(part)
        size += part.size
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
