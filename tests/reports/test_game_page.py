"""A game's page, in a browser."""

import re

import pytest

from scopa_logs.notation.rules_text import rules_for
from tests import naive
from tests.decisions import game_of, graded
from tests.games import NAMES, opening, save, simulated, without
from tests.reports.game_pages import ALL_EXTRAS, at_every_step, decisions_of, open_game, spoken
from tests.scoresheets import score, sheet, with_detail

FLAGGED = ("inaccuracy", "mistake", "blunder")
SUITS = {"D": "coins", "C": "cups", "S": "swords", "B": "clubs"}
CARD = r"(?:10|[1-9])[DCSB]"
ON_THE_FELT = """() => {
    const cards = at => [...document.querySelectorAll(`${at} .card`)].map(c => c.dataset.card);
    const text = place => document.querySelector(place)?.textContent;
    return {
        table: cards("#table"), taken: cards("#table .marked"), others: cards(".seat:not(.mover)"),
        hand: cards(".mover"), played: cards(".mover .marked"), player: text(".mover .player"),
        pile: text("#score tbody td"), words: text("#words"),
    };
}"""


def shown(page, selector):
    return set(
        page.eval_on_selector_all(f"{selector} .card", "all => all.map(card => card.dataset.card)")
    )


def in_words(shorthand):
    """A sentence of the terminal, as a page should speak it."""
    sentence = re.sub(rf"({CARD})x", r"\1 taking ", shorthand)
    return re.sub(CARD, lambda card: f"{card[0][:-1]} of {SUITS[card[0][-1]]}", sentence)


def score_table(page, part):
    """By the heading of each row, the sides' cells: what they have `held`, or what they `won`."""
    rows = page.eval_on_selector_all(
        "#score tbody tr, #score tfoot tr",
        "(rows, part) => rows.map(row => [row.cells[0], ...row.querySelectorAll(part)]"
        ".map(cell => cell.textContent))",
        f".{part}",
    )
    return {heading: cells for heading, *cells in rows}


@pytest.mark.parametrize(("rules", "players"), [("rounds=2", 2), ("scopone,rounds=1", 4)])
def test_stepping_through_a_game_shows_the_replays_cards(visit, rules, players):
    events = simulated(rules, players)
    page = open_game(visit, without(events, "deal"))
    # All steps are read in one call, since each call to the browser takes longer than a step.
    steps = iter(at_every_step(page, ON_THE_FELT))
    sides = NAMES if players == 2 else ("Anna & Carla", "Niccolò & Dario")
    for played in naive.rounds(rules_for(rules, players), events):
        for play in played["plays"]:
            step = next(steps)
            assert (set(step["table"]), set(step["hand"])) == (play["table"], play["hand"])
            assert (step["played"], set(step["taken"])) == ([play["card"]], play["take"])
            assert set(step["others"]) <= {"back"}
            assert (step["player"], step["pile"]) == (play["player"], str(len(play["piles"][0])))
        first, second = (sum(side.values()) for side in played["score"])
        assert f"{sides[0]} {first}, {sides[1]} {second}." in next(steps)["words"]
    assert next(steps, None) is None
    page.click("#back")
    assert page.url.endswith("p36")


@pytest.mark.parametrize(("rules", "players"), [("rounds=2", 2), ("scopone,rounds=1", 4)])
def test_all_hands_are_shown_on_request(visit, rules, players):
    events = simulated(rules, players)
    for number, played in enumerate(naive.rounds(rules_for(rules, players), events), 1):
        page = open_game(visit, without(events, "deal"), f"r{number}p2")
        page.check("#all-hands")
        first, _, *later = played["plays"][:players]
        others = first["hand"].union(*(play["hand"] for play in later)) - {first["card"]}
        assert shown(page, ".seat:not(.mover)") == others
        page.uncheck("#all-hands")
        assert shown(page, ".seat:not(.mover)") == {"back"}


def test_jumping_to_mistakes_and_linking_to_a_play(season, run, visit):
    decisions = run("review", "spring-02", "--html", "g.html", "--format", "json").json["decisions"]
    flagged = [
        decision
        for decision in decisions
        if decision["grade"] in FLAGGED and (decision["round"], decision["ply"]) != (1, 1)
    ]
    page = visit("g.html")
    assert flagged
    for decision in flagged:
        page.click("#mistake")
        assert page.url.endswith(f"#r{decision['round']}p{decision['ply']}")
        assert in_words(decision["explanation"]) in spoken(page, "#verdict p")
        listed = [move.removesuffix(" (played)") for move in spoken(page, "#moves tbody th")]
        assert listed == [in_words(move["move"]) for move in decision["alternatives"]]
    link = page.url
    page.goto("about:blank")
    assert shown(visit(link), ".mover") == set(flagged[-1]["hand"])


