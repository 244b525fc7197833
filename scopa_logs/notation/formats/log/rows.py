"""From a log's JSON values to rows."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, repeat
from typing import cast

from scopa_logs.game.codes import Code
from scopa_logs.notation.formats.log.keys import Fields, JsonObject, Keys, is_blank, joined
from scopa_logs.notation.formats.log.nesting import (
    Enclosing,
    Item,
    RowList,
    find_lists,
    long_list_in,
)
from scopa_logs.notation.formats.log.values import Value
from scopa_logs.notation.input.fields import NamesPerCell
from scopa_logs.notation.input.notes import Skip
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.record import Origin
from scopa_logs.notation.rows.layout import Layout, SheetKind
from scopa_logs.notation.rows.row import PLAY_FIELDS, FileNotes, Row, row_play
from scopa_logs.notation.rows.stage_cells import own_stage, set_stage
from scopa_logs.notation.rows.unread import name_as_unread
from scopa_logs.notation.rows.void import has_void_status
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

_IN_FOUR_KEYS = {"side 2": "partner 1", "side 3": "side 2", "side 4": "partner 2"}


class LogRows:
    """`has_whole_games` says that no game goes on from one line to the next."""

    def __init__(
        self, kind: SheetKind, options: ReadOptions, notes: FileNotes, has_whole_games: bool = False
    ) -> None:
        self.keys = Keys(kind, options)
        self._notes = notes
        self._has_whole_games = has_whole_games
        self._layout = Layout(kind, rounds_are_certain=options.names("round"))
        self._skip_reason = Skip.NO_CARD if kind is SheetKind.PLAYS else Skip.NO_GAME

    def holds_rows(self, value: Value) -> bool:
        is_row = self.keys.is_row
        return is_row(value.parsed) or bool(find_lists(value.parsed, is_row).lists)

    def rows(self, values: Iterable[Value]) -> Iterator[Row]:
        for row in self._rows(values):
            # A play's own status says nothing of its game.
            own = row.extra if self._layout.kind is SheetKind.RESULTS else {}
            if row.around or own:
                row.is_void = has_void_status({**(row.around or {}), **own})
            set_stage(row, own_stage(row))
            yield row

    def _rows(self, values: Iterable[Value]) -> Iterator[Row]:
        for value in values:
            if value.error:
                game_key = value.line if self._has_whole_games else None
                yield Row(self._layout, value.line, error=value.error, game_key=game_key)
            elif self.keys.is_row(value.parsed) and not self._is_game_with_total(value.parsed):
                yield from self._rows_of_objects([value.parsed], value, {})
            else:
                yield from self._rows_within(value)

    def _is_game_with_total(self, node: object) -> bool:
        """A list of results may stand beside the sum of their scores, which names no sides."""
        if self._layout.kind is not SheetKind.RESULTS or not isinstance(node, dict):
            return False
        names_sides = self.keys.fields_of([node]).columns.keys() & {"side 1", "players", "loser"}
        return not names_sides and bool(find_lists(node, self.keys.is_row).lists)

    def _rows_within(self, value: Value) -> Iterator[Row]:
        found = find_lists(value.parsed, self.keys.is_row)
        if not found.lists and not self._has_whole_games:
            # In a flat log it may still open a round, or give a score.
            yield from self._rows_of_objects([value.parsed], value, {})
        elif not found.lists:
            yield from self._pass_over(Item(value.parsed, ""), value)
        for item in found.without_rows:
            yield from self._pass_over(item, value)
        enclosing = Enclosing(found.lists, self.keys)
        for rows in found.lists:
            values, game, others = enclosing.context_of(rows)
            for row in self._rows_of_list(rows, value, values):
                row.game_key = None if game is None else (value.line, id(game))
                row.around = others
                yield row

    def _pass_over(self, item: Item, value: Value) -> Iterator[Row]:
        """Skip an item without rows. In a log of plays, one that has a long list is an error."""
        line = value.line_of(item.node)
        path = long_list_in(item.node, item.path)
        if path is None or self._layout.kind is not SheetKind.PLAYS:
            self._skip(line, item.path or None)
            return
        message = tr("no object of the list {path} holds a card", path=quoted(path))
        error = Unreadable(Code.BAD_RECORD, message, tr("are its keys named as in the others?"))
        yield Row(self._layout, line, error=error, path=path, game_key=(line, path))

    def _skip(self, line: int, path: str | None) -> None:
        self._notes.skip(self._skip_reason, Row(self._layout, line, path=path))

    def _rows_of_list(
        self, rows: RowList, value: Value, enclosing: dict[str, object]
    ) -> Iterable[Row]:
        if whole := self._list_as_one_row(rows, value, enclosing):
            return [whole]
        return self._rows_of_objects(rows.items, value, enclosing, rows.path)

    def _list_as_one_row(
        self, rows: RowList, value: Value, enclosing: dict[str, object]
    ) -> Row | None:
        """A short cut for speed: one `Row` whose `plays` are the whole list.

        None if an item has no card, or if the items differ in a field that is not a play's own.
        `_rows_of_objects` then reads them.
        """
        if self._layout.kind is not SheetKind.PLAYS or set(map(type, rows.items)) != {dict}:
            return None
        objects = cast("list[JsonObject]", rows.items)
        fields = self.keys.fields_of(objects)
        columns, values = fields.columns, dict(enclosing)
        cards = columns.get("card") or columns.get("move")
        if cards is None:
            # A single item can hide the column: a null `card`, or a first `move` that is no text.
            return None
        is_all_text = set(map(type, cards)) == {str}
        has_blank = "" in cards if is_all_text else any(map(is_blank, cards))
        if has_blank or columns.keys() >= {"card", "move"}:
            return None
        for field in columns.keys() - PLAY_FIELDS:
            column = columns[field]
            if column[0] == "" or column.count(column[0]) < len(column):
                return None
            values[field] = column[0]

        metas = _metas(objects, fields) if fields.other_keys else repeat(None)
        lines = map(value.line_of, objects) if value.lines else repeat(value.line)
        row = Row(self._layout, value.line_of(objects[0]), values, path=rows.path, opens_list=True)
        # An enclosing object fills in a missing field, except `table`: that is the opening table.
        by_field = [
            columns.get(field) or repeat(None if field == "table" else values.get(field))
            for field in PLAY_FIELDS
        ]
        row.play_fields = columns.keys() & PLAY_FIELDS
        origins = map(Origin, lines, repeat(f"{rows.path}."), count()) if rows.path else lines
        row.plays = list(map(row_play, *by_field, metas, origins))
        for key in sorted(fields.other_keys):
            name_as_unread(key, SheetKind.PLAYS, self.keys.options, self._notes)
        return row

    def _rows_of_objects(
        self,
        items: Sequence[object],
        value: Value,
        enclosing: dict[str, object],
        list_path: str | None = None,
    ) -> Iterator[Row]:
        """A row for each object. Only the first gets the enclosing `table`, the opening table."""
        is_first = list_path is not None
        for index, item in enumerate(items):
            path = joined(list_path, index) if list_path else None
            if not isinstance(item, dict):
                self._skip(value.line, path)
                continue
            fields = self.keys.fields_of([item])
            values = enclosing | fields.of_first() | self.keys.constants
            (extra,) = _metas([item], fields)
            layout = self._layout_of(values, fields.names_per_cell)
            yield Row(
                layout, value.line_of(item), values, extra or {}, path=path, opens_list=is_first
            )
            if is_first:
                is_first = False
                enclosing = {field: cell for field, cell in enclosing.items() if field != "table"}

    def _layout_of(self, values: dict[str, object], names_per_cell: NamesPerCell) -> Layout:
        """Four names beside two scores are two pairs, and `values` is changed to say so."""
        if self._layout.kind is SheetKind.PLAYS:
            return self._layout
        layout = self._layout._replace(names_per_cell=names_per_cell)
        has_four_names = "side 4" in values and "side 5" not in values
        if has_four_names and "points 3" not in values and "points 1" in values:
            moved = {new: values.pop(old, None) for old, new in _IN_FOUR_KEYS.items()}
            values.update({field: name for field, name in moved.items() if name is not None})
            return layout._replace(paired_headings=("side 1", *_IN_FOUR_KEYS))
        return layout


def _metas(objects: Iterable[JsonObject], fields: Fields) -> list[dict[str, object] | None]:
    other_keys = fields.other_keys
    return [
        {key: cell for key, cell in each.items() if key in other_keys and cell is not None} or None
        for each in objects
    ]
