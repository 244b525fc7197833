"""`drill`: a player's own mistakes as exercises. The archive is open only a moment at a time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from scopa_logs.analysis.hints.advice import Hint
from scopa_logs.analysis.hints.observations import observe
from scopa_logs.analysis.verdicts import Alternative, Decision, Estimate
from scopa_logs.game.cards import Move, name, names
from scopa_logs.game.view import View
from scopa_logs.reports.words.labels import HABIT_TITLES
from scopa_logs.reports.words.notes import grading_note
from scopa_logs.stats.listings import Drill, drills
from scopa_logs.stats.review import Review
from scopa_logs.stats.selection import grading_progress
from scopa_logs.store import grades
from scopa_logs.store.connection import Database, reading, writing
from scopa_logs.store.filters import Filters
from scopa_logs.store.games import fetch_one, find_games, ids_of, require_games, stored_events
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import suggestion, tr
from scopa_logs.support.text import fold, quoted


class Exercise(NamedTuple):
    game_key: int
    review: Review
    # The mistake, and the position as its player saw it.
    decision: Decision
    view: View

    def alternative(self, move: str) -> Alternative:
        """A legal move, with its figures."""
        return next(one for one in self.decision.alternatives if one.move == move)

    def is_right(self, answer: Alternative) -> bool:
        return answer.move != self.decision.played and answer.is_as_good_as_best

    def hints(self) -> list[Hint]:
        """From the stored figures, since a new search might disagree with the marking."""
        moves = {str(move): move for move in self.view.legal_moves()}
        return [self._hint(moves[one.move], one) for one in self.decision.alternatives]

    def _hint(self, move: Move, figures: Alternative) -> Hint:
        return Hint(
            game_id=self.review.game.id,
            player=self.review.player(self.decision),
            move=figures.move,
            card=name(move.card),
            take=names(move.take),
            value=figures.value,
            # The archive keeps no error of a value, nor of a chance.
            se=0.0,
            exact=self.decision.exact,
            loss=figures.loss,
            loss_se=figures.loss_se,
            observations=observe(self.view, move),
            chance=self._chance(figures) if self.decision.by_chance else None,
        )

    def _chance(self, figures: Alternative) -> Estimate:
        best = self.alternative(self.decision.best)
        assert figures.win_chance is not None and best.win_chance is not None
        loss = max(best.win_chance - figures.win_chance, 0.0)
        return Estimate(figures.win_chance, se=0.0, loss=loss, loss_se=0.0)


class Practice:
    """A player's `drills` in the chosen games, with the habits mixed.

    Without `habits` it takes them all, and without `game_ids` all games that pass the filters.
    """

    def __init__(
        self,
        archive: Path,
        player: str,
        filters: Filters,
        habits: Sequence[str] = (),
        game_ids: Sequence[str] = (),
    ) -> None:
        if filters.player and fold(filters.player) != fold(player):
            raise ScopaError(tr("a drill is for one player: leave out --player"))
        self._archive = archive
        with reading(archive) as database:
            require_games(database)
            filters = replace(filters, player=player).checked(database)
            # As the archive spells it.
            self.player = filters.player or player
            self.is_filtered = bool(game_ids) or list(filters.parameters) != ["player"]
            if game_ids:
                filters = replace(filters, keys=self._own_games(database, game_ids))
            found = drills(database, filters)
            # How many positions each habit has, whichever habits are asked for.
            self.positions_by_habit = Counter(drill.habit for drill in found if drill.habit)
            self.habits = list(dict.fromkeys(map(self._habit_named, habits)))
            self.drills = [drill for drill in found if not habits or drill.habit in self.habits]
            self.progress = grading_progress(database, filters)
            if not found and (note := grading_note(self.progress)):
                raise ScopaError(" ".join([tr("there is nothing to practise on."), note]))
            self._events = stored_events(database, [drill.key for drill in self.drills])

    def _own_games(self, database: Database, game_ids: Sequence[str]) -> tuple[int, ...]:
        keys = find_games(database, game_ids)
        played = Filters(player=self.player).game_keys(database)
        if others := ids_of(database, [key for key in keys if key not in played]):
            raise ScopaError(
                tr("{player} did not play in {game}", player=self.player, game=others[0])
            )
        return tuple(keys)

    def _habit_named(self, typed: str) -> str:
        """The code of a habit that is given by its code, or by its title as a report shows it."""
        # The player's own come first, for the suggestion. Another release may have stored others.
        codes = list(dict.fromkeys([*self.positions_by_habit, *HABIT_TITLES]))
        if fold(typed) in codes:
            return fold(typed)
        for code, title in HABIT_TITLES.items():
            if fold(typed) in (fold(title), fold(tr(title))):
                return code
        raise ScopaError(
            tr(
                "--habit {habit} is no habit; {suggestion}",
                habit=quoted(typed),
                suggestion=suggestion(typed, codes),
            )
        )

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

    def attempt(self, exercise: Exercise, solved: bool) -> None:
        """Remember how the exercise went."""
        with writing(self._archive) as database:
            self._require_unchanged(database, exercise.game_key)
            grades.record_attempt(database, exercise.game_key, exercise.decision, solved)

    def _require_unchanged(self, database: Database, key: int) -> None:
        if stored_events(database, [key]).get(key) != self._events[key]:
            raise ScopaError(tr("this game has just been changed or removed: run drill again"))
