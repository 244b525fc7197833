"""What a player would notice about a move: what it wins, passes up, leaves and prepares.

Each fact follows from the position by the rules alone. `reports/words/move_facts.py` words them.

>>> from scopa_logs.game.cards import cards, move_of
>>> from scopa_logs.game.rules import Rules
>>> view = View(Rules(), 0, cards("7D 1C 9S"), cards("4B 3S"), (0, 0), (0, 0), None, 6, (), (0, 0))
>>> [str(fact.code) for fact in facts_of(view, move_of("1C"), piles_are_whole=False)]
['takes-nothing', 'passes-up-scopa', 'passes-up-settebello', 'leaves-sweep']
"""

from collections.abc import Iterator

from scopa_logs.analysis.advice import Fact, FactCode, Whereabouts
from scopa_logs.game.captures import (
    can_win_settebello,
    is_scopa,
    legal_takes,
    sweepers,
    table_after,
)
from scopa_logs.game.cards import DECK, OF_VALUE, SETTEBELLO, SEVENS, Cards, Move, each_card, value
from scopa_logs.game.rules import Rules
from scopa_logs.game.view import View


def facts_of(view: View, move: Move, piles_are_whole: bool = True) -> tuple[Fact, ...]:
    """Unless the piles are whole, the view's `play_index` is only the earliest that it can be."""
    return tuple(_Inspection(view, move, piles_are_whole).facts())


