"""How often the 95% intervals hold the truth, beside intervals that take every row as independent.

A pool of simulated and graded games stands for all that a club could play, so its figures are the
truth. Each season is drawn from it with replacement. `--all` lists every measure.
"""

import random
import sys
from collections import defaultdict
from math import sqrt
from statistics import median
from typing import NamedTuple

import polars as pl

from benchmarks.inputs import FOLDER
from scopa_logs import open_archive
from scopa_logs.analysis.bots import Simulation
from scopa_logs.notation.formats.jsonl import write_events
from scopa_logs.notation.rules_text import rules_for
from scopa_logs.stats import intervals, questions
from scopa_logs.stats.intervals import MeasureKind
from scopa_logs.stats.selection import THE_OTHERS, WHO, query
from scopa_logs.store import connection
from scopa_logs.store.filters import Filters

POOL_GAMES = 1000
BOTS = {"Anna": "greedy", "Bruno": "greedy", "Carla": "greedy", "Dario": "random", "Elsa": "random"}
CLUBS = {"two players": 2, "pairs": 4}
SEASONS_BY_GAMES = {3: 1000, 10: 1000, 100: 500}
QUESTIONS = (
    questions.SCOPE,
    questions.SCOPE_BY_DEAL,
    questions.SCOPE_BY_CARD,
    questions.SCOPE_IN_A_ROUND,
    questions.WINS_WITH_MOST_SCOPE,
    questions.PRIMIERA,
    questions.SEVENS,
    questions.DECIDERS,
    questions.SOURCES,
    questions.MARGINS,
    questions.LUCK,
    questions.CHANCES,
    questions.LEAKS,
    questions.RESULTS,
)
SHOWN = (
    "primiera_outcomes.tied",
    "primiera_outcomes.won",
    "points_margins.tied",
    "points_sources.points",
    "scopa_rates.made",
    "mistakes_chances.points_lost",
)
# What the questions read of each table.
TABLES = {
    "_seats": "true",
    "_round_sides": "true",
    "_chances": "true",
    "_graded_rounds": "true",
    "_leaks": "true",
    "_plays": "scopa",
}


class Coverage(NamedTuple):
    honest: float
    naive: float


def pool_of(player_count):
    path = FOLDER / f"pool-{player_count}-{POOL_GAMES}.duckdb"
    games = path.with_suffix(".jsonl")
    if not games.exists():
        rng, rules, lines = random.Random(0), rules_for("classic", player_count), []
        for number in range(1, POOL_GAMES + 1):
            players = tuple(rng.sample(sorted(BOTS), player_count))
            bots = tuple(BOTS[player] for player in players)
            lines.append(write_events(Simulation(rules, bots, players).game(number)))
        FOLDER.mkdir(parents=True, exist_ok=True)
        games.write_bytes(b"".join(lines))
    archive = open_archive(path, create=True)
    archive.load(games)
    archive.analyze("quick")
    return path


def fill(database, pool, seasons):
    """Copy each season's games. It becomes their `variant`, which every question keeps apart."""
    drawn = [(str(number), key) for number, keys in enumerate(seasons) for key in keys]
    draws = pl.DataFrame(drawn, ["season", "game_key"], orient="row").with_row_index("new_key")
    database.run(f"ATTACH '{pool}' AS pool (READ_ONLY)")
    with database.showing(draws):
        database.run("CREATE TABLE draws AS FROM _frame")
    database.run("""
        INSERT INTO _games SELECT _games.* REPLACE (new_key AS game_key, season AS variant)
        FROM pool._games JOIN draws USING (game_key)
    """)
    for table, condition in TABLES.items():
        database.run(f"""
            INSERT INTO {table} SELECT {table}.* REPLACE (new_key AS game_key)
            FROM pool.{table} JOIN draws USING (game_key) WHERE {condition}
        """)


