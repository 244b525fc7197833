"""Where a game's stage comes from, and what its name means."""

import json
from pathlib import Path

import pytest

from scopa_logs import read, write
from scopa_logs.notation.stages import Places, is_stage, read_stage
from tests.logs import save_book
from tests.notation.results import games_in, header_of, verdict_on

SIDES = "side 1;side 2;score"


def stages_of(games):
    return [header_of(game).get("stage") for game in games]


@pytest.mark.parametrize(
    ("names", "places"),
    [
        ("Finale|FINALISSIMA|Gran finale|Final|Finale 1°/2° posto|Finale - andata", (1, 2)),
        ("Finale primo e secondo posto|Finale 1° - 2° posto|Finale gara 2|Finale (bella)", (1, 2)),
        ("Finale 3° posto|Finale 3º-4º posto|Finale terzo posto|Finalina|3°/4° posto", (3, 4)),
        ("Third place|3rd place play-off|Finale per il 3° posto|Finale 3-4", (3, 4)),
        ("3°-4°|3rd/4th|Finale - 3° posto|Finale terzo e quarto posto|Finale 3^ posto", (3, 4)),
        ("Semifinale|Semifinali|Semi-final 2|1ª semifinale|Semifinale di ritorno", (1, 4)),
        ("QF3|Quarti|Quarti di finale|Quarto di finale|Quarter-finals|Finale, Quarti", (1, 8)),
        ("1/8|Ottavi|Ottavi di finale|Round of 16", (1, 16)),
        ("Semifinali 5°-8° posto", (5, 8)),
        ("Finale 7° posto", (7, 8)),
    ],
)
def test_the_rounds_of_a_knock_out(names, places):
    assert {read_stage(name).places for name in names.split("|")} == {Places(*places)}


@pytest.mark.parametrize(
    "name", ["Finale di consolazione", "Finale donne", "Girone finale", "Finali", "Turno 2"]
)
def test_what_is_not_the_final(name):
    assert read_stage(name).places is None


@pytest.mark.parametrize("text", ["Classifica finale", "Foglio1", "Marzo", "Risultati", "g-17", ""])
def test_what_is_no_stage(text):
    assert not is_stage(text)


@pytest.mark.parametrize(
    ("headings", "cells", "stage"),
    [
        ("Turno", "Semifinale", "Semifinale"),
        ("Turno", "2", "Turno 2"),
        ("Fase", "Spareggi del lunedì", "Spareggi del lunedì"),
        ("Girone", "Nord", "Girone Nord"),
        ("Girone", "Girone B", "Girone B"),
        ("Giornata", "3", "Giornata 3"),
        ("Giornata;Girone", "3;A", "Girone A, Giornata 3"),
        ("stage", "2", "2"),
        ("round", "Final", "Final"),
        ("round", "2", None),
        ("Partita", "Finale", "Finale"),
        ("Partita;Turno", "ritorno;Quarti", "Quarti, ritorno"),
        ("Turno", "-", None),
    ],
)
def test_a_stage_comes_from_its_columns(headings, cells, stage):
    (game,) = games_in(f"{headings};{SIDES}", f"{cells};Al;Bo;11-3")
    assert (header_of(game).get("stage"), header_of(game).get("id")) == (stage, None)


def test_a_stage_comes_from_the_title_above_it():
    lines = ["Coppa - Girone A", SIDES, "Al;Bo;11-1", "2ª giornata", "Al;Cy;11-2"]
    lines += ["Finale a 21", "Al;Di;21-3"]
    games = games_in(*lines)
    assert stages_of(games) == ["Girone A", "Girone A, 2ª giornata", "Finale"]
    assert games[-1].rules == "classic,target=21"


def test_an_empty_stage_repeats_only_where_the_date_does():
    rows = [
        "14/03/2026;Quarti;Al;Bo;11-1",
        ";;Cy;Di;11-2",
        "21/03/2026;;Al;Di;11-3",
        ";;Bo;Di;11-3",
    ]
    assert stages_of(games_in(f"Data;Turno;{SIDES}", *rows)) == ["Quarti", "Quarti", None, None]


def test_equal_results_in_the_tabs_of_two_stages_are_two_games_and_a_summary_is_none():
    headings, results = SIDES.split(";"), [["Al", "Bo", "11-1"], ["Cy", "Di", "11-2"]]
    tabs = {"Andata": [headings, *results], "Ritorno": [headings, *results]}
    save_book("r.xlsx", **tabs, Tutte=[headings, *results, *results])
    assert stages_of(read("r.xlsx")) == ["Andata", "Andata", "Ritorno", "Ritorno"]


def test_a_summary_that_words_its_stages_otherwise_is_still_a_summary():
    headings, results = SIDES.split(";"), [["Al", "Bo", "11-1"], ["Cy", "Di", "11-2"]]
    summary = [["Turno", *headings], *([1, *row] for row in results)]
    save_book("r.xlsx", **{"Giornata 1": [headings, *results], "Tutte": summary})
    assert len(list(read("r.xlsx"))) == 2


def test_equal_results_at_two_stages_are_no_slip():
    rows = ["14/03/2026;Girone A;Al;Bo;11-1", "14/03/2026;Finale;Al;Bo;11-1"]
    assert verdict_on(f"Data;Fase;{SIDES}", *rows).problems == []


def test_beside_plays_a_turn_and_an_apps_phase_are_no_stage():
    (game,) = games_in("turno;giocatore;carta;presa;tavolo", "1;Al;8C;;4B 3S 9C 2D", "2;Bo;10C;;")
    table = ["4B", "3S", "9C", "2D"]
    plays = [{"player": "Al", "card": "8C", "table": table}, {"player": "Bo", "card": "10C"}]
    Path("a.json").write_text(json.dumps({"stage": "playing", "plays": plays}))
    Path("b.json").write_text(json.dumps({"stage": "Final", "plays": plays}))
    assert stages_of([game, *read("a.json"), *read("b.json")]) == [None, None, "Final"]


@pytest.mark.parametrize("suffix", ["jsonl", "scopa", "csv"])
def test_every_format_keeps_stages_and_walkovers(suffix):
    rows = [";Al;Cy;11-4", "Finale;Al;Bo;0-11 a tavolino", "2;Bo;Cy;11-2"]
    games = games_in(f"stage;{SIDES}", *rows)
    write([*games, games[0]], f"again.{suffix}")
    again = list(read(f"again.{suffix}"))
    assert stages_of(again) == [None, "Finale", "2", None]
    assert [game.events()[-1].get("walkover") for game in again] == [None, True, None, None]
    assert again[1].winners == ("Bo",)
