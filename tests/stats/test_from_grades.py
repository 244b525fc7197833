"""What is answered from stored sums, against the public tables summed up in plain Python."""

from collections import Counter

import pytest

from scopa_logs import open_archive

ONLY = {"player_count": 2, "preset": "classic"}
PLAYS = """
    select game_id, date, round, ply, deal, passed_scopa, points_lost, cost, exact, reason
    from plays join games using (game_id) left join decisions using (game_id, round, ply, player)
    semi join round_sides using (game_id, round)
    where player = 'Ostro' and player_count = 2 and preset = 'classic'
"""


@pytest.fixture
def plays(season):
    return open_archive().sql(PLAYS).to_dicts()


def test_mistakes_by_deal(plays):
    rows = open_archive().stats("mistakes", by="deal", player="Ostro", **ONLY).to_dicts()
    assert [row["deal"] for row in rows] == [1, 2, 3, 4, 5, 6]
    for row in rows:
        own = [play for play in plays if play["deal"] == row["deal"]]
        chances = sum(play["passed_scopa"] is not None for play in own)
        assert (row["plays"], row["scopa_chances"]) == (len(own), chances)
        assert row["graded_rounds"] == len(own) / 3
        assert row["points_lost"] == pytest.approx(sum(play["points_lost"] or 0 for play in own))


def test_a_habit_is_shown_by_its_costliest_move_before_the_last_deal(plays):
    habits = open_archive().report("Ostro", **ONLY)["habits"]
    assert len(habits) == 3
    for habit in habits:
        alike = [play for play in plays if play["reason"] == habit["reason"]]
        worst = max(alike, key=lambda play: (not play["exact"], play["cost"]))
        assert (habit["example"]["cost"], habit["example"]["reason"]) == (
            worst["cost"],
            worst["reason"],
        )


def test_the_timeline_parts_the_games_in_order_of_play(plays):
    games = [game["game_id"] for game in open_archive().report("Ostro", **ONLY)["games"]]
    lost = Counter()
    for play in plays:
        lost[play["game_id"]] += play["points_lost"] or 0
    start = 0
    for period in open_archive().report("Ostro", **ONLY)["timeline"]:
        expected = sum(lost[game] for game in games[start : period["games"]])
        assert (period["points_lost"] or 0) == pytest.approx(expected)
        start = period["games"]
    assert start == len(games) > 5
