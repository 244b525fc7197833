"""How many flagged moves get a reason in the game's words, and some of them to read.

python -m benchmarks.reasons [GAME ...] [--scale X] [--show N]
"""

import argparse
from collections import Counter
from random import Random
from typing import NamedTuple

from benchmarks.duels import STANDARD, pool
from benchmarks.grades import choices_in
from scopa_logs.analysis.bots import Simulation
from scopa_logs.analysis.facts import GENERIC_CODES, Bait, Parting, Reserve
from scopa_logs.analysis.grading import grade_choice
from scopa_logs.analysis.judge import Judge
from scopa_logs.analysis.scale import FLAGGED
from scopa_logs.game.cards import format_cards
from scopa_logs.notation.record import Record
from scopa_logs.notation.rules_text import rules_for
from scopa_logs.replay.referee import replay
from scopa_logs.reports.words.reasons import explained


class Sample(NamedTuple):
    preset: str
    players: int
    rounds: int


SAMPLES = {
    "two": Sample("classic", players=2, rounds=200),
    "three": Sample("classic", players=3, rounds=150),
    "escoba": Sample("escoba", players=2, rounds=150),
    "scientifico": Sample("scientifico", players=4, rounds=30),
}
# Random play errs grossly, which is easy to explain. So greedy's errors are also counted alone.
BOTS = ("greedy", "random")
# These say what might happen, and give no odds.
SLIGHT_FACTS = (Bait, Parting, Reserve)


def flagged_moves(sample, scale):
    """Each with its bot, its choice and its decision. The bots take turns at each seat."""
    rules = rules_for(f"{sample.preset},rounds=1", sample.players)
    names, judge = tuple("ABCD"[: sample.players]), Judge(STANDARD)
    for number in range(1, int(sample.rounds * scale) + 1):
        bots = tuple(BOTS[(number + seat) % len(BOTS)] for seat in range(sample.players))
        events = Simulation(rules, bots, names, seed=8).game(number)
        choices = choices_in([replay(Record.of_events(events))])
        graded = pool.map(lambda choice: grade_choice(judge, choice), choices)
        for choice, decision in zip(choices, graded, strict=True):
            if decision.grade in FLAGGED:
                yield bots[choice.view.seat], choice, explained(decision)


def shares(decisions):
    generic = sum(decision.reason in GENERIC_CODES for decision in decisions)
    slight = sum(isinstance(decision.facts[0], SLIGHT_FACTS) for decision in decisions)
    count = max(len(decisions), 1)
    return f"{len(decisions)} flagged, {generic / count:.1%} generic, {slight / count:.1%} slight"


def show(choice, decision):
    view = choice.view
    print(
        f"\nplay {decision.ply}, table {format_cards(view.table) or 'empty'}, "
        f"hand {format_cards(view.hand)}, out {format_cards(view.unseen)}\n"
        f"{decision.played} loses {decision.loss:.2f} to {decision.best} ({decision.reason}): "
        f"{decision.explanation}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(SAMPLES), help=", ".join(SAMPLES))
    parser.add_argument("--scale", type=float, default=1, help="a share of the usual rounds")
    parser.add_argument("--show", type=int, default=0, help="explanations to print for each game")
    arguments = parser.parse_args()
    for game in arguments.games:
        flagged = list(flagged_moves(SAMPLES[game], arguments.scale))
        decisions = [decision for _, _, decision in flagged]
        print(f"== {game}: {shares(decisions)}")
        print("greedy alone:", shares([made for bot, _, made in flagged if bot == "greedy"]))
        print(dict(Counter(decision.reason for decision in decisions).most_common()), flush=True)
        for _, choice, decision in Random(0).sample(flagged, min(arguments.show, len(flagged))):
            show(choice, decision)


if __name__ == "__main__":
    main()
