"""What kind of sheet a row of headings opens, and which field each of its columns gives.

>>> layout_of(["Squadra 1", "Punti", "Squadra 2", "Punti", "Arbitro"], ReadOptions()).fields
('side 1', 'points 1', 'side 2', 'points 2', None)
"""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.notation.input.fields import (
    AWARDS,
    DETAIL,
    GAME_SCORES,
    HEADER,
    OUTCOME,
    PARTNERS,
    POINTS,
    POINTS_BY_OUTCOME,
    SIDES,
    STAGE_FIELDS,
    USUAL_HEADINGS,
    Heading,
    NamesPerCell,
    heading_of,
    simplified,
)
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.problems import UNKNOWN_COLUMNS_KEY, NotARecord, Unreadable
from scopa_logs.support.messages import and_list, tr
from scopa_logs.support.text import nearest, quoted

_FEWEST_HEADINGS = 3
_HEADINGS_COMPARED = 30


class SheetKind(Enum):
    # A row for each play.
    PLAYS = auto()
    # A row for each game, or for each round.
    RESULTS = auto()
    # A row for each side in each round.
    SCORESHEET = auto()


_OF_EVERY_KIND = ("game", "round", "note", *HEADER, *STAGE_FIELDS)
# A heading of another kind of sheet is just one more column, such as `tavolo` beside results.
FIELDS_OF = {
    SheetKind.PLAYS: {
        *_OF_EVERY_KIND, "player", "card", "take", "move", "table", "table after", "dealer",
        "scopa", "round score", "game result", "game winner", "conceded", "hand", *POINTS,
    # Beside plays, a turno is a turn.
    } - {"turno"},
    SheetKind.RESULTS: {
        *_OF_EVERY_KIND, *SIDES, *POINTS, *PARTNERS, "score", *GAME_SCORES, *OUTCOME,
        *POINTS_BY_OUTCOME,
    },
    SheetKind.SCORESHEET: {*_OF_EVERY_KIND, *DETAIL, "side", "points", "dealer"},
}  # fmt: skip


class Layout(NamedTuple):
    kind: SheetKind
    # By column. A log has none.
    fields: tuple[str | None, ...] = ()
    names_per_cell: NamesPerCell = NamesPerCell.EITHER
    # The four headings of names, if the columns are two pairs.
    paired_headings: tuple[str, ...] = ()
    # Whether the `round` column surely counts a game's rounds: its heading is Italian, or
    # `--column` named it. An English `round` may be a tournament's.
    rounds_are_certain: bool = False
    # Whether the points have numbered headings, such as `points 1`. Unnumbered points beside a
    # `score` may be league points.
    points_are_numbered: bool = True
    is_italian: bool = False
    # The tab's name, in a workbook that has several.
    tab: str | None = None
    # By field, the name of its column: `E`, or `March!E`.
    columns: Mapping[str, str] | None = None
    # The headings of names or points for which no side was left.
    surplus: tuple[str, ...] = ()
    # By field, its heading as it is written.
    headings: Mapping[str, str] | None = None

    def heading_of(self, field: str) -> str:
        return self.headings.get(field, field) if self.headings else field

    def with_column_as(self, field: str, source: str) -> "Layout":
        """For a row whose `field` was taken from the column of `source`."""
        if not self.columns or source not in self.columns:
            return self
        return self._replace(columns={**self.columns, field: self.columns[source]})


class _Columns:
    """The columns whose headings are known. `fields` is edited as their meaning becomes clear."""

    def __init__(self, texts: Sequence[str], options: ReadOptions) -> None:
        self.texts = texts
        self.constants = {constant.field for constant in options.constants if constant.value}
        overruled = {constant.field for constant in options.constants}
        self.headings: dict[int, Heading] = {}
        for index, text in enumerate(texts):
            heading = heading_of(text, options.columns) if text else None
            if heading and heading.field not in overruled:
                self.headings[index] = heading
        self.fields = {index: heading.field for index, heading in self.headings.items()}
        self.surplus: list[int] = []

    def of(self, *fields: str) -> list[int]:
        return [index for index, field in self.fields.items() if field in fields]

    def has(self, *fields: str) -> bool:
        """Whether a column or a constant gives any of them."""
        return bool(self.of(*fields) or self.constants.intersection(fields))

    def is_given(self, field: str) -> bool:
        return any(self.headings[index].is_given for index in self.of(field))

    def assign(self, indexes: Sequence[int], fields: Sequence[str]) -> None:
        self.fields.update(zip(indexes, fields, strict=False))
        self.surplus += indexes[len(fields) :]

    def drop(self, *fields: str) -> None:
        for index in self.of(*fields):
            del self.fields[index]


