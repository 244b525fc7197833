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
from scopa_logs.analysis.kernel import rules as kernel
from scopa_logs.analysis.kernel.bits import below, jit
from scopa_logs.analysis.kernel.playout import draw
from scopa_logs.analysis.kernel.policy import FEATURES, choose
from scopa_logs.game.rules_spec import rules_for
from scopa_logs.support.parallel import cores

WEIGHTS = Path(encoding.__file__).with_name("weights.json")
STYLES = {
    "two": ("classic", 2),
    "three": ("classic", 3),
    "pairs": ("classic", 4),
    "scopone": ("scopone", 4),
    "escoba": ("escoba", 2),
}
# The scopa fixes the scale, `extra` plays no part under these rules, `glances` is a switch.
FIXED = ("scopa", "extra", "glances")
SMALL = ("card", "coin", "seven", "six", "ace", "five", "table_cards", "laid_twins", "laid_value")
SMALL += ("cards_settled", "coins_settled", "six_needed", "ace_needed", "seven_contested")
PAIRS, DEALS = 16, 1500


@jit
def margin(rules, trial, others, deals, desk, parts):
    """The mean margin of `trial` against `others`, playing each deal for every side."""
    state, deck, total = desk.state, desk.unseen, 0.0
    for _ in range(deals):
        for at in range(40):
            swap = below(desk.dice, at + 1)
            deck[at], desk.stock[at] = deck[swap], 0
            deck[swap] = 1 << at
        table = 0
        for at in range(40):
            if at < rules.plays:
                desk.stock[at // rules.hand_size] |= deck[at]
            else:
                table |= deck[at]
        for side in range(rules.sides):
            for at in range(kernel.STATE_SIZE):
                state[at] = 0
            state[kernel.TABLE] = state[kernel.GONE] = table
            while state[kernel.PLY] < rules.plays:
                draw(state, desk.stock)
                mine = kernel.side_of(rules, state[kernel.SEAT]) == side
                move = choose(rules, trial if mine else others, state, desk.moves)
                kernel.push(rules, state, move)
            kernel.count_points(rules, state, desk.points)
            total += kernel.margins(rules, desk.points, side, parts)
    return total / (deals * rules.sides)


def fit(rules, start, steps, pool):
    def score(trial, others, seed, deals=DEALS):
        desk = encoding.new_desk()
        desk.dice[0] = seed
        policies = (
            encoding.policy_from(dict(zip(FEATURES, w, strict=True)), rules)
            for w in (trial, others)
        )
        return margin(encoding.setup_for(rules), *policies, deals, desk, np.zeros(6))

    dice = np.random.default_rng(1)
    first = weights = np.array([start.get(feature, 0.0) for feature in FEATURES])
    spread = np.array([0 if f in FIXED else 0.02 if f in SMALL else 0.09 for f in FEATURES])
    plain = np.array([encoding.PLAIN.get(feature, 0.0) for feature in FEATURES])
    path = []
    for step in range(steps):
        changes = dice.standard_normal((PAIRS, len(FEATURES)))
        seeds = dice.integers(1 << 32, size=PAIRS).tolist() * 2
        trials = [*(weights + changes * spread), *(weights - changes * spread)]
        scores = np.array(
            list(pool.map(score, trials, [plain if step % 2 else weights] * len(trials), seeds))
        )
        gains = scores[:PAIRS] - scores[PAIRS:]
        pace = 1.0 * (1 - step / steps) + 0.3
        weights = weights + pace * spread * (gains @ changes) / (PAIRS * gains.std())
        path.append(weights)
    weights = np.mean(path[steps // 2 :], axis=0)
    print(f"  {score(weights, first, 7, 100_000):+.3f} points a round against the starting weights")
    return dict(zip(FEATURES, weights.round(4).tolist(), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("styles", nargs="*", default=list(STYLES))
    parser.add_argument("--steps", type=int, default=200)
    arguments = parser.parse_args()
    fitted = json.loads(WEIGHTS.read_text()) if WEIGHTS.exists() else {}
    with ThreadPoolExecutor(cores()) as pool:
        for style in arguments.styles:
            print(style, flush=True)
            start = fitted.get(style) or fitted.get("two") or encoding.PLAIN | {"glances": 0}
            fitted[style] = fit(rules_for(*STYLES[style]), start, arguments.steps, pool)
            WEIGHTS.write_text(json.dumps(fitted, indent=1) + "\n")


if __name__ == "__main__":
    main()
