"""`report --html`: the players' pages, the games that they link to, and for a club its index."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from scopa_logs.jobs.report import Roster, player_reports
from scopa_logs.reports.pages.club import club_page
from scopa_logs.reports.pages.game import game_page
from scopa_logs.reports.pages.links import INDEX, Links, file_name
from scopa_logs.reports.pages.player import player_page
from scopa_logs.stats.club import club_report
from scopa_logs.stats.listings import ListedGame, game_rows, position_rows
from scopa_logs.stats.player import PlayerReport
from scopa_logs.stats.review import Review
from scopa_logs.store.connection import Database
from scopa_logs.store.games import fetch, find_game
from scopa_logs.store.grades import stored_decisions
from scopa_logs.support.files import write_text

GAME_PAGES_FOR_CLUB = 200
GAME_PAGES_FOR_PLAYER = 3
# For a progress bar: the player's report, a share of the game pages, and the player's page.
STEPS_PER_PLAYER = 3


class Site(NamedTuple):
    # The page to open.
    front_page: Path
    player_pages: int
    game_pages: int


def write_site(
    database: Database,
    roster: Roster,
    folder: Path,
    max_game_pages: int | None,
    advance: Callable[[int], None],
) -> Site:
    """Write every page. `advance` is told of the steps as they are done."""
    if max_game_pages is None:
        max_game_pages = GAME_PAGES_FOR_CLUB if roster.is_whole_club else GAME_PAGES_FOR_PLAYER

    reports = []
    for report in player_reports(database, roster):
        reports.append(report)
        advance(1)
    club = None
    if roster.is_whole_club:
        club = club_report(database, roster.filters, min_games_listed=max_game_pages)

    listed_games = game_rows(club.games if club else reports[0].games)
    game_ids = _games_worth_a_page(reports, listed_games)[:max_game_pages]
    links = Links(
        players={player: file_name("player", player) for player in roster.players},
        games={game_id: file_name("game", game_id) for game_id in game_ids},
        index=INDEX if club else None,
    )

    for game_id, review in zip(game_ids, _reviews(database, game_ids), strict=True):
        write_text(folder / links.games[game_id], game_page(review, links.players, links.index))
    advance(len(reports))
    for report in reports:
        write_text(folder / links.players[report.player], player_page(report, links))
        advance(1)
    if club:
        write_text(folder / INDEX, club_page(club, links))

    front_page = links.index or links.players[roster.players[0]]
    return Site(front_page=folder / front_page, player_pages=len(reports), game_pages=len(game_ids))


def _games_worth_a_page(
    reports: Sequence[PlayerReport], listed_games: Sequence[ListedGame]
) -> list[str]:
    """The ids of the games whose positions are shown, and then of the latest with any detail."""
    game_ids = [habit.example.game_id for report in reports for habit in report.habits]
    for report in reports:
        if not report.habits:
            game_ids += [position.game_id for position in position_rows(report.positions)]
    game_ids += [game.game_id for game in reversed(listed_games) if game.has_detail]
    return list(dict.fromkeys(game_ids))


def _reviews(database: Database, game_ids: Sequence[str]) -> Iterator[Review]:
    """These games, with whatever grades are stored."""
    keys = [find_game(database, game_id) for game_id in game_ids]
    for key, game in zip(keys, fetch(database, keys), strict=True):
        yield Review(game, stored_decisions(database, key))
