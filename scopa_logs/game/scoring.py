"""Counting a round, and deciding a game. Every sequence here is by side.

>>> from scopa_logs.game.cards import DECK
>>> count_points(Rules(), piles=[COINS, DECK & ~COINS], scope=[2, 0])[0]
Points(cards=0, coins=1, settebello=1, primiera=0, extras=0, scope=2)
>>> winners(Rules(), totals=[9, 12], rounds_played=4, last_breakdown=None)
(1,)
"""

from collections.abc import Sequence
from typing import NamedTuple

from scopa_logs.game.cards import COINS, REBELLO, SETTEBELLO, Cards, each_card
from scopa_logs.game.primiera import primiera_of
from scopa_logs.game.rules import Rules

SHORTEST_NAPOLA = 3
# Cards, coins, settebello and primiera.
_FIXED_POINTS = 4


class Points(NamedTuple):
    """A side's points from one round, in the order in which they are counted."""

    cards: int
    coins: int
    settebello: int
    primiera: int
    # The napola and the rebello.
    extras: int
    scope: int

    @property
    def total(self) -> int:
        return sum(self)


def count_points(rules: Rules, piles: Sequence[Cards], scope: Sequence[int]) -> list[Points]:
    most_cards = sole_leader([pile.bit_count() for pile in piles])
    most_coins = sole_leader([(pile & COINS).bit_count() for pile in piles])
    best_primiera = sole_leader([primiera_of(rules, pile).rank for pile in piles])
    return [
        Points(
            cards=1 if side == most_cards else 0,
            coins=1 if side == most_coins else 0,
            settebello=1 if pile & SETTEBELLO else 0,
            primiera=1 if side == best_primiera else 0,
            extras=_extras(rules, pile),
            scope=scope[side],
        )
        for side, pile in enumerate(piles)
    ]


def _extras(rules: Rules, pile: Cards) -> int:
    points = napola_of(pile) if rules.napola else 0
    if rules.rebello and pile & REBELLO:
        points += 1
    return points


def napola_of(pile: Cards) -> int:
    """The length of the unbroken run of coins from the ace, if it is long enough to score."""
    run = 0
    for coin in each_card(COINS):
        if not pile & coin:
            break
        run += 1
    return run if run >= SHORTEST_NAPOLA else 0


def least_points(rules: Rules) -> int:
    """Of all sides in a round: the lead in anything can be shared, but a card cannot."""
    return 2 if rules.rebello else 1


def most_points_without_scope(rules: Rules) -> int:
    """Of all sides in a round."""
    return _FIXED_POINTS + _extras(rules, COINS)


def most_scope(rules: Rules) -> int:
    """Of all sides in a round. After each, a card has to be laid before the next."""
    plays = rules.plays_that_can_scopa
    from_table = (plays + 1) // 2 if rules.table_size else plays // 2
    return max(from_table, 2 + plays // 2) if rules.opening_fifteen else from_table


def sole_leader(counts: Sequence[int]) -> int | None:
    """The side with the most, unless the lead is shared."""
    most = max(counts)
    return counts.index(most) if counts.count(most) == 1 else None


def leaders(totals: Sequence[int]) -> tuple[int, ...]:
    """The sides with the most."""
    most = max(totals)
    return tuple(side for side, points in enumerate(totals) if points == most)


def winners(
    rules: Rules, totals: Sequence[int], rounds_played: int, last_breakdown: Sequence[Points] | None
) -> tuple[int, ...]:
    """The winning side, or the sides that draw, or none if play goes on.

    `totals` includes the latest round.
    `last_breakdown` is how that round's points were won, if known.
    """
    if rules.rounds is not None:
        return leaders(totals) if rounds_played >= rules.rounds else ()
    if max(totals) < rules.target:
        return ()
    level = leaders(totals)
    if len(level) == 1 or rules.tie == "draw":
        return level
    if rules.tie == "count-order" and last_breakdown is not None:
        first = _first_to_reach(rules.target, level, totals, last_breakdown)
        return first if len(first) == 1 else ()
    return ()


def _first_to_reach(
    target: int, sides: Sequence[int], totals: Sequence[int], last_breakdown: Sequence[Points]
) -> tuple[int, ...]:
    """Those of `sides` that reach the target first, as the last round is counted in order."""
    running = {side: totals[side] - last_breakdown[side].total for side in sides}
    for kind in Points._fields:
        if max(running.values()) >= target:
            break
        for side in sides:
            running[side] += getattr(last_breakdown[side], kind)
    return tuple(side for side in sides if running[side] >= target)