def test_the_keys_are_named_and_work(visit):
    # Laying the 3 of coins is a breach, since it must take the other 3.
    page = open_game(visit, opening("3C 5S 8B 9B", "1D", "2S", "3D"))
    assert re.match("Arrow keys ← →.* M ", page.inner_text("#keys"))
    for key, step in (("ArrowRight", "r1p2"), ("ArrowLeft", "r1p1"), ("M", "r1p3")):
        page.keyboard.press(key)
        assert page.url.endswith(step)


def test_a_conceded_game_has_a_name_beside_each_score(visit, run):
    conceded = {"type": "result", "winner": "Niccolò", "conceded": True}
    events = sheet(score("cards coins settebello", "primiera"), conceded, id="g", rules="classic")
    page = open_game(visit, events)
    run("load", save("g.jsonl", events))
    for text in (page.inner_text("main"), run("show", "g").out, run("review", "g").out):
        assert "Niccolò won by concession: Niccolò 1, Anna 3" in text


@pytest.mark.parametrize(
    ("rules", "outcome"),
    [
        ("rounds=1", "Carla won: Carla 3, Anna 2, Niccolò 0"),
        ("rounds=1,lowest_wins=true", "lowest total: Niccolò 0, Anna 2, Carla 3"),
        ("classic", "Unfinished: Anna 2, Niccolò 0, Carla 3"),
    ],
)
def test_every_outcome_has_a_name_beside_each_score(run, rules, outcome):
    only_round = {"type": "score", "points": {"Anna": 2, "Niccolò": 0, "Carla": 3}}
    run("load", save("g.jsonl", sheet(only_round, players=NAMES[:3], rules=rules, id="g")))
    screen = run("show", "g").out
    assert outcome in screen and "Score: Anna 2, Niccolò 0, Carla 3" in screen


def mixed_game():
    """Rounds 1 and 4 have plays, round 2 is from a scoresheet, and round 3 has only a score."""
    events, number = [], 0
    for event in with_detail(simulated("rounds=4")):
        number += event["type"] == "round"
        if number not in (2, 3):
            events.append(event)
        elif event["type"] == "round":
            events.append({"type": "round", "dealer": event["dealer"]})
        elif event["type"] == "score":
            events.append(event if number == 2 else {"type": "score", "points": event["points"]})
    return events


def test_rounds_without_plays_keep_their_place(visit):
    played = naive.rounds(rules_for("rounds=4", 2), simulated("rounds=4"))
    page = open_game(visit, mixed_game(), "r1end", graded=True)
    totals = [sum(side.values()) for side in played[0]["score"]]
    for number, words in ((2, "from a scoresheet"), (3, "Only the score")):
        page.click("#forward")
        count = played[number - 1]["score"]
        points = [sum(side.values()) for side in count]
        totals = [total + scored for total, scored in zip(totals, points, strict=True)]
        assert page.url.endswith(f"r{number}end") and words in page.inner_text("#no-plays")
        won = score_table(page, "won")
        assert won["game total"] == list(map(str, totals))
        assert won["settebello"] == ["+1" * (number == 2 and side["settebello"]) for side in count]
        anna = page.locator("#scoresheet tbody").nth(number - 1).locator("td").all_inner_texts()
        assert anna[:2] == [str(points[0]), str(totals[0])]
    page.click("#forward")
    assert page.url.endswith("r4p1") and page.is_hidden("#no-plays")
    assert page.locator("#game-chart polyline").count() == 2
    assert "This covers only rounds 1 and 4" in page.inner_text("#splits")


@pytest.mark.parametrize(
    ("rules", "players", "primiera"),
    [
        ("classic", 3, "primiera"),
        (f"scientifico,{ALL_EXTRAS}", 4, "primiera"),
        ("family,lowest_wins=true", 4, "primiera"),
        ("escoba", 2, "sevens"),
        ("chkobba", 2, "sevens, sixes"),
        ("primiera=setenta,most_sevens=true,leftovers=dealer", 3, "7s, 6s, aces, 5s"),
    ],
)
def test_a_rounds_end_shows_who_won_each_point(visit, rules, players, primiera):
    rules += ",rounds=2"
    events = simulated(rules, players)
    page = open_game(visit, events)
    during_play = list(score_table(page, "held"))
    for number, played in enumerate(naive.rounds(rules_for(rules, players), events), 1):
        page.goto(f"{page.url.partition('#')[0]}#r{number}end")
        page.wait_for_selector(f"#where[href='#r{number}end']")
        count, expected = played["score"], {}
        for point in count[0]:
            heading = primiera if point == "primiera" else point.replace("_", " ")
            expected[heading] = [f"+{side[point]}" if side[point] else "" for side in count]
        expected["this round"] = [f"+{sum(side.values())}" for side in count]
        won = score_table(page, "won")
        assert list(won) == during_play and set(won) == {*expected, "game total"}
        assert {heading: won[heading] for heading in expected} == expected
        held = score_table(page, "held")
        assert held["cards"] == [str(len(pile)) for pile in played["piles"]]
        if primiera == "sevens":
            sevens = [sum(naive.value(card) == 7 for card in pile) for pile in played["piles"]]
            assert held["sevens"] == list(map(str, sevens))
    assert primiera in page.locator("#scoresheet thead th").all_inner_texts()


