"""Hints as a frame, for programs."""

from collections.abc import Sequence

import polars as pl

from scopa_logs.analysis.hints.advice import Hint
from scopa_logs.reports.words.observations import observations_text
from scopa_logs.support.language import in_english

_WORDS = pl.List(pl.String)
_COLUMNS = pl.Schema(
    {
        "game_id": pl.String(),
        "player": pl.String(),
        "card": pl.String(),
        "take": _WORDS,
        "value": pl.Float64(),
        "se": pl.Float64(),
        "exact": pl.Boolean(),
        "loss": pl.Float64(),
        "loss_se": pl.Float64(),
        "win_chance": pl.Float64(),
        "win_chance_se": pl.Float64(),
        "win_chance_loss": pl.Float64(),
        "win_chance_loss_se": pl.Float64(),
        "reasons": _WORDS,
        "explanation": pl.String(),
        "sampled": _WORDS,
    }
)


def hints_frame(hints: Sequence[Hint]) -> pl.DataFrame:
    with in_english():
        return pl.DataFrame([_exported(hint) for hint in hints], schema=_COLUMNS)


def _exported(hint: Hint) -> dict[str, object]:
    fields = hint._asdict() | {
        "win_chance": hint.chance.value if hint.chance else None,
        "win_chance_se": hint.chance.se if hint.chance else None,
        "win_chance_loss": hint.chance.loss if hint.chance else None,
        "win_chance_loss_se": hint.chance.loss_se if hint.chance else None,
        "reasons": [seen.code.value for seen in hint.observations],
        "explanation": observations_text(hint.observations),
        "sampled": [gap.value for gap in hint.gaps],
    }
    return {column: fields[column] for column in _COLUMNS}
