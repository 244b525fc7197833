"""What a row of results says besides its points: who won, who retired, and if it was played."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from scopa_logs.game.codes import Code
from scopa_logs.notation.input.fields import GIVING_UP, POINTS, POINTS_BY_OUTCOME, SIDES, heading_of
from scopa_logs.notation.input.notes import Topic
from scopa_logs.notation.normalize import as_boolean
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.rows.row import Row, RowContext
from scopa_logs.notation.rows.scores.marks import Marked, side_mark, without_mark
from scopa_logs.notation.rows.scores.points import has_points
from scopa_logs.notation.rows.scores.sides import names_of_side
from scopa_logs.notation.typed_values import read_winner
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

_MAY_BE_MARKED = frozenset(("score", *POINTS, *SIDES))
# As on a football coupon.
_DRAWN = ("x", "pari")


@dataclass
class Outcome:
    """A side is its index in the row."""

    winner: int | None = None
    is_drawn: bool = False
    gave_up: int | None = None
    is_conceded: bool = False
    is_walkover: bool = False

    @property
    def is_cut_short(self) -> bool:
        return self.is_conceded or self.is_walkover

    def as_fields(self, names: Sequence[str]) -> dict[str, object]:
        """Those of a `result` event. `names` has a player of each side."""
        fields: dict[str, object] = {}
        if self.winner is not None or self.is_drawn:
            fields["winner"] = None if self.winner is None else names[self.winner]
        if self.is_cut_short:
            fields["walkover" if self.is_walkover else "conceded"] = True
        return fields

    def take_mark(self, marked: Marked, side: int | None = None) -> None:
        self.is_walkover |= marked.is_walkover
        self.is_conceded |= not marked.is_walkover
        if side is not None:
            self.gave_up = side


def with_winners_as_sides(rows: Iterable[Row]) -> Iterator[Row]:
    """Where a row has only winners and losers, those are its sides, in that order."""
    for row in rows:
        values = row.values
        if "loser" in values and values.keys().isdisjoint((*SIDES, "players")):
            values["side 2"] = values.pop("loser")
            if "winner" in values:
                values["side 1"] = values["winner"]
            for own, usual in zip(POINTS_BY_OUTCOME, POINTS, strict=False):
                if own in values:
                    values[usual] = values.pop(own)
        yield row


def without_marks(row: Row, outcome: Outcome) -> Row:
    """The row with only names and points in those cells. Their marks go into `outcome`."""
    cleaned: dict[str, str] = {}
    for field, written in row.values.items():
        if field not in _MAY_BE_MARKED or not isinstance(written, str) or written.isdigit():
            continue
        marked = side_mark(written) if field in SIDES else without_mark(written)
        if marked.word:
            cleaned[field] = marked.rest
            outcome.take_mark(marked, _side_blamed(field, marked))
    if not cleaned:
        return row
    values = {field: cell for field, cell in (row.values | cleaned).items() if cell != ""}
    if values.keys() & set(POINTS):
        # As in `11` beside `forfait`.
        values = dict.fromkeys(POINTS[:2], "0") | values
    return replace(row, values=values)


def _side_blamed(field: str, marked: Marked) -> int | None:
    if field == "score" or not marked.blames_its_side:
        return None
    if field in SIDES:
        return SIDES.index(field)
    # In `11 per forfait`, it is the other side that did not come.
    has_won = marked.is_walkover and marked.rest not in ("", "0")
    return None if has_won else POINTS.index(field)


def says_one_gave_up(row: Row) -> bool:
    """Whether its column for a retirement or a walkover has anything but a no."""
    return any(as_boolean(cell) is not False for cell in row.filled(*GIVING_UP).values())


def read_outcome(row: Row, sides: Sequence[object], outcome: Outcome, context: RowContext) -> None:
    """Complete `outcome` from the row's other cells. Raises Unreadable."""
    for field in row.filled(*GIVING_UP):
        _read_who_gave_up(row, field, sides, outcome, context)
    _read_remarks(row, sides, outcome, context)
    _read_winner(row, sides, outcome, context)
    if outcome.gave_up is not None and outcome.gave_up == outcome.winner:
        raise Unreadable(Code.BAD_RECORD, tr("the winner is the side that gave up"), key="winner")
    if outcome.gave_up in (0, 1) and len(sides) == 2:
        outcome.winner = 1 if outcome.gave_up == 0 else 0
    # The points of a walkover tell who won it. A side may well retire while it is ahead.
    is_told_by_points = outcome.is_walkover and has_points(row)
    if outcome.is_cut_short and outcome.winner is None and not is_told_by_points:
        message = tr("this game was not played out, and its row does not say who won")
        hint = tr('name that side in a column "winner", or the other in a column "retired"')
        raise Unreadable(Code.BAD_RECORD, message, hint)


