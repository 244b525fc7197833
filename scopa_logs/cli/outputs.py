"""Writing a command's result to the file that the user named."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from scopa_logs.cli.printing import remark
from scopa_logs.jobs.outputs import Guard, output_file
from scopa_logs.support.archive_files import usual_archive
from scopa_logs.support.messages import tr


def guard_for(inputs: Sequence[str] | None, archive: Path | None = None) -> Guard:
    """A command without `--db` guards the files of the usual archive."""
    return Guard(tell=_note, inputs=inputs or (), archive=archive or usual_archive())


def _note(sentence: str) -> None:
    remark(tr("note: {remark}", remark=sentence))


@contextmanager
def writing_to(path: Path, guard: Guard) -> Iterator[BinaryIO]:
    with output_file(path, guard) as file:
        yield file
    remark(tr("Wrote {path}", path=path))
