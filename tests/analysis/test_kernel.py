"""The kernel is the second copy of the rules, and is held to the first."""

import os
import subprocess
from pathlib import Path
from random import Random

import numpy as np
import pytest

from scopa_logs.analysis.kernel import rules as kernel
from scopa_logs.analysis.kernel.encoding import new_desk, packed, setup_for, state_of
from scopa_logs.analysis.kernel.playout import imagine
from scopa_logs.analysis.simulation import shuffle
from scopa_logs.game.captures import legal_moves
from scopa_logs.game.cards import Move
from scopa_logs.game.round import Round
from scopa_logs.game.rules_spec import rules_for
from scopa_logs.game.scoring import winners
from scopa_logs.game.view import view_of
from tests.games import COMMAND, RULE_SETS, SAMPLES


def kernel_moves(setup, hand, table):
    moves = np.zeros(kernel.MOST_MOVES, dtype=np.int64)
    return moves[: kernel.legal_moves(setup, hand, table, moves)].tolist()


@pytest.mark.parametrize("rule_set", RULE_SETS, ids=str)
def test_random_play_agrees_at_every_step(rule_set):
    rules, dice = rules_for(*rule_set), Random(1)
    setup, points = setup_for(rules), new_desk().points
    for _ in range(40):
        table, hands = shuffle(rules, dice)
        plain, stock, held = Round(rules, 0, table), iter(hands), [0] * rules.players
        state = state_of(view_of(plain, 0, ()))
        while not plain.finished:
            hand = state[kernel.HANDS + plain.seat] = held[plain.seat] or next(stock)
            moves = legal_moves(rules, hand, plain.table)
            found = kernel_moves(setup, hand, state[kernel.TABLE])
            assert len(moves) >= kernel.MOST_MOVES or sorted(found) == sorted(map(packed, moves))
            move = dice.choice(moves)
            held[plain.seat] = hand ^ move.card
            plain.push(move)
            kernel.push(setup, state, packed(move))
        kernel.count_points(setup, state, points)
        count = plain.points()
        assert points.reshape(4, -1)[: rules.sides].tolist() == list(map(list, count))
        for _ in range(20):
            # Totals that end level at the target about as often as not.
            before = np.array([rules.target - sum(side) + dice.randint(-1, 1) for side in count])
            won = winners(
                rules, [int(b) + sum(side) for b, side in zip(before, count, strict=True)], 0, count
            )
            for side in range(rules.sides):
                assert kernel.wins_game(setup, points, before, side) == (won == (side,))


@pytest.mark.parametrize("rule_set", RULE_SETS, ids=str)
def test_move_counts_agree(rule_set):
    rules = rules_for(*rule_set)
    setup, (table, hands) = setup_for(rules), shuffle(rules, Random(2))
    depth = 6 if rules.hand_size <= 3 else 3

    def plain(table, hands, depth):
        if not depth:
            return 1
        moves = legal_moves(rules, hands[0], table)
        return sum(
            plain(table ^ (take or card), [*hands[1:], hands[0] ^ card], depth - 1)
            for card, take in moves
        )

    def compiled(state, depth):
        leaves = 0
        for move in kernel_moves(
            setup, state[kernel.HANDS + state[kernel.SEAT]], state[kernel.TABLE]
        ):
            kernel.push(setup, after := state.copy(), move)
            leaves += compiled(after, depth - 1) if depth > 1 else 1
        return leaves

    state = np.zeros(kernel.STATE_SIZE, dtype=np.int64)
    state[kernel.TABLE], state[kernel.HANDS : kernel.HANDS + rules.players] = (
        table,
        hands[: rules.players],
    )
    assert compiled(state, depth) == plain(table, hands[: rules.players], depth)


@pytest.mark.parametrize("rule_set", [("classic", 2), ("classic", 3), ("scopone", 4)], ids=str)
def test_an_imagined_deal_shares_out_exactly_the_unseen_cards(rule_set):
    rules, dice, desk = rules_for(*rule_set), Random(3), new_desk()
    desk.beliefs[:] = 1 << 15
    table, hands = shuffle(rules, dice)
    plain, stock, held = Round(rules, 1, table), list(hands), [0] * rules.players
    while not plain.finished:
        if not any(held):
            for turn in range(rules.players):
                held[plain.seat_at(turn)] = stock.pop(0)
        view = view_of(plain, held[plain.seat], ())
        imagine(setup_for(rules), state_of(view), desk)
        imagined = [
            *desk.dealt[kernel.HANDS :][: rules.players].tolist(),
            *desk.stock[: len(stock)].tolist(),
        ]
        assert [hand.bit_count() for hand in imagined] == [
            hand.bit_count() for hand in held + stock
        ]
        assert (imagined[plain.seat], sum(imagined)) == (view.hand, view.hand | view.unseen)
        move = Move(*dice.choice(view.legal_moves()))
        held[plain.seat] ^= move.card
        plain.push(move)


def test_the_cache_serves_a_second_process_and_a_fault_in_it_costs_only_time():
    def hint(cache):
        settings = os.environ | {"SCOPA_LOGS_CACHE": cache}
        command = [*COMMAND, "hint", SAMPLES / "unfinished.jsonl", "--effort", "quick"]
        done = subprocess.run(command, env=settings, capture_output=True, text=True, check=True)
        return done.stdout, "Compiling" in done.stderr

    answer, compiled = hint("cache")
    assert compiled and "best" in answer
    assert hint("cache") == (answer, False)
    (stored,) = Path("cache").glob("*/*/*.nbc")
    stored.write_bytes(stored.read_bytes()[:5000])
    assert hint("cache") == (answer, True)
    assert hint("cache") == (answer, False)
    Path("file").touch()
    assert hint("file/cache") == (answer, True)
