from collections import Counter
from pathlib import Path

import pytest

from benchmarks.diagnosis import (
    SCORING_BUGS,
    measure,
    settings_in,
    with_scoring_bug,
    with_wrong_rule,
)
from scopa_logs import read, replay_events, validate
from scopa_logs.jobs import findings
from scopa_logs.replay import batch
from scopa_logs.replay.diagnosis import hints
from tests.games import errors_of, result_only, save, simulated, without


def faulty(really, stated, players=2):
    """A game played under other rules than it states, in a way that shows."""
    for seed in range(200):
        events = simulated(really, players, seed, id=None)
        events[0]["rules"] = stated
        if replay_events(events).status != "valid":
            return events
    raise AssertionError("the rules never made a difference")


@pytest.mark.parametrize(
    ("really", "players", "settings"),
    [
        ("last_scopa=true", 2, "last_scopa=true or the family preset"),
        ("napola=true", 2, "napola=true"),
        ("target=21", 2, "target=21 or rounds=8"),
        ("rounds=1", 2, "rounds=1"),
        ("rotation=previous", 3, "rotation=previous or rotation=any"),
        ("must_capture=false", 2, "must_capture=false"),
        ("max_take=1", 2, "max_take=1 or must_capture=false"),
        ("hand_size=6", 2, "hand_size=6"),
        ("escoba", 2, "the escoba preset"),
        ("scientifico", 4, "the scientifico preset"),
    ],
)
def test_every_setting_that_fits_is_named_the_narrowest_first(really, players, settings):
    problem = replay_events(faulty(really, "classic", players)).problems[0]
    assert problem.hint == f"valid with {settings}"
    assert (problem.setting, *problem.settings[1:]) == tuple(settings.split(" or "))


def test_the_run_ends_with_counts_and_the_setting_that_clears_most(run):
    games = [simulated("rounds=1", seed=seed) for seed in range(3)]
    for events in games:
        events[0]["rules"] = "classic"
    out = run("validate", save("g.jsonl", *games), code=1).out
    assert "      3  wrong-result\n3 of 3 faulty games would be valid with rounds=1." in out


def test_a_mistyped_card_is_traced_and_the_record_is_left_alone():
    events = without(simulated("rounds=1", seed=2), "deal")
    line = next(at for at, e in enumerate(events, 1) if at > 20 and "take" in e)
    meant, doubled = events[line - 1]["card"], events[1]["table"][0]
    events[line - 1]["card"] = doubled
    game = replay_events(events)
    assert f"line {line} has {meant} in place of {doubled}" in game.problems[0].hint
    assert game.status == "broken"


def test_most_slips_are_traced():
    counts = sum(measure(140).values(), Counter())
    assert counts["right"] >= 0.9 * 140
    assert counts["wrong"] < 0.01 * 140


@pytest.mark.parametrize(
    ("stated", "setting"),
    [
        ("classic", "rebello=true"),
        ("classic", "target=16"),
        ("classic", "ace_takes_all=true"),
        ("classic", "opening_fifteen=true,opening_fifteen_to=leader"),
        ("escoba", "opening_fifteen_to=leader"),
    ],
)
def test_a_setting_that_clears_some_games_by_luck_gives_way_to_the_true_one(stated, setting):
    assert settings_in(with_wrong_rule(stated, setting, games=30)) == [setting]


@pytest.mark.parametrize("bug", SCORING_BUGS)
def test_a_scoring_bug_is_no_house_rule_and_its_result_is_no_second_error(bug):
    verdict = with_scoring_bug(SCORING_BUGS[bug], games=30)
    assert {problem.code for problem in verdict.problems} == {"wrong-score"}
    assert settings_in(verdict) == []


def with_a_point_too_many():
    """One round, whose miscount happens to be what `rebello=true` would give."""
    events = simulated("rounds=1,rebello=true", id="miscounted")
    events[0]["rules"] = "rounds=1"
    return events


@pytest.mark.parametrize("others_first", [True, False])
def test_a_setting_that_spoils_another_game_is_offered_by_no_door(run, others_first):
    games = [with_a_point_too_many(), simulated("rounds=1", seed=2)]
    assert "rebello=true" in replay_events(games[0]).problems[0].hint
    save("g.jsonl", *(games[::-1] if others_first else games))
    for command in (["validate"], ["validate", "--format", "json"], ["load"]):
        ran = run(*command, "g.jsonl", code=None)
        assert "wrong-score" in ran.out + ran.err
        assert "rebello" not in ran.out + ran.err
    (problem,) = (problem for game in read("g.jsonl") for problem in game.problems)
    assert "rebello=true" not in problem.settings


def test_a_setting_that_clears_only_one_of_several_miscounts_is_not_offered():
    miscounted = simulated("rounds=1", seed=2)[:-1]
    miscounted[-1]["points"]["Anna"] += 5
    assert settings_in(validate(save("g.jsonl", with_a_point_too_many(), miscounted))) == []


def test_games_under_other_rules_have_no_say():
    save("g.jsonl", with_a_point_too_many(), simulated("family,rounds=1"))
    assert "valid with rebello=true (clears 1 game)" in validate("g.jsonl").problems[0].hint


