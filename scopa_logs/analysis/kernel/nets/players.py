"""The imagined players of Scopone: the nets, the games that they suit, and a table's models."""

from functools import cache, lru_cache
from importlib import resources
from typing import NamedTuple

import numpy as np

from scopa_logs.analysis.kernel.bits import DECK_SIZE
from scopa_logs.analysis.kernel.encoding import share_of_extras
from scopa_logs.analysis.kernel.jit import Floats, Ints, Records
from scopa_logs.analysis.kernel.nets.net import Layers, Net, aligned, new_layers
from scopa_logs.analysis.kernel.nets.tells import TELLS_SHAPE
from scopa_logs.analysis.kernel.state import MAX_SEATS, STATE_SIZE
from scopa_logs.game.cards import DECK, each_card
from scopa_logs.game.rules import Rules

# One idea of how the other three play.
MODEL = np.dtype(
    [
        # Its index in `nets`.
        ("net", np.int64),
        # The softmax temperature in reading their plays. Above 1, they stray more from the net.
        ("hesitation", np.float64),
        # The share of their plays that are taken to mean nothing.
        ("surprise_rate", np.float64),
        # In playouts. So many of the last plays are made by minimax, as if all hands were known.
        ("solved_plays", np.int64),
    ],
    align=True,
)
_GUESS = np.dtype([("hand", np.int64), ("fit", np.float64)], align=True)
_MEMO_ENTRY = np.dtype([("key", np.int64), ("fit", np.float64)], align=True)
MEMO_SIZE = 1 << 13
NET_COUNT = 2
# Each net was trained apart, and has conventions of its own. What a model leaves out is 0.
_MODELS = (
    # Experts, whose plays say much and who work the ending out.
    {"net": 0, "hesitation": 1.5, "surprise_rate": 0.1, "solved_plays": 12},
    # Good players of another school, who play the ending by feel.
    {"net": 1, "hesitation": 1.5, "surprise_rate": 0.1},
    # Strangers, whose plays say nothing. So nobody is blamed for reading the table differently.
    {"net": 1, "hesitation": 1.5, "surprise_rate": 1.0, "solved_plays": 12},
)
MODEL_COUNT = len(_MODELS)
# What a card that is sure to score a point adds to the rating of a move that wins it.
_RATING_PER_POINT = 15.0


class NetPlayers(NamedTuple):
    nets: tuple[Net, ...]
    models: Records
    # By card index: what winning it adds to a rating, for extras that the nets never played for.
    bonuses: Floats

    # The rest is working memory. For `reading.py`: the positions by how many plays ago they stood,
    # a guess at each hand by model and seat, and the fits that are known.
    past_states: Ints
    past_tells: Ints
    guesses: Records
    memo: Records
    # For a playout.
    tells: Ints
    layers: Layers


def new_net_players(nets: tuple[Net, ...], models: Records, bonuses: Floats) -> NetPlayers:
    return NetPlayers(
        nets=nets,
        models=models,
        bonuses=bonuses,
        past_states=np.empty((DECK_SIZE + 1, STATE_SIZE), dtype=np.int64),
        past_tells=np.empty((DECK_SIZE + 1, *TELLS_SHAPE), dtype=np.int64),
        guesses=np.empty((len(models), MAX_SEATS), dtype=_GUESS),
        memo=np.empty(MEMO_SIZE, dtype=_MEMO_ENTRY),
        tells=np.empty(TELLS_SHAPE, dtype=np.int64),
        layers=new_layers(),
    )


def nets_can_play(rules: Rules) -> bool:
    """Whether the play is that of Scopone. The scoring may differ: playouts use `rules`."""
    all_dealt_at_once = rules.plays_per_deal == rules.plays_per_round
    usual_captures = rules.capture == "sum" and rules.must_capture and not rules.ace_takes_all
    usual_aim = not rules.lowest_wins
    return rules.players == 4 and rules.teams and all_dealt_at_once and usual_captures and usual_aim


def net_players(rules: Rules) -> NetPlayers:
    """With working memory of their own."""
    return new_net_players(_nets(), _models(), _bonuses(rules))


@cache
def _nets() -> tuple[Net, ...]:
    nets = []
    for number in range(NET_COUNT):
        stored = resources.files(__package__).joinpath(f"net{number}.npz")
        with stored.open("rb") as file, np.load(file) as layers:
            nets.append(Net(first=aligned(layers["first"]), second=aligned(layers["second"])))
    return tuple(nets)


@cache
def _models() -> Records:
    models = np.zeros(len(_MODELS), dtype=MODEL)
    for record, habits in zip(models, _MODELS, strict=True):
        for name, setting in habits.items():
            record[name] = setting
    return models


@lru_cache(maxsize=64)
def _bonuses(rules: Rules) -> Floats:
    return np.array([_RATING_PER_POINT * share_of_extras(rules, card) for card in each_card(DECK)])
