"""Imagining the unseen cards, and playing a round out on them."""

import math
from typing import NamedTuple

from scopa_logs.analysis.kernel.bits import Floats, Ints, below, count, inlined, jit, lowest
from scopa_logs.analysis.kernel.endgame import GAVE_UP, best_move, solve
from scopa_logs.analysis.kernel.policy import best_rating, choose, rate
from scopa_logs.analysis.kernel.rules import (
    CARD_SHIFT,
    DRAWN,
    GONE,
    HANDS,
    PILES,
    PLY,
    SEAT,
    TABLE,
    TAKE_MASK,
    Setup,
    copy_state,
    count_points,
    legal_moves,
    push,
    side_of,
)
from scopa_logs.game.cards import DECK

_CERTAIN = 1 << 16
# A player may always have overlooked a card, so no play rules one out.
_OVERLOOKED = 0.05
_HESITATION = 0.06
# The rows of `policies`.
CAREFUL, PLAIN = range(2)


class Desk(NamedTuple):
    """Working memory for one search."""

    dice: Ints
    # The row of `policies` by which the other sides play. Deals take turns between the two.
    others: Ints
    # By seat and card: how well holding it fits that seat's plays, up to _CERTAIN.
    beliefs: Ints
    unseen: Ints
    # One imagined deal: the state with every hand, and the hands still in the stock.
    dealt: Ints
    stock: Ints
    state: Ints
    moves: Ints
    points: Ints
    stack: Ints


@jit
def read_the_table(rules: Setup, policies: Floats, root: Ints, recent: Ints, desk: Desk) -> None:
    """Doubt the cards that a player would have preferred to the plays made in this deal.

    `recent` holds those plays, latest first. They are undone one by one.
    """
    desk.others[0] = CAREFUL
    for at in range(4 * 40):
        desk.beliefs[at] = _CERTAIN
    state, policy = desk.state, policies[PLAIN]
    copy_state(root, state)
    for move in recent:
        card, take = 1 << (move >> CARD_SHIFT), move & TAKE_MASK
        seat = state[SEAT] = (state[SEAT] + rules.players - 1) % rules.players
        state[TABLE] = state[TABLE] | take if take else state[TABLE] & ~card
        state[PILES + side_of(rules, seat)] &= ~(card | take)
        state[GONE] &= ~card
        state[PLY] -= 1
        if seat == root[SEAT]:
            continue
        chosen = rate(rules, policy, state, card, move)
        cards = DECK & ~(root[GONE] | root[HANDS + root[SEAT]])
        while cards:
            regret = best_rating(rules, policy, state, cards & -cards, desk.moves) - chosen
            fit = 1.0 / (1.0 + math.exp(min(regret / _HESITATION, 30.0)))
            at = 40 * seat + lowest(cards)
            desk.beliefs[at] = int(desk.beliefs[at] * (_OVERLOOKED + (1 - _OVERLOOKED) * fit))
            cards &= cards - 1
        _rescale(
            desk.beliefs[40 * seat : 40 * seat + 40],
            DECK & ~(root[GONE] | root[HANDS + root[SEAT]]),
        )


@inlined
def _holds(rules: Setup, root: Ints, seat: int) -> int:
    """How many cards a seat has: one fewer than the mover, if it has had this turn."""
    ahead = (seat + rules.players - root[SEAT]) % rules.players
    has_played = ahead + root[PLY] % rules.players >= rules.players
    return count(root[HANDS + root[SEAT]]) - int(has_played)


@inlined
def _rescale(beliefs: Ints, cards: int) -> None:
    """Make the likeliest card certain and none too rare, so that drawing stays quick."""
    most = 1
    for at in range(40):
        most = max(most, beliefs[at] * (cards >> at & 1))
    for at in range(40):
        beliefs[at] = min(max(beliefs[at] * _CERTAIN // most, _CERTAIN // 50), _CERTAIN)


@jit
def imagine(rules: Setup, root: Ints, desk: Desk) -> None:
    """Deal the unseen cards to the other hands, by belief, and to the stock."""
    dealt, unseen, dice = desk.dealt, desk.unseen, desk.dice
    copy_state(root, dealt)
    mover = root[SEAT]
    desk.others[0] ^= 1
    cards, left = DECK & ~(root[GONE] | root[HANDS + mover]), 0
    while cards:
        unseen[left] = lowest(cards)
        cards &= cards - 1
        left += 1
    # The last hand may have to take what remains, so the seats take turns at being last.
    first = below(dice, rules.players - 1)
    for turn in range(rules.players - 1):
        seat = (mover + 1 + (first + turn) % (rules.players - 1)) % rules.players
        for _ in range(_holds(rules, root, seat)):
            at = below(dice, left)
            while below(dice, _CERTAIN) >= desk.beliefs[40 * seat + unseen[at]]:
                at = below(dice, left)
            dealt[HANDS + seat] |= 1 << unseen[at]
            left -= 1
            unseen[at] = unseen[left]
    for hand in range(left // rules.hand_size):
        desk.stock[hand] = 0
        for _ in range(rules.hand_size):
            at = below(dice, left)
            desk.stock[hand] |= 1 << unseen[at]
            left -= 1
            unseen[at] = unseen[left]


@inlined
def draw(state: Ints, stock: Ints) -> None:
    """Give the player to move a new hand, if the last one is played out."""
    if state[HANDS + state[SEAT]] == 0:
        state[HANDS + state[SEAT]] = stock[state[DRAWN]]
        state[DRAWN] += 1


@jit
def play_out(
    rules: Setup, policies: Floats, move: int, solved: int, stray: int, desk: Desk
) -> None:
    """Make `move` on the imagined deal, finish the round, and count it into `desk.points`.

    The last `solved` plays are by minimax. One play in `stray`, if that is set, is random.
    """
    state, moves, stock = desk.state, desk.moves, desk.stock
    copy_state(desk.dealt, state)
    side = side_of(rules, state[SEAT])
    careful, others = policies[CAREFUL], policies[desk.others[0]]
    push(rules, state, move)
    while state[PLY] < rules.plays:
        draw(state, stock)
        policy = careful if side_of(rules, state[SEAT]) == side else others
        if rules.plays - state[PLY] <= solved:
            move = _solved_move(rules, policy, desk)
        elif stray and below(desk.dice, stray) == 0:
            found = legal_moves(rules, state[HANDS + state[SEAT]], state[TABLE], moves)
            move = moves[below(desk.dice, found)]
        else:
            move = choose(rules, policy, state, moves)
        push(rules, state, move)
    count_points(rules, state, desk.points)


@jit
def _solved_move(rules: Setup, policy: Floats, desk: Desk) -> int:
    state, other = desk.state, 1 - desk.state[SEAT]
    if legal_moves(rules, state[HANDS + state[SEAT]], state[TABLE], desk.moves) == 1:
        return int(desk.moves[0])
    # The other hand may not be drawn yet. In the last deal it is all that is unseen.
    state[HANDS + other] = DECK & ~(state[GONE] | state[HANDS + state[SEAT]])
    if solve(rules, state, state[SEAT], desk.points, False, desk.stack, desk.points) == GAVE_UP:
        return choose(rules, policy, state, desk.moves)
    return best_move(desk.stack)
