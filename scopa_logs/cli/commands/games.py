from scopa_logs.cli.options import (
    FilterOptions,
    Limit,
    OutputOptions,
    SourceOptions,
    with_option_groups,
)
from scopa_logs.cli.printing import remark
from scopa_logs.support.messages import tr

_GAMES_ON_SCREEN = 50


@with_option_groups
def games(
    source: SourceOptions, filtering: FilterOptions, out: OutputOptions, limit: Limit = None
) -> None:
    """List the stored games, in order of play.

    Example: scopa-logs games --player Anna --since 2026-03-01
    """
    from scopa_logs.cli.archives import export, open_games
    from scopa_logs.reports.terminal.games import show_game_list
    from scopa_logs.reports.terminal.screen import Screen
    from scopa_logs.reports.words.notes import no_match_note
    from scopa_logs.stats.listings import game_rows, latest_games
    from scopa_logs.stats.selection import count_games

    if limit is None and out.to_screen:
        limit = _GAMES_ON_SCREEN
    with open_games(source) as database:
        filters = filtering.filters().checked(database)
        total = count_games(database, filters)
        listed = latest_games(database, filters, limit)
    if not out.to_screen:
        export(out, {"games": listed}, source.guard())
    elif total:
        show_game_list(Screen(), game_rows(listed))
    if not total:
        remark(no_match_note())
    elif total > listed.height:
        remark(
            tr(
                "These are the latest {shown:,} of {total:,} games: --limit shows more.",
                shown=listed.height,
                total=total,
            )
        )
