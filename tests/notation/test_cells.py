"""A cell keeps its type and is read whole, a column is read one way, and nothing goes unnamed."""

import datetime
import shutil

import openpyxl
import pytest
from openpyxl.styles import Font

from scopa_logs import read, validate
from tests.games import errors_of
from tests.logs import save_book, save_csv, save_lines

HEADINGS = "Data;Giocatore 1;Giocatore 2;Punti 1;Punti 2"
PAIRS = "Data;Coppia A;Coppia B;Punti A;Punti B"
DAY = datetime.date(2026, 3, 14)
EVENING = [[DAY, "Al", "Bo", 11, 7], [DAY, "Cy", "Di", 11, 3]]


def games_in(*lines, **options):
    return list(read(save_csv("r.csv", *lines), **options))


def verdict_on(*lines, **options):
    return validate(save_csv("r.csv", *lines), **options)


def header_of(game):
    return game.events()[0]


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
        ("player 1;player 2;player 5;points 1;points 2", "A;B;C;11;5"),
        ("player 1;player 2;points 1;points 2;points 5", "A;B;11;5;12"),
        ("Giocatore;" * 5 + "Punti;" * 4 + "Punti", "A;B;C;D;E;11;5;4;3;12"),
        ("Player A1;Player A2;Player A3;Player B1;Player B2;Player B3;Score", "A;B;C;D;E;F;11-5"),
        ("side 1;side 2;score;return", "A;B;11-5;7-11"),
        ("side 1;side 2;Punti A;Punti B;Punti A ritorno;Punti B ritorno", "A;B;11;5;7;11"),
    ],
)
def test_a_further_player_or_score_is_an_error(headings, row):
    (problem,) = verdict_on(headings, row).problems
    assert (problem.line, "further player or score" in problem.message) == (2, True)


def test_league_points_are_no_further_score():
    assert verdict_on("side 1;side 2;score;Punti A classifica;Scope", "A;B;11-5;3;2-1").ok


@pytest.mark.parametrize(
    ("title", "rules"),
    [
        ("Scopone scientifico a 21", "scientifico,target=21"),
        ("3º Torneo di Scopone (a 16, con napola): 14 marzo 2026", "scopone,target=16,napola=true"),
        ("Torneo di scopone a 16 coppie", "scopone"),
        ("Campionato sociale - partite a 21 punti", "classic,target=21"),
        ("Torneo di scopa, partite a 16 punti", "classic,target=16"),
        ("Scopone - finale a 21", "scopone,target=21"),
        ("Scopone 2026 - 21 punti", "scopone,target=21"),
        ("Scopone a ventuno", "scopone,target=21"),
        ("Finale a 21", "classic,target=21"),
        ("Scopone, tavoli a 4", "scopone"),
        ("Gara di scopa d'assi", "classic,ace_takes_all=true"),
        ("Liga de escoba", "escoba"),
        ("Spring Classic, dal 9 al 10 ottobre", "classic"),
        ("Classifica: 3 punti a vittoria", "classic"),
    ],
)
def test_rules_in_a_title(title, rules):
    (game,) = games_in(title, PAIRS, "14/03/2026;Al/Cy;Bo/Di;21;15")
    assert game.rules == rules


def test_titles_add_up_and_a_later_game_starts_afresh():
    row = "14/03/2026;Al/Cy;Bo/Di;21;15"
    games = games_in("Scopone", "Partite a 21 punti", PAIRS, row, "Scopa", row)
    assert [game.rules for game in games] == ["scopone,target=21", "classic"]


@pytest.mark.parametrize(
    ("heading", "cell", "rules"),
    [
        ("Note", "scopa", "scopone,target=21"),
        ("Gioco", "Scopone", "scopone,target=21"),
        ("Gioco", "Scientifico", "scientifico,target=21"),
        ("Gioco", "Scopone a 16", "scopone,target=16"),
        ("Gioco", "Scopa", "classic"),
        ("Torneo", "Coppa di scopone", "scopone,target=21"),
    ],
)
def test_the_target_of_a_title_holds_for_its_own_game(heading, cell, rules):
    (game,) = games_in("Scopone a 21", f"{PAIRS};{heading}", f"14/03/2026;Al/Cy;Bo/Di;21;15;{cell}")
    assert game.rules == rules


