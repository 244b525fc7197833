"""Matches of several games, and results that points do not decide."""

import json
from pathlib import Path

import pytest

from scopa_logs import read, validate
from tests.notation.results import games_in, header_of, verdict_on

NAMES = "Giocatore 1;Giocatore 2"
POINTS = "Punti 1;Punti 2"


def results_of(games):
    """Each as its winner, its points, and how it was cut short."""
    found = []
    for game in games:
        assert game.status == "valid", game.problems
        result = game.events()[-1]
        marks = [key for key in ("conceded", "walkover") if result.get(key)]
        score = "-".join(map(str, game.totals.values()))
        found.append(" ".join(filter(None, ["+".join(game.winners), score, *marks])))
    return found


def read_row(headings, cells):
    return results_of(games_in(f"{NAMES};{headings}", f"Al;Bo;{cells}"))


def errors_in(headings, cells):
    problems = verdict_on(f"{NAMES};{headings}", f"Al;Bo;{cells}").problems
    return [(one.code, one.message) for one in problems if one.is_error]


BEST_OF_THREE = ["Al 11-2", "Bo 9-11", "Al 12-10"]


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Risultato", "11-2 9-11 12-10"),
        ("Risultato", "11 a 2, 9 a 11 e 12 a 10"),
        ("Risultato", "11-2 / 9–11 / 12-10"),
        ("Risultato", "2-1 (11-2, 9-11, 12-10)"),
        ("Risultato;Vincitore", "11-2 9-11 12-10;Al"),
        (f"Risultato;{POINTS}", "11-2 9-11 12-10;2;1"),
        ("Partita 1;Partita 2;Bella", "11-2;9-11;12-10"),
        ("Bella;Andata;Ritorno", "12-10;11-2;9-11"),
        ("1ª partita;2ª partita;3ª partita;Risultato", "11-2;9-11;12-10;2-1"),
        ("Game 1;Game 2;Game 3;Game 4;Winner", "11-2;9-11;12-10;-;Al"),
        ("Risultato;Rivincita;Bella", "11-2;9-11;12-10"),
    ],
)
def test_a_match_is_several_games(headings, cells):
    assert read_row(headings, cells) == BEST_OF_THREE


def test_a_decider_that_was_not_needed_is_no_game():
    assert read_row("Andata;Ritorno;Bella", "11-2;11-3;") == ["Al 11-2", "Al 11-3"]
    assert read_row("Andata;Ritorno;Bella", "11-2;11-3;0-0") == ["Al 11-2", "Al 11-3"]


def test_equal_games_of_a_match_are_no_slip_and_share_no_id():
    lines = [f"Data;Partita;{NAMES};Risultato", "14/03/2026;M1;Al;Bo;11-2 11-2"]
    assert [header_of(game).get("id") for game in games_in(*lines)] == [None, None]
    assert verdict_on(lines[0], "14/03/2026;;Al;Bo;11-2 11-2").problems == []


def test_a_leg_is_the_stage_of_its_game():
    games = games_in(f"{NAMES};Andata;Ritorno", "Al;Bo;11-2;9-11")
    assert [header_of(game)["stage"] for game in games] == ["Andata", "Ritorno"]


def test_four_scores_of_four_players_are_still_one_game():
    (game,) = games_in("date;players;score", "2026-03-14;A, B, C, D;11-2 9-7")
    assert game.totals == {"A": 11, "B": 2, "C": 9, "D": 7}


