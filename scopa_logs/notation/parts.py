"""A *part* is some of one file's games, in a form that can be sent to another core."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from typing import NamedTuple, Protocol

from scopa_logs.notation.blocks import Block, cut_into_blocks
from scopa_logs.notation.dates import order_of
from scopa_logs.notation.faults import Fault, Unreadable
from scopa_logs.notation.input_file import InputFile
from scopa_logs.notation.normalize import Normalizer
from scopa_logs.notation.options import ReadOptions
from scopa_logs.notation.record import Record
from scopa_logs.notation.rows import Row
from scopa_logs.notation.sheets import read_sheet
from scopa_logs.notation.sources import Source
from scopa_logs.support.parallel import batched

_GAMES_IN_PART = 50
_BYTES_PER_EVENT = 40


class Part(Protocol):
    @property
    def source(self) -> Source: ...

    @property
    def size(self) -> int:
        """Roughly the bytes of text that it stands for, to share out work and show progress."""

    def records(self) -> Iterator[Record]:
        """Its games. Raises Unreadable if the file can be read no further."""


class LineSyntax(NamedTuple):
    """A format whose text can be cut between games without being parsed."""

    opens_game: Callable[[str], bool]
    read_block: Callable[[str, Block, Normalizer], Iterator[Record]]
    # Finds the dates in a line.
    dates: re.Pattern[str]


@dataclass(frozen=True)
class TextPart:
    """Games that are still text, so that the parsing too is done by the worker."""

    source: Source
    options: ReadOptions
    syntax: LineSyntax
    block: Block

    @property
    def size(self) -> int:
        return len(self.block.text)

    def records(self) -> Iterator[Record]:
        date_order = partial(_date_order_of_file, self.source, self.options, self.syntax.dates)
        normalizer = Normalizer(self.options, date_order)
        records = self.syntax.read_block(self.source.name, self.block, normalizer)
        if self.block.error:
            return self._ending_in(self.block.error.as_fault(), list(records))
        return records

    def _ending_in(self, fault: Fault, records: list[Record]) -> Iterator[Record]:
        """The fault belongs to the last game, unless that has had its result."""
        line = self.block.first_line + self.block.text.count("\n")
        if not records or _has_result(records[-1]):
            return iter([*records, Record(self.source.name, [fault], [line])])
        *whole, last = records
        cut_short = replace(last, events=[*last.events, fault], lines=[*last.lines, line])
        return iter([*whole, cut_short])


def _has_result(record: Record) -> bool:
    last = record.events[-1]
    return not isinstance(last, Fault) and last["type"] == "result"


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
    parsed: list[Record]

    @property
    def size(self) -> int:
        return _BYTES_PER_EVENT * sum(len(record.events) for record in self.parsed)

    def records(self) -> Iterator[Record]:
        return iter(self.parsed)


def parts_of_text(file: InputFile, syntax: LineSyntax) -> Iterator[Part]:
    for block in cut_into_blocks(file.text_chunks(), syntax.opens_game):
        yield TextPart(file.source, file.options, syntax, block)


def parts_of_records(file: InputFile, records: Iterable[Record]) -> Iterator[Part]:
    for batch in batched(records, _GAMES_IN_PART):
        yield ParsedPart(file.source, batch)


def parts_of_sheets(
    file: InputFile, open_sheets: Callable[[], Iterable[Iterable[Row]]]
) -> Iterator[Part]:
    """`open_sheets` gives each sheet's rows. It is called again if the dates need a look."""

    @cache
    def date_order() -> str | None:
        return order_of({str(row.values.get("date")) for rows in open_sheets() for row in rows})

    normalizer = Normalizer(file.options, date_order)
    records = (
        record
        for rows in open_sheets()
        for record in read_sheet(file.source.name, rows, normalizer)
    )
    return parts_of_records(file, records)
