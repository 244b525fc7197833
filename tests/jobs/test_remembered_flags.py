"""The archive remembers the flags with which a file was read."""

from pathlib import Path

import pytest

from tests.sheets import CORRECTED, EVENING, listed, sheet

PRESETS = "select preset, count(*) from games group by all order by all"


@pytest.mark.parametrize("name", ["r.csv", "moved.csv"])
def test_a_file_that_has_grown(run, rows, name):
    run("load", sheet("r.csv", *EVENING[:3]), "--rules", "family")
    Path("r.csv").unlink()
    assert "read as before, with --rules family" in run("load", sheet(name, *EVENING)).err
    assert rows(PRESETS) == [("family", 4)]


def test_each_file_of_a_folder_has_its_own(run, rows):
    run("load", sheet("a.csv", *EVENING), "--rules", "family")
    run("load", sheet("b.csv", *EVENING, date="03/04/2026"), "--date-order", "mdy")
    sheet("a.csv", *CORRECTED), sheet("b.csv", *CORRECTED, date="03/04/2026")
    sheet("c.csv", "Gino Rosa 11 0", date="2026-05-01")
    run("load", ".", "--replace")
    assert rows("select date, preset, count(*) from games group by all order by all") == [
        ("2026-03-04", "classic", 4),
        ("2026-03-14", "family", 4),
        ("2026-05-01", "classic", 1),
    ]


def test_columns_follow_a_file_that_was_renamed_and_corrected(run):
    def with_own_headings(name, results):
        path = Path(sheet(name, *results))
        path.write_text(path.read_text().replace("side 1;side 2", "noi;ospiti"))
        return name

    flags = ["--column", "side 1=noi", "--column", "side 2=ospiti"]
    run("load", with_own_headings("r.csv", EVENING), *flags)
    run("load", with_own_headings("r (1).csv", CORRECTED), "--replace")
    assert listed(run) == CORRECTED


def test_a_given_flag_overrules_only_its_own(run, rows):
    run("load", sheet("r.csv", *EVENING), "--rules", "family", "--set", "event=Cup")
    run("load", "r.csv", "--rules", "escoba", code=1)
    # What was refused is not remembered.
    assert run("load", "r.csv").out == "4 games: 4 already stored\n"
    run("load", "r.csv", "--rules", "escoba", "--replace")
    assert rows("select distinct preset, event from games") == [("escoba", "Cup")]
    run("load", "r.csv", "--forget-flags", "--replace")
    assert rows("select distinct preset, event from games") == [("classic", None)]
    assert run("load", "r.csv", "--replace").err == ""


def test_a_copy_read_under_other_rules_is_the_same_games(run, rows):
    run("load", sheet("r.csv", *EVENING))
    run("load", sheet("s.csv", *EVENING), "--rules", "family", code=1)
    run("load", "s.csv", "--rules", "family", "--replace")
    assert rows(PRESETS) == [("family", 4)]


def test_a_file_that_could_not_be_read_leaves_its_flags_behind(run):
    run("load", sheet("r.csv", *EVENING))
    run("load", sheet("s.csv", "Gino Rosa 11 0"), "--encoding", "utf-16", code=None)
    assert run("load", "s.csv").out == "1 game: 1 stored\n"


def without_dates(name, results):
    lines = ["side 1;side 2;points 1;points 2", *(row.replace(" ", ";") for row in results)]
    Path(name).write_text("\n".join(lines))
    return name


def test_a_set_date_reaches_no_other_sheet(run, rows):
    run("load", without_dates("a.csv", EVENING), "--set", "date=2026-03-14")
    run("load", without_dates("b.csv", ["Gino Rosa 11 7", "Aldo Bice 11 0", "Aldo Bice 11 1"]))
    assert rows("select date from games where source = 'b.csv'") == [(None,)] * 3


def test_nor_does_that_of_a_sheet_with_one_row(run, rows):
    run("load", without_dates("a.csv", ["Gino Rosa 11 7"]), "--set", "date=2026-03-14")
    run("load", without_dates("b.csv", ["Gino Rosa 11 7", "Aldo Bice 11 0"]))
    assert rows("select date from games where source = 'b.csv'") == [(None,)] * 2


def test_a_set_date_is_not_given_to_the_next_evening(run, rows):
    run("load", without_dates("r.csv", EVENING), "--set", "date=2026-03-14")
    without_dates("r.csv", ["Aldo Bice 11 0"])
    assert "give --set anew" in run("load", "r.csv", "--append", code=1).err
    run("load", "r.csv", "--append", "--set", "date=2026-03-21")
    assert rows("select date, count(*) from games group by all order by all") == [
        ("2026-03-14", 4),
        ("2026-03-21", 1),
    ]
