"""The words for a reason's facts, where a wrong choice of sentence would say something untrue."""

import pytest

from scopa_logs.analysis.facts import (
    Bait,
    Chances,
    Clincher,
    Cost,
    FollowUp,
    LastCapture,
    Opening,
    Outcome,
    Pairs,
    Parting,
    Race,
    Untested,
    Winnings,
)
from scopa_logs.game.cards import cards
from scopa_logs.reports.words.reasons import facts_in_words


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
        as_searched=False,
    )
    return usual._replace(**fields)


@pytest.mark.parametrize(
    ("fact", "said"),
    [
        (opening(), "2 such cards are still out, so {next} has one 40% of the time."),
        (opening(takers="8S"), "Only 8S is still out, and {next} has it 40% of the time."),
        (opening(chance=0.998), "so {next} has one 99% of the time."),
        (opening(chance=1.0), "and one of them must be held by {next}."),
        (opening(chance=1.0, all_held=True), "sweeps. 8S and 8B are held by {next}. After"),
        (opening(takers="8S", chance=1.0, all_held=True), "sweeps. 8S is held by {next}. After"),
        (opening(as_searched=True), "sweeps. The judge expects that reply 40% of the time"),
        (opening(), "After 9C no card that is out can sweep."),
        (opening(other_chance=0.002), "9C cuts that to 1%."),
        (opening(move="9C"), "9C leaves 1C+7D, which an 8 sweeps."),
        (opening(move="9C", other_chance=0.1), "After this move the chance is 10%."),
        (opening("settebello", "", "7D"), "Leaves a capture for the 7D."),
        (opening("coins", "1D 7D", "1S 7S"), "Leaves a coin (1D or 7D) to an ace or a 7."),
        (opening("coins", "1D 7D", at_once=2), "Leaves 2 coins at once to an 8."),
        (opening("primiera", "1C 6S", "1S 6B"), "Leaves 1C or 6S (for the primiera) to"),
        (opening("primiera", "1C 5S 6S", at_once=2), "Leaves 2 of 1C, 5S and 6S (for the"),
        (Winnings("cards", cards("1C 1S"), cards("1C 8S 9C")), "3 cards, and this move only 2."),
        (Winnings("coins", cards("1D 2D"), cards("1D")), "Brings in 2 coins, and 9C only 1."),
        (Clincher("coins", 0), "That makes sure of the coins."),
        (Clincher("napola", 3), "That scores 3 for the napola."),
        (Parting("coins", "5D", cards("5D")), "Lays down a coin, which is better kept"),
        (Race("coins", 3, 2, 3, sides=3), "3 coins and no rival more than 2, with 3 to come."),
        (Race("primiera", 2, 2, 0, sides=2), "2 sevens against 2, and none is left."),
        (Outcome("coins", [4, 6], [5, 5]), "4 coins against 6, instead of 5 against 5."),
        (Chances(0, 1, False), "1C loses the game, and 9C wins it."),
        (Chances(0, 0.999, False), "1C loses the game, and 9C wins it 99% of the time."),
        (Chances(0.001, 1, False), "9C wins the game, and 1C only 1% of the time."),
        (Chances(0.12, 0.4, True), "12% of the time, and after 9C 40%. 9C scores no more in"),
        (Untested(), "prefers 9C, but has not been tested under these rules, so it does not blame"),
        (LastCapture(0.2, 0.9), "9C gets the last capture 90% of the time, not 20%,"),
        (
            Pairs(0, cards("3D 6D"), False, 0.2, 0.4),
            "9C unpairs the 3s and the 6s (spariglio). Pairs favour the dealer,",
        ),
        (
            FollowUp("scope", "9C", 5, cards("5B"), 0.3, cards("9C"), cards("9S"), "partner"),
            "30% of the time {next} captures with a 5. Taking 5B leaves a scopa to a partner",
        ),
        (
            Bait("scope", "9C", cards("1D 1S"), True, cards("10S"), "mover"),
            "After 9C, 10S in hand sweeps if {next} lays an ace.",
        ),
    ],
)
def test_a_fact_in_words(fact, said):
    assert said in words(fact)


@pytest.mark.parametrize(
    ("by_award", "said"),
    [
        ({"coins": 1.0, "cards": 0.0}, "The loss is in the coins."),
        ({"coins": 0.1, "napola": 0.6}, "The loss is mainly in the napola."),
        (
            {"cards": 0.19, "coins": 0.22, "settebello": 0.21, "primiera": 0.2, "scope": 0.18},
            "The loss is mainly in the coins, the settebello and the primiera.",
        ),
        (
            {"scope": -1.0, "settebello": 2.0},
            "This move gains in scopa points, but loses more in the settebello.",
        ),
    ],
)
def test_where_the_loss_lies(by_award, said):
    assert words(Cost(by_award)) == said


def test_the_cost_is_not_told_twice():
    missed = Winnings("settebello", 0, cards("7D"))
    assert words(missed, Cost({"settebello": 0.9, "coins": 0.1})) == "9C wins the settebello."
