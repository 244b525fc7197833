"""`record` and `drill`, driven through a pseudo-terminal."""

import io
import signal
from pathlib import Path

import pexpect
import pytest

from scopa_logs import read
from scopa_logs.notation.moves import write_move
from tests.games import COMMAND, plays_of, simulated


def terminal(*arguments):
    return pexpect.spawn(COMMAND[0], [*COMMAND[1:], *arguments], encoding="utf-8", timeout=60)


def converse(child, *steps):
    for prompt, answer in steps:
        child.expect_exact(prompt)
        child.sendline(answer)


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


def test_drill_judges_explains_and_remembers(season, run, rows):
    leaks = run(
        "stats", "mistakes", "--table", "leaks", "--player", "Libeccio", "--format", "json"
    ).json
    costs = {
        leak["reason"]: sum(one["cost"] for one in leaks if one["reason"] == leak["reason"])
        for leak in leaks
    }
    (played, best), (_, second_best) = rows(
        f"""select played, best from decisions
        where player = 'Libeccio' and grade in ('mistake', 'blunder')
        and loss - 2 * loss_se >= 0.25 and reason = '{max(costs, key=costs.get)}'
        order by loss desc, game_id, round, ply limit 2"""
    )
    child = terminal("drill", "libeccio", "--count", "2")
    converse(child, ("Your move", "99"), ("bare number", played), (f"Best is {best}", second_best))
    child.expect_exact("Right")
    child.expect_exact("Solved 1 of 2")
    child.expect(pexpect.EOF)
    assert rows("select solved from _drills") == [(False,), (True,)]
