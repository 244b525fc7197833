"""Valuing moves by playouts, where the other hands are not known.

A *race* plays every move out on the same sampled deals, and drops those that cannot be best. A
*confirmation* then measures the played move against the winner. Both compare two moves deal by
deal, which cancels most of the luck of the cards. The deals take turns between the task's *models*:
its ideas of how the others play.

The searches do the playing, batch by batch, and this module says what to play and draws the
conclusions. A move is named here by its index in `task.moves`, which is also that in `results`.
`outcomes` has a row for each move, and a column for each deal.
"""

import math
from typing import NamedTuple

from scopa_logs.analysis.kernel.bits import VALUE_COUNT, value_at
from scopa_logs.analysis.kernel.jit import Ints, Record, Records, inlined, jit
from scopa_logs.analysis.kernel.scoring import (
    PART_COUNT,
    add_margin_parts,
    chance_of_winning,
    margin,
    wins_game,
)
from scopa_logs.analysis.kernel.state import (
    LAST_TAKER,
    NO_MOVE,
    SEAT,
    card_index_of,
    side_of,
    take_of,
)
from scopa_logs.analysis.kernel.task import Task, Workspace
from scopa_logs.analysis.scale import BLUNDER, INACCURACY, MISTAKE


@inlined
def outcome_value(task: Task, points: Ints) -> float:
    """The side's margin, or its chance of winning if that is the goal."""
    side = side_of(task.rules, task.root[SEAT])
    if task.goal.to_win:
        return chance_of_winning(task.rules, task.goal, points, side)
    return margin(task.rules, points, side)


@inlined
def outcome_wins(task: Task, points: Ints) -> bool:
    return wins_game(task.rules, points, task.goal.totals, side_of(task.rules, task.root[SEAT]))


@jit
def tally(task: Task, workspace: Workspace, result: Record) -> None:
    """Add the playout to the parts, last captures and replies of a move's `result`."""
    rules, side, reply = task.rules, side_of(task.rules, task.root[SEAT]), workspace.reply[0]
    add_margin_parts(rules, workspace.points, side, result["parts"])
    if workspace.state[LAST_TAKER] == side:
        result["last_capture"] += 1
    if take_of(reply):
        result["replies"][value_at(card_index_of(reply)) - 1] += 1


@inlined
def turn_tallies_into_means(result: Record, deals: int) -> None:
    result["wins"] /= deals
    result["last_capture"] /= deals
    for part in range(PART_COUNT):
        result["parts"][part] /= deals
    for index in range(VALUE_COUNT):
        result["replies"][index] /= deals


class Mean(NamedTuple):
    mean: float
    # The standard error of the mean.
    error: float


@inlined
def _estimate(total: float, squares: float, samples: int) -> Mean:
    """From the sum of the samples, and the sum of their squares."""
    mean = total / samples
    variance = max(squares / samples - mean * mean, 0.0)
    return Mean(mean, math.sqrt(variance / (samples - 1)))


@inlined
def mean_value(outcomes: Records, move: int, deals: int) -> Mean:
    total = squares = 0.0
    for deal in range(deals):
        value = outcomes[move, deal]["value"]
        total += value
        squares += value * value
    return _estimate(total, squares, deals)


@jit
def gap(outcomes: Records, better: int, worse: int, deals: int) -> Mean:
    """How far one move is ahead of another, over the first so many deals."""
    return _gap_over(outcomes, better, worse, range(deals))


@inlined
def _gap_over(outcomes: Records, better: int, worse: int, deals: range) -> Mean:
    total = squares = 0.0
    for deal in deals:
        difference = outcomes[better, deal]["value"] - outcomes[worse, deal]["value"]
        total += difference
        squares += difference * difference
    return _estimate(total, squares, len(deals))


@inlined
def error_of_models(outcomes: Records, better: int, worse: int, deals: int, models: int) -> float:
    """What the models' disagreement adds to the error of a gap, beyond what chance accounts for."""
    overall = gap(outcomes, better, worse, deals).mean
    variance = 0.0
    for model in range(models):
        own = _gap_over(outcomes, better, worse, range(model, deals, models))
        variance += (own.mean - overall) ** 2 / (models - 1) - own.error**2 / models
    return math.sqrt(max(variance, 0.0) / models)


@inlined
def wins_error(outcomes: Records, one: int, other: int, deals: int) -> float:
    """Of the difference in how often two moves win the game."""
    total = squares = 0.0
    for deal in range(deals):
        difference = int(outcomes[one, deal]["wins"]) - int(outcomes[other, deal]["wins"])
        total += difference
        squares += difference * difference
    return _estimate(total, squares, deals).error


@inlined
def with_hunch(measured: Mean, better: Record, worse: Record) -> Mean:
    """A gap between two moves, weighed against the hunches in their results, if there are any."""
    variance = better["hunch_se"] ** 2 + worse["hunch_se"] ** 2
    if variance == 0:
        return measured
    weight = variance / (variance + measured.error**2)
    mean = weight * measured.mean + (1 - weight) * (worse["hunch"] - better["hunch"])
    return Mean(mean, math.sqrt(weight) * measured.error)


