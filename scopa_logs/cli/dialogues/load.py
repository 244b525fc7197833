"""Putting a load's questions to the person at the terminal."""

import sys

from scopa_logs.cli.dialogues.prompts import ask
from scopa_logs.cli.printing import say
from scopa_logs.jobs.load.request import Replies, WordedQuestion
from scopa_logs.support.messages import tr


def is_at_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def ask_at_terminal(question: WordedQuestion) -> Replies | None:
    """None if the question is left open."""
    for line in question.lines:
        say(line)
    choices = [choice for choice in question.choices if choice.answer]
    if not choices:
        return None
    by_number = {str(number): choice for number, choice in enumerate(choices, 1)}
    for number, choice in by_number.items():
        say(f"  {number}) {choice.meaning} ({choice.flags})")
    while True:
        try:
            typed = ask(tr("Type a number, or only Enter to leave the file for now: "))
        except EOFError:
            print()
            return None
        except KeyboardInterrupt:
            print()
            raise
        if not typed:
            return None
        if typed in by_number:
            return by_number[typed].answer
