"""Results and scoresheets as clubs keep them."""

import datetime

import pytest

from scopa_logs import read, validate
from tests.games import errors_of
from tests.logs import save_book, save_csv

DAY = datetime.date(2026, 3, 14)
HEADINGS = ["Data", "Coppia A", "Coppia B", "Punti A", "Punti B"]
RESULT = [DAY, "Anna/Carla", "Bruno/Dario", 21, 15]
SEATED = ("Anna", "Bruno", "Carla", "Dario")
TOTALS = {"Anna": 21, "Bruno": 15, "Carla": 21, "Dario": 15}


def games_in(*lines, **options):
    return list(read(save_csv("r.csv", *lines), **options))


def verdict_on(*lines, **options):
    return validate(save_csv("r.csv", *lines), **options)


def dates_of(games):
    return [game.events()[0].get("date") for game in games]


@pytest.mark.parametrize("joiner", ["&", " / ", "+", "-", " - ", " – ", ", ", " e ", " and ", "\n"])
@pytest.mark.parametrize("heading", ["Coppia", "Squadra"])
def test_pairs_however_they_are_joined(joiner, heading):
    lines = [
        f"{heading} 1;{heading} 2;Risultato",
        f'"Anna{joiner}Carla";"Bruno{joiner}Dario";21-15',
    ]
    assert games_in(*lines)[0].players == SEATED
    is_in_doubt = heading == "Squadra" and joiner.strip() not in ("&", "/", "+")
    assert len(verdict_on(*lines).remarks) == is_in_doubt


@pytest.mark.parametrize(
    ("heading", "one", "other", "players", "remark"),
    [
        ("player", "Gian-Luca", "Rossi, M.", ("Gian-Luca", "Rossi, M."), None),
        ("side", "Gian-Luca", "Anna", ("Gian-Luca", "Anna"), "read as one player"),
        ("side", "bot-2", "mcts-100", ("bot-2", "mcts-100"), None),
        ("side", "deep-blue", "quick-red", ("deep-blue", "quick-red"), "read as one player"),
        ("pair", "I Lupi", "Le Volpi", ("I Lupi", "Le Volpi"), "read as one player"),
        ("pair", "Gian-Luca - Al", "Bo e Cy", ("Gian-Luca", "Bo", "Al", "Cy"), None),
        ("team", "Lupi (Al/Cy)", "Volpi (Bo/Di)", ("Al", "Bo", "Cy", "Di"), None),
        ("team", "Al & Cy", "Bo-Di", ("Al", "Bo", "Cy", "Di"), None),
    ],
)
def test_the_heading_says_what_a_hyphen_means(heading, one, other, players, remark):
    lines = [f"{heading} 1;{heading} 2;points 1;points 2", f"{one};{other};11;5"]
    assert games_in(*lines)[0].players == players
    assert [remark in said for said in verdict_on(*lines).remarks] == [True] * bool(remark)


def test_the_flag_can_say_that_a_column_has_one_player():
    lines = ["home;away;score", "Gian-Luca;Anna-Maria;11-5"]
    (game,) = games_in(*lines, columns={"player 1": "home", "player 2": "away"})
    assert game.players == ("Gian-Luca", "Anna-Maria")


@pytest.mark.parametrize(
    "sides", ["Al-Bo-Cy;Di-Ed", "Al - Bo;Cy Di", "Al/Bo;Cy", "Al e Bo - Roma;Cy e Di"]
)
def test_pairs_that_cannot_be_parted_are_refused(sides):
    (problem,) = verdict_on("Coppia A;Coppia B;Risultato", f"{sides};21-15").problems
    assert (problem.cell, problem.message) == ("A2", "the sides are not of one size")


@pytest.mark.parametrize(
    ("headings", "row"),
    [
        ("Giocatore 1;Giocatore 2;Giocatore 3;Giocatore 4;Punti 1;Punti 2", "a;c;b;d;21;15"),
        ("Giocatore;Giocatore;Punti;Giocatore;Giocatore;Punti", "a;c;21;b;d;15"),
        ("Player A1;Player A2;Player B1;Player B2;Score", "a;c;b;d;21 to 15"),
        ("Coppia A;Coppia A;Coppia B;Coppia B;Risultato;Risultato", "a;c;b;d;21;15"),
        ("Player 1;Player 2;Partner 1;Partner 2;Points 1;Points 2", "a;b;c;d;21;15"),
    ],
)
def test_four_columns_of_names(headings, row):
    (game,) = games_in(headings, row)
    assert game.totals == {"a": 21, "b": 15, "c": 21, "d": 15}
    said = verdict_on(headings, row).remarks
    assert ["read as two pairs" in remark for remark in said] == [True] * (
        "Partner" not in headings
    )


