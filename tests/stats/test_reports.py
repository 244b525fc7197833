"""A player's report: the trend, the positions, and the same figures alone or in a club."""

import random

import polars as pl
import pytest

from scopa_logs.stats import questions
from scopa_logs.stats.answers import answer_from
from scopa_logs.stats.summary import trend_of
from tests.games import save, simulated


def approximately(value):
    if isinstance(value, dict):
        return {key: approximately(held) for key, held in value.items()}
    if isinstance(value, list):
        return list(map(approximately, value))
    return pytest.approx(value, abs=1e-9) if isinstance(value, float) else value


@pytest.mark.parametrize(
    "flags",
    [
        (),
        ("--player-count", 4),
        ("--player-count", 3),
        ("--opponent", "Ostro"),
        ("--preset", "escoba"),
    ],
)
def test_a_report_is_the_same_alone_and_among_all(season, run, flags):
    """Alone, "everyone else" is counted game by game. Among all, it is found by subtraction."""
    reports = run("report", "--all", *flags, "--format", "json").json
    assert len(reports) > 1
    for report in reports:
        alone = run("report", report["player"], *flags, "--format", "json").json
        assert report == approximately(alone)


def season_of(run, bots):
    """Anna plays as each bot in turn, on successive days, and the games are loaded backwards."""
    games = [
        simulated("rounds=3", ["Anna", "Ugo"], seed=day, bot=bot, date=f"2026-01-{day:02}", id=None)
        for day, bot in enumerate(bots, 1)
    ]
    run("load", save("a.jsonl", *reversed(games)))
    run("analyze", "--effort", "quick")


@pytest.mark.parametrize(
    ("bots", "verdict"),
    [
        (["random"] * 6 + ["greedy"] * 6, "Improving."),
        (["greedy"] * 6 + ["random"] * 6, "Slipping."),
        (["greedy", "random"] * 6, "No clear trend."),
    ],
)
def test_the_trend(run, rows, bots, verdict):
    season_of(run, bots)
    halves = rows("""
        select sum(points_lost) / 18 from decisions join games using (game_id)
        where player = 'Anna' group by day(date) > 6 order by day(date) > 6
    """)
    (earlier,), (later,) = halves
    assert (
        f"{verdict} Against the best play, points lost a round went from {earlier:.2f} in the "
        f"first 6 graded games to {later:.2f} in the last 6."
    ) in " ".join(run("report", "Anna").out.split())


def test_five_games_are_too_few_for_a_trend(run):
    season_of(run, ["random"] * 3 + ["greedy"] * 2)
    assert "too early to tell a trend" in run("report", "Anna").out


def test_a_steady_player_is_seldom_given_a_trend():
    rng = random.Random(1)

    def half(games_so_far):
        games = [[rng.expovariate(1) for _ in range(3)] for _ in range(5)]
        totals = [sum(rounds) for rounds in games]
        spread = {
            "xx": sum(total**2 for total in totals),
            "xn": 3 * sum(totals),
            "nn": 45.0,
            "trials": 15.0,
            "most": 15.0,
            "squares": sum(lost**2 for rounds in games for lost in rounds),
            "fixed": False,
        }
        sums = {"graded_rounds": 15, "points_lost": sum(totals), "points_lost_spread": spread}
        return {"games": games_so_far, "date": None, **sums}

    trends = [
        trend_of(answer_from(pl.DataFrame([half(5), half(10)]), questions.STRETCHES, ("games",)))
        for _ in range(300)
    ]
    assert 0 < sum(trend.is_beyond_chance for trend in trends) <= 0.05 * 300


def test_no_sound_or_forced_move_is_a_position_to_look_at(run):
    games = [simulated("rounds=2", seed=seed, bot="greedy", id=f"g{seed}") for seed in (1, 2)]
    run("load", save("a.jsonl", *games))

    def listed():
        reports = run("report", "--all", "--format", "json").json
        return [position for report in reports for position in report["positions"]]

    assert listed() and all(len(position["hand"]) > 1 for position in listed())
    run("analyze", "--effort", "quick")
    assert listed()
    assert {position["grade"] for position in listed()} <= {"inaccuracy", "mistake", "blunder"}
    # The list of facts still has them.
    facts = run("stats", "mistakes", "--list", "--format", "json").json
    assert "good" in {position["grade"] for position in facts}
