"""A position as one seat sees it. Bots and the judge get nothing else, and so no hindsight."""

import math
from typing import NamedTuple

from scopa_logs.game.captures import legal_moves
from scopa_logs.game.cards import DECK, Cards, Move
from scopa_logs.game.round import Play, Round
from scopa_logs.game.rules import Rules


class View(NamedTuple):
    """All that the player to move can know."""

    rules: Rules
    seat: int
    hand: Cards
    table: Cards
    piles: tuple[Cards, ...]
    scope: tuple[int, ...]
    last_taker: int | None
    play_index: int
    # Those that led here. A position that was set up has only the ones made since.
    plays: tuple[Play, ...]
    # Each side's points from the earlier rounds.
    totals: tuple[int, ...]

    @property
    def unseen(self) -> Cards:
        """The cards in the other hands and in the stock."""
        return DECK & ~(self.hand | self.table | sum(self.piles))

    def legal_moves(self) -> list[Move]:
        return legal_moves(self.rules, self.hand, self.table)


def view_of(state: Round, hand: Cards, totals: tuple[int, ...]) -> View:
    """What the seat to move sees, if it holds `hand`."""
    return View(
        rules=state.rules,
        seat=state.seat,
        hand=hand,
        table=state.table,
        piles=tuple(state.piles),
        scope=tuple(state.scope),
        last_taker=state.last_taker,
        play_index=state.play_index,
        plays=tuple(state.plays),
        totals=totals,
    )


def round_of(view: View) -> Round:
    """A round that stands as the view has it, to be played on from there."""
    dealer = (view.seat - view.play_index - 1) % view.rules.players
    state = Round(view.rules, dealer, table=0)
    state.seat, state.table, state.last_taker = view.seat, view.table, view.last_taker
    state.piles, state.scope = list(view.piles), list(view.scope)
    state.remember(view.plays)
    state.plays_left -= view.play_index
    return state


def chance_of_holding(wanted: int, hand_size: int, unseen: int) -> float:
    """The chance that a hand drawn from `unseen` cards has any of the `wanted` ones among them.

    >>> round(chance_of_holding(wanted=1, hand_size=3, unseen=30), 2)
    0.1
    """
    if hand_size > unseen:
        return 1.0 if wanted > 0 else 0.0
    hands_without = math.comb(max(unseen - wanted, 0), hand_size)
    return 1 - hands_without / math.comb(unseen, hand_size)
