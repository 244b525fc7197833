"""Reading, checking and writing records."""

import json
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypedDict, Unpack

from scopa_logs.api.games import Game, public_game
from scopa_logs.api.rules import Rules
from scopa_logs.jobs.convert import write_games
from scopa_logs.jobs.outputs import Guard, output_file
from scopa_logs.jobs.read import all_games
from scopa_logs.jobs.validate import validate_files
from scopa_logs.notation.formats import jsonl, output_format
from scopa_logs.notation.input.file import FileFacts
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.input.sources import AnyPath, find_sources
from scopa_logs.notation.input.stream import Block
from scopa_logs.replay.diagnosis.hints import diagnose
from scopa_logs.replay.diagnosis.settings import Evidence, offer
from scopa_logs.replay.problems import BROKEN, IRREGULAR, VALID, Problem
from scopa_logs.replay.referee import replay
from scopa_logs.replay.tally import Tally
from scopa_logs.reports.words.passed_over import remark_lines, skipped_counts
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.files import gzipped_if_named_so
from scopa_logs.support.messages import tr

# The package exports these two from here, beside what this module defines.
__all__ = ["Problem", "ScopaError"]


@dataclass(frozen=True)
class Verdict:
    games: int
    valid: int
    irregular: int
    broken: int
    problems: list[Problem]
    # The rows and tabs that were passed over, by reason, and how what was in doubt was read.
    skipped: dict[str, int] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        """Whether there were games, and no errors. Warnings do not count."""
        return self.games > 0 and not any(problem.is_error for problem in self.problems)


class ReadingKeywords(TypedDict, total=False):
    """What the functions that read files take, as the flags of the same names do."""

    rules: Rules | str | None
    deck: str | None
    date_order: str | None
    encoding: str | None
    card_numbers: str | None
    # `--column` and `--set`, by field.
    columns: Mapping[str, str] | None
    constants: Mapping[str, str] | None


def read(*paths: AnyPath, **reading: Unpack[ReadingKeywords]) -> Iterator[Game]:
    """Replay the games of files and folders, one at a time. Broken games are among them."""
    options = ReadOptions.of(**reading)
    with find_sources(paths) as sources:
        for game in all_games(sources, options, Tally(), on_file_error=_raise):
            yield public_game(game)


def _raise(file_error: Problem) -> None:
    message = f"{file_error.file}: {file_error.message}"
    raise ScopaError(f"{message}; {file_error.hint}" if file_error.hint else message)


def validate(*paths: AnyPath, jobs: int = 1, **reading: Unpack[ReadingKeywords]) -> Verdict:
    """What `scopa-logs validate` finds. With more `jobs`, a script needs a `__main__` guard."""
    options = ReadOptions.of(**reading)
    problems: list[Problem] = []
    tally = validate_files(paths, options, jobs, on_problem=problems.append)
    return Verdict(
        games=tally.games,
        valid=tally.statuses[VALID],
        irregular=tally.statuses[IRREGULAR],
        broken=tally.statuses[BROKEN],
        problems=problems,
        skipped=skipped_counts(tally.notes),
        remarks=remark_lines(tally.notes),
    )


def replay_events(
    events: Iterable[Mapping[str, object]],
    *,
    rules: Rules | str | None = None,
    deck: str | None = None,
    card_numbers: str | None = None,
) -> Game:
    """Replay one game held in memory. A problem's `line` is its event's number, from 1."""
    # By way of JSON, so that they are read just as a file of them would be.
    text = "\n".join(json.dumps(event, default=_as_jsonable) for event in events)
    facts = FileFacts("<events>", ReadOptions.of(rules=rules, deck=deck, card_numbers=card_numbers))
    records = list(jsonl.read_block(Block(first_line=1, text=text), facts))
    if len(records) != 1:
        raise ScopaError(tr("the events hold {count} games, not one", count=len(records)))
    game = replay(records[0])
    candidates = diagnose(game)
    offer(game.problems, candidates, Evidence.of_one_game(candidates))
    return public_game(game)


def _as_jsonable(value: object) -> object:
    return dict(value) if isinstance(value, Mapping) else str(value)


def write(
    games: Iterable[Game],
    path: AnyPath,
    *,
    format: Literal["jsonl", "shorthand", "csv"] | None = None,
    fill: bool = False,
) -> set[str]:
    """Write games as the file's name or `format` says. Returns what that cannot hold."""
    chosen = output_format(format, Path(path))
    with (
        output_file(Path(path), Guard(tell=warnings.warn)) as file,
        gzipped_if_named_so(file, Path(path)) as stream,
    ):
        written = write_games((game._unbroken() for game in games), stream, chosen, fill)
    return set(written.left_out)
