"""The pages of the club, an event and a player keep names whole and the points in view."""

import pytest

from scopa_logs.cli.main import main
from tests.games import result_only, save
from tests.reports.clubs import NAMES, evenings

LONG_NAMES = ["Pierfrancesco Castelbarco-Visconti", "Mariantonietta Mastrogiovanni", *NAMES[2:]]
WIDTHS = [360, 390, 570, 660, 1280]
# The words that begin on one line and end on another.
BROKEN_WORDS = r"""() => {
    const broken = [], range = document.createRange();
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        for (const word of texts.currentNode.data.matchAll(/\p{L}{2,}/gu)) {
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            if (range.getClientRects().length > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""
CUT_OFF = """boxes => boxes.filter(box => box.scrollWidth > box.clientWidth + 1)
    .map(box => box.textContent.slice(0, 60))"""
# Only the grid of head to head is meant to slide.
BOXES = "html, .scroll:not(:has(.grid)), .league td, .league th"


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    """A league of players in English, and of pairs in Italian. Two have figures in thousands."""
    folder = tmp_path_factory.mktemp("long-names")
    header = {"event": "Interprovinciale", "rules": "target=21,tie=draw"}
    regulars = [
        result_only([21, 9] if number else [21, 21], LONG_NAMES[:2], id=f"g{number}", **header)
        for number in range(120)
    ]
    games = save(str(folder / "a.jsonl"), *evenings(LONG_NAMES), *regulars)
    db = ["--db", str(folder / "club.duckdb")]
    assert main(["load", games, *db]) == 0
    for language, flags in {"en": [], "it": ["--pairs"]}.items():
        command = ["report", "--all", "--html", str(folder / language), "--lang", language]
        assert main([*command, *flags, "--points", "10.5,1,0", *db]) == 0
    return folder


def faults_at_each_width(page):
    faults = {}
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        if found := page.evaluate(BROKEN_WORDS) + page.eval_on_selector_all(BOXES, CUT_OFF):
            faults[width] = found
    return faults


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize("name", ["index", "event-inter", "event-lega", "player-maria"])
def test_no_name_is_broken_and_no_table_is_cut_off(sites, visit, language, name):
    page = visit(next((sites / language).glob(f"{name}*")))
    assert "Mastrogiovanni" in page.inner_text("main")
    assert faults_at_each_width(page) == {}


def test_nor_in_the_tables_of_a_player_with_grades(season_sites, visit):
    for path in season_sites["it"].glob("player-*"):
        page = visit(path)
        assert page.locator(".scroll").count() > 10
        assert faults_at_each_width(page) == {}, path


def test_every_figure_of_the_league_is_on_the_screen_under_its_heading(sites, visit):
    page = visit(sites / "en" / "index.html")
    page.set_viewport_size({"width": 360, "height": 640})
    edges = "cells => cells.map(cell => Math.round(cell.getBoundingClientRect().right))"
    headings = page.eval_on_selector_all("#league thead tr > *", edges)
    assert page.eval_on_selector_all("#league tbody tr:first-child > *", edges) == headings
    assert min(headings) > 0 and max(headings) == headings[-1] <= 360


def test_the_grid_keeps_its_names_as_it_slides(sites, visit):
    page = visit(sites / "en" / "index.html")
    name = page.locator(".grid tbody th").first
    before = name.bounding_box()["x"]
    assert page.eval_on_selector("#head-to-head .scroll", "box => box.scrollLeft = 9999")
    assert page.eval_on_selector("#head-to-head .scroll", "box => box.scrollLeft") > 50
    assert name.bounding_box()["x"] == pytest.approx(before, abs=1)


def test_a_word_wider_than_the_screen_leaves_the_points_in_view(run, visit):
    run("load", save("a.jsonl", result_only([11, 3], ["W" * 60, "Ada"])))
    run("report", "--all", "--html", "site")
    page = visit("site/index.html")
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        assert page.eval_on_selector_all("html, #league .scroll", CUT_OFF) == []
