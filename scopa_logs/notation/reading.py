"""Telling a file's format, and reading it in parts that can go to different cores."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache, partial
from itertools import chain
from typing import NamedTuple

from scopa_logs.game.rules_spec import parse_spec
from scopa_logs.notation import grids, jsonl, shorthand
from scopa_logs.notation.dates import DATE_ORDERS, order_of
from scopa_logs.notation.headings import parse_columns, role_of
from scopa_logs.notation.jsontext import objects_in, read_object
from scopa_logs.notation.record import NotARecord, ReadOptions, Record, Unreadable
from scopa_logs.notation.sheets import read_sheet
from scopa_logs.notation.sources import ALWAYS_RECORDS, Source
from scopa_logs.notation.spellings import DECKS
from scopa_logs.notation.stream import Block, blocks, decode, text_chunks, text_lines, whole_text
from scopa_logs.notation.tidy import Tidier, known_type
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import or_list
from scopa_logs.support.parallel import batched
from scopa_logs.support.text import quoted

_JSON_DATES = re.compile(r'"\s*date\s*"\s*:\s*"([^"]*)"', re.IGNORECASE)
_PRETTY = re.compile(r'\[\s*[{\]]|\{[^\n}]*\n\s*"')
_A_GAME = re.compile(r'"\s*type\s*"\s*:\s*"\s*(game|round|deal|play)\s*"', re.IGNORECASE)
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_HEAD_BYTES = 1 << 15
_GAMES_IN_PART = 50
# What an event of a sheet, and the opening of a file, count as.
_ROW_BYTES, _OPENING_BYTES = 40, 2000
# A file up to this size is one part. It is small because gzip may hide 1,000 times as much.
_SMALL_FILE_BYTES = 1 << 16


class Part(NamedTuple):
    """Some of a file's games: as text of a known format, as records, or (None) all of them."""

    source: Source
    content: tuple[str, Block] | list[Record] | Unreadable | None = None

    @property
    def weight(self) -> int:
        """Roughly the bytes of text that it stands for."""
        if isinstance(self.content, tuple):
            return len(self.content[1].data)
        if isinstance(self.content, list):
            return _ROW_BYTES * sum(len(record.events) for record in self.content)
        return self.source.size + _OPENING_BYTES


def read_options(
    rules: str | None, deck: str | None, date_order: str | None, columns: Iterable[str]
) -> ReadOptions:
    """The user's settings, checked before any file is read."""
    for what, given, known in (("deck", deck, DECKS), ("date order", date_order, DATE_ORDERS)):
        if given not in (None, *known):
            raise ScopaError(f"the {what} is {or_list(known)}, not {quoted(given)}")
    if rules:
        parse_spec(rules)
    return ReadOptions(rules, deck, date_order, parse_columns(columns))


def parts_of(source: Source, options: ReadOptions) -> Iterator[Part]:
    if source.size <= _SMALL_FILE_BYTES and not source.name.lower().endswith(".gz"):
        return iter([Part(source)])
    return _cut(source, options)


def records_in(part: Part, options: ReadOptions) -> Iterator[Record]:
    """The part's games. Raises Unreadable for a file of which nothing can be read."""
    source, content = part
    if content is None:
        for piece in _cut(source, options):
            yield from records_in(piece, options)
    elif isinstance(content, Unreadable):
        raise content
    elif isinstance(content, list):
        yield from content
    else:
        yield from _read_block(source, *content, options)


def _cut(source: Source, options: ReadOptions) -> Iterator[Part]:
    try:
        if not source.may_be_record:
            raise NotARecord("")
        chunks = text_chunks(source.path)
        first = next(chunks, b"")
        head = decode(first[:_HEAD_BYTES]).lstrip("\ufeff \t\n")
        form = _format_of(source, first, head, options)
        if form in _TEXT_FORMATS:
            for block in blocks(chain([first], chunks), _TEXT_FORMATS[form].opens_game):
                yield Part(source, (form, block))
        else:
            for records in batched(_read_whole(source, form, head, options), _GAMES_IN_PART):
                yield Part(source, records)
    except Unreadable as fault:
        yield Part(source, fault)
    except OSError as error:
        yield Part(source, Unreadable("bad-record", f"cannot be read: {error.strerror}"))


