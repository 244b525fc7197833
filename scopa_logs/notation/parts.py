"""A *part* is some of one file's games, in a form that can be sent to another core."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial
from itertools import takewhile
from typing import NamedTuple, Protocol

from scopa_logs.notation.dates import order_of
from scopa_logs.notation.input.blocks import Block, cut_into_blocks
from scopa_logs.notation.input.file import InputFile
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.input.sources import Source
from scopa_logs.notation.normalize import Normalizer
from scopa_logs.notation.notes import Notes, Topic
from scopa_logs.notation.problems import Fault, Unreadable
from scopa_logs.notation.record import Record
from scopa_logs.notation.rows.games import ids_that_recur, records_of
from scopa_logs.notation.rows.layout import Kind
from scopa_logs.notation.rows.row import FileNotes, Reading, Row
from scopa_logs.support.messages import tr
from scopa_logs.support.parallel import batched
from scopa_logs.support.text import quoted, trim

_GAMES_IN_PART = 50
_BATCH_BYTES = 1 << 19
_BYTES_PER_EVENT = 40


class Part(Protocol):
    @property
    def source(self) -> Source: ...

    @property
    def size(self) -> int:
        """Roughly the bytes of text that it stands for, to share out work and show progress."""

    def records(self) -> Iterator[Record | Notes]:
        """Its games, and any notes. Raises Unreadable if the file can be read no further."""


class LineSyntax(NamedTuple):
    """A format whose text can be cut between games without being parsed."""

    opens_game: Callable[[str], bool]
    read_block: Callable[[str, Block, Normalizer], Iterator[Record | Notes]]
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

    @property
    def size(self) -> int:
        return len(self.block.text)

    def records(self) -> Iterator[Record | Notes]:
        date_order = partial(_date_order_of_file, self.source, self.options, self.syntax.dates)
        normalizer = Normalizer(self.options, date_order)
        found = self.syntax.read_block(self.source.name, self.block, normalizer)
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
        cut_short = replace(last, events=[*last.events, fault], lines=[*last.lines, line])
        return [*whole, cut_short]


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
    notes: Notes = field(default_factory=Notes)

    @property
    def size(self) -> int:
        return _BYTES_PER_EVENT * sum(len(record.events) for record in self.parsed)

    def records(self) -> Iterator[Record | Notes]:
        return iter([*self.parsed, self.notes])


def parts_of_text(file: InputFile, syntax: LineSyntax) -> Iterator[Part]:
    for block in cut_into_blocks(file.text_chunks(), syntax.opens_game):
        yield TextPart(file.source, file.options, syntax, block)


def parts_of_records(file: InputFile, records: Iterable[Record]) -> Iterator[Part]:
    for batch in batched(records, _GAMES_IN_PART):
        yield ParsedPart(file.source, batch)


def parts_of_rows(
    file: InputFile,
    open_rows: Callable[[FileNotes], Iterable[Row]],
    notes: FileNotes,
    labels_are_ids: bool = False,
) -> Iterator[Part]:
    """`open_rows` is called again, with notes to throw away, if a date or a label needs a look.

    With `labels_are_ids`, a `game` that recurs is the same id twice, as it is in a program's log.
    """

    @cache
    def date_order() -> str | None:
        return _date_order_of_rows(open_rows(FileNotes(notes.source)), notes)

    # The rows have been given any `--set rules`, and a result adds to them how four played.
    constants = tuple(each for each in file.options.constants if each.field != "rules")
    normalizer = Normalizer(replace(file.options, constants=constants), date_order)

    @cache
    def recurring_labels() -> set[str]:
        trial = Reading(normalizer, FileNotes(notes.source))
        return ids_that_recur(records_of(_without_plays(open_rows(trial.notes)), trial))

    def recurs(label: str) -> bool:
        return not labels_are_ids and trim(label) in recurring_labels()

    records = records_of(open_rows(notes), Reading(normalizer, notes, recurs))
    yield from parts_of_records(file, records)
    yield ParsedPart(file.source, [], notes.notes)


def _without_plays(rows: Iterable[Row]) -> Iterator[Row]:
    """A sheet of plays may be long, and its labels are mostly a program's ids."""
    return takewhile(lambda row: row.layout.kind is not Kind.PLAYS, rows)


def _date_order_of_rows(rows: Iterable[Row], notes: FileNotes) -> str | None:
    """As the dates prove. If they prove nothing, Italian headings put the day first."""
    dates: set[str] = set()
    is_italian, month_first = False, None
    for row in rows:
        date = str(row.values.get("date"))
        is_italian = is_italian or row.layout.is_italian
        if not month_first and date not in dates and order_of([date]) == "mdy":
            month_first = row
        dates.add(date)
    order = order_of(dates)
    if not is_italian:
        return order
    if month_first is None:
        return "dmy"
    if order:
        message = tr(
            "{date} has the month first, and so the other dates were read that way too; if it is "
            "a slip, correct it",
            date=quoted(month_first.values["date"]),
        )
        notes.remark(Topic.MONTH_FIRST, month_first, message)
    return order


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