def test_four_who_play_singly_and_two_in_a_sheet_for_four():
    names = "player 1;player 2;player 3;player 4"
    (game,) = games_in(f"{names};points 1;points 2;points 3;points 4", "a;b;c;d;11;5;6;7")
    assert (game.winners, game.totals["c"]) == (("a",), 6)
    assert games_in(f"{names};points 1;points 2", "a;;b;;11;5")[0].totals == {"a": 11, "b": 5}
    assert errors_of(verdict_on(f"{names};points 1;points 2", "a;b;c;;11;5")) == [(2, "bad-record")]


@pytest.mark.parametrize("score", [datetime.date(2026, 7, 11), datetime.time(21, 15), "11-lug"])
def test_a_score_that_the_spreadsheet_made_a_date_of(score):
    book = save_book("r.xlsx", A=[["Side 1", "Side 2", "Score"], ["Al", "Bo", score]])
    (problem,) = validate(book).problems
    assert (problem.cell, "into a date" in problem.hint) == ("C2", True)


def test_league_points_beside_a_score_are_not_taken_for_it():
    (problem,) = verdict_on("Squadra;Squadra;Risultato;Punti;Punti", "Al;Bo;11-5;3;0").problems
    assert problem.message == "the score says 11-5, but the points say 3-0"


ROUNDS = "Partita;Smazzata;Giocatore 1;Giocatore 2;Punti 1;Punti 2"


def test_a_row_for_each_round():
    lines = [
        ROUNDS, "1;1;Al;Bo;4;1", ";2;;;3;2", ";3;Bo;Al;1;4", ";Totale;;;11;4",
        "2;1;Al;Bo;0;6", "2;2;Al;Bo;1;5",
    ]  # fmt: skip
    assert [game.totals for game in games_in(*lines)] == [{"Al": 11, "Bo": 4}, {"Al": 1, "Bo": 11}]
    assert (verdict_on(*lines).problems, verdict_on(*lines).skipped) == ([], {"totals": 1})


def test_running_totals_are_told_from_a_rounds_points():
    lines = [ROUNDS, "1;1;Al;Bo;3;1", "1;2;Al;Bo;5;4", "1;3;Al;Bo;11;5"]
    assert games_in(*lines)[0].totals == {"Al": 11, "Bo": 5}
    assert "running totals" in verdict_on(*lines).remarks[0]


def test_numbers_with_exponents_are_numbers():
    (game,) = games_in(ROUNDS, "1E+00;1E+00;Al;Bo;1.1E+01;0E+00")
    assert (game.totals, "id" in game.events()[0]) == ({"Al": 11, "Bo": 0}, False)


def test_a_missing_round_is_an_error():
    (problem,) = verdict_on(ROUNDS, "1;1;Al;Bo;4;1", "1;3;Al;Bo;4;1").problems
    assert (problem.cell, problem.message) == ("B3", "this is round 3, where round 2 is due")


@pytest.mark.parametrize(
    ("scores", "totals"),
    [(["11;5", "7;12"], [[11, 5], [7, 12]]), (["6;1", "5;2"], [[11, 3]])],
)
def test_an_english_round_may_be_a_tournaments(scores, totals):
    rows = [f"{number};Al;Bo;{score}" for number, score in enumerate(scores, 1)]
    games = games_in("Round;Side 1;Side 2;Points 1;Points 2", *rows)
    assert [list(game.totals.values()) for game in games] == totals


def test_totals_byes_and_fixtures_are_counted(run):
    rows = [
        HEADINGS, RESULT, [DAY, "Eva/Fabio", "RIPOSA", 21, 0], [DAY, "Anna/Carla", "Eva/Fabio"],
        [None, "Bruno/Dario", "Eva/Fabio", "rinviata"], ["Totale", None, None, "=SUM(D2:D5)", 15],
    ]  # fmt: skip
    ran = run("load", save_book("r.xlsx", A=rows))
    assert ran.out == "1 game: 1 stored\n"
    assert ran.err.split("\n") == [
        "Passed over 1 bye: r.xlsx:3",
        "Passed over 2 rows not yet played: r.xlsx:4 and r.xlsx:5",
        "Passed over 1 row of totals: r.xlsx:6",
        "",
    ]