def test_a_section_keeps_the_target_of_the_title_but_not_of_the_section_before():
    row = "14/03/2026;Al;Bo;21;15"
    games = games_in("Scopa a 16", HEADINGS, "Scopa d'assi a 21", row, "Scopa, girone B", row)
    assert [game.rules for game in games] == [
        "classic,target=21,ace_takes_all=true",
        "classic,target=16",
    ]


def test_sums_under_two_words_are_totals():
    rows = ["14/03/2026;Al;Bo;11;7", ";Cy;Di;3;11", ";Totale;serata;14;18"]
    verdict = verdict_on(HEADINGS, *rows)
    assert (verdict.valid, verdict.skipped) == (2, {"totals": 1})


@pytest.mark.parametrize(
    ("options", "rules"),
    [({"rules": "target=21"}, "scopone,target=21"), ({"rules": "scientifico"}, "scientifico"),
     ({"constants": {"rules": ""}}, "classic")],
)  # fmt: skip
def test_a_flag_overrules_a_title(options, rules):
    (game,) = games_in("Scopone", PAIRS, "14/03/2026;Al/Cy;Bo/Di;21;15", **options)
    assert game.rules == rules


def test_a_title_that_is_unclear_or_cannot_hold():
    row = "14/03/2026;Al;Bo;15;7"
    assert errors_of(verdict_on("Scopa a 15", HEADINGS, row)) == [(3, "bad-rules")]
    assert errors_of(verdict_on("Torneo di scopa a quindici", HEADINGS, row)) == [(3, "bad-rules")]
    verdict = verdict_on("Amici dello Scopone", HEADINGS, row)
    assert (verdict.ok, "is for four" in verdict.remarks[0]) == (True, True)


def test_rules_under_any_heading():
    cells = ["Scopone scientifico a 21", "Scopa", "Scopne", ""]
    rows = [f"14/03/2026;Al/Cy;Bo/Di;21;{10 + at};{cell}" for at, cell in enumerate(cells)]
    games = games_in(f"{PAIRS};Gioco", *rows)
    assert errors_of(games.pop(2)) == [(4, "bad-rules")]
    assert [game.rules for game in games] == ["scientifico,target=21", "classic", "classic"]
    assert validate("r.csv").remarks == []


def test_a_misspelt_rules_heading_is_an_error():
    (problem,) = verdict_on(f"{HEADINGS};Regloe", "14/03/2026;Al;Bo;21;7;escoba").problems
    assert problem.message == 'is "Regloe" meant as "rules"?'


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


@pytest.mark.parametrize("order", ["AB*", "*AB"])
def test_a_summary_tab_counts_once_wherever_it_stands(run, order):
    later = [[datetime.date(2026, 3, 21), *row[1:]] for row in EVENING]
    rows = {"A": EVENING, "B": later, "*": [*later, *EVENING]}
    tabs = {name.replace("*", "All"): [HEADINGS.split(";"), *rows[name]] for name in order}
    ran = run("validate", save_book("r.xlsx", **tabs))
    assert ("4 games: 4 valid" in ran.out, "games: r.xlsx (All)" in ran.err) == (True, True)


@pytest.mark.parametrize("lacking", [0, 5])
def test_a_summary_may_lack_the_dates_or_the_times(lacking):
    rows = [[*HEADINGS.split(";"), "Ora"], *([*row, "21:00"] for row in EVENING)]
    summary = [[cell for at, cell in enumerate(row) if at != lacking] for row in rows]
    games = list(read(save_book("r.xlsx", All=summary, A=rows)))
    when = [(header_of(game)["date"], header_of(game)["time"]) for game in games]
    assert when == [("2026-03-14", "21:00")] * 2


def test_undated_evenings_that_share_some_scores_all_count():
    def evening(*points):
        return [["side 1", "side 2", "score"], *(["Al", "Bo", f"11 to {one}"] for one in points)]

    book = save_book("r.xlsx", A=evening(1, 2), B=evening(2, 3), C=evening(3, 1))
    assert validate(book).valid == 6


