"""The dialogue of `play`. It shows only what the person's seat can see."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from scopa_logs.cli.dialogues.conversation import Quit
from scopa_logs.cli.dialogues.entries import Dialogue
from scopa_logs.cli.dialogues.prompts import NO, YES, Refused, command_of
from scopa_logs.cli.dialogues.turn import TURN_COMMANDS, NoMove, Turn
from scopa_logs.cli.printing import say, warn_of_compiling
from scopa_logs.game.cards import names
from scopa_logs.game.view import View
from scopa_logs.jobs.play.match import OWN_SEAT, Match
from scopa_logs.notation.events import Event
from scopa_logs.reports.terminal.games import goal_of, score_by_side, show_cards, show_view
from scopa_logs.reports.terminal.screen import Screen
from scopa_logs.reports.words.games import outcome_of, title_of
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr, tr_noop
from scopa_logs.support.shell import suggested_command
from scopa_logs.support.text import format_score

if TYPE_CHECKING:
    from scopa_logs.stats.review import Review

_COMMANDS = {
    **TURN_COMMANDS,
    tr_noop("undo"): tr_noop("take back your last move"),
    tr_noop("concede"): tr_noop("give up the game"),
    tr_noop("quit"): tr_noop("stop; all is saved, and play resumes it"),
}


class PlaySession(Dialogue):
    commands = _COMMANDS

    def __init__(self, match: Match, archive: Path, effort: str) -> None:
        super().__init__(match.record_file, effort)
        self._match = match
        self._ending = AfterTheGame(match, archive, effort)

    def begin(self) -> None:
        game, screen = self.game, self.screen
        if self._match.is_resumed:
            screen.heading(tr("Resuming {game}", game=title_of(game)))
        else:
            if self.record_file.count_games() > 1:
                screen.note(tr("This is a new game, added to {path}.", path=self.record_file.path))
            screen.heading(title_of(game))
        screen.note(
            tr(
                "You are {player}. Rules: {rules}. {goal}",
                player=game.players[OWN_SEAT],
                rules=game.rules.label,
                goal=goal_of(game.rules),
            )
        )
        if game.rules.players > 2:
            screen.note(tr("Order of play: {players}.", players=", ".join(game.players)))
        for seat in game.rules.partners_of(OWN_SEAT):
            screen.note(tr("Your partner is {player}.", player=game.players[seat]))
        screen.note(tr("A card is 1 to 10, then D (coins), C (cups), S (swords) or B (clubs)."))
        screen.note(tr("Type a card to play it, hint for advice, or help for the other commands."))
        if self._match.lineup.searches:
            warn_of_compiling()
        if view := game.to_move():
            screen.show()
            # What has happened since the person's last turn.
            for play in view.plays[1 - game.rules.players :]:
                self.tell_play(play)
        elif game.rounds:
            screen.show(tr("Score: {score}", score=score_by_side(game)))

    def say_goodbye(self) -> None:
        super().say_goodbye()
        self._ending.say_what_is_left()

    def take_back(self) -> Event | None:
        return self._match.take_back()

    def take_entry(self) -> None:
        view = self.game.to_move()
        if self.game.finished:
            self._end()
        elif not self.game.rounds:
            self._open_round()
        elif view is None:
            self._between_rounds()
        elif self._match.needs_own_hand(view):
            self._deal(view)
        elif view.seat != OWN_SEAT:
            self.tell_play(self._match.move_bot(view))
            self.tell_count()
        else:
            self._take_turn(view)

    def _between_rounds(self) -> None:
        typed = self.ask(tr("Round {round}. Enter to deal: ", round=len(self.game.rounds) + 1))
        if command_of(typed) == "concede":
            self._match.concede()
        elif typed:
            raise Refused(tr("No round is under way: deal it first."))
        else:
            self._open_round()

    def _open_round(self) -> None:
        self._match.open_round()
        played = self.game.rounds[-1]
        assert played.state
        dealer = self.game.players[played.dealer]
        self.screen.show()
        self.screen.heading(
            tr("Round {number}, {dealer} deals", number=played.number, dealer=dealer)
        )
        # Otherwise the person's own turn shows it next.
        if played.state.seat != OWN_SEAT or played.state.last_taker is not None:
            show_cards(self.screen, tr("table"), names(played.state.opening_table))
        self.tell_opening_scopa()

    def _deal(self, view: View) -> None:
        self._match.deal_own_hand(view)
        if not view.play_index:
            return
        if view.rules.plays_per_round - view.play_index == view.rules.plays_per_deal:
            self.screen.note(tr("The last hands of the round are dealt."))
        else:
            self.screen.note(tr("New hands are dealt."))

    def _take_turn(self, view: View) -> None:
        self._show_position(view)
        try:
            move = Turn(self, self.game, view, self.give_hint, ways_out=["concede"]).ask_for_move()
        except NoMove:
            self._match.concede()
        else:
            self.tell_play(self.record_file.add_move(move))
            self.tell_count()

    def _show_position(self, view: View) -> None:
        self.screen.show()
        self.screen.note(
            tr(
                "Round {round}, play {play} of {plays}; score {score}",
                round=len(self.game.rounds),
                play=view.play_index + 1,
                plays=view.rules.plays_per_round,
                score=format_score(view.totals),
            )
        )
        show_view(self.screen, self.game, view)

    def _end(self) -> None:
        self.screen.heading(outcome_of(self.game))
        while self.ask(tr("Enter for the review, or undo: ")):
            self.refuse(tr("The game is over."))
        self.screen.show()
        self._ending.show_review(self.screen)
        self.screen.show()
        while self._agrees(self._ending.offer):
            try:
                self._ending.store()
            except Refused as refusal:
                # The archive may only be busy, so the offer stands.
                self.refuse(str(refusal))
            else:
                break
        raise Quit

    def _agrees(self, question: str) -> bool:
        """Enter alone is no answer, since the prompts before this one all take it."""
        while True:
            answer = self.ask(tr("{question} [y/n] ", question=question)).lower()
            if answer in (*YES, *NO):
                return answer in YES
            self.refuse(tr("Type y or n."))


# The end of `play`: the review, putting the game into the archive, and what is left for later.
#
# The methods import what they need, so that the first cards need not wait for the database.


class AfterTheGame:
    def __init__(self, match: Match, archive: Path, effort: str) -> None:
        self._match = match
        self._file = match.record_file.path
        self._player = match.game.players[OWN_SEAT]
        self._archive = archive
        self._effort = effort
        self._review: Review | None = None
        self._is_stored = False

    def show_review(self, screen: Screen) -> None:
        """Grade the finished game on the spot, and show the person's flagged moves."""
        from scopa_logs.jobs.play.ending import graded_review
        from scopa_logs.reports.terminal.reviews import show_review

        game_id = self._match.game.id
        assert game_id
        warn_of_compiling()
        self._review = graded_review(self._file, game_id, self._effort)
        show_review(screen, replace(self._review, listed_player=self._player))
        seed = self._match.lineup.seed
        screen.note(tr("Under the same rules, --seed {seed} deals these cards again.", seed=seed))

    @property
    def offer(self) -> str:
        games = self._match.record_file.count_games()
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
