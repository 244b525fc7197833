"""The flags with which a file is read: those given now, over those of its last version."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice

from scopa_logs.jobs.load.comparing import Archive
from scopa_logs.jobs.load.entries import entry_of
from scopa_logs.notation.formats import kind_of
from scopa_logs.notation.input.options import (
    Flags,
    ReadOptions,
    not_overruled,
    setting_the_day,
)
from scopa_logs.notation.input.sources import Source
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.reading import parts_of
from scopa_logs.notation.record import Record
from scopa_logs.replay.referee import replay
from scopa_logs.store.files import KnownFile
from scopa_logs.store.packing import pack
from scopa_logs.store.rows import GameInfo

# A file is read whole under another's flags only if they make one of its first games known.
_GAMES_TRIED = 50
_options_of = cache(ReadOptions)


class FlagMemory:
    """`archive` is a function, since it reads all the stored games, which few loads need."""

    def __init__(
        self, files: Iterable[KnownFile], given: ReadOptions, archive: Callable[[], Archive]
    ) -> None:
        self._given = given
        self._archive = archive
        self._by_checksum: dict[str | None, KnownFile] = {}
        # By the kind of file, the sets of flags that could be added to the given ones.
        self._in_use: defaultdict[str, dict[Flags, None]] = defaultdict(dict)
        for file in files:
            self._by_checksum[file.checksum] = file
            if flags := self._still_due(file):
                self._in_use[kind_of(file.name)][flags] = None

    def recall(self, source: Source, at_its_path: KnownFile | None, checksum: str) -> Flags:
        """Those of the last version's flags that are not given now."""
        if last := at_its_path or self._by_checksum.get(checksum):
            return self._still_due(last)
        return self._by_trial(source)

    def options_with(self, remembered: Flags) -> ReadOptions:
        return _options_of(remembered + self._given.flags) if remembered else self._given

    def _still_due(self, file: KnownFile) -> Flags:
        return not_overruled(file.flags, self._given.flags)

    def _by_trial(self, source: Source) -> Flags:
        """A file that was both renamed and edited shows its games only under its old flags."""
        for flags in self._in_use[kind_of(source.name)]:
            first = self._entries(source, flags, _GAMES_TRIED)
            if not self._stored_among(first)[0]:
                continue
            entries, plain = self._entries(source, flags), self._entries(source, ())
            archive = self._archive()
            related = archive.related_files(archive.games_shared(entries))
            if not related or self._still_due(related[0]) != flags:
                continue
            # Another evening with the same results has a date of its own.
            overrules_dates = setting_the_day(flags) and any(entry.date for entry in plain)
            # A backup, which states its own rules and events, shows as many without the flags.
            if not overrules_dates and self._stored_among(entries) > self._stored_among(plain):
                return flags
        return ()

    def _entries(self, source: Source, flags: Flags, limit: int | None = None) -> list[GameInfo]:
        parts = parts_of(source, self.options_with(flags))
        records = (each for part in parts for each in part.records() if isinstance(each, Record))
        try:
            packs = (pack(replay(record)) for record in islice(records, limit))
            return [entry_of(packed) for packed in packs if packed]
        except Unreadable:
            return []

    def _stored_among(self, entries: Sequence[GameInfo]) -> tuple[int, int]:
        """How many of the games are known, and how many of those word for word."""
        games = self._archive().games
        equal = [games.equal_games(entry.given_id, games.content(entry)) for entry in entries]
        hashes = {game.record_hash for of_entry in equal for game in of_entry}
        return sum(map(bool, equal)), sum(entry.record_hash in hashes for entry in entries)
