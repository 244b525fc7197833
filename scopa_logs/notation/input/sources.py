"""The files that a list of paths stands for."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from scopa_logs.support.archive_files import belongs_to_archive
from scopa_logs.support.errors import ScopaError, cause_of
from scopa_logs.support.messages import tr

AnyPath = str | os.PathLike[str]

STDIN = "<stdin>"


class Source(NamedTuple):
    """A file to read. Its paths are text, which is cheaper than a `Path` to send to a worker."""

    # As messages show it.
    name: str
    # Where to open it, and the same as an absolute path with symlinks resolved.
    path: str
    real_path: str
    # As they were when it was found.
    size: int
    modified_ns: int
    # Whether the user gave this very file, and not just its folder.
    given_directly: bool = True
    # Whether `path` is only a temporary copy of standard input or a pipe.
    is_stream: bool = False
    # Whether it is an archive, or goes with one. It must not be opened, which would drop its lock.
    is_archive: bool = False

    @property
    def suffix(self) -> str:
        """The ending that hints at the format, before any `.gz`: `.csv`, or nothing."""
        _, dot, ending = self.name.lower().removesuffix(".gz").rpartition(".")
        return dot + ending if dot else ""


@contextmanager
def find_sources(paths: Iterable[AnyPath]) -> Iterator[list[Source]]:
    """The files under `paths`, in order and each once. `-` is standard input."""
    sources: dict[object, Source] = {}
    with ExitStack() as cleanup:
        for given in (os.fspath(path) for path in paths):
            try:
                if _is_stream(given):
                    if given not in sources:
                        sources[given] = _copy_of_stream(given, cleanup)
                else:
                    for identity, source in _files_at(Path(given)):
                        sources.setdefault(identity, source)
            except FileNotFoundError:
                raise ScopaError(tr("{path}: no such file or folder", path=given)) from None
            except OSError as error:
                raise ScopaError(
                    tr(
                        "cannot read {path}: {cause}",
                        path=error.filename or given,
                        cause=cause_of(error),
                    )
                ) from None
        yield _with_archives_passed_over(list(sources.values()))


def _with_archives_passed_over(sources: list[Source]) -> list[Source]:
    """Among other files, as `*` gives them, an archive is no mistake. Given alone, it is."""
    if all(source.is_archive for source in sources):
        return sources
    return [
        source._replace(given_directly=False) if source.is_archive else source for source in sources
    ]


def _is_stream(given: str) -> bool:
    return given == "-" or (
        Path(given).exists() and not (Path(given).is_dir() or Path(given).is_file())
    )


def _files_at(path: Path) -> Iterator[tuple[object, Source]]:
    """Each file at or below `path`, with a key that is the same under all of its names."""
    is_folder = path.is_dir()
    start = _Paths(str(path), os.path.realpath(path))
    for file in _walk(start) if is_folder else [start]:
        # A name that is not valid text could be neither printed nor stored.
        name = file.path.removeprefix(f".{os.sep}").encode(errors="replace").decode()
        if _is_archive(file.real, given_directly=not is_folder):
            # Its log and lock come and go, so nothing more is asked of them.
            yield (
                file.real,
                Source(name, file.path, file.real, 0, 0, not is_folder, is_archive=True),
            )
            continue
        stat = os.stat(file.path)  # noqa: PTH116  A Path would cost more than the call.
        # Some file systems number no files.
        identity = (stat.st_dev, stat.st_ino) if stat.st_ino else name
        source = Source(
            name, file.path, file.real, stat.st_size, stat.st_mtime_ns, given_directly=not is_folder
        )
        yield identity, source


def _is_archive(path: str, given_directly: bool) -> bool:
    # A file that cannot be read has that said of it in its turn.
    with suppress(OSError):
        # A folder may hold photographs, say, which even a glance would fetch from the cloud.
        return belongs_to_archive(path, thorough=given_directly)
    return False


class _Paths(NamedTuple):
    path: str
    real: str


def _walk(folder: _Paths) -> Iterator[_Paths]:
    """A folder's files. Hidden ones, office programs' locks and linked folders are left out."""
    with os.scandir(folder.path) as entries:
        ordered = sorted(entries, key=lambda entry: entry.name)
    for entry in ordered:
        if entry.name.startswith((".", "~$")):
            continue
        real = folder.real.rstrip(os.sep) + os.sep + entry.name
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(_Paths(entry.path, real))
        elif entry.is_file():
            yield _Paths(entry.path, os.path.realpath(real) if entry.is_symlink() else real)


def _copy_of_stream(given: str, cleanup: ExitStack) -> Source:
    """A stream, copied to a file: telling its encoding and its dates' order take further passes."""
    stream = sys.stdin.buffer if given == "-" else cleanup.enter_context(Path(given).open("rb"))  # noqa: SIM115
    copy = Path(cleanup.enter_context(tempfile.TemporaryDirectory()), "stream")
    with copy.open("wb") as file:
        shutil.copyfileobj(stream, file)
    name, stat = STDIN if given == "-" else given, copy.stat()
    return Source(name, str(copy), str(copy), stat.st_size, stat.st_mtime_ns, is_stream=True)
