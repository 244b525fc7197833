"""A clear position for each reason, and explanations that are true of any position."""

import math
from itertools import combinations
from typing import NamedTuple

import pytest

from scopa_logs.analysis import facts
from scopa_logs.analysis.facts import ReasonCode
from scopa_logs.analysis.grading import Choice, classify_plays, grade_choice
from scopa_logs.analysis.judge import Judge, aim_of
from scopa_logs.analysis.scale import EFFORTS, FLAGGED
from scopa_logs.game.cards import CARD, DECK, Move, cards, each_card, names
from scopa_logs.game.view import View
from scopa_logs.notation.record import Record
from scopa_logs.notation.rules_text import rules_for
from scopa_logs.replay.referee import replay
from scopa_logs.reports.words.labels import HABIT_TITLES
from scopa_logs.reports.words.reasons import explained
from scopa_logs.store import grades as stored_facts
from tests import naive
from tests.games import RULE_SETS, simulated

QUICK, STANDARD = Judge(EFFORTS["quick"]), Judge(EFFORTS["standard"])


def position(hand, table, *piles, rules="classic", players=2, other_hand=None, **fields):
    """The mover's view, with its own pile first. Given `other_hand`, the cards that are not
    named fill the last pile, or are shared out if no pile is given."""
    settled = rules_for(rules, players)
    captured = [cards(pile) for pile in piles] + [0] * (settled.sides - len(piles))
    if other_hand:
        unnamed = DECK & ~(cards(f"{hand} {table} {other_hand}") | sum(captured))
        for number, card in enumerate(each_card(unnamed)):
            captured[-1 if piles else number % 2] |= card
    view = View(
        rules=settled,
        seat=0,
        hand=cards(hand),
        table=cards(table),
        piles=tuple(captured),
        scope=(0,) * settled.sides,
        last_taker=1,
        play_index=(cards(table) | sum(captured)).bit_count() - settled.table_size,
        plays=(),
        totals=(0,) * settled.sides,
    )
    assert view.hand.bit_count() == settled.cards_in_hand(view.play_index)
    return view._replace(**fields)


def parsed(move):
    card, _, take = move.partition("x")
    return card, set(take.split("+")) - {""}


def judged(view, move, judge=STANDARD):
    card, take = parsed(move)
    choice = Choice(1, view, view.legal_moves(), Move(CARD[card], cards(take)), aim_of(view, None))
    return explained(grade_choice(judge, choice))


class Case(NamedTuple):
    view: View
    played: str
    # What the explanation must say.
    words: str


