from typing import Annotated

from typer import Argument

from scopa_logs.cli.options import SourceOptions, with_option_groups

GameId = Annotated[str, Argument(metavar="GAME", help="An id, as `games` lists it.")]


@with_option_groups
def show(game: GameId, source: SourceOptions) -> None:
    """Print a game move by move.

    Example: scopa-logs show spring-12
    """
    from scopa_logs.cli.archives import open_games
    from scopa_logs.reports.terminal.games import show_game
    from scopa_logs.reports.terminal.screen import Screen
    from scopa_logs.store.games import fetch_one, find_game

    with open_games(source) as database:
        replayed = fetch_one(database, find_game(database, game))
    show_game(Screen(), replayed)
