"""What is true of a move by the rules alone: what it wins, what it leaves, and what it pairs.

A hint tells of one move's aftermath, and the reason for a grade sets two side by side.

>>> from scopa_logs.game.cards import cards, move_of, names
>>> view = View(Rules(), 0, cards("7D 1C 9S"), cards("4B 3S"), (0, 0), (0, 0), None, 6, (), (0, 0))
>>> after = Aftermath(view, move_of("1C"))
>>> names(after.table), names(after.takers_of(cards("1C"), among=after.kept))
(['1C', '3S', '4B'], [])
>>> names(after.sweepers)
['8D', '8C', '8S', '8B']
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from scopa_logs.analysis.facts import Clincher
from scopa_logs.game.captures import is_scopa, legal_takes, sweepers, table_after
from scopa_logs.game.cards import COINS, DECK, OF_VALUE, VALUES, Cards, Move
from scopa_logs.game.rules import Rules
from scopa_logs.game.view import View, chance_of_holding


class Pairing(NamedTuple):
    """How a capture changes the count of each value in play. A value stands as its four cards."""

    # The values that it makes odd in number, and those that it makes even.
    unpaired: Cards = 0
    paired: Cards = 0


class Aftermath:
    def __init__(self, view: View, move: Move) -> None:
        self.view = view
        self.move = move
        self.table = table_after(view.rules, view.table, move)
        self.won = (view.table | move.card) & ~self.table
        self.kept = view.hand & ~move.card
        self.unseen = view.unseen
        self.is_scopa = is_scopa(view.rules, view.table, move, view.play_index)
        self.is_last_play = view.play_index == view.rules.plays_per_round - 1

    @cached_property
    def takes(self) -> dict[int, list[Cards]]:
        """What the next player could take, by the value of an unseen card."""
        return takes_by_value(self.view.rules, self.table, self.unseen)

    @cached_property
    def sweepers(self) -> Cards:
        """The deck's cards that would make a scopa on what is left, if the next play may."""
        return sweepers(self.view.rules, self.table)

    def takes_among(self, cards: Cards) -> dict[int, list[Cards]]:
        """As `takes`, for the values of these cards."""
        return takes_by_value(self.view.rules, self.table, cards)

    def takers_of(self, wanted: Cards, among: Cards) -> Cards:
        """The cards `among` these that could take any `wanted` card from the table."""
        takers = 0
        for value, takes in self.takes_among(among).items():
            if any(take & wanted for take in takes):
                takers |= OF_VALUE[value] & among
        return takers

    def covers_every_unseen_suit(self, cards: Cards) -> bool:
        """Whether `cards` includes every unseen card of each of its values."""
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

    def clinchers(self) -> Iterator[Clincher]:
        """The awards that the move makes sure of, and the extras to which it adds points."""
        rules = self.view.rules
        before = self.view.piles[rules.side_of(self.view.seat)]
        after = before | self.won
        for name, award in rules.awards.items():
            if award.is_contest:
                if self._is_sure_of(name, after) and not self._is_sure_of(name, before):
                    yield Clincher(name, points=0)
            elif name in rules.extras:
                points = award.kind.measure(after) - award.kind.measure(before)
                if points:
                    yield Clincher(name, points)

    def _is_sure_of(self, award: str, pile: Cards) -> bool:
        """Whether the mover's side wins a contest with `pile`, whoever takes all the rest."""
        rules = self.view.rules
        own_side = rules.side_of(self.view.seat)
        measure = rules.awards[award].kind.measure
        rivals = [rival for side, rival in enumerate(self.view.piles) if side != own_side]
        rest = DECK & ~pile & ~sum(rivals)
        return all(measure(pile) > measure(rival | rest) for rival in rivals)

    def pairing(self) -> Pairing:
        """Spariglio: a capture by sum leaves an odd number of cards of some values in play."""
        if self.is_last_play or not _pairs_are_counted(self.view.rules):
            return Pairing()
        captured = sum(self.view.piles)
        before, after = _of_odd_values(captured), _of_odd_values(captured | self.won)
        return Pairing(unpaired=after & ~before, paired=before & ~after)


# The reasons for one move ask about the same tables again and again.
@lru_cache(maxsize=256)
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


def _pairs_are_counted(rules: Rules) -> bool:
    """As in Scopone, where all cards are dealt at once and like must take like."""
    return rules.one_deal and rules.capture == "sum" and not rules.ace_takes_all


def _of_odd_values(cards: Cards) -> Cards:
    """All four cards of each value that is there an odd number of times."""
    return sum(OF_VALUE[value] for value in VALUES if (cards & OF_VALUE[value]).bit_count() % 2)
