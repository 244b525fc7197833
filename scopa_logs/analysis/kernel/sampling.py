"""Guessing where the unseen cards lie.

`form_beliefs` reads the plays of the current deal once, and makes a card unlikely in the hand of a
player who would have preferred it to what they played. `sample_deal` then deals by those beliefs,
as often as the search asks. `root` is the position searched, with no hand but the mover's.
"""

import math

from scopa_logs.analysis.kernel.bits import DECK_SIZE, count, lowest, without_lowest
from scopa_logs.analysis.kernel.jit import Ints, Record, inlined, jit
from scopa_logs.analysis.kernel.policy import CAREFUL, PLAIN, best_rating, rate
from scopa_logs.analysis.kernel.rng import random_below
from scopa_logs.analysis.kernel.state import (
    HANDS,
    MAX_SEATS,
    PILES,
    PLY,
    SEAT,
    SEEN,
    TABLE,
    KernelRules,
    card_of,
    copy_state,
    mover_hand,
    side_of,
    take_of,
    unseen_by_mover,
)
from scopa_logs.analysis.kernel.workspace import Workspace

# The range of a belief. Without the floor, drawing a card could take very many tries.
_FULL_BELIEF = 1 << 16
_LEAST_BELIEF = _FULL_BELIEF // 50
# A player may always have overlooked a card, so no play rules one out.
_OVERLOOKED = 0.05
# Between moves whose ratings differ by about this much, a player may well choose either.
_HESITATION = 0.06
_MAX_EXPONENT = 30.0


@jit
def form_beliefs(
    rules: KernelRules, policy: Record, root: Ints, recent_moves: Ints, workspace: Workspace
) -> None:
    """Fill `workspace.beliefs` from the moves of this deal, latest first, judged by `policy`."""
    for seat in range(MAX_SEATS):
        for index in range(DECK_SIZE):
            workspace.beliefs[seat, index] = _FULL_BELIEF
    state, unseen = workspace.state, unseen_by_mover(root)
    copy_state(root, state)
    for move in recent_moves:
        _take_back(rules, state, move)
        if state[SEAT] == root[SEAT]:
            continue
        beliefs = workspace.beliefs[state[SEAT]]
        rating = rate(rules, policy, state, card_of(move), move)
        remaining = unseen
        while remaining:
            index = lowest(remaining)
            remaining = without_lowest(remaining)
            regret = best_rating(rules, policy, state, 1 << index, workspace.moves) - rating
            beliefs[index] = int(beliefs[index] * _chance_of_passing_up(regret))
        _rescale(beliefs, unseen)


@inlined
def _take_back(rules: KernelRules, state: Ints, move: int) -> None:
    """Undo `move`, as far as `rate` can tell: hands, scope and the last taker stay as they are."""
    card, take = card_of(move), take_of(move)
    state[SEAT] = (state[SEAT] + rules.players - 1) % rules.players
    if take:
        state[TABLE] |= take
    else:
        state[TABLE] &= ~card
    state[PILES + side_of(rules, state[SEAT])] &= ~(card | take)
    state[SEEN] &= ~card
    state[PLY] -= 1


@inlined
def _chance_of_passing_up(regret: float) -> float:
    """The chance that a player keeps a card which rates `regret` above the one that was played."""
    on_purpose = 1.0 / (1.0 + math.exp(min(regret / _HESITATION, _MAX_EXPONENT)))
    return _OVERLOOKED + (1 - _OVERLOOKED) * on_purpose


@inlined
def _rescale(beliefs: Ints, unseen: int) -> None:
    """Give the likeliest unseen card full belief, so that drawing stays quick."""
    strongest = 1
    for index in range(DECK_SIZE):
        if unseen & (1 << index):
            strongest = max(strongest, beliefs[index])
    for index in range(DECK_SIZE):
        scaled = beliefs[index] * _FULL_BELIEF // strongest
        beliefs[index] = min(max(scaled, _LEAST_BELIEF), _FULL_BELIEF)


@jit
def sample_deal(rules: KernelRules, root: Ints, workspace: Workspace) -> None:
    """Deal the unseen cards: by belief to the hands of `workspace.deal`, the rest to its stock."""
    deal, undealt, rng = workspace.deal, workspace.undealt, workspace.rng
    copy_state(root, deal)
    # Real opponents come in both kinds, so the deals take turns between them.
    workspace.rival_policy[0] = PLAIN if workspace.rival_policy[0] == CAREFUL else CAREFUL
    cards_left = _list_cards(unseen_by_mover(root), undealt)

    # The last hand may have to take what remains, so the seats take turns at being last.
    other_seats = rules.players - 1
    first = random_below(rng, other_seats)
    for turn in range(other_seats):
        seat = (root[SEAT] + 1 + (first + turn) % other_seats) % rules.players
        for _ in range(_hand_size(rules, root, seat)):
            # A card that is drawn is accepted with a chance in proportion to the belief in it.
            place = random_below(rng, cards_left)
            while random_below(rng, _FULL_BELIEF) >= workspace.beliefs[seat, undealt[place]]:
                place = random_below(rng, cards_left)
            deal[HANDS + seat] |= _pop_card(undealt, cards_left, place)
            cards_left -= 1

    for hand in range(cards_left // rules.hand_size):
        workspace.stock[hand] = 0
        for _ in range(rules.hand_size):
            workspace.stock[hand] |= _pop_card(undealt, cards_left, random_below(rng, cards_left))
            cards_left -= 1


@inlined
def _hand_size(rules: KernelRules, root: Ints, seat: int) -> int:
    """How many cards a seat holds: one fewer than the mover, if it has had this turn."""
    seats_after_mover = (seat + rules.players - root[SEAT]) % rules.players
    played_this_turn = root[PLY] % rules.players
    if seats_after_mover + played_this_turn >= rules.players:
        return count(mover_hand(root)) - 1
    return count(mover_hand(root))


@inlined
def _list_cards(cards: int, indexes: Ints) -> int:
    """Write the cards' indexes into `indexes`, and return how many."""
    length = 0
    while cards:
        indexes[length] = lowest(cards)
        length += 1
        cards = without_lowest(cards)
    return length


@inlined
def _pop_card(indexes: Ints, length: int, place: int) -> int:
    """The card at `place` in a list of `length`. The list's last card fills the gap."""
    card = 1 << int(indexes[place])
    indexes[place] = indexes[length - 1]
    return card
