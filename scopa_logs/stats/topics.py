"""The tables of a `stats` topic, and the lists of games and positions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import polars as pl

from scopa_logs.stats.answers import Answer, ask, query
from scopa_logs.stats.questions import TOPICS, Question
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import and_list, or_list, suggestion
from scopa_logs.support.text import counted, fold, quoted

NO_GRADES = "No moves are graded yet. `scopa-logs analyze` adds points lost, grades and leaks."
NO_MATCH = "No game matches the filters."
_EVERY_ROW = 1 << 40


class Variant(NamedTuple):
    name: str
    games: int
    graded: int
    rule_sets: int


class Notes(NamedTuple):
    """What goes with a topic. On a screen, only `main_variant` gets the detailed tables."""

    always: list[str]
    for_screen: list[str]
    main_variant: str | None


class Drill(NamedTuple):
    key: int
    round: int
    ply: int
    solved: bool


def with_names(topic: str, filters: Filters, names: Sequence[str]) -> Filters:
    """The filters, with the two players that `versus` takes."""
    if topic != "versus":
        if names:
            raise ScopaError(f"only versus takes names: for one player's {topic}, use --player")
        return filters
    if len(set(map(fold, names))) != 2 or len(names) != 2:
        raise ScopaError("versus needs two different players, as in `stats versus Anna Bruno`")
    return replace(filters, player=names[0], opponent=names[1])


def tables_of(topic: str, by: str | None = None, table: str | None = None) -> dict[str, Question]:
    """The topic's tables that were asked for. A grouping alone picks the first that has it."""
    if topic not in TOPICS:
        raise ScopaError(f"unknown topic {quoted(topic)}; {suggestion(topic, TOPICS)}")
    tables = TOPICS[topic]
    if table:
        if table not in tables:
            raise ScopaError(f"{topic} has no table {quoted(table)}; {suggestion(table, tables)}")
        tables = {table: tables[table]}
    if by is None:
        return tables
    for name, question in tables.items():
        if by in question.groupings:
            return {name: question}
    groupings = dict.fromkeys(way for one in tables.values() for way in one.groupings)
    raise ScopaError(
        f"{table or topic} can be grouped by {or_list(list(groupings))}, not {quoted(by)}"
    )


def answer(
    database: Database, topic: str, question: Question, filters: Filters, by: str | None
) -> Answer:
    found = ask(database, question, filters, by)
    if topic != "versus":
        return found
    if found.keys == ["player"]:
        other_way = replace(filters, player=filters.opponent, opponent=filters.player)
        both = pl.concat([found.frame, ask(database, question, other_way, by).frame])
        found.frame = both.sort("variant", maintain_order=True)
    return found


def variants(database: Database, filters: Filters) -> list[Variant]:
    """The kinds of game among the chosen ones, the most played first."""
    sql = f"""
        SELECT variant, count(*) AS games, count(evaluator), count(DISTINCT rules)
        FROM _games LEFT JOIN _analyses USING (game_key)
        WHERE game_key IN (SELECT game_key {filters.seats})
        GROUP BY ALL ORDER BY sum(play_count) DESC, games DESC, variant
    """
    return list(map(Variant._make, database.rows(sql, filters.parameters)))


def players_in(database: Database, filters: Filters) -> list[str]:
    sql = f"SELECT DISTINCT player {filters.seats} ORDER BY 1"
    return [player for (player,) in database.rows(sql, filters.parameters)]


def notes_on(
    database: Database, topic: str, questions: dict[str, Question], filters: Filters, by: str | None
) -> Notes:
    kinds = variants(database, filters)
    if not kinds:
        return Notes([NO_MATCH], [NO_MATCH], None)
    always = []
    if topic not in ("players", "overview") and by != "rules":
        for kind in (kind for kind in kinds if kind.rule_sets > 1):
            always.append(
                f"{kind.name} pools {kind.rule_sets} sets of rules: --by rules parts them."
            )
    on_grades = topic == "mistakes" or any(one.needs_grades for one in questions.values())
    if on_grades and (note := grading_note(database, filters)):
        always.append(note)
    if len(kinds) == 1 or len(questions) == 1:
        return Notes(always, always, None)
    others = and_list([f"{kind.name} ({counted(kind.games, 'game')})" for kind in kinds[1:]])
    only = f"Kinds of game are kept apart. --preset, --player-count or --by also shows {others}."
    return Notes(always, [*always, only], kinds[0].name)


def screenful(
    database: Database,
    topic: str,
    question: Question,
    filters: Filters,
    by: str | None,
    notes: Notes,
) -> Answer:
    """`answer`, cut down so as not to bury the reader: details for one kind of game only."""
    if notes.main_variant and (question.by or question.keys):
        filters = replace(filters, variant=notes.main_variant)
    found = answer(database, topic, question, filters, by)
    if question.top and not filters.player:
        rank = pl.int_range(pl.len()).over("variant", found.keys[0])
        found.frame = found.frame.filter(rank < question.top)
    return found


def grading_note(database: Database, filters: Filters) -> str | None:
    """What to say when some or all of the chosen games lack grades."""
    sql = f"""
        SELECT count(*), count(evaluator) FROM _games LEFT JOIN _analyses USING (game_key)
        WHERE play_count > 0 AND game_key IN (SELECT game_key {filters.seats})
    """
    ((games, graded),) = database.rows(sql, filters.parameters)
    if graded == games:
        return None
    if graded:
        return f"{graded:,} of {counted(games, 'game')} are graded. `scopa-logs analyze` adds more."
    return NO_GRADES


def game_list(database: Database, filters: Filters, most: int | None = None) -> pl.DataFrame:
    """The latest `most` games, in order of play."""
    return query(database, "games", filters, parameters={"most": most or _EVERY_ROW})


def positions(database: Database, filters: Filters, most: int | None = None) -> pl.DataFrame:
    """The plays behind `stats mistakes`, the gravest first."""
    return query(database, "positions", filters, parameters={"most": most or _EVERY_ROW})


def drills(database: Database, filters: Filters) -> list[Drill]:
    """A player's clear mistakes, costliest habits first."""
    return list(map(Drill._make, query(database, "drills", filters).rows()))
