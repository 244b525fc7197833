"""Knock-outs, groups and tie-breaks. Every expected placing is worked out from the sheet."""

from pathlib import Path
from random import Random

import pytest

from scopa_logs import open_archive

SEMI_FINALS = ["Semifinale;A;B;11-10", "Semifinale;C;D;11-0"]
GROUPS = [
    *("Girone 1;A;B;11-1", "Girone 1;A;E;11-1", "Girone 1;E;B;9-11"),
    *("Girone 2;C;D;11-1", "Girone 2;F;D;1-11", "Girone 2;C;F;11-1"),
    *("Girone 2;F;G;11-1", "Girone 2;G;D;1-11", "Girone 2;C;G;11-1"),
]


def load(run, *results, event="Coppa", name="r.csv"):
    """Results are like `Finale;A;B;11-7`."""
    lines = ["Data;Torneo;Turno;Giocatore 1;Giocatore 2;Risultato;Ritirato"]
    lines += [f"14/03/2026;{event};{result}" for result in results]
    Path(name).write_text("\n".join(lines), "utf-8")
    run("load", name)


def placings(run, *flags):
    rows = run("stats", "league", *flags, "--format", "json").json
    return " ".join(f"{row['position']}{row.get('player') or row['pair']}" for row in rows)


FOUR = "1A 2C 3B 3D"
AFTER_GROUPS = "1B 2D 3A 3C 5E 5F 7G"
# The games that stand first, the others, and the placings.
CUPS = {
    "a final": (SEMI_FINALS, "Finale;A;C;11-10", FOUR),
    "third place": (SEMI_FINALS, "Finale;A;C;11-10|Finalina;B;D;0-11", "1A 2C 3D 4B"),
    "rows in any order": (["Finale;A;C;11-10"], "|".join(SEMI_FINALS), FOUR),
    "best of three": (SEMI_FINALS, "Finale;A;C;0-11 11-10 11-10", FOUR),
    "a row a game": (SEMI_FINALS, "Finale;A;C;0-11|Finale;C;A;9-11|Finale;C;A;9-11", FOUR),
    "a retirement": (SEMI_FINALS, "Finale;A;C;0-11 7-9;C", FOUR),
    "a walkover": (SEMI_FINALS, "Finale;A;C;11-0 a tavolino", FOUR),
    "level, to who played on": (SEMI_FINALS[1:], "Semifinale;A;B;11-9 0-11|Finale;A;C;11-1", FOUR),
    "a decider under its own name": (SEMI_FINALS, "Finale;A;C;0-11 11-9|Bella;A;C;11-9", FOUR),
    "a stage once for each block": (
        ["Semifinale;A;B;11-3", ";D;C;8-11"],
        "Finale;A;C;2-11|;A;C;11-9|;A;C;11-9",
        FOUR,
    ),
    "unknown names": (SEMI_FINALS, "Bronze;B;D;0-11|Finle;A;C;11-10", "1A 2C 3D 4B"),
    "a winner that did not play on": (
        ["Semifinale;A;B;1-11", "Semifinale;C;D;11-0"],
        "Finale;A;C;11-10",
        FOUR,
    ),
    "a lucky loser": (
        SEMI_FINALS[1:],
        "Quarti;A;B;11-0|Quarti;C;E;11-0|Semifinale;A;B;1-11|Finale;B;C;11-1",
        "1B 2C 3A 3D 5E",
    ),
    "fifth place": (
        SEMI_FINALS,
        "Quarti;A;E;11-0|Quarti;B;F;11-0|Quarti;C;G;11-0|5° posto;G;F;11-1|Finale;A;C;11-1",
        "1A 2C 3B 3D 5G 6F 7E",
    ),
    "groups": (GROUPS, "Semifinale;A;D;1-11|Semifinale;C;B;1-11|Finale;B;D;11-1", AFTER_GROUPS),
    "unnamed finals": (GROUPS, "Finali;A;D;1-11|Finali;C;B;1-11|Finali;B;D;11-1", AFTER_GROUPS),
    "a final group": (
        GROUPS,
        "Girone finale;A;B;1-11|Girone finale;A;C;1-11|Girone finale;C;B;1-11",
        "1B 2C 3A 4D 5E 5F 7G",
    ),
    "a league and a final": (
        ["Giornata 1;A;B;11-1", "Giornata 1;C;D;11-1"],
        "Giornata 2;A;C;11-1|Giornata 2;B;D;11-9|Finale;A;C;1-11",
        "1C 2A 3B 4D",
    ),
    "numbered rounds, with a bye in the second": (
        [],
        "1;A;B;11-1|1;C;D;11-1|1;E;F;11-1|2;A;C;11-1|3;A;E;1-11",
        "1E 2A 3C 4B 4D 4F",
    ),
    "a numbered round, and then a bye to the final": (
        [],
        "Turno 1;A;B;11-1|Turno 1;C;D;11-1|Turno 1;E;F;11-1|Semifinale;A;C;11-1|Finale;A;E;1-11",
        "1E 2A 3C 4B 4D 4F",
    ),
    "no stages": ([], ";B;E;11-0|;A;B;11-9|;C;D;11-0 11-0|;A;C;11-9", f"{FOUR} 5E"),
    "all called the final": ([], "Finale;A;B;11-0|Finale;C;D;11-0|Finale;A;C;12-10", FOUR),
}


