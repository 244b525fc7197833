"""What a format gives the registry, and the sample on which flags are tried for an unknown file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scopa_logs.notation.events import Event
from scopa_logs.notation.input.file import FileFacts, InputFile
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.input.parts import Part
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.record import Record
from scopa_logs.notation.rows.records import records_of
from scopa_logs.notation.rows.row import FileNotes, Row, RowContext, first_rows

# A sample has at most so many rows or objects.
SAMPLE_SIZE = 2000


@dataclass(frozen=True)
class Format:
    # As `--to` takes it.
    name: str
    # The endings of its files. A folder's files are opened only if some format has their ending.
    suffixes: tuple[str, ...]
    # Whether a file is in this format, judging by its start.
    sniff: Callable[[InputFile], bool]
    read: Callable[[InputFile], Iterator[Part]]
    # Endings that are opened too, but that do not choose this format for an output file.
    read_only_suffixes: tuple[str, ...] = ()
    # Whether it is read as rows of fields, which `--column` can name.
    has_rows: bool = False

    # From a game's events, and its number in the file, from 1. None if the format is only read.
    write: Callable[[Sequence[Event], int], bytes] | None = None
    # What stands before the first game.
    preamble: bytes = b""
    # What writing these events would lose, each in a few words.
    cannot_hold: Callable[[Sequence[Event]], set[str]] = lambda events: set()
    # Whether the events to write must name every dealer and player.
    needs_all_names: bool = False
    # What writes a file in its place if any game has a stage, as CSV then needs one more column.
    with_stages: "Format | None" = None


class Sample(NamedTuple):
    # JSON values. For a sheet each is a row, by its headings.
    values: Sequence[object]
    # The format's own reader, on the sample. It raises Unreadable.
    open_rows: Callable[[ReadOptions, FileNotes], Iterable[Row]]
    is_log: bool = False

    def records(self, options: ReadOptions, most_plays: int) -> list[Record]:
        """As these options read the first plays or results. Empty if they read nothing."""
        notes = FileNotes("")
        # The order of day and month has a flag and an error of its own.
        facts = FileFacts(options=options, date_order=lambda: "dmy")
        try:
            rows = first_rows(self.open_rows(options, notes), most_plays)
            return list(records_of(rows, RowContext(facts, notes, self.is_log)))
        except Unreadable:
            return []