class _Inspection:
    def __init__(self, view: View, move: Move, piles_are_whole: bool) -> None:
        self.view, self.move, self.piles_are_whole = view, move, piles_are_whole
        self.rules = view.rules
        self.side = view.rules.side_of(view.seat)
        self.left = table_after(view.rules, view.table, move)
        self.won = (view.table | move.card) & ~self.left
        self.kept = view.hand & ~move.card
        self.is_last_play = view.play_index == view.rules.plays_per_round - 1

    def facts(self) -> Iterator[Fact]:
        if self.won:
            yield from self._gains()
        else:
            yield Fact(FactCode.TAKES_NOTHING)
        yield from self._chances_passed_up()
        if self.is_last_play:
            if self.won and self.left and self.rules.leftovers == "last":
                yield Fact(FactCode.TAKES_LEFTOVERS, self.left)
            return
        if self.left:
            yield from self._replies()
            yield from self._preparations()
        yield from self._pairing()

    def _is_scopa(self, move: Move) -> bool:
        return is_scopa(self.rules, self.view.table, move, self.view.play_index)

    def _gains(self) -> Iterator[Fact]:
        if self._is_scopa(self.move):
            yield Fact(FactCode.SCOPA)
        elif self.move.take and not self.left:
            yield Fact(FactCode.CLEARS_WITHOUT_SCOPA)
        if self.move.take & SETTEBELLO:
            yield Fact(FactCode.TAKES_SETTEBELLO)
        elif self.won & SETTEBELLO:
            yield Fact(FactCode.BRINGS_SETTEBELLO_HOME)
        yield Fact(FactCode.WINS_CARDS, self.won)
        if self.piles_are_whole:
            yield from self._awards()

    def _awards(self) -> Iterator[Fact]:
        before = self.view.piles[self.side]
        after = before | self.won
        for name, award in self.rules.awards.items():
            if award.is_contest:
                if self._is_out_of_reach(name, after) and not self._is_out_of_reach(name, before):
                    yield Fact(FactCode.SECURES_AWARD, award=name)
            elif name in self.rules.extras:
                points = award.kind.measure(after) - award.kind.measure(before)
                if points:
                    yield Fact(FactCode.ADDS_POINTS, award=name, points=points)

    def _is_out_of_reach(self, award: str, pile: Cards) -> bool:
        """Whether the mover's side wins a contest with `pile`, whoever takes all the rest."""
        measure = self.rules.awards[award].kind.measure
        rivals = [rival for side, rival in enumerate(self.view.piles) if side != self.side]
        rest = DECK & ~pile & ~sum(rivals)
        return all(measure(pile) > measure(rival | rest) for rival in rivals)

    def _chances_passed_up(self) -> Iterator[Fact]:
        view = self.view
        if not self._is_scopa(self.move) and any(map(self._is_scopa, view.legal_moves())):
            yield Fact(FactCode.PASSES_UP_SCOPA)
        if not self.won & SETTEBELLO and can_win_settebello(self.rules, view.hand, view.table):
            yield Fact(FactCode.PASSES_UP_SETTEBELLO)

    def _replies(self) -> Iterator[Fact]:
        if not self._unseen_takers(self.left):
            yield Fact(FactCode.LEAVES_NO_CAPTURE)
            return
        if self.rules.scopa_counts(self.view.play_index + 1):
            yield from self._sweep()
        if self.left & SETTEBELLO:
            yield self._threat(FactCode.LEAVES_SETTEBELLO, self._unseen_takers(SETTEBELLO))
        elif sweepers(self.rules, self.left) & self.view.unseen:
            # Beside a sweep, a lesser capture is not worth a sentence.
            return
        elif takers := self._unseen_takers(SEVENS):
            yield self._threat(FactCode.LEAVES_SEVEN, takers)
        elif not self.won:
            takers = self._unseen_takers(self.move.card)
            yield self._threat(
                FactCode.LAYS_OPEN_CARD if takers else FactCode.LAYS_SAFE_CARD, takers
            )

    def _sweep(self) -> Iterator[Fact]:
        sweeping = sweepers(self.rules, self.left)
        if threats := sweeping & self.view.unseen:
            yield self._threat(FactCode.LEAVES_SWEEP, threats)
        elif sweeping:
            yield Fact(FactCode.SWEEPERS_ARE_GONE, sweeping)
        elif self._another_move_leaves_a_sweep():
            yield Fact(FactCode.LEAVES_NO_SWEEP)

    def _another_move_leaves_a_sweep(self) -> bool:
        rules, view = self.rules, self.view
        tables = (table_after(rules, view.table, move) for move in view.legal_moves())
        return any(sweepers(rules, table) & view.unseen for table in tables)

    def _takers(self, among: Cards, wanted: Cards) -> Cards:
        """The cards that could take any of the `wanted` ones from what is left."""
        return sum(
            card
            for card in each_card(among)
            if any(take & wanted for take in legal_takes(self.rules, self.left, card))
        )

    def _unseen_takers(self, wanted: Cards) -> Cards:
        return self._takers(self.view.unseen, wanted)

    def _threat(self, code: FactCode, unseen_cards: Cards) -> Fact:
        return Fact(code, unseen_cards, self._whereabouts(unseen_cards) if unseen_cards else None)

    def _whereabouts(self, unseen_cards: Cards) -> Whereabouts:
        if not self.piles_are_whole:
            return Whereabouts.PERHAPS_OUT
        next_hand_size = self.rules.cards_in_hand(self.view.play_index + 1)
        elsewhere = self.view.unseen.bit_count() - next_hand_size
        if elsewhere == 0:
            return Whereabouts.ALL_HELD
        if unseen_cards.bit_count() > elsewhere:
            return Whereabouts.ONE_HELD
        return Whereabouts.OUT

    def _preparations(self) -> Iterator[Fact]:
        if not self.won and (takers := self._takers(self.kept, self.move.card)):
            yield Fact(FactCode.KEEPS_TAKER, takers)

    def _pairing(self) -> Iterator[Fact]:
        """Spariglio: a capture by sum leaves an odd number of cards of some values in play."""
        if not (self.piles_are_whole and self.won and _pairs_are_counted(self.rules)):
            return
        captured = sum(self.view.piles)
        before, after = _of_odd_values(captured), _of_odd_values(captured | self.won)
        if after & ~before:
            yield Fact(FactCode.UNPAIRS, after & ~before)
        if before & ~after:
            yield Fact(FactCode.PAIRS_AGAIN, before & ~after)


def _pairs_are_counted(rules: Rules) -> bool:
    """As in Scopone, where all cards are dealt at once and like must take like."""
    one_deal = rules.plays_per_deal == rules.plays_per_round
    return one_deal and rules.capture == "sum" and not rules.ace_takes_all


def _of_odd_values(cards: Cards) -> Cards:
    """All four cards of each value that is there an odd number of times."""
    values = {value(card) for card in each_card(cards)}
    return sum(OF_VALUE[one] for one in values if (cards & OF_VALUE[one]).bit_count() % 2)
