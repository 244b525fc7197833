"""Made-up grades for real plays, for tests of what is done with grades."""

from scopa_logs.analysis.scale import grade_of
from scopa_logs.analysis.verdicts import Alternative, Decision
from scopa_logs.game.awards import CATEGORIES
from scopa_logs.notation.record import Record
from scopa_logs.replay.referee import replay

CHANCE_OF_A_POINT = 0.1


def game_of(events):
    return replay(Record.of_events(events))


def graded(game, round, seat, chance, highest=None, by_chance=True, exact=True, loss=0.0):
    """The seat's first choice in a round. It leaves `chance`, and another move leaves `highest`.

    `loss` is the loss in margin of a move that is graded by chance.
    """
    view, played = next(
        (view, move)
        for view, move in game.rounds[round - 1].turns()
        if view.seat == seat - 1 and len(view.legal_moves()) > 1
    )
    other = next(move for move in view.legal_moves() if move != played)
    highest = chance if highest is None else highest
    cost = (highest - chance) / CHANCE_OF_A_POINT
    loss = loss if by_chance else cost
    return Decision(
        round=round,
        ply=view.play_index + 1,
        seat=seat,
        played=str(played),
        best=str(other),
        loss=loss,
        loss_se=0.0,
        exact=exact,
        grade=grade_of(cost, 0.0),
        reason="last-capture" if cost else None,
        explanation=None,
        punished=None,
        counting=None,
        parts=[0.0] * len(CATEGORIES),
        alternatives=[
            Alternative(str(other), 0.0, 0.0, 0.0, win_chance=highest, cost=0.0, cost_se=0.0),
            Alternative(str(played), -loss, loss, 0.0, win_chance=chance, cost=cost, cost_se=0.0),
        ],
        points_lost=min(loss, cost),
        facts=None,
        win_chance=chance,
        win_chance_loss=highest - chance,
        by_chance=by_chance,
        cost=cost,
    )
