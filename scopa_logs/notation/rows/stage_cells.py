"""A row's stage, from its columns, its `game` and its `round`."""

import re

from scopa_logs.notation.input.fields import STAGE_FIELDS
from scopa_logs.notation.rows.row import Row
from scopa_logs.notation.stages import is_stage, joined

_LONGEST_BARE_LABEL = 3
_COUNTS_ROWS = re.compile(r"(round|turno|1/)\W*[0-9]+", re.IGNORECASE)


def own_stage(row: Row) -> str | None:
    """As the row itself gives it."""
    values = row.values
    parts = [_named(row, field) for field in STAGE_FIELDS if field in values and row.has(field)]
    for field in ("round", "game"):
        label = values.get(field)
        if isinstance(label, str) and label_is_a_stage(label):
            parts.append(label)
    return joined(parts) or None


def label_is_a_stage(label: str) -> bool:
    """Of a `game` or a `round`, where `Round 2` or `1/4` only counts the rows."""
    return is_stage(label) and not _COUNTS_ROWS.fullmatch(label)


def _named(row: Row, field: str) -> str:
    """`A` under the heading `Girone` is `Girone A`."""
    text = str(row.values[field])
    heading = row.layout.heading_of(field)
    is_label = field == "group" or len(text) <= _LONGEST_BARE_LABEL
    if field == "stage" or not is_label or is_stage(text):
        return text
    return f"{heading} {text}"


def set_stage(row: Row, stage: str | None) -> None:
    """Make this the row's one field of a stage."""
    for field in STAGE_FIELDS:
        row.values.pop(field, None)
    if stage:
        row.values["stage"] = stage
