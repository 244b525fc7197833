"""A game that has scores and no plays, as `results` and `scoresheet` both build it."""

import re
from collections.abc import Sequence

from scopa_logs.game.codes import Code
from scopa_logs.notation.builder import RecordBuilder
from scopa_logs.notation.normalize import as_whole_number
from scopa_logs.notation.notes import Topic
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.raw import RawEvent
from scopa_logs.notation.record import CellNames, Record
from scopa_logs.notation.rows.header import RowsHeader
from scopa_logs.notation.rows.row import Reading, Row
from scopa_logs.notation.rows.sides import seat_sides
from scopa_logs.support.messages import tr

_NUMBER_IN_LABEL = re.compile(r"\D*([0-9]{1,4})([.,]0*)?\D*")


def round_number(row: Row) -> int | None:
    """The number in a label such as `2` or `2ª`, if the row has one."""
    number = _NUMBER_IN_LABEL.fullmatch(str(as_whole_number(row.values.get("round", "")))[:40])
    return int(number[1]) if number else None


def has_same_label_and_date(first: Row, row: Row) -> bool:
    """An empty `game` cell repeats the one above."""
    label, date = first.values.get("game"), first.values.get("date")
    return row.values.get("game", label) == label and row.values.get("date") == date


def check_round_number(row: Row, due: int) -> None:
    number = round_number(row)
    if number not in (None, due):
        raise Unreadable(
            Code.OUT_OF_PLACE,
            tr("this is round {number}, where round {due} is due", number=number, due=due),
            tr("keep a game's rows together and in order, with the same date and the same names"),
            key="round",
        )


class ScoredGame:
    def __init__(self, rows: Sequence[Row], reading: Reading) -> None:
        self._reading = reading
        self._first_row = rows[0]
        self.header = RowsHeader(rows[0], reading)
        for row in rows:
            self.header.read(row)
        self._builder = RecordBuilder(reading.source, reading.normalizer)
        self.add(self.header.event, rows[0], "game")

    def seat(self, sides: Sequence[object], key: str) -> list[str]:
        """Take the sides as they are written. Gives the name of each one's first player."""
        row = self._first_row
        seated = seat_sides(sides, row.layout.holds, key)
        if seated.doubt:
            topic = (
                Topic.READ_AS_PAIR if len(seated.players) > len(sides) else Topic.READ_AS_ONE_PLAYER
            )
            self._reading.notes.remark(topic, row, seated.doubt)
        self.header.seat(seated.players, len(sides))
        return seated.players[: len(sides)]

    def add(self, event: RawEvent, row: Row, main_field: str) -> None:
        self.add_at(event, row.line, row.cells_with_main(main_field))

    def add_at(self, event: RawEvent, line: int, cell_names: CellNames | None) -> None:
        self._builder.add(event, line, cell_names)

    def refuse(self, error: Unreadable, row: Row) -> None:
        """Without one of its rows the totals are unknown, so the whole game is unreadable."""
        self._builder.replace_header(error.as_fault("game", self.header.event.fields), row.line)
        if cell_names := row.cells_with_main(error.key):
            self._builder.cell_names[0] = cell_names

    def build(self) -> Record:
        return self._builder.build()