@pytest.mark.parametrize(
    ("headings", "cells", "results"),
    [
        (f"{POINTS};Ritirato", "7;9;Bo", ["Al 7-9 conceded"]),
        (f"{POINTS};Ritirato", "7;9;2", ["Al 7-9 conceded"]),
        (f"{POINTS};Ritirato", "11;9;no", ["Al 11-9"]),
        (f"{POINTS};Ritirato;Vincitore", "7;9;sì;Al", ["Al 7-9 conceded"]),
        (f"{POINTS};Ritirato", ";;Al", ["Bo conceded"]),
        (POINTS, "7;9 rit.", ["Al 7-9 conceded"]),
        (f"{POINTS};Note", "7;9;ritiro di Bo", ["Al 7-9 conceded"]),
        ("Risultato;Note", "11-2 4-3;Al si ritira", ["Al 11-2", "Bo 4-3 conceded"]),
        ("Risultato;Vincitore", "11-2 9-11;Al", ["Al 11-2", "Bo 9-11"]),
        ("Risultato;Vincitore", "7-9 (rit.);Al", ["Al 7-9 conceded"]),
        ("Risultato;Ritirato", "2-11 7-9;Bo", ["Bo 2-11", "Al 7-9 conceded"]),
        ("Risultato", "11-0 a tavolino", ["Al 11-0 walkover"]),
        ("Risultato", "0-11 (W.O.)", ["Bo 0-11 walkover"]),
        ("Risultato", "11 a 0 per forfait", ["Al 11-0 walkover"]),
        ("Risultato", "11-0 11-0 a tavolino", ["Al 11-0 walkover"] * 2),
        ("Risultato;Vincitore", "w.o.;Bo", ["Bo walkover"]),
        ("Risultato;Vincitore", "11-7 a tavolino;Bo", ["Bo 11-7 walkover"]),
        (POINTS, "11;forfait", ["Al 11-0 walkover"]),
        (POINTS, "forfait;", ["Bo walkover"]),
        (f"{POINTS};Note", "0;11;Vittoria a tavolino", ["Bo 0-11 walkover"]),
        (f"{POINTS};A tavolino", "11;0;x", ["Al 11-0 walkover"]),
        (f"{POINTS};A tavolino;Ritirato", ";;x;Al", ["Bo walkover"]),
        (f"{POINTS};Forfait", ";;Al", ["Bo walkover"]),
        (
            "Andata;Ritorno;Bella;Vincitore",
            "0-11 w.o.;11-3;11-4;Al",
            ["Bo 0-11 walkover", "Al 11-3", "Al 11-4"],
        ),
        (f"{POINTS};Vincitore", ";;bo", ["Bo"]),
        (f"{POINTS};Vincitore", "0;0;Bo", ["Bo"]),
        (f"{POINTS};Vincitore", "12;12;Bo", ["Bo 12-12"]),
        (f"{POINTS};Vincitore", "11;4;1", ["Al 11-4"]),
        (f"{POINTS};Perdente", ";;Bo", ["Al"]),
        ("Vincitore", "Giocatore 2", ["Bo"]),
        (POINTS, "0;0", []),
        (f"{POINTS};Vincitore", ";;-", []),
    ],
)  # fmt: skip
def test_what_decides_a_result(headings, cells, results):
    assert read_row(headings, cells) == results


def test_a_mark_beside_a_name_is_no_part_of_it():
    games = games_in(f"{NAMES};{POINTS}", "Al;Bo (rit.);7;9", "Wo;Rita Ritiro;11;2")
    assert results_of(games) == ["Al 7-9 conceded", "Wo 11-2"]
    assert [game.players for game in games] == [("Al", "Bo"), ("Wo", "Rita Ritiro")]


def test_a_pair_is_named_by_both_its_players_or_by_one():
    rows = ["Al & Cy;Bo & Di;;;Di e Bo;", "Al & Cy;Bo & Di;3;8;;Di"]
    games = games_in(f"Coppia A;Coppia B;{POINTS};Vincitori;Ritirati", *rows)
    assert [game.winners for game in games] == [("Bo", "Di"), ("Al", "Cy")]


def test_a_game_of_rounds_may_end_in_a_retirement():
    lines = [f"Smazzata;{NAMES};{POINTS};Ritirato", "1;Al;Bo;1;4;", "2;;;2;3;Bo"]
    assert results_of(games_in(*lines)) == ["Al 3-7 conceded"]


