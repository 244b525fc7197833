"""Reading, checking and writing records, and listing legal moves."""

import copy
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from scopa_logs.game import captures, cards
from scopa_logs.game.rules_spec import fewest_players, rules_for
from scopa_logs.notation import jsonl, writing
from scopa_logs.notation.reading import read_options
from scopa_logs.notation.record import ReadOptions, Unreadable
from scopa_logs.notation.sources import found
from scopa_logs.notation.spellings import read_card, split_cards
from scopa_logs.notation.tidy import Tidier
from scopa_logs.replay import game as replayed
from scopa_logs.replay.completion import events_for
from scopa_logs.replay.diagnosis import diagnose
from scopa_logs.replay.problems import BROKEN, IRREGULAR, VALID, Problem
from scopa_logs.replay.referee import replay
from scopa_logs.replay.survey import Tally, each_game, nothing, readings, workers_for
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.files import record_file

__all__ = ["Problem", "ScopaError"]

AnyPath = str | os.PathLike[str]


@dataclass(frozen=True)
class Move:
    """A card, and what it takes. As a string it is shorthand: `7Sx1S+6B`."""

    card: str
    take: tuple[str, ...] = ()

    def __str__(self) -> str:
        return writing.move_text({"card": self.card, "take": self.take})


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

    def events(self, fill: bool = False) -> list[dict[str, Any]]:
        """The canonical events; with `fill`, also the hands, scores and result."""
        return copy.deepcopy(events_for(self._whole(), "jsonl", fill))

    def _whole(self) -> replayed.Game:
        if self.status == BROKEN:
            first = self._inner.errors[-1]
            raise ScopaError(f"{first.file}:{first.line}: the game is broken: {first.message}")
        return self._inner


@dataclass(frozen=True)
class Verdict:
    games: int
    valid: int
    irregular: int
    broken: int
    problems: list[Problem]

    @property
    def ok(self) -> bool:
        """Whether there were games, and no errors. Warnings do not count."""
        return self.games > 0 and all(one.severity != "error" for one in self.problems)


def _public(game: replayed.Game) -> Game:
    sides = {player: game.rules.side_of(seat) for seat, player in enumerate(game.players)}
    whole = game.status != BROKEN
    totals = {player: game.totals[side] for player, side in sides.items()} if game.totals else {}
    winners = tuple(player for player, side in sides.items() if whole and game.winners == (side,))
    outcome = (whole and game.finished, totals if whole else {}, winners)
    return Game(
        game.id, tuple(game.players), game.rules.label, game.status, *outcome, game.problems, game
    )


def options_of(
    rules: str | None, deck: str | None, date_order: str | None, columns: Mapping[str, str] | None
) -> ReadOptions:
    return read_options(rules, deck, date_order, map("=".join, (columns or {}).items()))


def read(
    *paths: AnyPath,
    rules: str | None = None,
    deck: str | None = None,
    date_order: str | None = None,
    columns: Mapping[str, str] | None = None,
) -> Iterator[Game]:
    """Replay the games of files and folders, one at a time. Broken games are among them."""
    with found(paths) as sources:
        for game, problems in each_game(
            sources, options_of(rules, deck, date_order, columns), Tally()
        ):
            if game is None:
                raise ScopaError(f"{problems[0].file}: {problems[0].message}")
            yield _public(game)


def validate(
    *paths: AnyPath,
    rules: str | None = None,
    deck: str | None = None,
    date_order: str | None = None,
    columns: Mapping[str, str] | None = None,
    jobs: int = 1,
) -> Verdict:
    """What `scopa-logs validate` finds. With more `jobs`, a script needs a `__main__` guard."""
    tally, options = Tally(), options_of(rules, deck, date_order, columns)
    with found(paths) as sources, workers_for(sources, jobs) as mapper:
        parts = readings(sources, options, nothing, mapper)
        problems = [problem for part in parts for problem in tally.problems(part)]
    counts = tally.statuses
    return Verdict(tally.games, counts[VALID], counts[IRREGULAR], counts[BROKEN], problems)


def _plain(held: object) -> object:
    return dict(held) if isinstance(held, Mapping) else str(held)


def replay_events(events: Iterable[Mapping[str, object]], *, rules: str | None = None) -> Game:
    """Replay one game held in memory. A problem's `line` is its event's number, from 1."""
    text = "\n".join(json.dumps(event, default=_plain) for event in events).encode()
    tidier = Tidier(options_of(rules, None, None, None), lambda: None)
    records = list(jsonl.read_lines("<events>", text, 1, tidier))
    if len(records) != 1:
        raise ScopaError(f"the events hold {len(records)} games, not one")
    game = replay(records[0])
    diagnose(game)
    return _public(game)


def write(
    games: Iterable[Game],
    path: AnyPath,
    *,
    format: Literal["jsonl", "shorthand", "csv"] | None = None,
    fill: bool = False,
) -> set[str]:
    """Write games as the file's name or `format` says. Returns what that cannot hold."""
    form, lost = format or writing.format_for(Path(path)), set()
    if form not in writing.FORMATS:
        raise ScopaError(f"the formats are {', '.join(writing.FORMATS)}")
    with record_file(Path(path)) as file:
        file.write(writing.opening(form))
        for number, game in enumerate(games, 1):
            events = events_for(game._whole(), form, fill)
            lost |= writing.left_out(form, events)
            file.write(writing.write_game(form, events, number))
    return lost


def legal_moves(
    hand: str | Iterable[str], table: str | Iterable[str], rules: str = "classic"
) -> list[Move]:
    """Every legal move of a hand on a table, lowest card first."""
    try:
        held, lying = (
            [
                read_card(card, "italian")
                for card in (split_cards(given) if isinstance(given, str) else given)
            ]
            for given in (hand, table)
        )
    except Unreadable as fault:
        raise ScopaError(fault.message) from None
    if len({*held, *lying}) < len(held) + len(lying):
        raise ScopaError("a card is given twice")
    settled = rules_for(rules, fewest_players(rules))
    moves = captures.legal_moves(settled, cards.cards(held), cards.cards(lying))
    return [Move(cards.name(card), tuple(cards.names(take))) for card, take in moves]
