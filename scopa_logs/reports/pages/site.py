"""A folder of pages: players, the games that they link to, and for a club its index."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from scopa_logs.reports.pages.game import game_page
from scopa_logs.reports.pages.player import player_page
from scopa_logs.reports.pages.rendering import file_name, grid, render
from scopa_logs.stats.club import Club, club, reviews
from scopa_logs.stats.player import PlayerReport, player_report
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters
from scopa_logs.support.files import write_text

INDEX = "index.html"
GAME_PAGES_FOR_CLUB, GAME_PAGES_FOR_PLAYER = 200, 3


class Site:
    """Without `filters.player`, it is the whole club's."""

    def __init__(
        self, database: Database, filters: Filters, players: list[str], most_games: int | None
    ) -> None:
        self.database, self.filters, self.players = database, filters, players
        self.index = None if filters.player else INDEX
        usual = GAME_PAGES_FOR_CLUB if self.index else GAME_PAGES_FOR_PLAYER
        self.most_games = usual if most_games is None else most_games
        self.player_links = {player: file_name("player", player) for player in players}
        self.game_links: dict[str, str] = {}

    def write(self, folder: Path, advance: Callable[[int], None]) -> Path:
        """Write every page, and return the one to open. `advance` counts to 3 for each player."""
        reports = []
        for player in self.players:
            reports.append(player_report(self.database, replace(self.filters, player=player)))
            advance(1)
        whole = club(self.database, self.filters, self.most_games) if self.index else None
        self._choose_games(reports, whole)
        for review in reviews(self.database, list(self.game_links)):
            page = game_page(review, self.player_links, self.index)
            write_text(folder / self.game_links[review.game.id or ""], page)
        advance(len(self.players))
        for report in reports:
            page = player_page(report, self.game_links, self.player_links, self.index)
            write_text(folder / self.player_links[report.player], page)
            advance(1)
        if whole is None:
            return folder / self.player_links[self.players[0]]
        links = {"player_links": self.player_links, "game_links": self.game_links}
        games = whole.games.reverse().to_dicts()
        write_text(
            folder / INDEX,
            render(INDEX, club=whole, standings=grid(whole.standings), games=games, **links),
        )
        return folder / INDEX

    def _choose_games(self, reports: list[PlayerReport], whole: Club | None) -> None:
        """The games of the positions shown, and then the latest that have plays."""
        shown = [habit["example"]["game_id"] for report in reports for habit in report.habits]
        shown += [
            game for report in reports if not report.habits for game in report.positions["game_id"]
        ]
        listed = (whole or reports[0]).games.reverse()
        latest = listed.filter(listed["plays"] > 0)["game_id"]
        chosen = list(dict.fromkeys([*shown, *latest]))[: self.most_games]
        self.game_links = {game_id: file_name("game", game_id) for game_id in chosen}
