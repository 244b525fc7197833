"""`record`, driven through a pseudo-terminal."""

import io
import json
import re
import signal
from pathlib import Path

import pexpect
import pytest

from scopa_logs import read
from scopa_logs.notation.moves import write_move
from tests.games import opening, plays_of, save, simulated
from tests.terminal import converse, terminal


def test_record_asks_refuses_undoes_and_survives_a_kill():
    child = terminal("record", "t.jsonl")
    converse(
        child,
        ("Players", "Anna, Bruno"),
        ("Cards on the table", "5S 5C 3B"),
        ("opens with 3 cards", "5S 5C 3B re di denari"),
        ("Who deals? [Bruno]", ""),
        ("Anna plays", "5D"),
        ("Which, 1 to 2?", "2"),
        ("Anna takes 5S with 5D", "5S"),
        ("Impossible: 5S has already appeared", "3D"),
        ("Bruno takes 3B with 3D", "10C-"),
        ("Is that what happened?", "y"),
        ("Anna lays 10C", "2B"),
        ("Bruno lays 2B", "undo"),
        ("Took back 2B", "1B"),
    )
    child.expect_exact("Bruno lays 1B")
    child.kill(signal.SIGKILL)
    child.wait()
    with Path("t.jsonl").open("a") as file:
        file.write('{"type":"play","pla')
    child = terminal("record", "t.jsonl")
    converse(child, ("Resuming Anna v Bruno", "concede an"), ("Bruno won by concession", ""))
    child.expect(pexpect.EOF)
    (game,) = read("t.jsonl")
    assert plays_of(game.events()) == [("5D", ["5S"]), ("3D", ["3B"]), ("10C", []), ("1B", [])]
    assert ([problem.code for problem in game.problems], game.winners) == (
        ["missed-capture"],
        ("Bruno",),
    )


@pytest.mark.parametrize(("rules", "players"), [("classic", 2), ("scientifico", 4)])
def test_record_a_whole_game_with_an_undo_at_its_end(run, monkeypatch, rules, players):
    events, typed = simulated(rules, players), []
    for event in events:
        if event["type"] == "round":
            typed += [" ".join(event["table"]), ""]
        elif event["type"] == "play":
            typed.append(write_move(event["card"], event.get("take"), event.get("scopa", False)))
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join([*typed, "undo", typed[-1], "", ""])))
    run("record", "t.jsonl", "--players", ",".join(events[0]["players"]), "--rules", rules)
    (game,) = read("t.jsonl")
    assert game.events(fill=True)[1:] == events[1:]
    assert (game.problems, game.events()[-1]) == ([], events[-1])


@pytest.fixture
def record(run, monkeypatch):
    """Run `record t.jsonl` with these lines typed."""

    def record(typed, *flags, code=0):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        return run("record", "t.jsonl", *flags, code=code)

    return record


def written():
    return [json.loads(line) for line in Path("t.jsonl").read_text("utf-8").splitlines()]


DEALT = ["Anna, Bruno", "5S 5C 3B 10D", ""]
# Each prompt, the lines that lead to it, and what `undo` says there.
PROMPTS = [
    ("Players, in order of play", [], "There is nothing to take back."),
    ("Cards on the table", DEALT[:1], "There is nothing to take back."),
    ("Who deals?", DEALT[:2], "Not recorded."),
    ("Anna plays", DEALT, "Took back the round."),
    ("Which, 1 to 2?", [*DEALT, "5D"], "Not recorded."),
    ("Is that what happened?", [*DEALT, "5D-"], "Not recorded."),
    ("Anna's hand", [*DEALT, "hint"], "Not recorded."),
    ("or Enter to leave it out", DEALT, "Took back the round."),
    ("Who wins?", ["Anna, Bruno, Carla", "concede Anna"], "Not recorded."),
    ("Enter to finish", [*DEALT, "concede Anna"], "Took back the result."),
]


@pytest.mark.parametrize(("prompt", "before", "undone"), PROMPTS)
def test_help_undo_and_quit_work_at_every_prompt_of_record(record, prompt, before, undone):
    flags = ["--me", "Anna"] if "leave it out" in prompt else []
    shown = record([*before, "HELP", "quit", "never read"], *flags).out
    asked, helped = shown.split(" HELP\n")
    assert prompt in asked.splitlines()[-1]
    assert prompt in helped.split("the same command resumes\n")[1]
    assert "never read" not in shown
    assert f" undo\n{undone}\n" in record([*before, "undo"], "--new", *flags).out


def test_a_players_initial_is_no_command_where_a_name_is_asked_for(record):
    record(["Ugo, Quinto", "5S 5C 3B 10D", "u", "undo", "5S 5C 3B 10D", "q"])
    assert [event["dealer"] for event in written()[1:]] == ["Quinto"]


def test_record_asks_for_ones_own_hand_at_each_deal(record):
    first_deal = ["7D 1C", "7D 1C 5S", "7D 1C 9S", "2B", "9S", "4S", "7D", "6B", "1C", "2C"]
    shown = record([*DEALT, *first_deal, "", "help"], "--me", "an").out
    assert "Anna must hold 3 cards now, not 2." in shown
    assert "Impossible: 5S has already appeared" in shown
    assert re.search("plays: 2B\nImpossible", shown)
    # Three times for the first deal, and once for the second, where it was left out.
    assert shown.count("Anna's hand, or Enter to leave it out") == 4
    deals = [event["hands"] for event in written() if event["type"] == "deal"]
    assert deals == [{"Anna": ["1C", "7D", "9S"]}]


def test_a_hand_given_late_goes_before_its_deal_and_can_be_corrected_and_undone(record):
    save("t.jsonl", opening("5S 5C 3B 10D", "9S", "4S"))
    before = Path("t.jsonl").read_bytes()
    record(["hand 7D 1C", "hand 7D 2C", "undo", "undo"])
    assert Path("t.jsonl").read_bytes() == before
    record(["hand 7D 1C", "hand 9S 7D 2C", "hand nic: 6B 6C"])
    assert [event.get("hands") or event["card"] for event in written()[2:]] == [
        {"Anna": ["2C", "7D", "9S"]},
        {"Niccolò": ["4S", "6C", "6B"]},
        "9S",
        "4S",
    ]


@pytest.mark.parametrize("word", ["hint", "more"])
def test_record_gives_a_hint_once_it_has_the_hand(record, word):
    shown = record(["Anna, Bruno", word, "4B 1S 1C 1B", "", word, "7D 9C 10C"]).out
    assert "No round is under way" in shown
    assert re.search(r"^7Dx1C\+1S\+1B\+4B .* best", shown, re.MULTILINE)


def test_me_must_be_a_player(record):
    refused = record([], "--players", "Anna,Bruno", "--me", "Carla", code=2)
    assert ('--me "Carla" names no one player' in refused.err, Path("t.jsonl").exists()) == (
        True,
        False,
    )


def test_a_resumed_game_says_which_flags_it_does_not_follow(run, monkeypatch):
    def record(*flags):
        monkeypatch.setattr("sys.stdin", io.StringIO("7\nquit\n"))
        return run("record", "t.jsonl", "--players", "Anna,Bruno", *flags).out

    assert "7 lacks its suit" in record("--rules", "target=21", "--date", "2025-03-14")
    assert "keeps" not in record("--rules", "classic,target=21", "--date", "14/3/2025")
    out = record("--rules", "escoba", "--date", "2025-03-14", "--event", "Cup")
    assert re.findall(r"keeps its own (\w+)", out) == ["rules", "event"]
