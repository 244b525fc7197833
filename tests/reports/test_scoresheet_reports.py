"""What a club that keeps only scoresheets is shown."""

from pathlib import Path

import pytest

from tests.scoresheets import evening


@pytest.fixture(autouse=True)
def two_evenings(load_once):
    load_once(evening(id="one"), evening(id="two", date="2026-10-21"))


def test_a_report_shows_no_figure_that_needs_plays(run):
    shown = " ".join(run("report", "Gino", "--full").out.split())
    assert "Over 18 rounds, Gino scores 2.33 points a round" in shown
    assert "18 rounds are from scoresheets" in shown
    assert "forfeited" not in shown and "only results" not in shown
    run("report", "--all", "-o", "club.xlsx")


def test_show_and_review(run):
    assert "Gino & Rosa 1 1 1 1 4 · 8" in " ".join(run("show", "one").out.split())
    assert "Gino & Rosa 4 3 5 4 4 1 21" in " ".join(run("review", "one").out.split())
    assert run("review", "one", "--format", "json").json["sides"] == []


def test_the_site_has_a_page_for_each_scoresheet(run, visit):
    run("report", "--all", "--html", "site")
    page = visit(next(Path("site").glob("player-gino*")))
    assert page.locator("#points .chart").count() == 1
    assert page.locator("#sevens, #dealer").count() == 0
    page.click(".games a")
    assert page.locator("#scoresheet tbody").count() == 10
