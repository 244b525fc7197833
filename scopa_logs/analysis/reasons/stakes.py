"""Which cards count for each award in a position, and how the race for them stands.

>>> from scopa_logs.game.cards import cards, names
>>> from scopa_logs.game.rules import Rules
>>> piles = (cards("1D 2D 3D"), cards("6D 7C"))
>>> view = View(Rules(extras=frozenset(["napola"])), 0, 0, 0, piles, (0, 0), 0, 6, (), (0, 0))
>>> [names(stake.cards) for stake in stakes_of(view, "napola")]
[['4D']]
>>> standing(view, "coins")
Race(award='coins', own=3, rival=1, to_come=6, sides=2)
"""

from typing import NamedTuple

from scopa_logs.analysis.facts import Napola, Race, ReasonCode
from scopa_logs.game.awards import SCOPE, Each, Holding, Most, Ranking, Run
from scopa_logs.game.cards import COINS, DECK, OF_SUIT, OF_VALUE, SEVENS, Cards, each_card
from scopa_logs.game.view import View


class Stake(NamedTuple):
    """Some cards that count for an award, and the reasons for passing them up or giving them."""

    award: str
    cards: Cards
    missed: ReasonCode
    gave: ReasonCode
    # Other cards for the same award, each of which is worth more than these.
    weightier: Cards = 0

    @property
    def least_size(self) -> float:
        """A smaller expected difference is no cause. The more cards count, the less each does."""
        return _LEAST_SIZES.get(self.cards, _LEAST_SIZE)


_CODES = {
    SCOPE: (ReasonCode.MISSED_SCOPA, ReasonCode.GAVE_SCOPA),
    "settebello": (ReasonCode.MISSED_SETTEBELLO, ReasonCode.GAVE_SETTEBELLO),
    "primiera": (ReasonCode.MISSED_SEVEN, ReasonCode.GAVE_SEVEN),
    "coins": (ReasonCode.MISSED_COINS, ReasonCode.GAVE_COINS),
    "cards": (ReasonCode.MISSED_CARDS, ReasonCode.GAVE_CARDS),
}
_CODES_OF_EXTRAS = (ReasonCode.MISSED_EXTRA, ReasonCode.GAVE_EXTRA)
_CODES_OF_LESSER_PRIMIERA = (ReasonCode.MISSED_PRIMIERA, ReasonCode.GAVE_PRIMIERA)
_LEAST_SIZES = {DECK: 0.15, COINS: 0.08}
_LEAST_SIZE = 0.04
# After the sevens, these are the values that players count for the primiera.
_LESSER_PRIMIERA = (6, 1, 5)
# Until this share of its cards is captured, a race has hardly begun.
_SHARE_FOR_A_RACE = 0.4


def stakes_of(view: View, award: str) -> list[Stake]:
    """The weightier first. The stake of the scope has no cards."""
    codes = _CODES.get(award, _CODES_OF_EXTRAS)
    if award == SCOPE:
        return [Stake(award, 0, *codes)]
    match view.rules.awards[award].kind:
        case Ranking() as ranking:
            lesser = Stake(award, _improving(view, ranking), *_CODES_OF_LESSER_PRIMIERA, SEVENS)
            return [Stake(award, SEVENS, *codes), lesser]
        case Run() as run:
            return [Stake(award, _wanted_for(view, run), *codes)]
        case Most(counted) | Holding(counted) | Each(counted):
            return [Stake(award, counted, *codes)]


def _improving(view: View, ranking: Ranking) -> Cards:
    """The sixes, aces and fives that would add to some side's primiera."""
    if not ranking.best_of_each_suit:
        return sum(OF_VALUE[value] for value in _LESSER_PRIMIERA if value in ranking.worths)
    by_side = map(ranking.best_by_suit, view.piles)
    found = 0
    for suit, worths in zip(OF_SUIT, zip(*by_side, strict=True), strict=True):
        for value in _LESSER_PRIMIERA:
            if ranking.worths[value] > min(worths):
                found |= suit & OF_VALUE[value]
    return found


def _wanted_for(view: View, run: Run) -> Cards:
    """The cards that a side lacks for the shortest run, or else the one that lengthens its run."""
    captured, wanted = sum(view.piles), 0
    for pile in view.piles:
        length = max(run.shortest, run.measure(pile) + 1)
        lacking = sum(list(each_card(run.cards))[:length]) & ~pile
        if not lacking & captured:
            wanted |= lacking
    return wanted


def standing(view: View, award: str) -> Race | Napola | None:
    """None for an award that is no race, or whose race has hardly begun."""
    if award == SCOPE:
        return None
    side = view.rules.side_of(view.seat)
    own, captured = view.piles[side], sum(view.piles)
    match view.rules.awards[award].kind:
        case Run() as run:
            start = sum(list(each_card(run.cards))[: run.shortest])
            return Napola(own & start, captured & ~own & start) if captured & start else None
        case Ranking():
            counted = SEVENS
        case Most(counted):
            if (captured & counted).bit_count() < _SHARE_FOR_A_RACE * counted.bit_count():
                return None
        case _:
            return None
    if not captured & counted:
        return None
    rivals = [pile for other, pile in enumerate(view.piles) if other != side]
    return Race(
        award=award,
        own=(own & counted).bit_count(),
        rival=max((pile & counted).bit_count() for pile in rivals),
        to_come=(counted & ~captured).bit_count(),
        sides=view.rules.sides,
    )
