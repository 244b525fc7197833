"""The archive's tables and versions, and the guard around `sql`."""

import gc
import gzip
import json
import shutil
from pathlib import Path

import polars as pl
import duckdb
import pytest

from scopa_logs import open_archive, read
from scopa_logs.store import connection, schema
from scopa_logs.support.errors import ScopaError
from tests.games import ROOT, opening, save, simulated
from tests.sheets import CORRECTED, EVENING, listed, sheet

RELEASED = ROOT / "tests" / "released"


@pytest.fixture(scope="module")
def loaded_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive")
    open_archive(folder / "scopa.duckdb", create=True).load(save(folder / "a.jsonl", simulated()))
    return folder


def test_plays_hold_the_hand_and_table_before_them(run, rows):
    moves = ("7Sx6B+1S", "3B", "5Dx5C", "4D", "2C", "9Cx3B+4D+2C", "10Cx10D")
    run("load", save("a.jsonl", opening("6B 1S 5C 10D", *moves)))
    found = rows("select ply, player, card, take, scopa, hand, on_table from plays order by ply")
    assert found[0] == (
        1,
        "Anna",
        "7S",
        ["1S", "6B"],
        False,
        ["2C", "5D", "7S"],
        ["1S", "5C", "6B", "10D"],
    )
    assert found[3] == (4, "Niccolò", "4D", [], False, ["4D", "9C"], ["3B", "10D"])
    assert found[6] == (7, "Anna", "10C", ["10D"], True, None, ["10D"])
    assert rows("from round_sides") == []


def test_inserted_frames_do_not_pile_up_in_a_transaction():
    with connection.in_memory() as database, database.transaction():
        database.run("CREATE TABLE batches (batch int)")
        for batch in range(3):
            database.insert("batches", pl.DataFrame({"batch": [batch]}))
        gc.collect()
        frames = [held for held in gc.get_objects() if type(held) is pl.DataFrame]
        assert [frame for frame in frames if frame.columns == ["batch"]] == []
        assert database.column("FROM batches ORDER BY batch") == [0, 1, 2]


def test_every_public_column_has_a_comment(run):
    run("load", save("a.jsonl", simulated()))
    described = run("sql", "--format", "json").json
    assert {row["table"] for row in described} == set(schema.TABLES)
    assert [row for row in described if not row["comment"]] == []


@pytest.mark.parametrize(
    "query",
    [
        "delete from _games",
        "drop view games",
        "select 1; delete from _games",
        "explain analyze delete from _games",
        "copy games to 'stolen.csv'",
        "explain analyze copy games to 'stolen.csv'",
        "export database 'stolen'",
        "attach 'stolen.duckdb'",
        "set enable_external_access = true",
        "from read_text('a.jsonl')",
        "from 'a.jsonl'",
        "from glob('*')",
    ],
)
@pytest.mark.parametrize("origin", [(), ("--from", "a.jsonl")], ids=["archive", "memory"])
def test_sql_changes_nothing_and_reaches_no_file(run, loaded_folder, query, origin):
    shutil.copytree(loaded_folder, ".", dirs_exist_ok=True)
    before = Path("scopa.duckdb").read_bytes()
    assert run("sql", query, *origin, code=2).out == ""
    assert Path("scopa.duckdb").read_bytes() == before
    assert sorted(path.name for path in Path().iterdir()) == ["a.jsonl", "scopa.duckdb"]


def test_sql_prints_any_type(run):
    query = """select interval 1 day as a, 1 as a, 0/0 as b, null as c, sum(1) as d, 1.5 as e,
        date '2026-03-14' as f, [{'x': 1}] as g, uuid() is null as h"""
    ran = run("sql", query, "--from", save("a.jsonl", simulated()), "--format", "json")
    assert list(ran.json[0].values()) == [
        "1 day",
        1,
        None,
        None,
        1,
        1.5,
        "2026-03-14",
        [{"x": 1}],
        False,
    ]
    for more in ((), ("--format", "csv"), ("-o", "a.xlsx"), ("-o", "a.parquet")):
        run("sql", query, "--from", "a.jsonl", *more)
    assert not Path("scopa.duckdb").exists()


