"""The command line as users meet it: messages, exit codes and formats."""

import csv
import gzip
import io
import json
import subprocess
import sys
from pathlib import Path

import polars as pl
import duckdb
import openpyxl
import pytest

import scopa_logs
from scopa_logs.stats.questions import TOPICS
from tests.games import COMMAND, errors_of, opening, result_only, save, simulated, text_of

TEXT = text_of(simulated()).encode()


@pytest.mark.parametrize(
    ("data", "code", "message"),
    [
        (None, 2, "no such file"),
        (b"", 2, "the file is empty"),
        (bytes(range(256)) * 9, 2, "binary file"),
        (TEXT[:999], 1, "was the file cut off?"),
        (gzip.compress(TEXT)[:600], 1, "gzip file is cut off"),
    ],
    ids=["missing", "empty", "binary", "truncated", "truncated gzip"],
)
def test_a_bad_file_gets_one_message_and_harms_nothing(run, rows, data, code, message):
    run("load", save("good.jsonl", result_only([11, 7])))
    if data is not None:
        Path("bad.jsonl").write_bytes(data)
    for command in ("validate", "load"):
        ran = run(command, "bad.jsonl", code=code)
        assert message in ran.out + ran.err
        assert (ran.out + ran.err).count("error") == 1
    assert rows("select source from games") == [("good.jsonl",)]


def test_a_db_that_is_no_archive_is_left_alone(run):
    save("a.jsonl", simulated())
    with duckdb.connect("theirs.duckdb") as theirs:
        theirs.execute("create table t as select 1")
    for name, message in (
        ("a.jsonl", "is not an archive"),
        ("theirs.duckdb", "not a scopa-logs archive"),
    ):
        before = Path(name).read_bytes()
        for command in (["load", "a.jsonl"], ["stats"]):
            assert message in run(*command, "--db", name, code=2).err
        assert Path(name).read_bytes() == before


def test_no_archive_and_an_empty_one_name_the_remedy(run):
    Path("empty").mkdir()
    assert "found no game" in run("load", "empty", code=2).err
    assert "scopa-logs load" in run("stats", code=2).err
    assert not Path("scopa.duckdb").exists()
    run("load", save("a.jsonl", simulated(id="g")))
    run("remove", "g")
    assert "scopa-logs load" in run("report", "Anna", code=2).err


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("report Libecio", "did you mean Libeccio?"),
        ("stats scopa --opponent ostr", "did you mean Ostro?"),
        ("show sping-01", "did you mean spring-01"),
        ("stats scopa --preset scopon", "did you mean scopone"),
        ("stats scope", "did you mean scopa"),
        ("stats players --by deal", "can be grouped by"),
        ("stats versus Ostro", "two different players"),
        ("games --since yesterday", "takes a date"),
        ("games --output scopa.duckdb --format csv", "is an archive"),
        ("explain wrongturn", "did you mean wrong-turn"),
        ("rules famly", "did you mean family"),
        ("simulate --bots gredy,random", "did you mean greedy"),
        ("validate . --rules targt=3", "did you mean target"),
        ("sql nonsense", "the query failed"),
    ],
)
def test_a_wrong_argument_gets_the_nearest_match(season, run, command, message):
    ran = run(*command.split(), code=2)
    assert (ran.out, message in ran.err) == ("", True)


def test_validate_formats(run):
    save("a,b.jsonl", simulated(id="good"), opening("7C 3S 4B 10D", "7Sx3S+4B"))
    line = len(simulated()) + 3
    text = run("validate", "a,b.jsonl", code=1).out.splitlines()
    assert (
        text[0] == f"a,b.jsonl:{line}: error[capture-priority]: "
        "Anna's 7S must take the single 7C, not 3S+4B"
    )
    assert text[2:4] == ["  table  3S 4B 7C 10D", "  legal  7Sx7C"]
    github = run("validate", "a,b.jsonl", "--format", "github", code=1).out
    assert github.startswith(
        f"::error file=a%2Cb.jsonl,line={line},title=capture-priority::a,b.jsonl:{line}: Anna's"
    )
    report = run("validate", "a,b.jsonl", "--format", "json", code=1).json
    assert [report[key] for key in ("games", "valid", "irregular", "broken")] == [2, 1, 1, 0]
    due = {
        "file": "a,b.jsonl",
        "line": line,
        "cell": None,
        "round": 1,
        "ply": 1,
        "severity": "error",
        "player": "Anna",
    }
    assert due.items() <= report["problems"][0].items()


def test_strict_and_default_rules(run):
    run("validate", save("a.jsonl", simulated()[:9]))
    run("validate", "a.jsonl", "--strict", code=1)
    save(
        "b.jsonl",
        [{k: v for k, v in event.items() if k != "rules"} for event in simulated("escoba")],
        simulated(),
    )
    run("validate", "b.jsonl", code=1)
    run("validate", "b.jsonl", "--rules", "escoba", "--strict")


