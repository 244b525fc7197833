"""Which of the settings that clear a game are worth offering, given all the games of a run.

A house rule holds for every game at its table. So a setting that clears one game, but puts a fault
into another under the same rules, fits by chance. Finding that out takes a second reading.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from scopa_logs.game.codes import Code
from scopa_logs.notation.input.notes import Notes
from scopa_logs.notation.input.parts import Part, batches
from scopa_logs.notation.problems import Unreadable
from scopa_logs.replay.game import Game
from scopa_logs.replay.problems import Problem
from scopa_logs.replay.referee import replay
from scopa_logs.replay.settings import Candidate, clears, is_left_open
from scopa_logs.support.messages import or_list, tr, tr_plural
from scopa_logs.support.parallel import Mapper, garbage_collection_paused


@dataclass
class Evidence:
    """What some games say of the candidates."""

    games: int = 0
    # How many faulty games each makes valid.
    cleared: Counter[Candidate] = field(default_factory=Counter)
    # Those that spoil a game.
    refuted: set[Candidate] = field(default_factory=set)
    # By the label of their rules: the games whose first error is a wrong score.
    miscounted: Counter[str] = field(default_factory=Counter)

    @classmethod
    def of_one_game(cls, candidates: Iterable[Candidate]) -> "Evidence":
        return cls(games=1, cleared=Counter(candidates))

    def best_of(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        """Those of one game that stand, less any that a setting no broader outdoes."""
        standing = list(filter(self._supports, candidates))
        return [one for one in standing if not any(self._outdoes(other, one) for other in standing)]

    def _outdoes(self, one: Candidate, other: Candidate) -> bool:
        if one.option == other.switch:
            # The second option is named only if it adds something.
            return self.cleared[one] >= self.cleared[other]
        return one.breadth <= other.breadth and self.cleared[one] > self.cleared[other]

    def _supports(self, candidate: Candidate) -> bool:
        least = 2 if self._may_fit_one_game_by_chance(candidate) else 1
        return candidate not in self.refuted and self.cleared[candidate] >= least

    def _may_fit_one_game_by_chance(self, candidate: Candidate) -> bool:
        # Between two sides, any winner who is named wrongly fits this one.
        if candidate.option == "lowest_wins":
            return True
        # Of several miscounts, one is apt to match some way of scoring.
        return candidate.is_of_scoring and self.miscounted[candidate.rules] > 1


def weigh(candidates: Collection[Candidate], parts: Iterable[Part], mapper: Mapper) -> Evidence:
    """Try the candidates on every game. The reading stops once all are refuted."""
    evidence = Evidence()

    def work() -> Iterator[tuple[list[Part], set[Candidate]]]:
        for batch in batches(parts):
            standing = set(candidates) - evidence.refuted
            if not standing:
                return
            yield batch, standing

    for of_batch in mapper(_weigh_batch, work()):
        evidence.games += of_batch.games
        evidence.cleared += of_batch.cleared
        evidence.refuted |= of_batch.refuted
        evidence.miscounted += of_batch.miscounted
    return evidence


def _weigh_batch(work: tuple[list[Part], set[Candidate]]) -> Evidence:
    parts, candidates = work
    by_rules: dict[str, list[Candidate]] = {}
    for candidate in candidates:
        by_rules.setdefault(candidate.rules, []).append(candidate)
    evidence = Evidence()
    for part in parts:
        # The first reading has reported it.
        with garbage_collection_paused(), suppress(Unreadable):
            for found in part.records():
                if not isinstance(found, Notes):
                    game = replay(found)
                    _weigh_game(game, by_rules.get(game.rules.label, []), evidence)
    return evidence


def _weigh_game(game: Game, candidates: Sequence[Candidate], evidence: Evidence) -> None:
    evidence.games += 1
    if game.errors and game.errors[0].code == Code.WRONG_SCORE:
        evidence.miscounted[game.rules.label] += 1
    for candidate in candidates:
        rules = candidate.applied_to(game.rules)
        if rules is None or candidate in evidence.refuted:
            continue
        trial = replay(game.record, rules)
        if game.errors and clears(trial, game):
            evidence.cleared[candidate] += 1
        elif _spoils(trial, game):
            evidence.refuted.add(candidate)


def _spoils(trial: Game, game: Game) -> bool:
    if not game.errors:
        return bool(trial.errors) or is_left_open(trial, game)
    # A game that has a fault of its own is spoilt only if more of its rounds then have one.
    return len(_faulty_rounds(trial)) > len(_faulty_rounds(game))


def _faulty_rounds(game: Game) -> set[int | None]:
    return {error.round for error in game.errors}


def offer(problems: Sequence[Problem], candidates: Sequence[Candidate], evidence: Evidence) -> None:
    """Name those of a game's candidates that the evidence supports, in its first error's hint."""
    supported = evidence.best_of(candidates)
    if not supported:
        return
    error = next(problem for problem in problems if problem.is_error)
    error.settings = [candidate.label for candidate in supported]
    error.setting = error.settings[0]
    settings = or_list([_with_count(candidate, evidence) for candidate in supported])
    if error.has_correction:
        error.hint = tr(
            "{correction}; or the game is valid with {setting}",
            correction=error.hint,
            setting=settings,
        )
    else:
        error.hint = tr("valid with {setting}", setting=settings)


def _with_count(candidate: Candidate, evidence: Evidence) -> str:
    if evidence.games == 1:
        return candidate.label
    return tr_plural(
        "{setting} (clears {count:,} game)",
        "{setting} (clears {count:,} games)",
        evidence.cleared[candidate],
        setting=candidate.label,
    )
