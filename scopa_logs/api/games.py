"""A replayed game, its rounds and their positions."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from scopa_logs.api.cards import Move, public_move
from scopa_logs.api.positions import Position
from scopa_logs.game.view import view_of
from scopa_logs.notation.formats import jsonl
from scopa_logs.replay import game as replayed
from scopa_logs.replay.game import events_for
from scopa_logs.replay.problems import BROKEN, Problem
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr


@dataclass(frozen=True)
class Round:
    """A round of a game, as far as its record goes."""

    # From 1.
    number: int
    # None for a round that has neither plays nor a named dealer.
    dealer: str | None
    # By player, partners alike. Empty until the round is over.
    points: dict[str, int]
    moves: tuple[Move, ...]
    _inner: replayed.PlayedRound = field(repr=False, compare=False)

    def positions(self) -> Iterator[Position]:
        """The position before each move, and then the one after the last."""
        played = self._inner
        if played.state is None:
            return
        mover_hands = played.hands()
        for view, _ in played.turns():
            yield Position._of(view, played.hands_before(view.play_index, mover_hands))
        yield Position._of(view_of(played.state, 0, played.totals_before), played.hands_left)


@dataclass(frozen=True)
class Game:
    """A replayed game. `totals` and `winners` name every player, partners alike."""

    id: str | None
    players: tuple[str, ...]
    rules: str
    status: str
    finished: bool
    totals: dict[str, int]
    # Empty while it is undecided, and in a draw.
    winners: tuple[str, ...]
    problems: list[Problem]
    _inner: replayed.Game = field(repr=False, compare=False)

    @property
    def rounds(self) -> list[Round]:
        game = self._unbroken()
        return [_public_round(game, played) for played in game.rounds]

    def positions(self) -> Iterator[Position]:
        """Those of every round in turn."""
        for played in self.rounds:
            yield from played.positions()

    def events(self, fill: bool = False) -> list[dict[str, Any]]:
        """The canonical events; with `fill`, also the hands, scores and result."""
        events = events_for(self._unbroken(), jsonl.FORMAT, fill)
        return [copy.deepcopy(dict(event)) for event in events]

    def _unbroken(self) -> replayed.Game:
        if error := self._inner.first_impossible:
            raise ScopaError(
                tr(
                    "{file}:{line}: the game is broken: {problem}",
                    file=error.file,
                    line=error.line,
                    problem=error.message,
                )
            )
        return self._inner


def public_game(game: replayed.Game) -> Game:
    # What a broken game has of an outcome cannot be trusted.
    has_outcome = game.status != BROKEN
    winners = [
        player
        for seat, player in enumerate(game.players)
        if has_outcome and game.winners == (game.rules.side_of(seat),)
    ]
    return Game(
        id=game.id,
        players=tuple(game.players),
        rules=game.rules.label,
        status=game.status,
        finished=has_outcome and game.finished,
        totals=_by_player(game, game.totals) if has_outcome else {},
        winners=tuple(winners),
        problems=game.problems,
        _inner=game,
    )


def _public_round(game: replayed.Game, played: replayed.PlayedRound) -> Round:
    plays = played.state.plays if played.state else []
    return Round(
        number=played.number,
        dealer=game.players[played.dealer] if played.state or played.dealer_is_named else None,
        points=_by_player(game, played.points),
        moves=tuple(public_move(play.move) for play in plays),
        _inner=played,
    )


def _by_player(game: replayed.Game, by_side: list[int] | None) -> dict[str, int]:
    if not by_side:
        return {}
    return {player: by_side[game.rules.side_of(seat)] for seat, player in enumerate(game.players)}
