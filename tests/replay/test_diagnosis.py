import pytest

from benchmarks.diagnosis import measure
from scopa_logs import replay_events
from scopa_logs.replay import diagnosis
from tests.games import save, simulated, without


def faulty(really, stated, players=2):
    """A game played under other rules than it states, in a way that shows."""
    for seed in range(200):
        events = simulated(really, players, seed, id=None)
        events[0]["rules"] = stated
        if replay_events(events).status != "valid":
            return events
    raise AssertionError("the rules never made a difference")


@pytest.mark.parametrize(
    ("really", "players", "setting"),
    [
        ("last_scopa=true", 2, "last_scopa=true"),
        ("napola=true", 2, "napola=true"),
        ("target=21", 2, "target=21"),
        ("rounds=1", 2, "rounds=1"),
        ("rotation=previous", 3, "rotation=previous"),
        ("must_capture=false", 2, "must_capture=false"),
        ("escoba", 2, "the escoba preset"),
        ("scientifico", 4, "the scientifico preset"),
    ],
)
def test_the_setting_is_named(really, players, setting):
    assert (
        replay_events(faulty(really, "classic", players)).problems[0].hint
        == f"valid with {setting}"
    )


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
    counts = measure(100)
    assert counts["right"] >= 80
    assert counts["wrong"] <= 10


def test_valid_games_are_not_searched(monkeypatch, run):
    monkeypatch.setattr(diagnosis, "replay", None)
    assert "1 valid" in run("validate", save("g.jsonl", simulated()[:60])).out
