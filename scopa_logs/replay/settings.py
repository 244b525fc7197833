"""The rule settings under which one faulty game would be valid. `offers.py` weighs them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scopa_logs.game.options import OPTIONS, Decides, Setting
from scopa_logs.game.rules import PRESETS, Rules, format_spec
from scopa_logs.game.rules_spec import RulesError, rules_for
from scopa_logs.replay.game import Game
from scopa_logs.replay.referee import replay
from scopa_logs.support.messages import tr

_PRESET = "preset"
# One error may go by chance, and an illegal play counts as two faults.
_CLEARLY_FEWER = 3


class Candidate(NamedTuple):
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


def settings_that_clear(game: Game) -> list[Candidate]:
    """The narrowest first."""
    suspects = game.errors[0].traits.suspects
    if not suspects or game.record.has_faults:
        return []
    found: list[Candidate] = []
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
        rules = Candidate(game.rules.label, _PRESET, preset).applied_to(game.rules)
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


def _is_needless(candidate: Candidate, found: Sequence[Candidate]) -> bool:
    """An odd number fits by mere luck, where one that tables use has been found."""
    option = OPTIONS.get(candidate.option)
    if option is None or not option.usual or candidate.setting in option.likely_settings:
        return False
    return any(other.option == candidate.option for other in found)


def _candidates(game: Game, suspects: Decides) -> Iterator[Candidate]:
    label = game.rules.label
    for name, option in OPTIONS.items():
        switch = option.needs if option.needs and not game.rules.setting(option.needs) else None
        if OPTIONS[switch or name].decides & suspects:
            for setting in (*option.likely_settings, *_numbers_in_record(game, name)):
                yield Candidate(label, name, setting, switch)
    for preset in PRESETS:
        yield Candidate(label, _PRESET, preset)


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
