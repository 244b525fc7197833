"""A game's review, and single positions, in the terminal."""

from collections.abc import Sequence

from scopa_logs.analysis.facts import Untested
from scopa_logs.analysis.scale import FLAGGED
from scopa_logs.analysis.verdicts import Decision
from scopa_logs.game.cards import names
from scopa_logs.reports.terminal.games import (
    GRADE_STYLES,
    show_cards,
    show_count,
    show_heading,
    show_outcome,
)
from scopa_logs.reports.terminal.screen import Screen, text
from scopa_logs.reports.words.games import rounds_behind_skill, scoresheet_sums
from scopa_logs.reports.words.labels import HABIT_TITLES, grade_name, kind_name, place_text
from scopa_logs.reports.words.reasons import position_explanation
from scopa_logs.reports.words.reviews import (
    comparison,
    explanation_in,
    score_at,
    turning_point_text,
)
from scopa_logs.stats.listings import ListedPosition
from scopa_logs.stats.review import Review, SideResult
from scopa_logs.stats.summary import Example
from scopa_logs.support.localized import number
from scopa_logs.support.messages import tr, tr_as, tr_plural


def show_review(screen: Screen, review: Review) -> None:
    """The turning points and remarkable moves, and then the result."""
    show_heading(screen, review.game)
    _show_turning_points(screen, review)
    shown = review.remarkable
    for decision in shown:
        _show_decision(screen, review, decision)
    if not shown:
        if review.decisions:
            screen.show(tr("No move is flagged."))
        else:
            screen.show(tr("It has no moves to grade."))
        screen.show()
    _show_unclear(screen, review)
    show_outcome(screen, review.game)
    if results := review.side_results():
        _show_side_results(screen, results)
        screen.note(rounds_behind_skill(review.game))
    if sums := scoresheet_sums(review.game):
        screen.show()
        screen.heading(tr("Where the scoresheet's points come from"))
        show_count(screen, review.game, sums)


def _show_turning_points(screen: Screen, review: Review) -> None:
    if turning_points := review.turning_points():
        screen.heading(tr("Turning points"))
        for decision in turning_points:
            screen.show(turning_point_text(review, decision), indent=2)
        screen.show()


def _show_unclear(screen: Screen, review: Review) -> None:
    if any(isinstance(fact, Untested) for one in review.listed for fact in one.facts or ()):
        screen.show(
            tr(
                "The judge has not been tested under these rules. It flags only exact and plain "
                "faults, and so other errors count as luck."
            )
        )
    count = sum(decision.grade == "unclear" for decision in review.listed)
    if count:
        screen.show(
            tr_plural(
                "The judge is unsure of {count} move, and counts no points as lost by it.",
                "The judge is unsure of {count} moves, and counts no points as lost by them.",
                count,
            )
        )
        screen.show()


def _show_decision(screen: Screen, review: Review, decision: Decision) -> None:
    place = tr(
        "Round {round}, play {ply}: {player}",
        round=decision.round,
        ply=decision.ply,
        player=review.player(decision),
    )
    grade = text(grade_name(decision.grade), GRADE_STYLES.get(decision.grade, ""))
    screen.show(text(f"{place}, ", "bold") + grade + text(f" ({decision.reason})"))
    if title := HABIT_TITLES.get(decision.reason or ""):
        show_cards(screen, tr("reason"), [tr(title)])
    show_cards(screen, tr("score"), [score_at(review, decision)])
    show_cards(screen, tr("table"), names(review.table(decision)))
    show_cards(screen, tr("hand"), names(review.hand(decision)))
    played = comparison(decision)
    if decision.exact:
        played = tr("{comparison} (exact)", comparison=played)
    show_cards(screen, tr("played"), [played])
    screen.show(explanation_in(review, decision), 2)
    screen.show()


def _show_side_results(screen: Screen, results: Sequence[SideResult]) -> None:
    headings = [
        "",
        tr("inaccuracies"),
        tr("mistakes"),
        tr("blunders"),
        tr_as("points", "lost"),
        tr("margin"),
        tr("skill"),
        tr("luck"),
    ]
    rows = [
        [
            result.side,
            *(str(result.grades[grade]) for grade in FLAGGED),
            number(result.points_lost, ".1f"),
            number(result.margin, "+z.1f"),
            number(result.skill, "+z.1f"),
            number(result.luck, "+z.1f"),
        ]
        for result in results
    ]
    screen.table(headings, rows, range(1, len(headings)))
    note = tr(
        "Lost: points given up against the best play. The margin is skill plus luck:\n"
        "skill is what the others lost less one's own loss, and luck is the cards."
    )
    for line in note.splitlines():
        screen.note(line)


def show_positions(screen: Screen, positions: Sequence[ListedPosition], cut_short: bool) -> None:
    for position in positions:
        show_position(screen, position, player=position.player)
    if cut_short:
        screen.note(tr("--limit shows more, and --format csv shows all."))
    elif not positions:
        screen.show(tr("There is no position to show."))


def show_position(
    screen: Screen, position: ListedPosition | Example, player: str | None = None
) -> None:
    """`player` is named in the heading, where the reader cannot know whose move it was."""
    kind = position.kind if isinstance(position, ListedPosition) else position.grade
    heading = text(f"{place_text(position.game_id, position.round, position.ply)}: ", "dim")
    if player:
        heading += text(f"{player}, ")
    screen.show(heading + text(kind_name(kind), GRADE_STYLES.get(kind, "")))
    show_cards(screen, tr("table"), position.on_table)
    show_cards(screen, tr("hand"), position.hand, empty=tr("not known"))
    show_cards(screen, tr("played"), [_move_with_verdict(position)])
    if explanation := position_explanation(position):
        screen.show(explanation, indent=2)
    screen.show()


def _move_with_verdict(position: ListedPosition | Example) -> str:
    if position.grade is None:
        return position.played
    if position.grade == "good":
        return tr("{played}, a good move all the same", played=position.played)
    if position.grade == "unclear":
        return tr("{played}, of which the judge is unsure", played=position.played)
    return comparison(position)
