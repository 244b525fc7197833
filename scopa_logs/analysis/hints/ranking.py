"""Ranking the moves of the player to move: in a game, or in a position that is remembered."""

import math
from collections.abc import Sequence
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from scopa_logs.analysis.hints.advice import Chance, Gap, Hint, NoHint
from scopa_logs.analysis.hints.later_rounds import is_near_the_end, later_chances, with_low_totals
from scopa_logs.analysis.hints.observations import observe
from scopa_logs.analysis.hints.recollection import Recollection
from scopa_logs.analysis.judge import Judge
from scopa_logs.analysis.scale import EFFORTS, MAX_CHOICES, Effort, effort_named
from scopa_logs.analysis.verdicts import Judgement, MoveValue
from scopa_logs.game.cards import Move, name, names
from scopa_logs.game.view import View
from scopa_logs.replay.game import Game
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr

# By effort: how many ways of filling in the piles are tried. Each gets a quick search, since
# they differ from one another by more than such a search errs.
_SAMPLED_VIEWS = {"quick": 48, "standard": 400, "deep": 3000}
# Without hunches, whose error would be the same in every view and so never average out.
_FOR_A_SAMPLED_VIEW = Effort(
    weights=EFFORTS["quick"].weights._replace(
        batch_deals=16, race_deals=64, standard_errors=1.5, hunches=False
    ),
    nets=EFFORTS["quick"].nets._replace(hunches=False),
)
# Chances that agree to so many decimals differ only by the rounding of sums.
_CHANCE_DECIMALS = 9


class Pooled(NamedTuple):
    """A move's mean value, and its loss against the best mean, each with its standard error."""

    move: Move
    value: float
    se: float
    loss: float
    loss_se: float
    exact: bool


def pool(judgements: Sequence[Judgement], is_sample: bool) -> list[Pooled]:
    """Best first. The positions are a random sample, or else all that there are, equally likely."""
    if len(judgements) == 1:
        (only,) = judgements
        return [
            Pooled(one.move, one.value, one.value_se, one.loss, one.loss_se, only.exact)
            for one in only.moves
        ]

    by_move: dict[Move, list[MoveValue]] = {}
    for judgement in judgements:
        for valued in judgement.moves:
            by_move.setdefault(valued.move, []).append(valued)
    ranked = sorted(by_move.values(), key=lambda values: -fmean(one.value for one in values))
    # Solved endings that agree leave nothing to chance, whichever of them is the real one.
    agree = all(one.value == values[0].value for values in ranked for one in values)
    exact = not is_sample and agree and all(judgement.exact for judgement in judgements)
    return [_pool_move(values, ranked[0], is_sample, exact) for values in ranked]


def _pool_move(
    values: Sequence[MoveValue], best: Sequence[MoveValue], is_sample: bool, exact: bool
) -> Pooled:
    # Position by position, which cancels what the piles are worth.
    pairs = list(zip(best, values, strict=True))
    losses = [better.value - one.value for better, one in pairs]
    if is_sample:
        # The spread between the positions includes the error of each search.
        se = _error_of_sample([one.value for one in values])
        loss_se = _error_of_sample(losses)
    else:
        se = _error_of_mean([one.value_se for one in values])
        errors = [math.hypot(better.loss_se, one.loss_se) for better, one in pairs]
        loss_se = 0.0 if values is best else _error_of_mean(errors)
    mean = fmean(one.value for one in values)
    return Pooled(values[0].move, mean, se, max(fmean(losses), 0.0), loss_se, exact)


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
    to_win = not by_margin and is_near_the_end(view, round_number)
    return _rank(view, [view], Judge(effort_named(effort), seed), (), to_win)


def rank_remembered(recollection: Recollection, effort: str, seed: int) -> list[Hint]:
    """The legal moves, best first, over the positions that fit the memory."""
    memory, known, gaps = recollection.memory, recollection.remembered_view, recollection.gaps
    knows_score = bool(memory.totals) or memory.rules.rounds == 1
    to_win = knows_score and is_near_the_end(known, memory.round_number)
    if Gap.PILES in gaps:
        # A search of a game in pairs costs several times as much.
        count = _SAMPLED_VIEWS[effort] // (2 if memory.rules.teams else 1)
        views = recollection.sample_views(count, Random(seed))
        judge = Judge(_FOR_A_SAMPLED_VIEW, seed)
    else:
        views = recollection.every_view()
        judge = Judge(effort_named(effort), seed)
    return _rank(known, views, judge, gaps, to_win)


def _rank(
    known: View, views: Sequence[View], judge: Judge, gaps: tuple[Gap, ...], to_win: bool
) -> list[Hint]:
    """The values come from `views`, and the observations only from what is `known`."""
    moves = _moves_to_rank(known)
    is_sample = Gap.PILES in gaps
    # A view may be drawn twice, and must not then repeat its playouts.
    searches = [(judge._replace(seed=judge.seed + n), view) for n, view in enumerate(views)]
    margins = pool([one.value(view, moves) for one, view in searches], is_sample)
    if not to_win:
        return [_hint(known, margin, gaps) for margin in margins]

    if judge.effort == EFFORTS["quick"]:
        # A few dozen wins and losses would say next to nothing of a chance.
        searches = [(one._replace(effort=EFFORTS["standard"]), view) for one, view in searches]
    later = later_chances(with_low_totals(known))
    judgements = [one.win_chances(with_low_totals(view), moves, later) for one, view in searches]
    chances = {chance.move: chance for chance in pool(judgements, is_sample)}
    # The sort is stable, so between equal chances the margin decides.
    margins.sort(key=lambda margin: -round(chances[margin.move].value, _CHANCE_DECIMALS))
    return [_with_chance(_hint(known, margin, gaps), chances[margin.move]) for margin in margins]


def _with_chance(hint: Hint, pooled: Pooled) -> Hint:
    # A move that the search dropped early is valued by its gap to the best, which may overshoot.
    value = min(max(round(pooled.value, _CHANCE_DECIMALS), 0.0), 1.0)
    chance = Chance(value, pooled.se, pooled.loss, pooled.loss_se)
    return hint._replace(chance=chance, exact=hint.exact and pooled.exact)


def _moves_to_rank(view: View) -> list[Move]:
    moves = view.legal_moves()
    if len(moves) > MAX_CHOICES:
        raise ScopaError(tr("the judge ranks at most {most} moves", most=MAX_CHOICES))
    return moves


def _hint(known: View, margin: Pooled, gaps: tuple[Gap, ...]) -> Hint:
    move = margin.move
    return Hint(
        game_id=None,
        player=None,
        move=str(move),
        card=name(move.card),
        take=names(move.take),
        value=margin.value,
        se=margin.se,
        exact=margin.exact,
        loss=margin.loss,
        loss_se=margin.loss_se,
        observations=observe(known, move, piles_are_whole=Gap.PILES not in gaps),
        gaps=gaps,
    )
