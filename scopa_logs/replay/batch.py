"""Replaying every game of many files, on every core, with results in the order of the files."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from scopa_logs.notation.formats import jsonl
from scopa_logs.notation.input.file import InputFile
from scopa_logs.notation.input.notes import Notes, Topic
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.input.parts import Part, batches
from scopa_logs.notation.input.sources import Source
from scopa_logs.notation.problems import UNKNOWN_COLUMNS_KEY, Fault, Unreadable
from scopa_logs.notation.reading import parts_of
from scopa_logs.replay.diagnosis.hints import diagnose
from scopa_logs.replay.diagnosis.settings import CandidateSetting
from scopa_logs.replay.game import Game
from scopa_logs.replay.identity import ContentKey, Occasion, fingerprint, occasion_of, seating_key
from scopa_logs.replay.problems import BROKEN, Problem
from scopa_logs.replay.proposal import hint_for
from scopa_logs.replay.referee import replay
from scopa_logs.support.parallel import Mapper, cores, garbage_collection_paused, processes

# The type of what the caller takes from each game: None for `validate`, its rows for `load`.
# A whole `Game` would be costly to send back from a worker.
Extract = TypeVar("Extract")

# Below this much JSON Lines, starting workers costs more than it saves.
_WORKERS_FROM_BYTES = 4 << 20
# Other formats, and gzip, hold about this many times as many games to the byte.
_DENSER = 8


@dataclass(slots=True)
class GameSummary(Generic[Extract]):
    """What is left of a game once it is replayed."""

    id: str | None
    line: int
    status: str
    problems: list[Problem]
    extract: Extract
    # The rule settings that would clear its errors.
    candidates: list[CandidateSetting]
    event: str | None = None
    # Only for a game that has no id, and is not broken.
    content: ContentKey | None = None
    # Whether that game has so many plays that an equal one can be no coincidence.
    is_distinctive: bool = False
    # Only for such a game that has too few plays for that.
    occasion: Occasion | None = None


@dataclass
class ReplayedPart(Generic[Extract]):
    source: Source
    # As `Part.size`.
    size: int
    games: list[GameSummary[Extract]]
    # Why the file could be read no further, if it could not.
    error: Unreadable | None
    notes: Notes


def workers_for(sources: Sequence[Source], jobs: int | None) -> AbstractContextManager[Mapper]:
    """The `mapper` for `replay_files`. Small input starts no workers."""
    size = 0
    for source in sources:
        is_jsonl = source.name.lower().endswith(jsonl.FORMAT.suffixes)
        size += source.size if is_jsonl else source.size * _DENSER
    if size < _WORKERS_FROM_BYTES:
        return processes(1)
    return processes(jobs or cores())


def replay_files(
    sources: Sequence[Source],
    options: ReadOptions,
    extract: Callable[[Game], Extract],
    mapper: Mapper = map,
) -> Iterator[ReplayedPart[Extract]]:
    """Replay and diagnose every game. `extract` runs in the worker, on each game."""
    return replay_parts(all_parts(sources, options), extract, mapper)


def all_parts(sources: Sequence[Source], options: ReadOptions) -> Iterator[Part]:
    for source in sources:
        yield from parts_of(source, options)


def replay_parts(
    parts: Iterable[Part], extract: Callable[[Game], Extract], mapper: Mapper = map
) -> Iterator[ReplayedPart[Extract]]:
    for replayed in mapper(partial(_replay_batch, extract), batches(parts)):
        yield from replayed


def _replay_batch(
    extract: Callable[[Game], Extract], parts: list[Part]
) -> list[ReplayedPart[Extract]]:
    with garbage_collection_paused():
        return [_replay_part(part, extract) for part in parts]


def _replay_part(part: Part, extract: Callable[[Game], Extract]) -> ReplayedPart[Extract]:
    replayed: ReplayedPart[Extract] = ReplayedPart(part.source, part.size, [], None, Notes())
    try:
        for found in part.records():
            if isinstance(found, Notes):
                replayed.notes.merge(found)
                continue
            game = replay(found)
            if found.remark:
                # Files with the same remark share one note.
                replayed.notes.remark(found.remark, Topic.OPEN_RULES, found.source, found.remark)
            if isinstance(first := found.entries[0], Fault) and first.key == UNKNOWN_COLUMNS_KEY:
                game.problems[0].hint = hint_for(InputFile(part.source, part.options), first.hint)
            replayed.games.append(_summary(game, extract))
    except Unreadable as error:
        if error.key == UNKNOWN_COLUMNS_KEY:
            hint = hint_for(InputFile(part.source, part.options), error.hint)
            error = type(error)(error.code, error.message, hint)
        replayed.error = error
    return replayed


def _summary(game: Game, extract: Callable[[Game], Extract]) -> GameSummary[Extract]:
    candidates = diagnose(game)
    line = game.record.line(0)
    summary = GameSummary(game.id, line, game.status, game.problems, extract(game), candidates)
    if game.players:
        summary.event = game.header.get("event")
    if game.id is None and summary.status != BROKEN:
        hashes = fingerprint(game)
        summary.content = ContentKey(hashes.digest, seating_key(game.players))
        summary.is_distinctive = hashes.prefix_hash is not None
        if not summary.is_distinctive:
            time, stage = game.header.get("time"), game.header.get("stage")
            summary.occasion = occasion_of(time, summary.event, stage)
    return summary
