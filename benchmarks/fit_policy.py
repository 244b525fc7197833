"""Fit the playout weights by self-play, and write them into the kernel.

    python -m benchmarks.fit_policy [STYLE...] [--steps N]

An evolution strategy: each step plays pairs of opposite changes on the same deals from every
seat, and moves towards those that score more. Steps take turns between the two opponents of a
playout: the current weights and the plain player. Raise EVALUATOR after a new fit.
"""

import argparse
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from scopa_logs.analysis.kernel import encoding
from scopa_logs.analysis.kernel.bits import DECK_SIZE
from scopa_logs.analysis.kernel.captures import push
from scopa_logs.analysis.kernel.jit import entry_point, jit
from scopa_logs.analysis.kernel.rng import random_below
from scopa_logs.analysis.kernel.scoring import count_points, margin
from scopa_logs.analysis.kernel.state import (
    SEAT,
    SEEN,
    STATE_SIZE,
    TABLE,
    draw_if_needed,
    plays_left,
    side_of,
)
from scopa_logs.analysis.kernel.task import new_workspace
from scopa_logs.analysis.kernel.weighted.policy import CAREFUL, FEATURES, PLAIN, choose
from scopa_logs.notation.rules_text import rules_for
from scopa_logs.support.parallel import cores

WEIGHTS = Path(encoding.__file__).with_name("weights.json")
STYLES = {
    "two": rules_for("classic", 2),
    "three": rules_for("classic", 3),
    "pairs": rules_for("classic", 4),
    "scopone": rules_for("scopone", 4),
    "escoba": rules_for("escoba", 2),
}
# The scopa fixes the scale, `extra` plays no part under these rules, `glances` is a switch.
FIXED = ("scopa", "extra", "glances")
# These are changed in smaller steps.
SMALL = ("card", "coin", "seven", "six", "ace", "five", "table_cards", "laid_twins", "laid_value")
SMALL += ("cards_settled", "coins_settled", "six_needed", "ace_needed", "seven_contested")
PAIRS_PER_STEP = 16
DEALS_PER_TRIAL = 1500


@jit
def shuffle_and_deal(rules, workspace):
    """Put every hand of a new round into the stock, and return the opening table."""
    deck, stock = workspace.undealt, workspace.stock
    for index in range(DECK_SIZE):
        place = random_below(workspace.rng, index + 1)
        deck[index] = deck[place]
        deck[place] = 1 << index
        stock[index] = 0
    table = 0
    for place in range(DECK_SIZE):
        if place < rules.plays_per_round:
            stock[place // rules.hand_size] |= deck[place]
        else:
            table |= deck[place]
    return table


@entry_point
def mean_margin(rules, trial, rival, deals, workspace):
    """The mean margin of the policy `trial` against `rival`, playing each deal for every side."""
    state, total = workspace.state, 0.0
    for _ in range(deals):
        table = shuffle_and_deal(rules, workspace)
        for side in range(rules.sides):
            for index in range(STATE_SIZE):
                state[index] = 0
            state[TABLE] = state[SEEN] = table
            while plays_left(rules, state) > 0:
                draw_if_needed(state, workspace.stock)
                policy = trial if side_of(rules, state[SEAT]) == side else rival
                push(rules, state, choose(rules, policy, state, workspace.moves))
            count_points(rules, state, workspace.points)
            total += margin(rules, workspace.points, side)
    return total / (deals * rules.sides)


def as_vector(weights):
    return np.array([weights.get(feature, 0.0) for feature in FEATURES])


def by_feature(vector):
    return dict(zip(FEATURES, vector.tolist(), strict=True))


def step_size(feature):
    if feature in FIXED:
        return 0
    return 0.02 if feature in SMALL else 0.09


def fit(rules, start, steps, pool):
    """Better weights than `start`: the mean of those of the later half of the steps."""

    def score(trial, rival, seed, deals=DEALS_PER_TRIAL):
        workspace = new_workspace()
        workspace.rng[0] = seed
        policies = encoding.encode_policies(
            rules, careful=by_feature(trial), plain=by_feature(rival)
        )
        kernel_rules = encoding.encode_rules(rules)
        return mean_margin(kernel_rules, policies[CAREFUL], policies[PLAIN], deals, workspace)

    rng = np.random.default_rng(1)
    weights, plain = as_vector(start), as_vector(encoding.PLAIN_WEIGHTS)
    step_sizes = np.array([step_size(feature) for feature in FEATURES])
    history = []
    for step in range(steps):
        changes = rng.standard_normal((PAIRS_PER_STEP, len(FEATURES)))
        # A change and its opposite get the same seed, and so the same deals.
        seeds = rng.integers(1 << 32, size=PAIRS_PER_STEP).tolist() * 2
        trials = [*(weights + changes * step_sizes), *(weights - changes * step_sizes)]
        rival = plain if step % 2 else weights
        scores = np.array(list(pool.map(score, trials, [rival] * len(trials), seeds)))
        gains = scores[:PAIRS_PER_STEP] - scores[PAIRS_PER_STEP:]
        pace = (1 - step / steps) + 0.3
        weights = weights + pace * step_sizes * (gains @ changes) / (PAIRS_PER_STEP * gains.std())
        history.append(weights)
    weights = np.mean(history[steps // 2 :], axis=0)
    gain = score(weights, as_vector(start), seed=7, deals=100_000)
    print(f"  {gain:+.3f} points a round against the starting weights")
    return by_feature(weights.round(4))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("styles", nargs="*", default=list(STYLES))
    parser.add_argument("--steps", type=int, default=200)
    arguments = parser.parse_args()
    fitted = json.loads(WEIGHTS.read_text()) if WEIGHTS.exists() else {}
    with ThreadPoolExecutor(cores()) as pool:
        for style in arguments.styles:
            print(style, flush=True)
            start = (
                fitted.get(style) or fitted.get("two") or encoding.PLAIN_WEIGHTS | {"glances": 0}
            )
            fitted[style] = fit(STYLES[style], start, arguments.steps, pool)
            WEIGHTS.write_text(json.dumps(fitted, indent=1) + "\n")


if __name__ == "__main__":
    main()
