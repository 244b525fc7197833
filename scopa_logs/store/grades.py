"""Keeping grades: what is missing, storing them, and reading them back."""

from collections.abc import Sequence

import polars as pl

from scopa_logs.analysis.scale import EFFORTS, EVALUATOR
from scopa_logs.analysis.verdicts import CATEGORIES, Alternative, Decision
from scopa_logs.store import summaries
from scopa_logs.store.connection import Database

_PLAIN = Decision._fields[:-2]
_PARTS = [f"loss_{category}" for category in CATEGORIES]
_AT_LEAST = "evaluator >= $evaluator AND effort IN (SELECT unnest($efforts))"


def _as_good_as(effort: str) -> dict[str, object]:
    efforts = list(EFFORTS)
    return {"evaluator": EVALUATOR, "efforts": efforts[efforts.index(effort) :]}


def graded_games(database: Database, effort: str) -> set[int]:
    """The games that this evaluator has graded with at least this effort."""
    query = f"SELECT game_key FROM _analyses WHERE {_AT_LEAST}"
    return {key for (key,) in database.rows(query, _as_good_as(effort))}


def save(database: Database, graded: dict[int, list[Decision]], effort: str, seed: int) -> None:
    """Store whole games' grades, in place of any that they had."""
    decisions = [(key, one) for key, made in graded.items() for one in made]
    columns: dict[str, Sequence[object]] = {
        "game_key": [key for key, _ in decisions],
        **{name: [one[at] for _, one in decisions] for at, name in enumerate(_PLAIN)},
        **{name: [one.parts[at] for _, one in decisions] for at, name in enumerate(_PARTS)},
        "points_lost": [one.points_lost for _, one in decisions],
    }
    analyses = {"game_key": list(graded), "evaluator": EVALUATOR, "effort": effort, "seed": seed}
    with database.transaction():
        database.delete(["_analyses", "_decisions", *summaries.OF_GRADES], "game_key", list(graded))
        database.insert("_analyses", pl.DataFrame(analyses))
        if decisions:
            database.insert(
                "_decisions", pl.DataFrame(columns).with_columns(_alternatives(decisions))
            )
        summaries.add(database, summaries.OF_GRADES, list(graded))


def _alternatives(decisions: list[tuple[int, Decision]]) -> pl.Series:
    rows = [(at, *move) for at, (_, one) in enumerate(decisions) for move in one.alternatives]
    flat = pl.DataFrame(rows, ["at", *Alternative._fields], orient="row")
    nested = flat.group_by("at", maintain_order=True).agg(
        alternatives=pl.struct(Alternative._fields)
    )
    return nested["alternatives"]


def stored_decisions(database: Database, key: int) -> list[Decision]:
    query = f"""
        SELECT {", ".join(_PLAIN)}, [{", ".join(_PARTS)}], alternatives
        FROM _decisions WHERE game_key = ? ORDER BY round, ply
    """
    return [
        Decision._make([*columns, [Alternative(**move) for move in alternatives]])
        for *columns, alternatives in database.rows(query, [key])
    ]


def record_attempt(database: Database, key: int, decision: Decision, solved: bool) -> None:
    """Remember a drill's answer."""
    database.run(
        "INSERT INTO _drills VALUES (?, ?, ?, ?)", [key, decision.round, decision.ply, solved]
    )
