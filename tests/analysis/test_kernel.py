"""The kernel is the second copy of the rules, and is held to the first."""

import os
import shutil
import subprocess
from pathlib import Path
from random import Random
from unittest.mock import Mock

import numpy as np
import pytest

from scopa_logs.analysis.dealing import shuffle
from scopa_logs.analysis.kernel import captures, compiled, scoring
from scopa_logs.analysis.kernel.captures import MAX_MOVES
from scopa_logs.analysis.kernel.encoding import encode_move, encode_rules, encode_view
from scopa_logs.analysis.kernel.jit import entry_point
from scopa_logs.analysis.kernel.search import search
from scopa_logs.analysis.kernel.state import HANDS, SEAT, STATE_SIZE, TABLE
from scopa_logs.analysis.kernel.task import new_workspace
from scopa_logs.game.awards import CATEGORIES
from scopa_logs.game.captures import legal_moves, table_after
from scopa_logs.game.round import Round
from scopa_logs.game.scoring import winners
from scopa_logs.game.view import view_of
from scopa_logs.notation.rules_text import rules_for
from tests.games import COMMAND, RULE_SETS, SAMPLES

# Called directly, these would run as plain Python. It is their compiled form that must agree.
compiled_legal_moves = entry_point(captures.legal_moves)
push = entry_point(captures.push)
count_points = entry_point(scoring.count_points)
wins_game = entry_point(scoring.wins_game)


def kernel_moves(kernel_rules, state):
    moves = np.zeros(MAX_MOVES, dtype=np.int64)
    hand = state[HANDS + state[SEAT]]
    return moves[: compiled_legal_moves(kernel_rules, hand, state[TABLE], moves)].tolist()


@pytest.mark.parametrize("rule_set", RULE_SETS, ids=str)
def test_random_play_agrees_at_every_step(rule_set):
    rules, rng = rules_for(*rule_set), Random(1)
    kernel_rules, points = encode_rules(rules), new_workspace().points
    for _ in range(40):
        table, dealt = shuffle(rules, rng)
        plain, stock, hands = Round(rules, 0, table), iter(dealt), [0] * rules.players
        state = encode_view(view_of(plain, 0, ()))
        while not plain.finished:
            hand = hands[plain.seat] or next(stock)
            state[HANDS + plain.seat] = hand
            moves = legal_moves(rules, hand, plain.table)
            if len(moves) < MAX_MOVES:
                assert sorted(kernel_moves(kernel_rules, state)) == sorted(map(encode_move, moves))
            move = rng.choice(moves)
            hands[plain.seat] = hand ^ move.card
            plain.push(move)
            push(kernel_rules, state, encode_move(move))
        count_points(kernel_rules, state, points)
        count = plain.points()
        due = [list(map(scored.in_category, CATEGORIES)) for scored in count]
        assert points[: rules.sides, : len(CATEGORIES)].tolist() == due
        for _ in range(20):
            # Totals that end level at the target about as often as not.
            after = [rules.target + rng.randint(-1, rules.win_by) for _ in count]
            before = np.array(after) - [scored.total() for scored in count]
            won = winners(rules, after, 0, count, plain.final_piles())
            for side in range(rules.sides):
                assert wins_game(kernel_rules, points, before, side) == (won == (side,))


@pytest.mark.parametrize("rule_set", RULE_SETS, ids=str)
def test_move_counts_agree(rule_set):
    rules = rules_for(*rule_set)
    kernel_rules = encode_rules(rules)
    table, dealt = shuffle(rules, Random(2))
    hands = dealt[: rules.players]
    depth = min(6, rules.plays_per_deal) if rules.hand_size <= 3 else 3

    def plain_leaves(table, hands, depth):
        if not depth:
            return 1
        hand, *later_hands = hands
        return sum(
            plain_leaves(
                table_after(rules, table, move), [*later_hands, hand ^ move.card], depth - 1
            )
            for move in legal_moves(rules, hand, table)
        )

    def kernel_leaves(state, depth):
        if not depth:
            return 1
        leaves = 0
        for move in kernel_moves(kernel_rules, state):
            after = state.copy()
            push(kernel_rules, after, move)
            leaves += kernel_leaves(after, depth - 1)
        return leaves

    state = np.zeros(STATE_SIZE, dtype=np.int64)
    state[TABLE] = table
    state[HANDS : HANDS + rules.players] = hands
    assert kernel_leaves(state, depth) == plain_leaves(table, hands, depth)


def test_the_cache_serves_a_second_process_and_a_fault_in_it_costs_only_time():
    def hint(cache):
        settings = os.environ | {"SCOPA_LOGS_CACHE": str(cache)}
        command = [*COMMAND, "hint", SAMPLES / "unfinished.jsonl", "--effort", "quick"]
        done = subprocess.run(command, env=settings, capture_output=True, text=True, check=True)
        return done.stdout, "Compiling" in done.stderr

    # The usual cache has the search by now, which saves compiling it once more.
    usual = compiled._cache_folder(search)
    answer, _ = hint(usual.parent)
    assert "best" in answer
    shutil.copytree(usual, Path("cache", usual.name))
    assert hint("cache") == (answer, False)
    (stored,) = Path("cache").glob("*/*/*.nbc")
    stored.write_bytes(stored.read_bytes()[:5000])
    assert hint("cache") == (answer, True)
    assert hint("cache") == (answer, False)


def small_search(task, players, workspace, outcomes, results):
    """Compiles in a moment, and is kept as the real one is."""
    return task + players + workspace + outcomes + results


@pytest.mark.parametrize(("cache", "waits"), [("cache", 1), ("file/cache", 2)])
def test_an_empty_cache_is_filled_and_an_unusable_one_costs_only_time(monkeypatch, cache, waits):
    Path("file").touch()
    announce = Mock()
    monkeypatch.setenv("SCOPA_LOGS_CACHE", cache)
    monkeypatch.setattr(compiled, "before_compiling", {announce})
    for _ in range(2):
        # As in a new process.
        monkeypatch.setattr(compiled, "_compiled", {})
        assert compiled.run(small_search, 1, 2, 3, 4, 5) == 15
    assert announce.call_count == waits
