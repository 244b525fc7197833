"""Bots that meet on the same deals from every side, and the judge's rival among them."""

import statistics
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from scopa_logs.analysis.dealing import play_round, shuffle
from scopa_logs.analysis.judge import Judge
from scopa_logs.analysis.kernel.encoding import (
    encode_move,
    encode_recent_moves,
    encode_rules,
    encode_view,
)
from scopa_logs.analysis.kernel.jit import entry_point
from scopa_logs.analysis.kernel.nets.net import rate_by_net
from scopa_logs.analysis.kernel.nets.players import bonuses_for, load_net
from scopa_logs.analysis.kernel.nets.traits import net_for
from scopa_logs.analysis.kernel.reading import recall_positions
from scopa_logs.analysis.kernel.search import favourite
from scopa_logs.analysis.kernel.state import mover_hand
from scopa_logs.analysis.kernel.task import new_workspace
from scopa_logs.analysis.scale import EFFORTS
from scopa_logs.game.cards import Move
from scopa_logs.game.round import Round
from scopa_logs.game.view import View
from scopa_logs.support.parallel import cores

STANDARD = EFFORTS["standard"]
# From `python -m benchmarks.train_net 2 benchmarks/rival.npz`. The judge never uses it.
RIVAL = Path(__file__).with_name("rival.npz")
pool = ThreadPoolExecutor(cores())


class Meeting(NamedTuple):
    """A finished round, and the side of the bot that is measured."""

    state: Round
    side: int
    # Each move, after what its player saw.
    turns: list[tuple[View, Move]]

    @property
    def margin(self):
        points = [count.total() for count in self.state.points()]
        own = points.pop(self.side)
        return own - statistics.fmean(points)


def with_interval(values):
    """The mean, and its 95% interval."""
    half_width = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.fmean(values):+.2f} ± {half_width:.2f}"


def best_move(judge, view):
    moves = view.legal_moves()
    return moves[0] if len(moves) == 1 else judge.value(view, moves).best.move


def judge_at(effort):
    return lambda view, rng: best_move(Judge(EFFORTS[effort], rng.getrandbits(32)), view)


@entry_point
def _favourite_of(rules, net, bonuses, root, recent_moves, moves, workspace):
    recall_positions(rules, root, recent_moves, workspace)
    tells, layers = workspace.past_tells[0], workspace.layers
    rate_by_net(rules, net, root, mover_hand(root), tells, moves, len(moves), layers)
    return favourite(bonuses, moves, len(moves), layers.ratings)


@cache
def _rival(rules):
    return net_for(rules, load_net(RIVAL)), bonuses_for(rules)


def rival_bot(view, rng):
    """A net that was trained apart from the judge's. It plays its favourite, with no search."""
    moves = view.legal_moves()
    position = encode_view(view), encode_recent_moves(view), np.array([*map(encode_move, moves)])
    rules = encode_rules(view.rules)
    return moves[_favourite_of(rules, *_rival(view.rules), *position, new_workspace())]


def meetings(rules, bot, rival, deal):
    """The deal with this number, played once with `bot` on each side."""
    table, hands = shuffle(rules, Random(f"duel {deal}"))
    for side in range(rules.sides):
        meeting = Meeting(Round(rules, rules.players - 1, table), side, turns=[])
        bots = [partial(_take_turn, meeting, bot, rival)] * rules.players
        play_round(meeting.state, hands, bots, (0,) * rules.sides, Random(f"{deal} {side}"))
        yield meeting


def _take_turn(meeting, bot, rival, view, rng):
    mover = bot if view.rules.side_of(view.seat) == meeting.side else rival
    move = mover(view, rng)
    meeting.turns.append((view, move))
    return move


def margins_against(rules, bot, rival, deals):
    """For each deal: the mean margin of `bot`."""

    def margin(deal):
        return statistics.fmean(meeting.margin for meeting in meetings(rules, bot, rival, deal))

    return list(pool.map(margin, range(deals)))
