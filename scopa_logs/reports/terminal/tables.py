"""Tables in the terminal: the answers to questions, and what `sql` finds."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl
from rich.text import Text

from scopa_logs.reports.terminal.screen import COLUMN_GAP, Screen, text
from scopa_logs.reports.words import figures, headings
from scopa_logs.reports.words.figures import Figure
from scopa_logs.reports.words.labels import variant_name
from scopa_logs.reports.words.notes import intervals_note
from scopa_logs.stats.answers import Answer
from scopa_logs.stats.intervals import MeasureKind, Row
from scopa_logs.support.messages import tr, tr_plural

# A wider key is folded, so it takes no more room from the figures than this.
_MAX_KEY_WIDTH = 24
_MIN_BAR_WIDTH = 10
_MAX_BAR_WIDTH = 20
# The end of a bar, by the eighths of a character that it fills.
_BAR_ENDS = ("", "▏", "▎", "▍", "▌", "▋", "▊", "▉")
# A wider column can be folded down to this and still be read.
_FOLDED_WIDTH = 16
# What EXPLAIN gives: the name of a plan, and a drawing of it in many lines.
_PLAN_COLUMNS = ["explain_key", "explain_value"]


class _Section(NamedTuple):
    """The rows of an answer that stand under one title."""

    title: str
    frame: pl.DataFrame
    keys: Sequence[str]


class _Column(NamedTuple):
    heading: str
    cells: Sequence[str | Text]

    @property
    def width(self) -> int:
        return max(len(self.heading), *map(len, self.cells))


def show_answers(screen: Screen, answers: Sequence[Answer], max_rows: int) -> None:
    for answer in answers:
        show_answer(screen, answer, max_rows)
    measures = [measure for answer in answers for measure in answer.question.measures]
    if all(answer.frame.is_empty() for answer in answers):
        screen.show(headings.nothing_to_count_note(answers))
    elif any(measure.kind is not MeasureKind.PLAIN for measure in measures):
        screen.note(intervals_note())


def show_answer(
    screen: Screen, answer: Answer, max_rows: int, player: str = "", has_limit_flag: bool = True
) -> None:
    """`player` is the name to show where one player is set against the others."""
    if answer.frame.is_empty():
        return
    for index, section in enumerate(_sections(answer)):
        if index > 0:
            screen.show()
        screen.heading(section.title)
        rows = section.frame.head(max_rows).to_dicts()
        key_columns = [_key_column(key, rows, player) for key in section.keys]
        _show_figures(screen, answer, rows, key_columns)
        if section.frame.height > max_rows:
            screen.note(_more_rows_note(section.frame.height - max_rows, has_limit_flag))
    for note in headings.table_notes(answer):
        screen.note(note)
    screen.show()


def _more_rows_note(count: int, has_limit_flag: bool) -> str:
    if has_limit_flag:
        return tr_plural(
            "… and {count:,} more row: --limit or --format csv shows it",
            "… and {count:,} more rows: --limit or --format csv shows them",
            count,
        )
    return tr_plural(
        "… and {count:,} more row: a workbook, from --output, has it",
        "… and {count:,} more rows: a workbook, from --output, has them",
        count,
    )


def _sections(answer: Answer) -> list[_Section]:
    """A section for each kind of game, unless each has only one row."""
    title = headings.table_title(answer.question)
    if not answer.separate_variants:
        return [_Section(title=title, frame=answer.frame, keys=answer.keys)]
    if answer.separate_variants > 1 and not answer.keys:
        return [_Section(title=title, frame=answer.frame, keys=["variant"])]
    return [
        _Section(f"{title}: {variant_name(frame['variant'][0])}", frame, answer.keys)
        for frame in answer.frame.partition_by("variant", maintain_order=True)
    ]


def _key_column(key: str, rows: Sequence[Row], player: str) -> _Column:
    cells = [figures.key_text(key, row, player) for row in rows]
    return _Column(heading=headings.key_label(key), cells=cells)


def _show_figures(
    screen: Screen, answer: Answer, rows: Sequence[Row], key_columns: list[_Column]
) -> None:
    """One table, or several that repeat the keys if the screen is too narrow."""
    measures = figures.shown_measures(answer)
    figure_columns = [
        _Column(
            heading=headings.measure_label(answer.question, measure),
            cells=_aligned([figures.figure(measure, row, measures) for row in rows]),
        )
        for measure in measures
    ]
    keys_width = sum(min(column.width, _MAX_KEY_WIDTH) + COLUMN_GAP for column in key_columns)
    room = screen.width - keys_width
    bars = _bar_column(answer, rows, room=room - _width_with_gaps(figure_columns))

    for index, part in enumerate(_split_to_fit(figure_columns, room)):
        if index > 0:
            screen.show()
        columns = [*key_columns, *part]
        right_aligned = range(len(key_columns), len(columns))
        # There is room for bars only if all the figures are in one part.
        if bars:
            columns.append(bars)
        screen.table(
            [column.heading for column in columns],
            zip(*(column.cells for column in columns), strict=True),
            right=right_aligned,
        )


def _width_with_gaps(columns: Sequence[_Column]) -> int:
    """The width of these columns, with a gap after each."""
    return sum(column.width + COLUMN_GAP for column in columns)


def _split_to_fit(columns: Sequence[_Column], room: int) -> list[list[_Column]]:
    parts: list[list[_Column]] = []
    for column in columns:
        if parts and _width_with_gaps(parts[-1]) + column.width <= room:
            parts[-1].append(column)
        else:
            parts.append([column])
    return parts


def _aligned(column: Sequence[Figure]) -> list[Text]:
    """A column's figures, with the values, the intervals and the counts each in line."""
    value_width = max(len(figure.value) for figure in column)
    interval_width = max(len(_bracketed(figure.interval)) for figure in column)
    counts_width = max(len(figure.counts) for figure in column)
    cells = []
    for figure in column:
        cell = text(figure.value.rjust(value_width))
        if interval_width:
            cell.append(" " + _bracketed(figure.interval).rjust(interval_width), "dim")
        if counts_width:
            cell.append(" " + figure.counts.rjust(counts_width), "dim")
        cells.append(cell)
    return cells


