"""One pass through the 40 cards, as everyone at the table sees it.

Hands are not part of it: the referee may not know them, and a seat's view must not.
Seats, sides and plays count from 0.

>>> from scopa_logs.game.cards import CARD, cards
>>> state = Round(Rules(), dealer=1, table=cards("1C 2C 3C 4C"))
>>> state.push(Move(CARD["10D"], state.table))
True
>>> state.seat, state.scope
(1, [1, 0])
"""

from collections.abc import Sequence
from dataclasses import dataclass

from scopa_logs.game.captures import is_scopa, takes_itself
from scopa_logs.game.cards import KINGS, Cards, Move, total_value
from scopa_logs.game.rules import Rules, no_whole_deals
from scopa_logs.game.scoring import Points, count_points
from scopa_logs.support.errors import ScopaError


@dataclass(slots=True)
class Play:
    """A move that was made."""

    seat: int
    # As it lay before the move.
    table: Cards
    move: Move
    scopa: bool


def calls_for_redeal(rules: Rules, table: Cards) -> bool:
    return has_too_many_kings(rules, table) or (rules.low_redeal and total_value(table) <= 10)


def has_too_many_kings(rules: Rules, table: Cards) -> bool:
    return rules.kings_redeal and (table & KINGS).bit_count() >= 3


class Round:
    def __init__(self, rules: Rules, dealer: int, table: Cards) -> None:
        if not rules.can_be_dealt:
            raise ScopaError(no_whole_deals(rules))
        self.rules = rules
        self.dealer = dealer
        self.opening_table = table
        self.table = table
        # Who is to move.
        self.seat = self.seat_at(0)
        # The moves so far, the table before each, and the indexes of those that were a scopa.
        self.moves: list[Move] = []
        self.tables: list[Cards] = []
        self.scopa_moves: list[int] = []
        self._plays: list[Play] = []
        # By seat.
        self._sides = rules.side_by_seat
        self._next_seats = rules.next_seats
        self.plays_left = rules.plays_per_round
        # By side.
        self.piles = [0] * rules.sides
        self.scope = [0] * rules.sides
        # The side that made the latest capture.
        self.last_taker: int | None = None
        if rules.opening_fifteen and total_value(table) in (15, 30):
            self._give_away_opening_table()

    def _give_away_opening_table(self) -> None:
        to_dealer = self.rules.opening_fifteen_to == "dealer"
        side = self.rules.side_of(self.dealer if to_dealer else self.seat)
        self.piles[side] = self.table
        self.scope[side] = total_value(self.table) // 15
        self.last_taker = side
        self.table = 0

    @property
    def finished(self) -> bool:
        return self.plays_left == 0

    @property
    def play_index(self) -> int:
        """Of the play to come. A round that was set up part-way has fewer `plays` than that."""
        return self.rules.plays_per_round - self.plays_left

    def seat_at(self, play_index: int) -> int:
        """Who makes this play, be it past or still to come."""
        return (self.dealer + 1 + play_index) % self.rules.players

    def push(self, move: Move) -> bool:
        """Make a move for the seat that is to move, legal or not. Its capture must be there.

        Says whether it was a scopa.
        """
        table, take = self.table, move.take
        scopa = False
        if take or (not table and takes_itself(self.rules, table, move.card)):
            side = self.last_taker = self._sides[self.seat]
            self.piles[side] |= move.card | take
            self.table = table ^ take
            if take == table and is_scopa(self.rules, table, move, self.play_index):
                scopa = True
                self.scope[side] += 1
                self.scopa_moves.append(len(self.moves))
        else:
            self.table = table | move.card
        self.moves.append(move)
        self.tables.append(table)
        self.plays_left -= 1
        self.seat = self._next_seats[self.seat]
        return scopa

    @property
    def plays(self) -> list[Play]:
        """The moves with all that goes with them. Most replays never ask, and so are spared it."""
        first = self.play_index - len(self.moves)
        for index in range(len(self._plays), len(self.moves)):
            seat, scopa = self.seat_at(first + index), index in self.scopa_moves
            self._plays.append(Play(seat, self.tables[index], self.moves[index], scopa))
        return self._plays

    def remember(self, plays: Sequence[Play]) -> None:
        """For a round that is set up part-way: the plays that led there."""
        self._plays = list(plays)
        self.moves = [play.move for play in plays]
        self.tables = [play.table for play in plays]
        self.scopa_moves = [index for index, play in enumerate(plays) if play.scopa]

    @property
    def leftovers_side(self) -> int | None:
        """The side that gets what is left on the table at the end."""
        if self.rules.leftovers == "dealer":
            return self.rules.side_of(self.dealer)
        return self.last_taker

    def final_piles(self) -> list[Cards]:
        """The piles, with what is left on the table."""
        piles = self.piles.copy()
        if (side := self.leftovers_side) is not None:
            piles[side] |= self.table
        return piles

    def points(self) -> list[Points]:
        """What each side scores, once the round is finished."""
        return count_points(self.rules, self.final_piles(), self.scope)
