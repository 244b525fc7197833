"""Replaying every game of many files, on every core, with results in the order of the files."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

from scopa_logs.notation.reading import Part, parts_of, records_in
from scopa_logs.notation.record import NotARecord, ReadOptions, Unreadable
from scopa_logs.notation.sources import Source
from scopa_logs.replay.diagnosis import diagnose
from scopa_logs.replay.game import Game
from scopa_logs.replay.identity import fingerprint, line_up, made_id
from scopa_logs.replay.problems import BROKEN, Problem
from scopa_logs.replay.referee import replay
from scopa_logs.support.parallel import Mapper, cores, processes, without_collection

Kept = TypeVar("Kept")

_BATCH_BYTES = 1 << 19
# Below this much input, starting workers costs more than it saves.
_WORKERS_FROM_BYTES = 4 << 20


class Outcome(NamedTuple, Generic[Kept]):
    """What is left of a game once it is replayed. `kept` is whatever the caller asked for."""

    id: str | None
    line: int
    status: str
    problems: list[Problem]
    # For a game without an id: its digest and line-up.
    content: tuple[str, str] | None
    # Whether it has so many plays that an equal game can be no coincidence.
    distinctive: bool
    kept: Kept


class Reading(NamedTuple, Generic[Kept]):
    """The games of one part of a file, or why the file has none."""

    source: Source
    weight: int
    outcomes: list[Outcome[Kept]]
    refusal: Unreadable | None


def workers_for(sources: Sequence[Source], jobs: int | None) -> AbstractContextManager[Mapper]:
    """The `mapper` for `readings`. Small input starts no workers."""
    # Other formats, and gzip, hold more games to the byte.
    size = sum(one.size * (1 if one.name.lower().endswith(".jsonl") else 8) for one in sources)
    return processes(1 if size < _WORKERS_FROM_BYTES else jobs or cores())


def readings(
    sources: Sequence[Source],
    options: ReadOptions,
    keep: Callable[[Game], Kept],
    mapper: Mapper = map,
) -> Iterator[Reading[Kept]]:
    parts = (part for source in sources for part in parts_of(source, options))
    return chain.from_iterable(mapper(partial(_read_batch, options, keep), _batches(parts)))


def _batches(parts: Iterable[Part]) -> Iterator[list[Part]]:
    batch, weight = [], 0
    for part in parts:
        batch.append(part)
        weight += part.weight
        if weight >= _BATCH_BYTES:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch


@without_collection()
def _read_batch(
    options: ReadOptions, keep: Callable[[Game], Kept], parts: list[Part]
) -> list[Reading[Kept]]:
    read = []
    for part in parts:
        outcomes, refusal = [], None
        try:
            for record in records_in(part, options):
                outcomes.append(_outcome(replay(record), keep))
        except Unreadable as fault:
            refusal = fault
        read.append(Reading(part.source, part.weight, outcomes, refusal))
    return read


def _outcome(game: Game, keep: Callable[[Game], Kept]) -> Outcome[Kept]:
    if game.problems:
        diagnose(game)
    status, content, stem = game.status, None, None
    if game.id is None and status != BROKEN:
        digest, stem = fingerprint(game)
        content = digest, line_up(game.players)
    line = game.record.lines[0]
    return Outcome(game.id, line, status, game.problems, content, bool(stem), keep(game))


def nothing(game: Game) -> None:
    """Keeps nothing of a game."""


@dataclass
class Tally:
    """The running count of a survey. It names the games without ids as they go by."""

    statuses: Counter[str] = field(default_factory=Counter)
    codes: Counter[str] = field(default_factory=Counter)
    settings: Counter[str] = field(default_factory=Counter)
    errors: int = 0
    warnings: int = 0
    unreadable: int = 0
    passed_over: list[tuple[str, str]] = field(default_factory=list)
    _source: Source | None = None
    _copies: Counter[tuple[str, str]] = field(default_factory=Counter)
    _seen: dict[object, tuple[str, int]] = field(default_factory=dict)

    @property
    def games(self) -> int:
        return self.statuses.total()

    def take(self, reading: Reading[Kept]) -> Iterator[Outcome[Kept]]:
        """Count a reading's games, and yield each with its id settled."""
        source = reading.source
        if source != self._source:
            self._source, self._copies = source, Counter()
        for outcome in reading.outcomes:
            if outcome.content:
                self._copies[outcome.content] += 1
                outcome = outcome._replace(
                    id=made_id(*outcome.content, self._copies[outcome.content])
                )
                for problem in outcome.problems:
                    problem.game = outcome.id
            if outcome.id is not None:
                here = source.name, outcome.line
                one_of_a_kind = outcome.content and outcome.distinctive
                first = self._seen.setdefault(
                    outcome.content if one_of_a_kind else outcome.id, here
                )
                if first is not here:
                    what = "this game" if outcome.content else "this id"
                    message = f"{what} also stands at {first[0]}:{first[1]}"
                    repeat = Problem(*here, "duplicate-game", message, game=outcome.id)
                    outcome.problems.insert(0, repeat)
            self.statuses[outcome.status] += 1
            self._count(outcome.problems)
            yield outcome

    def refusal(self, reading: Reading[Kept]) -> list[Problem]:
        """The error of a file that could not be read, unless it may be passed over."""
        source, fault = reading.source, reading.refusal
        if fault is None:
            return []
        if isinstance(fault, NotARecord) and not source.named:
            self.passed_over.append((source.name, fault.message))
            return []
        problems = [Problem(source.name, None, fault.code, fault.message, hint=fault.hint)]
        self._count(problems)
        self.unreadable += 1
        return problems

    def problems(self, reading: Reading[Kept]) -> list[Problem]:
        """Count a reading, and return all its problems."""
        found = [problem for outcome in self.take(reading) for problem in outcome.problems]
        return found + self.refusal(reading)

    def _count(self, problems: list[Problem]) -> None:
        for problem in problems:
            self.codes[problem.code] += 1
            self.errors += problem.severity == "error"
            self.warnings += problem.severity == "warning"
            if problem.setting:
                self.settings[problem.setting] += 1


def each_game(
    sources: Sequence[Source], options: ReadOptions, tally: Tally
) -> Iterator[tuple[Game | None, list[Problem]]]:
    """Each game whole, with its problems; or None, with the error of a file that has none."""
    for reading in readings(sources, options, lambda game: game):
        for outcome in tally.take(reading):
            outcome.kept.id = outcome.id
            yield outcome.kept, outcome.problems
        if problems := tally.refusal(reading):
            yield None, problems
