"""The words that say that a game was not played out: a walkover, or a side that retired.

>>> without_mark("11-0 a tavolino")
Marked(rest='11-0', word='a tavolino', is_walkover=True)
>>> without_mark("7-9 (rit.)").rest, without_mark("11-7").word
('7-9', '')
"""

import re
from functools import lru_cache
from typing import NamedTuple

from scopa_logs.support.text import trim

_WALKOVER = r"(?:a )?tav(?:olino|\.)|a tav\b|forfait|forfeit(?:ed)?|walk[- ]?over|w[./]? ?o\b\.?"
_RETIREMENT = (
    r"(?:si (?:è |e'? |sono )?)?ritir(?:o|a|ano|at[oaie])|r[ie]t\b\.?|retire[sd]"
    r"|abbandon(?:o|a|ano)|abb\b\.?|conceded"
)
_LEAD_IN = r"(?:(?:partita|vittoria|vint[ao]|pers[ao]|won|win|per|by|di) )*"
_MARK = re.compile(
    rf"[(\[]?(?<![^\W\d])(?P<word>{_LEAD_IN}(?:(?P<walkover>{_WALKOVER})|{_RETIREMENT}))"
    r"(?![^\W\d])[)\]]?",
    re.IGNORECASE,
)
_LONGEST_TEXT = 500


class Marked(NamedTuple):
    # The text without its mark.
    rest: str
    # Empty if it has none.
    word: str = ""
    is_walkover: bool = False

    @property
    def blames_its_side(self) -> bool:
        """Whether it says, beside a side, that this side gave up. A `w.o.` may be either's."""
        return bool(self.word) and (not self.is_walkover or self.word.lower().startswith("forf"))


@lru_cache(maxsize=4096)
def without_mark(text: str) -> Marked:
    mark = _MARK.search(text) if len(text) <= _LONGEST_TEXT else None
    if not mark:
        return Marked(text)
    rest = trim(f"{text[: mark.start()]} {text[mark.end() :]}").strip(",:- ")
    return Marked(rest, mark["word"], is_walkover=bool(mark["walkover"]))


def side_mark(written: object) -> Marked:
    """Of a side's cell. A name may have such a word in it, but not in brackets: `Rosa (rit.)`."""
    text = str(written)
    return without_mark(text) if text.endswith(")") else Marked(text)


def without_side_mark(written: object) -> object:
    marked = side_mark(written)
    return marked.rest if marked.word else written
