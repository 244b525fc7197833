"""Six at the table, and the sides that only results can have."""

import io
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


TRIOS = ["Anna & Carla & Elena", "Niccolò & Dario & Fabio"]


def typed(*lines):
    Path("a.scopa").write_text("\n".join(lines), "utf-8")
    return "a.scopa"


@pytest.mark.parametrize(
    ("sides", "rules"),
    [(TRIOS, "classic"), (PAIRS, "family"), (["Anna & Carla", "Niccolò & Dario"], "family")],
)
def test_names_that_are_typed_as_teams_play_as_those_teams(run, sides, rules):
    run("load", typed(f"Players: {', '.join(sides)}", f"Rules: {rules}", "Winner: Anna"))
    assert run("games", "--format", "json").json[0]["sides"] == sides
    flags = ["--players", ", ".join(sides), "--rules", f"{rules},rounds=1"]
    run("simulate", *flags, "--output", "b.jsonl")
    assert run("games", "--from", "b.jsonl", "--format", "json").json[0]["sides"] == sides


def test_teams_that_contradict_the_rules_are_refused(run):
    name = typed(f"Players: {', '.join(PAIRS)}", "Rules: team_size=3", "Winner: Anna")
    assert "teams of 2, but the rules have team_size=3" in run("validate", name, code=1).out


def test_record_seats_trios_and_refuses_five(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))
    assert " v ".join(TRIOS) in run("record", "a.jsonl", "--players", ",".join(TRIOS)).out
    assert "hand_size=4" in run("record", "b.jsonl", "--players", "A,B,C,D,E", code=2).err
    assert not Path("b.jsonl").exists()


@pytest.mark.parametrize("joined", ["{}, {}, {}", "{} e {} ed {}", "{}/{}/{}"])
def test_trios_in_a_sheet_however_they_are_joined(run, joined):
    cells = [joined.format(*trio.split(" & ")) for trio in TRIOS]
    assert stored_sides(run, *results(*cells))[0] == TRIOS


def test_a_list_that_may_be_a_pair_or_a_trio_is_refused(run):
    name = save_csv("a.csv", *results("Anna, Carla e Elena", "Bruno, Dario e Fabio"))
    assert "may be two names or three" in run("validate", name, code=1).out


@pytest.mark.parametrize(
    "row", ["A;B;riposa;11;3;", "A;assente;B;11;0;3", "A;;B;11;;3", "-;A;B;-;11;3"]
)
def test_the_sides_with_scores_played_whoever_sat_out(run, row):
    headings, _ = results("A", "B", "C")
    assert stored_sides(run, headings, row) == (["A", "B"], [11, 3])


def test_versus_takes_trios(run):
    others = ["Anna & Carla & Dario", "Niccolò & Elena & Fabio"]
    run("load", save_csv("a.csv", *results(*TRIOS), results(*others)[1]))
    (row, *_) = run("stats", "versus", *TRIOS, "--format", "json").json
    assert (row["player"], row["games"], row["won"]) == (TRIOS[0], 1, 1)


def test_six_columns_of_names_and_one_score_are_two_trios(run):
    headings = "Player A1;Player A2;Player A3;Player B1;Player B2;Player B3;Score"
    assert stored_sides(run, headings, "A;B;C;D;E;F;11-5") == (["A & B & C", "D & E & F"], [11, 5])