def test_workers_weigh_as_one_process_does(monkeypatch):
    monkeypatch.setattr(batch, "_WORKERS_FROM_BYTES", 0)
    games = [simulated("napola=true", seed=seed) for seed in range(8)]
    for events in games:
        events[0]["rules"] = "classic"
    verdict = validate(save("g.jsonl", *games, result_only([111, 5])), jobs=2)
    assert verdict == validate("g.jsonl", jobs=1)
    assert f"napola=true (clears {verdict.irregular} games)" in verdict.problems[0].hint
    lines = [problem.line for problem in verdict.problems]
    assert lines == sorted(lines)


@pytest.mark.parametrize("rules", ["tie=count-order", "all_coins_wins=true"])
def test_a_setting_that_bare_scores_cannot_test_is_not_offered(rules):
    header = {"type": "game", "players": ["Anna", "Bruno"]}
    scores = [{"type": "score", "points": {"Anna": 4, "Bruno": 4}}] * 3
    events = [*scores, {"type": "result", "winner": "Anna"}]
    assert replay_events([header | {"rules": rules}, *events]).status == "valid"
    (problem,) = replay_events([header, *events]).problems
    assert (problem.code, problem.settings) == ("wrong-result", [])


def test_one_wrongly_named_winner_is_no_sign_that_the_lowest_wins():
    games = [simulated("lowest_wins=true", seed=seed) for seed in range(2)]
    for events in games:
        events[0]["rules"] = "classic"
    assert settings_in(validate(save("one.jsonl", games[0]))) == []
    assert settings_in(validate(save("two.jsonl", *games))) == ["lowest_wins=true"]


def test_a_wrong_score_shows_the_ties():
    rounds = (simulated("rounds=1", seed=seed) for seed in range(2000))
    for events in rounds:
        scores = list(replay_events(events).positions())[-1].score()
        if [(score.primiera, score.coins) for score in scores] == [(78, 5), (78, 5)]:
            break
    events[-2]["points"]["Anna"] += 1
    notes = replay_events(events[:-1]).problems[0].notes
    assert notes[0].startswith("level, so nobody scores: ")
    assert notes[0].endswith("coins (5-5), primiera (78-78)")


def on_paper(events):
    """Without hands or names, so that a play astray shifts every later one to another seat."""
    return [
        {key: held for key, held in event.items() if key not in ("player", "scopa")}
        for event in without(events, "deal")
    ]


@pytest.mark.parametrize("written", [list, on_paper])
@pytest.mark.parametrize("ply", [1, 6, 7, 20, 36])
def test_a_missing_play_is_named_and_nobody_is_blamed(written, ply):
    events = written(simulated("rounds=2", seed=3))
    plays = [event for event in events if event["type"] == "play"]
    events.remove(lost := plays[ply - 1])
    (problem,) = replay_events(events).problems
    assert problem.message == f"a play is missing: nobody plays {lost['card']} in this round"
    assert f"the missing {lost['card']}" in problem.hint
    assert problem.notes == []
    assert problem.player is None or (written, problem.code) == (list, "wrong-turn")


def test_a_deals_missing_first_play_belongs_after_the_hands():
    events = simulated("rounds=1", seed=3)
    # The header, the round, the first hands and their six plays come before the second hands.
    del events[10]
    assert "is play 7, after the deal at line 10" in replay_events(events).problems[0].hint


@pytest.mark.parametrize("written", [list, on_paper])
def test_a_play_written_twice_is_named(written):
    events = written(simulated("rounds=1", seed=3))
    events.insert(5, events[4])
    (problem,) = replay_events(events).problems
    assert (problem.line, problem.player) == (6, events[4].get("player"))
    assert problem.hint == f"the round is valid if {events[4]['card']} at line 6 is left out"


def test_swapped_plays_are_found_in_shorthand():
    Path("g.scopa").write_text("Players: Anna, Bruno\n\nRound: 6B 8S 9C 10D\n2C\n3Sx3B\n3B\n")
    problem = validate("g.scopa").problems[0]
    assert (problem.code, problem.player) == ("not-on-table", None)
    assert "3S at line 5 and 3B at line 6 change places" in problem.hint


@pytest.mark.parametrize("written", [list, on_paper])
def test_players_listed_in_the_wrong_order_are_one_error(written):
    events = written(simulated(players=["Ada", "Bea", "Cleo"]))
    events[0]["players"] = ["Ada", "Cleo", "Bea"]
    problem = replay_events(events).problems[0]
    assert problem.hint.startswith("the game is valid if the order of play is Ada, Bea, Cleo")
    assert len(errors_of(replay_events(events))) == 1


def test_valid_games_are_not_searched(monkeypatch, run):
    monkeypatch.setattr(hints, "settings_that_clear", None)
    monkeypatch.setattr(findings, "weigh", None)
    assert "2 valid" in run("validate", save("g.jsonl", simulated()[:60], simulated(seed=2))).out


def test_where_no_setting_clears_a_game_the_nearest_preset_is_named():
    game = without(simulated("escoba,rounds=1"), "score", "result")
    game[0]["rules"] = "classic,rounds=1"
    last = game[-1]
    game[-1] = last | {"scopa": True}
    errors = [one for one in replay_events(game).problems if one.severity == "error"]
    assert errors[0].hint == "is this escoba? Under that preset, 1 error is left"
