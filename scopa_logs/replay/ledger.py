"""The referee's notes on one game, kept so that one slip gives one error."""

from typing import Any, cast

from scopa_logs.replay.game import Game
from scopa_logs.replay.problems import Problem
from scopa_logs.support.messages import suggestion
from scopa_logs.support.text import fold, quoted


class Impossible(Exception):
    """Ends the replay of a round that cannot have been played as recorded."""

    def __init__(self, problem: Problem, at: int) -> None:
        self.problem, self.at = problem, at


class Ledger:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.events = game.record.events
        self.round: int | None = None
        # The open round's breaches. If it proves impossible they become notes on that error.
        self.breaches: list[Problem] = []
        self.seats = {name: seat for seat, name in enumerate(game.players)}
        self._causes: set[str] = set()

    def problem(self, at: int, code: str, message: str, key: str = "", **more: Any) -> Problem:
        line, cell = self.game.record.place(at, key)
        source = self.game.record.source
        return Problem(source, line, code, message, cell, self.game.id, self.round, **more)

    def impossible(
        self, at: int, code: str, message: str, key: str = "", **more: Any
    ) -> Impossible:
        return Impossible(self.problem(at, code, message, key, **more), at)

    def unreadable(self, at: int) -> Impossible:
        """The error that the reader left in place of event `at`."""
        fault = self.events[at]
        return self.impossible(
            at, fault["code"], fault["message"], fault["key"], hint=fault["hint"]
        )

    def wrong_claim(self, problem: Problem, cause: Problem | None) -> None:
        if cause:
            cause.notes.append(problem.as_note())
        else:
            self.breaches.append(problem)

    def cause_in_round(self) -> Problem | None:
        """An earlier breach of this round from which a wrong claim may follow."""
        unrelated = ("missed-redeal", "game-over")
        return next((one for one in self.breaches if one.code not in unrelated), None)

    def close_round(self) -> None:
        self.game.problems += self.breaches
        self.breaches = []

    def lose_round(self, problem: Problem) -> None:
        for breach in self.breaches:
            problem.notes += [breach.as_note(), *breach.notes]
        self.breaches = []
        # A name misspelt or misplaced in `players` would otherwise be reported in every round.
        first_turns = (problem.ply or 0) <= len(self.seats) > 2
        cause = {"unknown-player": problem.message, "wrong-turn": "seating" * first_turns}
        if cause.get(problem.code) not in self._causes:
            self.game.problems.append(problem)
        self._causes.update(filter(None, [cause.get(problem.code)]))

    def find_seat(self, name: str) -> int | None:
        folded = [fold(player) for player in self.game.players]
        return folded.index(fold(name)) if fold(name) in folded else None

    def seat(self, at: int, key: str) -> int:
        """The seat of the player that `key` of event `at` names."""
        name = self.events[at][key]
        if name in self.seats:
            return self.seats[name]
        seat = self._known(at, key, name)
        self.patch(at, key, self.game.players[seat])
        return seat

    def respelled(self, at: int, key: str) -> dict[str, Any]:
        """The mapping under `key` of event `at`, with each name as `players` spells it."""
        given, players = self.events[at][key], self.game.players
        if given.keys() <= self.seats.keys():
            return cast(dict[str, Any], given)
        mended = {players[self._known(at, key, name)]: held for name, held in given.items()}
        if len(mended) < len(given):
            raise self.impossible(at, "bad-record", f"{quoted(key)} names a player twice", key)
        self.patch(at, key, mended)
        return mended

    def patch(self, at: int, key: str, held: object) -> None:
        patches = self.game.patches
        patches[at] = {**patches.get(at, self.events[at]), key: held}

    def _known(self, at: int, key: str, name: str) -> int:
        seat = self.find_seat(name)
        if seat is None:
            hint = suggestion(name, self.game.players)
            message = f"{quoted(name)} is not in this game"
            raise self.impossible(at, "unknown-player", message, key, hint=hint)
        return seat
