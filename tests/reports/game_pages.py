"""Opening a game's page, and reading it."""

import json
from functools import cache
from pathlib import Path

from scopa_logs.analysis.grading import grade_on_threads
from scopa_logs.notation.record import Record
from scopa_logs.replay.referee import replay
from scopa_logs.reports.pages.game import game_page
from scopa_logs.reports.words.reasons import explained
from scopa_logs.stats.review import Review
from scopa_logs.support.language import speaking

ALL_EXTRAS = "napola=true,rebello=true,most_sevens=true,all_sevens=true,coin_points=true"
LONG_NAMES = ("Maria Antonietta", "Gianfranco", "Pierluigi", "Annunziata")
SIX_LONG_NAMES = (*LONG_NAMES, "Bartolomeo", "Margherita")
# An element's text, with each small card as a screen reader says it.
SPOKEN = """all => all.map(node => {
    const copy = node.cloneNode(true);
    for (const card of copy.querySelectorAll(".small-card")) card.replaceWith(card.ariaLabel);
    return copy.textContent.trim();
})"""
# Steps to the end, and gives what `look` returns at each step. The address is left as it is
# meanwhile, since changing it takes twice as long as the rest of a step.
AT_EVERY_STEP = """() => {
    const look = LOOK, forward = document.getElementById("forward"), seen = [look()];
    history.replaceState = () => {};
    while (!forward.disabled) {
        forward.click();
        seen.push(look());
    }
    delete history.replaceState;
    return seen;
}"""


def decisions_of(events):
    """Each game is graded once, for all the tests that use it."""
    return _graded(json.dumps(events))


@cache
def _graded(events_as_json):
    game = replay(Record.of_events(json.loads(events_as_json)))
    return [explained(graded) for graded in grade_on_threads(game, "quick").decisions]


def open_game(visit, events, step="", graded=False, language="en", decisions=()):
    """The page of a game, at a step such as `r1end`. Grading is slow, and so is optional."""
    decisions = decisions_of(events) if graded else list(decisions)
    path = Path("g.html").resolve()
    with speaking(language):
        page = game_page(Review(replay(Record.of_events(events)), decisions))
    path.write_text(page, encoding="utf-8")
    return visit(f"{path.as_uri()}#{step}")


def spoken(page, selector):
    return page.eval_on_selector_all(selector, SPOKEN)


def at_every_step(page, look):
    return page.evaluate(AT_EVERY_STEP.replace("LOOK", look))
