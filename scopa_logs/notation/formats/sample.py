"""The start of a file whose columns or keys are not understood. Flags are tried on it."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from scopa_logs.notation.input.file import FileFacts
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.record import Record
from scopa_logs.notation.rows.games import records_of
from scopa_logs.notation.rows.row import FileNotes, Reading, Row, first_rows

# A sample has at most so many rows or objects.
SAMPLE_SIZE = 2000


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
            return list(records_of(rows, Reading(facts, notes, self.is_log)))
        except Unreadable:
            return []
