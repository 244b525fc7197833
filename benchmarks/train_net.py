"""Train a net by self-play, on one core.

    python -m benchmarks.train_net SEED FILE [--scopone ROUNDS] [--mix ROUNDS] [--start FILE]

The net first learns Scopone. Those weights then stay as they are, while it learns the changes for
its other traits from a mix of games. With `--start` and `--scopone 0`, it keeps another file's
Scopone. Raise EVALUATOR after training one of the judge's nets.
"""

import argparse
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import self_play
from scopa_logs.analysis.kernel.encoding import encode_rules
from scopa_logs.analysis.kernel.jit import entry_point
from scopa_logs.analysis.kernel.nets.features import FEATURE_COUNT
from scopa_logs.analysis.kernel.nets.net import OUTPUT, SECOND_SHAPE, Net, aligned
from scopa_logs.analysis.kernel.nets.traits import TRAITS, net_for, traits_of
from scopa_logs.analysis.kernel.nets.vectors import WIDE
from scopa_logs.analysis.kernel.task import new_workspace
from scopa_logs.notation.rules_text import rules_for

ACE = "ace_takes_all=yes"
ACE_NO_SCOPA = "ace_takes_all=yes,ace_scopa=no"
FIFTEEN = "capture=fifteen,priority=none"
# Each game's share of the rounds.
SCOPONE = {rules_for("scientifico", 4): 1, rules_for("scopone", 4): 1}
MIX = {
    rules_for(f"scientifico,{ACE}", 4): 6,
    rules_for(f"scopone,{ACE}", 4): 2,
    rules_for(f"scientifico,{ACE_NO_SCOPA}", 4): 5,
    rules_for(f"scopone,{ACE_NO_SCOPA},ace_past_ace=yes,ace_takes_itself=yes", 4): 2,
    rules_for(f"scientifico,{ACE_NO_SCOPA},napola=yes", 4): 4,
    rules_for(f"scientifico,{ACE},napola=yes", 4): 1,
    rules_for("scientifico,napola=yes", 4): 7,
    rules_for("scopone,napola=yes", 4): 3,
    rules_for(f"scientifico,{FIFTEEN}", 4): 6,
    rules_for("scientifico,capture=fifteen", 4): 5,
    rules_for(f"scopone,{FIFTEEN}", 4): 3,
    rules_for("scopone,capture=fifteen", 4): 2,
    rules_for("scientifico,teams=no", 4): 5,
    rules_for("scopone,teams=no", 4): 3,
    rules_for("scientifico,lowest_wins=yes", 4): 1,
    rules_for("classic", 2): 14,
    rules_for("classic", 3): 5,
    rules_for("classic", 4): 5,
    rules_for("family", 4): 1.5,
    rules_for("escoba", 2): 7,
    rules_for("escoba", 3): 1.5,
    rules_for("escoba", 4): 1.5,
    rules_for(f"classic,{ACE}", 2): 1,
    rules_for(f"classic,{ACE_NO_SCOPA},napola=yes", 2): 1,
    rules_for(f"classic,{ACE_NO_SCOPA}", 4): 1,
    rules_for("classic,napola=yes", 2): 1,
    rules_for("classic,lowest_wins=yes", 2): 2.5,
    rules_for("classic,lowest_wins=yes", 3): 0.5,
    rules_for("classic,hand_size=9", 2): 1,
}
# Each of these goes from its first value to its last in each stage of the training.
ROUNDS_PER_STEP = (48, 384)
LEARNING_RATE = (0.002, 0.00003)
OPENNESS = (0.05, 0.02)
# Adam's mean squares start at nothing, so a trait's first steps are kept short.
SHORT_STEPS = 200
# A new critic is of no use to the actor for this share of a stage.
CRITIC_ALONE = 0.02
# First layers are rounded to this, which halves the file.
GRAIN = 1 / 256
REPORTS = 10


