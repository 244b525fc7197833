"""Intervals against worked values, and each query's sums against those of its games one by one."""

import math
import shutil
from collections import defaultdict

import pytest

from scopa_logs import open_archive
from scopa_logs.stats import intervals, questions
from scopa_logs.stats.answers import ask
from scopa_logs.stats.intervals import Sums
from scopa_logs.stats.selection import query
from scopa_logs.store.connection import reading, writing
from scopa_logs.store.filters import Filters
from tests.games import save, simulated


def sums(*games, together=1, **more):
    """Each game is its `x` and its `n`."""
    count = sum(n for _, n in games)
    return Sums(
        x=sum(x for x, _ in games),
        n=count,
        xx=sum(x * x for x, _ in games),
        xn=sum(x * n for x, n in games),
        nn=sum(n * n for _, n in games),
        trials=count / together,
        **{"most": count} | more,
    )


def about(*bounds):
    return pytest.approx(bounds, abs=2e-3)


def test_independent_trials_get_wilsons_interval():
    assert intervals.of_share(sums(*[(1, 1)] * 8, *[(0, 1)] * 2)) == about(0.4902, 0.9433)


def test_no_event_in_ten_rounds_proves_as_little_for_both_sides_as_for_one():
    assert intervals.of_share(sums((0, 5), (0, 5))) == about(0, 0.2775)
    assert intervals.of_share(sums((0, 10), (0, 10), together=2)) == about(0, 0.2775)
    assert intervals.of_tally(sums((0, 10), (0, 10), together=2)) == about(0, 0.3841)


def test_games_that_go_all_one_way_count_as_one_trial_each():
    # The variance is 0.25 / 9, as of 9 trials, and t makes those 9 * (1.96 / 2.262)² = 6.757.
    assert intervals.of_share(sums(*[(4, 4), (0, 4)] * 5)) == about(0.199, 0.801)


def test_a_point_that_one_side_won_every_time_is_at_most_half():
    # 10 of 10 rounds had a winner, and Wilson's interval for that begins at 0.7225.
    assert intervals.of_share(sums((5, 10), (5, 10), together=2, most=10)) == about(0.3612, 0.5)


def test_a_mean_gets_students_interval_over_games_or_in_a_single_game_over_rounds():
    # 1 to 10: the mean is 5.5, the variance 55/6, and t is 2.262 for 9 degrees of freedom.
    half = 2.262 * math.sqrt(55 / 6 / 10)
    four_equal_rounds_each = sums(*[(4 * x, 4) for x in range(1, 11)], squares=4 * 385)
    assert intervals.of_mean(four_equal_rounds_each) == about(5.5 - half, 5.5 + half)
    assert intervals.of_mean(sums((55, 10), squares=385)) == about(5.5 - half, 5.5 + half)


def test_too_few_rounds_or_equal_values_give_no_interval_for_a_mean():
    assert intervals.of_mean(sums((3, 2), squares=5)) is None
    assert intervals.of_mean(sums(*[(0.1, 1)] * 6, squares=0.06)) is None
    assert intervals.of_tally(sums((3, 2), squares=5)) is None


def test_a_rare_tally_leans_away_from_zero():
    # One in ten: the margin is 2.262 * 0.1, and (0.1 - m)² = 0.5117 m at these two.
    assert intervals.of_tally(sums((1, 1), *[(0, 1)] * 9, squares=1)) == about(0.0143, 0.6973)


@pytest.mark.parametrize(("players", "sides"), [(2, 2), (3, 3), (4, 2)])
def test_a_row_of_all_sides_counts_each_round_once(players, sides):
    games = [simulated("rounds=1", players, seed) for seed in range(40)]
    archive = open_archive("a.duckdb", create=True)
    archive.load(save("a.jsonl", *games))

    def overall(topic, **options):
        return archive.stats(topic, by="month", **options).row(0, named=True)

    sources, margins = overall("points"), overall("points", table="dealer")
    assert (sources["settebello_low"], sources["settebello_high"]) == (1 / sides, 1 / sides)
    assert (margins["margin_low"], margins["margin_high"]) == pytest.approx((0, 0))
    assert sources["primiera_low"] < sources["primiera_high"] <= 1 / sides
    if sides == 2:
        # Wilson's for the rounds, but for t in place of the normal quantile.
        assert margins["tied"]
        low, high = intervals.wilson(margins["tied_rate"], 39 * (1.96 / 2.023) ** 2)
        assert (margins["tied_low"], margins["tied_high"]) == about(low, high)
    dealer = archive.stats("points", table="dealer").row(0, named=True)
    assert dealer["margin_low"] < dealer["margin_per_round"] < dealer["margin_high"]
    four = archive.stats("primiera", table="sevens").filter(sevens=4).row(0, named=True)
    assert (four["won_low"], four["won_high"]) == (1, 1)


