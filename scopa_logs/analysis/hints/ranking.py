"""Ranking the moves of the player to move: in a game, or in a position that is remembered."""

import math
from collections.abc import Sequence
from random import Random
from statistics import fmean, stdev

from scopa_logs.analysis.hints.advice import Gap, Hint, NoHint
from scopa_logs.analysis.hints.observations import observe
from scopa_logs.analysis.hints.recollection import Recollection
from scopa_logs.analysis.judge import CHANCE_DECIMALS, FOR_MARGIN, Aim, Judge, aim_of
from scopa_logs.analysis.scale import EFFORTS, MAX_CHOICES, Budget, Effort, effort_named
from scopa_logs.analysis.verdicts import Estimate, MoveValue
from scopa_logs.game.cards import Move, name, names
from scopa_logs.game.view import View
from scopa_logs.replay.game import Game
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr

# By effort: how many ways of filling in the piles are tried. Each gets a quick search, since
# they differ from one another by more than such a search errs.
_SAMPLED_VIEWS = {"quick": 48, "standard": 400, "deep": 3000}
_DEALS_FOR_A_SAMPLED_VIEW = 24


def pool(by_move: Sequence[Sequence[Estimate]], is_sample: bool) -> list[Estimate]:
    """For each move, from its estimates in some positions: the mean, and its loss to the best mean.

    The positions are a random sample, or else all that there are, equally likely.
    """
    if len(by_move[0]) == 1:
        return [only for (only,) in by_move]
    best = max(by_move, key=lambda estimates: fmean(one.value for one in estimates))
    return [_pool_move(estimates, best, is_sample) for estimates in by_move]


def _pool_move(
    estimates: Sequence[Estimate], best: Sequence[Estimate], is_sample: bool
) -> Estimate:
    # Position by position, which cancels what the piles are worth.
    pairs = list(zip(best, estimates, strict=True))
    losses = [better.value - one.value for better, one in pairs]
    if is_sample:
        # The spread between the positions includes the error of each search.
        se = _error_of_sample([one.value for one in estimates])
        loss_se = _error_of_sample(losses)
    else:
        se = _error_of_mean([one.se for one in estimates])
        errors = [math.hypot(better.loss_se, one.loss_se) for better, one in pairs]
        loss_se = 0.0 if estimates is best else _error_of_mean(errors)
    return Estimate(fmean(one.value for one in estimates), se, max(fmean(losses), 0.0), loss_se)


def _error_of_sample(sample: Sequence[float]) -> float:
    return stdev(sample) / math.sqrt(len(sample))


def _error_of_mean(independent_errors: Sequence[float]) -> float:
    return math.hypot(*independent_errors) / len(independent_errors)


def obstacle(game: Game) -> NoHint | None:
    """Why an unfinished game can get no hint, or None if it can get one."""
    view = game.to_move()
    if view is None:
        return NoHint.NO_ROUND
    if not view.hand:
        return NoHint.UNKNOWN_HAND
    if len(view.legal_moves()) > MAX_CHOICES:
        return NoHint.TOO_MANY_MOVES
    return None


def rank_moves(game: Game, effort: str, seed: int) -> list[Hint]:
    """The legal moves, best first, in a game that has no `obstacle`."""
    view = game.to_move()
    assert view
    hints = rank_view(view, effort, seed, game.rounds[-1].number)
    return [hint._replace(game_id=game.id, player=game.players[view.seat]) for hint in hints]


def rank_view(
    view: View, effort: str, seed: int, round_number: int | None = None, by_margin: bool = False
) -> list[Hint]:
    """The legal moves, best first, where all that the seat could see is known.

    Near the end of a game they go by the chance of winning it, unless `by_margin`. In a game of a
    set number of rounds, only `round_number` can tell that the end is near.
    """
    aim = FOR_MARGIN if by_margin else aim_of(view, round_number)
    return _rank(view, [view], Judge(_on_every_deal(effort, aim), seed), (), aim)


