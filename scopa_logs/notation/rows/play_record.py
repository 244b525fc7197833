"""A game of plays, once its rows are sorted into rounds: feeding it to the builder."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from scopa_logs.game.cards import DECK, NAMES, Cards, names
from scopa_logs.game.codes import Code
from scopa_logs.game.rules import MOST_PLAYERS, Rules
from scopa_logs.notation.events import PlayEvent, RoundEvent
from scopa_logs.notation.input.fields import POINTS
from scopa_logs.notation.input.notes import Topic
from scopa_logs.notation.normalize import as_name, as_whole_number
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.raw import RawEvent, raw_event
from scopa_logs.notation.record import Capture, Entry, Record, RecordedPlay
from scopa_logs.notation.rows.game import GameBuilder
from scopa_logs.notation.rows.row import Row, RowContext, RowPlay, listed
from scopa_logs.notation.rows.scores.marks import without_mark
from scopa_logs.notation.rules_text import rules_for
from scopa_logs.notation.typed_values import read_points, read_winner
from scopa_logs.support.messages import tr
from scopa_logs.support.text import fold, quoted

RESULT_FIELDS = ("game result", "game winner")
# Enough plays to show every seat twice.
_PLAYS_FOR_SEATING = 2 * MOST_PLAYERS


class RowError(NamedTuple):
    error: Unreadable
    row: Row
    # How many of its round's plays stand before it.
    plays_before: int = 0


@dataclass(slots=True)
class WrittenRound:
    # The row that opens it.
    row: Row
    label: str
    dealer: object = None
    # Where a row of its own gives it. Otherwise it is that of the first play.
    table: object = None
    plays: list[RowPlay] = field(default_factory=list)
    errors: list[RowError] = field(default_factory=list)
    score_rows: list[Row] = field(default_factory=list)
    # How many of a log's lists it spans.
    lists: int = 0
    # That of its `round` event in the record.
    position: int = 0

    @property
    def length(self) -> int:
        """A row that could not be read was most likely a play too."""
        return len(self.plays) + len(self.errors)

    @property
    def is_bare(self) -> bool:
        return self.table is None and not self.plays and not self.score_rows

    def opening_table(self) -> object:
        return self.plays[0].showing("table") if self.table is None and self.plays else self.table

    def last_table(self) -> object:
        shown = (play.showing("table") for play in reversed(self.plays))
        return next((table for table in shown if table is not None), self.table)

    def add_error(self, error: Unreadable, row: Row) -> None:
        self.errors.append(RowError(error, row, len(self.plays)))

    def add_score(self, row: Row) -> None:
        """A score may be repeated on its round's rows. Of each side's points, the last count."""
        if "round score" not in row.values:
            self.score_rows[-1:] = [row]
        elif not self.score_rows or _score_of(row) != _score_of(self.score_rows[-1]):
            self.score_rows.append(row)


def _score_of(row: Row) -> object:
    return row.values.get("round score", list(row.filled(*POINTS).values()))


class PlayedGameBuilder(GameBuilder):
    def __init__(self, first_row: Row, context: RowContext) -> None:
        super().__init__(first_row, context)
        self.rounds: list[WrittenRound] = []
        self.result_rows: list[Row] = []
        self._players: list[str] = []
        # By how the rows write it, a player's name, where those differ.
        self._names: dict[object, str] = {}

    def add_result(self, row: Row) -> None:
        """The result may be repeated on each row, or for each list of a log."""
        earlier = self.result_rows[-1].filled(*RESULT_FIELDS) if self.result_rows else None
        if row.filled(*RESULT_FIELDS) != earlier:
            self.result_rows.append(row)

    def players(self) -> list[object]:
        """As given, or else in the order of first play, up to the leader's second turn."""
        given = self.header.fields.get("players")
        if isinstance(given, list):
            return given
        plays = (play for written in self.rounds for play in written.plays)
        seated: dict[str, object] = {}
        for play in islice(plays, _PLAYS_FOR_SEATING):
            if (player := play.fields.get("player")) is None:
                continue
            name = fold(str(player))
            if name in seated and len(seated) > 1:
                break
            seated.setdefault(name, player)
        return list(seated.values())

    def record(self) -> Record:
        plays = list(chain.from_iterable(written.plays for written in self.rounds))
        self._take_players(plays)
        if not self.is_refused:
            self.builder.first_round = self.rounds[0].label if self.rounds else None
            self._take_captures_from_tables(plays)
            for written in self.rounds:
                self._add_round(written)
            for row in self.result_rows:
                self._add_result(row)
        record = self.builder.build()
        header = record.event_at(0)
        if header is None or (self.rounds and self.rounds[-1].position >= len(record.entries)):
            return record
        assert header["type"] == "game"

        entries = list(record.entries)
        if _lists_card_among_its_take(record.entries):
            entries = list(map(_without_own_card, entries))
            message = tr("each capture lists the card that was played, which was left out of it")
            self.context.notes.remark(Topic.OWN_CARD, self.first_row, message)
        rules = rules_for(header["rules"], len(header["players"]))
        for written in self.rounds:
            _supply_table(entries, written, rules)
        record.entries = entries
        return record

    def _take_players(self, plays: Sequence[RowPlay]) -> None:
        players = self.players()
        if len(players) == 1 and "players" not in self.header.fields and self.rounds[0].length > 1:
            self.refuse(_self_play(players[0]), self.first_row)
        self.seat(players)
        self._players = [str(as_name(player)) for player in players]

        # Beside a list of `players`, a log may give each play's seat as a number.
        seats = {str(play.fields.get("player")) for play in plays[: len(players)]}
        for first in (0, 1):
            numbers = range(first, first + len(players))
            if seats == set(map(str, numbers)):
                # Without such a list, the numbers are themselves the names.
                called = map(str, numbers) if seats == set(self._players) else self._players
                for number, name in zip(numbers, called, strict=True):
                    self._names |= {number: name, str(number): name}
        for play in plays if self._names else ():
            if "player" in play.fields:
                play.fields["player"] = self._name_of(play.fields["player"])

    def _name_of(self, written: object) -> object:
        return self._names.get(written, written) if isinstance(written, str | int) else written

    def _take_captures_from_tables(self, plays: Sequence[RowPlay]) -> None:
        if any(play.fields.get("take") for play in plays):
            return
        for play in plays:
            if play.showing("table after") is not None and play.capture is Capture.LISTED:
                play.capture = Capture.FROM_TABLE

    def _add_round(self, written: WrittenRound) -> None:
        # The referee gives up a round at its first error, and so no later play is of use.
        failure = written.errors[0] if written.errors else None
        plays = written.plays[: failure.plays_before] if failure else written.plays
        table = listed(written.opening_table())
        opening = raw_event("round", dealer=self._name_of(written.dealer), table=table or None)
        written.position = len(self.builder.written)
        self.builder.add(opening, written.row.origin("table"))

        # A sheet may fill the opening table down the whole round, and then claims nothing by it.
        showing = [play.shown for play in plays if play.shown and "table" in play.shown]
        if all(shown["table"] == table for shown in showing):
            for shown in showing:
                del shown["table"]
        self.builder.add_all(plays, [play.origin for play in plays])
        if failure:
            self.builder.add(failure.error.as_fault(), failure.row.origin(failure.error.key))
            return
        for row in written.score_rows:
            field = "round score" if "round score" in row.values else POINTS[0]
            self._add_with_points(RawEvent("score"), "points", _score_of(row), row, field)

    def _add_result(self, row: Row) -> None:
        if without_mark(str(row.values.get("conceded"))).is_walkover:
            result = raw_event("result", walkover=True)
        else:
            result = raw_event("result", **row.filled("conceded"))
        if "game winner" in row.values:
            result.put("winner", read_winner(str(self._name_of(row.values["game winner"]))))
        self._add_with_points(result, "totals", row.values.get("game result"), row, "game result")

    def _add_with_points(
        self, event: RawEvent, key: str, written: object, row: Row, field: str
    ) -> None:
        """Add a score or a result, with the points that the row has under `field`."""
        if isinstance(written, list):
            written = " ".join(str(as_whole_number(points)) for points in written)
        try:
            if isinstance(written, dict):
                event.put(key, {self._name_of(side): points for side, points in written.items()})
            elif written is not None:
                event.put(key, read_points(str(written), self._players, field))
        except Unreadable as error:
            self.builder.add(error.as_fault(), row.origin(field))
        else:
            self.builder.add(event, row.origin(field))


