"""A game's page on a small screen."""

import pytest

from scopa_logs.analysis.scale import FLAGGED
from tests.decisions import game_of, graded
from tests.games import opening, simulated
from tests.reports.game_pages import (
    ALL_EXTRAS,
    LONG_NAMES,
    SIX_LONG_NAMES,
    at_every_step,
    decisions_of,
    open_game,
)

SMALL = {"width": 360, "height": 640}
# Whether all of an element is on the screen, and nothing lies over its middle.
IS_SEEN = """node => {
    const box = node.getBoundingClientRect();
    const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return box.top >= -1 && box.bottom <= innerHeight + 1 && node.contains(onTop);
}"""
# The words of the page that are laid out over two lines, but for those that break at a hyphen.
BROKEN_WORDS = r"""() => {
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const broken = [];
    while (texts.nextNode()) {
        for (const word of texts.currentNode.data.matchAll(/\p{L}{4,}/gu)) {
            const range = new Range();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            if (new Set([...range.getClientRects()].map(box => box.top)).size > 1) {
                broken.push(word[0]);
            }
        }
    }
    return broken;
}"""
CUT_SHORT = "all => all.filter(node => node.scrollWidth > node.clientWidth).length"


@pytest.fixture
def small_phone(visit):
    """As `visit`, with the smallest screen that is in common use."""

    def on_small_phone(target):
        page = visit(target)
        page.set_viewport_size(SMALL)
        return page

    return on_small_phone


def is_seen(page, selector):
    return page.eval_on_selector(selector, IS_SEEN)


def tap(page, selector):
    """Unlike `page.click`, this does not scroll to the button first."""
    assert is_seen(page, selector)
    box = page.locator(selector).bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.parametrize(
    ("rules", "players"),
    [
        ("classic", 2),
        ("escoba", 3),
        ("family", 4),
        (f"scientifico,{ALL_EXTRAS}", 4),
        ("family", 6),
        ("hand_size=6", 6),
    ],
)
def test_the_viewer_fits_a_phone_and_nothing_moves(visit, rules, players):
    events = simulated(f"{rules},rounds=2", SIX_LONG_NAMES[:players])
    page = open_game(visit, events, "r1p1", graded=players == 2)
    page.check("#all-hands")
    steps = at_every_step(
        page,
        """() => {
            const box = node => node.getBoundingClientRect().toJSON();
            const parts = ".controls, #viewer .felt, .seat, #table, #score, #score td, #scoresheet";
            const spills = card => box(card).bottom > box(card.parentElement).bottom + 1;
            return {
                boxes: [...document.querySelectorAll(parts)].map(box),
                players: [...document.querySelectorAll(".player")].map(node => node.textContent),
                spilt: [...document.querySelectorAll("#viewer .slot")].filter(spills).length,
            };
        }""",
    )
    assert len(steps) > 72 and all(step == steps[0] for step in steps)
    assert steps[0]["spilt"] == 0
    for box in steps[0]["boxes"][:-1]:
        assert box["top"] >= 0 and box["bottom"] <= 800 and box["right"] <= 390
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize("size", [(360, 640), (390, 800), (844, 390), (1280, 500)])
def test_a_tap_leaves_the_button_under_the_finger(visit, size):
    page = open_game(visit, simulated("scientifico,rounds=1", LONG_NAMES))
    page.set_viewport_size({"width": size[0], "height": size[1]})
    before = page.locator("#forward").bounding_box()
    for ply in (2, 3):
        tap(page, "#forward")
        assert page.get_attribute("#where", "href") == f"#r1p{ply}"
        assert page.locator("#forward").bounding_box() == pytest.approx(before, abs=1)


@pytest.mark.parametrize(
    ("rules", "players", "language"),
    [
        ("classic", 3, "it"),
        ("scopone,napola=true", 4, "it"),
        ("scientifico", 4, "en"),
        ("classic", 6, "en"),
        ("family", 6, "it"),
    ],
)
def test_the_first_tap_brings_every_hand_and_the_total_onto_the_screen(
    small_phone, rules, players, language
):
    events = simulated(f"{rules},rounds=1", SIX_LONG_NAMES[:players])
    page = open_game(small_phone, events, language=language)
    assert not is_seen(page, "#game-points")
    tap(page, "#forward")
    for part in ("#viewer .felt", "#score", "#game-points", "#words", "#all-hands"):
        assert is_seen(page, part), part


def test_turning_points_leave_the_buttons_on_the_screen_and_lead_to_their_play(small_phone):
    events = simulated(players=LONG_NAMES[:2])
    game = game_of(events)
    decisions = [graded(game, number, seat=1, chance=0, highest=1) for number in (1, 2, 3)]
    page = open_game(small_phone, events, decisions=decisions, language="it")
    assert is_seen(page, "#turning-points") and is_seen(page, "#forward")
    page.locator("#turning-points a").last.click()
    page.wait_for_selector("#marks .blunder")
    assert is_seen(page, ".mover") and is_seen(page, "#marks")


def test_a_key_brings_the_total_onto_the_screen_too(small_phone):
    page = open_game(small_phone, simulated("scientifico,rounds=1", LONG_NAMES))
    page.keyboard.press("ArrowRight")
    assert is_seen(page, "#game-points")


def test_a_mistake_is_marked_on_the_screen(small_phone):
    events = simulated("classic,rounds=2", LONG_NAMES[:2])
    flagged = [decision for decision in decisions_of(events) if decision.grade in FLAGGED]
    page = open_game(small_phone, events, graded=True)
    steps = at_every_step(page, "() => [where.hash, marks.textContent]")
    marked = {step: mark for step, mark in steps if mark}
    assert marked == {f"#r{one.round}p{one.ply}": one.grade for one in flagged}
    tap(page, "#mistake")
    assert page.inner_text("#marks") == flagged[0].grade and is_seen(page, "#marks")


def test_a_breach_is_marked_on_the_screen(small_phone):
    # The 3 of coins must take the other 3.
    page = open_game(small_phone, opening("3C 5S 8B 9B", "1D", "3D", rules="scopone", players=4))
    assert page.inner_text("#marks") == ""
    tap(page, "#forward")
    assert page.inner_text("#marks") == "breach" and is_seen(page, "#marks")


@pytest.mark.parametrize("rules", ["scopone", "family"])
def test_no_name_breaks_within_a_word(small_phone, rules):
    names = ("Maria Antonietta", "Gianfranco", "Pierfrancesco Castelbarco-Visconti", "Annunziata")
    page = open_game(small_phone, simulated(f"{rules},rounds=1", names))
    assert page.evaluate(BROKEN_WORDS) == []
    # A name of the usual length is not cut short either.
    assert page.eval_on_selector_all(".plays th:not([title^=Pier])", CUT_SHORT) == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= SMALL["width"]


def test_skill_and_luck_of_four_sides_fit_the_screen(small_phone):
    events = simulated("family,rounds=1", LONG_NAMES)
    page = open_game(small_phone, events, graded=True, language="it")
    assert page.locator("#splits thead th").count() == 4
    assert page.eval_on_selector_all("#splits .scroll", CUT_SHORT) == 0
    assert page.evaluate(BROKEN_WORDS) == []


def test_italian_fits_a_phone_too(visit):
    events = simulated(f"rounds=1,{ALL_EXTRAS}", LONG_NAMES)
    page = open_game(visit, events, "r1end", language="it")
    assert page.get_attribute("html", "lang") == "it"
    assert is_seen(page, "#game-points")
    assert page.eval_on_selector_all("#score th, #score th span, #score td", CUT_SHORT) == 0
