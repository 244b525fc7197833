"""Reading a file with the flags of its last load, so that the user need not give them again."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from scopa_logs.jobs.load.comparing import ArchiveIndex
from scopa_logs.jobs.load.read import game_info_of
from scopa_logs.notation.formats import kind_of
from scopa_logs.notation.input.options import (
    CLUB_RULES,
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

# Another file's flags are tried on this many games first, and on the rest only if one matches.
_GAMES_TRIED = 50
_options_of = cache(ReadOptions)


class _Matches(NamedTuple):
    """How many of a file's entries the archive knows. `equal` is compared first."""

    equal: int
    word_for_word: int


class FlagMemory:
    """Finds the flags of a file's last version: by path, by checksum, or by trying other files'.

    `archive` is a function, because the index reads all the stored games, which few loads need.
    """

    def __init__(
        self, files: Iterable[KnownFile], given: ReadOptions, archive: Callable[[], ArchiveIndex]
    ) -> None:
        self._given = given
        self._archive = archive
        self._by_checksum: dict[str | None, KnownFile] = {}
        # By the kind of file, the sets of flags that could be added to the given ones.
        self._flags_by_kind: defaultdict[str, dict[Flags, None]] = defaultdict(dict)
        for file in files:
            self._by_checksum[file.checksum] = file
            if flags := self._flags_not_overruled(file):
                self._flags_by_kind[kind_of(file.name)][flags] = None

    def recall(self, source: Source, at_its_path: KnownFile | None, checksum: str) -> Flags:
        """The last version's flags, less those that this command's flags overrule."""
        if last := at_its_path or self._by_checksum.get(checksum):
            return self._flags_not_overruled(last)
        return self._try_flags_of_other_files(source)

    def options_with(self, remembered: Flags) -> ReadOptions:
        return _options_of(remembered + self._given.flags) if remembered else self._given

    def _flags_not_overruled(self, file: KnownFile) -> Flags:
        # `scopa.toml` is read anew each time.
        typed = tuple(flag for flag in file.flags if flag.name != CLUB_RULES)
        return not_overruled(typed, self._given.flags)

    def _try_flags_of_other_files(self, source: Source) -> Flags:
        """A file that was both renamed and edited is recognized only under its old flags."""
        for flags in self._flags_by_kind[kind_of(source.name)]:
            first = self._entries(source, flags, _GAMES_TRIED)
            if not self._matches(first).equal:
                continue
            with_flags = self._entries(source, flags)
            archive = self._archive()
            related = archive.related_files(archive.games_shared(with_flags))
            if not related or self._flags_not_overruled(related[0]) != flags:
                continue
            without_flags = self._entries(source, ())
            # A file with its own dates may be another evening with the same results.
            if setting_the_day(flags) and any(entry.date for entry in without_flags):
                continue
            # The flags must help: a backup states its own rules and events, and needs none.
            if self._matches(with_flags) > self._matches(without_flags):
                return flags
        return ()

    def _entries(self, source: Source, flags: Flags, limit: int | None = None) -> list[GameInfo]:
        parts = parts_of(source, self.options_with(flags))
        records = (each for part in parts for each in part.records() if isinstance(each, Record))
        try:
            packs = (pack(replay(record)) for record in islice(records, limit))
            return [game_info_of(packed) for packed in packs if packed]
        except Unreadable:
            return []

    def _matches(self, entries: Sequence[GameInfo]) -> _Matches:
        games = self._archive().games
        equal = [games.equal_games(entry.given_id, games.content(entry)) for entry in entries]
        hashes = {game.record_hash for of_entry in equal for game in of_entry}
        return _Matches(
            equal=sum(map(bool, equal)),
            word_for_word=sum(entry.record_hash in hashes for entry in entries),
        )