def test_validate_reads_standard_input_and_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "validate", "-"]
    done = subprocess.run(command, input=gzip.compress(TEXT), capture_output=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert (done.returncode, done.stdout) == (0, b"1 game: 1 valid, 0 irregular, 0 broken\n")
    assert "pydantic" in imported
    assert not imported & {"polars", "duckdb", "numba", "numpy", "multiprocessing.pool"}


def test_simulate_is_seeded_whatever_the_count(run):
    def games(count, seed):
        return run(
            "simulate",
            "--games",
            count,
            "--seed",
            seed,
            "--bots",
            "random,greedy",
            "--players",
            "N,S",
        ).out

    assert games(3, 1).startswith(games(2, 1))
    assert games(2, 1) != games(2, 2)
    assert json.loads(games(1, 1).splitlines()[0])["players"] == ["N", "S"]


@pytest.mark.parametrize(
    "command",
    [
        "convert a.jsonl",
        "convert a.jsonl --to shorthand",
        "convert",
        "simulate",
        "games --format json",
        "sql --format csv",
        "stats players --format csv",
    ],
)
def test_a_dash_as_the_output_is_standard_output(run, command):
    run("load", save("a.jsonl", simulated()))
    assert run(*command.split(), "-o", "-") == run(*command.split())
    assert not Path("-").exists()


def test_a_dash_as_the_replay_page_is_standard_output(season, run):
    run("review", "spring-02", "--html", "page.html")
    assert run("review", "spring-02", "--html", "-").out == Path("page.html").read_text("utf-8")
    assert "both" in run("review", "spring-02", "--html", "-", "--format", "json", code=2).err
    assert not Path("-").exists()


def test_a_broken_game_is_blamed_on_its_first_impossible_line(run):
    # Between a wrong score and a false scopa, a card is played while it lies on the table.
    events = simulated("rounds=3")
    starts = [index for index, event in enumerate(events) if event["type"] == "round"]
    events[starts[1] - 1]["points"]["Anna"] += 1
    events[starts[1] + 2]["card"] = events[starts[1]]["table"][0]
    events[starts[2] + 2]["scopa"] = True
    line = starts[1] + 3
    (game,) = scopa_logs.read(save("t.jsonl", events))
    first, impossible, last = errors_of(game)
    assert first[0] < impossible[0] == line < last[0]
    assert f"t.jsonl:{line}: " in run("record", "t.jsonl", code=2).err
    for use in (game.events, lambda: scopa_logs.write([game], "out.jsonl")):
        with pytest.raises(scopa_logs.ScopaError, match=f"t.jsonl:{line}: "):
            use()


def test_every_export_holds_the_same_table(season, run):
    command = ("stats", "primiera", "--player-count", "2")
    due = pl.DataFrame(run(*command, "--format", "json").json)["player", "won", "won_rate"]
    for ending in ("csv", "json", "parquet", "xlsx"):
        run(*command, "--output", f"t.{ending}")
    book = openpyxl.load_workbook("t.xlsx")
    headings, *cells = book.worksheets[0].values
    printed = list(csv.DictReader(io.StringIO(run(*command, "--format", "csv").out)))
    assert [row["player"] for row in printed] == due["player"].to_list()
    # The losses are shown only for a player.
    assert book.sheetnames == [table for table in TOPICS["primiera"] if table != "losses"]
    for frame in (
        pl.read_csv("t.csv"),
        pl.read_json("t.json"),
        pl.read_parquet("t.parquet"),
        pl.DataFrame(cells, headings, orient="row"),
    ):
        assert frame["player", "won"].equals(due["player", "won"])
        assert frame["won_rate"].to_list() == pytest.approx(due["won_rate"].to_list())


@pytest.mark.parametrize(
    "command",
    [
        *(f"stats {topic}" for topic in TOPICS if topic != "versus"),
        "stats versus Ostro Grecale",
        "stats mistakes --list",
        "stats scopa --by opponent",
        "report Ostro",
        "games",
        "show scopone-1",
        "review spring-02",
        "sql",
        "rules",
        "rules escoba",
        "explain",
        "explain game-over",
    ],
)
def test_output_fits_80_columns(season, run, command):
    lines = run(*command.split()).out.splitlines()
    assert len(lines) > 3
    assert max(map(len, lines)) <= 80


def test_version_and_completion(run):
    assert run("--version").out == f"scopa-logs {scopa_logs.__version__}\n"
    asking = {
        "_SCOPA_LOGS_COMPLETE": "complete_bash",
        "COMP_WORDS": "scopa-logs val",
        "COMP_CWORD": "1",
    }
    assert subprocess.run(COMMAND, env=asking, capture_output=True, text=True).stdout.split() == [
        "validate"
    ]
