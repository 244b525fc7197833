"""No output destroys a file that we did not write."""

import io
from pathlib import Path

import pytest

from scopa_logs import read, write
from tests.games import ROOT, save, simulated
from tests.sheets import EVENING, sheet
from tests.store.others import files_here

# Each with the file that it writes as its last word.
WRITERS = [
    "convert -o out.csv",
    "convert a.jsonl -o out.jsonl.gz",
    "games -o out.csv",
    "sql select(1) -o out.parquet",
    "stats league -o out.xlsx",
    "report Anna -o out.json",
    "simulate --games 1 --bots random,random -o out.jsonl",
    "review g --effort quick --html out.html",
    "hint --hand 7D,2C --table 7S,3B --effort quick -o out.json",
]


@pytest.fixture
def loaded(run):
    run("load", save("a.jsonl", simulated("rounds=1", id="g")))


@pytest.mark.parametrize("command", WRITERS)
def test_a_file_in_the_way_is_set_aside_and_an_earlier_output_is_not(run, loaded, command):
    *_, name = words = command.split()
    Path(name).write_text("the club's own")
    assert f"kept as {name}.bak" in run(*words).err
    assert "kept as" not in run(*words).err
    # Once the user has edited it, it is theirs.
    with Path(name).open("ab") as file:
        file.write(b" ")
    edited = Path(name).read_bytes()
    run(*words)
    assert Path(f"{name}.bak").read_text() == "the club's own"
    assert Path(f"{name}.2.bak").read_bytes() == edited
    assert len(files_here()) == 5


@pytest.mark.parametrize("command", WRITERS)
def test_a_loaded_file_is_refused(run, loaded, command):
    *_, name = words = command.split()
    Path(name).symlink_to(sheet("r.csv", *EVENING))
    run("load", "r.csv")
    written = Path("r.csv").read_bytes()
    assert "games were loaded from" in run(*words, code=2).err
    assert Path(name).read_bytes() == written


def test_a_folders_load_passes_over_what_was_set_aside(run):
    sheet("games/r.csv", *EVENING)
    run("simulate", "--games", "1", "--bots", "random,random", "-o", "games/r.csv")
    ran = run("load", "games")
    assert ran.out == "1 game: 1 stored\n"
    assert "r.csv.bak" in ran.err


def test_the_library_sets_a_file_aside_too():
    Path("out.jsonl").write_text("the club's own")
    with pytest.warns(UserWarning, match=r"out\.jsonl\.bak"):
        write(read(save("a.jsonl", simulated())), "out.jsonl")
    assert Path("out.jsonl.bak").read_text() == "the club's own"


def test_record_keeps_a_damaged_last_line(run, monkeypatch):
    whole = Path(save("t.jsonl", simulated()[:5])).read_bytes()
    damaged = b'{"type": "play", "card": "7D", "note": "a long thought'
    Path("t.jsonl").write_bytes(whole + damaged)
    monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))
    ran = run("record", "t.jsonl")
    assert "t.jsonl.bak" in ran.out + ran.err
    assert (Path("t.jsonl").read_bytes(), Path("t.jsonl.bak").read_bytes()) == (whole, damaged)


@pytest.mark.parametrize("given", ["games", "games/r.csv"])
@pytest.mark.parametrize(
    "command", [["games"], ["stats", "players"], ["sql", "from games"], ["report", "Gino"]]
)
def test_a_question_leaves_its_input(run, command, given):
    written = Path(sheet("games/r.csv", *EVENING)).read_text()
    assert "one of the inputs" in run(*command, "--from", given, "-o", "games/r.csv", code=2).err
    assert Path("games/r.csv").read_text() == written


def test_a_hint_leaves_its_input(run):
    Path("g.json").write_bytes((ROOT / "sample_games" / "unfinished.jsonl").read_bytes())
    ran = run("hint", "g.json", "--effort", "quick", "-o", "g.json", code=2)
    assert "one of the inputs" in ran.err


def test_an_earlier_answer_beside_the_records_is_written_anew(run):
    sheet("games/r.csv", *EVENING)
    for number in (1, 2):
        run("sql", f"select {number} as n", "--from", "games", "-o", "games/answer.csv")
        assert Path("games/answer.csv").read_text("utf-8-sig").split() == ["n", str(number)]


def test_a_report_to_standard_output_is_json(run):
    ran = run("report", "Gino", "--from", sheet("r.csv", *EVENING), "-o", "-")
    assert (ran.json["player"], ran.json["game_count"]) == ("Gino", 2)
