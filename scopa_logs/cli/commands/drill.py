from typing import Annotated

from typer import Argument, Option

from scopa_logs.cli.options import DEFAULT_DB, Db, FilterOptions, with_option_groups


@with_option_groups
def drill(
    name: Annotated[str, Argument(metavar="PLAYER", help="Whose mistakes.")],
    filtering: FilterOptions,
    habit: Annotated[
        list[str] | None,
        Option("--habit", metavar="HABIT", help="Only this habit, as gave-scopa. Repeatable."),
    ] = None,
    game: Annotated[
        list[str] | None, Option("--game", metavar="ID", help="Only this game. Repeatable.")
    ] = None,
    count: Annotated[int, Option(min=1, metavar="N", help="Positions in this sitting.")] = 10,
    again: Annotated[bool, Option("--again", help="Include those already solved.")] = False,
    db: Db = DEFAULT_DB,
) -> None:
    """Practise on a player's own clear mistakes, one habit after another.

    Example: scopa-logs drill Anna --habit gave-scopa --count 5
    """
    from scopa_logs.cli.dialogues.drill import DrillSession
    from scopa_logs.jobs.drill import Practice

    practice = Practice(db, name, filtering.filters(), habit or (), game or ())
    DrillSession(practice).run(count, again)
