"""A sheet's cells."""

from typing import NamedTuple


class BadCell(NamedTuple):
    """A cell that has no value to read."""

    # Such as `#REF!`. None for a formula that was saved without its value.
    error: str | None
