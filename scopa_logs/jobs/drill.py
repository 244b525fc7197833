"""`drill`: a player's own mistakes as exercises. The archive is open only a moment at a time."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from scopa_logs.analysis.verdicts import Alternative, Decision
from scopa_logs.game.view import View
from scopa_logs.reports.words.notes import grading_note
from scopa_logs.stats.listings import Drill, drills
from scopa_logs.stats.review import Review
from scopa_logs.stats.selection import grading_progress
from scopa_logs.store import grades
from scopa_logs.store.connection import Database, reading, writing
from scopa_logs.store.filters import Filters
from scopa_logs.store.games import fetch_one, require_games, stored_events
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr


class Exercise(NamedTuple):
    game_key: int
    review: Review
    # The mistake, and the position as its player saw it.
    decision: Decision
    view: View


class Practice:
    """A player's `drills` in the chosen games, costliest habits first."""

    def __init__(self, archive: Path, player: str, filters: Filters) -> None:
        self._archive = archive
        with reading(archive) as database:
            require_games(database)
            filters = replace(filters, player=player).checked(database)
            self.drills = drills(database, filters)
            if not self.drills and (note := grading_note(grading_progress(database, filters))):
                raise ScopaError(" ".join([tr("there is nothing to practise on."), note]))
            self._events = stored_events(database, [drill.key for drill in self.drills])
        # As the archive spells it.
        self.player = filters.player or player

    def exercise(self, drill: Drill) -> Exercise:
        with reading(self._archive) as database:
            self._require_unchanged(database, drill.key)
            game = fetch_one(database, drill.key)
            decisions = grades.stored_decisions(database, drill.key)
        mistake = next(
            decision
            for decision in decisions
            if decision.round == drill.round and decision.ply == drill.ply
        )
        views = [view for view, _ in game.rounds[drill.round - 1].turns()]
        return Exercise(
            game_key=drill.key,
            review=Review(game, decisions),
            decision=mistake,
            view=views[drill.ply - 1],
        )

    def attempt(self, exercise: Exercise, answer: Alternative | None) -> bool:
        """Record an answer, or None for giving up. Returns whether it solves the exercise."""
        solved = (
            answer is not None
            and answer.move != exercise.decision.played
            and answer.is_as_good_as_best
        )
        with writing(self._archive) as database:
            self._require_unchanged(database, exercise.game_key)
            grades.record_attempt(database, exercise.game_key, exercise.decision, solved)
        return solved

    def _require_unchanged(self, database: Database, key: int) -> None:
        if stored_events(database, [key]).get(key) != self._events[key]:
            raise ScopaError(tr("this game has just been changed or removed: run drill again"))
