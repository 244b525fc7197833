"""The rule settings that would make a faulty game valid, and which the other games bear out."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.game.options import OPTIONS, Decides, Setting
from scopa_logs.game.rules import PRESETS, Rules, format_spec
from scopa_logs.notation.input.notes import Notes
from scopa_logs.notation.input.parts import Part, batches
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.rules_text import rules_for
from scopa_logs.notation.rules_words import RulesError
from scopa_logs.replay.game import Game
from scopa_logs.replay.problems import Problem
from scopa_logs.replay.referee import replay
from scopa_logs.support.messages import or_list, tr, tr_plural
from scopa_logs.support.parallel import Mapper, garbage_collection_paused

_PRESET = "preset"
# One error may go by chance, and an illegal play counts as two faults.
_CLEARLY_FEWER = 3


class CandidateSetting(NamedTuple):
    """One change to some rules."""

    # The label of those rules.
    rules: str
    # An option, or `preset`.
    option: str
    setting: Setting
    # A switch that the option needs, and that is turned on with it.
    switch: str | None = None

    @property
    def changes(self) -> dict[str, Setting]:
        change = {self.option: self.setting}
        return {self.switch: True, **change} if self.switch else change

    @property
    def label(self) -> str:
        if self.option == _PRESET:
            return tr("the {preset} preset", preset=self.setting)
        return format_spec(self.changes)

    @property
    def breadth(self) -> int:
        """0 for one option, 1 for one that merely allows more, and 2 for a preset."""
        if self.option == _PRESET:
            return 2
        return 1 if self.setting in OPTIONS[self.option].lenient else 0

    @property
    def is_of_scoring(self) -> bool:
        """Whether it may change a round's points."""
        if self.option == _PRESET:
            return True
        return bool(OPTIONS[self.option].decides & (Decides.POINTS | Decides.SCOPE))

    def applied_to(self, rules: Rules) -> Rules | None:
        """None if that cannot be played."""
        try:
            return rules_for(rules.as_mapping | self.changes, rules.players)
        except RulesError:
            return None


def settings_that_clear(game: Game) -> list[CandidateSetting]:
    """The narrowest first."""
    suspects = game.errors[0].traits.suspects
    if not suspects or game.record.has_faults:
        return []
    found: list[CandidateSetting] = []
    tried = {game.rules.canonical_key}
    for candidate in _candidates(game, suspects):
        rules = candidate.applied_to(game.rules)
        if rules is None or rules.canonical_key in tried or _is_needless(candidate, found):
            continue
        tried.add(rules.canonical_key)
        if clears(replay(game.record, rules, stop_at_error=True), game):
            found.append(candidate)
    return sorted(found, key=lambda candidate: candidate.breadth)


def nearest_preset(game: Game) -> tuple[str, int] | None:
    """The preset under which the game has clearly the fewest faults, and the errors then left."""
    best, most = None, _faults(game) - _CLEARLY_FEWER
    if most <= 0:
        return None
    for preset in PRESETS:
        rules = CandidateSetting(game.rules.label, _PRESET, preset).applied_to(game.rules)
        trial = replay(game.record, rules) if rules else game
        if trial.errors and _faults(trial) <= most:
            best, most = (preset, len(trial.errors)), _faults(trial) - 1
    return best


def _faults(game: Game) -> int:
    """One impossible round is one error, and so the plays that it hides count too."""
    return len(game.errors) + len(game.record.plays()) - game.legal_plays


def clears(trial: Game, game: Game) -> bool:
    """Whether a game's replay under other rules shows it to be valid."""
    # Rules under which a result is merely believed explain nothing.
    return not (trial.errors or trial.winner_is_on_trust or is_left_open(trial, game))


def is_left_open(trial: Game, game: Game) -> bool:
    return game.finished and not trial.finished


def _is_needless(candidate: CandidateSetting, found: Sequence[CandidateSetting]) -> bool:
    """An odd number fits by mere luck, where one that tables use has been found."""
    option = OPTIONS.get(candidate.option)
    if option is None or not option.usual or candidate.setting in option.likely_settings:
        return False
    return any(other.option == candidate.option for other in found)


def _candidates(game: Game, suspects: Decides) -> Iterator[CandidateSetting]:
    label = game.rules.label
    for name, option in OPTIONS.items():
        switch = option.needs if option.needs and not game.rules.setting(option.needs) else None
        if OPTIONS[switch or name].decides & suspects:
            for setting in (*option.likely_settings, *_numbers_in_record(game, name)):
                yield CandidateSetting(label, name, setting, switch)
    for preset in PRESETS:
        yield CandidateSetting(label, _PRESET, preset)


