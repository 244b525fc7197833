"""Asking for a move at the terminal, for `record` and `drill`."""

import sys
from contextlib import suppress

from scopa_logs.game.captures import legal_moves
from scopa_logs.game.cards import Cards, Move, cards, format_cards
from scopa_logs.game.rules import Rules
from scopa_logs.notation.record import ONLY_CAPTURE, Unreadable
from scopa_logs.notation.shorthand import moves_in, read_move
from scopa_logs.notation.spellings import read_card, spelling_of, split_cards
from scopa_logs.support.text import printable


class Refused(Exception):
    """What was typed cannot be used. The message says why, and the question is asked again."""


def ask(question: str) -> str:
    """A typed line. Raises EOFError when there are no more."""
    with suppress(ImportError):
        import readline  # noqa: F401  Importing it gives `input` its line editing.
    answer = input(printable(question))
    if not sys.stdin.isatty():
        print(printable(answer))
    return answer.strip()


def confirm(question: str) -> bool:
    return ask(f"{question} [y/N] ").lower() in ("y", "yes", "s", "si", "sì")


def typed_cards(written: list[str], deck: str) -> Cards:
    try:
        read = [read_card(one, deck) for one in written]
    except Unreadable as fault:
        raise Refused(f"{fault.message}: {fault.hint}.") from None
    if len(set(read)) < len(read):
        raise Refused(f"{max(read, key=read.count)} is there twice.")
    return cards(read)


def typed_list(text: str, deck: str) -> Cards:
    return typed_cards(split_cards(text), deck)


def typed_card(text: str, deck: str) -> tuple[int, Cards | None]:
    """The card of `7S`, `7Sx6B+1S` or `7S-`, and its capture; None leaves that open."""
    laid = text.endswith("-")
    text = text.rstrip("- ")
    tokens = [text] if spelling_of(text) else moves_in(text)
    if len(tokens) != 1:
        raise Refused("Type one card, such as 7D, or a capture, such as 7Sx6B+1S.")
    play = read_move(tokens[0])
    card = typed_cards([play["card"]], deck)
    if play.get("take", ONLY_CAPTURE) is ONLY_CAPTURE:
        return card, 0 if laid else None
    return card, typed_cards(play["take"], deck)


def settled_move(rules: Rules, table: Cards, card: int, take: Cards | None) -> Move:
    """The move meant. It asks only when the card has several legal uses."""
    if take is not None:
        if take & ~table:
            raise Refused(f"{format_cards(take & ~table)} is not on the table.")
        return Move(card, take)
    moves = legal_moves(rules, card, table)
    if len(moves) == 1:
        return moves[0]
    for number, move in enumerate(moves, 1):
        print(
            f"  {number})", f"take {format_cards(move.take, '+')}" if move.take else "lay it down"
        )
    answer = ask(f"Which, 1 to {len(moves)}? ")
    if answer not in map(str, range(1, len(moves) + 1)):
        raise Refused("That is none of them. Type the card again.")
    return moves[int(answer) - 1]
