"""A game that is struck out or marked void does not count, and is named."""

import datetime

import openpyxl
import pytest
from openpyxl.styles import Font

from scopa_logs import read, validate
from tests.games import errors_of
from tests.logs import save_book, save_csv, save_lines
from tests.notation.results import (
    DAY,
    EVENING,
    HEADINGS,
    LOGGED,
    games_in,
    header_of,
    two_evenings_and_their_summary,
    verdict_on,
)


@pytest.mark.parametrize(
    ("heading", "cell"),
    [("Note", "ANNULLATA"), ("Stato", "partita annullata"), ("Status", "void"), ("Annullata", "x")],
)
def test_a_void_row_is_named_and_still_dates_the_next(run, heading, cell):
    save_csv("r.csv", f"{HEADINGS};{heading}", f"14/03/2026;Al;Bo;11;7;{cell}", ";Cy;Di;11;3;")
    (game,) = read("r.csv")
    assert (game.players, header_of(game)["date"]) == (("Cy", "Di"), "2026-03-14")
    assert "struck out or void: r.csv:2" in run("validate", "r.csv").err


@pytest.mark.parametrize("note", ["annullata una scopa", '"annullata una\nscopa"'])
def test_a_void_word_among_others_is_an_error(note):
    verdict = verdict_on(f"{HEADINGS};Note", f"14/03/2026;Al;Bo;11;7;{note}")
    assert errors_of(verdict) == [(2, "bad-record")]


@pytest.mark.parametrize(
    ("cells", "skipped", "errors"),
    [("ABCDE", {"void": 1}, []), ("BCDE", {"void": 1}, []), ("D", {}, ["D2"])]
)  # fmt: skip
def test_a_row_is_struck_out_whole(cells, skipped, errors):
    book = openpyxl.load_workbook(save_book("r.xlsx", A=[HEADINGS.split(";"), *EVENING]))
    for column in cells:
        book.active[f"{column}2"].font = Font(strike=True)
    book.save("r.xlsx")
    verdict = validate("r.xlsx")
    assert (verdict.valid, verdict.skipped) == (1, skipped)
    assert [problem.cell for problem in verdict.problems] == errors


@pytest.mark.parametrize("marked", ["A", "All"])
@pytest.mark.parametrize("summary_from", [0, 1], ids=["dated", "undated"])
def test_a_game_that_is_void_in_a_tab_or_its_summary_is_void_in_both(marked, summary_from):
    tabs, summary = two_evenings_and_their_summary()
    tabs["All"] = [row[summary_from:] for row in summary]
    headings, first, *rest = tabs[marked]
    tabs[marked] = [[*headings, "Note"], [*first, "annullata"], *rest]
    verdict = validate(save_book("r.xlsx", **tabs))
    assert (verdict.valid, verdict.skipped["void"], errors_of(verdict)) == (7, 2, [])


def test_a_void_game_that_was_played_again_with_the_same_score_counts_once():
    tabs, summary = two_evenings_and_their_summary()
    headings, first, *rest = tabs["A"]
    tabs["A"] = [[*headings, "Note"], [*first, "annullata"], first, *rest]
    assert validate(save_book("r.xlsx", **tabs, All=summary)).valid == 8


def test_a_game_that_was_moved_to_its_own_tab_counts_there():
    headings = [*HEADINGS.split(";"), "Note"]
    left = [headings, [*EVENING[0], "annullata"], EVENING[1]]
    right = [headings, EVENING[0], [DAY, "Ed", "Fy", 11, 2]]
    assert validate(save_book("r.xlsx", A=left, B=right)).valid == 3


def test_the_rows_under_a_title_of_void_games_are_void_until_the_next_title():
    rows = ["PARTITE ANNULLATE", "14/03/2026;Al;Bo;11;7", "Serata del 21 marzo 2026", ";Cy;Di;11;3"]
    assert [game.players for game in games_in(HEADINGS, *rows)] == [("Cy", "Di")]


