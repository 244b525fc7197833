"""`report --html`: the players' pages, the games that they link to, and for a club its index."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from scopa_logs.jobs.outputs import Guard
from scopa_logs.jobs.progress import Progress
from scopa_logs.jobs.report import find_reports
from scopa_logs.jobs.site_folder import (
    league_rules_of_site,
    remove_stale_pages,
    write_index,
    write_page,
)
from scopa_logs.reports.pages.club import club_page, event_page
from scopa_logs.reports.pages.game import game_page
from scopa_logs.reports.pages.links import INDEX, Links, file_name
from scopa_logs.reports.pages.parts import game_title
from scopa_logs.reports.pages.player import player_page
from scopa_logs.reports.words.notes import practice_note
from scopa_logs.stats import selection
from scopa_logs.stats.club import Club, club_report
from scopa_logs.stats.league import League, LeaguePlace, leagues, place_in
from scopa_logs.stats.league_rules import LeagueRules
from scopa_logs.stats.listings import ListedGame, game_rows, latest_games, position_rows
from scopa_logs.stats.player import PlayerReport
from scopa_logs.stats.review import Review
from scopa_logs.stats.selection import GradingProgress
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters
from scopa_logs.store.games import fetch, find_games
from scopa_logs.store.grades import stored_decisions
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.parallel import cores, garbage_collection_paused, processes

GAME_PAGES_FOR_CLUB = 200
GAME_PAGES_FOR_PLAYER = 3
# Starting a worker costs about as much as making this many pages.
_PAGES_FOR_A_WORKER = 40


class SiteOptions(NamedTuple):
    folder: Path
    guard: Guard
    league: LeagueRules
    # None for the defaults.
    max_game_pages: int | None
    jobs: int | None
    title: str | None = None


class Site(NamedTuple):
    # The page to open.
    front_page: Path
    player_pages: int
    game_pages: int
    # Those that have plays or a scoresheet to show, but are beyond `max_game_pages`.
    games_without_a_page: int
    removed_pages: int
    grading: GradingProgress
    # Whether one player's pages went into a club's site, whose other pages stay as they were.
    is_part_of_a_site: bool = False


class _PagesToWrite(NamedTuple):
    reports: Sequence[PlayerReport]
    # To those players and to their games, and to nothing else.
    links: Links
    games_without_a_page: int


class _Member(NamedTuple):
    report: PlayerReport
    place: LeaguePlace | None


class _Page(NamedTuple):
    """What a worker needs to make a player's page or a game's."""

    subject: _Member | Review
    links: Links


def write_site(
    database: Database, filters: Filters, options: SiteOptions, progress: Progress
) -> Site:
    """The pages of `filters.player`, or without one those of the whole club."""
    filters = filters.checked(database)
    if filters.player:
        return _write_one_player(database, filters, options, progress)
    return _write_club(database, filters, options, progress)


def _write_club(
    database: Database, filters: Filters, options: SiteOptions, progress: Progress
) -> Site:
    reports = find_reports(database, filters)
    members = set(selection.players(database, filters.ranked))
    if not members:
        raise ScopaError(practice_note())
    reports = [report for report in reports if report.player in members]
    club = club_report(database, filters.ranked, options.league)
    pages = _choose_pages(database, filters, reports, club.games, options)
    events = {event.name: file_name("event", event.name) for event in club.events}
    links = replace(pages.links, events=events, index=INDEX)

    _write_players_and_games(database, pages, club.league, links, options, progress)
    _write_events_and_index(club, links, options)
    return Site(
        front_page=options.folder / INDEX,
        player_pages=len(reports),
        game_pages=len(links.games),
        games_without_a_page=pages.games_without_a_page,
        removed_pages=remove_stale_pages(options.folder, links.file_names),
        grading=club.grading,
    )


def _write_one_player(
    database: Database, filters: Filters, options: SiteOptions, progress: Progress
) -> Site:
    """Into a folder that has a club's site, the pages are written as part of that site."""
    (report,) = find_reports(database, filters)
    games = game_rows(latest_games(database, filters))
    pages = _choose_pages(database, filters, [report], games, options)
    links, rules = pages.links, options.league
    if site_rules := league_rules_of_site(options.folder):
        links, rules = _with_the_sites_pages(database, links, options.folder), site_rules
    league = leagues(database, replace(filters.ranked, player=None), rules).get("")

    _write_players_and_games(database, pages, league, links, options, progress)
    return Site(
        front_page=options.folder / links.players[report.player],
        player_pages=1,
        game_pages=len(pages.links.games),
        games_without_a_page=pages.games_without_a_page,
        removed_pages=0,
        grading=report.grading,
        is_part_of_a_site=site_rules is not None,
    )


