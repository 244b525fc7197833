"""A file's bytes as people save them: unpacked, in UTF-8 or Windows-1252, with plain line ends."""

import codecs
import gzip
import io
import zlib
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from scopa_logs.notation import limits
from scopa_logs.notation.record import Unreadable

# Small enough that reading it needs no fresh memory from the system, which small files would feel.
CHUNK_BYTES = 100_000
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class Block(NamedTuple):
    """Whole games. `fault` says why the text stops short after them, if it does."""

    first_line: int
    data: bytes
    fault: Unreadable | None = None


def long_line() -> Unreadable:
    return Unreadable("too-large", f"a line is over {limits.LINE_BYTES >> 20} MB long")


def decode(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def unpacked(path: str) -> Iterator[bytes]:
    """The file's content in chunks, gunzipped if need be."""
    with io.FileIO(path) as file:
        chunk = file.read(CHUNK_BYTES)
        if not chunk.startswith(b"\x1f\x8b"):
            while chunk:
                yield chunk
                chunk = file.read(CHUNK_BYTES)
            return
        file.seek(0)
        try:
            with gzip.GzipFile(fileobj=file) as zipped:
                # read1, so that all that precedes a damaged spot is still delivered.
                while chunk := zipped.read1(CHUNK_BYTES):
                    yield chunk
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            cause = "is cut off" if isinstance(error, EOFError) else "is damaged"
            raise Unreadable("bad-json", f"the gzip file {cause}") from None


def text_chunks(path: str) -> Iterator[bytes]:
    """The file's text in chunks, without a BOM, UTF-16 or carriage returns."""
    decoder = None
    held = b""
    for at, chunk in enumerate(unpacked(path)):
        if at == 0:
            chunk = chunk.removeprefix(codecs.BOM_UTF8)
            if wide := _wide_encoding(chunk):
                decoder = codecs.getincrementaldecoder(wide)()
        if decoder:
            try:
                chunk = decoder.decode(chunk).encode()
            except UnicodeError:
                raise Unreadable("bad-json", "the file's UTF-16 text is damaged") from None
        if held or b"\r" in chunk:
            # A CR at the end of a chunk may be half of a CRLF.
            chunk = held + chunk
            held = b"\r" if chunk.endswith(b"\r") else b""
            chunk = chunk.removesuffix(held).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        yield chunk
    if held:
        yield b"\n"


def _wide_encoding(head: bytes) -> str | None:
    for bom, encoding in _BOMS:
        if head.startswith(bom):
            return encoding
    if 0 not in head[:200]:
        return None
    even, odd = head[0:200:2], head[1:200:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) > 0.7 * len(high) and 0 not in low:
            return encoding
    return None


def whole(chunks: Iterable[bytes]) -> bytes:
    """All of a file that cannot be streamed."""
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) > limits.WHOLE_FILE_BYTES:
            raise too_much_at_once()
    return bytes(data)


def too_much_at_once() -> Unreadable:
    return Unreadable(
        "too-large",
        f"this kind of file is read whole, and unpacks to over {limits.WHOLE_FILE_BYTES >> 20} MB",
        "split it, or write JSON Lines, which may be of any size",
    )


def whole_text(path: str) -> str:
    data = whole(text_chunks(path))
    try:
        return data.decode()
    except UnicodeDecodeError:
        return "\n".join(map(decode, data.split(b"\n")))


def text_lines(path: str) -> Iterator[str]:
    """The file's lines, each with its line end."""
    rest = b""
    for chunk in text_chunks(path):
        *lines, rest = (rest + chunk).split(b"\n")
        if len(rest) > limits.LINE_BYTES:
            raise long_line()
        for line in lines:
            yield decode(line) + "\n"
    if rest:
        yield decode(rest)


def blocks(chunks: Iterable[bytes], opens_game: Callable[[bytes], bool]) -> Iterator[Block]:
    """Cut text into blocks of whole games, holding no more than one game beyond a chunk."""
    data, line, searched = bytearray(), 1, 0
    try:
        for chunk in chunks:
            if len(data) >= CHUNK_BYTES:
                if cut := _last_opening(data, searched, opens_game):
                    yield Block(line, bytes(memoryview(data)[:cut]))
                    line += data.count(b"\n", 0, cut)
                    del data[:cut]
                searched = data.rfind(b"\n") + 1
                if len(data) > limits.GAME_BYTES:
                    raise _runaway(len(data) - searched)
            data += chunk
    except Unreadable as fault:
        whole_lines = 0 if fault.code == "too-large" else data.rfind(b"\n") + 1
        yield Block(line, bytes(data[:whole_lines]), fault)
    else:
        yield Block(line, bytes(data))


def _runaway(last_line: int) -> Unreadable:
    fault = Unreadable("too-large", f"a game is over {limits.GAME_BYTES >> 20} MB long")
    if last_line > limits.LINE_BYTES:
        fault = long_line()
    return Unreadable(fault.code, fault.message, "the rest of the file was not read")


def _last_opening(data: bytearray, floor: int, opens_game: Callable[[bytes], bool]) -> int:
    end = data.rfind(b"\n")
    while end > floor:
        start = data.rfind(b"\n", 0, end) + 1
        if start < end and opens_game(bytes(data[start:end])):
            return start
        end = start - 1
    return 0
