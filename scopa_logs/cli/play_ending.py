"""The end of `play`: the review, putting the game into the archive, and what is left for later.

The methods import what they need, so that the first cards need not wait for the database.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from scopa_logs.cli.printing import say
from scopa_logs.cli.progress import warn_of_compiling
from scopa_logs.cli.prompts import Refused
from scopa_logs.jobs.play.match import Match
from scopa_logs.jobs.play.seating import OWN_SEAT
from scopa_logs.reports.terminal import Screen
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr
from scopa_logs.support.shell import suggested_command

if TYPE_CHECKING:
    from scopa_logs.stats.review import Review


class Ending:
    def __init__(self, match: Match, archive: Path, effort: str) -> None:
        self._match = match
        self._file = match.journal.path
        self._player = match.game.players[OWN_SEAT]
        self._archive = archive
        self._effort = effort
        self._review: Review | None = None
        self._is_stored = False

    def show_review(self, screen: Screen) -> None:
        """Grade the finished game on the spot, and show the person's flagged moves."""
        from scopa_logs.jobs.play.ending import graded_review
        from scopa_logs.reports.reviews import show_review

        game_id = self._match.game.id
        assert game_id
        warn_of_compiling()
        self._review = graded_review(self._file, game_id, self._effort)
        show_review(screen, self._review, self._player)
        seed = self._match.seating.seed
        screen.note(tr("Under the same rules, --seed {seed} deals these cards again.", seed=seed))

    @property
    def offer(self) -> str:
        games = self._match.journal.count_games()
        if games == 1:
            return tr("Store it in {archive}, for drills and reports?", archive=self._archive)
        # `load` takes whole files.
        return tr(
            "Store all {count:,} games of {path} in {archive}, for drills and reports?",
            count=games,
            path=self._file,
            archive=self._archive,
        )

    def store(self) -> None:
        """Store the game that was reviewed. Raises Refused if that cannot be done now."""
        from scopa_logs.cli.record_files import print_notes, print_refusals
        from scopa_logs.jobs.play.ending import store_file, store_grades

        assert self._review
        try:
            loaded = store_file(self._file, self._archive)
            print_refusals(loaded.refusals)
            print_notes(loaded.remarks)
            if not loaded.complete:
                load = self._command("load", str(self._file))
                raise Refused(tr("Not all was stored. This says why: {command}", command=load))
            store_grades(self._review, self._archive, self._effort)
        except ScopaError as error:
            raise Refused(tr("Storing failed: {error}.", error=error)) from None
        self._is_stored = True

    def say_what_is_left(self) -> None:
        """The commands that carry on from wherever the session stopped."""
        game, file = self._match.game, str(self._file)
        if not game.finished:
            say(tr("To go on: {command}", command=self._command("play", file)))
        elif self._is_stored:
            say(tr("Stored in {archive}, with its grades. Next, try:", archive=self._archive))
            say("  " + self._command("drill", self._player))
            say("  " + self._command("report", self._player))
        else:
            # A finished game is not resumed, so its review would be hard to find.
            review = suggested_command(["review", "--from", file], [str(game.id)])
            say(tr("To review it: {command}", command=review))
            say(tr("To store it: {command}", command=self._command("load", file)))

    def _command(self, command: str, argument: str) -> str:
        return suggested_command([command], [argument], self._archive)
