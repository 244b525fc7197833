"""The course of a load: skip the unchanged files, read the others, plan, ask, and store."""

import os
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from scopa_logs.jobs.load import messages
from scopa_logs.jobs.load.apply import apply
from scopa_logs.jobs.load.comparing import ArchiveIndex, Known
from scopa_logs.jobs.load.plan import Plan, plan
from scopa_logs.jobs.load.read import ReadFile, Spool, has_stages, new_spool, read_files
from scopa_logs.jobs.load.remembered_flags import FlagMemory
from scopa_logs.jobs.load.request import LoadResult, Replies, Request
from scopa_logs.notation.formats import may_be_record
from scopa_logs.notation.input.options import Flags
from scopa_logs.notation.input.sources import Source
from scopa_logs.store import files, games, names, ratings, writer
from scopa_logs.store.connection import Database
from scopa_logs.store.files import KnownFile
from scopa_logs.store.names import Names
from scopa_logs.store.rows import GameInfo
from scopa_logs.support.files import checksum_of
from scopa_logs.support.parallel import Mapper
from scopa_logs.support.text import fold

_FETCHED_AT_ONCE = 200


def load_sources(
    database: Database, sources: Sequence[Source], request: Request, mapper: Mapper
) -> LoadResult:
    with new_spool() as spool:
        result = _Loader(database, sources, request, spool).run(mapper)
    # Each change refreshes the ratings, but a migration does not, and this load may change nothing.
    with database.transaction():
        ratings.refresh(database)
    return result


