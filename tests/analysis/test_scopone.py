"""The search by nets: its arithmetic, its reading of the table, and the rules that it serves."""

import json
import math
import os
import subprocess
from collections import Counter
from itertools import permutations
from random import Random

import numpy as np
import pytest

from scopa_logs.analysis.bots import greedy_bot, play_round, shuffle
from scopa_logs.analysis.grading import Choice, grade_choice
from scopa_logs.analysis.judge import Judge
from scopa_logs.analysis.kernel.encoding import encode_move, encode_rules, encode_view
from scopa_logs.analysis.kernel.jit import entry_point
from scopa_logs.analysis.kernel.nets import net, reading
from scopa_logs.analysis.kernel.nets.features import MAX_FEATURES, move_features, position_features
from scopa_logs.analysis.kernel.nets.players import MODEL_COUNT, net_players, nets_can_play
from scopa_logs.analysis.kernel.nets.tells import TELLS_SHAPE, note_tells
from scopa_logs.analysis.kernel.scoring import Goal
from scopa_logs.analysis.kernel.state import HANDS, NO_MOVE
from scopa_logs.analysis.kernel.task import Task, new_workspace
from scopa_logs.analysis.scale import EFFORTS, FLAGGED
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


def turns_of_a_round(rules, seed):
    """Each view and its move, in a round of greedy bots."""
    turns = []

    def bot(view, rng):
        turns.append((view, greedy_bot(view, rng)))
        return turns[-1][1]

    table, hands = shuffle(rules, Random(seed))
    play_round(Round(rules, 3, table), hands, [bot] * 4, (0,) * rules.sides, Random(seed))
    return turns


def tells_after(turns):
    tells = np.zeros(TELLS_SHAPE, dtype=np.int64)
    for view, move in turns:
        note_tells(encode_rules(view.rules), encode_view(view), encode_move(move), tells)
    return tells


def ratings_by_numpy(weights, view, tells):
    """For each legal move."""
    position = encode_rules(view.rules), encode_view(view), view.hand, tells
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
    """A row for each deal, and in it each seat's hand."""
    task = Task(
        rules=encode_rules(view.rules),
        root=encode_view(view),
        goal=Goal(False, np.zeros(2, dtype=np.int64), np.zeros((1, 1))),
        recent_moves=np.array(
            [encode_move(play.move) for play in view.plays[::-1]], dtype=np.int64
        ),
        moves=np.zeros(1, dtype=np.int64),
        played=NO_MOVE,
        budget=EFFORTS["standard"].nets,
        model_count=MODEL_COUNT,
    )
    deals = np.zeros((count, 4), dtype=np.int64)
    sample_deals(task, net_players(view.rules), model, new_workspace(), deals)
    return [tuple(deal) for deal in deals.tolist()]


def test_the_compiled_net_computes_what_numpy_does():
    turns, layers = turns_of_a_round(SCIENTIFICO, seed=1), net.new_layers()
    for weights in net_players(SCIENTIFICO).nets:
        for index, (view, _) in enumerate(turns):
            tells = tells_after(turns[:index])
            moves = np.array([encode_move(move) for move in view.legal_moves()])
            position = encode_view(view), view.hand, tells
            rate_by_net(encode_rules(view.rules), weights, *position, moves, len(moves), layers)
            expected = ratings_by_numpy(weights, view, tells)
            assert layers.ratings[: len(moves)] == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("preset", ["scopone", "scientifico"])
def test_a_sampled_deal_shares_out_exactly_the_unseen_cards(preset):
    for view, _ in turns_of_a_round(rules_for(preset, 4), seed=2):
        sizes = [view.rules.cards_in_hand(view.play_index + turn) for turn in range(4)]
        left = view.rules.plays_per_round - view.play_index
        for deal in sampled_hands(view, model=0, count=5):
            assert (deal[view.seat], sum(deal)) == (view.hand, view.hand | view.unseen)
            in_turn = [deal[(view.seat + turn) % 4].bit_count() for turn in range(min(left, 4))]
            assert in_turn == sizes[:left]


def chance_of_plays(turns, seat, hand_now, model):
    """That the model makes all of a seat's plays, if it is left with `hand_now`."""
    players = net_players(SCIENTIFICO)
    habits = players.models[model]
    hand, chance = hand_now, 1.0
    for index, (view, move) in reversed(list(enumerate(turns))):
        if view.seat == seat:
            hand |= move.card
            view = view._replace(hand=hand)
            ratings = ratings_by_numpy(
                players.nets[habits["net"]], view, tells_after(turns[:index])
            )
            odds = np.exp(np.array(ratings) / habits["hesitation"])
            on_purpose = odds[view.legal_moves().index(move)] / odds.sum()
            surprise = habits["surprise_rate"]
            chance *= (1 - surprise) * on_purpose + surprise / len(odds)
    return chance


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
    ("spec", "by_nets"),
    [
        ("scopone", True),
        ("scientifico,napola=true,rebello=true,last_scopa=true", True),
        ("scientifico,priority=none,max_take=2,leftovers=dealer", True),
        ("scopone,priority=fewest,primiera=sevens,coin_points=true", True),
        ("hand_size=7,table_size=12,kings_redeal=false", True),
        ("scientifico,ace_takes_all=true", False),
        ("scientifico,capture=fifteen", False),
        ("scopone,must_capture=false", False),
        ("scopone,lowest_wins=true", False),
        ("scopone,teams=false", False),
    ],
)
def test_every_kind_of_scopone_is_graded(spec, by_nets):
    rules = rules_for(spec, 4)
    assert nets_can_play(rules) is by_nets
    grades = []
    for view, played in turns_of_a_round(rules, seed=4):
        moves = view.legal_moves()
        decision = grade_choice(QUICK, Choice(1, view, moves, played))
        grades.append(decision.grade)
        assert sorted(one.move for one in decision.alternatives) == sorted(map(str, moves))
        assert all(math.isfinite(one.value + one.loss_se) for one in decision.alternatives)
        assert sum(decision.parts) == pytest.approx(decision.loss)
    assert set(grades) & set(FLAGGED)


def test_plain_python_gives_the_compiled_answer():
    def hint(**settings):
        command = [*COMMAND, "hint", "--rules", "scientifico", "--effort", "quick"]
        command += ["--hand", "7D 1C", "--table", "4B 3S 9C", "--format", "json"]
        done = subprocess.run(command, env=os.environ | settings, capture_output=True, check=True)
        return json.loads(done.stdout)

    assert hint(NUMBA_DISABLE_JIT="1") == hint()
