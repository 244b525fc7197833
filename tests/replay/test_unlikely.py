"""The warning on scores that the rules make implausible."""

import pytest

from scopa_logs import replay_events, validate
from scopa_logs.game.rules import Rules
from scopa_logs.replay.warnings import doubt_of_result
from scopa_logs.support.language import speaking
from tests.games import NAMES, RULE_SETS, SAMPLES, result_only, simulated
from tests.scoresheets import score, sheet


def warnings_of(events):
    return [one for one in replay_events(events).problems if one.code == "unlikely-score"]


def bare(*points):
    return {"type": "score", "points": dict(zip(NAMES, points, strict=False))}


@pytest.mark.parametrize(
    ("rules", "totals"),
    [
        *(("classic", totals) for totals in ([11, 5], [0, 11], [12, 11], [23, 11], [17, 16])),
        # The club plays to 16, 21 or 31, and does not say so.
        *(("classic", totals) for totals in ([16, 2], [21, 15], [25, 4], [31, 12], [36, 33])),
        ("escoba", [11, 7]),
        ("target=51", [53, 30]),
        ("target=5", [5, 2]),
        ("tie=draw", [11, 11]),
        ("rounds=1", [1, 0]),
        ("rounds=4", [9, 9]),
        ("rounds=1,napola=true", [15, 1]),
    ],
)
def test_ordinary_results(rules, totals):
    assert warnings_of(result_only(totals, rules=rules)) == []


@pytest.mark.parametrize(
    ("rules", "totals", "why"),
    [
        ("classic", [111, 5], "more than 12 points"),
        ("classic", [11, 55], "more than 12 points"),
        ("classic", [111, 110], "more than 12 points"),
        ("classic", [31, 1], "more than 12 points"),
        ("target=16", [41, 15], "in a game to 16"),
        ("classic", [1, 9], "nobody has reached"),
        ("target=21", [11, 5], "in a game to 21, since nobody has reached"),
        ("classic", [11, 11], "level sides do not draw"),
        ("classic", [0, 0], "settebello"),
        ("rounds=1", [11, 5], "more than 12 points in all"),
        ("rounds=4", [2, 1], "4 rounds give at least 4 points"),
    ],
)
def test_unlikely_results(rules, totals, why):
    game = replay_events(result_only(totals, rules=rules))
    (problem,) = game.problems
    assert (problem.code, problem.line, game.status) == ("unlikely-score", 2, "valid")
    assert why in problem.message


def test_a_game_that_was_given_up_may_end_anywhere():
    header, result = result_only([3, 2])
    assert warnings_of([header, result | {"winner": "Anna", "conceded": True}]) == []


@pytest.mark.parametrize(
    ("event", "why"),
    [
        (bare(0, 0), "settebello"),
        (bare(31, 1), "more than 12 points in all"),
        (score("settebello scope=11", "cards"), "11 scope are unlikely"),
    ],
)
def test_unlikely_rounds(event, why):
    opening = {"type": "round"}
    (warning,) = warnings_of(sheet(bare(3, 1), opening, event))
    assert (warning.line, warning.round) == (4, 2)
    assert why in warning.message


def test_running_totals_get_a_hint():
    (warning,) = warnings_of(sheet(bare(3, 1), bare(5, 4), bare(9, 5)))
    assert "running totals" in warning.hint


@pytest.mark.parametrize(("rules", "players"), RULE_SETS)
def test_games_that_were_played_are_likely(rules, players):
    header, *events = simulated(rules, players)
    assert warnings_of([header, events[-1]]) == []
    assert warnings_of([header, *(event for event in events if event["type"] == "score")]) == []


def test_no_sample_is_unlikely():
    assert "unlikely-score" not in {problem.code for problem in validate(SAMPLES).problems}


def test_a_result_that_was_doubted_in_english_is_doubted_anew_in_italian():
    assert "unlikely" in doubt_of_result(Rules(), [11, 11], drawn=True).message
    with speaking("it"):
        assert "improbabile" in doubt_of_result(Rules(), [11, 11], drawn=True).message
