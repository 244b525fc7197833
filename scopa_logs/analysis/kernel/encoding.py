"""From the game's own types to the kernel's arrays. This is plain Python."""

from functools import lru_cache

import numpy as np

from scopa_logs.analysis.kernel import scoring
from scopa_logs.analysis.kernel import state as layout
from scopa_logs.analysis.kernel.bits import DECK_SIZE, lowest
from scopa_logs.analysis.kernel.jit import Ints, Record, Records
from scopa_logs.analysis.kernel.state import KernelRules
from scopa_logs.game.awards import CATEGORIES, Each, Holding, Kind, Most, Ranking, Run, category_of
from scopa_logs.game.cards import (
    VALUES,
    Move,
)
from scopa_logs.game.rules import Rules
from scopa_logs.game.view import View

_PRIORITIES = {
    "single": layout.PRIORITY_SINGLE,
    "fewest": layout.PRIORITY_FEWEST,
    "none": layout.PRIORITY_NONE,
}


@lru_cache(maxsize=64)
def encode_rules(rules: Rules) -> KernelRules:
    return KernelRules(
        players=rules.players,
        sides=rules.sides,
        hand_size=rules.hand_size,
        plays_per_round=rules.plays_per_round,
        plays_that_can_scopa=rules.plays_that_can_scopa,
        one_deal=rules.one_deal,
        fifteen=rules.capture == "fifteen",
        priority=_PRIORITIES[rules.priority],
        max_take=rules.max_take or DECK_SIZE,
        must_capture=rules.must_capture,
        ace_takes_all=rules.ace_takes_all,
        ace_past_ace=rules.ace_past_ace,
        ace_scopa=rules.ace_scopa,
        ace_takes_itself=rules.ace_takes_itself,
        leftovers_to_dealer=rules.leftovers == "dealer",
        napola="napola" in rules.extras,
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


def encode_recent_moves(view: View) -> Ints:
    """Those made since hands were last dealt, latest first."""
    made = view.play_index % view.rules.plays_per_deal
    return np.array([encode_move(play.move) for play in view.plays[::-1][:made]], dtype=np.int64)
