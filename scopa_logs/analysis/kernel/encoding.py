"""From the game's own types to the kernel's arrays."""

import json
from collections.abc import Mapping
from functools import lru_cache
from importlib import resources

import numpy as np

from scopa_logs.analysis.kernel import rules as kernel
from scopa_logs.analysis.kernel.bits import Floats, Ints
from scopa_logs.analysis.kernel.endgame import STACK_SHAPE
from scopa_logs.analysis.kernel.playout import Desk
from scopa_logs.analysis.kernel.policy import FEATURES, ODDS, POLICY_SIZE, WORTH
from scopa_logs.game.cards import COINS, OF_VALUE, REBELLO, SETTEBELLO, Move, cards
from scopa_logs.game.rules import OPTIONS, Rules
from scopa_logs.game.view import View, chance_of_holding

_NAPOLA = cards("1D 2D 3D")
# A player who takes what is worth most, and would rather not leave a sweep.
PLAIN = {"card": 0.1, "coin": 0.1, "seven": 0.22, "six": 0.09, "ace": 0.05, "five": 0.02}
PLAIN |= {"settebello": 0.9, "extra": 0.6, "capture": 0.15, "scopa": 1.0, "swept": -0.5}
PLAIN |= {"laid_worth": -0.8, "glances": 1.0}


@lru_cache(maxsize=64)
def setup_for(rules: Rules) -> kernel.Setup:
    return kernel.Setup(
        players=rules.players,
        sides=rules.sides,
        hand_size=rules.hand_size,
        plays=rules.plays_per_round,
        fifteen=int(rules.capture == "fifteen"),
        priority=OPTIONS["priority"].choices.index(rules.priority),  # type: ignore[arg-type]
        must_capture=int(rules.must_capture),
        last_scopa=int(rules.last_scopa),
        ace_takes_all=int(rules.ace_takes_all),
        ace_scopa=int(rules.ace_scopa),
        primiera=OPTIONS["primiera"].choices.index(rules.primiera),  # type: ignore[arg-type]
        napola=int(rules.napola),
        rebello=int(rules.rebello),
        target=0 if rules.rounds else rules.target,
        count_order=int(rules.tie == "count-order"),
    )


def style_of(rules: Rules) -> str:
    """Which fitted weights suit these rules."""
    if rules.capture == "fifteen":
        return "escoba"
    if rules.hand_size > 5:
        return "scopone"
    return "two" if rules.players == 2 else "pairs" if rules.teams else "three"


@lru_cache(maxsize=64)
def policies_for(rules: Rules) -> Floats:
    """The careful player and the plain one, a row each."""
    fitted = json.loads(resources.files(__package__).joinpath("weights.json").read_text())
    return np.array([policy_from(weights, rules) for weights in (fitted[style_of(rules)], PLAIN)])


def policy_from(weights: Mapping[str, float], rules: Rules) -> Floats:
    """The policy's array. A feature that is not named weighs nothing."""
    policy = np.zeros(POLICY_SIZE)
    policy[:WORTH] = [weights.get(feature, 0.0) for feature in FEATURES]
    kinds = {
        "card": -1,
        "coin": COINS,
        "seven": OF_VALUE[7],
        "six": OF_VALUE[6],
        "ace": OF_VALUE[1],
        "five": OF_VALUE[5],
        "settebello": SETTEBELLO,
        "extra": _NAPOLA * rules.napola | REBELLO * rules.rebello,
    }
    policy[WORTH:ODDS] = [
        sum(weights.get(kind, 0.0) for kind, held in kinds.items() if held >> index & 1)
        for index in range(40)
    ]
    policy[ODDS:] = _odds(rules)
    return policy


@lru_cache(maxsize=64)
def _odds(rules: Rules) -> Floats:
    odds = np.zeros((41, 41))
    for ply in range(rules.plays_per_round - 1):
        unseen = rules.plays_per_round - ply - rules.cards_in_hand(ply)
        odds[ply] = [chance_of_holding(n, rules.cards_in_hand(ply + 1), unseen) for n in range(41)]
    return odds.ravel()


def state_of(view: View) -> Ints:
    state = [0] * kernel.STATE_SIZE
    state[kernel.TABLE], state[kernel.SEAT] = view.table, view.seat
    state[kernel.PLY] = len(view.plays)
    state[kernel.LAST_TAKER] = -1 if view.last_taker is None else view.last_taker
    state[kernel.GONE] = view.table | sum(view.piles)
    state[kernel.HANDS + view.seat] = view.hand
    state[kernel.PILES : kernel.PILES + len(view.piles)] = view.piles
    state[kernel.SCOPE : kernel.SCOPE + len(view.scope)] = view.scope
    return np.array(state, dtype=np.int64)


def packed(move: Move) -> int:
    return (move.card.bit_length() - 1) << kernel.CARD_SHIFT | move.take


def new_desk() -> Desk:
    def ints(*shape: int) -> Ints:
        return np.zeros(shape, dtype=np.int64)

    return Desk(
        dice=ints(1),
        others=ints(1),
        beliefs=ints(4 * 40),
        unseen=ints(40),
        dealt=ints(kernel.STATE_SIZE),
        stock=ints(40),
        state=ints(kernel.STATE_SIZE),
        moves=ints(kernel.MOST_MOVES),
        points=ints(4 * kernel.CATEGORIES),
        stack=ints(*STACK_SHAPE),
    )
