"""The words for a reason's facts, where a wrong choice of sentence would say something untrue."""

import re
from typing import get_args

import pytest

from scopa_logs.analysis.facts import (
    Bait,
    Chances,
    Clincher,
    Cost,
    Ending,
    Fact,
    FollowUp,
    LastCapture,
    Napola,
    Opening,
    OtherHand,
    Outcome,
    Pairs,
    Parting,
    PassedScopa,
    PlaysToScore,
    Race,
    Reply,
    Reserve,
    Setup,
    SpentAce,
    Unsure,
    Untested,
    WeakerMove,
    Winnings,
)
from scopa_logs.game.cards import cards
from scopa_logs.reports.words.reasons import facts_in_words
from scopa_logs.support.language import speaking


def words(*facts):
    return facts_in_words(facts, played="1C", best="9C")


def opening(award="scope", exposed="1C 7D", takers="8S 8B", **fields):
    usual = Opening(
        award=award,
        move="1C",
        exposed=cards(exposed),
        at_once=1,
        takers=cards(takers),
        all_held=False,
        chance=0.4,
        other_chance=0.0,
    )
    return usual._replace(**fields)


IN_WORDS = [
    (opening(), "1C leaves 1C+7D, which an 8 sweeps. 2 such cards are still out, so {next} has"),
    (opening(takers="8S"), "Only 8S is still out, and {next} has it 40% of the time."),
    (opening(chance=0.998), "so {next} has one 99% of the time."),
    (opening(chance=1.0), "and one of them must be held by {next}."),
    (opening(chance=1.0, all_held=True), "sweeps. 8S and 8B are held by {next}. After"),
    (opening(takers="8S", chance=1.0, all_held=True), "sweeps. 8S is held by {next}. After"),
    (opening(as_searched=True), "such a reply 40% of the time after 1C, and 0% after 9C."),
    (opening(move="9C", as_searched=True), "40% of the time after 9C, and 0% after 1C."),
    (opening(), "After 9C no card that is out makes a scopa."),
    (opening(other_chance=0.002), "9C cuts the chance of a scopa to 1%."),
    (opening(move="9C"), "9C leaves 1C+7D, which an 8 sweeps."),
    (opening("coins", move="9C", other_chance=0.1), "1C cuts the chance of such a capture to 10%."),
    (opening("settebello", "", "7D"), "1C leaves a capture for the 7D."),
    (opening("settebello", "7D"), "9C leaves no such capture."),
    (opening("coins", "1D 7D", "1S 7S"), "1C leaves a coin (1D or 7D) to an ace or a 7."),
    (opening("coins", "1D 7D", at_once=2), "1C leaves 2 coins at once to an 8."),
    (opening("primiera", "1C 6S", "1S 6B"), "1C leaves 1C or 6S (for the primiera) to"),
    (opening("primiera", "1C 5S 6S", at_once=2), "1C leaves 2 of 1C, 5S and 6S (for the"),
    (PassedScopa("9C"), "9C sweeps the table for a scopa."),
    (PassedScopa("7Sx7B"), "1C and 9C both pass up the scopa 7Sx7B."),
    (Winnings("cards", cards("1C 1S"), cards("1C 8S 9C")), "9C wins 3 cards, and 1C only 2."),
    (Winnings("coins", 0, cards("1D")), "9C wins 1 coin, and 1C none."),
    (Winnings("coins", cards("1D 2D"), cards("1D")), "1C brings in 2 coins, and 9C only 1."),
    (Winnings("settebello", cards("7D"), 0), "1C brings in the settebello, which 9C avoids."),
    (Winnings("scope", 0, 0), "1C makes a scopa, which counts against this side."),
    (Clincher("coins", 0), "9C makes sure of the coins."),
    (Clincher("napola", 3), "9C scores 3 for the napola."),
    (Setup("coins", "9C", "9Dx9C", cards("9D")), "9C prepares 9Dx9C for the next turn"),
    (Setup("coins", "1C", "1Dx1C", cards("1D")), "After 1C, this side may have to go on with"),
    (
        Parting("primiera", "1C", cards("1C")),
        "Laying 1C gives up a card for the primiera, which 9C",
    ),
    (Parting("rebello", "9C", cards("10D")), "Laying 9C gets rid of the rebello, which 1C keeps"),
    (Reserve("napola", cards("1C"), cards("1D")), "9C keeps 1C, which can wait to take 1D"),
    (SpentAce(cards("1C")), "9C keeps 1C, an ace that can take a whole table later."),
    (Race("coins", 3, 2, 3, sides=3), "3 coins and no rival more than 2, with 3 to come."),
    (Race("primiera", 2, 2, 0, sides=2), "2 sevens against 2, and none is left."),
    (Napola(cards("1D"), cards("2D")), "a rival has 2D."),
    (OtherHand(cards("2D")), "2D is held by {next}."),
    (
        Ending(cards("5B"), ["1C", "5B", "9C"], ["9C", "5B", "1C"]),
        "After 9C, best play runs 5B, 1C. After 1C, best play runs 5B, 9C.",
    ),
    (
        Outcome("coins", [4, 6], [5, 5]),
        "After 1C this side ends with 4 coins against 6, and after 9C with 5 against 5.",
    ),
    (Chances(0, 1, False), "1C loses the game, and 9C wins it."),
    (Chances(0, 0.999, False), "1C loses the game, and 9C wins it 99% of the time."),
    (Chances(0.001, 1, False), "9C wins the game, and 1C only 1% of the time."),
    (Chances(0.12, 0.4, True), "12% of the time, against 40% after 9C. 9C scores no more in"),
    (Untested(), "prefers 9C, but has not been tested under these rules, so it does not blame 1C."),
    (Unsure(), "unsure whether 9C is better"),
    (PlaysToScore(0.5, 0.25), "1C gives up margin, but wins the game this round 50% of the time"),
    (WeakerMove("hasty-capture"), "Waiting with 9C is better than capturing."),
    (Reply(5, cards("5B"), 0.3), "After 1C, 30% of the time {next} captures with a 5, which can"),
    (LastCapture(0.2, 0.9), "on the table, 90% of the time, against 20% after 1C."),
    (LastCapture(0, 1), "9C keeps the last capture"),
    (
        Pairs(0, cards("3D 6D"), False, 0.2, 0.4),
        "9C unpairs the 3s and the 6s (spariglio). Pairs favour the dealer,",
    ),
    (
        Pairs(cards("3D"), 0, True, 0.2, 0.4),
        "1C unpairs the 3s (spariglio). Pairs favour this side",
    ),
    (
        FollowUp("scope", "9C", 5, cards("5B"), 0.3, cards("9C"), cards("9S"), "partner"),
        "30% of the time {next} captures with a 5, and taking 5B leaves a scopa to a partner",
    ),
    (
        Bait("scope", "9C", cards("1D 1S"), True, cards("10S"), "mover"),
        "After 9C, 10S in hand sweeps if {next} lays an ace.",
    ),
    (Cost({"coins": 1.0}), "1C loses in the coins."),
]
# These tell how things stand before either move.
OF_THE_POSITION = re.compile(r"still out, (so|and)|held by|^So far|^This side has|^Towards")


