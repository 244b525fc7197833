"""Counting a round, and deciding a game."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from scopa_logs.game.cards import COINS, REBELLO, SETTEBELLO, SEVENS, Cards, each, value
from scopa_logs.game.rules import Rules

PRIMIERA_VALUE = (0, 16, 12, 13, 14, 15, 18, 21, 10, 10, 10)


class Points(NamedTuple):
    """A side's points from one round, in the order in which they are counted."""

    cards: int
    coins: int
    settebello: int
    primiera: int
    extras: int
    scope: int


# Modulo this, the ten bits of a suit fall on ten different low bits, and can index a list.
_FOLD = (1 << 11) - 1


def _best_of_each_suit() -> list[int]:
    best = {0: 0}
    for card in each(COINS):
        worth = PRIMIERA_VALUE[value(card)]
        best |= {held + card % _FOLD: max(most, worth) for held, most in best.items()}
    return [best.get(held, 0) for held in range(_FOLD)]


_BEST = _best_of_each_suit()


def best_by_suit(pile: Cards) -> tuple[int, int, int, int]:
    """The primiera value of the best card in each suit; 0 for a missing suit."""
    return (
        _BEST[(pile & COINS) % _FOLD],
        _BEST[(pile >> 1 & COINS) % _FOLD],
        _BEST[(pile >> 2 & COINS) % _FOLD],
        _BEST[(pile >> 3 & COINS) % _FOLD],
    )


def primiera_rank(rules: Rules, pile: Cards) -> int:
    """A number that orders piles for the primiera. 0 cannot win it."""
    if rules.primiera == "sevens":
        return (pile & SEVENS).bit_count()
    best = best_by_suit(pile)
    if rules.primiera == "all-suits":
        return 0 if 0 in best else sum(best)
    if rules.primiera == "most-suits":
        return 100 * (4 - best.count(0)) + sum(best)
    return sum(best)


def extras(rules: Rules, pile: Cards) -> int:
    """Points for the napola and the rebello, where they are played."""
    run = 0
    if rules.napola:
        while pile >> 4 * run & 1:
            run += 1
    return (run if run >= 3 else 0) + bool(rules.rebello and pile & REBELLO)


def sole_leader(counts: Sequence[Any]) -> int | None:
    """The side with the most, unless the lead is shared."""
    most = max(counts)
    return counts.index(most) if counts.count(most) == 1 else None


def count_points(rules: Rules, piles: Sequence[Cards], scope: Sequence[int]) -> list[Points]:
    cards, coins, primiera = [], [], []
    for pile in piles:
        cards.append(pile.bit_count())
        coins.append((pile & COINS).bit_count())
        primiera.append(primiera_rank(rules, pile))
    most_cards, most_coins, best = sole_leader(cards), sole_leader(coins), sole_leader(primiera)
    return [
        Points(
            1 if side == most_cards else 0,
            1 if side == most_coins else 0,
            1 if pile & SETTEBELLO else 0,
            1 if side == best else 0,
            extras(rules, pile),
            scope[side],
        )
        for side, pile in enumerate(piles)
    ]


def leaders(totals: Sequence[int]) -> tuple[int, ...]:
    most = max(totals)
    return tuple(side for side, points in enumerate(totals) if points == most)


def winners(
    rules: Rules, totals: Sequence[int], rounds: int, last: Sequence[Points] | None
) -> tuple[int, ...]:
    """After `rounds` rounds: the winning side, the sides that draw, or none to play on.

    `last` is the latest round's count, which `totals` already includes.
    """
    if rules.rounds is not None:
        return leaders(totals) if rounds >= rules.rounds else ()
    if max(totals) < rules.target:
        return ()
    ahead = leaders(totals)
    if len(ahead) == 1 or rules.tie == "draw":
        return ahead
    if rules.tie == "count-order" and last is not None:
        for counted in range(len(Points._fields) + 1):
            there = [s for s in ahead if totals[s] - sum(last[s][counted:]) >= rules.target]
            if there:
                return tuple(there) if len(there) == 1 else ()
    return ()
