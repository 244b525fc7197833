"""`simulate` with a user's own bots, and with the same cards in every seating."""

import json
import subprocess
import sys
from itertools import permutations
from pathlib import Path

import pytest

from scopa_logs import ScopaError, simulate
from tests.games import after

MINE = """
print("loading")

def First(position):
    print("thinking")
    return position.legal_moves[0]

last = lambda position: str(position.legal_moves[-1])

def late(position):
    if any(position.totals) and position.plays_left < 32:
        return 1 / 0
    return position.legal_moves[0]

def leaves(position):
    raise SystemExit(0)

number = 7
"""
SPAWNING = "from scopa_logs.support import parallel; parallel._is_safe_to_fork = lambda: False"


@pytest.fixture(autouse=True)
def own_modules(scratch_folder, monkeypatch):
    Path("mine.py").write_text(MINE)
    Path("needy.py").write_text("import a_missing_library")
    Path("garbled.py").write_text("def play(:")
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("mine", None)


def games_in(text):
    games = []
    for event in map(json.loads, text.splitlines()):
        if event["type"] == "game":
            games.append([])
        games[-1].append(event)
    return games


def cards_by_round(events):
    """The table, and then each hand in the order of dealing."""
    rounds = []
    for event in events:
        if event["type"] == "round":
            rounds.append([event["table"]])
        elif event["type"] == "deal":
            rounds[-1] += event["hands"].values()
    return rounds


def test_a_function_in_the_working_folder_plays_as_it_does_in_python(run):
    ran = run("simulate", "--bots", "mine:First,GREEDY")
    (events,) = games_in(ran.out)
    assert events[0]["players"] == ["mine:First", "greedy"]
    assert ran.err.startswith("loading\nthinking\n")
    (named,) = simulate("mine:First", "greedy")
    (called,) = simulate(lambda seen: seen.legal_moves[0], "greedy", players=named.players)
    assert events[0]["id"] == named.id
    assert events[1:] == named.events()[1:] == called.events()[1:]


def test_spawned_workers_find_the_bot_and_tell_its_errors(run):
    def spawned(*arguments):
        # -P keeps the working folder off the path, as it is for the installed command.
        python, *code = after(SPAWNING)
        command = [python, "-P", *code, *arguments, "--jobs", "2"]
        return subprocess.run(command, capture_output=True, text=True)

    arguments = ["simulate", "--bots", "mine:First,mine:last", "--mirror", "--games", "4"]
    assert spawned(*arguments).stdout == run(*arguments, "--jobs", "1").out
    failed = spawned("simulate", "--bots", "mine:late,greedy", "--games", "2")
    assert (failed.returncode, "in game 1, round 2, play 6: Zero" in failed.stderr) == (2, True)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("mien:First", 'no module "mien"'),
        ("mine.py:First", 'no module "mine.py"'),
        ("bots/mine.py:First", "is not module:function"),
        ("mine:", "is not module:function"),
        ("mine:first", 'mine.py has no function "first"'),
        ("mine:number", 'mine.py has no function "number"'),
        ("needy:play", "cannot be imported: ModuleNotFoundError: No module named 'a_missing_"),
        ("garbled:play", "(garbled.py, line 1)"),
        ("mine:late", "mine:late errs in game 1, round 2, play 6: ZeroDivisionError"),
        ("mine:late", "mine.py:12)"),
        ("mine:leaves", "errs in game 1, round 1, play 1: SystemExit"),
    ],
)
def test_a_bot_that_cannot_play_says_why_and_leaves_no_file(run, bot, cause):
    assert cause in run("simulate", "--bots", f"{bot},greedy", "-o", "out.jsonl", code=2).err
    assert not Path("out.jsonl").exists()


def test_an_illegal_move_is_told_with_its_place_and_the_legal_moves():
    seen = []

    def tiring(position):
        seen.append(position)
        # It has 18 plays a round, and so this is its third in the fourth round.
        return position.unseen[0] if len(seen) == 57 else position.legal_moves[0]

    with pytest.raises(ScopaError) as raised:
        list(simulate("greedy", tiring, rules="rounds=2", games=2, mirror=True))
    message, last = str(raised.value), seen[-1]
    # It leads the first round of game 2, and so plays second in the next.
    assert f"tiring errs in game 2, round 2, play 6: {last.unseen[0]} is not legal" in message
    assert message.endswith(f"the legal moves are {', '.join(map(str, last.legal_moves))}")


def test_a_callables_own_exception_reaches_its_caller():
    with pytest.raises(ZeroDivisionError):
        list(simulate(lambda position: 1 / 0, "greedy"))


def test_mirrored_games_are_those_of_the_bots_in_both_orders(run):
    def games(bots, *more):
        return games_in(run("simulate", "--bots", bots, "--seed", 5, *more).out)

    mirrored = games("random,greedy", "--mirror", "--games", 6)
    assert mirrored[::2] == games("random,greedy", "--games", 3)
    assert mirrored[1::2] == games("greedy,random", "--games", 3)
    in_python = simulate("random", "greedy", games=6, seed=5, mirror=True)
    assert [game.id for game in in_python] == [events[0]["id"] for events in mirrored]


@pytest.mark.parametrize(
    ("rules", "seatings"),
    [
        ("classic", ["AB", "BA"]),
        ("scopone", ["ABCD", "BADC"]),
        ("classic", ["".join(order) for order in permutations("ABC")]),
        ("teams=false,rounds=1", ["".join(order) for order in permutations("ABCD")]),
    ],
)
def test_every_seating_gets_the_same_cards_for_as_long_as_it_lasts(run, rules, seatings):
    players = ",".join(seatings[0])
    games = games_in(run("simulate", "--mirror", "--rules", rules, "--players", players).out)
    assert ["".join(events[0]["players"]) for events in games] == seatings
    assert len({events[0]["id"] for events in games}) == len(seatings)
    for cards in zip(*map(cards_by_round, games), strict=False):
        assert cards == (cards[0],) * len(seatings)


def test_an_own_bot_moves_with_its_name():
    turns = []

    def noting(position):
        turns.append(position.turn)
        return position.legal_moves[0]

    for game in simulate(noting, "greedy", "random", rules="rounds=1", mirror=True):
        assert set(turns) == {game.players.index("noting")}
        turns.clear()


def test_mirror_takes_only_whole_sets_of_games(run):
    error = run("simulate", "--mirror", "--players", "A,B,C", "--games", 100, code=2).err
    assert "--games must be a multiple of 6, such as 102" in error