def test_a_summary_with_a_slip_doubles_nothing_and_the_slip_is_an_error():
    rows = [HEADINGS.split(";"), *([DAY, "Al", "Bo", 11, points] for points in range(4))]
    verdict = validate(save_book("r.xlsx", A=rows, All=[*rows[:-1], [DAY, "Al", "Bo", 11, 8]]))
    assert (verdict.valid, [problem.cell for problem in verdict.problems]) == (4, ["All!A5"])


def two_evenings_and_their_summary():
    pairs, headings = (("Al", "Bo"), ("Bo", "Cy"), ("Cy", "Al"), ("Al", "Di")), HEADINGS.split(";")
    first = [[DAY, *pair, 11, 1] for pair in pairs]
    second = [[datetime.date(2026, 3, 21), *pair, 11, 2] for pair in pairs]
    summary = [list(row) for row in (headings, *first, *second)]
    return {"A": [headings, *first], "B": [headings, *second]}, summary


def test_a_slip_in_a_summary_without_dates_is_an_error_there():
    tabs, summary = two_evenings_and_their_summary()
    summary[2][4] = 9
    verdict = validate(save_book("r.xlsx", **tabs, All=[row[1:] for row in summary]))
    assert (verdict.valid, [problem.cell for problem in verdict.problems]) == (8, ["All!A3"])
    assert 'the tab "A"' in verdict.problems[0].message


def test_an_evening_with_a_wrong_date_in_the_summary_is_not_doubled():
    tabs, summary = two_evenings_and_their_summary()
    for row in summary[5:]:
        row[0] = datetime.date(2026, 3, 22)
    verdict = validate(save_book("r.xlsx", **tabs, All=summary))
    assert (verdict.valid, [line for line, _ in errors_of(verdict)]) == (8, [6, 7, 8, 9])


def test_a_summary_that_is_ahead_adds_its_games_and_the_others_keep_their_dates():
    tabs, summary = two_evenings_and_their_summary()
    summary = [["Riepilogo al 31 marzo 2026"], *(row[1:] for row in summary), ["Di", "Bo", 11, 5]]
    dates = [header_of(game).get("date") for game in read(save_book("r.xlsx", **tabs, All=summary))]
    assert dates == ["2026-03-14"] * 4 + ["2026-03-21"] * 4 + [None]


def test_tabs_that_are_named_for_two_days_are_two_evenings():
    rows = [HEADINGS.split(";")[1:], ["Al", "Bo", 11, 7], ["Al", "Bo", 9, 11]]
    assert validate(save_book("r.xlsx", **{"13 marzo": rows, "20 marzo": rows})).valid == 4


def test_a_typed_game_that_starts_at_round_two_gets_a_warning():
    verdict = validate(save_csv("g.txt", "Players: Al, Bo", "Round 2:", "Score: 3-1"))
    assert "this game starts at round 2" in [problem.message for problem in verdict.problems]


def test_a_tab_with_a_game_of_its_own_is_read_and_its_repeats_are_warned_of():
    headings = HEADINGS.split(";")
    other = [headings, EVENING[0], [DAY, "Al", "Di", 11, 0]]
    verdict = validate(save_book("r.xlsx", A=[headings, *EVENING], B=other))
    assert verdict.valid == 4
    assert [(problem.code, problem.cell) for problem in verdict.problems] == [
        ("likely-slip", "B!A2")
    ]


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


def test_a_game_on_a_scoresheet_and_among_the_results_counts_once_with_its_rounds():
    scoresheet = [["date", "round", "side", "cards", "coins", "settebello", "primiera", "scope"]]
    for number in (1, 2):
        scoresheet += [[DAY, number, "Al", 1, 1, 1, 1, 2], [DAY, number, "Bo", 0, 0, 0, 0, 1]]
    results = [HEADINGS.split(";"), [DAY, "Bo", "Al", 2, 12]]
    (game,) = read(save_book("r.xlsx", Rounds=scoresheet, Results=results))
    assert [event["type"] for event in game.events()] == ["game", "score", "score"]