def test_a_half_written_result_is_an_error_and_a_player_may_be_called_total():
    lines = ["side 1;side 2;points 1;points 2", "Al;Bo;11;", ";;11;3", "Total;Bo;11;3"]
    verdict = verdict_on(*lines)
    assert (errors_of(verdict), verdict.valid) == ([(2, "bad-record"), (3, "bad-record")], 1)


LABELLED = "game;side 1;side 2;points 1;points 2"


def test_a_label_that_recurs_is_no_id():
    rows = ["sala A;Al;Bo;11;1", "sala A;Cy;Di;11;2", "last;Al;Cy;11;3", "last;Al;Cy;11;3"]
    games = games_in(LABELLED, *rows, "andata;Al;Di;11;4")
    assert [game.events()[0].get("id") for game in games] == [None, None, "last", "last", None]


def test_a_game_stored_under_a_label_is_not_doubled_when_that_recurs(run, rows):
    run("load", save_csv("r.csv", LABELLED, "girone;Al;Bo;11;1"))
    save_csv("r.csv", LABELLED, "girone;Al;Bo;11;1", "girone;Al;Bo;11;2")
    assert run("load", "r.csv").out == "2 games: 1 stored, 1 already stored\n"
    run("load", "r.csv", "--replace")
    assert rows("select points from seats where player = 'Bo' order by 1") == [(1,), (2,)]


@pytest.mark.parametrize(
    ("headings", "other_date", "date"),
    [
        ("Data;Giocatore 1;Giocatore 2;Risultato", "5/5/2026", "2026-04-03"),
        ("Data;Giocatore 1;Giocatore 2;Risultato", "4/25/2026", "2026-03-04"),
        ("Date;Player 1;Player 2;Score", "5/5/2026", None),
    ],
)
def test_italian_headings_settle_a_date_that_nothing_else_does(headings, other_date, date):
    first, _ = games_in(headings, "03/04/2026;Al;Bo;11-5", f"{other_date};Al;Bo;11-5")
    assert (first.events()[0]["date"] if first.status == "valid" else None) == date


def test_merged_cells_and_a_second_row_of_headings():
    rows = [
        ["Data", "Regole", "Coppia A", None, "Coppia B", None, "Punti"],
        [None, None, "Giocatore 1", "Giocatore 2", "Giocatore 1", "Giocatore 2", "A", "B"],
        [DAY, "Scopone", "Anna", "Carla", "Bruno", "Dario", 21, 15],
        [None, None, "Anna", "Carla", "Bruno", "Dario", 21, 15],
    ]
    merged = ["A1:A2", "B1:B2", "C1:D1", "E1:F1", "G1:H1", "A3:A4", "B3:B4"]
    games = list(read(save_book("r.xlsx", merged, A=rows)))
    assert [(game.rules, game.totals) for game in games] == [("scopone", TOTALS)] * 2


@pytest.mark.parametrize("bad", ["#REF!", "=B1"])
def test_a_cell_without_a_value_is_an_error_and_its_date_is_not_carried_over(bad):
    rows = [HEADINGS, RESULT, [bad, *RESULT[1:]], [None, *RESULT[1:]]]
    problems = validate(save_book("r.xlsx", A=rows)).problems
    assert [problem.cell for problem in problems] == ["A3", "A4"]


def test_such_a_cell_in_a_column_that_is_not_read_is_a_remark():
    verdict = validate(save_book("r.xlsx", A=[[*HEADINGS, "Diff"], [*RESULT, "=D2-E2"]]))
    assert (verdict.valid, verdict.remarks) == (1, ['r.xlsx: not read: "Diff"'])


def test_a_tabs_name_or_a_title_supplies_the_date():
    headings, result = HEADINGS[1:], RESULT[1:]
    tabs = {
        "06-03-2026": [headings, result],
        "B": [["Serata del 13 marzo 2026"], headings, result, ["Serata del 20 marzo 2026"], result],
        "C": [["Aggiornato al 30 marzo 2026"], headings, result],
        "27 marzo 2026": [HEADINGS, RESULT],
    }
    assert dates_of(read(save_book("r.xlsx", **tabs))) == [
        "2026-03-06", "2026-03-13", "2026-03-20", None, "2026-03-14",
    ]  # fmt: skip
    tabs = {"6 marzo 2026": [["13 marzo 2026"], headings, result]}
    assert "but its title says" in validate(save_book("r.xlsx", **tabs)).problems[0].message


