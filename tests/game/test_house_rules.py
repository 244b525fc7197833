"""House rules beyond the count: at the table, in the archive, and before the judge."""

import statistics
from pathlib import Path
from random import Random

import duckdb
import pytest

from scopa_logs import open_archive, replay_events, score_piles, simulate, validate, write
from scopa_logs.game.awards import EXTRAS
from scopa_logs.store import grades, schema
from tests.games import errors_of, opening, result_only, save, simulated

ALL_EXTRAS = ",".join(f"{name}=true" for name in EXTRAS)


def test_a_low_table_is_a_missed_redeal():
    (problem, _) = replay_events(opening("1D 2C 3S 4B", rules="low_redeal=true")).problems
    assert problem.message == "the table adds up to 10, so Niccolò should have dealt again"


def test_a_capture_of_too_many_cards_is_a_breach():
    game = replay_events(opening("1D 2C 4B 9S", "7Sx1D+2C+4B", rules="max_take=2"))
    assert game.problems[0].message == "Anna's 7S takes 1D+2C+4B, but may take at most 2"


def test_a_round_may_stop_once_a_side_has_all_the_coins():
    moves = ["10Dx1D+2D+3D+4D", "5D", "5Cx5D", "6C", "6Dx6C", "7C", "7Dx7C", "8C", "8Dx8C", "9C"]
    result = {"type": "result", "winner": "Anna"}
    won = [*opening("1D 2D 3D 4D", *moves, "9Dx9C", rules="all_coins_wins=true"), result]
    game = replay_events(won)
    assert (game.problems, game.winners) == ([], ("Anna",))
    assert open_archive(create=True).load(save("g.jsonl", won)).added == 1
    assert errors_of(replay_events([*won[:-2], result])) == [(13, "short-round")]


def test_each_point_is_shown_under_its_own_name(run):
    run("load", save("g.jsonl", *(simulated(ALL_EXTRAS, seed=n, id=f"g{n}") for n in range(12))))
    for command in (["show", "g1"], ["stats", "points"], ["report", "Anna", "--full"]):
        shown = " ".join(run(*command).out.split())
        assert "extras" not in shown
        assert [name for name in EXTRAS if name.split("_")[-1] not in shown] == []


def test_a_scoresheet_has_a_column_for_each_extra():
    Path("s.csv").write_text(
        "round,side,cards,coins,settebello,primiera,most sevens,coin points,scope,points\n"
        "1,Anna,x,x,,,1,6,,8\n"
        "1,Bruno,,,x,x,3,4,,7\n"
    )
    assert validate("s.csv", rules="rounds=1,most_sevens=true,coin_points=true").problems == []
    assert "set most_sevens=true" in validate("s.csv", rules="rounds=1").problems[0].hint


def test_the_extras_of_a_loss_are_named_one_by_one():
    archive = open_archive(create=True)
    # A game of one round is graded by its margin.
    games = [simulated(f"{ALL_EXTRAS},rounds=1", seed=seed) for seed in range(24)]
    archive.load(save("g.jsonl", *games))
    archive.analyze("quick")
    exact = archive.sql("""
        select explanation, facts, loss_extras from _decisions
        where exact and loss >= 1
    """)
    named = set()
    for explanation, stored, loss in exact.iter_rows():
        by_award = grades.unpacked(stored)[-1].by_award
        assert sum(by_award[name] for name in EXTRAS) == loss
        costliest = max(by_award, key=by_award.get)
        if costliest in EXTRAS and " loses " in explanation:
            assert EXTRAS[costliest].in_sentence in explanation
            named.add(costliest)
    assert len(named) > 1