def test_a_newer_archive_is_refused_untouched(run):
    run("load", save("a.jsonl", simulated()))
    with duckdb.connect("scopa.duckdb") as database:
        database.execute("update _archive set value = '99'")
    before = Path("scopa.duckdb").read_bytes()
    for command in (["load", "a.jsonl"], ["games"]):
        assert "schema version 99" in run(*command, code=2).err
    assert Path("scopa.duckdb").read_bytes() == before


def test_a_migration_runs_on_opening_and_is_all_or_nothing(run, rows, monkeypatch):
    run("load", save("a.jsonl", simulated()))
    released, step = schema.migrations(), "CREATE TABLE _later AS SELECT 7;"
    monkeypatch.setattr(schema, "migrations", lambda: [*released, step + "SELECT nonsense"])
    with pytest.raises(ScopaError), connection.reading(Path("scopa.duckdb")):
        pass
    monkeypatch.setattr(schema, "migrations", lambda: [*released, step])
    assert rows("select *, (select count(*) from games) from _later") == [(7, 1)]


def check_the_sums(run, rows):
    """`stats mistakes` answers from stored sums. The public tables must give the same."""
    due = rows("""
        select player, count(*), count(passed_scopa), count(*) filter (gave_scopa),
            sum(points_lost), count(*) filter (grade in ('inaccuracy', 'mistake', 'blunder'))
        from plays left join decisions using (game_id, round, ply, player)
        semi join round_sides using (game_id, round) group by all order by player
    """)
    rates, leaks = (
        run("stats", "mistakes", "--table", table, "--format", "json").json
        for table in ("rates", "leaks")
    )
    found = [
        (
            *(row[key] for key in ("player", "plays", "scopa_chances", "scope_given")),
            pytest.approx(row["points_lost"]),
            sum(leak["times"] for leak in leaks if leak["player"] == row["player"]),
        )
        for row in sorted(rates, key=lambda row: row["player"])
        # A player may have a row for no more than a breach in an unfinished round.
        if row["plays"]
    ]
    assert due == found != []


def test_the_sums_follow_every_change(run, rows):
    games = [simulated(seed=seed, id=f"g{seed}") for seed in range(3)]
    run("load", save("a.jsonl", games[0][:60], *games[1:]))
    for command in (
        ["analyze", "--effort", "quick"],
        ["load", save("b.jsonl", games[0])],
        ["review", "g1", "--effort", "standard"],
        ["remove", "g2"],
        ["load", save("c.jsonl", simulated(seed=7, id="g1")), "--replace"],
    ):
        run(*command)
        check_the_sums(run, rows)


def test_the_released_record_reads_as_it_did():
    due = json.loads((RELEASED / "format-1.expected.json").read_text("utf-8"))
    games = read(RELEASED / "format-1.jsonl")
    assert [[game.id, game.status, game.totals, list(game.winners)] for game in games] == due[
        "games"
    ]


def released_archive(version):
    archive = Path("scopa.duckdb")
    archive.write_bytes(gzip.decompress((RELEASED / f"schema-{version}.duckdb.gz").read_bytes()))
    return archive


@pytest.mark.parametrize("version", range(1, len(schema.migrations()) + 1))
def test_each_released_archive_opens_whole(run, rows, version):
    due = json.loads((RELEASED / "format-1.expected.json").read_text("utf-8"))
    released_archive(version)
    for query, expected in due["queries"].items():
        assert [list(row) for row in rows(query)] == expected, query
    check_the_sums(run, rows)
    written = (RELEASED / "format-1.jsonl").read_text("utf-8").replace("Sirocco", "Scirocco")
    assert sorted(run("convert").out.splitlines()) == sorted(written.splitlines())
    again = run("load", RELEASED / "format-1.jsonl", "--replace")
    assert (again.out.splitlines()[-1], again.err) == (
        "5 games: 5 already stored (1 irregular)",
        "",
    )
    assert "has solved all 3" in run("drill", "Ostro").out


@pytest.mark.parametrize("version", range(1, len(schema.migrations()) + 1))
def test_the_file_of_a_released_archive_adds_nothing_and_asks_nothing(run, version):
    released_archive(version)
    again = run("load", shutil.copy(RELEASED / "format-1.jsonl", "."))
    assert (again.out, again.err) == ("5 games: 5 already stored\n", "")


