"""A cell keeps its type and is read whole, a column is read one way, and nothing goes unnamed."""

import datetime
import shutil

import pytest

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
    verdict_on,
)


@pytest.mark.parametrize(
    ("written", "time"),
    [
        ("sabato 14 marzo 2026 ore 21", "21:00"),
        ("Sab. 14/03/2026, ore 20.30", "20:30"),
        ("sábado, 14 de marzo de 2026 a las 9 pm", "21:00"),
        ("Saturday, March 14th, 2026 at 9pm", "21:00"),
        ("Sat, 14 Mar 2026 20:30:00 GMT", "20:30+00:00"),
        ("14/03/2026 - 21h30", "21:30"),
        ("14/03/2026 (sabato) ore 21,30", "21:30"),
        ("14 marzo 2026, sabato", None),
        ("14-mar-26", None),
        ("mar 14 2026", None),
    ],
)
def test_a_weekday_and_an_hour_are_ordinary(written, time):
    (game,) = games_in(HEADINGS, f"{written};Al;Bo;11;7")
    assert (header_of(game)["date"], header_of(game).get("time")) == ("2026-03-14", time)


@pytest.mark.parametrize(
    "written",
    ["14 marzo ore 21", "14 marzo 21:00", "13-14 marzo", "mar 14/04", "14/03", "marzo 2026",
     "14 marzo, tavolo 12", "14 marzo 2026 o 2025", "dopo il 14 marzo 2026", "14 marzo 2026 21"],
)  # fmt: skip
def test_a_date_is_all_of_its_cell_and_has_its_own_year(written):
    (problem,) = verdict_on(HEADINGS, f"{written};Al;Bo;11;7").problems
    assert (problem.cell, "year" in problem.hint) == ("A2", True)


@pytest.mark.parametrize(
    ("cell", "time"),
    [(20.3, "20:30"), (21, "21:00"), ("20,45", "20:45"), ("ore 21", "21:00"), (9.05, "09:05"),
     (datetime.time(20, 30), "20:30"), (0.5, None), (20.75, None), ("dalle 21 in poi", None)],
)  # fmt: skip
def test_a_time_cell(cell, time):
    (game,) = read(save_book("r.xlsx", A=[[*HEADINGS.split(";"), "Ora"], [*EVENING[0], cell]]))
    if time:
        assert header_of(game)["time"] == time
    else:
        assert game.problems[0].cell == "F2"


@pytest.mark.parametrize(
    "score", [datetime.date(2008, 3, 11), "11/03/2008", "11-03-08", "21:15:00"]
)
def test_a_date_is_no_score_of_three(score):
    rows = [["Side 1", "Side 2", "Side 3", "Score"], ["Al", "Bo", "Cy", score]]
    assert [problem.cell for problem in validate(save_book("r.xlsx", A=rows)).problems] == ["D2"]


@pytest.mark.parametrize("error", ["#NAME?", "#N/D", "#RIF!", "#¡VALOR!", "Err:508", "########"])
def test_an_error_is_no_name(error):
    verdict = verdict_on(HEADINGS, f"14/03/2026;Al;{error};11;7", "14/03/2026;#1 Al;Err;11;7")
    assert ([problem.cell for problem in verdict.problems], verdict.valid) == (["C2"], 1)


def test_real_dates_beside_text_are_questioned_where_they_could_be_swapped():
    dates = ["27/02/2026", datetime.date(2026, 6, 3), datetime.date(2026, 4, 4), DAY]
    rows = [[date, "Al", "Bo", 11, points] for points, date in enumerate(dates)]
    verdict = validate(save_book("r.xlsx", A=[HEADINGS.split(";"), *rows]))
    assert [(problem.cell, "A2" in problem.message) for problem in verdict.problems] == [
        ("A3", True)
    ]
    assert validate(save_book("r.xlsx", A=[HEADINGS.split(";"), *rows[1:]])).ok


