"""What a game's page and `show` say beside the referee's score: corrections, endings and notes."""

from pathlib import Path

import pytest

from scopa_logs.notation.record import Record
from scopa_logs.notation.rules_text import rules_for
from scopa_logs.replay.referee import replay
from scopa_logs.reports.words.corrections import game_corrections, round_corrections
from scopa_logs.reports.words.games import how_it_ended, outcome_of, rounds_behind_skill
from tests import naive
from tests.games import NAMES, opening, save, simulated, without
from tests.reports.game_pages import at_every_step, open_game, spoken
from tests.scoresheets import score, sheet, with_detail


def points(*by_side):
    return {"type": "score", "points": dict(zip(NAMES, by_side, strict=False))}


def result(winner, *totals, **more):
    event = {"type": "result", "winner": winner, **more}
    return event | {"totals": dict(zip(NAMES, totals, strict=False))} if totals else event


def game_of(events):
    events[0].setdefault("rules", "classic")
    game = replay(Record.of_events(events))
    assert game.status != "broken", game.problems
    return game


def events_of(events, kind):
    return [event for event in events if event["type"] == kind]


def one_line(text):
    return " ".join(text.split())


@pytest.fixture
def from_archive(run, visit):
    """Loads a game, and gives its page in a site and what `show` prints."""

    def from_archive(events):
        events[0]["id"] = "g"
        run("load", save("g.jsonl", events), code=None)
        run("report", "Anna", "--html", "site")
        (path,) = Path("site").glob("game-*")
        return visit(path), one_line(run("show", "g").out)

    return from_archive


def test_an_overturned_score_and_winner_are_given_beside_the_referees(from_archive):
    events = simulated("rounds=1")
    (played,) = naive.rounds(rules_for("rounds=1", 2), events)
    anna, niccolo = (sum(side.values()) for side in played["score"])
    winner, loser = NAMES[:2] if anna > niccolo else reversed(NAMES[:2])
    assert anna != niccolo
    # The points were written in each other's column.
    events[-2:] = [points(niccolo, anna), result(loser, niccolo, anna)]
    recorded, counted = f"Anna {niccolo}, Niccolò {anna}", f"Anna {anna}, Niccolò {niccolo}"
    of_game = f"The record says that {loser} won. The recorded totals are {recorded}."
    of_round = f"Round 1 is recorded as {recorded}, but its plays score {counted}."
    why = "cards ({}-{})".format(*map(len, played["piles"]))

    page, screen = from_archive(events)
    for text in (one_line(page.inner_text("header")), screen):
        assert f"{winner} won: " in text and f"{of_game} {of_round}" in text
    page.click("header a")
    page.wait_for_selector("#where[href='#r1end']")
    assert page.inner_text("#marks") == "corrected"
    for text in (page.inner_text("#verdict"), page.inner_text("#scoresheet"), screen):
        assert of_round in text and why in text


def test_a_score_that_follows_from_a_breach_is_still_given():
    """The referee reports only the breach, since the wrong score comes of it."""
    events = without(simulated("rounds=1"), "result")
    events_of(events, "play")[0]["scopa"] = True
    anna, niccolo = events[-1]["points"].values()
    events[-1] = points(anna + 1, niccolo)
    game = game_of(events)
    assert [error.code for error in game.errors] == ["wrong-scopa"]
    recorded = f"Anna {anna + 1}, Niccolò {niccolo}"
    assert game_corrections(game)[0].sentence == f"The recorded scores add up to {recorded}."
    miscount, cause, _ = round_corrections(game, game.rounds[0])
    assert recorded in miscount and "is marked as a scopa" in cause


def test_a_wrong_detail_alone_is_told_only_at_its_round():
    events = with_detail(simulated("rounds=1"))
    anna, niccolo = events[-2]["detail"].values()
    anna["settebello"], niccolo["settebello"] = niccolo["settebello"], anna["settebello"]
    game = game_of(events)
    assert game_corrections(game) == []
    assert "the score gives the settebello to" in round_corrections(game, game.rounds[0])[0]


