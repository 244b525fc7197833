"""`validate`: replaying every game of some files, and reporting every problem."""

from collections.abc import Callable, Iterable

from scopa_logs.jobs.findings import Findings
from scopa_logs.jobs.progress import Progress, no_progress
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.input.sources import AnyPath, find_sources
from scopa_logs.replay.batch import all_parts, replay_files, workers_for
from scopa_logs.replay.game import Game
from scopa_logs.replay.problems import Problem
from scopa_logs.replay.tally import Tally
from scopa_logs.support.language import ENGLISH, Language, speaking


def validate_files(
    paths: Iterable[AnyPath],
    options: ReadOptions,
    jobs: int | None,
    on_problem: Callable[[Problem], None],
    progress: Progress = no_progress,
    language: Language = ENGLISH,
) -> Tally:
    """Hand over each problem in the order of the files, and return the counts.

    `language` is that of the problems, which may be meant for a program and not for the user.
    """
    tally = Tally()
    findings = Findings(tally, on_problem)
    with (
        find_sources(paths) as sources,
        workers_for(sources, jobs) as mapper,
        progress(sum(source.size for source in sources)) as advance,
        speaking(language),
    ):
        for part in replay_files(sources, options, _extract_nothing, mapper):
            for game in part.games:
                tally.identify_and_count(part.source, game)
                findings.add(game.problems, game.candidates)
            if file_error := tally.add_part(part):
                findings.add([file_error])
            advance(part.size)
        findings.finish(all_parts(sources, options), mapper)
    return tally


def _extract_nothing(game: Game) -> None:
    """The summary, with its problems, is all that is needed."""
