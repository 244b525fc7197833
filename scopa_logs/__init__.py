"""Referee, archive and coach for recorded games of Scopa. `__all__` is the public API."""

import importlib
import typing

__version__ = "0.3.0"
__all__ = [
    "Archive",
    "Game",
    "Loaded",
    "Move",
    "Position",
    "Problem",
    "RankedMove",
    "Round",
    "Rules",
    "ScopaError",
    "Score",
    "Verdict",
    "legal_moves",
    "open_archive",
    "rank_moves",
    "read",
    "replay_events",
    "score_piles",
    "simulate",
    "validate",
    "write",
]

# A type checker sees only the imports, and so refuses a misspelt name. At run time each name is
# imported on first use, so that the command line starts quickly.
if typing.TYPE_CHECKING:
    from scopa_logs.api.archive import Archive, Loaded, open_archive
    from scopa_logs.api.cards import Move
    from scopa_logs.api.games import Game, Round
    from scopa_logs.api.play import RankedMove, rank_moves, simulate
    from scopa_logs.api.positions import Position, legal_moves
    from scopa_logs.api.records import (
        Problem,
        ScopaError,
        Verdict,
        read,
        replay_events,
        validate,
        write,
    )
    from scopa_logs.api.rules import Rules, Score, score_piles
else:
    _NAMES_BY_MODULE = {
        "archive": ("Archive", "Loaded", "open_archive"),
        "cards": ("Move",),
        "games": ("Game", "Round"),
        "play": ("RankedMove", "rank_moves", "simulate"),
        "positions": ("Position", "legal_moves"),
        "records": (
            "Problem",
            "ScopaError",
            "Verdict",
            "read",
            "replay_events",
            "validate",
            "write",
        ),
        "rules": ("Rules", "Score", "score_piles"),
    }

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                return getattr(importlib.import_module(f"scopa_logs.api.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
