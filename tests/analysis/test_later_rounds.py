"""The chance of winning from the totals, against exact sums and against games that are played."""

from collections import Counter
from random import Random

import pytest

from scopa_logs.analysis.bots import play_round, random_bot, shuffle
from scopa_logs.analysis.hints.later_rounds import (
    chance_from,
    is_near_the_end,
    later_chances,
    sampled_rounds,
    with_low_totals,
)
from scopa_logs.game.cards import cards
from scopa_logs.game.round import Round
from scopa_logs.game.scoring import winners
from scopa_logs.game.view import View
from scopa_logs.notation.rules_text import rules_for


def view_at(spec, totals, seat=0, **more):
    rules = rules_for(spec, len(totals))
    nothing = (0,) * rules.sides
    return View(rules, seat, 0, 0, nothing, nothing, None, 0, (), totals)._replace(**more)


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
        ("classic", (9, 10, 7)),
        ("lowest_wins=true,tie=draw", (6, 10, 7)),
        ("family,win_by=2", (10, 8, 9, 9)),
    ],
)
def test_the_chance_is_the_sum_over_the_sampled_rounds(spec, totals):
    rules = rules_for(spec, len(totals))
    assert chance_from(rules, totals) == pytest.approx(summed_chance(rules, totals), abs=0.02)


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
    assert sum(chances) == pytest.approx(1)


def test_the_table_is_for_the_side_to_move_and_its_leading_rival():
    # A third side that is far behind, or far ahead where the lowest wins, hardly counts.
    assert later_chances(view_at("classic", (0, 8, 9), seat=1))[10, 10] == pytest.approx(
        0.5, abs=0.01
    )
    perdere = later_chances(view_at("lowest_wins=true", (8, 1, 2), seat=1))
    assert perdere[2, 5] > 0.7 > perdere[3, 3] > 0.3 > perdere[5, 2]


def test_a_draw_is_half_a_win_and_a_last_round_leaves_nothing_to_chance():
    assert later_chances(view_at("tie=draw", (9, 10, 9)))[11, 11] == 0.5
    assert later_chances(view_at("rounds=2", (1, 3)))[3:6, 4].tolist() == [0, 0.5, 1]
    perdere = later_chances(view_at("rounds=2,lowest_wins=true", (1, 3)))
    assert perdere[3:6, 4].tolist() == [1, 0.5, 0]


def test_a_high_target_needs_no_large_table():
    low = with_low_totals(view_at("target=10000", (9997, 9999)))
    assert (low.rules.target, low.totals) == (4, (1, 3))
    assert later_chances(low).size < 200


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
        (view_at("rounds=1", (0, 0)), None, True),
        (view_at("rounds=4", (9, 10)), 3, False),
        (view_at("rounds=4", (9, 10)), None, False),
        (view_at("rounds=4", (2, 3)), 4, True),
    ],
)
def test_when_a_game_is_near_its_end(view, round_number, is_near):
    assert is_near_the_end(view, round_number) == is_near
