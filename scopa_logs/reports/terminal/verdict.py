"""The referee's findings as text, JSON or GitHub annotations, on standard output.

These bypass rich, which would wrap a `file:line` and cost `validate` its quick start.
"""

import os
import sys
import textwrap
from collections import Counter
from collections.abc import Iterator

from scopa_logs.replay.problems import BROKEN, IRREGULAR, STATUSES, VALID, Problem
from scopa_logs.replay.tally import Tally
from scopa_logs.reports.words.passed_over import remark_lines, skipped_counts
from scopa_logs.support.localized import number
from scopa_logs.support.messages import games_phrase, tr, tr_noop, tr_plural
from scopa_logs.support.text import as_json, printable

_WIDTH = 80
_LABELS = (tr_noop("table"), tr_noop("legal"), tr_noop("note"), tr_noop("hint"))
_SEVERITIES = {"error": tr_noop("error"), "warning": tr_noop("warning")}
_WARNINGS_OF_A_KIND = 20
_NOTES_SHOWN = 5
_COLOURS = {"error": "\x1b[1;31m", "warning": "\x1b[1;33m"}
_NO_COLOUR = "\x1b[0m"


def problem_text(problem: Problem, colour: bool = False) -> str:
    label = f"{tr(_SEVERITIES[problem.severity])}[{problem.code}]"
    if colour:
        label = f"{_COLOURS[problem.severity]}{label}{_NO_COLOUR}"
    lines = [f"{printable(_place(problem))}: {label}: {printable(problem.message)}"]
    for detail in _details(problem):
        if detail.startswith("--"):
            # Flags stay on one line, so that they can be pasted.
            lines.append(f"  {printable(detail)}")
            continue
        lines += textwrap.wrap(
            printable(detail),
            _WIDTH,
            initial_indent="  ",
            subsequent_indent="  " + " " * _label_width(),
            break_on_hyphens=False,
        )
    return "\n".join(lines) + "\n"


def _place(problem: Problem) -> str:
    return problem.file if problem.line is None else f"{problem.file}:{problem.line}"


def _details(problem: Problem) -> Iterator[str]:
    where = {
        tr_noop("game {value}"): problem.game,
        tr_noop("round {value}"): problem.round,
        tr_noop("play {value}"): problem.ply,
        tr_noop("cell {value}"): problem.cell,
    }
    if known := [tr(label, value=value) for label, value in where.items() if value is not None]:
        yield ", ".join(known)
    if problem.table is not None:
        yield _labelled(tr("table"), " ".join(problem.table) or tr("empty"))
    if problem.legal:
        yield _labelled(tr("legal"), "  ".join(problem.legal))
    for note in problem.notes[:_NOTES_SHOWN]:
        yield _labelled(tr("note"), note)
    if len(problem.notes) > _NOTES_SHOWN:
        more = tr_plural("and {count} more", "and {count} more", len(problem.notes) - _NOTES_SHOWN)
        yield _labelled(tr("note"), more)
    if problem.hint:
        hint, has_flags, flags = problem.hint.partition("\n--")
        yield _labelled(tr("hint"), hint)
        if has_flags:
            yield f"--{flags}"


def _labelled(label: str, text: str) -> str:
    return label.ljust(_label_width()) + text


def _label_width() -> int:
    return max(len(tr(label)) for label in _LABELS) + 2


class TextPrinter:
    """It looks up `sys.stdout` each time, because a progress bar stands in for that."""

    def __init__(self) -> None:
        self._colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        self._warnings_by_code: Counter[str] = Counter()

    def print_problem(self, problem: Problem) -> None:
        if not problem.is_error:
            self._warnings_by_code[problem.code] += 1
        if not self._is_cut_short(problem.code):
            sys.stdout.write(self._format(problem))

    def _is_cut_short(self, code: str) -> bool:
        return self._warnings_by_code[code] > _WARNINGS_OF_A_KIND

    def _format(self, problem: Problem) -> str:
        return problem_text(problem, self._colour)

    def print_findings(self, tally: Tally) -> None:
        """Counts by code, and the setting that would clear most games."""
        if tally.codes:
            print()
        for code, count in tally.codes.most_common():
            if self._is_cut_short(code):
                code = tr(
                    "{code} (the first {count} are shown)", code=code, count=_WARNINGS_OF_A_KIND
                )
            print(f"{number(count, ','):>7}  {code}")
        for setting, cleared in tally.settings.most_common(1):
            print(
                tr_plural(
                    "{cleared:,} of {count:,} faulty game would be valid with {setting}.",
                    "{cleared:,} of {count:,} faulty games would be valid with {setting}.",
                    tally.games - tally.statuses[VALID],
                    cleared=cleared,
                    setting=setting,
                )
            )
        if tally.errors:
            print(tr("`scopa-logs explain CODE` says more about a code."))

    def print_summary(self, tally: Tally) -> None:
        if not tally.games:
            return
        self.print_findings(tally)
        statuses = [
            tr_plural("{count:,} valid", "{count:,} valid", tally.statuses[VALID]),
            tr_plural("{count:,} irregular", "{count:,} irregular", tally.statuses[IRREGULAR]),
            tr_plural("{count:,} broken", "{count:,} broken", tally.statuses[BROKEN]),
        ]
        print(f"{games_phrase(tally.games)}: {', '.join(statuses)}")


class GithubPrinter(TextPrinter):
    """Each problem as a workflow command, which GitHub shows beside the line."""

    def _format(self, problem: Problem) -> str:
        file = _github_escaped(problem.file).replace(":", "%3A").replace(",", "%2C")
        place = f"file={file},line={problem.line}" if problem.line else f"file={file}"
        # GitHub annotates only ten a step. The rest are read in the log, which shows just the text.
        lines = [f"{_place(problem)}: {problem.message}", *_details(problem)]
        message = "%0A".join(map(_github_escaped, lines))
        return f"::{problem.severity} {place},title={problem.code}::{message}\n"


def _github_escaped(text: str) -> str:
    return printable(text).replace("%", "%25")


class JsonPrinter(TextPrinter):
    """One object. The problems come first, so that none has to be held back for the counts."""

    _has_begun = False

    def print_problem(self, problem: Problem) -> None:
        sys.stdout.write(",\n" if self._has_begun else '{"problems": [\n')
        sys.stdout.write(f"  {as_json(problem.as_json())}")
        self._has_begun = True

    def print_summary(self, tally: Tally) -> None:
        counts = {
            "games": tally.games,
            **{status: tally.statuses[status] for status in STATUSES},
            "codes": tally.codes,
            "settings": tally.settings,
            "passed_over": len(tally.passed_over),
            "skipped": skipped_counts(tally.notes),
            "remarks": remark_lines(tally.notes),
        }
        sys.stdout.write("\n], " if self._has_begun else '{"problems": [], ')
        print(as_json(counts).removeprefix("{"))


PRINTERS = {"text": TextPrinter, "json": JsonPrinter, "github": GithubPrinter}
