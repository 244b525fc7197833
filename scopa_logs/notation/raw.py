"""An event as it was written: its keys are sorted out, but its values are not yet checked.

>>> raw = raw_from_json({"Type": "PLAY", " card": "7d", "take": "4b 3s", "note": "", "ms": 5})
>>> raw.event_type, raw.fields, raw.unknown
('play', {'card': '7d', 'take': ['4b', '3s']}, {'ms': 5})
"""

from collections.abc import Mapping

from msgspec import Struct, field

from scopa_logs.game.codes import Code
from scopa_logs.notation.cards.spellings import split_cards
from scopa_logs.notation.events import KEYS, MOST_IN_DETAIL
from scopa_logs.notation.problems import Fault
from scopa_logs.notation.record import Capture, Entry, RecordedPlay
from scopa_logs.support.messages import suggestion, tr
from scopa_logs.support.text import quoted


class RawEvent(Struct, gc=False):
    """A reader may `put` keys into it until it builds the record."""

    event_type: str
    # The keys that this type of event may have.
    fields: dict[str, object] = field(default_factory=dict)
    # For a play. A log may show its `table`, `table after` and `hand`.
    capture: Capture = Capture.LISTED
    shown: dict[str, object] | None = None
    # For a header whose players were written as teams.
    team_size: int | None = None
    # The other keys.
    unknown: dict[str, object] | None = None

    def put(self, key: str, written: object) -> None:
        """Give a key its value. An empty value is a key left out, but a null winner is a draw."""
        if key not in KEYS[self.event_type] or (key == "detail" and not _is_detail(written)):
            self.unknown = self.unknown or {}
            self.unknown[key] = written
        elif written in (None, "") and key != "winner":
            self.fields.pop(key, None)
        elif key in ("table", "take") and isinstance(written, str):
            self.fields[key] = split_cards(written)
        else:
            self.fields[key] = written


def _is_detail(written: object) -> bool:
    """Whether a score's `detail` is the notation's. Format 1 lets a program have its own."""
    return isinstance(written, dict) and all(
        isinstance(side, dict) and all(_is_entry_of_detail(*entry) for entry in side.items())
        for side in written.values()
    )


def _is_entry_of_detail(key: str, written: object) -> bool:
    """Only some of its keys are numbers. A count of cards is not its `cards`."""
    is_count = isinstance(written, int | float) and written > 1
    return key in MOST_IN_DETAIL and (MOST_IN_DETAIL[key] > 1 or not is_count)


# What a reader makes of a line, a move or a row.
Written = Entry | RawEvent


def type_of(written: Written) -> str | None:
    """The type that it has, or was meant to have."""
    if isinstance(written, (RawEvent, Fault)):
        return written.event_type
    return "play" if isinstance(written, RecordedPlay) else written["type"]


def raw_event(event_type: str, /, **fields: object) -> RawEvent:
    raw = RawEvent(event_type)
    for key, written in fields.items():
        raw.put(key, written)
    return raw


def raw_from_json(written: Mapping[str, object]) -> RawEvent | Fault:
    """A JSON object as a raw event, whatever the letter case and spacing of its keys."""
    event_type = declared_type(written)
    if event_type is None:
        return _without_known_type(written)
    raw = RawEvent(event_type)
    for written_key, value in written.items():
        key = written_key.strip().lower()
        if key in raw.fields:
            message = tr("the key {key} is repeated", key=quoted(key))
            return Fault(Code.BAD_RECORD, message, event_type=event_type, fields=raw.fields)
        # An unknown key keeps its spelling.
        raw.put(key if key in KEYS[event_type] else written_key, value)
    raw.fields.pop("type", None)
    return raw


def declared_type(written: Mapping[str, object]) -> str | None:
    """The type of event that a JSON object says it is, if that is one of ours."""
    declared = written.get("type")
    if declared is None:
        declared = next(iter(_type_values(written)), None)
    event_type = declared.strip().lower() if isinstance(declared, str) else None
    return event_type if event_type in KEYS else None


def _type_values(written: Mapping[str, object]) -> list[object]:
    return [value for key, value in written.items() if key.strip().lower() == "type"]


def _without_known_type(written: Mapping[str, object]) -> Fault:
    if declared := _type_values(written):
        message = tr("unknown type {name}", name=quoted(declared[0]))
        hint = suggestion(str(declared[0]), KEYS)
    else:
        message = tr('the key "type" is missing')
        hint = tr("for an app's own log, name its keys with --column card=PATH")
    meant_as = "game" if "players" in written else None
    return Fault(Code.BAD_RECORD, message, hint, event_type=meant_as)
