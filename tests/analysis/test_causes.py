"""A cause holds against the other move, by the tests' own rules and count.

No search is needed: any two legal moves are set side by side, each as the better one.
"""

from collections import Counter
from functools import cache
from itertools import permutations
from math import comb
from random import Random
from typing import NamedTuple

import pytest

from scopa_logs.analysis import facts
from scopa_logs.analysis.reasons.contrast import Candidate, Contrast
from scopa_logs.analysis.reasons.far_causes import far_causes
from scopa_logs.analysis.reasons.near_causes import near_causes
from scopa_logs.analysis.reasons.stakes import stakes_of
from scopa_logs.game.cards import Move, names
from scopa_logs.notation.record import Record
from scopa_logs.replay.referee import replay
from tests import naive
from tests.analysis.test_reasons import parsed, position
from tests.games import simulated

ROUNDING = 1e-9
SEVENS = {"7D", "7C", "7S", "7B"}


class Searched(NamedTuple):
    """Stands in for what the search finds of a move."""

    move: Move
    replies: list[float]


@cache
def captures(rules, table, value):
    return naive.captures(rules, table, f"{value}D")


class Count:
    """What a move wins, leaves and prepares: of the `counted` cards, or if None in scope."""

    def __init__(self, view, move, counted):
        self.view, self.rules, self.counted = view, view.rules, counted
        self.name, self.unseen = str(move), set(names(view.unseen))
        self.card, take = parsed(self.name)
        before = frozenset(names(view.table))
        self.table = self.left(before, self.card, take)
        self.kept = set(names(view.hand)) - {self.card}
        self.won = self.worth(before, self.card, take, plays_ahead=0)

    def left(self, table, card, take):
        return (table | {card}) - naive.won_by(self.rules, table, card, take)

    def worth(self, table, card, take, plays_ahead):
        if self.counted is None:
            last = self.view.play_index + plays_ahead == self.rules.plays_per_round - 1
            return int(naive.is_scopa(self.rules, table, card, take, last))
        return len(naive.won_by(self.rules, table, card, take) & self.counted)

    def win(self, table, card, plays_ahead):
        takes = captures(self.rules, table, naive.value(card))
        choose = min if self.rules.lowest_wins else max
        return choose((self.worth(table, card, take, plays_ahead) for take in takes), default=0)

    def average_best(self, worths, plays_ahead):
        """Of a random hand: each card is its best if it is held, and no better one is."""
        size = min(self.rules.cards_in_hand(self.view.play_index + plays_ahead), len(worths))
        ranked = enumerate(sorted(worths))
        return sum(worth * comb(worse, size - 1) for worse, worth in ranked) / comb(
            len(worths), size
        )

    def left_to_reply(self):
        return self.average_best([self.win(self.table, card, 1) for card in self.unseen], 1)

    def takers(self, least):
        """The unseen cards that take so many from the table."""
        found = set()
        for card in self.unseen:
            win = self.win(self.table, card, 1)
            # A single card such as the settebello is also at risk as the one that captures.
            is_own = self.counted and len(self.counted) > 1 and card in self.counted
            if win - bool(is_own) >= least:
                found.add(card)
        return found

    def prepared(self):
        return max((self.win(self.table, card, 2) for card in self.kept), default=0)

    def to_follower_after(self, card):
        def appeal(take):
            # Sevens first. Of equal captures, the one with the lowest cards.
            coins = sum(one.endswith("D") for one in take)
            order = sorted(naive.DECK.index(one) for one in take)
            return -len(take & SEVENS), -coins - len(take), order

        takes = captures(self.rules, self.table, naive.value(card))
        table = self.left(self.table, card, min(takes, key=appeal, default=set()))
        if self.rules.players == 2 and self.kept:
            return max(self.win(table, own, 2) for own in self.kept)
        return self.average_best([self.win(table, one, 2) for one in self.unseen - {card}], 2)

    def to_follower(self):
        return sum(map(self.to_follower_after, self.unseen)) / len(self.unseen)

    def could_take(self):
        """The unseen cards that count, and that a kept card would take if they lay alone."""
        return {
            card
            for card in self.unseen & self.counted
            if any(naive.captures(self.rules, {card}, own) for own in self.kept)
        }


def merit(fact, count):
    """The figure that a fact tells of. The higher, the more points for the mover's side."""
    match fact:
        case facts.Winnings() | facts.PassedScopa():
            return count.won
        case facts.Opening():
            return -count.left_to_reply()
        case facts.Setup():
            return count.prepared()
        case facts.FollowUp() | facts.Bait():
            return -count.to_follower() if fact.follower == "rival" else count.to_follower()
        case facts.Parting():
            return -(count.card in count.table & count.counted)
        case facts.Reserve():
            return len(count.could_take())
        case facts.SpentAce():
            return sum(naive.value(card) == 1 for card in count.kept)


