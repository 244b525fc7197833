"""Referee, archive and coach for recorded games of Scopa. `__all__` is the public API."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from scopa_logs.api.archive import Archive, Loaded, open_archive
    from scopa_logs.api.records import (
        Game,
        Move,
        Problem,
        ScopaError,
        Verdict,
        legal_moves,
        read,
        replay_events,
        validate,
        write,
    )

__version__ = "0.1.0"
__all__ = [
    "Archive",
    "Game",
    "Loaded",
    "Move",
    "Problem",
    "ScopaError",
    "Verdict",
    "legal_moves",
    "open_archive",
    "read",
    "replay_events",
    "validate",
    "write",
]


def __getattr__(name: str) -> Any:
    """Import on first use, so that the command line starts quickly."""
    from importlib import import_module

    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = "archive" if name in ("Archive", "Loaded", "open_archive") else "records"
    return getattr(import_module(f"scopa_logs.api.{module}"), name)
