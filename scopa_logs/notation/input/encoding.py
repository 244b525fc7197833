"""From bytes to text. chardet names the encoding, and the standard library decodes.

A byte that does not fit leaves a mark in the text. Each reader makes that an error at its line,
and reads on.

>>> detect_encoding("Niccolò".encode("cp1252"))
'cp1252'
>>> index_of_bad_byte("".join(decoded(["Niccolò".encode("cp1252")], "utf-8")))
6
"""

import codecs
import io
import re
from collections.abc import Iterable, Iterator

import chardet

from scopa_logs.game.codes import Code
from scopa_logs.notation.problems import Unreadable
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

# A few accented names cannot tell Windows' code page from those of DOS or an old Mac.
_ENCODINGS = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"
)  # fmt: skip
# A lone surrogate, which no valid text holds.
_MARK, _MARKS = "\udcff", re.compile("[\ud800-\udfff]")
# What Windows' code page makes of an accented letter in UTF-8.
_UTF_8_MISREAD = re.compile("[ÃÂ][^\x00-\x7f]|[a-z]Ã( |$)|â€|\ufffd")
# And of one in another code page: a sign, a capital or a dash where no name has one.
_SIGNS = "[‚ƒ„…†‡ˆ‰‹•˜™›¢£¤¥¦§¨©¬®¯±²³¶¸¹¼½¾]"
_CODE_PAGE_MISREAD = re.compile(
    f"[A-Za-z]{_SIGNS}|{_SIGNS}[a-z]|[a-z][À-ÞŠŒŽŸ“]|[a-z][–—]([a-z]|$| )"
)


def _leave_mark(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return _MARK, error.end


codecs.register_error("scopa-logs-mark", _leave_mark)


def detect_encoding(data: bytes) -> str:
    found = chardet.detect(
        data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1, compat_names=False
    )
    # ASCII is a part of UTF-8, in which the rest of a long file may go on.
    return "utf-8" if found["encoding"] in ("ascii", None) else str(found["encoding"])


def check_spelling(name: str, encoding: str, key: str) -> None:
    """Raise Unreadable if a name shows that its bytes were not in the `encoding` detected."""
    if name.isascii():
        return
    if _UTF_8_MISREAD.search(name) or (encoding == "cp1252" and _CODE_PAGE_MISREAD.search(name)):
        raise Unreadable(
            Code.BAD_RECORD,
            tr("{name} shows a wrong encoding; see --encoding", name=quoted(name)),
            tr(
                "retype the name, or give the file's encoding: --encoding utf-8, cp1252 "
                "(Windows), mac-roman or cp850 (DOS)"
            ),
            key,
        )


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
