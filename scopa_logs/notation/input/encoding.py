"""From bytes to text. charset_normalizer names the encoding, and the standard library decodes.

A byte that does not fit leaves a mark in the text. Each reader makes that an error at its line,
and reads on.

>>> detect_encoding(["Niccolò".encode("cp1252")])
'cp1252'
>>> index_of_bad_byte("".join(decoded(["Niccolò".encode("cp1252")], "utf-8")))
6
"""

import codecs
import io
import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from scopa_logs.game.codes import Code
from scopa_logs.notation import limits
from scopa_logs.notation.problems import Unreadable
from scopa_logs.support.messages import tr

# Left to choose among all encodings, a detector often misreads a few accented names.
_USUAL = ["utf_8", "cp1252"]
_WIDE = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]
_NOT_ASCII = re.compile(rb"[\x80-\xff]")
# Of a long line, only the start, up to the end of a character.
_REST_OF_LINE = re.compile(rb"[^\x00-\x1f]{1,1000}[\x80-\xff]*")
# A file that is plain ASCII this far is taken for UTF-8.
_SEARCHED_BYTES = 64 * limits.MEGABYTE
# A lone surrogate, which no valid text holds.
_MARK, _MARKS = "\udcff", re.compile("[\ud800-\udfff]")


def _leave_mark(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return _MARK, error.end


codecs.register_error("scopa-logs-mark", _leave_mark)


def detect_encoding(chunks: Iterable[bytes]) -> str:
    sample = _sample(iter(chunks))
    if not sample:
        return "utf_8"
    # Imported here, since a file of plain ASCII need not wait for it.
    from charset_normalizer import from_bytes

    # A record is no prose, so nothing is ruled out for looking like noise.
    candidates = _WIDE if _is_wide(sample) else _USUAL
    matches = from_bytes(sample, cp_isolation=candidates, threshold=math.inf)
    best_first = [match.encoding for match in matches]
    # Text that is valid as UTF-8 is UTF-8, even where cp1252 would look likelier.
    return "utf_8" if "utf_8" in best_first or not best_first else best_first[0]


def _is_wide(start: bytes) -> bool:
    """Whether it may be UTF-16 or UTF-32, whose lines cannot be found byte by byte."""
    return start.startswith((codecs.BOM_LE, codecs.BOM_BE)) or start.count(0, 0, 200) >= 8


def _sample(chunks: Iterator[bytes]) -> bytes:
    """The first bytes that tell anything. Plain ASCII does not, and gives an empty sample."""
    searched = 0
    # A damaged gzip file is reported when its text is read.
    with suppress(Unreadable):
        for chunk in chunks:
            if searched == 0 and _is_wide(chunk):
                return chunk[:4096]
            if not chunk.isascii():
                # A character may straddle two chunks.
                with suppress(Unreadable):
                    chunk += next(chunks, b"")
                return _from_first_accent(chunk)
            searched += len(chunk)
            if searched >= _SEARCHED_BYTES:
                break
    return b""


def _from_first_accent(data: bytes) -> bytes:
    """One line only. A stray byte in another would make a whole UTF-8 file pass for cp1252."""
    accent = _NOT_ASCII.search(data)
    assert accent
    rest = _REST_OF_LINE.match(data, accent.start())
    assert rest
    # With the space, only the start of the file can be taken for a byte order mark.
    return rest[0] if accent.start() == 0 else b" " + rest[0]


def decoded(chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
    """The text, in chunks, with every line end as `\\n`."""
    decoder = io.IncrementalNewlineDecoder(
        codecs.getincrementaldecoder(encoding)(errors="scopa-logs-mark"), translate=True
    )
    try:
        for chunk in chunks:
            yield decoder.decode(chunk)
        if rest := decoder.decode(b"", final=True):
            yield rest
    except UnicodeError:
        # As when `utf-16` is named for a file with no byte order mark.
        raise Unreadable(
            Code.BAD_RECORD,
            tr("the file is not in the encoding {name}", name=encoding),
            tr("leave out --encoding, or name the byte order too, as in utf-16-le"),
        ) from None


def index_of_bad_byte(text: str) -> int | None:
    """The index in `text` of the mark left by the first byte that did not fit, if any."""
    mark = None if text.isascii() else _MARKS.search(text)
    return mark.start() if mark else None


def lines_before_bad_byte(text: str) -> int:
    """How far below the start of `text` its error belongs. 0 if every byte fitted."""
    return text.count("\n", 0, index_of_bad_byte(text) or 0)


def without_bad_bytes(text: str) -> str:
    return _MARKS.sub("\N{REPLACEMENT CHARACTER}", text)


def bad_byte(code: Code) -> Unreadable:
    return Unreadable(
        code,
        tr("a byte does not fit the encoding; see --encoding"),
        tr(
            "if only a few lines fail, retype their accented letters; if all accents do, name the "
            "file's encoding, as in --encoding cp1252 (Windows) or --encoding mac-roman"
        ),
    )
