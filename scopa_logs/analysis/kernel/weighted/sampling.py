"""Guessing where the unseen cards lie.

`form_beliefs` reads the plays of the current deal once, and makes a card unlikely in the hand of a
player who would have preferred it to what they played. `sample_deal` then deals by those beliefs,
as often as the search asks. `root` is the position searched, with no hand but the mover's.
"""

import math

from scopa_logs.analysis.kernel.bits import DECK_SIZE, lowest, without_lowest
from scopa_logs.analysis.kernel.captures import take_back
from scopa_logs.analysis.kernel.jit import Ints, Record, inlined, jit
from scopa_logs.analysis.kernel.rng import random_below
from scopa_logs.analysis.kernel.state import (
    HANDS,
    MAX_SEATS,
    SEAT,
    KernelRules,
    card_of,
    cards_held,
    copy_state,
    unseen_by_mover,
)
from scopa_logs.analysis.kernel.task import Workspace
from scopa_logs.analysis.kernel.weighted.policy import best_rating, rating_of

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
        take_back(rules, state, move)
        if state[SEAT] == root[SEAT]:
            continue
        beliefs = workspace.beliefs[state[SEAT]]
        rating = rating_of(rules, policy, state, card_of(move), move)
        remaining = unseen
        while remaining:
            index = lowest(remaining)
            remaining = without_lowest(remaining)
            regret = best_rating(rules, policy, state, 1 << index, workspace.moves) - rating
            beliefs[index] = int(beliefs[index] * _chance_of_passing_up(regret))
        _rescale(beliefs, unseen)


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
def sample_deal(rules: KernelRules, root: Ints, by_belief: bool, workspace: Workspace) -> None:
    """Deal the unseen cards to the hands of `workspace.deal`, and the rest to its stock."""
    deal, undealt, rng = workspace.deal, workspace.undealt, workspace.rng
    copy_state(root, deal)
    cards_left = _list_cards(unseen_by_mover(root), undealt)

    # The last hand may have to take what remains, so the seats take turns at being last.
    other_seats = rules.players - 1
    first = random_below(rng, other_seats)
    for turn in range(other_seats):
        seat = (root[SEAT] + 1 + (first + turn) % other_seats) % rules.players
        beliefs = workspace.beliefs[seat]
        for _ in range(cards_held(rules, root, seat)):
            # A card that is drawn is accepted with a chance in proportion to the belief in it.
            place = random_below(rng, cards_left)
            while by_belief and random_below(rng, _FULL_BELIEF) >= beliefs[undealt[place]]:
                place = random_below(rng, cards_left)
            deal[HANDS + seat] |= _pop_card(undealt, cards_left, place)
            cards_left -= 1

    for hand in range(cards_left // rules.hand_size):
        workspace.stock[hand] = 0
        for _ in range(rules.hand_size):
            workspace.stock[hand] |= _pop_card(undealt, cards_left, random_below(rng, cards_left))
            cards_left -= 1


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
