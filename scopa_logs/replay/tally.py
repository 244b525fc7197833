"""What can be known only across games: counts, generated ids, duplicates and misspelt events.

>>> events = EventNames()
>>> [events.look_alike(name) for name in ("Campionato", "Girone A", "Girone B", "Campionto")]
[None, None, None, 'Campionato']
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import DamerauLevenshtein

from scopa_logs.game.codes import Code
from scopa_logs.notation.input.notes import Notes
from scopa_logs.notation.input.sources import Source
from scopa_logs.notation.problems import NotARecord
from scopa_logs.replay.batch import Extract, GameSummary, ReplayedPart
from scopa_logs.replay.identity import ContentKey, generated_id
from scopa_logs.replay.problems import Problem
from scopa_logs.support.messages import tr
from scopa_logs.support.text import fold, quoted

# Shorter words, numbers and Roman numerals differ on purpose.
_WORD = re.compile(r"\b(?![ivxlc]+\b)[^\W\d_]{4,}\b")


class PassedOver(NamedTuple):
    """A file in a folder that holds no record."""

    name: str
    # Empty where its ending alone ruled it out.
    cause: str
    hint: str | None = None


class Tally:
    """Give it every game of a run, in order."""

    def __init__(self) -> None:
        # Games by status, problems by code, and games by the setting that would make them valid.
        self.statuses: Counter[str] = Counter()
        self.codes: Counter[str] = Counter()
        self.settings: Counter[str] = Counter()
        self.errors = 0
        self.warnings = 0
        self.unreadable_files = 0
        self.passed_over: list[PassedOver] = []
        self.notes = Notes()
        self.events = EventNames()
        self._current_file: Source | None = None
        self._copies_in_file: Counter[ContentKey] = Counter()
        # By what tells it apart: the `file:line` where a game was first met.
        self._first_places: dict[object, str] = {}

    @property
    def games(self) -> int:
        return self.statuses.total()

    def identify_and_count(self, source: Source, game: GameSummary[Extract]) -> None:
        """Give a game an id if it lacks one, and a warning if it is a repeat. Then count it."""
        if game.content:
            self._generate_id(source, game, game.content)
        if warning := self._duplicate_warning(source, game):
            game.problems.insert(0, warning)
        if game.event and (other := self.events.look_alike(game.event)):
            game.problems.append(_mistyped_event(source, game, other))
        self.statuses[game.status] += 1
        for problem in game.problems:
            self._count(problem)

    def add_part(self, part: ReplayedPart[Extract]) -> Problem | None:
        """Count what a part has besides games. Gives the error of a file that could not be read."""
        self.notes.merge(part.notes)
        source, error = part.source, part.error
        if error is None:
            return None
        if isinstance(error, NotARecord) and not source.given_directly:
            self.passed_over.append(PassedOver(source.name, error.message, error.hint))
            return None
        problem = Problem(source.name, None, error.code.value, error.message, hint=error.hint)
        self._count(problem)
        self.unreadable_files += 1
        return problem

    def _generate_id(self, source: Source, game: GameSummary[Extract], content: ContentKey) -> None:
        """The id that a new archive would give it. `load` also avoids those taken."""
        if source != self._current_file:
            self._current_file, self._copies_in_file = source, Counter()
        self._copies_in_file[content] += 1
        game.id = generated_id(content, copy=self._copies_in_file[content])
        for problem in game.problems:
            problem.game = game.id

    def _duplicate_warning(self, source: Source, game: GameSummary[Extract]) -> Problem | None:
        if game.id is None:
            return None
        # Equal results in one file are two games, with two ids. Equal plays are one game, twice.
        key = game.content if game.is_distinctive else (game.id, game.occasion)
        first_place = self._first_places.get(key)
        if first_place is None:
            self._first_places[key] = f"{source.name}:{game.line}"
            return None
        if game.content:
            message = tr("this game also stands at {place}", place=first_place)
        else:
            message = tr("this id also stands at {place}", place=first_place)
        return Problem(source.name, game.line, Code.DUPLICATE_GAME.value, message, game=game.id)

    def _count(self, problem: Problem) -> None:
        self.codes[problem.code] += 1
        if problem.is_error:
            self.errors += 1
        else:
            self.warnings += 1
        if problem.setting:
            self.settings[problem.setting] += 1


def _mistyped_event(source: Source, game: GameSummary[Extract], other: str) -> Problem:
    message = tr(
        "the event {event} is one letter from {other}",
        event=quoted(game.event),
        other=quoted(other),
    )
    hint = tr("if they are one event, correct the spelling")
    return Problem(source.name, game.line, Code.LIKELY_SLIP.value, message, game=game.id, hint=hint)


# Finding an event whose name is one letter from another's, which would split its league.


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
