"""From rows to records. A sheet has a row for each play, or a row for each game's result."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from scopa_logs.game.codes import Code
from scopa_logs.notation.builder import RecordBuilder
from scopa_logs.notation.faults import Unreadable
from scopa_logs.notation.normalize import Normalizer, as_whole_number
from scopa_logs.notation.raw import Entry, RawEvent, raw_event
from scopa_logs.notation.record import CellNames, Record
from scopa_logs.notation.rows import Row
from scopa_logs.notation.typed_values import read_names, read_points, read_winner
from scopa_logs.support.messages import tr
from scopa_logs.support.text import fold, quoted

_HEADER_ROLES = ("id", "players", "date", "time", "event", "site", "rules", "deck")
# What people put in a cell to say that it is empty.
_DASHES = ("-", "–", "—", "/")
_NUMBER_OR_NOTHING = re.compile(r"([0-9]+([.,]0*)?)?")
_JOINED_BY_A_WORD = re.compile(r"\w (e|and|y) \w")


def read_sheet(source: str, rows: Iterable[Row], normalizer: Normalizer) -> Iterator[Record]:
    game: _SheetGame | None = None
    ids_seen: set[str] = set()
    for row in _with_dates_carried_down(rows):
        if game is None or game.ends_before(row):
            if game:
                yield game.build()
            game = _SheetGame(source, row, normalizer)
            if game.id in ids_seen and "card" in row.values and "table" not in row.values:
                row = replace(row, error=_rows_are_apart(game.id))
            if game.id:
                ids_seen.add(game.id)
        game.read(row)
    if game:
        yield game.build()


def _is_result(row: Row) -> bool:
    # A sheet's roles are its columns, and those of a flat log's object are its keys.
    roles = row.cell_names.keys() | row.values.keys()
    return "side 1" in roles and "card" not in roles


def _with_dates_carried_down(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows that say something. An evening's date is often written once for all its results."""
    date = None
    for row in rows:
        if not row.values and not row.error:
            continue
        if _is_result(row):
            date = row.values.get("date", date)
            if date:
                row = replace(row, values={**row.values, "date": date})
        yield row


def _rows_are_apart(game_id: str) -> Unreadable:
    return Unreadable(
        Code.OUT_OF_PLACE,
        tr("the rows of {game} are apart", game=quoted(game_id)),
        tr("sort the rows by game, keeping the order of play"),
    )


