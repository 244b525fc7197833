"""Minimax with open cards, against a search of every line by the referee's rules."""

from copy import deepcopy
from random import Random

import numpy as np
import pytest

from scopa_logs.analysis.dealing import play_round, shuffle
from scopa_logs.analysis.kernel import endgame, scoring
from scopa_logs.analysis.kernel.encoding import encode_move, encode_rules, encode_view
from scopa_logs.analysis.kernel.jit import entry_point
from scopa_logs.analysis.kernel.scoring import Goal
from scopa_logs.analysis.kernel.state import HANDS, PLAY_INDEX
from scopa_logs.analysis.kernel.task import new_workspace
from scopa_logs.game.captures import legal_moves
from scopa_logs.game.round import Round
from scopa_logs.notation.rules_text import rules_for

PLAYS_LEFT = 9
FOR_POINTS = Goal(False, np.zeros(2, dtype=np.int64), np.zeros((1, 1)), 0, 1.0)


@entry_point
def finish(rules, state, goal, workspace):
    """The first move, and the margin of side 0 at the end."""
    stock, stack, points = workspace.stock, workspace.stack, workspace.points
    move = endgame.finish_by_minimax(rules, state, stock, goal, stack, points)
    scoring.count_points(rules, state, points)
    return move, scoring.margin(rules, points, 0)


def random_turns(rules, seed):
    turns = []

    def bot(view, rng):
        turns.append((view, rng.choice(view.legal_moves())))
        return turns[-1][1]

    table, hands = shuffle(rules, Random(seed))
    state = Round(rules, rules.players - 1, table)
    play_round(deepcopy(state), hands, [bot] * rules.players, (0, 0), Random(seed))
    return state, turns


def margins_by_move(state, hands_by_play, played=0):
    """For side 0, with best play after each move. `played` are the cards that left those hands."""
    margins = {}
    for move in legal_moves(state.rules, hands_by_play[0] & ~played, state.table):
        after = deepcopy(state, {id(state.rules): state.rules})
        after.push(move)
        if after.finished:
            ours, theirs = (count.total() for count in after.points())
            margins[encode_move(move)] = ours - theirs
        else:
            replies = margins_by_move(after, hands_by_play[1:], played | move.card)
            margins[encode_move(move)] = best_for_mover(after, replies)
    return margins


def best_for_mover(state, margins):
    choose = max if state.rules.side_of(state.seat) == 0 else min
    return choose(margins.values())


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("preset", "players"), [("scientifico", 4), ("classic", 2)])
def test_the_round_is_finished_by_a_best_line(preset, players, seed):
    """For two players, the line runs on into a new deal."""
    rules = rules_for(preset, players)
    state, turns = random_turns(rules, seed)
    for _, move in turns[:-PLAYS_LEFT]:
        state.push(move)
    views = [view for view, _ in turns[-PLAYS_LEFT:]]
    # A seat's hand at its first turn in a deal, so that any of its cards may be played first.
    hands, by_play = {}, []
    for view in views:
        deal = view.play_index // rules.plays_per_deal
        by_play.append(hands.setdefault((deal, view.seat), view.hand))
    margins = margins_by_move(state, by_play)

    position, workspace = encode_view(views[0]), new_workspace()
    for view in views[:players]:
        position[HANDS + view.seat] = view.hand
    workspace.stock[: len(hands) - players] = list(hands.values())[players:]
    move, margin = finish(encode_rules(rules), position, FOR_POINTS, workspace)
    assert position[PLAY_INDEX] == rules.plays_per_round
    assert margin == margins[move] == best_for_mover(state, margins)
