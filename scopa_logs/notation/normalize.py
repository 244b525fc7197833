"""From raw events to canonical ones: cards, names, numbers and dates get their one spelling.

>>> from scopa_logs.notation.raw import raw_event
>>> normalize_body([raw_event("play", card="sette di denari", scopa="sì")], deck="italian")
[{'type': 'play', 'card': '7D', 'scopa': True}]
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.game.rules_spec import RulesError, rules_for
from scopa_logs.notation import limits
from scopa_logs.notation.cards.spellings import Deck, Spelling, read_card
from scopa_logs.notation.dates import read_date, read_time
from scopa_logs.notation.event_words import event_word
from scopa_logs.notation.events import FORMAT, KEYS_OF_A_NAME, MOST_IN_DETAIL, Event, GameEvent
from scopa_logs.notation.input.fields import SET_IN_ANY_FORMAT
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.problems import Fault, Unreadable
from scopa_logs.notation.raw import Entry, RawEvent, as_card_list, spellings_in, type_of
from scopa_logs.notation.validation import validated
from scopa_logs.support.messages import tr
from scopa_logs.support.text import fold, quoted, trim

_YES = ("true", "yes", "y", "1", "x", "*", "si", "sì", "sí", "vero", "scopa")
_NO = ("false", "no", "n", "0", "falso", "-")
# As a spreadsheet may write it: `11`, `+11`, `11,00` or `1.10E+01`.
_WHOLE_NUMBER = re.compile(r"\s*\+?(?P<digits>[0-9]{1,9})([.,]0{1,2})?\s*")
_WITH_EXPONENT = re.compile(r"\s*[0-9]([.,][0-9]{1,15})?E\+0[0-8]\s*")


class Header(NamedTuple):
    # Its rules are settled. It names no deck, since canonical cards need none.
    event: GameEvent
    # The deck that the game or the user names, if any.
    deck: Deck
    # Whether the game names it, which overrules the user.
    names_deck: bool


class Normalizer:
    """Normalizes the `game` events of one file, which is where the user's options apply.

    `file_date_order` gives the order of day and month that the file's dates prove. It reads the
    whole file, and so is called only for a date that can be read two ways.
    """

    def __init__(
        self, options: ReadOptions, file_date_order: Callable[[], str | None] = lambda: None
    ) -> None:
        self._options = options
        # For a game that states none.
        self.default_rules = options.rules or "classic"
        self._file_date_order = file_date_order
        self._constants = [each for each in options.constants if each.field in SET_IN_ANY_FORMAT]

    def header(self, entry: Entry) -> Header | Fault:
        """The first entry of a game, which must be its `game` event."""
        if isinstance(entry, Fault):
            return entry
        fields = _fields_of(entry)
        try:
            if type_of(entry) != "game":
                raise _before_any_game(entry)
            _check_format(fields)
            self._apply_constants(fields)
            _respell_names(fields)
            self._respell_date_and_time(fields)
            return self._with_rules(validated(fields))
        except Unreadable as error:
            return error.as_fault(type_of(entry), fields)

    def _apply_constants(self, fields: dict[str, object]) -> None:
        for key, value in self._constants:
            if value:
                fields[key] = value
            else:
                fields.pop(key, None)

    def _respell_date_and_time(self, fields: dict[str, object]) -> None:
        if "time" in fields:
            fields["time"] = read_time(str(fields["time"]))
        if "date" in fields:
            when = read_date(str(fields["date"]), self._date_order)
            fields["date"] = when.date
            if when.time:
                fields.setdefault("time", when.time)

    def _date_order(self) -> str | None:
        return self._options.date_order or self._file_date_order()

    def _with_rules(self, event: Event) -> Header:
        assert event["type"] == "game"
        players = event["players"]
        if len({fold(player) for player in players}) < len(players):
            hint = tr(
                'give each seat its own name, even if one bot plays both: "bot 1" and "bot 2"'
            )
            spellings = [fold(player) for player in players]
            twice = next(player for player in players if spellings.count(fold(player)) > 1)
            message = tr("two players have the same name, {name}", name=quoted(twice))
            raise Unreadable(Code.BAD_RECORD, message, hint, "players")
        try:
            rules = rules_for(event.get("rules") or self.default_rules, len(players))
        except RulesError as error:
            hint = tr("`scopa-logs rules` lists the presets and options")
            raise Unreadable(Code.BAD_RULES, str(error), hint, key="rules") from None
        settled: GameEvent = {**event, "rules": rules.spec, "format": FORMAT}
        settled.pop("deck", None)  # type: ignore[misc]  # Nobody else has this copy yet.
        deck = self._options.card_numbers or event.get("deck", self._options.deck)
        return Header(settled, deck, names_deck="deck" in event)


def _before_any_game(entry: Entry) -> Unreadable:
    return Unreadable(
        Code.OUT_OF_PLACE,
        tr(
            "a {event_type} comes before any game is opened",
            event_type=event_word(str(type_of(entry))),
        ),
        tr(
            "start with a line such as {example}",
            example='{"type":"game","players":["Anna","Bruno"]}',
        ),
    )


def _check_format(fields: dict[str, object]) -> None:
    if "format" not in fields:
        return
    version = fields["format"] = as_whole_number(fields["format"])
    if isinstance(version, int | float) and version > FORMAT:
        raise Unreadable(
            Code.NEWER_FORMAT,
            tr(
                "this game is in format {theirs}, and this release reads format {ours}",
                theirs=version,
                ours=FORMAT,
            ),
            tr("upgrade scopa-logs"),
        )


def _respell_names(fields: dict[str, object]) -> None:
    for key in ("id", "event", "site", "deck"):
        if key in fields:
            fields[key] = _as_name(fields[key])
            if fields[key] == "":
                del fields[key]
    if isinstance(deck := fields.get("deck"), str):
        fields["deck"] = deck.lower()
    if isinstance(players := fields.get("players"), list):
        fields["players"] = [_as_name(player) for player in players]


def normalize_body(entries: Sequence[Entry], deck: Deck) -> list[Event | Fault]:
    """The entries of a game after its first, in the deck that `deck_for` has settled."""
    events: list[Event | Fault] = []
    for entry in entries:
        if isinstance(entry, RawEvent):
            if deck not in entry.normalized:
                entry.normalized[deck] = normalize_event(entry, deck)
            events.append(entry.normalized[deck])
        elif isinstance(entry, Fault) or deck == "italian":
            events.append(entry)
        else:
            # In another deck even a card that looks canonical may be a different one.
            events.append(normalize_event(entry, deck))
    return events


def spellings_of_body(entries: Sequence[Entry]) -> set[Spelling]:
    spellings: set[Spelling] = set()
    for entry in entries:
        if isinstance(entry, RawEvent):
            spellings |= entry.spellings
        elif not isinstance(entry, Fault):
            spellings |= spellings_in(entry)
    return spellings


def normalize_event(entry: Event | RawEvent, deck: Deck) -> Event | Fault:
    fields = _fields_of(entry)
    reader = _CardReader(deck)
    try:
        for key, written in fields.items():
            fields[key] = _respelled(key, written, reader)
        return validated(fields, reader.first_error)
    except Unreadable as error:
        return error.as_fault(type_of(entry), fields)


def _fields_of(entry: Event | RawEvent) -> dict[str, object]:
    """A copy of an entry's keys and values, with any unknown keys moved under `meta`."""
    if not isinstance(entry, RawEvent):
        return dict(entry)
    fields = {"type": entry.event_type, **entry.fields}
    meta = fields.get("meta", {})
    if entry.unknown and isinstance(meta, dict):
        if meta.keys() & entry.unknown.keys():
            meta = {"meta": meta}
        fields["meta"] = meta | entry.unknown
    return fields


class _CardReader:
    """Respells cards, and goes on past one that it cannot read.

    That leaves diagnosis an event that needs only the one card corrected.
    """

    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self.first_error: Unreadable | None = None

    def card(self, written: object, key: str) -> object:
        try:
            return read_card(written, self._deck)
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


def _respelled(key: str, written: object, reader: _CardReader) -> object:
    """A value in its canonical form. What has none is left as it is, for `validated` to refuse."""
    match key:
        case "card":
            return reader.card(written, key)
        case "table" | "take":
            return reader.card_list(written, key)
        case _ if key in KEYS_OF_A_NAME:
            return _as_name(written)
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


def _as_name(written: object) -> object:
    if isinstance(written, str):
        return trim(written)
    if isinstance(written, int) and not isinstance(written, bool):
        return str(written)
    return written


def as_whole_number(written: object) -> object:
    """As an int, if it is text or a float that means one. Otherwise as it is."""
    if not isinstance(written, str | float):
        return written
    text = str(written)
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
