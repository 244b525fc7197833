"""What stands more than once in a sheet of scores: a label, or a row."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from scopa_logs.game.codes import Code
from scopa_logs.notation.events import validate_event
from scopa_logs.notation.record import Caution, entry_of
from scopa_logs.notation.rows.game import remark_on_label
from scopa_logs.notation.rows.row import FileNotes, Row
from scopa_logs.notation.rows.scored_game import Scored
from scopa_logs.support.messages import tr
from scopa_logs.support.text import fold


def drop_ids_that_recur(games: Sequence[Scored], notes: FileNotes) -> None:
    """A label over different games is no id. A game that is written twice is still one."""
    by_id: defaultdict[object, list[Scored]] = defaultdict(list)
    for game in games:
        header = game.record.event_at(0)
        if header and "game" in game.first_row.values:
            by_id[header.get("id")].append(game)
    by_id.pop(None, None)
    for label, labelled in by_id.items():
        if all(game.record.entries == labelled[0].record.entries for game in labelled):
            continue
        for record, row in labelled:
            fields = {key: held for key, held in (record.event_at(0) or {}).items() if key != "id"}
            record.entries = [entry_of(validate_event(fields)), *record.entries[1:]]
            remark_on_label(str(label), row, notes)


def with_doubled_rows_noted(games: Iterable[Scored], notes: FileNotes) -> Iterator[Scored]:
    """Both count, since a rematch may end alike. Without a date, only neighbours are compared."""
    first_rows: dict[int, Row] = {}
    previous_key = None
    for game in games:
        record, row = game
        header = record.event_at(0)
        # An id that comes twice has its own warning.
        if header and "id" not in header:
            labels = (row.values.get("game"), row.values.get("round"), *row.extra.values())
            key = hash((game.outcome(), fold(str(header.get("event"))), labels))
            first = first_rows.setdefault(key, row)
            if first is not row and ("date" in header or key == previous_key):
                message = tr("this game is the same as that at {place}", place=notes.place(first))
                hint = tr("both count: if it was typed twice, delete one")
                record.cautions.append(Caution(0, Code.LIKELY_SLIP, message, hint))
            previous_key = key
        yield game
