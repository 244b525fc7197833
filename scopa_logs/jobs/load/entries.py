"""Reading the files of a load. No game is stored until all are read, since one may explain another.

What tells the games apart stays in memory. Their rows wait in a temporary file.
"""

import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

from scopa_logs.jobs.findings import Findings
from scopa_logs.jobs.load.result import LoadResult
from scopa_logs.jobs.progress import Advance
from scopa_logs.notation.options import ReadOptions
from scopa_logs.notation.parts import Part
from scopa_logs.notation.reading import parts_of
from scopa_logs.notation.sources import Source
from scopa_logs.replay.batch import replay_parts
from scopa_logs.replay.diagnosis import diagnose
from scopa_logs.replay.game import Game
from scopa_logs.replay.identity import Occasion, occasion_of
from scopa_logs.replay.problems import IRREGULAR, Problem
from scopa_logs.replay.referee import replay
from scopa_logs.store.packing import Packed, pack
from scopa_logs.store.rows import GameRow
from scopa_logs.support.language import ENGLISH, current_language, in_english
from scopa_logs.support.parallel import Mapper

_KEPT_IN_MEMORY_BYTES = 1 << 26


class Entry(NamedTuple):
    """A game of a file, if it is not broken. The first four are as in `Packed`."""

    own_id: str | None
    former_id: str | None
    players: list[str]
    row: GameRow
    # Where the `Spool` has the rest.
    offset: int = 0

    @property
    def occasion(self) -> Occasion:
        return occasion_of(self.row.time, self.row.event)


@dataclass
class ReadFile:
    """A game's *index* is into `entries`."""

    source: Source
    # The one under which the archive knows it.
    path: str
    checksum: str | None
    options: ReadOptions
    entries: list[Entry] = field(default_factory=list)
    # Or could not be read to its end. A game that seems lost may then be hidden by a typing slip.
    has_broken_games: bool = False


class Spool:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._end = 0

    def add(self, entry: Entry, pickled: bytes) -> Entry:
        offset = self._file.seek(self._end)
        self._end += self._file.write(pickled)
        return entry._replace(offset=offset)

    def packed(self, entry: Entry) -> Packed:
        self._file.seek(entry.offset)
        packed: Packed = pickle.load(self._file)
        return packed


@contextmanager
def new_spool() -> Iterator[Spool]:
    with SpooledTemporaryFile(_KEPT_IN_MEMORY_BYTES) as file:
        yield Spool(file)


def entry_of(packed: Packed) -> Entry:
    return Entry(packed.own_id, packed.former_id, packed.players, packed.row)


def read_files(
    files: Sequence[ReadFile],
    spool: Spool,
    mapper: Mapper,
    result: LoadResult,
    on_problem: Callable[[Problem], None],
    advance: Advance,
) -> None:
    """Fill in each file's entries, and report and count its problems."""
    by_source = {file.source: file for file in files}
    findings = Findings(result.tally, on_problem)
    for part in replay_parts(_parts(files), _pickled, mapper):
        file = by_source[part.source]
        if file_error := result.tally.add_part(part):
            findings.add([file_error])
        if part.error:
            file.has_broken_games = True
        for game in part.games:
            result.tally.identify_and_count(part.source, game)
            findings.add(game.problems, game.candidates)
            if game.extract is None:
                result.broken += 1
                file.has_broken_games = True
            else:
                file.entries.append(spool.add(*game.extract))
        advance(part.size)
    findings.finish(_parts(files), mapper)


def _parts(files: Sequence[ReadFile]) -> Iterator[Part]:
    for file in files:
        yield from parts_of(file.source, file.options)


def _pickled(game: Game) -> tuple[Entry, bytes] | None:
    """Runs in the worker."""
    packed = pack(_worded_for_the_archive(game))
    return (entry_of(packed), pickle.dumps(packed)) if packed else None


def _worded_for_the_archive(game: Game) -> Game:
    """The archive keeps a breach's message in English, whatever language the user is shown."""
    if game.status != IRREGULAR or current_language() == ENGLISH:
        return game
    with in_english():
        english = replay(game.record)
        # This merges the errors that follow from one slip, as it did for the user.
        diagnose(english)
    return english
