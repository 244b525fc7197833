"""`scopa.toml`."""

from pathlib import Path

import pytest

from tests.sheets import sheet

SETTINGS = """\
rules = "family"
points = [2, 1, 0]
tie-break = "head-to-head"
title = "Circolo <Città>"
"""


def settle(text=SETTINGS, encoding="utf-8"):
    Path("scopa.toml").write_text(text, encoding)


def league(run, *flags):
    table = run("stats", "league", *flags, "--format", "json").json
    return [(row["player"], row["league_points"]) for row in table]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_its_keys_are_defaults_for_their_options(run, rows, encoding):
    settle(encoding=encoding)
    run(
        "load",
        sheet("r.csv", "Al Bo 11 10", "Bo Cy 11 0", "Cy Di 11 0", "Di Cy 11 0", "Cy Al 11 0"),
    )
    assert rows("select distinct preset from games") == [("family",)]
    assert league(run) == [("Cy", 4), ("Al", 2), ("Bo", 2), ("Di", 2)]
    flags = ("--points", "3,1,0", "--tie-break", "difference")
    assert league(run, *flags) == [("Cy", 6), ("Bo", 3), ("Di", 3), ("Al", 3)]
    run("report", "--all", "--html", "site")
    assert "<h1>Circolo &lt;Città&gt;</h1>" in Path("site/index.html").read_text("utf-8")


@pytest.mark.parametrize(
    "command", ["stats scopa", "report Al", "report Al --html site", "games", "convert", "load ."]
)
def test_a_default_that_a_command_has_no_use_for_is_no_slip(run, command):
    settle()
    run("load", sheet("r.csv", "Al Bo 11 10"))
    assert "note:" not in run(*command.split()).err


def test_its_rules_yield_to_a_flag_a_remembered_flag_and_a_title(run, rows):
    settle()
    run("load", sheet("a.csv", "Al Bo 21 1"), "--rules", "escoba")
    run("load", sheet("a.csv", "Al Bo 21 1", "Al Bo 21 2"))
    for name, title in (("b.csv", "Torneo di scopone"), ("c.csv", "Finale a 21")):
        Path(name).write_text(f"{title}\nside 1;side 2;score\nAl & Cy;Bo & Di;21-3")
        run("load", name)
    assert rows("select rules from games order by source") == [
        *(("escoba",), ("escoba",), ("scopone",), ("family,target=21,teams=true",))
    ]


def test_new_rules_there_raise_a_question_about_the_stored_games(run):
    settle()
    run("load", sheet("r.csv", "Al Bo 11 10"))
    settle('rules = "a 16"')
    assert "--replace" in run("load", "r.csv", code=1).err


def test_its_language_yields_to_a_flag_and_to_the_environment(run, monkeypatch):
    settle('lang = "it"')
    run("load", sheet("r.csv", "Al Bo 11 10"))
    assert "League table" in run("stats", "league").out
    monkeypatch.delenv("SCOPA_LOGS_LANG")
    assert "Classifica" in run("stats", "league").out
    assert "League table" in run("stats", "league", "--lang", "en").out


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('tie_break = "for"', 'unknown key "tie_break"; did you mean tie-break?'),
        ('rules = "famly"', "did you mean family?"),
        ('points = "3"', "a win, a draw and a loss"),
        ('lang = "de"', 'lang is en or it, not "de"'),
        ("\ntitle = “Circolo”", "line 2"),
        ("title = true", "as text"),
        ("#" * 70_000, "bytes long"),
    ],
    ids=lambda text: text[:12],
)
def test_a_slip_is_an_error_that_names_the_file(run, text, cause):
    settle(text)
    error = run("rules", code=2).err
    assert (error.startswith("error: scopa.toml: "), cause in error) == (True, True), error
