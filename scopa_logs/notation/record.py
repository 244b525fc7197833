"""What every reader produces: one game's events, each with the place where it was written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from scopa_logs.notation.events import Event

# Stands in `take` for shorthand's `5Dx`: the card's only legal capture, which the replay finds.
ONLY_CAPTURE = ("the only capture",)


class Unreadable(Exception):
    """An event, or a whole file, that cannot be read. `key` says which part of the event."""

    def __init__(self, code: str, message: str, hint: str | None = None, key: str = "") -> None:
        super().__init__(code, message, hint, key)
        self.code, self.message, self.hint, self.key = code, message, hint, key

    def event(self, written: Event | None = None) -> Event:
        """A stand-in for the event, so that the replay meets the fault in its place."""
        return {
            "type": FAULT,
            "code": self.code,
            "message": self.message,
            "hint": self.hint,
            "key": self.key,
            "written": written or {},
        }


class NotARecord(Unreadable):
    """A file that holds no record of any kind. In a folder it is passed over."""

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__("bad-record", message, hint)
        self.args = (message, hint)


# No event of a file keeps this type, since types are trimmed and checked before use.
FAULT = " fault "


@dataclass(frozen=True)
class ReadOptions:
    """What the user says about files that do not say it themselves."""

    rules: str | None = None
    deck: str | None = None
    date_order: str | None = None
    columns: tuple[tuple[str, str], ...] = ()


@dataclass
class Record:
    """One game as written, not yet checked against the rules."""

    source: str
    events: list[Event] = field(default_factory=list)
    lines: Sequence[int] = ()
    # For sheets: by event, the cell that each key came from.
    cells: list[Mapping[str, str]] | None = None
    # For shorthand, where the `game` event spans lines: the line of each key.
    header_lines: Mapping[str, int] | None = None
    # Each unknown key: the event that first had it, the key, and the nearest known key.
    unknown_keys: list[tuple[int, str, str | None]] = field(default_factory=list)

    def place(self, at: int, key: str = "") -> tuple[int, str | None]:
        """The line and the cell where event number `at`, or its `key`, was written."""
        line = self.lines[at]
        if at == 0 and self.header_lines:
            line = self.header_lines.get(key, line)
        if self.cells is None or at >= len(self.cells):
            return line, None
        cells = self.cells[at]
        return line, cells.get(key) or cells.get("") or None
