from contextlib import AbstractContextManager
from typing import Annotated, Literal

from typer import Exit, Option

from scopa_logs.cli.exit_codes import FAILED, PROBLEMS_FOUND
from scopa_logs.cli.options import Jobs, Paths, ReadingOptions, with_option_groups
from scopa_logs.cli.printing import progress
from scopa_logs.jobs.progress import Advance
from scopa_logs.support.language import ENGLISH, current_language, speaking
from scopa_logs.support.messages import tr

_BAR_FROM_BYTES = 20 << 20


@with_option_groups
def validate(
    paths: Paths,
    reading: ReadingOptions,
    format: Annotated[Literal["text", "json", "github"], Option(help="How to print it.")] = "text",
    strict: Annotated[bool, Option("--strict", help="Fail on warnings too.")] = False,
    jobs: Jobs = None,
) -> None:
    """Replay every game and report every problem.

    Example: scopa-logs validate games/ --rules family
    """
    from scopa_logs.cli.record_files import no_games, remark_on_passed_over
    from scopa_logs.jobs.validate import validate_files
    from scopa_logs.reports.terminal.verdict import PRINTERS

    printer = PRINTERS[format]()
    language = current_language() if format == "text" else ENGLISH
    tally = validate_files(paths, reading.options(), jobs, printer.print_problem, _bar, language)
    # The remarks were worded along with the problems, and JSON has them too.
    with speaking(language):
        remark_on_passed_over(tally)
        printer.print_summary(tally)
    if not tally.games:
        # A file that could not be read has had its own message.
        raise Exit(FAILED) if tally.unreadable_files else no_games(paths)
    if tally.errors or (strict and tally.warnings):
        raise Exit(PROBLEMS_FOUND)


def _bar(total_bytes: int) -> AbstractContextManager[Advance]:
    return progress(tr("Replaying"), total_bytes, wanted=total_bytes > _BAR_FROM_BYTES)
