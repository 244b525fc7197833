"""The league table: who won most, with ties broken as a club does."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import polars as pl

from scopa_logs.stats.intervals import Row
from scopa_logs.stats.league_rules import DECIMALS, LeagueRules
from scopa_logs.stats.selection import query
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters
from scopa_logs.support.text import unaccented


class Entry(NamedTuple):
    """A row of the table. Exports have these columns, with a name in place of the `members`."""

    position: int
    # A player, or a pair in alphabetical order.
    members: list[str]
    games: int
    won: int
    drawn: int
    lost: int
    points_for: int
    points_against: int
    difference: int
    league_points: float

    @property
    def name(self) -> str:
        return side_name(self.members)

    @property
    def merit(self) -> tuple[float, int, int]:
        """Entries that are equal in this share a position."""
        return (self.league_points, self.difference, self.points_for)


class GameCounts(NamedTuple):
    """A row of `sql/league_games.sql`."""

    unfinished: int
    without_pairs: int
    # These three are among those that count.
    without_score: int
    of_many_sides: int
    lowest_wins: int
    variants: list[str]


@dataclass(frozen=True)
class League:
    rules: LeagueRules
    entries: list[Entry]
    # How many players or pairs have too few games to be ranked.
    unranked: int
    games: GameCounts


class LeaguePlace(NamedTuple):
    """Where a player stands in a league."""

    player: str
    rules: LeagueRules
    # The best first. In a league of pairs there is one for each partner.
    entries: list[Entry]
    # How many entries the whole table has.
    ranked: int


def place_in(league: League, player: str) -> LeaguePlace:
    own = [entry for entry in league.entries if player in entry.members]
    return LeaguePlace(player, league.rules, own, ranked=len(league.entries))


def leagues(
    database: Database, filters: Filters, rules: LeagueRules, by: str | None = None
) -> dict[str, League]:
    """By group, or without `by` under "". Empty if no game is chosen.

    With `filters.player`, only that player's rows are kept, at their places in the whole table.
    """
    everyone, parameters = replace(filters, player=None), {"pairs": rules.pairs}
    results: dict[str, list[Row]] = {}
    for row in query(database, "league", everyone, by, parameters).to_dicts():
        results.setdefault(row["grp"], []).append(row)

    found = {}
    for counts in query(database, "league_games", everyone, by, parameters).sort("grp").to_dicts():
        group = counts.pop("grp")
        entries = [_entry(row, rules) for row in results.get(group, [])]
        if filters.player and not any(filters.player in entry.members for entry in entries):
            continue
        ranked = _ranked(entry for entry in entries if entry.games >= rules.min_games)
        found[group] = League(
            rules=rules,
            entries=[entry for entry in ranked if filters.player in (None, *entry.members)],
            unranked=len(entries) - len(ranked),
            games=GameCounts(**counts),
        )
    return found


def side_name(members: Iterable[str]) -> str:
    """
    >>> side_name(["Rosa", "èlia"])
    'èlia & Rosa'
    """
    return " & ".join(sorted(members, key=_alphabetically))


def _alphabetically(name: str) -> tuple[str, str]:
    return (unaccented(name), name)


def _entry(row: Row, rules: LeagueRules) -> Entry:
    """Its position is yet to be found."""
    worth = rules.points
    league_points = row["won"] * worth.win + row["drawn"] * worth.draw + row["lost"] * worth.loss
    return Entry(
        position=0,
        members=sorted(row["members"], key=_alphabetically),
        games=row["games"],
        won=row["won"],
        drawn=row["drawn"],
        lost=row["lost"],
        points_for=row["points_for"],
        points_against=row["points_against"],
        difference=row["points_for"] - row["points_against"],
        league_points=round(league_points, DECIMALS),
    )


def _ranked(entries: Iterable[Entry]) -> list[Entry]:
    """The best first. After two who share first place comes the third."""
    by_name = sorted(entries, key=lambda entry: _alphabetically(entry.name))
    by_merit = sorted(by_name, key=lambda entry: entry.merit, reverse=True)
    ranked: list[Entry] = []
    for place, entry in enumerate(by_merit, 1):
        is_tied = bool(ranked) and ranked[-1].merit == entry.merit
        ranked.append(entry._replace(position=ranked[-1].position if is_tied else place))
    return ranked


def league_frame(
    tables: Mapping[str, League], rules: LeagueRules, by: str | None, limit: int | None
) -> pl.DataFrame:
    """For programs. With `by`, the first column names the group, and `limit` holds for each."""
    name_column = "pair" if rules.pairs else "player"
    has_fractions = any(isinstance(worth, float) for worth in rules.points)
    schema = {
        "grp": pl.String,
        "position": pl.Int64,
        name_column: pl.String,
        **dict.fromkeys(("games", "won", "drawn", "lost"), pl.Int64),
        **dict.fromkeys(("points_for", "points_against", "difference"), pl.Int64),
        "league_points": pl.Float64 if has_fractions else pl.Int64,
    }
    rows: Sequence[Row] = [
        {"grp": group, name_column: entry.name, **entry._asdict()}
        for group, league in tables.items()
        for entry in league.entries[:limit]
    ]
    frame = pl.DataFrame(rows, schema=schema)
    return frame.rename({"grp": by}) if by else frame.drop("grp")