def test_every_tab_that_is_passed_over_is_named(run):
    tabs = {
        "Games": [HEADINGS, RESULT],
        "Old": [HEADINGS, RESULT],
        "Empty": [],
        "Members": [["Data", "Giocatore", "Quota", "Nota"], [DAY, "Anna", 20]],
        "Table": [["Coppia", "Partite", "Punti", "Carte", "Denari", "Primiera", "Scope"]],
        "Calendar": [["Data", "Ora", "Coppia A", "Coppia B", "Campo"]],
    }
    ran = run("validate", save_book("r.xlsx", hidden=["Old"], **tabs))
    assert [name for name in tabs if f"({name})" not in ran.err] == ["Games"]


@pytest.mark.parametrize(
    "headings",
    [
        ["Data", "Chi", "Coppia B", "Punti A", "Punti B"],
        ["Data", "Coppia A", "Contro", "Punti A", "Punti B"],
        ["Data", "Casa", "Fuori", "Punti A", "Punti B"],
        ["Data", "Coppia A", "Coppia B", "Pti A", "Pti B"],
        ["Data", "Coppia A", "Coppia B", "Risultto"],
        ["Partita", "Giocatore", "Crta", "Presa", "Tavolo"],
        ["Partita", "Smazzata", "Coppia", "Carte", "Denari", "Settebello", "Premiera", "Scope"],
    ],
)
def test_a_tab_that_nearly_has_the_headings_is_an_error(headings):
    verdict = validate(save_book("r.xlsx", A=[HEADINGS, RESULT], B=[headings, RESULT]))
    assert (verdict.valid, [problem.cell for problem in verdict.problems]) == (1, ["B!A1"])


SCORESHEET = "Partita;Smazzata;Coppia;Carte;Denari;Settebello;Primiera;Scope"
TWO_ROUNDS = [
    "1;1;Anna e Carla;x;;X;;2", ";;Bruno e Dario;;sì;;✓;",
    ";2;Dario/Bruno;1;0;0;0;II", ";;Anna/Carla;-;-;1;1;5",
]  # fmt: skip


def details_of(game):
    return [event["detail"] for event in game.events() if event["type"] == "score"]


def test_a_scoresheet():
    lines = [SCORESHEET, *TWO_ROUNDS, ";3;Anna/Carla", ";;Bruno/Dario", *TWO_ROUNDS]
    first, second = games_in(*lines)
    assert (first.problems, first.players, first.totals["Anna"], first.totals["Dario"]) == (
        [], SEATED, 11, 5,
    )  # fmt: skip
    assert details_of(first) == details_of(second) == [
        {"Anna": {"cards": True, "settebello": True, "scope": 2},
         "Bruno": {"coins": True, "primiera": True}},
        {"Anna": {"settebello": True, "primiera": True, "scope": 5},
         "Bruno": {"cards": True, "scope": 2}},
    ]  # fmt: skip
    assert verdict_on(*lines).skipped == {"unplayed": 2}


def test_a_scoresheet_of_counts():
    (game,) = games_in(SCORESHEET, "1;1;Al;23;5;;74;", "1;1;Bo;17;5;x;78;1", rules="rounds=1")
    assert details_of(game) == [
        {"Al": {"cards": True}, "Bo": {"settebello": True, "primiera": True, "scope": 1}}
    ]


@pytest.mark.parametrize(
    ("index", "line", "cell", "code", "cause"),
    [
        (1, ";;Bruno e Dario;x;;;;", "D3", "wrong-score", "cards"),
        (1, ";;Bruno e Dario;;;;;molte", "H3", "bad-record", "number or a mark"),
        (1, ";;Bruno e Dario;;;;;22", "H3", "bad-record", "too high"),
        (1, ";;Bruno e Dario;22;;;;", "D3", "bad-record", "no mark"),
        (3, ";;Anna/Clara;;;1;1;5", "C5", "unknown-player", "not in this game"),
        (3, ";2;Bruno/Dario;;;1;1;5", "C5", "bad-record", "two rows"),
        (3, "", "C4", "bad-record", "no row for"),
        (2, ";3;Dario/Bruno;1;;;;", "B4", "out-of-place", "round 2 is due"),
    ],
)
def test_a_slip_in_a_scoresheet_is_shown_at_its_cell(index, line, cell, code, cause):
    rows = [*TWO_ROUNDS[:index], line, *TWO_ROUNDS[index + 1 :]]
    problem = verdict_on(SCORESHEET, *rows).problems[0]
    assert (problem.cell, problem.code, cause in problem.message) == (cell, code, True)


