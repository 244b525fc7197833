"""What `record` and `play` share: the loop of entries, hints, and telling what happened."""

from abc import ABC, abstractmethod

from scopa_logs.cli.dialogues.conversation import Conversation, Quit, Undo
from scopa_logs.cli.dialogues.prompts import Refused
from scopa_logs.cli.printing import say, warn_of_compiling
from scopa_logs.game.round import Play
from scopa_logs.jobs.record import RecordFile
from scopa_logs.notation.events import Event, event_word
from scopa_logs.notation.moves import write_move
from scopa_logs.replay.game import Game
from scopa_logs.reports.terminal.games import show_round_end
from scopa_logs.reports.terminal.screen import text
from scopa_logs.reports.words.games import play_in_words
from scopa_logs.support.messages import tr


class Dialogue(Conversation, ABC):
    """A conversation that writes a game's record, one entry at a time."""

    def __init__(self, record_file: RecordFile, effort: str = "standard") -> None:
        super().__init__()
        self.record_file = record_file
        self.effort = effort

    @property
    def game(self) -> Game:
        assert self.record_file.game
        return self.record_file.game

    @abstractmethod
    def begin(self) -> None:
        """Start a game, or resume one."""

    @abstractmethod
    def take_entry(self) -> None:
        """Ask for one entry, and act on it."""

    @abstractmethod
    def take_back(self) -> Event | None:
        """Remove the last entry from the record, if there is one."""

    def run(self) -> None:
        try:
            self.begin()
            while True:
                self._next_entry()
        except Quit:
            pass
        except EOFError:
            self.screen.show()
        except KeyboardInterrupt:
            self.screen.show()
            self.say_goodbye()
            raise
        self.say_goodbye()

    def say_goodbye(self) -> None:
        if self.record_file.game:
            say(tr("Saved in {path}.", path=self.record_file.path))

    def _next_entry(self) -> None:
        try:
            self.take_entry()
        except Undo:
            self._undo()
        except Refused as refusal:
            self.refuse(str(refusal))

    def _undo(self) -> None:
        event = self.take_back()
        if event is None:
            self.refuse(tr("There is nothing to take back."))
        elif event["type"] == "play":
            move = write_move(event["card"], event.get("take"), event.get("scopa", False))
            self.screen.show(tr("Took back {move}.", move=move))
        elif event["type"] == "deal":
            self.screen.show(tr("Took back the hands of this deal."))
        else:
            self.screen.show(
                tr("Took back the {event_type}.", event_type=event_word(event["type"]))
            )

    def tell_play(self, play: Play) -> None:
        words = play_in_words(self.game.rules, self.game.players[play.seat], play)
        self.screen.show(text(words, "bold green" if play.scopa else ""))

    def tell_count(self) -> None:
        """The count of the round, if the last play has ended it."""
        if self.game.rounds[-1].is_over:
            show_round_end(self.screen, self.game)

    def tell_opening_scopa(self) -> None:
        """For a round just dealt, whose table may have made fifteen."""
        state = self.game.rounds[-1].state
        if state and state.last_taker is not None:
            side = self.game.side_name(state.last_taker)
            self.screen.show(text(tr("The table goes to {side}. Scopa!", side=side), "bold green"))

    def give_hint(self, *, whole: bool) -> None:
        # Imported here, so that a game without hints need not wait for numba.
        from scopa_logs.analysis.hints.ranking import obstacle, rank_moves
        from scopa_logs.reports.terminal.hints import show_hint_at_prompt
        from scopa_logs.reports.words.notes import no_hint_text

        if why := obstacle(self.game):
            raise Refused(no_hint_text(self.game, why))
        warn_of_compiling()
        hints = rank_moves(self.game, self.effort, seed=0)
        show_hint_at_prompt(self.screen, self.game.rules, hints, whole)