def _bracketed(interval: str) -> str:
    return f"({interval})" if interval else ""


def _bar_column(answer: Answer, rows: Sequence[Row], room: int) -> _Column | None:
    """Bars to compare the rows by, if there is room and just one measure that they can show."""
    drawable = [
        measure
        for measure in figures.shown_measures(answer)
        if measure.kind in (MeasureKind.RATE, MeasureKind.TALLY)
    ]
    if len(drawable) != 1 or len(rows) < 2:
        return None
    label = tr("bar: {figure}", figure=headings.measure_label(answer.question, drawable[0]))
    if room < max(_MIN_BAR_WIDTH, len(label)):
        return None
    values = [row[drawable[0].value_column] or 0 for row in rows]
    largest = max(values) or 1
    width = min(room, _MAX_BAR_WIDTH)
    bars = []
    for value in values:
        full_blocks, eighths = divmod(round(8 * width * value / largest), 8)
        bars.append(text("█" * full_blocks + _BAR_ENDS[eighths], "cyan"))
    return _Column(heading=label, cells=bars)


def show_frame(screen: Screen, frame: pl.DataFrame) -> None:
    """In columns where they fit, and else as a block for each row."""
    if frame.columns == _PLAN_COLUMNS:
        _show_plans(screen, frame)
        return
    rows = [[_cell_text(value) for value in row] for row in frame.iter_rows()]
    if _narrowest_table(frame.columns, rows) <= screen.width:
        numeric = [index for index, dtype in enumerate(frame.dtypes) if dtype.is_numeric()]
        screen.table(frame.columns, rows, right=numeric)
        return
    name_width = max(map(len, frame.columns))
    for row in rows:
        for name, cell in zip(frame.columns, row, strict=True):
            screen.show(text(f"{name:{name_width}}  ", "dim") + text(cell))
        screen.show()


def show_schema(screen: Screen, columns: pl.DataFrame) -> None:
    """Each table of the archive with its columns, from a frame with a row for each column."""
    for table in columns.partition_by("table"):
        screen.heading(table["table"][0])
        show_frame(screen, table.drop("table", "type"))
        screen.show()


def _show_plans(screen: Screen, plans: pl.DataFrame) -> None:
    for _, drawing in plans.iter_rows():
        for line in _cell_text(drawing).splitlines():
            screen.console.print(text(line), soft_wrap=True)


def _cell_text(value: object) -> str:
    # No separators in what may be a year or an id.
    return str(value) if type(value) is int else figures.plain(value)


def _narrowest_table(headings: list[str], rows: list[list[str]]) -> int:
    columns = zip(headings, *rows, strict=True)
    widths = [min(max(map(len, column)), _FOLDED_WIDTH) for column in columns]
    return sum(widths) + COLUMN_GAP * (len(widths) - 1)
