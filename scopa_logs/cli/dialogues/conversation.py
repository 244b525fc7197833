"""What `record`, `play` and `drill` share: questions at which `help`, `undo` and `quit` work."""

from collections.abc import Collection, Mapping

from scopa_logs.cli.dialogues.prompts import Refused, ask, command_of
from scopa_logs.reports.terminal.screen import Screen, text
from scopa_logs.support.messages import tr
from scopa_logs.support.text import fold

_HELP_COLUMN = 14


class Quit(Exception):
    """The session is over."""


class Undo(Exception):
    """`undo` was typed in place of an answer."""


class Conversation:
    """Every question goes through `ask`, and so `help`, `undo` and `quit` work at all of them."""

    # For `help`: what may be typed, and what it does.
    commands: Mapping[str, str]

    def __init__(self) -> None:
        self.screen = Screen()

    def ask(self, question: str, answers: Collection[str] = ()) -> str:
        """A line that is none of the three commands. The folded `answers` never count as one."""
        while True:
            typed = ask(question)
            if fold(typed) in answers:
                return typed
            command = command_of(typed)
            if command == "quit":
                raise Quit
            if command == "undo":
                raise Undo
            if command != "help":
                return typed
            self.show_help()

    def ask_further(self, question: str, answers: Collection[str] = ()) -> str:
        """`ask`, about an entry that is not yet written. `undo` drops just that entry."""
        try:
            return self.ask(question, answers)
        except Undo:
            raise Refused(tr("Not recorded.")) from None

    def show_help(self) -> None:
        lines = {tr(example): tr(meaning) for example, meaning in self.commands.items()}
        column = max(_HELP_COLUMN, max(map(len, lines)) + 2)
        for example, meaning in lines.items():
            self.screen.note(example.ljust(column) + meaning)

    def refuse(self, why: str) -> None:
        self.screen.show(text(why, "red"))
