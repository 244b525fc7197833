"""How good the grades are: strength, stability, calibration and speed.

python -m benchmarks.grades [strong] [stable] [calibrated] [fast] [--scale X]
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np

from scopa_logs.analysis.bots import BOTS
from scopa_logs.analysis.grading import choices_in, grade_choice, grade_game
from scopa_logs.analysis.judge import Judge
from scopa_logs.analysis.kernel.encoding import policy_from
from scopa_logs.analysis.scale import EFFORTS
from scopa_logs.analysis.simulation import Simulation, play_round, shuffle
from scopa_logs.game.round import Round
from scopa_logs.game.rules_spec import rules_for
from scopa_logs.notation.record import Record
from scopa_logs.replay.referee import replay
from scopa_logs.support.parallel import cores

STANDARD = EFFORTS["standard"]
CLASSIC = rules_for("classic", 2)
GREEDY = {"card": 10, "coin": 10, "seven": 22, "six": 9, "ace": 5, "five": 2, "settebello": 90}
GREEDY |= {"table_empty": 110, "laid_worth": -1, "glances": 1}
pool = ThreadPoolExecutor(cores())


def interval(values):
    return statistics.fmean(values), 1.96 * statistics.stdev(values) / len(values) ** 0.5


def shown(values):
    return "{:+.2f} ± {:.2f}".format(*interval(values))


def games(bots, count, seed):
    simulation = Simulation(CLASSIC, bots, ("A", "B"), seed)
    records = pool.map(simulation.game, range(1, count + 1))
    return [replay(Record("", events, range(len(events)))) for events in records]


def flat_bot(view, dice):
    """1,000 uniform deals for every move, with greedy playouts."""
    moves = view.legal_moves()
    if len(moves) == 1:
        return moves[0]
    budget = STANDARD._replace(first=1000, race=1000, solve_within=0)
    judge = Judge(
        budget,
        dice.getrandbits(32),
        np.array([policy_from(GREEDY, view.rules)] * 2),
        reads_table=False,
    )
    return judge.value(view, moves).moves[0].move


def duel(rules, bot, rival, deals):
    """For each deal: the mean margin of `bot`, playing it once for every side."""

    def margin(deal):
        table, hands = shuffle(rules, Random(f"duel {deal}"))
        margins = []
        for side in range(rules.sides):
            bots = [bot if rules.side_of(seat) == side else rival for seat in range(rules.players)]
            state = Round(rules, rules.players - 1, table)
            play_round(state, hands, bots, (0,) * rules.sides, Random(f"{deal} {side}"))
            points = [sum(count) for count in state.points()]
            margins.append(points[side] - (sum(points) - points[side]) / (rules.sides - 1))
        return statistics.fmean(margins)

    return list(pool.map(margin, range(deals)))


def strong(scale):
    for spec, players, rival, deals in [
        ("classic", 2, "greedy", 1500),
        ("classic", 2, "flat", 500),
        ("classic", 3, "greedy", 120),
        ("scopone", 4, "greedy", 40),
        ("escoba", 2, "greedy", 100),
    ]:
        deals = int(deals * scale)
        margins = duel(rules_for(spec, players), BOTS["search"], BOTS.get(rival, flat_bot), deals)
        print(
            f"{spec}, {players} players, against {rival}: {shown(margins)} a round, {deals} deals"
        )


def stable(scale):
    played = games(("random", "greedy"), int(20 * scale), 1) + games(
        ("greedy", "search"), int(20 * scale), 2
    )
    choices = [c for game in played for one in game.rounds for c in choices_in(one, Counter())]

    def grades(judge, among):
        return list(pool.map(lambda choice: grade_choice(judge, choice).grade, among))

    first, second = grades(Judge(STANDARD, 1), choices), grades(Judge(STANDARD, 2), choices)
    same = sum(a == b for a, b in zip(first, second, strict=True))
    print(f"same grade under two seeds: {same} of {len(first)} ({same / len(first):.1%})")
    print(f"unclear: {first.count('unclear')} of {len(first)}; all grades: {dict(Counter(first))}")
    accused = [
        c for c, grade in zip(choices, first, strict=True) if grade in ("mistake", "blunder")
    ]
    more = STANDARD._replace(
        first=20 * STANDARD.first, race=20 * STANDARD.race, confirm=20 * STANDARD.confirm
    )
    cleared = grades(Judge(more, 3), accused).count("good")
    print(
        f"mistakes and blunders found good with 20 times the samples: {cleared} of {len(accused)}"
    )


def lost_by_round(played):
    """For each of the two seats, the points lost in every round."""
    lost = [], []
    for game, grading in zip(
        played, pool.map(lambda g: grade_game(g, Judge(STANDARD)), played), strict=True
    ):
        totals = Counter()
        for decision in grading.decisions:
            totals[decision.seat, decision.round] += decision.points_lost
        for seat in (1, 2):
            lost[seat - 1].extend(totals[seat, one.number] for one in game.rounds)
    return lost


def calibrated(scale):
    count = int(150 * scale)
    random, greedy = lost_by_round(games(("random", "greedy"), count, 3))
    predicted = [a - b for a, b in zip(random, greedy, strict=True)]
    scored = duel(CLASSIC, BOTS["greedy"], BOTS["random"], int(10_000 * scale))
    ratio = statistics.fmean(predicted) / statistics.fmean(scored)
    print(f"gap in points lost, random less greedy: {shown(predicted)}, {len(predicted)} rounds")
    print(f"gap really scored: {shown(scored)}, {len(scored)} deals; ratio {ratio:.2f}")
    for bot in ("random", "greedy", "search"):
        lost = lost_by_round(games((bot, "greedy"), 30, 4))[0]
        print(f"{bot} loses {shown(lost)} a round in 30 games against greedy")


def playouts_a_second(budget, count):
    game = games(("random", "greedy"), 1, 5)[0]
    choices = [c for one in game.rounds for c in choices_in(one, Counter())][:count]
    judge = Judge(budget)
    judge.value(choices[0].view, choices[0].moves)
    start = time.perf_counter()
    playouts = sum(judge.value(c.view, c.moves, c.played).playouts for c in choices)
    return playouts / (time.perf_counter() - start)


def fast(scale):
    played = games(("random", "greedy"), int(25 * scale), 6) + games(
        ("greedy", "greedy"), int(25 * scale), 7
    )
    grade_game(played[0], Judge(EFFORTS["quick"]))
    seconds = []
    for game in played:
        start = time.perf_counter()
        grade_game(game, Judge(STANDARD), pool.map)
        seconds.append(time.perf_counter() - start)
    slowest = statistics.quantiles(seconds, n=10)[-1]
    print(f"standard: {statistics.fmean(seconds):.3f} s a game, 90% within {slowest:.3f} s")
    start = time.perf_counter()
    list(pool.map(lambda game: grade_game(game, Judge(EFFORTS["quick"])), played * 6))
    print(f"quick: {6 * len(played) / (time.perf_counter() - start):.0f} games a second")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB")
    compiled = playouts_a_second(EFFORTS["quick"], 24)
    code = "from benchmarks.grades import *; print(playouts_a_second(EFFORTS['quick'], 24))"
    uncompiled = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    plain = json.loads(subprocess.check_output([sys.executable, "-c", code], env=uncompiled))
    print(f"playouts a second on one core: {compiled:,.0f}; in plain Python {plain:,.0f}", end="")
    print(f" ({compiled / plain:.0f} times)")


def main():
    parts = {part.__name__: part for part in (strong, stable, calibrated, fast)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--scale", type=float, default=1, help="a share of the usual games")
    arguments = parser.parse_args()
    for part in arguments.parts:
        print(f"== {part}", flush=True)
        parts[part](arguments.scale)


if __name__ == "__main__":
    main()
