"""An app's own JSON log, flat or nested. Its games come of the rows that are found in it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, count, islice
from typing import cast

from scopa_logs.game.codes import Code
from scopa_logs.notation.cards.spellings import spelling_of, spellings_of
from scopa_logs.notation.events import KEYS
from scopa_logs.notation.formats.base import SAMPLE_SIZE, Format, Sample
from scopa_logs.notation.formats.log.keys import first_steps
from scopa_logs.notation.formats.log.rows import LogRows
from scopa_logs.notation.formats.log.values import Value, is_read_whole, values_of, values_of_lines
from scopa_logs.notation.input.encoding import without_bad_bytes
from scopa_logs.notation.input.fields import POINTS
from scopa_logs.notation.input.file import FileFacts, InputFile
from scopa_logs.notation.input.json_text import objects_in, read_object
from scopa_logs.notation.input.notes import Notes
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.input.parts import (
    LineSyntax,
    ParsedPart,
    Part,
    parts_of_records,
    parts_of_text,
)
from scopa_logs.notation.input.stream import Block
from scopa_logs.notation.problems import UNKNOWN_COLUMNS_KEY, NotARecord, Unreadable
from scopa_logs.notation.raw import declared_type
from scopa_logs.notation.record import Record
from scopa_logs.notation.rows.layout import SheetKind
from scopa_logs.notation.rows.records import parts_of_rows, records_of
from scopa_logs.notation.rows.row import FileNotes, Row, RowContext, first_rows
from scopa_logs.notation.rows.unread import remark_on_unused_flags
from scopa_logs.support.messages import tr

_OPENS_WITH_GAME = re.compile(r'\[?\s*\{\s*"type"\s*:\s*"game"')
_DATES = re.compile(r'"([0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{2,4}[^"]{0,30})"')
_OBJECTS_SNIFFED = 40
_KEYS_OF_THE_NOTATION = {key for keys in KEYS.values() for key in keys}
_SAMPLE_LENGTH = 200_000
_SAMPLE_PLAYS = 300
# No round goes on for so long without a capture.
_PLAYS_WITH_A_CAPTURE = 30
_CAPTURES = {"take", "move", "table after"}


def sniff(file: InputFile) -> bool:
    """Whether it is JSON, and not the notation. An app may call its own events `game` too."""
    if not file.is_json:
        return False
    columns = file.options.columns
    named_app_keys = {
        first_steps(column.path)[-1].key for column in columns
    } - _KEYS_OF_THE_NOTATION
    # The notation as it is usually written needs no closer look.
    if _OPENS_WITH_GAME.match(file.head) and not named_app_keys:
        return False
    objects = list(_first_objects(file.head))
    if not objects:
        # If not one whole object fits in the head, it is a log: no event of ours is so large.
        return file.head_is_cut
    event_types = [declared_type(each) for each in objects]
    if "game" in event_types:
        # With `game` events it is a log only if `--column` points at app keys that hold plays.
        names_card = any(column.field == "card" and column.path != "card" for column in columns)
        columns_point_at_app_keys = names_card or any(
            named_app_keys & each.keys() for each in objects
        )
        values = [Value(1, each, 0) for each in objects]
        return columns_point_at_app_keys and kind_of(values, file.options) is SheetKind.PLAYS
    if event_types.count(None) > len(objects) / 2:
        # Most objects have no `type` of ours.
        return True
    return bool(columns) or any(each.keys() - _KEYS_OF_THE_NOTATION for each in objects)


def _first_objects(text: str) -> Iterator[dict[str, object]]:
    for found in islice(objects_in(text), _OBJECTS_SNIFFED):
        with suppress(Unreadable):
            yield read_object(without_bad_bytes(found.text))


def read(file: InputFile) -> Iterator[Part]:
    values = values_of(file)
    first = first_values(values)
    try:
        survey = Survey(first, file.options)
    except Unreadable as error:
        return _refusal(file, first, error)
    notes = FileNotes(file.source.name)
    survey.remark_on_unused_flags(notes)
    if survey.has_whole_games() and not is_read_whole(file):
        syntax = LineSyntax(_opens_game, _read_block, _DATES, has_whole_games=True)
        parts = parts_of_text(file, syntax, is_log=True)
        return chain([ParsedPart(file.source, file.options, [], notes.notes)], parts)

    # The first pass reuses the values that are already parsed, and `pop` hands them out only once.
    # A second pass parses the file again.
    first_pass = [chain(first, values)]

    def open_rows(notes: FileNotes) -> Iterator[Row]:
        rows = LogRows(survey.kind, file.options, notes)
        return rows.rows(first_pass.pop() if first_pass else values_of(file))

    return parts_of_rows(file, open_rows, notes, file.detected_encoding, is_log=True)


def _refusal(file: InputFile, sample: Sequence[Value], error: Unreadable) -> Iterator[Part]:
    """The error as one broken game. Raises NotARecord for a stray `.json` found in a folder."""
    line = sample[0].line if sample else 1
    damaged = [value for value in sample if value.error]
    if len(damaged) > len(sample) / 2:
        line, error = damaged[0].line, damaged[0].error or error
    if not file.is_meant_as_record:
        raise NotARecord(error.code, error.message, error.hint, error.key)
    return parts_of_records(file, [Record(file.source.name, [error.as_fault()], [line])])


def sample(file: InputFile) -> Sample:
    parsed = [value.parsed for value in first_values(values_of(file)) if not value.error]
    start = _start_of(parsed, count())
    assert isinstance(start, list)
    values = [Value(line, each, 0) for line, each in enumerate(start, 1)]

    def open_rows(options: ReadOptions, notes: FileNotes) -> Iterator[Row]:
        kind = kind_of(values, options)
        return LogRows(kind, options, notes).rows(values) if kind else iter(())

    return Sample(start, open_rows, is_log=True)


def _start_of(node: object, objects_met: Iterator[int]) -> object:
    """A copy whose lists stop after the first objects. Cards may be objects too, and stay."""
    if isinstance(node, dict):
        return {key: _start_of(child, objects_met) for key, child in node.items()}
    if not isinstance(node, list):
        return node
    kept = []
    for item in node[:SAMPLE_SIZE]:
        if isinstance(item, dict) and not spelling_of(item) and next(objects_met) >= SAMPLE_SIZE:
            break
        kept.append(_start_of(item, objects_met))
    return kept


def _opens_game(line: str) -> bool:
    return True


def _read_block(block: Block, facts: FileFacts) -> Iterator[Record | Notes]:
    notes = FileNotes(facts.source)
    values = values_of_lines(block.text.split("\n"), block.first_line)
    rows = LogRows(SheetKind.PLAYS, facts.options, notes, has_whole_games=True).rows(values)
    yield from records_of(rows, RowContext(facts, notes, is_log=True))
    yield notes.notes


def first_values(values: Iterator[Value]) -> list[Value]:
    """Take the first values off `values`."""
    sample, length = [], 0
    for value in values:
        sample.append(value)
        length += value.size
        if length >= _SAMPLE_LENGTH:
            break
    return sample


def kind_of(sample: Sequence[Value], options: ReadOptions) -> SheetKind | None:
    kinds = [SheetKind.PLAYS, SheetKind.RESULTS]
    # Beside plays, the points of each side are claims, unless the sides are named too.
    if options.names("score") or (options.names("points 1") and options.names("side 1")):
        kinds.reverse()
    for kind in kinds:
        if any(map(LogRows(kind, options, FileNotes("")).holds_rows, sample)):
            return kind
    return None


class Survey:
    """The kind and fields of a log's first rows. Raises Unreadable if needed ones are missing."""

    def __init__(self, sample: Sequence[Value], options: ReadOptions) -> None:
        self._options = options
        kind = kind_of(sample, options)
        if kind is None:
            raise _unknown_keys(tr("no plays and no results were found in it"))
        self.kind = kind
        self._rows = first_rows(LogRows(kind, options, FileNotes("")).rows(sample), _SAMPLE_PLAYS)
        self._fields = {field for row in self._rows for field in (*row.values, *row.play_fields)}
        if lacking := self._what_it_lacks():
            raise _unknown_keys(lacking)

    def _what_it_lacks(self) -> str | None:
        """One key may have a usual name by chance, while the others need their flags."""
        fields = self._fields
        if self.kind is SheetKind.RESULTS:
            # A score's keys may be `us` and `them`. They are names only if the user points at it.
            if fields & {"side 1", "players", "loser"} or self._options.names("score"):
                return None
            return tr("its results were found, but not the names of the sides")
        if not fields & {"player", "players"}:
            return tr("its cards were found, but not who played them")
        if not fields & _CAPTURES and self._must_have_captures():
            return tr("its cards were found, but not what they took")
        return None

    def _must_have_captures(self) -> bool:
        """Whether there are many plays, or they have more cards under keys that are not read."""
        metas = [row.extra for row in self._rows if "card" in row.values]
        metas += [
            cast("Mapping[str, object]", play.fields.get("meta", {}))
            for row in self._rows
            for play in row.plays
        ]
        unread = (value for meta in metas for key, value in meta.items() if key != "hand")
        has_cards = spellings_of(
            card for value in unread if isinstance(value, list) for card in value
        )
        return len(metas) >= _PLAYS_WITH_A_CAPTURE or bool(has_cards)

    def has_whole_games(self) -> bool:
        """Whether no game of plays goes on from one value to the next."""
        with_cards = [
            row for row in self._rows if row.plays or row.values.keys() & {"card", "move"}
        ]
        return self.kind is SheetKind.PLAYS and all(row.game_key is not None for row in with_cards)

    def remark_on_unused_flags(self, notes: FileNotes) -> None:
        fields = self._fields | set(POINTS) if "game result" in self._fields else self._fields
        remark_on_unused_flags(self._options, fields, self._rows[0], notes)


def _unknown_keys(message: str) -> Unreadable:
    hint = tr('name its keys, as in --column card=PATH, or for results --column "points 1=PATH"')
    return Unreadable(Code.BAD_RECORD, message, hint, UNKNOWN_COLUMNS_KEY)


FORMAT = Format("log", (".log",), sniff, read, has_rows=True)
