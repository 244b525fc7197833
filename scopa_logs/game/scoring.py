"""Counting a round by its awards, and deciding a game. Every sequence here is by side.

>>> from scopa_logs.game.cards import DECK
>>> count_points(Rules(), piles=[COINS, DECK & ~COINS], scope=[2, 0])[0]
Points({'scope': 2, 'coins': 1, 'settebello': 1})
>>> winners(Rules(), totals=[9, 12], rounds_played=4, last_breakdown=None)
(1,)
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scopa_logs.game.awards import CATEGORIES, SCOPE, category_of
from scopa_logs.game.cards import COINS, Cards
from scopa_logs.game.rules import Rules


class Points(Counter[str]):
    """A side's points from a round, by the name of each award, and `scope`. The rest are 0."""

    def __init__(self, points: Mapping[str, int] | None = None, /, **more: int) -> None:
        # Every round of every record makes empty ones, for which a Counter is slow.
        if points or more:
            super().__init__(points, **more)

    def in_category(self, category: str) -> int:
        return sum(points for name, points in self.items() if category_of(name) == category)


def count_points(rules: Rules, piles: Sequence[Cards], scope: Sequence[int]) -> list[Points]:
    count = [Points() for _ in piles]
    for name, award in rules.awards.items():
        measures = list(map(award.kind.measure, piles))
        if not award.is_contest:
            for side, points in enumerate(measures):
                if points:
                    count[side][name] = points
        elif (leader := sole_leader(measures)) is not None:
            count[leader][name] = 1
    for side, made in enumerate(scope):
        if made:
            count[side][SCOPE] = made
    return count


def least_points(rules: Rules) -> int:
    """Of all sides in a round."""
    return sum(award.least_points for award in rules.awards.values())


def most_points_without_scope(rules: Rules) -> int:
    """Of all sides in a round."""
    return sum(award.most_points for award in rules.awards.values())


def most_scope(rules: Rules) -> int:
    """Of all sides in a round. After each, a card has to be laid before the next."""
    plays = rules.plays_that_can_scopa
    from_table = (plays + 1) // 2 if rules.table_size else plays // 2
    return max(from_table, 2 + plays // 2) if rules.opening_fifteen else from_table


def sole_leader(counts: Sequence[int]) -> int | None:
    """The side with the most, unless the lead is shared."""
    most = max(counts)
    return counts.index(most) if counts.count(most) == 1 else None


def leaders(rules: Rules, totals: Sequence[int]) -> tuple[int, ...]:
    """The sides with the best total."""
    best = min(totals) if rules.lowest_wins else max(totals)
    return tuple(side for side, points in enumerate(totals) if points == best)


def margin(rules: Rules, points: Sequence[float], side: int) -> float:
    """How far a side is ahead of the mean of the others. Where the lowest wins, below is ahead."""
    others = (sum(points) - points[side]) / (len(points) - 1)
    return others - points[side] if rules.lowest_wins else points[side] - others


def outright_winner(rules: Rules, piles: Sequence[Cards]) -> int | None:
    """The side that has won the game by taking every coin, where that wins."""
    if not rules.all_coins_wins:
        return None
    return next((side for side, pile in enumerate(piles) if pile & COINS == COINS), None)


def winners(
    rules: Rules,
    totals: Sequence[int],
    rounds_played: int,
    last_breakdown: Sequence[Points] | None,
    last_piles: Sequence[Cards] = (),
) -> tuple[int, ...]:
    """The winning side, or the sides that draw, or none if play goes on.

    `totals` includes the latest round, whose points and piles are given as far as they are known.
    """
    if (side := outright_winner(rules, last_piles)) is not None:
        return (side,)
    if rules.rounds is not None:
        return leaders(rules, totals) if rounds_played >= rules.rounds else ()
    if max(totals) < rules.target:
        return ()
    level = leaders(rules, totals)
    if len(level) == 1:
        return level if _lead(totals, level[0]) >= rules.win_by else ()
    if rules.tie == "draw":
        return level
    if rules.tie == "count-order" and last_breakdown is not None:
        first = first_to_reach(rules, totals, last_breakdown).sides
        return first if len(first) == 1 else ()
    return ()


def _lead(totals: Sequence[int], leader: int) -> int:
    """Over the nearest rival."""
    return min(abs(totals[leader] - total) for side, total in enumerate(totals) if side != leader)


class FirstToReach(NamedTuple):
    sides: tuple[int, ...]
    # That of the points which took them there. None if they began the round at the target.
    category: str | None


def first_to_reach(
    rules: Rules, totals: Sequence[int], last_breakdown: Sequence[Points]
) -> FirstToReach:
    """Those of the leaders that reach the target first, as the last round is counted in order."""
    target, sides = rules.target, leaders(rules, totals)
    last_counted = None
    running = {side: totals[side] - last_breakdown[side].total() for side in sides}
    for category in CATEGORIES:
        if max(running.values()) >= target:
            break
        last_counted = category
        for side in sides:
            running[side] += last_breakdown[side].in_category(category)
    return FirstToReach(tuple(side for side in sides if running[side] >= target), last_counted)
