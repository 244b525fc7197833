"""One pass through the 40 cards, as everyone at the table sees it.

Hands are not part of it: the referee may not know them, and a seat's view must not.
"""

import math
from functools import cache
from typing import NamedTuple

from scopa_logs.game.captures import captures_for
from scopa_logs.game.cards import DECK, KINGS, Card, Cards, Move, total
from scopa_logs.game.rules import Rules
from scopa_logs.game.scoring import Points, count_points

# The table before the play, the card, what it took, and whether that was a scopa.
Play = tuple[Cards, Card, Cards, bool]


def calls_for_redeal(rules: Rules, table: Cards) -> bool:
    return rules.kings_redeal and (table & KINGS).bit_count() >= 3


def chance_of_holding(wanted: int, hand: int, unseen: int) -> float:
    """The chance that a hand drawn from the unseen cards has one of `wanted` among them."""
    if hand > unseen:
        return float(wanted > 0)
    return 1 - math.comb(max(unseen - wanted, 0), hand) / math.comb(unseen, hand)


class View(NamedTuple):
    """All that the player to move can know. Seats and sides count from 0."""

    rules: Rules
    seat: int
    hand: Cards
    table: Cards
    piles: tuple[Cards, ...]
    scope: tuple[int, ...]
    last_taker: int | None
    plays: tuple[Play, ...]
    totals: tuple[int, ...]

    @property
    def unseen(self) -> Cards:
        return DECK & ~(self.hand | self.table | sum(self.piles))

    def legal_moves(self) -> list[Move]:
        return captures_for(self.rules).moves(self.hand, self.table)


@cache
def _order_of_play(players: int, sides: int, dealer: int) -> tuple[tuple[int, ...], ...]:
    seats = tuple((dealer + 1 + index) % players for index in range(40 + players))
    return seats, tuple(seat % sides for seat in seats)


class Round:
    """`seats` says who makes each play, counting both from 0."""

    def __init__(self, rules: Rules, dealer: int, table: Cards) -> None:
        self.rules = rules
        self.captures = captures_for(rules)
        self.dealer = dealer
        self.opening = self.table = table
        self._passed = self.captures.passed
        self.seats, self._sides = _order_of_play(rules.players, rules.sides, dealer)
        self.piles = [0] * rules.sides
        self.scope = [0] * rules.sides
        self.last_taker: int | None = None
        self.plays: list[Play] = []
        if rules.opening_fifteen and total(table) in (15, 30):
            side = self.last_taker = rules.side_of(dealer)
            self.piles[side], self.scope[side], self.table = table, total(table) // 15, 0

    @property
    def finished(self) -> bool:
        return len(self.plays) == self.rules.plays_per_round

    @property
    def seat(self) -> int:
        """Who is to move."""
        return self.seats[len(self.plays)]

    def push(self, card: Card, take: Cards) -> str | None:
        """Apply a move, legal or not, and return the code of the rule that it breaks, if any."""
        table, plays = self.table, self.plays
        reach, quiet, takes = self._passed[card]
        if not take:
            self.table = table | card
            plays.append((table, card, 0, False))
            return None if table & reach in quiet else self.captures.breach(table, card, 0)
        side = self.last_taker = self._sides[len(plays)]
        self.piles[side] |= card | take
        self.table = left = table ^ take
        scopa = False
        if not left:
            scopa = self.captures.is_scopa(table, card, len(plays))
            self.scope[side] += scopa
        plays.append((table, card, take, scopa))
        return self.captures.breach(table, card, take) if takes.get(take, take) & table else None

    def final_piles(self) -> list[Cards]:
        """The piles, with what is left on the table given to the last side that captured."""
        piles = self.piles.copy()
        if self.last_taker is not None:
            piles[self.last_taker] |= self.table
        return piles

    def points(self) -> list[Points]:
        return count_points(self.rules, self.final_piles(), self.scope)

    def view(self, hand: Cards, totals: tuple[int, ...]) -> View:
        return View(
            self.rules,
            self.seat,
            hand,
            self.table,
            tuple(self.piles),
            tuple(self.scope),
            self.last_taker,
            tuple(self.plays),
            totals,
        )
