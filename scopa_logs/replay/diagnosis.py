"""Looking for the one change that would clear a game's errors. It changes no record."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from scopa_logs.game.captures import legal_moves
from scopa_logs.game.cards import CARD, NAMES, names
from scopa_logs.game.rules import OPTIONS, PRESETS, Setting, format_setting
from scopa_logs.game.rules_spec import RulesError, rules_for
from scopa_logs.notation.events import EVENT, Event
from scopa_logs.notation.record import FAULT, ONLY_CAPTURE, Record
from scopa_logs.notation.writing import move_text
from scopa_logs.replay.game import Game, PlayedRound
from scopa_logs.replay.problems import Problem
from scopa_logs.replay.referee import replay

_CAPTURING = ("priority", "must_capture", "capture", "ace_takes_all", "opening_fifteen")
_SCORING = ("last_scopa", "primiera", "ace_scopa", "napola", "rebello", "opening_fifteen", "teams")
_ENDING = ("target", "tie", "rounds")
# For a game's first error, the options that could be behind it.
_SUSPECTS = {
    **dict.fromkeys(["missed-capture", "bad-capture", "capture-priority"], _CAPTURING),
    **dict.fromkeys(["not-on-table", "short-round"], _CAPTURING),
    "wrong-scopa": ("last_scopa", "ace_scopa", "opening_fifteen"),
    "wrong-dealer": ("rotation",),
    "wrong-turn": ("rotation",),
    "missed-redeal": ("kings_redeal",),
    "game-over": _ENDING + _SCORING,
    "wrong-score": _SCORING,
    "wrong-result": _ENDING + _SCORING,
    "bad-deal": ("hand_size",),
    "bad-record": ("teams", *_CAPTURING),
}
_SLIPS = (
    *("duplicate-card", "not-on-table", "not-in-hand", "unknown-card", "bad-record"),
    *("missed-capture", "bad-capture", "capture-priority"),
)
# These bound the work on a hopeless record.
_ROUNDS_SEARCHED = 5
_EDITS_TRIED = 400
_LONGEST_GAME = 5000


def diagnose(game: Game) -> None:
    """Add a hint to the errors that another setting, or one corrected card, would clear."""
    errors = game.errors
    if not errors or not game.players or len(game.record.events) > _LONGEST_GAME:
        return
    if setting := _setting_that_clears(game, errors[0].code):
        errors[0].hint, errors[0].setting = f"valid with {setting}", setting
    searched: set[int] = set()
    for problem in errors:
        if problem.code in _SLIPS and problem.round and problem.round not in searched:
            searched.add(problem.round)
            # Several rounds that one setting clears are a house rule, not a typing slip.
            if len(searched) > _ROUNDS_SEARCHED or (setting and len(errors) > 1):
                return
            _suggest_edit(game, problem)


def _setting_that_clears(game: Game, code: str) -> str | None:
    if code not in _SUSPECTS or any(event["type"] == FAULT for event in game.record.events):
        return None
    rules = game.rules
    own = {"preset": rules.preset, **rules.differences(rules.preset)}
    trials: list[tuple[str, dict[str, Setting]]] = [
        (f"{key}={format_setting(choice)}", own | {key: choice})
        for key in _SUSPECTS[code]
        for choice in _choices(game, key)
        if choice != getattr(rules, key)
    ]
    trials += [(f"the {preset} preset", own | {"preset": preset}) for preset in PRESETS]
    for label, spec in trials:
        try:
            other = rules_for(spec, rules.players)
        except RulesError:
            continue
        if other.canonical_key != rules.canonical_key:
            trial = replay(game.record, other)
            # A target that leaves a decided game open explains nothing.
            if not trial.errors and (trial.finished or not game.finished):
                return label
    return None


def _choices(game: Game, key: str) -> Sequence[Setting]:
    if key == "rounds":
        return [len(game.rounds)]
    if key == "target":
        scored = [one.points for one in game.rounds if one.points]
        reached = max(map(sum, zip(*scored, strict=True)), default=11)
        # A game of a round or two is better explained by `rounds` than by an odd target.
        return [11, 16, 21, 15, 31, *[reached] * (len(scored) > 2)]
    if key == "hand_size":
        deals = (event["hands"] for event in game.record.events if event["type"] == "deal")
        return [len(hand) for hand in next(deals, {}).values()][:1]
    return list(OPTIONS[key].choices)


class Edit(NamedTuple):
    """Event number `at` of a round, as it should have been written."""

    at: int
    key: str
    event: Event
    advice: str


def _suggest_edit(game: Game, problem: Problem) -> None:
    record = game.record
    played = next((one for one in game.rounds if one.number == problem.round), None)
    if played is None or played.state is None:
        return
    start = end = played.start
    while end + 1 < len(record.events) and record.events[end + 1]["type"] not in (
        "round",
        "result",
    ):
        end += 1
    events = record.events[start : end + 1]
    events[0] = {**events[0], "dealer": game.players[played.dealer]}
    alone = replace(game.rules, rounds=1)

    def clears(edit: Edit) -> bool:
        if not _is_canonical(edit.event):
            return False
        edited = [game.header, *events[: edit.at], edit.event, *events[edit.at + 1 :]]
        return not replay(Record("", edited, range(len(edited))), alone).errors

    fitting = list(filter(clears, islice(_edits(played, events), _EDITS_TRIED)))
    if not fitting:
        return
    places = [record.place(start + edit.at, edit.key) for edit in fitting[:3]]
    first, *others = (
        f"{cell or f'line {line}'} {edit.advice}"
        for (line, cell), edit in zip(places, fitting, strict=False)
    )
    advice = f"the round is valid if {first}" + "".join(f", or if {other}" for other in others)
    problem.hint = f"{advice}; or the game is {problem.hint}" if problem.setting else advice
    # One correction clears the round, so its other errors follow from the same slip.
    for later in game.errors:
        if later.round == problem.round and later is not problem:
            problem.notes += [later.as_note(), *later.notes]
            game.problems.remove(later)


def _edits(played: PlayedRound, events: list[Event]) -> Iterator[Edit]:
    """Single corrections, the likeliest first."""
    yield from _other_cards(events)
    state = played.state
    assert state is not None
    plays = [at for at, event in enumerate(events) if _written(event).get("type") == "play"]
    tables = [play.table for play in state.plays] + [state.table]
    # Latest first: a slip most often shows at once.
    for at, table in reversed(list(zip(plays, tables, strict=False))):
        event = _written(events[at])
        if not isinstance(event.get("card"), str) or event["card"] not in CARD:
            continue
        was = event.get("take") or []
        for move in legal_moves(state.rules, CARD[event["card"]], table):
            if was is ONLY_CAPTURE or names(move.take) != sorted(was, key=_rank):
                mended = {**event, "take": names(move.take)}
                yield Edit(at, "take", mended, f"reads {move_text(mended)}, not {_text(event)}")


def _other_cards(events: list[Event]) -> Iterator[Edit]:
    """For each card that is doubled, unknown or out of its hand: the cards that are missing."""
    spots: list[tuple[int, str, str | None, list[str]]] = []
    for at, event in enumerate(map(_written, events)):
        hands = event.get("hands")
        spots += [
            (at, "hands", *hand) for hand in (hands.items() if isinstance(hands, dict) else ())
        ]
        if isinstance(event.get("table"), list):
            spots.append((at, "table", None, event["table"]))
        if "card" in event:
            spots.append((at, "card", None, [event["card"]]))
    spots = [spot for spot in spots if isinstance(spot[3], list)]
    for keys in (("table", "card"), ("table", "hands")):
        chosen = [spot for spot in spots if spot[1] in keys]
        counts = [str(card) for spot in chosen for card in spot[3]]
        missing = [card for card in NAMES if card not in counts]
        for at, key, owner, held in reversed(chosen):
            for place, card in enumerate(held):
                if str(card) in CARD and counts.count(card) == 1:
                    continue
                # A slip of the pen more often keeps the value or the suit.
                for other in sorted(missing, key=lambda name: -len(set(name) & set(str(card)))):
                    yield _swap(at, _written(events[at]), key, owner, place, other)


def _swap(at: int, event: Event, key: str, owner: str | None, place: int, card: str) -> Edit:
    if key == "card":
        return Edit(at, key, {**event, key: card}, f"has {card} in place of {event[key]}")
    held = list(event[key][owner] if owner else event[key])
    was, held[place] = held[place], card
    changed = {**event[key], owner: held} if owner else held
    return Edit(at, key, {**event, key: changed}, f"has {card} in place of {was}")


def _written(event: Event) -> Event:
    """The event itself, or what was written where only a card could not be read."""
    if event["type"] != FAULT:
        return event
    return event["written"] if event["code"] == "unknown-card" else {}


def _is_canonical(event: Event) -> bool:
    """An event that held two unknown cards is still unreadable after one edit."""
    take = {} if event.get("take") is not ONLY_CAPTURE else {"take": None}
    return bool(EVENT.validator.isinstance_python(event | take))


def _rank(card: object) -> int:
    return CARD.get(str(card), 0)


def _text(play: Event) -> str:
    if play.get("take") is ONLY_CAPTURE:
        return f"{play['card']}x"
    return move_text({**play, "take": [str(card) for card in play.get("take") or ()]})
