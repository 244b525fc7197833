"""Referee, archive and coach for recorded games of Scopa. `__all__` is the public API."""

import importlib
import typing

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

# A type checker sees only the imports, and so refuses a misspelt name. At run time each name is
# imported on first use, so that the command line starts quickly.
if typing.TYPE_CHECKING:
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
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        needs_database = name in ("Archive", "Loaded", "open_archive")
        module = "scopa_logs.api.archive" if needs_database else "scopa_logs.api.records"
        return getattr(importlib.import_module(module), name)

    def __dir__() -> list[str]:
        return __all__
