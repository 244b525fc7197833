"""What `sql` takes, how it fails, and the values that it gives."""

import datetime
import shutil
import signal
from pathlib import Path

import polars as pl
import duckdb
import pytest

from scopa_logs import open_archive
from scopa_logs.store.connection import in_memory
from scopa_logs.store.queries import run_query
from scopa_logs.support.errors import ScopaError
from tests.games import result_only, save
from tests.store.others import python


@pytest.fixture(scope="module")
def loaded_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("queries")
    archive = open_archive(folder / "scopa.duckdb", create=True)
    archive.load(save(folder / "a.jsonl", result_only((11, 7))))
    return folder


@pytest.fixture(autouse=True)
def one_game(scratch_folder, loaded_folder):
    shutil.copytree(loaded_folder, ".", dirs_exist_ok=True)


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("select interrupted from games", '"interrupted" not found'),
        ("select error('Query interrupted')", "Query interrupted"),
        ("select error('lock quota: No space left on device')", "lock quota: No space left"),
        ("select DEADLINE from games", '"DEADLINE" not found'),
        ("select 'a LINE 1: b'::int", "'a LINE 1: b' to INT32"),
    ],
)
def test_the_words_of_a_query_decide_nothing(run, query, said):
    error = run("sql", query, code=2).err
    assert error.startswith("error: the query failed")
    assert said in error
    assert "^" not in error


@pytest.mark.parametrize("origin", [(), ("--from", "a.jsonl")], ids=["archive", "memory"])
def test_every_statement_that_only_reads(run, rows, origin):
    assert rows(
        "pivot (select player, points from seats) on player using sum(points)", *origin
    ) == [(11, 7)]
    assert rows("unpivot (select 1 a, 2 b) on a, b", *origin) == [("a", 1), ("b", 2)]
    assert rows("describe select points from seats", *origin)[0][0] == "points"
    assert rows("summarize select points from seats", *origin)[0][2:4] == ("7", "11")
    assert ("games",) in rows("show tables", *origin)
    for query in ("explain from seats", "explain analyze from seats"):
        drawing = run("sql", query, *origin).out.splitlines()
        assert len([line for line in drawing if "Table:" in line and line.startswith("│")]) >= 1


@pytest.mark.parametrize(
    "query",
    [
        "explain analyze delete from _seats",
        "explain analyze update _seats set points = 0",
        "explain analyze drop view games",
        "explain analyze create table t as select 1",
        "create table t as pivot (select 1 a) on a",
        "copy (pivot (select 1 a) on a) to 'stolen.csv'",
        "pivot (select 1 a) on a; delete from _seats",
    ],
)
def test_a_write_in_disguise_is_refused_even_where_the_database_is_writable(query):
    with in_memory() as database:
        with pytest.raises(ScopaError):
            run_query(database, query)
        tables = database.column("show tables")
    assert ("games" in tables, "t" in tables, Path("stolen.csv").exists()) == (True, False, False)


@pytest.mark.parametrize(
    ("value", "due"),
    [
        ("sum(n) from (values (9223372036854775807), (2)) t(n)", 2**63 + 1),
        ("[sum(n)] from (values (9223372036854775807), (2)) t(n)", [2**63 + 1]),
        (f"{2**127 - 1}::hugeint", str(2**127 - 1)),
        ("date 'infinity'", "infinity"),
        ("timestamp '-infinity'", "-infinity"),
        ("'infinity'::timestamp_ns", "infinity"),
        ("date '12026-03-14'", "12026-03-14"),
        ("date '0044-03-15 (BC)'", "0044-03-15 (BC)"),
        ("time '24:00:00'", "24:00:00"),
        ("[[date '2026-03-14', null], [date 'infinity']]", [["2026-03-14", None], ["infinity"]]),
        ("{'n': 1, 'when': [date 'infinity']}", {"n": 1, "when": ["infinity"]}),
        ("{'MAP': 1, 'INTERVAL': interval 1 day}", {"MAP": 1, "INTERVAL": "1 day"}),
    ],
)
def test_an_extreme_value_is_given_exactly(rows, value, due):
    assert rows(f"select {value}") == [(due,)]


def test_ordinary_values_keep_their_types():
    query = (
        "select sum(points), date '2026-03-14', [date '9999-12-31', null], null::date from seats"
    )
    frame = open_archive().sql(query)
    assert frame.dtypes == [pl.Int64, pl.Date, pl.List(pl.Date), pl.Date]
    assert frame.row(0)[:2] == (18, datetime.date(2026, 3, 14))


def test_the_extremes_of_every_type_in_every_format(run):
    query = "select *, sum(ubigint) over () as total from test_all_types()"
    for output in ((), ("--format", "json"), ("--format", "csv"), ("-o", "a.xlsx")):
        run("sql", query, *output)
    run("sql", query, "-o", "a.parquet")
    assert duckdb.sql("select distinct total::varchar from 'a.parquet'").fetchall() == [
        (str(2**64 - 1),)
    ]


def test_ctrl_c_stops_a_long_query():
    code = """
import sys, threading
from scopa_logs.cli.main import main
from scopa_logs.store.connection import Database

def seal_and_announce(database, seal=Database.seal):
    seal(database)
    threading.Timer(0.5, print, kwargs={"flush": True}).start()

Database.seal = seal_and_announce
sys.exit(main(["sql", "from range(1_000_000_000_000) where hash(range) = 1"]))
"""
    process = python(code)
    try:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    finally:
        process.kill()