class Student:
    """A net's weights by trait, and Adam's running means of their gradients and squares."""

    def __init__(self, feature_count, rng):
        def zeros():
            return Net(aligned(np.zeros((feature_count, WIDE))), aligned(np.zeros(SECOND_SHAPE)))

        self.weights = {trait: zeros() for trait in TRAITS}
        self.means = {trait: zeros() for trait in TRAITS}
        self.squares = {trait: zeros() for trait in TRAITS}
        self.steps = dict.fromkeys(TRAITS, 0)
        self.gradient, self.trace = zeros(), self_play.new_trace()
        base = self.weights["scopone"]
        base.first[:] = rng.normal(0, 0.05, base.first.shape)
        base.second[:] = rng.normal(0, 0.1, SECOND_SHAPE)

    def learner(self, rules):
        net = net_for(rules, self.weights)
        for layer in self.gradient:
            layer.fill(0)
        return self_play.Learner(net, aligned(net.second[:WIDE].T), self.gradient, self.trace)

    def update(self, rules, traits, rate):
        if rules.lowest_wins:
            self.gradient.second[OUTPUT] *= -1
        for trait in traits:
            self.steps[trait] += 1
            # The traits' changes add up, so each takes a smaller step.
            step = rate * min(1, self.steps[trait] / SHORT_STEPS) / len(traits) ** 0.5
            nets = (self.weights[trait], self.gradient, self.means[trait], self.squares[trait])
            for layer in zip(*nets, strict=True):
                adam(*(matrix.ravel() for matrix in layer), np.float32(step))


@entry_point
def adam(weights, gradient, means, squares, rate):
    """Climb the gradient."""
    # The least amounts keep the means of a rare feature from becoming denormal, which is slow.
    for index in range(len(weights)):
        slope = gradient[index]
        means[index] += np.float32(0.1) * (slope + np.float32(1e-20) - means[index])
        squares[index] += np.float32(0.002) * (slope * slope + np.float32(1e-6) - squares[index])
        weights[index] += rate * means[index] / np.sqrt(squares[index])


class Stage(NamedTuple):
    games: dict
    rounds: int
    # Those of the actor that it teaches.
    traits: tuple[str, ...]


def between(ends, progress):
    return ends[0] + (ends[1] - ends[0]) * progress


def train(actor, critic, stage, rng):
    """Yields a line of progress now and then."""
    history, workspace = self_play.new_history(), new_workspace()
    games, shares = list(stage.games), np.array(list(stage.games.values()))
    played, reports = 0, 0
    while played < stage.rounds:
        progress = played / stage.rounds
        rounds = int(between(ROUNDS_PER_STEP, progress**0.5))
        rules = games[rng.choice(len(games), p=shares / shares.sum())]
        workspace.rng[0] = rng.integers(1 << 32)
        self_play.learn_from_rounds(
            encode_rules(rules),
            actor.learner(rules),
            critic.learner(rules),
            rounds,
            between(OPENNESS, progress),
            history,
            workspace,
        )
        played += rounds
        rate, traits = between(LEARNING_RATE, progress), traits_of(rules)
        critic.update(rules, traits, rate)
        if progress >= CRITIC_ALONE:
            actor.update(rules, [trait for trait in traits if trait in stage.traits], rate)
        if played * REPORTS // stage.rounds > reports:
            reports += 1
            yield f"{played:,} of {stage.rounds:,} rounds, {time.process_time():.0f} s"


def save(by_trait, file):
    layers = {}
    for trait, net in by_trait.items():
        layers[f"{trait}.first"] = ((net.first / GRAIN).round() * GRAIN).astype(np.float16)
        layers[f"{trait}.second"] = net.second.astype(np.float16)
    np.savez_compressed(file, **layers)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("file", type=Path)
    parser.add_argument("--scopone", type=int, default=5_000_000)
    parser.add_argument("--mix", type=int, default=9_000_000)
    parser.add_argument("--start", type=Path)
    arguments = parser.parse_args()
    rng = np.random.default_rng(arguments.seed)
    actor = Student(FEATURE_COUNT, rng)
    critic = Student(self_play.CRITIC_FEATURE_COUNT, rng)
    if arguments.start:
        with np.load(arguments.start) as layers:
            actor.weights["scopone"].first[:] = layers["scopone.first"]
            actor.weights["scopone"].second[:] = layers["scopone.second"]
    stages = (Stage(SCOPONE, arguments.scopone, TRAITS[:1]), Stage(MIX, arguments.mix, TRAITS[1:]))
    for stage in stages:
        for line in train(actor, critic, stage, rng):
            print(line, flush=True)
            save(actor.weights, arguments.file)


if __name__ == "__main__":
    main()
