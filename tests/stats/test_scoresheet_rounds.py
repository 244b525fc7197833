"""A game kept on a scoresheet gives the figures of its plays, wherever they need none."""

import pytest

from scopa_logs import open_archive
from tests.games import NAMES, save, simulated
from tests.scoresheets import as_scoresheet, evening, score, sheet

GAMES = [
    simulated(rules, players, seed, id=f"g{players}-{seed}")
    for rules, players in (("napola=true", 2), ("classic", 3), ("scopone", 4))
    for seed in range(4)
]
OTHER_GAMES = [simulated(seed=seed, id=f"other{seed}") for seed in range(10, 13)]
WITHOUT_PLAYS = [("scopa", "rates"), ("scopa", "counts"), ("scopa", "wins"), ("points", "sources")]
BY_SEAT = [("scopa", "seats"), ("points", "dealer")]
NEED_PLAYS = [
    ("scopa", "deals"),
    ("scopa", "cards"),
    ("primiera", "sevens"),
    ("primiera", "deciders"),
    ("mistakes", "rates"),
]


@pytest.fixture(scope="module")
def archives(tmp_path_factory):
    """Each holds OTHER_GAMES with their plays, and GAMES as its name says."""
    folder = tmp_path_factory.mktemp("scoresheets")
    contents = {
        "played": GAMES,
        "paper": [as_scoresheet(events) for events in GAMES],
        "paper with dealers": [as_scoresheet(events, dealers=True) for events in GAMES],
        "absent": [],
    }
    archives = {}
    for name, games in contents.items():
        archives[name] = open_archive(folder / f"{name}.duckdb", create=True)
        archives[name].load(save(folder / f"{name}.jsonl", *games, *OTHER_GAMES))
    return archives


@pytest.mark.parametrize(
    ("tables", "one", "other"),
    [
        (WITHOUT_PLAYS, "paper", "played"),
        (BY_SEAT, "paper with dealers", "played"),
        (BY_SEAT + NEED_PLAYS, "paper", "absent"),
    ],
)
def test_the_same_figures(archives, tables, one, other):
    for topic, table in tables:
        found, due = (archives[name].stats(topic, table=table).to_dicts() for name in (one, other))
        assert found == due != [], table


def test_the_primiera_keeps_two_totals(archives):
    paper, played, absent = (
        archives[name].stats("primiera", player="Anna").filter(variant="Scopa, 2 players")
        for name in ("paper", "played", "absent")
    )
    of_all = ["rounds", "won", "won_rate"]
    of_plays = ["rounds_with_plays", "forfeited_rate", "score_per_round", "margin_high"]
    assert paper[of_all].equals(played[of_all])
    assert paper[of_plays].equals(absent[of_plays])


def test_a_worked_scoresheet(run):
    run("load", save("a.jsonl", evening()))
    (scope,) = run("stats", "scopa", "--player", "Gino", "--format", "json").json
    assert (scope["rounds"], scope["made"], scope["conceded"]) == (9, 1, 3)
    (primiera,) = run("stats", "primiera", "--player", "Gino", "--format", "json").json
    assert (primiera["rounds"], primiera["won"], primiera["tied"]) == (9, 4, 1)
    assert primiera["forfeited_rate"] is primiera["score_per_round"] is None
    versus = run("stats", "versus", "Gino", "Lina", "--table", "points", "--format", "json").json
    assert [row["points"] for row in versus] == [21, 19]
    assert "9 rounds that name no dealer" in run("stats", "points", "--by", "seat").err


def test_scoresheets_weigh_in_the_kind_of_game_most_played(run):
    paper = sheet(*[score("settebello", "", "")] * 3, players=NAMES[:3])
    run("load", save("a.jsonl", paper, simulated("rounds=1")))
    assert run("report", "Anna", "--format", "json").json["variant"] == "Scopa, 3 players"
