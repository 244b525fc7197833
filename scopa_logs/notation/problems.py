"""What cannot be read.

A reader raises `Unreadable`. Where only one event is affected, it catches that and puts a `Fault`
in the event's place. So the rest is still read, and the referee meets all problems in order.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from scopa_logs.game.codes import Code
from scopa_logs.notation import limits
from scopa_logs.support.messages import suggestion, tr
from scopa_logs.support.text import quoted

# The key that an error blames if a file's columns or keys are not understood. Flags may mend that.
UNKNOWN_COLUMNS_KEY = "layout"


@dataclass(frozen=True)
class Fault:
    """Stands in a record for an event that could not be read."""

    code: Code
    message: str
    hint: str | None = None
    # The key that is to blame, if one is.
    key: str | None = None
    # The type that the event was meant to have, and its keys, as far as they could be made out.
    event_type: str | None = None
    fields: Mapping[str, object] = field(default_factory=dict)


class Unreadable(Exception):
    """An event, or a whole file, that cannot be read."""

    def __init__(
        self, code: Code, message: str, hint: str | None = None, key: str | None = None
    ) -> None:
        # Passing them all on lets it be pickled, for the way back from a worker.
        super().__init__(code, message, hint, key)
        self.code = code
        self.message = message
        self.hint = hint
        self.key = key

    def as_fault(
        self, event_type: str | None = None, fields: Mapping[str, object] | None = None
    ) -> Fault:
        return Fault(self.code, self.message, self.hint, self.key, event_type, fields or {})


class NotARecord(Unreadable):
    """A file that holds no record of any kind. In a folder it is passed over."""


def game_too_long() -> Unreadable:
    message = tr("a game of over {limit:,} events", limit=limits.EVENTS_IN_GAME)
    return Unreadable(Code.TOO_LARGE, message)


def unknown_player(name: str, players: Sequence[str], key: str | None = None) -> Unreadable:
    message = tr("{name} is not in this game", name=quoted(name))
    return Unreadable(Code.UNKNOWN_PLAYER, message, suggestion(name, players), key)
