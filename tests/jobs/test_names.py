"""One name for each person, and no two people under one."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.games import result_only, save
from tests.sheets import listed, sheet

GAMES_OF_EACH = "select player, count(*) from seats group by all order by all"


def test_a_freed_name_can_be_given_to_someone_else(run, rows):
    run("load", sheet("r.csv", "Gino Rosa 11 7", "Gino Rosa 11 1", "Luigi Rosa 11 2"))
    run("rename", "Gino", "Gino Neri")
    assert "Gino once meant Gino Neri" in run("rename", "Luigi", "Gino").err
    due = [("Gino", 1), ("Gino Neri", 2), ("Rosa", 3)]
    assert rows(GAMES_OF_EACH) == due
    # The sheet still has the old names, and adds no game twice.
    sheet("r.csv", "Gino Rosa 11 7", "Gino Rosa 11 1", "Luigi Rosa 11 2", "Aldo Bice 11 0")
    assert run("load", "r.csv").out == "4 games: 1 stored, 3 already stored\n"
    assert rows(GAMES_OF_EACH) == [("Aldo", 1), ("Bice", 1), *due]


def test_corrected_capitals_reach_the_archive(run):
    run("load", sheet("r.csv", "gino Rosa 11 7"), sheet("s.csv", "gino Lina 11 2"))
    assert "gino is now spelled Gino" in run("load", sheet("r.csv", "Gino Rosa 11 7")).err
    assert listed(run) == ("Gino Rosa 11 7", "Gino Lina 11 2")
    # A new file's capitals correct nothing.
    run("load", sheet("t.csv", "GINO Lina 11 3"))
    assert listed(run)[-1] == "Gino Lina 11 3"


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Anna Rossi", "Anna R.", True),
        ("Rossi Anna", "Anna Rossi", True),
        ("Marco Castelnuovo", "Marco Castelnuvo", True),
        ("Mario Castelnuovo", "Maria Castelnuovo", False),
        ("Gino Castelnuovo", "Lino Castelnuovo", False),
        ("Rosa Esposito", "Rosanna Esposito", False),
        ("bot-1", "bot-2", False),
        ("Anna", "Aldo", False),
    ],
)
def test_names_that_look_like_one_person(run, one, other, alike):
    save("a.jsonl", result_only([11, 7], [one, "Zeno"]), result_only([11, 7], [other, "Zeno"]))
    assert ("look like one person" in run("load", "a.jsonl").err) is alike


@pytest.mark.parametrize(
    "name", ["-Gino Rossi", "Gino $(Rossi) `d'Oro`", 'Gino "Rossi" *', "Gino\u200f Rossi"]
)
def test_a_suggested_command_works_when_pasted(run, rows, name):
    plain = "Gino Rossi d Oro" if "Oro" in name else "Gino Rossi"
    save("a.jsonl", result_only([11, 7], [plain, "Zeno"]), result_only([11, 2], [name, "Zeno"]))
    pasted = run("load", "a.jsonl", "--db", "our club.duckdb").err.splitlines()[-1]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(pasted, shell=True, check=True, env=os.environ | {"PATH": path})
    assert [games for _, games in rows(GAMES_OF_EACH, "--db", "our club.duckdb")] == [2, 2]