@pytest.mark.parametrize(("first", "others", "expected"), CUPS.values(), ids=CUPS)
def test_a_knock_out_is_ranked_by_how_far_each_side_went(run, first, others, expected):
    load(run, *first, *others.split("|"))
    assert placings(run) == expected
    assert run("stats", "league").out.splitlines()[1] == f"Champion: {expected[1]}."


@pytest.mark.parametrize(
    ("final", "expected", "sentence"),
    [
        (["Finale;A;C;11-2 9-11"], FOUR, "Champion: A, on points"),
        (["Finale;A;C;11-2 2-11"], "1A 1C 3B 3D", "The final is level."),
        ([], "1A 1C 3B 3D", "There is no champion yet."),
    ],
)
def test_a_final_that_games_have_not_decided(run, final, expected, sentence):
    load(run, *SEMI_FINALS, *final)
    assert placings(run) == expected
    assert sentence in run("stats", "league").out


@pytest.mark.parametrize(
    ("results", "event", "expected"),
    [
        # Somebody plays after losing.
        ([";A;B;11-9", ";B;C;11-0", ";A;C;11-9"], "Lega", "1A 2B 3C"),
        # Two are unbeaten.
        ([";A;B;11-9", ";C;D;11-0"], "Lega", "1C 2A 3B 4D"),
        (["Giornata 1;A;B;11-9", "Giornata 2;A;C;11-0"], "Lega", "1A 2B 3C"),
        # Games that name no event are no tournament.
        ([";A;B;11-9", ";A;C;11-0"], "", "1A 2B 3C"),
        (["Finale;A;B;11-9", "Finale;C;D;11-0"], "Coppa", "1C 2A 3B 4D"),
    ],
)
def test_anything_else_is_a_league(run, results, event, expected):
    load(run, *results, event=event)
    assert placings(run) == expected
    assert "Champion" not in run("stats", "league").out


def test_a_part_of_a_league_is_not_taken_for_a_knock_out(run):
    lines = ["date;event;side 1;side 2;score", "2026-03-01;Lega;B;C;11-0"]
    Path("r.csv").write_text("\n".join([*lines, "2026-03-08;Lega;A;B;11-9", ";;A;C;11-0"]))
    run("load", "r.csv")
    assert placings(run, "--since", "2026-03-08") == "1A 2B 3C"


def test_a_consolation_match_changes_no_position_and_is_pointed_out(run):
    quarters = [f"Quarti;{winner};{loser};11-0" for winner, loser in ("AE", "BF", "CG", "DH")]
    load(run, *quarters, *SEMI_FINALS, "Consolazione;H;E;11-0", "Finale;A;C;11-1")
    assert placings(run) == f"{FOUR} 5E 5F 5G 5H"
    assert "change no position: E v H." in " ".join(run("stats", "league").out.split())


def test_two_finals_are_pointed_out(run):
    load(run, "Finale;A;B;11-9", "Finale;C;D;11-0")
    assert "2 matches are called the final" in run("stats", "league").out


def test_a_season_stays_a_league_and_names_the_champions_of_its_cups(run):
    load(run, *SEMI_FINALS, "Finale;A;C;11-10")
    load(run, ";D;A;11-0", ";D;B;11-0", ";B;D;0-11", ";A;B;11-0", event="Lega", name="l.csv")
    assert placings(run) == "1D 2A 3C 4B"
    assert placings(run, "--event", "coppa") == "1A 2C 3B 3D"
    assert placings(run, "--by", "event") == "1A 2C 3B 3D 1D 2A 3B"
    assert "Champion of Coppa: A." in run("stats", "league").out


def test_partners_share_their_pairs_placing(run):
    load(run, "Semifinale;A & a2;B & b2;11-0", "Finale;A & a2;C & c2;10-11")
    assert placings(run) == "1C 1c2 3A 3a2 5B 5b2"
    assert placings(run, "--pairs") == "1C & c2 2A & a2 3B & b2"