LONG, LOWEST, NAPOLA = "hand_size=18", "lowest_wins=true", "napola=true"
CLEAR = {
    "missed-scopa": Case(
        position("10S 9C 8B", "1C 2S 3B 4C"), "8Bx1C+3B+4C", "10Sx1C+2S+3B+4C sweeps the table"
    ),
    "missed-settebello": Case(
        position("7S 10C 9B", "7D 10S 5B 6C"), "10Cx10S", "7Sx7D wins the settebello."
    ),
    "missed-seven": Case(
        position("3B 8S 10B", "1S 2S 3S 6S 7S 8B", "9D 9S 10D 10C"),
        "10Bx2S+8B",
        "wins 7S (for the primiera).",
    ),
    "missed-primiera": Case(
        position(
            "1B 2S 6C", "1C 6D", "2D 2C 3S 3B 7D 7C", "1S 3D 4B 5C 5S 7S 8D 8S 8B 9D 9S 9B 10D 10C"
        ),
        "2S",
        "6Cx6D wins 6D and 6C (for the primiera). So far this side has 2 sevens against 1, with 1",
    ),
    "missed-coins": Case(
        position("6S 7C 9D", "2B 3D 4B 7S"), "7Cx7S", "wins 2 coins, and 7Cx7S none."
    ),
    "missed-cards": Case(
        position("2C 4C 6C", "4S 5D", "5C 5B", "2D 7S 7B 8C 8S 8B 10C"),
        "6C",
        "4Cx4S wins 2 cards, and 6C none.",
    ),
    "missed-extra": Case(
        position("3S 8C 8S", "3D 4B 6C 6B 10B", rules=NAPOLA),
        "8C",
        "3Sx3D wins 3D (for the napola).",
    ),
    # Three of the 15 unseen cards are fours, and no ten is left to take the 10D.
    "gave-scopa": Case(
        position(
            "9S 10C 10D",
            "9C 4B",
            "8S 8B 8C 8D 9B 9D 10S 10B 5S 5C",
            "3S 3B 3C 2S 2C 2B 6S 6C 6B 5B",
        ),
        "9Sx9C",
        "9Sx9C leaves 4B, which a 4 sweeps. 3 such cards are still out, so {next} has one "
        f"{1 - math.comb(12, 3) / math.comb(15, 3):.0%} of the time.",
    ),
    "gave-settebello": Case(
        position("7D 7C 6B", "1C 2S 10B 10S"),
        "7D",
        "7D leaves the settebello to a 7, an 8 or a 9. 10 such cards are still out",
    ),
    "gave-seven": Case(
        position("7S 7C 6B", "1C 2S 10B 10S", "7D 3C 3S", "7B 4S 5B"),
        "7S",
        "7S leaves 7S (for the primiera) to an 8 or a 9.",
    ),
    "gave-primiera": Case(
        position(
            "2C 6S",
            "1C 3D 10D",
            "2D 2S 2B 4S 4B 6D 6C 7C 7B 8B 10C",
            "1D 1S 3C 3S 3B 4D 5D 5C 5S 7D 8D 8C 9D 9C 9B 10S",
        ),
        "6S",
        "6S leaves 1C and 6S (for the primiera) to a 7. Only 7S is still out",
    ),
    "gave-coins": Case(
        position("2D 9S 10B", "3D 4D 8C 8S", "1C 1S 7C", "7D 7S 7B"), "2D", "coins at once to a"
    ),
    "gave-cards": Case(
        position("1B 5C", "2B 3S 4S 8B", "4D 4C"),
        "1B",
        "1B leaves 3 cards at once to a 6, a 7, a 9 or a 10. 16 such cards are still out",
    ),
    "gave-extra": Case(
        position(
            "3D 7S 9D",
            "",
            "4S 4B 5C 5B 6D 6S 7D 7C 10C 10S",
            "1D 1C 1B 2D 2C 2S 2B 3C 3B 4D 5D 6B 7B 8C 8S 9C 10D 10B",
            rules=NAPOLA,
        ),
        "3D",
        "3D leaves 3D (for the napola) to a 3. Only 3S is still out",
    ),
    "missed-setup": Case(
        position(
            "1D 10D",
            "8B 9S",
            "1S 3S 5C 6S 7D 8D 9D 9C 10C 10S",
            "1C 1B 2B 3D 3C 3B 4S 4B 5D 5B 6D 6B 7B",
        ),
        "10D",
        "1D prepares 10Dx1D+9S for the next turn, which would win 2 coins.",
    ),
    "gave-setup": Case(
        position(
            "1C 3S 4C",
            "2B 4S 5C 6D 8D",
            "1B 2D 2S 3D 5D 5B 6C 6S 6B 8S 10D",
            "2C 3B 5S 9D 9C 9S 9B 10S 10B",
            "1D 4D 4B 7D 7C 7S 8C",
            players=3,
        ),
        "3S",
        "leaves 1 coin to a third player who holds an 8.",
    ),
    "spent-card": Case(
        position(
            "3C 9S 9B",
            "10S",
            "1C 1B 2D 5C 5B 6S 8D",
            "1S 2C 4B 5S 6D 6B 7C 7B 10B",
            rules=NAPOLA,
        ),
        "3C",
        "keeps 3C, which can wait to take 3D (for the napola), still out. "
        "Towards the napola, this side has 2D.",
    ),
    "spariglio": Case(
        position(
            "2S 5B 10C 10B", "2D 3D 5C 6C 7D", "3C 3S 4S 4B", other_hand="6D 6S 6B", rules=LONG
        ),
        "10Bx2D+3D+5C",
        "10Bx2D+3D+5C unpairs the 2s, the 5s and the 10s (spariglio). Pairs favour this side",
    ),
    "last-capture": Case(
        position("8D 1D 5C", "3B", other_hand="4B 10C 2B"),
        "8D",
        "5C keeps the last capture",
    ),
    # After the sweep the settebello must go down before two sevens.
    "misplayed-ending": Case(
        position("1D 7D 10C", "2D 8B", other_hand="7B 7C 6C"),
        "10Cx2D+8B",
        "6C, 7C and 7B are held by {next}. After 1D, best play runs ",
    ),
    "took-points": Case(
        position("3B 8D 10D", "1D 5C 7D 9C", rules=LOWEST),
        "8Dx1D+7D",
        "8Dx1D+7D brings in the settebello",
    ),
    "missed-handover": Case(
        position("4S 5D 7C", "1D 2S 3D 4B 9D", rules=LOWEST),
        "7Cx1D+2S+4B",
        "4Sx4B leaves 2 coins at once to a 4, a 6 or a 10.",
    ),
    "later-points": Case(
        position("3D 8B 10C", "7S", "7C 7B", "2D 2C 2S 3C 5D 5S 5B", rules=LOWEST),
        "3D",
        "After 3D, this side may have to go on with 10Cx3D+7S, and take 7S (for the primiera).",
    ),
    # In these four the loss comes many plays later.
    "wrong-capture": Case(
        position(
            "4D 4B 5S 6D 6S 6B",
            "2D 3B 4C",
            "1D 1C 2B 3C 3S 5D 5C 5B 7C 7S 7B 8C 8B 9D 9C 10C 10B",
            other_hand="1S 6C 7D 8D 8S",
            rules=LONG,
            last_taker=0,
        ),
        "6Dx2D+4C",
        "4Dx4C is the stronger capture. 1S, 6C, 7D, 8D and 8S are held by {next}.",
    ),
    "passed-capture": Case(
        position(
            "1C 2S 6D 7B 10D", "1S 3B", "8D 8S 9D 9B 10S 10B", other_hand="1D 1B 6S 6B", rules=LONG
        ),
        "2S",
        "was there to be taken. 1D, 1B, 6S and 6B are held by {next}.",
    ),
    "hasty-capture": Case(
        position(
            "4B 5B 6C 6B 10D 10B",
            "1S 4C",
            "2S 3C 3S 3B 4D 4S 5D 5C 5S 7D 7S 8D 8C 8S 8B 9C 9S",
            other_hand="1D 1B 6D 6S 7C 7B",
            rules=LONG,
        ),
        "5Bx1S+4C",
        "5Bx1S+4C gains in scopa points, but loses more in the primiera.",
    ),
    "wrong-discard": Case(
        position("1C 3C 7D 7B 10B", "9C", "2S 8D 10C", other_hand="6B 7S 9S 9B", rules=LONG),
        "7B",
        "1C is the better card to lay down.",
    ),
}


