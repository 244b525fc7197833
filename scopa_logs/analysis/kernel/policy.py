"""How imagined players choose: by a weighted sum over what the mover can see, and no more.

`benchmarks/fit_policy.py` fits the weights by self-play.
"""

from scopa_logs.analysis.kernel.bits import Floats, Ints, count, inlined, jit, lowest
from scopa_logs.analysis.kernel.rules import (
    CARD_SHIFT,
    GONE,
    HANDS,
    PILES,
    PLY,
    SEAT,
    TABLE,
    TAKE_MASK,
    Setup,
    ace_sweeps,
    is_scopa,
    legal_moves,
    side_of,
    takers_of,
)
from scopa_logs.game.cards import ACES, COINS, DECK, SETTEBELLO, SEVENS, SIXES

FEATURES = (
    "card", "coin", "seven", "six", "ace", "five", "settebello", "extra",
    "cards_settled", "coins_settled", "six_needed", "ace_needed", "seven_contested",
    "capture", "scopa", "laid_worth", "laid_value", "spent_worth",
    "swept", "swept_worth", "answered", "answered_worth", "takers_worth", "paired_worth",
    "settebello_open", "follow_up", "follow_up_worth", "follow_up_sweep", "own_pairs", "safe_pairs",
    "table_cards", "table_empty", "last_capture", "last_capture_worth", "stranded", "laid_twins",
    "new_deal", "summed_worth", "glances",
)  # fmt: skip
(
    CARD, COIN, SEVEN, SIX, ACE, FIVE, BELLO, EXTRA,
    CARDS_SETTLED, COINS_SETTLED, SIX_NEEDED, ACE_NEEDED, SEVEN_CONTESTED,
    CAPTURE, SCOPA, LAID_WORTH, LAID_VALUE, SPENT_WORTH,
    SWEPT, SWEPT_WORTH, ANSWERED, ANSWERED_WORTH, TAKERS_WORTH, PAIRED_WORTH,
    BELLO_OPEN, FOLLOW_UP, FOLLOW_UP_WORTH, FOLLOW_UP_SWEEP, OWN_PAIRS, SAFE_PAIRS,
    TABLE_CARDS, TABLE_EMPTY, LAST_CAPTURE, LAST_CAPTURE_WORTH, STRANDED, LAID_TWINS,
    NEW_DEAL, SUMMED_WORTH, GLANCES,
) = range(len(FEATURES))  # fmt: skip

# After the weights, the same array holds each card's worth, then the odds: for each play and
# each number of unseen cards, the chance that the next player holds one of them.
WORTH = len(FEATURES)
ODDS = WORTH + 40
POLICY_SIZE = ODDS + 41 * 41


@inlined
def _worth(policy: Floats, cards: int) -> float:
    worth = 0.0
    while cards:
        worth += policy[WORTH + lowest(cards)]
        cards &= cards - 1
    return worth


@inlined
def _gain(rules: Setup, policy: Floats, state: Ints, won: int) -> float:
    """What winning these cards is worth, given the piles so far."""
    own = state[PILES + side_of(rules, state[SEAT])]
    others = state[GONE] & ~state[TABLE] & ~own
    gain = _worth(policy, won) + policy[CAPTURE]
    gain += policy[CARDS_SETTLED] * count(won) * (max(count(own), count(others)) > 20)
    coins_settled = max(count(own & COINS), count(others & COINS)) > 5
    gain += policy[COINS_SETTLED] * count(won & COINS) * coins_settled
    no_seven = ~(own >> 24)
    gain += policy[SIX_NEEDED] * count(won >> 20 & no_seven & 0xF)
    gain += policy[ACE_NEEDED] * count(won & no_seven & ~(own >> 20) & 0xF)
    contested = max(count(own & SEVENS), count(others & SEVENS)) < 3
    return float(gain + policy[SEVEN_CONTESTED] * count(won & SEVENS) * contested)


