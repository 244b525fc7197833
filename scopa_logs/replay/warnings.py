"""The warnings on a replayed game: it is unfinished, or has unlikely scores or likely slips."""

from itertools import pairwise

from scopa_logs.game.codes import Code
from scopa_logs.notation.raw import type_of
from scopa_logs.replay.game import Game
from scopa_logs.replay.problem_log import ProblemLog
from scopa_logs.replay.unlikely import Doubt, doubt_of_result, doubt_of_round
from scopa_logs.support.messages import tr
from scopa_logs.support.sentences import tr_kept, tr_kept_plural
from scopa_logs.support.text import format_score


def add_warnings(game: Game, log: ProblemLog, unfinished: bool) -> None:
    if unfinished:
        last = len(game.record.entries) - 1
        game.problems.append(log.make_problem(last, Code.UNFINISHED, _where_it_stops(game)))
    _warn_of_unlikely_rounds(game, log)
    log.round = None
    _warn_of_unlikely_result(game, log)
    for position, code, message, hint, key in game.record.cautions:
        game.problems.append(log.make_problem(position, code, message, key, hint=hint))


def _warn_of_unlikely_rounds(game: Game, log: ProblemLog) -> None:
    without_plays = [played for played in game.rounds if played.state is None and played.points]
    if not without_plays:
        return
    miscounted = {error.round for error in game.errors if error.code == Code.WRONG_SCORE}
    may_be_running_totals = _scores_never_fall(game)
    for played in without_plays:
        doubt = doubt_of_round(game.rules, played.points or [], played.breakdown)
        if doubt is None or played.number in miscounted:
            continue
        if may_be_running_totals and played.number > 1 and not doubt.hint:
            doubt = doubt._replace(hint=tr("give each round's own points, not the running totals"))
        has_round_line = type_of(game.record.entries[played.start]) == "round"
        log.round = played.number
        _warn(game, log, played.start + 1 if has_round_line else played.start, doubt)


def _scores_never_fall(game: Game) -> bool:
    """Whether there are several rounds, and no side ever scores less than in the one before."""
    scores = [played.points for played in game.rounds if played.points]
    by_side = zip(*scores, strict=True)
    return len(scores) > 2 and all(
        earlier <= later for points in by_side for earlier, later in pairwise(points)
    )


def _warn_of_unlikely_result(game: Game, log: ProblemLog) -> None:
    """Only of a bare result. After rounds, the result is a claim, and has been checked."""
    if game.rounds or not game.finished or not game.totals or game.conceded or game.errors:
        return
    if doubt := doubt_of_result(game.rules, game.totals, drawn=len(game.winners) > 1):
        _warn(game, log, len(game.record.entries) - 1, doubt)


def _warn(game: Game, log: ProblemLog, position: int, doubt: Doubt) -> None:
    game.problems.append(
        log.make_problem(position, Code.UNLIKELY_SCORE, doubt.message, doubt.key, hint=doubt.hint)
    )


def _where_it_stops(game: Game) -> str:
    if view := game.to_move():
        return tr(
            "the record stops with {player} to play; {standing}",
            player=game.players[view.seat],
            standing=not_decided(game),
        )
    return tr("the record stops between rounds; {standing}", standing=not_decided(game))


def not_decided(game: Game) -> str:
    """The sentence that says how an unfinished game stands."""
    score = format_score(game.totals or [])
    if game.rules.rounds:
        return tr_kept_plural(
            "at {score} the game of {count:,} round is not decided",
            "at {score} the game of {count:,} rounds is not decided",
            game.rules.rounds,
            score=score,
        )
    if game.rules.win_by > 1:
        return tr_kept(
            "at {score} the game to {target}, by a lead of {lead}, is not decided",
            score=score,
            target=game.rules.target,
            lead=game.rules.win_by,
        )
    return tr_kept(
        "at {score} the game to {target} is not decided", score=score, target=game.rules.target
    )