@pytest.mark.parametrize(
    ("headings", "cells", "code", "cause"),
    [
        (f"{POINTS};Vincitore", "11;4;Bo", "wrong-result", "says Bo won, but Al won, 11-4"),
        (f"{POINTS};Vincitore", "11;4;pareggio", "wrong-result", "says a draw"),
        ("Risultato;Vincitore", "11-2 11-4 3-11;Bo", "wrong-result", "but Al won, 11-4"),
        ("Partita 1;Partita 2;Risultato", "11-2;11-4;1-2", "bad-record", "games are 11-2, 11-4"),
        ("Risultato;Vincitore", "11-2 9-11;Bo", "bad-record", "do not give this winner"),
        ("Risultato", "2-1 (11-2 11-4)", "bad-record", "is not a score"),
        ("Risultato", "7-9 rit.", "bad-record", "does not say who won"),
        ("Risultato", "forfait", "bad-record", "does not say who won"),
        (POINTS, "w.o.;", "bad-record", "does not say who won"),
        (f"{POINTS};Ritirato", "7;9;Cy", "unknown-player", '"Cy" is not in this game'),
        (f"{POINTS};Vincitore", ";;Cy", "unknown-player", '"Cy" is not in this game'),
        (f"{POINTS};Vincitore;Ritirato", "7;9;Bo;Bo", "bad-record", "the side that gave up"),
    ],
)  # fmt: skip
def test_a_result_that_is_wrong_or_unclear_is_an_error(headings, cells, code, cause):
    ((found, message),) = errors_in(headings, cells)
    assert (found, cause in message) == (code, True), message


def test_a_note_that_only_mentions_a_walkover_is_pointed_out():
    verdict = verdict_on(f"{NAMES};{POINTS};Note", "Al;Bo;11;4;quasi persa a tavolino")
    assert (verdict.ok, "was not read as a walkover" in verdict.remarks[0]) == (True, True)


def test_only_winners_and_losers():
    assert results_of(games_in("Vincitori;Perdenti", "Al & Cy;Bo & Di")) == ["Al+Cy"]
    headings = "Perdente;Punti perdente;Vincitore;Punti vincitore"
    assert results_of(games_in(headings, "Bo;4;Al;11")) == ["Al 11-4"]


def test_a_log_takes_the_same():
    sides = {"player1": "Al", "player2": "Bo"}
    logged = [
        {"winner": ["Al", "Cy"], "loser": ["Bo", "Di"]},
        {**sides, "winner": "Bo"},
        {**sides, "score": [7, 9], "retired": "Bo"},
        {**sides, "score": [11, 0], "walkover": True, "retired": False},
        {**sides, "score": [[11, 2], [9, 11]], "stage": "Final"},
        {**sides, "score": [0, 0]},
        # Whether it counts from 0 or from 1 is not known.
        {**sides, "score": [11, 3], "winner": 1},
    ]
    Path("r.json").write_text(json.dumps(logged))
    assert results_of(read("r.json")) == [
        *("Al+Cy", "Bo", "Al 7-9 conceded", "Al 11-0 walkover", "Al 11-2", "Bo 9-11", "Al 11-3")
    ]
    assert validate("r.json").skipped == {"unplayed": 1}


FOUR_ROUNDS = [
    f"Partita;Smazzata;{NAMES};{POINTS}",
    *("1;1;Al;Bo;6;0", "1;2;Al;Bo;5;2", "1;3;Al;Bo;0;6", "1;4;Al;Bo;1;7"),
    *("2;1;Cy;Di;3;1", "2;2;Cy;Di;2;2", "2;3;Cy;Di;3;1", "2;4;Cy;Di;1;3"),
]


def test_a_sheet_whose_winner_depends_on_unstated_rules_gets_the_setting_that_fits(run, rows):
    Path("r.csv").write_text("\n".join(FOUR_ROUNDS))
    refused = run("load", "r.csv", code=1)
    assert "unstated-rules" in refused.out
    assert ("rounds=4" in refused.out, "target=" in refused.out) == (True, False)
    assert "Nothing of r.csv was stored" in refused.err
    run("load", "r.csv", "--rules", "rounds=4")
    assert rows("select player, points from seats where won order by 1") == [("Bo", 15), ("Cy", 9)]


def test_stated_rules_stand_though_the_players_played_on():
    game, _ = games_in(*FOUR_ROUNDS, rules="classic")
    assert (game.status, game.winners) == ("irregular", ("Al",))


@pytest.mark.parametrize(
    "title",
    ["Scopa a 4 smazzate", "Torneo di scopa, partite in quattro smazzate", "Coppa a 4 mani"],
)
def test_a_title_may_state_a_number_of_rounds(title):
    assert [game.winners for game in games_in(title, *FOUR_ROUNDS)] == [("Bo",), ("Cy",)]
