"""One pass through the 40 cards, as everyone at the table sees it.

Hands are not part of it: the referee may not know them, and a seat's view must not.
"""

import math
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


class Round:
    __slots__ = (
        "captures",
        "dealer",
        "last_taker",
        "opening",
        "piles",
        "plays",
        "rules",
        "scope",
        "seat",
        "table",
    )

    def __init__(self, rules: Rules, dealer: int, table: Cards) -> None:
        self.rules = rules
        self.captures = captures_for(rules)
        self.dealer = dealer
        self.opening = self.table = table
        self.seat = (dealer + 1) % rules.players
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

    def seat_at(self, index: int) -> int:
        """Who makes the round's play number `index`, from 0."""
        return (self.dealer + 1 + index) % self.rules.players

    def push(self, card: Card, take: Cards) -> bool:
        """Apply a move, legal or not, and say whether it was a scopa."""
        table, rules, scopa = self.table, self.rules, False
        if take:
            side = self.last_taker = self.seat % len(self.piles)
            self.piles[side] |= card | take
            self.table = table ^ take
            if take == table and rules.scopa_counts(len(self.plays)):
                scopa = rules.ace_scopa or not self.captures.ace_sweeps(table, card)
                self.scope[side] += scopa
        else:
            self.table = table | card
        self.plays.append((table, card, take, scopa))
        self.seat = (self.seat + 1) % rules.players
        return scopa

    def final_piles(self) -> list[Cards]:
        """The piles, with what is left on the table given to the last side that captured."""
        return [
            pile | self.table if side == self.last_taker else pile
            for side, pile in enumerate(self.piles)
        ]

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
