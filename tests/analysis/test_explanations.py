"""The words for each reason. Archives store them, so they are pinned here."""

import pytest

from scopa_logs.analysis.reasons import Gift, LostLastCapture, ReasonCode
from scopa_logs.game.cards import CARD, Move, cards
from scopa_logs.reports.explanations import reason_in_words

DISCARD = Move(CARD["9C"])
CAPTURE = Move(CARD["9C"], CARD["9S"])


def gift(code, threats, risk, best=DISCARD, risk_after_best=0.0):
    return Gift(
        code=code,
        best=best,
        counting=False,
        threats=cards(threats),
        table=cards("1C 7D"),
        risk=risk,
        table_after_best=cards("9C 9S"),
        risk_after_best=risk_after_best,
    )


@pytest.mark.parametrize(
    ("code", "harm"),
    [
        (ReasonCode.GAVE_SCOPA, "can sweep"),
        (ReasonCode.GAVE_SETTEBELLO, "can win it"),
        (ReasonCode.GAVE_SEVEN, "can take a seven"),
    ],
)
@pytest.mark.parametrize(
    ("threats", "unseen"),
    [
        ("8S", "The 8S is unseen"),
        ("6S 6B", "Two sixes are unseen"),
        ("7S 8S 8B", "3 unseen cards would serve"),
    ],
)
@pytest.mark.parametrize(
    ("risk", "odds"), [(0.4, "40% of the time"), (1.0, "for certain, with so few cards left")]
)
def test_every_sentence_for_a_risk(code, harm, threats, unseen, risk, odds):
    assert f". {unseen}, so {{next}} {harm} {odds}. " in reason_in_words(gift(code, threats, risk))


@pytest.mark.parametrize(("best", "doing"), [(DISCARD, "Laying 9C"), (CAPTURE, "9Cx9S")])
@pytest.mark.parametrize(
    ("code", "risk_after_best", "effect"),
    [
        (ReasonCode.GAVE_SCOPA, 0.0, "leaves 18, which is safe"),
        (ReasonCode.GAVE_SCOPA, 0.1, "cuts that to 10%"),
        (ReasonCode.GAVE_SEVEN, 0.0, "avoids that"),
    ],
)
def test_what_the_best_move_does_instead(best, doing, code, risk_after_best, effect):
    words = reason_in_words(gift(code, "8S", 0.4, best, risk_after_best))
    assert words.endswith(f". {doing} {effect}.")


@pytest.mark.parametrize(("best", "doing"), [(DISCARD, "Laying 9C"), (CAPTURE, "9Cx9S")])
@pytest.mark.parametrize(("exact", "odds"), [(True, ""), (False, " 90% of the time, not 20%")])
def test_the_last_capture_has_odds_unless_it_is_exact(best, doing, exact, odds):
    reason = LostLastCapture(
        code=ReasonCode.LAST_CAPTURE,
        best=best,
        counting=True,
        exact=exact,
        chance=0.2,
        chance_after_best=0.9,
    )
    assert reason_in_words(reason) == (
        f"{doing} keeps the last capture{odds}, and with it what is left on the table."
    )
