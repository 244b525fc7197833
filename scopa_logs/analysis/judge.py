"""Valuing the moves of a seat's view. It is handed nothing else, so it has no hindsight."""

import threading
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from scopa_logs.analysis.kernel import search as kernel
from scopa_logs.analysis.kernel.bits import Floats
from scopa_logs.analysis.kernel.compiled import compiled_search
from scopa_logs.analysis.kernel.encoding import new_desk, packed, policies_for, setup_for, state_of
from scopa_logs.analysis.scale import Budget
from scopa_logs.analysis.verdicts import Judgement, Valued
from scopa_logs.game.cards import Move
from scopa_logs.game.view import View

_thread = threading.local()


class Judge(NamedTuple):
    budget: Budget
    seed: int = 0
    # For comparisons: other playout weights, and no reading of the others' plays.
    policies: Floats | None = None
    reads_table: bool = True

    def value(self, view: View, moves: list[Move], played: Move | None = None) -> Judgement:
        """Value `moves`, the view's legal ones. A `played` move gets a closer look."""
        rules = view.rules
        if not hasattr(_thread, "desk"):
            _thread.desk = new_desk()
        state = state_of(view)
        this_deal = view.plays[len(view.plays) - len(view.plays) % rules.plays_per_deal :]
        recent = [packed(play.move) for play in reversed(this_deal)]
        seen = blake2b(f"{self.seed}{state.tolist()}{recent}".encode(), digest_size=4)
        _thread.desk.dice[0] = int.from_bytes(seen.digest())
        found = np.zeros((len(moves), kernel.COLUMNS))
        arguments = (
            setup_for(rules),
            policies_for(rules) if self.policies is None else self.policies,
            state,
            np.array(view.totals, dtype=np.int64),
            np.array(recent if self.reads_table else [], dtype=np.int64),
            np.array([packed(move) for move in moves], dtype=np.int64),
            moves.index(played) if played else -1,
            self.budget,
            _thread.desk,
            np.empty((len(moves), self.budget.race)),
            found,
        )
        best, exact = compiled_search(*arguments)(*arguments)
        valued = [
            Valued(
                move,
                row[kernel.VALUE],
                row[kernel.VALUE_SE],
                row[kernel.LOSS],
                row[kernel.LOSS_SE],
                row[kernel.WINS],
                row[kernel.WINS_SE],
                row[kernel.LAST],
                row[kernel.PARTS :],
            )
            for move, row in zip(moves, found.tolist(), strict=True)
        ]
        valued.sort(key=lambda one: (one.move != moves[best], one.loss))
        return Judgement(valued, bool(exact), int(found[:, kernel.PLAYOUTS].sum()))
