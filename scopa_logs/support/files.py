"""Output files that appear whole or not at all."""

import gzip
import hashlib
import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO, cast

from scopa_logs.support.errors import ScopaError, cause_of
from scopa_logs.support.messages import tr


def scratch_beside(path: Path) -> Path:
    """An unused hidden name in the folder of `path`, from which a rename is atomic."""
    return path.with_name(f".{path.name[:100]}.{secrets.token_hex(4)}.part")


def backup_name(path: Path) -> Path:
    """An unused name beside `path`, with an ending that a folder's load passes over."""
    endings = chain([".bak"], (f".{number}.bak" for number in count(2)))
    names = (path.with_name(path.name + ending) for ending in endings)
    return next(name for name in names if not os.path.lexists(name))


def checksum_of(path: str | Path) -> str:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def whole_file(path: Path, make_way: Callable[[Path], None] | None = None) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only if the block ends well.

    Just before that, `make_way` is given any file that is there.
    """
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe cannot be replaced, only written to.
            with path.open("wb") as file:
                yield file
            return
        target = path.resolve()
        # Where a file stands in the folder's place, `mkdir` would say only that it exists.
        if not target.parent.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
        scratch = scratch_beside(target)
        try:
            with scratch.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, scratch)
                if make_way:
                    make_way(target)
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
def gzipped_if_named_so(file: BinaryIO, path: Path) -> Iterator[BinaryIO]:
    if path.suffix.lower() != ".gz":
        yield file
        return
    # Without a name or a time in it, the same games give the same bytes.
    with gzip.GzipFile(filename="", mode="wb", compresslevel=6, fileobj=file, mtime=0) as zipped:
        yield cast(BinaryIO, zipped)
