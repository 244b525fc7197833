"""Why a move lost points, as data. `reasons/` finds a reason, and `reports/` words it.

Archives store the facts under their own names and those of their fields. So a released fact may
gain a field with a default, but is never renamed. A move in a fact is in shorthand.
"""

from enum import StrEnum
from typing import NamedTuple

from scopa_logs.game.cards import Cards


class ReasonCode(StrEnum):
    """The values are stored in archives, and docs/reasons.md gives their meanings."""

    MISSED_SCOPA = "missed-scopa"
    MISSED_SETTEBELLO = "missed-settebello"
    MISSED_SEVEN = "missed-seven"
    MISSED_PRIMIERA = "missed-primiera"
    MISSED_COINS = "missed-coins"
    MISSED_CARDS = "missed-cards"
    MISSED_EXTRA = "missed-extra"
    GAVE_SCOPA = "gave-scopa"
    GAVE_SETTEBELLO = "gave-settebello"
    GAVE_SEVEN = "gave-seven"
    GAVE_PRIMIERA = "gave-primiera"
    GAVE_COINS = "gave-coins"
    GAVE_CARDS = "gave-cards"
    GAVE_EXTRA = "gave-extra"
    MISSED_SETUP = "missed-setup"
    GAVE_SETUP = "gave-setup"
    SPENT_CARD = "spent-card"
    SPARIGLIO = "spariglio"
    LAST_CAPTURE = "last-capture"
    MISPLAYED_ENDING = "misplayed-ending"
    # Where the lowest total wins.
    TOOK_POINTS = "took-points"
    MISSED_HANDOVER = "missed-handover"
    LATER_POINTS = "later-points"
    # No cause was found.
    WRONG_CAPTURE = "wrong-capture"
    PASSED_CAPTURE = "passed-capture"
    HASTY_CAPTURE = "hasty-capture"
    WRONG_DISCARD = "wrong-discard"
    # No error.


GENERIC_CODES = (
    ReasonCode.WRONG_CAPTURE,
    ReasonCode.PASSED_CAPTURE,
    ReasonCode.HASTY_CAPTURE,
    ReasonCode.WRONG_DISCARD,
)


class PassedScopa(NamedTuple):
    """A scopa was there, and the move did not make it."""

    sweep: str


class Winnings(NamedTuple):
    """Of the cards that count for an award, what each move wins at once."""

    award: str
    by_played: Cards
    by_best: Cards


class Clincher(NamedTuple):
    """A move's winnings make sure of an award (`points` is 0), or add `points` to it."""

    award: str
    points: int


class Opening(NamedTuple):
    """The next player is likelier to win something after `move` than after the other move."""

    award: str
    # The played move, or the best where the lowest total wins.
    move: str
    # The cards on the table that are at risk: all of them for a scopa, and none if the card that
    # counts is the one that captures. A capture can take `at_once` of them.
    exposed: Cards
    at_once: int
    # The cards that would do it and are unseen, and whether the next player has them all.
    takers: Cards
    all_held: bool
    # That the next player holds one, and the same after the other move.
    chance: float
    other_chance: float
    # Only in earlier grades: the chances are instead how often the reply came in the search.
    as_searched: bool = False


class Setup(NamedTuple):
    """A move leaves a capture for a card that the mover keeps."""

    award: str
    # The best move, or the played one where the lowest total wins.
    move: str
    capture: str
    # What that capture wins of the cards that count.
    prize: Cards


class FollowUp(NamedTuple):
    """After the next player's capture, the player who follows can win something."""

    award: str
    # The best move, or the played one if `follower` is a rival. Swapped if the lowest total wins.
    move: str
    # The value of the next player's card, what it takes, and how often it came in the search.
    reply: int
    take: Cards
    chance: float
    # What is then to be won of the cards that count, and the cards that win it.
    prize: Cards
    takers: Cards
    # Whose those are, as a value of Follower.
    follower: str


