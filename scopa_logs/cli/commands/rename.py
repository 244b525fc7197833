from typing import Annotated

from typer import Argument

from scopa_logs.cli.options import DEFAULT_DB, Db
from scopa_logs.cli.printing import remark, say
from scopa_logs.support.text import counted


def rename(
    old: Annotated[str, Argument(help="The name as it is stored.")],
    new: Annotated[str, Argument(help="A new name, or another player's to merge the two.")],
    db: Db = DEFAULT_DB,
) -> None:
    """Rename a player, or merge two spellings. It holds for later loads.

    Example: scopa-logs rename Nicolo Niccolò
    """
    from scopa_logs.store import names, ratings
    from scopa_logs.store.connection import writing
    from scopa_logs.store.games import require_games

    with writing(db) as database:
        require_games(database)
        before = len(names.all_players(database))
        name, games = names.rename(database, old, new)
        ratings.refresh(database)
        merged = len(names.all_players(database)) < before
        doubled = names.doubled_games(database, name)
    change = "merged into" if merged else "now"
    say(f"{old} is {change} {name}, in {counted(games, 'game')} and in all later loads.")
    for ids in doubled[:10]:
        remark(f"note: {' and '.join(ids)} are now alike. If they are one game, `remove` one.")
