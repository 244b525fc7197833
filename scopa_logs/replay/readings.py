"""Other ways in which a record may have been meant to be read. `diagnosis.py` tries them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, permutations
from typing import NamedTuple

from scopa_logs.game.cards import NAMES, SUITS, Cards, cards, names
from scopa_logs.notation.events import Event, GameEvent
from scopa_logs.notation.problems import Fault
from scopa_logs.notation.record import Record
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
    if any(isinstance(event, Fault) for event in record.events):
        return
    if record.bare_cards:
        yield Reading("Captures: implied", replace(record, unstated_captures=record.bare_cards))
    if record.has_jacks_or_queens:
        label = tr("tunisian as the game's deck") if record.names_deck else "--deck tunisian"
        yield Reading(label, _with_eights_and_nines_swapped(record))


def other_seatings(record: Record) -> Iterator[Reading]:
    """The players in every other order, those that keep the first in place first."""
    header = record.events[0]
    assert not isinstance(header, Fault) and header["type"] == "game"
    for order in islice(permutations(header["players"]), 1, None):
        reseated: GameEvent = {**header, "players": list(order)}
        yield Reading(", ".join(order), replace(record, events=[reseated, *record.events[1:]]))


def lists_only_cards(record: Record) -> bool:
    """Whether it is shorthand without a `Captures:` line, and no move of it has a capture."""
    plays = [one for one in record.events if not isinstance(one, Fault) and one["type"] == "play"]
    return bool(plays) and len(record.bare_cards) == len(plays)


def _with_eights_and_nines_swapped(record: Record) -> Record:
    seen_tables = {
        position: seen._replace(before=_swapped_set(seen.before), after=_swapped_set(seen.after))
        for position, seen in record.seen_tables.items()
    }
    events = [one if isinstance(one, Fault) else _swapped_event(one) for one in record.events]
    return replace(record, events=events, seen_tables=seen_tables)


def _swapped_event(event: Event) -> Event:
    if event["type"] == "round" and "table" in event:
        return {**event, "table": _swapped(event["table"])}
    if event["type"] == "deal":
        hands = {player: _swapped(hand) for player, hand in event["hands"].items()}
        return {**event, "hands": hands}
    if event["type"] == "play":
        return {**event, "card": _SWAPPED[event["card"]], "take": _swapped(event.get("take") or [])}
    return event


def _swapped(card_names: list[str]) -> list[str]:
    return [_SWAPPED[name] for name in card_names]


def _swapped_set(card_set: Cards | None) -> Cards | None:
    return None if card_set is None else cards(_swapped(names(card_set)))
