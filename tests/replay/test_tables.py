"""The tables that a log shows beside its plays."""

import pytest

from scopa_logs.game.cards import cards
from scopa_logs.notation.record import Capture, Record, Shown
from scopa_logs.replay.diagnosis.hints import diagnose
from scopa_logs.replay.referee import replay
from tests.games import errors_of, opening, plays_of, simulated, without

# Worked by hand. The plays stand on lines 3 to 7.
MOVES = ("7Dx4B+3S", "8C", "9Sx9C", "5B", "2Bx2D")
TABLES = ("4B 3S 9C 2D", "9C 2D", "9C 2D 8C", "2D 8C", "2D 8C 5B", "8C 5B")
BEFORE, AFTER = TABLES[:-1], TABLES[1:]


def replayed(events, before=(), after=(), gives_capture=False):
    if gives_capture:
        events = [{key: event[key] for key in event if key != "take"} for event in events]
    record = Record.of_events(events)
    for index, play in enumerate(record.plays()):
        play.shown = Shown(
            cards(before[index]) if before else None, cards(after[index]) if after else None
        )
        play.capture = Capture.FROM_TABLE if gives_capture else Capture.LISTED
    game = replay(record)
    diagnose(game)
    return game


def changed(written, **by_index):
    return [by_index.get(f"at{index}", old) for index, old in enumerate(written)]


def tables_of(events, sweeps=False):
    """The tables before and after each play, as an app would log them."""
    before, after = [], []
    for event in events:
        if event["type"] == "round":
            table = set(event.get("table", []))
        elif event["type"] == "play":
            before.append(table)
            take = event.get("take")
            table = table - set(take) if take else table | {event["card"]}
            after.append(table)
    if sweeps:
        after[-1] = set()
    return before, after


def test_right_tables_are_no_error():
    assert replayed(opening(TABLES[0], *MOVES), BEFORE, AFTER).errors == []


@pytest.mark.parametrize(
    ("shown", "words"),
    [
        ("9C 2D 8C 6S", "shows 6S, which the replay lacks"),
        ("9C 2D", "lacks 8C"),
        ("9C 2D 8S", "shows 8S in place of 8C"),
    ],
)
def test_a_wrong_table_names_its_cards(shown, words):
    events = opening(TABLES[0], *MOVES)
    game = replayed(events, changed(BEFORE, at2=shown))
    (error,) = game.errors
    assert (game.status, error.code, error.line, error.ply) == ("irregular", "wrong-table", 5, 3)
    assert error.message == f"the table before this play {words}"
    assert (error.player, error.table) == ("Anna", ["2D", "8C", "9C"])
    (error,) = replayed(events, after=changed(AFTER, at1=shown)).errors
    assert (error.line, error.ply, error.player) == (4, 2, "Niccolò")
    assert error.message == f"the table after this play {words}"


def test_later_wrong_tables_are_notes_and_a_lasting_difference_is_named_once():
    before = changed(BEFORE, at2="9C 2D 8S", at3="2D 8S", at4="2D")
    (error,) = replayed(opening(TABLES[0], *MOVES), before).errors
    assert error.notes == ["line 7: the table before this play lacks 5B 8C (wrong-table)"]


def test_a_table_that_follows_from_an_illegal_move_is_a_note_on_it():
    game = replayed(opening(TABLES[0], *changed(MOVES, at2="9S")), BEFORE, AFTER)
    assert errors_of(game) == [(5, "missed-capture")]
    assert "lacks 9C 9S" in game.errors[0].notes[0]
    assert game.errors[0].hint == "the round is valid if line 5 reads 9Sx9C, not 9S"


def test_the_capture_is_what_the_table_after_lacks():
    events = opening(TABLES[0], *MOVES)
    game = replayed(events, after=AFTER, gives_capture=True)
    assert (game.errors, plays_of(game.events)) == ([], plays_of(events))


def test_a_card_left_out_of_a_table_is_no_capture_by_a_card_that_lies_there():
    after = changed(AFTER, at1="9C 8C")
    game = replayed(opening(TABLES[0], *MOVES), after=after, gives_capture=True)
    assert errors_of(game) == [(4, "wrong-table")]


def test_an_illegal_capture_that_the_tables_show_is_one_error():
    after = changed(AFTER, at2="8C")
    (error,) = replayed(opening(TABLES[0], *MOVES), after=after, gives_capture=True).errors
    assert error.message == "Anna's 9S takes 2D+9C, worth 11, not 9"
    assert error.hint == "the round is valid if line 5 reads 9Sx9C, not 9Sx2D+9C"


@pytest.mark.parametrize("gives_capture", [False, True])
@pytest.mark.parametrize(("rules", "players"), [("classic", 2), ("scientifico", 4), ("boxed", 3)])
def test_the_leftovers_may_be_swept_from_the_last_table(rules, players, gives_capture):
    for seed in range(8):
        # The score is a claim, so the piles are checked too.
        events = simulated(f"{rules},rounds=1", players, seed)
        game = replayed(events, *tables_of(events, sweeps=True), gives_capture)
        assert game.problems == []


@pytest.mark.parametrize("first", ["", "1C 2C 5S 7B"])
def test_an_opening_fifteen_may_be_shown_or_not(first):
    events = opening("1C 2C 5S 7B", "3D", "4D", rules="escoba")
    assert replayed(events, [first, "3D"], ["3D", "3D 4D"], gives_capture=True).errors == []


def test_tables_after_the_plays_given_as_before_get_a_hint():
    events = simulated("rounds=1", seed=3)
    _, after = tables_of(events)
    assert "`table after`" in replayed(events, before=after).errors[0].hint
    # A reader takes the first row's table for the opening one.
    events[1]["table"] = sorted(after[0])
    assert "`table after`" in replayed(events, before=after).errors[0].hint
    assert replayed(opening(TABLES[0], *MOVES), changed(BEFORE, at2="2D")).errors[0].hint is None


def test_a_mistyped_card_is_traced_where_the_tables_give_the_captures():
    events = without(simulated("rounds=1", seed=2), "deal")
    before, after = tables_of(events)
    line = next(at for at, event in enumerate(events, 1) if at > 20 and "take" in event)
    meant, doubled = events[line - 1]["card"], events[1]["table"][0]
    events[line - 1]["card"] = doubled
    (error,) = replayed(events, before, after, gives_capture=True).errors
    assert f"line {line} has {meant} in place of {doubled}" in error.hint
