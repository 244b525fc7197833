"""What a hint says, as plain values that need no numba to read."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from scopa_logs.analysis.verdicts import Estimate
from scopa_logs.game.cards import Cards


class ObservationCode(StrEnum):
    """What can be said of a move. `hint` exports the values."""

    # What it wins.
    SCOPA = "scopa"
    CLEARS_WITHOUT_SCOPA = "clears-without-scopa"
    TAKES_SETTEBELLO = "takes-settebello"
    BRINGS_SETTEBELLO_HOME = "brings-settebello-home"
    SECURES_AWARD = "secures-award"
    ADDS_POINTS = "adds-points"
    WINS_CARDS = "wins-cards"
    TAKES_LEFTOVERS = "takes-leftovers"
    TAKES_NOTHING = "takes-nothing"
    # What another move would have won.
    PASSES_UP_SCOPA = "passes-up-scopa"
    PASSES_UP_SETTEBELLO = "passes-up-settebello"
    # What it leaves to the next player.
    LEAVES_SWEEP = "leaves-sweep"
    SWEEPERS_ARE_GONE = "sweepers-are-gone"
    LEAVES_NO_SWEEP = "leaves-no-sweep"
    LEAVES_SETTEBELLO = "leaves-settebello"
    LEAVES_SEVEN = "leaves-seven"
    LAYS_OPEN_CARD = "lays-open-card"
    LAYS_SAFE_CARD = "lays-safe-card"
    LEAVES_NO_CAPTURE = "leaves-no-capture"
    # What it prepares.
    KEEPS_TAKER = "keeps-taker"
    UNPAIRS = "unpairs"
    PAIRS_AGAIN = "pairs-again"


class Whereabouts(Enum):
    """What the mover knows of some cards that are not in sight."""

    # The piles are not all remembered, so they may lie there.
    PERHAPS_OUT = auto()
    # In another hand, or in the stock.
    OUT = auto()
    # The next player holds at least one of them, or all of them.
    ONE_HELD = auto()
    ALL_HELD = auto()


class Observation(NamedTuple):
    """Something that a hint says of a move's aftermath, whatever the search makes of it."""

    code: ObservationCode
    # The cards that it is about: those won or kept, or those with which the next player can reply.
    cards: Cards = 0
    # For cards with which the next player can reply.
    whereabouts: Whereabouts | None = None
    # The name of an award, and the points that the move adds to it.
    award: str = ""
    points: int = 0


class Gap(StrEnum):
    """What a remembered position leaves open, and is sampled. `hint` exports the values."""

    PILES = "piles"
    TURN = "turn"
    LAST_CAPTURE = "last-capture"


class Hint(NamedTuple):
    """A legal move of the player to move. A remembered position has no game and no player."""

    game_id: str | None
    player: str | None
    move: str
    card: str
    take: list[str]
    # In points. The loss is against the move with the best margin.
    value: float
    se: float
    exact: bool
    loss: float
    loss_se: float
    observations: tuple[Observation, ...] = ()
    # Of winning the game, from 0 to 1. Only near its end.
    chance: Estimate | None = None
    gaps: tuple[Gap, ...] = ()


class NoHint(Enum):
    """Why an unfinished game gets no hint."""

    NO_ROUND = auto()
    UNKNOWN_HAND = auto()
    TOO_MANY_MOVES = auto()
