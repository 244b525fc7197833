"""Cards that a program writes as numbers. Every program has its own order, so the user states it.

>>> read_numbering("DCBS").cards[25]
'6B'
>>> read_numbering("CDSB,from=1,by=value").cards[:5]
('1C', '1D', '1S', '1B', '2C')
"""

import re
from typing import NamedTuple

from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

_VALUES = range(1, 11)
_DIGITS = re.compile(r"\s*(?P<digits>-?[0-9]{1,9})(\.0)?\s*")


class Numbering(NamedTuple):
    # The value of `--card-numbers` for this numbering, with its defaults written out.
    label: str
    # The number of the first of `cards`.
    first: int
    cards: tuple[str, ...]


def read_numbering(text: str) -> Numbering:
    """The numbering that `DCBS` or `CDSB,from=1,by=value` stands for."""
    suits, *settings = "".join(text.split()).lower().split(",")
    given = dict(setting.partition("=")[::2] for setting in settings)
    is_repeated = len(given) < len(settings)
    first, by = given.pop("from", "0"), given.pop("by", "suit")
    is_known = re.fullmatch("[0-9]{1,3}", first) and by in ("suit", "value") and not given
    if sorted(suits) != sorted("dcsb") or is_repeated or not is_known:
        raise ScopaError(
            tr(
                "--card-numbers takes the suits D, C, S and B in the program's order, as in DCBS "
                "or CDSB,from=1,by=value, not {given}",
                given=quoted(text),
            )
        )
    suits = suits.upper()
    if by == "suit":
        cards = tuple(f"{value}{suit}" for suit in suits for value in _VALUES)
    else:
        cards = tuple(f"{value}{suit}" for value in _VALUES for suit in suits)
    return Numbering(f"{suits},from={int(first)},by={by}", int(first), cards)


def bare_number(written: object) -> int | None:
    """The number, if a card is written as just that."""
    number = _DIGITS.fullmatch(str(written)) if isinstance(written, str | int | float) else None
    return int(number["digits"]) if number else None
