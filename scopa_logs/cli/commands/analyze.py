from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from typer import Option

from scopa_logs.cli.options import (
    DEFAULT_DB,
    Db,
    Effort,
    FilterOptions,
    Jobs,
    Seed,
    with_option_groups,
)
from scopa_logs.cli.printing import progress, remark, say, warn_of_compiling
from scopa_logs.support.messages import games_phrase, tr, tr_plural

if TYPE_CHECKING:
    from scopa_logs.jobs.analyze import Analyzed


@with_option_groups
def analyze(
    filtering: FilterOptions,
    effort: Effort = "standard",
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Send the work to this Dask cluster.")
    ] = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Grade every stored move that has no grade yet.

    It can be stopped and resumed.

    Example: scopa-logs analyze --effort quick --player Anna
    """
    from scopa_logs.analysis.executors import on_cluster, on_this_machine
    from scopa_logs.jobs.analyze import Analysis

    analysis = Analysis(db, filtering.filters(), effort, seed)
    if analysis.due:
        try:
            if scheduler is None:
                warn_of_compiling()
                analysis.compile_search()
                workers = on_this_machine(effort, len(analysis.due), jobs)
            else:
                workers = on_cluster(scheduler, jobs)
            with workers as mapper, progress(tr("Grading"), len(analysis.due)) as advance:
                analysis.run(mapper, advance)
        except KeyboardInterrupt:
            remark(
                tr_plural(
                    "Stopped. {count:,} graded game kept: run it again for the rest.",
                    "Stopped. {count:,} graded games kept: run it again for the rest.",
                    analysis.done.games,
                )
            )
            raise
    for line in _summary(analysis.done, effort):
        say(line)


def _summary(done: "Analyzed", effort: str) -> Iterator[str]:
    from scopa_logs.reports.words.notes import skipped_plays_text

    yield tr_plural(
        "Graded {count:,} decision in {games}, at {effort} effort.",
        "Graded {count:,} decisions in {games}, at {effort} effort.",
        done.decisions,
        games=games_phrase(done.games),
        effort=effort,
    )
    if done.games_already_graded:
        yield tr_plural(
            "Skipped {count:,} game already graded.",
            "Skipped {count:,} games already graded.",
            done.games_already_graded,
        )
    if done.games_without_plays:
        yield tr_plural(
            "Skipped {count:,} game with only scores.",
            "Skipped {count:,} games with only scores.",
            done.games_without_plays,
        )
    for cause, count in done.skipped_plays.most_common():
        yield skipped_plays_text(cause, count)
