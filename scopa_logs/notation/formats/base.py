"""What the registry needs to know of a format."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from scopa_logs.notation.events import Event
from scopa_logs.notation.input.file import InputFile
from scopa_logs.notation.input.parts import Part


@dataclass(frozen=True)
class Format:
    # As `--to` takes it.
    name: str
    # The endings of its files. A folder's files are opened only if some format has their ending.
    suffixes: tuple[str, ...]
    # Whether a file is in this format, judging by its start.
    sniff: Callable[[InputFile], bool]
    read: Callable[[InputFile], Iterator[Part]]
    # Endings that are opened too, but that do not choose this format for an output file.
    read_only_suffixes: tuple[str, ...] = ()
    # Whether it is read as rows of fields, which `--column` can name.
    has_rows: bool = False

    # From a game's events, and its number in the file, from 1. None if the format is only read.
    write: Callable[[Sequence[Event], int], bytes] | None = None
    # What stands before the first game.
    preamble: bytes = b""
    # What writing these events would lose, each in a few words.
    cannot_hold: Callable[[Sequence[Event]], set[str]] = lambda events: set()
    # Whether the events to write must name every dealer and player.
    needs_all_names: bool = False
