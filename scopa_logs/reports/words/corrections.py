"""Where the referee has overturned a recorded score or result: what the record says, and why not.

`outcome_of` and a round's count give the referee's own figures. These sentences go beside them.
"""

from collections.abc import Mapping
from typing import NamedTuple

from scopa_logs.game.codes import Claim
from scopa_logs.replay.game import Game, OverturnedResult, PlayedRound
from scopa_logs.replay.problem_log import first_to_explain
from scopa_logs.replay.warnings import not_decided
from scopa_logs.replay.wording import how_points_were_won
from scopa_logs.reports.words.games import named_score, won_with_all_coins
from scopa_logs.support.messages import and_list, tr

# With more, a game's heading only names the rounds.
_MOST_ROUNDS_IN_FULL = 2


class CorrectionLine(NamedTuple):
    sentence: str
    # The round at which there is more about it.
    round: int | None = None


def game_corrections(game: Game) -> list[CorrectionLine]:
    """The outcome as the record has it, and then each reason why it does not stand."""
    corrections = []
    if recorded := recorded_outcome(game):
        corrections.append(CorrectionLine(recorded))
    reasons = [*_miscounted_rounds(game), *_overtime(game)]
    corrections += reasons
    if result := game.overturned_result:
        if result.has_wrong_totals and not reasons:
            totals = named_score(game, game.totals or [])
            corrections.append(CorrectionLine(tr("The rounds add up to {score}.", score=totals)))
        if result.has_wrong_winner:
            if rule := _rule_that_decides(game, result):
                corrections.append(CorrectionLine(rule))
            elif not (reasons or result.has_wrong_totals or game.is_level):
                # Nothing else accounts for it: the record simply names the wrong side.
                corrections.append(CorrectionLine(tr("The highest total wins.")))
            elif not result.winner_follows_from_scores:
                sentence = tr("The recorded scores do not give that result either.")
                corrections.append(CorrectionLine(sentence))
    return corrections


def recorded_outcome(game: Game) -> str | None:
    """What the record says of the whole game, unless the referee agrees."""
    if game.overturned_result:
        return _recorded_result(game, game.overturned_result)
    totals = list(game.totals or [])
    for played in game.rounds:
        if played.overturned_score and played.points and not played.overtime:
            for side, points in played.overturned_score.points.items():
                totals[side] += points - played.points[side]
    if totals == (game.totals or []):
        return None
    return tr("The recorded scores add up to {score}.", score=named_score(game, totals))


def _recorded_result(game: Game, result: OverturnedResult) -> str:
    sentences = []
    if result.winner is not None:
        sentences.append(tr("The record says that {side} won.", side=game.side_name(result.winner)))
    elif result.is_draw:
        sentences.append(tr("The record says that the game was drawn."))
    if result.totals:
        totals = _recorded_score(game, result.totals)
        sentences.append(tr("The recorded totals are {score}.", score=totals))
    return " ".join(sentences)


def _recorded_score(game: Game, points: Mapping[int, int]) -> str:
    """A record need not give the points of every side."""
    return named_score(game, points, sorted(points))


def _miscounted_rounds(game: Game) -> list[CorrectionLine]:
    miscounts = [
        CorrectionLine(sentence, played.number)
        for played in game.rounds
        if (sentence := _miscount(game, played))
    ]
    if len(miscounts) <= _MOST_ROUNDS_IN_FULL:
        return miscounts
    numbers = and_list([str(miscount.round) for miscount in miscounts])
    sentence = tr("The plays give other scores for rounds {numbers}.", numbers=numbers)
    return [CorrectionLine(sentence, miscounts[0].round)]


def _miscount(game: Game, played: PlayedRound) -> str | None:
    """None if the recorded points are right, whatever their detail."""
    score, counted = played.overturned_score, played.points or []
    if score is None or all(counted[side] == points for side, points in score.points.items()):
        return None
    return tr(
        "Round {number} is recorded as {recorded}, but its plays score {counted}.",
        number=played.number,
        recorded=_recorded_score(game, score.points),
        counted=named_score(game, counted),
    )


def _overtime(game: Game) -> list[CorrectionLine]:
    last = game.last_counted_round
    if last is None or last is game.rounds[-1]:
        return []
    sentence = tr(
        "The game was decided in round {number}, so what was played after it does not count.",
        number=last.number,
    )
    return [CorrectionLine(sentence, last.number)]


def _rule_that_decides(game: Game, result: OverturnedResult) -> str | None:
    """None where the highest total won, or a tie was broken, which `how_it_ended` tells."""
    if not game.finished:
        return tr("Nobody has won, since {standing}.", standing=not_decided(game))
    if result.conceded:
        return tr("The game was already decided when it was conceded.")
    if won_with_all_coins(game):
        return tr("All ten coins in a round win the game, whatever the totals.")
    if len(game.winners) > 1:
        return tr("The totals are level, so the game is a draw.")
    if game.rules.lowest_wins:
        return tr("The lowest total wins.")
    return None


def round_corrections(game: Game, played: PlayedRound) -> list[str]:
    """What is wrong with the round's recorded score, and then how the round is counted."""
    score = played.overturned_score
    if score is None:
        return []
    sentences = []
    if miscount := _miscount(game, played):
        sentences.append(miscount)
    if score.detail_slips:
        slips = "; ".join(score.detail_slips)
        sentences.append(tr("The detail of the score is wrong: {slips}.", slips=slips))
    if played.state is None:
        return [*sentences, tr("The points stand as they are written, without their detail.")]
    if cause := first_to_explain(Claim.SCORE, game.errors_in(played.number)):
        sentences.append(tr("That may come of a breach: {problem}.", problem=cause.message))
    count = "; ".join(how_points_were_won(game, played))
    return [*sentences, tr("How the round is counted: {count}.", count=count)]