@pytest.mark.parametrize(("rules", "held"), [("classic", "42**"), ("family", "42")])
def test_a_primiera_that_lacks_a_suit_is_starred_where_that_matters(visit, rules, held):
    page = open_game(visit, opening("7C 6C 1S 9B", "7Dx7C", "2S", "6Dx6C", rules=rules), "r1end")
    # A 7 is worth 21, and the 6s add nothing to the same two suits.
    assert score_table(page, "held")["primiera"] == [held, "0"]
    assert ("a missing suit" in page.inner_text("#score")) == ("*" in held)


def test_an_opening_fifteen_is_explained(visit):
    page = open_game(visit, opening("1C 2C 5S 7B", "3D", rules="escoba"))
    assert "made 15, and went to Niccolò for 1 scopa" in page.inner_text("#verdict")
    assert score_table(page, "held")["scope"] == ["0", "1"]


def test_partners_sit_together_and_are_named(visit):
    page = open_game(visit, simulated("scopone,rounds=1", 4))
    assert page.locator(".seat .player").all_inner_texts() == ["Niccolò", "Dario", "Anna", "Carla"]
    partners = [f"partner of {name}" for name in ("Dario", "Niccolò", "Carla", "Anna")]
    assert page.locator(".seat .partner").all_inner_texts() == partners


def charted(page):
    """The values of the chart's line, as its axis gives them."""
    (low_y, low), *_, (high_y, high) = page.eval_on_selector_all(
        ".value-tick",
        "all => all.map(g => [g.transform.baseVal[0].matrix.f, parseInt(g.textContent)])",
    )
    heights = page.eval_on_selector(
        "#game-chart polyline", "line => [...line.points].map(p => p.y)"
    )
    return [low + (high - low) * (y - low_y) / (high_y - low_y) for y in heights]


def links(page, place):
    return page.eval_on_selector_all(f"{place} a", "all => all.map(a => a.getAttribute('href'))")


@pytest.mark.parametrize(("rules", "players"), [("rounds=2", 2), ("rounds=1", 3), ("rounds=1", 4)])
def test_without_chances_the_chart_is_one_players_lead(visit, rules, players):
    events = simulated(rules, players)
    decisions = [
        decision._replace(win_chance=None, win_chance_loss=None, by_chance=False)
        for decision in decisions_of(events)
    ]
    first_round = naive.rounds(rules_for(rules, players), events)[0]["score"]
    lead_before = {1: 0, 2: sum(first_round[0].values()) - sum(first_round[1].values())}
    expected = [
        lead_before[decision.round] + move.value
        for decision in decisions
        for move in decision.alternatives
        if decision.seat == 1 and move.move == decision.played
    ]
    page = open_game(visit, events, decisions=decisions)
    assert charted(page) == pytest.approx(expected, abs=0.02)
    assert "what Anna could see" in page.inner_text("#game-chart")
    assert page.locator("#turning-points").count() == 0

    flagged = [decision for decision in decisions if decision.grade in FLAGGED]
    assert len({decision.seat for decision in flagged}) > 1
    assert links(page, "#game-chart") == [f"#r{one.round}p{one.ply}" for one in flagged]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_chart_is_one_players_chance_and_ends_with_the_result(visit, players):
    events = simulated(players=players)
    game = game_of(events)
    decisions = [
        graded(game, 1, seat=1, chance=0.5),
        graded(game, 1, seat=2, chance=0.3, highest=0.6),
        graded(game, 2, seat=1, chance=0.8, highest=0.9),
    ]
    page = open_game(visit, events, decisions=decisions)
    result = 100 if events[-1]["winner"] == "Anna" else 0
    assert charted(page) == pytest.approx([50, 90, 80, result], abs=0.1)
    assert "Chance of winning for Anna" in page.inner_text("#game-chart")
    assert links(page, "#game-chart") == [f"#r{one.round}p{one.ply}" for one in decisions[1:]]

    page.goto("about:blank")
    unfinished = open_game(visit, without(events, "result")[:-9], decisions=decisions)
    assert charted(unfinished) == pytest.approx([50, 90, 80], abs=0.1)


