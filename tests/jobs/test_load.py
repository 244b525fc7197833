"""No game is counted twice, dropped or merged without a word."""

import datetime
import json
from pathlib import Path

import pytest

from scopa_logs.jobs.load import read
from scopa_logs.store.connection import reading
from tests.games import result_only, save, simulated, without
from tests.sheets import listed, sheet

GAME = simulated(id="one")
NAMELESS = simulated(seed=2, id=None)
TABLES = ("games", "seats", "round_sides", "plays", "problems")


@pytest.fixture
def contents(rows):
    def contents():
        # While one reader has the archive open, the others need not start DuckDB anew.
        with reading(Path("scopa.duckdb")):
            tables = [rows(f"from {table} order by all") for table in TABLES]
        assert any(tables)
        return tables

    return contents


def test_loading_again_changes_nothing(run, contents):
    save("a.jsonl", GAME, NAMELESS, result_only([11, 7]), result_only([11, 7]))
    assert run("load", "a.jsonl").out == "4 games: 4 stored\n"
    before = contents()
    for name in ("b.scopa", "c.csv"):
        run("convert", "a.jsonl", "--fill", "-o", name)
    for name in ("a.jsonl", "b.scopa", "c.csv"):
        assert run("load", name).out == "4 games: 4 already stored\n"
    assert contents() == before


def test_an_unchanged_file_is_not_read_again(run, monkeypatch):
    run("load", save("a.jsonl", GAME))
    monkeypatch.setattr(read, "pack", None)
    assert "1 already stored" in run("load", "a.jsonl").out


def test_broken_games_are_left_out_every_time(run, rows):
    breach = simulated("priority=none", seed=3, id="breach")
    breach[0]["rules"] = "classic"
    save("a.jsonl", GAME[:5] + GAME[6:], breach)
    for _ in range(2):
        assert "1 broken and left out" in run("load", "a.jsonl", code=1).out
    assert rows("select game_id, status from games") == [("breach", "irregular")]
    assert rows("select distinct code from problems") == [("capture-priority",)]


@pytest.mark.parametrize("game", [GAME, NAMELESS], ids=["named", "nameless"])
@pytest.mark.parametrize("cut", [1, 4, 20])
def test_a_game_that_grew_is_as_if_loaded_whole(run, contents, game, cut):
    run("load", save("a.jsonl", game[:cut]))
    assert "1 updated" in run("load", save("a.jsonl", game)).out
    grown = contents()
    Path("scopa.duckdb").unlink()
    run("load", "a.jsonl")
    assert grown == contents()


@pytest.mark.parametrize("game", [GAME, NAMELESS], ids=["named", "nameless"])
def test_longer_and_shorter_records_from_other_files(run, rows, game):
    run("load", save("a.jsonl", game[:20]))
    assert "1 updated" in run("load", save("b.jsonl", without(game, "deal"))).out
    assert "fewer plays" in run("load", save("c.jsonl", game[:30])).err
    assert rows("select finished from games") == [(True,)]


def test_a_concession_finishes_a_stored_game(run, rows):
    run("load", save("a.jsonl", NAMELESS[:20]))
    run(
        "load",
        save("a.jsonl", [*NAMELESS[:20], {"type": "result", "winner": "Anna", "conceded": True}]),
    )
    assert rows("select player, won from seats order by seat") == [
        ("Anna", True),
        ("Niccolò", False),
    ]


def test_another_game_under_a_stored_id(run, rows):
    run("load", save("a.jsonl", GAME))
    save("b.jsonl", simulated(seed=9, id="one"))
    assert "another game has the id of an earlier one" in run("load", "b.jsonl", code=1).err
    assert rows("select source from games") == [("a.jsonl",)]
    run("load", "b.jsonl", "--replace")
    assert rows("select source from games") == [("b.jsonl",)]
    assert "--restore" in run("load", "a.jsonl", "--replace").err
    assert rows("select source from games") == [("b.jsonl",)]
    run("load", "a.jsonl", "--replace", "--restore")
    assert rows("select source from games") == [("a.jsonl",)]


def test_replace_does_not_let_one_new_game_swallow_another(run, rows):
    run("load", save("a.jsonl", GAME))
    save("b.jsonl", GAME, simulated(seed=9, id="one"))
    assert "The file has both games" in run("load", "b.jsonl", "--replace", code=1).err
    assert rows("select source from games") == [("a.jsonl",)]


