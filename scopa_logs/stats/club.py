"""The club as a whole: its league, its events, who beats whom, and its games."""

from dataclasses import dataclass
from typing import NamedTuple

from scopa_logs.stats import listings, questions, selection
from scopa_logs.stats.answers import Answer, ask
from scopa_logs.stats.league import League, leagues
from scopa_logs.stats.league_rules import LeagueRules
from scopa_logs.stats.listings import ListedGame
from scopa_logs.stats.selection import GradingProgress
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters

_LEADERS = 24


class HeadToHead(NamedTuple):
    won: int
    lost: int


class Event(NamedTuple):
    name: str
    league: League
    # In order of play.
    games: list[ListedGame]


@dataclass(frozen=True)
class Club:
    filters: Filters
    league: League
    # The one with the latest game first. Empty if all games are of one event, or of none.
    events: list[Event]
    # The event of all its games, if they have just one.
    only_event: str | None
    ratings: Answer
    # The first players of the league.
    leaders: list[str]
    # By player and opponent, for each pair that met.
    head_to_head: dict[tuple[str, str], HeadToHead]
    # In order of play.
    games: list[ListedGame]
    grading: GradingProgress

    @property
    def latest_evening(self) -> list[ListedGame]:
        """The games of the last day on which any was played. Empty if none has a date."""
        last_day = self.games[-1].date
        return [game for game in self.games if last_day and game.date == last_day]


def club_report(database: Database, filters: Filters, rules: LeagueRules) -> Club:
    """The filters choose at least one game."""
    games = listings.game_rows(listings.latest_games(database, filters))
    event_names = {game.event for game in games}
    ratings = ask(database, questions.STANDINGS, filters)
    meetings = ask(database, questions.OPPONENTS_AND_PARTNERS, filters, by="player")
    of_all_players = leagues(database, filters, rules._replace(min_games=1, pairs=False))[""]
    return Club(
        filters=filters,
        league=leagues(database, filters, rules)[""],
        events=_events(database, filters, rules, games) if len(event_names) > 1 else [],
        only_event=games[0].event if len(event_names) == 1 else None,
        ratings=ratings,
        leaders=[entry.name for entry in of_all_players.entries[:_LEADERS]],
        head_to_head={
            (row["player"], row["name"]): HeadToHead(won=row["won"], lost=row["lost"])
            for row in meetings.rows
            if row["role"] == "opponent"
        },
        games=games,
        grading=selection.grading_progress(database, filters),
    )


def _events(
    database: Database, filters: Filters, rules: LeagueRules, games: list[ListedGame]
) -> list[Event]:
    # A minimum that suits a season would empty the table of a cup.
    tables = leagues(database, filters, rules._replace(min_games=1), by="event")
    latest_first: dict[str, list[ListedGame]] = {}
    for game in reversed(games):
        if game.event is not None:
            latest_first.setdefault(game.event, []).append(game)
    return [Event(name, tables[name], of_event[::-1]) for name, of_event in latest_first.items()]
