"""Valuing moves by playouts, where the other hands are not known.

A *race* plays the moves out on one run of sampled deals. It compares each with the *standard*, deal
by deal, which cancels most of the luck of the cards. The standard is the move that was played, or
else the nets' favourite. A move drops out only once it is clearly worse than that, so the played
move and all that may be better are measured on the very same deals. The deals take turns between
the *models*: the search's ideas of how the table plays.

`search.py` does the playing, batch by batch, and this module says what to play and draws the
conclusions. A move is named here by its index in `task.moves`, which is also that in `results`.
`outcomes` has an entry for each measure, move and deal.
"""

import math
from typing import NamedTuple

from scopa_logs.analysis.kernel.bits import VALUE_COUNT, value_at
from scopa_logs.analysis.kernel.jit import Floats, Record, Records, inlined, jit
from scopa_logs.analysis.kernel.nets.players import MODEL_COUNT
from scopa_logs.analysis.kernel.scoring import PART_COUNT, add_margin_parts
from scopa_logs.analysis.kernel.state import (
    LAST_TAKER,
    NO_MOVE,
    SEAT,
    card_index_of,
    side_of,
    take_of,
)
from scopa_logs.analysis.kernel.task import CHANCE, MARGIN, MEASURE_COUNT, Task, Workspace
from scopa_logs.analysis.scale import BLUNDER, INACCURACY, MISTAKE


class _Trust(NamedTuple):
    """How far the nets' hunches are believed."""

    # The error of a hunch is so much, and such a share of it.
    least_error: float
    error_share: float
    # Playouts contradict a hunch that is this many of their standard errors away.
    contradiction: float


_TRUST_WITH_STOCK = _Trust(least_error=0.14, error_share=0.25, contradiction=4.0)
# With long hands strong players differ, so it takes more to fault a move that the nets would make.
_TRUST_IN_ONE_DEAL = _Trust(least_error=0.08, error_share=0.6, contradiction=10.0)
# The nets play for points, so their hunches say so many times less of the chance of winning.
_HUNCH_DOUBT_FOR_CHANCES = 2.5
# Of moves that are all far better than the played one, it matters less which is the very best.
_INDIFFERENCE_SHARE = 0.3
# A few deals may agree by luck. So a gap's spread is reckoned with so many more deals, on which it
# has its usual variance.
_IMAGINED_DEALS = 4
_USUAL_VARIANCE = 4.0
# With fewer deals, the models' disagreement cannot be told from chance.
_DEALS_TO_COMPARE_MODELS = 48


class Mean(NamedTuple):
    mean: float
    # The standard error of the mean.
    error: float


@jit
def tally(task: Task, workspace: Workspace, reply: int, result: Record) -> None:
    """Add the playout that has just ended to a move's `result`."""
    side = side_of(task.rules, task.root[SEAT])
    result["deals"] += 1
    add_margin_parts(task.rules, workspace.points, side, result["parts"])
    if workspace.state[LAST_TAKER] == side:
        result["last_capture"] += 1
    if take_of(reply):
        result["replies"][value_at(card_index_of(reply)) - 1] += 1


@inlined
def _estimate(total: float, squares: float, samples: int) -> Mean:
    """From the sum of the samples, and the sum of their squares."""
    mean = total / samples
    variance = max(squares / samples - mean * mean, 0.0)
    return Mean(mean, math.sqrt(variance / (samples - 1)))


@inlined
def _mean_of(outcomes: Floats, deals: int) -> Mean:
    total = squares = 0.0
    for deal in range(deals):
        total += outcomes[deal]
        squares += outcomes[deal] * outcomes[deal]
    return _estimate(total, squares, deals)


@inlined
def gap(better: Floats, worse: Floats, deals: range) -> Mean:
    """How far one move's outcomes are ahead of another's."""
    total = squares = 0.0
    for deal in deals:
        difference = better[deal] - worse[deal]
        total += difference
        squares += difference * difference
    return _estimate(total, squares, len(deals))


@inlined
def error_of_models(better: Floats, worse: Floats, deals: int, models: int) -> float:
    """What the models' disagreement adds to the error of a gap, beyond what chance accounts for."""
    overall = gap(better, worse, range(deals)).mean
    variance = 0.0
    for model in range(models):
        own = gap(better, worse, range(model, deals, models))
        variance += (own.mean - overall) ** 2 / (models - 1) - own.error**2 / models
    return math.sqrt(max(variance, 0.0) / models)


@inlined
def _with_imagined_deals(measured: Mean, deals: int) -> Mean:
    squares = measured.error**2 * deals * (deals - 1) + _IMAGINED_DEALS * _USUAL_VARIANCE
    return Mean(measured.mean, math.sqrt(squares / (deals - 1 + _IMAGINED_DEALS) / deals))


@inlined
def _trust(task: Task) -> _Trust:
    return _TRUST_IN_ONE_DEAL if task.rules.one_deal else _TRUST_WITH_STOCK


@inlined
def _hunch(task: Task, measure: int, better: Record, worse: Record) -> Mean:
    """The gap between two moves, as the nets expect it."""
    least, share, _ = _trust(task)
    variance = (least + share * better["hunch"]) ** 2 + (least + share * worse["hunch"]) ** 2
    doubt = _HUNCH_DOUBT_FOR_CHANCES if measure == CHANCE else 1.0
    return Mean(worse["hunch"] - better["hunch"], doubt * math.sqrt(variance))


@inlined
def blend(measured: Mean, hunch: Mean, contradiction: float) -> Mean:
    """Each counts by its precision. Now and then the nets are far out, and then they count less."""
    beyond_chance = (measured.mean - hunch.mean) ** 2 - (contradiction * measured.error) ** 2
    variance = max(hunch.error**2, beyond_chance)
    weight = variance / (variance + measured.error**2)
    mean = weight * measured.mean + (1 - weight) * hunch.mean
    return Mean(mean, math.sqrt(weight) * measured.error)


