"""A file's content in chunks and in lines, within the limits on size."""

import gzip
import io
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import AnyStr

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
