"""Matching and showing text that users wrote, and JSON that is safe to print."""

import json
import math
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

# Control characters, line separators, direction overrides and lone surrogates.
UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\u00ad"))
_APOSTROPHES = dict.fromkeys(map(ord, "’‘ʼ"), "'")
# In percent: the share of two words' letters that they have in common.
_CLOSE_ENOUGH = 60
FORMULA_START = re.compile(r"'*[=+\-@\t\r]")


def trim(text: str) -> str:
    """`text` in composed form, without stray or doubled spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_INVISIBLE)
    # DOS's end-of-file mark is no part of a name: readers drop it from the end of a line.
    return " ".join(text.replace("\x1a", "").split())


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return trim(unicodedata.normalize("NFKC", name).casefold()).translate(_APOSTROPHES)


def unaccented(text: str) -> str:
    """`fold`, without accents."""
    letters = unicodedata.normalize("NFD", fold(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def printable(text: str) -> str:
    """`text` with every character that could steer a terminal spelled out."""
    return UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def quoted(value: object, width: int = 40) -> str:
    """A user's value for a message, cut to a readable length."""
    text = str(value)
    return f'"{text[:width]}…"' if len(text) > width else f'"{text}"'


def as_cell(text: str) -> str:
    """`text` for a CSV cell, with an apostrophe before what a spreadsheet would run."""
    return f"'{text}" if FORMULA_START.match(text) else text


def from_cell(text: str) -> str:
    """The reverse of `as_cell`."""
    return text[1:] if text.startswith("'") and FORMULA_START.match(text) else text


def nearest(word: str, known: Iterable[str], count: int = 3) -> list[str]:
    """The known words that `word` may have been meant as, best first."""
    # Imported here, since every command imports this module and few need a suggestion.
    from rapidfuzz import fuzz, process

    by_form = {unaccented(name): name for name in known}
    wanted = unaccented(word[:200])
    found = process.extract(
        wanted, list(by_form), scorer=fuzz.ratio, limit=count, score_cutoff=_CLOSE_ENOUGH
    )
    close = [form for form, _, _ in found]
    if len(wanted) > 2:
        close += [form for form in by_form if wanted in form and form not in close]
    return [by_form[form] for form in close[:count]]


def format_score(points: Iterable[int | str]) -> str:
    """The sides' points as a score: `11-7`."""
    return "-".join(map(str, points))


def as_json(value: object, indent: int | None = None) -> str:
    try:
        written = json.dumps(
            value, default=_jsonable, ensure_ascii=False, allow_nan=False, indent=indent
        )
    except ValueError:
        return as_json(_finite(value), indent)
    return UNSAFE.sub(_escaped, written)


def _escaped(found: re.Match[str]) -> str:
    return "\n" if found[0] == "\n" else f"\\u{ord(found[0]):04x}"


def _jsonable(value: object) -> object:
    if not isinstance(value, Decimal):
        return str(value)
    # A float would lose the last digits of a large sum.
    return int(value) if value.as_tuple().exponent == 0 else float(value)


def _finite(value: object) -> object:
    """JSON has no NaN or infinity, so they become null."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_finite, value))
    return None if isinstance(value, float) and not math.isfinite(value) else value