def test_each_group_keeps_its_table(run):
    days = [
        result.replace(";", f", Giornata {1 + day % 3};", 1) for day, result in enumerate(GROUPS)
    ]
    load(run, *days, "Finale;A;C;1-11")
    assert placings(run, "--stage", "girone 1") == "1A 2B 3E"
    assert placings(run, "--stage", "Girone 2") == "1C 2D 3F 4G"
    assert placings(run, "--stage", "Girone 2, Giornata 2") == "1D 2F 2G"
    shown = run("stats", "league").out.splitlines()
    assert [line for line in shown if line.startswith("Girone")] == ["Girone 1", "Girone 2"]
    assert max(map(len, shown)) <= 80
    assert "did you mean Finale?" in run("games", "--stage", "Finael", code=2).err


def test_a_stage_is_a_grouping_in_any_spelling(run):
    load(run, "Semifinale;A;B;11-10", "SEMIFINALE;C;D;11-0", "Semifinale;A;B;11-3", ";A;C;11-0")
    rows = run("stats", "league", "--by", "stage", "--format", "json").json
    assert {row["stage"] for row in rows} == {"Semifinale", "no stage"}


def test_any_drawn_bracket_is_ranked_by_its_rounds(run):
    """Without stages, with byes in the first round, and with scores that mislead."""
    rng, results, expected = Random(5), [], {}
    left = [f"P{number:02}" for number in range(23)]
    for survivors in (16, 8, 4, 2, 1):
        rng.shuffle(left)
        losers, left = left[survivors:], left[:survivors]
        for winner, loser in zip(left, losers, strict=False):
            scores = rng.choice(["11-10", "0-11 11-10 11-10", "11-0 a tavolino"])
            results.append(f";{winner};{loser};{scores}")
            expected[loser] = survivors + 1
    load(run, *results)
    table = open_archive().stats("league", event="Coppa")
    assert dict(table.select("player", "position").iter_rows()) == expected | {left[0]: 1}


# A, B and C win two each, and beat each other in a ring. D and E win one, and E beat D.
RING = [
    *(";A;B;11-0", ";B;C;11-1", ";C;A;11-9", ";A;D;11-9", ";B;E;11-0", ";C;F;31-20"),
    *(";E;D;11-10", ";D;F;11-0"),
]


@pytest.mark.parametrize(
    ("tie_break", "expected"),
    [
        # The differences are 11, 10 and 3; and 8 and -10.
        ("difference,for", "1A 2B 3C 4D 5E 6F"),
        # The points for are 31, 22 and 43; and 30 and 11.
        ("for", "1C 2A 3B 4D 5E 6F"),
        ("head-to-head", "1A 1B 1C 4E 5D 6F"),
        ("Head to head, for", "1C 2A 3B 4E 5D 6F"),
        ("for,scontri diretti", "1C 2A 3B 4D 5E 6F"),
    ],
)
def test_tie_breaks(run, tie_break, expected):
    load(run, *RING)
    assert placings(run, "--tie-break", tie_break) == expected


def test_head_to_head_is_among_those_whom_earlier_tie_breaks_left_level(run):
    load(run, *RING)
    flags = ("--points", "0,0,0", "--tie-break")
    assert placings(run, *flags, "wins") == "1A 1B 1C 4D 4E 6F"
    assert placings(run, "--tie-break", "wins,head-to-head") == "1A 1B 1C 4E 5D 6F"
    assert "did you mean wins?" in run("stats", "league", *flags, "win", code=2).err
    assert "go with `stats league`" in run("stats", "scopa", "--tie-break", "for", code=2).err


def ratings(run):
    return {
        row["player"]: row["rating"] for row in run("stats", "players", "--format", "json").json
    }


def test_a_walkover_counts_in_the_league_and_not_in_the_ratings(run, rows):
    load(run, ";A;B;11-5", event="")
    before = ratings(run) | {"C": None}
    load(run, ";A;B;11-5", ";B;A;11-0 w.o.", ";B;C;11-0 w.o.", event="")
    assert ratings(run) == before
    assert placings(run) == "1B 2A 3C"
    assert rows("select count(*) from games where walkover") == [(2,)]
    assert "C has played 1 game" in run("report", "C").out
    run("report", "--all", "--html", "site")


@pytest.mark.parametrize("points", [(11, 11, 9, 2), (9, 11, 2, 11), (2, 9, 11, 11)])
def test_joint_winners_are_rated_above_the_losers(run, points):
    score = "-".join(map(str, points))
    Path("r.csv").write_text(f"date;players;score;rules\n2026-03-14;A, B, C, D;{score};tie=draw")
    run("load", "r.csv")
    rated = ratings(run)
    last, third, *winners = [rated[name] for _, name in sorted(zip(points, "ABCD", strict=True))]
    assert last < third < 25 < winners[0] == pytest.approx(winners[1])