@pytest.mark.parametrize("reason", CLEAR)
def test_a_clear_position_for_each_reason(reason):
    case = CLEAR[reason]
    decision = judged(case.view, case.played)
    assert (decision.reason, case.words in decision.explanation) == (reason, True), decision
    assert decision.grade in FLAGGED
    assert decision.points_lost == decision.loss
    assert sum(decision.parts) == pytest.approx(decision.loss)


def test_every_reason_has_a_position_and_a_title():
    assert set(CLEAR) == set(ReasonCode) <= set(HABIT_TITLES)


def test_passing_up_a_scopa_can_be_right():
    view = CLEAR["misplayed-ending"].view
    piles = [set(names(pile)) for pile in view.piles]
    state = view.rules, 0, [{"1D", "7D", "10C"}, {"7B", "7C", "6C"}], {"2D", "8B"}, piles, [0, 0], 1
    assert naive.best_margin(*state, parsed("1D")) > naive.best_margin(*state, parsed("10Cx2D+8B"))
    assert (judged(view, "1D").grade, judged(view, "10Cx2D+8B").grade) == ("good", "blunder")
    assert judged(view, "7D").explanation.startswith("7D and 1D both pass up the scopa 10Cx2D+8B.")


def test_near_the_end_the_move_that_wins_the_game_is_the_good_one():
    """At 9-7 the sweep ends the game, although 6B leads to the better margin."""
    view = position("6B 2C 8D", "2B", other_hand="1C 4S 6S", totals=(9, 7))
    sweep, for_margin = judged(view, "2Cx2B"), judged(view, "6B")
    assert (sweep.grade, sweep.win_chance, sweep.points_lost) == ("good", 1, 0)
    assert sweep.loss >= 1
    assert (for_margin.best, for_margin.loss, for_margin.points_lost) == ("2Cx2B", 0, 0)
    assert for_margin.grade in FLAGGED
    assert facts.Chances(for_margin.win_chance, 1, gives_up_points=True) in for_margin.facts
    assert judged(view._replace(totals=(0, 0)), "2Cx2B").grade == "blunder"


