"""Why a move lost points, as data. `reasoning.py` finds a reason, and `reports/` words it."""

from dataclasses import dataclass
from enum import StrEnum

from scopa_logs.game.cards import Cards, Move


class ReasonCode(StrEnum):
    """The values are stored in archives."""

    MISSED_SCOPA = "missed-scopa"
    MISSED_SETTEBELLO = "missed-settebello"
    MISSED_SEVEN = "missed-seven"
    GAVE_SCOPA = "gave-scopa"
    GAVE_SETTEBELLO = "gave-settebello"
    GAVE_SEVEN = "gave-seven"
    LAST_CAPTURE = "last-capture"
    WRONG_CAPTURE = "wrong-capture"
    PASSED_CAPTURE = "passed-capture"
    HASTY_CAPTURE = "hasty-capture"
    WRONG_DISCARD = "wrong-discard"
    PLAYS_TO_SCORE = "plays-to-score"


@dataclass(frozen=True, kw_only=True)
class _Reason:
    code: ReasonCode
    best: Move
    # Whether seeing it took counting cards, where that can be told.
    counting: bool | None


@dataclass(frozen=True, kw_only=True)
class MissedChance(_Reason):
    """The best move makes a scopa, or wins the settebello or a seven, and this one does not."""


@dataclass(frozen=True, kw_only=True)
class Gift(_Reason):
    """The move gives the next player a better chance of a scopa, the settebello or a seven."""

    # The unseen cards that would do it.
    threats: Cards
    # The table that is left, and the chance that the next player holds one of those cards.
    table: Cards
    risk: float
    table_after_best: Cards
    risk_after_best: float


@dataclass(frozen=True, kw_only=True)
class LostLastCapture(_Reason):
    """The best move makes the round's last capture more often."""

    exact: bool
    chance: float
    chance_after_best: float


@dataclass(frozen=True, kw_only=True)
class WeakerMove(_Reason):
    """No one thing accounts for the loss."""

    # The other hand, where it can be deduced, and else 0.
    other_hand: Cards


@dataclass(frozen=True, kw_only=True)
class PlaysToScore(_Reason):
    """No error: the move gives up margin, but more often wins the game in this round."""

    wins: float
    wins_after_best: float


Reason = MissedChance | Gift | LostLastCapture | WeakerMove | PlaysToScore