def test_a_move_graded_by_chance_is_shown_by_its_chances(visit):
    events = simulated()
    game = game_of(events)
    by_margin = graded(game, 1, seat=1, chance=0.48, highest=0.52, by_chance=False)
    thrown = graded(game, 2, seat=2, chance=0, highest=1)
    page = open_game(visit, events, decisions=[by_margin, thrown])
    (turning_point,) = page.locator("#turning-points a").all()
    assert "Niccolò's chance of winning fell from 100% to 0%" in turning_point.inner_text()
    turning_point.click()
    page.wait_for_selector("#verdict .blunder")
    against = in_words(f"0%, against 100% with {thrown.best}.")
    assert against in spoken(page, "#verdict p")[0]
    assert against in spoken(page, "figcaption")[1]
    assert spoken(page, "#moves thead th:visible") == [
        "move",
        "chance of winning",
        "expected margin",
    ]
    assert spoken(page, "#moves tbody td:nth-child(2)") == ["100%", "0%"]
    first, second = (sum(side.values()) for side in naive.rounds(game.rules, events)[0]["score"])
    assert spoken(page, ".score")[1].startswith(f"Score: Anna {first}, Niccolò {second}")

    page.click("#mistake")
    assert spoken(page, "#moves thead th:visible") == ["move", "expected margin", "behind by"]
    assert "Loses 0.40" in spoken(page, "#verdict p")[0]


def test_no_shorthand_is_left_anywhere(season, run, visit):
    run("review", "spring-02", "--html", "g.html")
    page = visit("g.html")
    texts = at_every_step(page, '() => document.getElementById("viewer").innerText')
    texts.append(page.inner_text("main"))
    assert page.locator(".position").count() and page.locator(".plays .small-card").count()
    player_page = visit(run("report", "Ostro", "--html", "site").out.removeprefix("Open ").strip())
    captions = player_page.locator("figcaption").all_inner_texts()
    assert captions and re.findall(CARD, " ".join(texts + captions)) == []


def test_a_name_that_looks_like_a_move_stays_as_it_is(visit):
    players = ["7Dx3C+4D", "Class 5B"]
    events = opening("3C 5S 8B 9B", "5Dx5S", "3D")
    events[0]["players"] = players
    page = open_game(visit, events)
    assert spoken(page, "#words") == ["7Dx3C+4D takes 5 of swords with 5 of coins."]
    breach = "Class 5B lays 3 of coins, which must take 3 of cups"
    assert spoken(page, "#breaches li") == [f"Round 1: {breach}"]
    page.click("#forward")
    assert spoken(page, "#verdict p") == [f"Against the rules: {breach}."]
    assert spoken(page, ".plays td") == ["5 of coins taking 5 of swords", "3 of coins\xa0?"]


def test_a_name_in_an_explanation_stays_as_it_is(visit):
    page = open_game(visit, simulated("rounds=2", ["7D", "1Cx1S"]), graded=True)
    explanations = " ".join(spoken(page, "figcaption"))
    assert re.search(r"(so|and|by|if) (7D|1Cx1S)\b", explanations)
    assert not re.search(r"of \w+ has (one|it) ", explanations)
    assert set(re.findall(rf"{CARD}(?:x{CARD})?", explanations)) <= {"7D", "1Cx1S"}


def test_a_picture_says_which_cards_were_played_and_taken(season, run, visit):
    decisions = run("review", "spring-01", "--html", "g.html", "--format", "json").json["decisions"]
    moves = [one["played"] for one in decisions if one["grade"] in FLAGGED or one["reason"]]
    marks = visit("g.html").eval_on_selector_all(
        ".position",
        "all => all.map(picture => Object.fromEntries([...picture.querySelectorAll('.marked')]"
        ".map(slot => [slot.firstChild.dataset.card, slot.innerText.trim()])))",
    )
    assert any("x" in move for move in moves)
    for move, marked in zip(moves, marks, strict=True):
        card, *taken = re.findall(CARD, move)
        assert marked == {card: "played"} | dict.fromkeys(taken, "taken")


def test_a_game_is_named_by_its_sides_and_date(run, visit, rows):
    run("load", save("g.jsonl", simulated("rounds=1", id=None, date="2026-03-14")))
    [(generated_id,)] = rows("select game_id from games")
    run("review", generated_id, "--effort", "quick", "--html", "g.html")
    page = visit("g.html")
    assert page.locator(".position").count()
    assert page.title().startswith("Anna v Niccolò, 14 March 2026")
    assert "14 March 2026" in page.inner_text("main")
    assert generated_id not in page.content()
