"""A review's moves in words, and as rows for a table or for programs."""

from collections.abc import Sequence
from typing import NamedTuple

from scopa_logs.analysis.hints.advice import Hint
from scopa_logs.analysis.verdicts import Alternative, Decision
from scopa_logs.game.awards import CATEGORIES
from scopa_logs.game.cards import names
from scopa_logs.reports.words import figures
from scopa_logs.reports.words.games import named_score
from scopa_logs.reports.words.reasons import full_explanation
from scopa_logs.stats.listings import ListedPosition
from scopa_logs.stats.review import Review
from scopa_logs.stats.summary import Example
from scopa_logs.support.language import in_english
from scopa_logs.support.localized import number
from scopa_logs.support.messages import tr
from scopa_logs.support.text import format_score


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


class ChanceRow(NamedTuple):
    """The same, where the chance of winning ranks the moves."""

    move: str
    chance: str
    margin: str


def chance_rows(decision: Decision) -> list[ChanceRow]:
    rows = []
    for move in decision.alternatives:
        assert move.win_chance is not None
        chance = figures.chance_text(move.win_chance, decision.exact)
        rows.append(ChanceRow(move=move.move, chance=chance, margin=number(move.value, "+z.2f")))
    return rows


class ChanceTexts(NamedTuple):
    """The mover's chance of winning after the played move, and the highest that any move gave."""

    played: str
    highest: str


def chance_texts(play: Decision | Example | ListedPosition) -> ChanceTexts:
    """Only for a play that has a chance."""
    assert play.win_chance is not None and play.win_chance_loss is not None
    exact = bool(play.exact)
    return ChanceTexts(
        played=figures.chance_text(play.win_chance, exact),
        highest=figures.chance_text(play.win_chance + play.win_chance_loss, exact),
    )


def comparison(play: Decision | Example | ListedPosition) -> str:
    """A graded move against the best, by the measure that its grade follows."""
    if play.by_chance:
        chances = chance_texts(play)
        return tr(
            "{played}; chance of winning {chance}, against {best_chance} with {best}",
            played=play.played,
            chance=chances.played,
            best_chance=chances.highest,
            best=play.best,
        )
    assert play.loss is not None and play.loss_se is not None
    return tr(
        "{played}; {best} is better by {loss}",
        played=play.played,
        best=play.best,
        loss=figures.loss_text(play.loss, play.loss_se),
    )


def turning_point_text(review: Review, decision: Decision) -> str:
    chances = chance_texts(decision)
    return tr(
        "Round {round}, play {ply}: {player}'s chance of winning fell from {before} to {after}.",
        round=decision.round,
        ply=decision.ply,
        player=review.player(decision),
        before=chances.highest,
        after=chances.played,
    )


def score_at(review: Review, decision: Decision) -> str:
    """The game's score, and the scope that are still to be added to it."""
    score = named_score(review.game, review.score(decision))
    scope = review.scope(decision)
    if not any(scope):
        return score
    return tr("{score} (scope so far: {scope})", score=score, scope=format_score(scope))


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
        "score": review.score(decision),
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
        "turning_points": [decision_row(review, decision) for decision in review.turning_points()],
        "decisions": [decision_row(review, decision) for decision in review.listed],
    }