class Follower(StrEnum):
    """Who plays after the next player."""

    # With cards that are in hand, or with those of a new deal.
    MOVER = "mover"
    MOVER_AFTER_DEAL = "mover-after-deal"
    PARTNER = "partner"
    RIVAL = "rival"


class Bait(NamedTuple):
    """If the next player lays one of these cards, the player who follows can win something."""

    award: str
    # The best move, or the played one if `follower` is a rival. Swapped if the lowest total wins.
    move: str
    laid: Cards
    # Whether those are all the unseen cards of their values.
    is_any_suit: bool
    takers: Cards
    follower: str


class Parting(NamedTuple):
    """One move lays a card that counts for an award, and the other keeps it in hand."""

    award: str
    # The move that lays it: as in Opening.
    move: str
    card: Cards


class Reserve(NamedTuple):
    """The best move keeps a card that can take some of those that count, and are still to come."""

    award: str
    card: Cards
    # The cards that it could take.
    prey: Cards


class SpentAce(NamedTuple):
    """Where an ace takes the whole table: the played move uses one up, and the best keeps it."""

    card: Cards


class Pairs(NamedTuple):
    """Spariglio. The dealer's side gains by pairs, and the others by values that are unpaired."""

    # The values that the played move turns the wrong way, and those that the best move turns the
    # right way, as all four cards of each.
    spoilt: Cards
    mended: Cards
    is_dealers_side: bool
    # As in LastCapture.
    chance: float
    chance_after_best: float


class LastCapture(NamedTuple):
    """How often the mover's side makes the round's last capture."""

    chance: float
    chance_after_best: float


class Ending(NamedTuple):
    """The rest of the round with best play, from each move on, where both hands are known."""

    other_hand: Cards
    after_played: list[str]
    after_best: list[str]


class Outcome(NamedTuple):
    """With best play after each move: the award's cards won by this side, and by a rival."""

    award: str
    after_played: list[int]
    after_best: list[int]


class OtherHand(NamedTuple):
    """The next player's hand, where it can be deduced."""

    cards: Cards


class Race(NamedTuple):
    """How the cards that count for an award are shared before the move."""

    award: str
    own: int
    # Of the rival side that has most.
    rival: int
    to_come: int
    sides: int


class Napola(NamedTuple):
    """Who has which of the napola's first three coins before the move."""

    own: Cards
    rivals: Cards


class Reply(NamedTuple):
    """Only in earlier grades: the next player's likeliest capture after the played move."""

    value: int
    take: Cards
    chance: float


class Cost(NamedTuple):
    """The loss in points, by award. A gain is negative."""

    by_award: dict[str, float]


class WeakerMove(NamedTuple):
    """No cause was found. `code` is one of the GENERIC_CODES."""

    code: str


class PlaysToScore(NamedTuple):
    """No error: the move gives up margin, but more often wins the game in this round."""

    wins: float
    wins_after_best: float


class Chances(NamedTuple):
    """How often the mover's side wins the game, where that is what the grade follows."""

    chance: float
    chance_after_best: float
    # Whether the best move scores no more in this round on average.
    gives_up_points: bool


class Unsure(NamedTuple):
    """The loss is within the judge's error."""


class Untested(NamedTuple):
    """The judge prefers another move, under rules for which no benchmark shows it to be fair."""


Fact = (
    PassedScopa | Winnings | Clincher | Opening | Setup | FollowUp | Bait | Parting | Reserve
    | Pairs | LastCapture | Ending | Outcome | OtherHand | Race | Napola | Reply | Cost
    | SpentAce | WeakerMove | PlaysToScore | Chances | Unsure | Untested
)  # fmt: skip


class Reason(NamedTuple):
    # None for an unclear move.
    code: ReasonCode | None
    # In the order in which they are told.
    facts: list[Fact]
    # Whether seeing it took counting cards, where that can be told.
    counting: bool | None = None
