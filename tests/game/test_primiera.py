"""Who wins the primiera and by what, in piles small enough to count by hand."""

import pytest

from scopa_logs.game.cards import cards
from scopa_logs.game.primiera import decider, outcome, primiera_of
from scopa_logs.game.rules import Rules


@pytest.mark.parametrize(
    ("method", "winner", "loser", "losers_outcome", "decided_by"),
    [
        # 76 against 72.
        ("all-suits", "7D 7C 6S 1B", "6D 6C 7S 5B", "lost", "sevens"),
        # One seven each, and 73 against 68.
        ("all-suits", "7D 6C 6S 1B", "6D 7C 5S 4B", "lost", "sixes"),
        # A seven and a six each, and 71 against 68.
        ("all-suits", "7D 6C 1S 1B", "6D 7C 5S 4B", "lost", "aces"),
        # 66 against 61, and nothing else to choose between them.
        ("all-suits", "7D 5C 5S 5B", "4D 7C 3S 3B", "lost", "lower cards"),
        # 72 without a seven, against 62 with two.
        ("all-suits", "6D 6C 6S 6B", "7D 7C 8S 8B", "lost", "lower cards"),
        # 40 in four suits against 63 in three.
        ("all-suits", "8D 8C 8S 8B", "7D 7C 7S", "forfeited", "a missing suit"),
        ("most-suits", "8D 8C 8S", "7D 7C", "forfeited", "a missing suit"),
        ("sum", "7D 7C 7S", "8D 8C 8S 8B", "lost", "sevens"),
        ("sevens", "7D 7C 8S 8B", "7S 6B", "lost", "sevens"),
    ],
)
def test_a_win(method, winner, loser, losers_outcome, decided_by):
    rules = Rules(primiera=method)
    high, low = primiera_of(rules, cards(winner)), primiera_of(rules, cards(loser))
    assert (outcome(rules, high, low), outcome(rules, low, high)) == ("won", losers_outcome)
    assert decider(rules, high, low) == decided_by


@pytest.mark.parametrize(
    ("one", "other", "both"),
    [("7D 7C 6S 6B", "6D 6C 7S 7B", "tied"), ("7D 7C 7S", "6C 6S 6B", "forfeited")],
)
def test_no_winner(one, other, both):
    first, second = primiera_of(Rules(), cards(one)), primiera_of(Rules(), cards(other))
    assert outcome(Rules(), first, second) == outcome(Rules(), second, first) == both
