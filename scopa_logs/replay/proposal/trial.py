"""Reading a sample under some flags, and asking the referee what it makes of that."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from scopa_logs.notation.formats.base import Sample
from scopa_logs.notation.input.fields import heading_of
from scopa_logs.notation.input.options import Flags, ReadOptions
from scopa_logs.replay.problems import BROKEN
from scopa_logs.replay.referee import replay
from scopa_logs.support.errors import ScopaError

# A sample is read up to so many plays.
MOST_PLAYS = 1000


@dataclass(frozen=True)
class Proposal:
    # Both are by field.
    columns: Mapping[str, str] = field(default_factory=dict)
    constants: Mapping[str, str] = field(default_factory=dict)
    card_numbers: str | None = None
    rules: str | None = None

    def with_column(self, name: str, path: str) -> "Proposal":
        return replace(self, columns={**self.columns, name: path})

    def flags(self) -> Flags:
        """A path that is the field's usual one needs none."""
        columns = {name: path for name, path in self.columns.items() if not _is_usual(name, path)}
        return ReadOptions.of(
            columns=columns,
            constants=self.constants,
            card_numbers=self.card_numbers,
            rules=self.rules,
        ).flags


def _is_usual(name: str, path: str) -> bool:
    heading = heading_of(path, ())
    return heading is not None and heading.field == name and "." not in path


class TrialResult(NamedTuple):
    games: int = 0
    broken: int = 0
    finished: int = 0
    errors: int = 0
    plays: int = 0
    legal_plays: int = 0

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.legal_plays, -self.errors, self.finished


class Trials(NamedTuple):
    sample: Sample
    # What the user has given already. A proposal is added to it.
    given: ReadOptions

    def verdict(self, proposal: Proposal, most_plays: int = MOST_PLAYS) -> TrialResult:
        try:
            options = self.given.with_flags(proposal.flags())
        except ScopaError:
            # A key may be so named that no flag can give it.
            return TrialResult()
        games = list(map(replay, self.sample.records(options, most_plays)))
        return TrialResult(
            games=len(games),
            broken=sum(game.status == BROKEN for game in games),
            finished=sum(game.finished for game in games),
            errors=sum(len(game.errors) for game in games),
            plays=sum(len(game.record.plays()) for game in games),
            legal_plays=sum(game.legal_plays for game in games),
        )
