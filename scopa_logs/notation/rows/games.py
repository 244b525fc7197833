"""From rows to records, by the kind of sheet that they stand in."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from scopa_logs.notation.problems import Fault
from scopa_logs.notation.record import Record
from scopa_logs.notation.rows.layout import Kind
from scopa_logs.notation.rows.plays import read_plays
from scopa_logs.notation.rows.results import read_results
from scopa_logs.notation.rows.row import Reading, Row
from scopa_logs.notation.rows.scoresheet import read_scoresheet
from scopa_logs.support.text import trim

_READERS = {Kind.PLAYS: read_plays, Kind.RESULTS: read_results, Kind.SCORESHEET: read_scoresheet}


def records_of(rows: Iterable[Row], reading: Reading) -> Iterator[Record]:
    """Neither a game nor a date runs on from one tab to the next."""
    for (kind, _), rows_of_tab in groupby(rows, key=lambda row: (row.layout.kind, row.layout.tab)):
        yield from _READERS[kind](rows_of_tab, reading)


def ids_that_recur(records: Iterable[Record]) -> set[str]:
    """The ids that stand over different games. A game that is written twice is still one."""
    contents: defaultdict[str, set[int]] = defaultdict(set)
    for record in records:
        header = record.events[0]
        game_id = header.fields.get("id") if isinstance(header, Fault) else header.get("id")
        if isinstance(game_id, str):
            contents[trim(game_id)].add(hash(repr(record.events)))
    return {game_id for game_id, hashes in contents.items() if len(hashes) > 1}
