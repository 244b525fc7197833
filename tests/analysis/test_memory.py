"""What is sampled for a remembered position fits the memory, and no real position is refused."""

from random import Random

import pytest

from scopa_logs.analysis.hints.advice import Gap
from scopa_logs.analysis.hints.memory import Memory, Pile, stock_at
from scopa_logs.analysis.hints.recollection import recollect
from scopa_logs.game.cards import cards, each_card, total_value
from scopa_logs.game.rules import Rules
from scopa_logs.notation.record import Record
from scopa_logs.replay.referee import replay
from tests.games import RULE_SETS, simulated


def real_views(rule_set):
    played = replay(Record.of_events(simulated(*rule_set))).rounds[0]
    views = [view for view, _ in played.turns()]
    assert views
    return views


def memory_of(view):
    """All that the mover could know, with the sides counted from theirs."""
    rules = view.rules
    own = rules.side_of(view.seat)
    sides = [(own + step) % rules.sides for step in range(rules.sides)]
    return Memory(
        rules,
        view.hand,
        view.table,
        piles=tuple(Pile(view.piles[side], is_whole=True) for side in sides),
        scope=tuple(view.scope[side] for side in sides),
        last_takers=() if view.last_taker is None else (sides.index(view.last_taker),),
        dealer=(-view.play_index - 1) % rules.players,
        stock=stock_at(rules, view.play_index),
    )


@pytest.mark.parametrize("rule_set", RULE_SETS, ids=str)
def test_whole_piles_give_the_real_play(rule_set):
    views = real_views(rule_set)
    for view in views[:5] + views[5::5]:
        told = memory_of(view)
        for memory in (told, told._replace(dealer=None, stock=None)):
            recollection = recollect(memory)
            (found,) = recollection.every_view()
            assert (recollection.gaps, found.play_index) == ((), view.play_index)
            assert found.unseen == view.unseen


@pytest.mark.parametrize("rule_set", RULE_SETS, ids=str)
def test_samples_keep_what_is_remembered_and_leave_a_card_for_each_play(rule_set):
    rng = Random(1)
    for view in real_views(rule_set)[::5]:
        rules, told = view.rules, memory_of(view)
        halves = [sum(list(each_card(pile.cards))[::2]) for pile in told.piles]
        memory = told._replace(piles=tuple(map(Pile, halves)), dealer=None, stock=None)
        recollection = recollect(memory)
        assert view.play_index in recollection.play_indexes
        samples = recollection.sample_views(5, rng)
        assert samples
        for sample in samples:
            groups = [sample.hand, sample.table, sample.unseen, *sample.piles]
            assert sum(group.bit_count() for group in groups) == 40
            assert all(half & ~pile == 0 for half, pile in zip(halves, sample.piles, strict=True))
            plays_left = rules.plays_per_round - sample.play_index
            assert (sample.hand | sample.unseen).bit_count() == plays_left
            assert rules.cards_in_hand(sample.play_index) == view.hand.bit_count()
            if sample.last_taker is None:
                assert not any(sample.piles)
            else:
                assert sample.piles[sample.last_taker]


def bare(hand, table, **more):
    return Memory(Rules(), cards(hand), cards(table), piles=(Pile(), Pile()))._replace(**more)


def test_the_stock_and_the_dealer_fix_the_play():
    # Three deals of six are over, and the leader has made the first play of the fourth.
    recollection = recollect(bare("7D 1C 9S", "4B 3S", stock=12, dealer=0))
    assert recollection.play_indexes == [19]
    assert recollection.gaps == (Gap.PILES, Gap.LAST_CAPTURE)


def test_an_empty_table_shows_who_captured_last():
    recollection = recollect(bare("7D 1C", ""))
    assert {view.last_taker for view in recollection.sample_views(30, Random(1))} == {1}


def test_sampled_piles_are_shared_as_in_play_and_add_up_as_captures_do():
    views = recollect(bare("7D 1C 9S", "4B 3S", stock=0, dealer=1)).sample_views(200, Random(1))
    ours = [view.piles[0].bit_count() for view in views]
    # 32 cards have been captured.
    assert sum(ours) / len(ours) == pytest.approx(16, abs=1)
    assert all(total_value(pile) % 2 == 0 for view in views for pile in view.piles)
