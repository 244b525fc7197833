"""One pass through the 40 cards, as everyone at the table sees it.

Hands are not part of it: the referee may not know them, and a seat's view must not.
Seats, sides and plays count from 0.

>>> from scopa_logs.game.cards import CARD, cards
>>> state = Round(Rules(), dealer=1, table=cards("1C 2C 3C 4C"))
>>> state.push(Move(CARD["10D"], state.table)).scopa
True
>>> state.seat, state.scope
(1, [1, 0])
"""

from dataclasses import dataclass

from scopa_logs.game.captures import is_scopa
from scopa_logs.game.cards import KINGS, Cards, Move, total_value
from scopa_logs.game.rules import Rules
from scopa_logs.game.scoring import Points, count_points


@dataclass(slots=True)
class Play:
    """A move that was made."""

    seat: int
    # As it lay before the move.
    table: Cards
    move: Move
    scopa: bool


def calls_for_redeal(rules: Rules, table: Cards) -> bool:
    return rules.kings_redeal and (table & KINGS).bit_count() >= 3


class Round:
    def __init__(self, rules: Rules, dealer: int, table: Cards) -> None:
        self.rules = rules
        self.dealer = dealer
        self.opening_table = table
        self.table = table
        # Who is to move.
        self.seat = self.seat_at(0)
        self.plays: list[Play] = []
        self.plays_left = rules.plays_per_round
        # By side.
        self.piles = [0] * rules.sides
        self.scope = [0] * rules.sides
        # The side that made the latest capture.
        self.last_taker: int | None = None
        if rules.opening_fifteen and total_value(table) in (15, 30):
            self._give_opening_table_to_dealer()

    def _give_opening_table_to_dealer(self) -> None:
        side = self.rules.side_of(self.dealer)
        self.piles[side] = self.table
        self.scope[side] = total_value(self.table) // 15
        self.last_taker = side
        self.table = 0

    @property
    def finished(self) -> bool:
        return self.plays_left == 0

    def seat_at(self, play_index: int) -> int:
        """Who makes this play, be it past or still to come."""
        return (self.dealer + 1 + play_index) % self.rules.players

    def push(self, move: Move) -> Play:
        """Make a move for the seat that is to move, legal or not. Its capture must be there."""
        rules, seat, table = self.rules, self.seat, self.table
        card, take = move.card, move.take
        scopa = False
        if take:
            side = self.last_taker = rules.side_of(seat)
            self.piles[side] |= card | take
            self.table = table ^ take
            if take == table and is_scopa(rules, table, move, len(self.plays)):
                scopa = True
                self.scope[side] += 1
        else:
            self.table = table | card
        play = Play(seat, table, move, scopa)
        self.plays.append(play)
        self.plays_left -= 1
        self.seat = (seat + 1) % rules.players
        return play

    def final_piles(self) -> list[Cards]:
        """The piles, with what is left on the table given to the last side that captured."""
        piles = self.piles.copy()
        if self.last_taker is not None:
            piles[self.last_taker] |= self.table
        return piles

    def points(self) -> list[Points]:
        """What each side scores, once the round is finished."""
        return count_points(self.rules, self.final_piles(), self.scope)
