"""What stands more than once in a sheet of scores: a label, a whole tab, or a row."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from scopa_logs.game.codes import Code
from scopa_logs.notation.events import validate_event
from scopa_logs.notation.input.notes import Skip
from scopa_logs.notation.record import Caution, entry_of
from scopa_logs.notation.rows.game import remark_on_label
from scopa_logs.notation.rows.row import FileNotes, Row
from scopa_logs.notation.rows.scored_game import Scored
from scopa_logs.support.messages import tr
from scopa_logs.support.text import fold

# A game's date and time, and its points by name. None for a game that cannot be read.
Outcome = tuple[object, ...] | None


def _outcome(game: Scored) -> Outcome:
    header = game.record.event_at(0)
    if header is None:
        return None
    outcome: list[object] = [header.get("date"), header.get("time")]
    assert header["type"] == "game"
    outcome.append(frozenset(map(fold, header["players"])))
    for position in range(1, len(game.record.entries)):
        event = game.record.event_at(position)
        if event and isinstance(points := event.get("totals") or event.get("points"), dict):
            outcome.append(frozenset(zip(map(fold, points), points.values(), strict=True)))
    return tuple(outcome)


def without_repeated_tabs(tabs: Sequence[Sequence[Scored]], notes: FileNotes) -> list[Scored]:
    """A tab that only repeats the games of others is left out: the larger, or else the later."""
    outcomes = [Counter(map(_outcome, tab)) for tab in tabs]
    in_kept_tabs: Counter[Outcome] = Counter()
    for own in outcomes:
        in_kept_tabs.update(own)
    total, repeated = in_kept_tabs.total(), set()
    for index in sorted(range(len(tabs)), key=lambda at: (len(tabs[at]), at), reverse=True):
        own = outcomes[index]
        # One game may be a final that ended as an earlier game did.
        is_telling = len(tabs[index]) > 1 or total == 2
        is_elsewhere = all(in_kept_tabs[one] >= 2 * count for one, count in own.items())
        if own and None not in own and is_telling and is_elsewhere:
            notes.skip_tab(Skip.REPEATED_TAB, tabs[index][0].first_row.layout.tab)
            in_kept_tabs.subtract(own)
            repeated.add(index)
    return [game for index, tab in enumerate(tabs) if index not in repeated for game in tab]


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
            key = hash((_outcome(game), fold(str(header.get("event"))), labels))
            first = first_rows.setdefault(key, row)
            if first is not row and ("date" in header or key == previous_key):
                message = tr("this game is the same as that at {place}", place=notes.place(first))
                hint = tr("both count: if it was typed twice, delete one")
                record.cautions.append(Caution(0, Code.LIKELY_SLIP, message, hint))
            previous_key = key
        yield game
