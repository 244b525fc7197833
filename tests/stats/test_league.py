"""The league table, and `versus` between pairs. Every expected row is worked out from the sheet."""

from pathlib import Path

import openpyxl
import pytest

from scopa_logs import open_archive
from tests.games import result_only, save, simulated

COLUMNS = [
    *("position", "player", "games", "won", "drawn", "lost"),
    *("points_for", "points_against", "difference", "league_points"),
]
SINGLES = """\
date;event;side 1;side 2;points 1;points 2
2026-01-09;Lega;Zeno;Ada;11;2
2026-01-16;Lega;Zeno;Bice;11;2
2026-01-23;Lega;Zeno;Ciro;11;2
2026-02-06;Coppa;Ada;Zeno;11;9
2026-02-06;coppa;Ada;Bice;12;10
2026-02-06;Coppa;Ciro;Zeno;11;4
"""
PAIRS = """\
date;side 1;side 2;points 1;points 2
2026-01-09;Zeno & èlia;Ada & Bice;21;10
2026-01-09;Bice & Ada;èlia & Zeno;21;19
2026-01-16;èlia & Zeno;Ada & Ciro;21;5
2026-01-16;Zeno & Ada;èlia & Bice;21;20
2026-01-16;Zeno;Ada;11;0
"""


@pytest.fixture
def load(run):
    def load(sheet):
        Path("r.csv").write_text(sheet, "utf-8")
        run("load", "r.csv")

    return load


@pytest.fixture
def league(run):
    def league(*flags, columns=None):
        rows = run("stats", "league", *flags, "--format", "json").json
        return [tuple(row[column] for column in columns or row) for row in rows]

    return league


def test_the_season(load, run, league):
    load(SINGLES)
    assert list(run("stats", "league", "--format", "json").json[0]) == COLUMNS
    assert league() == [
        (1, "Zeno", 5, 3, 0, 2, 46, 28, 18, 9),
        (2, "Ada", 3, 2, 0, 1, 25, 30, -5, 6),
        (3, "Ciro", 2, 1, 0, 1, 13, 15, -2, 3),
        (4, "Bice", 2, 0, 0, 2, 12, 23, -11, 0),
    ]


@pytest.mark.parametrize(
    "flags", [("--event", "COPPA"), ("--since", "2026-02-06", "--until", "2026-02-06")]
)
def test_an_event_or_an_evening_has_its_own_winner(load, league, flags):
    load(SINGLES)
    assert league(*flags, columns=["player", "league_points"]) == [
        ("Ada", 6),
        ("Ciro", 3),
        ("Bice", 0),
        ("Zeno", 0),
    ]


def test_by_event_gives_each_its_table(load, league):
    load(SINGLES)
    assert len(league("--by", "event")) == 8
    winners = league("--by", "event", "--limit", 1)
    assert [row[:3] for row in winners] == [("Coppa", 1, "Ada"), ("Lega", 1, "Zeno")]


def test_ties_go_by_difference_then_points_for_and_else_are_shared(run, league):
    scores = {"Ada": [11, 5], "Bice": [12, 6], "Ciro": [11, 0], "Èbe": [11, 5], "Fosco": [11, 9]}
    games = (result_only(score, [name, f"Z{name}"]) for name, score in scores.items())
    run("load", save("a.jsonl", *games))
    assert league(columns=["position", "player"])[:5] == [
        (1, "Ciro"),
        (2, "Bice"),
        (3, "Ada"),
        (3, "Èbe"),
        (5, "Fosco"),
    ]


def test_points_for_a_draw_and_a_loss_and_halves(run, league):
    drawn = result_only([5, 5], ["Ada", "Bice"], rules="rounds=2")
    run("load", save("a.jsonl", drawn, result_only([11, 3], ["Ada", "Bice"])))
    columns = ["player", "won", "drawn", "lost", "league_points"]
    assert league(columns=columns) == [("Ada", 1, 1, 0, 4), ("Bice", 0, 1, 1, 1)]
    assert league("--points", "5, 2, 1", columns=["league_points"]) == [(7,), (3,)]
    assert league("--points", "1,0.5,0", columns=["league_points"]) == [(1.5,), (0.5,)]


def test_min_games_ranks_the_rest_and_says_so(load, run, league):
    load(SINGLES)
    assert league("--min-games", 3, "--event", "Lega", columns=["position", "player"]) == [
        (1, "Zeno")
    ]
    assert "2 players with fewer than 3 games" in run("stats", "league", "--min-games", 3).out


def test_one_player_keeps_their_place(load, league):
    load(SINGLES)
    assert league("--player", "ciro", columns=["position", "player"]) == [(3, "Ciro")]


def test_pairs_are_named_alphabetically(load, run, league):
    load(PAIRS)
    assert league("--pairs", columns=["position", "pair", "games", "won", "points_for"]) == [
        (1, "èlia & Zeno", 3, 2, 61),
        (2, "Ada & Zeno", 1, 1, 21),
        (3, "Ada & Bice", 2, 1, 31),
        (4, "Bice & èlia", 1, 0, 20),
        (5, "Ada & Ciro", 1, 0, 5),
    ]
    assert "1 game was not between pairs" in run("stats", "league", "--pairs").out
    # Each partner has the whole of the side's points.
    assert league("--player", "èlia", columns=["games", "points_for"]) == [(4, 81)]


