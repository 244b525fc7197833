"""What stands more than once in a sheet of scores: a label, a whole tab, or a row."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.notation.events import validate_event
from scopa_logs.notation.input.notes import Skip
from scopa_logs.notation.problems import Fault
from scopa_logs.notation.record import Caution, Record, entry_of
from scopa_logs.notation.rows.game import remark_on_label
from scopa_logs.notation.rows.row import FileNotes, Row
from scopa_logs.notation.rows.scored_game import Scored
from scopa_logs.support.messages import tr
from scopa_logs.support.text import fold

# Fewer equal games than this may be rows that were typed twice, which get their own warning.
_FEWEST_IN_A_FAULTY_COPY = 3


class _Outcome(NamedTuple):
    # Who played, and their points. For a game that cannot be read, it equals no other.
    result: object
    date: str | None = None
    time: str | None = None


def _outcome(record: Record) -> _Outcome:
    header, *events = record.entries
    if not isinstance(header, dict) or header["type"] != "game":
        return _Outcome(object())
    result: list[object] = [frozenset(map(fold, header["players"]))]
    for event in events:
        points = event.get("totals") or event.get("points") if isinstance(event, dict) else None
        if isinstance(points, dict):
            result.append(frozenset(zip(map(fold, points), points.values(), strict=True)))
    return _Outcome(tuple(result), header.get("date"), header.get("time"))


class _Tab:
    def __init__(self, games: Sequence[Scored]) -> None:
        self.games = games
        self.outcomes = [_outcome(game.record) for game in games]
        self.has_dates = any(outcome.date for outcome in self.outcomes)
        self.has_times = any(outcome.time for outcome in self.outcomes)
        self._counted = cache(self._count)

    def _count(self, by_date: bool, by_time: bool) -> Counter[_Outcome]:
        return Counter(
            _Outcome(result, date if by_date else None, time if by_time else None)
            for result, date, time in self.outcomes
        )

    def results_shared_with(self, other: "_Tab") -> Iterator[object]:
        """A summary may leave out the dates or the times, and then those are not compared."""
        by_date, by_time = self.has_dates and other.has_dates, self.has_times and other.has_times
        shared = self._counted(by_date, by_time) & other._counted(by_date, by_time)
        # Without dates an equal result is commonplace, unless one tab holds all of the other.
        if by_date or shared.total() == min(len(self.games), len(other.games)):
            yield from (outcome.result for outcome in shared.elements())

    def own_games(self, tabs: Iterable["_Tab"]) -> list[Scored]:
        """Those that stand in none of the other tabs."""
        elsewhere: Counter[object] = Counter()
        for other in tabs:
            if other is not self:
                elsewhere.update(self.results_shared_with(other))
        own = []
        for game, outcome in zip(self.games, self.outcomes, strict=True):
            elsewhere[outcome.result] -= 1
            if elsewhere[outcome.result] < 0:
                own.append(game)
        return own


def without_repeated_tabs(by_tab: Sequence[Sequence[Scored]], notes: FileNotes) -> list[Scored]:
    """A tab that only repeats the games of others is left out.

    Where it does so but for a few games, the tabs disagree on those, and they are errors.
    """
    tabs = list(map(_Tab, by_tab))
    total = sum(map(len, by_tab))
    kept = {tab: tab.games for tab in tabs}
    # The likeliest summary first: the tab that says least, then the larger, then the later.
    tabs.reverse()
    tabs.sort(key=lambda tab: (tab.has_dates, tab.has_times, -len(tab.games)))
    for tab in tabs:
        # One game may be a final that ended as an earlier game did.
        is_telling = len(tab.games) > 1 or total == 2
        if is_telling and not tab.own_games(kept):
            notes.skip_tab(Skip.REPEATED_TAB, tab.games[0].first_row.layout.tab)
            del kept[tab]
    whole = [tab for tab in tabs if tab in kept]
    for tab in list(whole):
        own = tab.own_games(whole)
        repeated = len(tab.games) - len(own)
        if repeated > len(own) and repeated >= _FEWEST_IN_A_FAULTY_COPY:
            notes.skip_tab(Skip.REPEATED_TAB, tab.games[0].first_row.layout.tab)
            whole.remove(tab)
            kept[tab] = list(map(_refused_as_odd_one_out, own))
    return [game for games in kept.values() for game in games]


def _refused_as_odd_one_out(game: Scored) -> Scored:
    record = game.record
    if record.has_faults:
        return game
    message = tr("this tab repeats the games of other tabs, but they do not have this one")
    hint = tr("make the tabs agree, or hide the one that is a summary")
    fault = Fault(Code.BAD_RECORD, message, hint, event_type="game")
    return game._replace(record=Record(record.source, [fault], record.origins[:1]))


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
            key = hash((_outcome(record), fold(str(header.get("event"))), labels))
            first = first_rows.setdefault(key, row)
            if first is not row and ("date" in header or key == previous_key):
                message = tr("this game is the same as that at {place}", place=notes.place(first))
                hint = tr("both count: if it was typed twice, delete one")
                record.cautions.append(Caution(0, Code.LIKELY_SLIP, message, hint))
            previous_key = key
        yield game
