"""A game from `play` is its player's own affair."""

import io
from pathlib import Path

import pytest

from tests.games import save, simulated
from tests.sheets import EVENING, sheet

META = {"play": {"seed": 1, "bots": ["greedy"]}}


def practice(player, seed=1):
    return simulated(players=(player, "Greedy bot"), seed=seed, event="Practice", meta=META)


def table(run, topic, *filters):
    return run("stats", topic, *filters, "--format", "json").json


@pytest.fixture
def club(run):
    run("load", sheet("r.csv", *EVENING))


@pytest.mark.parametrize("topic", ["league", "players"])
def test_it_changes_neither_the_league_nor_the_ratings(run, club, topic):
    before = table(run, topic)
    run("load", save("p.jsonl", practice("Gino")))
    assert table(run, topic) == before
    asked_for = str(table(run, topic, "--event", "Practice"))
    assert "Greedy bot" in asked_for
    assert "Rosa" not in asked_for


def test_a_clubs_own_event_of_that_name_counts(run):
    run("load", sheet("r.csv", "Gino Rosa 11 7 Practice", more="event"))
    assert [row["player"] for row in table(run, "players")] == ["Gino", "Rosa"]


def test_the_sites_index_leaves_it_out(run, club):
    run("load", save("p.jsonl", practice("Gino"), practice("Zeno", seed=2)))
    run("analyze", "--effort", "quick")
    run("report", "--all", "--html", "site")
    index = Path("site/index.html").read_text("utf-8")
    assert "Gino" in index
    assert [word for word in ("Greedy bot", "Zeno", "Practice") if word in index] == []
    (page,) = Path("site").glob("player-gino-*")
    assert "Greedy bot" in page.read_text("utf-8")


def test_the_players_report_and_drills_use_it(run, monkeypatch):
    run("load", save("p.jsonl", practice("Zeno")))
    run("analyze", "--effort", "quick")
    assert run("report", "Zeno", "--format", "json").json["game_count"] == 1
    assert "With 4 graded rounds" in run("report", "Zeno", "--full").out
    run("report", "Zeno", "--html", "site")
    assert "--event Practice" in run("stats", "league").err
    monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))
    assert "Your move" in run("drill", "Zeno").out
