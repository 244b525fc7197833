"""The club's page, which is the index of its site, and the page of each of its events."""

from collections.abc import Sequence
from typing import NamedTuple

from scopa_logs.reports.pages import parts
from scopa_logs.reports.pages.league import LeagueTable, league_table
from scopa_logs.reports.pages.links import Links
from scopa_logs.reports.pages.parts import GameList
from scopa_logs.reports.pages.printing import PrintedSheet, printed_sheet
from scopa_logs.reports.pages.rendering import render
from scopa_logs.reports.pages.tournament import tournament_view
from scopa_logs.reports.words import figures, headings
from scopa_logs.reports.words.league import league_notes, league_title, rules_note
from scopa_logs.reports.words.notes import filters_note, ungraded_note
from scopa_logs.reports.words.tournament import champion_sentence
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


class EventPanel(NamedTuple):
    name: str
    # Its days, and how many games it had.
    extent: str
    champion: str | None
    table: LeagueTable


class Evening(NamedTuple):
    title: str
    games: GameList


class HeadToHeadRow(NamedTuple):
    player: str
    # Against each of the leaders in turn. None where the two have not met.
    results: list[HeadToHead | None]


def club_page(club: Club, links: Links, site_title: str | None = None) -> str:
    subject = league_title(club.league.rules, club.only_event, bool(club.league.by_reach))
    title = site_title or subject
    # A tournament's bracket and groups take its place.
    evening = None if club.league.tournament else _evening(club.latest_evening, links)
    players = tr_plural("{count:,} player", "{count:,} players", len(links.players))
    return render(
        "index.html",
        title=title,
        extent=_dotted(site_title and subject, _extent(club.games), players),
        champion=champion_sentence(club.league),
        tournament=tournament_view(club.league),
        filters_note=filters_note(club.filters),
        league=_league_table(club.league),
        rules_note=rules_note(club.league.rules),
        evening=evening,
        printed=_printed(title, club, club.league, evening),
        events=[
            EventPanel(
                event.name,
                _extent(event.games),
                champion_sentence(event.league),
                _league_table(event.league, _EVENT_ROWS),
            )
            for event in club.events
        ],
        ratings=_ratings_table(club.ratings),
        head_to_head=[
            HeadToHeadRow(
                player, [club.head_to_head.get((player, rival)) for rival in club.leaders]
            )
            for player in club.leaders
        ],
        ungraded_note=ungraded_note(club.grading),
        games=parts.latest_first(club.games[-_GAMES_LISTED:], len(club.games), links),
        links=links,
    )


def event_page(event: Event, club: Club, links: Links, site_title: str | None = None) -> str:
    title = league_title(event.league.rules, event.name, bool(event.league.by_reach))
    return render(
        "event.html",
        title=title,
        extent=_dotted(site_title, _extent(event.games)),
        champion=champion_sentence(event.league),
        tournament=tournament_view(event.league),
        filters_note=filters_note(club.filters),
        league=_league_table(event.league),
        rules_note=rules_note(event.league.rules),
        printed=_printed(title, club, event.league),
        games=parts.in_order(event.games[-_EVENT_GAMES_LISTED:], len(event.games), links),
        links=links,
        index=links.index,
    )


def _printed(
    title: str, club: Club, league: League, evening: Evening | None = None
) -> PrintedSheet:
    notes = [rules_note(league.rules), filters_note(club.filters) or ""]
    return printed_sheet(title, _league_table(league), notes, evening.games if evening else None)


def _league_table(league: League, max_rows: int | None = None) -> LeagueTable:
    notes = league_notes(league)
    return league_table(league.entries, league.rules, notes, max_rows, league.by_reach)


def _dotted(*texts: str | None) -> str:
    return " · ".join(filter(None, texts))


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
