"""The table `mirrored` of `versus`. What is expected is worked out from the games' own scores."""

from statistics import mean, stdev

import pytest

from scopa_logs import open_archive, simulate
from tests.games import save, simulated, without

FIGURES = ["deals", "margin_per_round", "margin_low", "margin_high"]
# Student's t for 95%, from a table, with 11 degrees of freedom.
T_OF_TWELVE = 2.201


def played(bots="greedy random", players="A B", rules="rounds=1", **more):
    games = simulate(*bots.split(), players=players.split(), rules=rules, **more)
    return [game.events() for game in games]


def margins(events, rival="B"):
    """A's, in each round."""
    scores = [event["points"] for event in events if event["type"] == "score"]
    return [points["A"] - points[rival] for points in scores]


def mirrored(games, *names, **more):
    archive = open_archive(create=True)
    assert archive.load(save("games.jsonl", *games)).added == len(games)
    return archive.stats("versus", *(names or "AB"), table="mirrored", **more)


def test_the_interval_comes_from_how_the_deals_differ():
    games = played(games=24, mirror=True)
    by_deal = [mean(margins(games[n]) + margins(games[n + 1])) for n in range(0, 24, 2)]
    margin, error = mean(by_deal), T_OF_TWELVE * stdev(by_deal) / 12**0.5
    # Rounds without a twin are left out, and neither order nor recorded hands matter.
    games = [without(events, "deal") for events in games[::2] + played(games=3, seed=9)] + games[
        ::-2
    ]
    own, rival = mirrored(games).select(FIGURES).rows()
    assert own == pytest.approx((12, margin, margin - error, margin + error), abs=0.002)
    assert rival == pytest.approx((12, -margin, -margin - error, -margin + error), abs=0.002)


@pytest.mark.parametrize(("deals", "interval"), [(5, (0, 0)), (4, (None, None))])
def test_players_who_play_alike_are_level(deals, interval):
    games = played("greedy greedy", games=2 * deals, mirror=True)
    assert mirrored(games).select(FIGURES).row(0) == (deals, 0, *interval)


@pytest.mark.parametrize(
    ("rules", "bots", "players", "names", "sign"),
    [
        ("classic", "greedy random", "A B", ("A", "B"), 1),
        ("lowest_wins=true", "greedy random", "A B", ("A", "B"), -1),
        ("escoba", "greedy random", "A B", ("A", "B"), 1),
        ("scopone", "greedy random greedy random", "A B C D", ("A & C", "B & D"), 1),
        ("scopone", "greedy random greedy random", "A B C D", ("A", "D"), 1),
    ],
)
def test_rounds_count_while_both_games_last(rules, bots, players, names, sign):
    games = played(bots, players, rules, games=12, mirror=True)
    twins = [(margins(games[n]), margins(games[n + 1])) for n in range(0, 12, 2)]
    assert any(len(one) != len(other) for one, other in twins)
    by_deal = [mean(both) for twin in twins for both in zip(*twin, strict=False)]
    row = mirrored(games, *names).select(FIGURES[:2]).row(0)
    assert row == pytest.approx((len(by_deal), sign * mean(by_deal)))


def test_three_players_count_each_deal_once():
    games = played("greedy random random", "A B C", games=12, mirror=True)
    due = mean(margin for events in games for margin in margins(events, "C"))
    assert mirrored(games, "A", "C").select(FIGURES[:2]).row(0) == pytest.approx((2, due))


def test_a_repeated_seating_weighs_no_more_than_the_other():
    first, swapped = played(mirror=True)
    (again,) = played("random random")
    assert margins(again) != margins(first)
    due = mean([mean(margins(first) + margins(again)), *margins(swapped)])
    assert mirrored([first, swapped, again]).select(FIGURES[:2]).row(0) == (1, due)


def test_places_are_told_by_the_cards_and_not_by_the_list_of_players():
    first, swapped = played(mirror=True)
    swapped[0]["players"] = first[0]["players"]
    due = mean(margins(first) + margins(swapped))
    assert mirrored([first, swapped]).select(FIGURES[:2]).row(0) == (1, due)


def test_cards_that_came_in_another_order_are_another_deal():
    first, swapped = played(rules="rounds=1,must_capture=false,leftovers=dealer", mirror=True)
    header, opening, *_ = swapped
    deals = [event["hands"] for event in swapped if event["type"] == "deal"]

    def twin(deals, id):
        cards = [
            card for hands in deals for two in zip(*hands.values(), strict=True) for card in two
        ]
        plays = [{"type": "play", "card": card, "take": []} for card in cards]
        return [header | {"id": id}, opening, *plays]

    assert mirrored([first, twin(deals[::-1], "reversed")]).is_empty()
    archive = open_archive()
    archive.load(save("more.jsonl", twin(deals, "in order")))
    assert archive.stats("versus", "A", "B", table="mirrored")["deals"].to_list() == [1, 1]


def test_other_rounds_are_no_twins(run):
    games = [
        simulated("rounds=1", "AB"),
        simulated("rounds=1", "AB", bot="greedy"),
        simulated("rounds=1,napola=true", "BA"),
        simulated("rounds=1", "CA"),
        simulated("rounds=1", "BA")[:-3],
    ]
    assert mirrored(games).is_empty()
    assert (
        "No two rounds had the same cards"
        in run("stats", "versus", "A", "B", "--table", "mirrored").out
    )
