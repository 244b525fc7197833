"""Why a player lost the primiera."""

from collections import Counter

from tests.games import save, simulated


def test_a_players_losses_are_the_wins_of_the_rivals(run):
    players = ["Anna", "Bruno", "Carla"]
    run("load", save("a.jsonl", *(simulated(seed=seed, players=players) for seed in range(8))))

    def deciders(table, player):
        rows = run("stats", "primiera", "--table", table, "--player", player, "--format", "json")
        return Counter({row["decided_by"]: row["decided"] for row in rows.json})

    lost = deciders("losses", "Anna")
    assert lost == deciders("deciders", "Bruno") + deciders("deciders", "Carla")
    assert len(lost) > 1


def test_only_a_players_screen_has_the_losses(run):
    run("load", save("a.jsonl", simulated()))
    assert "What lost the primiera" in run("stats", "primiera", "--player", "Anna").out
    assert "What lost the primiera" not in run("stats", "primiera").out
