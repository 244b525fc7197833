"""How the kernel lays out rules, positions and moves.

A *state* is a position as an array of integers: `state[TABLE]` is the cards on the table, and
`state[HANDS + seat]` is a hand. A *move* is one integer. The judge's seed is a hash of both, so a
change to either layout changes grades.

>>> from scopa_logs.game.cards import CARD, cards, names
>>> move = pack_move(24, cards("1S 6B"))
>>> names(card_of(move)), names(take_of(move))
(['7D'], ['1S', '6B'])
"""

from typing import NamedTuple

from scopa_logs.analysis.kernel.bits import DECK_SIZE, count
from scopa_logs.analysis.kernel.jit import Ints, Records, inlined
from scopa_logs.game.cards import DECK
from scopa_logs.game.rules import MOST_PLAYERS

MAX_SEATS = MOST_PLAYERS
# In place of a side.
NOBODY = -1
# In place of a move, or of its index.
NO_MOVE = -1

TABLE = 0
# Who is to move.
SEAT = 1
# How many plays have been made.
PLAY_INDEX = 2
# The side that made the latest capture, or NOBODY.
LAST_TAKER = 3
# The cards that everyone has seen: the table and the piles.
SEEN = 4
# How many hands have been drawn from the stock.
HANDS_DRAWN = 5
# Each of these starts a run: hands by seat, piles and scope by side.
HANDS = 6
PILES = HANDS + MAX_SEATS
SCOPE = PILES + MAX_SEATS
STATE_SIZE = SCOPE + MAX_SEATS

# The values of `KernelRules.priority`.
PRIORITY_SINGLE, PRIORITY_FEWEST, PRIORITY_NONE = range(3)


class KernelRules(NamedTuple):
    """`Rules`, without its strings."""

    players: int
    sides: int
    hand_size: int
    plays_per_round: int
    plays_that_can_scopa: int
    # All the cards are dealt at once, so there is no stock.
    one_deal: bool
    # Captures add up to 15.
    fifteen: bool
    priority: int
    # DECK_SIZE where there is no limit.
    max_take: int
    must_capture: bool
    ace_takes_all: bool
    ace_past_ace: bool
    ace_scopa: bool
    ace_takes_itself: bool
    leftovers_to_dealer: bool
    napola: bool
    # Of the type `scoring.AWARD`.
    awards: Records
    # 0 in a game of a set number of rounds.
    target: int
    win_by: int
    lowest_wins: bool
    all_coins_wins: bool
    # Of sides that end level, the first to reach the target in the count wins.
    count_order: bool


@inlined
def pack_move(card_index: int, take: int) -> int:
    """The cards taken are the low bits, and the index of the card played lies above them."""
    return (card_index << DECK_SIZE) | take


@inlined
def card_index_of(move: int) -> int:
    return move >> DECK_SIZE


@inlined
def card_of(move: int) -> int:
    return 1 << card_index_of(move)


@inlined
def take_of(move: int) -> int:
    return move & DECK


@inlined
def side_of(rules: KernelRules, seat: int) -> int:
    # As `seat % rules.sides`, without the cost of dividing.
    side = seat - rules.sides if seat >= rules.sides else seat
    return side - rules.sides if side >= rules.sides else side


@inlined
def seat_after(rules: KernelRules, seat: int, turns: int) -> int:
    """`turns` must be at most the number of players."""
    later = seat + turns
    return later - rules.players if later >= rules.players else later


@inlined
def mover_hand(state: Ints) -> int:
    return int(state[HANDS + state[SEAT]])


@inlined
def draw_if_needed(state: Ints, stock: Ints) -> None:
    """Give the player to move a new hand, if the last one is played out."""
    if mover_hand(state) == 0:
        state[HANDS + state[SEAT]] = stock[state[HANDS_DRAWN]]
        state[HANDS_DRAWN] += 1


@inlined
def unseen_by_mover(state: Ints) -> int:
    """The cards in the other hands and in the stock."""
    return DECK & ~(int(state[SEEN]) | mover_hand(state))


@inlined
def plays_left(rules: KernelRules, state: Ints) -> int:
    return rules.plays_per_round - int(state[PLAY_INDEX])


@inlined
def cards_held(rules: KernelRules, state: Ints, seat: int) -> int:
    """As many as the mover holds, or one fewer if the seat has had this turn."""
    seats_after_mover = (seat + rules.players - state[SEAT]) % rules.players
    played_this_turn = state[PLAY_INDEX] % rules.players
    if seats_after_mover + played_this_turn >= rules.players:
        return count(mover_hand(state)) - 1
    return count(mover_hand(state))


@inlined
def copy_state(source: Ints, target: Ints) -> None:
    # Assigning a slice could allocate, which the kernel must not.
    for index in range(STATE_SIZE):
        target[index] = source[index]
