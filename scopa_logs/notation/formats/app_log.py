"""An app's own JSON log, flat or nested. `notation/logs/` finds the rows in it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice

from scopa_logs.game.codes import Code
from scopa_logs.notation.blocks import Block
from scopa_logs.notation.encoding import without_bad_bytes
from scopa_logs.notation.faults import NotARecord, Unreadable
from scopa_logs.notation.formats.base import Format
from scopa_logs.notation.input_file import InputFile
from scopa_logs.notation.json_text import objects_in, read_object
from scopa_logs.notation.logs.key_names import fields_suggested_by
from scopa_logs.notation.logs.proposal import Proposal, propose
from scopa_logs.notation.logs.rows import LogRows
from scopa_logs.notation.logs.values import Value, is_read_whole, values_of, values_of_lines
from scopa_logs.notation.normalize import Normalizer
from scopa_logs.notation.notes import Notes, Topic
from scopa_logs.notation.options import ReadOptions
from scopa_logs.notation.parts import (
    LineSyntax,
    ParsedPart,
    Part,
    parts_of_records,
    parts_of_rows,
    parts_of_text,
)
from scopa_logs.notation.raw import declared_type
from scopa_logs.notation.record import Record
from scopa_logs.notation.sheets.flags import remark_on_unused_flags
from scopa_logs.notation.sheets.games import records_of
from scopa_logs.notation.sheets.layout import FIELDS_OF, Kind
from scopa_logs.notation.sheets.rows import FileNotes, Reading, Row
from scopa_logs.support.messages import tr

_OPENS_WITH_GAME = re.compile(r'\[?\s*\{\s*"type"\s*:\s*"game"')
_DATES = re.compile(r'"([0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{2,4}[^"]{0,30})"')
# The shape of a log is told from this much of it.
_OBJECTS_SNIFFED = 40
_SAMPLE_LENGTH = 200_000
_SAMPLE_PLAYS = 300


def sniff(file: InputFile) -> bool:
    """Whether it is JSON, and not the notation."""
    if not file.is_json:
        return False
    columns = file.options.columns
    has_own_card = any(
        column.field in ("card", "move") and column.path != "card" for column in columns
    )
    # The notation as it is usually written needs no closer look.
    if _OPENS_WITH_GAME.match(file.head) and not has_own_card:
        return False
    objects = list(_first_objects(file.head))
    if not objects:
        return file.head_is_cut
    event_types = [declared_type(each) for each in objects]
    if event_types.count(None) > len(objects) / 2:
        return "game" not in event_types or has_own_card
    if "game" in event_types:
        values = [Value(1, each, 0) for each in objects]
        return has_own_card and _kind_of(values, file.options) is Kind.PLAYS
    # An app may call its own events `play` too.
    return bool(columns or propose(objects).columns)


def _first_objects(text: str) -> Iterator[dict[str, object]]:
    for found in islice(objects_in(text), _OBJECTS_SNIFFED):
        with suppress(Unreadable):
            yield read_object(without_bad_bytes(found.text))


def read(file: InputFile) -> Iterator[Part]:
    values = values_of(file)
    sample = _sample_of(values)
    kind = _kind_of(sample, file.options)
    if kind is None:
        return _refusal(file, sample, tr("no plays and no results were found in it"))
    trial = LogRows(kind, file.options, FileNotes(""))
    rows = _first_rows(trial.rows(sample))
    fields = _fields_in(rows)
    if lacking := _what_it_lacks(kind, fields, sample, file.options):
        return _refusal(file, sample, lacking)

    notes = FileNotes(file.source.name)
    remark_on_unused_flags(file.options, fields, rows[0], notes)
    _remark_on_other_keys(trial.other_keys, fields, rows[0], notes, file.options)
    if kind is Kind.PLAYS and _hold_whole_games(rows) and not is_read_whole(file):
        syntax = LineSyntax(
            _opens_game, partial(_read_block, file.options), _DATES, has_whole_games=True
        )
        return chain([ParsedPart(file.source, [], notes.notes)], parts_of_text(file, syntax))

    unread = [chain(sample, values)]

    def open_rows(notes: FileNotes) -> Iterator[Row]:
        return LogRows(kind, file.options, notes).rows(unread.pop() if unread else values_of(file))

    return parts_of_rows(file, open_rows, notes, labels_are_ids=True)


def _sample_of(values: Iterator[Value]) -> list[Value]:
    sample, length = [], 0
    for value in values:
        sample.append(value)
        length += value.size
        if length >= _SAMPLE_LENGTH:
            break
    return sample


def _kind_of(sample: Sequence[Value], options: ReadOptions) -> Kind | None:
    kinds = [Kind.PLAYS, Kind.RESULTS]
    if any(column.field in ("points 1", "score") for column in options.columns):
        kinds.reverse()
    for kind in kinds:
        if any(map(LogRows(kind, options, FileNotes("")).holds_rows, sample)):
            return kind
    return None


def _first_rows(all_rows: Iterable[Row]) -> list[Row]:
    rows, plays = [], 0
    for row in all_rows:
        rows.append(row)
        plays += len(row.plays) or bool(row.values.keys() & {"card", "move", "points 1", "score"})
        if plays >= _SAMPLE_PLAYS:
            break
    return rows


def _fields_in(rows: Iterable[Row]) -> set[str]:
    return {field for row in rows for field in (*row.values, *row.play_fields)}


def _remark_on_other_keys(
    keys: set[str], fields: set[str], row: Row, notes: FileNotes, options: ReadOptions
) -> None:
    """An app's author would take silence to mean that its scores were checked."""
    settled = fields | {constant.field for constant in options.constants}
    wanted = FIELDS_OF[row.layout.kind] - settled
    suggested = fields_suggested_by(sorted(keys))
    if columns := {field: key for field, key in suggested.items() if field in wanted}:
        message = tr(
            "some keys were not read, and so not checked; if they are what they seem, add {flags}",
            flags=Proposal(columns).flags(),
        )
        notes.notes.remark("", Topic.UNREAD_KEYS, notes.source, message)