def views_of(question):
    """The kinds of row that it has, each with its filters and its grouping."""
    if question is questions.SCOPE_BY_DEAL:
        return {"overall": (Filters(), "deal"), "player": (Filters(player="Anna"), "deal")}
    views = {"player": (Filters(), "player")}
    if question in (questions.LEAKS, questions.RESULTS):
        return views
    views["overall"] = (Filters(), None)
    if question in (questions.SCOPE, questions.PRIMIERA, questions.SOURCES, questions.CHANCES):
        views["others"] = (Filters(player="Anna"), WHO)
    if "seat" in question.groupings:
        views["seat"] = (Filters(), "seat")
    return views


def figures(pool, seasons):
    """For each kind of row and measure: the measure, and its rows with their keys."""
    with connection.in_memory() as database:
        fill(database, pool, seasons)
        for question in QUESTIONS:
            for view, (filters, by) in views_of(question).items():
                frame = query(database, question.sql_file(by), filters, by)
                if by == WHO:
                    # A season without the player has no report.
                    frame = frame.filter(pl.len().over("variant") == 2, grp=THE_OTHERS)
                frame = frame.with_columns(key=pl.concat_str("grp", *question.keys, separator="/"))
                for measure in question.measures:
                    if measure.kind is not MeasureKind.PLAIN:
                        rows = measure.with_figures(frame).select(
                            "key", *measure.columns, f"^{measure.name}_spread$"
                        )
                        name = f"{question.name}.{measure.name}"
                        yield view, name, measure, rows.to_dicts()


def naive_interval(measure, row):
    """Wilson's or Student's, as if each side of each round, and each play, were independent."""
    mean, count = row[measure.value_column], row[measure.of]
    if measure.kind is MeasureKind.RATE:
        return intervals.wilson(mean, count)
    if measure.kind is MeasureKind.TALLY and mean == 0:
        return 0, 3.689 / count
    variance = max(row[f"{measure.name}_spread"]["squares"] / count - mean**2, 0) / (count - 1)
    margin = intervals.student(count - 1) * sqrt(variance)
    return mean - margin, mean + margin


def coverages(pool, truths, games):
    """By kind of row and measure. Figures that cannot vary are left out."""
    rng = random.Random(games)
    keys = range(1, POOL_GAMES + 1)
    seasons = [rng.choices(keys, k=games) for _ in range(SEASONS_BY_GAMES[games])]
    found = defaultdict(dict)
    for view, name, measure, rows in figures(pool, seasons):
        held = []
        for row in rows:
            truth = truths[view, name].get(row["key"])
            if truth is not None and row[measure.low_column] is not None:
                low, high = naive_interval(measure, row)
                honest = row[measure.low_column] <= truth <= row[measure.high_column]
                held.append((honest, low <= truth <= high))
        if held:
            found[view][name] = Coverage(*(sum(h) / len(held) for h in zip(*held, strict=True)))
    return found


def truths_of(pool):
    truths = {}
    for view, name, measure, rows in figures(pool, [range(1, POOL_GAMES + 1)]):
        truths[view, name] = {
            row["key"]: row[measure.value_column]
            for row in rows
            if row[measure.name] and row[measure.low_column] != row[measure.high_column]
        }
    return truths


def summary(shares):
    return f"{median(shares):.1%} ({min(shares):.1%} to {max(shares):.1%})"


def main():
    for club, player_count in CLUBS.items():
        pool = pool_of(player_count)
        truths = truths_of(pool)
        for games in SEASONS_BY_GAMES:
            print(f"\n{club}, seasons of {games} games: coverage, and then the naive intervals'")
            for view, by_measure in sorted(coverages(pool, truths, games).items()):
                honest, naive = zip(*by_measure.values(), strict=True)
                print(f"{view:8}{len(honest):3} measures  {summary(honest):26}{summary(naive)}")
                for name, coverage in by_measure.items():
                    if "--all" in sys.argv or (view == "overall" and name in SHOWN):
                        print(f"  {name:38}{coverage.honest:7.1%}{coverage.naive:8.1%}")


if __name__ == "__main__":
    main()
