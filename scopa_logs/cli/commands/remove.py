from typing import Annotated

from typer import Argument

from scopa_logs.cli.options import DEFAULT_DB, Db
from scopa_logs.cli.printing import say
from scopa_logs.support.messages import tr_plural


def remove(
    games: Annotated[list[str], Argument(metavar="GAME...", help="Ids, as `games` lists them.")],
    db: Db = DEFAULT_DB,
) -> None:
    """Take games out of the archive. Their files are left alone.

    Example: scopa-logs remove spring-12 spring-13
    """
    from scopa_logs.jobs.remove import remove_games

    count = remove_games(db, games)
    say(tr_plural("Removed {count:,} game.", "Removed {count:,} games.", count))
