"""A tournament's page."""

from pathlib import Path

import pytest

from tests.reports.test_printed_league import A4

LONG = "Pierfrancesco Castelbarco-Visconti & <b>Mariaelisabetta<b>"
CUP = f"""\
date;event;stage;pair 1;pair 2;score
2026-03-01;Lega;;A & a2;B & b2;11-0
2026-03-14;Coppa;Girone 1;A & a2;B & b2;11-1
;;Girone 2;C & c2;D & d2;11-2
;;Quarti;C & c2;E & e2;11-0 a tavolino
;;Quarti;A & a2;F & f2;11-3
;;Semifinale;A & a2;B & b2;11-4
;;Semifinale;C & c2;{LONG};11-5 6-11 7-11
;;Finale 3° posto;B & b2;C & c2;11-8
;;Finale;A & a2;{LONG};9-11
"""


@pytest.fixture
def cup(run, visit):
    Path("r.csv").write_text(CUP, "utf-8")
    run("report", "--from", "r.csv", "--all", "--pairs", "--html", "site")
    index = visit("site/index.html")
    assert "Champion: <b>Mariaelisabetta<b> & Pier" in index.inner_text("#events")
    return visit(next(Path("site").glob("event-coppa*")))


def boxes(page):
    """By round."""
    return [
        [tie.bounding_box() for tie in section.locator(".tie").all()]
        for section in page.locator(".bracket > section").all()
    ]


def test_on_a_phone_the_rounds_stand_one_below_the_other(cup):
    cup.set_viewport_size({"width": 320, "height": 640})
    assert cup.evaluate("document.documentElement.scrollWidth") == 320
    assert "Champion: <b>Mariaelisabetta<b>" in cup.inner_text(".champion")
    titles = cup.locator("#bracket h3, #groups h2").all_inner_texts()
    assert titles == [
        "Quarter-finals",
        "Semi-finals",
        "Final",
        "Places 3-4",
        "Girone 1",
        "Girone 2",
    ]
    assert len({box["x"] for ties in boxes(cup) for box in ties}) == 1
    assert "walkover" in cup.inner_text("#bracket")


def test_in_print_each_tie_stands_beside_those_that_lead_to_it(cup):
    cup.set_viewport_size(A4)
    cup.emulate_media(media="print")
    quarters, semis, (final,) = boxes(cup)
    assert quarters[0]["x"] < semis[0]["x"] < final["x"] <= A4["width"] - final["width"]

    def middle(box):
        return box["y"] + box["height"] / 2

    assert list(map(middle, quarters)) == pytest.approx(list(map(middle, semis)), abs=1)
    assert middle(semis[0]) < middle(final) < middle(semis[1])
    first_quarter = cup.locator(".bracket .tie").first.inner_text()
    assert "C & c2" in first_quarter
