from typing import Annotated

from typer import Argument

from scopa_logs.cli.options import Choosing, Limit, Origin, Output, grouped, remark

GameId = Annotated[str, Argument(metavar="GAME", help="An id, as `games` lists it.")]
_LATEST = 50


@grouped
def games(origin: Origin, choosing: Choosing, out: Output, limit: Limit = None) -> None:
    """List the stored games, in order of play.

    Example: scopa-logs games --player Anna --since 2026-03-01
    """
    from scopa_logs.cli.archives import export, opened
    from scopa_logs.reports.games import show_game_list
    from scopa_logs.reports.terminal import Screen
    from scopa_logs.stats import topics

    with opened(origin) as database:
        filters = choosing.filters().checked(database)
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


@grouped
def show(game: GameId, origin: Origin) -> None:
    """Print a game move by move.

    Example: scopa-logs show spring-12
    """
    from scopa_logs.cli.archives import opened
    from scopa_logs.reports.games import show_game
    from scopa_logs.reports.terminal import Screen
    from scopa_logs.store.games import fetch_one, find_game

    with opened(origin) as database:
        replayed = fetch_one(database, find_game(database, game))
    show_game(Screen(), replayed)
