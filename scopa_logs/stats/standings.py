"""A table of results: adding up who won what, and ranking them with ties broken as a club does."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from scopa_logs.stats.league_rules import DECIMALS, LeagueRules, TieBreak
from scopa_logs.support.text import unaccented

# A side's players, in the order of their stored names.
Team = tuple[str, ...]
# For each entry of those that are level, something of which more is better.
Merit = Callable[[Sequence["Entry"]], Sequence[float]]


class Score(NamedTuple):
    """One side's, in one game."""

    # The game's place in the order of play.
    played: int
    # None where only the winner is known.
    points: int | None
    won: bool
    conceded: bool
    walkover: bool


class Meeting(NamedTuple):
    """A side's games against the same rivals, at one stage of an event. From `sql/league.sql`."""

    event: str | None
    stage: str | None
    team: Team
    rivals: tuple[Team, ...]
    games: int
    won: int
    drawn: int
    points_for: int
    points_against: int
    # Places in the order of play.
    first_played: int
    last_played: int
    # Of its first games.
    scores: Sequence[Score]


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
    def team(self) -> Team:
        return tuple(sorted(self.members))


def side_name(members: Iterable[str]) -> str:
    """
    >>> side_name(["Rosa", "èlia"])
    'èlia & Rosa'
    """
    return " & ".join(in_alphabetical_order(members))


def in_alphabetical_order(names: Iterable[str]) -> list[str]:
    return sorted(names, key=_alphabetically)


def _alphabetically(name: str) -> tuple[str, str]:
    return (unaccented(name), name)


def entrants(team: Team, rules: LeagueRules) -> list[Team]:
    """Those whom a table ranks for this side's games: the pair, or each of its players."""
    if rules.pairs:
        return [team] if len(team) > 1 else []
    return [(player,) for player in team]


class Standings:
    """The entries that some games give. Their positions are 0 until they are ranked."""

    def __init__(self, meetings: Iterable[Meeting], rules: LeagueRules) -> None:
        self._rules = rules
        self._meetings: defaultdict[Team, list[Meeting]] = defaultdict(list)
        for meeting in meetings:
            for entrant in entrants(meeting.team, rules):
                self._meetings[entrant].append(meeting)
        self.entries = [self._entry(entrant, own) for entrant, own in self._meetings.items()]

    def ranked(self, min_games: int = 1) -> list[Entry]:
        """By league points and then by the tie-breaks."""
        merits = [_each(lambda entry: entry.league_points)]
        merits += map(self._merit, self._rules.tie_breaks)
        return ranked((entry for entry in self.entries if entry.games >= min_games), merits)

    def _merit(self, tie_break: TieBreak) -> Merit:
        match tie_break:
            case TieBreak.HEAD_TO_HEAD:
                return self._points_among
            case TieBreak.DIFFERENCE:
                return _each(lambda entry: entry.difference)
            case TieBreak.FOR:
                return _each(lambda entry: entry.points_for)
            case TieBreak.WINS:
                return _each(lambda entry: entry.won)

    def _points_among(self, level: Sequence[Entry]) -> list[float]:
        """Each one's league points from the games against the others."""
        teams = {entry.team for entry in level}

        def is_among_them(meeting: Meeting) -> bool:
            return any(not teams.isdisjoint(entrants(one, self._rules)) for one in meeting.rivals)

        among_them = (list(filter(is_among_them, self._meetings[entry.team])) for entry in level)
        return [self._entry((), meetings).league_points for meetings in among_them]

    def _entry(self, members: Team, meetings: Sequence[Meeting]) -> Entry:
        games = sum(meeting.games for meeting in meetings)
        won = sum(meeting.won for meeting in meetings)
        drawn = sum(meeting.drawn for meeting in meetings)
        lost = games - won - drawn
        points_for = sum(meeting.points_for for meeting in meetings)
        points_against = sum(meeting.points_against for meeting in meetings)
        worth = self._rules.points
        return Entry(
            position=0,
            members=in_alphabetical_order(members),
            games=games,
            won=won,
            drawn=drawn,
            lost=lost,
            points_for=points_for,
            points_against=points_against,
            difference=points_for - points_against,
            league_points=round(won * worth.win + drawn * worth.draw + lost * worth.loss, DECIMALS),
        )


def _each(measure: Callable[[Entry], float]) -> Merit:
    return lambda level: list(map(measure, level))


def ranked(entries: Iterable[Entry], merits: Sequence[Merit]) -> list[Entry]:
    """The best first. After two who share first place comes the third."""
    by_name = sorted(entries, key=lambda entry: _alphabetically(entry.name))
    table: list[Entry] = []
    for level in _parted(by_name, merits):
        position = len(table) + 1
        table += (entry._replace(position=position) for entry in level)
    return table


def _parted(level: Sequence[Entry], merits: Sequence[Merit]) -> Iterator[Sequence[Entry]]:
    """Those who stay level, from the best down. A merit parts only those whom the last left."""
    if len(level) < 2 or not merits:
        yield level
        return
    measured = sorted(zip(merits[0](level), level, strict=True), key=lambda pair: -pair[0])
    for _, still_level in groupby(measured, key=lambda pair: pair[0]):
        yield from _parted([entry for _, entry in still_level], merits[1:])
