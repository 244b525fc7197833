"""How a simulated player chooses: by a weighted sum over what the mover can see, and no more.

A *policy* is a record with a weight for each feature of a move, and two tables. The weights are
in `weights.json`, where `benchmarks/fit_policy.py` puts them after fitting them by self-play.
"""

from typing import NamedTuple

import numpy as np

from scopa_logs.analysis.kernel.bits import (
    DECK_SIZE,
    count,
    lowest,
    suits_holding,
    total_value,
    value_at,
    without_lowest,
)
from scopa_logs.analysis.kernel.captures import (
    EMPTY_SUM,
    aces_sweep,
    add_to_sums,
    capturers,
    capturers_of_sum,
    is_scopa,
    legal_moves,
    takes_itself,
)
from scopa_logs.analysis.kernel.jit import Floats, Ints, Record, inlined, jit
from scopa_logs.analysis.kernel.state import (
    PILES,
    PLAY_INDEX,
    SEAT,
    SEEN,
    TABLE,
    KernelRules,
    card_index_of,
    card_of,
    mover_hand,
    plays_left,
    side_of,
    take_of,
)
from scopa_logs.game.cards import ACES, COINS, DECK, SETTEBELLO, SEVENS, SIXES

FEATURES = (
    # A card's *worth* is the sum of those of these that fit it.
    "card",
    "coin",
    "seven",
    "six",
    "ace",
    "five",
    "settebello",
    "extra",  # It counts for an extra award, such as the napola.
    # For each card won, given the piles so far.
    "cards_settled",  # The point for cards is decided already.
    "coins_settled",  # It is a coin, and the point for coins is decided already.
    "six_needed",  # It is a six, and the side lacks the seven of its suit.
    "ace_needed",  # It is an ace, and the side lacks the seven and the six of its suit.
    "seven_contested",  # It is a seven, and nobody has three.
    # The move itself.
    "capture",
    "scopa",
    "laid_worth",  # The worth of a card that is laid down.
    "laid_value",  # And its value.
    "spent_worth",  # The worth of a card that captures, unless it is the last of the hand.
    # What the next player may do with the table that is left.
    "swept",  # The chance of a scopa.
    "swept_worth",  # That, times the table's worth.
    "answered",  # The chance of any capture.
    "answered_worth",  # That, times the table's worth.
    "takers_worth",  # The worth of the unseen cards that could capture.
    "paired_worth",  # Each table card's worth, times the chance that it is taken alone.
    "settebello_open",  # The chance that the settebello is taken from the table.
    # What the mover may do with it on the next turn.
    "follow_up",  # A card that is kept could capture.
    "follow_up_worth",  # The worth of such cards.
    "follow_up_sweep",  # A card that is kept could sweep.
    "own_pairs",  # The worth of the table cards that a kept card takes alone, if they are left.
    "safe_pairs",  # The same, for those that no unseen card takes alone.
    # The rest.
    "table_cards",  # How many cards are left on the table.
    "table_empty",
    "last_capture",  # A capture near the end of the round.
    "last_capture_worth",  # That, times the table's worth.
    "stranded",  # The worth of the one card that is kept, if it cannot capture.
    "laid_twins",  # How many unseen cards have the value of the card laid down.
    "new_deal",  # The table's worth, after the last card of the hand.
    "summed_worth",  # As paired_worth, but taken alone or together with lower cards.
    "glances",  # No weight but a switch: look at the table only to see if it can be swept.
)
# The chance that the next player holds one of so many unseen cards, by play index.
ODDS_SHAPE = (DECK_SIZE + 1, DECK_SIZE + 1)
POLICY = np.dtype(
    [
        *((feature, np.float64) for feature in FEATURES),
        ("worth", np.float64, (DECK_SIZE,)),  # By a card's index.
        ("odds", np.float64, ODDS_SHAPE),
    ],
    align=True,
)
# The indexes of a search's two policies. `usual_policies` in `encoding.py` gives their weights.
CAREFUL, PLAIN = 0, 1
POLICY_COUNT = 2

# A pile with this many has won the point.
_MOST_OF_CARDS, _MOST_OF_COINS, _MOST_OF_SEVENS = 21, 6, 3
# A capture this near the end of the round may well be the last.
_CLOSING_PLAYS = 6
_LOWEST_RATING = -1e9


class _TableLeft(NamedTuple):
    """The table that a move leaves. The last four fields are the features of those names."""

    cards: int
    # As `subset_sums`.
    sums: int
    # The cards of the whole deck that could capture from it, and that could clear it.
    takers: int
    sweepers: int
    worth: float
    paired_worth: float
    summed_worth: float
    own_pairs: float
    safe_pairs: float


