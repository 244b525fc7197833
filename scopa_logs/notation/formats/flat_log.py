"""An app's own log, with one flat JSON object for each play. Its keys act as a sheet's headings."""

from collections.abc import Iterator

from scopa_logs.notation.encoding import lines_before_bad_byte, without_bad_bytes
from scopa_logs.notation.faults import Unreadable
from scopa_logs.notation.formats.base import Format
from scopa_logs.notation.headings import Columns, role_of
from scopa_logs.notation.input_file import InputFile
from scopa_logs.notation.json_text import ObjectText, objects_in, read_object
from scopa_logs.notation.parts import Part, parts_of_sheets
from scopa_logs.notation.raw import declared_type
from scopa_logs.notation.rows import Row


def sniff(file: InputFile) -> bool:
    # The notation as it is usually written needs no closer look.
    if not file.is_json or file.head.startswith('{"type":"game"'):
        return False
    try:
        first = read_object(without_bad_bytes(next(objects_in(file.head)).text))
    except (Unreadable, StopIteration):
        return False
    columns = file.options.columns
    if declared_type(first) and not columns:
        return False
    return any(role_of(key, columns) in ("card", "side 1") for key in first)


def read(file: InputFile) -> Iterator[Part]:
    return parts_of_sheets(file, lambda: [_rows(file)])


def _rows(file: InputFile) -> Iterator[Row]:
    if file.is_json_document:
        objects = objects_in(file.whole_text())
    else:
        objects = (ObjectText(number, line) for number, line in enumerate(file.lines(), 1))
    last_line = 0
    try:
        for found in objects:
            last_line = found.line
            if found.text.strip():
                yield _row(found, file.options.columns)
    except Unreadable as error:
        yield Row(last_line + 1, error=error)


def _row(found: ObjectText, columns: Columns) -> Row:
    try:
        fields = read_object(found.text)
    except Unreadable as error:
        return Row(found.line + lines_before_bad_byte(found.text), error=error)
    values, extra = {}, {}
    for key, written in fields.items():
        role = role_of(key, columns)
        if role and written not in (None, ""):
            values[role] = written
        elif not role and written is not None:
            extra[key] = written
    return Row(found.line, values, extra)


FORMAT = Format("log", (".log",), sniff, read)