@pytest.mark.parametrize(("flag", "totals"), [("--replace", [3, 8]), ("--append", [3, 7, 8])])
def test_a_corrected_or_reused_file(run, rows, flag, totals):
    run("load", save("a.jsonl", result_only([11, 3]), result_only([11, 7])))
    save("a.jsonl", result_only([11, 3]), result_only([11, 8]))
    assert run("load", "a.jsonl", code=1).err.splitlines() == [
        "a.jsonl no longer has:",
        "  a.jsonl:3  Anna v Niccolò 11-7",
        "New in a.jsonl:",
        "  a.jsonl:3  Anna v Niccolò 11-8",
        "Nothing of a.jsonl was stored. To answer, load it with:",
        "  --replace  it is a correction, and the old games go",
        "  --append   the old games stay, and the new ones are added",
    ]
    assert rows("select points from seats where seat = 2 order by 1") == [(3,), (7,)]
    run("load", "a.jsonl", flag)
    Path("a.jsonl").write_text(Path("a.jsonl").read_text() + "\n")
    run("load", "a.jsonl")
    assert [
        points for (points,) in rows("select points from seats where seat = 2 order by 1")
    ] == totals


def test_the_flags_offered_for_two_files_can_go_together(run, rows):
    first, second, third, fourth = (result_only([11, points]) for points in range(4))
    run("load", save("a.jsonl", first), save("b.jsonl", second, third))
    save("a.jsonl", result_only([0, 11]))
    names = ("a.jsonl", save("c.jsonl", second, fourth))
    assert "--same      it is the same game" in run("load", *names, code=1).err
    run("load", *names, "--replace", "--same")
    assert rows("select points from seats where seat = 2 order by 1") == [(1,), (2,), (3,), (11,)]


def test_a_file_that_only_gained_needs_no_flag(run):
    run("load", save("a.jsonl", result_only([11, 7])))
    save("a.jsonl", result_only([11, 7]), result_only([11, 7]))
    assert run("load", "a.jsonl").out == "2 games: 1 stored, 1 already stored\n"


def test_other_notes_and_twins_are_pointed_out(run, rows):
    run("load", save("a.jsonl", GAME))
    save("b.jsonl", simulated(id="one", event="Cup"))
    assert "load its file alone with --replace" in run("load", "b.jsonl").err
    run("load", "b.jsonl", "--replace")
    assert rows("select event from games") == [("Cup",)]
    assert "under two ids" in run("load", save("c.jsonl", simulated(id=None))).err


def test_remove_and_load_again(run, contents):
    run("load", save("a.jsonl", GAME, NAMELESS))
    before = contents()
    assert "did you mean one" in run("remove", "one", "onne", code=2).err
    assert contents() == before
    run("remove", "one")
    assert not any("one" in row for table in contents() for row in table)
    assert run("load", "a.jsonl").out == "2 games: 1 already stored, 1 removed earlier\n"
    assert "1 stored, 1 already stored" in run("load", "a.jsonl", "--restore").out
    assert contents() == before


def test_a_merge_holds_for_later_loads_and_exports(run, rows):
    save(
        "a.jsonl",
        result_only([11, 7], ["Niccolò", "Anna"]),
        result_only([11, 7], ["Nicolo", "anna"]),
    )
    assert "scopa-logs rename" in run("load", "a.jsonl").err
    assert "two people" in run("rename", "Anna", "Nicolo", code=2).err
    run("rename", "nicolo", "NICCOLÒ")
    run("convert", "-o", "export.jsonl")
    Path("copy.jsonl").write_text(Path("a.jsonl").read_text())
    for name in ("export.jsonl", "copy.jsonl"):
        assert "2 already stored" in run("load", name).out
    assert "Nicolo" not in Path("export.jsonl").read_text()
    run("load", save("b.jsonl", result_only([11, 2], ["Nicolo", "Anna"])))
    assert rows("select player, count(*) from seats group by all order by 1") == [
        ("Anna", 3),
        ("Niccolò", 3),
    ]
    met = save("c.jsonl", result_only([11, 2], ["Nicolo", "Niccolò"]))
    assert "one person of two players" in run("load", met, code=1).err


def test_ratings_do_not_depend_on_the_order_of_loading(run):
    from openskill.models import PlackettLuce

    results = [("AB", [11, 7]), ("ABC", [3, 11, 9]), ("ACBD", [11, 5]), ("DA", [8, 8])]
    model = PlackettLuce()
    due = {name: model.rating() for name in "ABCD"}
    for day, (players, points) in enumerate(results, 1):
        save(f"{day}.jsonl", result_only(points, players, date=str(datetime.date(2026, 3, day))))
        teams = [players[side :: len(points)] for side in range(len(points))]
        rated = model.rate([[due[name] for name in team] for team in teams], scores=points)
        for team, ratings in zip(teams, rated, strict=True):
            due.update(zip(team, ratings, strict=True))
    for order in ("1234", "4213"):
        for day in order:
            run("load", f"{day}.jsonl", "--db", order)
        table = run("stats", "players", "--format", "json", "--db", order).json
        assert {row["player"]: row["rating"] for row in table} == pytest.approx(
            {n: r.mu for n, r in due.items()}
        )
        assert table[0]["rating_high"] - table[0]["rating"] == pytest.approx(
            1.96 * due[table[0]["player"]].sigma
        )


