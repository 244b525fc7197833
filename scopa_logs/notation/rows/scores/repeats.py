"""What stands more than once in sheets of scores: a label, a row, or a tab that is a summary."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.notation.events import validate_event
from scopa_logs.notation.input.notes import Skip, Topic
from scopa_logs.notation.problems import Fault
from scopa_logs.notation.record import Caution, Record, entry_of
from scopa_logs.notation.rows.game import remark_on_label
from scopa_logs.notation.rows.row import FileNotes, Row
from scopa_logs.notation.rows.scores.game import ScoredRecord, StatedResult
from scopa_logs.support.messages import tr
from scopa_logs.support.text import fold, quoted

# Where neither tab holds all of the other, fewer equal games than this are no sign of a copy.
_FEWEST_IN_A_COPY = 3


class _Compared(NamedTuple):
    """What two games must share, besides their players and points, to be the same."""

    date: bool
    time: bool


class _Tab:
    def __init__(self, games: Sequence[ScoredRecord]) -> None:
        self.games = games
        self.name = games[0].first_row.layout.tab
        self.results = [game.stated_result() for game in games]
        self.has_dates = any(result.date for result in self.results)
        self.has_times = any(result.time for result in self.results)
        self.has_rounds = any(game.has_rounds for game in games)
        self.has_events = any("event" in game.first_row.values for game in games)
        # Whether its name or its title marks it as one evening's games, without a whole date.
        self.is_an_evening = games[0].first_row.is_under_dateless_title
        self.result_counts = cache(self._count_results)
        self._stages = {game.stage for game in games}
        self._dates = {result.date for result in self.results}

    def how_much_it_says(self) -> tuple[bool, bool, bool, bool, int]:
        return self.has_dates, self.has_rounds, self.has_times, self.has_events, -len(self.games)

    def compared_with(self, other: "_Tab") -> _Compared:
        """A summary may leave out the dates or the times, and then those are not compared."""
        return _Compared(
            date=self.has_dates and other.has_dates, time=self.has_times and other.has_times
        )

    def _count_results(self, by: _Compared) -> Counter[StatedResult]:
        return Counter(self.comparable_results(by))

    def comparable_results(self, by: _Compared) -> list[StatedResult]:
        return [
            StatedResult(players, points, date if by.date else None, time if by.time else None)
            for players, points, date, time in self.results
        ]

    def shared_with(self, other: "_Tab") -> list[StatedResult]:
        """The results that both tabs have, or none if the overlap may be chance."""
        if self.is_an_evening and other.is_an_evening:
            return []
        if all(own.differs_from(theirs) for own in self._stages for theirs in other._stages):
            return []
        by = self.compared_with(other)
        if by.date and self._dates.isdisjoint(other._dates):
            return []
        shared = list((self.result_counts(by) & other.result_counts(by)).elements())
        if by.date or len(shared) == min(len(self.games), len(other.games)):
            return shared
        # Without dates, two players may well have the same scores on two evenings.
        has_many_players = len({result.players for result in shared}) >= _FEWEST_IN_A_COPY
        return (
            shared if has_many_players and self._is_most_of_smaller_tab(len(shared), other) else []
        )

    def repeats_tab(self, other: "_Tab") -> bool:
        """Whether this tab has enough of the other's games to be a summary or a copy of it."""
        count = len(self.shared_with(other))
        if self.has_rounds != other.has_rounds and self.compared_with(other).date:
            # A club may keep the rounds of the final alone, and list it among the results too.
            return count > 0
        is_all = count == len(other.games) > 1
        return is_all or (count >= _FEWEST_IN_A_COPY and self._is_most_of_smaller_tab(count, other))

    def disagrees_with(self, other: "_Tab") -> bool:
        """Whether it has most of the other's results, on any dates, but not all of its games."""
        by = _Compared(date=False, time=False)
        alike = (self.result_counts(by) & other.result_counts(by)).total()
        return self._is_most_of_smaller_tab(alike, other) and len(self.shared_with(other)) < len(
            other.games
        )

    def _is_most_of_smaller_tab(self, count: int, other: "_Tab") -> bool:
        return 2 * count > min(len(self.games), len(other.games))

    def games_not_in(self, others: Iterable["_Tab"]) -> list[ScoredRecord]:
        elsewhere = Counter(result for other in others for result in self.shared_with(other))
        only_here = []
        for game, result in zip(self.games, self.results, strict=True):
            forms = (
                result._replace(date=date, time=time)
                for date in (result.date, None)
                for time in (result.time, None)
            )
            if found := next((form for form in forms if elsewhere[form] > 0), None):
                elsewhere[found] -= 1
            else:
                only_here.append(game)
        return only_here


def without_copies_of_void(
    by_tab: Sequence[list[ScoredRecord]], void: Iterable[ScoredRecord], notes: FileNotes
) -> Sequence[list[ScoredRecord]]:
    """A game that is void in one tab is void too in a tab that repeats it, or that it repeats."""
    void_by_tab: defaultdict[str | None, list[ScoredRecord]] = defaultdict(list)
    for game in void:
        void_by_tab[game.first_row.layout.tab].append(game)
    if not void_by_tab:
        return by_tab
    tabs = [_Tab(games) for games in by_tab if games]
    # By `id(game)`, what stands in the game's place: nothing, or an error.
    replacements: dict[int, list[ScoredRecord]] = {}
    for name, void_here in void_by_tab.items():
        played = [game for tab in tabs if tab.name == name for game in tab.games]
        for game in _copies_of_void(void_here, played, tabs, found=replacements):
            if played:
                notes.skip(Skip.VOID, game.first_row)
                replacements[id(game)] = []
            else:
                # A tab with only void games may list them, or be a draft of the other.
                message = tr("this game is void in the tab {name}", name=quoted(name))
                replacements[id(game)] = [_refused(game, message)]
    standing = []
    for tab in tabs:
        games: list[ScoredRecord] = []
        for game in tab.games:
            games += replacements.get(id(game), [game])
        standing.append(games)
    return standing


