"""`analyze`: grading the stored games that lack it, without holding the archive meanwhile."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from scopa_logs.analysis.scale import EFFORTS
from scopa_logs.analysis.verdicts import Decision, NoGrade
from scopa_logs.reports.words.reasons import explained
from scopa_logs.store import grades
from scopa_logs.store.connection import reading, writing
from scopa_logs.store.filters import Filters
from scopa_logs.store.games import require_games, stored_events
from scopa_logs.store.rows import replay_stored
from scopa_logs.support.parallel import Mapper, batched, garbage_collection_paused

_GAMES_IN_BATCH = {"quick": 8, "standard": 1, "deep": 1}
_GAMES_FETCHED_AT_ONCE = 2000
_SAVE_EVERY_SECONDS = 4.0
# Work under way is worth a longer wait for the archive than a command that has just begun.
_PATIENCE_SECONDS = 120


class StoredGame(NamedTuple):
    key: int
    # Packed, as the archive keeps them.
    events: bytes


class GradedGame(NamedTuple):
    game: StoredGame
    decisions: list[Decision]
    skipped: Counter[NoGrade]


@dataclass
class Analyzed:
    """What an analysis did: the games and decisions that it saved, and what it passed over."""

    games: int = 0
    decisions: int = 0
    games_already_graded: int = 0
    games_without_plays: int = 0
    skipped_plays: Counter[NoGrade] = field(default_factory=Counter)


def grade_batch(effort: str, seed: int, batch: list[StoredGame]) -> list[GradedGame]:
    """The unit of work, the same on a thread, in a process and on a cluster's worker."""
    # Imported here, so that an analysis with nothing to grade need not wait for numba.
    from scopa_logs.analysis.grading import grade_game
    from scopa_logs.analysis.judge import Judge

    judge = Judge(EFFORTS[effort], seed)
    graded = []
    with garbage_collection_paused():
        for game in batch:
            grading = grade_game(replay_stored(game.events), judge)
            decisions = [explained(decision) for decision in grading.decisions]
            graded.append(GradedGame(game, decisions, grading.skipped))
    return graded


class Analysis:
    """Finds the games that are `due`, for `run` to grade.

    `done` is up to date even if `run` is interrupted.
    """

    def __init__(self, archive: Path, filters: Filters, effort: str, seed: int = 0) -> None:
        self._archive = archive
        self._effort = effort
        self._seed = seed
        self._unsaved: list[GradedGame] = []
        with reading(archive) as database:
            require_games(database)
            chosen = filters.checked(database).game_keys(database)
            with_plays = grades.games_with_plays(database)
            already_graded = grades.graded_games(database, effort)
        gradable = [key for key in chosen if key in with_plays]
        self.due = [key for key in gradable if key not in already_graded]
        self.done = Analyzed(
            games_already_graded=len(gradable) - len(self.due),
            games_without_plays=len(chosen) - len(gradable),
        )

    def compile_search(self) -> None:
        """By grading one game, so that workers find the search compiled and do not each wait."""
        for batch in islice(self._batches(), 1):
            grade_batch("quick", self._seed, batch[:1])

    def run(self, mapper: Mapper, advance: Callable[[int], None]) -> None:
        """Grade, and save every few seconds. `advance` is told of each batch's number of games."""
        grade = partial(grade_batch, self._effort, self._seed)
        last_saved = time.monotonic()
        try:
            for graded in mapper(grade, self._batches()):
                self._unsaved += graded
                advance(len(graded))
                if time.monotonic() - last_saved > _SAVE_EVERY_SECONDS:
                    self._save()
                    last_saved = time.monotonic()
        except KeyboardInterrupt:
            self._save()
            raise
        self._save()

    def _batches(self) -> Iterator[list[StoredGame]]:
        for keys in batched(self.due, _GAMES_FETCHED_AT_ONCE):
            with reading(self._archive, _PATIENCE_SECONDS) as database:
                events = stored_events(database, keys)
            games = (StoredGame(key, events[key]) for key in keys if key in events)
            yield from batched(games, _GAMES_IN_BATCH[self._effort])

    def _save(self) -> None:
        if not self._unsaved:
            return
        with writing(self._archive, patience=_PATIENCE_SECONDS) as database:
            # A game may have been changed or removed while the archive was free.
            events_now = stored_events(database, [graded.game.key for graded in self._unsaved])
            unchanged = [
                graded
                for graded in self._unsaved
                if events_now.get(graded.game.key) == graded.game.events
            ]
            decisions = {graded.game.key: graded.decisions for graded in unchanged}
            saved = set(grades.save(database, decisions, self._effort, self._seed))
        self._unsaved = []
        for graded in unchanged:
            if graded.game.key not in saved:
                self.done.games_already_graded += 1
                continue
            self.done.games += 1
            self.done.decisions += len(graded.decisions)
            self.done.skipped_plays.update(graded.skipped)
