"""Ranking the moves of the player to move."""

from scopa_logs.analysis.judge import Judge
from scopa_logs.analysis.scale import EFFORTS, MOST_CHOICES
from scopa_logs.analysis.verdicts import Hint
from scopa_logs.game.cards import name, names
from scopa_logs.replay.game import Game


def obstacle(game: Game) -> str | None:
    """Why an unfinished game can get no hint, if it cannot."""
    view = game.to_move()
    if view is None:
        return "no round is under way"
    if not view.hand:
        return f"the hand of {game.players[view.seat]} is not recorded in a deal line"
    if len(view.legal_moves()) > MOST_CHOICES:
        return f"there are over {MOST_CHOICES} legal moves"
    return None


def rank_moves(game: Game, effort: str, seed: int) -> list[Hint]:
    view = game.to_move()
    assert view
    moves, exact, _ = Judge(EFFORTS[effort], seed).value(view, view.legal_moves())
    player = game.players[view.seat]
    return [
        Hint(
            game.id,
            player,
            str(move),
            name(move.card),
            names(move.take),
            value,
            se,
            exact,
            loss,
            error,
        )
        for move, value, se, loss, error, *_ in moves
    ]
