"""A sheet as text, with any usual separator. It is written with commas and a row for each play."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from scopa_logs.game.codes import Code
from scopa_logs.game.rules import format_spec
from scopa_logs.notation.events import Event, GameEvent, PlayEvent, ResultEvent, split_header
from scopa_logs.notation.formats.base import SAMPLE_SIZE, Format, Sample
from scopa_logs.notation.input.encoding import (
    bad_byte,
    index_of_bad_byte,
    lines_before_bad_byte,
    without_bad_bytes,
)
from scopa_logs.notation.input.file import InputFile
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.input.parts import Part
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.rows.game import label_is_an_id
from scopa_logs.notation.rows.grid import (
    ROWS_SEARCHED,
    GridRow,
    as_objects,
    has_headings,
    row_of_near_miss,
    rows_under_headings,
)
from scopa_logs.notation.rows.layout import no_headings
from scopa_logs.notation.rows.records import parts_of_rows
from scopa_logs.notation.rows.row import FileNotes, Row
from scopa_logs.notation.typed_values import write_names, write_points, write_winner
from scopa_logs.support.messages import tr, tr_noop
from scopa_logs.support.text import as_cell, from_cell

_SEPARATORS = ",;\t|"
_WRITTEN_COLUMNS = (
    "game", "round", "player", "card", "take", "table", "dealer", "scopa", "players", "date",
    "time", "event", "site", "rules", "round score", "game result", "game winner", "conceded",
    "note", "exact id",
)  # fmt: skip
_WITH_STAGE = (*_WRITTEN_COLUMNS, "stage")
# Not `3-1`, which a spreadsheet would turn into a date.
_BETWEEN_POINTS = " to "


def sniff(file: InputFile) -> bool:
    return not file.is_json and file.source.suffix != ".scopa" and _separator_of(file) is not None


def _separator_of(file: InputFile) -> str | None:
    """The separator under which one of the first rows is a sheet's headings."""
    found = (one for one in _SEPARATORS if has_headings(_first_rows(file, one), file.options))
    return next(found, None)


def _first_rows(file: InputFile, separator: str) -> list[GridRow]:
    """Read leniently, since the separator may be the wrong one. A cell may span lines."""
    rows = []
    reader = csv.reader(io.StringIO(file.head), delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):
        for number, cells in enumerate(islice(reader, ROWS_SEARCHED), 1):
            rows.append(GridRow(number, number, cells))
    return rows


def _likeliest_separator(file: InputFile) -> str:
    """The one that gives the most cells in rows of one width."""

    def cells_in_line(separator: str) -> int:
        widths = Counter(len(row.cells) for row in _first_rows(file, separator))
        return max((width * rows for width, rows in widths.items() if width > 1), default=0)

    return max(_SEPARATORS, key=cells_in_line)


def not_recognised(file: InputFile) -> Unreadable:
    """The error for a file that is named as a sheet, and in which `sniff` finds no headings."""
    row = row_of_near_miss(_first_rows(file, _likeliest_separator(file)), file.options, tab=None)
    return row.error if row and row.error else no_headings()


def sample(file: InputFile) -> Sample:
    grid = list(islice(_grid(file, _likeliest_separator(file)), SAMPLE_SIZE))

    def open_rows(options: ReadOptions, notes: FileNotes) -> Iterator[Row]:
        return rows_under_headings(grid, options, notes)

    return Sample(as_objects(grid), open_rows)


def read(file: InputFile) -> Iterator[Part]:
    separator = _separator_of(file) or ","

    def open_rows(notes: FileNotes) -> Iterator[Row]:
        return rows_under_headings(_grid(file, separator), file.options, notes)

    return parts_of_rows(file, open_rows, FileNotes(file.source.name), file.detected_encoding)


def _grid(file: InputFile, separator: str) -> Iterator[GridRow]:
    reader = csv.reader(file.lines(), delimiter=separator, skipinitialspace=True, strict=True)
    number = line = 1
    try:
        for cells in reader:
            yield _grid_row(number, line, cells)
            number, line = number + 1, reader.line_num + 1
    except csv.Error as error:
        yield GridRow(number, line, [], _explained(error))
    except Unreadable as error:
        yield GridRow(number, line, [], error)


def _grid_row(number: int, line: int, cells: list[str]) -> GridRow:
    text = "".join(cells)
    if index_of_bad_byte(text) is None:
        return GridRow(number, line, list(map(from_cell, cells)) if "'" in text else cells)
    # Its other cells still say which game the error belongs to.
    readable = [from_cell(without_bad_bytes(cell)) for cell in cells]
    return GridRow(number, line + lines_before_bad_byte(text), readable, bad_byte(Code.BAD_RECORD))


