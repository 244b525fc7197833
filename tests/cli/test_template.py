"""The workbook that a club starts from."""

import datetime
from pathlib import Path

import openpyxl
import pytest

from scopa_logs.game.rules import PRESETS
from scopa_logs.notation.input.fields import heading_of

HEADINGS = {
    "en": {
        "Results": "Date, Side 1, Side 2, Points 1, Points 2, Event, Rules, Note, "
        "Stage, Winner, Retired, Walkover",
        "Scoresheet": "Date, Game, Round, Side, Cards, Coins, Settebello, Primiera, Scope, "
        "Napola, Rules, Event, Stage",
    },
    "it": {
        "Risultati": "Data, Squadra 1, Squadra 2, Punti 1, Punti 2, Torneo, Regole, Nota, Fase, "
        "Vincitore, Ritirato, A tavolino",
        "Segnapunti": "Data, Partita, Smazzata, Squadra, Carte, Denari, Settebello, Primiera, "
        "Scope, Napola, Regole, Torneo, Fase",
    },
}


@pytest.fixture(params=HEADINGS)
def language(request):
    return request.param


@pytest.fixture
def book(run, language):
    run("template", "club.xlsx", "--lang", language)
    return openpyxl.load_workbook("club.xlsx")


def checks(sheet):
    """Each column's check, in order."""
    found = sheet.data_validations.dataValidation
    return [
        next(check for check in found if f"{heading.column_letter}2" in check.sqref)
        for heading in sheet[1]
    ]


def test_the_data_tabs_hold_only_their_headings(book, language):
    found = {sheet.title: [", ".join(row) for row in sheet.values] for sheet in book.worksheets[:2]}
    assert found == {name: [headings] for name, headings in HEADINGS[language].items()}
    for sheet in book.worksheets[:2]:
        assert (sheet.freeze_panes, sheet.print_title_rows) == ("A2", "$1:$1")
        assert "yyyy" in sheet.column_dimensions["A"].number_format


def test_the_cells_are_checked(book):
    results, scoresheet = map(checks, book.worksheets[:2])
    kinds = ["date", None, None, "whole", "whole", None, "list", None, "list", None, None, "list"]
    assert [check.type for check in results] == kinds
    kinds = ["date", None, "whole", None, *["list"] * 4, "whole", "whole", "list", None, "list"]
    assert [check.type for check in scoresheet] == kinds
    for rules in (results[6], scoresheet[10]):
        assert rules.formula1.strip('"').split(",") == list(PRESETS)
        assert not rules.showErrorMessage
    for check in results + scoresheet:
        assert check.prompt
        assert check.allow_blank
        assert check.error or not (check.type and check.showErrorMessage)


def test_the_help_is_plain_text_that_cannot_pass_for_games(book):
    help_rows = list(book.worksheets[2].values)
    assert help_rows
    for (text,) in help_rows:
        assert heading_of(text or "", ()) is None
    assert all(cell.data_type != "f" for sheet in book for row in sheet for cell in row)


def test_untouched_it_has_no_game_and_no_error(run, book):
    ran = run("validate", "club.xlsx", code=2)
    assert "found no game" in ran.err
    assert "error[" not in ran.out + ran.err


def test_a_result_typed_into_it_is_read(run, book):
    game = [datetime.date(2026, 3, 14), "Anna & Carla", "Bruno & Dario", 16, 7, "Cup"]
    book.worksheets[0].append([*game, "classic,target=16", "Close"])
    book.save("club.xlsx")
    assert run("validate", "club.xlsx", "--strict", "--format", "json").json["valid"] == 1


def test_a_scoresheet_typed_into_it_counts_for_its_event(run, book):
    first = [datetime.date(2026, 3, 14), 1, 1, "Anna", "x", "x", "x", "x", 7, None, None, "Cup"]
    book.worksheets[1].append(first)
    book.worksheets[1].append([None, None, None, "Bruno"])
    book.save("club.xlsx")
    table = run("stats", "league", "--from", "club.xlsx", "--event", "Cup", "--format", "json").json
    assert [(row["player"], row["points_for"]) for row in table] == [("Anna", 11), ("Bruno", 0)]


def test_it_is_english_by_default_and_says_what_to_do_next(run):
    assert "`scopa-logs validate 'our club.XLSX'`" in run("template", "our club.XLSX").err
    assert openpyxl.load_workbook("our club.XLSX").sheetnames == ["Results", "Scoresheet", "Help"]


def test_it_never_overwrites(run):
    Path("club.xlsx").write_text("a season")
    assert "already exists" in run("template", "club.xlsx", code=2).err
    assert Path("club.xlsx").read_text() == "a season"


@pytest.mark.parametrize("name", ["club", "club.csv", "club.xls", "-"])
def test_the_name_must_end_in_xlsx(run, name):
    assert "does not end in .xlsx" in run("template", name, code=2).err
    assert not Path(name).exists()


def test_an_unknown_language_is_refused(run):
    run("template", "club.xlsx", "--lang", "fr", code=2)
    assert not Path("club.xlsx").exists()
