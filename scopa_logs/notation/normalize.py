"""From raw events to canonical ones: cards, names and numbers get their one spelling.

>>> from scopa_logs.notation.raw import raw_event
>>> normalized(raw_event("play", card="sette di denari", scopa="sì"), deck="italian").event
{'type': 'play', 'card': '7D', 'scopa': True}
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from scopa_logs.game.codes import Code
from scopa_logs.notation import limits
from scopa_logs.notation.cards.spellings import (
    Deck,
    as_card_list,
    card_reader,
    card_set_reader,
    cards_listed,
    read_move_of,
    spellings_of,
)
from scopa_logs.notation.events import (
    KEYS_OF_A_NAME,
    MOST_IN_DETAIL,
    Event,
    validate_meta,
)
from scopa_logs.notation.problems import Fault, Unreadable
from scopa_logs.notation.raw import RawEvent, Written, type_of
from scopa_logs.notation.record import Entry, OtherEvent, Play, Shown, event_of
from scopa_logs.notation.validation import validated
from scopa_logs.support.messages import tr
from scopa_logs.support.text import trim

# An event's keys and values before they are checked.
Fields = dict[str, Any]

_YES = ("true", "yes", "y", "1", "x", "*", "si", "sì", "sí", "vero", "scopa")
_NO = ("false", "no", "n", "0", "falso", "-")
# As a spreadsheet may write it: `11`, `+11`, `11,00` or `1.10E+01`.
_WHOLE_NUMBER = re.compile(r"\s*\+?(?P<digits>[0-9]{1,9})([.,]0{1,2})?\s*")
_WITH_EXPONENT = re.compile(r"\s*[0-9]([.,][0-9]{1,15})?E\+0[0-8]\s*")
_FULL_WIDTH_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
_remembered_move = lru_cache(maxsize=1 << 14)(read_move_of)


def cards_written(events: Iterable[Written]) -> Iterator[object]:
    """Every card, as it is spelled. A game's deck is told from that."""
    for written in events:
        if isinstance(written, Fault):
            continue
        fields = written.fields if isinstance(written, RawEvent) else fields_of(written)
        if "card" in fields:
            yield fields["card"]
        if take := fields.get("take"):
            yield from cards_listed(take)[: limits.CARDS_IN_LIST]
        if table := fields.get("table"):
            yield from cards_listed(table)[: limits.CARDS_IN_LIST]
        if "hands" in fields and isinstance(hands := fields["hands"], dict):
            for hand in hands.values():
                yield from cards_listed(hand)[: limits.CARDS_IN_LIST]


def normalized(written: Written, deck: Deck) -> Entry:
    """An event after a game's first, in the deck that `deck_for` has settled.

    In another deck than the Italian, even a card that looks canonical may be a different one.
    """
    if isinstance(written, RawEvent):
        try:
            play = _usual_play(written, deck)
        except (Unreadable, KeyError, TypeError, ValidationError):
            play = None
        return play or _any_event(written, deck)
    if isinstance(written, Fault):
        return written
    return normalized(RawEvent(str(type_of(written)), fields_of(written)), deck)


def _usual_play(raw: RawEvent, deck: Deck) -> Play | None:
    """Most plays need only their cards respelled. It leaves a fault to `_any_event` to explain."""
    fields: Fields = raw.fields
    if raw.event_type != "play" or raw.unknown or "note" in fields:
        return None
    card, player, take = fields["card"], fields.get("player"), fields.get("take")
    scopa, meta = fields.get("scopa"), fields.get("meta")
    if player is not None and not (type(player) is str and 0 < len(player) <= limits.NAME_LENGTH):
        return None
    if take is not None and not (type(take) is list and len(take) <= limits.CARDS_IN_LIST):
        return None
    if scopa is not None and type(scopa) is not bool:
        return None
    if meta is not None:
        validate_meta(meta)
    # Not where cards are numbers, since to a cache `true` is the same as 1.
    read = _remembered_move if type(card) is str and type(deck) is str else read_move_of
    card, taken, move = read(deck, card, *take) if take else read(deck, card)
    shown = _shown(raw.shown, deck) if raw.shown else None
    listed = None if take is None else taken
    return Play(card, player, listed, scopa, None, meta, move, raw.capture, shown)


