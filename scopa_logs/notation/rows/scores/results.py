"""A sheet of results, with a row for each game or for each of its rounds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from scopa_logs.notation.events import as_event
from scopa_logs.notation.input.fields import GIVING_UP, POINTS, SIDES, NamesPerCell
from scopa_logs.notation.input.notes import Skip, Topic
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.raw import raw_event
from scopa_logs.notation.record import entry_of
from scopa_logs.notation.rows.row import Row, RowContext
from scopa_logs.notation.rows.scores.game import (
    ScoredGameBuilder,
    ScoredRecord,
    check_round_number,
    has_same_label_and_date,
    round_number,
)
from scopa_logs.notation.rows.scores.matches import games_of
from scopa_logs.notation.rows.scores.outcome import Outcome, read_outcome, without_marks
from scopa_logs.notation.rows.scores.points import (
    POINTS_OF_A_GAME,
    RowScore,
    has_points,
    remark_on_result,
    score_of,
    sides_of,
    sides_without_points,
)
from scopa_logs.notation.rows.scores.sides import Joiners, names_of_side
from scopa_logs.support.messages import tr


def read_results(
    rows: Iterable[Row], context: RowContext, joiners: Mapping[NamesPerCell, Joiners]
) -> Iterator[ScoredRecord]:
    has_had_rounds = False
    for run in _runs(rows):
        if _are_rounds(run, has_had_rounds, context):
            has_had_rounds = True
            yield _game_of_rounds(run, context, joiners)
        else:
            games = (game for row in run for game in games_of(row, context.notes))
            yield from filter(None, (_game_of_result(row, context, joiners) for row in games))


def with_partners_joined(rows: Iterable[Row]) -> Iterator[Row]:
    """Rows under one merged score are one game, with each partner on a row of their own."""
    above: Row | None = None
    for row in rows:
        if above and row.shares_score_above:
            for field in SIDES:
                name = row.values.get(field)
                if field in above.values and name not in (None, above.values[field]):
                    above.values[field] = f"{above.values[field]} & {name}"
            above.error = above.error or row.error
            continue
        if above:
            yield above
        above = row
    if above:
        yield above


def _runs(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """The rows, with those together that may be the rounds of one game."""
    run: list[Row] = []
    for row in rows:
        if run and not _goes_on(run, row):
            yield run
            run = []
        run.append(row)
    if run:
        yield run


def _goes_on(run: Sequence[Row], row: Row) -> bool:
    previous, number = round_number(run[-1]), round_number(row)
    if previous is None or number is None or number <= previous:
        return False
    try:
        first_sides, sides = sides_of(run[0]), sides_of(row)
    except Unreadable:
        first_sides = sides = []
    same_sides = not sides or _order_of(sides, first_sides) is not None
    return same_sides and has_same_label_and_date(run[0], row)


def _order_of(sides: Sequence[object], first_sides: Sequence[object]) -> list[int] | None:
    """Where each side of a game's first row stands in a later row. None if they are others."""
    names, wanted = list(map(names_of_side, sides)), list(map(names_of_side, first_sides))
    if names == wanted:
        return list(range(len(names)))
    return [names.index(side) for side in wanted] if set(names) == set(wanted) else None


def _are_rounds(run: Sequence[Row], has_had_rounds: bool, context: RowContext) -> bool:
    """Under an English `round` the rows may be a tournament's games, and then the points tell."""
    first = run[0]
    if round_number(first) is None:
        return False
    if first.layout.rounds_are_certain:
        return True
    if len(run) == 1 and not has_had_rounds:
        return False
    enough = min(ScoredGameBuilder([first], context).rules().target, POINTS_OF_A_GAME)
    try:
        first_is_won = max(score_of(first, sides_of(first)).points) >= enough
    except Unreadable:
        return False
    if not first_is_won and not has_had_rounds:
        message = tr("rows with the same sides and a rising `round` were read as one game")
        context.notes.remark(Topic.ROUNDS, first, message)
    return not first_is_won