class Doubtful(Judge):
    """Its errors are as wide as its losses."""

    def value(self, view, moves, played, aim):
        judgement = super().value(view, moves, played, aim)
        widened = [valued._replace(cost_se=valued.cost) for valued in judgement.moves]
        return judgement._replace(moves=widened)


def test_an_unclear_move_costs_nothing_and_is_not_blamed():
    case = CLEAR["missed-scopa"]
    decision = judged(case.view, case.played, Doubtful(EFFORTS["quick"]))
    assert (decision.grade, decision.reason, decision.points_lost) == ("unclear", None, 0)
    assert decision.loss > 0.25
    assert decision.explanation == (
        "10Sx1C+2S+3B+4C sweeps the table for a scopa. The judge is unsure whether "
        "10Sx1C+2S+3B+4C is better, so no points are counted as lost."
    )


class Checker:
    """Holds the facts of a decision against its position, by the tests' own rules."""

    def __init__(self, view, decision):
        self.view, self.rules, self.decision = view, view.rules, decision
        self.hand, self.table = set(names(view.hand)), set(names(view.table))
        self.unseen = set(names(view.unseen))
        self.plays_left = view.rules.plays_per_round - view.play_index
        costs = [fact.by_award for fact in decision.facts if isinstance(fact, facts.Cost)]
        self.by_award = costs[0] if costs else None

    def won(self, move):
        return naive.won_by(self.rules, self.table, *parsed(move))

    def left(self, move):
        return (self.table | {parsed(move)[0]}) - self.won(move)

    def sweeps(self, table, card, plays_ahead):
        last = self.plays_left == plays_ahead + 1
        takes = naive.captures(self.rules, table, card)
        return any(naive.is_scopa(self.rules, table, card, take, last) for take in takes)

    def check(self):
        named = [fact for fact in self.decision.facts if isinstance(fact, facts.PassedScopa)]
        card, take = parsed(self.decision.played)
        made = naive.is_scopa(self.rules, self.table, card, take, self.plays_left == 1)
        assert len(named) == (not made and any(self.sweeps(self.table, c, 0) for c in self.hand))
        for fact in self.decision.facts:
            match fact:
                case facts.PassedScopa(sweep):
                    assert self.sweeps(self.table, parsed(sweep)[0], 0)
                case facts.Winnings():
                    self.check_winnings(fact)
                case facts.Opening():
                    self.check_opening(fact)
                case facts.Setup(move=move, capture=capture):
                    card, take = parsed(capture)
                    assert card in self.hand - {parsed(move)[0]}
                    assert take in naive.captures(self.rules, self.left(move), card)
                case facts.FollowUp():
                    self.check_follow_up(fact)
                case facts.Bait(award="scope"):
                    self.check_bait(fact)
                case facts.Ending():
                    self.check_ending(fact)
            if isinstance(fact, (facts.Winnings, facts.Opening, facts.Setup)):
                assert self.by_award is None or self.by_award[fact.award] > 0

    def check_winnings(self, fact):
        assert set(names(fact.by_played)) <= self.won(self.decision.played)
        assert set(names(fact.by_best)) <= self.won(self.decision.best)
        if fact.award != "scope":
            assert (fact.by_played.bit_count() > fact.by_best.bit_count()) == self.rules.lowest_wins

    def check_opening(self, fact):
        left, takers = self.left(fact.move), set(names(fact.takers))
        assert (fact.move == self.decision.best) == self.rules.lowest_wins
        if fact.award == "scope":
            assert takers == {card for card in self.unseen if self.sweeps(left, card, 1)}
        else:
            exposed = set(names(fact.exposed))
            for card in takers & self.unseen:
                most = max(len(take & exposed) for take in naive.captures(self.rules, left, card))
                assert most >= fact.at_once or not exposed
        assert fact.chance > fact.other_chance
        size = self.rules.cards_in_hand(self.view.play_index + 1)
        assert fact.all_held == (size == len(self.unseen))
        if math.comb(len(self.unseen), size) < 3000:
            hands = list(combinations(self.unseen, size))
            holding = sum(not takers.isdisjoint(hand) for hand in hands)
            assert fact.chance == pytest.approx(holding / len(hands))

    def check_follow_up(self, fact):
        left, take = self.left(fact.move), set(names(fact.take))
        reply = next(card for card in self.unseen if naive.value(card) == fact.reply)
        assert take in naive.captures(self.rules, left, reply)
        for card in names(fact.takers):
            assert card in (self.hand if fact.follower == "mover" else self.unseen)
            assert naive.captures(self.rules, left - take, card)
            assert fact.award != "scope" or self.sweeps(left - take, card, 2)

    def check_bait(self, fact):
        left = self.left(fact.move)
        for laid in names(fact.laid):
            assert not naive.captures(self.rules, left, laid)
            table = (left | {laid}) - naive.won_by(self.rules, left, laid, set())
            assert any(self.sweeps(table, card, 2) for card in names(fact.takers))

    def check_ending(self, fact):
        """Each line is legal, and scores as the explanation says."""
        after_best, after_played = self.margins(fact.after_best), self.margins(fact.after_played)
        losses = [after_best[part] - after_played[part] for part in ("cards", "coins", "scope")]
        lost = sum(after_best.values()) - sum(after_played.values())
        assert (self.by_award is None) == (lost <= 0)
        if self.by_award:
            assert losses == [self.by_award[part] for part in ("cards", "coins", "scope")]
        # Lines that are played to win the game need not give the best margins.
        assert lost == self.decision.loss or self.decision.by_chance

    def margins(self, line):
        rules, side, table, taker = self.rules, self.view.seat, self.table, self.view.last_taker
        hands = {side: set(self.hand), 1 - side: set(self.unseen)}
        piles, scope = [set(names(pile)) for pile in self.view.piles], [0, 0]
        for number, move in enumerate(line):
            mover, (card, take) = (side + number) % 2, parsed(move)
            assert (card, take) in naive.moves(rules, hands[mover], table)
            hands[mover].remove(card)
            scope[mover] += naive.is_scopa(rules, table, card, take, number == len(line) - 1)
            won = naive.won_by(rules, table, card, take)
            table, piles[mover] = (table | {card}) - won, piles[mover] | won
            taker = mover if won else taker
        assert not any(hands.values())
        piles[mover if rules.leftovers == "dealer" else taker] |= table
        score, sign = naive.score(rules, piles, scope), -1 if rules.lowest_wins else 1
        return {part: sign * (score[side][part] - score[1 - side][part]) for part in score[side]}


