"""Printing to the terminal. All text goes through `text`, so that none of it is markup."""

import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from scopa_logs.support.text import printable

# The spaces between two columns of a table.
COLUMN_GAP = 2


def text(words: str, style: str = "") -> Text:
    return Text(printable(words), style)


class Screen:
    def __init__(self) -> None:
        self.console = Console(file=sys.stdout, markup=False, emoji=False, highlight=False)
        # rich would exit by itself; the command line has one place for a closed pipe.
        self.console.on_broken_pipe = _raise_broken_pipe  # type: ignore[method-assign]

    @property
    def width(self) -> int:
        return self.console.width

    def show(self, content: RenderableType = "", indent: int = 0) -> None:
        if isinstance(content, str):
            content = text(content)
        if indent:
            content = Padding.indent(content, indent)
        self.console.print(content)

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
        self.show(table_of(headings, rows, right))

    def height_of(self, content: RenderableType) -> int:
        """How many lines it would take."""
        return len(self.console.render_lines(content))


def table_of(
    headings: Sequence[str], rows: Iterable[Sequence[str | Text]], right: Sequence[int] = ()
) -> Table:
    """`right` has the indexes of the columns that are aligned to the right."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for index, heading in enumerate(headings):
        table.add_column(
            text(heading), justify="right" if index in right else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(text(cell) if isinstance(cell, str) else cell for cell in row))
    return table


def _raise_broken_pipe() -> None:
    raise BrokenPipeError