class _SheetGame:
    """One game, as its rows are read."""

    def __init__(self, source: str, first_row: Row, normalizer: Normalizer) -> None:
        self._game_label = str(first_row.values.get("game", ""))
        # A bare number only groups rows: every evening's sheet starts again at 1.
        self.id = None if _NUMBER_OR_NOTHING.fullmatch(self._game_label) else self._game_label
        self._default_rules = normalizer.default_rules
        self._header = raw_event("game", id=self.id)
        self._builder = RecordBuilder(source, normalizer)
        self._add(self._header, first_row, "game")
        self._round_label: str | None = None
        self._was_a_result_row = False

    def ends_before(self, row: Row) -> bool:
        if self._was_a_result_row or _is_result(row):
            return True
        # An empty `game` cell repeats the one above.
        if str(row.values.get("game", self._game_label)) != self._game_label:
            return True
        # Numbered games start again each evening, so two in a row may have the same number.
        own_date, row_date = self._header.fields.get("date"), row.values.get("date")
        another_evening = bool(own_date) and row_date not in (None, own_date)
        return self.id is None and another_evening and str(row.values.get("round")) == "1"

    def read(self, row: Row) -> None:
        try:
            if row.error:
                raise row.error
            self._read_header(row)
            if _is_result(row):
                self._was_a_result_row = True
                self._read_result_row(row)
            else:
                self._read_play_row(row)
        except Unreadable as error:
            has_only_header = len(self._builder.entries) == 1
            if has_only_header:
                self._builder.replace_header(error.as_fault("game", self._header.fields), row.line)
            else:
                self._add(error.as_fault(), row, error.key)

    def build(self) -> Record:
        self._header.put("players", self._players())
        return self._builder.build()

    def _add(self, entry: Entry, row: Row, main_role: str | None) -> None:
        first_cell = next(iter(row.cell_names.values()), None)
        main_cell = row.cell_names.get(main_role or "", first_cell)
        self._builder.add(entry, row.line, CellNames(row.cell_names, main_cell))

    def _read_header(self, row: Row) -> None:
        """Any row may give a key of the header. The first to do so counts."""
        for role in _HEADER_ROLES:
            if role in row.values and not self._header.fields.get(role):
                written = row.values[role]
                if role == "players" and isinstance(written, str):
                    written = read_names(written)
                self._header.put(role, written)

    def _read_play_row(self, row: Row) -> None:
        """One row may open a round, make a play, and give a score and the result."""
        values = row.values
        self._read_round(row)
        if values.keys() & {"player", "card", "take"}:
            play = raw_event("play", **_filled(row, "player", "card", "take", "scopa", "note"))
            if row.extra:
                play.put("meta", row.extra)
            self._add(play, row, "card")
        if "round score" in values:
            score = raw_event("score", points=self._points(row, "round score"))
            self._add(score, row, "round score")
        if values.keys() & {"game result", "game winner"}:
            result = raw_event("result", **_filled(row, "conceded"))
            if "game result" in values:
                result.put("totals", self._points(row, "game result"))
            if "game winner" in values:
                result.put("winner", read_winner(str(values["game winner"])))
            self._add(result, row, "game result")

    def _read_round(self, row: Row) -> None:
        values = row.values
        # An empty `round` cell repeats the one above.
        label = str(values.get("round", self._round_label or ""))
        belongs_to_a_round = values.keys() & {"card", "table", "round score", "round"}
        has_new_label = label != self._round_label
        # Without round numbers, each table opens a round.
        has_unnumbered_table = not label and values.get("table")
        if belongs_to_a_round and (has_new_label or has_unnumbered_table):
            self._round_label = label
            self._add(raw_event("round", **_filled(row, "dealer", "table")), row, "table")
        elif "table" in values and "card" not in values:
            # The opening table has a row of its own, below the one that opened the round.
            previous = self._builder.entries[-1]
            if isinstance(previous, RawEvent) and "table" not in previous.fields:
                previous.put("table", values["table"])

    def _points(self, row: Row, role: str) -> dict[str, str]:
        return read_points(str(row.values[role]), self._players(), role)

    def _read_result_row(self, row: Row) -> None:
        side_count = _count_sides(row)
        players = _seated_players(row, side_count)
        rules = str(row.values.get("rules") or self._default_rules)
        # The row shows whether four played in pairs, unless the rules set `teams` themselves.
        if len(players) == 4 and "teams" not in rules.lower():
            rules += ",teams=true" if side_count == 2 else ",teams=false"
        self._header.put("players", players)
        self._header.put("rules", rules)
        self._header.put("note", _filled(row, "note").get("note"))
        if row.extra:
            self._header.put("meta", row.extra)
        totals = {players[side]: row.values[f"points {side + 1}"] for side in range(side_count)}
        self._add(raw_event("result", totals=totals), row, "points 1")

    def _players(self) -> list[str]:
        """As given, or else in the order of first play, up to the leader's second turn."""
        given = self._header.fields.get("players")
        if isinstance(given, list):
            return [str(name) for name in given]
        seated: dict[str, str] = {}
        for entry in self._builder.entries:
            if isinstance(entry, RawEvent) and "player" in entry.fields:
                name = str(entry.fields["player"])
                if fold(name) in seated:
                    break
                seated[fold(name)] = name
        return list(seated.values())


def _filled(row: Row, *roles: str) -> dict[str, object]:
    values = row.values
    return {role: values[role] for role in roles if role in values and values[role] not in _DASHES}


def _count_sides(row: Row) -> int:
    """How many sides a result has. Raises Unreadable unless each has a name and points."""
    count = 2
    for number in (3, 4):
        if f"side {number}" in row.values or f"points {number}" in row.values:
            count = number
    for number in range(1, count + 1):
        side_role, points_role = f"side {number}", f"points {number}"
        for role in (side_role, points_role):
            if role not in row.values:
                message = tr("this result has no {role}", role=role)
                raise Unreadable(Code.BAD_RECORD, message, key=role)
        if not isinstance(as_whole_number(str(row.values[points_role])), int):
            message = tr(
                "{role} should be a whole number, not {written}",
                role=points_role,
                written=quoted(row.values[points_role]),
            )
            raise Unreadable(Code.BAD_RECORD, message, key=points_role)
    return count


def _seated_players(row: Row, side_count: int) -> list[str]:
    """The players of a result: the first of each side, and then their partners."""
    typed_sides = [str(row.values[f"side {number}"]) for number in range(1, side_count + 1)]
    sides = [re.split("[&/+]", typed) for typed in typed_sides]
    sizes = {len(side) for side in sides}
    if sizes not in ({1}, {2}):
        message = tr("the sides are not of one size")
        hint = tr("a side is one name, or two joined by & or /")
        raise Unreadable(Code.BAD_RECORD, message, hint, key="side 1")
    if sizes == {1} and all(_JOINED_BY_A_WORD.search(typed) for typed in typed_sides):
        message = tr("each side may be one name or two")
        hint = tr("join partners with &, as in Anna & Carla")
        raise Unreadable(Code.BAD_RECORD, message, hint, key="side 1")
    return [name.strip() for one_of_each in zip(*sides, strict=True) for name in one_of_each]
