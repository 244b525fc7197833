"""Gathering one game's entries into a `Record`. Only rows of plays take another way, for speed."""

from typing import cast

from scopa_logs.notation import limits
from scopa_logs.notation.cards.spellings import deck_for, may_be_tunisian
from scopa_logs.notation.events import KEYS, Event
from scopa_logs.notation.normalize import Normalizer, normalize_body, spellings_of_body
from scopa_logs.notation.problems import Fault, game_too_long
from scopa_logs.notation.raw import Entry, RawEvent
from scopa_logs.notation.record import CellNames, Record, UnknownKey
from scopa_logs.support.text import nearest

_UNKNOWN_KEYS_REPORTED = 20


class RecordBuilder:
    """The attributes are those of `Record`, with `entries` in place of its events."""

    def __init__(self, source: str, normalizer: Normalizer) -> None:
        self._source = source
        self._normalizer = normalizer
        self.entries: list[Entry] = []
        self.lines: list[int] = []
        self.cell_names: dict[int, CellNames] = {}
        self.header_lines: dict[str, int] = {}
        self._raw_events: dict[int, RawEvent] = {}

    def add(self, entry: Entry, line: int, cell_names: CellNames | None = None) -> None:
        # One entry past the limit is kept, so that `build` can say where that was reached.
        if len(self.entries) > limits.EVENTS_IN_GAME:
            return
        if cell_names:
            self.cell_names[len(self.entries)] = cell_names
        if isinstance(entry, RawEvent):
            self._raw_events[len(self.entries)] = entry
        self.entries.append(entry)
        self.lines.append(line)

    def add_canonical(self, event: Event, line: int) -> None:
        """A quicker `add`, for a block of text. Its size is bounded, so the limit can wait."""
        self.entries.append(event)
        self.lines.append(line)

    def replace_header(self, fault: Fault, line: int) -> None:
        """Mark the whole game as unreadable. Nothing is replayed after a faulty header."""
        self.entries[0] = fault
        self.lines[0] = line

    def build(self) -> Record:
        """The record of the entries so far, of which there must be at least one."""
        if len(self.entries) > limits.EVENTS_IN_GAME:
            self._refuse_body()
        header = self._normalizer.header(self.entries[0])
        if isinstance(header, Fault):
            return Record(
                self._source, [header], self.lines[:1], self.cell_names, self.header_lines
            )

        raw_events = self._raw_events
        only_header_is_raw = all(position == 0 for position in raw_events)
        if only_header_is_raw and header.deck in (None, "italian"):
            # As most programs write it: nothing but the header needs normalizing.
            body = cast("list[Event | Fault]", self.entries[1:])
            has_court_letters = False
        else:
            spellings = spellings_of_body(self.entries[1:])
            deck = deck_for(header.deck, spellings)
            body = normalize_body(self.entries[1:], deck)
            has_court_letters = may_be_tunisian(deck, spellings)
        events = [header.event, *body]
        return Record(
            self._source,
            events,
            self.lines,
            self.cell_names,
            self.header_lines,
            unknown_keys=_unknown_keys(raw_events),
            implied_captures={
                position
                for position, raw in raw_events.items()
                if raw.implied_capture and not isinstance(events[position], Fault)
            },
            unstated_captures={
                position for position, raw in raw_events.items() if raw.unstated_capture
            },
            has_jacks_or_queens=has_court_letters,
            names_deck=header.names_deck,
        )

    def _refuse_body(self) -> None:
        self.entries[1:] = [game_too_long().as_fault()]
        self.lines[1:] = [self.lines[limits.EVENTS_IN_GAME]]
        self._raw_events = {}


def _unknown_keys(raw_events: dict[int, RawEvent]) -> list[UnknownKey]:
    """Each key that the notation lacks, where it first stands."""
    found: dict[str, UnknownKey] = {}
    for position, raw in raw_events.items():
        for key in raw.unknown:
            if key not in found and len(found) < _UNKNOWN_KEYS_REPORTED:
                close = nearest(key, KEYS[raw.event_type], count=1)
                found[key] = UnknownKey(position, key, close[0] if close else None)
    return list(found.values())
