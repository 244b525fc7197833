"""Grades: exact where the game is, and fair everywhere."""

import re
import shutil
from pathlib import Path

import pytest

from scopa_logs.analysis import executors
from scopa_logs.analysis.grading import grade_game
from scopa_logs.analysis.judge import Judge
from scopa_logs.analysis.scale import EFFORTS, grade_of
from scopa_logs.notation.record import Record
from scopa_logs.notation.rules_text import rules_for
from scopa_logs.replay.referee import replay
from scopa_logs.reports.words.reasons import explained
from scopa_logs.store import grades
from tests import naive
from tests.games import RULE_SETS, opening, result_only, save, simulated, without

QUICK, STANDARD = Judge(EFFORTS["quick"]), Judge(EFFORTS["standard"])


def graded(events, judge=QUICK):
    game = replay(Record.of_events(events))
    return [explained(decision) for decision in grade_game(game, judge).decisions]


def loss_by_minimax(rules, plays, index):
    """The loss of one of a two-player round's `plays`, by the tests' own rules."""
    play = plays[index]
    side = play["side"]
    hands = [set(), set()]
    hands[side] = play["hand"]
    if index + 1 < len(plays):
        hands[1 - side] = plays[index + 1]["hand"]
    position = (rules, side, hands, play["table"], play["piles"], play["scope"], play["taker"])
    made = (play["card"], play["take"])
    return naive.best_margin(*position) - naive.best_margin(*position, only=made)


@pytest.mark.parametrize(
    "rules", [spec for spec, players in RULE_SETS if players == 2 and "hand_size" not in spec]
)
def test_the_last_deal_is_exact(rules):
    for seed in range(3):
        events, settled = simulated(rules, seed=seed), rules_for(rules, 2)
        rounds = naive.rounds(settled, events)
        decisions = graded(events)
        assert any(decision.exact for decision in decisions)
        for decision in decisions:
            assert decision.exact == (decision.ply > 30)
            if decision.exact:
                plays = rounds[decision.round - 1]["plays"]
                loss = loss_by_minimax(settled, plays, decision.ply - 1)
                assert (decision.loss, decision.loss_se, sum(decision.parts)) == (loss, 0, loss)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_cards_that_the_mover_had_not_seen_change_no_grade(players):
    full = simulated("rounds=1", players, seed=7)
    deals = [index for index, event in enumerate(full) if event["type"] == "deal"]
    # The record up to the second deal's first play, whose mover has seen only her own hand.
    short = full[: deals[1] + 2]
    mover, hands = short[-1]["player"], short[-2]["hands"]
    other_cards = [
        *short[:-2],
        {"type": "deal", "hands": full[deals[2]]["hands"] | {mover: hands[mover]}},
        short[-1],
    ]
    no_cards = [
        *without(short[:-2], "deal"),
        {"type": "deal", "hands": {mover: hands[mover]}},
        short[-1],
    ]

    def verdicts(events):
        return [decision._replace(punished=None) for decision in graded(events, STANDARD)]

    expected = verdicts(short)
    assert expected[-1].ply == 3 * players + 1
    assert verdicts(other_cards) == expected
    assert verdicts(no_cards) == expected
    assert verdicts(full)[: len(expected)] == expected


@pytest.mark.parametrize("rules", ["scopone", "scientifico"])
def test_the_other_hands_change_no_grade_at_scopone(rules):
    full = simulated(f"{rules},rounds=1", 4, seed=7, bot="greedy")
    deal = next(index for index, event in enumerate(full) if event["type"] == "deal")
    hands = full[deal]["hands"]
    leader = next(iter(hands))
    # Three turns each, with only the leader's hand recorded.
    short = [*full[:deal], {"type": "deal", "hands": {leader: hands[leader]}}]
    short += full[deal + 1 : deal + 13]

    def verdicts(events):
        own = [decision for decision in graded(events) if decision.ply in (1, 5, 9)]
        return [decision._replace(punished=None) for decision in own]

    assert len(verdicts(short)) == 3
    assert verdicts(short) == verdicts(full)


@pytest.mark.parametrize(
    ("loss", "error", "grade"),
    [
        (0.24, 0.2, "good"),
        (0.25, 0.1, "inaccuracy"),
        (0.5, 0.1, "mistake"),
        (1, 0, "blunder"),
        (0.6, 0.3, "unclear"),
    ],
)
def test_the_scale(loss, error, grade):
    assert grade_of(loss, error) == grade