def test_replace_spares_what_a_typo_may_hide(run, rows):
    run("load", save("c.jsonl", NAMELESS))
    save("c.jsonl", NAMELESS[:5] + NAMELESS[6:], result_only([11, 3]))
    assert "mend those first" in run("load", "c.jsonl", "--replace", code=1).err
    assert rows("select rounds > 0 from games") == [(True,)]


def test_a_file_that_only_lost_games(run, rows):
    run("load", save("a.jsonl", result_only([11, 7]), result_only([11, 7])))
    assert (
        "no longer in a.jsonl, but kept" in run("load", save("a.jsonl", result_only([11, 7]))).err
    )
    assert "1 old game removed" in run("load", "a.jsonl", "--replace").out
    assert rows("select count(*) from games") == [(1,)]


def test_the_same_cards_with_the_opposite_outcome_are_another_game(run):
    def game(dealer, winner):
        plays = [{"type": "play", "card": e["card"], "take": e.get("take")} for e in GAME[3:9]]
        ending = {"type": "result", "winner": winner, "conceded": True}
        return [GAME[0], GAME[1] | {"dealer": dealer}, *plays, ending]

    run("load", save("a.jsonl", game("Anna", "Anna")))
    for other in (game("Niccolò", "Anna"), game("Anna", "Niccolò")):
        assert "1 refused" in run("load", save("b.jsonl", other), code=1).out


def test_a_whole_game_twice_in_a_file_gets_a_warning(run):
    assert "duplicate-game" in run("load", save("a.jsonl", NAMELESS, NAMELESS)).out


def test_a_result_and_its_typed_up_game_are_pointed_out(run):
    game = simulated(date="2026-03-14")
    totals = game[-1]["totals"]
    save("b.jsonl", result_only([*totals.values()][::-1], [*totals][::-1], date="2026-03-14"))
    assert "same date, players and score" in run("load", save("a.jsonl", game), "b.jsonl").err


def test_empty_values_and_the_order_of_keys_change_no_game(run, rows):
    games = [simulated("rounds=1", seed=seed, meta={"a": 1, "b": 2}) for seed in range(4)]
    run("load", save("a.jsonl", *games))
    run("analyze", "--effort", "quick")
    for game in games:
        game[0]["meta"] = {"b": 2, "a": 1}
        game[3:9] = [{"take": None, "note": ""} | play for play in game[3:9]]
    again = run("load", save("b.jsonl", *games), "--replace")
    assert (again.out, again.err) == ("4 games: 4 already stored\n", "")
    assert rows("select count(distinct game_id) from decisions") == [(4,)]
    games[2][4]["note"] = "a real one"
    assert "1 game already stored came with other" in run("load", save("c.jsonl", *games)).err


def test_two_games_that_swap_their_ids_are_no_twins(run):
    run("load", save("a.jsonl", simulated(seed=1, id="x"), simulated(seed=2, id="y")))
    swapped = save("b.jsonl", simulated(seed=1, id="y"), simulated(seed=2, id="x"))
    ran = run("load", swapped, "--replace")
    assert ran.out == "2 games: 2 updated\n"
    assert "two ids" not in ran.err


def test_a_game_that_grew_on_a_line_that_it_shares(run):
    Path("a.json").write_text(json.dumps(NAMELESS[:4]))
    run("load", "a.json")
    Path("a.json").write_text(json.dumps([*result_only([11, 7]), *NAMELESS[:5]]))
    assert "2 games: 1 stored, 1 updated" in run("load", "a.json").out


def test_equal_results_at_two_stages_are_two_games(run):
    run("load", sheet("groups.csv", "Gino Rosa 11 7 A", more="girone"))
    run("load", sheet("final.csv", "Gino Rosa 11 7 Finale", more="turno"))
    run("load", sheet("summary.csv", "Gino Rosa 11 7 Final", more="stage"))
    assert listed(run) == ("Gino Rosa 11 7",) * 2


def test_a_correction_that_changes_only_the_winner_says_so(run):
    run("load", sheet("r.csv", "Gino Rosa 11 9 _", more="ritirato"))
    asked = run("load", sheet("r.csv", "Gino Rosa 11 9 Gino", more="ritirato"), code=1).err
    assert ("Gino v Rosa 11-9\n" in asked, "Gino v Rosa 11-9, Rosa won" in asked) == (True, True)
