import sys
from typing import Annotated, Literal

from typer import Exit, Option

from scopa_logs.cli.options import Jobs, Paths, ReadingOptions, with_option_groups
from scopa_logs.cli.printing import remark
from scopa_logs.cli.progress import progress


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
    from scopa_logs.cli.records import no_games
    from scopa_logs.notation.sources import found
    from scopa_logs.replay.survey import Tally, nothing, readings, workers_for
    from scopa_logs.reports.verdict import VERDICTS, passed_over, wants_colour

    options, tally = reading.options(), Tally()
    with found(paths) as sources, workers_for(sources, jobs) as mapper:
        size = sum(source.size for source in sources)
        with progress("Replaying", size, wanted=size > 20 << 20) as advance:
            verdict = VERDICTS[format](sys.stdout, wants_colour(sys.stdout))
            for part in readings(sources, options, nothing, mapper):
                verdict.problems(tally.problems(part))
                advance(part.weight)
    verdict.out = sys.stdout
    for line in passed_over(tally):
        remark(line)
    verdict.close(tally)
    if not tally.games:
        raise Exit(2) if tally.unreadable else no_games(paths)
    raise Exit(int(bool(tally.errors or (strict and tally.warnings))))
