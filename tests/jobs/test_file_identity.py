"""A file is known by what it holds, and a game by what was played."""

import io
import os
import shutil
import sys
from pathlib import Path

import pytest
import xlsxwriter

from tests.games import save, simulated
from tests.sheets import CORRECTED, EVENING, HEADINGS, listed, sheet

LATER = ("Gino Rosa 11 1", "Peppe Lina 5 11", "Lina Rosa 11 9")


def moved(run):
    Path("r.csv").rename("s.csv")
    return "s.csv"


def moved_and_loaded(run):
    assert run("load", moved(run)).err == ""
    return "s.csv"


def copied(run):
    return shutil.copy("r.csv", "r (1).csv")


def copied_and_loaded(run):
    run("load", copied(run))
    return "r (1).csv"


def copy_kept_aside(run):
    copied(run)
    return "r.csv"


def backed_up(run):
    run("convert", "-o", "backup.jsonl")
    return "r.csv"


def backup_loaded(run):
    backed_up(run)
    run("load", "backup.jsonl")
    return "r.csv"


@pytest.mark.parametrize(
    "happened",
    [
        *(moved, moved_and_loaded, copied, copied_and_loaded, copy_kept_aside),
        *(backed_up, backup_loaded),
    ],
)
def test_a_correction_takes_the_place_of_its_game(run, happened):
    run("load", sheet("r.csv", *EVENING), sheet("later.csv", *LATER * 3, date="2026-04-04"))
    name = sheet(happened(run), *CORRECTED)
    assert "--replace" in run("load", name, code=1).err
    assert listed(run) == EVENING + LATER * 3
    run("load", name, "--replace")
    assert listed(run) == CORRECTED + LATER * 3
    # No copy that lies beside it brings the old result back.
    for flags in ([], ["--replace"]):
        run("load", ".", *flags)
        assert listed(run) == CORRECTED + LATER * 3


@pytest.mark.parametrize("copy", ["a.csv", "z.csv"])
@pytest.mark.parametrize("more", ["", "game"], ids=["no ids", "ids"])
def test_a_folder_with_the_old_and_the_corrected_version(run, copy, more):
    def rows(results):
        return [f"{result} g{n}" if more else result for n, result in enumerate(results)]

    run("load", sheet("r.csv", *rows(EVENING), more=more))
    sheet(copy, *rows(CORRECTED), more=more)
    run("load", ".", code=1)
    for _ in range(2):
        run("load", ".", "--replace")
        assert listed(run) == CORRECTED


def test_replace_does_not_choose_between_two_new_versions(run):
    ran = run("load", sheet("a.csv", *EVENING), sheet("b.csv", *CORRECTED), "--replace", code=1)
    assert "b.csv looks like a later version of a.csv" in ran.err
    assert listed(run) == EVENING


def test_a_deleted_row_goes_though_a_backup_has_it(run):
    run("load", sheet("r.csv", *EVENING))
    backup_loaded(run)
    said = run("load", sheet("r.csv", *EVENING[1:]), "--replace").err
    assert "r.csv:2  14 March 2026, Gino v Rosa 11-7 (still in backup.jsonl)" in said
    assert "stays out" in run("load", ".", "--replace").err
    assert listed(run) == EVENING[1:]


def test_a_slip_in_every_row_is_corrected_despite_a_backup(run, rows):
    run("load", sheet("r.csv", *EVENING))
    backup_loaded(run)
    run("load", sheet("r.csv", *EVENING, date="2026-03-15"), "--replace")
    assert rows("select date, count(*) from games group by all") == [("2026-03-15", 4)]


def test_an_extract_takes_nothing_away(run):
    run("load", sheet("r.csv", *EVENING))
    run("load", sheet("part.csv", *EVENING[:3]), "--replace")
    backup_loaded(run)
    run("convert", "--player", "Gino", "-o", "gino.jsonl")
    run("load", "gino.jsonl", "--replace")
    assert listed(run) == EVENING


def test_a_copy_is_not_said_to_lack_its_broken_game(run):
    run("load", sheet("r.csv", *EVENING))
    assert (
        "no longer" not in run("load", sheet("s.csv", *EVENING[:3], "Rosa Peppe 11 x"), code=1).err
    )
    assert listed(run) == EVENING


def test_a_row_deleted_from_a_moved_file(run):
    run("load", sheet("r.csv", *EVENING))
    assert "no longer in s.csv" in run("load", sheet(moved(run), *EVENING[:3])).err
    run("load", "s.csv", "--replace")
    assert listed(run) == EVENING[:3]


