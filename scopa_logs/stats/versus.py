"""The two sides that `stats versus` is given: each a player, or a pair."""

import re
from collections.abc import Sequence
from dataclasses import replace

from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters
from scopa_logs.store.names import Names, all_players, find_player
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

# The likeliest first, since the later ones can also stand within a name.
_JOINERS = tuple(map(re.compile, ("[&/+]", r"\s(?:e|ed|and|[-–])\s", ",", "-")))


def with_sides(database: Database, filters: Filters) -> Filters:
    """The filters, in which a `player` or an `opponent` that names a pair is parted in two."""
    assert filters.player and filters.opponent
    first, second = _side(database, filters.player), _side(database, filters.opponent)
    everyone = [*first, *second]
    for name in everyone:
        if everyone.count(name) > 1:
            raise ScopaError(tr("versus names {player} twice", player=quoted(name)))
    return replace(
        filters,
        player=first[0],
        partner=_partner(first),
        opponent=second[0],
        opponents_partner=_partner(second),
    )


def swapped(filters: Filters) -> Filters:
    """The same games, seen from the other side."""
    return replace(
        filters,
        player=filters.opponent,
        partner=filters.opponents_partner,
        opponent=filters.player,
        opponents_partner=filters.partner,
    )


def _side(database: Database, written: str) -> list[str]:
    """A player whose own name has a joiner in it is that player, and no pair."""
    if Names.read(database).known_as(written) not in all_players(database):
        for joiner in _JOINERS:
            names = [name.strip() for name in joiner.split(written)]
            if len(names) == 2 and all(names):
                return [find_player(database, name) for name in names]
    return [find_player(database, written)]


def _partner(side: Sequence[str]) -> str | None:
    return side[1] if len(side) > 1 else None
