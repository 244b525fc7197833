"""A file's content within the limits on size: in chunks, in lines, and in blocks of whole games."""

import gzip
import io
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import AnyStr, NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.notation import limits
from scopa_logs.notation.problems import Unreadable
from scopa_logs.support.messages import tr

# Small enough that reading it needs no fresh memory from the system, which small files would feel.
CHUNK_BYTES = 100_000
_GZIP_SIGNATURE = b"\x1f\x8b"


def byte_chunks(path: str) -> Iterator[bytes]:
    """The file's content, gunzipped if need be."""
    with io.FileIO(path) as file:
        chunk = file.read(CHUNK_BYTES)
        if chunk.startswith(_GZIP_SIGNATURE):
            file.seek(0)
            yield from _gunzipped(file)
            return
        while chunk:
            yield chunk
            chunk = file.read(CHUNK_BYTES)


def first_part(path: str) -> bytes:
    """As much of the content as the encoding is told from."""
    content = io.BytesIO()
    # A damaged gzip file is reported when its text is read.
    with suppress(Unreadable):
        for chunk in byte_chunks(path):
            content.write(chunk)
            if content.tell() >= limits.ENCODING_BYTES:
                break
    return content.getvalue()


def _gunzipped(file: io.FileIO) -> Iterator[bytes]:
    # Whatever the format, a file that is damaged or cut off has the code `bad-json`.
    try:
        with gzip.GzipFile(fileobj=file) as zipped:
            # read1, so that all that precedes a damaged spot is still delivered.
            while chunk := zipped.read1(CHUNK_BYTES):
                yield chunk
    except EOFError:
        raise Unreadable(Code.BAD_JSON, tr("the gzip file is cut off")) from None
    except (zlib.error, gzip.BadGzipFile):
        raise Unreadable(Code.BAD_JSON, tr("the gzip file is damaged")) from None


def text_lines(chunks: Iterable[str]) -> Iterator[str]:
    """The lines of a text, each with its line end."""
    unfinished = ""
    for chunk in chunks:
        *lines, unfinished = (unfinished + chunk).split("\n")
        if len(unfinished) > limits.LINE_BYTES:
            raise line_too_long()
        for line in lines:
            yield line + "\n"
    if unfinished:
        yield unfinished


def within_whole_file_limit(chunks: Iterable[AnyStr]) -> Iterator[AnyStr]:
    """The chunks of a file that cannot be streamed, and is about to be joined."""
    size = 0
    for chunk in chunks:
        size += len(chunk)
        if size > limits.WHOLE_FILE_BYTES:
            raise file_too_large()
        yield chunk


def is_too_long(line: str) -> bool:
    return len(line.encode(errors="replace")) > limits.LINE_BYTES


def line_too_long(hint: str | None = None) -> Unreadable:
    message = tr("a line is over {limit} MB long", limit=limits.LINE_BYTES // limits.MEGABYTE)
    return Unreadable(Code.TOO_LARGE, message, hint)


def file_too_large() -> Unreadable:
    return Unreadable(
        Code.TOO_LARGE,
        tr(
            "this kind of file is read whole, and unpacks to over {limit} MB",
            limit=limits.WHOLE_FILE_BYTES // limits.MEGABYTE,
        ),
        tr("split it, or write JSON Lines, which may be of any size"),
    )


def without_padding(text: str) -> str:
    """`text` without spaces, a byte order mark or DOS's end-of-file mark at its ends."""
    return text.strip().strip("\ufeff\x1a")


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
            if len(pending) >= CHUNK_BYTES:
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
        return line_too_long(hint)
    message = tr("a game is over {limit} MB long", limit=limits.GAME_BYTES // limits.MEGABYTE)
    return Unreadable(Code.TOO_LARGE, message, hint)