class Batch(NamedTuple):
    """Deals on which to play out each move that has not dropped. An empty batch ends the search."""

    start: int
    stop: int
    # The best move so far.
    best: int
    confirming: bool


@jit
def first_batch(task: Task) -> Batch:
    return Batch(0, task.budget.batch_deals, 0, False)


@jit
def note_playout(
    task: Task, batch: Batch, workspace: Workspace, outcome: Record, result: Record
) -> None:
    """Write down the playout that has just ended."""
    outcome["value"] = outcome_value(task, workspace.points)
    result["playouts"] += 1
    if batch.confirming:
        outcome["wins"] = outcome_wins(task, workspace.points)
        result["wins"] += outcome["wins"]
        tally(task, workspace, result)


@jit
def next_batch(task: Task, batch: Batch, outcomes: Records, results: Records) -> Batch:
    """What to play after `batch`. When that is nothing, `results` are complete."""
    budget, played, deals = task.budget, task.played, batch.stop
    if batch.confirming:
        loss = gap(outcomes, batch.best, played, deals)
        if deals < budget.confirm_deals and not _grade_is_settled(task, loss, results, batch):
            stop = min(deals + budget.batch_deals, budget.confirm_deals)
            return Batch(deals, stop, batch.best, True)
        return Batch(0, 0, _write_confirmation(task, outcomes, results, batch.best, deals), True)

    best = _leader(outcomes, results, batch.best, deals)
    if _drop_losers(task, outcomes, results, best, deals) > 0 and deals < budget.race_deals:
        return Batch(deals, min(deals + deals // 2, budget.race_deals), best, False)
    _write_race(outcomes, results, best, deals)
    if played in (NO_MOVE, best):
        return Batch(0, 0, best, False)

    # The winner of a race is flattered by its luck, so the confirmation starts afresh.
    for move in range(len(results)):
        results[move]["dropped"] = move != best and move != played
    return Batch(0, budget.batch_deals, best, True)


@jit
def _behind(outcomes: Records, results: Records, best: int, move: int, deals: int) -> Mean:
    return with_hunch(gap(outcomes, best, move, deals), results[best], results[move])


@inlined
def _leader(outcomes: Records, results: Records, best: int, deals: int) -> int:
    for move in range(len(results)):
        if not results[move]["dropped"] and _behind(outcomes, results, best, move, deals).mean < 0:
            best = move
    return best


@inlined
def _drop_losers(task: Task, outcomes: Records, results: Records, best: int, deals: int) -> int:
    """Drop the moves that cannot beat `best` by enough to matter. Returns how many still might."""
    tolerance = task.budget.indifference
    if task.played != NO_MOVE and not results[task.played]["dropped"]:
        # While the played move is safely good, it matters little which is best.
        behind = _behind(outcomes, results, best, task.played, deals)
        tolerance = max(tolerance, 0.5 * (INACCURACY - behind.mean - behind.error))
    challengers = 0
    for move in range(len(results)):
        if move == best or results[move]["dropped"]:
            continue
        behind = _behind(outcomes, results, best, move, deals)
        if behind.mean + tolerance > task.budget.standard_errors * behind.error:
            results[move]["dropped"] = True
        else:
            challengers += 1
    return challengers


@inlined
def _write_race(outcomes: Records, results: Records, best: int, deals: int) -> None:
    value = mean_value(outcomes, best, deals)
    for move in range(len(results)):
        result = results[move]
        behind = _behind(outcomes, results, best, move, result["playouts"])
        result["loss"] = max(behind.mean, 0.0)
        result["loss_se"] = behind.error
        result["value"] = value.mean - result["loss"]
        result["value_se"] = math.sqrt(value.error**2 + behind.error**2)


@inlined
def _grade_is_settled(task: Task, loss: Mean, results: Records, batch: Batch) -> bool:
    if batch.stop < 2 * task.budget.batch_deals:
        return False
    # A hunch may help to clear a move, but never to accuse one.
    expected = with_hunch(loss, results[batch.best], results[task.played])
    doubt = task.budget.standard_errors * expected.error
    if loss.mean < INACCURACY and expected.mean + doubt < INACCURACY:
        return True
    to_nearest_boundary = min(
        abs(loss.mean - INACCURACY), abs(loss.mean - MISTAKE), abs(loss.mean - BLUNDER)
    )
    return to_nearest_boundary > task.budget.standard_errors * loss.error


@inlined
def _write_confirmation(
    task: Task, outcomes: Records, results: Records, best: int, deals: int
) -> int:
    """Returns the best move, which may be the played one after all."""
    played = task.played
    loss = gap(outcomes, best, played, deals)
    disagreement = error_of_models(outcomes, best, played, deals, task.model_count)
    error = math.sqrt(loss.error**2 + disagreement**2)
    results[played]["wins_se"] = wins_error(outcomes, best, played, deals)
    for move in (best, played):
        turn_tallies_into_means(results[move], deals)

    results[played]["value"] = results[best]["value"] - loss.mean
    results[played]["loss"] = loss.mean
    if loss.mean >= 0:
        results[played]["loss_se"] = error
        return best
    # Every loss is now measured from the played move.
    for move in range(len(results)):
        results[move]["loss"] -= loss.mean
    results[best]["loss_se"] = error
    results[played]["loss_se"] = 0.0
    return played