def _read_who_gave_up(
    row: Row, field: str, sides: Sequence[object], outcome: Outcome, context: RowContext
) -> None:
    """The cell has that side, or a yes or a no."""
    written = row.values[field]
    is_walkover = field == "walkover"
    # Under `Walkover`, a 1 is a yes.
    side = side_named(written, sides, by_place=not (context.is_log or is_walkover))
    marked = without_mark(str(written))
    if side is None and as_boolean(written) is False:
        return
    if side is None and as_boolean(written) is not True and not marked.word:
        raise _no_side(written, field)
    is_walkover = is_walkover or marked.is_walkover
    # Under `A tavolino` a name may as well be the winner's, so points or a winner come first.
    if field == "walkover" and side is not None:
        heading = without_mark(row.layout.heading_of(field))
        side = side if heading.blames_its_side else None
    outcome.take_mark(Marked("", field, is_walkover), side)


def _read_remarks(row: Row, sides: Sequence[object], outcome: Outcome, context: RowContext) -> None:
    """A note counts if it is only a mark, or a mark and who gave up: `ritiro di Rosa`."""
    cells = [row.values.get("note"), *(() if context.is_log else row.extra.values())]
    for written in cells:
        marked = without_mark(written) if isinstance(written, str) else Marked("")
        if not marked.word:
            continue
        name = marked.rest.removeprefix("di ")
        side = side_named(name, sides, by_place=False) if name else None
        # Alone, `ritirato` may as well be said of a prize.
        is_plain = marked.is_walkover or outcome.is_cut_short or row.has("winner")
        if (not name and is_plain) or (side is not None and marked.blames_its_side):
            outcome.take_mark(marked, side)
        elif not outcome.is_cut_short:
            message = tr(
                "{written} was not read as a walkover or a retirement, and the points were taken; "
                'for those, use the columns "walkover" and "retired"',
                written=quoted(written),
            )
            context.notes.remark(Topic.UNREAD_OUTCOME, row, message)


def _read_winner(row: Row, sides: Sequence[object], outcome: Outcome, context: RowContext) -> None:
    field = "winner" if row.has("winner") else "loser"
    if not row.has(field) or (field == "loser" and len(sides) > 2):
        return
    written = row.values[field]
    marked = without_mark(written) if isinstance(written, str) else Marked("")
    side = side_named(written, sides, by_place=not context.is_log)
    if side is None and marked.word:
        side = side_named(marked.rest, sides, by_place=not context.is_log)
        outcome.take_mark(marked)
    if side is not None:
        outcome.winner = side if field == "winner" else 1 - side
    elif read_winner(str(written)) is None or str(written).lower() in _DRAWN:
        outcome.is_drawn = True
    elif has_points(row):
        # Such as a program's 0 or 1, or a team's nickname. The points tell who won.
        row.set_aside(field)
        message = tr(
            "the winner {written} is none of the sides, and so was not checked",
            written=quoted(written),
        )
        context.notes.remark(Topic.OTHER_WINNER, row, message)
    else:
        raise _no_side(written, field)


def side_named(written: object, sides: Sequence[object], by_place: bool) -> int | None:
    """By all of its name or a part that no other has, or `by_place`, as `B`, `2` or `Coppia B`."""
    if written in sides:
        return sides.index(written)
    words, of_sides = names_of_side(written), list(map(names_of_side, sides))
    if words in of_sides:
        return of_sides.index(words)
    holders = [side for side, name in enumerate(of_sides) if words <= name]
    # An initial or a number is too little of a name.
    if len(holders) == 1 and len(str(written)) > 1:
        return holders[0]
    heading = heading_of(str(written)[:100], ()) or heading_of(f"side {written}"[:100], ())
    if by_place and heading and heading.field in SIDES[: len(sides)]:
        return SIDES.index(heading.field)
    return None


def _no_side(written: object, field: str) -> Unreadable:
    message = tr("{name} is not in this game", name=quoted(written))
    return Unreadable(Code.UNKNOWN_PLAYER, message, tr("write the name as in its own cell"), field)
