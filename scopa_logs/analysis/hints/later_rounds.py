"""The chance of winning a game from the totals after a round. A draw counts as half a win.

The sides are taken to be equally strong, and nobody gains by dealing. Each later round is drawn
from a sample that was played at random under the same rules. Such rounds give about as many points
as good play does, where greedy ones give far too many scope.

>>> chance_from(Rules(), totals=[10, 10]), chance_from(Rules(), totals=[10, 7]) > 0.7
(0.5, True)
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from random import Random

import numpy as np
from numpy.typing import NDArray

from scopa_logs.analysis.bots import play_round, random_bot, shuffle
from scopa_logs.game.round import Round
from scopa_logs.game.rules import Rules
from scopa_logs.game.scoring import count_points, most_points_without_scope, winners
from scopa_logs.game.view import View

_SAMPLED_ROUNDS = 400
# How many games are simulated from each set of totals, for each rotation of the sides.
_SAMPLED_GAMES = 2000
# A game is near its end if this share of rounds would take a side to the target.
_NEAR_THE_END = 1 / 20
# `later_chances` allows for so many more scope in the round. A higher total takes its last entry.
_MOST_SCOPE_TO_COME = 4

# A row for each side, and a column for each round or game.
Points = NDArray[np.int64]


def is_near_the_end(view: View, round_number: int | None) -> bool:
    """Whether this round may well be the game's last. `round_number` is None if it is not known."""
    rules = view.rules
    if rules.rounds is not None:
        return rules.rounds in (1, round_number)
    if winners(rules, view.totals, rounds_played=0, last_breakdown=None):
        return False
    so_far = np.add(view.totals, _sure_points(view))
    totals = so_far[:, np.newaxis] + sampled_rounds(rules)
    return bool(np.mean(totals.max(axis=0) >= rules.target) >= _NEAR_THE_END)


def with_low_totals(view: View) -> View:
    """The same game with the totals and the target lowered alike, to keep `later_chances` small."""
    rules = view.rules
    own, leading, *_ = _own_total_first(view)
    # Neither total is lowered below 1, the least target, so a side at the target stays at it.
    excess = max(min(own, leading) - 1, 0)
    return view._replace(
        rules=rules.changed({"target": max(rules.target - excess, 1)}),
        totals=tuple(total - excess for total in view.totals),
    )


def later_chances(view: View) -> NDArray[np.float64]:
    """For `Judge.win_chances`: by the side's total and its leading rival's, after this round.

    Only the totals that the round can give are filled in. In a game of a set number of rounds,
    this must be the last.
    """
    rules = view.rules
    own_before, leading_before, *others_before = _own_total_first(view)
    most_gained = most_points_without_scope(rules) + max(view.scope) + _MOST_SCOPE_TO_COME
    own_totals = range(own_before, own_before + most_gained + 1)
    leading_totals = range(leading_before, leading_before + most_gained + 1)
    # The judge knows a win by the target, but neither a draw nor the last of a number of rounds.
    may_be_over = rules.rounds is not None or rules.tie == "draw"

    chances = np.zeros((own_totals.stop, leading_totals.stop))
    for own, leading in product(own_totals, leading_totals):
        if may_be_over and (sides := winners(rules, [own, leading], rules.rounds or 0, None)):
            chances[own, leading] = sides.count(0) / len(sides)
        else:
            others = [_likely_total(rules, before, leading) for before in others_before]
            chances[own, leading] = chance_from(rules, [own, leading, *others])
    return chances


def chance_from(rules: Rules, totals: Sequence[int]) -> float:
    """The chance that the first side wins a game to the target, in at least one more round."""
    rounds = sampled_rounds(rules)
    # A game keeps its number as others end, so it draws the same rounds from any totals.
    games = np.arange(_SAMPLED_GAMES * rules.sides)
    standing = np.repeat(np.array(totals)[:, np.newaxis], len(games), axis=1)
    wins, rounds_played = 0.0, 0
    while len(games):
        standing += rounds.take(_draws(rules.sides, rounds_played).take(games), axis=1)
        rounds_played += 1
        is_over, first_sides_share = _endings(rules, standing)
        wins += first_sides_share[is_over].sum()
        games, standing = games[~is_over], standing[:, ~is_over]
    return float(wins / (_SAMPLED_GAMES * rules.sides))


@lru_cache(maxsize=16)
def sampled_rounds(rules: Rules) -> Points:
    """The points of some rounds, repeated for each rotation of the sides, so that none gains."""
    rng, nothing = Random(0), (0,) * rules.sides
    rounds = []
    for _ in range(_SAMPLED_ROUNDS):
        shuffled = shuffle(rules, rng)
        state = Round(rules, dealer=0, table=shuffled.table)
        play_round(state, shuffled.hands, [random_bot] * rules.players, nothing, rng)
        rounds.append([points.total() for points in state.points()])
    by_side = np.array(rounds, dtype=np.int64).T
    return np.hstack([np.roll(by_side, step, axis=0) for step in range(rules.sides)])


@lru_cache(maxsize=256)
def _draws(sides: int, rounds_played: int) -> NDArray[np.int64]:
    """By game, the column of `sampled_rounds` that comes next. Each side meets the same luck."""
    drawn = np.random.default_rng(rounds_played).integers(
        _SAMPLED_ROUNDS * sides, size=_SAMPLED_GAMES
    )
    moved_on = [drawn + step * _SAMPLED_ROUNDS for step in range(sides)]
    return np.concatenate(moved_on) % (_SAMPLED_ROUNDS * sides)


def _endings(rules: Rules, totals: Points) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    """By game: whether it is over, and the first side's share of the lead.

    This is `scoring.winners` for many games at once, by their totals alone.
    """
    merit = -totals if rules.lowest_wins else totals
    best = merit.max(axis=0)
    leader_count = (merit == best).sum(axis=0)
    is_decided = (merit > best - rules.win_by).sum(axis=0) == 1
    if rules.tie == "draw":
        is_decided |= leader_count > 1
    return is_decided & (totals.max(axis=0) >= rules.target), (merit[0] == best) / leader_count


def _sure_points(view: View) -> list[int]:
    """By side, the points of this round that no later capture can take away."""
    contests = [name for name, award in view.rules.awards.items() if award.is_contest]
    counted = count_points(view.rules, view.piles, view.scope)
    return [points.total() - sum(points[name] for name in contests) for points in counted]


def _own_total_first(view: View) -> list[int]:
    """And then the rivals', from the leading one down."""
    rivals = list(view.totals)
    own = rivals.pop(view.rules.side_of(view.seat))
    return [own, *sorted(rivals, reverse=not view.rules.lowest_wins)]


def _likely_total(rules: Rules, before: int, leading: int) -> int:
    """Of a rival who is not the leading one: after an average round, but not ahead of that one."""
    total = before + round(float(sampled_rounds(rules).mean()))
    return max(total, leading) if rules.lowest_wins else min(total, leading)