def _game_of_result(
    row: Row, context: RowContext, joiners: Mapping[NamesPerCell, Joiners]
) -> ScoredRecord | None:
    """None for 0-0 without a winner, which was not played."""
    outcome = Outcome()
    row = without_marks(row, outcome)
    game = ScoredGameBuilder([row], context)
    try:
        if row.error:
            raise row.error
        score = _score(row, sides=[], context=context) if has_points(row) else None
        sides = score.sides if score else sides_without_points(row)
        names = game.seat_sides(sides, joiners, key="side 1")
        read_outcome(row, sides, outcome, context)
    except Unreadable as error:
        game.refuse(error, row)
        return game.build()
    fields = outcome.as_fields(names)
    if score and any(score.points):
        fields["totals"] = dict(zip(names, score.points, strict=True))
    if not fields:
        context.notes.skip(Skip.UNPLAYED, row)
        return None

    if row.has("note"):
        game.header.put("note", row.values["note"])
    # Beside columns of points, a `score` was not read.
    unread = row.filled("score") if row.has("score") and row.filled(*POINTS) else {}
    if row.extra or unread:
        game.header.put("meta", {**row.extra, **unread})
    # If pydantic refuses the result, pass it on raw, so that the builder words the fault.
    result = as_event({"type": "result", **fields})
    written = entry_of(result) if result else raw_event("result", **fields)
    game.builder.add(written, row.origin(_main_field(row)))
    return game.build()


def _game_of_rounds(
    run: Sequence[Row], context: RowContext, joiners: Mapping[NamesPerCell, Joiners]
) -> ScoredRecord:
    game = ScoredGameBuilder(run, context)
    scores: list[RowScore] = []
    outcome = Outcome()
    run = [without_marks(row, outcome) for row in run]
    for number, row in enumerate(run, 1):
        try:
            scores.append(_score(row, scores[0].sides if scores else [], context))
            check_round_number(row, due=number)
            if number == 1:
                names = game.seat_sides(scores[0].sides, joiners, key="side 1")
            if outcome.is_cut_short or row.filled(*GIVING_UP):
                read_outcome(row, scores[0].sides, outcome, context)
        except Unreadable as error:
            game.refuse(error, row)
            return game.build()

    points_by_round = [_in_first_order(score, scores[0]) for score in scores]
    if _are_running_totals(points_by_round, game.rules().target):
        points_by_round = _differences(points_by_round)
        message = tr("the points of this game's rounds were read as running totals")
        context.notes.remark(Topic.RUNNING_TOTALS, run[0], message)
    for row, points in zip(run, points_by_round, strict=True):
        # Beside a round, it may be the winner of that round or of the game.
        for field in () if outcome.is_cut_short else row.filled("winner", "loser"):
            context.notes.unread(row.set_aside(field))
        score = raw_event("score", points=dict(zip(names, points, strict=True)))
        score.put("note", row.filled("note").get("note"))
        score.put("meta", row.extra or None)
        game.builder.add(score, row.origin(_main_field(row)))
    if outcome.is_cut_short:
        result = raw_event("result", **outcome.as_fields(names))
        game.builder.add(result, run[-1].origin("retired"))
    return game.build()


def _score(row: Row, sides: list[object], context: RowContext) -> RowScore:
    """`sides` stand in where the row names none."""
    if row.error:
        raise row.error
    score = score_of(row, sides_of(row) or sides)
    remark_on_result(row, score, context.notes)
    return score


def _main_field(row: Row) -> str:
    return next((field for field in (POINTS[0], "score") if field in row.values), "winner")


def _in_first_order(score: RowScore, first: RowScore) -> list[int]:
    order = _order_of(score.sides, first.sides) or range(len(score.points))
    return [score.points[index] for index in order]


def _are_running_totals(points_by_round: Sequence[Sequence[int]], target: int) -> bool:
    """They never fall, and the last reaches the target, which a single round seldom does."""
    never_fall = all(min(points) >= 0 for points in _differences(points_by_round))
    enough = max(target, POINTS_OF_A_GAME)
    return len(points_by_round) > 1 and never_fall and max(points_by_round[-1]) >= enough


def _differences(totals_by_round: Sequence[Sequence[int]]) -> list[list[int]]:
    at_start = [0] * len(totals_by_round[0])
    return [
        [after - before for before, after in zip(earlier, later, strict=True)]
        for earlier, later in pairwise([at_start, *totals_by_round])
    ]
