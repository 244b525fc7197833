"""From the game's own types to the kernel's arrays. This is plain Python."""

import json
from collections.abc import Mapping
from functools import lru_cache
from importlib import resources

import numpy as np

from scopa_logs.analysis.kernel import scoring
from scopa_logs.analysis.kernel import state as layout
from scopa_logs.analysis.kernel.bits import DECK_SIZE, lowest
from scopa_logs.analysis.kernel.jit import Floats, Ints, Record, Records
from scopa_logs.analysis.kernel.state import KernelRules
from scopa_logs.analysis.kernel.weighted.policy import (
    CAREFUL,
    FEATURES,
    ODDS_SHAPE,
    PLAIN,
    POLICY,
    POLICY_COUNT,
)
from scopa_logs.game.awards import CATEGORIES, Each, Holding, Kind, Most, Ranking, Run, category_of
from scopa_logs.game.cards import (
    ACES,
    COINS,
    DECK,
    OF_VALUE,
    SETTEBELLO,
    SEVENS,
    SIXES,
    VALUES,
    Card,
    Move,
    each_card,
    value,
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
        max_take=rules.max_take or DECK_SIZE,
        must_capture=rules.must_capture,
        ace_takes_all=rules.ace_takes_all,
        ace_past_ace=rules.ace_past_ace,
        ace_scopa=rules.ace_scopa,
        ace_takes_itself=rules.ace_takes_itself,
        leftovers_to_dealer=rules.leftovers == "dealer",
        awards=_encode_awards(rules),
        target=0 if rules.rounds else rules.target,
        win_by=rules.win_by,
        lowest_wins=rules.lowest_wins,
        all_coins_wins=rules.all_coins_wins,
        count_order=rules.tie == "count-order",
    )


def _encode_awards(rules: Rules) -> Records:
    awards = np.zeros(len(rules.awards), dtype=scoring.AWARD)
    for record, (name, award) in zip(awards, rules.awards.items(), strict=True):
        record["category"] = CATEGORIES.index(category_of(name))
        _encode_kind(award.kind, record)
    return awards


def _encode_kind(kind: Kind, record: Record) -> None:
    match kind:
        case Most():
            record["kind"], record["cards"] = scoring.MOST, kind.cards
        case Holding():
            record["kind"], record["cards"] = scoring.HOLDING, kind.cards
        case Each():
            record["kind"], record["cards"] = scoring.EACH, kind.cards
            record["points"] = kind.points
        case Run():
            record["kind"], record["cards"] = scoring.RUN, kind.cards
            record["shortest"] = kind.shortest
        case Ranking():
            record["kind"] = scoring.RANKING
            record["values"] = values = sorted(VALUES, key=lambda one: -kind.worths.get(one, 0))
            record["worths"] = [kind.worths.get(one, 0) for one in values]
            record["best_of_each_suit"] = kind.best_of_each_suit
            record["needs_every_suit"] = kind.needs_every_suit


def encode_view(view: View) -> Ints:
    """A state that holds no hand but the mover's."""
    state = [0] * layout.STATE_SIZE
    state[layout.TABLE] = view.table
    state[layout.SEAT] = view.seat
    state[layout.PLAY_INDEX] = view.play_index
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
    careful = fitted[_style_of(rules)]
    if rules.lowest_wins:
        return encode_policies(rules, _reversed(careful), _reversed(PLAIN_WEIGHTS))
    return encode_policies(rules, careful, PLAIN_WEIGHTS)


def _reversed(weights: Weights) -> Weights:
    """Those of a player who shuns whatever this one seeks."""
    return {feature: -weight for feature, weight in weights.items()}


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
    policies = np.zeros(POLICY_COUNT, dtype=POLICY)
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
    }
    worths = []
    for card in each_card(DECK):
        features = [feature for feature, kind in cards_by_feature.items() if card & kind]
        worth = sum(weights.get(feature, 0.0) for feature in features)
        worths.append(worth + weights.get("extra", 0.0) * share_of_extras(rules, card))
    return worths


def share_of_extras(rules: Rules, card: Card) -> float:
    return sum(_share_of_a_point(rules.awards[name].kind, card) for name in sorted(rules.extras))


def _share_of_a_point(kind: Kind, card: Card) -> float:
    """Roughly a card's share of an extra award: the points, divided by the cards needed."""
    if isinstance(kind, Ranking):
        return kind.worths.get(value(card), 0) / kind.measure(DECK)
    if not card & kind.cards:
        return 0.0
    match kind:
        case Most():
            return 1 / (kind.cards.bit_count() // 2 + 1)
        case Holding():
            return 1 / kind.cards.bit_count()
        case Each():
            return kind.points
        case Run():
            return 1.0 if card in list(each_card(kind.cards))[: kind.shortest] else 0.0


@lru_cache(maxsize=64)
def _odds(rules: Rules) -> Floats:
    """The chance that the next player holds one of so many unseen cards, by play index."""
    odds = np.zeros(ODDS_SHAPE)
    for play_index in range(rules.plays_per_round - 1):
        unseen = rules.plays_per_round - play_index - rules.cards_in_hand(play_index)
        next_hand_size = rules.cards_in_hand(play_index + 1)
        odds[play_index] = [
            chance_of_holding(wanted, next_hand_size, unseen) for wanted in range(DECK_SIZE + 1)
        ]
    return odds