@inlined
def rate(rules: Setup, policy: Floats, state: Ints, hand: int, move: int) -> float:
    """How good a move looks. It reads no hand but `hand`."""
    index = move >> CARD_SHIFT
    card, take = 1 << index, move & TAKE_MASK
    rest, left = hand & ~card, rules.plays - 1 - state[PLY]
    unseen = DECK & ~(state[GONE] | hand | card)
    odds = ODDS + 41 * state[PLY]
    if take:
        table = state[TABLE] ^ take
        score = _gain(rules, policy, state, card | take)
        score += policy[SCOPA] * is_scopa(rules, state, card, take)
        score += policy[SPENT_WORTH] * policy[WORTH + index] * (rest != 0)
    else:
        table = state[TABLE] | card
        score = policy[LAID_WORTH] * policy[WORTH + index] + policy[LAID_VALUE] * (index >> 2) * 0.1
        score += policy[LAID_TWINS] * count(unseen >> (index & ~3) & 0xF)
    if table == 0:
        return float(score + policy[TABLE_EMPTY])
    if policy[GLANCES]:
        # A switch, for players who look at the table only to see if it can be swept.
        total = 0
        while table:
            total += (lowest(table) >> 2) + 1
            table &= table - 1
        sweepers = takers_of(rules, 1 << min(total, 20))
        return float(score + policy[SWEPT] * policy[odds + count(unseen & sweepers)])

    sums, total = 1, 0
    worth = paired = summed = own_pairs = safe_pairs = 0.0
    cards = table
    while cards:
        at = lowest(cards)
        cards &= cards - 1
        value = (at >> 2) + 1
        one = policy[WORTH + at]
        summed += one * policy[odds + count(unseen & takers_of(rules, sums << value))]
        sums |= (sums << value) & 0xFFFF
        total += value
        partners = takers_of(rules, 1 << value)
        risk = policy[odds + count(unseen & partners)]
        worth += one
        paired += one * risk
        mine = one * (rest & partners != 0)
        own_pairs += mine * (1.0 - risk)
        safe_pairs += mine * (risk == 0.0)
    takers, sweepers = takers_of(rules, sums), takers_of(rules, 1 << min(total, 20))
    if ace_sweeps(rules, table):
        takers |= ACES
        sweepers |= ACES
    swept = policy[odds + count(unseen & sweepers)] * (left + rules.last_scopa > 1)
    answered = policy[odds + count(unseen & takers)]
    score += swept * (policy[SWEPT] + policy[SWEPT_WORTH] * worth)
    score += answered * (policy[ANSWERED] + policy[ANSWERED_WORTH] * worth)
    score += policy[PAIRED_WORTH] * paired + policy[TABLE_CARDS] * count(table)
    score += policy[SUMMED_WORTH] * summed + policy[NEW_DEAL] * worth * (rest == 0)
    score += policy[OWN_PAIRS] * own_pairs + policy[SAFE_PAIRS] * safe_pairs
    threats = unseen & takers
    prize = policy[SEVEN] * count(threats & SEVENS) + policy[SIX] * count(threats & SIXES)
    prize += policy[COIN] * count(threats & COINS) + policy[BELLO] * (threats & SETTEBELLO != 0)
    score += policy[TAKERS_WORTH] * prize * policy[odds + 1]
    if table & SETTEBELLO:
        # Under the sum rule it also falls to an 8, 9 or 10 that can make up the rest.
        score += policy[BELLO_OPEN] * policy[odds + count(unseen & takers_of(rules, sums << 7))]
    follow_up = rest & takers
    score += (1.0 - 0.5 * answered) * (
        policy[FOLLOW_UP] * (follow_up != 0)
        + policy[FOLLOW_UP_WORTH] * _precious(policy, follow_up)
    )
    score += policy[FOLLOW_UP_SWEEP] * (rest & sweepers != 0) * (1.0 - answered)
    score += policy[STRANDED] * _precious(policy, rest & ~takers) * (rest & (rest - 1) == 0)
    if take and left < 6:
        score += (policy[LAST_CAPTURE] + policy[LAST_CAPTURE_WORTH] * worth) / (1 + left)
    return float(score)


@inlined
def _precious(policy: Floats, cards: int) -> float:
    sevens, bello = count(cards & SEVENS), cards & SETTEBELLO != 0
    return float(
        policy[SEVEN] * sevens + policy[BELLO] * bello + policy[COIN] * count(cards & COINS)
    )


@inlined
def choose(rules: Setup, policy: Floats, state: Ints, moves: Ints) -> int:
    """The move that the player to move likes best."""
    hand = state[HANDS + state[SEAT]]
    found = legal_moves(rules, hand, state[TABLE], moves)
    best = moves[0]
    if found > 1:
        most = -1e9
        for at in range(found):
            score = rate(rules, policy, state, hand, moves[at])
            if score > most:
                most, best = score, moves[at]
    return int(best)


@jit
def best_rating(rules: Setup, policy: Floats, state: Ints, card: int, moves: Ints) -> float:
    """How good the best use of `card` looks."""
    most = -1e9
    for at in range(legal_moves(rules, card, state[TABLE], moves)):
        most = max(most, rate(rules, policy, state, card, moves[at]))
    return most
