"""`load`: storing games so that none is counted twice, dropped or merged without a word."""

import hashlib
import shlex
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import Literal

from scopa_logs.notation.record import ReadOptions
from scopa_logs.notation.sources import Source
from scopa_logs.replay.identity import difference, line_up, progress
from scopa_logs.replay.problems import Problem
from scopa_logs.replay.survey import Outcome, Reading, Tally, readings
from scopa_logs.store import ratings
from scopa_logs.store.catalogue import Content, Entry
from scopa_logs.store.connection import Database
from scopa_logs.store.names import look_alikes
from scopa_logs.store.packing import Packed, pack, unpack
from scopa_logs.store.writer import Writer
from scopa_logs.support.text import counted, listed, quoted

Conflicts = Literal["ask", "replace", "append"]
_SHOWN = 5


@dataclass
class Loaded:
    """How many games met each fate. `refusals` and `remarks` are sentences for the user."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    broken: int = 0
    refused: int = 0
    removed: int = 0
    refusals: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally, repr=False)

    @property
    def games(self) -> int:
        return self.added + self.updated + self.unchanged + self.broken + self.refused

    @property
    def complete(self) -> bool:
        """Whether every file could be read and every game is now in the archive."""
        return not (self.broken or self.refused or self.tally.unreadable)


def load(
    database: Database,
    sources: Sequence[Source],
    options: ReadOptions,
    conflicts: Conflicts = "ask",
    jobs: int | None = None,
    report: Callable[[list[Problem], int], None] = lambda problems, done: None,
) -> Loaded:
    """Validate and store. `report` gets the problems of each part, and the bytes it covered."""
    loaded = Loaded()
    known = {path: rest for path, *rest in database.rows("SELECT path, stamp, games FROM _files")}
    files = {}
    for source in sources:
        file = _File(source, options)
        stamp, games = known.get(file.path, (None, 0))
        if file.stamp and stamp == file.stamp and conflicts != "replace":
            loaded.unchanged += games
            report([], source.size)
        else:
            files[source] = file
    if files:
        _Loader(Writer(database), loaded, conflicts).run(files, options, jobs, report)
    ratings.refresh(database)
    return loaded


class _File:
    """One file's part in a load."""

    def __init__(self, source: Source, options: ReadOptions) -> None:
        self.source = source
        self.path = str(source.path.resolve()).encode(errors="replace").decode()
        self.stamp = (
            None if source.is_stream or not source.may_be_record else _stamp(source, options)
        )
        self.games = 0
        self.complete = True
        self.copies: Counter[Content] = Counter()
        self.members: set[int] = set()
        # Lines whose game is a longer record of a stored one that has too few plays to show it.
        self.grown: dict[int, Entry] = {}
        self.held_back = False


def _stamp(source: Source, options: ReadOptions) -> str | None:
    try:
        with source.path.open("rb") as file:
            return f"{hashlib.file_digest(file, 'sha256').hexdigest()} {options}"
    except OSError:
        return None


