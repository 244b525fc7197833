"""What the score means for the game: the chance of winning from it, and whether the end is near.

A draw counts as half a win. The sides are taken to be equally strong, and nobody gains by dealing.
Each later round is drawn from a sample that was played at random under the same rules. Such rounds
give about as many points as good play does, where greedy ones give far too many scope.

>>> later = prospects(Rules(), totals=(8, 7), round_number=None)
>>> round(float(later.chances[10, 10]), 6), bool(later.chances[10, 7] > 0.7)
(0.5, True)
"""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import permutations
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scopa_logs.analysis.dealing import play_round, random_bot, shuffle
from scopa_logs.game.round import Round
from scopa_logs.game.rules import Rules
from scopa_logs.game.scoring import winners
from scopa_logs.game.view import View

_SAMPLED_ROUNDS = 400
# A game is near its end if this share of rounds would take a side to the target.
_NEAR_THE_END = 1 / 20
# A table covers the last so many points before the target. In a longer game, a leader who needs
# more than _FURTHEST is taken to need that many.
_HIGHEST_TARGET = 100
_FURTHEST = 60
# It also covers so many points past the target, of which a leader starts a round with only some.
_PAST_TARGET = 48
_LEADER_PAST_TARGET = 12
# For a game of a set number of rounds: the table's size, and the most rounds that are foreseen.
_LEADS = 96
_MOST_ROUNDS_LEFT = 50
# A table is final once one more round changes no chance by this much.
_PRECISION = 1e-7

Chances = NDArray[np.float64]


class Prospects(NamedTuple):
    """What a round's points will mean for the game."""

    # The chance of beating one rival in the end, by the two totals after the round, less `offset`.
    chances: Chances
    offset: int
    # How much chance a point of margin brings if all sides start the round with the leader's total.
    point_worth: float


@lru_cache(maxsize=4096)
def prospects(rules: Rules, totals: tuple[int, ...], round_number: int | None) -> Prospects | None:
    """For a round that starts from these totals. None if only its margin is left to play for.

    In a game of a set number of rounds, that is also so if `round_number` is not known.
    """
    leading = max(totals)
    if rules.rounds is None:
        if winners(rules, totals, rounds_played=0, last_breakdown=None):
            return None
        target = min(rules.target, _HIGHEST_TARGET)
        chances = _chances_to_target(replace(rules, target=target))
        needed = rules.target - leading
        if rules.target > target:
            needed = min(needed, _FURTHEST)
        place = target - max(needed, -_LEADER_PAST_TARGET)
    elif round_number is None or rules.rounds == 1 or round_number > rules.rounds:
        return None
    else:
        chances = _chances_by_lead(rules, min(rules.rounds - round_number, _MOST_ROUNDS_LEFT))
        place = _LEADS // 2
    return Prospects(chances, leading - place, _point_worth(rules, chances, place))


def is_near_the_end(view: View, round_number: int | None) -> bool:
    """Whether this round may well be the last of a game that has `prospects`."""
    rules = view.rules
    if prospects(rules, view.totals, round_number) is None:
        return False
    if rules.rounds is not None:
        return round_number == rules.rounds
    # With the points of this round that no later capture can take away.
    kinds = [award.kind for award in rules.awards.values() if not award.is_contest]
    so_far = tuple(
        total + scope + sum(kind.measure(pile) for kind in kinds)
        for total, scope, pile in zip(view.totals, view.scope, view.piles, strict=True)
    )
    return _may_end_from(rules, so_far)


@lru_cache(maxsize=4096)
def _may_end_from(rules: Rules, totals: tuple[int, ...]) -> bool:
    after = np.array(totals)[:, np.newaxis] + sampled_rounds(rules)
    return bool(np.mean(after.max(axis=0) >= rules.target) >= _NEAR_THE_END)


def sampled_rounds(rules: Rules) -> NDArray[np.int64]:
    """The points of some rounds, with a row for each side and a column for each round.

    They are repeated for each rotation of the sides, so that none gains.
    """
    # When the game ends has no bearing on them.
    return _sampled_rounds(replace(rules, target=1, rounds=None))


@lru_cache(maxsize=64)
def _sampled_rounds(rules: Rules) -> NDArray[np.int64]:
    rng, nothing = Random(0), (0,) * rules.sides
    rounds = []
    for _ in range(_SAMPLED_ROUNDS):
        shuffled = shuffle(rules, rng)
        state = Round(rules, dealer=0, table=shuffled.table)
        play_round(state, shuffled.hands, [random_bot] * rules.players, nothing, rng)
        rounds.append([points.total() for points in state.points()])
    by_side = np.array(rounds, dtype=np.int64).T
    return np.hstack([np.roll(by_side, step, axis=0) for step in range(rules.sides)])


@lru_cache(maxsize=64)
def _round_scores(rules: Rules) -> dict[tuple[int, int], float]:
    """How often a side and one rival score each pair of points in a round."""
    rounds = sampled_rounds(rules).T.tolist()
    counts = Counter((own, rival) for points in rounds for own, rival in permutations(points, 2))
    return {scores: count / counts.total() for scores, count in counts.items()}


@lru_cache(maxsize=64)
def _chances_to_target(rules: Rules) -> Chances:
    """A game that is over has its result. Any other has the mean chance after one more round."""
    size, scores = rules.target + _PAST_TARGET, _round_scores(rules)
    is_over, chances = np.zeros((size, size), dtype=bool), np.full((size, size), 0.5)
    for totals in np.ndindex(size, size):
        if sides := winners(rules, totals, rounds_played=0, last_breakdown=None):
            is_over[totals], chances[totals] = True, sides.count(0) / len(sides)

    while True:
        padded = np.pad(chances, (0, max(map(max, scores))), mode="edge")
        after_a_round = np.zeros((size, size))
        for (own, rival), share in scores.items():
            after_a_round += share * padded[own : own + size, rival : rival + size]
        before, chances = chances, np.where(is_over, chances, after_a_round)
        if np.abs(chances - before).max() < _PRECISION:
            return chances


@lru_cache(maxsize=256)
def _chances_by_lead(rules: Rules, rounds_left: int) -> Chances:
    scores = _round_scores(rules)
    widest = max(abs(own - rival) for own, rival in scores)
    # How often each margin comes, from the worst to the best.
    in_one_round, in_all = np.zeros(2 * widest + 1), np.ones(1)
    for (own, rival), share in scores.items():
        in_one_round[widest + own - rival] += share
    for _ in range(rounds_left):
        in_all = np.convolve(in_all, in_one_round)

    margins = np.arange(len(in_all)) - widest * rounds_left
    by_lead = np.array(
        [in_all @ (1 + np.sign(lead + margins)) / 2 for lead in range(-_LEADS, _LEADS)]
    )
    own_totals, rival_totals = np.indices((_LEADS, _LEADS))
    leads = rival_totals - own_totals if rules.lowest_wins else own_totals - rival_totals
    chances: Chances = by_lead[_LEADS + leads]
    return chances


def _point_worth(rules: Rules, chances: Chances, place: int) -> float:
    """`place` is the level total's in the table."""
    against_one_rival = 0.0
    for scores, share in _round_scores(rules).items():
        own, rival = (min(place + points, len(chances) - 2) for points in scores)
        against_one_rival += share * abs(chances[own + 1, rival] - chances[own, rival + 1]) / 2
    # By the sum of odds in the kernel's `chance_of_winning`. It is 1 for two sides.
    return float(against_one_rival * 4 * (rules.sides - 1) / rules.sides**2)
