"""Flags that would go unheeded, a report as JSON, and what a workbook cannot hold."""

import datetime
import io
import json
from decimal import Decimal
from pathlib import Path

import polars as pl
import openpyxl
import pytest

from scopa_logs import ScopaError, open_archive
from scopa_logs.reports.files.workbooks import workbook
from tests.games import result_only


@pytest.fixture
def loaded(load_once):
    load_once(result_only([11, 7], date="2026-03-14", time="21:00"))


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("report Anna --html out --output out.json", "--output"),
        ("report Anna --html out --format json", "--format"),
        ("report Anna --player Niccolò", "--opponent"),
        ("report Anna --game-pages 0", "--game-pages"),
        ("report Anna --format json --output out.xlsx", "--format"),
        ("stats mistakes --list --by month", "--by"),
        ("stats mistakes --list --table grades", "--table"),
        ("stats versus Anna Niccolò --player Niccolò", "--player"),
        ("stats versus Anna Niccolò --opponent Anna", "--opponent"),
        ("stats --format csv --output out.json", "--format"),
    ],
)
def test_a_flag_that_would_be_ignored_is_refused(run, loaded, command, named):
    assert named in run(*command.split(), code=2).err
    assert not list(Path().glob("out*"))


def test_flags_that_agree_are_taken(run, loaded):
    run("report", "Anna", "--player", "anna", "--format", "json", "--output", "out.json")
    run("stats", "versus", "Anna", "Niccolò", "--player", "anna", "--format", "csv", "-o", "a.csv")


def test_the_librarys_report_is_the_commands_json(run, loaded):
    report = open_archive().report("Anna")
    assert report["games"][0]["date"] == "2026-03-14"
    assert (
        json.loads(json.dumps(report)) == report == run("report", "Anna", "--format", "json").json
    )


def cell_of(value):
    book = openpyxl.load_workbook(io.BytesIO(workbook({"sheet": pl.DataFrame({"a": [value]})})))
    return book.active["A2"].value


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        (10**15 - 1, 10**15 - 1),
        (2**53 + 1, "9007199254740993"),
        (Decimal("1.50"), 1.5),
        (Decimal("0.12345678901234567891"), "0.12345678901234567891"),
        (datetime.date(1900, 3, 1), datetime.datetime(1900, 3, 1)),
        (datetime.date(1899, 12, 25), "1899-12-25"),
        (datetime.datetime(1850, 1, 2, 3, 4), "1850-01-02 03:04:00"),
        (datetime.datetime(2026, 1, 2, tzinfo=datetime.UTC), "2026-01-02 00:00:00+00:00"),
        (True, True),
        pytest.param("x" * 32_767, "x" * 32_767, id="longest"),
    ],
)
def test_a_cell_keeps_its_value_as_text_if_need_be(value, cell):
    assert cell_of(value) == cell


@pytest.mark.parametrize(
    "columns",
    [
        {"a": ["x" * 32_768]},
        {"a": ["🃏" * 16_384]},
        {"x" * 32_768: [1]},
        {"a": range(1_048_576)},
        {str(number): [1] for number in range(16_385)},
    ],
)
def test_a_table_that_excel_cannot_hold_is_refused(columns):
    with pytest.raises(ScopaError, match=r"\.parquet instead"):
        workbook({"sheet": pl.DataFrame(columns)})


def test_a_list_too_long_for_a_cell_leaves_no_file(run, loaded):
    assert "row 2" in run("sql", "select range(10000) as a", "-o", "out.xlsx", code=2).err
    assert not Path("out.xlsx").exists()
