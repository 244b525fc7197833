"""Valuing the moves of a seat's view. It is handed nothing else, so it has no hindsight."""

import math
import threading
from collections.abc import Sequence
from hashlib import blake2b
from itertools import chain
from typing import NamedTuple

import numpy as np

from scopa_logs.analysis.kernel.compiled import run
from scopa_logs.analysis.kernel.encoding import (
    encode_move,
    encode_recent_moves,
    encode_rules,
    encode_view,
)
from scopa_logs.analysis.kernel.jit import Ints, Records
from scopa_logs.analysis.kernel.nets.players import players_for
from scopa_logs.analysis.kernel.scoring import Goal
from scopa_logs.analysis.kernel.search import search
from scopa_logs.analysis.kernel.state import HANDS, NO_MOVE, PILES, SCOPE
from scopa_logs.analysis.kernel.task import (
    CHANCE,
    MARGIN,
    MEASURE_COUNT,
    RESULT,
    Task,
    new_workspace,
)
from scopa_logs.analysis.later_rounds import Prospects, is_near_the_end, prospects
from scopa_logs.analysis.scale import INACCURACY, Effort
from scopa_logs.analysis.verdicts import Estimate, Judgement, MoveValue
from scopa_logs.game.awards import CATEGORIES
from scopa_logs.game.cards import Move
from scopa_logs.game.view import View

# The kernel always works a chance out. With these it means nothing, and is left unread.
_NO_PROSPECTS = Prospects(chances=np.zeros((1, 1)), offset=0, point_worth=1.0)
# Chances that agree to so many decimals differ only by the rounding of sums.
CHANCE_DECIMALS = 9
# To win on every deal that was tried is not to be sure of winning.
_LEAST_DOUBT = 0.001
# A player would call a smaller chance none.
_SLIGHTEST_CHANCE = 0.01
# A seed leaves out the empty seats beyond these, so that room for more seats changes no grade.
_SEATS_IN_SEED = 4


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.workspace = new_workspace()


_per_thread = _PerThread()


class Aim(NamedTuple):
    """What the mover plays for. By default that is the round's margin, with no game around it."""

    prospects: Prospects | None = None
    # Whether the chance of winning the game ranks the moves.
    to_win: bool = False


FOR_MARGIN = Aim()


def aim_of(view: View, round_number: int | None) -> Aim:
    """The one choice of measure, for hints, grades and the bot alike."""
    later = prospects(view.rules, view.totals, round_number)
    return Aim(later, to_win=is_near_the_end(view, round_number))


class Judge(NamedTuple):
    effort: Effort
    seed: int = 0

    def value(
        self, view: View, moves: list[Move], played: Move | None = None, aim: Aim = FOR_MARGIN
    ) -> Judgement:
        """Value the view's legal `moves`, until the best one or the grade of `played` is clear."""
        rules, later = encode_rules(view.rules), aim.prospects or _NO_PROSPECTS
        budget = self.effort.one_deal if rules.one_deal else self.effort.with_stock
        root, recent_moves = encode_view(view), encode_recent_moves(view)
        task = Task(
            rules=rules,
            root=root,
            goal=Goal(aim.to_win, _ints(view.totals), *later),
            recent_moves=recent_moves,
            moves=_ints([encode_move(move) for move in moves]),
            played=NO_MOVE if played is None else moves.index(played),
            budget=budget,
        )
        workspace = _per_thread.workspace
        workspace.rng[0] = _position_seed(self.seed, view.rules.players, root, recent_moves)
        outcomes = np.empty((MEASURE_COUNT, len(moves), budget.most_deals))
        results = np.zeros(len(moves), dtype=RESULT)
        exact = run(search, task, players_for(view.rules), workspace, outcomes, results)

        values = _move_values(moves, results, aim, exact)
        if exact and aim.to_win:
            values = [_with_certainty_counted(value) for value in values]
        # Of moves that cost the same, the played one comes first, and then the margin decides.
        values.sort(key=lambda value: (value.cost, value.move != played, value.loss))
        return Judgement(values, bool(exact))


def _ints(numbers: Sequence[int]) -> Ints:
    return np.array(numbers, dtype=np.int64)


def _position_seed(seed: int, players: int, root: Ints, recent_moves: Ints) -> int:
    """From the view alone, so that a grade depends neither on the thread nor on earlier work."""
    state, seats = root.tolist(), max(players, _SEATS_IN_SEED)
    by_seat = (state[start : start + seats] for start in (HANDS, PILES, SCOPE))
    position = f"{seed}{list(chain(state[:HANDS], *by_seat))}{recent_moves.tolist()}"
    return int.from_bytes(blake2b(position.encode(), digest_size=4).digest())


def _move_values(moves: list[Move], results: Records, aim: Aim, exact: bool) -> list[MoveValue]:
    # A whole column is read as quickly as one field of one record.
    values, errors = results["value"].tolist(), results["value_se"].tolist()
    loss_errors, deals = results["loss_se"].tolist(), results["deals"].tolist()
    parts, replies = results["parts"].tolist(), results["replies"].tolist()
    last_captures = results["last_capture"].tolist()

    worth = (aim.prospects or _NO_PROSPECTS).point_worth
    doubt = 0.0 if exact else _LEAST_DOUBT
    chances = [round(value[CHANCE] * worth, CHANCE_DECIMALS) for value in values]
    chances = [min(max(chance, doubt), 1 - doubt) for chance in chances]
    highest_value, highest_chance = max(value[MARGIN] for value in values), max(chances)
    valued = []
    for index, move in enumerate(moves):
        loss, loss_error = highest_value - values[index][MARGIN], loss_errors[index]
        chance = Estimate(
            value=chances[index],
            se=errors[index][CHANCE] * worth,
            loss=highest_chance - chances[index],
            loss_se=loss_error[CHANCE] * worth,
        )
        valued.append(
            MoveValue(
                move=move,
                value=values[index][MARGIN],
                value_se=errors[index][MARGIN],
                loss=loss,
                loss_se=loss_error[MARGIN],
                chance=chance if aim.prospects else None,
                cost=chance.loss / worth if aim.to_win else loss,
                cost_se=loss_error[CHANCE if aim.to_win else MARGIN],
                deals=deals[index],
                last_capture=last_captures[index],
                parts=parts[index][: len(CATEGORIES)],
                extra_parts=parts[index][len(CATEGORIES) :],
                replies=replies[index],
            )
        )
    return valued


def _with_certainty_counted(solved: MoveValue) -> MoveValue:
    """To give up a sure win, or the last chance, is never good, however little the odds change."""
    assert solved.chance
    after, lost = solved.chance.value, solved.chance.loss
    if lost >= _SLIGHTEST_CHANCE and (after == 0 or math.isclose(after + lost, 1)):
        return solved._replace(cost=max(solved.cost, INACCURACY))
    return solved
