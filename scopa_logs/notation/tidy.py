"""From events as they were written to canonical events. Only `canonical` lines pass this by."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from pydantic import ValidationError

from scopa_logs.game.rules_spec import RulesError, rules_for
from scopa_logs.notation import limits
from scopa_logs.notation.dates import read_date, read_time
from scopa_logs.notation.events import EVENT, FORMAT, KEYS, Event
from scopa_logs.notation.record import FAULT, ONLY_CAPTURE, ReadOptions, Record, Unreadable
from scopa_logs.notation.spellings import deck_of, read_card, split_cards
from scopa_logs.support.messages import suggestion
from scopa_logs.support.text import fold, nearest, quoted, trim

_TRUTH = {
    **dict.fromkeys(["true", "yes", "y", "1", "x", "*", "si", "sì", "sí", "vero", "scopa"], True),
    **dict.fromkeys(["false", "no", "n", "0", "falso", "-"], False),
}
_NEARLY_KEYS = 20


def known_type(written: Event) -> str | None:
    """The event's type, whatever the case and spacing of the key and of its value."""
    kind = written.get("type")
    if kind is None:
        kind = next((held for key, held in written.items() if key.strip().lower() == "type"), None)
    if isinstance(kind, str) and (kind := kind.strip().lower()) in KEYS:
        return kind
    return None


class Tidier:
    """Tidies the games of one file. `file_order` gives the order that its dates prove."""

    def __init__(self, options: ReadOptions, file_order: Callable[[], str | None]) -> None:
        self.options = options
        self._date_order = lambda: options.date_order or file_order()

    def tidy(self, record: Record, loose: Sequence[int] | None = None) -> Record:
        """Make a record canonical, in place.

        With `loose`, the caller vouches for every event but those and the first.
        """
        events = record.events
        if len(events) > limits.EVENTS_IN_GAME:
            fault = Unreadable("too-large", f"a game of over {limits.EVENTS_IN_GAME:,} events")
            events[1:], loose = [fault.event()], ()
            record.lines = [record.lines[0], record.lines[limits.EVENTS_IN_GAME]]
        events[0] = header = self._attempt(self._header, self._with_known_keys(record, 0))
        deck = header.pop("deck", self.options.deck)
        if header["type"] != "game":
            del events[1:], record.unknown_keys[:]
            return record
        body = range(1, len(events))
        loose = body if loose is None else loose
        for at in loose:
            events[at] = self._with_known_keys(record, at)
        deck = deck or (deck_of(_cards_in(events)) if loose else "italian")
        # In another deck even a card that looks canonical may be a different one.
        for at in loose if deck == "italian" else body:
            events[at] = self._attempt(lambda event: _body(event, deck), dict(events[at]))
        return record

    @staticmethod
    def _attempt(tidy: Callable[[Event], Event], event: Event) -> Event:
        if event["type"] == FAULT:
            return event
        try:
            return tidy(event)
        except Unreadable as fault:
            return fault.event(event)

    def _with_known_keys(self, record: Record, at: int) -> Event:
        """A copy with clean keys and no empty values. Unknown keys are kept under `meta`."""
        written = record.events[at]
        if written.get("type") is FAULT:
            return written
        kind = known_type(written)
        if kind is None:
            return _unknown_type(written).event()
        event: Event = {}
        unknown = {}
        for given, held in written.items():
            key = given.strip().lower()
            if key not in KEYS[kind]:
                unknown[given] = held
                _note_unknown(record, at, given, kind)
            elif key in event:
                return Unreadable("bad-record", f"the key {quoted(key)} is repeated").event(event)
            elif key == "winner" or not (held is None or held == ""):
                event[key] = held
        event["type"] = kind
        if unknown and isinstance(meta := event.get("meta", {}), dict):
            event["meta"] = {"meta": meta, **unknown} if meta.keys() & unknown else meta | unknown
        for key in ("table", "take"):
            if isinstance(event.get(key), str):
                event[key] = split_cards(event[key])
        return event

    def _header(self, event: Event) -> Event:
        if event["type"] != "game":
            raise Unreadable(
                "out-of-place",
                f"a {event['type']} comes before any game is opened",
                'start with a line such as {"type":"game","players":["Anna","Bruno"]}',
            )
        if "format" in event:
            version = event["format"] = _whole(event["format"])
            if isinstance(version, int | float) and version > FORMAT:
                raise Unreadable(
                    "newer-format",
                    f"this game is in format {version}, and this release reads format {FORMAT}",
                    "upgrade scopa-logs",
                )
        for key in ("id", "event", "site", "deck"):
            if key in event and (text := _name(event.pop(key))) != "":
                event[key] = text.lower() if key == "deck" and isinstance(text, str) else text
        if isinstance(event.get("players"), list):
            event["players"] = [_name(player) for player in event["players"]]
        if "time" in event:
            event["time"] = read_time(str(event["time"]))
        if "date" in event:
            event["date"], clock = read_date(str(event["date"]), self._date_order)
            if clock:
                event.setdefault("time", clock)
        header = _checked(event)
        players = header["players"]
        if len(set(map(fold, players))) < len(players):
            raise Unreadable("bad-record", "two players have the same name", key="players")
        try:
            spec = header.get("rules") or self.options.rules or "classic"
            header["rules"] = rules_for(spec, len(players)).spec
        except RulesError as error:
            hint = "`scopa-logs rules` lists the presets and options"
            raise Unreadable("bad-rules", str(error), hint, "rules") from None
        header["format"] = FORMAT
        return header


