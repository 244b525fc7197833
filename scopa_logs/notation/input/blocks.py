"""Cutting a long text between games, so that the blocks can be read on different cores."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.notation import limits
from scopa_logs.notation.input import stream
from scopa_logs.notation.problems import Unreadable
from scopa_logs.support.messages import tr


class Block(NamedTuple):
    """The text of some whole games."""

    first_line: int
    text: str
    # Why the file cannot be read beyond this block, if it cannot.
    error: Unreadable | None = None


def cut_into_blocks(chunks: Iterable[str], opens_game: Callable[[str], bool]) -> Iterator[Block]:
    """Blocks of about a chunk each. `opens_game` says whether a cut may come before a line."""
    pending, first_line = "", 1
    # No line of `pending` before this index opens a game, other than its first.
    searched_to = 0
    try:
        for chunk in chunks:
            if len(pending) >= stream.CHUNK_BYTES:
                if cut := _start_of_last_game(pending, searched_to, opens_game):
                    yield Block(first_line, pending[:cut])
                    first_line += pending.count("\n", 0, cut)
                    pending = pending[cut:]
                searched_to = _end_of_whole_lines(pending)
                if len(pending) > limits.GAME_BYTES:
                    yield Block(first_line, "", _too_long(pending))
                    return
            pending += chunk
    except Unreadable as error:
        yield Block(first_line, pending[: _end_of_whole_lines(pending)], error)
    else:
        yield Block(first_line, pending)


def _end_of_whole_lines(text: str) -> int:
    return text.rfind("\n") + 1


def _start_of_last_game(text: str, searched_to: int, opens_game: Callable[[str], bool]) -> int:
    """The index of the last whole line that opens a game, or 0 if there is none."""
    line_end = text.rfind("\n")
    while line_end > searched_to:
        line_start = text.rfind("\n", 0, line_end) + 1
        if line_start < line_end and opens_game(text[line_start:line_end]):
            return line_start
        line_end = line_start - 1
    return 0


def _too_long(game_text: str) -> Unreadable:
    hint = tr("the rest of the file was not read")
    if len(game_text) - _end_of_whole_lines(game_text) > limits.LINE_BYTES:
        return stream.line_too_long(hint)
    message = tr("a game is over {limit} MB long", limit=limits.GAME_BYTES // limits.MEGABYTE)
    return Unreadable(Code.TOO_LARGE, message, hint)
