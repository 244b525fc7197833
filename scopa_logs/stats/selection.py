"""Running a file of `sql/`, which is a whole query over what `choose` sets up:

chosen       A view with a row for each seat that passes the filters.
sides        The same with a row for each side, so that partners count once.
grp          The column of both that names the row's group. It is '' without a grouping.
named_extras A view with a row for each side that won extras in a round, and a column
             `extra_NAME` for each of them.
round_group  A macro that gives the group of a round, which for `--by seat` is not its game's.
has_group    A macro that tells whether a round has one. By seat, it needs a known dealer.
sharing      A macro that aggregates a game's rounds in one group: how many sides each has there.
spread       A macro that aggregates games into what an interval needs, `intervals.Sums`.
shares       A table macro. From a table with each game's `part` of each `kind`, it makes a row for
             each kind: its `x` of the group's `n`, and their `spread`.

All are temporary. So they need no write access, and each connection has its own.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib import resources
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

import polars as pl

from scopa_logs.game.awards import EXTRAS
from scopa_logs.store import ratings
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters
from scopa_logs.store.names import respellings

# The grouping that sets the player of the filters against all the others, and its two groups.
WHO = "who"
THE_PLAYER = "player"
THE_OTHERS = "others"
# Groupings for the reports of many players at once. Their `grp` has an `owner`, who is the player
# reported on, and a `part`. The first is by seat, and the second is for `others.py`.
EACH_BY_SEAT = "each by seat"
EACH_IN_COMPANY = "each in company"
# The parts of EACH_IN_COMPANY: the owner, the others in the owner's games, all the seats in those
# games, and, without an owner, all the seats in all games.
THE_COMPANY = "company"
THE_TABLE = "table"
EVERYONE = "everyone"

# The groups of the games that have no date, no event, and no stage.
UNDATED = "undated"
NO_EVENT = "no event"
NO_STAGE = "no stage"

# The value of `grp` for each grouping that goes by whole games.
_GAME_GROUPS = {
    "player": "player",
    EACH_BY_SEAT: "player",
    "opponent": "opponent",
    "month": f"coalesce(strftime(date, '%Y-%m'), '{UNDATED}')",
    "event": f"""
        coalesce($event_names[list_position($event_spellings, event)], event, '{NO_EVENT}')
    """,
    "stage": f"""
        coalesce($stage_names[list_position($stage_spellings, stage)], stage, '{NO_STAGE}')
    """,
    "rules": "rules",
    WHO: f"CASE WHEN player = $the_player THEN '{THE_PLAYER}' ELSE '{THE_OTHERS}' END",
}
_SEAT_GROUP = "CASE WHEN is_dealer THEN 'dealer' ELSE 'not dealer' END"
_ROUND_GROUPS = {"seat": _SEAT_GROUP, EACH_BY_SEAT: f"{{owner: grp, part: {_SEAT_GROUP}}}"}
_SEAT_COLUMNS = """
    game_key, game_id, date, seat, player, side, won, drew, variant, side_count, deals, direction
"""
# Repeats a seat for each player that it faces.
_WITH_OPPONENTS = """
    JOIN (SELECT game_key, side AS other_side, player AS opponent FROM _seats) USING (game_key)
    WHERE other_side <> side
"""
# Counting the distinct rounds themselves would take twice as long as all the rest of a query.
_SIDES = "bit_count(bit_or(1 << side))"
_SIDES_BY_SEAT = f"""
    CASE WHEN any_value(is_dealer) THEN 1 ELSE least({_SIDES}, any_value(side_count) - 1) END
"""
# Each game gives `x` of `n`, in which a round is counted `together` times.
_SPREAD = """
    CREATE OR REPLACE TEMP MACRO
    spread(x, n, together := 1, most := NULL, squares := 0, fixed := false) AS {
        xx: sum(x::DOUBLE * x::DOUBLE), xn: sum(x::DOUBLE * n::DOUBLE),
        nn: sum(n::DOUBLE * n::DOUBLE), trials: sum(n::DOUBLE / together),
        most: sum(coalesce(most, n)::DOUBLE), squares: sum(squares::DOUBLE), fixed: bool_and(fixed)
    }
