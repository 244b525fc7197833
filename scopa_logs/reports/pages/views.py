"""What the macro `table` of `parts.html` is given."""

from typing import NamedTuple

from scopa_logs.reports import figures, headings
from scopa_logs.reports.figures import Figure
from scopa_logs.reports.notes import first_rows_note
from scopa_logs.stats.answers import Answer

_MAX_ROWS = 100


class TableRow(NamedTuple):
    labels: list[str]
    figures: list[Figure]


class Table(NamedTuple):
    # Over the labels, and then over the figures. Any may be empty.
    label_headings: list[str]
    figure_headings: list[str]
    rows: list[TableRow]
    notes: list[str]

    @property
    def has_headings(self) -> bool:
        return any(self.label_headings + self.figure_headings)


def table(answer: Answer, player: str = "") -> Table:
    """`player` is the name to show where one player is set against the others."""
    keys = list(answer.keys)
    if answer.separate_variants > 1:
        keys.insert(0, "variant")
    measures = figures.shown_measures(answer)
    rows = [
        TableRow(
            labels=[figures.key_text(key, row, player) for key in keys],
            figures=[figures.figure(measure, row, measures) for measure in measures],
        )
        for row in answer.frame.head(_MAX_ROWS).to_dicts()
    ]
    notes = headings.table_notes(answer)
    if answer.frame.height > _MAX_ROWS:
        notes.append(first_rows_note(_MAX_ROWS, answer.frame.height))
    return Table(
        label_headings=[headings.key_label(key) for key in keys],
        figure_headings=[headings.measure_label(answer.question, measure) for measure in measures],
        rows=rows,
        notes=notes,
    )


def transposed(original: Table) -> Table:
    """With a row for each measure, which suits few groups on a narrow screen."""
    if not original.rows:
        return original
    return Table(
        label_headings=[""],
        figure_headings=[" ".join(row.labels) for row in original.rows],
        rows=[
            TableRow(labels=[heading], figures=[row.figures[index] for row in original.rows])
            for index, heading in enumerate(original.figure_headings)
        ],
        notes=original.notes,
    )