WITH_SPREADS = {
    question.name: question
    for tables in questions.TOPICS.values()
    for question in tables.values()
    if any(measure.name != measure.value_column for measure in question.measures)
    and question.measures[0].name != "games"
    # It sums over deals, each of which spans games: see `test_mirrored.py`.
    and question is not questions.MIRRORED
}


@pytest.fixture(scope="module")
def game_by_game(graded_season, tmp_path_factory):
    """The season with each game as a variant of its own, so that answers have rows for each."""
    path = shutil.copy(graded_season, tmp_path_factory.mktemp("games") / "games.duckdb")
    with writing(path) as database:
        database.run("UPDATE _games SET variant = game_id")
    return path


@pytest.mark.parametrize("name", [name for name in WITH_SPREADS if name != "mistakes_leaks"])
def test_a_query_sums_over_games(graded_season, game_by_game, name):
    question, chosen = WITH_SPREADS[name], Filters(player_count=2, preset="classic")
    with reading(graded_season) as whole, reading(game_by_game) as apart:
        rows = query(whole, question.sql_file(question.by), chosen, question.by).to_dicts()
        games = query(apart, question.sql_file(question.by), chosen, question.by).to_dicts()
    assert rows
    for row in rows:
        group = [game for game in games if game["grp"] == row["grp"]]
        own = [game for game in group if all(game[key] == row[key] for key in question.keys)]
        for measure in question.measures:
            if spread := row.get(f"{measure.name}_spread"):
                due = sums(*[(game[measure.name] or 0, game[measure.of]) for game in own])
                if due.n != row[measure.of]:
                    # A share of a whole: the games without this key count too.
                    wholes = {game["variant"]: game[measure.of] for game in group}
                    due = due._replace(nn=sum(n * n for n in wholes.values()))
                found = (spread["xx"] or 0, spread["xn"] or 0, spread["nn"])
                assert found == pytest.approx((due.xx, due.xn, due.nn)), (row, measure)


@pytest.mark.parametrize("player_count", [2, 4])
def test_leaks_sum_over_the_games_of_the_player_and_of_the_others(graded_season, player_count):
    chosen = Filters(player_count=player_count)
    with reading(graded_season) as database:
        rows = query(database, "mistakes_leaks", chosen, "player").to_dicts()
        seats = database.rows("""
            SELECT variant, game_key, seat, player, count(*) FROM _graded_rounds
            JOIN _seats USING (game_key, seat) JOIN _games USING (game_key) GROUP BY ALL
        """)
        leaks = database.rows("SELECT game_key, seat, reason, cost FROM _leaks")
    costs = {(game, seat, reason): cost for game, seat, reason, cost in leaks}
    assert rows
    for row in rows:
        games = {"cost": defaultdict(list), "others": defaultdict(list)}
        for variant, game, seat, player, rounds in seats:
            if variant == row["variant"]:
                whose = games["cost" if player == row["grp"] else "others"]
                whose[game].append((costs.get((game, seat, row["reason"]), 0), rounds))
        for name, by_game in games.items():
            due = sums(*[tuple(map(sum, zip(*game, strict=True))) for game in by_game.values()])
            trials = sum(game[0][1] for game in by_game.values())
            found = [row[f"{name}_spread"][key] for key in ("xx", "xn", "nn", "trials")]
            assert found == pytest.approx([due.xx, due.xn, due.nn, trials], abs=1e-9)


def test_every_interval_holds_its_own_figure(graded_season):
    with reading(graded_season) as database:
        for question in WITH_SPREADS.values():
            for by in sorted({"opponent", "seat", "month", "deal"} & set(question.groupings)):
                rows = ask(database, question, Filters(), by).rows
                assert rows, (question.name, by)
                for row in rows:
                    for measure in question.measures:
                        if row.get(measure.low_column) is not None:
                            value, (low, high) = measure.estimate(row)
                            assert low - 1e-12 <= value <= high + 1e-12, (question.name, by, row)
