"""`review`: which game it takes, and what it says of the chance of winning."""

from pathlib import Path

import pytest

from scopa_logs.store import connection, games, grades
from tests import naive
from tests.decisions import game_of, graded
from tests.games import opening, result_only, save, simulated

EVENTS = simulated(id="g")
GAME = game_of(EVENTS)


@pytest.fixture
def store(run):
    """Load the game, and give it these grades."""

    def store(*decisions):
        run("load", save("a.jsonl", EVENTS))
        with connection.writing(Path("scopa.duckdb")) as database:
            grades.save(database, {games.find_game(database, "g"): decisions}, "deep", 0)

    return store


def short_game(game_id, **header):
    """One play, of a hand that is not known: there is nothing to search."""
    events = opening("6B 1S 5C 10D", "7Sx6B+1S")
    events[0] |= {"id": game_id, **header}
    return events


def reviewed(run, *arguments):
    return run("review", *arguments, "--format", "json").json["game_id"]


def test_it_opens_with_the_three_moves_that_cost_most_chance_in_order_of_play(run, store):
    decisions = [
        graded(GAME, 1, seat=1, chance=0.4, highest=0.6, by_chance=False),
        graded(GAME, 1, seat=2, chance=0.5, highest=0.6, by_chance=False, loss=3),
        graded(GAME, 2, seat=1, chance=0.1, highest=0.9)._replace(grade="unclear", reason=None),
        graded(GAME, 2, seat=2, chance=0.002, highest=0.998),
        graded(GAME, 3, seat=1, chance=0, highest=1),
    ]
    store(*decisions)
    first, _, _, fourth, fifth = decisions
    _, opening_lines, _ = run("review").out.split("\n\n", maxsplit=2)
    assert [line.strip() for line in opening_lines.splitlines()] == [
        "Turning points",
        f"Round 1, play {first.ply}: Anna's chance of winning fell from 60% to 40%.",
        f"Round 2, play {fourth.ply}: Niccolò's chance of winning fell from 99% to 1%.",
        f"Round 3, play {fifth.ply}: Anna's chance of winning fell from 100% to 0%.",
    ]
    own = run("review", "--player", "Niccolò").out
    assert "from 60% to 50%" in own and "Anna's" not in own
    listed = run("review", "--format", "json").json["turning_points"]
    assert [row["win_chance"] for row in listed] == [0.4, 0.002, 0]


def test_a_slight_loss_or_one_without_a_chance_is_no_turning_point(run, store):
    earlier = graded(GAME, 1, seat=1, chance=0.1, highest=0.9, by_chance=False)
    store(
        earlier._replace(win_chance=None, win_chance_loss=None),
        graded(GAME, 2, seat=1, chance=0.5, highest=0.53),
    )
    shown = run("review").out
    assert "blunder" in shown and "inaccuracy" in shown and "Turning" not in shown


def test_a_sample_of_deals_shows_no_certainty(run, store):
    store(graded(GAME, 2, seat=1, chance=0, highest=1, exact=False))
    shown = run("review").out
    assert "from 99% to 1%" in shown and "0%" not in shown


def test_a_flagged_move_has_its_score_and_its_chances_and_not_its_margin(run, store):
    thrown = graded(GAME, 2, seat=1, chance=0, highest=1, loss=0)
    store(thrown)
    score = [sum(side.values()) for side in naive.rounds(GAME.rules, EVENTS)[0]["score"]]
    shown = " ".join(run("review").out.split())
    assert f"score Anna {score[0]}, Niccolò {score[1]}" in shown
    assert (
        f"{thrown.played}; chance of winning 0%, against 100% with {thrown.best} (exact)" in shown
    )
    assert "better by" not in shown
    assert run("review", "--format", "json").json["decisions"][0]["score"] == score


def test_the_score_tells_of_the_scope_made_before_the_move(run):
    hands = ["10C 7D 2C", "5S 6S 9B"]
    events = opening("1C 2S 3S 4B", "10Cx1C+2S+3S+4B", "5S", hands=hands)
    game = game_of(events)
    run("load", save("a.jsonl", events))
    decisions = [graded(game, 1, seat, chance=0.2, highest=0.5) for seat in (1, 2)]
    with connection.writing(Path("scopa.duckdb")) as database:
        grades.save(database, {games.latest_game(database): decisions}, "deep", 0)
    scores = [line.strip() for line in run("review").out.splitlines() if "  score" in line]
    assert scores == [
        "score  Anna 0, Niccolò 0",
        "score  Anna 0, Niccolò 0 (scope so far: 1-0)",
    ]


def test_mistakes_are_listed_by_cost_and_leaks_sum_the_points_lost(run, store):
    store(
        graded(GAME, 1, seat=1, chance=0.4, highest=0.6, by_chance=False),
        graded(GAME, 2, seat=1, chance=0, highest=1, loss=0),
        graded(GAME, 3, seat=1, chance=0.5, highest=0.56, loss=3),
    )
    listed = run("stats", "mistakes", "--list", "--limit", 3, "--format", "json").json
    assert [(row["round"], row["win_chance"]) for row in listed] == [(2, 0), (1, 0.4), (3, 0.5)]
    assert "against 100%" in run("stats", "mistakes", "--list", "--limit", 1).out
    (leak,) = run("stats", "mistakes", "--table", "leaks", "--format", "json").json
    assert leak["cost_per_round"] * leak["rounds"] == pytest.approx(2 + 0 + 0.6)


def test_a_bare_review_takes_the_latest_game_that_has_plays(run):
    evening = save(
        "a.jsonl",
        short_game("latest", date="2026-03-02"),
        short_game("carla", date="2026-03-01", players=["Carla", "Anna"]),
        result_only([11, 3], date="2026-03-03"),
    )
    assert reviewed(run, evening) == "latest"
    assert "review ID --from FILE" in run("review", evening).err
    assert reviewed(run, "carla", "--from", evening) == "carla"
    assert not Path("scopa.duckdb").exists()
    run("load", evening)
    assert reviewed(run) == "latest"
    assert "latest game, latest" in run("review").err
    assert reviewed(run, "--player", "carla") == "carla"


def test_a_file_is_read_by_the_readers_flags_and_is_not_written_over(run):
    events = short_game("g")
    del events[0]["rules"]
    shown = run("review", save("a.jsonl", events), "--rules", "target=16")
    assert ("target=16" in shown.out, shown.err) == (True, "")
    before = Path("a.jsonl").read_bytes()
    run("review", "a.jsonl", "--html", "a.jsonl", code=2)
    assert Path("a.jsonl").read_bytes() == before


def test_a_stored_id_comes_before_a_files_name(run):
    run("load", save("a.jsonl", short_game("tonight")))
    save("tonight", short_game("other"))
    assert reviewed(run, "tonight") == "tonight"
    assert "for the file of that name" in run("review", "tonight").err
    assert reviewed(run, "./tonight") == "other"
    Path("scopa.duckdb").write_text("damaged")
    assert reviewed(run, "tonight") == "other"


def test_a_missing_file_and_a_broken_game_are_named(run):
    assert '"b.jsonl" is not a file' in run("review", "b.jsonl", code=2).err
    twice = opening("6B 1S 5C 10D", "6B")
    refusal = run("review", save("b.jsonl", twice), code=2).err
    assert "b.jsonl:3" in refusal and "none of the games" in refusal
