"""The kinds of line that make up nearly all of a record, decoded many at a time.

This takes only what pydantic would, and reads it alike. All else is left to `jsonl.py`.

>>> (play,) = read_usual_lines('{"type":"play","card":"7d","take":["4b","3s"]}')
>>> str(play.move)
'7Dx3S+4B'
>>> read_usual_lines('{"type":"play","card":"7D","card":"1C"}') is None
True
"""

from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
from msgspec import Meta

from scopa_logs.game.cards import NAMES, Move
from scopa_logs.notation import limits
from scopa_logs.notation.cards.spellings import read_move_of
from scopa_logs.notation.events import MOST_POINTS
from scopa_logs.notation.record import Entry, RecordedPlay

# `7d` is `7D` in every deck, and so need not wait until the game's is known.
_IN_CAPITALS = {spelling: name for name in NAMES for spelling in (name, name.lower())}
_CAPITALS = frozenset(NAMES)
_MOVES_KEPT_FOR_A_CARD = 2000

if TYPE_CHECKING:
    _Card = str
else:
    _Card = Literal[tuple(_IN_CAPITALS)]
_Cards = Annotated[list[_Card], Meta(max_length=limits.CARDS_IN_LIST)]
_Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
_Points = Annotated[dict[_Name, Annotated[int, Meta(ge=0, le=MOST_POINTS)]], Meta(min_length=1)]
_Plain = int | float | str | bool | None


class _Line(
    msgspec.Struct, tag_field="type", forbid_unknown_fields=True, omit_defaults=True, gc=False
):
    pass


class _Play(_Line, tag="play"):
    card: _Card
    player: _Name | None = None
    take: Annotated[tuple[_Card, ...], Meta(max_length=limits.CARDS_IN_LIST)] | None = None
    scopa: bool | None = None
    note: str | None = None
    meta: dict[str, _Plain | list[_Plain] | dict[str, _Plain]] | None = None


class _Deal(_Line, tag="deal"):
    hands: dict[_Name, _Cards]


class _Round(_Line, tag="round"):
    dealer: _Name | None = None
    table: _Cards | None = None


class _Score(_Line, tag="score"):
    points: _Points


class _Result(_Line, tag="result"):
    winner: _Name | None = None
    totals: _Points | None = None


_decode_lines = msgspec.json.Decoder(_Play | _Deal | _Round | _Score | _Result).decode_lines


def read_usual_lines(text: str) -> list[Entry] | None:
    """An entry for each line, or None unless all of them are usual."""
    lines = _decoded(text)
    if lines is None:
        return None
    entries: list[Entry] = []
    for line in lines:
        if type(line) is _Play:
            card, take, move = _MOVES[line.card][line.take]
            entries.append(
                RecordedPlay(card, line.player, take, line.scopa, line.note, line.meta, move)
            )
        elif type(line) is _Deal:
            for hand in line.hands.values():
                if not _CAPITALS.issuperset(hand):
                    _put_in_capitals(hand)
            entries.append({"type": "deal", "hands": line.hands})
        else:
            if type(line) is _Round and line.table:
                _put_in_capitals(line.table)
            entries.append(msgspec.to_builtins(line))
    return entries


def _decoded(text: str) -> list[Any] | None:
    # Only so much is surely within the limit on a line.
    if len(text) > limits.LINE_BYTES // 4:
        return None
    try:
        lines = _decode_lines(text)
    except ValueError:
        return None
    # msgspec does not mind where the lines break.
    breaks = len(lines) - 1
    if text.count("\n") != breaks or text.count("}\n{") != breaks:
        return None
    # msgspec also drops a repeated key or a null in silence, and the lines then have fewer commas
    # when they are encoded again. Encoding them as one list adds `breaks` commas.
    if msgspec.json.encode(lines).count(b",") != text.count(",") + breaks:
        return None
    # `\u002c` is encoded again as a comma, and so could hide a dropped key from that count.
    return None if "\\" in text and "\\u002" in text else lines


def _put_in_capitals(cards: list[str]) -> None:
    cards[:] = map(_IN_CAPITALS.__getitem__, cards)


_Take = tuple[str, ...] | None


class _MovesOfCard(dict[_Take, tuple[str, _Take, Move]]):
    """By what it takes: the card and the capture in capitals, and the move that they make."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __missing__(self, written: _Take) -> tuple[str, _Take, Move]:
        if len(self) == _MOVES_KEPT_FOR_A_CARD:
            self.clear()
        name, taken, move = read_move_of("italian", self._name, *written or ())
        self[written] = (name, None if written is None else taken, move)
        return self[written]


_MOVES = {spelling: _MovesOfCard(name) for spelling, name in _IN_CAPITALS.items()}
