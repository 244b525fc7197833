"""The notation's events as one JSON array, or as objects that each take several lines."""

from collections.abc import Iterator
from functools import cache

from scopa_logs.notation.dates import order_of
from scopa_logs.notation.formats import jsonl
from scopa_logs.notation.formats.base import Format
from scopa_logs.notation.input.encoding import lines_before_bad_byte
from scopa_logs.notation.input.file import InputFile
from scopa_logs.notation.input.json_text import objects_in
from scopa_logs.notation.normalize import Normalizer
from scopa_logs.notation.parts import Part, parts_of_records


def sniff(file: InputFile) -> bool:
    return file.is_json_document and (file.is_meant_as_record or file.mentions_events)


def read(file: InputFile) -> Iterator[Part]:
    document = file.whole_text()
    normalizer = Normalizer(file.options, cache(lambda: order_of(jsonl.DATES.findall(document))))
    entries_by_line = (
        (found.line + lines_before_bad_byte(found.text), jsonl.read_raw(found.text))
        for found in objects_in(document)
    )
    records = jsonl.group_into_games(file.source.name, entries_by_line, normalizer)
    return parts_of_records(file, records)


FORMAT = Format("json", (".json",), sniff, read)
