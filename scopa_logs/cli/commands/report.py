from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Context, Option

from scopa_logs.cli.options import (
    STANDARD_OUTPUT,
    FilterOptions,
    Jobs,
    LeagueOptions,
    SourceOptions,
    is_from_settings,
    with_option_groups,
)
from scopa_logs.cli.printing import progress, remark, say
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr, tr_plural
from scopa_logs.support.text import fold

if TYPE_CHECKING:
    from scopa_logs.jobs.site import Site


@with_option_groups
def report(
    context: Context,
    source: SourceOptions,
    filtering: FilterOptions,
    league: LeagueOptions,
    name: Annotated[str | None, Argument(metavar="PLAYER", help="Whose report.")] = None,
    all_: Annotated[bool, Option("--all", help="Every player; with --html, a club site.")] = False,
    full: Annotated[
        bool, Option("--full", help="After the first screen, the positions and all tables.")
    ] = False,
    html: Annotated[
        Path | None, Option(metavar="DIR", help="Write pages into this folder.")
    ] = None,
    title: Annotated[
        str | None, Option("--title", metavar="TEXT", help="The site's, such as the club's name.")
    ] = None,
    format: Annotated[Literal["table", "json"], Option(help="How to print it.")] = "table",
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write a .json or .xlsx.")
    ] = None,
    game_pages: Annotated[
        int | None, Option(min=0, metavar="N", help="The most game pages: 200, or 3 for a player.")
    ] = None,
    jobs: Jobs = None,
) -> None:
    """A player's report: results, where the points go, and what to work on.

    Example: scopa-logs report --all --html site
    """
    from scopa_logs.cli.archives import open_games
    from scopa_logs.cli.outputs import writing_to
    from scopa_logs.jobs.report import find_reports
    from scopa_logs.reports.files.player import json_text, save_reports
    from scopa_logs.reports.terminal.player import show_reports
    from scopa_logs.reports.terminal.screen import Screen

    if name and filtering.player and fold(name) != fold(filtering.player):
        raise ScopaError(
            tr("a report is of one player: for the games against another, use --opponent")
        )
    name = name or filtering.player
    if output == STANDARD_OUTPUT:
        format, output = "json", None
    if (name and all_) or not (name or all_):
        raise ScopaError(tr("name one player, or use --all"))
    _refuse_idle_flags(html, format, output, game_pages, jobs)
    has_title = title is not None and not is_from_settings(context, "title")
    if (league.are_typed or has_title) and not (html and all_):
        raise ScopaError(
            tr("--title and the league's options are for a site: add --all and --html")
        )
    filters = replace(filtering.filters(), player=name)
    if html:
        from scopa_logs.jobs.site import SiteOptions, write_site

        options = SiteOptions(html, source.guard(), league.rules(), game_pages, jobs, title)
        with open_games(source) as database:
            site = write_site(database, filters, options, partial(progress, tr("Writing")))
        _tell_of(site, is_whole_club=all_)
        return

    with open_games(source) as database:
        reports = find_reports(database, filters, for_programs=format == "json" or bool(output))
    if output:
        with writing_to(output, source.guard()) as file:
            save_reports(reports, file, output, as_list=all_)
    elif format == "json":
        print(json_text(reports, as_list=all_))
    else:
        show_reports(Screen(), reports, full)


def _refuse_idle_flags(
    html: Path | None, format: str, output: Path | None, game_pages: int | None, jobs: int | None
) -> None:
    if html and (output or format == "json"):
        raise ScopaError(tr("--html writes pages: run the report again for --output or --format"))
    if game_pages is not None and not html:
        raise ScopaError(tr("--game-pages goes with --html"))
    if jobs is not None and not html:
        raise ScopaError(tr("--jobs goes with --html"))
    if format == "json" and output and output.suffix.lower() != ".json":
        raise ScopaError(tr("{path}: --format json writes a file that ends in .json", path=output))


def _tell_of(site: "Site", is_whole_club: bool) -> None:
    from scopa_logs.reports.words.notes import grading_note

    player_pages = tr_plural("{count:,} player page", "{count:,} player pages", site.player_pages)
    game_pages = tr_plural("{count:,} game page", "{count:,} game pages", site.game_pages)
    remark(tr("Wrote {players} and {games}.", players=player_pages, games=game_pages))
    if site.games_without_a_page and is_whole_club:
        remark(
            tr_plural(
                "{count:,} more game could have a page: --game-pages raises the limit.",
                "{count:,} more games could have a page: --game-pages raises the limit.",
                site.games_without_a_page,
            )
        )
    if site.removed_pages:
        remark(
            tr_plural(
                "Removed {count:,} page that is no longer part of the site.",
                "Removed {count:,} pages that are no longer part of the site.",
                site.removed_pages,
            )
        )
    if site.is_part_of_a_site:
        remark(tr("The site's other pages are as they were: `report --all --html` renews them."))
    if note := grading_note(site.grading):
        remark(note)
    say(tr("Open {path}", path=site.front_page))
