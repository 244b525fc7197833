"""Train a Scopone net by self-play, on one core, and write it into the kernel.

    python -m benchmarks.train_net NUMBER [--rounds N] [--output FILE]

NUMBER is the net's, 0 or 1, and also the seed. Raise EVALUATOR after a new training.
"""

import argparse
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import self_play
from scopa_logs.analysis.kernel import encoding
from scopa_logs.analysis.kernel.captures import legal_moves, push
from scopa_logs.analysis.kernel.jit import entry_point
from scopa_logs.analysis.kernel.nets import net
from scopa_logs.analysis.kernel.nets.features import FEATURE_COUNT
from scopa_logs.analysis.kernel.nets.net import SECOND_SHAPE, Net, aligned, new_layers, rate_by_net
from scopa_logs.analysis.kernel.nets.tells import note_tells
from scopa_logs.analysis.kernel.nets.vectors import WIDE
from scopa_logs.analysis.kernel.scoring import count_points, margin
from scopa_logs.analysis.kernel.state import SEAT, TABLE, mover_hand, side_of
from scopa_logs.analysis.kernel.task import new_workspace
from scopa_logs.analysis.kernel.weighted.policy import CAREFUL, choose
from scopa_logs.notation.rules_text import rules_for

GAMES = (rules_for("scientifico", 4), rules_for("scopone", 4))
# Each of these goes from its first value to its last as the training goes on.
ROUNDS_PER_STEP = (32, 512)
LEARNING_RATE = (0.003, 0.00003)
OPENNESS = (0.07, 0.02)
REPORTS = 20


class Learner(NamedTuple):
    net: Net
    transposed: np.ndarray
    gradient: Net
    trace: self_play.Trace
    # Adam's running means of the gradient and of its square.
    means: Net
    squares: Net


def new_learner(feature_count, rng):
    def zeros():
        return Net(aligned(np.zeros((feature_count, WIDE))), aligned(np.zeros(SECOND_SHAPE)))

    net = zeros()
    net.first[:] = rng.normal(0, 0.05, net.first.shape)
    net.second[:] = rng.normal(0, 0.1, SECOND_SHAPE)
    transposed = aligned(net.second[:WIDE].T)
    return Learner(net, transposed, zeros(), self_play.new_trace(), zeros(), zeros())


@entry_point
def adam(weights, gradient, means, squares, rate):
    """Climb the gradient, and clear it."""
    # The least amounts keep the means of a rare feature from becoming denormal, which is slow.
    for index in range(len(weights)):
        slope = gradient[index]
        means[index] += np.float32(0.1) * (slope + np.float32(1e-20) - means[index])
        squares[index] += np.float32(0.002) * (slope * slope + np.float32(1e-6) - squares[index])
        weights[index] += rate * means[index] / np.sqrt(squares[index])
        gradient[index] = 0


def update(learner, rate):
    for layer in zip(learner.net, learner.gradient, learner.means, learner.squares, strict=True):
        adam(*(matrix.ravel() for matrix in layer), np.float32(rate))
    learner.transposed[:] = learner.net.second[:WIDE].T


@entry_point
def margin_against(rules, net, policy, deals, workspace, tells, layers):
    """Of the net over a linear policy, playing each deal from both sides."""
    state, moves, summed = workspace.state, workspace.moves, 0.0
    for turn in range(2 * deals):
        side, workspace.rng[0] = turn % 2, 1000 * (turn // 2)
        self_play.deal_round(rules, workspace, tells)
        for _ in range(rules.plays_per_round):
            if side_of(rules, state[SEAT]) == side:
                hand = mover_hand(state)
                move_count = legal_moves(rules, hand, state[TABLE], moves)
                rate_by_net(rules, net, state, hand, tells, moves, move_count, layers)
                move = moves[layers.ratings[:move_count].argmax()]
            else:
                move = choose(rules, policy, state, moves)
            note_tells(rules, state, move, tells)
            push(rules, state, move)
        count_points(rules, state, workspace.points)
        summed += margin(rules, workspace.points, side)
    return summed / (2 * deals)


def strength(net):
    """In each of GAMES, against the careful linear policy."""
    memory = (new_workspace(), self_play.new_history().tells, new_layers())
    return [
        margin_against(
            encoding.encode_rules(rules),
            net,
            encoding.usual_policies(rules)[CAREFUL],
            5000,
            *memory,
        )
        for rules in GAMES
    ]


def between(ends, progress):
    return ends[0] + (ends[1] - ends[0]) * progress


def train(seed, rounds, output):
    rng = np.random.default_rng(seed)
    actor = new_learner(FEATURE_COUNT, rng)
    critic = new_learner(self_play.CRITIC_FEATURE_COUNT, rng)
    history, workspace = self_play.new_history(), new_workspace()
    played, steps, reports, start = 0, 0, 0, time.process_time()
    while played < rounds:
        progress = played / rounds
        batch = int(between(ROUNDS_PER_STEP, progress**0.5)) // len(GAMES)
        for rules in GAMES:
            workspace.rng[0] = rng.integers(1 << 32)
            error = self_play.learn_from_rounds(
                encoding.encode_rules(rules),
                actor,
                critic,
                batch,
                between(OPENNESS, progress),
                history,
                workspace,
            )
            played += batch
        steps += 1
        # Adam's mean squares start at nothing, so the first steps are kept short.
        rate = between(LEARNING_RATE, progress) * min(1, steps / 500)
        update(actor, rate)
        update(critic, rate)
        if played * REPORTS // rounds > reports:
            reports += 1
            margins = " and ".join(f"{points:+.2f}" for points in strength(actor.net))
            seconds = time.process_time() - start
            print(f"{played:,} rounds, {seconds:.0f} s: {margins}; error {error:.2f}", flush=True)
            halves = {name: layer.astype(np.float16) for name, layer in actor.net._asdict().items()}
            np.savez_compressed(output, **halves)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("number", type=int)
    parser.add_argument("--rounds", type=int, default=5_000_000)
    parser.add_argument("--output", type=Path)
    arguments = parser.parse_args()
    shipped = Path(net.__file__).with_name(f"net{arguments.number}.npz")
    train(arguments.number, arguments.rounds, arguments.output or shipped)


if __name__ == "__main__":
    main()