class _Loader:
    def __init__(self, writer: Writer, loaded: Loaded, conflicts: Conflicts) -> None:
        self.writer, self.catalogue, self.loaded = writer, writer.catalogue, loaded
        self.conflicts = conflicts
        self.reworded = 0
        # The stored games that this load has come across.
        self.met: set[int] = set()
        self.twins: list[str] = []

    def run(
        self,
        files: dict[Source, _File],
        options: ReadOptions,
        jobs: int | None,
        report: Callable[[list[Problem], int], None],
    ) -> None:
        members = defaultdict(set)
        for path, key in self.writer.database.rows("SELECT path, game_key FROM _file_games"):
            members[path].add(key)
        for file in files.values():
            file.members = members[file.path] & self.catalogue.by_key.keys()
        changed = [source for source, file in files.items() if file.members]
        for source, parts in groupby(readings(changed, options, pack, jobs), lambda r: r.source):
            self._compare(files[source], (outcome for part in parts for outcome in part.outcomes))
        for source, parts in groupby(
            readings(list(files), options, pack, jobs), lambda r: r.source
        ):
            file = files[source]
            for reading in parts:
                report(self._store_all(file, reading), reading.weight)
                self.writer.commit_if_due()
            if file.stamp and file.complete and file.games:
                self.writer.stamp(file.path, file.stamp, file.games)
        self.writer.commit()
        self._remark()

    def _content(self, packed: Packed) -> Content:
        return packed.row.digest, line_up([self.writer.names.known_as(p) for p in packed.players])

    def _compare(self, file: _File, outcomes: Iterable[Outcome[Packed | None]]) -> None:
        """See whether a file has lost games without ids and gained others."""
        lost = {key: self.catalogue.by_key[key] for key in sorted(file.members)}
        copies: Counter[Content] = Counter()
        gained: list[int] = []
        unmatched: list[Packed] = []
        for outcome in outcomes:
            if packed := outcome.kept:
                if entry := self._stored_as(outcome.id, packed, copies):
                    lost.pop(entry.key, None)
                else:
                    gained.append(outcome.line)
                    unmatched += [packed] * (len(unmatched) < 1000 and not packed.row.named)
        for entry in [entry for entry in lost.values() if not (entry.finished or entry.stem)][:100]:
            if longer := next((p for p in unmatched if self._is_same(entry, p)), None):
                file.grown[longer.row.line] = lost.pop(entry.key)
                unmatched.remove(longer)
                gained.remove(longer.row.line)
        if lost and gained:
            self._resolve(file, list(lost.values()), gained)

    def _resolve(self, file: _File, lost: list[Entry], gained: list[int]) -> None:
        if self.conflicts == "replace":
            for entry in lost:
                self.writer.drop(entry)
            self.loaded.removed += len(lost)
        elif self.conflicts == "append":
            self.writer.forget_members(file.path)
            file.members = set()
        else:
            file.held_back = True
            kept = len(file.members) - len(lost)
            guess = "was probably corrected" if kept else "may have been corrected, or reused"
            self.loaded.refusals.append(
                f"{file.source.name} {guess}: it has lost {counted(len(lost), 'game')} "
                f"without an id ({_some([entry.id for entry in lost])}) and gained {len(gained):,} "
                f"(at line {_some([str(line) for line in gained])}). "
                "Load it with --replace to drop the old games, or --append to keep them"
            )

    def _stored_as(
        self, game_id: str | None, packed: Packed, copies: Counter[Content]
    ) -> Entry | None:
        """The stored game that has this one's identity. `copies` counts those of its file."""
        if game_id is not None and packed.row.named:
            return self.catalogue.by_id.get(game_id)
        content = self._content(packed)
        stored = self.catalogue.copies(content)
        copies[content] += 1
        if copies[content] <= len(stored):
            return stored[copies[content] - 1]
        relatives = self.catalogue.relatives(packed.row.stem, content[1], packed.row.finished)
        return next(
            (e for e in relatives if e.digest != content[0] and self._is_same(e, packed)), None
        )

    def _difference(self, entry: Entry, packed: Packed) -> str | None:
        if entry.line_up != self._content(packed)[1]:
            return "other players"
        return difference(unpack(self.writer.events_of(entry)), unpack(packed.events))

    def _is_same(self, entry: Entry, packed: Packed) -> bool:
        return self._difference(entry, packed) is None

    def _store_all(self, file: _File, reading: Reading[Packed | None]) -> list[Problem]:
        problems = self.loaded.tally.refusal(reading)
        file.complete &= not problems
        for outcome in self.loaded.tally.take(reading):
            problems += outcome.problems
            file.games += 1
            if outcome.kept is None:
                self.loaded.broken += 1
                file.complete = False
            elif entry := self._store(file, outcome, outcome.kept):
                self.met.add(entry.key)
                if not (entry.named or entry.key in file.members or file.source.is_stream):
                    file.members.add(entry.key)
                    self.writer.note_member(file.path, entry)
            else:
                self.loaded.refused += 1
                file.complete = False
        return problems

    def _store(self, file: _File, outcome: Outcome[Packed | None], packed: Packed) -> Entry | None:
        """Store one game if it is new or has grown. None means that it was refused."""
        row, content = packed.row, self._content(packed)
        place = f"{row.source}:{row.line}"
        if len(set(content[1].split("\n"))) < row.player_count:
            self.loaded.refusals.append(f"{place}: two of its players were merged by `rename`")
            return None
        old = self._stored_as(outcome.id, packed, file.copies) or file.grown.pop(row.line, None)
        if old is None:
            return None if file.held_back else self._add(outcome.id, packed)
        if old.wording == row.wording:
            self.loaded.unchanged += 1
            return old
        # --replace lets a file overrule the archive, but not a game of the same load.
        overrule = self.conflicts == "replace" and old.key not in self.met
        alike = (old.digest, old.line_up, old.finished) == (*content, row.finished)
        if not alike and (why := self._difference(old, packed)):
            if not overrule:
                remedy = "give it its own id" + ", or use --replace" * (old.key not in self.met)
                self.loaded.refusals.append(
                    f"{place}: the id {quoted(old.id)} belongs to a game with {why}: {remedy}"
                )
                return None
            self.writer.drop(old)
            return self._add(outcome.id, packed, replaces=True)
        before = after = None
        if not alike:
            before, after = (
                progress(unpack(self.writer.events_of(old))),
                progress(unpack(packed.events)),
            )
        if overrule or (before and after and after > before):
            return self._add(outcome.id, packed, over=old)
        self.reworded += 1
        self.loaded.unchanged += 1
        return old

    def _add(
        self, game_id: str | None, packed: Packed, over: Entry | None = None, replaces: bool = False
    ) -> Entry:
        content, named = self._content(packed), packed.row.named
        if not named or game_id is None:
            same = over and (over.digest, over.line_up) == content
            game_id = over.id if over and same else self.catalogue.new_id(content)
        if not over and (twin := self.catalogue.twin(content, named)):
            self.twins.append(f"{game_id} as {twin.id}")
        entry = self.writer.add(game_id, content[1], packed, over)
        self.loaded.updated += bool(over or replaces)
        self.loaded.added += not (over or replaces)
        return entry

    def _remark(self) -> None:
        remarks = self.loaded.remarks
        if self.reworded:
            remarks.append(
                f"{counted(self.reworded, 'game')} already stored came with other hands, notes or "
                "headings, or fewer plays. The stored records stand; --replace takes the new ones"
            )
        if self.twins:
            remarks.append(
                f"{counted(len(self.twins), 'game')} now stored under two ids with the same plays "
                f"({_some(self.twins)}). `scopa-logs remove ID` takes one out"
            )
        for new, other in islice(look_alikes(self.writer.database, self.writer.names.added), 10):
            command = shlex.join(["scopa-logs", "rename", new, other])
            remarks.append(f"{new} and {other} look like one person. If so: {command}")


def _some(items: list[str]) -> str:
    more = [f"{len(items) - _SHOWN:,} more"] if len(items) > _SHOWN else []
    return listed(items[:_SHOWN] + more)
