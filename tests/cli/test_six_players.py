"""Six at the table, and the sides that only results can have."""

import json
from pathlib import Path

import pytest

from tests.games import SIX, save, simulated
from tests.logs import save_csv

PAIRS = ["Anna & Dario", "Niccolò & Elena", "Carla & Fabio"]


def stored_sides(run, *lines):
    run("load", save_csv("a.csv", *lines))
    (game,) = run("games", "--format", "json").json
    return game["sides"], game["points"]


def results(*sides):
    numbers = range(1, len(sides) + 1)
    headings = [f"{word} {number}" for word in ("side", "points") for number in numbers]
    return ";".join(headings), ";".join([*sides, *map(str, (11, 7, 5, 4, 2, 0)[: len(sides)])])


@pytest.mark.parametrize(
    "sides", [SIX, SIX[:5], PAIRS, ["Anna & Carla & Elena", "Niccolò & Dario & Fabio"]]
)
def test_a_sheet_of_results_keeps_its_sides_and_the_league_ranks_them(run, sides):
    assert stored_sides(run, *results(*sides)) == (list(sides), [11, 7, 5, 4, 2, 0][: len(sides)])
    shown = run("stats", "league").out
    assert shown.index("Anna") < shown.index("Niccolò")


def test_partners_sit_opposite(run):
    run("load", save("a.jsonl", simulated("classic", 6)))
    assert run("games", "--format", "json").json[0]["sides"] == PAIRS


@pytest.mark.parametrize("rules", ["classic", "teams=false", "team_size=3"])
@pytest.mark.parametrize("suffix", ["scopa", "csv"])
def test_a_game_of_six_comes_back_from_every_format(run, rules, suffix):
    original = save("a.jsonl", simulated(f"{rules},rounds=2", 6))
    run("convert", original, "--output", f"a.{suffix}")
    plays = []
    for name in (original, f"a.{suffix}"):
        events = map(json.loads, run("convert", name, "--to", "jsonl", "--fill").out.splitlines())
        plays.append([(one["player"], one["card"]) for one in events if one["type"] == "play"])
    assert plays[0] == plays[1] and len(plays[0]) == 72


@pytest.mark.parametrize("rules", ["classic", "teams=false"])
def test_the_judge_grades_every_seat_and_the_pages_are_written(run, rows, rules):
    run("load", save("a.jsonl", simulated(f"{rules},rounds=2", 6)))
    run("analyze", "--effort", "quick")
    assert {player for (player,) in rows("select player from decisions")} == set(SIX)
    run("report", "--all", "--html", "site")
    assert "Fabio" in Path("site/index.html").read_text("utf-8")


def test_a_mirror_gives_each_of_six_bots_every_seat(run):
    bots = ",".join(["random"] * 6)
    flags = ["--players", ",".join(SIX), "--bots", bots, "--rules", "teams=false,rounds=1"]
    lines = run("simulate", *flags, "--mirror", "--games", 6).out.splitlines()
    orders = [one["players"] for one in map(json.loads, lines) if one["type"] == "game"]
    assert all(set(seat) == set(SIX) for seat in zip(*orders, strict=True))


@pytest.mark.parametrize(
    "command",
    [
        ["simulate", "--players", "A,B,C,D,E"],
        ["play", "--player-count", 5],
        ["hint", "--player-count", 5, "--hand", "1D", "--table", "2D"],
    ],
)
def test_five_cannot_be_dealt_the_usual_hands(run, command):
    assert "do not make whole deals" in " ".join(run(*command, code=2).err.split())
