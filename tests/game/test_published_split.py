from collections import Counter
from random import Random

from scopa_logs.analysis.dealing import play_round, random_bot, shuffle
from scopa_logs.game.round import Round
from scopa_logs.notation.rules_text import rules_for


def test_random_scopone_splits_as_di_palma_and_lanzi_found():
    rules, dice, outcomes = rules_for("scopone,rounds=1", 4), Random(0), Counter()
    for _ in range(20_000):
        table, hands = shuffle(rules, dice)
        state = Round(rules, 3, table)
        play_round(state, hands, [random_bot] * 4, (0, 0), dice)
        other, dealer = (points.total() for points in state.points())
        outcomes["dealer" if dealer > other else "other" if other > dealer else "tie"] += 1
    for outcome, published in {"dealer": 45.7, "other": 41.7, "tie": 12.6}.items():
        assert abs(outcomes[outcome] / 200 - published) <= 1.5