def layout_of(texts: Sequence[str], options: ReadOptions) -> Layout | None:
    """The layout, if this row is a sheet's headings. It may yet lack a column: see `check`."""
    columns = _Columns(texts, options)
    if not columns.fields:
        return None
    paired: list[int] = []
    if _is_of_plays(columns):
        kind = SheetKind.PLAYS
        if columns.has("card") and not columns.is_given("move"):
            # Beside a card, `move` is the move's number.
            columns.drop("move")
        # Beside plays, points are read only if `--column` names them: nothing shows whose they are,
        # or whether they are a round's.
        columns.drop(*(field for field in POINTS if not columns.is_given(field)))
    elif _is_scoresheet(columns):
        kind = SheetKind.SCORESHEET
        _assign_scoresheet(columns)
    else:
        kind = SheetKind.RESULTS
        paired = _assign_names(columns, sides=_assign_points(columns))
        _assign_outcome(columns)
        if not _is_of_results(columns):
            return None

    used = {index: field for index, field in columns.fields.items() if field in FIELDS_OF[kind]}
    headings = [columns.headings[index] for index in used]
    names_per_cell = {
        columns.headings[index].names_per_cell for index in columns.of("side", *SIDES)
    }
    rounds = [columns.headings[index] for index in columns.of("round")]
    return Layout(
        kind,
        fields=tuple(used.get(index) for index in range(len(texts))),
        names_per_cell=names_per_cell.pop() if len(names_per_cell) == 1 else NamesPerCell.EITHER,
        paired_headings=tuple(texts[index] for index in paired),
        rounds_are_certain=any(heading.is_italian or heading.is_given for heading in rounds),
        points_are_numbered=any(heading.field in POINTS for heading in headings),
        is_italian=sum(heading.is_italian for heading in headings) >= 2,
        surplus=tuple(texts[index] for index in columns.surplus),
        headings={field: texts[index] for index, field in used.items()},
    )


def _is_of_plays(columns: _Columns) -> bool:
    if columns.is_given("card") or columns.is_given("move"):
        return True
    if columns.has("card"):
        return len(columns.fields) >= _FEWEST_HEADINGS
    return columns.has("move") and columns.has("player", "players") and not columns.has("take")


def _is_scoresheet(columns: _Columns) -> bool:
    # A table of season's totals has the same awards, but no rounds.
    has_awards = len(columns.of(*AWARDS)) >= 2 and columns.has("round", "game")
    return has_awards and len(columns.of("side", "player", *SIDES)) <= 1


def _assign_scoresheet(columns: _Columns) -> None:
    columns.assign(columns.of("side", "player", "side 1"), ["side"])
    if not columns.has("scope"):
        columns.assign(columns.of("scopa"), ["scope"])
    if not columns.has("points"):
        columns.assign(columns.of("score", "total")[:1], ["points"])


def _assign_points(columns: _Columns) -> int:
    """Number the columns of points that have no number. Returns how many sides they allow."""
    if numbered := columns.of(*POINTS):
        if len(columns.of("score")) > 1:
            columns.drop("score")
        if [columns.fields[index] for index in numbered] == ["points 1"] and columns.of("points"):
            columns.assign(columns.of("points"), ["points 2"])
    elif len(columns.of("points")) >= 2:
        columns.assign(columns.of("points"), POINTS)
    elif len(columns.of("score")) >= 2:
        columns.assign(columns.of("score"), POINTS)
    elif not columns.has("score"):
        columns.assign(columns.of("points"), ["score"])
    return max(2, len(columns.of(*POINTS)))


def _assign_names(columns: _Columns, sides: int) -> list[int]:
    """Number the columns of names. Returns their indexes if they are two pairs, or else []."""
    numbered = columns.of(*SIDES)
    # The numbered ones may be all that there is, beside a `Coppia` that names the winners.
    names = columns.of("side", "player", *SIDES)
    if len(numbered) >= 2 and len(names) != 4:
        names = numbered
    if sorted(columns.fields[index] for index in names) == list(SIDES[: len(names)]):
        names.sort(key=columns.fields.__getitem__)

    if len(names) == 4 and sides == 2:
        columns.assign(names, ["side 1", "partner 1", "side 2", "partner 2"])
        return names
    if len(names) >= 2 and not numbered:
        columns.assign(names, SIDES)
    return []


