"""Filling in what a player does not remember, to make positions that the judge can value."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from scopa_logs.analysis.hints.advice import Gap
from scopa_logs.analysis.hints.memory import Memory, Stage, can_be_captures, stages_of
from scopa_logs.game.cards import Cards, each_card
from scopa_logs.game.view import View

# In Escoba one draw in fifteen adds up. A pile that lacks a card or two may never do so.
_DRAWS_FOR_A_PILE = 60


class Recollection(NamedTuple):
    """A memory that is possible, with the stages of the round that fit it."""

    memory: Memory
    stages: list[Stage]

    @property
    def play_indexes(self) -> list[int]:
        return sorted({stage.play_index for stage in self.stages})

    @property
    def whole_sides(self) -> list[int]:
        """The sides whose piles are known to the last card."""
        return [
            side
            for side, pile in enumerate(self.memory.piles)
            if all(stage.pile_sizes[side] == pile.cards.bit_count() for stage in self.stages)
        ]

    @property
    def gaps(self) -> tuple[Gap, ...]:
        """What has to be sampled, besides the other hands and the stock."""
        rules = self.memory.rules
        gaps = []
        if len(self.whole_sides) < rules.sides:
            gaps.append(Gap.PILES)
        if len(self.play_indexes) > 1:
            gaps.append(Gap.TURN)
        last_takers = {side for stage in self.stages for side in stage.last_takers}
        if len(last_takers) > 1 and rules.leftovers == "last":
            gaps.append(Gap.LAST_CAPTURE)
        return tuple(gaps)

    @property
    def remembered_view(self) -> View:
        """With only the remembered cards in the piles, at the earliest play that fits."""
        piles = [pile.cards for pile in self.memory.piles]
        return self._view(self.play_indexes[0], piles, last_taker=None)

    def every_view(self) -> list[View]:
        """Where the piles are whole: one for each side that may have captured last."""
        (stage,) = self.stages
        last_takers = stage.last_takers if Gap.LAST_CAPTURE in self.gaps else stage.last_takers[:1]
        return [self.remembered_view._replace(last_taker=side) for side in last_takers or [None]]

    def sample_views(self, count: int, rng: Random) -> list[View]:
        views = []
        for stage in rng.choices(self.stages, [stage.weight for stage in self.stages], k=count):
            last_taker = rng.choice(stage.last_takers) if stage.last_takers else None
            views.append(self._view(stage.play_index, self._fill_piles(stage, rng), last_taker))
        return views

    def _fill_piles(self, stage: Stage, rng: Random) -> list[Cards]:
        memory = self.memory
        unplaced = memory.unplaced
        piles = []
        for remembered, size in zip(memory.piles, stage.pile_sizes, strict=True):
            candidates = list(each_card(unplaced))
            missing = size - remembered.cards.bit_count()
            for _ in range(_DRAWS_FOR_A_PILE):
                pile = remembered.cards | sum(rng.sample(candidates, missing))
                if not missing or can_be_captures(memory.rules, pile):
                    break
            piles.append(pile)
            unplaced &= ~pile
        return piles

    def _view(self, play_index: int, piles: Sequence[Cards], last_taker: int | None) -> View:
        memory = self.memory
        nothing = (0,) * memory.rules.sides
        return View(
            rules=memory.rules,
            seat=0,
            hand=memory.hand,
            table=memory.table,
            piles=tuple(piles),
            scope=memory.scope or nothing,
            last_taker=last_taker,
            play_index=play_index,
            plays=(),
            totals=memory.totals or nothing,
        )


def recollect(memory: Memory) -> Recollection:
    """Raises a ScopaError if the position is impossible."""
    return Recollection(memory, stages_of(memory))
