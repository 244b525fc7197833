"""The search by nets: its arithmetic, its reading of the table, and the rules that it serves."""

import json
import math
import os
import subprocess
from collections import Counter
from itertools import combinations, permutations
from random import Random

import numpy as np
import pytest

from scopa_logs.analysis.bots import greedy_bot
from scopa_logs.analysis.dealing import play_round, shuffle
from scopa_logs.analysis.facts import Untested
from scopa_logs.analysis.grading import Choice, grade_choice
from scopa_logs.analysis.judge import Judge
from scopa_logs.analysis.kernel import reading
from scopa_logs.analysis.kernel.encoding import (
    encode_move,
    encode_recent_moves,
    encode_rules,
    encode_view,
)
from scopa_logs.analysis.kernel.jit import entry_point
from scopa_logs.analysis.kernel.nets import net
from scopa_logs.analysis.kernel.nets.features import (
    MAX_FEATURES,
    move_features,
    outlook_of,
    position_features,
)
from scopa_logs.analysis.kernel.nets.players import MODEL_COUNT, players_for
from scopa_logs.analysis.kernel.nets.tells import TELLS_SHAPE, note_tells
from scopa_logs.analysis.kernel.scoring import Goal
from scopa_logs.analysis.kernel.state import HANDS, NO_MOVE
from scopa_logs.analysis.kernel.task import Task, new_workspace
from scopa_logs.analysis.scale import EFFORTS, FLAGGED
from scopa_logs.analysis.tested_games import is_tested
from scopa_logs.game.cards import CARD, OF_VALUE, Move, cards, each_card
from scopa_logs.game.round import Round
from scopa_logs.game.view import view_of
from scopa_logs.notation.rules_text import rules_for
from tests.games import COMMAND

QUICK, STANDARD = Judge(EFFORTS["quick"]), Judge(EFFORTS["standard"])
SCIENTIFICO = rules_for("scientifico", 4)
STRANGERS = 2
rate_by_net = entry_point(net.rate_by_net)


@entry_point
def sample_deals(task, players, model, workspace, deals):
    reading.start_reading(task, players, workspace)
    for row in range(len(deals)):
        reading.sample_deal(task, players, model, workspace)
        for seat in range(4):
            deals[row, seat] = workspace.deal[HANDS + seat]
        for hand in range(deals.shape[1] - 4):
            deals[row, 4 + hand] = workspace.stock[hand]


def turns_of_a_round(rules, seed):
    """Each view and its move, in a round of greedy bots."""
    turns = []

    def bot(view, rng):
        turns.append((view, greedy_bot(view, rng)))
        return turns[-1][1]

    table, hands = shuffle(rules, Random(seed))
    state = Round(rules, rules.players - 1, table)
    play_round(state, hands, [bot] * rules.players, (0,) * rules.sides, Random(seed))
    return turns


def tells_after(turns):
    tells = np.zeros(TELLS_SHAPE, dtype=np.int64)
    for view, move in turns:
        note_tells(encode_rules(view.rules), encode_view(view), encode_move(move), tells)
    return tells


def ratings_by_numpy(weights, view, tells):
    """For each legal move."""
    rules, state = encode_rules(view.rules), encode_view(view)
    position = rules, state, outlook_of(rules, state, view.hand), tells
    room = np.zeros(MAX_FEATURES, dtype=np.int64)
    shared = room[: position_features(*position, room)].tolist()
    ratings = []
    for move in view.legal_moves():
        own = room[: move_features(*position, encode_move(move), room)].tolist()
        hidden = weights.first[shared + own].sum(axis=0).clip(min=0)
        narrow = (hidden @ weights.second[: net.BIAS] + weights.second[net.BIAS]).clip(min=0)
        ratings.append(float(narrow @ weights.second[net.OUTPUT]))
    return ratings


