from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from scopa_logs.cli.options import (
    STANDARD_OUTPUT,
    EffortName,
    Jobs,
    Seed,
    SourceOptions,
    with_option_groups,
)
from scopa_logs.cli.printing import remark, warn_of_compiling
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr


@with_option_groups
def review(
    source: SourceOptions,
    game: Annotated[
        str | None, Argument(help="An id. It may be left out when there is only one game.")
    ] = None,
    html: Annotated[Path | None, Option(metavar="FILE", help="Write a replay page.")] = None,
    player: Annotated[
        str | None, Option(metavar="NAME", help="List only this player's moves.")
    ] = None,
    format: Annotated[Literal["table", "json"], Option(help="How to print it.")] = "table",
    effort: Annotated[
        EffortName | None, Option(help="By default: any stored grades, or else standard.")
    ] = None,
    seed: Seed = 0,
    jobs: Jobs = None,
) -> None:
    """Go through one game's mistakes, grading it first if need be.

    Example: scopa-logs review spring-12 --html spring-12.html
    """
    from scopa_logs.cli.archives import open_games
    from scopa_logs.cli.outputs import writing_to
    from scopa_logs.jobs.review import ReviewJob
    from scopa_logs.reports.terminal.reviews import show_review
    from scopa_logs.reports.terminal.screen import Screen
    from scopa_logs.reports.words.reviews import review_json
    from scopa_logs.support.text import as_json

    if html == STANDARD_OUTPUT and format == "json":
        raise ScopaError(tr("--html - and --format json cannot both go to standard output"))
    with open_games(source) as database:
        job = ReviewJob(database, game_id=game, player=player, effort=effort, seed=seed)
    if job.needs_grading:
        warn_of_compiling()
        job.grade(jobs)
        if not source.from_:
            try:
                job.save(source.db)
            except ScopaError as error:
                remark(tr("note: these grades are not kept, since {error}", error=error))
    if html:
        from scopa_logs.reports.pages.game import game_page

        page = game_page(job.review)
        if html == STANDARD_OUTPUT:
            print(page, end="")
        else:
            with writing_to(html, source.guard()) as file:
                file.write(page.encode())
    if format == "json":
        print(as_json(review_json(job.review), indent=1))
    elif not html:
        show_review(Screen(), job.review, job.player)