def _numbers_in_record(game: Game, option: str) -> list[int]:
    """For the options that a record shows in so many words."""
    if option == "rounds":
        return [len(game.rounds)]
    if option == "target":
        scores = [played.points for played in game.rounds if played.points]
        # A shorter game is better explained by `rounds` than by an odd target.
        return [max(map(sum, zip(*scores, strict=True)))] if len(scores) > 2 else []
    sizes = []
    for event in game.events:
        if option == "hand_size" and event["type"] == "deal":
            sizes += [len(hand) for hand in event["hands"].values()]
        elif option == "table_size" and event["type"] == "round" and "table" in event:
            sizes.append(len(event["table"]))
    return sizes[:1]


# Which of the settings that clear a game are worth offering, given all the games of a run.
#
# A house rule holds for every game at its table. So a setting that clears one game, but puts a
# fault into another under the same rules, fits by chance. Finding that out takes a second reading.


@dataclass
class Evidence:
    """What some games say of the candidates."""

    games: int = 0
    # How many faulty games each makes valid.
    cleared: Counter[CandidateSetting] = field(default_factory=Counter)
    # How many games each brings to an end, which were valid but unfinished.
    finished: Counter[CandidateSetting] = field(default_factory=Counter)
    # Those that spoil a game.
    refuted: set[CandidateSetting] = field(default_factory=set)
    # By the label of their rules: the games whose first error is a wrong score.
    miscounted: Counter[str] = field(default_factory=Counter)

    @classmethod
    def of_one_game(cls, candidates: Iterable[CandidateSetting]) -> "Evidence":
        return cls(games=1, cleared=Counter(candidates))

    def best_of(self, candidates: Iterable[CandidateSetting]) -> list[CandidateSetting]:
        """Those of one game that stand, less any that a setting no broader outdoes."""
        standing = list(filter(self._supports, candidates))
        return [one for one in standing if not any(self._outdoes(other, one) for other in standing)]

    def _outdoes(self, one: CandidateSetting, other: CandidateSetting) -> bool:
        if one.option == other.switch:
            # The second option is named only if it adds something.
            return self.cleared[one] >= self.cleared[other]
        if self.cleared[one] == self.cleared[other] and self.finished[one] != self.finished[other]:
            return self.finished[one] > self.finished[other]
        return one.breadth <= other.breadth and self.cleared[one] > self.cleared[other]

    def _supports(self, candidate: CandidateSetting) -> bool:
        least = 2 if self._may_fit_one_game_by_chance(candidate) else 1
        return candidate not in self.refuted and self.cleared[candidate] >= least

    def _may_fit_one_game_by_chance(self, candidate: CandidateSetting) -> bool:
        # Between two sides, any winner who is named wrongly fits this one.
        if candidate.option == "lowest_wins":
            return True
        # Of several miscounts, one is apt to match some way of scoring.
        return candidate.is_of_scoring and self.miscounted[candidate.rules] > 1


def weigh(
    candidates: Collection[CandidateSetting], parts: Iterable[Part], mapper: Mapper
) -> Evidence:
    """Try the candidates on every game. The reading stops once all are refuted."""
    evidence = Evidence()

    def work() -> Iterator[tuple[list[Part], set[CandidateSetting]]]:
        for batch in batches(parts):
            standing = set(candidates) - evidence.refuted
            if not standing:
                return
            yield batch, standing

    for of_batch in mapper(_weigh_batch, work()):
        evidence.games += of_batch.games
        evidence.cleared += of_batch.cleared
        evidence.finished += of_batch.finished
        evidence.refuted |= of_batch.refuted
        evidence.miscounted += of_batch.miscounted
    return evidence


def _weigh_batch(work: tuple[list[Part], set[CandidateSetting]]) -> Evidence:
    parts, candidates = work
    by_rules: dict[str, list[CandidateSetting]] = {}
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


def _weigh_game(game: Game, candidates: Sequence[CandidateSetting], evidence: Evidence) -> None:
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
        elif trial.finished and not (game.finished or game.errors):
            evidence.finished[candidate] += 1


def _spoils(trial: Game, game: Game) -> bool:
    if not game.errors:
        return bool(trial.errors) or is_left_open(trial, game)
    # A game that has a fault of its own is spoilt only if more of its rounds then have one.
    return len(_faulty_rounds(trial)) > len(_faulty_rounds(game))


def _faulty_rounds(game: Game) -> set[int | None]:
    return {error.round for error in game.errors}


def offer(
    problems: Sequence[Problem], candidates: Sequence[CandidateSetting], evidence: Evidence
) -> None:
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


def _with_count(candidate: CandidateSetting, evidence: Evidence) -> str:
    if evidence.games == 1:
        return candidate.label
    return tr_plural(
        "{setting} (clears {count:,} game)",
        "{setting} (clears {count:,} games)",
        evidence.cleared[candidate],
        setting=candidate.label,
    )
