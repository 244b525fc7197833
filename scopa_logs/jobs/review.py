"""`review`: one game with its grades, which are made on the spot if the archive lacks them."""

from pathlib import Path

from scopa_logs.reports.words.reasons import explained
from scopa_logs.stats.review import Review
from scopa_logs.store import games, grades
from scopa_logs.store.connection import Database, reading, writing
from scopa_logs.store.names import find_player
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr

_LOWEST_EFFORT = "quick"
_DEFAULT_EFFORT = "standard"


def is_stored(game_id: str, archive: Path) -> bool:
    """False too if there is no archive that can be read."""
    try:
        with reading(archive) as database:
            return games.has_game(database, game_id)
    except ScopaError:
        return False


class ReviewJob:
    """Reads all that it needs from the database at once, so that grading holds no lock.

    Without `game_id`, it takes the latest game, or `player`'s. Without `effort`, any stored grades
    will do.
    """

    def __init__(
        self,
        database: Database,
        game_id: str | None = None,
        player: str | None = None,
        effort: str | None = None,
        seed: int = 0,
    ) -> None:
        self._effort = effort or _DEFAULT_EFFORT
        self._seed = seed
        # As the archive spells it.
        player = find_player(database, player) if player else None
        if game_id is None:
            self._key = games.latest_game(database, player)
        else:
            self._key = games.find_game(database, game_id)
        self._events = games.stored_events(database, [self._key])
        game = games.fetch_one(database, self._key)
        if player and player not in game.players:
            raise ScopaError(tr("{player} did not play in {game}", player=player, game=game.id))

        self.review = Review(game, grades.stored_decisions(database, self._key), player)
        is_graded = self._key in grades.graded_games(database, effort or _LOWEST_EFFORT)
        self.needs_grading = not is_graded and any(played.state for played in game.rounds)

    def grade(self, jobs: int | None = None) -> None:
        """Put new grades into `review`."""
        # Imported here, so that a game that is graded already need not wait for numba.
        from scopa_logs.analysis.grading import grade_on_threads

        grading = grade_on_threads(self.review.game, self._effort, self._seed, jobs)
        self.review.decisions = [explained(decision) for decision in grading.decisions]

    def save(self, archive: Path) -> None:
        """Keep the new grades, unless the game has changed. It does not wait for a busy archive."""
        with writing(archive, patience=0) as database:
            if games.stored_events(database, [self._key]) == self._events:
                grades.save(database, {self._key: self.review.decisions}, self._effort, self._seed)