@jit
def _lead(
    task: Task, outcomes: Floats, results: Records, measure: int, move: int, other: int
) -> Mean:
    """How far `move` is ahead of `other`, on the deals that both have had."""
    deals = min(results[move]["deals"], results[other]["deals"])
    if deals == 0:
        return _hunch(task, measure, results[move], results[other])
    measured = gap(outcomes[measure, move], outcomes[measure, other], range(deals))
    # If no deal shows a difference in the game's result, what the nets think of points is moot.
    is_decided = measure == CHANCE and measured.mean == 0 and measured.error == 0
    if move == other or is_decided:
        return measured
    weighed = _with_imagined_deals(measured, deals)
    if task.budget.hunches:
        hunch = _hunch(task, measure, results[move], results[other])
        weighed = blend(weighed, hunch, _trust(task).contradiction)
    is_accusation = other == task.played and weighed.mean > measured.mean
    if is_accusation and not task.budget.trusts_hunches:
        return Mean(measured.mean, weighed.error)
    return weighed


@inlined
def _leader(task: Task, outcomes: Floats, results: Records, measure: int, standard: int) -> int:
    leader, greatest_lead = standard, 0.0
    for move in range(len(results)):
        lead = _lead(task, outcomes, results, measure, move, standard).mean
        if lead > greatest_lead:
            leader, greatest_lead = move, lead
    return leader


@inlined
def _deciding_measure(task: Task) -> int:
    return CHANCE if task.goal.to_win else MARGIN


@inlined
def standard_of(task: Task, results: Records) -> int:
    if task.played != NO_MOVE:
        return task.played
    favourite = 0
    for move in range(len(results)):
        if results[move]["hunch"] < results[favourite]["hunch"]:
            favourite = move
    return favourite


@jit
def drop_losers(task: Task, outcomes: Floats, results: Records, standard: int) -> float:
    """Drop the moves that are clearly worse than the standard.

    Returns the most by which any other move may be better than it.
    """
    measure, most_ahead = _deciding_measure(task), -math.inf
    for move in range(len(results)):
        if move != standard and not results[move]["dropped"]:
            lead = _lead(task, outcomes, results, measure, move, standard)
            at_most = lead.mean + task.budget.standard_errors * lead.error
            results[move]["dropped"] = at_most < 0
            most_ahead = max(most_ahead, at_most)
    return most_ahead


@inlined
def deals_wanted(task: Task, outcomes: Floats, results: Records, standard: int) -> int:
    """After a batch: how many deals the moves that are still in the race must have in all."""
    budget, deals = task.budget, int(results[standard]["deals"])
    if deals >= budget.most_deals:
        return deals
    most_ahead = drop_losers(task, outcomes, results, standard)
    if task.played != NO_MOVE and most_ahead < INACCURACY:
        return deals
    if _is_settled(task, outcomes, results, _deciding_measure(task), standard):
        return deals
    return min(deals + max(deals // 3, MODEL_COUNT), budget.most_deals)


@inlined
def _is_settled(
    task: Task, outcomes: Floats, results: Records, measure: int, standard: int
) -> bool:
    """Whether the played move's grade is clear, and no move may be much better than the leader."""
    standard_errors, indifference = task.budget.standard_errors, task.budget.indifference
    leader = _leader(task, outcomes, results, measure, standard)
    if task.played != NO_MOVE:
        cost = _lead(task, outcomes, results, measure, leader, standard)
        to_nearest_grade = min(
            cost.mean - INACCURACY, abs(cost.mean - MISTAKE), abs(cost.mean - BLUNDER)
        )
        if to_nearest_grade <= standard_errors * cost.error or cost.mean <= 2 * cost.error:
            return False
        indifference = max(indifference, _INDIFFERENCE_SHARE * cost.mean)
    for move in range(len(results)):
        if move != leader and not results[move]["dropped"]:
            lead = _lead(task, outcomes, results, measure, move, leader)
            if lead.mean + standard_errors * lead.error > indifference:
                return False
    return True


@inlined
def conclude(task: Task, outcomes: Floats, results: Records, standard: int) -> None:
    """Complete `results`. Every value is the standard's, plus the move's lead over that."""
    deals = results[standard]["deals"]
    for measure in range(MEASURE_COUNT):
        level = _mean_of(outcomes[measure, standard], deals)
        leader = _leader(task, outcomes, results, measure, standard)
        for move in range(len(results)):
            result = results[move]
            lead = _lead(task, outcomes, results, measure, move, standard)
            result["value"][measure] = level.mean + lead.mean
            result["value_se"][measure] = level.error
            result["loss_se"][measure] = _lead(task, outcomes, results, measure, leader, move).error
        if task.played != NO_MOVE and results[leader]["deals"] >= _DEALS_TO_COMPARE_MODELS:
            better, played = outcomes[measure, leader], outcomes[measure, standard]
            disagreement = error_of_models(better, played, results[leader]["deals"], MODEL_COUNT)
            error = results[standard]["loss_se"][measure]
            results[standard]["loss_se"][measure] = math.sqrt(error**2 + disagreement**2)
    for move in range(len(results)):
        if results[move]["deals"]:
            _turn_tallies_into_means(results[move])


@inlined
def _turn_tallies_into_means(result: Record) -> None:
    result["last_capture"] /= result["deals"]
    for part in range(PART_COUNT):
        result["parts"][part] /= result["deals"]
    for index in range(VALUE_COUNT):
        result["replies"][index] /= result["deals"]