@pytest.mark.parametrize(
    ("anna", "bruno", "award"),
    [
        ({"coins": True, "coin_points": 3}, {"settebello": True, "coin_points": 7}, "coins"),
        ({"coins": True, "coin_points": 10}, {"settebello": True}, "settebello"),
        (
            {"settebello": True, "coin_points": 5},
            {"all_sevens": True, "coin_points": 5},
            "settebello",
        ),
    ],
)
def test_a_scoresheets_extras_must_agree_with_its_other_points(anna, bruno, award):
    detail = {"Anna": anna, "Niccolò": bruno}
    points = {name: sum(theirs.values()) for name, theirs in detail.items()}
    header, _ = result_only([0, 0], rules="rounds=1,all_sevens=true,coin_points=true")
    (problem,) = replay_events(
        [header, {"type": "score", "points": points, "detail": detail}]
    ).problems
    assert f"has won the {award}, but is not given it" in problem.message


def test_the_true_count_of_lopsided_piles_never_contradicts_itself():
    rules, rng = f"rounds=1,{ALL_EXTRAS}", Random(1)
    header, _ = result_only([0, 0], rules=rules)
    deck = [f"{value}{suit}" for value in range(1, 11) for suit in "DCSB"]
    scored = set()
    for _ in range(300):
        first = rng.sample(deck, rng.randint(2, 38))
        scores = score_piles([first, [card for card in deck if card not in first]], rules)
        detail = {name: score.points for name, score in zip(header["players"], scores, strict=True)}
        points = {name: sum(theirs.values()) for name, theirs in detail.items()}
        game = replay_events([header, {"type": "score", "points": points, "detail": detail}])
        assert not game.problems
        scored |= {name for name, count in scores[0].points.items() if count}
    assert scored >= set(EXTRAS)


def test_a_bare_result_needs_its_lead():
    results = (result_only(totals, rules="win_by=2") for totals in ([12, 11], [13, 11]))
    assert [len(replay_events(events).problems) for events in results] == [1, 0]


def test_an_older_archives_extras_are_told_apart(run, rows):
    rule_sets = ("napola=true,rebello=true", "napola=true", "rebello=true")
    games = [simulated(rules, n, seed) for rules in rule_sets for n in (2, 3) for seed in range(8)]
    run("load", save("g.jsonl", *games))
    due = rows("from round_extras order by all")
    assert {award for *_, award, _ in due} == {"napola", "rebello"}
    # The same games in schema 4, which has only their sum.
    with duckdb.connect("old.duckdb") as database:
        for script in schema.migrations()[:4]:
            database.execute(script)
        database.execute("""
            attach 'scopa.duckdb' as new (read_only);
            insert into _games by name
                select * exclude (direction, given_id, written_players, practice, stage, walkover)
                from new._games;
            insert into _records from new._records;
            insert into _round_sides by name from new._round_sides;
            insert or replace into _archive values ('schema_version', '4')
        """)
    assert rows("from round_extras order by all", "--db", "old.duckdb") == due


def test_where_the_lowest_wins_the_judge_the_luck_and_the_ratings_point_that_way():
    def hoarder(position):
        return max(position.legal_moves, key=lambda move: len(move.take))

    games = list(simulate("search", hoarder, games=6, rules="lowest_wins=true,rounds=2"))
    assert sum(game.winners == ("search",) for game in games) >= 5
    write(games, "g.jsonl")
    archive = open_archive(create=True)
    archive.load("g.jsonl")
    archive.analyze("quick")

    lead = statistics.mean(game.totals["hoarder"] - game.totals["search"] for game in games) / 2
    luck = archive.stats("points", table="luck", player="search").row(0, named=True)
    assert luck["margin_per_round"] == pytest.approx(lead) and lead > 0
    assert luck["skill_per_round"] > 0
    dealer = archive.stats("points", table="dealer", player="search")
    assert dealer["margin"].sum() == pytest.approx(12 * lead)
    assert dealer["won"].sum() > dealer["lost"].sum()
    assert archive.stats("players")["player"].to_list() == ["search", "hoarder"]
    sides = archive.review(games[0].id)["sides"]
    assert sides[0]["margin"] == sides[1]["points"] - sides[0]["points"]


def test_where_the_lowest_wins_the_second_lowest_is_rated_second():
    archive = open_archive(create=True)
    archive.load(save("g.jsonl", result_only([11, 2, 6], ["A", "B", "C"], rules="a perdere")))
    assert archive.stats("players")["player"].to_list() == ["B", "C", "A"]