@pytest.mark.parametrize(("fact", "said"), IN_WORDS)
def test_a_fact_in_words(fact, said):
    assert said in words(fact)


def test_every_kind_of_fact_is_tried():
    assert {type(fact) for fact, _ in IN_WORDS} == set(get_args(Fact))


@pytest.mark.parametrize("fact", [fact for fact, _ in IN_WORDS])
def test_each_sentence_about_a_move_names_it_in_both_languages(fact):
    english = words(fact).split(". ")
    with speaking("it"):
        italian = words(fact).split(". ")
    assert italian != english
    for sentence, translated in zip(english, italian, strict=True):
        moves = set(re.findall(r"\b[19]C\b", sentence))
        assert moves or OF_THE_POSITION.search(sentence)
        assert moves == set(re.findall(r"\b[19]C\b", translated))


@pytest.mark.parametrize(
    ("by_award", "said"),
    [
        ({"coins": 1.0, "cards": 0.0}, "1C loses in the coins."),
        ({"coins": -1.0, "cards": 0.0}, ""),
        ({"coins": -2.0, "scope": 1.0}, "1C gains in the coins, but loses in scopa points."),
        ({"coins": 0.1, "napola": 0.6}, "1C loses mainly in the napola."),
        (
            {"cards": 0.19, "coins": 0.22, "settebello": 0.21, "primiera": 0.2, "scope": 0.18},
            "1C loses mainly in the coins, the settebello and the primiera.",
        ),
        (
            {"scope": -1.0, "settebello": 2.0},
            "1C gains in scopa points, but loses more in the settebello.",
        ),
    ],
)
def test_where_the_loss_lies(by_award, said):
    assert words(Cost(by_award)) == said


def test_the_cost_is_not_told_twice():
    missed = Winnings("settebello", 0, cards("7D"))
    assert words(missed, Cost({"settebello": 0.9, "coins": 0.1})) == "9C wins the settebello."