def rank_remembered(recollection: Recollection, effort: str, seed: int) -> list[Hint]:
    """The legal moves, best first, over the positions that fit the memory."""
    memory, known, gaps = recollection.memory, recollection.remembered_view, recollection.gaps
    aim = aim_of(known, memory.round_number) if memory.totals else FOR_MARGIN
    if Gap.PILES in gaps:
        # A search of a game in pairs costs several times as much.
        count = _SAMPLED_VIEWS[effort] // (2 if memory.rules.teams else 1)
        views = recollection.sample_views(count, Random(seed))
        judge = Judge(_for_a_sampled_view(), seed)
    else:
        views = recollection.every_view()
        judge = Judge(_on_every_deal(effort, aim), seed)
    return _rank(known, views, judge, gaps, aim)


def _on_every_deal(effort: str, aim: Aim) -> Effort:
    """A hint shows all the moves together, so none may drop out."""
    if effort == "quick" and aim.to_win:
        # A few dozen wins and losses would say next to nothing of a chance.
        effort = "standard"
    budgets = effort_named(effort)
    return Effort(*(_without_drops(budget, budget.most_deals) for budget in budgets))


def _without_drops(budget: Budget, deals: int) -> Budget:
    return budget._replace(least_deals=deals, most_deals=deals, trusts_hunches=False)


def _for_a_sampled_view() -> Effort:
    """Without hunches, whose error would be the same in every view and so never average out."""
    budgets = (_without_drops(budget, _DEALS_FOR_A_SAMPLED_VIEW) for budget in EFFORTS["quick"])
    return Effort(*(budget._replace(hunches=False) for budget in budgets))


def _rank(
    known: View, views: Sequence[View], judge: Judge, gaps: tuple[Gap, ...], aim: Aim
) -> list[Hint]:
    """The values come from `views`, and the observations only from what is `known`."""
    moves, is_sample = _moves_to_rank(known), Gap.PILES in gaps
    by_move: dict[Move, list[MoveValue]] = {move: [] for move in moves}
    exact = not is_sample
    for number, view in enumerate(views):
        # A view may be drawn twice, and must not then repeat its playouts.
        judgement = judge._replace(seed=judge.seed + number).value(view, moves, aim=aim)
        exact = exact and judgement.exact
        for valued in judgement.moves:
            by_move[valued.move].append(valued)

    margins = [[one.margin for one in values] for values in by_move.values()]
    chances = [[one.chance for one in values if one.chance] for values in by_move.values()]
    # Solved endings that agree leave nothing to chance, whichever of them is the real one.
    exact = exact and _agree(margins) and (not aim.to_win or _agree(chances))
    hints = [
        _hint(known, move, margin, exact, gaps)
        for move, margin in zip(moves, pool(margins, is_sample), strict=True)
    ]
    if aim.to_win:
        pooled = zip(hints, pool(chances, is_sample), strict=True)
        hints = [hint._replace(chance=chance) for hint, chance in pooled]
    return sorted(hints, key=_chance_then_margin)


def _agree(by_move: Sequence[Sequence[Estimate]]) -> bool:
    return all(one.value == estimates[0].value for estimates in by_move for one in estimates)


def _chance_then_margin(hint: Hint) -> tuple[float, float]:
    return round(hint.chance.loss, CHANCE_DECIMALS) if hint.chance else 0.0, hint.loss


def _moves_to_rank(view: View) -> list[Move]:
    moves = view.legal_moves()
    if len(moves) > MAX_CHOICES:
        raise ScopaError(tr("the judge ranks at most {most} moves", most=MAX_CHOICES))
    return moves


def _hint(known: View, move: Move, margin: Estimate, exact: bool, gaps: tuple[Gap, ...]) -> Hint:
    return Hint(
        game_id=None,
        player=None,
        move=str(move),
        card=name(move.card),
        take=names(move.take),
        value=margin.value,
        se=margin.se,
        exact=exact,
        loss=margin.loss,
        loss_se=margin.loss_se,
        observations=observe(known, move, piles_are_whole=Gap.PILES not in gaps),
        gaps=gaps,
    )