@pytest.mark.parametrize(
    ("points", "errors"),
    [([4, 2, 3, 7], []), ([4, 2, 5, 11], []), ([4, 2, 3, 8], [(4, "wrong-score")])],
)
def test_a_scoresheets_points_are_the_rounds_or_the_total_so_far(points, errors):
    rows = [f"{row};{claim}" for row, claim in zip(TWO_ROUNDS, points, strict=True)]
    assert errors_of(verdict_on(f"{SCORESHEET};Punti", *rows)) == errors


def test_a_scoresheets_dealer_and_napola(rows, run):
    lines = ["1;1;Al;x;x;x;x;;3;Al", ";;Bo;;;;;;;", ";2;Al;x;x;x;x;;;Bo", ";;Bo;;;;;;;"]
    save_csv("r.csv", f"{SCORESHEET};Napola;Mazziere", *lines)
    assert "valid with napola=true" in run("validate", "r.csv", code=1).out
    run("load", "r.csv", "--rules", "napola=true")
    assert rows("select points, is_dealer from round_scores where side = 1 order by round") == [
        (7, True),
        (4, False),
    ]


def test_the_totals_of_a_scoresheet():
    rows = [f"{row};{total}" for row, total in zip(TWO_ROUNDS, [4, 2, 5, 12], strict=True)]
    verdict = verdict_on(
        f"{SCORESHEET};Totale", *rows, "Totale;;Anna/Carla;1;0;2", ";;Bruno/Dario;1;1"
    )
    assert (errors_of(verdict), verdict.skipped) == ([(4, "wrong-score")], {"totals": 2})


def test_partners_on_two_rows_under_a_merged_score():
    rows = [
        ["Giocatore 1", "Giocatore 2", "Punti 1", "Punti 2"],
        ["Anna", "Bruno", 21, 15],
        ["Carla", "Dario"],
    ]
    (game,) = read(save_book("r.xlsx", ["C2:C3", "D2:D3"], A=rows))
    assert game.totals == TOTALS


def test_a_title_without_a_year_ends_the_evening_before_it():
    lines = [
        "Data;Giocatore 1;Giocatore 2;Risultato",
        "13/03/2026;Al;Bo;11-5",
        "3ª giornata - 20 marzo",
        ";Al;Bo;11-6",
    ]
    assert dates_of(games_in(*lines)) == ["2026-03-13", None]
    assert "gives no whole date" in verdict_on(*lines).remarks[0]


@pytest.mark.parametrize(
    ("lines", "remark"),
    [
        (["side 1;side 2;score;winner", "Al;Bo;11-5;Cy"], "none of the sides"),
        (["side 1;side 2;score;points 1;points 2", "Al;Bo;5-11;11;5"], "the points were taken"),
        (["Torneo di scopone", "side 1;side 2;score", "A/B;C/D;11-5"], "taken from a title"),
        (["round;side 1;side 2;score", "1;Al;Bo;6-0", "2;Al;Bo;5-1"], "read as one game"),
        (["Data;Lato 1;Lato 2;Esito", "3/4/2026;A;B;11-5", "5/15/2026;A;B;11-5"], "month first"),
        (
            ["side 1;side 2;points 1;points 2;side 3;side 4;points 3;points 4", "A;B;11;5;C;D;3;9"],
            "one game of four",
        ),
    ],
)  # fmt: skip
def test_what_may_have_been_meant_otherwise_gets_a_remark(lines, remark):
    verdict = verdict_on(*lines)
    remarks = [said for said in verdict.remarks if "not read" not in said]
    assert (verdict.ok, [remark in said for said in remarks]) == (True, [True])


@pytest.mark.parametrize("joiner", [" e ", " - ", " and "])
def test_pairs_in_shorthand(joiner):
    text = f"Players: Anna{joiner}Carla, Bruno{joiner}Dario\nResult: Bruno{joiner}Dario 15, Anna 21"
    assert next(read(save_csv("g.scopa", text))).totals == TOTALS


@pytest.mark.parametrize(
    "options", [{"constants": {"rules": "family"}}, {"constants": {"rules": ""}, "rules": "family"}]
)
def test_a_pair_stays_a_pair_under_rules_that_are_set(options):
    (game,) = games_in("side 1;side 2;score;rules", "A/C;B/D;11-5;escoba", **options)
    assert (game.rules, game.winners) == ("family,teams=true", ("A", "C"))
