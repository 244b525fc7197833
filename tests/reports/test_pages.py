"""The pages, in a browser."""

import csv
import html
import re
from pathlib import Path
from urllib.parse import urldefrag

import openpyxl
import pytest

from tests.games import result_only, save, simulated

AWKWARD = [
    "<i>A</i> & B",
    "../x",
    "=1+1",
    "[bold]",
    "D'Amico",
    "\x1b[31mred\u202e",
    "</script><b>",
    ":smile:",
    "a/x",
    "{{ 7*7 }}",
]


def shown(page, selector):
    return set(
        page.eval_on_selector_all(f"{selector} .card", "all => all.map(card => card.dataset.card)")
    )


def test_every_link_of_the_site_leads_to_a_page_that_fits_a_phone(season, season_sites, run, visit):
    site = season_sites["en"]
    waiting, seen, anchors = [(site / "index.html").as_uri()], set(), {}
    assert "Only 25 games have a page" in visit(waiting[0]).text_content("main")
    while waiting:
        url, fragment = urldefrag(waiting.pop())
        if url not in seen:
            seen.add(url)
            page = visit(url)
            assert page.evaluate("document.documentElement.scrollWidth") <= 390, url
            waiting += page.eval_on_selector_all(
                "a", "all => all.map(link => new URL(link.getAttribute('href'), location).href)"
            )
            anchors[url] = page.evaluate(
                "window.replay ? JSON.parse(replay.textContent).frames.map(frame => frame.id) : []"
            )
        assert not fragment or fragment in anchors[url]
    events = {game["event"] for game in run("games", "--format", "json").json} - {None}
    assert len(seen) == len(list(site.iterdir())) == 1 + len(events) + 6 + 25


def test_terminal_json_and_page_show_the_same_numbers(season, run, visit):
    report, screen = (
        run("report", "Ostro", "--format", "json").json,
        " ".join(run("report", "Ostro", "--full").out.split()),
    )
    page = visit(run("report", "Ostro", "--html", "site").out.removeprefix("Open ").strip())
    text = " ".join(page.text_content("main").split())
    made = next(row for row in report["scope"] if row["who"] == "player")
    figures = [
        f"{made['made_low']:.2f}–{made['made_high']:.2f}",
        *(f"{habit['cost_per_round']:.2f} points a round" for habit in report["habits"]),
    ]
    assert len(report["habits"]) == 3
    for words in (*report["summary"], *figures):
        assert words in screen and words in text
    assert shown(page, ".habit:first-child") == {
        *report["habits"][0]["example"]["hand"],
        *report["habits"][0]["example"]["on_table"],
    }
    marks = page.eval_on_selector_all(
        ".chart", "all => all.map(chart => chart.querySelectorAll('.dot, .bar').length)"
    )
    assert len(marks) == 5 and min(marks) >= 3


def test_with_little_to_go_on_a_page_says_so(run):
    run("load", save("a.jsonl", simulated(), result_only([11, 7], ["Ugo", "Anna"])))
    for player, words in (("Niccolò", "No moves are graded yet."), ("Ugo", "only results to show")):
        text = Path(
            run("report", player, "--html", "site").out.removeprefix("Open ").strip()
        ).read_text()
        assert words in text and "too early to tell" in text and "What to work on" not in text


@pytest.fixture
def awkward(run):
    tables = [AWKWARD[:3], AWKWARD[3:6], AWKWARD[6:9], [AWKWARD[9], AWKWARD[0]]]
    run(
        "load",
        save(
            "a.jsonl",
            *(
                simulated("rounds=1", names, id=names[0], event=names[1], note=names[-1])
                for names in tables
            ),
        ),
    )
    run("analyze", "--effort", "quick")
    return [name.replace("\x1b", "\\x1b").replace("\u202e", "\\u202e") for name in AWKWARD]


def test_names_stay_text_in_pages_charts_and_file_names(run, awkward, visit):
    assert "out/site/index.html" in run("report", "--all", "--html", "out/site").out
    files = [path for path in Path("out").rglob("*") if path.is_file()]
    # The index, the players, and four games, each of an event of its own.
    assert len(files) == 1 + len(AWKWARD) + 4 + 4
    assert all(
        path.parent == Path("out/site") and re.fullmatch(r"[a-z0-9-]+\.html", path.name)
        for path in files
    )
    titles = set()
    for path in files:
        page = visit(path)
        titles.add(page.text_content("h1"))
        assert page.locator("i").count() == 0
        assert not re.search("[\x1b\u202e]", html.unescape(path.read_text()))
        if page.text_content("h1").startswith("<i>A</i> & B v"):
            assert awkward[0] in page.text_content(".chart") and awkward[0] in page.text_content(
                "#score"
            )
    assert set(awkward) <= titles


def test_names_stay_text_in_the_terminal_and_in_spreadsheets(run, awkward, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    commands = [
        ["stats", "players"],
        ["stats", "league"],
        ["games"],
        ["report", "--all"],
        ["sql", "from seats"],
        ["show", "[bold]"],
        ["review", "[bold]"],
    ]
    screens = [run(*command).out for command in commands]
    assert not re.search("[\x1b\u202e]", "".join(screens) + run("report", "\x1bx", code=2).err)
    assert all(name in screen for name in awkward for screen in screens[:5])
    assert {row["player"] for row in run("stats", "players", "--format", "json").json} == set(
        AWKWARD
    )
    run("stats", "players", "-o", "t.csv")
    with Path("t.csv").open(encoding="utf-8-sig") as file:
        assert "'=1+1" in [row["player"] for row in csv.DictReader(file)]
    run("stats", "players", "-o", "t.xlsx")
    run("report", "=1+1", "-o", "r.xlsx")
    run("stats", "league", "-o", "l.xlsx")
    for name in ("t.xlsx", "r.xlsx", "l.xlsx"):
        cells = [cell for sheet in openpyxl.load_workbook(name) for row in sheet for cell in row]
        assert "=1+1" in [cell.value for cell in cells]
        assert "f" not in {cell.data_type for cell in cells}
