from typing import Annotated

from typer import Argument

from scopa_logs.cli.options import Limit, OutputOptions, SourceOptions, with_option_groups
from scopa_logs.cli.printing import remark
from scopa_logs.support.messages import tr_plural

_ROWS_ON_SCREEN = 200


@with_option_groups
def sql(
    source: SourceOptions,
    out: OutputOptions,
    query: Annotated[str | None, Argument(help="Without one, the tables are described.")] = None,
    limit: Limit = None,
) -> None:
    """Run a read-only query on the archive.

    Example: scopa-logs sql "select player, count(*) from plays where scopa group by all"
    """
    from scopa_logs.cli.archives import export, open_games
    from scopa_logs.reports.terminal.screen import Screen
    from scopa_logs.reports.terminal.tables import show_frame, show_schema
    from scopa_logs.store.queries import describe, run_query

    if limit is None and out.to_screen:
        limit = _ROWS_ON_SCREEN
    # One row more than is shown tells whether there are more.
    rows_to_fetch = limit + 1 if limit else None
    with open_games(source, may_be_empty=True) as database:
        frame = run_query(database, query, limit=rows_to_fetch) if query else describe(database)
    if not out.to_screen:
        export(out, {"query": frame[:limit]}, source.guard())
    elif query:
        show_frame(Screen(), frame[:limit])
    else:
        show_schema(Screen(), frame)
    if query and limit and frame.height > limit:
        remark(
            tr_plural(
                "This is the first {count:,} row: a higher --limit gives more.",
                "These are the first {count:,} rows: a higher --limit gives more.",
                limit,
            )
        )