def sampled_hands(view, model, count):
    """A row for each deal, and in it the hands of four seats, and then those of the stock."""
    rules = view.rules
    budget = EFFORTS["standard"].one_deal if rules.hand_size > 3 else EFFORTS["standard"].with_stock
    deals_left = (rules.plays_per_round - view.play_index - 1) // rules.plays_per_deal
    task = Task(
        rules=encode_rules(view.rules),
        root=encode_view(view),
        goal=Goal(False, np.zeros(2, dtype=np.int64), np.zeros((1, 1)), 0, 1.0),
        recent_moves=encode_recent_moves(view),
        moves=np.zeros(1, dtype=np.int64),
        played=NO_MOVE,
        budget=budget,
    )
    deals = np.zeros((count, 4 + deals_left * rules.players), dtype=np.int64)
    sample_deals(task, players_for(view.rules), model, new_workspace(), deals)
    return [tuple(deal) for deal in deals.tolist()]


@pytest.mark.parametrize(
    "rule_set", [("scientifico", 4), ("escoba", 3), ("ace_takes_all=true,napola=true", 2)], ids=str
)
def test_the_compiled_net_computes_what_numpy_does(rule_set):
    rules = rules_for(*rule_set)
    turns, layers = turns_of_a_round(rules, seed=1), net.new_layers()
    for weights in players_for(rules).nets:
        for index, (view, _) in enumerate(turns):
            tells = tells_after(turns[:index])
            moves = np.array([encode_move(move) for move in view.legal_moves()])
            position = encode_view(view), view.hand, tells
            rate_by_net(encode_rules(view.rules), weights, *position, moves, len(moves), layers)
            expected = ratings_by_numpy(weights, view, tells)
            assert layers.ratings[: len(moves)] == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("model", [0, STRANGERS])
@pytest.mark.parametrize(
    "rule_set", [("classic", 2), ("classic", 3), ("classic", 4), ("scopone", 4)], ids=str
)
def test_a_sampled_deal_shares_out_exactly_the_unseen_cards(rule_set, model):
    rules = rules_for(*rule_set)
    for view, _ in turns_of_a_round(rules, seed=2):
        # Those who have a turn left in this deal.
        turns = min(rules.plays_per_deal - view.play_index % rules.plays_per_deal, rules.players)
        sizes = [rules.cards_in_hand(view.play_index + turn) for turn in range(turns)]
        for deal in sampled_hands(view, model, count=5):
            assert (deal[view.seat], sum(deal)) == (view.hand, view.hand | view.unseen)
            in_turn = [deal[(view.seat + turn) % rules.players] for turn in range(turns)]
            assert [hand.bit_count() for hand in in_turn] == sizes
            assert {hand.bit_count() for hand in deal[4:]} <= {rules.hand_size}


def chance_of_plays(turns, seat, hand_now, model):
    """That the model makes all of a seat's plays in `turns`, if it is left with `hand_now`."""
    players = players_for(turns[0][0].rules)
    habits = players.models[model]
    hand, chance = hand_now, 1.0
    for index, (view, move) in reversed(list(enumerate(turns))):
        if view.seat == seat and habits["is_read"]:
            hand |= move.card
            view = view._replace(hand=hand)
            ratings = ratings_by_numpy(
                players.nets[habits["net"]], view, tells_after(turns[:index])
            )
            odds = np.exp(np.array(ratings) / reading.HESITATION)
            on_purpose = odds[view.legal_moves().index(move)] / odds.sum()
            chance *= (1 - reading.SURPRISE_RATE) * on_purpose + reading.SURPRISE_RATE / len(odds)
    return chance


def test_a_short_hand_comes_up_as_often_as_bayes_says():
    """After the round's first play, the leader's two other cards are among 32."""
    first, (view, _) = turns_of_a_round(rules_for("classic", 2), seed=3)[:2]
    hands = [a | b for a, b in combinations(each_card(view.unseen), 2)]
    fits = np.array([chance_of_plays([first], 0, hand, model=0) for hand in hands])
    counts = Counter(deal[0] for deal in sampled_hands(view, 0, 200_000))
    shares = np.array([counts[hand] for hand in hands]) / 200_000
    assert abs(shares - fits / fits.sum()).sum() < 0.06
    assert abs(1 / len(hands) - fits / fits.sum()).sum() > 0.3


