"""From raw events to typed ones: values get their one spelling, and pydantic checks the result.

>>> from scopa_logs.notation.raw import raw_event
>>> normalized(raw_event("play", card="sette di denari", scopa="sì"), deck="italian").event
{'type': 'play', 'card': '7D', 'scopa': True}
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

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
    event_word,
    validate_event,
    validate_meta,
)
from scopa_logs.notation.problems import Fault, Unreadable
from scopa_logs.notation.raw import RawEvent, Written, type_of
from scopa_logs.notation.record import Entry, OtherEvent, RecordedPlay, Shown, event_of
from scopa_logs.support.messages import or_list, tr
from scopa_logs.support.text import nearest, quoted, trim

# An event's keys and values before they are checked.
Fields = dict[str, Any]

_YES = ("true", "yes", "y", "1", "x", "*", "si", "sì", "sí", "vero", "scopa")
_NO = ("false", "no", "n", "0", "falso", "-")
# As a spreadsheet may write it: `11`, `+11`, `11,00` or `1.10E+01`.
_WHOLE_NUMBER = re.compile(r"\s*\+?(?P<digits>[0-9]{1,9})([.,]0{1,2})?\s*")
_WITH_EXPONENT = re.compile(r"\s*[0-9]([.,][0-9]{1,15})?E\+0[0-8]\s*")
_FULL_WIDTH_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
_remembered_move = lru_cache(maxsize=1 << 14)(read_move_of)
# How pydantic reports a card that is none of the 40.
_CARD_ERRORS = ("literal_error", "string_unicode")
_KEYS_COMPARED = 20


def cards_written(events: Iterable[Written]) -> Iterator[object]:
    """Every card, as it is spelled. The game's deck is inferred from these spellings."""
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
    """Any event but the header, with its cards read in the deck that `deck_for` has settled.

    A typed event is read again too: outside the Italian deck, `7C` may be another card.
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


def _usual_play(raw: RawEvent, deck: Deck) -> RecordedPlay | None:
    """A short cut for a play that needs only its cards respelled. `_any_event` reads the rest."""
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
    # Cards that are numbers bypass the cache, which would take `true` for 1.
    read = _remembered_move if type(card) is str and type(deck) is str else read_move_of
    card, taken, move = read(deck, card, *take) if take else read(deck, card)
    shown = _shown(raw.shown, deck) if raw.shown else None
    listed = None if take is None else taken
    return RecordedPlay(card, player, listed, scopa, None, meta, move, raw.capture, shown)


def _any_event(raw: RawEvent, deck: Deck) -> Entry:
    fields = fields_of(raw)
    try:
        event = _respelled(fields, deck)
        if event["type"] != "play":
            return event
        return RecordedPlay.of(event, raw.capture, _shown(raw.shown, deck) if raw.shown else None)
    except Unreadable as error:
        return error.as_fault(raw.event_type, fields)


def _respelled(fields: Fields, deck: Deck) -> Event:
    """`fields` is respelled in place, so that a fault keeps all that could be read."""
    reader = _CardReader(deck)
    for key, written in fields.items():
        fields[key] = _respelled_value(key, written, reader)
    return validated(fields, reader.first_error)


def _shown(written: Mapping[str, object], deck: Deck) -> Shown:
    """The tables and the hand that a log shows beside a play. Raises Unreadable."""
    read, sets = card_set_reader(deck), {}
    for key, listed in written.items():
        try:
            sets[key] = read(listed)
        except Unreadable as error:
            # A log may hide a hand, or show only the backs of its cards.
            if key != "hand" or spellings_of(cards_listed(listed)):
                raise Unreadable(error.code, error.message, error.hint, key) from None
    return Shown(sets.get("table"), sets.get("table after"), sets.get("hand"))


def fields_of(written: RecordedPlay | OtherEvent | RawEvent) -> Fields:
    """A copy of an event's keys and values, with any unknown keys moved under `meta`."""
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

    Diagnosis then gets an event in which only that one card needs correcting.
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
    """A value in its canonical form. A value without one is left for `validated` to refuse."""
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
        case "scopa" | "conceded" | "walkover":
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


def validated(fields: Mapping[str, object], card_error: Unreadable | None = None) -> Event:
    """`fields` as an event. Raises Unreadable.

    `card_error` is for a card that could not be read. It is raised if there is no other error.
    """
    try:
        event = validate_event(fields)
    except ValidationError as invalid:
        for error in invalid.errors():
            if card_error is None or error["type"] not in _CARD_ERRORS:
                raise _explained(fields, error) from None
    # pydantic may have passed the card, which can look canonical and not be in this game's deck.
    if card_error:
        raise card_error
    return event


def _explained(fields: Mapping[str, object], error: ErrorDetails) -> Unreadable:
    event_type, key = (str(step) for step in error["loc"][:2])
    if error["type"] == "missing":
        message = tr(
            "this {event_type} has no {key}", event_type=event_word(event_type), key=quoted(key)
        )
        return Unreadable(Code.BAD_RECORD, message, _misspelling_hint(key, fields), key)
    if error["type"] == "string_too_long":
        message = tr(
            "a name in {key} is over {limit} characters long",
            key=quoted(key),
            limit=limits.NAME_LENGTH,
        )
        return Unreadable(Code.TOO_LARGE, message, key=key)
    if key == "players" and error["type"] in ("too_short", "too_long"):
        message = tr("Scopa is for 2 to 6 players, not {count}", count=len(error["input"]))
        return Unreadable(Code.BAD_RECORD, message, key=key)
    if key == "rules":
        message = tr("rules must be a preset's name or an object")
        return Unreadable(Code.BAD_RULES, message, key=key)
    return Unreadable(Code.BAD_RECORD, _wrong_value(key, error), key=key)


def _wrong_value(key: str, error: ErrorDetails) -> str:
    names = {"key": quoted(key), "written": quoted(error["input"])}
    match error["type"]:
        case "string_type":
            return tr("{key} should be a valid string, not {written}", **names)
        case "int_type":
            return tr("{key} should be a valid integer, not {written}", **names)
        case "bool_type":
            return tr("{key} should be a valid boolean, not {written}", **names)
        case "list_type":
            return tr("{key} should be a valid list, not {written}", **names)
        case "dict_type":
            return tr("{key} should be a valid object, not {written}", **names)
        case "greater_than_equal":
            least = error["ctx"]["ge"]
            return tr(
                "{key} should be greater than or equal to {least}, not {written}",
                least=least,
                **names,
            )
        case "less_than_equal":
            most = error["ctx"]["le"]
            return tr(
                "{key} should be less than or equal to {most}, not {written}", most=most, **names
            )
        case "string_too_short":
            return tr("{key} should have at least 1 character, not {written}", **names)
        case "literal_error":
            choices = or_list(re.findall("'[^']*'", error["ctx"]["expected"]))
            return tr("{key} should be {choices}, not {written}", choices=choices, **names)
    # For the rarer errors, pydantic's own words serve.
    requirement = re.sub(r"^\w+ should", "should", error["msg"])
    return tr("{key} {requirement}, not {written}", requirement=requirement, **names)


def _misspelling_hint(missing_key: str, fields: Mapping[str, object]) -> str | None:
    """A misspelt key is an unknown one, and so has been moved under `meta`."""
    meta = fields.get("meta")
    if not isinstance(meta, dict):
        return None
    close = nearest(missing_key, list(meta)[:_KEYS_COMPARED], count=1)
    if not close:
        return None
    return tr("is {written} meant as {key}?", written=quoted(close[0]), key=quoted(missing_key))