def test_what_was_corrected_or_removed_under_schema_6_stays_out(run):
    """There a row of `r.csv` was corrected, one of `cup.csv` removed, and its key given again."""
    released_archive("6-corrected")
    stored = (*CORRECTED, "Aldo Bice 11 1", "Aldo Bice 11 5")
    sheet("r.csv", *CORRECTED), sheet("copy.csv", *EVENING)
    sheet("cup.csv", "Aldo Bice 11 0", "Aldo Bice 11 1", date="2026-03-21")
    sheet("later.csv", "Aldo Bice 11 5", date="2026-03-28")
    assert run("load", ".").out.endswith("11 games: 9 already stored, 2 removed earlier\n")
    run("load", sheet("copy.csv", *EVENING[1:]))
    assert listed(run) == stored
    for _ in range(3):
        run("undo")
    assert listed(run) == (*EVENING, "Aldo Bice 11 0", "Aldo Bice 11 1")


@pytest.mark.parametrize("version", [1, 2])
def test_a_migrated_archive_knows_its_file_under_another_name(run, rows, version):
    released_archive(version)
    ids = rows("select game_id from games order by all")
    Path("moved.jsonl").write_bytes((RELEASED / "format-1.jsonl").read_bytes())
    assert run("load", "moved.jsonl").out.endswith("5 games: 5 already stored (1 irregular)\n")
    assert rows("select game_id from games order by all") == ids


@pytest.mark.parametrize("version", [1, 2])
def test_the_flags_in_a_released_stamp_are_remembered(run, version):
    # As those releases wrote it.
    options = "ReadOptions(rules='family', deck=None, date_order='mdy', columns=(('id', 'a b'),))"
    with duckdb.connect(released_archive(version)) as old:
        old.execute("UPDATE _files SET stamp = left(stamp, 65) || ?", [options])
    Path("format-1.jsonl").write_bytes((RELEASED / "format-1.jsonl").read_bytes() + b"\n")
    flags = "--rules family --date-order mdy --column 'id=a b'"
    assert f"read as before, with {flags}" in run("load", "format-1.jsonl").err


SHEETS_WITH_STAGES = {
    "column.csv": """\
Data;Torneo;Turno;Giocatore 1;Giocatore 2;Risultato;Vincitore
14/03/2026;Coppa;Semifinale;Al;Bo;11-7;Al
14/03/2026;Coppa;Semifinale;Cy;Di;11-0;Cy
14/03/2026;Coppa;Finale;Al;Cy;11-10;Al
""",
    "label.csv": """\
Data;Torneo;Partita;Giocatore 1;Giocatore 2;Risultato
21/03/2026;Trofeo;andata;Al;Bo;11-1
21/03/2026;Trofeo;Finale;Al;Di;11-2
""",
    "title.csv": "Girone A\nData;Giocatore 1;Giocatore 2;Risultato\n28/03/2026;Bo;Di;11-3\n",
    # It has no stage, and its title would now give it other rules.
    "plain.csv": """\
Torneo di scopa a 21
Data;Giocatore 1;Giocatore 2;Risultato
04/04/2026;Cy;Di;21-4
""",
}


def test_sheets_loaded_under_schema_6_gain_their_stages_and_double_no_game(run, rows):
    released_archive("6-stages")
    for name, text in SHEETS_WITH_STAGES.items():
        Path(name).write_bytes(text.encode())
    ids = rows("select game_id from games order by all")
    assert run("load", *SHEETS_WITH_STAGES).out == "7 games: 6 updated, 1 already stored\n"
    assert rows("select game_id from games order by all") == ids
    assert rows("select list(stage order by date, line) from games") == [
        (["Semifinale", "Semifinale", "Finale", "andata", "Finale", "Girone A", None],)
    ]
    # The game that had `Finale` for its id can be corrected like any other.
    Path("label.csv").write_text(SHEETS_WITH_STAGES["label.csv"].replace("11-2", "2-11"))
    run("load", "label.csv", "--replace")
    assert rows("select count(*) from games") == [(7,)]
