"""Rules are read wherever a file states them."""

import pytest

from scopa_logs import read, validate
from tests.games import errors_of
from tests.logs import save_csv, save_lines
from tests.notation.results import HEADINGS, LOGGED, PAIRS, games_in, header_of, verdict_on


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


def test_a_log_may_keep_its_rules_among_its_settings():
    (game,) = read(save_lines("r.jsonl", [LOGGED | {"settings": {"mode": "scopa a perdere"}}]))
    assert header_of(game)["rules"] == {"preset": "classic", "lowest_wins": True}


@pytest.mark.parametrize("text", ["Quota = 5 euro", "V = vinta, P = persa", "X = scopa"])
def test_a_legend_is_no_rules(text):
    verdict = verdict_on(text, f"{HEADINGS};Note", f"14/03/2026;Al;Bo;11;7;{text}")
    assert (verdict.valid, errors_of(verdict)) == (1, [])
