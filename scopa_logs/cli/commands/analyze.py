from typing import Annotated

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
from scopa_logs.cli.printing import remark, say
from scopa_logs.cli.progress import progress, warn_of_compiling
from scopa_logs.support.text import counted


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
    """Grade every stored move that has no grade yet. It can be stopped and resumed.

    Example: scopa-logs analyze --effort quick --player Anna
    """
    from scopa_logs.analysis.executors import executor_for
    from scopa_logs.jobs.analyze import Analysis

    analysis = Analysis(db, filtering.filters(), effort, seed)
    done = analysis.done
    if analysis.due:
        if not scheduler:
            warn_of_compiling()
        try:
            with (
                executor_for(scheduler, jobs) as (executor, ahead),
                progress("Grading", len(analysis.due)) as advance,
            ):
                analysis.run(executor, ahead, advance)
        except KeyboardInterrupt:
            remark(
                f"Stopped. {counted(done.games, 'graded game')} kept: run it again for the rest."
            )
            raise
    graded = f"{counted(done.decisions, 'decision')} in {counted(done.games, 'game')}"
    say(f"Graded {graded}, at {effort} effort.")
    skipped = {"already graded": done.already_graded, "with only scores": done.without_plays}
    for why, count in skipped.items():
        if count:
            say(f"Skipped {counted(count, 'game')} {why}.")
    for why, count in done.skipped.most_common():
        say(f"Skipped {counted(count, 'play')} that {why}.")
