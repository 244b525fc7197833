"""A review's moves as rows, for a table or for programs."""

from collections.abc import Sequence
from typing import NamedTuple

from scopa_logs.analysis.hints.advice import Hint
from scopa_logs.analysis.verdicts import Alternative, Decision
from scopa_logs.game.awards import CATEGORIES
from scopa_logs.game.cards import names
from scopa_logs.reports.words import figures
from scopa_logs.reports.words.reasons import full_explanation
from scopa_logs.stats.review import Review
from scopa_logs.support.language import in_english
from scopa_logs.support.localized import number
from scopa_logs.support.messages import tr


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