def _assign_outcome(columns: _Columns) -> None:
    if not columns.has("winner"):
        columns.assign(columns.of("game winner"), ["winner"])
    if not columns.has("retired"):
        columns.assign(columns.of("conceded"), ["retired"])
    if columns.has("side 1", "players", "points 1"):
        # They stand for the points of the sides only where the winners and losers are the sides.
        columns.drop(*POINTS_BY_OUTCOME)


def _is_of_results(columns: _Columns) -> bool:
    if columns.has("winner") and columns.has("loser"):
        return True
    if columns.has("side 1") and columns.has("points 1", "score", "winner", *GAME_SCORES):
        return len(columns.fields) + len(columns.constants) >= _FEWEST_HEADINGS
    return columns.has("players") and columns.has("score", "points 1") and columns.has("date")


def check(layout: Layout, options: ReadOptions) -> None:
    """Raise Unreadable if a field is repeated, or one that is needed is missing."""
    given = [field for field in layout.fields if field]
    if repeated := {field for field in given if given.count(field) > 1}:
        raise Unreadable(
            Code.BAD_RECORD,
            tr("two columns are headed {field}", field=quoted(min(repeated))),
            tr("rename one, or choose with --column FIELD=HEADING"),
            UNKNOWN_COLUMNS_KEY,
        )
    present = {*given, *(constant.field for constant in options.constants)}
    if missing := [field for field in _needed(layout.kind, present) if field not in present]:
        raise _no_column(missing)


def _needed(kind: SheetKind, present: set[str]) -> Sequence[str]:
    if kind is SheetKind.PLAYS:
        return () if present & {"move", "table after"} else ("take",)
    if kind is SheetKind.SCORESHEET:
        return ("side", *AWARDS, "scope")
    names = () if "players" in present and "side 1" not in present else SIDES[:2]
    if present >= {"winner", "loser"} and present.isdisjoint(SIDES):
        names = ()
    has_other_result = present.isdisjoint(POINTS) and present & {"winner", *GAME_SCORES}
    return names if "score" in present or has_other_result else (*names, *POINTS[:2])


def _no_column(missing: Sequence[str]) -> Unreadable:
    return Unreadable(
        Code.BAD_RECORD,
        tr("the sheet has no column for {fields}", fields=and_list(missing)),
        tr('correct the heading, or name it with --column "{field}=HEADING"', field=missing[0]),
        UNKNOWN_COLUMNS_KEY,
    )


def near_miss(texts: Sequence[str], options: ReadOptions) -> Unreadable | None:
    """The error, if a row that has no layout was surely meant as headings."""
    columns = _Columns(texts, options)
    if len(columns.fields) < 2:
        return None
    _assign_names(columns, sides=_assign_points(columns))
    unknown = [text for index, text in enumerate(texts) if text and index not in columns.headings]
    misspelt = {
        USUAL_HEADINGS[word].field
        for text in unknown[:_HEADINGS_COMPARED]
        for word in nearest(simplified(text), USUAL_HEADINGS, count=1)
    }
    of_results = [*SIDES[:2], *POINTS[:2]]
    if columns.has("score") or "score" in misspelt:
        of_results = [*SIDES[:2], "score"]
    for fields in (of_results, ["player", "card", "take", "table"]):
        missing = [field for field in fields if not columns.has(field)]
        unexplained = [field for field in missing if field not in misspelt]
        has_both_points = all(field in fields and columns.has(field) for field in POINTS[:2])
        has_two = len(fields) - len(missing) >= 2
        if missing and has_two and (len(unexplained) <= 1 or has_both_points):
            return _no_column(missing)
    return None


def no_headings() -> NotARecord:
    return NotARecord(
        Code.BAD_RECORD,
        tr(
            "no row has the headings of a sheet of plays (game, round, player, card, take, table) "
            "or of results (date, side 1, side 2, points 1, points 2)"
        ),
        tr('name your own headings as in --column card=giocata or --column "side 1=casa"'),
        UNKNOWN_COLUMNS_KEY,
    )
