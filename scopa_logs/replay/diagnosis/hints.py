"""Looking for the one change that would clear a game's errors, and giving it as a hint.

That is another way to read the record, another rule setting (`settings.py`), one corrected card
(`wrong_cards.py`), or a play put in its place (`wrong_order.py`). Each is tested by replaying the
game, and the record itself is never changed. Where one correction clears a whole
round, its other errors become notes on the first.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, permutations
from typing import Any, NamedTuple

from msgspec.structs import astuple

from scopa_logs.game.cards import NAMES, SUITS, Cards, cards, names
from scopa_logs.game.codes import Code, Kind
from scopa_logs.notation.events import GameEvent, validate_event
from scopa_logs.notation.problems import Fault
from scopa_logs.notation.record import (
    Capture,
    Entry,
    Record,
    RecordedPlay,
    Shown,
    entry_of,
    event_of,
)
from scopa_logs.replay.diagnosis.round_trial import RoundTrial
from scopa_logs.replay.diagnosis.settings import (
    CandidateSetting,
    clears,
    nearest_preset,
    settings_that_clear,
)
from scopa_logs.replay.diagnosis.wrong_cards import corrections_of
from scopa_logs.replay.diagnosis.wrong_order import StrayPlay, stray_plays
from scopa_logs.replay.game import Game
from scopa_logs.replay.problems import Problem
from scopa_logs.replay.referee import replay
from scopa_logs.replay.shown import shows_tables_after_plays
from scopa_logs.support.messages import recipe_of, tr, tr_plural

# These bound the work on a hopeless record.
_ROUNDS_SEARCHED = 5
_MOST_EVENTS = 5000
_CORRECTIONS_NAMED = 4
_SWAPPED = (
    {name: name for name in NAMES}
    | {f"8{suit}": f"9{suit}" for suit in SUITS}
    | {f"9{suit}": f"8{suit}" for suit in SUITS}
)


def diagnose(game: Game) -> list[CandidateSetting]:
    """Add a hint to the errors that a change to the record would clear.

    It returns the settings that would clear them all. Whether those are offered depends on the
    run's other games, and is for `settings.py`.
    """
    errors = game.errors
    if not errors or not game.players or len(game.record.entries) > _MOST_EVENTS:
        return []
    if _suggest_reading(game, errors[0]):
        return []
    candidates = settings_that_clear(game)
    if not candidates and _suggest_preset(game, errors[0]):
        return []
    if _suggest_seating(game, errors[0]):
        if not candidates:
            _absorb(game, errors[0], errors[1:])
    # Errors in several rounds that one setting clears are a house rule, not a typing slip.
    elif not candidates or len({error.round for error in errors}) == 1:
        for error in _first_typo_of_each_round(errors)[:_ROUNDS_SEARCHED]:
            _suggest_correction(game, error)
    return candidates


def _suggest_reading(game: Game, error: Problem) -> bool:
    if shows_tables_after_plays(game.record):
        error.hint = tr(
            "these tables fit as the tables after each play: name the column `table after`, "
            "not `table`"
        )
        return True
    for reading in other_readings(game.record):
        if not replay(reading.record).errors:
            error.setting, error.settings = reading.label, [reading.label]
            error.hint = tr("valid with {setting}", setting=reading.label)
            return True
    # Such a record is not yet valid with the line if one of its cards had a choice.
    missed = [other for other in game.errors if other.code == Code.MISSED_CAPTURE]
    if len(missed) > 1 and lists_only_cards(game.record):
        error.hint = tr("if this record lists only the cards, add the line `Captures: implied`")
        return True
    return False


def _suggest_preset(game: Game, error: Problem) -> bool:
    """For a game under other rules that also has a slip, so that no setting clears it."""
    nearest = nearest_preset(game)
    if nearest:
        preset, errors_left = nearest
        error.hint = tr_plural(
            "is this {preset}? Under that preset, {count:,} error is left",
            "is this {preset}? Under that preset, {count:,} errors are left",
            errors_left,
            preset=preset,
        )
    return nearest is not None


def _suggest_seating(game: Game, error: Problem) -> bool:
    if not error.traits.may_be_seating or not any(played.state for played in game.rounds):
        return False
    for reading in other_seatings(game.record):
        if clears(replay(reading.record, stop_at_error=True), game):
            error.hint = tr(
                "the game is valid if the order of play is {names}", names=reading.label
            )
            error.has_correction = True
            _drop_player(error)
            return True
    return False


def _first_typo_of_each_round(errors: list[Problem]) -> list[Problem]:
    by_round: dict[int, Problem] = {}
    for error in errors:
        if error.round and error.traits.may_be_typo:
            by_round.setdefault(error.round, error)
    return list(by_round.values())


def _suggest_correction(game: Game, error: Problem) -> None:
    played = next((played for played in game.rounds if played.number == error.round), None)
    if played is None or played.state is None:
        return
    trial = RoundTrial(game, played)
    mistyped, strays = corrections_of(trial), stray_plays(trial)
    if not mistyped and not strays:
        return
    error.hint = _valid_if(mistyped + [stray.correction for stray in strays])
    error.has_correction = True
    _absorb(game, error, [other for other in game.errors if other.round == error.round])
    # Many a true breach would be legal with two plays swapped, so its player answers for it.
    may_be_as_written = error.traits.kind is Kind.BREACH and all(one.is_swap for one in strays)
    if strays and not may_be_as_written:
        _blame_the_record(error, strays[0], is_only_cause=not mistyped)


def _absorb(game: Game, error: Problem, others: Sequence[Problem]) -> None:
    """One correction clears them all, so they follow from the same slip."""
    for other in others:
        if other is not error:
            error.absorb(other)
            game.problems.remove(other)


def _blame_the_record(error: Problem, stray: StrayPlay, is_only_cause: bool) -> None:
    """Drop what the replay said of players, whose turns it may have mistaken."""
    _drop_player(error)
    if is_only_cause:
        error.message, error.recipe = str(stray.fault), recipe_of(stray.fault)
        error.legal, error.notes = None, []


def _drop_player(error: Problem) -> None:
    # That of a wrong turn is no inference, but the name that stands in the record.
    if error.code != Code.WRONG_TURN:
        error.player = None


def _valid_if(corrections: list[str]) -> str:
    named = corrections[0]
    for correction in corrections[1:_CORRECTIONS_NAMED]:
        named = tr("{first}, or if {second}", first=named, second=correction)
    return tr("the round is valid if {corrections}", corrections=named)


class OtherReading(NamedTuple):
    # What the user would write to get it.
    label: str
    record: Record


def other_readings(record: Record) -> Iterator[OtherReading]:
    if record.has_faults:
        return
    if any(play.capture is Capture.BARE for play in record.plays()):
        entries = list(map(_with_capture_implied, record.entries))
        yield OtherReading("Captures: implied", replace(record, entries=entries))
    if record.has_jacks_or_queens:
        label = tr("tunisian as the game's deck") if record.names_deck else "--deck tunisian"
        yield OtherReading(label, replace(record, entries=list(map(_swapped, record.entries))))


def other_seatings(record: Record) -> Iterator[OtherReading]:
    """The players in every other order, those that keep the first in place first."""
    header, *body = record.entries
    assert isinstance(header, dict) and header["type"] == "game"
    for order in islice(permutations(header["players"]), 1, None):
        reseated: GameEvent = {**header, "players": list(order)}
        yield OtherReading(", ".join(order), replace(record, entries=[reseated, *body]))


def lists_only_cards(record: Record) -> bool:
    """Whether it is shorthand without a `Captures:` line, and no move of it has a capture."""
    return {play.capture for play in record.plays()} == {Capture.BARE}


def _with_capture_implied(entry: Entry) -> Entry:
    if isinstance(entry, RecordedPlay) and entry.capture is Capture.BARE:
        return RecordedPlay.of(entry.event, Capture.ONLY_MOVE)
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
    if not isinstance(entry, RecordedPlay) or event["type"] != "play":
        return entry_of(event)
    shown = entry.shown and Shown(*map(_swapped_set, astuple(entry.shown)))
    return RecordedPlay.of(event, entry.capture, shown)


def _swapped_set(card_set: Cards | None) -> Cards | None:
    return None if card_set is None else cards(_SWAPPED[name] for name in names(card_set))