def _copies_of_void(
    void: Sequence[ScoredRecord],
    played: Sequence[ScoredRecord],
    tabs: Sequence[_Tab],
    found: Container[int],
) -> Iterator[ScoredRecord]:
    """`void` and `played` are one tab's games. `found` has `id(game)` of each earlier copy."""
    whole, only_void = _Tab([*played, *void]), _Tab(void)
    others = [tab for tab in tabs if tab.name != whole.name]
    # In any other tab, an equal game may have been moved to where it belongs, or played again.
    repeats = [
        tab
        for tab in others
        if whole.repeats_tab(tab)
        or tab.repeats_tab(whole)
        or (not played and whole.shared_with(tab))
    ]
    rest = [tab for tab in tabs if tab not in repeats]
    for repeat in repeats:
        by = repeat.compared_with(whole)
        games_by_result = defaultdict(list)
        for game, result in zip(repeat.games, repeat.comparable_results(by), strict=True):
            if id(game) not in found:
                games_by_result[result].append(game)
        for result, count in only_void.result_counts(by).items():
            # Leave one copy for each valid game that has the same result.
            valid = sum(tab.result_counts(by)[result] for tab in rest)
            yield from games_by_result[result][valid : valid + count]


def counted_once(by_tab: Sequence[Sequence[ScoredRecord]], notes: FileNotes) -> list[ScoredRecord]:
    """A repeated game is taken from the tab that says most of it."""
    kept = {_Tab(games): games for games in by_tab if games}
    total = sum(map(len, by_tab))
    # The likeliest summary first: the tab that says least, then the larger, then the later.
    tabs = list(reversed(kept))
    tabs.sort(key=_Tab.how_much_it_says)
    not_summaries = list(tabs)
    for tab in tabs:
        others = [other for other in not_summaries if other is not tab]
        only_here = tab.games_not_in(others)
        # One game may be a final that ended as an earlier game did.
        if not only_here and (len(tab.games) > 1 or total == 2):
            notes.skip_tab(Skip.REPEATED_TAB, tab.name)
        elif any(map(tab.repeats_tab, others)):
            message = tr("the games of this tab that also stand in other tabs count once")
            notes.remark(Topic.REPEATED_GAMES, tab.games[0].first_row, message)
            if rival := next(filter(tab.disagrees_with, others), None):
                # A game that only this tab has may be a mistyped copy of one of the rival's.
                message = tr(
                    "this tab repeats most of the tab {name}, but no other tab has this game",
                    name=quoted(rival.name),
                )
                only_here = [_refused(game, message) for game in only_here]
        else:
            continue
        # A summary keeps only its own games, and no later tab counts as a copy of it.
        kept[tab], not_summaries = only_here, others
    return [game for games in kept.values() for game in games]


def _refused(game: ScoredRecord, message: str) -> ScoredRecord:
    record = game.record
    if record.has_faults:
        return game
    hint = tr("make the tabs agree, or hide the one that is a summary")
    fault = Fault(Code.BAD_RECORD, message, hint, event_type="game")
    return game._replace(record=Record(record.source, [fault], record.origins[:1]))


def drop_ids_that_recur(games: Sequence[ScoredRecord], notes: FileNotes) -> None:
    """A label over different games is no id. A game that is written twice is still one."""
    by_id: defaultdict[object, list[ScoredRecord]] = defaultdict(list)
    for game in games:
        header = game.record.event_at(0)
        if header and "game" in game.first_row.values:
            by_id[header.get("id")].append(game)
    by_id.pop(None, None)
    for label, labelled in by_id.items():
        if all(game.record.entries == labelled[0].record.entries for game in labelled):
            continue
        for record, row in labelled:
            fields = {
                key: value for key, value in (record.event_at(0) or {}).items() if key != "id"
            }
            record.entries = [entry_of(validate_event(fields)), *record.entries[1:]]
            remark_on_label(str(label), row, notes)


def with_doubled_rows_noted(
    games: Iterable[ScoredRecord], notes: FileNotes
) -> Iterator[ScoredRecord]:
    """Warn of two equal games. Both count, since a rematch may end alike.

    Without a date, only neighbours are compared.
    """
    first_rows: dict[int, Row] = {}
    previous_key = None
    for game in games:
        record, row = game
        header = record.event_at(0)
        # An id that comes twice has its own warning.
        if header and "id" not in header:
            labels = (*row.filled("game", "round", "stage").values(), *row.extra.values())
            labels += (row.game_of_match,)
            key = hash((game.stated_result(), fold(str(header.get("event"))), labels))
            first = first_rows.setdefault(key, row)
            if first is not row and ("date" in header or key == previous_key):
                message = tr("this game is the same as that at {place}", place=notes.place(first))
                hint = tr("both count: if it was typed twice, delete one")
                record.cautions.append(Caution(0, Code.LIKELY_SLIP, message, hint))
            previous_key = key
        yield game
