"""The paper scoresheet: a row for each side in each round, with what it scored for."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from scopa_logs.game.awards import AWARDS, Most
from scopa_logs.game.codes import Code
from scopa_logs.game.rules import MOST_PLAYERS
from scopa_logs.game.scoring import sole_leader
from scopa_logs.notation import limits
from scopa_logs.notation.events import MOST_IN_DETAIL
from scopa_logs.notation.input.fields import DETAIL, NamesPerCell
from scopa_logs.notation.input.notes import Skip
from scopa_logs.notation.normalize import as_boolean, as_whole_number
from scopa_logs.notation.problems import Unreadable, game_too_long
from scopa_logs.notation.raw import raw_event
from scopa_logs.notation.record import Origin, Place
from scopa_logs.notation.rows.row import Row, RowContext
from scopa_logs.notation.rows.scores.game import (
    ScoredGameBuilder,
    ScoredRecord,
    check_round_number,
    has_same_label_and_date,
    round_number,
)
from scopa_logs.notation.rows.scores.points import whole_number
from scopa_logs.notation.rows.scores.sides import Joiners, names_of_side
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

# The rows of one round.
Round = list[Row]
_STROKES = re.compile(r"[xiv|*●•✓✔✗✘× \ufe0f]+", re.IGNORECASE)
_NOT_A_STROKE = " \ufe0f"
# What the sides' counts add up to: 40 cards, or 10 coins.
_ALL_COUNTED = {
    name: award.kind.cards.bit_count()
    for name, award in AWARDS.items()
    if isinstance(award.kind, Most)
}
_MARKED = [field for field in DETAIL if MOST_IN_DETAIL[field] == 1]
_COUNTED = [field for field in DETAIL if MOST_IN_DETAIL[field] > 1]
# The least that one card is worth in the primiera.
_LOWEST_PRIMIERA = 10


class _UnreadableCell(Exception):
    """An error that names its own row, since a round's cells are read across its rows."""

    def __init__(self, row: Row, field: str, message: str, hint: str | None = None) -> None:
        self.row = row
        self.error = Unreadable(Code.BAD_RECORD, message, hint, key=field)


def read_scoresheet(
    rows: Iterable[Row], context: RowContext, joiners: Mapping[NamesPerCell, Joiners]
) -> Iterator[ScoredRecord]:
    for rounds in _games(rows):
        # A sheet is often ruled for more rounds than were played.
        while rounds and _is_blank(rounds[-1]):
            for row in rounds.pop():
                context.notes.skip(Skip.UNPLAYED, row)
        if rounds:
            yield _Scoresheet(rounds, context).build(joiners)


def _games(rows: Iterable[Row]) -> Iterator[list[Round]]:
    rounds: list[Round] = []
    count = 0
    for row in rows:
        if rounds and _opens_game(rounds, row):
            yield rounds
            rounds, count = [], 0
        count += 1
        if count > limits.EVENTS_IN_GAME:
            rounds[0][0].error = game_too_long()
            continue
        if not rounds or _opens_round(rounds, row):
            rounds.append([])
        rounds[-1].append(row)
    if rounds:
        yield rounds


def _opens_game(rounds: Sequence[Round], row: Row) -> bool:
    starts_again = round_number(row) == 1 and round_number(rounds[-1][0]) != 1
    return starts_again or not has_same_label_and_date(rounds[0][0], row)


def _opens_round(rounds: Sequence[Round], row: Row) -> bool:
    """A new `round` label opens one. Without labels, a round ends once each side has a row."""
    current = rounds[-1]
    if "round" in row.values:
        return row.values["round"] != current[0].values.get("round")
    if len(rounds) > 1 or len(current) == MOST_PLAYERS:
        return len(current) >= len(rounds[0])
    return _side_of(row) in map(_side_of, current)


def _side_of(row: Row) -> frozenset[str]:
    return names_of_side(row.values.get("side", ""))


def _is_blank(rows: Round) -> bool:
    return not any(row.error or row.filled("points", *DETAIL) for row in rows)


