"""A sheet or a log of plays: which rows make a game, and which of its plays make a round."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from scopa_logs.game.cards import NAMES
from scopa_logs.game.codes import Code
from scopa_logs.game.rules import Rules
from scopa_logs.notation import limits
from scopa_logs.notation.input.fields import POINTS
from scopa_logs.notation.input.notes import Skip
from scopa_logs.notation.problems import Unreadable, game_too_long
from scopa_logs.notation.record import Record
from scopa_logs.notation.rows.play_record import RESULT_FIELDS, PlayedGameBuilder, WrittenRound
from scopa_logs.notation.rows.row import (
    PLAY_FIELDS,
    Row,
    RowContext,
    RowPlay,
    first_rows,
    listed,
    row_play,
)
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

# A round that lacks up to this many plays is still told from the next, by that one's fresh table.
_MOST_PLAYS_MISSING = 5
_CLASSIC = Rules()


def read_plays(rows: Iterable[Row], context: RowContext) -> Iterator[Record]:
    game: _GameReader | None = None
    ids_seen: set[object] = set()
    rest = iter(rows)
    first = first_rows(rest, 2 * len(NAMES))
    plays_whole_deck = _plays_whole_deck(first)
    for row in chain(first, rest):
        if row.is_void:
            context.notes.skip(Skip.VOID, row)
            continue
        if game is None or game.ends_before(row):
            if game:
                yield from game.finish()
            game = _GameReader(row, context, plays_whole_deck)
            if game.id in ids_seen and "card" in row.values and not _may_open_game(row):
                row.error = _rows_are_apart(game.id)
            if game.id:
                ids_seen.add(game.id)
        game.read(row)
    if game:
        yield from game.finish()


def _plays_whole_deck(rows: Sequence[Row]) -> bool:
    """Whether the first 40 plays are of 40 cards, and so are one round, whatever `--rules` says."""
    plays = islice(chain.from_iterable(map(_plays_of, rows)), len(NAMES))
    return len({str(play.fields["card"]) for play in plays}) == len(NAMES)


def _may_open_game(row: Row) -> bool:
    return row.opens_list or "table" in row.values


def _players_of(row: Row) -> object:
    """In a form that is equal for any order of them."""
    players = row.values.get("players")
    return set(map(str, players)) if isinstance(players, list) else players


def _day_of(row: Row) -> str | None:
    """None for a date with a time, which may be just a round's."""
    date = row.values.get("date")
    return date if isinstance(date, str) and ":" not in date else None


def _rows_are_apart(game_id: object) -> Unreadable:
    return Unreadable(
        Code.OUT_OF_PLACE,
        tr("the rows of {game} are apart", game=quoted(game_id)),
        tr("sort the rows by game, keeping the order of play"),
    )


def _plays_of(row: Row) -> Sequence[RowPlay]:
    if row.plays or not (row.has("card") or row.has("move")):
        return row.plays
    # As the table after a play, a dash is a swept table.
    filled = row.filled(*PLAY_FIELDS) | {"table after": row.values.get("table after")}
    player, card, take, move, scopa, note, table, table_after, hand = map(filled.get, PLAY_FIELDS)
    origin = row.origin("card" if "card" in filled else "move")
    return [
        row_play(player, card, take, move, scopa, note, table, table_after, hand, row.extra, origin)
    ]


