"""What the referee reports."""

from dataclasses import dataclass, field

from scopa_logs.replay.codes import CODES, WARNING

VALID, IRREGULAR, BROKEN = "valid", "irregular", "broken"


@dataclass
class Problem:
    """An error or a warning, and where it was written. What does not apply is None."""

    file: str
    line: int | None
    code: str
    message: str
    cell: str | None = None
    game: str | None = None
    round: int | None = None
    ply: int | None = None
    player: str | None = None
    hint: str | None = None
    table: list[str] | None = None
    legal: list[str] | None = None
    # Other slips that this one explains, or that may explain it.
    notes: list[str] = field(default_factory=list)
    # The preset or option under which the game is valid, where there is one.
    setting: str | None = None

    @property
    def severity(self) -> str:
        return "warning" if CODES[self.code].kind == WARNING else "error"

    def as_note(self) -> str:
        return f"{self.cell or f'line {self.line}'}: {self.message} ({self.code})"

    def as_json(self) -> dict[str, object]:
        keys = ("file", "line", "cell", "game", "round", "ply", "code", "severity", "player")
        details = ("message", "hint", "table", "legal", "notes", "setting")
        return {key: getattr(self, key) for key in (*keys, *details)}
