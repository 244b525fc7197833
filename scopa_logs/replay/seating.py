"""From the names in events to seats. A name may be spelled otherwise than in `players`."""

from collections.abc import Mapping
from typing import TypeVar

from scopa_logs.game.codes import Code
from scopa_logs.notation.problems import unknown_player
from scopa_logs.replay.problem_log import ProblemLog
from scopa_logs.support.messages import tr
from scopa_logs.support.text import fold, quoted

Value = TypeVar("Value")


class Seating:
    """`position` and `key` say where a name was written, for the error if it is unknown."""

    def __init__(self, players: list[str], log: ProblemLog) -> None:
        self._players = players
        self._names = set(players)
        self._log = log
        self.seats = {name: seat for seat, name in enumerate(players)}

    def find(self, name: str) -> int | None:
        if name in self.seats:
            return self.seats[name]
        folded = [fold(player) for player in self._players]
        return folded.index(fold(name)) if fold(name) in folded else None

    def seat(self, name: str, position: int, key: str) -> int:
        seat = self.find(name)
        if seat is None:
            raise self._log.make_unreadable(
                position, unknown_player(name, self._players, key).as_fault()
            )
        return seat

    def is_exact(self, by_name: Mapping[str, object]) -> bool:
        """Whether every name is spelled as in `players`."""
        return self._names.issuperset(by_name)

    def respelled(self, by_name: Mapping[str, Value], position: int, key: str) -> dict[str, Value]:
        """The same mapping, with each name as `players` spells it."""
        respelled = {
            self._players[self.seat(name, position, key)]: value for name, value in by_name.items()
        }
        if len(respelled) < len(by_name):
            message = tr("{key} names a player twice", key=quoted(key))
            raise self._log.make_impossible(position, Code.BAD_RECORD, message, key)
        return respelled
