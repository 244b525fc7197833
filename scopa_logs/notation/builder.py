"""Gathering what was written of one game into a `Record`. Every format comes through here."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import cast

from scopa_logs.game.codes import Code
from scopa_logs.notation import limits
from scopa_logs.notation.cards.spellings import deck_for, may_be_tunisian, spellings_of
from scopa_logs.notation.events import KEYS, GameEvent
from scopa_logs.notation.header import read_header
from scopa_logs.notation.input.file import FileFacts
from scopa_logs.notation.normalize import as_whole_number, cards_written, normalized
from scopa_logs.notation.problems import Fault, game_too_long
from scopa_logs.notation.raw import RawEvent, Written
from scopa_logs.notation.record import Caution, Entry, Origin, Record, RecordedPlay
from scopa_logs.notation.rules_text import rules_for
from scopa_logs.support.messages import tr
from scopa_logs.support.text import nearest, quoted

_UNKNOWN_KEYS_REPORTED = 20
# A spreadsheet makes a day in 1900 or 1904 of a small number.
_EARLIEST_LIKELY_YEAR = "1910"
_NORMALIZED = frozenset({RecordedPlay, dict, Fault})


class RecordBuilder:
    def __init__(self, facts: FileFacts) -> None:
        self._facts = facts
        self.written: list[Written] = []
        self.origins: list[int | Origin] = []
        # As the file labels the game's first round, if it does.
        self.first_round: str | None = None
        self.stage_label: str | None = None

    def add(self, written: Written, origin: int | Origin) -> None:
        # One past the limit is kept, so that `build` can say where that was reached.
        if len(self.written) <= limits.EVENTS_IN_GAME:
            self.written.append(written)
            self.origins.append(origin)

    def add_all(self, written: Iterable[Written], origins: Iterable[int | Origin]) -> None:
        if len(self.written) <= limits.EVENTS_IN_GAME:
            self.written += written
            self.origins += origins

    def refuse(self, fault: Fault, origin: int | Origin) -> None:
        """Mark the whole game as unreadable. Nothing is replayed after a faulty header."""
        self.written[:1], self.origins[:1] = [fault], [origin]

    def build(self) -> Record:
        """The record of all that was added, which must be something."""
        if len(self.written) > limits.EVENTS_IN_GAME:
            self.written[1:] = [game_too_long().as_fault()]
            self.origins[1:] = [self.origins[limits.EVENTS_IN_GAME]]
        header = read_header(self.written[0], self._facts)
        if isinstance(header, Fault):
            return Record(self._facts.source, [header], self.origins[:1])

        record = Record(self._facts.source, [], self.origins, names_deck=header.names_deck)
        record.stage_label = self.stage_label
        body = self.written[1:]
        if header.deck in (None, "italian") and _NORMALIZED.issuperset(map(type, body)):
            # As most programs write it: nothing but the header needed normalizing.
            record.entries = [header.event, *cast("list[Entry]", body)]
            record.cautions += _unknown_keys(self.written[:1])
        else:
            spellings = spellings_of(cards_written(body))
            deck = deck_for(header.deck, spellings)
            record.entries = [header.event, *map(normalized, body, repeat(deck))]
            record.has_jacks_or_queens = may_be_tunisian(deck, spellings)
            record.cautions += _unknown_keys(self.written)
        if "date" in header.event:
            record.cautions += _unlikely_date(header.event["date"], self._facts.tomorrow)
        if self.first_round:
            record.cautions += _late_start(header.event, self.first_round)
        return record


def _unknown_keys(events: Sequence[Written]) -> Iterator[Caution]:
    """Each key that the notation lacks, where it first stands."""
    reported: set[str] = set()
    for position, raw in enumerate(events):
        if not isinstance(raw, RawEvent) or not raw.unknown:
            continue
        for key in raw.unknown:
            if key in reported or len(reported) == _UNKNOWN_KEYS_REPORTED:
                continue
            reported.add(key)
            if close := nearest(key, KEYS[raw.event_type], count=1):
                hint = tr("did you mean {choices}?", choices=quoted(close[0]))
            else:
                hint = tr('put your own data under "meta"')
            yield Caution(
                position, Code.UNKNOWN_KEY, tr("unknown key {key}", key=quoted(key)), hint
            )


def _unlikely_date(date: str, tomorrow: str) -> Iterator[Caution]:
    if date > tomorrow:
        message = tr("the date {date} is in the future", date=date)
    elif date < _EARLIEST_LIKELY_YEAR:
        message = tr("the date {date} is very long ago", date=date)
    else:
        return
    yield Caution(0, Code.LIKELY_SLIP, message, tr("is its year or its month mistyped?"), "date")


def _late_start(header: GameEvent, label: str) -> Iterator[Caution]:
    number = as_whole_number(label)
    if not isinstance(number, int) or number <= 1:
        return
    # Where each round is a game, a log may well number them all through.
    if rules_for(header["rules"], len(header["players"])).rounds != 1:
        message = tr("this game starts at round {number}", number=number)
        hint = tr("its score is counted from 0-0: keep a game's rounds together in one file")
        yield Caution(1, Code.LIKELY_SLIP, message, hint, "round")
