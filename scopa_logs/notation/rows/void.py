"""The words that say that a game does not count."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from scopa_logs.game.codes import Code
from scopa_logs.notation.input.fields import simplified
from scopa_logs.notation.normalize import as_boolean
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.rows.cells import plain, says
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

_WORD = (
    r"\b(ann?ull(at[ao])?|cancellat[ao]|partita nulla|non valid[ao]|non conta|da rigiocare"
    r"|void(ed)?|cancell?ed|annulled|anulad[ao])\b"
)
_MENTION = re.compile(_WORD)
_STATUS_KEY = re.compile("(game|match)?(status|state|outcome)|stato|esito")
_MARKER = re.compile(rf"\W*((partita|incontro|gara|smazzata|game|match) )?{_WORD}\W*")
_AT_START = re.compile(f"{_MARKER.pattern}.*")
_IN_BRACKETS = re.compile(rf".+\({_WORD}\W*")
_TITLE = re.compile(
    r"\W*((partite |incontri |gare )?annullat[ei]|(void|cancell?ed)( games| matches)?)\W*"
)


@lru_cache(maxsize=4096)
def mentions_void(text: str) -> bool:
    return bool(_MENTION.search(plain(text)))


def is_title_of_void_games(title: str) -> bool:
    """
    >>> is_title_of_void_games("PARTITE ANNULLATE"), is_title_of_void_games("Serata annullata")
    (True, False)
    """
    return says(_TITLE, title)


def _is_marked_under(heading: str, written: object) -> bool:
    """As `Annullata`: `x`."""
    return says(_MARKER, heading) and as_boolean(written) is True


def has_void_status(keys: Mapping[str, object]) -> bool:
    """Of a log's object. Under any other key, what was cancelled may be a rematch or an undo."""
    for key, written in keys.items():
        is_status = isinstance(written, str) and _STATUS_KEY.fullmatch(simplified(key))
        if is_status and mentions_void(str(written).replace("_", " ")):
            return True
        if _is_marked_under(key, written):
            return True
    return False


def is_marked_void(cells: Mapping[str, object], names: Iterable[object]) -> bool:
    """Of a row of scores. Raises Unreadable if a cell may say so, but says more."""
    for heading, written in cells.items():
        if says(_MARKER, written) or _is_marked_under(heading, written):
            return True
    # Further on, the word is about another game, as in `recupero della partita annullata`.
    doubtful = [text for text in cells.values() if says(_AT_START, text)]
    # A bot may be called Void, but nobody is `Carla (annullata)`.
    doubtful += [text for text in (*cells.values(), *names) if says(_IN_BRACKETS, text)]
    if doubtful:
        raise Unreadable(
            Code.BAD_RECORD,
            tr("{written} may mean that this row does not count", written=quoted(doubtful[0])),
            tr("if so, write only `void` or `annullata` there; if not, word it otherwise"),
        )
    return False
