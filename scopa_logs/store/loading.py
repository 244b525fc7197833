"""`load`: storing games so that none is counted twice, dropped or merged without a word."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice
from operator import attrgetter
from typing import Literal

from scopa_logs.notation.record import ReadOptions
from scopa_logs.notation.sources import Source
from scopa_logs.replay.identity import difference, line_up, progress
from scopa_logs.replay.problems import Problem
from scopa_logs.replay.survey import Reading, Tally, readings
from scopa_logs.store import ratings
from scopa_logs.store.catalogue import Content, Entry
from scopa_logs.store.changes import Changes, LoadedFile
from scopa_logs.store.connection import Database
from scopa_logs.store.games import equal_results
from scopa_logs.store.names import look_alikes
from scopa_logs.store.packing import Packed, pack, say_the_same, unpack
from scopa_logs.store.writer import Writer
from scopa_logs.support.messages import short_list
from scopa_logs.support.parallel import Mapper
from scopa_logs.support.text import counted, quoted

Conflicts = Literal["ask", "replace", "append"]
# Gets the problems of each part that is read, and the bytes that it covered.
Report = Callable[[list[Problem], int], None]

# Barely begun games are compared one by one with a file's new games, so both are bounded.
_MOST_BEGUN, _MOST_COMPARED = 20, 200
_LOOK_ALIKES_SHOWN = 10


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
    conflicts: Conflicts,
    mapper: Mapper,
    report: Report,
) -> Loaded:
    loaded = Loaded()
    known = {path: rest for path, *rest in database.rows("SELECT path, stamp, games FROM _files")}
    files = {}
    for source in sources:
        file = LoadedFile(source, options)
        stamp, games = known.get(file.path, (None, 0))
        if stamp and conflicts != "replace" and stamp == file.stamp:
            loaded.unchanged += games
            report([], source.size)
        else:
            files[source] = file
    if files:
        _Loader(Writer(database), loaded, conflicts).run(files, options, mapper, report)
    ratings.refresh(database)
    return loaded


class _Loader:
    def __init__(self, writer: Writer, loaded: Loaded, conflicts: Conflicts) -> None:
        self.writer, self.catalogue, self.loaded = writer, writer.catalogue, loaded
        self.conflicts = conflicts
        # The stored games that this load has come across.
        self.met: set[int] = set()
        self.reworded = 0
        self.twins: list[tuple[Entry, Entry]] = []
        self.coincidences: list[str] = []

    def run(
        self,
        files: dict[Source, LoadedFile],
        options: ReadOptions,
        mapper: Mapper,
        report: Report,
    ) -> None:
        def by_file(sources: list[Source]) -> "groupby[Source, Reading[Packed | None]]":
            return groupby(readings(sources, options, pack, mapper), attrgetter("source"))

        members = defaultdict(set)
        for path, key in self.writer.database.rows("SELECT path, game_key FROM _file_games"):
            members[path].add(key)
        for file in files.values():
            file.members = members[file.path]
        known = [source for source, file in files.items() if file.members]
        changes = [self._compare(files[source], parts) for source, parts in by_file(known)]
        holders = Counter(key for keys in members.values() for key in keys)
        for change in changes:
            self._resolve(change, holders)
        for source, parts in by_file(list(files)):
            file = files[source]
            for reading in parts:
                report(self._store_all(file, reading), reading.weight)
                self.writer.commit_if_due()
            if file.complete and file.games and file.stamp:
                self.writer.stamp(file.path, file.stamp, file.games)
        self.writer.commit()
        self._remark()

    def _content(self, packed: Packed) -> Content:
        return packed.row.digest, line_up([self.writer.names.known_as(p) for p in packed.players])

    def _compare(self, file: LoadedFile, parts: Iterable[Reading[Packed | None]]) -> Changes:
        changes, lost = Changes(file), {key: self.catalogue.by_key[key] for key in file.members}
        copies: Counter[Content] = Counter()
        new: list[Packed] = []
        for part in parts:
            changes.has_broken |= part.refusal is not None
            for outcome in part.outcomes:
                if (packed := outcome.kept) is None:
                    changes.has_broken = True
                elif entry := self._stored_as(outcome.id, packed, copies):
                    lost.pop(entry.key, None)
                else:
                    changes.gained.append(outcome.line)
                    if len(new) < _MOST_COMPARED and not packed.row.named:
                        new.append(packed)
        begun = [entry for entry in sorted(lost.values()) if not (entry.finished or entry.stem)]
        for entry in begun[:_MOST_BEGUN]:
            if longer := next((one for one in new if not self._difference(entry, one)), None):
                file.grown[longer.row.line] = lost.pop(entry.key)
                new.remove(longer)
                changes.gained.remove(longer.row.line)
        changes.lost = sorted(lost.values())
        return changes

    def _resolve(self, changes: Changes, holders: Counter[int]) -> None:
        """Act on a file's lost games. `holders` counts the files that hold each game."""
        file = changes.file
        if not changes.lost:
            return
        dropping = self.conflicts == "replace" and not changes.has_broken
        if dropping or self.conflicts == "append":
            self.writer.forget_members(file.path)
            file.members = set()
            for entry in changes.lost:
                holders[entry.key] -= 1
                if dropping and not holders[entry.key]:
                    self.writer.drop(entry)
                    self.loaded.removed += 1
                elif dropping:
                    self.loaded.remarks.append(f"{entry.id} stays, since another file held it too")
        elif changes.gained:
            file.held_back = True
            self.loaded.refusals.append(changes.question)
        elif not changes.has_broken:
            self.loaded.remarks.append(changes.remark)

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
        for entry in self.catalogue.relatives(packed.row.stem, content[1], packed.row.finished):
            if entry.digest != content[0] and not self._difference(entry, packed):
                return entry
        return None

    def _difference(self, entry: Entry, packed: Packed) -> str | None:
        if entry.line_up != self._content(packed)[1]:
            return "other players"
        return difference(unpack(self.writer.events_of(entry)), unpack(packed.events))

    def _store_all(self, file: LoadedFile, reading: Reading[Packed | None]) -> list[Problem]:
        problems = self.loaded.tally.refusal(reading)
        file.complete &= not problems
        for outcome in self.loaded.tally.take(reading):
            problems += outcome.problems
            file.games += 1
            if outcome.kept is None:
                self.loaded.broken += 1
                file.complete = False
            elif entry := self._store(file, outcome.id, outcome.kept):
                self.met.add(entry.key)
                if not (entry.named or entry.key in file.members or file.source.is_stream):
                    file.members.add(entry.key)
                    self.writer.note_member(file.path, entry)
            else:
                self.loaded.refused += 1
                file.complete = False
        return problems

    def _store(self, file: LoadedFile, game_id: str | None, packed: Packed) -> Entry | None:
        """Store one game if it is new or has grown. None means that it was refused."""
        row, content = packed.row, self._content(packed)
        place = f"{row.source}:{row.line}"
        if len(set(content[1].split("\n"))) < row.player_count:
            self.loaded.refusals.append(f"{place}: two of its players were merged by `rename`")
            return None
        old = self._stored_as(game_id, packed, file.copies) or file.grown.pop(row.line, None)
        if old is None:
            return None if file.held_back else self._add(game_id, packed)
        # --replace lets a file overrule the archive, but not a game of the same load.
        overrule = self.conflicts == "replace" and old.key not in self.met
        if (old.digest, old.line_up) != content:
            if why := self._difference(old, packed):
                if overrule:
                    self.writer.drop(old)
                    return self._add(game_id, packed, replaces=True)
                remedy = "if this is another game, give it its own id"
                remedy += "; if it corrects that one, use --replace" * (old.key not in self.met)
                refusal = f"{place}: the id {quoted(old.id)} belongs to a game with {why}"
                self.loaded.refusals.append(f"{refusal}: {remedy}")
                return None
            overrule |= progress(unpack(packed.events)) > progress(
                unpack(self.writer.events_of(old))
            )
        elif not (old.named or old.stem or old.key in file.members or self.conflicts != "ask"):
            self.coincidences.append(place)
        if old.wording != row.wording and not say_the_same(
            self.writer.events_of(old), packed.events
        ):
            if overrule or row.finished > old.finished:
                return self._add(game_id, packed, over=old)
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
        twin = None if over else self.catalogue.twin(content, named)
        self.loaded.updated += bool(over or replaces)
        self.loaded.added += not (over or replaces)
        entry = self.writer.add(game_id, content[1], packed, over)
        if twin:
            self.twins.append((entry, twin))
        return entry

    def _remark(self) -> None:
        remarks = self.loaded.remarks
        if self.reworded:
            remarks.append(
                f"{counted(self.reworded, 'game')} already stored came with other claims, hands, "
                "notes or headings, or fewer plays. The stored records stand; --replace takes the "
                "new ones"
            )
        if self.coincidences:
            remarks.append(
                f"{counted(len(self.coincidences), 'result')} ({short_list(self.coincidences)}) had the "
                "date, players and score of one from another file, and counted as that game. "
                "To keep two such games apart, give one an id"
            )
        # --replace may since have put another game under the twin's id.
        stored = self.catalogue.by_key
        if twins := [
            f"{new.id} as {old.id}" for new, old in self.twins if stored.get(old.key) == old
        ]:
            remarks.append(
                f"{counted(len(twins), 'game')} now stored under two ids with the same plays "
                f"({short_list(twins)}). `scopa-logs remove ID` takes one out"
            )
        if self.loaded.added and (
            pairs := equal_results(self.writer.database, self.catalogue.first_new_key)
        ):
            remarks.append(
                f"games from different files have the same date, players and score "
                f"({short_list(pairs)}). If they are one game, `scopa-logs remove ID` takes one out"
            )
        alike = look_alikes(self.writer.database, self.writer.names.added)
        for new, other in islice(alike, _LOOK_ALIKES_SHOWN):
            command = shlex.join(["scopa-logs", "rename", new, other])
            remarks.append(f"{new} and {other} look like one person. If so: {command}")
