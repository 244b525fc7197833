"""The imagined players: the two nets, and the models of a table that are made of them."""

from collections.abc import Mapping
from functools import cache, lru_cache
from importlib import resources
from importlib.resources.abc import Traversable
from typing import NamedTuple

import numpy as np

from scopa_logs.analysis.kernel.jit import Floats, Records
from scopa_logs.analysis.kernel.nets.net import Net
from scopa_logs.analysis.kernel.nets.traits import TRAITS, net_for
from scopa_logs.game.awards import Each, Holding, Kind, Most, Ranking, Run
from scopa_logs.game.cards import DECK, Card, each_card, value
from scopa_logs.game.rules import Rules

# One idea of how the table plays.
MODEL = np.dtype(
    [
        # Its index in `nets`.
        ("net", np.int64),
        # Whether the others' plays say anything of their hands.
        ("is_read", np.bool_),
        # In playouts. So many of the last plays are made by minimax, as if all hands were known.
        ("solved_plays", np.int64),
    ],
    align=True,
)
MODEL_COUNT = 3
_NET_COUNT = 2
# The most plays that minimax makes in a playout, for two teams and for two players.
_SOLVED_BY_PAIRS = 12
_SOLVED_BY_TWO = 6
# What a card that is sure to score a point adds to the rating of a move that wins it.
_RATING_PER_POINT = 15.0


class Players(NamedTuple):
    nets: tuple[Net, ...]
    models: Records
    # By card index: what winning it adds to a rating, for extras that the nets never played for.
    bonuses: Floats


@lru_cache(maxsize=16)
def players_for(rules: Rules) -> Players:
    nets = tuple(net_for(rules, by_trait) for by_trait in _shipped_nets())
    return Players(nets, _models(rules), bonuses_for(rules))


def _models(rules: Rules) -> Records:
    """Each net was trained apart, and has habits of its own."""
    solved = by_feel = 0
    if rules.players == 2:
        # In their last deal, two players do know both hands.
        solved = by_feel = min(_SOLVED_BY_TWO, rules.plays_per_deal)
    elif rules.sides == 2:
        solved = min(_SOLVED_BY_PAIRS, rules.plays_per_deal)
    experts = (0, True, solved)
    another_school = (1, True, by_feel)
    # With these, nobody is blamed for reading the table differently.
    strangers = (1, False, solved)
    return np.array([experts, another_school, strangers], dtype=MODEL)


@cache
def _shipped_nets() -> list[Mapping[str, Net]]:
    folder = resources.files(__package__)
    return [load_net(folder / f"net{number}.npz") for number in range(_NET_COUNT)]


def load_net(stored: Traversable) -> dict[str, Net]:
    """Its weights by trait."""
    with stored.open("rb") as file, np.load(file) as layers:
        return {trait: Net(layers[f"{trait}.first"], layers[f"{trait}.second"]) for trait in TRAITS}


def bonuses_for(rules: Rules) -> Floats:
    kinds = [rules.awards[name].kind for name in sorted(rules.extras)]
    shares = [sum(_share_of_a_point(kind, card) for kind in kinds) for card in each_card(DECK)]
    per_point = -_RATING_PER_POINT if rules.lowest_wins else _RATING_PER_POINT
    return np.array([per_point * share for share in shares])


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
            # The nets have learned the napola.
            return 0.0
