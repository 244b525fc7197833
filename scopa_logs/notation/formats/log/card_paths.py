"""Telling which paths of a sample hold the card, the capture and the table.

Their names say nothing. What tells is how the cards behave in a round: a card is played once, a
captured card is never seen again, and a table changes by just one play from row to row.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from scopa_logs.game.cards import NAMES
from scopa_logs.notation.cards.numbers import bare_number, read_numbering
from scopa_logs.notation.cards.spellings import read_card, spelling_of
from scopa_logs.notation.formats.log.samples import SampleRow, Table, paths_in
from scopa_logs.notation.moves import read_move
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.rows.written import listed

# What stands for a card, whichever it is: its name, or its number. None if it is no card.
Token = object
Tokenizer = Callable[[object], Token]

# Fewer than any round has.
_PLAYS_LOOKED_AT = 30
_FEWEST_PLAYS = 6
_FEWEST_NUMBERED_PLAYS = 12
_OPENING_CARDS = 4
_LONGEST_TEXT = 500
# A few rows may be wrong. That is what the referee is for.
_NEARLY_ALL = 0.85
_NUMBERINGS = ("DCBS", "DCBS,from=1", "DCBS,by=value", "DCBS,from=1,by=value")


class CardPaths(NamedTuple):
    # By field.
    paths: dict[str, str]
    # The rows that hold a card.
    plays: list[SampleRow]
    # As `--card-numbers` takes it, where the cards are numbers. The suits' order is a guess.
    numbering: str | None = None

    @property
    def shows_captures(self) -> bool:
        return bool(self.paths.keys() & {"move", "take", "table after"})


def card_paths_of(table: Table) -> Iterator[CardPaths]:
    """A reading of the table for each path that may hold the card played."""
    for path in paths_in(row.own for row in table):
        plays = [row for row in table if row.own.get(path) not in (None, "")]
        first_values = [row.own[path] for row in plays[:_PLAYS_LOOKED_AT]]
        for token in (_card, _card_of_move, _number):
            played = _distinct_run([token(value) for value in first_values])
            if len(played) < max(2, min(len(first_values), _FEWEST_PLAYS)):
                continue
            if token is _card_of_move:
                opening = _Round(table, plays, played, _card).opening_path(path)
                yield CardPaths({"move": path, **opening}, plays)
            elif found := _Round(table, plays, played, token).card_paths(path):
                yield found
            if len(played) == len(first_values):
                break


def _card(written: object) -> Token:
    """Its name, so that two spellings are one card. In a foreign deck its spelling serves."""
    spelling = spelling_of(written)
    try:
        return spelling and read_card(written, "italian")
    except Unreadable:
        return spelling


def _card_of_move(written: object) -> Token:
    return _card(read_move(written).card) if isinstance(written, str) else None


def _number(written: object) -> Token:
    number = bare_number(written)
    return number if number is not None and 0 <= number <= len(NAMES) else None


def _distinct_run(tokens: Sequence[Token]) -> list[Token]:
    """Up to the first that is no card, or that repeats one."""
    run: list[Token] = []
    for token in tokens:
        if token is None or token in run:
            break
        run.append(token)
    return run


def _nearly_all(facts: Sequence[bool]) -> bool:
    return bool(facts) and sum(facts) >= _NEARLY_ALL * len(facts)


class _Round:
    """The first plays of a sample."""

    def __init__(
        self, table: Table, plays: list[SampleRow], played: list[Token], token: Tokenizer
    ) -> None:
        self._all_plays = plays
        self._plays = plays[: len(played)]
        self._rows_before = table[: table.index(plays[0])]
        self._played = played
        self._token = token

    def card_paths(self, card_path: str) -> CardPaths | None:
        paths = {"card": card_path}
        for path in paths_in(row.own for row in self._plays):
            columns = [self._cards_in(row.own.get(path)) for row in self._plays]
            if path != card_path and None not in columns:
                field = self._field_of([column or set() for column in columns])
                if field:
                    paths.setdefault(field, path)
        if "table" not in paths:
            paths |= self.opening_path(*paths.values())
        found = CardPaths(paths, self._all_plays)
        if self._token is not _number:
            return found
        # Numbers need more proof: a counter, or a few scores, are distinct too.
        is_counter = self._played == sorted(map(_as_int, self._played))
        if is_counter or len(self._played) < _FEWEST_NUMBERED_PLAYS or not found.shows_captures:
            return None
        return found._replace(numbering=self._likeliest_numbering(paths))

    def _cards_in(self, written: object) -> set[Token] | None:
        """None if it holds anything but cards."""
        if isinstance(written, str) and len(written) > _LONGEST_TEXT:
            return None
        tokens = {self._token(card) for card in listed(written)}
        return None if None in tokens else tokens

    def _field_of(self, shown: list[set[Token]]) -> str | None:
        """What a path is, from the cards that it shows beside each play."""
        played = self._played
        is_a_hand = any(
            cards.intersection(played[index + 1 :]) for index, cards in enumerate(shown)
        )
        if is_a_hand or not any(shown):
            return None
        if not any(shown[1:]) and len(shown[0]) >= _OPENING_CARDS:
            return "table"
        steps = list(pairwise(shown))
        shows_laid_cards = any(cards.intersection(played) for cards in shown)
        if not shows_laid_cards:
            steps = []
        if _nearly_all(
            [_is_one_play(*step, card) for step, card in zip(steps, played, strict=False)]
        ):
            return "table"
        if _nearly_all(
            [_is_one_play(*step, card) for step, card in zip(steps, played[1:], strict=False)]
        ):
            return "table after"
        is_taken_once = sum(map(len, shown)) == len(set().union(*shown))
        is_the_card = all(cards == {card} for cards, card in zip(shown, played, strict=True))
        is_ever_laid = len(shown) < _FEWEST_PLAYS or not all(shown)
        return "take" if is_taken_once and is_ever_laid and not is_the_card else None

    def opening_path(self, *taken_paths: str) -> dict[str, str]:
        """The path of the opening table: four cards, none of which is then played."""
        first = self._plays[0]
        enclosing = {path: held for path, held in first.enclosing.items() if path not in first.own}
        for values in (*(row.own for row in self._rows_before), first.own, enclosing):
            for path, written in values.items():
                cards = self._cards_in(written) or set()
                is_opening = len(cards) == _OPENING_CARDS and cards.isdisjoint(self._played)
                if (
                    is_opening
                    and path not in taken_paths
                    and self._explains_captures(cards, taken_paths)
                ):
                    return {"table": path}
        return {}

    def _explains_captures(self, opening: set[Token], paths: Sequence[str]) -> bool:
        """Not the cards left over at the end, or a last hand, which nobody took early on."""
        shown = [self._cards_in(row.own.get(path)) for row in self._plays for path in paths]
        never_played = set().union(*filter(None, shown)).difference(self._played)
        return never_played <= opening

    def _likeliest_numbering(self, paths: dict[str, str]) -> str:
        """That under which most captures add up. They say nothing of the suits."""
        takes = [self._take_of(row, paths) for row in self._plays]
        numbers = [_as_int(row.own[paths["card"]]) for row in self._all_plays]

        def captures_that_add_up(label: str) -> int:
            numbering = read_numbering(label)
            values = {
                number: int(card[:-1])
                for number, card in enumerate(numbering.cards, numbering.first)
            }
            if not values.keys() >= set(numbers[: len(NAMES) * 5]) - {-1}:
                return -1
            count = 0
            for card, take in zip(map(_as_int, self._played), takes, strict=True):
                worth = sum(values.get(_as_int(other), 0) for other in take - {card})
                count += bool(take) and worth in (values[card], 15 - values[card])
            return count

        return max(_NUMBERINGS, key=captures_that_add_up)

    def _take_of(self, row: SampleRow, paths: dict[str, str]) -> set[Token]:
        if "take" in paths:
            return self._cards_in(row.own.get(paths["take"])) or set()
        index = self._plays.index(row)
        before = self._plays[index - 1].own.get(paths["table after"]) if index else None
        after = self._cards_in(row.own.get(paths["table after"])) or set()
        return (self._cards_in(before) or set()) - after


def _is_one_play(before: set[Token], after: set[Token], card: Token) -> bool:
    return card not in before and (after == before | {card} or after < before)


def _as_int(written: object) -> int:
    number = bare_number(written)
    return -1 if number is None else number
