from typing import Annotated

from typer import Argument

from scopa_logs.cli.options import DEFAULT_DB, Db
from scopa_logs.cli.printing import say
from scopa_logs.support.text import counted


def remove(
    games: Annotated[list[str], Argument(metavar="GAME...", help="Ids, as `games` lists them.")],
    db: Db = DEFAULT_DB,
) -> None:
    """Take games out of the archive. Their files are left alone.

    Example: scopa-logs remove spring-12 spring-13
    """
    from scopa_logs.store import ratings
    from scopa_logs.store.connection import writing
    from scopa_logs.store.games import find_game, forget, require_games

    with writing(db) as database:
        require_games(database)
        keys = list({find_game(database, game) for game in games})
        with database.transaction():
            forget(database, keys)
        ratings.refresh(database)
    say(f"Removed {counted(len(keys), 'game')}.")