def test_many_wrong_rounds_are_only_named():
    events = without(simulated("rounds=3"), "result")
    for event in events_of(events, "score"):
        event["points"]["Anna"] += 1
    _, rounds = game_corrections(game_of(events))
    assert rounds == ("The plays give other scores for rounds 1, 2 and 3.", 1)


@pytest.mark.parametrize(
    ("rules", "events", "said"),
    [
        ("target=4", [points(4, 1), result("Anna", 4, 1)], ""),
        (
            "target=4",
            [points(4, 1), result("Anna", 5, 1)],
            "The record says that Anna won. The recorded totals are Anna 5, Niccolò 1. "
            "The rounds add up to Anna 4, Niccolò 1.",
        ),
        (
            "classic",
            [result("Niccolò", 11, 7)],
            "The record says that Niccolò won. The recorded totals are Anna 11, Niccolò 7. "
            "The highest total wins.",
        ),
        (
            "target=4,lowest_wins=true",
            [points(4, 1), result(None)],
            "The record says that the game was drawn. The lowest total wins.",
        ),
        (
            "rounds=1",
            [points(2, 2), result("Anna")],
            "The record says that Anna won. The totals are level, so the game is a draw.",
        ),
        (
            "classic",
            [points(4, 1), result("Anna")],
            "The record says that Anna won. "
            "Nobody has won, since at 4-1 the game to 11 is not decided.",
        ),
        (
            "target=4",
            [points(4, 1), result("Niccolò", conceded=True)],
            "The record says that Niccolò won. The game was already decided when it was conceded.",
        ),
        (
            "target=4",
            [points(4, 1), points(0, 5), result("Niccolò", 4, 6)],
            "The record says that Niccolò won. The recorded totals are Anna 4, Niccolò 6. "
            "The game was decided in round 1, so what was played after it does not count.",
        ),
    ],
)
def test_an_overturned_result_has_its_reason(rules, events, said):
    corrections = game_corrections(game_of(sheet(*events, rules=rules)))
    assert " ".join(correction.sentence for correction in corrections) == said


def test_a_scoresheet_says_why_a_round_has_lost_its_detail(visit):
    page = open_game(visit, sheet(score("cards coins", "cards settebello"), rules="classic"))
    text = page.inner_text("#scoresheet")
    assert "Anna and Niccolò are each given the cards" in text and "points stand" in text
    assert "Only the score" not in text


GIVEN_UP = result("Anna", conceded=True)
# Each has 3 points. Anna's are counted first.
LEVEL = score("cards coins settebello", "primiera scope=2")


@pytest.mark.parametrize(
    ("events", "said"),
    [
        (sheet(points(4, 1), rules="target=4"), ""),
        (sheet(GIVEN_UP), "The game was conceded by Niccolò."),
        (sheet(points(1, 3), GIVEN_UP), "The game was conceded by Niccolò after round 1."),
        (
            [*opening("3C 5S 8B 9B", "1D", players=4), GIVEN_UP],
            "The game was conceded by Niccolò & Dario during round 1.",
        ),
        (sheet(GIVEN_UP, players=NAMES[:3]), "The record names the winner, but not who conceded."),
        (
            sheet(LEVEL, rules="target=2,tie=count-order"),
            "The tie went to Anna, first to reach 2 as the last round was counted, with the coins.",
        ),
        (
            sheet(
                points(4, 1),
                score("cards", "coins settebello primiera scope=1"),
                rules="target=4,win_by=4,tie=count-order",
            ),
            "The tie went to Anna, already at 4 before the last round.",
        ),
        (
            sheet(points(3, 3), result("Anna"), rules="target=2,tie=count-order"),
            "A tie goes to the first to reach 2 as the last round is counted. "
            "The record names the winner, but does not have that count.",
        ),
        (
            sheet(LEVEL, points(1, 3), rules="target=2"),
            "The lead was shared at 3 after round 1, so another round decided.",
        ),
        (sheet(result("Anna", 11, 5), rules="all_coins_wins=true"), ""),
        (
            sheet(result("Anna", 3, 5), rules="all_coins_wins=true"),
            "All ten coins in a round win the game, whatever the totals. "
            "The record names the winner, but has no plays to show it.",
        ),
    ],
)
def test_who_conceded_and_what_broke_a_tie(events, said):
    assert " ".join(how_it_ended(game_of(events))) == said


