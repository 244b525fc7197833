"""Where the players and the table's cards go in a game's replay, for `viewer.html`."""

from math import ceil
from typing import NamedTuple

from scopa_logs.replay.game import Game

# With more, a card on a phone is too narrow to read.
_MOST_CARDS_IN_A_ROW = 12
# More seats than these stand side by side, so that the felt still fits a phone.
_MOST_ROWS_OF_SEATS = 4


class Room(NamedTuple):
    """A place on the felt has one size for the whole game, so that nothing moves between steps."""

    rows: int
    cards_in_a_row: int


class Seat(NamedTuple):
    number: int
    player: str
    # Empty for one who plays alone.
    partner: str


class Felt(NamedTuple):
    # The first side sits below the table, and the others across it.
    far: list[Seat]
    near: list[Seat]
    hand: Room
    table: Room

    @property
    def seats_in_a_row(self) -> int:
        return ceil((len(self.far) + len(self.near)) / _MOST_ROWS_OF_SEATS)

    @property
    def rows_of_seats(self) -> int:
        return sum(ceil(len(seats) / self.seats_in_a_row) for seats in (self.far, self.near))

    @property
    def rows_of_cards(self) -> int:
        return self.rows_of_seats * self.hand.rows + self.table.rows


def felt_of(game: Game) -> Felt:
    rules, players = game.rules, game.players
    seats = [
        Seat(number, player, " & ".join(players[seat] for seat in rules.partners_of(number)))
        for number, player in enumerate(players)
    ]
    states = [played.state for played in game.rounds if played.state]
    tables = [play.table for state in states for play in state.plays]
    tables += [state.table for state in states]
    return Felt(
        far=[seat for seat in seats if rules.side_of(seat.number) != 0],
        near=[seat for seat in seats if rules.side_of(seat.number) == 0],
        hand=_room_for(rules.hand_size),
        table=_room_for(max([1, *(table.bit_count() for table in tables)])),
    )


def _room_for(card_count: int) -> Room:
    rows = ceil(card_count / _MOST_CARDS_IN_A_ROW)
    return Room(rows, ceil(card_count / rows))
