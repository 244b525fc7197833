"""Output files that appear whole or not at all."""

import gzip
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from scopa_logs.support.archive_files import belongs_to_archive
from scopa_logs.support.errors import ScopaError, cause_of
from scopa_logs.support.messages import tr


def scratch_beside(path: Path) -> Path:
    """An unused hidden name in the folder of `path`, from which a rename is atomic."""
    return path.with_name(f".{path.name[:100]}.{secrets.token_hex(4)}.part")


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only if the block ends well."""
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe cannot be replaced, only written to.
            with path.open("wb") as file:
                yield file
            return
        target = path.resolve()
        if belongs_to_archive(str(target)):
            raise ScopaError(
                tr(
                    "{path} is an archive, or goes with one: choose another name for the output",
                    path=path,
                )
            )
        target.parent.mkdir(parents=True, exist_ok=True)
        scratch = scratch_beside(target)
        try:
            with scratch.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, scratch)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise ScopaError(
            tr("cannot write {path}: {cause}", path=path, cause=cause_of(error))
        ) from error


@contextmanager
def record_file(path: Path) -> Iterator[BinaryIO]:
    """`whole_file`, gzipped if its name says so."""
    with whole_file(path) as file:
        if path.suffix.lower() != ".gz":
            yield file
            return
        # Without a name or a time in it, the same games give the same bytes.
        with gzip.GzipFile(
            filename="", mode="wb", compresslevel=6, fileobj=file, mtime=0
        ) as zipped:
            yield cast(BinaryIO, zipped)


def write_text(path: Path, text: str) -> None:
    with whole_file(path) as file:
        file.write(text.encode())
