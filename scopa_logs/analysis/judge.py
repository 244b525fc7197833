"""Valuing the moves of a seat's view. It is handed nothing else, so it has no hindsight."""

import threading
from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from scopa_logs.analysis.kernel.compiled import run
from scopa_logs.analysis.kernel.encoding import (
    encode_move,
    encode_rules,
    encode_view,
    usual_policies,
)
from scopa_logs.analysis.kernel.jit import Floats, Ints, Records
from scopa_logs.analysis.kernel.nets.players import MODEL_COUNT, net_players, nets_can_play
from scopa_logs.analysis.kernel.nets.search import net_search
from scopa_logs.analysis.kernel.scoring import Goal
from scopa_logs.analysis.kernel.state import NO_MOVE
from scopa_logs.analysis.kernel.task import OUTCOME, RESULT, Task, new_workspace
from scopa_logs.analysis.kernel.weighted.policy import POLICY_COUNT
from scopa_logs.analysis.kernel.weighted.search import MINIMAX_MODEL, MINIMAX_MODEL_PLAYS, search
from scopa_logs.analysis.scale import Budget, Effort
from scopa_logs.analysis.verdicts import Judgement, MoveValue
from scopa_logs.game.awards import CATEGORIES
from scopa_logs.game.cards import Move
from scopa_logs.game.view import View

# With this, the chance of winning is that of winning in this very round.
_NO_LATER_CHANCE = np.zeros((1, 1))
# About what a point is worth near the end of a game.
_CHANCE_PER_POINT = 0.1
_RESULT_FIELDS = [name for name in MoveValue._fields if name in (RESULT.names or ())]


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.workspace = new_workspace()


_per_thread = _PerThread()


class Judge(NamedTuple):
    effort: Effort
    seed: int = 0
    # For comparisons: these weights in every game, and no reading of the others' plays.
    policies: Records | None = None
    reads_plays: bool = True

    def value(self, view: View, moves: list[Move], played: Move | None = None) -> Judgement:
        """Value `moves`, the view's legal ones. A `played` move gets a closer look."""
        goal = Goal(to_win=False, totals=_ints(view.totals), later_chances=_NO_LATER_CHANCE)
        return self._search(view, moves, played, goal)

    def win_chances(self, view: View, moves: list[Move], later_chances: Floats) -> Judgement:
        """As `value`, but each value is the chance of winning the game.

        `later_chances` are those of a game that goes on after this round, as in `Goal`.
        """
        later_chances = np.array(later_chances, dtype=np.float64, order="C")
        goal = Goal(to_win=True, totals=_ints(view.totals), later_chances=later_chances)
        return self._search(view, moves, None, goal)

    def _search(self, view: View, moves: list[Move], played: Move | None, goal: Goal) -> Judgement:
        by_nets = self.policies is None and nets_can_play(view.rules)
        budget = self.effort.nets if by_nets else self.effort.weights
        root, recent_moves = encode_view(view), _moves_of_this_deal(view)
        task = Task(
            rules=encode_rules(view.rules),
            root=root,
            goal=goal,
            recent_moves=_ints(recent_moves if self.reads_plays else []),
            moves=_ints([encode_move(move) for move in moves]),
            played=NO_MOVE if played is None else moves.index(played),
            budget=_for_chances(budget) if goal.to_win else budget,
            model_count=MODEL_COUNT if by_nets else self._weighted_model_count(view),
        )
        workspace = _per_thread.workspace
        workspace.rng[0] = _position_seed(self.seed, root, recent_moves)
        outcomes = np.empty((len(moves), max(budget.race_deals, budget.confirm_deals)), OUTCOME)
        results = np.zeros(len(moves), dtype=RESULT)
        if by_nets:
            conclusion = run(
                net_search, task, net_players(view.rules), workspace, outcomes, results
            )
        else:
            policies = usual_policies(view.rules) if self.policies is None else self.policies
            conclusion = run(search, task, policies, workspace, outcomes, results)

        values = _move_values(moves, results)
        best = values.pop(conclusion.best)
        values.sort(key=lambda value: value.loss)
        return Judgement(
            moves=[best, *values],
            exact=bool(conclusion.exact),
            playouts=sum(results["playouts"].tolist()),
        )

    def _weighted_model_count(self, view: View) -> int:
        """The two policies, and near the end of a two-player round the model that uses minimax."""
        plays_left = view.rules.plays_per_round - view.play_index
        is_near_end = plays_left <= min(self.effort.weights.solve_within, MINIMAX_MODEL_PLAYS)
        if view.rules.players == 2 and is_near_end and self.policies is None:
            return MINIMAX_MODEL + 1
        return POLICY_COUNT


def _ints(numbers: Sequence[int]) -> Ints:
    return np.array(numbers, dtype=np.int64)


def _for_chances(budget: Budget) -> Budget:
    """The budget for valuing by the chance of winning. Hunches are off, since they are points."""
    return budget._replace(indifference=budget.indifference * _CHANCE_PER_POINT, hunches=False)


def _moves_of_this_deal(view: View) -> list[int]:
    """Encoded, and latest first."""
    made = view.play_index % view.rules.plays_per_deal
    return [encode_move(play.move) for play in view.plays[::-1][:made]]


def _position_seed(seed: int, root: Ints, recent_moves: list[int]) -> int:
    """From the view alone, so that a grade depends neither on the thread nor on earlier work."""
    position = f"{seed}{root.tolist()}{recent_moves}"
    return int.from_bytes(blake2b(position.encode(), digest_size=4).digest())


def _move_values(moves: list[Move], results: Records) -> list[MoveValue]:
    # A whole column is read as quickly as one field of one record.
    columns = {name: results[name].tolist() for name in _RESULT_FIELDS}
    return [
        MoveValue(
            move=move,
            value=columns["value"][index],
            value_se=columns["value_se"][index],
            loss=columns["loss"][index],
            loss_se=columns["loss_se"][index],
            wins=columns["wins"][index],
            wins_se=columns["wins_se"][index],
            last_capture=columns["last_capture"][index],
            parts=columns["parts"][index][: len(CATEGORIES)],
            extra_parts=columns["parts"][index][len(CATEGORIES) :],
            replies=columns["replies"][index],
        )
        for index, move in enumerate(moves)
    ]
