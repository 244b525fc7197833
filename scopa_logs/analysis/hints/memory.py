"""A position as a player remembers it, and the ways in which the round may stand.

The player has seat 0 and side 0, and the other seats follow in the order of play.

>>> from scopa_logs.game.cards import cards
>>> nothing = Pile(0, is_whole=True)
>>> memory = Memory(Rules(), cards("7D 1C 9S"), cards("4B 3S 2S 8C"), piles=(nothing, nothing))
>>> [stage.play_index for stage in stages_of(memory)]
[0]
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scopa_logs.game.cards import DECK, Cards, total_value
from scopa_logs.game.rules import Rules
from scopa_logs.game.scoring import winners
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import or_list, tr
from scopa_logs.support.text import format_score

# With the card that takes. Most captures are of one card, and some of two or more.
_CARDS_IN_A_CAPTURE = 2.3


class Pile(NamedTuple):
    """What is remembered of a side's pile."""

    cards: Cards = 0
    # Whether it was given as all of the pile. `stages_of` believes that if the count allows.
    is_whole: bool = False


class Memory(NamedTuple):
    """What is None or empty was not given."""

    rules: Rules
    hand: Cards
    table: Cards
    # By side.
    piles: tuple[Pile, ...]
    scope: tuple[int, ...] = ()
    totals: tuple[int, ...] = ()
    # The sides that may have made the last capture.
    last_takers: tuple[int, ...] = ()
    # A seat.
    dealer: int | None = None
    # How many cards are still to be dealt.
    stock: int | None = None
    # From 1.
    round_number: int | None = None

    @property
    def in_piles(self) -> Cards:
        return sum(pile.cards for pile in self.piles)

    @property
    def unplaced(self) -> Cards:
        """The cards in the other hands and the stock, and those forgotten from the piles."""
        return DECK & ~(self.hand | self.table | self.in_piles)


class Stage(NamedTuple):
    """How far the round may have come."""

    play_index: int
    # By side.
    pile_sizes: tuple[int, ...]
    # The sides that may have made the last capture. Empty before the first capture.
    last_takers: tuple[int, ...]
    # In proportion to its likelihood.
    weight: float


def stages_of(memory: Memory) -> list[Stage]:
    """Every stage that fits the memory. If there is none, a ScopaError says why."""
    _check_game(memory)
    stages = [stage for index in _play_indexes(memory) for stage in _stages_at(memory, index)]
    if not stages:
        raise ScopaError(tr("no play of a round leaves this table beside a hand of this size"))
    stages = [stage for stage in stages if _holds_piles(memory, stage)]
    if not stages:
        raise ScopaError(tr("the plays so far cannot have made these piles"))
    stages = [stage for stage in stages if _holds_scope(memory, stage)]
    if not stages:
        raise ScopaError(
            tr(
                "the piles cannot hold enough cards for scope of {scope}",
                scope=format_score(memory.scope),
            )
        )
    # Trust the piles that were given as whole, if any stage allows it. This comes first, so that a
    # wrong last capture is an error, and is not read as forgotten cards.
    stages = [stage for stage in stages if _agrees_with_whole_piles(memory, stage)] or stages
    stages = _with_last_taker(memory, stages)
    # Where a round opens on an empty table, that is far likelier than a scopa in the first turn.
    if stages[0].play_index == 0 and not memory.rules.table_size:
        return stages[:1]
    return stages


def can_be_captures(rules: Rules, pile: Cards) -> bool:
    """Whether a pile's values add up as captures do: to twice each taking card, or to fifteens."""
    if rules.ace_takes_all or rules.ace_takes_itself:
        return True
    if rules.capture == "fifteen":
        return total_value(pile) % 15 == 0
    return rules.opening_fifteen or total_value(pile) % 2 == 0


def stock_at(rules: Rules, play_index: int) -> int:
    """How many cards are still to be dealt."""
    deals_made = play_index // rules.plays_per_deal + 1
    return rules.plays_per_round - deals_made * rules.plays_per_deal


def _check_game(memory: Memory) -> None:
    rules = memory.rules
    if memory.totals and winners(rules, memory.totals, rounds_played=0, last_breakdown=None):
        raise ScopaError(
            tr(
                "at {score} a game to {target} is over; give the score before this round",
                score=format_score(memory.totals),
                target=rules.target,
            )
        )
    if any(memory.totals) and 1 in (rules.rounds, memory.round_number):
        raise ScopaError(tr("before the first round nobody has points; --scope gives its scope"))
    if memory.round_number is None:
        return
    if rules.rounds is None:
        raise ScopaError(tr("the round's number counts only under rules such as rounds=4"))
    if memory.round_number > rules.rounds:
        raise ScopaError(
            tr(
                "there is no round {number}: the game ends with round {last}",
                number=memory.round_number,
                last=rules.rounds,
            )
        )


