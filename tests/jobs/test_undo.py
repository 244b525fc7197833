"""`undo`, and `remove` by filter."""

import io
import sys
from pathlib import Path

import duckdb
import pytest

from scopa_logs.store import journal
from scopa_logs.store.journal import CHANGES_KEPT
from scopa_logs.store.tables import KEY_COLUMNS
from tests.games import save, simulated
from tests.sheets import CORRECTED, EVENING, listed, sheet

GAMES = [simulated("rounds=1", seed=seed, id=f"g{seed}") for seed in range(3)]
TABLES = "select table_name from duckdb_tables() where schema_name = 'main'"


def everything():
    """Every row of every private table, but for the count of keys, which only rises."""
    with duckdb.connect("scopa.duckdb", read_only=True) as database:
        return {
            table: database.sql(f"from {table} order by all").fetchall()
            for (table,) in database.sql(TABLES).fetchall()
            if table != "_archive"
        }


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (["load", "new.jsonl"], "(new.jsonl): took out 1 game."),
        (["load", "longer.jsonl"], "restored the earlier record of 1 game."),
        (["load", "other.jsonl", "--replace"], "took out 1 game and brought back 1 game."),
        (["load", "r.csv", "--replace"], "took out 1 game and brought back 1 game."),
        (["load", "sorted.csv"], "restored the order of 4 games."),
        (["remove", "g1", "g0"], "brought back 2 games (g0 and g1)."),
        (["remove", "--file", "a.jsonl"], "brought back 3 games"),
        (["rename", "Anna", "Gino"], "Gino is Anna again in 3 games."),
    ],
    ids=lambda given: given[1] if isinstance(given, list) else "",
)
def test_undo_restores_every_row(run, command, said):
    save("a.jsonl", *GAMES[:2], GAMES[2][:20])
    run("load", "a.jsonl", sheet("r.csv", *EVENING), sheet("sorted.csv", *EVENING, date=""))
    run("analyze", "--effort", "quick")
    with duckdb.connect("scopa.duckdb") as database:
        database.execute("insert into _drills values (2, 1, 1, true)")
    save("new.jsonl", simulated(players=("Zeno", "Anna"), id="new"))
    save("longer.jsonl", GAMES[2])
    save("other.jsonl", simulated(seed=9, id="g1"))
    sheet("r.csv", *CORRECTED), sheet("sorted.csv", *EVENING[::-1], date="")
    before = everything()
    run(*command)
    assert everything() != before
    after = listed(run)
    assert said in run("undo").out
    assert everything() == before
    run(*command)
    assert listed(run) == after


def test_grades_given_after_a_change_outlast_its_undoing(run, rows):
    run("load", save("a.jsonl", GAMES[0]))
    run("rename", "Anna", "Anita")
    run("load", save("a.jsonl", GAMES[1], GAMES[0]))
    run("analyze", "--effort", "quick")
    run("undo"), run("undo")
    assert rows("select distinct game_id, player from decisions order by all") == [
        ("g0", "Anna"),
        ("g0", "Niccolò"),
    ]


def test_undo_passes_over_what_changed_nothing(run):
    run("load", sheet("a.csv", "Gino Rosa 11 0"))
    run("load", sheet("r.csv", *EVENING))
    run("load", "r.csv")
    run("load", sheet("copy.csv", *EVENING))
    run("load", sheet("r.csv", *CORRECTED), code=1)
    run("rename", "Gino", "Gino")
    assert "(r.csv): took out 4 games" in run("undo").out
    assert run("load", "copy.csv").out == "4 games: 4 stored\n"


def test_undo_goes_back_only_so_far(run):
    for day in range(1, CHANGES_KEPT + 3):
        run("load", sheet(f"{day}.csv", "Gino Rosa 11 7", date=f"2026-03-{day:02}"))
    for _ in range(CHANGES_KEPT):
        run("undo")
    assert "could be undone" in run("undo", code=2).err
    assert len(listed(run)) == 2


@pytest.mark.parametrize("is_committed", [False, True])
def test_an_interrupted_undo_says_truly_whether_it_happened(run, monkeypatch, is_committed):
    def interrupted(database, change, take_back=journal.take_back):
        if is_committed:
            take_back(database, change)
        raise KeyboardInterrupt

    run("load", sheet("r.csv", *EVENING[:3]))
    run("load", sheet("r.csv", *EVENING))
    monkeypatch.setattr(journal, "take_back", interrupted)
    ran = run("undo", code=0 if is_committed else 130)
    assert ("took out 1 game" in ran.out) is is_committed
    assert ("Nothing was undone" in ran.err) is not is_committed
    assert listed(run) == (EVENING[:3] if is_committed else EVENING)


def test_the_journal_has_every_table_and_column(run, rows):
    run("load", sheet("r.csv", *EVENING))
    assert {table for (table,) in rows(TABLES)} == {*KEY_COLUMNS, "_archive", "_ratings"}
    for table in KEY_COLUMNS:
        kept = rows(f"select column_name, column_type from (describe _undo.old{table})")
        assert kept[1:] == rows(f"select column_name, column_type from (describe {table})")


def test_remove_by_filter(run):
    run("load", sheet("r.csv", *EVENING))
    for wrong in ([], ["--player", ""], ["--since", "2027-01-01"], ["--player", "Nobody"]):
        run("remove", *wrong, code=2)
    assert run("remove", "--player", "Gino", "--opponent", "Lina").out == "Removed 1 game.\n"
    game_id = run("games", "--player", "Lina", "--format", "json").json[0]["game_id"]
    assert "does not match" in run("remove", game_id, "--player", "Gino", code=2).err
    assert listed(run) == (*EVENING[:2], EVENING[3])


@pytest.mark.parametrize(
    ("typed", "flags", "left"), [("", [], 15), ("n\n", [], 15), ("y\n", [], 4), ("", ["--yes"], 4)]
)
def test_remove_asks_before_many(run, monkeypatch, typed, flags, left):
    run("load", sheet("r.csv", *EVENING), sheet("s.csv", *["Aldo Bice 11 0"] * 11))
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    ran = run("remove", "--player", "Aldo", *flags, code=0 if left == 4 else 2)
    assert ("Remove 11 games" in ran.out) is (not flags)
    assert len(listed(run)) == left
    assert Path("s.csv").exists()
