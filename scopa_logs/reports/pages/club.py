"""The club's page, which is the index of its site, and the page of each of its events."""

from collections.abc import Sequence
from typing import NamedTuple

from scopa_logs.reports.pages import parts
from scopa_logs.reports.pages.links import Links
from scopa_logs.reports.pages.parts import GameList
from scopa_logs.reports.pages.rendering import render
from scopa_logs.reports.words import figures, headings
from scopa_logs.reports.words.league import (
    LeagueHeading,
    figure_cells,
    figure_headings,
    league_notes,
    league_title,
    name_heading,
    rules_note,
)
from scopa_logs.reports.words.notes import filters_note, first_rows_note, grading_note
from scopa_logs.stats.answers import Answer
from scopa_logs.stats.club import Club, Event, HeadToHead
from scopa_logs.stats.league import League
from scopa_logs.stats.listings import ListedGame
from scopa_logs.stats.questions import RATING
from scopa_logs.support.localized import long_date
from scopa_logs.support.messages import games_phrase, tr, tr_plural

_GAMES_LISTED = 200
_EVENT_GAMES_LISTED = 1000
# On the index. The event's own page has all.
_EVENT_ROWS = 20
# About so many lines of a table fill a printed sheet. More are set smaller, down to a limit.
_LINES_ON_A_SHEET = 40
_LINES_OF_A_HEADING = 2
_SMALLEST_PRINT = 0.55


class LeagueRow(NamedTuple):
    position: int
    members: list[str]
    cells: list[str]


class LeagueTable(NamedTuple):
    name_heading: str
    headings: list[LeagueHeading]
    rows: list[LeagueRow]
    notes: list[str]


class EventPanel(NamedTuple):
    name: str
    # Its days, and how many games it had.
    extent: str
    table: LeagueTable


class Evening(NamedTuple):
    title: str
    games: GameList


class PrintedSheet(NamedTuple):
    scale: float
    has_evening: bool


class HeadToHeadRow(NamedTuple):
    player: str
    # Against each of the leaders in turn. None where the two have not met.
    results: list[HeadToHead | None]


def club_page(club: Club, links: Links) -> str:
    league = _league_table(club.league)
    evening = _evening(club.latest_evening, links)
    printed = _printed_sheet(league, evening)
    players = tr_plural("{count:,} player", "{count:,} players", len(links.players))
    return render(
        "index.html",
        title=league_title(club.league.rules, club.only_event),
        extent=f"{_extent(club.games)} · {players}",
        filters_note=filters_note(club.filters),
        league=league,
        rules_note=rules_note(club.league.rules),
        evening=evening,
        printed=printed,
        events=[
            EventPanel(event.name, _extent(event.games), _league_table(event.league, _EVENT_ROWS))
            for event in club.events
        ],
        ratings=_ratings_table(club.ratings),
        head_to_head=[
            HeadToHeadRow(
                player, [club.head_to_head.get((player, rival)) for rival in club.leaders]
            )
            for player in club.leaders
        ],
        grading_note=grading_note(club.grading),
        games=parts.latest_first(club.games[-_GAMES_LISTED:], len(club.games), links),
        links=links,
    )


def event_page(event: Event, club: Club, links: Links) -> str:
    league = _league_table(event.league)
    return render(
        "event.html",
        title=league_title(event.league.rules, event.name),
        extent=_extent(event.games),
        filters_note=filters_note(club.filters),
        league=league,
        rules_note=rules_note(event.league.rules),
        printed=_printed_sheet(league, evening=None),
        games=parts.in_order(event.games[-_EVENT_GAMES_LISTED:], len(event.games), links),
        links=links,
        index=links.index,
    )


def _printed_sheet(league: LeagueTable, evening: Evening | None) -> PrintedSheet:
    """The league, with the evening's games if there is room for them."""
    # A note may take two lines. There is also one on the points, and perhaps one on the filters.
    lines = len(league.rows) + 2 * (len(league.notes) + 2)
    if evening:
        # A line for each side and some room to wrap, in two columns.
        lines_of_games = sum(len(line.sides) + 1 for line in evening.games.lines) / 2
        scale = _LINES_ON_A_SHEET / (lines + lines_of_games + _LINES_OF_A_HEADING)
        if scale >= _SMALLEST_PRINT:
            return PrintedSheet(scale=min(round(scale, 2), 1), has_evening=True)
    scale = _LINES_ON_A_SHEET / max(lines, _LINES_ON_A_SHEET)
    return PrintedSheet(scale=max(round(scale, 2), _SMALLEST_PRINT), has_evening=False)


def _league_table(league: League, max_rows: int | None = None) -> LeagueTable:
    shown = league.entries[:max_rows]
    notes = league_notes(league)
    if len(shown) < len(league.entries):
        notes.append(first_rows_note(len(shown), len(league.entries)))
    return LeagueTable(
        name_heading=name_heading(league.rules),
        headings=figure_headings(),
        rows=[LeagueRow(entry.position, entry.members, figure_cells(entry)) for entry in shown],
        notes=notes,
    )


def _extent(games: Sequence[ListedGame]) -> str:
    days = [game.date for game in games if game.date]
    if not days:
        return games_phrase(len(games))
    span = " – ".join(dict.fromkeys(long_date(day) for day in (min(days), max(days))))
    return f"{span} · {games_phrase(len(games))}"


def _evening(games: Sequence[ListedGame], links: Links) -> Evening | None:
    if not games or games[0].date is None:
        return None
    title = tr("The latest evening: {date}", date=long_date(games[0].date))
    event, *other_events = {game.event for game in games}
    return Evening(
        title=f"{title} · {event}" if event and not other_events else title,
        games=parts.in_order(games[-_GAMES_LISTED:], len(games), links, with_dates=False),
    )


def _ratings_table(ratings: Answer) -> parts.Table:
    """Of every player, and without the results, which the league has."""
    measures = [ratings.question.measure("games"), RATING]
    return parts.Table(
        label_headings=[headings.key_label("player")],
        figure_headings=[headings.measure_label(ratings.question, each) for each in measures],
        rows=[
            parts.TableRow(
                labels=[row["player"]],
                figures=[figures.figure(measure, row, measures) for measure in measures],
            )
            for row in ratings.rows
        ],
        notes=headings.table_notes(ratings),
    )