def _self_play(player: object) -> Unreadable:
    message = tr("every play is by {name}", name=quoted(player))
    hint = tr(
        "if a bot plays itself, give each seat a name: point --column player=PATH at the "
        "seat's number, or leave the names out with --set player= --set players=A,B"
    )
    return Unreadable(Code.BAD_RECORD, message, hint, key="player")


def _lists_card_among_its_take(entries: Sequence[Entry]) -> bool:
    """Whether every capture lists the card that made it, as some programs do."""
    captures = 0
    for entry in entries:
        if isinstance(entry, RecordedPlay) and entry.take:
            if entry.card not in entry.take:
                return False
            captures += 1
    # One such capture may be a slip, which the referee explains.
    return captures > 1


def _without_own_card(entry: Entry) -> Entry:
    if not isinstance(entry, RecordedPlay) or not entry.take:
        return entry
    take = [card for card in entry.take if card != entry.card]
    event: PlayEvent = {**entry.event, "take": take}
    return RecordedPlay.of(event, entry.capture, entry.shown)


def _supply_table(entries: list[Entry], written: WrittenRound, rules: Rules) -> None:
    """Give a round that states no opening table the one that its plays show, if they do."""
    opening = entries[written.position]
    if not isinstance(opening, dict) or opening["type"] != "round" or "table" in opening:
        return
    count = written.errors[0].plays_before if written.errors else len(written.plays)
    following = entries[written.position + 1 : written.position + 1 + count]
    if not written.plays or not rules.table_size:
        return
    table = _table_before(following[0]) if following else 0
    if table.bit_count() == rules.table_size:
        cards = names(table)
    elif written.length >= rules.plays_per_round:
        plays = [entry for entry in following if isinstance(entry, RecordedPlay)]
        cards = _cards_never_played(plays, rules.table_size)
    else:
        return
    with_table: RoundEvent = {**opening, "table": cards}
    entries[written.position] = with_table


def _table_before(first: Entry) -> Cards:
    """As the table after a round's first play shows, unless that took cards that are not listed."""
    if not isinstance(first, RecordedPlay) or not first.shown or first.shown.table_after is None:
        return 0
    return (first.shown.table_after | first.move.take) & ~first.move.card


def _cards_never_played(plays: Sequence[RecordedPlay], table_size: int) -> list[str]:
    unplayed, taken = DECK, 0
    for play in plays:
        unplayed &= ~play.move.card
        taken |= play.move.take
    # After a mistyped card there is one too many. Those that were taken were surely there.
    likeliest_first = names(unplayed & taken) + sorted(names(unplayed & ~taken))
    return sorted(likeliest_first[:table_size], key=NAMES.index)
