"""Handing over a run's problems in order, each with the rule settings that the run bears out."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from scopa_logs.notation.input.parts import Part
from scopa_logs.replay.diagnosis.settings import CandidateSetting, Evidence, offer, weigh
from scopa_logs.replay.problems import Problem
from scopa_logs.replay.tally import Tally
from scopa_logs.support.parallel import Mapper


class _Held(NamedTuple):
    problems: Sequence[Problem]
    candidates: Sequence[CandidateSetting]


class Findings:
    """From the first game that a setting would clear, problems wait until the run is read."""

    def __init__(self, tally: Tally, on_problem: Callable[[Problem], None]) -> None:
        self._tally = tally
        self._on_problem = on_problem
        self._held: list[_Held] = []

    def add(self, problems: Sequence[Problem], candidates: Sequence[CandidateSetting] = ()) -> None:
        """Those of one game, or of one file."""
        if not candidates and not self._held:
            self._hand_over(problems)
        elif problems:
            self._held.append(_Held(problems, candidates))

    def finish(self, parts: Iterable[Part], mapper: Mapper) -> None:
        """`parts` is the whole run again, and is read only if there is a setting to weigh."""
        candidates = dict.fromkeys(one for held in self._held for one in held.candidates)
        if self._tally.games == 1:
            evidence = Evidence.of_one_game(list(candidates))
        else:
            evidence = weigh(candidates, parts, mapper) if candidates else Evidence()
        offered = (one for held in self._held for one in evidence.best_of(held.candidates))
        for candidate in dict.fromkeys(offered):
            self._tally.settings[candidate.label] += evidence.cleared[candidate]
        for held in self._held:
            offer(held.problems, held.candidates, evidence)
            self._hand_over(held.problems)

    def _hand_over(self, problems: Sequence[Problem]) -> None:
        for problem in problems:
            self._on_problem(problem)
