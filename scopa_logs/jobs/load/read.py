"""Reading the files of a load.

All are read before any game is stored, since a game that one file has lost may be in another.
Only each game's `GameInfo` stays in memory. Its rows wait in a `Spool`.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from tempfile import SpooledTemporaryFile
from typing import IO, TYPE_CHECKING

import msgspec

from scopa_logs.game.codes import Code
from scopa_logs.jobs.findings import Findings
from scopa_logs.jobs.progress import Advance
from scopa_logs.notation.input.notes import Skip
from scopa_logs.notation.input.options import Flags, ReadOptions
from scopa_logs.notation.input.parts import Part
from scopa_logs.notation.input.sources import Source
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.reading import parts_of
from scopa_logs.notation.record import Record
from scopa_logs.replay.batch import replay_parts
from scopa_logs.replay.game import Game
from scopa_logs.replay.identity import occasion_of
from scopa_logs.replay.problems import IRREGULAR, Problem
from scopa_logs.replay.tally import Tally
from scopa_logs.store.packing import Packed, pack
from scopa_logs.store.rows import GameInfo, Placement
from scopa_logs.support.parallel import Mapper

if TYPE_CHECKING:
    # The workers import this module, and have no need of the database.
    from scopa_logs.store.files import KnownFile

_KEPT_IN_MEMORY_BYTES = 1 << 26


@dataclass
class ReadFile:
    source: Source
    # The path under which the archive knows the file.
    path: str
    checksum: str | None
    options: ReadOptions
    # The flags in `options` that come from the last load, and not from this command.
    remembered_flags: Flags = ()
    # Whether the user named this file and no other.
    is_alone: bool = False
    # Broken games are left out.
    entries: list[GameInfo] = field(default_factory=list)
    # Also true if the file could not be read to its end. A lost game may then be only mistyped.
    has_broken_games: bool = False
    # Whether a game shows that the rules which were assumed are wrong, and so for all its games.
    lacks_rules: bool = False
    hidden_tabs: list[str] = field(default_factory=list)
    # How many records were dropped as repeats of a game in `entries`. `plan` sets this.
    repeats: int = 0

    @property
    def name(self) -> str:
        return self.source.name

    def is_same_as(self, known: "KnownFile") -> bool:
        """Whether the file has the bytes and the flags with which `known` was loaded."""
        has_same_bytes = self.checksum is not None and self.checksum == known.checksum
        return has_same_bytes and set(self.options.flags) == set(known.flags)


class Spool:
    """The rows of the games that were read, in a temporary file until they are stored."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._end = 0
        self._size_by_offset: dict[int, int] = {}
        self._decode = msgspec.msgpack.Decoder(Packed).decode

    def add(self, entry: GameInfo, encoded: bytes) -> GameInfo:
        offset = self._file.seek(self._end)
        self._size_by_offset[offset] = self._file.write(encoded)
        self._end += self._size_by_offset[offset]
        return entry._replace(spool_offset=offset)

    def packed(self, entry: GameInfo) -> Packed:
        assert entry.spool_offset is not None
        self._file.seek(entry.spool_offset)
        return self._decode(self._file.read(self._size_by_offset[entry.spool_offset]))


@contextmanager
def new_spool() -> Iterator[Spool]:
    with SpooledTemporaryFile(_KEPT_IN_MEMORY_BYTES) as file:
        yield Spool(file)


def game_info_of(packed: Packed) -> GameInfo:
    row = packed.row
    return GameInfo(
        given_id=row.given_id,
        written_players=row.written_players,
        digest=row.digest,
        prefix_hash=row.prefix_hash,
        record_hash=row.record_hash,
        finished=row.finished,
        date=row.date,
        event=row.event,
        stage=row.stage,
        occasion=occasion_of(row.time, row.event, row.stage),
        is_irregular=row.status == IRREGULAR,
        points=[seat.points for seat in packed.seats[: row.side_count]],
        winner=next((seat.side for seat in packed.seats if seat.won), None),
        placement=Placement(row.source, row.line, home="", place=0),
        players=row.written_players,
        stage_label=packed.stage_label,
    )


def read_files(
    files: Sequence[ReadFile],
    spool: Spool,
    mapper: Mapper,
    tally: Tally,
    on_problem: Callable[[Problem], None],
    advance: Advance,
) -> None:
    """Fill in each file's entries, and report and count its problems."""
    by_source = {file.source: file for file in files}
    findings = Findings(tally, on_problem)
    for part in replay_parts(_parts(files), _encoded, mapper):
        file = by_source[part.source]
        if hidden := part.notes.skipped.get(Skip.HIDDEN_TAB):
            file.hidden_tabs += hidden.places
        if file_error := tally.add_part(part):
            findings.add([file_error])
        if part.error:
            file.has_broken_games = True
        for game in part.games:
            tally.identify_and_count(part.source, game)
            findings.add(game.problems, game.candidates)
            if game.extract is None:
                file.has_broken_games = True
                file.lacks_rules |= any(one.code == Code.UNSTATED_RULES for one in game.problems)
            else:
                file.entries.append(spool.add(*game.extract))
        advance(part.size)
    findings.finish(_parts(files), mapper)


def has_stages(file: ReadFile) -> bool:
    """Whether any of its games has one. This replays nothing, and reports nothing."""
    with suppress(Unreadable):
        for part in parts_of(file.source, file.options):
            records = (found for found in part.records() if isinstance(found, Record))
            if any("stage" in (record.event_at(0) or {}) for record in records):
                return True
    return False


def _parts(files: Sequence[ReadFile]) -> Iterator[Part]:
    for file in files:
        yield from parts_of(file.source, file.options)


def _encoded(game: Game) -> tuple[GameInfo, bytes] | None:
    """Runs in the worker."""
    packed = pack(game)
    return (game_info_of(packed), msgspec.msgpack.encode(packed)) if packed else None
