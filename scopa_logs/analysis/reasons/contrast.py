"""The played move and the best one, side by side: what each leaves, and what follows it."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from scopa_logs.analysis.facts import Fact, ReasonCode
from scopa_logs.analysis.reasons.stakes import Stake
from scopa_logs.analysis.verdicts import MoveValue
from scopa_logs.game.awards import SCOPE
from scopa_logs.game.captures import is_scopa, legal_takes, sweepers, table_after
from scopa_logs.game.cards import COINS, OF_VALUE, SEVENS, VALUES, Cards
from scopa_logs.game.rules import Rules
from scopa_logs.game.view import View, chance_of_holding


def takes_by_value(rules: Rules, table: Cards, among: Cards) -> dict[int, list[Cards]]:
    """The captures open to each value that is `among` these cards. A suit changes none."""
    return {
        value: takes
        for value in VALUES
        if among & OF_VALUE[value]
        if (takes := legal_takes(rules, table, OF_VALUE[value] & COINS))
    }


def scoring_sweepers(rules: Rules, table: Cards, play_index: int) -> Cards:
    """The cards of the whole deck that would score a scopa on `table`, at this play."""
    return sweepers(rules, table) if rules.scopa_counts(play_index) else 0


def likeliest_take(takes: list[Cards]) -> Cards:
    """Of a card's captures, the one that a plain player makes."""
    return max(
        takes,
        key=lambda take: (
            (take & SEVENS).bit_count(),
            (take & COINS).bit_count() + take.bit_count(),
        ),
    )


class Aftermath:
    def __init__(self, view: View, valued: MoveValue) -> None:
        self.view = view
        self.valued = valued
        self.move = move = valued.move
        self.table = table_after(view.rules, view.table, move)
        self.won = (view.table | move.card) & ~self.table
        self.kept = view.hand & ~move.card
        self.is_scopa = is_scopa(view.rules, view.table, move, view.play_index)
        self.unseen = view.unseen

    @cached_property
    def takes(self) -> dict[int, list[Cards]]:
        """What the next player could take, by the value of a card that is out."""
        return takes_by_value(self.view.rules, self.table, self.unseen)

    def likely_replies(self, least: float) -> Iterator[tuple[int, float]]:
        """Each value with which the next player captured at least so often, and how often."""
        for value in self.takes:
            if (rate := self.valued.replies[value - 1]) >= least:
                yield value, rate

    def reply_rate(self, cards: Cards) -> float:
        """How often the next player captured with the value of one of these cards."""
        return sum(self.valued.replies[value - 1] for value in VALUES if cards & OF_VALUE[value])

    def are_whole_values(self, cards: Cards) -> bool:
        """Whether no other card that is out shares a value with one of these."""
        others = self.unseen & ~cards
        return not any(cards & of_value and others & of_value for of_value in OF_VALUE)

    def hand_size(self, plays_ahead: int) -> int:
        return self.view.rules.cards_in_hand(self.view.play_index + plays_ahead)

    def chance_held(self, cards: Cards, unseen: Cards, plays_ahead: int = 1) -> float:
        """That a later player has one of `cards`, in a hand drawn from the `unseen` ones."""
        return chance_of_holding(
            wanted=(cards & unseen).bit_count(),
            hand_size=self.hand_size(plays_ahead),
            unseen=unseen.bit_count(),
        )


class Cause(NamedTuple):
    """A difference between the two moves, in favour of the best."""

    code: ReasonCode
    fact: Fact
    # Roughly how many scope, or cards that count, it is expected to cost.
    size: float
    # Whether seeing it took counting cards, where that can be told.
    counting: bool | None = None


class Contrast:
    def __init__(self, stake: Stake, played: Aftermath, best: Aftermath) -> None:
        self.stake, self.played, self.best = stake, played, best
        self.view = played.view
        self.rules = played.view.rules
        self.is_scope = stake.award == SCOPE
        # The move that leads to more points, and the one that leads to fewer.
        self.richer, self.poorer = (played, best) if self.rules.lowest_wins else (best, played)
        self.plays_after = self.rules.plays_per_round - self.view.play_index - 1

    def count(self, cards: Cards) -> int:
        """How many of these count for the award."""
        return (cards & self.stake.cards).bit_count()

    def code(self, usual: ReasonCode, where_lowest_wins: ReasonCode) -> ReasonCode:
        return where_lowest_wins if self.rules.lowest_wins else usual
