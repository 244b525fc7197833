"""The referee's findings as text, JSON or GitHub annotations.

These bypass rich, which would wrap a `file:line` and cost `validate` its quick start.
"""

import os
import textwrap
from collections.abc import Iterable, Iterator
from typing import TextIO

from scopa_logs.replay.problems import BROKEN, IRREGULAR, VALID, Problem
from scopa_logs.replay.survey import Tally
from scopa_logs.support.jsonout import as_json
from scopa_logs.support.messages import and_list
from scopa_logs.support.text import counted, printable

_WARNINGS_OF_A_KIND = 20
_NOTES = 5
_COLOURS = {"error": "\x1b[1;31m", "warning": "\x1b[1;33m"}


def wants_colour(out: TextIO) -> bool:
    return out.isatty() and not os.environ.get("NO_COLOR")


def _place(problem: Problem) -> str:
    return ":".join(str(part) for part in (problem.file, problem.line) if part is not None)


def _details(problem: Problem) -> Iterator[str]:
    where = {
        "game": problem.game,
        "round": problem.round,
        "play": problem.ply,
        "cell": problem.cell,
    }
    if known := [f"{word} {held}" for word, held in where.items() if held is not None]:
        yield ", ".join(known)
    if problem.table is not None:
        yield f"table  {' '.join(problem.table) or 'empty'}"
    if problem.legal:
        yield f"legal  {'  '.join(problem.legal)}"
    yield from (f"note   {note}" for note in problem.notes[:_NOTES])
    if len(problem.notes) > _NOTES:
        yield f"note   and {len(problem.notes) - _NOTES} more"
    if problem.hint:
        yield f"hint   {problem.hint}"


def problem_text(problem: Problem, colour: bool = False) -> str:
    label = f"{problem.severity}[{problem.code}]"
    if colour:
        label = f"{_COLOURS[problem.severity]}{label}\x1b[0m"
    lines = [f"{printable(_place(problem))}: {label}: {printable(problem.message)}"]
    for detail in _details(problem):
        lines += textwrap.wrap(
            printable(detail),
            80,
            initial_indent="  ",
            subsequent_indent=" " * 9,
            break_on_hyphens=False,
        )
    return "\n".join(lines) + "\n"


class TextVerdict:
    def __init__(self, out: TextIO, colour: bool = False) -> None:
        self.out, self._colour = out, colour
        self._warned: dict[str, int] = {}

    def problems(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            if problem.severity == "warning":
                self._warned[problem.code] = self._warned.get(problem.code, 0) + 1
            if self._warned.get(problem.code, 0) <= _WARNINGS_OF_A_KIND:
                self.problem(problem)

    def problem(self, problem: Problem) -> None:
        self.out.write(problem_text(problem, self._colour))

    def findings(self, tally: Tally) -> None:
        """Counts by code, and the setting that would clear most games."""
        if tally.codes:
            self.out.write("\n")
        for code, count in tally.codes.most_common():
            cut = f" (the first {_WARNINGS_OF_A_KIND} are shown)"
            self.out.write(
                f"{count:7,}  {code}{cut * (self._warned.get(code, 0) > _WARNINGS_OF_A_KIND)}\n"
            )
        if tally.settings:
            setting, games = tally.settings.most_common(1)[0]
            faulty = counted(tally.games - tally.statuses[VALID], "faulty game")
            self.out.write(f"{games:,} of {faulty} would be valid with {setting}.\n")
        if tally.errors:
            self.out.write("`scopa-logs explain CODE` says more about a code.\n")

    def close(self, tally: Tally) -> None:
        if tally.games:
            self.findings(tally)
            counts = ", ".join(f"{tally.statuses[s]:,} {s}" for s in (VALID, IRREGULAR, BROKEN))
            self.out.write(f"{counted(tally.games, 'game')}: {counts}\n")


class GithubVerdict(TextVerdict):
    def problem(self, problem: Problem) -> None:
        def escaped(words: str) -> str:
            return printable(words).replace("%", "%25")

        file = escaped(problem.file).replace(":", "%3A").replace(",", "%2C")
        line = f",line={problem.line}" if problem.line else ""
        message = "%0A".join(map(escaped, [problem.message, *_details(problem)]))
        self.out.write(f"::{problem.severity} file={file}{line},title={problem.code}::{message}\n")


class JsonVerdict(TextVerdict):
    """One object. The problems come first, so that none has to be held back for the counts."""

    _opened = False

    def problems(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            self.out.write(",\n" if self._opened else '{"problems": [\n')
            self.out.write(f"  {as_json(problem.as_json())}")
            self._opened = True

    def close(self, tally: Tally) -> None:
        counts = {
            "games": tally.games,
            **{s: tally.statuses[s] for s in (VALID, IRREGULAR, BROKEN)},
        }
        more = {
            "codes": tally.codes,
            "settings": tally.settings,
            "passed_over": len(tally.passed_over),
        }
        self.out.write("\n], " if self._opened else '{"problems": [], ')
        self.out.write(as_json(counts | more)[1:] + "\n")


VERDICTS = {"text": TextVerdict, "json": JsonVerdict, "github": GithubVerdict}


def passed_over(tally: Tally) -> Iterator[str]:
    """Remarks on the files of a folder that were no records, with the cause where it helps."""
    if not tally.passed_over:
        return
    plain = [name for name, cause in tally.passed_over if not cause]
    doubtful = [(name, cause) for name, cause in tally.passed_over if cause]
    named = f": {and_list(plain)}" if 0 < len(plain) <= 3 and not doubtful else ""
    yield f"Passed over {counted(len(tally.passed_over), 'file')} with no record{named}"
    yield from (f"  {name}: {cause}" for name, cause in doubtful[:10])
