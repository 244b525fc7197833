from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from scopa_logs.cli.options import FilterOptions, SourceOptions, with_option_groups
from scopa_logs.cli.printing import remark, say
from scopa_logs.cli.progress import progress
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.text import counted


@with_option_groups
def report(
    source: SourceOptions,
    filtering: FilterOptions,
    name: Annotated[str | None, Argument(metavar="[PLAYER]", help="Whose report.")] = None,
    all_: Annotated[bool, Option("--all", help="Every player; with --html, a club site.")] = False,
    html: Annotated[
        Path | None, Option(metavar="DIR", help="Write pages into this folder.")
    ] = None,
    format: Annotated[Literal["table", "json"], Option(help="How to print it.")] = "table",
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write a .json or .xlsx.")
    ] = None,
    game_pages: Annotated[
        int | None, Option(min=0, metavar="N", help="The most game pages: 200, or 3 for a player.")
    ] = None,
) -> None:
    """A player's report: results, where the points go, and what to work on.

    Example: scopa-logs report --all --html site
    """
    from scopa_logs.cli.archives import open_games
    from scopa_logs.reports import player as view
    from scopa_logs.reports.terminal import Screen
    from scopa_logs.stats import topics
    from scopa_logs.stats.player import player_report
    from scopa_logs.support.jsonout import as_json

    name = name or filtering.player
    if bool(name) == all_:
        raise ScopaError("name one player, or use --all")
    with open_games(source) as database:
        filters = replace(filtering.filters(), player=name).checked(database)
        players = [filters.player] if filters.player else topics.players_in(database, filters)
        if not players:
            raise ScopaError(topics.NO_MATCH)
        if html:
            from scopa_logs.reports.pages.site import Site

            site = Site(database, filters, players, game_pages)
            with progress("Writing", 3 * len(players)) as advance:
                first = site.write(html, advance)
            games = counted(len(site.game_links), "game page")
            remark(f"Wrote {counted(len(players), 'player page')} and {games}.")
            say(f"Open {first}")
            return
        brief = not output and format == "table"
        reports = [player_report(database, replace(filters, player=one), brief) for one in players]
    if output:
        view.save_reports(reports, output, single=not all_)
        remark(f"Wrote {output}")
    elif format == "json":
        print(as_json(view.reports_json(reports, single=not all_), indent=1))
    else:
        for one in reports:
            view.show_report(Screen(), one)
