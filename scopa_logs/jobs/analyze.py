"""`analyze`: grading the stored games that lack it, without holding the archive meanwhile."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from scopa_logs.analysis.scale import EFFORTS
from scopa_logs.analysis.verdicts import Decision, Grading
from scopa_logs.store import grades
from scopa_logs.store.connection import reading, writing
from scopa_logs.store.filters import Filters
from scopa_logs.store.games import require_games, stored_events
from scopa_logs.store.stored_events import unpack
from scopa_logs.support.parallel import batched, in_order

_GAMES_IN_BATCH = {"quick": 8, "standard": 1, "deep": 1}
_FETCHED_AT_ONCE = 2000
_SAVE_EVERY_SECONDS = 4.0
# Work under way is worth a longer wait for the archive than a command that has just begun.
_PATIENCE_SECONDS = 120


class Stored(NamedTuple):
    key: int
    events: bytes


@dataclass
class Analyzed:
    """What an analysis did. `skipped` counts plays by the cause for which they got no grade."""

    games: int = 0
    decisions: int = 0
    already_graded: int = 0
    without_plays: int = 0
    skipped: Counter[str] = field(default_factory=Counter)


def grade_batch(effort: str, seed: int, batch: list[Stored]) -> list[tuple[Stored, Grading]]:
    """The unit of work, the same on a thread and on a cluster's worker."""
    from scopa_logs.analysis.grading import grade_game
    from scopa_logs.analysis.judge import Judge

    judge = Judge(EFFORTS[effort], seed)
    return [(stored, grade_game(unpack(stored.events), judge)) for stored in batch]


class Analysis:
    """The games that are due. `done` is up to date even if `run` is interrupted."""

    def __init__(self, archive: Path, filters: Filters, effort: str, seed: int = 0) -> None:
        self._archive, self.effort, self.seed = archive, effort, seed
        with reading(archive) as database:
            require_games(database)
            chosen = filters.checked(database).game_keys(database)
            played = {
                key for (key,) in database.rows("SELECT game_key FROM _games WHERE play_count")
            }
            graded = grades.graded_games(database, effort)
        self.due = [key for key in chosen if key in played and key not in graded]
        without_plays = sum(key not in played for key in chosen)
        self.done = Analyzed(0, 0, len(chosen) - len(self.due) - without_plays, without_plays)
        self._unsaved: list[tuple[Stored, Grading]] = []

    def run(self, executor: Executor, ahead: int, advance: Callable[[int], None]) -> None:
        job = partial(grade_batch, self.effort, self.seed)
        saved_at = time.monotonic()
        try:
            for graded in in_order(executor, job, self._batches(), ahead):
                self._unsaved += graded
                advance(len(graded))
                if time.monotonic() - saved_at > _SAVE_EVERY_SECONDS:
                    self._save()
                    saved_at = time.monotonic()
        except KeyboardInterrupt:
            self._save()
            raise
        self._save()

    def _batches(self) -> Iterator[list[Stored]]:
        for keys in batched(self.due, _FETCHED_AT_ONCE):
            with reading(self._archive, _PATIENCE_SECONDS) as database:
                events = stored_events(database, keys)
            games = (Stored(key, events[key]) for key in keys if key in events)
            yield from batched(games, _GAMES_IN_BATCH[self.effort])

    def _save(self) -> None:
        if not self._unsaved:
            return
        with writing(self._archive, patience=_PATIENCE_SECONDS) as database:
            # A game may have been changed or removed while the archive was free.
            now = stored_events(database, [stored.key for stored, _ in self._unsaved])
            fresh = {s.key: grading for s, grading in self._unsaved if now.get(s.key) == s.events}
            decisions: dict[int, list[Decision]] = {key: g.decisions for key, g in fresh.items()}
            grades.save(database, decisions, self.effort, self.seed)
        self._unsaved = []
        self.done.games += len(fresh)
        for grading in fresh.values():
            self.done.decisions += len(grading.decisions)
            self.done.skipped.update(grading.skipped)
