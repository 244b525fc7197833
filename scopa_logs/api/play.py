"""Playing bots against each other, and asking the judge."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from scopa_logs.analysis.hints.advice import Hint
from scopa_logs.api.bots import Bot, name_of, own_bots
from scopa_logs.api.cards import Move, public_move
from scopa_logs.api.games import Game, public_game
from scopa_logs.api.positions import Position
from scopa_logs.api.rules import Rules
from scopa_logs.game import cards
from scopa_logs.game.view import View
from scopa_logs.jobs.simulate import count_of_games, simulation_of
from scopa_logs.notation.record import Record
from scopa_logs.replay.referee import replay
from scopa_logs.reports.words.observations import observations_text
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr


@dataclass(frozen=True)
class RankedMove:
    """`value` is the round's expected margin after the move, and `loss` what it gives up."""

    move: Move
    value: float
    loss: float
    # Their standard errors.
    se: float
    loss_se: float
    exact: bool
    # What is true of the move, as codes and in words.
    reasons: tuple[str, ...] = ()
    explanation: str = ""
    # Only with `to_win`, near the end of a game.
    win_chance: float | None = None
    win_chance_se: float | None = None


def simulate(
    *bots: Bot | str,
    games: int | None = None,
    rules: Rules | str = "classic",
    players: Sequence[str] = (),
    seed: int = 0,
    mirror: bool = False,
) -> Iterator[Game]:
    """Games between a bot in each seat: a callable, `module:function`, or the name of one of ours.

    With `mirror`, the same cards are played in every seating of the sides, and `games` counts all
    of those games. By default there is one game, or one for each seating.
    """
    if isinstance(rules, Rules) and rules.players != len(bots):
        raise ScopaError(tr("these rules need {count} bots", count=rules.players))
    if isinstance(players, str):
        raise ScopaError(tr("players must be a list of names"))
    names = [name_of(bot) for bot in bots]
    simulation = simulation_of(str(rules), names, list(players), seed, own_bots(bots), mirror)
    numbers = range(1, count_of_games(simulation, games) + 1)
    records = (Record.of_events(simulation.game(number)) for number in numbers)
    return (public_game(replay(record)) for record in records)


def rank_moves(
    position: Position,
    effort: Literal["quick", "standard", "deep"] = "standard",
    seed: int = 0,
    *,
    to_win: bool = False,
) -> list[RankedMove]:
    """The legal moves, best first, as the judge sees them from the seat that is to move.

    With `to_win`, the chance of winning ranks them near the end of a game, and not the margin.
    """
    # Imported here, so that `simulate` need not wait for numba.
    from scopa_logs.analysis.hints.ranking import rank_view

    view = position._view
    _check_whole(view)
    return [_ranked_move(hint) for hint in rank_view(view, effort, seed, by_margin=not to_win)]


def _ranked_move(hint: Hint) -> RankedMove:
    return RankedMove(
        move=public_move(cards.move_of(hint.card, *hint.take)),
        value=hint.value,
        loss=hint.loss,
        se=hint.se,
        loss_se=hint.loss_se,
        exact=hint.exact,
        reasons=tuple(seen.code.value for seen in hint.observations),
        explanation=observations_text(hint.observations),
        win_chance=hint.chance.value if hint.chance else None,
        win_chance_se=hint.chance.se if hint.chance else None,
    )


def _check_whole(view: View) -> None:
    """The judge deals out the unseen cards, so there must be just enough of them."""
    rules = view.rules
    plays_left = rules.plays_per_round - view.play_index
    if not plays_left:
        raise ScopaError(tr("the round is over"))
    if not view.hand:
        raise ScopaError(tr("the hand of the seat to move is not known"))
    unplayed = (view.hand | view.unseen).bit_count()
    if unplayed != plays_left:
        raise ScopaError(
            tr(
                "the judge needs every card that has been played, on the table or in `piles`: "
                "{unplayed} cards are in neither, for {plays_left} plays",
                unplayed=unplayed,
                plays_left=plays_left,
            )
        )
    if view.hand.bit_count() != rules.cards_in_hand(view.play_index):
        raise ScopaError(
            tr(
                "by the table and `piles`, {made} plays have been made, and so the hand must "
                "have {due} cards",
                made=view.play_index,
                due=rules.cards_in_hand(view.play_index),
            )
        )
    if view.last_taker is None and any(view.piles) and rules.leftovers == "last":
        raise ScopaError(tr("the judge needs `last_taker`, the side that captured last"))
