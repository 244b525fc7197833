"""The cells of one round of a scoresheet, as each side's detail.

An award is marked for the side that won it. Or else each side has its count, such as 23 cards.
"""

import re
from collections.abc import Sequence

from scopa_logs.game.awards import AWARDS, Most
from scopa_logs.game.codes import Code
from scopa_logs.game.scoring import sole_leader
from scopa_logs.notation.events import MOST_IN_DETAIL
from scopa_logs.notation.input.fields import DETAIL
from scopa_logs.notation.normalize import as_boolean, as_whole_number
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.rows.row import Row
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

_STROKES = re.compile(r"[xiv|*●•✓✔✗✘× \ufe0f]+", re.IGNORECASE)
_NOT_A_STROKE = " \ufe0f"
_ALL_COUNTED = {
    name: award.kind.cards.bit_count()
    for name, award in AWARDS.items()
    if isinstance(award.kind, Most)
}
_MARKED = [field for field in DETAIL if MOST_IN_DETAIL[field] == 1]
_COUNTED = [field for field in DETAIL if MOST_IN_DETAIL[field] > 1]
# The least that one card is worth in the primiera.
_LOWEST_PRIMIERA = 10


class UnreadableCell(Exception):
    def __init__(self, row: Row, field: str, message: str, hint: str | None = None) -> None:
        self.row = row
        self.error = Unreadable(Code.BAD_RECORD, message, hint, key=field)


def detail_of_round(rows: Sequence[Row]) -> list[dict[str, int]]:
    """For each row, what its side scored for: True or a number. Raises UnreadableCell."""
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
    raise UnreadableCell(row, award, message, hint)


def _napola(row: Row) -> int:
    points = _count(row, "napola")
    if points and not isinstance(as_whole_number(str(row.values["napola"])), int):
        message = tr("the napola needs its points, not just a mark")
        raise UnreadableCell(row, "napola", message, tr("write the length of the run, from 3"))
    return points


def _count(row: Row, field: str) -> int:
    number = _number(row, field)
    if number > MOST_IN_DETAIL[field]:
        message = tr("{number} is too high for a round's {field}", number=number, field=field)
        raise UnreadableCell(row, field, message)
    return number


def _number(row: Row, field: str) -> int:
    """A number, a yes or no, or strokes such as `xx`. An empty cell is 0."""
    written = str(row.filled(field).get(field, 0))
    for read in (as_whole_number, as_boolean):
        if isinstance(number := read(written), int):
            return int(number)
    strokes = [sign for sign in written.lower() if sign not in _NOT_A_STROKE]
    # Strokes of one kind only, since `IV` is not two.
    if _STROKES.fullmatch(written) and len(set(strokes)) == 1:
        return len(strokes)
    message = tr(
        "{field} should be a number or a mark such as x, not {written}",
        field=field,
        written=quoted(written),
    )
    raise UnreadableCell(row, field, message)
