"""The largest type in which a league fits one printed sheet of A4.

CSS cannot measure a page, so its height is worked out here, from the sizes that club.css gives for
print. All are in points.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from scopa_logs.reports.pages.league import LeagueTable
from scopa_logs.reports.pages.parts import GameList

# Within the margins.
_PAGE_WIDTH, _PAGE_HEIGHT = 527, 770
_TITLE_SIZE, _SUBTITLE_SIZE, _NOTE_SIZE = 18, 10, 8
# The margins around those, and around the table.
_MARGINS = 20
_RULE = 0.75
_COLUMN_GAP = 24
# These are in multiples of the size of type. The reader's font is not known, so it is a wide one.
_LINE_HEIGHT = 1.2
_LETTER_WIDTH = 0.62
_ROW_PADDING = 0.1
_CELL_PADDING = 0.7
_GAMES_TYPE = 0.9
_GAME_PADDING = 0.4
_EVENING_HEADING = 3

_LARGEST_TYPE = 12
# Rather than go below this, the sheet does without the evening's games.
_SMALLEST_WITH_EVENING = 9
# Rather than go below this, the league takes several sheets.
_SMALLEST_TYPE = 7.5
_TYPE_ON_SEVERAL_SHEETS = 10
_TYPE_STEP = 0.1


class PrintedSheet(NamedTuple):
    type_size: float
    has_evening: bool


def printed_sheet(
    title: str, league: LeagueTable, notes: Sequence[str], evening: GameList | None = None
) -> PrintedSheet:
    """`notes` are those that stand around the table, besides its own."""
    room = _PAGE_HEIGHT - _MARGINS - _SUBTITLE_SIZE * _LINE_HEIGHT
    room -= _text_height(title, _TITLE_SIZE, _PAGE_WIDTH)
    room -= sum(_text_height(note, _NOTE_SIZE, _PAGE_WIDTH) for note in [*notes, *league.notes])
    if evening:
        for size in _sizes_down_to(_SMALLEST_WITH_EVENING):
            if _league_height(league, size) + _evening_height(evening, size) <= room:
                return PrintedSheet(size, has_evening=True)
    for size in _sizes_down_to(_SMALLEST_TYPE):
        if _league_height(league, size) <= room:
            return PrintedSheet(size, has_evening=False)
    return PrintedSheet(_TYPE_ON_SEVERAL_SHEETS, has_evening=False)


def _sizes_down_to(smallest: float) -> list[float]:
    steps = round((_LARGEST_TYPE - smallest) / _TYPE_STEP)
    return [round(_LARGEST_TYPE - step * _TYPE_STEP, 1) for step in range(steps + 1)]


def _league_height(league: LeagueTable, size: float) -> float:
    headings = ["", *(heading.short for heading in league.headings)]
    rows = [[str(row.position), *row.cells] for row in league.rows]
    figures_width = 0.0
    for heading, *figures in zip(headings, *rows, strict=True):
        widest = max([len(heading) * _NOTE_SIZE, *(len(figure) * size for figure in figures)])
        figures_width += widest * _LETTER_WIDTH + size * _CELL_PADDING
    names = [league.name_heading, *(" & ".join(row.members) for row in league.rows)]
    return sum(
        _text_height(name, size, _PAGE_WIDTH - figures_width) + size * _ROW_PADDING + _RULE
        for name in names
    )


def _evening_height(evening: GameList, league_size: float) -> float:
    """In two columns."""
    size = league_size * _GAMES_TYPE
    heights = []
    for game in evening.lines:
        width = (_PAGE_WIDTH - _COLUMN_GAP) / 2
        if game.details:
            # They take up to a third of the column.
            width *= 2 / 3
        sides = sum(_text_height(f"{side.name}  {side.points}", size, width) for side in game.sides)
        details = sum(_text_height(words, size, width / 2) for words in game.details)
        heights.append(max(sides, details) + size * _GAME_PADDING + _RULE)
    # A game is not split between the columns, so one may be longer by half a game.
    return league_size * _EVENING_HEADING + (sum(heights) + max(heights)) / 2


def _text_height(text: str, size: float, width: float) -> float:
    letters_in_a_line = max(width / (size * _LETTER_WIDTH), 1)
    return ceil(len(text) / letters_in_a_line) * size * _LINE_HEIGHT
