"""What the search finds, as plain values that need no numba to read."""

from typing import NamedTuple

from scopa_logs.analysis.scale import INACCURACY
from scopa_logs.game.cards import Move

_TOO_CLOSE = 0.05


class Valued(NamedTuple):
    """A legal move and the round's expected final margin after it."""

    move: Move
    value: float
    se: float
    loss: float
    loss_se: float
    # The rest is measured only for the best move and a worse one that was played: how often the
    # move ends the game in a win, the error of the difference in that, how often its side makes
    # the last capture, and the margin by category.
    wins: float
    wins_se: float
    last_capture: float
    parts: list[float]


class Judgement(NamedTuple):
    # Best first.
    moves: list[Valued]
    exact: bool
    playouts: int


class Alternative(NamedTuple):
    """A legal move as the archive keeps it."""

    move: str
    value: float
    loss: float
    loss_se: float

    @property
    def is_as_good_as_best(self) -> bool:
        """Within the error of it, and no inaccuracy: a move dropped early has a wide error."""
        return self.loss <= max(2 * self.loss_se, _TOO_CLOSE) and self.loss < INACCURACY


class Decision(NamedTuple):
    """A graded play. Round, ply and seat count from 1; moves are in shorthand."""

    round: int
    ply: int
    seat: int
    played: str
    best: str
    loss: float
    loss_se: float
    exact: bool
    grade: str
    reason: str | None
    # NEXT_PLAYER stands in it for a name, which `rename` may change.
    explanation: str | None
    # Whether the harm really came, and whether seeing it took counting cards.
    punished: bool | None
    counting: bool | None
    # The loss over cards, coins, settebello, primiera, extras and scope.
    parts: list[float]
    alternatives: list[Alternative]

    @property
    def points_lost(self) -> float:
        return 0.0 if self.reason == PLAYS_TO_SCORE else self.loss


class Hint(NamedTuple):
    """A legal move of the player to move. `loss` is against the best one."""

    game_id: str | None
    player: str
    move: str
    card: str
    take: list[str]
    value: float
    se: float
    exact: bool
    loss: float
    loss_se: float


class Grading(NamedTuple):
    """A game's decisions, and how many plays were skipped for each cause."""

    decisions: list[Decision]
    skipped: dict[str, int]


NEXT_PLAYER = "{next}"
PLAYS_TO_SCORE = "plays-to-score"
CATEGORIES = ("cards", "coins", "settebello", "primiera", "extras", "scope")
# Each reason, as the habit that it is in a player who repeats it.
HABITS = {
    "missed-scopa": "Passing up a scopa",
    "gave-scopa": "Leaving a table that can be swept",
    "missed-settebello": "Passing up the settebello",
    "gave-settebello": "Exposing the settebello",
    "missed-seven": "Passing up a seven",
    "gave-seven": "Leaving a seven to be taken",
    "last-capture": "Losing the last capture",
    "wrong-capture": "Choosing the weaker capture",
    "passed-capture": "Laying down when a capture is better",
    "hasty-capture": "Capturing when it is better to wait",
    "wrong-discard": "Laying down the wrong card",
    PLAYS_TO_SCORE: "Giving up margin to win the game",
}