@inlined
def choose(rules: KernelRules, policy: Record, state: Ints, moves: Ints) -> int:
    """The move that the player to move likes best. `moves` is working memory."""
    hand = mover_hand(state)
    move_count = legal_moves(rules, hand, state[TABLE], moves)
    best_move = moves[0]
    if move_count > 1:
        best_score = _LOWEST_RATING
        for index in range(move_count):
            score = rate(rules, policy, state, hand, moves[index])
            if score > best_score:
                best_score, best_move = score, moves[index]
    return int(best_move)


@jit
def rating_of(rules: KernelRules, policy: Record, state: Ints, hand: int, move: int) -> float:
    """`rate`, for callers outside playouts. Each copy of it that is inlined slows compiling."""
    return rate(rules, policy, state, hand, move)


@inlined
def best_rating(rules: KernelRules, policy: Record, state: Ints, card: int, moves: Ints) -> float:
    """How good the best use of `card` looks. `moves` is working memory."""
    best_score = _LOWEST_RATING
    for index in range(legal_moves(rules, card, state[TABLE], moves)):
        best_score = max(best_score, rating_of(rules, policy, state, card, moves[index]))
    return best_score


@inlined
def rate(rules: KernelRules, policy: Record, state: Ints, hand: int, move: int) -> float:
    """How good a move looks to the player to move. It reads no hand but `hand`."""
    card, take = card_of(move), take_of(move)
    kept = hand & ~card
    unseen = DECK & ~(state[SEEN] | hand | card)
    if take or takes_itself(rules, state[TABLE], card):
        table = state[TABLE] ^ take
        score = _rate_capture(rules, policy, state, move, kept)
    else:
        table = state[TABLE] | card
        score = _rate_discard(policy, move, unseen)
    if table == 0:
        return float(score + policy["table_empty"])

    odds = policy["odds"][state[PLAY_INDEX]]
    if policy["glances"]:
        sweepers = capturers_of_sum(rules, total_value(table))
        return float(score + policy["swept"] * odds[count(unseen & sweepers)])

    left = _describe_table(rules, policy, odds, table, kept, unseen)
    score = _add_table_terms(score, rules, policy, state, left, kept, unseen)
    score = _add_follow_up_terms(score, policy, left, kept, odds[count(unseen & left.takers)])
    if take and plays_left(rules, state) <= _CLOSING_PLAYS and not rules.leftovers_to_dealer:
        last_capture = policy["last_capture"] + policy["last_capture_worth"] * left.worth
        score += last_capture / plays_left(rules, state)
    return float(score)


@inlined
def _rate_capture(rules: KernelRules, policy: Record, state: Ints, move: int, kept: int) -> float:
    """What the cards that a capture wins are worth, given the piles so far."""
    card, take = card_of(move), take_of(move)
    won = card | take
    own = state[PILES + side_of(rules, state[SEAT])]
    others = state[SEEN] & ~state[TABLE] & ~own

    score = _worth(policy, won) + policy["capture"]
    if max(count(own), count(others)) >= _MOST_OF_CARDS:
        score += policy["cards_settled"] * count(won)
    if max(count(own & COINS), count(others & COINS)) >= _MOST_OF_COINS:
        score += policy["coins_settled"] * count(won & COINS)
    suits_without_seven = ~suits_holding(own, 7)
    suits_without_either = suits_without_seven & ~suits_holding(own, 6)
    score += policy["six_needed"] * count(suits_holding(won, 6) & suits_without_seven)
    score += policy["ace_needed"] * count(suits_holding(won, 1) & suits_without_either)
    if max(count(own & SEVENS), count(others & SEVENS)) < _MOST_OF_SEVENS:
        score += policy["seven_contested"] * count(won & SEVENS)
    if is_scopa(rules, state, card, take):
        score += policy["scopa"]
    if kept:
        score += policy["spent_worth"] * policy["worth"][card_index_of(move)]
    return float(score)


@inlined
def _rate_discard(policy: Record, move: int, unseen: int) -> float:
    index = card_index_of(move)
    value = value_at(index)
    score = policy["laid_worth"] * policy["worth"][index]
    # From 0 for an ace to 0.9 for a king.
    score += policy["laid_value"] * (value - 1) * 0.1
    score += policy["laid_twins"] * count(suits_holding(unseen, value))
    return float(score)


