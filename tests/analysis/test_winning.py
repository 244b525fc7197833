"""Near the end of a game, grades follow the chance of winning it."""

from collections import Counter

import pytest

from scopa_logs.analysis.grading import Choice, classify_plays, grade_choice
from scopa_logs.analysis.hints.ranking import rank_view
from scopa_logs.analysis.judge import Judge
from scopa_logs.analysis.scale import EFFORTS, FLAGGED
from scopa_logs.game.captures import legal_moves
from scopa_logs.game.scoring import winners
from scopa_logs.game.view import round_of
from scopa_logs.notation.record import Record
from scopa_logs.replay.referee import replay
from tests.analysis.test_reasons import judged, position
from tests.games import simulated

STANDARD = Judge(EFFORTS["standard"])


def choices_in(events):
    rounds = replay(Record.of_events(events)).rounds
    plays = [play for played in rounds for play in classify_plays(played)]
    return [play for play in plays if isinstance(play, Choice)]


def result_with_best_play(view, moves, hands):
    """For the side of `view`, by the referee: 1 is a win, -1 a loss, and 0 a game that goes on."""
    state = round_of(view)
    for move in moves:
        state.push(move)
    if state.finished:
        count = state.points()
        totals = [total + points.total() for total, points in zip(view.totals, count, strict=True)]
        won = winners(view.rules, totals, 0, count, state.final_piles())
        return (view.seat in won) - (1 - view.seat in won)
    hand = hands[state.seat] & ~sum(move.card for move in moves)
    replies = legal_moves(view.rules, hand, state.table)
    choose = max if state.seat == view.seat else min
    return choose(result_with_best_play(view, [*moves, reply], hands) for reply in replies)


@pytest.mark.parametrize("rules", ["target=4", "target=4,tie=count-order", "target=4,win_by=2"])
def test_in_a_last_deal_the_grade_is_that_of_the_games_result(rules):
    seen = Counter()
    for seed in range(40):
        for choice in choices_in(simulated(rules, seed=seed)):
            view = choice.view
            if view.play_index < 30:
                continue
            hands = {view.seat: view.hand, 1 - view.seat: view.unseen}
            results = {move: result_with_best_play(view, [move], hands) for move in choice.moves}
            best, played = max(results.values()), results[choice.played]
            decision = grade_choice(STANDARD, choice)
            seen[best, played, decision.loss > 0] += 1
            assert (decision.win_chance == 1, decision.win_chance == 0) == (played > 0, played < 0)
            if played < best:
                assert decision.grade in FLAGGED
                assert decision.grade == "blunder" or (best, played) != (1, -1)
            elif played != 0:
                assert (decision.grade, decision.points_lost) == ("good", 0)
    # Margin was lost in a game that was won anyway, and in one that was lost; a win was let slip.
    assert seen[1, 1, True] and seen[-1, -1, True] and seen[1, 0, True]


def test_a_grade_does_not_contradict_the_hint():
    late = [choice for choice in choices_in(simulated(seed=5)) if choice.aim.to_win]
    grades = set()
    for choice in late:
        grade = grade_choice(STANDARD, choice).grade
        hints = rank_view(choice.view, "standard", seed=1)
        chance = next(hint.chance for hint in hints if hint.move == str(choice.played))
        grades.add(grade)
        if grade in FLAGGED:
            assert chance.loss + 2 * chance.loss_se >= 0.01
        if grade == "good":
            assert chance.loss - 2 * chance.loss_se <= 0.05
    assert {"good", "mistake"} <= grades


def test_every_move_has_a_chance_and_only_an_exact_one_is_certain():
    quick = Judge(EFFORTS["quick"])
    decisions = [grade_choice(quick, choice) for choice in choices_in(simulated(seed=2))]
    assert not decisions[0].by_chance and decisions[-1].by_chance
    for decision in decisions:
        assert 0 < decision.win_chance < 1 or decision.exact
        assert decision.win_chance + decision.win_chance_loss == pytest.approx(
            max(move.win_chance for move in decision.alternatives)
        )


def test_a_game_of_one_round_goes_by_its_margin():
    choice = choices_in(simulated("rounds=1"))[-1]
    decision = grade_choice(STANDARD, choice)
    assert (decision.by_chance, decision.win_chance, decision.cost) == (False, None, decision.loss)
    assert rank_view(choice.view, "standard", 0, round_number=1)[0].chance is None


def test_at_a_level_score_a_missed_scopa_costs_about_the_same_on_either_scale():
    view = position("10S 9C 8B", "1C 2S 3B 4C")
    early, late = (
        judged(view._replace(totals=totals), "9Cx2S+3B+4C") for totals in [(0, 0), (8, 8)]
    )
    assert late.by_chance
    assert late.cost == pytest.approx(early.cost, rel=0.3)


@pytest.mark.parametrize("totals", [(0, 0), (8, 7)])
def test_a_sweep_with_the_coin_is_not_flagged_beside_the_same_sweep_without_it(totals):
    """No other eight is left, so the one that is kept will have to be laid down."""
    piles = "8B 2C 3S 4D 4C 6D 10B 9C 9B 7C", "1C 2D 2S 5C 5S 6S 7S 9S 10C 4S 3C 6B"
    view = position("7D 8D 8C", "8S", *piles, totals=totals)
    assert judged(view, "8Dx8S").grade == "good"
