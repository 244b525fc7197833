"""Looking for one mistyped card, or one wrong capture, that would explain a round's errors."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from scopa_logs.game.captures import legal_moves
from scopa_logs.game.cards import CARD, NAMES, names
from scopa_logs.notation.events import as_event
from scopa_logs.notation.moves import write_move
from scopa_logs.notation.record import Capture, Record, RecordedPlay
from scopa_logs.replay.diagnosis.round_trial import Fields, Rewritten, RoundTrial
from scopa_logs.support.messages import tr

# This bounds the work on a hopeless record.
_EDITS_TRIED = 400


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


def corrections_of(trial: RoundTrial) -> list[str]:
    """In words, each single change that would make the round valid. The likeliest comes first."""
    edits = chain(_other_cards(trial.written), _other_captures(trial))
    return [
        _in_words(trial.game.record, edit)
        for edit in islice(edits, _EDITS_TRIED)
        if _clears_round(trial, edit)
    ]


def _clears_round(trial: RoundTrial, edit: _Edit) -> bool:
    edited = as_event(edit.fields)
    if edited is None:
        # It held a second card that cannot be read.
        return False
    rewritten = Rewritten(edited, edit.position, edit.key)
    return trial.clears([rewritten if at == edit.position else at for at in trial.positions])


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


def _other_captures(trial: RoundTrial) -> Iterator[_Edit]:
    """For each play up to the one that failed, latest first: the card's other legal moves."""
    game, record = trial.game, trial.game.record
    for position, table in reversed(list(zip(trial.play_positions, trial.tables, strict=False))):
        fields = trial.written[position]
        # As it was replayed, since the capture may have been worked out.
        card, take = str(fields.get("card")), game.resolved_events.get(position, fields).get("take")
        if card not in CARD:
            continue
        taken = [str(listed) for listed in take] if isinstance(take, list) else []
        claims_scopa = bool(fields.get("scopa"))
        entry = record.entries[position]
        capture = entry.capture if isinstance(entry, RecordedPlay) else Capture.LISTED
        is_implied, is_unstated = capture is Capture.ONLY_CAPTURE, capture is Capture.ONLY_MOVE
        old = f"{card}x" if is_implied else write_move(card, taken, claims_scopa)
        for move in legal_moves(game.rules, CARD[card], table):
            other = names(move.take)
            if is_implied or is_unstated or sorted(other) != sorted(taken):
                laid_down = f"{card}-" if is_unstated else card
                new = write_move(card if other else laid_down, other, claims_scopa)
                yield _Edit(position, "take", {**fields, "take": other}, old, new)
