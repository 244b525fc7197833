"""The one way in which a command writes a file. It destroys none that we did not write."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

import platformdirs

from scopa_logs.notation.formats import OPENED_SUFFIXES
from scopa_logs.notation.input.sources import AnyPath
from scopa_logs.support.archive_files import belongs_to_archive
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.files import backup_name, checksum_of, whole_file
from scopa_logs.support.messages import tr


class Guard(NamedTuple):
    """What an output must not replace, and how the user is told of a file that was in its way."""

    tell: Callable[[str], None]
    # Files and folders.
    inputs: Sequence[AnyPath] = ()
    # It need not exist.
    archive: Path | None = None


@contextmanager
def output_file(
    path: Path, guard: Guard, is_ours: Callable[[Path], bool] | None = None
) -> Iterator[BinaryIO]:
    """A file that appears whole or not at all. `is_ours` is for a kind that says who wrote it."""
    _refuse_if_guarded(path, guard)

    def make_way(target: Path) -> None:
        if target.stat().st_size and not (is_ours or _is_as_we_wrote_it)(target):
            backup = target.rename(backup_name(target))
            guard.tell(
                tr(
                    "{path} was not an earlier output, so it is kept as {backup}",
                    path=path,
                    backup=backup if path.is_symlink() else path.with_name(backup.name),
                )
            )

    with whole_file(path, make_way) as file:
        yield file
    if not is_ours:
        _note_as_ours(path)


def _refuse_if_guarded(path: Path, guard: Guard) -> None:
    if belongs_to_archive(os.path.realpath(path)):
        raise ScopaError(
            tr(
                "{path} is an archive, or goes with one: choose another name for the output",
                path=path,
            )
        )
    if not path.is_file():
        return
    if any(_is_read_from(path, Path(given)) for given in guard.inputs):
        raise ScopaError(
            tr("{path} is one of the inputs: choose another name for the output", path=path)
        )
    if guard.archive and guard.archive.is_file() and _was_loaded(path, guard.archive):
        raise ScopaError(
            tr(
                "games were loaded from {path}, and it is left as it is: "
                "choose another name for the output",
                path=path,
            )
        )


def _is_read_from(path: Path, given: Path) -> bool:
    if not given.is_dir():
        return given.exists() and path.samefile(given)
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    is_inside = path.resolve().is_relative_to(given.resolve())
    # An earlier answer may lie among the records.
    return is_inside and suffix in OPENED_SUFFIXES and not _is_as_we_wrote_it(path)


def _was_loaded(path: Path, archive: Path) -> bool:
    # Imported here, since a new file needs no database.
    from scopa_logs.store import connection, files

    # A command may have no other use for the archive. Without its word, the file is set aside.
    with suppress(ScopaError), connection.reading(archive) as database:
        return files.loaded_path(database, path) is not None
    return False


def _is_as_we_wrote_it(path: Path) -> bool:
    try:
        return _note_on(path).read_text("ascii") == checksum_of(path)
    except OSError:
        return False


def _note_as_ours(path: Path) -> None:
    # Without the note, the file is merely set aside the next time.
    with suppress(OSError):
        if path.is_file():
            note = _note_on(path)
            note.parent.mkdir(parents=True, exist_ok=True)
            note.write_text(checksum_of(path), "ascii")


def _note_on(path: Path) -> Path:
    """Where an output's checksum is kept, since a CSV file has no room for a mark of ours."""
    name = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()
    return platformdirs.user_state_path("scopa-logs") / "outputs" / name