def _play_indexes(memory: Memory) -> list[int]:
    """The plays that suit the hand's size, the dealer, the stock and the number of cards seen."""
    rules, held = memory.rules, memory.hand.bit_count()
    if not held:
        raise ScopaError(tr("the hand has no card to play"))
    if held > rules.hand_size:
        raise ScopaError(
            tr(
                "the hand has {held} cards, but {rules} deals {size} at a time; "
                "--rules names another game, such as scopone",
                held=held,
                rules=rules.label,
                size=rules.hand_size,
            )
        )
    indexes = [
        index for index in range(rules.plays_per_round) if rules.cards_in_hand(index) == held
    ]
    if memory.dealer is not None:
        indexes = [index for index in indexes if _dealer_at(rules, index) == memory.dealer]
    if memory.stock is not None:
        stocks = sorted({stock_at(rules, index) for index in indexes})
        if memory.stock not in stocks:
            raise ScopaError(
                tr(
                    "the stock has {sizes} cards under these rules, never {given}",
                    sizes=or_list([str(size) for size in stocks]),
                    given=memory.stock,
                )
            )
        indexes = [index for index in indexes if stock_at(rules, index) == memory.stock]

    shown = (memory.table | memory.in_piles).bit_count()
    most_shown = rules.table_size + max(indexes)
    if shown > most_shown:
        raise ScopaError(
            tr(
                "the table and the piles have {shown} cards, but at most {most} can have been "
                "shown while the hand still has {held}",
                shown=shown,
                most=most_shown,
                held=held,
            )
        )
    return [index for index in indexes if rules.table_size + index >= shown]


def _dealer_at(rules: Rules, play_index: int) -> int:
    """The dealer's seat, if seat 0 makes this play."""
    return (-play_index - 1) % rules.players


def _stages_at(memory: Memory, play_index: int) -> list[Stage]:
    """Each way to share the cards captured before this play. The weights add up to 1."""
    rules = memory.rules
    captured = rules.table_size + play_index - memory.table.bit_count()
    takers = _sides_that_can_have_captured(rules, play_index, memory.table)
    stages = []
    for sizes in _shares(captured, rules.sides):
        with_pile = tuple(side for side, size in enumerate(sizes) if size)
        if not set(with_pile) <= set(takers):
            continue
        if any(sizes[side] < _smallest_capture(rules) for side in with_pile):
            continue
        if play_index and not memory.table:
            # The play before this one cleared the table.
            clearer = rules.side_of(rules.players - 1)
            if clearer not in with_pile:
                continue
            with_pile = (clearer,)
        stages.append(Stage(play_index, sizes, with_pile, _likelihood(sizes)))
    total = sum(stage.weight for stage in stages)
    return [stage._replace(weight=stage.weight / total) for stage in stages]


def _sides_that_can_have_captured(rules: Rules, play_index: int, table: Cards) -> list[int]:
    seats = [-back % rules.players for back in range(1, min(play_index, rules.players) + 1)]
    # An opening fifteen is taken whole, so the table has only what was laid since.
    if rules.opening_fifteen and table.bit_count() <= play_index:
        dealer = _dealer_at(rules, play_index)
        leader = (dealer + 1) % rules.players
        seats.append(dealer if rules.opening_fifteen_to == "dealer" else leader)
    return [rules.side_of(seat) for seat in seats]


def _smallest_capture(rules: Rules) -> int:
    return 1 if rules.ace_takes_itself else 2


def _shares(total: int, sides: int) -> Iterator[tuple[int, ...]]:
    """
    >>> list(_shares(2, sides=2))
    [(0, 2), (1, 1), (2, 0)]
    """
    if sides == 1:
        yield (total,)
        return
    for first in range(total + 1):
        for rest in _shares(total - first, sides - 1):
            yield (first, *rest)


def _likelihood(pile_sizes: Sequence[int]) -> float:
    """A multinomial weight, as if each capture went to any side with the same chance."""
    return 1 / math.prod(math.gamma(size / _CARDS_IN_A_CAPTURE + 1) for size in pile_sizes)


def _holds_piles(memory: Memory, stage: Stage) -> bool:
    for pile, size in zip(memory.piles, stage.pile_sizes, strict=True):
        is_said_to_be_empty = pile.is_whole and not pile.cards
        if size < pile.cards.bit_count() or (size and is_said_to_be_empty):
            return False
    return True


def _holds_scope(memory: Memory, stage: Stage) -> bool:
    return all(size >= 2 * made for size, made in zip(stage.pile_sizes, memory.scope, strict=False))


def _agrees_with_whole_piles(memory: Memory, stage: Stage) -> bool:
    """Whether the stage adds no card to a pile that was given as whole."""
    return all(
        size == pile.cards.bit_count()
        for pile, size in zip(memory.piles, stage.pile_sizes, strict=True)
        if pile.is_whole
    )


def _with_last_taker(memory: Memory, stages: list[Stage]) -> list[Stage]:
    if not memory.last_takers:
        return stages
    fitting = []
    for stage in stages:
        if sides := tuple(side for side in stage.last_takers if side in memory.last_takers):
            fitting.append(stage._replace(last_takers=sides))
    if fitting:
        return fitting
    if not memory.table and any(stage.play_index for stage in stages):
        raise ScopaError(tr("the table is empty, so the player before you made the last capture"))
    raise ScopaError(tr("the side that is said to have captured last has no pile"))