@pytest.mark.parametrize("written", ['""""', "idem", "?", "n.d.", "//"])
def test_a_ditto_mark_is_neither_a_player_nor_a_bye(written):
    verdict = verdict_on(HEADINGS, "14/03/2026;Al;Bo;11;7", f";{written};Cy;11;4")
    assert errors_of(verdict) == [(3, "bad-record")]


@pytest.mark.parametrize(
    ("heading", "cell", "errors"),
    [
        ("Note", "giocata a perdere", [(2, "bad-rules")]),
        ("Note", "scopa a perdere, finale", [(2, "bad-rules")]),
        ("A perdere", "sì", [(2, "bad-rules")]),
        ("A perdere", "no", []),
        ("Note", "Bo continua a perdere", []),
    ],
)
def test_a_sign_that_the_lowest_score_wins_is_never_passed_over(heading, cell, errors):
    lines = (f"{HEADINGS};{heading}", f"14/03/2026;Al;Bo;11;7;{cell}")
    assert errors_of(verdict_on(*lines)) == errors
    assert errors_of(verdict_on(*lines, rules="classic")) == []


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (["14/03/2026;Al;Bo;11;7;a perdere", ";Cy;Di;11;3;"], "r.csv:3: the rules above do not"),
        (["14/03/2026;Al;Bo;11;7;", "NB: si gioca a perdere"], "has no games below it"),
    ],
)
def test_rules_that_do_not_reach_a_row_get_a_note(run, rows, said):
    assert said in run("validate", save_csv("r.csv", f"{HEADINGS};Regole", *rows)).err


LOGGED = {"player1": "Al", "player2": "Bo", "points1": 11, "points2": 7}


def test_a_logged_result_takes_nothing_from_the_one_before():
    first = LOGGED | {"date": "2026-03-14", "event": "Coppa a perdere"}
    _, second = read(save_lines("r.jsonl", [first, LOGGED]))
    assert header_of(second).keys().isdisjoint({"date", "event"})
    assert header_of(second)["rules"] == "classic"


def test_a_log_may_keep_its_rules_among_its_settings():
    (game,) = read(save_lines("r.jsonl", [LOGGED | {"settings": {"mode": "scopa a perdere"}}]))
    assert header_of(game)["rules"] == {"preset": "classic", "lowest_wins": True}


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


def test_the_plays_of_a_cancelled_game_are_void():
    plays = {"table": ["1D", "2C", "3S", "4B"], "plays": [{"card": "1C", "take": ["1D"]}]}
    games = [
        {"id": status, "status": status, "players": ["Al", "Bo"], "rounds": [plays]}
        for status in ("cancelled", "running")
    ]
    assert [game.id for game in read(save_lines("g.jsonl", games))] == ["running"]


@pytest.mark.parametrize("text", ["Quota = 5 euro", "V = vinta, P = persa", "X = scopa"])
def test_a_legend_is_no_rules(text):
    verdict = verdict_on(text, f"{HEADINGS};Note", f"14/03/2026;Al;Bo;11;7;{text}")
    assert (verdict.valid, errors_of(verdict)) == (1, [])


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


@pytest.mark.parametrize(("note", "valid"), [("", 3), ("annullata", 2)])
def test_the_final_alone_may_be_on_the_scoresheet(note, valid):
    scoresheet = [["date", "round", "side", "cards", "coins", "settebello", "primiera", "scope"]]
    for number in (1, 2):
        scoresheet += [[DAY, number, "Al", 1, 1, 1, 1, 2], [DAY, number, "Bo", 0, 0, 0, 0, 1]]
    results = [[*HEADINGS.split(";"), "Note"], *EVENING, [DAY, "Al", "Bo", 12, 2, note]]
    assert validate(save_book("r.xlsx", Rounds=scoresheet, Results=results)).valid == valid


def test_two_void_games_that_ended_alike_both_leave_an_undated_summary():
    tabs, summary = two_evenings_and_their_summary()
    for rows in tabs.values():
        rows[0] = [*rows[0], "Note"]
        rows.append([rows[1][0], "Bo", "Di", 11, 9, "annullata"])
        summary.append(rows[-1][:-1])
    assert validate(save_book("r.xlsx", **tabs, All=[row[1:] for row in summary])).valid == 8