@pytest.mark.parametrize(("rules", "players"), RULE_SETS)
def test_what_is_said_is_true_under_any_rules(rules, players):
    events = simulated(rules, players, seed=3)
    rounds = replay(Record.of_events(events)).rounds[:3]
    plays = [play for played in rounds for play in classify_plays(played)]
    choices = [play for play in plays if isinstance(play, Choice)]
    assert choices
    for choice in choices:
        decision = explained(grade_choice(QUICK, choice))
        assert (decision.facts is None) == (decision.grade == "good")
        if decision.facts:
            Checker(choice.view, decision).check()
            assert stored_facts.unpacked(stored_facts.packed(decision.facts)) == decision.facts
            assert "unseen" not in decision.explanation


def test_the_last_play_of_a_round_is_exact_at_any_table():
    """Either capture is the last, and so brings in the same cards."""
    rest = " ".join(names(DECK & ~cards("5B 5C 5S 9D")))
    view = position("5B", "5C 5S 9D", "", rest, rules="scientifico", players=4, seat=3)
    decision = judged(view, "5Bx5C")
    assert (decision.exact, decision.loss, decision.loss_se) == (True, 0, 0)
    assert [move.loss for move in decision.alternatives] == [0, 0]


def test_an_ace_that_takes_all_is_wasted_on_a_table_that_another_card_sweeps():
    hand, rules = "1S 2C 3D 4B 5B 6C 7S 8D 9B 10C", "scientifico,ace_takes_all=true"
    decision = judged(position(hand, "4S", rules=rules, players=4, seat=1), "1Sx4S")
    assert (decision.best, decision.reason) == ("4Bx4S", "spent-card")
    assert "4Bx4S keeps 1S, an ace that can take a whole table later." in decision.explanation
