"""The two kinds of line that make up nearly all of a record, decoded in one step.

This takes only what pydantic would, and reads it alike. All else is left to `jsonl.py`.

>>> str(read_usual_line('{"type":"play","card":"7d","take":["4b","3s"]}').move)
'7Dx3S+4B'
>>> read_usual_line('{"type":"play","card":"7D","card":"1C"}') is None
True
"""

from functools import lru_cache
from typing import Annotated

import msgspec

from scopa_logs.game.cards import NAMES, Move, move_of
from scopa_logs.notation import limits
from scopa_logs.notation.events import DealEvent
from scopa_logs.notation.record import Play

# `7d` is `7D` in every deck, and so need not wait until the game's is known.
_IN_CAPITALS = {spelling: name for name in NAMES for spelling in (name, name.lower())}
_Name = Annotated[str, msgspec.Meta(min_length=1, max_length=limits.NAME_LENGTH)]
_Hand = Annotated[list[str], msgspec.Meta(min_length=1, max_length=limits.CARDS_IN_LIST)]


class _Deal(msgspec.Struct, tag_field="type", tag="deal", forbid_unknown_fields=True, gc=False):
    hands: Annotated[dict[_Name, _Hand], msgspec.Meta(min_length=1)]


_decode = msgspec.json.Decoder(Play | _Deal).decode


def read_usual_line(line: str) -> Play | DealEvent | None:
    """msgspec lets a key be repeated. The line then has more commas than its values need."""
    try:
        read = _decode(line)
        if isinstance(read, Play):
            commas = 1 + (read.player is not None) + (read.scopa is not None)
            if read.take is None:
                read.card, read.move = _LAID_DOWN[read.card]
            else:
                commas += len(read.take) or 1
                read.card, read.take, read.move = _capture(read.card, read.take)
            if read.meta is not None:
                commas += len(read.meta) or 1
            return read if line.count(",") == commas else None
        commas = 0
        hands = read.hands
        for player, hand in hands.items():
            hands[player] = [_IN_CAPITALS[card] for card in hand]
            commas += len(hand)
        return {"type": "deal", "hands": hands} if line.count(",") == commas else None
    except (ValueError, KeyError):
        return None


_LAID_DOWN = {spelling: (name, move_of(name)) for spelling, name in _IN_CAPITALS.items()}


@lru_cache(maxsize=1 << 14)
def _capture(card: str, take: tuple[str, ...]) -> tuple[str, tuple[str, ...], Move]:
    name, taken = _IN_CAPITALS[card], tuple(_IN_CAPITALS[other] for other in take)
    return name, taken, move_of(name, *taken)
