from typing import Annotated

from typer import Argument, Option

from scopa_logs.cli.options import DEFAULT_DB, Db, FilterOptions, with_option_groups
from scopa_logs.support.errors import ScopaError


@with_option_groups
def drill(
    name: Annotated[str, Argument(metavar="PLAYER", help="Whose mistakes.")],
    filtering: FilterOptions,
    count: Annotated[int, Option(min=1, metavar="N", help="Positions in this sitting.")] = 10,
    again: Annotated[bool, Option("--again", help="Include those already solved.")] = False,
    db: Db = DEFAULT_DB,
) -> None:
    """Practise on a player's own clear mistakes, costliest habits first.

    Example: scopa-logs drill Anna --count 5
    """
    from dataclasses import replace

    from scopa_logs.cli.drill_dialogue import Sitting
    from scopa_logs.stats import topics
    from scopa_logs.store.connection import reading
    from scopa_logs.store.games import require_games

    with reading(db) as database:
        require_games(database)
        filters = replace(filtering.filters(), player=name).checked(database)
        drills = topics.drills(database, filters)
        if not drills and (note := topics.grading_note(database, filters)):
            raise ScopaError(f"there is nothing to practise on. {note}")
    Sitting(db, filters.player or name, drills).run(count, again)
