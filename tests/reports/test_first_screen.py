"""The terminal says little first, in words, and suggests only flags that exist."""

import re

import pytest

from scopa_logs.reports.words.labels import HABIT_TITLES
from tests.games import result_only, save


@pytest.mark.parametrize("language", ["en", "it"])
def test_every_report_opens_with_one_screen(season, run, language):
    for player in ("Grecale", "Libeccio", "Maestrale", "Ostro", "Scirocco", "Tramontana"):
        ran = run("report", player, "--lang", language)
        assert len((ran.out + ran.err).splitlines()) <= 24, ran.out


def test_the_screen_has_the_figures_of_the_json(season, run):
    report = run("report", "Libeccio", "--format", "json").json
    screen = " ".join(run("report", "Libeccio").out.split())
    (record,) = report["rating"]
    assert f"{record['games']} games: {record['won']} won, {record['lost']} lost." in screen
    for label, table, column, spec in [
        ("scope made a round", "scope", "made_per_round", ".2f"),
        ("scope conceded a round", "scope", "conceded_per_round", ".2f"),
        ("primiera won", "primiera", "won_rate", ".0%"),
    ]:
        own, others = (format(row[column], spec) for row in report[table])
        assert f"{label} {own} {others}" in screen
    for rank, habit in enumerate(report["habits"], 1):
        assert f"{rank}. {habit['habit']} {habit['cost_per_round']:.2f}" in screen
    assert rank == 3


def test_full_begins_with_that_screen_and_ends_with_the_notes(season, run):
    first, full = (run("report", "Libeccio", *flags).out for flags in ([], ["--full"]))
    assert full.startswith(first.partition("Rates are for")[0])
    assert full.index("Opponents and partners") < full.index("Rates are for")


@pytest.mark.parametrize("command", [("report", "Libeccio", "--full"), ("stats", "mistakes")])
def test_habits_are_named_in_words(season, run, command):
    screen = run(*command).out
    assert "Leaks" in screen
    assert [code for code in HABIT_TITLES if "-" in code and code in screen] == []


def test_wins_are_counts_and_bars_have_a_label(run):
    scores = [[11, 3], [11, 4], [11, 5], [6, 11]]
    run("load", save("a.jsonl", *(result_only(score, ["Ada", "Ugo"]) for score in scores)))
    _, headings, _, ada, *_ = run("stats", "versus", "Ada", "Ugo").out.splitlines()
    assert ada.split()[:5] == ["Ada", "4", "3", "1", "75%"]
    assert headings[ada.index("█") :].strip() == "bar: share won"


@pytest.mark.parametrize(
    "line",
    [
        "report Ada",
        "report Ada --full",
        "report --all --html site",
        "stats players",
        "stats league",
        "stats mistakes --list",
        "games",
    ],
)
def test_no_remark_suggests_a_flag_that_its_command_lacks(run, load_once, monkeypatch, line):
    games = [result_only([11, 3], ["Ada", f"Ugo {number}"]) for number in range(60)]
    load_once(*games, result_only([16, 3], ["Ada", "Zeno"], rules="target=16"))
    monkeypatch.setenv("COLUMNS", "200")
    command, *arguments = line.split()
    ran = run(command, *arguments)
    known = set(re.findall(r"--[a-z-]+", run(command, "--help").out))
    if "--list" in arguments:
        known -= {"--by", "--table"}
    assert set(re.findall(r"--[a-z-]+", ran.out + ran.err)) <= known
    if "--full" in arguments:
        assert "21 more rows" in ran.out