class _Loader:
    def __init__(
        self, database: Database, sources: Sequence[Source], request: Request, spool: Spool
    ) -> None:
        self._database = database
        self._sources = sources
        self._request = request
        self._spool = spool
        self._result = LoadResult()
        self._files = files.known_files(database)
        self._skipped: list[KnownFile] = []
        self._fetched_events: dict[int, bytes] = {}

    def run(self, mapper: Mapper) -> LoadResult:
        request, result = self._request, self._result
        to_read = self._choose_files()
        for event in names.all_events(self._database):
            result.tally.events.look_alike(event)
        with request.progress(sum(file.source.size for file in to_read)) as advance:
            read_files(to_read, self._spool, mapper, result.tally, request.on_problem, advance)
        result.remarks += messages.on_reading(to_read, self._skipped, request.answer)

        # A file with no readable game is left alone, so that it keeps its games and its flags.
        to_store = [_without_stale_checksum(file) for file in to_read if file.entries]
        for file in to_store:
            if file.lacks_rules:
                result.refusals.append(messages.on_lacking_rules(file))
        refused = sum(len(file.entries) for file in to_store if file.lacks_rules)
        if to_store := [file for file in to_store if not file.lacks_rules]:
            self._store(to_store)
        files.note_as_without_stages(self._database, self._skipped)
        result.fates.refused += refused
        result.fates.still_removed += sum(file.taken_out for file in self._skipped)
        result.fates.unchanged += sum(file.games - file.taken_out for file in self._skipped)
        return result

    def _store(self, to_store: Sequence[ReadFile]) -> None:
        request, result = self._request, self._result
        planned = self._plan_and_ask(to_store)
        names = [source.name for source in self._sources]
        new_players = apply(planned, self._database, self._spool, names, request.progress)
        result.fates = planned.fates
        result.refusals += messages.refusals(planned, request)
        result.remarks += messages.on_plan(planned, request)
        if planned.changes.added:
            first_new_key = self._known.last_key + 1
            result.remarks += messages.on_look_alikes(
                self._database, first_new_key, new_players, request
            )

    def _plan_and_ask(self, to_store: Sequence[ReadFile]) -> Plan:
        """Plan again after each answer, which may change the questions of the later files."""
        answers = {file.path: self._request.answer for file in to_store}
        asked: set[tuple[str, type]] = set()
        planned = plan(to_store, self._known, answers)
        while self._request.ask:
            unasked = [q for q in planned.questions if (q.file.path, type(q)) not in asked]
            if not unasked:
                break
            question, path = unasked[0], unasked[0].file.path
            asked.add((path, type(question)))
            if answer := self._request.ask(messages.worded(question, planned, answers[path])):
                answers[path] = answer
                planned = plan(to_store, self._known, answers)
        return planned

    @cached_property
    def _known(self) -> Known:
        return Known(
            games=games.game_infos(self._database),
            files=list(self._files.values()),
            names=Names.read(self._database),
            last_key=writer.last_key(self._database),
            events_of=self._events_of,
        )

    @cached_property
    def _archive(self) -> ArchiveIndex:
        return ArchiveIndex(self._known)

    def _events_of(self, game: GameInfo) -> bytes:
        if game.spool_offset is not None:
            return self._spool.packed(game).events
        if game.key not in self._fetched_events:
            # Games are mostly wanted in the order of their keys, so fetch ahead once a run starts.
            count = _FETCHED_AT_ONCE if game.key - 1 in self._fetched_events else 1
            keys = range(game.key, game.key + count)
            self._fetched_events = games.stored_events(self._database, list(keys))
        return self._fetched_events[game.key]

    def _choose_files(self) -> list[ReadFile]:
        """The files that need reading, each with its flags."""
        request = self._request
        memory = FlagMemory(self._files.values(), request.options, lambda: self._archive)
        is_alone = len(self._sources) == 1 and self._sources[0].given_directly
        to_read: list[ReadFile] = []
        for source in self._sources:
            known = self._known_at(source)
            checksum = _checksum_of(source) if may_be_record(source) else None
            remembered: Flags = ()
            if checksum and not request.forget_flags:
                remembered = memory.recall(source, known, checksum)
            path = known.path if known else self._new_path(source, len(to_read))
            options = memory.options_with(remembered)
            file = ReadFile(source, path, checksum, options, remembered, is_alone)
            if known and self._may_skip(file, known):
                self._skipped.append(known)
            else:
                to_read.append(file)
        return to_read

    def _may_skip(self, file: ReadFile, known: KnownFile) -> bool:
        answer = self._request.answer
        is_answered_for = file.is_alone and answer != Replies()
        has_games_to_restore = answer.restore and known.taken_out > 0
        if is_answered_for or has_games_to_restore:
            return False
        if not (known.is_whole and file.is_same_as(known)):
            return False
        return not (known.may_have_unread_stages and has_stages(file))

    @cached_property
    def _files_by_folded_path(self) -> dict[str, list[KnownFile]]:
        """Some file systems ignore capitals and the like, so one file may have several paths."""
        by_folded_path = defaultdict(list)
        for path, file in self._files.items():
            # Only a migrated archive has relative paths.
            by_folded_path[fold(os.path.abspath(path))].append(file)  # noqa: PTH100
        return by_folded_path

    def _known_at(self, source: Source) -> KnownFile | None:
        path = files.storable(source.real_path)
        if path in self._files:
            return self._files[path]
        for known in self._files_by_folded_path.get(fold(path), ()):
            with suppress(OSError):
                if Path(known.path).samefile(source.path):
                    return known
        return None

    def _new_path(self, source: Source, number: int) -> str:
        if source.is_stream:
            # A stream has no path. These made-up paths sort in the order of loading.
            return f"<stream {time.time_ns()} {number:06d}>"
        return files.storable(source.real_path)


def _checksum_of(source: Source) -> str | None:
    """None if the file cannot be read."""
    try:
        return checksum_of(source.path)
    except OSError:
        return None


def _without_stale_checksum(file: ReadFile) -> ReadFile:
    """Forget the checksum of a file that changed while it was read."""
    source = file.source
    try:
        stat = Path(source.path).stat()
        if (stat.st_size, stat.st_mtime_ns) != (source.size, source.modified_ns):
            file.checksum = None
    except OSError:
        file.checksum = None
    return file
