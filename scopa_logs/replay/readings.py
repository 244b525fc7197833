"""Other ways in which a record may have been meant to be read. `diagnosis.py` tries them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, permutations
from typing import Any, NamedTuple

from msgspec.structs import astuple

from scopa_logs.game.cards import NAMES, SUITS, Cards, cards, names
from scopa_logs.notation.events import GameEvent, validate_event
from scopa_logs.notation.problems import Fault
from scopa_logs.notation.record import Capture, Entry, Play, Record, Shown, entry_of, event_of
from scopa_logs.support.messages import tr

_SWAPPED = (
    {name: name for name in NAMES}
    | {f"8{suit}": f"9{suit}" for suit in SUITS}
    | {f"9{suit}": f"8{suit}" for suit in SUITS}
)


class Reading(NamedTuple):
    # What the user would write to get it.
    label: str
    record: Record


def other_readings(record: Record) -> Iterator[Reading]:
    if record.has_faults:
        return
    if any(play.capture is Capture.BARE for play in record.plays()):
        entries = list(map(_with_capture_implied, record.entries))
        yield Reading("Captures: implied", replace(record, entries=entries))
    if record.has_jacks_or_queens:
        label = tr("tunisian as the game's deck") if record.names_deck else "--deck tunisian"
        yield Reading(label, replace(record, entries=list(map(_swapped, record.entries))))


def other_seatings(record: Record) -> Iterator[Reading]:
    """The players in every other order, those that keep the first in place first."""
    header, *body = record.entries
    assert isinstance(header, dict) and header["type"] == "game"
    for order in islice(permutations(header["players"]), 1, None):
        reseated: GameEvent = {**header, "players": list(order)}
        yield Reading(", ".join(order), replace(record, entries=[reseated, *body]))


def lists_only_cards(record: Record) -> bool:
    """Whether it is shorthand without a `Captures:` line, and no move of it has a capture."""
    return {play.capture for play in record.plays()} == {Capture.BARE}


def _with_capture_implied(entry: Entry) -> Entry:
    if isinstance(entry, Play) and entry.capture is Capture.BARE:
        return Play.of(entry.event, Capture.ONLY_MOVE)
    return entry


def _swapped(entry: Entry) -> Entry:
    """With the eights and the nines in each other's place."""
    if isinstance(entry, Fault):
        return entry
    fields: dict[str, Any] = dict(event_of(entry))
    if "card" in fields:
        fields["card"] = _SWAPPED[fields["card"]]
    for key in fields.keys() & {"take", "table"}:
        fields[key] = [_SWAPPED[card] for card in fields[key]]
    if "hands" in fields:
        fields["hands"] = {
            player: [_SWAPPED[card] for card in hand] for player, hand in fields["hands"].items()
        }
    event = validate_event(fields)
    if not isinstance(entry, Play) or event["type"] != "play":
        return entry_of(event)
    shown = entry.shown and Shown(*map(_swapped_set, astuple(entry.shown)))
    return Play.of(event, entry.capture, shown)


def _swapped_set(card_set: Cards | None) -> Cards | None:
    return None if card_set is None else cards(_SWAPPED[name] for name in names(card_set))
