"""Values that a reader could take for something else."""

import pytest

from scopa_logs import read, write
from scopa_logs.notation.moves import write_move
from tests.games import save, simulated
from tests.logs import history, save_json

ROUND = simulated("rounds=1", seed=6)


@pytest.mark.parametrize("cardless", [{"move": 0}, {"card": None}])
def test_an_item_without_a_card_does_not_hide_the_moves_of_a_log(cardless):
    turns = [
        {"player": play["player"], "move": write_move(play["card"], play.get("take"), False)}
        for play in ROUND
        if play["type"] == "play"
    ]
    log = {"table": ROUND[1]["table"], "turns": [cardless, *turns]}
    (game,) = read(save_json("a.json", log), rules="rounds=1")
    assert game.problems == []
    assert history(game.events()) == history(ROUND)


@pytest.mark.parametrize("game_id", ["bella", "First leg", "1E+05", "12", "3-1", "final"])
def test_an_id_that_looks_like_a_label_survives_csv(game_id):
    write(read(save("in.jsonl", simulated("rounds=1", id=game_id))), "out.csv")
    assert [game.id for game in read("out.csv")] == [game_id]
