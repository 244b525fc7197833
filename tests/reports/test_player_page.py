"""A player's page: its place in the league and in the site, and its words for a member."""

import re
from pathlib import Path

import pytest

from scopa_logs.game.codes import CODES
from tests.english import english_in
from tests.games import opening, result_only, save, simulated
from tests.reports.clubs import table_of


def page_of(player):
    return next(Path("site").glob(f"player-{player}-*"))


def contents(folder):
    return {path.name: path.read_text("utf-8") for path in Path(folder).iterdir()}


@pytest.fixture
def league(load_once):
    """Ada has a win, two draws and a loss: 5 points. Zeno has 6, and Ugo 2."""
    results = [
        (["Ada", "Ugo"], [11, 3]),
        (["Ada", "Ugo"], [11, 11]),
        (["Ugo", "Ada"], [12, 12]),
        (["Ada", "Ugo", "Zeno"], [5, 4, 11]),
        (["Zeno", "Ugo"], [11, 9]),
    ]
    games = [result_only(points, players, rules="tie=draw") for players, points in results]
    load_once(*games)


def test_it_has_the_position_and_the_draws(league, run, visit):
    run("report", "Ada", "--html", "site")
    page = visit(page_of("ada"))
    assert "League position of Ada: 2 of 3." in page.inner_text("#league")
    assert table_of(page, "#league") == [["2", "Ada", "4", "1", "2", "1", "39", "37", "+2", "5"]]
    headings = page.locator("#opponent thead th").all_inner_texts()
    assert headings[1:5] == ["games", "won", "drawn", "lost"]
    # The game that Zeno won is no draw with Ugo.
    assert [row[:5] for row in table_of(page, "#opponent")] == [
        ["Ugo", "4", "1", "2", "0"],
        ["Zeno", "1", "0", "0", "1"],
    ]


def test_written_into_a_site_it_keeps_that_sites_league(league, run, visit):
    run("report", "--all", "--html", "site", "--points", "1,0.5,-1", "--min-games", 3)
    index = Path("site/index.html")
    index.write_bytes(index.read_bytes().replace(b"</body>", b"Dinner on Friday</body>"))
    before = contents("site")
    for player in ("Ada", "Zeno"):
        run("report", player, "--html", "site")
    assert contents("site") == before
    assert "Zeno has no position in the league" in visit(page_of("zeno")).inner_text("#league")
    page = visit(page_of("ada"))
    assert "Ada: 1 of 2." in page.inner_text("#league")
    page.click("#opponent a")
    assert page.inner_text("h1") == "Ugo"
    page.click("nav a")
    assert page.inner_text("h1") == "League table"


def test_the_pages_of_its_games_stay_in_the_site_too(run):
    games = [simulated("rounds=1", ["Ada", "Ugo"], seed, id=f"g{seed}") for seed in range(9)]
    pairs = simulated("rounds=1", ["Ada", "Ugo", "Rosa", "Zeno"])
    run("load", save("a.jsonl", *games, pairs))
    run("report", "--all", "--html", "site", "--pairs")
    before = contents("site")
    assert "1 player page and 3 game pages" in run("report", "Ada", "--html", "site").err
    assert contents("site") == before
    assert "League position of Ada &amp; Rosa" in before[page_of("ada").name]


def test_a_clubs_own_index_is_no_site(league, run, visit):
    Path("site").mkdir()
    Path("site/index.html").write_text("<h1>Our club</h1>")
    run("report", "Ada", "--html", "site")
    assert visit(page_of("ada")).locator("nav, #opponent a").count() == 0


@pytest.mark.parametrize(
    ("language", "breach", "rules"),
    [
        ("en", "Laying down a card that must capture", "under the classic rules"),
        ("it", "Calare una carta che deve prendere", "con le regole classiche"),
    ],
)
def test_members_see_words_and_the_organiser_gets_the_advice(run, visit, language, breach, rules):
    missed_capture = opening("7C 1B 2B 9D", "7S", rules="classic,napola=true")
    finished = simulated("classic,napola=true", event="Coppa")
    run("load", save("a.jsonl", finished, missed_capture))
    ran = run("report", "--all", "--html", "site", "--preset", "classic", "--lang", language)
    assert "scopa-logs analyze" in ran.err
    pages = [path for path in Path("site").iterdir() if not path.name.startswith("game-")]
    assert len(pages) == 4
    text = " ".join(visit(path).inner_text("main") for path in pages)
    assert breach in text and rules in text
    assert re.findall(r"scopa-logs|`|--\w|\w=\w", text) == []
    assert [code for code in CODES if "-" in code and code in text] == []
    assert language == "en" or english_in(text) == []


def test_a_player_with_only_results_gets_no_table_of_the_others_figures(run, visit):
    run("load", save("a.jsonl", simulated(), result_only([11, 3], ["Ada", "Ugo"])))
    run("report", "--all", "--html", "site")
    assert "everyone else" in visit(page_of("anna")).inner_text("main")
    assert "everyone else" not in visit(page_of("ada")).inner_text("main")
    assert "other pages are as they were" in run("report", "Ada", "--html", "site").err
    assert "other pages" not in run("report", "Ada", "--html", "alone").err
