"""Where the referee notes one game's problems, so that one slip gives one error."""

from collections.abc import Iterable
from typing import TypedDict, Unpack

from scopa_logs.game.codes import Claim, Code
from scopa_logs.notation.problems import Fault
from scopa_logs.replay.game import Game
from scopa_logs.replay.problems import Problem
from scopa_logs.support.messages import recipe_of


class Impossible(Exception):
    """Ends the replay of a round that cannot have been played as recorded."""

    def __init__(self, problem: Problem, position: int) -> None:
        self.problem = problem
        self.position = position


class Details(TypedDict, total=False):
    """The optional fields of a `Problem`."""

    ply: int
    player: str
    hint: str | None
    table: list[str]
    legal: list[str]
    notes: list[str]


class ProblemLog:
    def __init__(self, game: Game) -> None:
        self._game = game
        # The number of the round that new problems belong to.
        self.round: int | None = None
        # The breaches of that round. They are held back, since it may yet prove impossible.
        self.pending: list[Problem] = []
        self._unknown_player_messages: set[str] = set()
        self._wrong_seating_reported = False

    def make_problem(
        self,
        position: int,
        code: Code,
        message: str,
        key: str | None = None,
        **details: Unpack[Details],
    ) -> Problem:
        """A problem with the event at `position`, or with its `key`. It is not yet noted."""
        record = self._game.record
        place = record.place(position, key)
        return Problem(
            file=record.source,
            line=place.line,
            cell=place.cell,
            code=code.value,
            message=str(message),
            recipe=recipe_of(message),
            game=self._game.id,
            round=self.round,
            **details,
        )

    def make_impossible(
        self,
        position: int,
        code: Code,
        message: str,
        key: str | None = None,
        **details: Unpack[Details],
    ) -> Impossible:
        """The same, as an exception to raise."""
        return Impossible(self.make_problem(position, code, message, key, **details), position)

    def make_unreadable(self, position: int, fault: Fault) -> Impossible:
        return self.make_impossible(position, fault.code, fault.message, fault.key, hint=fault.hint)

    def add_breach(self, breach: Problem, cause: Problem | None = None) -> None:
        """Note a breach. If it only follows from an earlier one, it becomes a note on that."""
        if cause:
            cause.notes.append(breach.as_note())
        else:
            self.pending.append(breach)

    def close_round(self) -> None:
        self._game.problems += self.pending
        self.pending = []

    def abandon_round(self, error: Problem) -> None:
        """End a round that is impossible. Its breaches may explain why, and become notes."""
        for breach in self.pending:
            error.absorb(breach)
        self.pending = []
        # A name misspelt or misplaced in `players` fails every round, and is reported only once.
        if error.code == Code.UNKNOWN_PLAYER:
            is_repeat = error.message in self._unknown_player_messages
            self._unknown_player_messages.add(error.message)
        elif error.code == Code.WRONG_TURN and error.ply and self.suggests_wrong_seating(error.ply):
            is_repeat = self._wrong_seating_reported
            self._wrong_seating_reported = True
        else:
            is_repeat = False
        if not is_repeat:
            self._game.problems.append(error)

    def suggests_wrong_seating(self, ply: int) -> bool:
        """Whether a play out of turn at this ply may mean that `players` is in the wrong order."""
        players = len(self._game.players)
        return players > 2 and ply <= players


def first_to_explain(claim: Claim, problems: Iterable[Problem]) -> Problem | None:
    """The first of `problems` from which a wrong claim of this kind may follow."""
    return next((problem for problem in problems if claim in problem.traits.explains), None)
