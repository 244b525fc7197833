"""The played move and the best one, side by side: what each leaves, and what follows it.

A cause must hold against the other move. So it measures its fault in both, and `Contrast.holds`
compares them. The measures follow from the rules, with all unseen cards equally likely, so that
a player can check them by hand.
"""

from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from scopa_logs.analysis.aftermath import Aftermath, scoring_sweepers, takes_by_value
from scopa_logs.analysis.facts import Fact, ReasonCode
from scopa_logs.analysis.reasons.stakes import Stake
from scopa_logs.analysis.verdicts import MoveValue
from scopa_logs.game.awards import SCOPE
from scopa_logs.game.cards import COINS, OF_VALUE, SEVENS, VALUES, Card, Cards, each_card
from scopa_logs.game.view import View

# Figures that differ by less are equal, but for rounding.
_ROUNDING = 1e-9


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


# Measures one way in which a move brings its side fewer points: the higher a figure, the fewer.
# The first figure is the one that a cause tells of, and the others could outweigh it.
Fault = Callable[["Contrast", Candidate], list[float]]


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

    def holds(self, fault: Fault) -> bool:
        """Whether the poorer move has more of a fault by its first figure, and less by none.

        Nor may it have less with weightier cards: to leave a six is no fault beside a seven.
        """
        excesses = self._excesses(fault)
        if excesses[0] < _ROUNDING:
            return False
        if self.stake.weightier:
            weightier = self.stake._replace(cards=self.stake.weightier)
            excesses += Contrast(weightier, self.played, self.best)._excesses(fault)
        return min(excesses) > -_ROUNDING

    def _excesses(self, fault: Fault) -> list[float]:
        figures = zip_longest(fault(self, self.poorer), fault(self, self.richer), fillvalue=0.0)
        return [of_poorer - of_richer for of_poorer, of_richer in figures]

    def count(self, cards: Cards) -> int:
        """How many of these count for the award."""
        return (cards & self.stake.cards).bit_count()

    def won_at_once(self, after: Candidate) -> int:
        """How many scope, or cards that count, a move wins."""
        return int(after.is_scopa) if self.is_scope else self.count(after.won)

    def chosen_take(self, takes: list[Cards]) -> Cards:
        """Of a card's captures, the richest. Where points are a burden, the poorest."""
        return min(takes, key=self.count) if self.rules.lowest_wins else max(takes, key=self.count)

    def wins_by_card(self, table: Cards, among: Cards, plays_ahead: int) -> dict[Card, int]:
        """How many scope, or cards that count, each card wins on `table`, itself included."""
        if self.is_scope:
            sweepers = scoring_sweepers(self.rules, table, self.view.play_index + plays_ahead)
            return dict.fromkeys(each_card(sweepers & among), 1)
        wins = {}
        for taker, takes in takes_by_value(self.rules, table, among).items():
            take = self.chosen_take(takes)
            for card in each_card(OF_VALUE[taker] & among):
                wins[card] = self.count(take | card)
        return wins

    def expected_win(self, table: Cards, unseen: Cards, plays_ahead: int) -> float:
        """The most that a hand drawn from the `unseen` cards can win on `table`, on average."""
        wins = self.wins_by_card(table, unseen, plays_ahead)
        expected = 0.0
        for least in range(1, max(wins.values(), default=0) + 1):
            takers = sum(card for card in wins if wins[card] >= least)
            expected += self.played.chance_held(takers, unseen, plays_ahead)
        return expected

    def left_to_reply(self, after: Candidate) -> float:
        return self.expected_win(after.table, after.unseen, plays_ahead=1)

    def code(self, usual: ReasonCode, where_lowest_wins: ReasonCode) -> ReasonCode:
        return where_lowest_wins if self.rules.lowest_wins else usual