def test_a_scoresheet_can_show_all_ten_coins():
    all_coins = score("coins settebello napola=10", "cards primiera")
    game = game_of(sheet(all_coins, rules="target=21,napola=true,all_coins_wins=true"))
    assert outcome_of(game).startswith("Anna won with all ten coins")


def test_the_ending_and_every_note_come_back_from_the_archive(from_archive):
    hands = ["2S 6S 7S", "1D 2D 4D"]
    game, opening_event, deal, first, second = opening("3C 5S 8B 9B", "1D", "2S", hands=hands)
    events = [
        game | {"note": "At the bar\nSecond table"},
        points(1, 3) | {"note": "From <i>memory</i>"},
        opening_event | {"note": "New pack"},
        deal | {"note": "Dealt twice"},
        first,
        second | {"note": "Room 4B [bold]\x1b"},
        GIVEN_UP | {"note": "Last bus"},
    ]
    page, screen = from_archive(events)
    conceded = "The game was conceded by Niccolò during round 2."
    for words in (conceded, "At the bar", "Second table", "Last bus"):
        assert words in page.inner_text("header") and words in screen
    assert "\\n" not in page.inner_text("header") + screen

    notes = [
        ("Round 1", "From <i>memory</i>", "#r1end"),
        ("Round 2", "New pack", "#r2p1"),
        ("Round 2", "Dealt twice", "#r2p1"),
        ("Round 2, play 2", "Room 4B [bold]\\x1b", "#r2p2"),
    ]
    assert spoken(page, "#notes li") == [f"{place}: {note}" for place, note, _ in notes]
    links = page.eval_on_selector_all("#notes a", "all => all.map(link => link.hash)")
    assert links == [step for _, _, step in notes]
    at_step = dict(at_every_step(page, "() => [where.hash, verdict.innerText]"))
    for place, note, step in notes:
        assert f"Note: {note}" in at_step[step] and f"{place}, note: {note}" in screen
    assert conceded in at_step["#r2end"]


def test_a_breach_in_the_deal_is_marked_at_the_rounds_first_play(visit):
    page = open_game(visit, opening("10D 10C 10S 6B", "1D"))
    assert page.inner_text("#marks") == "breach"
    assert "should have dealt again" in page.inner_text("#verdict")


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("rounds=2", "This covers every round."),
        (
            "rounds=1",
            "This covers every round. It includes what was played after the game was decided.",
        ),
    ],
)
def test_skill_and_luck_say_which_rounds_they_cover(rules, said):
    events = without(simulated("rounds=2"), "result")
    events[0]["rules"] = rules
    assert rounds_behind_skill(game_of(events)) == said


@pytest.mark.parametrize(
    ("language", "rules"),
    [("en", "Scopa to 11, with the napola"), ("it", "Scopa a 11 punti, con la napola")],
)
def test_a_member_sees_no_settings_codes_or_commands(visit, language, rules):
    events = opening("3C 5S 8B 9B", "3D", rules="classic,napola=true")
    text = open_game(visit, events, language=language).inner_text("main")
    assert rules in text
    assert [word for word in ("=", "missed-capture", "scopa-logs") if word in text] == []


@pytest.mark.parametrize("miscount_wins", [True, False])
def test_a_miscount_accounts_for_a_wrong_winner_only_if_it_gives_that_winner(miscount_wins):
    events = simulated("rounds=1")
    (played,) = naive.rounds(rules_for("rounds=1", 2), events)
    written = [sum(side.values()) for side in played["score"]]
    loser = written.index(min(written))
    written[loser if miscount_wins else 1 - loser] += 20
    events[-2:] = [points(*written), result(NAMES[loser])]
    game = game_of(events)
    codes = [problem.code for problem in game.errors]
    assert codes == (["wrong-score"] if miscount_wins else ["wrong-score", "wrong-result"])
    told = " ".join(line.sentence for line in game_corrections(game))
    assert ("do not give that result either" in told) is not miscount_wins
