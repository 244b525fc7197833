"""`report --html`: the players' pages, the games that they link to, and for a club its index."""

import hashlib
import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from scopa_logs.jobs.outputs import Guard, output_file
from scopa_logs.jobs.progress import Progress
from scopa_logs.jobs.report import find_reports
from scopa_logs.reports.pages.club import club_page, event_page
from scopa_logs.reports.pages.game import game_page
from scopa_logs.reports.pages.links import INDEX, PAGE_NAME, Links, file_name
from scopa_logs.reports.pages.parts import game_title
from scopa_logs.reports.pages.player import player_page
from scopa_logs.reports.words.notes import practice_note
from scopa_logs.stats import selection
from scopa_logs.stats.club import club_report
from scopa_logs.stats.league_rules import LeagueRules
from scopa_logs.stats.listings import ListedGame, game_rows, latest_games, position_rows
from scopa_logs.stats.player import PlayerReport
from scopa_logs.stats.review import Review
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters
from scopa_logs.store.games import fetch, find_games
from scopa_logs.store.grades import stored_decisions
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.parallel import cores, processes

GAME_PAGES_FOR_CLUB = 200
GAME_PAGES_FOR_PLAYER = 3
# Starting a worker costs about as much as making this many pages.
_PAGES_FOR_A_WORKER = 40
# A page ends in a stamp with its name and checksum, so that a copy or an edited page is not ours.
# The pages of 0.2 have no checksum.
_STAMPED = re.compile(
    r"(?P<page>.*)\n<!-- scopa-logs wrote this as (?P<name>\S+)(?: (?P<checksum>\w+))? -->\s*",
    re.DOTALL,
)


class SiteOptions(NamedTuple):
    folder: Path
    guard: Guard
    league: LeagueRules
    # None for the defaults.
    max_game_pages: int | None
    jobs: int | None


class Site(NamedTuple):
    # The page to open.
    front_page: Path
    player_pages: int
    game_pages: int
    # Those that have plays or a scoresheet to show, but are beyond `max_game_pages`.
    games_without_a_page: int
    removed_pages: int


class _Page(NamedTuple):
    """What a worker needs to make a player's page or a game's."""

    subject: PlayerReport | Review
    links: Links


def write_site(
    database: Database, filters: Filters, options: SiteOptions, progress: Progress
) -> Site:
    """The pages of `filters.player`, or without one those of the whole club."""
    filters, folder = filters.checked(database), options.folder
    reports = find_reports(database, filters)
    club = None
    if not filters.player:
        members = set(selection.players(database, filters.ranked))
        if not members:
            raise ScopaError(practice_note())
        reports = [report for report in reports if report.player in members]
        club = club_report(database, filters.ranked, options.league)
    games = club.games if club else game_rows(latest_games(database, filters))
    events = club.events if club else []
    # The index leaves these out, but their players' pages may show a position from one.
    practice = game_rows(latest_games(database, replace(filters, practice=True)))

    max_game_pages = options.max_game_pages
    if max_game_pages is None:
        max_game_pages = GAME_PAGES_FOR_CLUB if club else GAME_PAGES_FOR_PLAYER
    pictured = _games_in_pictures(reports)
    worth_a_page = list(dict.fromkeys([*pictured, *_games_with_detail(games)]))
    links = Links(
        players={report.player: file_name("player", report.player) for report in reports},
        games={game_id: file_name("game", game_id) for game_id in worth_a_page[:max_game_pages]},
        events={event.name: file_name("event", event.name) for event in events},
        index=INDEX if club else None,
        game_titles={
            game.game_id: game_title(game) for game in games + practice if game.game_id in pictured
        },
    )

    _write_players_and_games(database, reports, links, options, progress)
    removed_pages = 0
    if club:
        for event in club.events:
            write_page(
                folder, links.events[event.name], event_page(event, club, links), options.guard
            )
        write_page(folder, INDEX, club_page(club, links), options.guard)
        removed_pages = remove_stale_pages(folder, links.file_names)
    return Site(
        front_page=folder / (links.index or links.players[reports[0].player]),
        player_pages=len(reports),
        game_pages=len(links.games),
        games_without_a_page=len(worth_a_page) - len(links.games),
        removed_pages=removed_pages,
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


def _write_players_and_games(
    database: Database,
    reports: Sequence[PlayerReport],
    links: Links,
    options: SiteOptions,
    progress: Progress,
) -> None:
    # In this order, no page that is written links to a game that is not.
    names = [*links.games.values(), *links.players.values()]
    reviews = _reviews(database, list(links.games))
    subjects: Iterator[PlayerReport | Review] = chain(reviews, reports)
    workers = min(options.jobs or cores(), len(names) // _PAGES_FOR_A_WORKER)
    with progress(len(names)) as advance, processes(workers) as mapper:
        pages = mapper(_make_page, (_Page(subject, links) for subject in subjects))
        for name, page in zip(names, pages, strict=True):
            write_page(options.folder, name, page, options.guard)
            advance(1)


def _make_page(page: _Page) -> str:
    if isinstance(page.subject, Review):
        return game_page(page.subject, page.links.players, page.links.index)
    return player_page(page.subject, page.links)


def _reviews(database: Database, game_ids: Sequence[str]) -> Iterator[Review]:
    """These games, with whatever grades are stored."""
    keys = find_games(database, game_ids) if game_ids else []
    for key, game in zip(keys, fetch(database, keys), strict=True):
        yield Review(game, stored_decisions(database, key))


def write_page(folder: Path, name: str, page: str, guard: Guard) -> None:
    # No page is a record, and a site has too many to ask the archive of each.
    with output_file(folder / name, Guard(guard.tell), _is_ours) as file:
        file.write(f"{page}\n<!-- scopa-logs wrote this as {name} {_checksum(page)} -->\n".encode())


def remove_stale_pages(folder: Path, current: Set[str]) -> int:
    """Delete the pages of an earlier site that are not among the `current`. Returns how many."""
    stale = [
        path
        for path in folder.iterdir()
        if path.name not in current
        and PAGE_NAME.fullmatch(path.name)
        and path.is_file()
        and not path.is_symlink()
        and _is_ours(path)
    ]
    for path in stale:
        path.unlink()
    return len(stale)


def _checksum(page: str) -> str:
    return hashlib.sha256(page.encode()).hexdigest()[:16]


def _is_ours(path: Path) -> bool:
    # As text, since git and upload programs may change the line ends.
    found = _STAMPED.fullmatch(path.read_text("utf-8", errors="replace"))
    if not found or found["name"] != path.name:
        return False
    return found["checksum"] in (None, _checksum(found["page"]))
