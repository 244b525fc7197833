"""Reviews, for the terminal and for programs."""

from collections.abc import Sequence
from typing import NamedTuple

from scopa_logs.analysis.advice import Hint
from scopa_logs.analysis.scale import FLAGGED
from scopa_logs.analysis.verdicts import Alternative, Decision
from scopa_logs.game.awards import CATEGORIES
from scopa_logs.game.cards import names
from scopa_logs.reports import figures
from scopa_logs.reports.explanations import full_explanation
from scopa_logs.reports.games import (
    GRADE_STYLES,
    outcome_of,
    scoresheet_sums,
    show_cards,
    show_count,
    show_heading,
)
from scopa_logs.reports.grade_words import grade_name
from scopa_logs.reports.habits import HABIT_TITLES
from scopa_logs.reports.terminal import Screen, text
from scopa_logs.stats.review import Review, SideResult
from scopa_logs.support.language import in_english
from scopa_logs.support.localized import number
from scopa_logs.support.messages import tr, tr_as, tr_plural


class MoveRow(NamedTuple):
    """The cells of a row in a table of ranked moves."""

    move: str
    margin: str
    behind_by: str


def move_rows(best_first: Sequence[Hint | Alternative]) -> list[MoveRow]:
    return [
        MoveRow(
            move=move.move,
            margin=number(move.value, "+z.2f"),
            behind_by=tr("best") if rank == 0 else figures.loss_text(move.loss, move.loss_se),
        )
        for rank, move in enumerate(best_first)
    ]


def explanation_in(review: Review, decision: Decision) -> str:
    return full_explanation(decision, review.next_player(decision))


def decision_row(review: Review, decision: Decision) -> dict[str, object]:
    """A decision with its position, under the column names of the archive."""
    fields = decision._asdict()
    del fields["facts"]
    with in_english():
        explanation = explanation_in(review, decision)
    return fields | {
        "game_id": review.game.id,
        "player": review.player(decision),
        "hand": names(review.hand(decision)),
        "on_table": names(review.table(decision)),
        "explanation": explanation or None,
        "parts": dict(zip(CATEGORIES, decision.parts, strict=True)),
        "alternatives": [move._asdict() for move in decision.alternatives],
    }


def review_json(review: Review) -> dict[str, object]:
    return {
        "game_id": review.game.id,
        "sides": [result._asdict() for result in review.side_results()],
        "decisions": [decision_row(review, decision) for decision in review.decisions],
    }


def show_review(screen: Screen, review: Review, player: str | None = None) -> None:
    """The remarkable moves, of everyone or of `player`, and then the result."""
    show_heading(screen, review.game)
    shown = review.remarkable
    if player is not None:
        shown = [decision for decision in shown if review.player(decision) == player]
    for decision in shown:
        _show_decision(screen, review, decision)
    if not shown:
        if review.decisions:
            screen.show(tr("No move is flagged."))
        else:
            screen.show(tr("It has no moves to grade."))
        screen.show()
    _show_unclear(screen, review, player)
    screen.heading(outcome_of(review.game))
    if results := review.side_results():
        _show_side_results(screen, results)
    if sums := scoresheet_sums(review.game):
        screen.show()
        screen.heading(tr("Where the scoresheet's points come from"))
        show_count(screen, review.game, sums)


def _show_unclear(screen: Screen, review: Review, player: str | None) -> None:
    count = sum(
        decision.grade == "unclear" and player in (None, review.player(decision))
        for decision in review.decisions
    )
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
    show_cards(screen, tr("table"), names(review.table(decision)))
    show_cards(screen, tr("hand"), names(review.hand(decision)))
    show_cards(screen, tr("played"), [_comparison(decision)])
    screen.show(explanation_in(review, decision), 2)
    screen.show()


def _comparison(decision: Decision) -> str:
    played, best = decision.played, decision.best
    loss = figures.loss_text(decision.loss, decision.loss_se)
    if decision.exact:
        return tr(
            "{played}; {best} is better by {loss} (exact)", played=played, best=best, loss=loss
        )
    return tr("{played}; {best} is better by {loss}", played=played, best=best, loss=loss)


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
