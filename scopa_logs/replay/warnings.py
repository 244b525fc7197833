"""The warnings on a replayed game: it is unfinished, or has keys that the notation lacks."""

from scopa_logs.game.codes import Code
from scopa_logs.replay.game import Game
from scopa_logs.replay.problem_log import ProblemLog
from scopa_logs.support.messages import tr, tr_plural
from scopa_logs.support.text import format_score, quoted


def add_warnings(game: Game, log: ProblemLog, unfinished: bool) -> None:
    if unfinished:
        last = len(game.record.events) - 1
        game.problems.append(log.make_problem(last, Code.UNFINISHED, _where_it_stops(game)))
    log.round = None
    for unknown in game.record.unknown_keys:
        message = tr("unknown key {key}", key=quoted(unknown.key))
        if unknown.nearest_known:
            hint = tr("did you mean {choices}?", choices=quoted(unknown.nearest_known))
        else:
            hint = tr('put your own data under "meta"')
        game.problems.append(
            log.make_problem(unknown.position, Code.UNKNOWN_KEY, message, hint=hint)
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
        return tr_plural(
            "at {score} the game of {count:,} round is not decided",
            "at {score} the game of {count:,} rounds is not decided",
            game.rules.rounds,
            score=score,
        )
    return tr(
        "at {score} the game to {target} is not decided", score=score, target=game.rules.target
    )