class _Scoresheet:
    """One game. An error is blamed on the row that is being read."""

    def __init__(self, rounds: Sequence[Round], context: RowContext) -> None:
        self._rounds = rounds
        self._game = ScoredGameBuilder([row for rows in rounds for row in rows], context)
        self._row = rounds[0][0]
        self._sides = [_side_of(row) for row in rounds[0]]
        self._totals = [0] * len(self._sides)

    def build(self, joiners: Mapping[NamesPerCell, Joiners]) -> ScoredRecord:
        try:
            for rows in self._rounds:
                self._check_cells(rows)
            names = self._seat(joiners)
            for number, rows in enumerate(self._rounds, 1):
                self._row = rows[0]
                check_round_number(rows[0], due=number)
                self._read_round(self._by_side(rows), names, line=rows[0].line)
        except Unreadable as error:
            self._game.refuse(error, self._row)
        except _UnreadableCell as cell:
            self._game.refuse(cell.error, cell.row)
        return self._game.build()

    def _check_cells(self, rows: Round) -> None:
        for row in rows:
            self._row = row
            if self._row.error:
                raise self._row.error

    def _seat(self, joiners: Mapping[NamesPerCell, Joiners]) -> list[str]:
        first_round = self._rounds[0]
        for row in first_round:
            self._row = row
            if "side" not in self._row.values:
                raise Unreadable(Code.BAD_RECORD, tr("this row has no side"), key="side")
        self._by_side(first_round)
        if len(first_round) == 1:
            raise _one_row_for_each_side(tr("this round has a row for only one side"))
        return self._game.seat_sides(
            [row.values["side"] for row in first_round], joiners, key="side"
        )

    def _by_side(self, rows: Round) -> list[Row]:
        """A round's rows, in the first round's order of sides. One without a side stays put."""
        by_side: dict[int, Row] = {}
        for place, row in enumerate(rows):
            self._row = row
            written = self._row.values.get("side")
            if written is not None and _side_of(self._row) not in self._sides:
                message = tr("{name} is not in this game", name=quoted(written))
                hint = tr("spell each side as in the game's first round")
                raise Unreadable(Code.UNKNOWN_PLAYER, message, hint, key="side")
            side = place if written is None else self._sides.index(_side_of(self._row))
            if side in by_side or side >= len(self._sides):
                raise _one_row_for_each_side(tr("this round has two rows for one side"))
            by_side[side] = self._row
        for side, first_row in enumerate(self._rounds[0]):
            if side not in by_side:
                name = quoted(first_row.values["side"])
                raise _one_row_for_each_side(tr("this round has no row for {side}", side=name))
        return [by_side[side] for side in sorted(by_side)]

    def _read_round(self, rows: Round, names: Sequence[str], line: int) -> None:
        details = _detail_of_round(rows)
        points = [self._points(side, rows[side], detail) for side, detail in enumerate(details)]
        score = raw_event(
            "score",
            points=dict(zip(names, points, strict=True)),
            detail=dict(zip(names, details, strict=True)),
        )
        notes = dict.fromkeys(str(row.values["note"]) for row in rows if row.filled("note"))
        score.put("note", "\n".join(notes))
        meta = {name: row.extra for name, row in zip(names, rows, strict=True) if row.extra}
        score.put("meta", meta or None)
        if any("dealer" in each.values for rows in self._rounds for each in rows):
            dealer = next((row.values["dealer"] for row in rows if row.filled("dealer")), None)
            self._game.builder.add(raw_event("round", dealer=dealer), rows[0].origin("dealer"))
        self._game.builder.add(score, _origin_of_round(rows, line))

    def _points(self, side: int, row: Row, detail: dict[str, int]) -> int:
        """The side's points for the round: its `points` cell, or else the sum of its detail.

        A cell that equals the side's running total is taken as that total, and not as the round's.
        """
        self._row = row
        points = int(sum(detail.values()))
        self._totals[side] += points
        if not row.filled("points"):
            return points
        claimed = whole_number(row.values["points"], "points")
        return points if claimed == self._totals[side] else claimed


def _origin_of_round(rows: Round, line: int) -> Origin:
    """Each field points at its last filled cell, since a second mark is the one to blame."""
    cells = {
        field: Place(line, row.origin(field).place().cell)
        for row in rows
        for field in row.filled(*row.values)
    }
    return replace(rows[0].origin("side"), line=line, elsewhere=cells)


def _one_row_for_each_side(message: str) -> Unreadable:
    hint = tr("each round needs one row for each side, even for a side that scored nothing")
    return Unreadable(Code.BAD_RECORD, message, hint, key="side")


def _detail_of_round(rows: Sequence[Row]) -> list[dict[str, int]]:
    """For each row, what its side scored for: True or a number. Raises _UnreadableCell."""
    details: list[dict[str, int]] = [{} for _ in rows]
    for award in _MARKED:
        for side in _winners(rows, award):
            details[side][award] = True
    for row, detail in zip(rows, details, strict=True):
        for field in _COUNTED:
            if points := _napola(row) if field == "napola" else _count(row, field):
                detail[field] = points
    return details


def _winners(rows: Sequence[Row], award: str) -> list[int]:
    """An award is either marked for its winner, or given as each side's count, such as 23 cards."""
    numbers = [_number(row, award) for row in rows]
    if max(numbers) <= 1:
        return [side for side, number in enumerate(numbers) if number]

    are_counts = sum(numbers) == _ALL_COUNTED.get(award)
    if are_counts or (award == "primiera" and max(numbers) >= _LOWEST_PRIMIERA):
        leader = sole_leader(numbers)
        return [] if leader is None else [leader]
    row = rows[numbers.index(max(numbers))]
    message = tr("{written} is no mark for {award}", written=quoted(row.values[award]), award=award)
    hint = tr("put x or 1 for the side that won it; counts must add up to 40 cards or 10 coins")
    raise _UnreadableCell(row, award, message, hint)


def _napola(row: Row) -> int:
    points = _count(row, "napola")
    if points and not isinstance(as_whole_number(str(row.values["napola"])), int):
        message = tr("the napola needs its points, not just a mark")
        raise _UnreadableCell(row, "napola", message, tr("write the length of the run, from 3"))
    return points


def _count(row: Row, field: str) -> int:
    number = _number(row, field)
    if number > MOST_IN_DETAIL[field]:
        message = tr("{number} is too high for a round's {field}", number=number, field=field)
        raise _UnreadableCell(row, field, message)
    return number


def _number(row: Row, field: str) -> int:
    """A number, a yes or no, or strokes such as `xx`. An empty cell is 0."""
    written = str(row.filled(field).get(field, 0))
    for read in (as_whole_number, as_boolean):
        if isinstance(number := read(written), int):
            return int(number)
    strokes = [sign for sign in written.lower() if sign not in _NOT_A_STROKE]
    # The strokes must be of one kind, or the numeral `IV` would count as two.
    if _STROKES.fullmatch(written) and len(set(strokes)) == 1:
        return len(strokes)
    message = tr(
        "{field} should be a number or a mark such as x, not {written}",
        field=field,
        written=quoted(written),
    )
    raise _UnreadableCell(row, field, message)
