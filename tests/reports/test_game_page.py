"""A game's page, in a browser."""

import pytest

from scopa_logs.game.rules_spec import rules_for
from tests import naive
from tests.games import save, simulated, without


def shown(page, selector):
    return set(
        page.eval_on_selector_all(f"{selector} .card", "all => all.map(card => card.dataset.card)")
    )


@pytest.mark.parametrize(("rules", "players"), [("rounds=2", 2), ("scopone,rounds=1", 4)])
def test_stepping_through_a_game_shows_the_replays_cards(run, visit, rules, players):
    events = simulated(rules, players)
    run(
        "review",
        "--from",
        save("g.jsonl", without(events, "deal")),
        "--effort",
        "quick",
        "--html",
        "g.html",
    )
    page = visit("g.html")
    for played in naive.rounds(rules_for(rules, players), events):
        for ply, play in enumerate(played["plays"]):
            assert (shown(page, "#table"), shown(page, "#mover")) == (play["table"], play["hand"])
            assert shown(page, "#others") <= {"back"}
            assert page.text_content("#score tbody td") == str(len(play["piles"][0]))
            if ply == 1:
                page.check("#all-hands")
                assert shown(page, "#others") == played["plays"][0]["hand"].union(
                    *(p["hand"] for p in played["plays"][2:players])
                ) - {played["plays"][0]["card"]}
                page.uncheck("#all-hands")
            if ply == 0:
                page.click("#forward")
            else:
                page.keyboard.press("ArrowRight")
        assert "-".join(str(sum(side.values())) for side in played["score"]) in page.text_content(
            "#words"
        )
        page.keyboard.press("ArrowRight")
    assert page.is_disabled("#forward")
    page.click("#back")
    assert page.url.endswith("p36")


def test_jumping_to_mistakes_and_linking_to_a_play(season, run, visit):
    decisions = run("review", "spring-02", "--html", "g.html", "--format", "json").json["decisions"]
    flagged = [
        decision
        for decision in decisions
        if decision["grade"] in ("inaccuracy", "mistake", "blunder")
        and (decision["round"], decision["ply"]) != (1, 1)
    ]
    page = visit("g.html")
    assert flagged
    for decision in flagged:
        page.click("#mistake")
        assert page.url.endswith(f"#r{decision['round']}p{decision['ply']}")
        assert decision["explanation"] in page.text_content("#verdict")
        assert page.locator("#moves tbody tr").count() == len(decision["alternatives"])
    link = page.url
    page.goto("about:blank")
    assert shown(visit(link), "#mover") == set(flagged[-1]["hand"])
    assert page.locator(".chart .mark-symbol path").count() >= len(flagged)