def _note_unknown(record: Record, at: int, key: str, kind: str) -> None:
    noted = record.unknown_keys
    if len(noted) < _NEARLY_KEYS and all(key != seen for _, seen, _ in noted):
        noted.append((at, key, next(iter(nearest(key, KEYS[kind], 1)), None)))


def _unknown_type(written: Event) -> Unreadable:
    kinds = [held for key, held in written.items() if key.strip().lower() == "type"]
    if not kinds:
        hint = "for a flat log of plays, name its keys with --column card=KEY"
        return Unreadable("bad-record", 'the key "type" is missing', hint)
    return Unreadable(
        "bad-record", f"unknown type {quoted(kinds[0])}", suggestion(str(kinds[0]), KEYS)
    )


def _cards_in(events: list[Event]) -> list[object]:
    found = [event["card"] for event in events if "card" in event]
    lists = [event[key] for key in ("table", "take") for event in events if key in event]
    for event in events:
        if isinstance(hands := event.get("hands"), dict):
            lists += hands.values()
    for held in lists:
        if isinstance(held, list):
            found += held[: limits.CARDS_IN_LIST]
    return found


def _body(event: Event, deck: str | None) -> Event:
    """Any event but a game's first. Readable cards are respelled even if another is not."""
    unknown: list[Unreadable] = []

    def card(written: object, key: str) -> object:
        try:
            return read_card(written, deck)
        except Unreadable as fault:
            fault.key = key
            unknown.append(fault)
            return written

    def card_list(held: object, key: str) -> object:
        held = split_cards(held) if isinstance(held, str) else held
        if not isinstance(held, list):
            return held
        if len(held) > limits.CARDS_IN_LIST:
            raise Unreadable("too-large", f"{key} lists {len(held):,} cards", key=key)
        return [card(one, key) for one in held]

    only = event.get("take") is ONLY_CAPTURE and event.pop("take")
    for key, held in list(event.items()):
        if key == "card":
            event[key] = card(held, key)
        elif key in ("table", "take"):
            event[key] = card_list(held, key)
        elif key == "hands" and isinstance(held, dict):
            event[key] = {n: card_list(hand, key) for n, hand in held.items() if hand is not None}
        elif key in ("points", "totals") and isinstance(held, dict):
            event[key] = {name: _whole(points) for name, points in held.items()}
        elif key in ("player", "dealer", "winner"):
            event[key] = _name(held)
        elif key in ("scopa", "conceded") and isinstance(held, str | int):
            event[key] = _TRUTH.get(str(held).strip().lower(), held)
    checked = _checked(event, unknown[0] if unknown else None)
    return checked | {"take": ONLY_CAPTURE} if only else checked


def _name(held: Any) -> Any:
    if type(held) is int:
        return str(held)
    return trim(held) if isinstance(held, str) else held


def _whole(held: Any) -> Any:
    if isinstance(held, str | float) and (
        found := re.fullmatch(r"\s*\+?([0-9]{1,9})([.,]0{1,2})?\s*", str(held))
    ):
        return int(found[1])
    return held


def _checked(event: Event, unknown_card: Unreadable | None = None) -> Event:
    try:
        checked: Event = EVENT.validate_python(event)
    except ValidationError as invalid:
        for error in invalid.errors():
            if not (unknown_card and error["type"] in ("literal_error", "string_unicode")):
                raise _explained(event, error) from None
        raise unknown_card or invalid from None
    if unknown_card:
        # It looks canonical, but is not a card of this game's deck.
        raise unknown_card
    return checked


def _explained(event: Event, error: Any) -> Unreadable:
    key = str(error["loc"][1])
    if error["type"] == "missing":
        hint = None
        meta = event.get("meta")
        if isinstance(meta, dict) and (close := nearest(key, list(meta)[:_NEARLY_KEYS], 1)):
            hint = f"is {quoted(close[0])} meant as {quoted(key)}?"
        return Unreadable("bad-record", f"this {event['type']} has no {quoted(key)}", hint, key)
    if error["type"] == "string_too_long":
        message = f"a name in {quoted(key)} is over {limits.NAME_LENGTH} characters long"
        return Unreadable("too-large", message, key=key)
    if key == "players" and error["type"] in ("too_short", "too_long"):
        message = f"Scopa is for 2, 3 or 4 players, not {len(event[key])}"
        return Unreadable("bad-record", message, key=key)
    if key == "rules":
        return Unreadable("bad-rules", "rules must be a preset's name or an object", key=key)
    due = re.sub(r"^\w+ should", "should", error["msg"]).replace("dictionary", "object")
    return Unreadable("bad-record", f"{quoted(key)} {due}, not {quoted(error['input'])}", key=key)
