"""The files that a list of paths stands for."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from scopa_logs.support.errors import ScopaError

STDIN = "<stdin>"
ALWAYS_RECORDS = (".jsonl", ".ndjson", ".scopa")
_MAYBE_RECORDS = (".json", ".log", ".txt", ".csv", ".tsv", ".xlsx", ".xls", ".ods")
_SPOOLED = f"{os.sep}scopa-logs-stream"

# A file's size, and the time of its last change.
Version = tuple[int, int]


def version_of(stat: os.stat_result) -> Version:
    return stat.st_size, stat.st_mtime_ns


class Source(NamedTuple):
    """A file. `named` is false for one that was only found in a folder."""

    name: str
    # Where to open it, and where that is past any links. As text, which workers get more cheaply.
    path: str
    location: str
    version: Version
    named: bool = True

    @property
    def size(self) -> int:
        return self.version[0]

    @property
    def suffix(self) -> str:
        """The ending that tells the format, past any `.gz`."""
        _, dot, ending = self.name.lower().removesuffix(".gz").rpartition(".")
        return dot and dot + ending

    @property
    def may_be_record(self) -> bool:
        return self.named or self.suffix in ALWAYS_RECORDS + _MAYBE_RECORDS

    @property
    def is_stream(self) -> bool:
        """Whether `path` is only a passing copy, of standard input or a pipe."""
        return self.path.endswith(_SPOOLED)


@contextmanager
def found(paths: Iterable[str | os.PathLike[str]]) -> Iterator[list[Source]]:
    """The files under `paths`, in order and each once."""
    sources: dict[tuple[int, int] | str, Source] = {}
    with ExitStack() as cleanup:
        for given in (os.fspath(one) for one in paths):
            path = Path(given)
            try:
                if given != "-" and path.is_dir():
                    files, named = list(_files_in(str(path), str(path.resolve()))), False
                elif given != "-" and path.is_file():
                    files, named = [(str(path), str(path.resolve()))], True
                else:
                    sources[given] = sources.get(given) or _spooled(given, cleanup)
                    continue
                for file, location in files:
                    stat = os.stat(file)  # noqa: PTH116  A Path would cost more than the call.
                    name = file.removeprefix(f".{os.sep}").encode(errors="replace").decode()
                    key = (stat.st_dev, stat.st_ino) if stat.st_ino else name
                    sources.setdefault(key, Source(name, file, location, version_of(stat), named))
            except FileNotFoundError:
                raise ScopaError(f"{given}: no such file or folder") from None
            except OSError as error:
                raise ScopaError(
                    f"cannot read {error.filename or given}: {error.strerror}"
                ) from None
        yield list(sources.values())


def _files_in(folder: str, location: str) -> Iterator[tuple[str, str]]:
    """Each file's name and location. Hidden ones and office programs' locks are left out."""
    with os.scandir(folder) as entries:
        ordered = sorted(entries, key=lambda entry: entry.name)
    for entry in ordered:
        if entry.name.startswith((".", "~$")):
            continue
        within = location.rstrip(os.sep) + os.sep + entry.name
        if entry.is_dir(follow_symlinks=False):
            yield from _files_in(entry.path, within)
        elif entry.is_file():
            yield entry.path, os.path.realpath(within) if entry.is_symlink() else within


def _spooled(given: str, cleanup: ExitStack) -> Source:
    """A stream, copied to a file: settling a date's order takes a second pass."""
    stream = sys.stdin.buffer if given == "-" else cleanup.enter_context(Path(given).open("rb"))  # noqa: SIM115
    copy = Path(cleanup.enter_context(tempfile.TemporaryDirectory()) + _SPOOLED)
    with copy.open("wb") as file:
        shutil.copyfileobj(stream, file)
    name = STDIN if given == "-" else given
    return Source(name, str(copy), str(copy), version_of(copy.stat()))
