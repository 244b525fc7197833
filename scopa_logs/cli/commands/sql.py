from typing import Annotated

from typer import Argument

from scopa_logs.cli.options import Limit, OutputOptions, SourceOptions, with_option_groups
from scopa_logs.cli.printing import remark

_ROWS = 200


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
    from scopa_logs.reports.terminal import Screen
    from scopa_logs.store.queries import describe, run_query

    most = limit or (_ROWS if out.to_screen else None)
    with open_games(source, may_be_empty=True) as database:
        frame = run_query(database, query, most=most and most + 1) if query else describe(database)
    if not out.to_screen:
        export(out, {"query": frame[:most]})
    elif query:
        Screen().frame(frame[:most])
    else:
        Screen().sections(frame.drop("type"))
    if query and most and frame.height > most:
        remark(f"These are the first {most:,} rows: --limit or --format csv gives more.")
