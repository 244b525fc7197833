"""The positions that a player can practise on."""

from typing import NamedTuple

from scopa_logs.stats.selection import query
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters


class Drill(NamedTuple):
    # The game's key in the archive.
    key: int
    round: int
    ply: int
    solved: bool


def drills(database: Database, filters: Filters) -> list[Drill]:
    """A player's clear mistakes, costliest habits first."""
    return [Drill(**row) for row in query(database, "drills", filters).to_dicts()]