@pytest.mark.parametrize("old", [EVENING, CORRECTED[:3]], ids=["uncorrected", "shorter"])
@pytest.mark.parametrize("was_loaded", [False, True])
def test_an_older_copy_is_not_taken_for_a_file_that_has_moved(run, old, was_loaded):
    run("load", sheet("r.csv", *old))
    shutil.copy("r.csv", "old.csv")
    if was_loaded:
        run("load", "old.csv")
    run("load", sheet("r.csv", *CORRECTED), "--replace")
    moved(run)
    run("load", ".", "--replace")
    assert listed(run) == CORRECTED


@pytest.mark.parametrize("is_gone", [False, True])
def test_an_export_of_the_latest_games_is_appended(run, is_gone):
    results = [f"Gino Rosa 11 {points}" for points in range(8)]
    run("load", sheet("1.csv", *results[:6], date=""))
    if is_gone:
        Path("1.csv").unlink()
    run("load", sheet("2.csv", *results[2:], date=""), code=1)
    run("load", "2.csv", "--append")
    assert listed(run) == tuple(results)


def test_a_new_sheet_under_the_old_name(run):
    run("load", sheet("r.csv", *EVENING))
    moved(run)
    sheet("r.csv", *LATER, date="2026-04-04")
    assert "Gino v Rosa 11-7 (still in s.csv)" in run("load", ".", code=1).err
    run("load", ".", "--append")
    run("load", sheet("s.csv", *CORRECTED), "--replace")
    assert listed(run) == CORRECTED + LATER


def test_a_file_that_has_vanished_beside_a_new_one_is_named_once(run):
    run("load", sheet("r.csv", *EVENING))
    Path("r.csv").unlink()
    said = run("load", sheet("s.csv", *EVENING, date="2026-03-15")).err
    assert "  scopa-logs remove --file r.csv\n" in said
    assert "r.csv" not in run("load", sheet("t.csv", *LATER)).err
    assert "r.csv:2  14 March 2026, Gino v Rosa 11-7" in run("remove", "--file", "r.csv").out
    assert listed(run) == LATER + EVENING


def test_removing_a_file_spares_what_another_holds(run):
    run("load", sheet("r.csv", *EVENING))
    run("load", sheet("s.csv", EVENING[0], *LATER), "--append")
    assert "1 game stays, since it is also in s.csv" in run("remove", "--file", "r.csv").out
    assert listed(run) == (EVENING[0], *LATER)
    assert "was never loaded" in run("remove", "--file", "r.csv", code=2).err


def test_a_question_says_that_a_tab_is_now_hidden(run):
    def workbook(*tabs, hidden=()):
        with xlsxwriter.Workbook("r.xlsx") as book:
            for number, results in enumerate(tabs):
                tab = book.add_worksheet(f"Tab {number}")
                tab.write_row(0, 0, HEADINGS.split(";"))
                for line, result in enumerate(results, 1):
                    tab.write_row(line, 0, ["2026-03-14", *result.split()])
                if number in hidden:
                    tab.hide()
        return "r.xlsx"

    run("load", workbook(LATER[:1], EVENING))
    said = run("load", workbook(LATER, EVENING, hidden=[1]), code=1).err
    assert "A hidden tab is not read: r.xlsx (Tab 1)" in said


def test_a_question_of_from_leaves_out_only_its_games(run):
    sheet("a.csv", *EVENING), sheet("b.csv", EVENING[0], *LATER)
    ran = run("games", "--from", "a.csv", "--from", "b.csv", "--format", "json", code=None)
    assert len(ran.json) == 7
    assert "b.csv:2  14 March 2026, Gino v Rosa 11-7" in ran.err


def test_a_row_that_moves_to_another_sheet_stays(run):
    run("load", sheet("a.csv", *EVENING), sheet("b.csv", *LATER))
    sheet("a.csv", *EVENING[:3]), sheet("b.csv", EVENING[3], *LATER)
    assert run("load", ".", "--replace").out == "7 games: 7 already stored\n"


def test_a_game_of_another_table_is_no_correction(run):
    run("load", sheet("a.csv", *EVENING), sheet("b.csv", *LATER))
    backup_loaded(run)
    run("load", sheet("a.csv", *EVENING, "Gino Rosa 11 0"), "--replace")
    assert listed(run) == (*EVENING, "Gino Rosa 11 0", *LATER)


def test_a_correction_through_a_pipe(run, monkeypatch):
    def piped(results, *flags, code=0):
        data = Path(sheet("r.txt", *results)).read_bytes()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        run("load", "-", *flags, code=code)

    piped(EVENING)
    piped(CORRECTED, code=1)
    piped(CORRECTED, "--replace")
    assert listed(run) == CORRECTED


