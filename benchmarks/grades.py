"""How good the grades are: fairness, strength, stability, calibration and speed.

python -m benchmarks.grades [PART ...] [--game NAME] [--scale X]

The parts are fair, strong, stable, calibrated, fast and compiling.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from typing import NamedTuple

from benchmarks.duels import (
    STANDARD,
    judge_at,
    margins_against,
    meetings,
    pool,
    rival_bot,
    with_interval,
)
from scopa_logs.analysis.bots import BOTS, Simulation
from scopa_logs.analysis.executors import on_this_machine
from scopa_logs.analysis.grading import Choice, classify_plays, grade_choice, grade_game
from scopa_logs.analysis.judge import Judge
from scopa_logs.analysis.scale import EFFORTS, Effort
from scopa_logs.analysis.tested_games import TESTED_GAMES
from scopa_logs.notation.record import Record
from scopa_logs.replay.referee import replay
from scopa_logs.support.parallel import batched, garbage_collection_paused

PLAYERS = BOTS | {"rival": rival_bot, "quick": judge_at("quick")}
ACCUSED = ("mistake", "blunder")
# How many of the rival's rounds are graded.
FAIRNESS_ROUNDS = 100
FAIRNESS_ROUNDS_OF_SCOPONE = 60


class Duel(NamedTuple):
    game: str
    bot: str
    rival: str
    deals: int


DUELS = [
    Duel("two", "search", "greedy", deals=100),
    Duel("two", "search", "rival", deals=300),
    Duel("two", "quick", "rival", deals=2000),
    Duel("three", "search", "rival", deals=100),
    Duel("pairs", "search", "rival", deals=100),
    Duel("six", "search", "rival", deals=100),
    Duel("three-pairs", "search", "rival", deals=100),
    Duel("escoba", "search", "rival", deals=100),
    Duel("scientifico", "search", "rival", deals=40),
]
CALIBRATIONS = [
    Duel("two", "random", "greedy", deals=200),
    Duel("two", "greedy", "search", deals=120),
    Duel("scientifico", "greedy", "search", deals=20),
]
# How many games of each pair of bots.
STABILITY_GAMES = {"two": 8, "scientifico": 4}
# How often the games that are timed are graded at quick effort.
QUICK_REPEATS = {"two": 12, "scopone": 4, "scientifico": 4}


def simulated(game, bots, count, seed):
    """`bots` are by side. A game of Scopone is a single round."""
    rules = TESTED_GAMES[game]
    if rules.one_deal:
        rules = rules.changed({"rounds": 1})
    by_seat = tuple(bots[rules.side_of(seat)] for seat in range(rules.players))
    simulation = Simulation(rules, by_seat, tuple("ABCDEF"[: rules.players]), seed)
    records = pool.map(simulation.game, range(1, count + 1))
    return [replay(Record.of_events(events)) for events in records]


def choices_in(games):
    plays = (play for game in games for played in game.rounds for play in classify_plays(played))
    return [play for play in plays if isinstance(play, Choice)]


def rivals_round(rules, deal):
    """The grades of a round in which the rival sits in every seat."""
    meeting = next(meetings(rules, rival_bot, rival_bot, deal))
    return [decision.grade for _, decision in decisions_in(meeting)]


def decisions_in(meeting):
    for view, played in meeting.turns:
        moves = view.legal_moves()
        if len(moves) > 1:
            yield view, grade_choice(Judge(STANDARD), Choice(1, view, moves, played))


def fair(game, scale):
    rules = TESTED_GAMES[game]
    count = int(scale * (FAIRNESS_ROUNDS_OF_SCOPONE if rules.one_deal else FAIRNESS_ROUNDS))
    rounds = list(pool.map(rivals_round, [rules] * count, range(count)))
    accused = [sum(grade in ACCUSED for grade in grades) / rules.sides for grades in rounds]
    unclear = sum(grades.count("unclear") for grades in rounds) / sum(map(len, rounds))
    yield (
        f"{with_interval(accused)} mistakes and blunders a side a round, "
        f"{unclear:.1%} unclear, {count} rounds"
    )


def strong(game, scale):
    for duel in DUELS:
        if duel.game == game:
            deals = int(duel.deals * scale)
            margins = margins_against(
                TESTED_GAMES[game], PLAYERS[duel.bot], PLAYERS[duel.rival], deals
            )
            yield f"{duel.bot} against {duel.rival}: {with_interval(margins)}, {deals} deals"


def grades(judge, choices):
    return list(pool.map(lambda choice: grade_choice(judge, choice).grade, choices))


def twentyfold(budget):
    return budget._replace(least_deals=20 * budget.least_deals, most_deals=20 * budget.most_deals)


def stable(game, scale):
    if game not in STABILITY_GAMES:
        return
    count = int(STABILITY_GAMES[game] * scale)
    played = simulated(game, ("random", "greedy"), count, seed=1)
    played += simulated(game, ("greedy", "search"), count, seed=2)
    choices = choices_in(played)
    first, second = grades(Judge(STANDARD, 1), choices), grades(Judge(STANDARD, 2), choices)
    same = sum(a == b for a, b in zip(first, second, strict=True))
    yield f"same grade under two seeds: {same} of {len(first)} ({same / len(first):.1%})"
    yield f"grades: {dict(Counter(first))}"
    accused = [choice for choice, grade in zip(choices, first, strict=True) if grade in ACCUSED]
    patient = Judge(Effort(*map(twentyfold, STANDARD)), seed=3)
    cleared = grades(patient, accused).count("good")
    yield f"mistakes and blunders that 20 times the samples find good: {cleared} of {len(accused)}"


def points_lost(meeting):
    """By side."""
    lost = [0.0] * meeting.state.rules.sides
    for view, decision in decisions_in(meeting):
        lost[view.rules.side_of(view.seat)] += decision.points_lost
    return lost


class Outcome(NamedTuple):
    """Of a deal that was played from both sides, in points a round."""

    lost: float
    lost_by_rival: float
    trailed_by: float


def graded_deal(duel, deal):
    both = list(meetings(TESTED_GAMES[duel.game], PLAYERS[duel.bot], PLAYERS[duel.rival], deal))
    first, second = map(points_lost, both)
    return Outcome(
        lost=(first[0] + second[1]) / 2,
        lost_by_rival=(first[1] + second[0]) / 2,
        trailed_by=-statistics.fmean(meeting.margin for meeting in both),
    )


def calibrated(game, scale):
    for duel in CALIBRATIONS:
        if duel.game != game:
            continue
        deals = int(duel.deals * scale)
        outcomes = list(pool.map(graded_deal, [duel] * deals, range(deals)))
        lost, lost_by_rival, scored = zip(*outcomes, strict=True)
        predicted = [outcome.lost - outcome.lost_by_rival for outcome in outcomes]
        yield f"{duel.bot} loses {with_interval(lost)}, {duel.rival} {with_interval(lost_by_rival)}"
        yield (
            f"gap predicted {with_interval(predicted)}, scored {with_interval(scored)}, "
            f"ratio {sum(predicted) / sum(scored):.2f}, {deals} deals"
        )


def grade_quickly(games):
    with garbage_collection_paused():
        return [len(grade_game(game, Judge(EFFORTS["quick"])).decisions) for game in games]


def fast(game, scale):
    if game not in QUICK_REPEATS:
        return
    played = simulated(game, ("random", "greedy"), int(25 * scale), seed=6)
    played += simulated(game, ("greedy", "greedy"), int(25 * scale), seed=7)
    grade_quickly(played[:1])
    seconds = []
    for one in played:
        start = time.perf_counter()
        grade_game(one, Judge(STANDARD), pool.map)
        seconds.append(time.perf_counter() - start)
    slowest = statistics.quantiles(seconds, n=10)[-1]
    yield f"standard: {statistics.fmean(seconds):.3f} s a game, 90% within {slowest:.3f} s"
    many = played * QUICK_REPEATS[game]
    with on_this_machine("quick", len(many), jobs=None) as mapper:
        # The workers start up.
        list(mapper(grade_quickly, batched(played, 2)))
        start = time.perf_counter()
        list(mapper(grade_quickly, batched(many, 8)))
        rate = len(many) / (time.perf_counter() - start)
    yield f"quick: {rate:.0f} games a second, {rate * statistics.fmean(seconds):.0f} times standard"
    yield f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB"


def compiling(game, scale):
    """A first hint, and a second one that finds the compiled search."""
    if game != "two":
        return
    position = ["--hand", "7D 1C 9S", "--table", "4B 3S"]
    command = [sys.executable, "-m", "scopa_logs", "hint", *position, "--effort", "quick"]
    with tempfile.TemporaryDirectory() as cache:
        for run in ("first", "second"):
            start = time.perf_counter()
            settings = os.environ | {"SCOPA_LOGS_CACHE": cache}
            subprocess.run(command, env=settings, check=True, capture_output=True)
            yield f"{run} hint: {time.perf_counter() - start:.1f} s"


def main():
    parts = {part.__name__: part for part in (fair, strong, stable, calibrated, fast, compiling)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--game", action="append", choices=TESTED_GAMES, help="all, unless given")
    parser.add_argument("--scale", type=float, default=1, help="a share of the usual games")
    arguments = parser.parse_args()
    for part in arguments.parts:
        for game in arguments.game or TESTED_GAMES:
            for line in parts[part](game, arguments.scale):
                print(f"{part}, {game}: {line}", flush=True)


if __name__ == "__main__":
    main()