class _GameReader:
    def __init__(self, first_row: Row, context: RowContext, plays_whole_deck: bool) -> None:
        self._context = context
        self._game = PlayedGameBuilder(first_row, context)
        self._rounds = self._game.rounds
        self.id = self._game.header.fields.get("id")
        self._rules = _CLASSIC
        self._plays_whole_deck = plays_whole_deck
        self._round_length = self._rules.plays_per_round
        self._event_count = 0
        # A row with a table and no card. It opens a round, if one opens next.
        self._table_row: Row | None = None
        # Rows that gave only keys of the header. They are passed over if no game comes of them.
        self._header_rows: list[Row] = []

    def ends_before(self, row: Row) -> bool:
        game, values = self._game, row.values
        if row.game_key != self._game.first_row.game_key:
            return True
        # An empty `game` cell repeats the one above.
        if str(values.get("game", game.label)) != game.label:
            return True
        if self.id is not None:
            return False
        # Numbered games start again each evening, so two in a row may have the same number.
        own_date, row_date = game.header.fields.get("date"), values.get("date")
        if own_date and row_date not in (None, own_date) and str(values.get("round")) == "1":
            return not self._rounds or self._is_full(self._rounds[-1]) or self._starts_again(row)
        return not game.label and bool(self._rounds) and self._ends_without_label(row)

    def _ends_without_label(self, row: Row) -> bool:
        """Whether a game that has no label is over, by its rounds or by its players."""
        if self._starts_again(row):
            return True
        first = self._game.first_row
        if row.opens_list and (
            _players_of(row) != _players_of(first) or _day_of(row) != _day_of(first)
        ):
            return True
        has_all_rounds = len(self._rounds) == self._rules.rounds and self._is_full(self._rounds[-1])
        opens_round = row.plays or row.values.keys() & {"card", "move", "table"}
        is_same_round = "round" in row.values and str(row.values["round"]) == self._rounds[-1].label
        return has_all_rounds and bool(opens_round) and not is_same_round

    def _starts_again(self, row: Row) -> bool:
        """Whether its `round` goes back to the game's first."""
        first_label, last_label = self._rounds[0].label, self._rounds[-1].label
        label = str(row.values.get("round", last_label))
        return label == first_label and label != last_label

    def _is_full(self, written: WrittenRound) -> bool:
        return written.length >= self._round_length

    def read(self, row: Row) -> None:
        """One row may open a round, make a play, and give a score and the result."""
        if self._event_count > limits.EVENTS_IN_GAME:
            return
        plays = _plays_of(row)
        self._event_count += len(plays) or 1
        if self._event_count > limits.EVENTS_IN_GAME:
            self._game.refuse(game_too_long(), row)
        elif row.error:
            self._add_error(row.error, row)
        else:
            self._read_fields(row, plays)

    def _read_fields(self, row: Row, plays: Sequence[RowPlay]) -> None:
        gave_header = self._game.read_header(row)
        if gave_header or not self._rounds:
            self._take_rules()
        is_used = bool(plays)
        if plays:
            self._add_plays(row, plays)
        else:
            is_used = self._read_without_card(row)
        if "round score" in row.values or POINTS[0] in row.values:
            self._add_score(row)
            is_used = True
        if row.filled(*RESULT_FIELDS):
            self._game.add_result(row)
            is_used = True
        if gave_header and not is_used:
            self._header_rows.append(row)
        elif not is_used:
            self._context.notes.skip(Skip.NO_CARD, row)

    def _take_rules(self) -> None:
        self._rules = self._game.rules()
        self._round_length = self._rules.plays_per_round
        if self._plays_whole_deck and "rules" not in self._game.header.fields:
            self._round_length = len(NAMES)

    def _add_error(self, error: Unreadable, row: Row) -> None:
        if not self._rounds:
            self._game.refuse(error, row)
            return
        if self._is_marked_as_new(row):
            self._open_round(row)
        self._rounds[-1].add_error(error, row)

    def _read_without_card(self, row: Row) -> bool:
        """Says whether the row was of any use, or may yet be."""
        has_table = bool(listed(row.values.get("table")))
        if (row.opens_list or "round" in row.values) and self._is_marked_as_new(row):
            self._open_round(row).table = row.values.get("table")
            return True
        if has_table and self._rounds and self._rounds[-1].is_bare:
            # The opening table has a row of its own, below the one that opened the round.
            self._rounds[-1].table = row.values["table"]
        elif has_table:
            self._drop_table_row()
            self._table_row = row
        return has_table

    def _add_score(self, row: Row) -> None:
        if not self._rounds:
            self._open_round(row)
        self._rounds[-1].add_score(row)

    def _add_plays(self, row: Row, plays: Sequence[RowPlay]) -> None:
        if row.plays and "table" in row.values and plays[0].showing("table") is None:
            plays[0].shown = {**(plays[0].shown or {}), "table": listed(row.values["table"])}
        if self._is_marked_as_new(row):
            self._open_round(row)
        current = self._rounds[-1]
        if row.opens_list:
            current.lists += 1
        if current.label or current.length + len(plays) <= self._last_sure_play(row):
            self._drop_table_row()
            current.plays += plays
            return
        for play in plays:
            if self._opens_unmarked_round(play):
                self._open_round(row, play)
            self._drop_table_row()
            self._rounds[-1].plays.append(play)

    def _last_sure_play(self, row: Row) -> int:
        """Up to this many plays belong to the round, whatever tables they show."""
        return self._round_length if row.plays else self._round_length - _MOST_PLAYS_MISSING

    def _is_marked_as_new(self, row: Row) -> bool:
        """Whether the row opens a round by its label, or by opening a list."""
        if not self._rounds:
            return True
        current = self._rounds[-1]
        if "round" in row.values:
            return str(row.values["round"]) != current.label
        if not row.opens_list:
            return False
        # Some logs have a list for each deal.
        players = len(self._game.players())
        is_between_deals = current.length == current.lists * players * self._rules.hand_size
        return self._is_full(current) or not is_between_deals or not current.plays

    def _opens_unmarked_round(self, play: RowPlay) -> bool:
        """Where nothing marks the rounds: whether this play opens one."""
        current = self._rounds[-1]
        if self._is_full(current):
            return True
        if current.length < self._round_length - _MOST_PLAYS_MISSING:
            return False
        shown = self._table_row.values["table"] if self._table_row else play.showing("table")
        table = set(map(str, listed(shown)))
        # After one play, a table of four keeps at least three cards of the one before.
        kept = table.intersection(map(str, listed(current.last_table())))
        return len(table) == self._rules.table_size and len(kept) <= len(table) - 2

    def _open_round(self, row: Row, play: RowPlay | None = None) -> WrittenRound:
        """`play` is given where the round opens in the middle of a list."""
        is_mid_list = play is not None and bool(row.plays)
        written = WrittenRound(row, label=str(row.values.get("round", "")))
        if not is_mid_list:
            written.dealer = row.filled("dealer").get("dealer")
        if self._table_row and not row.filled("table") and not (play and play.showing("table")):
            written.row, self._table_row = self._table_row, None
            written.table = written.row.values["table"]
            written.dealer = written.row.filled("dealer").get("dealer", written.dealer)
        self._rounds.append(written)
        return written

    def _drop_table_row(self) -> None:
        if self._table_row:
            self._context.notes.skip(Skip.NO_CARD, self._table_row)
            self._table_row = None

    def finish(self) -> Iterator[Record]:
        """The game's record, unless its rows held nothing of a game."""
        game = self._game
        is_announced = game.label and "players" in game.header.fields
        if self._table_row and is_announced and not self._rounds:
            self._open_round(Row(self._table_row.layout, self._table_row.line))
        self._drop_table_row()
        if self._rounds or game.result_rows or game.is_refused or is_announced:
            yield game.record()
            return
        for row in self._header_rows:
            self._context.notes.skip(Skip.NO_CARD, row)