def _any_event(raw: RawEvent, deck: Deck) -> Entry:
    fields = fields_of(raw)
    try:
        event = _respelled(fields, deck)
        if event["type"] != "play":
            return event
        return Play.of(event, raw.capture, _shown(raw.shown, deck) if raw.shown else None)
    except Unreadable as error:
        return error.as_fault(raw.event_type, fields)


def _respelled(fields: Fields, deck: Deck) -> Event:
    """It changes `fields`, so that a fault keeps all that could be read."""
    reader = _CardReader(deck)
    for key, written in fields.items():
        fields[key] = _respelled_value(key, written, reader)
    return validated(fields, reader.first_error)


def _shown(written: Mapping[str, object], deck: Deck) -> Shown:
    """Raises Unreadable, which blames the key at fault."""
    read, sets = card_set_reader(deck), {}
    for key, listed in written.items():
        try:
            sets[key] = read(listed)
        except Unreadable as error:
            # A log may hide a hand, or show only the backs of its cards.
            if key != "hand" or spellings_of(cards_listed(listed)):
                raise Unreadable(error.code, error.message, error.hint, key) from None
    return Shown(sets.get("table"), sets.get("table after"), sets.get("hand"))


def fields_of(written: Play | OtherEvent | RawEvent) -> Fields:
    """A copy of its keys and values, with any unknown keys moved under `meta`."""
    if not isinstance(written, RawEvent):
        return dict(event_of(written))
    fields = {"type": written.event_type, **written.fields}
    if written.unknown:
        meta = fields.get("meta", {})
        if isinstance(meta, dict):
            if meta.keys() & written.unknown.keys():
                meta = {"meta": meta}
            fields["meta"] = meta | written.unknown
    return fields


class _CardReader:
    """Respells cards, and goes on past one that it cannot read.

    That leaves diagnosis an event that needs only the one card corrected.
    """

    def __init__(self, deck: Deck) -> None:
        self._read = card_reader(deck)
        self.first_error: Unreadable | None = None

    def card(self, written: object, key: str) -> object:
        try:
            return self._read(written)
        except Unreadable as error:
            if self.first_error is None:
                self.first_error = Unreadable(error.code, error.message, error.hint, key)
            return written

    def card_list(self, written: object, key: str) -> object:
        written = as_card_list(written)
        if not isinstance(written, list):
            return written
        if len(written) > limits.CARDS_IN_LIST:
            message = tr("{key} lists {count:,} cards", key=key, count=len(written))
            raise Unreadable(Code.TOO_LARGE, message, key=key)
        return [self.card(card, key) for card in written]


def _respelled_value(key: str, written: object, reader: _CardReader) -> object:
    """A value in its canonical form. What has none is left as it is, for `validated` to refuse."""
    match key:
        case "card":
            return reader.card(written, key)
        case "table" | "take":
            return reader.card_list(written, key)
        case _ if key in KEYS_OF_A_NAME:
            return as_name(written)
        case "hands" if isinstance(written, dict):
            return {
                player: reader.card_list(hand, key)
                for player, hand in written.items()
                if hand is not None
            }
        case "points" | "totals" if isinstance(written, dict):
            return {player: as_whole_number(points) for player, points in written.items()}
        case "detail" if isinstance(written, dict):
            return {player: _respelled_detail(detail) for player, detail in written.items()}
        case "scopa" | "conceded":
            return as_boolean(written)
    return written


def _respelled_detail(detail: dict[str, object]) -> dict[str, object]:
    return {
        key: as_whole_number(written) if MOST_IN_DETAIL.get(key, 1) > 1 else as_boolean(written)
        for key, written in detail.items()
        if written not in (None, "")
    }


def as_name(written: object) -> object:
    if isinstance(written, str):
        return trim(written)
    if isinstance(written, int) and not isinstance(written, bool):
        return str(written)
    return written


def as_whole_number(written: object) -> object:
    """As an int, if it is text or a float that means one. Otherwise as it is."""
    if not isinstance(written, (str, float)):
        return written
    text = str(written)
    if text.isascii() and text.isdigit() and len(text) <= 9:
        return int(text)
    if not text.isascii():
        # As an Asian keyboard types digits.
        text = text.translate(_FULL_WIDTH_DIGITS)
    if _WITH_EXPONENT.fullmatch(text):
        text = str(float(text.replace(",", ".")))
    number = _WHOLE_NUMBER.fullmatch(text)
    return int(number["digits"]) if number else written


def as_boolean(written: object) -> object:
    word = str(written).strip().lower()
    if word in _YES:
        return True
    if word in _NO:
        return False
    return written
