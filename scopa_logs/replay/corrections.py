"""Looking for one mistyped card, or one wrong capture, that would explain a round's errors."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from scopa_logs.game.captures import legal_moves
from scopa_logs.game.cards import CARD, NAMES, names
from scopa_logs.game.codes import Code
from scopa_logs.notation.events import Event, RoundEvent, as_event
from scopa_logs.notation.faults import Fault
from scopa_logs.notation.moves import write_move
from scopa_logs.notation.record import Record, SeenTables
from scopa_logs.replay.game import Game, PlayedRound
from scopa_logs.replay.referee import replay
from scopa_logs.support.messages import tr

# This bounds the work on a hopeless record.
_EDITS_TRIED = 400

# An event's keys and values, which may hold a card that could not be read.
Fields = Mapping[str, object]


class _Edit(NamedTuple):
    """The event at `position`, with one `key` changed."""

    position: int
    key: str
    fields: Fields
    # The card or the move, for the hint.
    old: str
    new: str


class _CardSlot(NamedTuple):
    """A list of cards in an event: a table, a hand, or the one card of a play."""

    position: int
    key: str
    cards: Sequence[object]
    # Whose hand it is.
    owner: str | None = None


def corrections_of(game: Game, played: PlayedRound) -> list[str]:
    """In words, each single change that would make the round valid. The likeliest comes first."""
    if played.state is None:
        return []
    positions = _positions_of(game.record, played)
    written = {position: _editable_fields(game.record.events[position]) for position in positions}
    edits = chain(_other_cards(written), _other_captures(game, played, written))
    return [
        _in_words(game.record, edit)
        for edit in islice(edits, _EDITS_TRIED)
        if _clears_round(edit, game, played, positions)
    ]


def _positions_of(record: Record, played: PlayedRound) -> range:
    for position in range(played.start + 1, len(record.events)):
        event = record.events[position]
        if not isinstance(event, Fault) and event["type"] in ("round", "result"):
            return range(played.start, position)
    return range(played.start, len(record.events))


def _editable_fields(event: Event | Fault) -> Fields:
    """What was written, unless more than a card is wrong with it."""
    if not isinstance(event, Fault):
        return event
    return event.fields if event.code is Code.UNKNOWN_CARD else {}


def _clears_round(edit: _Edit, game: Game, played: PlayedRound, positions: range) -> bool:
    """Whether the round, edited and replayed as a game of its own, has no error."""
    edited = as_event(edit.fields)
    if edited is None:
        # It held a second card that cannot be read.
        return False
    events: list[Event | Fault] = [game.header]
    for position in positions:
        event = edited if position == edit.position else game.record.events[position]
        if not isinstance(event, Fault) and event["type"] == "round":
            with_dealer: RoundEvent = {**event, "dealer": game.players[played.dealer]}
            event = with_dealer
        events.append(event)
    record = _trial_record(events, game.record, positions, edit)
    return not replay(record, replace(game.rules, rounds=1)).errors


def _trial_record(
    events: Sequence[Event | Fault], record: Record, positions: range, edit: _Edit
) -> Record:
    """The edited round's events, with what `record` knows of its plays besides their events."""
    implied_captures, unstated_captures = set(), set()
    seen_tables: dict[int, SeenTables] = {}
    for trial_position, position in enumerate(positions, 1):
        capture_edited = position == edit.position and edit.key == "take"
        if position in record.implied_captures and not capture_edited:
            implied_captures.add(trial_position)
        if position in record.unstated_captures and not capture_edited:
            unstated_captures.add(trial_position)
        if seen := record.seen_tables.get(position):
            # The table that the edited cards were read from is corrected with them.
            if capture_edited and seen.gives_capture:
                seen = SeenTables(seen.before, after=None, gives_capture=False)
            elif edit.key == "table" and not seen_tables:
                seen = seen._replace(before=None)
            seen_tables[trial_position] = seen
    return replace(
        Record.of_events(events),
        implied_captures=implied_captures,
        unstated_captures=unstated_captures,
        seen_tables=seen_tables,
    )


def _in_words(record: Record, edit: _Edit) -> str:
    place = record.place(edit.position, edit.key)
    if edit.key == "take":
        return tr("{place} reads {new}, not {old}", place=place, new=edit.new, old=edit.old)
    return tr("{place} has {new} in place of {old}", place=place, new=edit.new, old=edit.old)


def _other_cards(written: Mapping[int, Fields]) -> Iterator[_Edit]:
    """For each card that is doubled or unknown: every card that the round lacks, in its place."""
    slots = [slot for position, fields in written.items() for slot in _slots_in(position, fields)]
    # The table with the plays should make up the deck, and so should the table with the hands.
    for keys in (("table", "card"), ("table", "hands")):
        deck_slots = [slot for slot in slots if slot.key in keys]
        counts = Counter(str(card) for slot in deck_slots for card in slot.cards)
        missing = [card for card in NAMES if card not in counts]
        # Latest first: a slip most often shows at once.
        for slot in reversed(deck_slots):
            for index, card in enumerate(map(str, slot.cards)):
                if card not in CARD or counts[card] > 1:
                    for other in _most_alike_first(missing, card):
                        yield _with_card(written[slot.position], slot, index, other)


def _slots_in(position: int, fields: Fields) -> Iterator[_CardSlot]:
    if isinstance(hands := fields.get("hands"), dict):
        for owner, hand in hands.items():
            if isinstance(hand, list):
                yield _CardSlot(position, "hands", hand, owner)
    if isinstance(table := fields.get("table"), list):
        yield _CardSlot(position, "table", table)
    if "card" in fields:
        yield _CardSlot(position, "card", [fields["card"]])


def _most_alike_first(candidates: list[str], written: str) -> list[str]:
    """A slip of the pen more often keeps the value or the suit."""
    return sorted(candidates, key=lambda card: -len(set(card) & set(written)))


def _with_card(fields: Fields, slot: _CardSlot, index: int, card: str) -> _Edit:
    changed_cards = list(slot.cards)
    changed_cards[index] = card
    changed: object = card if slot.key == "card" else changed_cards
    if isinstance(hands := fields.get("hands"), dict):
        changed = {**hands, slot.owner: changed_cards}
    edited = {**fields, slot.key: changed}
    return _Edit(slot.position, slot.key, edited, old=str(slot.cards[index]), new=card)


def _other_captures(
    game: Game, played: PlayedRound, written: Mapping[int, Fields]
) -> Iterator[_Edit]:
    """For each play up to the one that failed, latest first: the card's other legal moves."""
    record, state = game.record, played.state
    assert state
    positions = [position for position, fields in written.items() if fields.get("type") == "play"]
    tables = [play.table for play in state.plays] + [state.table]
    for position, table in reversed(list(zip(positions, tables, strict=False))):
        fields = written[position]
        # As it was replayed, since the capture may have been worked out.
        card, take = str(fields.get("card")), game.resolved_events.get(position, fields).get("take")
        if card not in CARD:
            continue
        taken = [str(listed) for listed in take] if isinstance(take, list) else []
        claims_scopa = bool(fields.get("scopa"))
        is_implied = position in record.implied_captures
        is_unstated = position in record.unstated_captures
        old = f"{card}x" if is_implied else write_move(card, taken, claims_scopa)
        for move in legal_moves(state.rules, CARD[card], table):
            other = names(move.take)
            if is_implied or is_unstated or sorted(other) != sorted(taken):
                laid_down = f"{card}-" if is_unstated else card
                new = write_move(card if other else laid_down, other, claims_scopa)
                yield _Edit(position, "take", {**fields, "take": other}, old, new)
