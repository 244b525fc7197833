from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from scopa_logs.cli.exit_codes import FAILED, PROBLEMS_FOUND
from scopa_logs.cli.options import (
    DEFAULT_DB,
    READING,
    Db,
    Jobs,
    Paths,
    ReadingOptions,
    with_option_groups,
)
from scopa_logs.cli.printing import progress, say
from scopa_logs.support.messages import games_phrase, tr, tr_plural

if TYPE_CHECKING:
    from scopa_logs.jobs.load.request import LoadResult


def _answer(flag: str, help: str) -> object:
    return Option(flag, help=help, rich_help_panel="When a file has changed")


@with_option_groups
def load(
    paths: Paths,
    reading: ReadingOptions,
    db: Db = DEFAULT_DB,
    replace: Annotated[bool, _answer("--replace", "The file is right: its old games go.")] = False,
    append: Annotated[
        bool, _answer("--append", "Its old games stay, and the new ones are added.")
    ] = False,
    separate: Annotated[
        bool, _answer("--separate", "A result that equals another file's is a rematch.")
    ] = False,
    same: Annotated[
        bool, _answer("--same", "Such a result is the same game. --append says so too.")
    ] = False,
    restore: Annotated[
        bool, _answer("--restore", "Bring back the games that were removed or replaced.")
    ] = False,
    forget_flags: Annotated[
        bool,
        Option(
            "--forget-flags",
            help="Do not add the flags with which a file was read before.",
            rich_help_panel=READING,
        ),
    ] = False,
    jobs: Jobs = None,
) -> None:
    """Validate games, then store them. Loading again changes nothing.

    Example: scopa-logs load games/ --db club.duckdb
    """
    from scopa_logs.cli import record_files
    from scopa_logs.cli.dialogues.load import ask_at_terminal, is_at_terminal
    from scopa_logs.jobs.load import load_into_archive
    from scopa_logs.jobs.load.request import Request, answer_of
    from scopa_logs.reports.terminal.verdict import TextPrinter

    printer = TextPrinter()
    request = Request(
        options=reading.options(),
        on_problem=printer.print_problem,
        answer=answer_of(
            replace=replace, append=append, same=same, separate=separate, restore=restore
        ),
        ask=ask_at_terminal if is_at_terminal() and "-" not in paths else None,
        forget_flags=forget_flags,
        progress=partial(progress, tr("Loading")),
    )
    loaded = load_into_archive(db, paths, request, jobs, create=True)
    record_files.remark_on_passed_over(loaded.tally)
    record_files.print_refusals(loaded.refusals)
    if not loaded.games:
        # A file that could not be read has had its own message.
        raise Exit(FAILED) if loaded.tally.unreadable_files else record_files.no_games(paths)
    printer.print_findings(loaded.tally)
    record_files.print_notes(loaded.remarks)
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
    count = loaded.fates.removed
    if not count:
        return summary
    removed = tr_plural("{count:,} old game removed", "{count:,} old games removed", count)
    return f"{summary}; {removed}"


def _fates(loaded: "LoadResult") -> Iterator[str]:
    if count := loaded.fates.added:
        yield tr_plural("{count:,} stored", "{count:,} stored", count)
    if count := loaded.fates.updated:
        yield tr_plural("{count:,} updated", "{count:,} updated", count)
    if count := loaded.fates.unchanged:
        yield tr_plural("{count:,} already stored", "{count:,} already stored", count)
    if count := loaded.fates.still_removed:
        yield tr_plural("{count:,} removed earlier", "{count:,} removed earlier", count)
    if count := loaded.broken:
        yield tr_plural("{count:,} broken and left out", "{count:,} broken and left out", count)
    if count := loaded.fates.refused:
        yield tr_plural("{count:,} refused", "{count:,} refused", count)
