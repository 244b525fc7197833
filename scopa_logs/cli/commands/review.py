from dataclasses import replace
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
from scopa_logs.support.text import as_json, quoted


@with_option_groups
def review(
    source: SourceOptions,
    game: Annotated[
        str | None, Argument(help="An id, or a file of games. By default, the latest game.")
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

    Example: scopa-logs review tonight.jsonl

    Example: scopa-logs review spring-12 --html spring-12.html
    """
    from scopa_logs.cli.archives import open_games
    from scopa_logs.cli.outputs import writing_to
    from scopa_logs.jobs.review import ReviewJob
    from scopa_logs.reports.terminal.reviews import show_review
    from scopa_logs.reports.terminal.screen import Screen
    from scopa_logs.reports.words.reviews import review_json
    from scopa_logs.store.games import count_games

    if html == STANDARD_OUTPUT and format == "json":
        raise ScopaError(tr("--html - and --format json cannot both go to standard output"))
    if game is not None and not source.from_ and _means_a_file(game, source.db):
        source, game = replace(source, from_=[game]), None
    with open_games(source) as database:
        job = ReviewJob(database, game_id=game, player=player, effort=effort, seed=seed)
        if game is None and count_games(database) > 1:
            _remark_on_the_choice(job.review.game.id, source)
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
        show_review(Screen(), job.review)


def _means_a_file(name: str, archive: Path) -> bool:
    """A stored game's id comes before a file's name."""
    from scopa_logs.jobs.review import is_stored

    if name == "-":
        return True
    if not Path(name).exists():
        if not archive.exists():
            raise ScopaError(
                tr(
                    "{name} is not a file, and there is no archive {archive} to look for it in",
                    name=quoted(name),
                    archive=archive,
                )
            )
        return False
    if is_stored(name, archive):
        remark(
            tr(
                "note: {id} is a stored game; for the file of that name, write {path}",
                id=name,
                path=f"./{name}",
            )
        )
        return False
    return True


def _remark_on_the_choice(game_id: str | None, source: SourceOptions) -> None:
    if source.from_:
        remark(
            tr(
                "note: chose the latest game, {id}; for another, use `review ID --from FILE`",
                id=game_id,
            )
        )
    else:
        remark(
            tr("note: chose the latest game, {id}; `scopa-logs games` lists the others", id=game_id)
        )
