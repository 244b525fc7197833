"""Saying so when a `--column` or a `--set` has nothing to act on in a file.

It is no error, since the flags may be meant for another file of the same run.
"""

from collections.abc import Container, Set

from scopa_logs.notation.input.fields import SET_IN_ANY_FORMAT
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.notes import Notes, Topic
from scopa_logs.notation.rows.layout import FIELDS_OF
from scopa_logs.notation.rows.row import FileNotes, Row
from scopa_logs.support.messages import and_list, tr
from scopa_logs.support.text import quoted

# Named for one field, such a column may end up as another. See `layout.py`.
_ALSO_READ_AS = {
    "side": "side 1", "player": "side", "side 3": "partner 1", "side 4": "partner 2",
    "points": "points 1", "score": "points 1", "scopa": "scope", "total": "points",
}  # fmt: skip


def remark_on_unused_flags(
    options: ReadOptions, fields_found: Set[str], row: Row, notes: FileNotes
) -> None:
    used = {
        *fields_found,
        *(name for name, other in _ALSO_READ_AS.items() if other in fields_found),
    }
    if flags := _other_flags(options, used, FIELDS_OF[row.layout.kind]):
        message = tr("nothing at the start of this file answers to {flags}", flags=flags)
        notes.remark(Topic.UNUSED_FLAGS, row, message)


def notes_on_record_without_rows(source: str, options: ReadOptions) -> Notes:
    notes = Notes()
    if flags := _other_flags(options, columns_used=(), constants_used=SET_IN_ANY_FORMAT):
        message = tr("it is no sheet and no app's log, and is read without {flags}", flags=flags)
        # One remark stands for all such files.
        notes.remark("", Topic.UNUSED_FLAGS, source, message)
    return notes


def _other_flags(
    options: ReadOptions, columns_used: Container[str], constants_used: Container[str]
) -> str:
    flags = [
        f"--column {quoted(f'{column.field}={column.path}')}"
        for column in options.columns
        if column.field not in columns_used
    ]
    flags += [
        f"--set {quoted(f'{constant.field}={constant.value}')}"
        for constant in options.constants
        if constant.field not in constants_used
    ]
    return and_list(flags)
