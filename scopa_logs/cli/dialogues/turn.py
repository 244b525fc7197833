"""A person's turn in `play` and in `drill`, which so understand the same moves and words."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

from scopa_logs.cli.dialogues.conversation import Conversation
from scopa_logs.cli.dialogues.prompts import Ask, Refused, card_from_hand, command_of, settled_move
from scopa_logs.game.cards import Move, name
from scopa_logs.game.view import View
from scopa_logs.replay.game import Game
from scopa_logs.reports.terminal.games import show_view
from scopa_logs.support.messages import short_list, tr, tr_noop

# For `help`: what may be typed at any turn, and what it does.
TURN_COMMANDS = {
    "7S": tr_noop("play a card: 1 to 10, then D coins, C cups, S swords or B clubs"),
    "7": tr_noop("the same, if you hold only one 7"),
    "7Sx6B+1S": tr_noop("say what it takes, where there is a choice"),
    tr_noop("Enter"): tr_noop("list your moves, or make the only one"),
    tr_noop("hint"): tr_noop("rank your moves"),
    tr_noop("more"): tr_noop("the whole hint, however long"),
    tr_noop("piles"): tr_noop("show what each side has taken in this round"),
}
_MOVES_LISTED = 20


class GiveHint(Protocol):
    def __call__(self, *, whole: bool) -> None: ...


class NoMove(Exception):
    """The turn has ended with a command in place of a move."""

    def __init__(self, command: str) -> None:
        self.command = command


@dataclass
class Turn:
    conversation: Conversation
    game: Game
    view: View
    give_hint: GiveHint
    # The commands that end the turn without a move.
    ways_out: Collection[str]

    def ask_for_move(self) -> Move:
        """Ask until the answer is a legal move. Raises NoMove, Undo or Quit for those commands."""
        while True:
            try:
                return self._typed_move()
            except Refused as refusal:
                self.conversation.refuse(str(refusal))

    def _typed_move(self) -> Move:
        moves = [str(move) for move in self.view.legal_moves()]
        if len(moves) == 1:
            typed = self._ask(tr("Your move [{move}]: ", move=moves[0]), self.conversation.ask)
            return self._legal_move(typed or moves[0])
        while not (typed := self._ask(tr("Your move: "), self.conversation.ask)):
            listed = short_list(moves, _MOVES_LISTED)
            self.conversation.screen.show(tr("Your moves are {moves}.", moves=listed))
        return self._legal_move(typed)

    def _legal_move(self, typed: str) -> Move:
        view = self.view
        entry = card_from_hand(typed, view.hand)
        move = settled_move(view.rules, view.table, entry.card, entry.take, self._ask_which)
        legal = [other for other in view.legal_moves() if other.card == move.card]
        if move not in legal:
            raise Refused(
                tr(
                    "That is against the rules. Legal with {card}: {moves}.",
                    card=name(move.card),
                    moves=short_list([str(other) for other in legal]),
                )
            )
        return move

    def _ask_which(self, question: str) -> str:
        """Which of a card's captures is meant. That is a choice too, and may want a hint."""
        return self._ask(question, self.conversation.ask_further)

    def _ask(self, question: str, ask: Ask) -> str:
        """A line that is no command of a turn."""
        while True:
            typed = ask(question)
            command = command_of(typed)
            if command in ("hint", "more"):
                self.give_hint(whole=command == "more")
            elif command == "piles":
                show_view(self.conversation.screen, self.game, self.view, memory=True)
            elif command and command in self.ways_out:
                raise NoMove(command)
            else:
                return typed
