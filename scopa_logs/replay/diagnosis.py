"""Looking for the one change that would clear a game's errors, and giving it as a hint.

That is another rule setting, which is tried here, another way to read the record, which
`readings.py` offers, or one corrected card, which `corrections.py` looks for. Each candidate is
tested by replaying the game. The record itself is never changed. Where one correction clears a
whole round, its other errors become notes on the first.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.game.rules import OPTIONS, PRESETS, RulesSpec, Setting, format_setting
from scopa_logs.game.rules_spec import RulesError, rules_for
from scopa_logs.notation.faults import Fault
from scopa_logs.replay.corrections import corrections_of
from scopa_logs.replay.game import Game
from scopa_logs.replay.problems import Problem
from scopa_logs.replay.readings import lists_only_cards, other_readings
from scopa_logs.replay.referee import replay
from scopa_logs.replay.tables import shows_tables_after_plays
from scopa_logs.support.messages import tr

_USUAL_TARGETS = (11, 16, 21, 15, 31)
# These bound the work on a hopeless record.
_ROUNDS_SEARCHED = 5
_MOST_EVENTS = 5000


class _Candidate(NamedTuple):
    # As the hint names it.
    label: str
    spec: RulesSpec


def diagnose(game: Game) -> None:
    """Add a hint to the errors that another setting, or one corrected card, would clear."""
    errors = game.errors
    if not errors or not game.players or len(game.record.events) > _MOST_EVENTS:
        return
    first = errors[0]
    if game.record.seen_tables and shows_tables_after_plays(game.record):
        first.hint = tr(
            "these tables fit as the tables after each play: name the column `table after`, "
            "not `table`"
        )
        return
    first.setting = _reading_that_clears(game)
    if not first.setting and _seems_to_imply_captures(game):
        first.hint = tr("if this record lists only the cards, add the line `Captures: implied`")
        return
    first.setting = first.setting or _setting_that_clears(game, first)
    if first.setting:
        first.hint = tr("valid with {setting}", setting=first.setting)
        if len(errors) > 1:
            # Several errors that one setting clears are a house rule, not a typing slip.
            return
    for error in _first_typo_of_each_round(errors)[:_ROUNDS_SEARCHED]:
        _suggest_correction(game, error)


def _reading_that_clears(game: Game) -> str | None:
    for reading in other_readings(game.record):
        if not replay(reading.record).errors:
            return reading.label
    return None


def _seems_to_imply_captures(game: Game) -> bool:
    """Such a record is not yet valid with the line if one of its cards had a choice."""
    missed = [error for error in game.errors if error.code == Code.MISSED_CAPTURE]
    return len(missed) > 1 and lists_only_cards(game.record)


def _setting_that_clears(game: Game, first_error: Problem) -> str | None:
    suspects = first_error.traits.suspect_options
    if not suspects or any(isinstance(event, Fault) for event in game.record.events):
        return None
    for candidate in _candidates(game, suspects):
        try:
            rules = rules_for(candidate.spec, game.rules.players)
        except RulesError:
            continue
        if rules.canonical_key == game.rules.canonical_key:
            continue
        trial = replay(game.record, rules)
        # A target that leaves a decided game open explains nothing.
        left_open = game.finished and not trial.finished
        if not trial.errors and not left_open:
            return candidate.label
    return None


def _candidates(game: Game, suspects: Sequence[str]) -> Iterator[_Candidate]:
    """The game's own rules with one option changed, and then with another preset."""
    own = game.rules.as_mapping
    for option in suspects:
        for setting in _settings_to_try(game, option):
            yield _Candidate(f"{option}={format_setting(setting)}", own | {option: setting})
    for preset in PRESETS:
        yield _Candidate(tr("the {preset} preset", preset=preset), own | {"preset": preset})


def _settings_to_try(game: Game, option: str) -> Sequence[Setting]:
    """All of an option's choices, or for a number, those that the record suggests."""
    if option == "rounds":
        return [len(game.rounds)]
    if option == "target":
        scores = [played.points for played in game.rounds if played.points]
        if len(scores) <= 2:
            # So short a game is better explained by `rounds` than by an odd target.
            return _USUAL_TARGETS
        highest_total = max(sum(of_one_side) for of_one_side in zip(*scores, strict=True))
        return [*_USUAL_TARGETS, highest_total]
    if option == "hand_size":
        deals = [event for event in game.events if event["type"] == "deal"]
        first_hands = list(deals[0]["hands"].values()) if deals else []
        return [len(first_hands[0])] if first_hands else []
    choices = OPTIONS[option].choices
    assert not isinstance(choices, range), "a number needs its own candidates, as above"
    return choices


def _first_typo_of_each_round(errors: list[Problem]) -> list[Problem]:
    by_round: dict[int, Problem] = {}
    for error in errors:
        if error.round and error.traits.may_be_typo:
            by_round.setdefault(error.round, error)
    return list(by_round.values())


def _suggest_correction(game: Game, error: Problem) -> None:
    played = next((played for played in game.rounds if played.number == error.round), None)
    corrections = corrections_of(game, played) if played else []
    if not corrections:
        return
    error.hint = _valid_if(corrections)
    if error.setting:
        error.hint = tr(
            "{correction}; or the game is valid with {setting}",
            correction=error.hint,
            setting=error.setting,
        )
    _absorb_other_errors_of_round(game, error)


def _absorb_other_errors_of_round(game: Game, error: Problem) -> None:
    """One correction clears them all, so they follow from the same slip."""
    for other in game.errors:
        if other.round == error.round and other is not error:
            error.absorb(other)
            game.problems.remove(other)


def _valid_if(corrections: list[str]) -> str:
    match corrections:
        case [only]:
            return tr("the round is valid if {only}", only=only)
        case [first, second]:
            return tr("the round is valid if {first}, or if {second}", first=first, second=second)
    first, second, third = corrections[:3]
    return tr(
        "the round is valid if {first}, or if {second}, or if {third}",
        first=first,
        second=second,
        third=third,
    )