def _format_of(source: Source, first: bytes, head: str, options: ReadOptions) -> str:
    if not head:
        raise NotARecord("the file is empty")
    if first.startswith(b"PK\x03\x04"):
        return "workbook"
    if first.startswith(b"\xd0\xcf\x11\xe0"):
        raise NotARecord("it is an old or locked Excel file", "save it as .xlsx or .csv")
    expected = source.named or source.suffix in ALWAYS_RECORDS
    pretty = _PRETTY.match(head)
    if pretty or head.startswith("{"):
        if _is_flat_log(head, options):
            return "flat-array" if pretty else "flat-lines"
        if expected or _A_GAME.search(head):
            return "document" if pretty else "lines"
    elif expected and _A_GAME.search(head) and "\0" not in head[:1000]:
        return "lines"
    elif source.suffix != ".scopa" and grids.separator_of(head, options.columns):
        return "csv"
    elif shorthand.SIGNATURE.search(head):
        return "shorthand"
    elif _BINARY.search(head[:1000]):
        refusal = "it is a binary file, not a record"
        if source.suffix in ALWAYS_RECORDS:
            raise Unreadable("bad-json", refusal)
        raise NotARecord(refusal)
    elif source.suffix in ALWAYS_RECORDS:
        return "shorthand" if source.suffix == ".scopa" else "lines"
    if source.suffix in (".csv", ".tsv"):
        raise grids.no_headings()
    raise NotARecord(
        "it is not JSON Lines, shorthand or a sheet",
        "shorthand needs a line such as `Players: Anna, Bruno`",
    )


def _is_flat_log(head: str, options: ReadOptions) -> bool:
    if head.startswith('{"type":"game"'):
        return False
    try:
        first = read_object(next(objects_in(head))[1])
    except (Unreadable, StopIteration):
        return False
    roles = {role_of(key, options.columns) for key in first}
    kind = known_type(first)
    return bool(roles & {"card", "side 1"}) and (not kind or bool(options.columns))


class _TextFormat(NamedTuple):
    read: Callable[[str, bytes, int, Tidier], Iterator[Record]]
    opens_game: Callable[[bytes], bool]
    dates: re.Pattern[str]


_TEXT_FORMATS = {
    "lines": _TextFormat(jsonl.read_lines, jsonl.is_game_line, _JSON_DATES),
    "shorthand": _TextFormat(
        shorthand.read_shorthand,
        lambda line: bool(shorthand.OPENS_GAME.match(line)),
        shorthand.DATES,
    ),
}


def _read_block(source: Source, form: str, block: Block, options: ReadOptions) -> Iterator[Record]:
    read, _, dates = _TEXT_FORMATS[form]
    tidier = Tidier(options, partial(_order_in, source, dates))
    records = read(source.name, block.data, block.first_line, tidier)
    if block.fault is None:
        yield from records
        return
    held = list(records)
    line = block.first_line + block.data.count(b"\n")
    if not held or held[-1].events[-1]["type"] == "result":
        held.append(Record(source.name))
    last = held[-1]
    last.lines = [*last.lines[: len(last.events)], line]
    last.events.append(block.fault.event())
    yield from held


@lru_cache(maxsize=4)
def _order_in(source: Source, dates: re.Pattern[str]) -> str | None:
    written: set[str] = set()
    with suppress(Unreadable):
        for line in text_lines(source.path):
            written.update(dates.findall(line))
    return order_of(written)


def _read_whole(source: Source, form: str, head: str, options: ReadOptions) -> Iterator[Record]:
    path, columns = source.path, options.columns
    if form == "document":
        text = whole_text(path)
        order = cache(lambda: order_of(_JSON_DATES.findall(text)))
        return jsonl.read_document(source.name, text, Tidier(options, order))
    sheets: Callable[[], Iterable[Iterable[grids.Row]]]
    if form == "workbook":
        sheets = cache(partial(grids.workbook_sheets, path, columns))
    else:

        def sheets() -> list[Iterable[grids.Row]]:
            if form == "csv":
                return [grids.csv_rows(path, grids.separator_of(head, columns) or ",", columns)]
            pretty = form == "flat-array"
            objects = objects_in(whole_text(path)) if pretty else enumerate(text_lines(path), 1)
            return [grids.log_rows(objects, columns)]

    @cache
    def sheet_order() -> str | None:
        return order_of({str(row.values.get("date")) for rows in sheets() for row in rows})

    tidier = Tidier(options, sheet_order)
    return chain.from_iterable(read_sheet(source.name, rows, tidier) for rows in sheets())