@inlined
def _describe_table(
    rules: KernelRules, policy: Record, odds: Floats, table: int, kept: int, unseen: int
) -> _TableLeft:
    """All that `rate` needs to know of a table, in one pass over its cards."""
    sums, total = EMPTY_SUM, 0
    worth = paired_worth = summed_worth = own_pairs = safe_pairs = 0.0
    remaining = table
    while remaining:
        index = lowest(remaining)
        remaining = without_lowest(remaining)
        value, card_worth = value_at(index), policy["worth"][index]
        take_it_alone = capturers(rules, 1 << value)
        take_it_with_lower = capturers(rules, sums << value)
        risk = odds[count(unseen & take_it_alone)]

        sums = add_to_sums(sums, value)
        total += value
        worth += card_worth
        paired_worth += card_worth * risk
        summed_worth += card_worth * odds[count(unseen & take_it_with_lower)]
        worth_to_mover = card_worth * _one_if((kept & take_it_alone) != 0)
        own_pairs += worth_to_mover * (1.0 - risk)
        safe_pairs += worth_to_mover * _one_if(risk == 0.0)

    takers, sweepers = capturers(rules, sums), capturers_of_sum(rules, total)
    if count(table) > rules.max_take:
        sweepers = 0
    if aces_sweep(rules, table):
        takers |= ACES
        sweepers |= ACES
    return _TableLeft(
        cards=table,
        sums=sums,
        takers=takers,
        sweepers=sweepers,
        worth=worth,
        paired_worth=paired_worth,
        summed_worth=summed_worth,
        own_pairs=own_pairs,
        safe_pairs=safe_pairs,
    )


@inlined
def _add_table_terms(
    score: float,
    rules: KernelRules,
    policy: Record,
    state: Ints,
    left: _TableLeft,
    kept: int,
    unseen: int,
) -> float:
    """`score`, with the terms for the table that is left to the next player."""
    odds = policy["odds"][state[PLAY_INDEX]]
    threats = unseen & left.takers
    if state[PLAY_INDEX] + 1 < rules.plays_that_can_scopa:
        swept = odds[count(unseen & left.sweepers)]
        score += swept * (policy["swept"] + policy["swept_worth"] * left.worth)
    score += odds[count(threats)] * (policy["answered"] + policy["answered_worth"] * left.worth)
    score += policy["paired_worth"] * left.paired_worth + policy["table_cards"] * count(left.cards)
    new_deal = 0.0 if kept else policy["new_deal"] * left.worth
    score += policy["summed_worth"] * left.summed_worth + new_deal
    score += policy["own_pairs"] * left.own_pairs + policy["safe_pairs"] * left.safe_pairs

    prize = policy["seven"] * count(threats & SEVENS) + policy["six"] * count(threats & SIXES)
    coins = policy["coin"] * count(threats & COINS)
    prize += coins + policy["settebello"] * count(threats & SETTEBELLO)
    chance_of_each_card = odds[1]
    score += policy["takers_worth"] * prize * chance_of_each_card
    if left.cards & SETTEBELLO:
        # It falls to a card that needs seven, or seven and a sum that the table can make.
        can_take_it = capturers(rules, left.sums << 7)
        score += policy["settebello_open"] * odds[count(unseen & can_take_it)]
    return float(score)


@inlined
def _add_follow_up_terms(
    score: float, policy: Record, left: _TableLeft, kept: int, answered: float
) -> float:
    """`score`, with the terms for the cards kept. `answered` is the chance of a capture first."""
    can_capture = kept & left.takers
    follow_up = policy["follow_up"] * _one_if(can_capture != 0)
    follow_up += policy["follow_up_worth"] * _prize_worth(policy, can_capture)
    score += (1.0 - 0.5 * answered) * follow_up
    score += policy["follow_up_sweep"] * _one_if((kept & left.sweepers) != 0) * (1.0 - answered)
    if count(kept) == 1:
        score += policy["stranded"] * _prize_worth(policy, kept & ~left.takers)
    return float(score)


@inlined
def _one_if(condition: bool) -> int:
    """A feature that is there or not. Where that is a toss-up, multiplying beats branching."""
    return int(condition)


@inlined
def _worth(policy: Record, cards: int) -> float:
    worth = 0.0
    while cards:
        worth += policy["worth"][lowest(cards)]
        cards = without_lowest(cards)
    return worth


@inlined
def _prize_worth(policy: Record, cards: int) -> float:
    """What cards are worth for being sevens, the settebello or coins."""
    return float(
        policy["seven"] * count(cards & SEVENS)
        + policy["settebello"] * count(cards & SETTEBELLO)
        + policy["coin"] * count(cards & COINS)
    )
