from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from scopa_logs.cli.exit_codes import FAILED, PROBLEMS_FOUND
from scopa_logs.cli.options import DEFAULT_DB, Db, Jobs, Paths, ReadingOptions, with_option_groups
from scopa_logs.cli.printing import remark, say
from scopa_logs.cli.progress import progress
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import games_phrase, tr, tr_plural

if TYPE_CHECKING:
    from scopa_logs.jobs.load.result import LoadResult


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
    forget_flags: Annotated[
        bool,
        Option(
            "--forget-flags",
            help="Do not add the flags with which a file was read before.",
            rich_help_panel="Reading files",
        ),
    ] = False,
    jobs: Jobs = None,
) -> None:
    """Validate games, then store them. Loading again changes nothing.

    Example: scopa-logs load games/ --db club.duckdb
    """
    from scopa_logs.cli import record_files
    from scopa_logs.jobs.load import load_into_archive
    from scopa_logs.jobs.load.decide import Policy
    from scopa_logs.reports.verdict import TextPrinter

    if replace and append:
        raise ScopaError(tr("choose either --replace or --append"))
    policy = Policy.UNSTATED
    if replace:
        policy = Policy.REPLACE
    elif append:
        policy = Policy.APPEND

    printer = TextPrinter()
    loaded = load_into_archive(
        db,
        paths,
        reading.options(),
        policy=policy,
        jobs=jobs,
        on_problem=printer.print_problem,
        progress=partial(progress, tr("Loading")),
        create=True,
        forget_flags=forget_flags,
    )
    record_files.remark_on_passed_over(loaded.tally)
    record_files.remark_on_refusals(loaded.refusals)
    if not loaded.games:
        # A file that could not be read has had its own message.
        raise Exit(FAILED) if loaded.tally.unreadable_files else record_files.no_games(paths)
    printer.print_findings(loaded.tally)
    for line in loaded.remarks:
        remark(tr("note: {remark}", remark=line))
    say(_summary(loaded))
    if not loaded.complete:
        raise Exit(PROBLEMS_FOUND)


def _summary(loaded: "LoadResult") -> str:
    """`5 games: 3 stored, 2 already stored (1 irregular); 1 old game removed`."""
    from scopa_logs.replay.problems import IRREGULAR

    fates = ", ".join(_fates(loaded))
    if count := loaded.tally.statuses[IRREGULAR]:
        irregular = tr_plural("{count:,} irregular", "{count:,} irregular", count)
        fates = f"{fates} ({irregular})"
    summary = f"{games_phrase(loaded.games)}: {fates}"
    if not loaded.removed:
        return summary
    removed = tr_plural("{count:,} old game removed", "{count:,} old games removed", loaded.removed)
    return f"{summary}; {removed}"


def _fates(loaded: "LoadResult") -> Iterator[str]:
    if count := loaded.added:
        yield tr_plural("{count:,} stored", "{count:,} stored", count)
    if count := loaded.updated:
        yield tr_plural("{count:,} updated", "{count:,} updated", count)
    if count := loaded.unchanged:
        yield tr_plural("{count:,} already stored", "{count:,} already stored", count)
    if count := loaded.stale:
        yield tr_plural("{count:,} out of date", "{count:,} out of date", count)
    if count := loaded.broken:
        yield tr_plural("{count:,} broken and left out", "{count:,} broken and left out", count)
    if count := loaded.refused:
        yield tr_plural("{count:,} refused", "{count:,} refused", count)
