"""Keeping grades: what is missing, storing them, and reading them back.

>>> from scopa_logs.analysis.facts import PassedScopa
>>> packed([PassedScopa("7Sx7D")])
'[{"fact":"PassedScopa","sweep":"7Sx7D"}]'
>>> unpacked(_)
[PassedScopa(sweep='7Sx7D')]
"""

import json
from collections.abc import Mapping, Sequence
from typing import get_args

import polars as pl

from scopa_logs.analysis.facts import Fact
from scopa_logs.analysis.scale import EFFORTS, EVALUATOR
from scopa_logs.analysis.verdicts import Alternative, Decision
from scopa_logs.game.awards import CATEGORIES
from scopa_logs.store import tables
from scopa_logs.store.connection import Database

# The fields of a Decision that have a column of their own name, and hold a single value.
_SIMPLE_FIELDS = [
    name for name in Decision._fields if name not in ("parts", "alternatives", "facts")
]
# `Decision.parts` is spread over these.
_PART_COLUMNS = [f"loss_{category}" for category in CATEGORIES]
_KINDS = {kind.__name__: kind for kind in get_args(Fact)}


def games_with_plays(database: Database) -> set[int]:
    """The keys of the games that have something to grade."""
    return set(database.column("SELECT game_key FROM _games WHERE play_count > 0"))


def graded_games(database: Database, effort: str) -> set[int]:
    """The keys of the games that this evaluator has graded with at least this effort.

    The grades of a later evaluator count as better, whatever its effort.
    """
    query = """
        SELECT game_key FROM _analyses
        WHERE evaluator > $evaluator
            OR evaluator = $evaluator AND effort IN (SELECT unnest($efforts))
    """
    efforts = list(EFFORTS)
    at_least = efforts[efforts.index(effort) :]
    return set(database.column(query, {"evaluator": EVALUATOR, "efforts": at_least}))


def save(
    database: Database, decisions_by_game: Mapping[int, Sequence[Decision]], effort: str, seed: int
) -> list[int]:
    """Store whole games' grades, and return their keys. Grades that are no worse stay instead."""
    # Another analysis may have saved them since this one began.
    already_graded = graded_games(database, effort)
    to_save = {key: made for key, made in decisions_by_game.items() if key not in already_graded}
    keys = list(to_save)
    if not keys:
        return keys
    analyses = {"game_key": keys, "evaluator": EVALUATOR, "effort": effort, "seed": seed}
    with database.transaction():
        database.delete(["_analyses", "_decisions", *tables.OF_GRADES], "game_key", keys)
        database.insert("_analyses", pl.DataFrame(analyses))
        if any(to_save.values()):
            database.insert("_decisions", _decisions_frame(to_save))
        tables.add(database, tables.OF_GRADES, keys)
    return keys


def _decisions_frame(decisions_by_game: Mapping[int, Sequence[Decision]]) -> pl.DataFrame:
    keys: list[int] = []
    decisions: list[Decision] = []
    for key, of_game in decisions_by_game.items():
        keys += [key] * len(of_game)
        decisions += of_game
    columns: dict[str, Sequence[object]] = {"game_key": keys}
    for name in _SIMPLE_FIELDS:
        columns[name] = [getattr(decision, name) for decision in decisions]
    columns["facts"] = [packed(decision.facts) for decision in decisions]
    for category, name in enumerate(_PART_COLUMNS):
        columns[name] = [decision.parts[category] for decision in decisions]
    chances = {"win_chance": pl.Float64, "win_chance_loss": pl.Float64}
    frame = pl.DataFrame(columns, schema_overrides=chances)
    return frame.with_columns(_alternatives_column(decisions))


def _alternatives_column(decisions: Sequence[Decision]) -> pl.Series:
    """A list of structs for each decision. polars makes them far quicker from a flat frame."""
    rows = [
        (number, *move)
        for number, decision in enumerate(decisions)
        for move in decision.alternatives
    ]
    flat = pl.DataFrame(
        rows,
        schema=["decision", *Alternative._fields],
        # The first rows, from which polars would guess its type, may all lack a chance.
        schema_overrides={"win_chance": pl.Float64},
        orient="row",
    )
    by_decision = flat.group_by("decision", maintain_order=True)
    return by_decision.agg(alternatives=pl.struct(Alternative._fields))["alternatives"]


def stored_decisions(database: Database, key: int) -> list[Decision]:
    """A game's decisions, in order of play."""
    query = "SELECT * FROM _decisions WHERE game_key = ? ORDER BY round, ply"
    return [
        Decision(
            **{name: row[name] for name in _SIMPLE_FIELDS},
            parts=[row[name] for name in _PART_COLUMNS],
            alternatives=[Alternative(**move) for move in row["alternatives"]],
            facts=unpacked(row["facts"]),
        )
        for row in database.frame(query, [key]).iter_rows(named=True)
    ]


def record_attempt(database: Database, key: int, decision: Decision, solved: bool) -> None:
    """Remember a drill's answer."""
    database.run(
        "INSERT INTO _drills (game_key, round, ply, solved) VALUES (?, ?, ?, ?)",
        [key, decision.round, decision.ply, solved],
    )


# A decision's facts as the archive keeps them: a JSON list of objects, each naming its kind.


def packed(facts: list[Fact] | None) -> str | None:
    if facts is None:
        return None
    objects = [{"fact": type(fact).__name__, **fact._asdict()} for fact in facts]
    return json.dumps(objects, separators=(",", ":"))


def unpacked(text: str | None) -> list[Fact] | None:
    """None too for facts that only a later release knows. Its stored explanation then serves."""
    if text is None:
        return None
    try:
        return [_KINDS[fields.pop("fact")](**fields) for fields in json.loads(text)]
    except (KeyError, TypeError):
        return None