@pytest.mark.parametrize("name", ["Somma", "Sum Lee", "Tot Rossi"])
def test_a_surname_is_no_total(name):
    lines = ["smazzata;giocatore;carte;denari;settebello;primiera;scope", "1;Al;x;x;;;1"]
    (game,) = games_in(*lines, f";{name};;;x;x", rules="rounds=1")
    assert game.totals == {"Al": 3, name: 2}


def test_a_column_is_read_one_way():
    rows = ["Jean-Luc;Anne-Marie;11-7", "Anne-Marie;Jean-Luc;11-2", "Jean-Luc;Gino;11-3"]
    assert [len(game.players) for game in games_in("side 1;side 2;score", *rows)] == [2, 2, 2]
    rows = ["Al e Cy;Bo e Di;11-7", "Al;Bo;11-2", "Al e Cy;Bo Di;11-3"]
    verdict = verdict_on("side 1;side 2;score", *rows)
    assert (verdict.valid, errors_of(verdict)) == (2, [(4, "bad-record")])


def test_an_empty_event_repeats_where_the_date_does():
    rows = ["14/03/2026;Al;Bo;11;7;Coppa", ";Cy;Di;11;3;", "21/03/2026;Al;Di;11;4;", ";Bo;Cy;11;2;"]
    events = [header_of(game).get("event") for game in games_in(f"{HEADINGS};Torneo", *rows)]
    assert events == ["Coppa", "Coppa", None, None]


def test_unread_columns_are_named_in_one_line():
    verdict = verdict_on(f"{HEADINGS};Penalità;Arbitro;Vuota", "14/03/2026;Al;Bo;11;7;2;Cy;")
    assert verdict.remarks == ['r.csv: not read: "Penalità" and "Arbitro"']


@pytest.mark.parametrize(
    ("headings", "row"),
    [
        ("player 1;player 2;player 7;points 1;points 2", "A;B;C;11;5"),
        ("player 1;player 2;points 1;points 2;points 7", "A;B;11;5;12"),
        ("Giocatore;" * 7 + "Punti;" * 6 + "Punti", "A;B;C;D;E;F;G;11;5;4;3;2;1;12"),
        ("side 1;side 2;score;return", "A;B;11-5;7-11"),
        ("side 1;side 2;Punti A;Punti B;Punti A ritorno;Punti B ritorno", "A;B;11;5;7;11"),
    ],
)
def test_a_further_player_or_score_is_an_error(headings, row):
    (problem,) = verdict_on(headings, row).problems
    assert (problem.line, "further player or score" in problem.message) == (2, True)


def test_league_points_are_no_further_score():
    assert verdict_on("side 1;side 2;score;Punti A classifica;Scope", "A;B;11-5;3;2-1").ok


def test_sums_under_two_words_are_totals():
    rows = ["14/03/2026;Al;Bo;11;7", ";Cy;Di;3;11", ";Totale;serata;14;18"]
    verdict = verdict_on(HEADINGS, *rows)
    assert (verdict.valid, verdict.skipped) == (2, {"totals": 1})


def test_a_typed_game_that_starts_at_round_two_gets_a_warning():
    verdict = validate(save_csv("g.txt", "Players: Al, Bo", "Round 2:", "Score: 3-1"))
    assert "this game starts at round 2" in [problem.message for problem in verdict.problems]


@pytest.mark.parametrize(
    ("second", "warning"),
    [
        ("14/03/2026;Bo;Al;7;11;Coppa Rossi;1", "the same as that at r.csv:2"),
        ("14/03/2026;Al;Bo;11;7;Coppa Rossi;2", None),
        ("14/03/1026;Al;Bo;11;3;Coppa Rossi;1", "very long ago"),
        ("14/03/2062;Al;Bo;11;3;Coppa Rossi;1", "in the future"),
        ("14/03/2026;Al;Bo;11;3;Coppa Rosi;1", 'one letter from "Coppa Rossi"'),
        ("14/03/2026;Al;Bo;11;3;Coppa Rsosi;1", 'one letter from "Coppa Rossi"'),
        ("14/03/2026;Al;Bo;11;3;Coppa Rossi 2;1", None),
    ],
)
def test_a_likely_slip_gets_a_warning(second, warning):
    verdict = verdict_on(
        f"{HEADINGS};Torneo;Partita", "14/03/2026;Al;Bo;11;7;Coppa Rossi;1", second
    )
    found = [(one.line, one.code, warning in one.message) for one in verdict.problems]
    assert (verdict.valid, found) == (2, [(3, "likely-slip", True)] if warning else [])