@pytest.mark.parametrize("model", range(MODEL_COUNT))
def test_deals_come_up_as_often_as_bayes_says(model):
    """With two cards in each hand there are 90 deals, which can be listed."""
    turns = turns_of_a_round(SCIENTIFICO, seed=3)[:33]
    view, _ = turns.pop()
    deals = {
        (view.hand, a | b, c | d, e | f)
        for a, b, c, d, e, f in permutations(each_card(view.unseen))
    }
    fits = {
        (seat, hand): chance_of_plays(turns, seat, hand, model)
        for seat in (1, 2, 3)
        for hand in {deal[seat] for deal in deals}
    }
    odds = {deal: math.prod(fits[seat, deal[seat]] for seat in (1, 2, 3)) for deal in deals}
    chances = np.array(list(odds.values())) / sum(odds.values())
    counts = Counter(sampled_hands(view, model, 100_000))
    shares = np.array([counts[deal] for deal in odds]) / 100_000
    assert len(deals) == 90
    assert abs(shares - chances).sum() < 0.06
    # Uniform deals would pass only for the strangers, whose plays say nothing.
    from_uniform = abs(1 / 90 - chances).sum()
    assert from_uniform < 1e-9 if model == STRANGERS else from_uniform > 0.3


def view_after(moves, hand):
    state = Round(SCIENTIFICO, dealer=3, table=0)
    for move in moves.split():
        card, _, take = move.partition("x")
        state.push(Move(CARD[card], cards(take.replace("+", " "))))
    return view_of(state, cards(hand), (0, 0))


def test_a_player_who_passed_up_a_scopa_is_not_given_the_card_for_it():
    view = view_after("4B 10S", hand="1D 1C 2S 3B 5S 6C 7D 8C 9B 9S")
    deals = sampled_hands(view, model=0, count=3000)
    with_a_four = sum(bool(deal[1] & OF_VALUE[4]) for deal in deals) / len(deals)
    by_chance = 1 - math.comb(25, 9) / math.comb(28, 9)
    assert with_a_four < by_chance / 2


def test_a_partner_who_leads_a_value_is_thought_to_have_more_of_it():
    view = view_after("4B 10S", hand="1D 1C 2S 3B 5S 6C 7D 8C 9B 9S")
    for model in (0, 1):
        deals = sampled_hands(view, model, count=3000)
        fours = sum((deal[0] & OF_VALUE[4]).bit_count() for deal in deals) / len(deals)
        # The second player seems to have none, so an even share of the three is under a half.
        assert fours > 1.5


def test_passing_up_a_scopa_with_the_settebello_is_a_blunder():
    view = view_after("7D", hand="1C 1S 2S 3B 4C 5S 7B 8C 9B 10S")
    choice = Choice(1, view, view.legal_moves(), Move(CARD["3B"], 0))
    decision = grade_choice(STANDARD, choice)
    assert (decision.grade, decision.best) == ("blunder", "7Bx7D")


def test_the_next_players_replies_are_counted():
    """Of the 30 cards that are out three are fives, and one who holds a five sweeps."""
    view = view_after("", hand="1C 1S 1B 1D 2S 3B 5S 7B 8C 9B")
    played = Move(CARD["5S"], 0)
    judgement = STANDARD.value(view, view.legal_moves(), played)
    valued = next(valued for valued in judgement.moves if valued.move == played)
    assert valued.replies[4] == pytest.approx(1 - math.comb(27, 10) / math.comb(30, 10), abs=0.15)
    assert sum(valued.replies) == valued.replies[4]


