"""How a club keeps its league: what a result is worth, and who is ranked.

>>> league_rules(points="2, 1, 0").points
LeaguePoints(win=2, draw=1, loss=0)
>>> league_rules(points=(1, 0.5, 0)).points
LeaguePoints(win=1, draw=0.5, loss=0)
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

# Totals are rounded to this, so that 0.1 three times ties with 0.3.
DECIMALS = 2
_NUMBER = re.compile(rf"-?[0-9]{{1,4}}(\.[0-9]{{1,{DECIMALS}}})?")


class LeaguePoints(NamedTuple):
    win: float = 3
    draw: float = 1
    loss: float = 0


class LeagueRules(NamedTuple):
    points: LeaguePoints = LeaguePoints()
    # Whoever has finished fewer is left out.
    min_games: int = 1
    # Whether partnerships are ranked, in place of players.
    pairs: bool = False


def league_rules(
    points: str | Sequence[float] | None = None, min_games: int | None = None, pairs: bool = False
) -> LeagueRules:
    """From a user's options. None stands for the default."""
    if min_games is not None and min_games < 0:
        raise ScopaError(tr("--min-games cannot be negative"))
    return LeagueRules(
        points=LeaguePoints() if points is None else _read_points(points),
        min_games=min_games or 1,
        pairs=pairs,
    )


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
