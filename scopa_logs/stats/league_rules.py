"""How a club keeps its league: what a result is worth, who is ranked, and how ties are broken.

>>> league_rules(points="2, 1, 0").points
LeaguePoints(win=2, draw=1, loss=0)
>>> league_rules(points=(1, 0.5, 0)).points
LeaguePoints(win=1, draw=0.5, loss=0)
"""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import suggestion, tr
from scopa_logs.support.text import fold, quoted

# Totals are rounded to this, so that 0.1 three times ties with 0.3.
DECIMALS = 2
_NUMBER = re.compile(rf"-?[0-9]{{1,4}}(\.[0-9]{{1,{DECIMALS}}})?")


class LeaguePoints(NamedTuple):
    win: float = 3
    draw: float = 1
    loss: float = 0


class TieBreak(StrEnum):
    HEAD_TO_HEAD = "head-to-head"
    DIFFERENCE = "difference"
    FOR = "for"
    WINS = "wins"


_IN_ITALIAN = {
    "scontri-diretti": TieBreak.HEAD_TO_HEAD,
    "scontro-diretto": TieBreak.HEAD_TO_HEAD,
    "differenza": TieBreak.DIFFERENCE,
    "fatti": TieBreak.FOR,
    "vittorie": TieBreak.WINS,
}


class LeagueRules(NamedTuple):
    points: LeaguePoints = LeaguePoints()
    # Whoever has finished fewer is left out.
    min_games: int = 1
    # Whether partnerships are ranked, in place of players.
    pairs: bool = False
    # What parts those who are level on league points, in order.
    tie_breaks: tuple[TieBreak, ...] = (TieBreak.DIFFERENCE, TieBreak.FOR)


def league_rules(
    points: str | Sequence[float] | None = None,
    min_games: int | None = None,
    pairs: bool = False,
    tie_break: str | Sequence[str] | None = None,
) -> LeagueRules:
    """From a user's options. None stands for the default."""
    if min_games is not None and min_games < 0:
        raise ScopaError(tr("--min-games cannot be negative"))
    return LeagueRules(
        points=LeaguePoints() if points is None else _read_points(points),
        min_games=min_games or 1,
        pairs=pairs,
        tie_breaks=LeagueRules().tie_breaks if tie_break is None else _read_tie_breaks(tie_break),
    )


def _read_tie_breaks(given: str | Sequence[str]) -> tuple[TieBreak, ...]:
    known = {tie_break.value: tie_break for tie_break in TieBreak} | _IN_ITALIAN
    tie_breaks = []
    for written in (given if isinstance(given, str) else ",".join(given)).split(","):
        name = re.sub("[ _]", "-", fold(written))
        if name not in known:
            raise ScopaError(
                tr(
                    "--tie-break: no tie-break is called {name}; {advice}",
                    name=quoted(written),
                    advice=suggestion(name, TieBreak),
                )
            )
        tie_breaks.append(known[name])
    return tuple(dict.fromkeys(tie_breaks))


def _read_points(points: str | Sequence[float]) -> LeaguePoints:
    written = points if isinstance(points, str) else ",".join(map(str, points))
    numbers = [number.strip() for number in written.split(",")]
    if len(numbers) != len(LeaguePoints._fields) or not all(map(_NUMBER.fullmatch, numbers)):
        raise ScopaError(
            tr(
                "--points takes what a win, a draw and a loss are worth, "
                "such as 3,1,0 or 1,0.5,0, not {written}",
                written=quoted(written),
            )
        )
    worth = LeaguePoints(*(float(number) if "." in number else int(number) for number in numbers))
    if not worth.win >= worth.draw >= worth.loss:
        raise ScopaError(
            tr(
                "--points {written} is out of order: a win comes first, then a draw, then a loss",
                written=written,
            )
        )
    return worth
