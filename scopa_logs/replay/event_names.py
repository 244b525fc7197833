"""Finding an event whose name is one letter from another's, which would split its league.

>>> events = EventNames()
>>> [events.look_alike(name) for name in ("Campionato", "Girone A", "Girone B", "Campionto")]
[None, None, None, 'Campionato']
"""

import re
from collections.abc import Iterator

from rapidfuzz.distance import DamerauLevenshtein

from scopa_logs.support.text import fold

# Shorter words, numbers and Roman numerals differ on purpose.
_WORD = re.compile(r"\b(?![ivxlc]+\b)[^\W\d_]{4,}\b")


class EventNames:
    def __init__(self) -> None:
        self._known: set[str] = set()
        # By a folded name less one letter, or none: the name as it was first written.
        self._by_shortened: dict[str, str] = {}

    def look_alike(self, name: str) -> str | None:
        """Note an event. The first time that it is met, give any earlier one that is like it."""
        folded = fold(name)
        if folded in self._known:
            return None
        self._known.add(folded)
        others = [self._by_shortened.setdefault(form, name) for form in _shortened(folded)]
        alike = (one for one in others if DamerauLevenshtein.distance(fold(one), folded) == 1)
        return next(alike, None)


def _shortened(name: str) -> Iterator[str]:
    yield name
    for word in _WORD.finditer(name):
        for index in range(*word.span()):
            yield name[:index] + name[index + 1 :]
