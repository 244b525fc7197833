"""The league table: who won most, or in a tournament, who went furthest."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import polars as pl

from scopa_logs.stats.intervals import Row
from scopa_logs.stats.league_rules import LeagueRules
from scopa_logs.stats.selection import query, spellings_of
from scopa_logs.stats.standings import Entry, Meeting, Score, Standings, Team
from scopa_logs.stats.tournament import Group, Tournament, tournament_of
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters

# Only the results of a whole event can show that it was a knock-out.
_EVENT_SIZES = """
    SELECT coalesce($event_names[list_position($event_spellings, event)], event), count(*)
    FROM _games WHERE finished GROUP BY ALL
"""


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
    # If its games are of one event, which has groups or a knock-out.
    tournament: Tournament | None = None
    # By event, of those that are decided.
    champions: Mapping[str | None, Team] = field(default_factory=dict)

    @property
    def by_reach(self) -> Tournament | None:
        """Its tournament, if it is ranked by how far each went, and not by league points."""
        return self.tournament if self.tournament and self.tournament.reach else None

    @property
    def groups(self) -> list[Group]:
        return self.tournament.groups if self.tournament else []

    @property
    def has_league_points(self) -> bool:
        """Whether they rank it, or one of its groups."""
        return self.by_reach is None or bool(self.groups)


class LeaguePlace(NamedTuple):
    """Where a player stands in a league."""

    player: str
    rules: LeagueRules
    # The best first. In a league of pairs there is one for each partner.
    entries: list[Entry]
    # How many entries the whole table has.
    ranked: int
    by_reach: Tournament | None = None


def place_in(league: League, player: str) -> LeaguePlace:
    own = [entry for entry in league.entries if player in entry.members]
    return LeaguePlace(player, league.rules, own, len(league.entries), league.by_reach)


def leagues(
    database: Database, filters: Filters, rules: LeagueRules, by: str | None = None
) -> dict[str, League]:
    """By group, or without `by` under "". Empty if no game is chosen.

    With `filters.player`, only that player's rows are kept, at their places in the whole table.
    """
    everyone = replace(filters, player=None)
    meetings = _meetings(database, everyone, by)
    # A stage, a month or one player's opponents are only a part of a tournament.
    has_tournaments = by in (None, "event") and not (filters.stage or filters.opponent)
    event_sizes = dict(database.rows(_EVENT_SIZES, spellings_of(database, "event")))
    all_counts = query(database, "league_games", everyone, by, {"pairs": rules.pairs})

    found = {}
    for counts in all_counts.sort("grp").to_dicts():
        group = counts.pop("grp")
        standings = Standings(meetings[group], rules)
        if filters.player and not any(filters.player in one.members for one in standings.entries):
            continue
        by_event = _by_event(meetings[group]) if has_tournaments else {}
        tournaments = {
            event: tournament_of(own, rules, _game_count(own) == event_sizes[event])
            for event, own in by_event.items()
        }
        tournament = next(iter(tournaments.values())) if len(tournaments) == 1 else None
        ranked = standings.ranked(rules.min_games)
        if tournament and tournament.reach:
            ranked = tournament.ranked(ranked)
        found[group] = League(
            rules=rules,
            entries=[entry for entry in ranked if filters.player in (None, *entry.members)],
            unranked=len(standings.entries) - len(ranked),
            games=GameCounts(**counts),
            tournament=tournament,
            champions={
                event: own.champion for event, own in tournaments.items() if own and own.champion
            },
        )
    return found


def _meetings(database: Database, filters: Filters, by: str | None) -> dict[str, list[Meeting]]:
    """By group, in order of play."""
    spellings = spellings_of(database, "event") | spellings_of(database, "stage")
    rows = query(database, "league", filters, by, spellings).sort("first_played", "team")
    meetings = defaultdict(list)
    for row in rows.iter_rows(named=True):
        group = row.pop("grp")
        row["team"], row["rivals"] = tuple(row["team"]), tuple(map(tuple, row["rivals"]))
        row["scores"] = [Score(**score) for score in row["scores"]]
        meetings[group].append(Meeting(**row))
    return meetings


def _by_event(meetings: Sequence[Meeting]) -> dict[str | None, list[Meeting]]:
    by_event = defaultdict(list)
    for meeting in meetings:
        by_event[meeting.event].append(meeting)
    return by_event


def _game_count(meetings: Sequence[Meeting]) -> int:
    """Each game is in the meetings of all its sides."""
    return sum(meeting.games for meeting in meetings if meeting.team < min(meeting.rivals))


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
