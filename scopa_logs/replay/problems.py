"""What the referee reports."""

from dataclasses import dataclass, field

from scopa_logs.game.codes import CODES, Kind, Traits
from scopa_logs.notation.record import Place
from scopa_logs.support.messages import Recipe, tr

# A game's status: without errors, with breaches of the rules, or impossible as recorded.
VALID, IRREGULAR, BROKEN = "valid", "irregular", "broken"
STATUSES = (VALID, IRREGULAR, BROKEN)


@dataclass
class Problem:
    """An error or a warning, and where it was written. What does not apply is None."""

    file: str
    line: int | None
    # The value of a `Code`. Users' programs get this class, so it is a plain string.
    code: str
    message: str
    cell: str | None = None
    game: str | None = None
    # Both count from 1. A ply is the number of a play in its round.
    round: int | None = None
    ply: int | None = None
    player: str | None = None
    hint: str | None = None
    table: list[str] | None = None
    legal: list[str] | None = None
    # Other slips that this one explains, or that may explain it.
    notes: list[str] = field(default_factory=list)
    # What would make the game valid, if anything: `last_scopa=true`, or `the boxed preset`.
    setting: str | None = None
    # All that would, the narrowest first.
    settings: list[str] = field(default_factory=list)
    # Whether the hint is a change to the record that has been tried, and works.
    has_correction: bool = False
    # Of a breach's message, which the archive stores in this form.
    recipe: Recipe = field(default=None, repr=False, compare=False)

    @property
    def traits(self) -> Traits:
        return CODES[self.code].traits

    @property
    def is_error(self) -> bool:
        return self.traits.kind is not Kind.WARNING

    @property
    def severity(self) -> str:
        return "error" if self.is_error else "warning"

    def as_note(self) -> str:
        """The problem in one line, for the notes of another."""
        place = Place(self.line or 0, self.cell)
        return tr("{place}: {message} ({code})", place=place, message=self.message, code=self.code)

    def absorb(self, other: "Problem") -> None:
        """Take another problem, and its notes, as notes."""
        self.notes += [other.as_note(), *other.notes]

    def as_json(self) -> dict[str, object]:
        return {key: getattr(self, key) for key in _JSON_KEYS}


_JSON_KEYS = (
    "file", "line", "cell", "game", "round", "ply", "code", "severity", "player", "message", "hint",
    "table", "legal", "notes", "setting", "settings",
)  # fmt: skip