"""
# A game has no row for a kind that it lacks, so the sums of `n` alone are taken from the wholes.
_SHARES = """
    CREATE OR REPLACE TEMP MACRO shares(per_game) AS TABLE
    WITH parts AS MATERIALIZED (FROM query_table(per_game)), wholes AS MATERIALIZED (
        SELECT game_key, variant, grp, sum(part)::BIGINT AS whole FROM parts GROUP BY ALL
    ), of_kinds AS (
        SELECT variant, grp, kind, sum(part) AS x, spread(part, whole) AS own
        FROM parts JOIN wholes USING (game_key, variant, grp) GROUP BY variant, grp, kind
    ), of_groups AS (
        SELECT variant, grp, sum(whole) AS n, spread(whole, whole) AS common
        FROM wholes GROUP BY variant, grp
    )
    SELECT variant, grp, kind, x, n, struct_update(common, xx := own.xx, xn := own.xn) AS spread
    FROM of_kinds JOIN of_groups USING (variant, grp)
"""
_NAMED_EXTRAS = f"""
    CREATE OR REPLACE TEMP VIEW named_extras AS
    FROM _extras PIVOT (
        sum(points) FOR award IN ({", ".join(f"'{name}' AS extra_{name}" for name in EXTRAS)})
    )
"""


class _Definition(NamedTuple):
    """A statement that sets up a variable, a view or a macro."""

    statement: str
    parameters: tuple[object, ...] = ()


# What each connection has set up, by name. A report asks many questions of the same few
# selections, and defining everything anew for each would make it a quarter slower.
_in_force: WeakKeyDictionary[Database, dict[str, _Definition]] = WeakKeyDictionary()


def choose(database: Database, filters: Filters, by: str | None = None) -> None:
    """Set up the views and the macros, for the queries up to the next call."""
    in_force = _in_force.setdefault(database, {})
    for name, definition in _definitions(database, filters, by).items():
        if in_force.get(name) != definition:
            database.run(definition.statement, definition.parameters)
            in_force[name] = definition


def _definitions(database: Database, filters: Filters, by: str | None) -> dict[str, _Definition]:
    """By name, each after those that it reads."""
    variables: dict[str, object] = {}
    if by == WHO:
        variables["the_player"] = filters.player
        filters = replace(filters, player=None)
    if by in ("event", "stage"):
        variables |= spellings_of(database, "event" if by == "event" else "stage")
    variables |= filters.parameters
    # A view takes no parameters, but DuckDB reads its `$name` from the variable of that name
    # whenever it is used. So users' text never becomes query text.
    definitions = {
        f"${name}": _Definition(f"SET VARIABLE {name} = ?", parameters=(value,))
        for name, value in variables.items()
    }

    definitions["chosen"] = _Definition(
        f"CREATE OR REPLACE TEMP VIEW chosen AS {_chosen(filters, by)}"
    )
    definitions["sides"] = _Definition(f"CREATE OR REPLACE TEMP VIEW sides AS {_sides(by)}")

    by_seat = by in _ROUND_GROUPS
    round_group = _ROUND_GROUPS.get(by or "", "grp")
    definitions["round_group"] = _Definition(
        f"CREATE OR REPLACE TEMP MACRO round_group(grp, is_dealer) AS {round_group}"
    )
    has_group = "is_dealer IS NOT NULL" if by_seat else "true"
    definitions["has_group"] = _Definition(
        f"CREATE OR REPLACE TEMP MACRO has_group(is_dealer) AS {has_group}"
    )
    sharing = _SIDES_BY_SEAT if by_seat else _SIDES
    definitions["sharing"] = _Definition(
        f"CREATE OR REPLACE TEMP MACRO sharing(side, is_dealer, side_count) AS {sharing}"
    )
    definitions["named_extras"] = _Definition(_NAMED_EXTRAS)
    definitions["spread"] = _Definition(_SPREAD)
    definitions["shares"] = _Definition(_SHARES)
    return definitions


def spellings_of(database: Database, column: Literal["event", "stage"]) -> dict[str, list[str]]:
    """The parameters with which a query gives each event or stage one name."""
    names = respellings(database, column)
    return {f"{column}_spellings": list(names), f"{column}_names": list(names.values())}


def _chosen(filters: Filters, by: str | None) -> str:
    if by == EACH_IN_COMPANY:
        return f"""
            WITH seats AS ({filters.seats}),
                owners AS (SELECT game_key, player AS owner, side AS owners_side FROM seats),
                tables AS (FROM seats JOIN owners USING (game_key))
            SELECT {_SEAT_COLUMNS}, {{owner: '', part: '{EVERYONE}'}} AS grp, false AS is_partner
            FROM seats
            UNION ALL
            SELECT {_SEAT_COLUMNS}, {{owner: owner, part: '{THE_TABLE}'}}, false FROM tables
            UNION ALL
            SELECT {_SEAT_COLUMNS},
                {{owner: owner, part: if(player = owner, '{THE_PLAYER}', '{THE_COMPANY}')}},
                player <> owner AND side = owners_side
            FROM tables
        """
    game_group = _GAME_GROUPS.get(by or "", "''")
    opponents = _WITH_OPPONENTS if by == "opponent" else ""
    return f"SELECT {_SEAT_COLUMNS}, {game_group} AS grp FROM ({filters.seats}) {opponents}"


def _sides(by: str | None) -> str:
    # A side with the player in it is not also one of the others: THE_PLAYER sorts last.
    side_group = "max(grp)" if by == WHO else "grp"
    counted = "NOT is_partner" if by == EACH_IN_COMPANY else "true"
    return f"""
        SELECT game_key, side, won, drew, variant, side_count, deals, direction, {side_group} AS grp
        FROM chosen WHERE {counted} GROUP BY ALL
    """


@cache
def read_sql(name: str) -> str:
    return resources.files(__package__).joinpath("sql", f"{name}.sql").read_text("utf-8")


def query(
    database: Database,
    name: str,
    filters: Filters,
    by: str | None = None,
    parameters: Mapping[str, object] | None = None,
) -> pl.DataFrame:
    """The result of `sql/NAME.sql`. `parameters` are those that the file itself takes."""
    sql = read_sql(name)
    choose(database, filters, by)
    if "current_ratings" in sql:
        ratings.provide(database, filters.asks_for_practice)
    return database.frame(sql, parameters)


class Variant(NamedTuple):
    """A kind of game. Its games may still differ in their rules, such as the target."""

    name: str
    games: int
    graded_games: int
    rule_sets: int
    lowest_wins: bool


class GradingProgress(NamedTuple):
    # Only those with plays, since a bare result has nothing to grade.
    games: int
    graded_games: int


class Scoresheets(NamedTuple):
    """The rounds that have no plays, but the detail of their points."""

    rounds: int
    without_dealer: int


def variants(database: Database, filters: Filters) -> list[Variant]:
    """The kinds of game among the chosen ones, the most played first."""
    return variants_from(query(database, "variants", filters).drop("grp"))


def variants_from(rows: pl.DataFrame) -> list[Variant]:
    return [Variant(**row) for row in rows.to_dicts()]


def has_practice(database: Database, filters: Filters) -> bool:
    """Whether the filters would choose a game of `play`, but for leaving those out."""
    return count_games(database, replace(filters, practice=True)) > 0


def count_games(database: Database, filters: Filters) -> int:
    return sum(variant.games for variant in variants(database, filters))


def players(database: Database, filters: Filters) -> list[str]:
    return query(database, "players", filters)["player"].to_list()


def scoresheets(database: Database, filters: Filters) -> Scoresheets:
    return scoresheets_from(query(database, "scoresheets", filters).drop("grp"))


def scoresheets_from(rows: pl.DataFrame) -> Scoresheets:
    """The query gives one row, or none where it counts nothing."""
    return Scoresheets(**rows.sum().row(0, named=True))


def grading_progress(database: Database, filters: Filters) -> GradingProgress:
    return grading_progress_from(query(database, "grading_progress", filters).drop("grp"))


def grading_progress_from(rows: pl.DataFrame) -> GradingProgress:
    """The query gives one row, or none where it counts nothing."""
    return GradingProgress(**rows.sum().row(0, named=True))
