"""The empty workbook that a club starts from: results, the paper scoresheet, and help."""

import io
import textwrap
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from scopa_logs.game.rules import PRESETS
from scopa_logs.reports.files.template_wording import WORDINGS, Field, TemplateWording

_LAST_ROW = 1_048_575
_A4_PAPER = 9
_GREEN = "#1F5C3F"
_HELP_WIDTH = 105
_LINE_HEIGHT = 15


class _Column(NamedTuple):
    field: Field
    width: int


class _Bounds(NamedTuple):
    least: int
    most: int


_RESULTS = (
    _Column(Field.DATE, 12),
    _Column(Field.SIDE_1, 28),
    _Column(Field.SIDE_2, 28),
    _Column(Field.POINTS_1, 10),
    _Column(Field.POINTS_2, 10),
    _Column(Field.EVENT, 20),
    _Column(Field.RULES, 32),
    _Column(Field.NOTE, 28),
    _Column(Field.STAGE, 18),
    _Column(Field.WINNER, 22),
    _Column(Field.RETIRED, 22),
    _Column(Field.WALKOVER, 11),
)
_SCORESHEET = (
    _Column(Field.DATE, 12),
    _Column(Field.GAME, 9),
    _Column(Field.ROUND, 11),
    _Column(Field.SIDE, 28),
    _Column(Field.CARDS, 9),
    _Column(Field.COINS, 9),
    _Column(Field.SETTEBELLO, 12),
    _Column(Field.PRIMIERA, 11),
    _Column(Field.SCOPE, 9),
    _Column(Field.NAPOLA, 9),
    _Column(Field.RULES, 32),
    _Column(Field.EVENT, 20),
    _Column(Field.STAGE, 18),
)
_MARKS = (Field.CARDS, Field.COINS, Field.SETTEBELLO, Field.PRIMIERA, Field.WALKOVER)
_NUMBERS = {
    Field.POINTS_1: _Bounds(0, 999),
    Field.POINTS_2: _Bounds(0, 999),
    Field.ROUND: _Bounds(1, 999),
    # A scopa takes at least two of the 40 cards, and a napola at most the ten coins.
    Field.SCOPE: _Bounds(0, 20),
    Field.NAPOLA: _Bounds(0, 10),
}
_CENTRED = (*_MARKS, *_NUMBERS, Field.GAME)


def template_workbook(language: str) -> bytes:
    """The `.xlsx` file, in a language of `WORDINGS`."""
    wording = WORDINGS[language]
    buffer = io.BytesIO()
    with Workbook(buffer, {"in_memory": True}) as book:
        _add_data_tab(book, wording.results_tab, _RESULTS, wording)
        _add_data_tab(book, wording.scoresheet_tab, _SCORESHEET, wording)
        _add_help_tab(book, wording)
    return buffer.getvalue()


def _add_data_tab(
    book: Workbook, name: str, columns: Sequence[_Column], wording: TemplateWording
) -> None:
    sheet = book.add_worksheet(name)
    for index, (field, width) in enumerate(columns):
        label = wording.labels[field]
        aligned = {"align": "center" if field in _CENTRED else "left"}
        cell_style = aligned | {"num_format": _number_format(field, wording)}
        heading_style = aligned | {"bold": True, "font_color": "white", "bg_color": _GREEN}
        sheet.set_column(index, index, width, book.add_format(cell_style))
        sheet.write_string(0, index, label.heading, book.add_format(heading_style))
        hint = {"input_title": label.heading, "input_message": label.hint}
        sheet.data_validation(1, index, _LAST_ROW, index, _check(field, wording) | hint)
    sheet.freeze_panes(1, 0)
    sheet.set_selection(1, 0, 1, 0)
    _set_up_printing(sheet)
    sheet.fit_to_pages(1, 0)  # One page wide, and as long as it takes.
    sheet.repeat_rows(0)
    sheet.hide_gridlines(0)  # 0 hides none, so that they are printed too.


def _number_format(field: Field, wording: TemplateWording) -> str:
    if field is Field.DATE:
        return wording.date_format
    # As text, a note such as `3-1` is not turned into a date.
    return "@" if field is Field.NOTE else "General"


def _check(field: Field, wording: TemplateWording) -> dict[str, object]:
    """What the column accepts, as xlsxwriter's options for `data_validation`."""
    if field is Field.DATE:
        return {
            "validate": "date",
            "criteria": "between",
            # Late enough that a score or a bare year is not taken for a date.
            "minimum": date(1950, 1, 1),
            "maximum": date(2099, 12, 31),
            "error_message": wording.not_a_date,
        }
    if bounds := _NUMBERS.get(field):
        return {
            "validate": "integer",
            "criteria": "between",
            "minimum": bounds.least,
            "maximum": bounds.most,
            "error_message": wording.not_a_number.format(least=bounds.least, most=bounds.most),
        }
    if field in _MARKS:
        # Excel matches such a list by case, and phones type a capital.
        return {"validate": "list", "source": ["x", "X", "1"], "error_message": wording.not_a_mark}
    if field is Field.RULES:
        return {"validate": "list", "source": list(PRESETS), "show_error": False}
    if field is Field.STAGE:
        return {"validate": "list", "source": list(wording.stages), "show_error": False}
    return {"validate": "any"}


def _add_help_tab(book: Workbook, wording: TemplateWording) -> None:
    sheet = book.add_worksheet(wording.help_tab)
    title = book.add_format({"bold": True, "font_size": 13, "font_color": _GREEN})
    prose = book.add_format({"text_wrap": True, "valign": "top"})
    example = book.add_format({"font_name": "Courier New", "font_size": 9, "bg_color": "#EEF4F0"})
    sheet.set_column(0, 0, _HELP_WIDTH)
    row = 0
    for section in wording.help:
        sheet.write_string(row, 0, section.title, title)
        row += 1
        for paragraph in section.paragraphs:
            # Not every program fits a row to its wrapped text on opening.
            lines = len(textwrap.wrap(paragraph, _HELP_WIDTH))
            sheet.set_row(row, lines * _LINE_HEIGHT + 4)
            sheet.write_string(row, 0, paragraph, prose)
            row += 1
        for line in section.example:
            sheet.write_string(row, 0, line, example)
            row += 1
        row += 1
    sheet.hide_gridlines(2)  # On the screen and on paper.
    _set_up_printing(sheet)
    sheet.fit_to_pages(1, 1)


def _set_up_printing(sheet: Worksheet) -> None:
    """A4 on its side, with the tab's name and the page's number at the foot."""
    sheet.set_paper(_A4_PAPER)
    sheet.set_landscape()
    sheet.set_footer("&L&A&R&P / &N")