def _what_it_lacks(
    kind: Kind, fields: set[str], sample: Sequence[Value], options: ReadOptions
) -> str | None:
    """One key may have a usual name by chance, while the others need their flags."""
    if kind is Kind.RESULTS:
        # The keys of a score are names only if the user points at it: they may be `us` and `them`.
        is_by_name = any(column.field == "score" for column in options.columns)
        has_names = fields & {"side 1", "players"} or is_by_name
        return None if has_names else tr("its results were found, but not the names of the sides")
    if not fields & {"player", "players"}:
        return tr("its cards were found, but not who played them")
    lacks_captures = not fields & {"take", "move", "table after"}
    if lacks_captures and _proposal(sample).fields() & {"take", "move", "table after"}:
        return tr("its cards were found, but not what they took")
    return None


def _proposal(sample: Sequence[Value]) -> Proposal:
    return propose(value.parsed for value in sample)


def _refusal(file: InputFile, sample: Sequence[Value], message: str) -> Iterator[Part]:
    """As one broken game. In a folder, a `.json` of something else is passed over."""
    damaged = [value for value in sample if value.error]
    if damaged and (len(damaged) > len(sample) / 2) and damaged[0].error:
        line, error = damaged[0].line, damaged[0].error
    else:
        proposal = _proposal(sample)
        hint = proposal.hint() if proposal else _naming_hint()
        line, error = sample[0].line if sample else 1, Unreadable(Code.BAD_RECORD, message, hint)
    if not file.is_meant_as_record:
        raise NotARecord(error.code, error.message, error.hint)
    return parts_of_records(file, [Record(file.source.name, [error.as_fault()], [line])])


def _naming_hint() -> str:
    return tr('name its keys, as in --column card=PATH, or for results --column "points 1=PATH"')


def _hold_whole_games(rows: Sequence[Row]) -> bool:
    """If each line is one or more whole games, the file can be cut between any two."""
    with_cards = [row for row in rows if row.plays or row.values.keys() & {"card", "move"}]
    return all(row.game_key is not None for row in with_cards)


def _opens_game(line: str) -> bool:
    return True


def _read_block(
    options: ReadOptions, source: str, block: Block, normalizer: Normalizer
) -> Iterator[Record | Notes]:
    notes = FileNotes(source)
    values = values_of_lines(block.text.split("\n"), block.first_line)
    rows = LogRows(Kind.PLAYS, options, notes, has_whole_games=True).rows(values)
    yield from records_of(rows, Reading(normalizer, notes))
    yield notes.notes


FORMAT = Format("log", (".log",), sniff, read, has_rows=True)
