"""From a file's rows to its records, by the kind of sheet that they stand in."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import chain, groupby

from scopa_logs.notation.dates import day_and_month_in_digits, order_of
from scopa_logs.notation.input.fields import NamesPerCell
from scopa_logs.notation.input.file import FileFacts, InputFile
from scopa_logs.notation.input.notes import Topic
from scopa_logs.notation.input.parts import ParsedPart, Part, parts_of_records
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.record import Record
from scopa_logs.notation.rows.layout import SheetKind
from scopa_logs.notation.rows.plays import read_plays
from scopa_logs.notation.rows.row import FileNotes, Row, RowContext
from scopa_logs.notation.rows.scores import repeats
from scopa_logs.notation.rows.scores.game import ScoredRecord
from scopa_logs.notation.rows.scores.outcome import with_winners_as_sides
from scopa_logs.notation.rows.scores.points import sides_of
from scopa_logs.notation.rows.scores.repeats import counted_once, without_copies_of_void
from scopa_logs.notation.rows.scores.results import read_results, with_partners_joined
from scopa_logs.notation.rows.scores.scoresheet import read_scoresheet
from scopa_logs.notation.rows.scores.sides import Joiners, joiners_for
from scopa_logs.notation.rows.scores.skipping import rows_with_games
from scopa_logs.notation.rows.unread import with_rules_from_unread_cells
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted


def parts_of_rows(
    file: InputFile,
    open_rows: Callable[[FileNotes], Iterable[Row]],
    notes: FileNotes,
    doubted_encoding: str | None = None,
    is_log: bool = False,
) -> Iterator[Part]:
    """If a date can be read two ways, `open_rows` is called again to look at the later dates."""
    dates = _Dates()

    @cache
    def date_order() -> str | None:
        if not dates.are_complete:
            deque(dates.noted(open_rows(FileNotes(notes.source))), maxlen=0)
        return dates.order(notes)

    facts = FileFacts(file.source.name, file.options, date_order, doubted_encoding)
    rows = dates.noted(open_rows(notes))
    yield from parts_of_records(file, records_of(rows, RowContext(facts, notes, is_log)))
    yield ParsedPart(file.source, file.options, [], notes.notes)


def records_of(rows: Iterable[Row], context: RowContext) -> Iterator[Record]:
    """The records of a file's rows. Neither a game nor a date runs on from one tab to the next.

    Plays are streamed. Rows of scores are gathered first, because how a column joins a pair's names
    is decided from all of its cells.
    """
    user_options = context.facts.options
    # Each row already has any `--set rules`. Drop the flag, or the header would apply it again and
    # lose the `teams=` that `GameBuilder.seat` adds.
    options = user_options.without_constant("rules")
    context = context._replace(facts=replace(context.facts, options=options))
    tabs_of_scores = []
    void_rows: list[Row] = []
    for (kind, _), of_tab in groupby(rows, key=_kind_and_tab):
        if kind is SheetKind.PLAYS:
            yield from read_plays(
                with_rules_from_unread_cells(of_tab, user_options, context.notes), context
            )
            continue
        with_games = rows_with_games(
            with_partners_joined(with_winners_as_sides(of_tab)), context, void_rows
        )
        if kept := list(with_rules_from_unread_cells(with_games, user_options, context.notes)):
            tabs_of_scores.append(kept)
    if tabs_of_scores:
        yield from (game.record for game in _scored_games(tabs_of_scores, void_rows, context))


def _scored_games(
    tabs: Sequence[Sequence[Row]], void_rows: Sequence[Row], context: RowContext
) -> Iterable[ScoredRecord]:
    joiners = _joiners_by_names_per_cell(chain(*tabs))
    by_tab = [_games_of_tab(rows, context, joiners) for rows in tabs]
    games: Iterable[ScoredRecord] = chain(*by_tab)
    if context.is_log:
        return games
    tab_names = {rows[0].layout.tab for rows in tabs} | {row.layout.tab for row in void_rows}
    if len(tab_names) > 1:
        # What is noted of a game that does not count would only confuse.
        unnoted = context._replace(notes=FileNotes(context.notes.source))
        void = [
            game
            for _, rows in groupby(void_rows, key=_kind_and_tab)
            for game in _games_of_tab(list(rows), unnoted, joiners)
        ]
        standing = without_copies_of_void(list(map(list, by_tab)), void, context.notes)
        games = counted_once(standing, context.notes)
    if any("game" in row.values for row in chain(*tabs)):
        games = list(games)
        repeats.drop_ids_that_recur(games, context.notes)
    return repeats.with_doubled_rows_noted(games, context.notes)


def _kind_and_tab(row: Row) -> tuple[SheetKind, str | None]:
    return row.layout.kind, row.layout.tab


def _games_of_tab(
    rows: Sequence[Row], context: RowContext, joiners: Mapping[NamesPerCell, Joiners]
) -> Iterator[ScoredRecord]:
    read = read_results if rows[0].layout.kind is SheetKind.RESULTS else read_scoresheet
    return read(rows, context, joiners)


def _joiners_by_names_per_cell(rows: Iterable[Row]) -> dict[NamesPerCell, Joiners]:
    games: dict[NamesPerCell, list[list[object]]] = {
        names_per_cell: [] for names_per_cell in NamesPerCell
    }
    for row in rows:
        # Such a row gets its error in its turn.
        with suppress(Unreadable):
            sides = [row.values["side"]] if "side" in row.values else sides_of(row)
            if sides and not row.error:
                games[row.layout.names_per_cell].append(sides)
    return {
        names_per_cell: joiners_for(games[names_per_cell], names_per_cell)
        for names_per_cell in NamesPerCell
    }


class _Dates:
    """What a file's rows show of the order of day and month."""

    def __init__(self) -> None:
        self._in_digits: set[str] = set()
        self._is_italian = False
        self._month_first: Row | None = None
        self.are_complete = False

    def noted(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            self._is_italian = self._is_italian or row.layout.is_italian
            date = str(row.values.get("date"))
            if date not in self._in_digits and day_and_month_in_digits(date):
                self._in_digits.add(date)
                if not self._month_first and order_of([date]) == "mdy":
                    self._month_first = row
            yield row
        self.are_complete = True

    def order(self, notes: FileNotes) -> str | None:
        """As the dates prove. If they prove nothing, Italian headings put the day first."""
        order = order_of(self._in_digits)
        if not self._is_italian:
            return order
        if self._month_first is None:
            return "dmy"
        if order:
            message = tr(
                "{date} has the month first, and so the other dates were read that way too; if it "
                "is a slip, correct it",
                date=quoted(self._month_first.values["date"]),
            )
            notes.remark(Topic.MONTH_FIRST, self._month_first, message)
        return order
