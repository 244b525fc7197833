"""A file keeps its own games and counts when other games or files look like them."""

import pytest

from scopa_logs.jobs.load import comparing
from tests.games import result_only, save, simulated


@pytest.mark.parametrize(
    ("game_id", "cut"),
    [(None, 4), (None, 20), ("one", 20)],
    ids=["under four plays", "the same first plays", "the same id"],
)
def test_a_files_own_game_grows_though_later_games_start_alike(run, monkeypatch, game_id, cut):
    monkeypatch.setattr(comparing, "_MOST_REPLAYED", 1)
    game = simulated("rounds=1", id=game_id, date="2026-03-14")
    conceded = [*game[:12], {"type": "result", "winner": "Anna", "conceded": True}]
    run("load", save("a.jsonl", game[:cut]))
    assert run("load", save("b.jsonl", conceded), "--append").out == "1 game: 1 stored\n"
    assert run("load", save("a.jsonl", game)).out == "1 game: 1 updated\n"


def test_removed_games_are_counted_in_two_files_of_one_name(run, monkeypatch, tmp_path):
    archive = ("--db", tmp_path / "scopa.duckdb")
    for folder in ("march", "april"):
        (tmp_path / folder).mkdir()
        monkeypatch.chdir(tmp_path / folder)
        run("load", save("results.jsonl", result_only([11, 7], id=folder)), *archive)
    monkeypatch.chdir(tmp_path)
    run("remove", "march", "april")
    loaded = run("load", "march", "april")
    assert loaded.out == "2 games: 2 removed earlier\n"
    assert "2 games of results.jsonl and results.jsonl were removed" in loaded.err
