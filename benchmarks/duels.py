"""Bots that meet on the same deals from every side, and the judge's rivals among them."""

import statistics
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from typing import NamedTuple

from scopa_logs.analysis.bots import play_round, shuffle
from scopa_logs.analysis.judge import Judge
from scopa_logs.analysis.kernel.encoding import encode_policies
from scopa_logs.analysis.scale import EFFORTS
from scopa_logs.game.cards import Move
from scopa_logs.game.round import Round
from scopa_logs.game.view import View
from scopa_logs.support.parallel import cores

STANDARD = EFFORTS["standard"]
GREEDY = {"card": 10, "coin": 10, "seven": 22, "six": 9, "ace": 5, "five": 2, "settebello": 90}
GREEDY |= {"table_empty": 110, "laid_worth": -1, "glances": 1}
FLAT = STANDARD.weights._replace(batch_deals=1000, race_deals=1000, solve_within=0)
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


def flat_bot(view, rng):
    """1,000 uniform deals for every move, with greedy playouts."""
    judge = Judge(
        effort=STANDARD._replace(weights=FLAT),
        seed=rng.getrandbits(32),
        policies=encode_policies(view.rules, careful=GREEDY, plain=GREEDY),
        reads_plays=False,
    )
    return best_move(judge, view)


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
