"""Shuffling, and playing a round out between bots."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from scopa_logs.game.cards import CARD, Cards, Move
from scopa_logs.game.round import Round, calls_for_redeal
from scopa_logs.game.rules import Rules
from scopa_logs.game.view import View, view_of

Bot = Callable[[View, Random], Move]


def random_bot(view: View, rng: Random) -> Move:
    """Each legal card and capture is equally likely."""
    return rng.choice(view.legal_moves())


class Shuffled(NamedTuple):
    table: Cards
    # All the round's hands, in the order in which they are dealt.
    hands: list[Cards]


def shuffle(rules: Rules, rng: Random) -> Shuffled:
    deck = list(CARD.values())
    while True:
        rng.shuffle(deck)
        table = sum(deck[: rules.table_size])
        if not calls_for_redeal(rules, table):
            starts = range(rules.table_size, len(deck), rules.hand_size)
            return Shuffled(table, [sum(deck[start : start + rules.hand_size]) for start in starts])


def play_round(
    state: Round, hands: Sequence[Cards], bots: Sequence[Bot], totals: tuple[int, ...], rng: Random
) -> None:
    """Play `state` to its end. `bots` are by seat, and the leader gets the first of `hands`."""
    stock = iter(hands)
    by_seat = [0] * len(bots)
    while not state.finished:
        seat = state.seat
        hand = by_seat[seat] or next(stock)
        move = bots[seat](view_of(state, hand, totals), rng)
        by_seat[seat] = hand & ~move.card
        state.push(move)
