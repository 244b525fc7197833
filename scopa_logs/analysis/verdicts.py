"""What the search finds, as plain values that need no numba to read.

A move's *value* is the round's expected final margin after it, and its *loss* is the highest
value less its own. Its *cost* is what its grade is read from: its loss, or near the end of a game
the chance of winning that it gives up, in points at a level score. The *best* move costs least.
A field that ends in `se` is a standard error.
"""

from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from scopa_logs.analysis.facts import Fact
from scopa_logs.analysis.scale import INACCURACY
from scopa_logs.game.cards import Move

# In points.
_NEGLIGIBLE_LOSS = 0.05


class Estimate(NamedTuple):
    """A move's margin or its chance of winning, and how far that is behind the highest."""

    value: float
    se: float
    loss: float
    loss_se: float


class MoveValue(NamedTuple):
    """A legal move, as the judge values it."""

    move: Move
    value: float
    value_se: float
    loss: float
    loss_se: float
    # Of winning the game, from 0 to 1. None where there is no game left to win.
    chance: Estimate | None
    cost: float
    cost_se: float
    # On how many sampled deals it was played out.
    deals: int

    # How often the mover's side makes the last capture.
    last_capture: float
    # The margin in each of `awards.CATEGORIES`.
    parts: list[float]
    # The same in each extra that is played, in the order of counting, and then zeros.
    extra_parts: list[float]
    # By card value, from 1 to 10: how often the next player replies by capturing with it.
    replies: list[float]

    @property
    def margin(self) -> Estimate:
        return Estimate(self.value, self.value_se, self.loss, self.loss_se)


class Judgement(NamedTuple):
    # Best first.
    moves: list[MoveValue]
    # Whether the values are free of sampling error.
    exact: bool

    @property
    def best(self) -> MoveValue:
        return self.moves[0]


class Alternative(NamedTuple):
    """A legal move, as the archive keeps it."""

    move: str
    value: float
    loss: float
    loss_se: float
    # As in `Decision`.
    win_chance: float | None
    cost: float
    cost_se: float

    @property
    def is_as_good_as_best(self) -> bool:
        """Within the error of it, and no inaccuracy: a move dropped early has a wide error."""
        return self.cost <= max(2 * self.cost_se, _NEGLIGIBLE_LOSS) and self.cost < INACCURACY


class Decision(NamedTuple):
    """A graded play, as the archive keeps it. Round, ply and seat count from 1."""

    round: int
    ply: int
    seat: int
    # In shorthand.
    played: str
    best: str
    loss: float
    loss_se: float
    exact: bool
    grade: str
    # The value of a ReasonCode. An archive graded by a later release may hold others.
    reason: str | None
    # The reason in words, which `reports/words/reasons.py` adds. NEXT_PLAYER stands in it for a
    # name, which `rename` may change.
    explanation: str | None
    # Whether the harm really came.
    punished: bool | None
    # Whether seeing it took counting cards.
    counting: bool | None
    # The loss in each of `awards.CATEGORIES`.
    parts: list[float]
    # Every legal move, best first.
    alternatives: list[Alternative]
    # The lesser of the loss and the cost, or 0 for a move that is unclear.
    points_lost: float
    # From which the explanation is worded anew when it is shown. Earlier releases stored none.
    facts: list[Fact] | None
    # The chance, from 0 to 1, that the mover's side wins the game after the played move. None in
    # earlier releases' grades, in a game of one round, and once the game is decided.
    win_chance: float | None
    # The highest chance among the legal moves, less `win_chance`.
    win_chance_loss: float | None
    # Whether the grade follows the chance, and not the margin.
    by_chance: bool
    cost: float


class NoGrade(Enum):
    """Why a play gets no grade."""

    BREACH = auto()
    UNKNOWN_HAND = auto()
    FORCED = auto()
    TOO_MANY_MOVES = auto()


class Grading(NamedTuple):
    """A game's graded plays, without their explanations, and how many others got no grade."""

    decisions: list[Decision]
    skipped: Counter[NoGrade]


NEXT_PLAYER = "{next}"
