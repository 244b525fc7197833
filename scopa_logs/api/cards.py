"""Cards and moves as programs give and get them: as strings."""

from dataclasses import dataclass

from scopa_logs.game import cards
from scopa_logs.notation import moves
from scopa_logs.notation.cards.spellings import card_sets
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr


@dataclass(frozen=True)
class Move:
    """A card, and what it takes. As a string it is shorthand: `7Sx1S+6B`."""

    card: str
    take: tuple[str, ...] = ()

    def __str__(self) -> str:
        return moves.write_move(self.card, self.take)


def public_move(move: cards.Move) -> Move:
    return Move(cards.name(move.card), names_of(move.take))


def names_of(card_set: cards.Cards) -> tuple[str, ...]:
    return tuple(cards.names(card_set))


def read_move(given: Move | str) -> cards.Move:
    if not isinstance(given, Move | str):
        raise ScopaError(tr("{given} is no move, such as 7Sx3S+4B", given=repr(given)))
    typed = moves.read_move(str(given).strip())
    if typed.implied_capture:
        raise ScopaError(tr("{given} does not say what it takes", given=given))
    played, taken = card_sets([[typed.card], typed.take or []])
    return cards.Move(played, taken)
