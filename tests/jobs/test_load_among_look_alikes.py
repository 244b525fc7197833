"""A file keeps its own games and counts when other games or files look like them."""

import pytest

from scopa_logs.jobs.load import comparing
from tests.games import save, simulated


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