def test_analyze_does_only_what_is_missing_and_says_what_it_skipped(run, rows, monkeypatch):
    breach = opening("7C 3S 4B 10D", "7Sx3S+4B", "2C")
    run("load", save("a.jsonl", simulated("rounds=1", id="g"), result_only([11, 7]), breach))
    out = run("analyze", "--effort", "quick").out
    for words in (
        "in 2 games",
        "1 game with only scores",
        "1 play that broke a rule",
        "1 play that came from a hand",
    ):
        assert words in out
    choices = sum(
        len(list(naive.moves(rules_for("classic", 2), p["hand"], p["table"]))) > 1
        for p in naive.rounds(rules_for("classic", 2), simulated("rounds=1"))[0]["plays"]
    )
    assert rows("select count(*), any_value(effort) from decisions") == [(choices, "quick")]
    assert "2 games already graded" in run("analyze", "--effort", "quick").out
    assert "in 2 games" in run("analyze").out
    assert "in 0 games" in run("analyze", "--effort", "quick").out
    monkeypatch.setattr(grades, "EVALUATOR", 99)
    assert "in 2 games" in run("analyze", "--effort", "quick").out
    assert rows("select count(*), any_value(evaluator) from decisions") == [(choices, 99)]


def test_grades_do_not_depend_on_the_cores_but_on_the_seed(run, rows):
    run("load", save("a.jsonl", *(simulated(*rule_set) for rule_set in RULE_SETS)))

    def decisions(db, *options):
        shutil.copy("scopa.duckdb", db)
        run("analyze", "--effort", "quick", "--db", db, *options)
        return rows("from decisions order by all", "--db", db)

    assert decisions("one.duckdb", "--jobs", 1) == decisions("three.duckdb", "--jobs", 3) != []
    # A few games are enough to show a difference.
    seed_0 = decisions("0.duckdb", "--preset", "boxed", "--player-count", 2)
    assert seed_0 != decisions("1.duckdb", "--preset", "boxed", "--player-count", 2, "--seed", 1)


def test_processes_give_the_grades_that_threads_give(run, rows, monkeypatch):
    run("load", save("a.jsonl", simulated(), simulated("scientifico,rounds=1", 4)))
    shutil.copy("scopa.duckdb", "threads.duckdb")
    run("analyze", "--effort", "quick", "--db", "threads.duckdb")
    monkeypatch.setattr(executors, "_PROCESSES_FROM_GAMES", 2)
    monkeypatch.delattr(executors, "on_threads")
    run("analyze", "--effort", "quick", "--jobs", 2)
    query = "from decisions order by all"
    assert rows(query) == rows(query, "--db", "threads.duckdb") != []


def test_hint_ranks_the_moves_from_the_movers_hand_alone(run):
    save(
        "a.jsonl", opening("1C 2S 3B 4C", hands=["10S 9C 8B"]), opening("1C 2S 3B 4D"), simulated()
    )
    ran = run("hint", "a.jsonl", "--format", "json")
    assert (ran.json[0]["player"], ran.json[0]["card"], len(ran.json[0]["take"])) == (
        "Anna",
        "10S",
        4,
    )
    values = [row["value"] for row in ran.json]
    assert (len(values), values) == (3, sorted(values, reverse=True))
    assert "hand of Anna is not recorded" in ran.err
    assert "no unfinished game" in run("hint", save("b.jsonl", simulated()), code=2).err


def test_review_grades_on_demand_and_keeps_the_grades(run, rows):
    run("load", save("a.jsonl", simulated(id="g")))
    review = run("review", "g", "--format", "json").json
    assert (
        review
        == run("review", "--from", "a.jsonl", "--format", "json").json
        == run("review", "g", "--format", "json").json
    )
    assert rows("select count(*) from decisions") == [(len(review["decisions"]),)]
    first, second = review["sides"]
    assert first["skill"] == pytest.approx(second["points_lost"] - first["points_lost"])
    assert first["skill"] + first["luck"] == pytest.approx(first["points"] - second["points"])
    worst = max(review["decisions"], key=lambda decision: decision["loss"])
    assert (
        f"{worst['played']}; {worst['best']} is better by {worst['loss']:.2f}"
        in run("review", "g").out
    )


def test_review_lists_one_players_moves_in_every_output(run):
    save("a.jsonl", simulated(seed=1))
    flags = ("a.jsonl", "--effort", "quick", "--player", "Anna", "--html", "a.html")
    review = run("review", *flags, "--format", "json").json
    assert {row["player"] for row in review["decisions"] + review["turning_points"]} == {"Anna"}
    assert len(review["sides"]) == 2
    flagged = re.findall(r"<h3>(\w+)</h3><p class=.note score", Path("a.html").read_text("utf-8"))
    assert set(flagged) == {"Anna"}


def test_a_review_says_when_the_judge_is_untested(run):
    for rules, is_said in [("hand_size=6,rounds=1", True), ("rounds=1", False)]:
        out = run("review", save("a.jsonl", simulated(rules)), "--effort", "quick").out
        assert ("has not been tested under these rules" in out) is is_said