def check(fact, richer, poorer):
    assert merit(fact, richer) > merit(fact, poorer) + ROUNDING
    match fact:
        case facts.Opening():
            assert fact.move == poorer.name
            assert set(names(fact.takers)) == poorer.takers(fact.at_once)
            for least in range(1, len(richer.table) + 2):
                assert len(richer.takers(least)) <= len(poorer.takers(least))
            for chance, count in ((fact.chance, poorer), (fact.other_chance, richer)):
                takers = count.takers(fact.at_once)
                held = count.average_best([card in takers for card in count.unseen], 1)
                assert chance == pytest.approx(held)
        case facts.Setup():
            assert (fact.move, fact.prize.bit_count()) == (richer.name, richer.prepared())
            assert richer.won + richer.prepared() >= poorer.won + poorer.prepared()
        case facts.FollowUp(follower="rival") | facts.Bait(follower="rival"):
            assert fact.move == poorer.name
            to_rivals = [count.left_to_reply() + count.to_follower() for count in (richer, poorer)]
            assert to_rivals[0] <= to_rivals[1] + ROUNDING
        case facts.FollowUp() | facts.Bait():
            assert fact.move == richer.name
            assert richer.won + richer.to_follower() >= poorer.won + poorer.to_follower() - ROUNDING
            if isinstance(fact, facts.Bait):
                for card in names(fact.laid):
                    assert richer.to_follower_after(card) > poorer.to_follower_after(card)
        case facts.Parting():
            assert names(fact.card) == [poorer.card] and poorer.card in richer.kept
            assert richer.left_to_reply() <= poorer.left_to_reply() + ROUNDING
        case facts.Reserve():
            assert set(names(fact.prey)) <= richer.could_take() - poorer.could_take()
            assert richer.won >= poorer.won


def causes(view, played, best):
    """Each stake with each of its facts."""
    candidates = Candidate(view, played), Candidate(view, best)
    for award in ("scope", *view.rules.awards):
        for stake in stakes_of(view, award):
            contrast = Contrast(stake, *candidates)
            for cause in (*near_causes(contrast), *far_causes(contrast)):
                if cause.size > 0:
                    yield stake, cause.fact


NEAR = {facts.Winnings, facts.Opening}
FAR = {facts.Setup, facts.FollowUp, facts.Bait, facts.Parting}


@pytest.mark.parametrize(
    ("rules", "players"),
    [
        ("classic", 2),
        ("classic", 3),
        ("classic", 4),
        ("escoba", 2),
        ("scientifico", 4),
        ("scientifico,ace_takes_all=true,ace_scopa=false", 4),
        ("ace_takes_all=true,ace_takes_itself=true,napola=true", 2),
        ("priority=none,must_capture=false", 2),
        ("lowest_wins=true", 2),
    ],
)
def test_a_cause_holds_against_the_other_move(rules, players):
    random, seen = Random(7), Counter()
    game = replay(Record.of_events(simulated(f"{rules},rounds=2", players, seed=5, bot="greedy")))
    views = [view for played in game.rounds for view, _ in played.turns()]
    pairs = [(view, *two) for view in views for two in permutations(view.legal_moves(), 2)]

    def searched(move):
        # A cause must hold whatever the search finds.
        return Searched(move, [random.uniform(0, 0.2) for _ in range(10)])

    for view, played, best in random.sample(pairs, 100):
        by_points = (played, best) if view.rules.lowest_wins else (best, played)
        for stake, fact in causes(view, searched(played), searched(best)):
            seen[type(fact)] += 1
            counted = None if stake.award == "scope" else set(names(stake.cards))
            check(fact, *(Count(view, move, counted) for move in by_points))
            if stake.award == "primiera":
                richer, poorer = (Count(view, move, SEVENS) for move in by_points)
                assert merit(fact, richer) >= merit(fact, poorer) - ROUNDING
    assert set(seen) >= NEAR | FAR
    assert seen[facts.Reserve] or view.rules.lowest_wins


def kinds_of_cause(view, played, best, award):
    moves = {str(move): move for move in view.legal_moves()}
    # The search finds more replies to the played move.
    found = causes(view, Searched(moves[played], [0.15] * 10), Searched(moves[best], [0.1] * 10))
    return {type(fact) for stake, fact in found if stake.award == award}


def test_a_move_is_not_blamed_for_leaving_cards_if_the_other_leaves_more():
    # 4B leaves two cards to a 7, an 8 or a 9. 2B spares the 9s, but leaves three to a 10.
    view = position("2B 4B 6S", "3C 5C", "10D 10C")
    assert facts.Opening in kinds_of_cause(view, "4B", "6S", "cards")
    assert facts.Opening not in kinds_of_cause(view, "4B", "2B", "cards")


def test_a_scopa_later_is_no_merit_beside_a_scopa_now():
    view = position("1B 9D", "10B", "2C 2S", "3C 3S 3B", rules="ace_takes_all=true")
    assert not kinds_of_cause(view, "1Bx10B", "9D", "scope") & FAR
