"""Grading the plays of a game."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from scopa_logs.analysis.facts import Reason, ReasonCode
from scopa_logs.analysis.judge import FOR_MARGIN, Aim, Judge, aim_of
from scopa_logs.analysis.reasons.finding import doubt, reason_for, untested
from scopa_logs.analysis.scale import EFFORTS, FLAGGED, MAX_CHOICES, MISTAKE, grade_of
from scopa_logs.analysis.tested_games import is_tested
from scopa_logs.analysis.verdicts import (
    Alternative,
    Decision,
    Grading,
    Judgement,
    MoveValue,
    NoGrade,
)
from scopa_logs.game.cards import SETTEBELLO, SEVENS, Move
from scopa_logs.game.round import Round
from scopa_logs.game.view import View
from scopa_logs.replay.game import Game, PlayedRound
from scopa_logs.support.parallel import Mapper, cores, in_threads

# Anyone sees these at once, under any rules.
_PLAIN_FAULTS = (ReasonCode.MISSED_SCOPA, ReasonCode.MISSED_SETTEBELLO)


class Choice(NamedTuple):
    """A play that had an alternative."""

    round: int
    view: View
    moves: list[Move]
    played: Move
    aim: Aim = FOR_MARGIN


def grade_game(game: Game, judge: Judge, mapper: Mapper = map) -> Grading:
    """Grade every play that had a choice. `mapper` may spread the work over threads."""
    choices: list[Choice] = []
    skipped: Counter[NoGrade] = Counter()
    for played_round in game.rounds:
        for play in classify_plays(played_round):
            if isinstance(play, Choice):
                choices.append(play)
            else:
                skipped[play] += 1
    decisions = mapper(partial(grade_choice, judge), choices)
    return Grading([_with_hindsight(game, decision) for decision in decisions], skipped)


def grade_on_threads(game: Game, effort: str, seed: int = 0, jobs: int | None = None) -> Grading:
    """Grade one game on `jobs` cores, or on all of them."""
    mapper = partial(in_threads, jobs=jobs or cores())
    return grade_game(game, Judge(EFFORTS[effort], seed), mapper)


def classify_plays(played_round: PlayedRound) -> Iterator[Choice | NoGrade]:
    """For each play of a round: the choice to grade, or why there is none."""
    for play_index, (view, played) in enumerate(played_round.turns()):
        if play_index in played_round.illegal_play_indexes:
            yield NoGrade.BREACH
        else:
            yield _classify(played_round, view, played)


def _classify(played_round: PlayedRound, view: View, played: Move) -> Choice | NoGrade:
    if not view.hand:
        return NoGrade.UNKNOWN_HAND
    moves = view.legal_moves()
    if len(moves) == 1:
        return NoGrade.FORCED
    if len(moves) > MAX_CHOICES:
        return NoGrade.TOO_MANY_MOVES
    # In overtime the game is decided, so there is no score to play to.
    aim = FOR_MARGIN if played_round.overtime else aim_of(view, played_round.number)
    return Choice(played_round.number, view, moves, played, aim)


def grade_choice(judge: Judge, choice: Choice) -> Decision:
    view = choice.view
    judgement = judge.value(view, choice.moves, choice.played, choice.aim)
    played = next(valued for valued in judgement.moves if valued.move == choice.played)
    grade, reason = _grade_and_reason(judge, choice, judgement, played)
    return Decision(
        round=choice.round,
        ply=view.play_index + 1,
        seat=view.seat + 1,
        played=str(played.move),
        best=str(judgement.best.move),
        loss=played.loss,
        loss_se=played.loss_se,
        exact=judgement.exact,
        grade=grade,
        reason=reason.code.value if reason and reason.code else None,
        explanation=None,
        punished=None,
        counting=reason.counting if reason else None,
        parts=_loss_parts(played, judgement),
        alternatives=[_alternative(valued) for valued in judgement.moves],
        points_lost=0.0 if grade == "unclear" else min(played.loss, played.cost),
        facts=reason.facts if reason else None,
        win_chance=played.chance.value if played.chance else None,
        win_chance_loss=played.chance.loss if played.chance else None,
        by_chance=choice.aim.to_win,
        cost=played.cost,
    )


def _grade_and_reason(
    judge: Judge, choice: Choice, judgement: Judgement, played: MoveValue
) -> tuple[str, Reason | None]:
    view, best, exact = choice.view, judgement.best, judgement.exact
    grade = grade_of(played.cost, played.cost_se)
    if grade == "unclear":
        return grade, doubt(view, played, best)
    if grade not in FLAGGED:
        return grade, None
    reason = reason_for(judge, choice.aim, view, played, best, exact)
    is_plain = reason.code in _PLAIN_FAULTS and played.cost >= MISTAKE
    if exact or is_plain or is_tested(view.rules):
        return grade, reason
    return "unclear", untested(view, played, best)


def _loss_parts(played: MoveValue, judgement: Judgement) -> list[float]:
    """The loss in each of the CATEGORIES.

    The parts are as the playouts found them, but the loss also weighs the nets' hunches. The parts
    share the difference by their sizes.
    """
    richest = min(judgement.moves, key=lambda valued: valued.loss) if played.loss else played
    parts = [better - worse for better, worse in zip(richest.parts, played.parts, strict=True)]
    difference, size = played.loss - sum(parts), sum(map(abs, parts))
    return [part + difference * abs(part) / size for part in parts] if size else parts


def _alternative(valued: MoveValue) -> Alternative:
    return Alternative(
        move=str(valued.move),
        value=valued.value,
        loss=valued.loss,
        loss_se=valued.loss_se,
        win_chance=valued.chance.value if valued.chance else None,
        cost=valued.cost,
        cost_se=valued.cost_se,
    )


def _with_hindsight(game: Game, decision: Decision) -> Decision:
    state = game.rounds[decision.round - 1].state
    if decision.reason is None or state is None:
        return decision
    punished = was_punished(ReasonCode(decision.reason), state, play_index=decision.ply - 1)
    return decision._replace(punished=punished)


def was_punished(code: ReasonCode, state: Round, play_index: int) -> bool | None:
    """Whether the harm of a play came about.

    None if the reason names no harm that can be looked for, or if the record stops too soon.
    """
    side = state.rules.side_of(state.seat_at(play_index))
    reply = state.plays[play_index + 1] if play_index + 1 < len(state.plays) else None
    match code:
        case ReasonCode.MISSED_SETTEBELLO if state.finished:
            return not state.final_piles()[side] & SETTEBELLO
        case ReasonCode.LAST_CAPTURE if state.finished:
            return state.last_taker != side
        case ReasonCode.GAVE_SCOPA if reply:
            return reply.scopa
        case ReasonCode.GAVE_SETTEBELLO if reply:
            return bool(reply.move.winnings & SETTEBELLO)
        case ReasonCode.GAVE_SEVEN if reply:
            return bool(reply.move.take & SEVENS)
    return None