def test_another_letter_case_is_the_same_file_where_the_system_says_so(run):
    run("load", sheet("r.csv", "Gino Rosa 11 7"))
    if not Path("R.csv").exists():
        os.link("r.csv", "R.csv")
    run("load", sheet("R.csv", "Gino Rosa 7 11"), "--replace")
    assert listed(run) == ("Gino Rosa 7 11",)


def test_a_corrected_id_moves_the_game_with_its_grades(run, rows):
    run("load", save("a.jsonl", simulated("rounds=1", id="semi")))
    run("analyze", "--effort", "quick")
    run("load", save("a.jsonl", simulated("rounds=1", id="final")), code=1)
    assert run("load", "a.jsonl", "--replace").out == "1 game: 1 updated\n"
    assert rows("select game_id from games") == [("final",)]
    assert rows("select distinct game_id from decisions") == [("final",)]


def test_an_id_that_is_corrected_to_a_stage_renames_its_game_and_claims_no_other(run, rows):
    run("load", sheet("a.csv", "Gino Rosa 11 7 g1", more="game"))
    run("load", sheet("a.csv", "Gino Rosa 11 7 Semifinale", more="game"), "--replace")
    assert rows("select game_id, stage from games") == [("Semifinale", "Semifinale")]
    run("load", sheet("b.csv", "Peppe Lina 11 2 Semifinale", more="game", date="2026-04-04"))
    run("load", "a.csv", "--replace")
    assert listed(run) == ("Gino Rosa 11 7", "Peppe Lina 11 2")


def test_a_game_with_an_id_that_has_left_its_file_stays(run):
    run("load", sheet("r.csv", "Gino Rosa 11 7 a", "Gino Rosa 11 2 b", more="game"))
    sheet("r.csv", "Gino Rosa 11 2 b", "Gino Rosa 11 5 c", more="game")
    assert "no longer has the game a" in run("load", "r.csv", "--replace").err
    assert listed(run) == ("Gino Rosa 11 7", "Gino Rosa 11 2", "Gino Rosa 11 5")


def test_overwriting_another_evenings_game_is_pointed_out(run):
    run("load", sheet("a.csv", "Gino Rosa 11 7 Derby", more="game"))
    sheet("b.csv", "Peppe Lina 11 2 Derby", more="game", date="2026-04-04")
    said = run("load", "b.csv", "--replace").err
    assert "taken out:\n  a.csv:2  Derby, 14 March 2026, Gino v Rosa 11-7 (still in a.csv)" in said


@pytest.mark.parametrize(
    ("heading", "one", "other", "games"),
    [
        ("time", "20:00", "22:30", 2),
        ("event", "Cup", "League", 2),
        ("time", "20:00", "20:00:00", 1),
        ("event", "d'Inverno", "D’INVERNO", 1),
        ("time", "_", "22:30", 1),
        ("event", "Cup", "_", 1),
    ],
)
def test_equal_results_on_two_occasions(run, heading, one, other, games):
    sheet("a.csv", f"Gino Rosa 11 7 {one}", more=heading)
    sheet("b.csv", f"Gino Rosa 11 7 {other}", more=heading)
    ran = run("load", "a.csv", "b.csv")
    assert len(listed(run)) == games
    assert ("1 already stored" in ran.out) is (games == 1)
    assert games == 1 or "duplicate-game" not in ran.out


def test_an_equal_result_written_in_above_leaves_the_stored_id(run, rows):
    run("load", sheet("r.csv", "Gino Rosa 11 7 22:30", more="time"))
    [(game_id,)] = rows("select game_id from games")
    run("load", sheet("r.csv", "Gino Rosa 11 7 _", "Gino Rosa 11 7 22:30", more="time"))
    assert rows("select game_id from games where time is not null") == [(game_id,)]


def test_an_inserted_row_takes_its_place_and_moves_the_lines(run, rows):
    run("load", sheet("r.csv", EVENING[0], *EVENING[2:]))
    Path("r.csv").unlink()
    run("load", sheet("s.csv", *EVENING))
    assert listed(run) == EVENING
    assert rows("select source, line from games order by line") == [
        ("s.csv", line) for line in (2, 3, 4, 5)
    ]


def test_a_row_without_a_time_keeps_its_place_among_those_with_one(run):
    times = ("20:00", "_", "21:00", "_")
    run("load", sheet("r.csv", *map(" ".join, zip(EVENING, times, strict=True)), more="time"))
    assert listed(run) == EVENING
    assert listed(run, "--limit", "3") == EVENING[1:]


def test_two_files_of_one_date_go_by_their_names(run):
    run("load", sheet("b.csv", *LATER))
    run("load", sheet("a.csv", *EVENING))
    assert listed(run) == EVENING + LATER
