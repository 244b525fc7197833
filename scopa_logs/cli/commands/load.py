import sys
from typing import Annotated

from typer import Exit, Option

from scopa_logs.cli.options import DEFAULT_DB, Db, Jobs, Paths, ReadingOptions, with_option_groups
from scopa_logs.cli.printing import remark, say
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.text import counted


@with_option_groups
def load(
    paths: Paths,
    reading: ReadingOptions,
    db: Db = DEFAULT_DB,
    replace: Annotated[
        bool, Option("--replace", help="Where a file and the archive differ, the file is right.")
    ] = False,
    append: Annotated[
        bool, Option("--append", help="Keep the games that a reused file no longer holds.")
    ] = False,
    jobs: Jobs = None,
) -> None:
    """Validate games, then store them. Loading again changes nothing.

    Example: scopa-logs load games/ --db club.duckdb
    """
    from scopa_logs.cli.records import no_games
    from scopa_logs.notation.sources import found
    from scopa_logs.replay.problems import IRREGULAR, Problem
    from scopa_logs.replay.survey import workers_for
    from scopa_logs.reports.verdict import TextVerdict, wants_colour
    from scopa_logs.support.parallel import cores

    if replace and append:
        raise ScopaError("choose either --replace or --append")
    options, verdict = reading.options(), TextVerdict(sys.stdout, wants_colour(sys.stdout))

    def show(problems: list[Problem]) -> None:
        # The progress bar stands in for standard output while it runs.
        verdict.out = sys.stdout
        verdict.problems(problems)

    is_new = not db.exists()
    with found(paths) as sources, workers_for(sources, jobs) as mapper:
        # Only now, since the database's libraries start threads.
        from scopa_logs.cli.filling import load_with_bar
        from scopa_logs.store.connection import writing
        from scopa_logs.store.loading import Conflicts

        conflicts: Conflicts = "replace" if replace else "append" if append else "ask"
        with writing(db, create=True) as database:
            database.use_cores(min(jobs or cores(), cores()))
            loaded = load_with_bar(database, sources, options, conflicts, mapper, show)
    verdict.out = sys.stdout
    if not loaded.games:
        if is_new:
            db.unlink()
        raise Exit(2) if loaded.tally.unreadable else no_games(paths)
    verdict.findings(loaded.tally)
    for line in loaded.remarks:
        remark(f"note: {line}")
    fates = {
        "stored": loaded.added,
        "updated": loaded.updated,
        "already stored": loaded.unchanged,
        "broken and left out": loaded.broken,
        "refused": loaded.refused,
    }
    summary = ", ".join(f"{count:,} {fate}" for fate, count in fates.items() if count)
    if irregular := loaded.tally.statuses[IRREGULAR]:
        summary += f" ({irregular:,} irregular)"
    if loaded.removed:
        summary += f"; {counted(loaded.removed, 'old game')} removed"
    say(f"{counted(loaded.games, 'game')}: {summary}")
    raise Exit(int(not loaded.complete))
