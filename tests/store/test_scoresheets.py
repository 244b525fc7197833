"""Rounds from scoresheets in the archive."""

import gzip
from pathlib import Path

from tests.games import ROOT, save, simulated
from tests.scoresheets import evening, score, sheet

SHARED = (
    "game_id, round, side, points, scope, won_cards, won_coins, settebello, won_primiera, extras"
)


def test_a_scoresheet_fills_round_scores_alone(run, rows):
    run("load", save("a.jsonl", evening(id="g")))
    assert rows("from round_scores where round in (1, 3) order by round, side") == [
        ("g", 1, 1, 2, 0, False, True, True, False, 0, None, False),
        ("g", 1, 2, 3, 1, True, False, False, True, 0, None, False),
        ("g", 3, 1, 8, 0, True, True, True, True, 4, None, False),
        ("g", 3, 2, 0, 0, False, False, False, False, 0, None, False),
    ]
    assert rows("from round_sides") == []


def test_rounds_with_plays_are_there_when_loaded_and_when_migrated(run, rows):
    older = ROOT / "tests" / "released" / "schema-2.duckdb.gz"
    Path("scopa.duckdb").write_bytes(gzip.decompress(older.read_bytes()))
    run("load", save("a.jsonl", simulated("napola=true")))
    found = rows(f"select {SHARED}, is_dealer from round_scores where has_plays order by all")
    assert found == rows(f"select {SHARED}, is_dealer from round_sides order by all") != []


def test_a_round_that_contradicts_itself_or_lacks_detail_is_left_out(run, rows):
    bare = {"type": "score", "points": {"Anna": 3, "Niccolò": 1}}
    scores = [score("settebello", "settebello"), bare, score("settebello", "cards")]
    run("load", save("a.jsonl", sheet(*scores, rules="rounds=3")), code=None)
    assert rows("select distinct round from round_scores") == [(3,)]
    assert rows("select round, code from problems") == [(1, "wrong-score")]


def test_only_a_named_dealer_is_known(run, rows):
    one = score("settebello", "cards")
    events = sheet({"type": "round", "dealer": "Anna"}, one, {"type": "round"}, one)
    run("load", save("a.jsonl", events))
    found = rows("select is_dealer from round_scores order by round, side")
    assert found == [(True,), (False,), (None,), (None,)]


def test_detail_that_is_added_or_corrected_needs_replace_and_keeps_the_id(run, rows):
    marked = score("settebello", "cards")
    bare = {"type": "score", "points": marked["points"]}
    run("load", save("a.jsonl", sheet(bare, rules="rounds=1")))
    ids = rows("select game_id from games")
    winner = "select side from round_scores where settebello"
    for event, before, after in (
        (marked, [], [(1,)]),
        (score("cards", "settebello"), [(1,)], [(2,)]),
    ):
        assert "--replace" in run("load", save("a.jsonl", sheet(event, rules="rounds=1"))).err
        assert rows(winner) == before
        run("load", "a.jsonl", "--replace")
        assert (rows(winner), rows("select game_id from games")) == (after, ids)


def test_a_nought_in_the_detail_says_nothing_new(run):
    run("load", save("a.jsonl", sheet(score("settebello", ""), rules="rounds=1")))
    save("a.jsonl", sheet(score("settebello", "scope=0"), rules="rounds=1"))
    assert run("load", "a.jsonl").err == ""


def test_growing_renaming_converting_and_removing(run, rows):
    count = "select count(*) from round_scores"
    run("load", save("a.jsonl", evening(id="g")[:4]))
    run("load", save("a.jsonl", evening(id="g")))
    assert rows(count) == [(18,)]
    run("rename", "Gino", "Luigi")
    Path("out.jsonl").write_text(run("convert").out, "utf-8")
    assert "Gino" not in Path("out.jsonl").read_text("utf-8")
    everything = "from round_scores order by all"
    assert rows(everything, "--from", "out.jsonl") == rows(everything)
    run("load", save("b.jsonl", simulated()[:3]))
    run("remove", "g")
    assert rows("from _sheet_sides") == []