def _choose_pages(
    database: Database,
    filters: Filters,
    reports: Sequence[PlayerReport],
    games: Sequence[ListedGame],
    options: SiteOptions,
) -> _PagesToWrite:
    max_game_pages = options.max_game_pages
    if max_game_pages is None:
        max_game_pages = GAME_PAGES_FOR_PLAYER if filters.player else GAME_PAGES_FOR_CLUB
    # The index leaves these out, but their players' pages may show a position from one.
    practice = game_rows(latest_games(database, replace(filters, practice=True)))
    pictured = _games_in_pictures(reports)
    worth_a_page = list(dict.fromkeys([*pictured, *_games_with_detail(games)]))
    links = Links(
        players={report.player: file_name("player", report.player) for report in reports},
        games={game_id: file_name("game", game_id) for game_id in worth_a_page[:max_game_pages]},
        events={},
        index=None,
        game_titles={
            game.game_id: game_title(game)
            for game in [*games, *practice]
            if game.game_id in pictured
        },
    )
    return _PagesToWrite(reports, links, len(worth_a_page) - len(links.games))


def _with_the_sites_pages(database: Database, links: Links, folder: Path) -> Links:
    """These links, and those to the index and to each player and game that has a page there."""
    present = {path.name for path in folder.iterdir()}

    def pages_of(kind: str, subjects: Iterable[str]) -> dict[str, str]:
        names = {subject: file_name(kind, subject) for subject in subjects}
        return {subject: name for subject, name in names.items() if name in present}

    players = pages_of("player", selection.players(database, Filters()))
    games = pages_of("game", latest_games(database, Filters())["game_id"])
    return replace(
        links, players={**players, **links.players}, games={**games, **links.games}, index=INDEX
    )


def _games_in_pictures(reports: Sequence[PlayerReport]) -> dict[str, None]:
    """The ids of the games whose positions the players' pages show, as an ordered set."""
    game_ids = [habit.example.game_id for report in reports for habit in report.habits]
    for report in reports:
        if not report.habits:
            game_ids += [position.game_id for position in position_rows(report.positions)]
    return dict.fromkeys(game_ids)


def _games_with_detail(games: Sequence[ListedGame]) -> list[str]:
    """The latest first."""
    return [game.game_id for game in reversed(games) if game.has_detail]


def _write_events_and_index(club: Club, links: Links, options: SiteOptions) -> None:
    for event in club.events:
        page = event_page(event, club, links, options.title)
        write_page(options.folder, links.events[event.name], page, options.guard)
    index = club_page(club, links, options.title)
    write_index(options.folder, index, club.league.rules, options.guard)


def _write_players_and_games(
    database: Database,
    chosen: _PagesToWrite,
    league: League | None,
    links: Links,
    options: SiteOptions,
    progress: Progress,
) -> None:
    """The `links` may lead to more pages than the `chosen` ones."""
    # In this order, no page that is written links to a game that is not.
    names = [*chosen.links.games.values(), *chosen.links.players.values()]
    reviews = _reviews(database, list(chosen.links.games))
    members = [
        _Member(report, place_in(league, report.player) if league else None)
        for report in chosen.reports
    ]
    subjects: Iterator[_Member | Review] = chain(reviews, members)
    workers = min(options.jobs or cores(), len(names) // _PAGES_FOR_A_WORKER)
    with progress(len(names)) as advance, processes(workers) as mapper:
        pages = mapper(_make_page, (_Page(subject, links) for subject in subjects))
        for name, page in zip(names, pages, strict=True):
            write_page(options.folder, name, page, options.guard)
            advance(1)


# A worker starts with Python's usual rate of collecting, which costs a tenth of its time.
@garbage_collection_paused()
def _make_page(page: _Page) -> str:
    if isinstance(page.subject, Review):
        return game_page(page.subject, page.links.players, page.links.index)
    return player_page(page.subject.report, page.subject.place, page.links)


def _reviews(database: Database, game_ids: Sequence[str]) -> Iterator[Review]:
    """These games, with whatever grades are stored."""
    keys = find_games(database, game_ids) if game_ids else []
    for key, game in zip(keys, fetch(database, keys), strict=True):
        yield Review(game, stored_decisions(database, key))
