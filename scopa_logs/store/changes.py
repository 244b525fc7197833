"""What a file that was loaded before has lost and gained since."""

import hashlib
import io
import os
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from scopa_logs.notation.record import ReadOptions
from scopa_logs.notation.sources import Source, version_of
from scopa_logs.notation.stream import CHUNK_BYTES
from scopa_logs.store.catalogue import Content, Entry
from scopa_logs.support.messages import short_list
from scopa_logs.support.text import counted


class LoadedFile:
    """One file's part in a load."""

    def __init__(self, source: Source, options: ReadOptions) -> None:
        self.source, self._options = source, options
        self.path = source.location.encode(errors="replace").decode()
        self.games = 0
        self.complete = True
        self.copies: Counter[Content] = Counter()
        # The keys of the stored games without ids that it holds, or held.
        self.members: set[int] = set()
        # Lines whose game is a longer record of a stored one that has too few plays to show it.
        self.grown: dict[int, Entry] = {}
        self.held_back = False

    @cached_property
    def stamp(self) -> str | None:
        """Stands for the content and the options. None if the file has changed since it was found.

        So it may be taken after the games were read, while the workers are busy with the next.
        """
        if self.source.is_stream or not self.source.may_be_record:
            return None
        digest = hashlib.sha256()
        try:
            with io.FileIO(self.source.path) as file:
                while chunk := file.read(CHUNK_BYTES):
                    digest.update(chunk)
                unchanged = version_of(os.fstat(file.fileno())) == self.source.version
        except OSError:
            return None
        return f"{digest.hexdigest()} {self._options}" if unchanged else None


@dataclass
class Changes:
    """`gained` are lines. While a file has broken games, a lost one may be among them."""

    file: LoadedFile
    lost: list[Entry] = field(default_factory=list)
    gained: list[int] = field(default_factory=list)
    has_broken: bool = False

    @property
    def _loss(self) -> str:
        ids = short_list([entry.id for entry in self.lost])
        return f"has lost {counted(len(self.lost), 'game')} without an id ({ids})"

    @property
    def remark(self) -> str:
        return (
            f"{self.file.source.name} {self._loss}. They stay in the archive; --replace drops them"
        )

    @property
    def question(self) -> str:
        kept = len(self.file.members) > len(self.lost)
        guess = "was probably corrected" if kept else "may have been corrected, or reused"
        remedy = "Load it with --replace to drop the old games, or --append to keep them"
        if not kept:
            remedy += ". If it was loaded with --rules or --date-order, give those again instead"
        if self.has_broken:
            remedy = "Mend its broken games first, or load it with --append to keep the old ones"
        gain = f"gained {len(self.gained):,} (at line {short_list(list(map(str, self.gained)))})"
        return f"{self.file.source.name} {guess}: it {self._loss} and {gain}. {remedy}"
