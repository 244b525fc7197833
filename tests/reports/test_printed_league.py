"""The sheet to pin up."""

import re
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.games import save
from tests.reports.clubs import evenings

# A4 within margins of 12 mm, in CSS pixels.
A4 = {"width": 703, "height": 1032}
POINTS_IN_A_PIXEL = 0.75


class Printed(NamedTuple):
    pages: int
    rows: int
    type_size: float
    share_filled: float
    has_evening: bool


def printed(page):
    page.set_viewport_size(A4)
    page.emulate_media(media="print")
    pdf = page.pdf(format="A4", prefer_css_page_size=True)
    size = "cell => parseFloat(getComputedStyle(cell).fontSize) * cell.currentCSSZoom"
    sheet = page.locator(".sheet").bounding_box()
    return Printed(
        pages=len(re.findall(rb"/Type\s*/Page\b", pdf)),
        rows=page.locator("#league tbody tr:visible").count(),
        type_size=round(page.eval_on_selector("#league tbody th", size) * POINTS_IN_A_PIXEL, 1),
        share_filled=(sheet["y"] + sheet["height"]) / A4["height"],
        has_evening=page.locator("#evening").is_visible(),
    )


def write_site(run, members, games_each, *flags):
    names = [f"Socio Numero {number}" for number in range(members)]
    run("load", save("a.jsonl", *evenings(names, games_each)))
    run("report", "--all", "--html", "site", "--lang", "it", "--since", "2026-01-01", *flags)


@pytest.mark.parametrize(
    ("members", "games_each", "has_evening"),
    [
        (14, 7, True),
        (14, 21, True),
        (24, 12, True),
        (36, 18, False),
        (40, 20, False),
        (44, 22, False),
        (64, 32, False),
    ],
)
def test_the_league_shrinks_only_to_fill_one_sheet(run, visit, members, games_each, has_evening):
    write_site(run, members, games_each)
    index = printed(visit("site/index.html"))
    events = [printed(visit(path)) for path in Path("site").glob("event-*.html")]
    assert index.has_evening == has_evening and len(events) == 2
    for sheet in (index, *events):
        assert (sheet.pages, sheet.rows) == (1, members)
        assert sheet.type_size >= (9 if members < 50 else 7.5)
        assert sheet.type_size == 12 or sheet.share_filled > 0.9


def test_the_names_of_pairs_have_room_to_wrap(run, visit):
    write_site(run, 28, 7, "--pairs")
    sheet = printed(visit("site/index.html"))
    assert sheet.pages == 1 and sheet.rows > 35 and sheet.share_filled > 0.8


def test_a_league_too_long_for_one_sheet_stays_readable(run, visit):
    write_site(run, 72, 18, "--jobs", 1)
    sheet = printed(visit("site/index.html"))
    assert (sheet.pages, sheet.rows, sheet.type_size) == (2, 72, 10)
