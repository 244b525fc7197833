"""The rules, against known answers and brute force."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopa_logs import legal_moves
from scopa_logs.game.captures import legal_moves as moves_of
from scopa_logs.game.captures import violation
from scopa_logs.game.cards import CARD, DECK, Move, cards, names
from scopa_logs.game.options import OPTIONS
from scopa_logs.game.round import Round
from scopa_logs.game.scoring import Points, count_points, winners
from scopa_logs.notation.record import Record
from scopa_logs.notation.rules_text import rules_for
from scopa_logs.notation.rules_words import RulesError
from scopa_logs.replay.referee import replay
from tests import naive
from tests.games import RULE_SETS, simulated


def moves(hand, table, rules="classic"):
    return {str(move) for move in legal_moves(hand, table, rules)}


def test_the_worked_example_has_three_moves():
    assert moves("2C 7S 5D", "6B 1S 5C") == {"2C", "7Sx1S+6B", "5Dx5C"}


def test_a_ten_can_capture_34_sets_of_values():
    found = legal_moves("10D", [card for card in naive.DECK if card != "10D"], "priority=none")
    assert len({tuple(map(naive.value, move.take)) for move in found}) == 34


@pytest.mark.parametrize(("players", "deals"), [(2, 6), (3, 4), (4, 3)])
def test_deals_in_a_round(players, deals):
    assert [e["type"] for e in simulated("rounds=1", players)].count("deal") == deals


@pytest.mark.parametrize(
    ("rules", "card", "table", "due"),
    [
        ("classic", "7S", "7C 3S 4B", {"7Sx7C"}),
        ("priority=none", "7S", "7C 3S 4B", {"7Sx7C", "7Sx3S+4B"}),
        ("classic", "7S", "1C 2C 3S 4B", {"7Sx3S+4B", "7Sx1C+2C+4B"}),
        ("priority=fewest", "7S", "1C 2C 3S 4B", {"7Sx3S+4B"}),
        ("must_capture=false", "7S", "7C", {"7Sx7C", "7S"}),
        ("capture=fifteen", "7S", "7C 8B 3S 5S", {"7Sx8B"}),
        ("escoba", "7S", "7C 8B 3S 5S", {"7Sx8B", "7Sx3S+5S"}),
        ("ace_takes_all=true", "1S", "7C 8B", {"1Sx7C+8B"}),
        ("ace_takes_all=true", "1S", "1C 8B", {"1Sx1C"}),
        ("ace_takes_all=true", "1S", "", {"1S"}),
        ("ace_takes_all=true,ace_past_ace=true", "1S", "1C 8B", {"1Sx1C+8B"}),
        ("ace_past_ace=true", "1S", "1C 8B", {"1Sx1C"}),
        ("max_take=2", "7S", "1C 2C 3S 4B", {"7Sx3S+4B"}),
        ("max_take=2", "7S", "1C 2C 4B", {"7S"}),
        ("max_take=1,ace_takes_all=true", "1S", "7C 8B", {"1Sx7C+8B"}),
    ],
)
def test_capturing_options(rules, card, table, due):
    assert moves(card, table, rules) == due


@given(
    st.sampled_from(RULE_SETS),
    st.lists(st.sampled_from(naive.DECK), min_size=1, max_size=11, unique=True),
)
def test_the_capture_finder_agrees_with_brute_force(rule_set, drawn):
    rules, card, table = rules_for(*rule_set), drawn[0], drawn[1:]
    due = [cards(take) for _, take in naive.moves(rules, [card], table)]
    assert sorted(move.take for move in moves_of(rules, CARD[card], cards(table))) == sorted(due)
    for chosen in range(1 << len(table)):
        take = cards(one for at, one in enumerate(table) if chosen >> at & 1)
        assert (violation(rules, cards(table), Move(CARD[card], take)) is None) == (take in due)


@pytest.mark.parametrize(
    ("rules", "table", "card", "index", "scopa"),
    [
        ("classic", "3S 4B", "7S", 5, True),
        ("classic", "3S 4B", "7S", 35, False),
        ("last_scopa=true", "3S 4B", "7S", 35, True),
        ("ace_takes_all=true", "3S 4B", "1S", 5, True),
        ("ace_takes_all=true,ace_scopa=false", "3S 4B", "1S", 5, False),
        ("ace_takes_all=true,ace_scopa=false", "1B", "1S", 5, True),
    ],
)
def test_when_a_sweep_is_a_scopa(rules, table, card, index, scopa):
    state = Round(rules_for(rules, 2), 1, cards(table))
    state.plays_left -= index
    sweep = Move(CARD[card], cards(table))
    assert violation(state.rules, state.table, sweep) is None
    assert (state.push(sweep), sum(state.scope)) == (scopa, scopa)


@pytest.mark.parametrize(
    ("table", "scope"), [("1D 2C 5S 7B", 1), ("10D 10C 5S 5B", 2), ("1D 2C 5S 8B", 0)]
)
def test_an_opening_fifteen_is_the_dealers(table, scope):
    state = Round(rules_for("escoba", 2), 1, cards(table))
    assert (state.scope, state.table) == ([0, scope], 0 if scope else cards(table))


def test_an_opening_fifteen_may_be_the_leaders():
    state = Round(rules_for("escoba,opening_fifteen_to=leader", 3), 1, cards("1D 2C 5S 7B"))
    assert (state.scope, state.last_taker) == ([0, 0, 1], 2)


def test_an_ace_that_takes_itself_is_the_last_capture_but_no_scopa():
    state = Round(rules_for("ace_takes_itself=true", 2), 1, cards("3C 4C"))
    for move in (Move(CARD["7S"], state.table), Move(CARD["1D"]), Move(CARD["9B"])):
        state.push(move)
    assert (state.scope, state.final_piles()[1]) == ([1, 0], cards("1D 9B"))


def test_nobody_gets_the_table_if_nobody_captured():
    assert Round(rules_for("classic", 2), 1, cards("1D 2C")).final_piles() == [0, 0]


# Sums of 63 in three suits, 40 in four, and 18 in one.
THREE_SEVENS, FOUR_COURTS, ONE_SIX = "7D 7C 7S", "8D 8C 9S 10B", "6B"


@pytest.mark.parametrize(
    ("primiera", "piles", "won"),
    [
        ("all-suits", [THREE_SEVENS, FOUR_COURTS], [0, 1]),
        ("all-suits", [THREE_SEVENS, ONE_SIX], [0, 0]),
        ("most-suits", [THREE_SEVENS, FOUR_COURTS], [0, 1]),
        ("most-suits", [THREE_SEVENS, ONE_SIX], [1, 0]),
        ("sum", [THREE_SEVENS, FOUR_COURTS], [1, 0]),
        ("sevens", ["7B", "6D 6C 6S 6B"], [1, 0]),
        ("sevens-sixes", ["7B 7C 6D", "7D 7S 6C 6S"], [0, 1]),
        ("sevens-sixes", ["7B 7C 6D 6B 1D", "7D 7S 6C 6S"], [0, 0]),
        ("setenta", ["7B 7C 6D 6B 1D", "7D 7S 6C 6S 5D 5C 5S 5B"], [1, 0]),
        ("setenta", ["7B 5C 4D", "7D 5S"], [0, 0]),
        ("sum", ["7D 2C", "6S 5B"], [0, 0]),
    ],
)
def test_the_primiera(primiera, piles, won):
    points = count_points(rules_for(f"primiera={primiera}", 2), list(map(cards, piles)), [0, 0])
    assert [side["primiera"] for side in points] == won


@pytest.mark.parametrize(
    ("award", "piles", "points"),
    [
        ("napola", ["1D 2D 4D", "3D"], [0, 0]),
        ("napola", ["1D 2D 3D 5D", "4D"], [3, 0]),
        ("napola", ["1D 2D 3D 4D 5D", ""], [5, 0]),
        ("rebello", ["10C", "10D"], [0, 1]),
        ("most_sevens", ["7D 7C", "7S 7B"], [0, 0]),
        ("most_sevens", ["7D 7C", "7S", "7B"], [1, 0, 0]),
        ("all_sevens", ["7D 7C 7S", "7B"], [0, 0]),
        ("all_sevens", ["", "7D 7C 7S 7B"], [0, 1]),
        ("coin_points", ["1D 7D 9D 7C", "2D"], [3, 1]),
    ],
)
def test_an_extra_award_scores_only_where_it_is_played(award, piles, points):
    def scored(rules):
        count = count_points(rules_for(rules, len(piles)), list(map(cards, piles)), [])
        return [side[award] for side in count]

    assert scored(f"{award}=true") == points
    assert not any(scored("classic"))


CARDS_FIRST = [Points(cards=1), Points(scope=1)]
TOGETHER = [Points(scope=1), Points(scope=1)]


@pytest.mark.parametrize(
    ("rules", "totals", "last", "due"),
    [
        ("classic", [10, 9], None, ()),
        ("classic", [11, 12], None, (1,)),
        ("target=16", [11, 12], None, ()),
        ("classic", [11, 11], CARDS_FIRST, ()),
        ("tie=draw", [11, 11], CARDS_FIRST, (0, 1)),
        ("tie=count-order", [11, 11], CARDS_FIRST, (0,)),
        ("tie=count-order", [11, 11], TOGETHER, ()),
        ("tie=count-order", [12, 12], CARDS_FIRST, ()),
        ("win_by=2", [12, 11], None, ()),
        ("win_by=2", [11, 9], None, (0,)),
        ("win_by=2,tie=draw", [11, 11], None, (0, 1)),
        ("lowest_wins=true", [10, 3], None, ()),
        ("lowest_wins=true", [11, 3], None, (1,)),
        ("lowest_wins=true", [11, 11], None, ()),
        ("lowest_wins=true,rounds=3", [2, 7], None, (0,)),
        ("rounds=4", [20, 1], None, ()),
        ("rounds=3", [2, 2], None, (0, 1)),
    ],
)
def test_who_has_won_after_three_rounds(rules, totals, last, due):
    assert winners(rules_for(rules, 2), totals, 3, last) == due


def test_presets_depend_on_the_players():
    boxed = [rules_for("boxed", players) for players in (2, 3, 4)]
    assert [(r.target, r.hand_size, r.sides) for r in boxed] == [(11, 3, 2), (8, 3, 3), (15, 9, 2)]
    assert (rules_for("family", 4).sides, rules_for("classic", 4).sides) == (4, 2)


def test_rules_as_people_type_them():
    typed = rules_for(" Family ; Target = 16, last-scopa=NO", 2)
    assert typed == rules_for({"preset": "family", "target": "16", "last_scopa": False}, 2)
    assert typed.label == "family,target=16,last_scopa=false"


@pytest.mark.parametrize(
    ("spec", "players", "cause"),
    [
        ("clasic", 2, "did you mean classic"),
        ("targt=5", 2, "did you mean target"),
        ({"target": True}, 2, "whole number"),
        ("target=0", 2, "whole number"),
        ("target=5,target=6", 2, "twice"),
        ("teams=true", 3, "four or six players"),
        ("scopone", 2, "four players"),
        ("hand_size=5", 2, "whole deals"),
        ("scientifico,low_redeal=true", 4, "two cards or more"),
        ("lowest_wins=true,tie=count-order", 2, "race to the target"),
    ],
)
def test_impossible_rules(spec, players, cause):
    with pytest.raises(RulesError, match=cause):
        rules_for(spec, players)


def test_the_rule_sets_of_these_tests_vary_every_option():
    varied = {key for rule_set in RULE_SETS for key in rules_for(*rule_set).differences("classic")}
    assert varied == set(OPTIONS)


@pytest.mark.parametrize("rule_set", RULE_SETS, ids=str)
def test_simulated_games_validate_keep_40_cards_and_score_as_brute_force_does(rule_set):
    for seed in range(4):
        events = simulated(*rule_set, seed)
        game = replay(Record.of_events(events))
        assert (game.problems, game.finished) == ([], True)
        rounds = naive.rounds(game.rules, events)
        assert naive.ending(game.rules, rounds) == (len(rounds), game.winners)
        for played, due in zip(game.rounds, rounds, strict=True):
            assert played.breakdown == list(map(Points, due["score"]))
            for at, (view, _) in enumerate(played.turns()):
                to_come = [CARD[play["card"]] for play in due["plays"][at:]]
                places = [view.table, *view.piles, *to_come]
                assert (sum(places), sum(place.bit_count() for place in places)) == (DECK, 40)
                assert set(names(view.hand)) == due["plays"][at]["hand"]
