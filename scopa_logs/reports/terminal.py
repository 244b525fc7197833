"""Tables for the terminal. All text goes through `text`, so that none of it is markup."""

import sys
from collections.abc import Iterable, Sequence

import polars as pl
from rich import box
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from scopa_logs.reports import figures
from scopa_logs.stats.answers import Answer
from scopa_logs.stats.measures import Measure
from scopa_logs.support.text import printable

_BAR_WIDTH = 20
_WIDEST_KEY = 24
_GAP = 2


class Screen:
    def __init__(self) -> None:
        self.console = Console(file=sys.stdout, markup=False, emoji=False, highlight=False)
        # rich would exit by itself; the command line has one place for a closed pipe.
        self.console.on_broken_pipe = _raise_broken_pipe  # type: ignore[method-assign]

    def show(self, what: RenderableType = "", indent: int = 0) -> None:
        what = text(what) if isinstance(what, str) else what
        self.console.print(Padding.indent(what, indent) if indent else what)

    def heading(self, words: str) -> None:
        self.show(text(words, "bold"))

    def note(self, words: str) -> None:
        self.show(text(words, "dim"))

    def table(
        self,
        headings: Sequence[str],
        rows: Iterable[Sequence[str | Text]],
        right: Sequence[int] = (),
    ) -> None:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
        for at, heading in enumerate(headings):
            table.add_column(
                text(heading), justify="right" if at in right else "left", overflow="fold"
            )
        for row in rows:
            table.add_row(*(text(cell) if isinstance(cell, str) else cell for cell in row))
        self.show(table)

    def frame(self, frame: pl.DataFrame) -> None:
        """Any table: in columns where they fit, and else a block for each row."""
        rows = [[_exactly(cell) for cell in row] for row in frame.iter_rows()]
        columns = zip(frame.columns, *rows, strict=True)
        if (
            sum(min(max(map(len, cells)), 16) + _GAP for cells in columns)
            <= self.console.width + _GAP
        ):
            right = [at for at, kind in enumerate(frame.dtypes) if kind.is_numeric()]
            self.table(frame.columns, rows, right)
            return
        width = max(map(len, frame.columns))
        for row in rows:
            for name, cell in zip(frame.columns, row, strict=True):
                self.show(text(f"{name:{width}}  ", "dim") + text(cell))
            self.show()

    def sections(self, frame: pl.DataFrame) -> None:
        """A table for each value of the first column."""
        for (title,), part in frame.partition_by(frame.columns[0], as_dict=True).items():
            self.heading(str(title))
            self.frame(part.drop(frame.columns[0]))
            self.show()

    def answers(self, answers: Sequence[Answer], most: int) -> None:
        for answer in answers:
            self.answer(answer, most)
        if all(answer.frame.is_empty() for answer in answers):
            self.show(
                "There is nothing to count. Most figures need finished rounds with their plays."
            )
        elif any(measure.kind != "plain" for answer in answers for measure in answer.measures):
            self.note("In brackets: 95% intervals.")

    def answer(self, answer: Answer, most: int, player: str = "") -> None:
        """An answer's tables: one for each kind of game, cut into parts that fit the width."""
        frame = answer.frame
        if frame.is_empty():
            return
        keys, parts = answer.keys, {(answer.title,): frame}
        if "variant" in frame.columns and not keys and frame["variant"].n_unique() > 1:
            keys = ["variant"]
        elif "variant" in frame.columns:
            by_variant = frame.partition_by("variant", as_dict=True, maintain_order=True)
            parts = {(f"{answer.title}: {name}",): part for (name,), part in by_variant.items()}
        for at, ((title,), part) in enumerate(parts.items()):
            if at:
                self.show()
            self.heading(title)
            self._measures(part.head(most), keys, figures.shown_measures(answer), player)
            if part.height > most:
                self.note(
                    f"… and {part.height - most:,} more rows: --limit or --format csv shows them"
                )
        for note in answer.notes:
            self.note(note)
        self.show()

    def _measures(
        self, frame: pl.DataFrame, keys: list[str], measures: list[Measure], player: str
    ) -> None:
        rows = frame.to_dicts()
        labels = [[figures.key_text(key, row[key], player) for row in rows] for key in keys]
        room = self.console.width - sum(
            min(max(len(figures.key_label(key)), *map(len, column)), _WIDEST_KEY) + _GAP
            for key, column in zip(keys, labels, strict=True)
        )
        parts: list[list[tuple[Measure, list[Text]]]] = [[]]
        used = 0
        for measure in measures:
            cells = _cells([figures.figure(measure, row, measures) for row in rows])
            width = max(len(measure.label), *map(len, cells)) + _GAP
            if parts[-1] and used + width > room + _GAP:
                parts.append([])
                used = 0
            parts[-1].append((measure, cells))
            used += width
        for part in parts:
            headings = [*map(figures.key_label, keys), *(measure.label for measure, _ in part)]
            columns: list[Sequence[str | Text]] = [*labels, *(cells for _, cells in part)]
            barred = [m for m, _ in part if m.kind in ("rate", "tally")]
            if (
                len(parts) == 1
                and len(barred) == 1
                and len(rows) > 1
                and room - used >= _BAR_WIDTH // 2
            ):
                headings.append("")
                columns.append(
                    _bars([row[barred[0].value] or 0 for row in rows], min(room - used, _BAR_WIDTH))
                )
            right = range(len(keys), len(keys) + len(part))
            self.table(headings, zip(*columns, strict=True), right)
            if part is not parts[-1]:
                self.show()


def text(words: str, style: str = "") -> Text:
    return Text(printable(words), style)


def _raise_broken_pipe() -> None:
    raise BrokenPipeError


def _exactly(held: object) -> str:
    """A value of a user's query: no separators in what may be a year or an id."""
    return str(held) if type(held) is int else figures.plain(held)


def _cells(column: list[figures.Figure]) -> list[Text]:
    """A column's figures, with values, intervals and counts each in line."""
    parts = [(f.value, f.interval and f"({f.interval})", f.counts) for f in column]
    widths = [max(map(len, pieces)) for pieces in zip(*parts, strict=True)]
    cells = []
    for value, interval, count in parts:
        cell = text(value.rjust(widths[0]))
        for piece, width in ((interval, widths[1]), (count, widths[2])):
            if width:
                cell.append(f" {piece:>{width}}", "dim")
        cells.append(cell)
    return cells


def _bars(values: list[float], width: int) -> list[Text]:
    bars = []
    for value in values:
        full, part = divmod(round(8 * width * value / (max(values) or 1)), 8)
        bars.append(text("█" * full + " ▏▎▍▌▋▊▉"[part].strip(), "cyan"))
    return bars
