"""Grading the plays of a game."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from scopa_logs.analysis.judge import Judge
from scopa_logs.analysis.reasons import Reason, loss_parts, reason_for, was_punished
from scopa_logs.analysis.scale import EFFORTS, FLAGGED, INACCURACY, MOST_CHOICES, grade_of
from scopa_logs.analysis.verdicts import PLAYS_TO_SCORE, Alternative, Decision, Grading, Valued
from scopa_logs.game.cards import Move
from scopa_logs.game.view import View
from scopa_logs.replay.game import Game, PlayedRound
from scopa_logs.support.parallel import Mapper, cores, in_threads

# Winning the game this much more often is worth giving up margin for.
_MORE_WINS = 0.01


class Choice(NamedTuple):
    """A play that had an alternative."""

    round: int
    view: View
    moves: list[Move]
    played: Move


def grade_game(game: Game, judge: Judge, mapper: Mapper = map) -> Grading:
    """Grade every play that had a choice. `mapper` may spread the work over threads."""
    skipped: Counter[str] = Counter()
    choices = [choice for played in game.rounds for choice in choices_in(played, skipped)]
    decisions = []
    for decision in mapper(partial(grade_choice, judge), choices):
        state = game.rounds[decision.round - 1].state
        if decision.reason and state:
            punished = was_punished(decision.reason, state, decision.ply - 1)
            decision = decision._replace(punished=punished)
        decisions.append(decision)
    return Grading(decisions, dict(skipped))


def grade_on_threads(game: Game, effort: str, seed: int = 0, jobs: int | None = None) -> Grading:
    """One game, as soon as all cores can grade it."""
    return grade_game(game, Judge(EFFORTS[effort], seed), partial(in_threads, jobs=jobs or cores()))


def choices_in(played: PlayedRound, skipped: Counter[str]) -> Iterator[Choice]:
    """The round's plays that can be graded. The others are counted in `skipped`, by cause."""
    for index, (view, move) in enumerate(played.turns()):
        if index in played.breaches:
            skipped["broke a rule"] += 1
        elif not view.hand:
            skipped["came from a hand that is not known"] += 1
        elif len(moves := view.legal_moves()) == 1:
            skipped["had only one legal move"] += 1
        elif len(moves) > MOST_CHOICES:
            skipped[f"had over {MOST_CHOICES} legal moves"] += 1
        else:
            if played.overtime:
                # The game is decided, so there is no score to play to.
                view = view._replace(totals=(0,) * len(view.totals))
            yield Choice(played.number, view, moves, move)


def grade_choice(judge: Judge, choice: Choice) -> Decision:
    view = choice.view
    moves, exact, _ = judge.value(view, choice.moves, choice.played)
    best, played = moves[0], next(one for one in moves if one.move == choice.played)
    grade, reason = grade_of(played.loss, played.loss_se), None
    if played.loss >= INACCURACY and _wins_more_often(played, best):
        odds = f"{played.wins:.0%} of the time, against {best.wins:.0%} after {best.move}"
        text = f"Gives up margin, but wins the game this round {odds}."
        grade, reason = "good", Reason(PLAYS_TO_SCORE, text, None)
    elif grade in FLAGGED:
        reason = reason_for(view, played, best, exact)
    code, explanation, counting = reason or (None, None, None)
    return Decision(
        round=choice.round,
        ply=len(view.plays) + 1,
        seat=view.seat + 1,
        played=str(played.move),
        best=str(best.move),
        loss=played.loss,
        loss_se=played.loss_se,
        exact=exact,
        grade=grade,
        reason=code,
        explanation=explanation,
        punished=None,
        counting=counting,
        parts=loss_parts(played, best),
        alternatives=[Alternative(str(m.move), m.value, m.loss, m.loss_se) for m in moves],
    )


def _wins_more_often(played: Valued, best: Valued) -> bool:
    return played.wins - best.wins > max(2 * played.wins_se, _MORE_WINS)
