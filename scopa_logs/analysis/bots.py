"""Players for `simulate`. Each sees only its seat's view."""

from collections.abc import Callable
from random import Random

from scopa_logs.analysis.scale import EFFORTS, MOST_CHOICES
from scopa_logs.game.cards import COINS, DECK, OF_VALUE, SETTEBELLO, Cards, Move
from scopa_logs.game.view import View

Bot = Callable[[View, Random], Move]

_WORTH = (
    *((DECK, 10), (COINS, 10), (SETTEBELLO, 90)),
    *((OF_VALUE[value], bonus) for value, bonus in ((7, 22), (6, 9), (1, 5), (5, 2))),
)
_SWEEP = 110
_LAPSES = 0.25


def _worth(cards: Cards) -> int:
    return sum(bonus * (cards & kind).bit_count() for kind, bonus in _WORTH)


def random_bot(view: View, dice: Random) -> Move:
    """Each legal card and capture is equally likely."""
    return dice.choice(view.legal_moves())


def greedy_bot(view: View, dice: Random) -> Move:
    """Takes the capture worth most, or else lays its cheapest card."""

    def appeal(move: Move) -> int:
        if not move.take:
            return -_worth(move.card)
        return _worth(move.card | move.take) + _SWEEP * (move.take == view.table)

    moves = view.legal_moves()
    return max(moves, key=appeal) if len(moves) > 1 else moves[0]


def search_bot(view: View, dice: Random) -> Move:
    """Plays the judge's best move, at standard effort."""
    from scopa_logs.analysis.judge import Judge

    moves = view.legal_moves()
    if not 1 < len(moves) <= MOST_CHOICES:
        return greedy_bot(view, dice)
    return Judge(EFFORTS["standard"], dice.getrandbits(32)).value(view, moves).moves[0].move


def distracted_bot(view: View, dice: Random) -> Move:
    """Searches, but makes one play in four at random."""
    return (random_bot if dice.random() < _LAPSES else search_bot)(view, dice)


BOTS: dict[str, Bot] = {
    "random": random_bot,
    "greedy": greedy_bot,
    "distracted": distracted_bot,
    "search": search_bot,
}
SEARCHING = frozenset(["distracted", "search"])
