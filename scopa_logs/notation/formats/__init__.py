"""The registry of formats. Each has a module here, which ends in its `FORMAT`."""

import re
from pathlib import Path

from scopa_logs.game.codes import Code
from scopa_logs.notation.formats import csv, jsonl
from scopa_logs.notation.formats.base import Format, Sample
from scopa_logs.notation.formats.bga import reader as bga
from scopa_logs.notation.formats.log import reader as log
from scopa_logs.notation.formats.shorthand import reader as shorthand
from scopa_logs.notation.formats.workbook import reader as workbook
from scopa_logs.notation.input.file import RECORD_SUFFIXES, InputFile
from scopa_logs.notation.input.sources import Source
from scopa_logs.notation.problems import NotARecord, Unreadable
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr

# In the order in which they are tried on a file.
FORMATS = (
    workbook.FORMAT,
    bga.FORMAT,
    log.FORMAT,
    jsonl.DOCUMENT_FORMAT,
    jsonl.FORMAT,
    csv.FORMAT,
    shorthand.FORMAT,
)
WRITABLE = {format.name: format for format in FORMATS if format.write}
OPENED_SUFFIXES = {
    suffix for format in FORMATS for suffix in format.suffixes + format.read_only_suffixes
}
_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x19]")


def may_be_record(source: Source) -> bool:
    """Whether a file is worth opening."""
    return not source.is_archive and (source.given_directly or source.suffix in OPENED_SUFFIXES)


def kind_of(name: str) -> str:
    """The same for the names under which a user may save one file again.

    >>> kind_of("March.csv") == kind_of("march (1).XLSX") != kind_of("march.jsonl")
    True
    """
    suffix = Path(name.lower().removesuffix(".gz")).suffix
    for format in (csv.FORMAT, workbook.FORMAT):
        if suffix in format.suffixes + format.read_only_suffixes:
            return "sheet"
    return suffix


def recognize(file: InputFile) -> Format:
    """The format of a file, told by its content. Raises Unreadable if it has none."""
    for format in FORMATS:
        if format.sniff(file):
            return format
    if not file.head:
        raise NotARecord(Code.BAD_RECORD, tr("the file is empty"))

    suffix = file.source.suffix
    if not file.is_json and _CONTROL_CHARACTER.search(file.head[:1000]):
        message = tr("it is a binary file, not a record")
        hint = tr("if it is text, name its encoding, as in --encoding utf-16")
        if suffix in RECORD_SUFFIXES:
            raise Unreadable(Code.BAD_JSON, message, hint)
        raise NotARecord(Code.BAD_RECORD, message, hint)
    if suffix in RECORD_SUFFIXES:
        # Its name is taken at its word, so that the reader says what is wrong with which line.
        return next(format for format in FORMATS if suffix in format.suffixes)
    if suffix in csv.FORMAT.suffixes + csv.FORMAT.read_only_suffixes:
        raise csv.not_recognised(file)
    raise NotARecord(
        Code.BAD_RECORD,
        tr("it is not JSON Lines, shorthand or a sheet"),
        tr("shorthand needs a line such as `Players: Anna, Bruno`"),
    )


def sample_of(file: InputFile) -> Sample:
    """For a file whose columns or keys were not understood."""
    if workbook.FORMAT.sniff(file):
        return workbook.sample(file)
    return log.sample(file) if file.is_json else csv.sample(file)


def output_format(name: str | None, path: Path | None) -> Format:
    """The format to write: the one named, or else as the file's ending says, or JSON Lines."""
    if name:
        if name not in WRITABLE:
            raise ScopaError(tr("the formats are {names}", names=", ".join(WRITABLE)))
        return WRITABLE[name]
    if path is None:
        return jsonl.FORMAT
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    for format in WRITABLE.values():
        if suffix in format.suffixes:
            return format
    raise ScopaError(
        tr("{path}: end the name in .jsonl, .scopa or .csv, or give the format", path=path)
    )
