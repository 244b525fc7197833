"""The chance of winning from the totals, against exact sums and against games that are played."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from scopa_logs.analysis.dealing import play_round, random_bot, shuffle
from scopa_logs.analysis.kernel.encoding import encode_rules
from scopa_logs.analysis.kernel.scoring import Goal, chance_of_winning
from scopa_logs.analysis.kernel.task import new_workspace
from scopa_logs.analysis.later_rounds import is_near_the_end, prospects, sampled_rounds
from scopa_logs.game.cards import cards
from scopa_logs.game.round import Round
from scopa_logs.game.scoring import winners
from scopa_logs.game.view import View
from scopa_logs.notation.rules_text import rules_for


def view_at(spec, totals, seat=0, **more):
    rules = rules_for(spec, len(totals))
    nothing = (0,) * rules.sides
    return View(rules, seat, 0, 0, nothing, nothing, None, 0, (), totals)._replace(**more)


def chance_from(rules, totals, round_number=None):
    """The first side's, after a round that ended with these totals."""
    goal = Goal(
        True, np.array(totals), *prospects(rules, (min(totals),) * rules.sides, round_number)
    )
    return chance_of_winning(encode_rules(rules), goal, new_workspace().points, side=0)


def summed_chance(rules, start):
    """Over every run of the sampled rounds, but for the rarest, as the referee ends each."""
    outcomes = Counter(map(tuple, sampled_rounds(rules).T.tolist()))
    size = outcomes.total()
    chance, going_on = 0.0, {start: 1.0}
    while going_on:
        after = Counter()
        for totals, share in going_on.items():
            for points, count in outcomes.items():
                after[tuple(map(sum, zip(totals, points, strict=True)))] += share * count / size
        going_on = {}
        for totals, share in after.items():
            if sides := winners(rules, totals, 0, None):
                chance += share * sides.count(0) / len(sides)
            elif share > 1e-5:
                going_on[totals] = share
    return chance


@pytest.mark.parametrize(
    ("spec", "totals"),
    [
        ("classic", (10, 9)),
        ("classic", (4, 8)),
        ("tie=draw", (10, 9)),
        ("win_by=3", (13, 11)),
        ("escoba", (19, 16)),
        ("napola=true,target=16", (9, 14)),
        ("lowest_wins=true", (10, 8)),
    ],
)
def test_the_chance_is_the_sum_over_the_sampled_rounds(spec, totals):
    rules = rules_for(spec, len(totals))
    assert chance_from(rules, totals) == pytest.approx(summed_chance(rules, totals), abs=0.002)


@pytest.mark.parametrize(
    ("spec", "totals", "within"),
    [
        ("classic", (9, 10, 7), 0.02),
        ("family,win_by=2", (10, 8, 9, 9), 0.04),
        # Here it is the side that is losing which ends the game.
        ("lowest_wins=true,tie=draw", (6, 10, 7), 0.1),
    ],
)
def test_with_several_rivals_the_sum_of_odds_is_as_near_as_the_manual_says(spec, totals, within):
    rules = rules_for(spec, len(totals))
    assert chance_from(rules, totals) == pytest.approx(summed_chance(rules, totals), abs=within)


def test_the_chance_foretells_games_on_fresh_deals():
    rules, rng, games = rules_for("classic", 2), Random(7), 600
    wins = 0
    for game in range(games):
        totals, dealer, sides = (9, 7), game % 2, ()
        while not sides:
            shuffled = shuffle(rules, rng)
            state = Round(rules, dealer, shuffled.table)
            play_round(state, shuffled.hands, [random_bot] * 2, totals, rng)
            first, second = state.points()
            totals, dealer = (totals[0] + first.total(), totals[1] + second.total()), 1 - dealer
            sides = winners(rules, totals, 0, None)
        wins += sides == (0,)
    # Three standard errors.
    assert chance_from(rules, (9, 7)) == pytest.approx(wins / games, abs=0.055)


@pytest.mark.parametrize("totals", [(9, 7), (9, 7, 10), (8, 8, 8, 8)])
def test_the_chances_of_all_sides_add_up_to_one(totals):
    rules = rules_for("family", len(totals))
    chances = [chance_from(rules, totals[side:] + totals[:side]) for side in range(len(totals))]
    assert sum(chances) == pytest.approx(1, abs=0.001)


def test_a_side_that_is_far_behind_hardly_counts():
    assert chance_from(rules_for("classic", 3), (10, 10, 0)) == pytest.approx(0.5, abs=0.01)


def test_a_draw_is_half_a_win_and_a_last_round_leaves_nothing_to_chance():
    assert chance_from(rules_for("tie=draw", 3), (11, 11, 9)) == pytest.approx(0.5, abs=0.02)
    for spec, chances in [("rounds=2", [0, 0.5, 1]), ("rounds=2,lowest_wins=true", [1, 0.5, 0])]:
        assert [chance_from(rules_for(spec, 2), (own, 4), 2) for own in (3, 4, 5)] == chances


def test_with_one_round_to_come_a_lead_holds_unless_that_round_undoes_it():
    rules = rules_for("rounds=3", 2)
    own, rival = sampled_rounds(rules)
    expected = np.mean(own + 2 > rival) + np.mean(own + 2 == rival) / 2
    assert chance_from(rules, (6, 4), round_number=2) == pytest.approx(expected)


def test_only_the_points_still_needed_count():
    low, high = rules_for("classic", 2), rules_for("target=10000", 2)
    assert chance_from(high, (9997, 9999)) == pytest.approx(chance_from(low, (8, 10)), abs=1e-4)
    by_two = rules_for("win_by=2", 2)
    assert chance_from(by_two, (91, 90)) == pytest.approx(chance_from(by_two, (11, 10)), abs=1e-4)


def test_a_point_is_worth_what_it_adds_to_the_chance_at_a_level_score():
    """At 10-10 the round decides, so a point turns a tie into a win, or a loss by 1 into a tie."""
    rules = rules_for("classic", 2)
    own, rival = sampled_rounds(rules)
    expected = (np.mean(own == rival) + np.mean(own + 1 == rival)) / 2
    assert prospects(rules, (10, 10), None).point_worth == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize(
    ("view", "round_number", "is_near"),
    [
        (view_at("classic", (5, 0)), None, False),
        (view_at("classic", (0, 6)), None, True),
        (view_at("classic", (4, 4), scope=(0, 3)), None, True),
        (view_at("napola=true,target=21", (8, 8)), None, False),
        (
            view_at("napola=true,target=21", (8, 8), piles=(cards("1D 2D 3D 4D 5D 6D 7D"), 0)),
            1,
            True,
        ),
        (view_at("escoba", (10, 10)), None, False),
        (view_at("target=2", (0, 0)), None, True),
        (view_at("win_by=2", (12, 11)), None, True),
        (view_at("classic", (12, 11)), None, False),
        (view_at("rounds=1", (0, 0)), 1, False),
        (view_at("rounds=4", (9, 10)), 3, False),
        (view_at("rounds=4", (9, 10)), None, False),
        (view_at("rounds=4", (2, 3)), 4, True),
    ],
)
def test_when_a_game_is_near_its_end(view, round_number, is_near):
    assert is_near_the_end(view, round_number) == is_near
