"""From the game's own types to the kernel's arrays. This is plain Python."""

import json
from collections.abc import Mapping
from functools import lru_cache
from importlib import resources

import numpy as np

from scopa_logs.analysis.kernel import state as layout
from scopa_logs.analysis.kernel.bits import DECK_SIZE, lowest
from scopa_logs.analysis.kernel.jit import Floats, Ints, Records
from scopa_logs.analysis.kernel.policy import CAREFUL, FEATURES, ODDS_SHAPE, PLAIN, POLICY
from scopa_logs.analysis.kernel.state import KernelRules
from scopa_logs.game.cards import (
    ACES,
    COINS,
    DECK,
    OF_VALUE,
    REBELLO,
    SETTEBELLO,
    SEVENS,
    SIXES,
    Cards,
    Move,
    cards,
    each_card,
)
from scopa_logs.game.rules import Rules
from scopa_logs.game.view import View, chance_of_holding

# By feature. One that is not named weighs nothing.
Weights = Mapping[str, float]

# A player who takes what is worth most, and would rather not leave a sweep.
PLAIN_WEIGHTS = {
    "card": 0.1,
    "coin": 0.1,
    "seven": 0.22,
    "six": 0.09,
    "ace": 0.05,
    "five": 0.02,
    "settebello": 0.9,
    "extra": 0.6,
    "capture": 0.15,
    "scopa": 1.0,
    "swept": -0.5,
    "laid_worth": -0.8,
    "glances": 1.0,
}

_PRIORITIES = {
    "single": layout.PRIORITY_SINGLE,
    "fewest": layout.PRIORITY_FEWEST,
    "none": layout.PRIORITY_NONE,
}
_PRIMIERAS = {
    "all-suits": layout.PRIMIERA_ALL_SUITS,
    "most-suits": layout.PRIMIERA_MOST_SUITS,
    "sum": layout.PRIMIERA_SUM,
    "sevens": layout.PRIMIERA_SEVENS,
}
_SHORTEST_NAPOLA = cards("1D 2D 3D")
_LONGEST_SHORT_HAND = 5


@lru_cache(maxsize=64)
def encode_rules(rules: Rules) -> KernelRules:
    return KernelRules(
        players=rules.players,
        sides=rules.sides,
        hand_size=rules.hand_size,
        plays_per_round=rules.plays_per_round,
        plays_that_can_scopa=rules.plays_that_can_scopa,
        fifteen=rules.capture == "fifteen",
        priority=_PRIORITIES[rules.priority],
        must_capture=rules.must_capture,
        ace_takes_all=rules.ace_takes_all,
        ace_scopa=rules.ace_scopa,
        primiera=_PRIMIERAS[rules.primiera],
        napola=rules.napola,
        rebello=rules.rebello,
        target=0 if rules.rounds else rules.target,
        count_order=rules.tie == "count-order",
    )


def encode_view(view: View) -> Ints:
    """A state that holds no hand but the mover's."""
    state = [0] * layout.STATE_SIZE
    state[layout.TABLE] = view.table
    state[layout.SEAT] = view.seat
    state[layout.PLY] = len(view.plays)
    state[layout.LAST_TAKER] = layout.NOBODY if view.last_taker is None else view.last_taker
    state[layout.SEEN] = view.table | sum(view.piles)
    state[layout.HANDS + view.seat] = view.hand
    for side in range(view.rules.sides):
        state[layout.PILES + side] = view.piles[side]
        state[layout.SCOPE + side] = view.scope[side]
    return np.array(state, dtype=np.int64)


def encode_move(move: Move) -> int:
    return layout.pack_move(lowest(move.card), move.take)


@lru_cache(maxsize=64)
def usual_policies(rules: Rules) -> Records:
    """The careful player, by the fitted weights that suit these rules, and the plain one."""
    fitted = json.loads(resources.files(__package__).joinpath("weights.json").read_text())
    return encode_policies(rules, careful=fitted[_style_of(rules)], plain=PLAIN_WEIGHTS)


def _style_of(rules: Rules) -> str:
    """The key in `weights.json`."""
    if rules.capture == "fifteen":
        return "escoba"
    if rules.hand_size > _LONGEST_SHORT_HAND:
        return "scopone"
    if rules.players == 2:
        return "two"
    return "pairs" if rules.teams else "three"


def encode_policies(rules: Rules, careful: Weights, plain: Weights) -> Records:
    policies = np.zeros(2, dtype=POLICY)
    for row, weights in ((CAREFUL, careful), (PLAIN, plain)):
        for feature in FEATURES:
            policies[row][feature] = weights.get(feature, 0.0)
        policies[row]["worth"] = _worth_by_card(rules, weights)
        policies[row]["odds"] = _odds(rules)
    return policies


def _worth_by_card(rules: Rules, weights: Weights) -> list[float]:
    cards_by_feature = {
        "card": DECK,
        "coin": COINS,
        "seven": SEVENS,
        "six": SIXES,
        "ace": ACES,
        "five": OF_VALUE[5],
        "settebello": SETTEBELLO,
        "extra": _cards_for_extras(rules),
    }
    return [
        sum(weights.get(feature, 0.0) for feature, kind in cards_by_feature.items() if card & kind)
        for card in each_card(DECK)
    ]


def _cards_for_extras(rules: Rules) -> Cards:
    extras = 0
    if rules.napola:
        extras |= _SHORTEST_NAPOLA
    if rules.rebello:
        extras |= REBELLO
    return extras


@lru_cache(maxsize=64)
def _odds(rules: Rules) -> Floats:
    """By ply, and by a number of unseen cards: the chance that the next player holds one."""
    odds = np.zeros(ODDS_SHAPE)
    for ply in range(rules.plays_per_round - 1):
        unseen = rules.plays_per_round - ply - rules.cards_in_hand(ply)
        next_hand_size = rules.cards_in_hand(ply + 1)
        odds[ply] = [
            chance_of_holding(wanted, next_hand_size, unseen) for wanted in range(DECK_SIZE + 1)
        ]
    return odds