def test_an_event_is_compared_with_those_of_the_archive(run):
    run("load", save_csv("a.csv", f"{HEADINGS};Torneo", "14/03/2026;Al;Bo;11;7;Campionato"))
    ran = run("load", save_csv("b.csv", f"{HEADINGS};Torneo", "21/03/2026;Al;Bo;11;2;Campionto"))
    assert 'one letter from "Campionato"' in ran.out + ran.err


def test_headings_may_wrap_in_their_cells():
    headings = 'Data;"Giocatore\n1";"Giocatore\r\n2";"Punti\n1";"Punti\n2"'
    verdict = verdict_on(headings, "14/03/2026;Al;Bo;11;7", "14/03/2026;Al;Bo;11;x")
    assert (verdict.valid, [(one.line, one.cell) for one in verdict.problems]) == (1, [(7, "E3")])


def test_a_workbook_with_macros_is_read_in_a_folder():
    shutil.move(save_book("r.xlsx", A=[HEADINGS.split(";"), *EVENING]), "r.xlsm")
    assert validate(".").valid == 2


@pytest.mark.parametrize("written", ['""""', "idem", "?", "n.d.", "//"])
def test_a_ditto_mark_is_neither_a_player_nor_a_bye(written):
    verdict = verdict_on(HEADINGS, "14/03/2026;Al;Bo;11;7", f";{written};Cy;11;4")
    assert errors_of(verdict) == [(3, "bad-record")]


def test_a_logged_result_takes_nothing_from_the_one_before():
    first = LOGGED | {"date": "2026-03-14", "event": "Coppa a perdere"}
    _, second = read(save_lines("r.jsonl", [first, LOGGED]))
    assert header_of(second).keys().isdisjoint({"date", "event"})
    assert header_of(second)["rules"] == "classic"


@pytest.mark.parametrize(
    ("more", "code"),
    [
        ({"lowestWins": True}, "bad-rules"),
        ({"settings": {"lowest_wins": True}}, "bad-rules"),
        ({"player2": "NiccolÃ²"}, "bad-record"),
    ],
)
def test_a_logged_result_is_questioned_as_a_sheets_is(more, code):
    assert errors_of(validate(save_lines("r.jsonl", [LOGGED | more]))) == [(1, code)]


FOUR = {"players": ["Al", "Bo", "Cy", "Di"], "score": [11, 7]}


@pytest.mark.parametrize("more", [{}, {"teams": [["Al", "Cy"], ["Bo", "Di"]]}, {"teams": True}])
def test_four_logged_players_are_in_order_of_play_and_a_note_says_so(more):
    (game,) = read(save_lines("r.jsonl", [FOUR | more]))
    assert game.players == ("Al", "Bo", "Cy", "Di")
    assert "order of play" in " ".join(validate("r.jsonl").remarks)


@pytest.mark.parametrize(
    "teams", [[["Al", "Bo"], ["Cy", "Di"]], [["Bo", "Di"], ["Al", "Cy"]], [0, 0, 1, 1]]
)
def test_teams_that_differ_from_the_order_of_play_are_an_error(teams):
    verdict = validate(save_lines("r.jsonl", [FOUR | {"teams": teams}]))
    assert errors_of(verdict) == [(1, "bad-record")]


def test_logged_teams_are_read_once_they_are_named(run):
    save_lines("r.jsonl", [FOUR | {"teams": [["Al", "Bo"], ["Cy", "Di"]]}])
    ran = run("convert", "r.jsonl", "--column", "side 1=teams.0", "--column", "side 2=teams.1")
    assert '"players":["Al","Cy","Bo","Di"]' in ran.out
    assert "order of play" not in ran.err