@pytest.mark.parametrize(
    ("spec", "tested"),
    [
        ("scopone", True),
        ("scientifico,napola=true,rebello=true,last_scopa=true", True),
        ("scientifico,ace_takes_all=true", True),
        ("scientifico,capture=fifteen", True),
        ("scopone,teams=false", True),
        ("scientifico,priority=none,max_take=2,leftovers=dealer", False),
        ("scopone,priority=fewest,primiera=sevens,coin_points=true", False),
        ("hand_size=7,table_size=12,kings_redeal=false", False),
        ("scopone,must_capture=false", False),
        ("scopone,lowest_wins=true", False),
    ],
)
def test_every_kind_of_scopone_is_graded(spec, tested):
    rules = rules_for(spec, 4)
    assert is_tested(rules) is tested
    grades = []
    for view, played in turns_of_a_round(rules, seed=4):
        moves = view.legal_moves()
        decision = grade_choice(QUICK, Choice(1, view, moves, played))
        grades.append(decision.grade)
        assert sorted(one.move for one in decision.alternatives) == sorted(map(str, moves))
        assert all(math.isfinite(one.value + one.loss_se) for one in decision.alternatives)
        assert sum(decision.parts) == pytest.approx(decision.loss)
        if decision.grade in FLAGGED and not (tested or decision.exact):
            assert decision.reason in ("missed-scopa", "missed-settebello")
    assert set(grades) & set(FLAGGED) if tested else "unclear" in grades


def test_under_untested_rules_only_a_plain_fault_is_flagged():
    def decision(spec, moves, hand):
        view = view_after(moves, hand)._replace(rules=rules_for(spec, 4))
        return grade_choice(STANDARD, Choice(1, view, view.legal_moves(), Move(CARD["5S"], 0)))

    # A lone five on an empty table, from a hand with four aces, mostly gives a scopa.
    hand, untested = "1C 1S 1B 1D 2S 3B 5S 7B 8C 9B", "scientifico,must_capture=false"
    assert decision("scientifico", "", hand).grade in FLAGGED
    doubted = decision(untested, "", hand)
    assert (doubted.grade, doubted.points_lost, doubted.facts) == ("unclear", 0, [Untested()])
    assert decision(untested, "7D", hand).grade == "blunder"


def test_the_nets_know_that_an_ace_takes_all():
    """It wins the settebello and a scopa, where in plain Scopone it would win nothing."""
    view = view_after("7D 9C 8B", hand="1C 2S 2B 3B 4C 5S 6B 10C 10B 10S")
    rules = rules_for("scientifico,ace_takes_all=true", 4)
    view = view._replace(rules=rules)
    for weights in players_for(rules).nets:
        ratings = ratings_by_numpy(weights, view, np.zeros(TELLS_SHAPE, dtype=np.int64))
        assert view.legal_moves()[np.argmax(ratings)] == Move(CARD["1C"], view.table)


def test_the_played_move_and_all_better_ones_have_the_same_deals():
    stopped_early = 0
    for view, played in turns_of_a_round(SCIENTIFICO, seed=5)[:16]:
        ranked = STANDARD.value(view, view.legal_moves(), played).moves
        place = [valued.move for valued in ranked].index(played)
        assert {valued.deals for valued in ranked[: place + 1]} == {ranked[place].deals}
        stopped_early += sum(valued.deals < ranked[place].deals for valued in ranked)
    assert stopped_early


def test_court_cards_that_differ_only_in_suit_get_about_one_value():
    view = view_after("4B 10S", hand="1D 2S 3B 5S 6C 7D 8C 8S 9B 9S")
    for seed, played in enumerate(["8C", "9B", "7D", "2S"]):
        judgement = Judge(EFFORTS["standard"], seed).value(
            view, view.legal_moves(), Move(CARD[played], 0)
        )
        values = {str(valued.move): valued.value for valued in judgement.moves}
        assert values["8C"] == pytest.approx(values["8S"], abs=0.25)
        assert values["9B"] == pytest.approx(values["9S"], abs=0.25)


def test_plain_python_gives_the_compiled_answer():
    def hint(**settings):
        command = [*COMMAND, "hint", "--rules", "scientifico", "--effort", "quick"]
        command += ["--hand", "7D 1C", "--table", "4B 3S 9C", "--format", "json"]
        done = subprocess.run(command, env=os.environ | settings, capture_output=True, check=True)
        return json.loads(done.stdout)

    assert hint(NUMBA_DISABLE_JIT="1") == hint()
