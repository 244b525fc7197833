"""Where reading starts: from a file to its parts, and so to its records."""

from collections.abc import Iterator
from dataclasses import dataclass

from scopa_logs.game.codes import Code
from scopa_logs.notation.formats import may_be_record, recognize
from scopa_logs.notation.input.file import InputFile
from scopa_logs.notation.input.notes import Notes
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.input.parts import ParsedPart, Part
from scopa_logs.notation.input.sources import Source
from scopa_logs.notation.problems import NotARecord, Unreadable
from scopa_logs.notation.record import Record
from scopa_logs.notation.rows.unread import notes_on_record_without_rows
from scopa_logs.support.errors import cause_of
from scopa_logs.support.messages import tr

# A file up to this size is one part. It is small because gzip may hide 1,000 times as much.
_SMALL_FILE_BYTES = 1 << 16
# Opening a file takes about as long as reading this much.
_OPENING_BYTES = 2000


def parts_of(source: Source, options: ReadOptions) -> Iterator[Part]:
    if source.size <= _SMALL_FILE_BYTES and not source.name.lower().endswith(".gz"):
        return iter([_SmallFile(source, options)])
    return _open_and_cut(source, options)


def _open_and_cut(source: Source, options: ReadOptions) -> Iterator[Part]:
    if source.is_archive:
        message = tr("it is an archive, or goes with one")
        hint = tr("a command takes its archive from --db")
        yield _Refusal(source, options, NotARecord(Code.BAD_RECORD, message, hint))
        return
    if not may_be_record(source):
        # The empty message means that it was skipped for its suffix alone.
        yield _Refusal(source, options, NotARecord(Code.BAD_RECORD, ""))
        return
    try:
        file = InputFile(source, options)
        format = recognize(file)
        if not format.has_rows and (options.columns or options.constants):
            yield ParsedPart(
                source, options, [], notes_on_record_without_rows(source.name, options)
            )
        yield from format.read(file)
    except Unreadable as error:
        yield _Refusal(source, options, error)
    except OSError as error:
        message = tr("cannot be read: {cause}", cause=cause_of(error))
        yield _Refusal(source, options, Unreadable(Code.BAD_RECORD, message))


@dataclass(frozen=True)
class _SmallFile:
    """A part that is a whole file. The worker opens it."""

    source: Source
    options: ReadOptions

    @property
    def size(self) -> int:
        return self.source.size + _OPENING_BYTES

    def records(self) -> Iterator[Record | Notes]:
        for part in _open_and_cut(self.source, self.options):
            yield from part.records()


@dataclass(frozen=True)
class _Refusal:
    """A part that stands for an error, so that this is reported in its turn."""

    source: Source
    options: ReadOptions
    error: Unreadable

    @property
    def size(self) -> int:
        return self.source.size + _OPENING_BYTES

    def records(self) -> Iterator[Record | Notes]:
        raise self.error