def test_a_tab_of_void_games_is_void():
    rows = [HEADINGS.split(";"), *EVENING]
    verdict = validate(save_book("r.xlsx", A=rows[:2], Annullate=[rows[0], rows[2]]))
    assert (verdict.valid, verdict.skipped) == (1, {"void": 1})


@pytest.mark.parametrize("row", ["Al;Bo;11;7;finale (annullata)", "Al (annullata);Bo;11;7;"])
def test_a_void_word_in_brackets_is_questioned(row):
    assert errors_of(verdict_on(f"{HEADINGS};Note", f"14/03/2026;{row}")) == [(2, "bad-record")]


def test_the_plays_of_a_cancelled_game_are_void():
    plays = {"table": ["1D", "2C", "3S", "4B"], "plays": [{"card": "1C", "take": ["1D"]}]}
    games = [
        {"id": status, "status": status, "players": ["Al", "Bo"], "rounds": [plays]}
        for status in ("cancelled", "running")
    ]
    assert [game.id for game in read(save_lines("g.jsonl", games))] == ["running"]


def test_a_note_on_another_void_game_is_only_a_note():
    row = "14/03/2026;Al;Bo;11;7;recupero della partita annullata il 7/3"
    assert verdict_on(f"{HEADINGS};Note", row).valid == 1


@pytest.mark.parametrize("gap", [";;;;", HEADINGS])
def test_a_list_of_void_games_ends_at_a_gap(gap):
    rows = ["Annullate", gap, "14/03/2026;Al;Bo;11;7", gap, "21/03/2026;Cy;Di;11;3"]
    assert [game.players for game in games_in(HEADINGS, *rows)] == [("Cy", "Di")]


@pytest.mark.parametrize(
    "more",
    [{"rematch": "cancelled"}, {"profile": {"favourite": "escoba"}}, {"ui": {"a": "family"}}],
)
def test_a_logs_other_keys_neither_void_a_game_nor_give_its_rules(more):
    (game,) = read(save_lines("r.jsonl", [LOGGED | more]))
    assert header_of(game)["rules"] == "classic"


def test_a_games_own_status_overrules_its_tournaments():
    games = [LOGGED | {"status": "finished"}, LOGGED, LOGGED | {"status": "CANCELLED_BY_USER"}]
    verdict = validate(save_lines("r.jsonl", [{"status": "cancelled", "games": games}]))
    assert (verdict.valid, verdict.skipped) == (1, {"void": 2})


def test_a_void_game_that_ended_alike_on_another_evening_stays_in_an_undated_summary():
    tabs, summary = two_evenings_and_their_summary()
    headings, first, *rest = tabs["A"]
    tabs["A"] = [[*headings, "Note"], [*first, "annullata"], *rest]
    tabs["B"].append([datetime.date(2026, 3, 21), *first[1:]])
    verdict = validate(save_book("r.xlsx", **tabs, All=[row[1:] for row in summary]))
    assert (verdict.valid, verdict.skipped["void"], errors_of(verdict)) == (8, 1, [])


def test_a_game_that_is_listed_as_void_and_also_as_a_result_is_an_error():
    rows = [HEADINGS.split(";"), *EVENING]
    verdict = validate(save_book("r.xlsx", A=rows, Annullate=rows[:2]))
    assert (verdict.valid, [problem.cell for problem in verdict.problems]) == (1, ["A!A2"])


def test_two_void_games_that_ended_alike_both_leave_an_undated_summary():
    tabs, summary = two_evenings_and_their_summary()
    for rows in tabs.values():
        rows[0] = [*rows[0], "Note"]
        rows.append([rows[1][0], "Bo", "Di", 11, 9, "annullata"])
        summary.append(rows[-1][:-1])
    assert validate(save_book("r.xlsx", **tabs, All=[row[1:] for row in summary])).valid == 8
