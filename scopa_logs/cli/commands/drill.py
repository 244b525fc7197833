from typing import Annotated

from typer import Argument, Option

from scopa_logs.cli.options import DEFAULT_DB, Db, FilterOptions, with_option_groups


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
    from scopa_logs.cli.dialogues.drill import DrillSession
    from scopa_logs.jobs.drill import Practice

    DrillSession(Practice(db, name, filtering.filters())).run(count, again)
