"""From a written game of plays to its `Record`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from scopa_logs.game.cards import NAMES
from scopa_logs.game.codes import Code
from scopa_logs.game.rules_spec import rules_for
from scopa_logs.notation.cards.spellings import Spelling, deck_for, may_be_tunisian, spelling_of
from scopa_logs.notation.events import Event
from scopa_logs.notation.normalize import Header, normalize_event
from scopa_logs.notation.notes import Topic
from scopa_logs.notation.problems import Fault, Unreadable
from scopa_logs.notation.raw import RawEvent, raw_event
from scopa_logs.notation.record import CellNames, Record, SeenTables
from scopa_logs.notation.rows.play_events import (
    PlayEvents,
    fill_from_move,
    lists_card_among_its_take,
    without_own_card,
)
from scopa_logs.notation.rows.row import Reading, Row, WrittenPlay
from scopa_logs.notation.rows.written import RowError, WrittenGame, WrittenRound, listed
from scopa_logs.notation.typed_values import read_points, read_winner
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

# Where an event was written.
Origin = WrittenPlay | CellNames | None
# With its opening table, a round of so many plays shows nearly every card.
_ENOUGH_FOR_A_DECK = 30


def record_of(game: WrittenGame, reading: Reading) -> Record:
    players = game.players()
    if len(players) == 1 and "players" not in game.header.event.fields:
        _refuse_if_self_play(game, players[0])
    game.header.event.put("players", players)
    if game.error:
        return _unreadable(game, game.error, reading)
    header = reading.normalizer.header(game.header.event)
    if isinstance(header, Fault):
        row = game.first_row
        return Record(reading.source, [header], [row.line], _Origins([row.cells_with_main("game")]))
    return _RecordWriter(game, header, reading).record()


def _refuse_if_self_play(game: WrittenGame, player: object) -> None:
    if game.rounds and game.rounds[0].length > 1:
        message = tr("every play is by {name}", name=quoted(player))
        hint = tr(
            "if a bot plays itself, give each seat a name: point --column player=PATH at the "
            "seat's number, or leave the names out with --set player= --set players=A,B"
        )
        game.refuse(Unreadable(Code.BAD_RECORD, message, hint, key="player"), game.first_row)


def _unreadable(game: WrittenGame, failure: RowError, reading: Reading) -> Record:
    fault = failure.error.as_fault("game", game.header.event.fields)
    cell_names = _Origins([failure.row.cells_with_main(fault.key)])
    return Record(reading.source, [fault], [failure.row.line], cell_names)


class _Origins(Mapping[int, CellNames]):
    """By position. A play's cells are named only if a problem asks for them."""

    def __init__(self, origins: list[Origin]) -> None:
        self._origins = origins

    def __getitem__(self, position: int) -> CellNames:
        origin = self._origins[position]
        cell_names = origin.cell_names() if isinstance(origin, WrittenPlay) else origin
        if cell_names is None:
            raise KeyError(position)
        return cell_names

    def __iter__(self) -> Iterator[int]:
        return (position for position in range(len(self._origins)) if position in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class _RecordWriter:
    def __init__(self, game: WrittenGame, header: Header, reading: Reading) -> None:
        self._game = game
        self._reading = reading
        self._names_deck = header.names_deck
        self._players = header.event["players"]
        self._rules = rules_for(header.event["rules"], len(self._players))
        self._events: list[Event | Fault] = []
        self._lines: list[int] = []
        self._origins: list[Origin] = []
        self._seen_tables: dict[int, SeenTables] = {}
        self._implied_captures: set[int] = set()
        self._add(header.event, game.first_row, "game")

        self._plays = [play for written in game.rounds for play in written.plays]
        for play in self._plays:
            if play.move is not None:
                fill_from_move(play)
        self._spellings = self._spellings_of_game()
        self._deck = deck_for(header.deck, self._spellings)
        self._names = self._names_as_written()
        first_card = self._plays[0].card if self._plays else None
        self._play_events = PlayEvents(self._deck, first_card, self._names)
        self._lists_captures = any(listed(play.take) for play in self._plays)

    def _spellings_of_game(self) -> set[Spelling]:
        plays = self._plays[: len(NAMES)]
        written = [play.card for play in plays]
        for each in self._game.rounds[:2]:
            written += listed(each.opening_table())
        if len(plays) < _ENOUGH_FOR_A_DECK:
            written += [card for play in plays for card in listed(play.take)]
        return set(filter(None, map(spelling_of, written)))

    def _names_as_written(self) -> dict[object, str]:
        """Beside a list of `players`, a log may give each play's seat as a number."""
        names: dict[object, str] = {name: name for name in self._players}
        seats = {str(play.player) for play in self._plays[: len(self._players)]}
        for first in (0, 1):
            numbers = range(first, first + len(self._players))
            if seats != set(map(str, numbers)):
                continue
            # Without such a list, the numbers are themselves the names.
            numbers_are_names = seats == set(self._players)
            for number, player in zip(numbers, self._players, strict=True):
                name = str(number) if numbers_are_names else player
                names |= {number: name, str(number): name}
        return names

    def record(self) -> Record:
        for written in self._game.rounds:
            self._add_round(written)
        for row in self._game.result_rows:
            self._add_result(row)
        if lists_card_among_its_take(self._events):
            self._events = [without_own_card(event) for event in self._events]
            message = tr("each capture lists the card that was played, which was left out of it")
            self._reading.notes.remark(Topic.OWN_CARD, self._game.first_row, message)
        return Record(
            self._reading.source,
            self._events,
            self._lines,
            _Origins(self._origins),
            implied_captures=self._implied_captures,
            seen_tables=self._seen_tables,
            has_jacks_or_queens=may_be_tunisian(self._deck, self._spellings),
            names_deck=self._names_deck,
        )

    def _add(self, event: Event | Fault, row: Row, main_field: str | None) -> None:
        self._events.append(event)
        self._lines.append(row.line)
        self._origins.append(row.cells_with_main(main_field))

    def _add_round(self, written: WrittenRound) -> None:
        # The referee gives up a round at its first error, and so no later play is of use.
        failure = written.errors[0] if written.errors else None
        plays = written.plays[: failure.plays_before] if failure else written.plays
        events = self._play_events.of(plays)
        self._add(self._opening(written, events), written.row, "table")

        start = len(self._events)
        self._events += events
        self._lines += [play.line for play in plays]
        self._origins += plays
        self._implied_captures.update(
            position
            for position, play in enumerate(plays, start)
            if play.implied_capture and not isinstance(self._events[position], Fault)
        )
        self._add_seen_tables(written, plays, start)
        if failure:
            self._add(failure.error.as_fault(), failure.row, failure.error.key)
            return
        for row in written.score_rows:
            self._add_with_points(RawEvent("score"), "points", row, "round score")

    def _opening(self, written: WrittenRound, plays: Sequence[Event | Fault]) -> Event | Fault:
        table = listed(written.opening_table())
        dealer = self._name_of(written.dealer)
        if not table and written.plays and self._rules.table_size:
            return self._opening_without_table(written, plays, dealer)
        if dealer is None and 0 < len(table) <= len(NAMES):
            # The quick way. `normalize_event` says what is wrong with a card.
            with suppress(Unreadable):
                return {"type": "round", "table": self._play_events.table(table, "table")}
        return normalize_event(raw_event("round", dealer=dealer, table=table or None), self._deck)

    def _opening_without_table(
        self, written: WrittenRound, plays: Sequence[Event | Fault], dealer: object
    ) -> Event | Fault:
        opening = normalize_event(raw_event("round", dealer=dealer), self._deck)
        table = self._table_before_first_play(written, plays) or self._cards_never_played(
            written, plays
        )
        if table is None or isinstance(opening, Fault):
            return opening
        assert opening["type"] == "round"
        return {**opening, "table": table}

    def _table_before_first_play(
        self, written: WrittenRound, plays: Sequence[Event | Fault]
    ) -> list[str] | None:
        """As the table after it shows, unless that play took cards that are not listed."""
        first = plays[0] if plays else None
        if first is None or isinstance(first, Fault) or written.plays[0].table_after is None:
            return None
        assert first["type"] == "play"
        try:
            after = self._play_events.table(written.plays[0].table_after, "table after")
        except Unreadable:
            return None
        table = [card for card in [*after, *(first.get("take") or ())] if card != first["card"]]
        return table if len(table) == self._rules.table_size else None

    def _cards_never_played(
        self, written: WrittenRound, plays: Sequence[Event | Fault]
    ) -> list[str] | None:
        if written.length < self._rules.plays_per_round:
            return None
        readable = [
            play for play in plays if not isinstance(play, Fault) and play["type"] == "play"
        ]
        played = {play["card"] for play in readable}
        taken = {card for play in readable for card in play.get("take") or ()}
        # After a mistyped card there is one too many. Those that were taken were surely there.
        never_played = sorted(set(NAMES) - played, key=lambda card: (card not in taken, card))
        return sorted(never_played[: self._rules.table_size], key=NAMES.index)

    def _add_seen_tables(
        self, written: WrittenRound, plays: Sequence[WrittenPlay], start: int
    ) -> None:
        # A sheet may fill the opening table down the whole round, and then claims nothing by it.
        opening = written.opening_table()
        shown = [play for play in plays if play.table is not None]
        if all(play.table == opening for play in shown):
            for play in shown:
                play.table = None
        for position, play in enumerate(plays, start):
            if play.table is None and play.table_after is None:
                continue
            if isinstance(self._events[position], Fault):
                continue
            gives_capture = not self._lists_captures and play.move is None
            try:
                self._seen_tables[position] = self._play_events.seen_tables(play, gives_capture)
            except Unreadable as error:
                self._events[position] = error.as_fault("play")
                self._implied_captures.discard(position)

    def _add_result(self, row: Row) -> None:
        result = raw_event("result", **row.filled("conceded"))
        if "game winner" in row.values:
            result.put("winner", read_winner(str(self._name_of(row.values["game winner"]))))
        self._add_with_points(result, "totals", row, "game result")

    def _add_with_points(self, event: RawEvent, key: str, row: Row, field: str) -> None:
        """Add a score or a result, with the points that the row has under `field`."""
        written = row.values.get(field)
        if isinstance(written, list):
            written = " ".join(map(str, written))
        try:
            if isinstance(written, dict):
                event.put(key, {self._name_of(side): points for side, points in written.items()})
            elif written is not None:
                event.put(key, read_points(str(written), self._players, field))
        except Unreadable as error:
            self._add(error.as_fault(), row, field)
        else:
            self._add(normalize_event(event, self._deck), row, field)

    def _name_of(self, written: object) -> object:
        return self._names.get(written, written) if isinstance(written, str | int) else written
