"""The played move and the best one, side by side: what each leaves, and what follows it."""

from collections.abc import Iterator
from typing import NamedTuple

from scopa_logs.analysis.aftermath import Aftermath
from scopa_logs.analysis.facts import Fact, ReasonCode
from scopa_logs.analysis.reasons.stakes import Stake
from scopa_logs.analysis.verdicts import MoveValue
from scopa_logs.game.awards import SCOPE
from scopa_logs.game.cards import COINS, OF_VALUE, SEVENS, VALUES, Cards
from scopa_logs.game.view import View


def likeliest_take(takes: list[Cards]) -> Cards:
    """Of a card's captures, the one that a plain player makes."""
    return max(
        takes,
        key=lambda take: (
            (take & SEVENS).bit_count(),
            (take & COINS).bit_count() + take.bit_count(),
        ),
    )


class Candidate(Aftermath):
    """A move's aftermath, with what the search found to follow it."""

    def __init__(self, view: View, valued: MoveValue) -> None:
        super().__init__(view, valued.move)
        self.valued = valued

    def likely_replies(self, least: float) -> Iterator[tuple[int, float]]:
        """Each value with which the next player captured at least so often, and how often."""
        for value in self.takes:
            if (rate := self.valued.replies[value - 1]) >= least:
                yield value, rate

    def reply_rate(self, cards: Cards) -> float:
        """How often the next player captured with the value of one of these cards."""
        return sum(self.valued.replies[value - 1] for value in VALUES if cards & OF_VALUE[value])


class Cause(NamedTuple):
    """A difference between the two moves, in favour of the best."""

    code: ReasonCode
    fact: Fact
    # Roughly how many scope, or cards that count, it is expected to cost.
    size: float
    # Whether seeing it took counting cards, where that can be told.
    counting: bool | None = None


class Contrast:
    def __init__(self, stake: Stake, played: Candidate, best: Candidate) -> None:
        self.stake, self.played, self.best = stake, played, best
        self.view = played.view
        self.rules = played.view.rules
        self.is_scope = stake.award == SCOPE
        # `richer` brings the mover's side more points, and `poorer` fewer. They are `best` and
        # `played`, swapped where the lowest total wins, so one test of a cause serves both cases.
        self.richer, self.poorer = (played, best) if self.rules.lowest_wins else (best, played)
        self.plays_after = self.rules.plays_per_round - self.view.play_index - 1

    def count(self, cards: Cards) -> int:
        """How many of these count for the award."""
        return (cards & self.stake.cards).bit_count()

    def code(self, usual: ReasonCode, where_lowest_wins: ReasonCode) -> ReasonCode:
        return where_lowest_wins if self.rules.lowest_wins else usual
