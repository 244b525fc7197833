"""Asking at the terminal for a move or a command. A command is understood in every language."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from scopa_logs.game.captures import legal_moves
from scopa_logs.game.cards import Card, Cards, Move, cards, each_card, format_cards, name, value
from scopa_logs.game.rules import Rules
from scopa_logs.notation.cards.numbers import bare_number
from scopa_logs.notation.cards.spellings import read_card, spelling_of, split_cards
from scopa_logs.notation.moves import read_move, split_moves
from scopa_logs.notation.problems import Unreadable
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import or_list, tr
from scopa_logs.support.text import fold, printable

YES = ("y", "yes", "s", "si", "sì")
NO = ("n", "no")
# Puts a question, and returns the answer.
Ask = Callable[[str], str]
# By its English name, a command's other words.
_OTHER_WORDS = {
    "help": ("?", "aiuto"),
    "undo": ("u", "annulla"),
    "quit": ("q", "exit", "esci"),
    "hint": ("consiglio", "suggerimento"),
    "more": ("altro",),
    "piles": ("prese",),
    "concede": ("abbandona",),
    "hand": ("mano",),
    "skip": ("s", "salta"),
}
_COMMAND_OF = {word: name for name, words in _OTHER_WORDS.items() for word in (name, *words)}


class Refused(Exception):
    """What was typed cannot be used. The message says why, and the question is asked again."""


class TypedCard(NamedTuple):
    card: Card
    # 0 if it is to be laid down, and None if that was left open.
    take: Cards | None


def ask(question: str) -> str:
    """A typed line. Raises EOFError when there are no more."""
    with suppress(ImportError):
        import readline  # noqa: F401  Importing it gives `input` its line editing.
    try:
        answer = input(printable(question))
    except UnicodeDecodeError:
        raise ScopaError(tr("standard input is not UTF-8: send the answers in that")) from None
    if not sys.stdin.isatty():
        print(printable(answer))
    return answer.strip()


def confirm(question: str, ask: Ask = ask) -> bool:
    return ask(tr("{question} [y/N] ", question=question)).lower() in YES


def typed_list(text: str, deck: str) -> Cards:
    return _read_cards(split_cards(text), deck)


def _read_cards(typed: list[str], deck: str) -> Cards:
    for card in typed:
        if bare_number(card) is not None:
            raise Refused(tr("{card} lacks its suit: type it as in 7D.", card=card))
    try:
        names = [read_card(card, deck) for card in typed]
    except Unreadable as error:
        raise Refused(f"{error.message}: {error.hint}.") from None
    if len(set(names)) < len(names):
        raise Refused(tr("{card} is there twice.", card=max(names, key=names.count)))
    return cards(names)


def typed_card(text: str, deck: str) -> TypedCard:
    """The card and the capture of `7S`, `7Sx6B+1S` or `7S-`."""
    is_laid_down = text.endswith("-")
    text = text.rstrip("- ")
    # A card in words has spaces, which would otherwise part two moves.
    moves = [text] if spelling_of(text) else split_moves(text)
    if len(moves) != 1:
        raise Refused(tr("Type one card, such as 7D, or a capture, such as 7Sx6B+1S."))
    move = read_move(moves[0])
    # A word that starts with x has nothing before what would be its capture.
    card = _read_cards([move.card or text], deck)
    if move.take is not None:
        return TypedCard(card, _read_cards(move.take, deck))
    return TypedCard(card, take=0 if is_laid_down else None)


def card_from_hand(text: str, hand: Cards) -> TypedCard:
    """As `typed_card`, for one's own move. A value is enough, if only one such card is held."""
    entry = typed_card(_card_of_value(text, hand) if text.isdecimal() else text, "italian")
    if not entry.card & hand:
        raise _not_in_hand(name(entry.card), hand)
    return entry


def _card_of_value(typed: str, hand: Cards) -> str:
    held = [name(card) for card in each_card(hand) if str(value(card)) == typed]
    if not held:
        raise _not_in_hand(typed, hand)
    if len(held) > 1:
        raise Refused(tr("Type the suit too: {cards}.", cards=or_list(held)))
    return held[0]


def _not_in_hand(card: str, hand: Cards) -> Refused:
    return Refused(
        tr("{card} is not in your hand, which is {hand}.", card=card, hand=format_cards(hand))
    )


def settled_move(rules: Rules, table: Cards, card: Card, take: Cards | None, ask: Ask) -> Move:
    """The move meant. It asks only when the card has several legal uses."""
    if take is not None:
        if absent := take & ~table:
            raise Refused(tr("{cards} is not on the table.", cards=format_cards(absent)))
        return Move(card, take)
    moves = legal_moves(rules, card, table)
    if len(moves) == 1:
        return moves[0]
    by_number = {str(number): move for number, move in enumerate(moves, 1)}
    for number, move in by_number.items():
        if move.take:
            print(f"  {number})", tr("take {cards}", cards=format_cards(move.take, "+")))
        else:
            print(f"  {number})", tr("lay it down"))
    answer = ask(tr("Which, 1 to {count}? ", count=len(moves)))
    for number, move in by_number.items():
        # A hint may have pushed the numbers off the screen, and it gives the moves in shorthand.
        if answer.casefold() in (number, str(move).casefold()):
            return move
    raise Refused(tr("That is none of them. Type the card again."))


def command_of(typed: str) -> str | None:
    """The English name of the command that was typed, if it is one.

    >>> command_of("Annulla"), command_of("quit"), command_of("7S")
    ('undo', 'quit', None)
    """
    return _COMMAND_OF.get(fold(typed))