def test_games_that_count_in_a_way_of_their_own(run, league):
    winner_only = [
        {"type": "game", "players": ["Ugo", "Vito"]},
        {"type": "result", "winner": "Ugo"},
    ]
    games = [
        result_only([11, 8, 2], ["Ada", "Bice", "Ciro"]),
        result_only([4, 11], ["Dora", "Ezio"], rules="lowest_wins=true"),
        winner_only,
        simulated(players=["Ada", "Zeno"])[:10],
    ]
    run("load", save("a.jsonl", *games))
    assert sorted(league(columns=["player", "games", "won", "points_for", "points_against"])) == [
        ("Ada", 1, 1, 11, 8),
        ("Bice", 1, 0, 8, 11),
        ("Ciro", 1, 0, 2, 11),
        ("Dora", 1, 1, 11, 4),
        ("Ezio", 1, 0, 4, 11),
        ("Ugo", 1, 1, 0, 0),
        ("Vito", 1, 0, 0, 0),
    ]
    screen = " ".join(run("stats", "league").out.split())
    for words in ("1 unfinished game", "1 game has no score", "best rival's", "change places"):
        assert words in screen


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("league", "--points", "3,1"), "a win, a draw and a loss"),
        (("league", "--points", "3,nan,0"), "a win, a draw and a loss"),
        (("league", "--points", "0,1,3"), "out of order"),
        (("league", "--min-games", "-1"), "cannot be negative"),
        (("league", "--by", "seat"), "event, stage, month or rules"),
        (("players", "--pairs"), "go with `stats league`"),
        (("scopa", "--min-games", "0"), "go with `stats league`"),
        (("versus", "Ada & Zeno", "Zeno & Bice"), 'names "Zeno" twice'),
        (("versus", "Ada & Zenno", "Ciro & Bice"), "did you mean Zeno?"),
    ],
)
def test_refusals(load, run, arguments, words):
    load(SINGLES)
    assert words in run("stats", *arguments, code=2).err


def test_without_games_there_are_still_headings(load, run):
    load(SINGLES)
    ran = run("stats", "league", "--since", "2030-01-01", "--format", "csv")
    assert ran.out.split() == [",".join(COLUMNS)]
    assert "No game matches" in ran.err
    assert "nobody to rank" in run("stats", "league", "--pairs").out


def test_a_long_table_is_whole_and_each_row_one_line(run):
    games = (result_only([11, number % 9], [f"A{number}", f"B{number}"]) for number in range(30))
    run("load", save("a.jsonl", *games))
    rows = [line.split() for line in run("stats", "league").out.splitlines()[3:-2]]
    assert len(rows) == 60 and {len(row) for row in rows} == {len(COLUMNS)}


@pytest.mark.parametrize("written", ["Zeno & Èlia", "èlia/zeno", "Zeno e èlia", "Zeno - èlia"])
def test_versus_takes_pairs(load, run, written):
    load(PAIRS)
    rows = run("stats", "versus", written, "Bice & Ada", "--format", "json").json
    assert [(row["pair"], row["player"], row["games"], row["won"]) for row in rows] == [
        ("èlia & Zeno", "èlia & Zeno", 2, 1),
        ("Ada & Bice", "Ada & Bice", 2, 1),
    ]


def test_versus_between_a_pair_and_a_player_with_any_partner(load, run):
    load(PAIRS)
    rows = run("stats", "versus", "Ada", "Zeno & èlia", "--format", "json").json
    assert [(row["player"], row["games"], row["won"]) for row in rows] == [
        ("Ada", 3, 1),
        ("èlia & Zeno", 3, 2),
    ]


def test_a_name_with_a_joiner_in_it_is_one_player(run):
    run("load", save("a.jsonl", result_only([11, 3], ["Gian-Luca", "Rossi & figli"])))
    rows = run("stats", "versus", "Gian-Luca", "Rossi & figli", "--format", "json").json
    assert [row["won"] for row in rows] == [1, 0] and "pair" not in rows[0]


def test_the_workbook_is_for_reading_and_prints_on_one_page(load, run):
    load(SINGLES)
    run("stats", "league", "--points", "0.3,0.2,0.1", "--event", "Coppa", "-o", "l.xlsx")
    (sheet,) = openpyxl.load_workbook("l.xlsx")
    headings, *rows = sheet.values
    assert headings[:3] + headings[-4:] == (
        *("Position", "Player", "Games"),
        *("Points for", "Points against", "Difference", "League points"),
    )
    assert [row[-1] for row in rows] == [0.6, 0.3, 0.2, 0.1]
    assert sheet.sheet_properties.pageSetUpPr.fitToPage
    assert "Coppa" in sheet.oddHeader.center.text


def test_other_workbooks_keep_their_columns_and_show_rounded_figures(load, run):
    load(SINGLES)
    run("stats", "players", "-o", "p.xlsx")
    (sheet,) = openpyxl.load_workbook("p.xlsx")
    first = {heading.value: cell for heading, cell in zip(sheet[1], sheet[2], strict=True)}
    assert first["rating"].number_format == "0.000"


@pytest.mark.parametrize(
    "command", [("stats", "league"), ("games",), ("report", "--all"), ("sql",)]
)
def test_no_output_replaces_the_workbook_that_was_loaded(run, command):
    book = openpyxl.Workbook()
    for line in SINGLES.splitlines():
        book.active.append(line.split(";"))
    book.save("club.xlsx")
    run("load", "club.xlsx")
    before = Path("club.xlsx").read_bytes()
    assert "games were loaded from" in run(*command, "-o", "./club.xlsx", code=2).err
    assert Path("club.xlsx").read_bytes() == before


def test_nor_a_sheet_of_text(load, run):
    load(SINGLES)
    run("stats", "league", "-o", "r.csv", code=2)
    assert Path("r.csv").read_text("utf-8") == SINGLES


def test_the_api_gives_the_same(load, league):
    load(PAIRS)
    frame = open_archive().stats("league", points=(2, 1, 0), min_games=2, pairs=True)
    assert frame.rows() == league("--points", "2,1,0", "--min-games", 2, "--pairs")
    assert frame.height == 2
