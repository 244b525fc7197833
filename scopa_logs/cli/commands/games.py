from scopa_logs.cli.options import (
    FilterOptions,
    Limit,
    OutputOptions,
    SourceOptions,
    with_option_groups,
)
from scopa_logs.cli.printing import remark

_LATEST = 50


@with_option_groups
def games(
    source: SourceOptions, filtering: FilterOptions, out: OutputOptions, limit: Limit = None
) -> None:
    """List the stored games, in order of play.

    Example: scopa-logs games --player Anna --since 2026-03-01
    """
    from scopa_logs.cli.archives import export, open_games
    from scopa_logs.reports.games import show_game_list
    from scopa_logs.reports.terminal import Screen
    from scopa_logs.stats import topics

    with open_games(source) as database:
        filters = filtering.filters().checked(database)
        total = sum(kind.games for kind in topics.variants(database, filters))
        listed = topics.game_list(database, filters, limit or (_LATEST if out.to_screen else None))
    if not out.to_screen:
        export(out, {"games": listed})
    elif total:
        show_game_list(Screen(), listed)
    if not total:
        remark(topics.NO_MATCH)
    elif total > listed.height:
        remark(f"These are the latest {listed.height:,} of {total:,} games: --limit shows more.")
