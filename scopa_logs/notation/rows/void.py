"""The words that say that a game does not count."""

import re
from collections.abc import Mapping
from functools import lru_cache

from scopa_logs.game.codes import Code
from scopa_logs.notation.normalize import as_boolean
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.rows.row import Row
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted, unaccented

_LONGEST_TEXT = 200
_WORD = (
    r"\b(ann?ull(at[ao])?|cancellat[ao]|partita nulla|non valid[ao]|non conta|da rigiocare"
    r"|void(ed)?|cancell?ed|annulled|anulad[ao])\b"
)
_MENTION = re.compile(_WORD)
_MARKER = re.compile(rf"\W*((partita|incontro|gara|smazzata|game|match) )?{_WORD}\W*")
_IN_BRACKETS = re.compile(rf".+\({_WORD}\W*")
_TITLE = re.compile(
    r"\W*((partite |incontri |gare )?annullat[ei]|(void|cancell?ed)( games| matches)?)\W*"
)


@lru_cache(maxsize=4096)
def mentions_void(text: str) -> bool:
    return bool(_MENTION.search(unaccented(text[:_LONGEST_TEXT])))


def _is_all(pattern: re.Pattern[str], written: object) -> bool:
    if not isinstance(written, str):
        return False
    return bool(pattern.fullmatch(unaccented(written[:_LONGEST_TEXT])))


def is_title_of_void_games(title: str) -> bool:
    """
    >>> is_title_of_void_games("PARTITE ANNULLATE"), is_title_of_void_games("Serata annullata")
    (True, False)
    """
    return _is_all(_TITLE, title)


def has_void_marker(cells: Mapping[str, object]) -> bool:
    """Whether a cell says only that, or is a mark under such a heading."""
    for heading, written in cells.items():
        if isinstance(written, str) and mentions_void(written) and _is_all(_MARKER, written):
            return True
        if mentions_void(heading) and _is_all(_MARKER, heading) and as_boolean(written) is True:
            return True
    return False


def is_marked_void(row: Row, names: Mapping[str, object]) -> bool:
    """Of a row of scores. Raises Unreadable if a cell has the word, and says more."""
    cells = {**row.extra, **row.filled("note", "game", "event")}
    if has_void_marker(cells):
        return True
    doubtful = [text for text in cells.values() if isinstance(text, str) and mentions_void(text)]
    # A bot may be called Void, but nobody is `Carla (annullata)`.
    doubtful += [str(name) for name in names.values() if _is_all(_IN_BRACKETS, name)]
    if doubtful:
        raise Unreadable(
            Code.BAD_RECORD,
            tr("{written} may mean that this row does not count", written=quoted(doubtful[0])),
            tr("if so, write only `void` or `annullata` there; if not, word it otherwise"),
        )
    return False
