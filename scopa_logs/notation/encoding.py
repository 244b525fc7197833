"""From bytes to text. chardet names the encoding, and the standard library decodes.

A byte that does not fit leaves a mark in the text. Each reader makes that an error at its line,
and reads on.

>>> detect_encoding(["Niccolò".encode("cp1252")])
'cp1252'
>>> index_of_bad_byte("".join(decoded(["Niccolò".encode("cp1252")], "utf-8")))
6
"""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from scopa_logs.game.codes import Code
from scopa_logs.notation import limits
from scopa_logs.notation.faults import Unreadable
from scopa_logs.support.messages import tr

# Left to choose among all encodings, a detector often misreads a few accented names.
_CANDIDATES = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_TO_FIRST_CLUE = re.compile(rb"[\x01-\x7f]*.{0,256}", re.DOTALL)
# A file that is plain ASCII this far is taken for UTF-8.
_SEARCHED_BYTES = 64 * limits.MEGABYTE
# A lone surrogate, which no valid text holds.
_MARK, _MARKS = "\udcff", re.compile("[\ud800-\udfff]")


def _leave_mark(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return _MARK, error.end


codecs.register_error("scopa-logs-mark", _leave_mark)


def detect_encoding(chunks: Iterable[bytes]) -> str:
    sample = _sample(chunks)
    if not sample:
        return "utf-8"
    import chardet  # It takes a fifth of a second to start.

    verdict = chardet.detect(
        sample, include_encodings=_CANDIDATES, no_match_encoding="utf-8", compat_names=False
    )
    return verdict["encoding"] or "utf-8"


def _sample(chunks: Iterable[bytes]) -> bytes:
    """The text up to and around the first byte that is not plain ASCII, and so tells something.

    It is kept short, so that one stray byte further on cannot make a UTF-8 file pass for cp1252.
    """
    chunks, sample, searched = iter(chunks), b"", 0
    # A damaged gzip file is reported when its text is read.
    with suppress(Unreadable):
        for chunk in chunks:
            if not _is_plain_ascii(chunk):
                sample = chunk
                # A character may straddle two chunks.
                sample += next(chunks, b"")
                break
            searched += len(chunk)
            if searched >= _SEARCHED_BYTES:
                break
    around_clue = _TO_FIRST_CLUE.match(sample)
    return around_clue[0] if around_clue else sample


def _is_plain_ascii(chunk: bytes) -> bool:
    return chunk.isascii() and b"\0" not in chunk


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
            tr("leave out --encoding, or name another"),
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
        tr("a byte of this line does not fit the encoding; --encoding names the right one"),
        tr("try --encoding cp1252, or retype the accented letters and save the file as UTF-8"),
    )