def _explained(error: csv.Error) -> Unreadable:
    hint = tr("look for a stray double quote; the rest of the file was not read")
    if "field limit" in str(error):
        return Unreadable(Code.TOO_LARGE, tr("a cell is too long"), hint)
    return Unreadable(Code.BAD_RECORD, tr("a cell's quotes do not match"), hint)


def write(
    events: Sequence[Event], game_number: int, columns: Sequence[str] = _WRITTEN_COLUMNS
) -> bytes:
    header, body = split_header(events)
    rows = _rows(header, body)
    label = header.get("id", str(game_number))
    has_letter = any(character.isalpha() for character in label)
    if "id" in header and not (has_letter and label_is_an_id(label)):
        # In the `game` column a number, or a word such as `bella`, would not be read as an id.
        rows[0]["exact id"], label = label, str(game_number)
    if "stage" in header:
        rows[0]["stage"] = header["stage"]
    text = io.StringIO()
    sheet = csv.DictWriter(text, columns)
    for row in rows:
        sheet.writerow({column: as_cell(cell) for column, cell in {"game": label, **row}.items()})
    return text.getvalue().encode()


def _rows(header: GameEvent, body: Sequence[Event]) -> list[dict[str, str]]:
    """A row for each play. Every other event shares the row of the play next to it."""
    players = header["players"]
    rows = [_header_cells(header)]
    round_number = 0
    for event in body:
        # Scores may stand without round lines, and then each is a round.
        lone_score = event["type"] == "score" and (not round_number or "round score" in rows[-1])
        if event["type"] == "round" or lone_score:
            if round_number:
                rows.append({})
            round_number += 1
        elif event["type"] == "play" and "card" in rows[-1]:
            rows.append({})

        row = rows[-1]
        if round_number:
            row["round"] = str(round_number)
        if event["type"] == "round":
            row["dealer"] = event.get("dealer", "")
            row["table"] = " ".join(event.get("table", []))
        elif event["type"] == "play":
            row.update(_play_cells(event))
        elif event["type"] == "score":
            row["round score"] = write_points(event["points"], players, _BETWEEN_POINTS)
        elif event["type"] == "result":
            row.update(_result_cells(event, players))
    return rows


def _header_cells(header: GameEvent) -> dict[str, str]:
    return {
        "players": write_names(header["players"]),
        "date": header.get("date", ""),
        "time": header.get("time", ""),
        "event": header.get("event", ""),
        "site": header.get("site", ""),
        "rules": format_spec(header["rules"]),
    }


def _play_cells(play: PlayEvent) -> dict[str, str]:
    cells = {
        "player": play.get("player", ""),
        "card": play["card"],
        "take": " ".join(play.get("take") or []),
        "note": play.get("note", ""),
    }
    if "scopa" in play:
        cells["scopa"] = "yes" if play["scopa"] else "no"
    return cells


def _result_cells(result: ResultEvent, players: Sequence[str]) -> dict[str, str]:
    cells = {}
    if "totals" in result:
        cells["game result"] = write_points(result["totals"], players, _BETWEEN_POINTS)
    if "winner" in result:
        cells["game winner"] = write_winner(result["winner"])
    if result.get("conceded"):
        cells["conceded"] = "yes"
    if result.get("walkover"):
        cells["conceded"] = "walkover"
    return cells


def cannot_hold(events: Sequence[Event]) -> set[str]:
    lost = set()
    for event in events:
        if event["type"] == "deal":
            lost.add(tr_noop("hands"))
        if "detail" in event:
            lost.add(tr_noop("the detail of scores"))
        if "meta" in event:
            lost.add(tr_noop("meta"))
        if "note" in event and event["type"] != "play":
            lost.add(tr_noop("notes other than on plays"))
    return lost


def _headings(columns: Sequence[str]) -> bytes:
    # Excel needs the byte order mark to read UTF-8.
    return (",".join(columns) + "\r\n").encode("utf-8-sig")


_WITHOUT_STAGES = Format(
    "csv",
    (".csv",),
    sniff,
    read,
    read_only_suffixes=(".tsv",),
    has_rows=True,
    write=write,
    preamble=_headings(_WRITTEN_COLUMNS),
    cannot_hold=cannot_hold,
    needs_all_names=True,
)
FORMAT = replace(
    _WITHOUT_STAGES,
    with_stages=replace(
        _WITHOUT_STAGES, write=partial(write, columns=_WITH_STAGE), preamble=_headings(_WITH_STAGE)
    ),
)
