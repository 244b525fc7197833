"""The files of `stats/sql/`, and the views that they read."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from scopa_logs import open_archive, simulate
from scopa_logs.stats.selection import choose, query
from scopa_logs.store import ratings
from scopa_logs.store.connection import reading
from scopa_logs.store.filters import Filters
from tests.games import ROOT, opening, result_only, save, simulated
from tests.scoresheets import as_scoresheet

SQL_FILES = sorted((ROOT / "scopa_logs" / "stats" / "sql").glob("*.sql"))
PARAMETERS = {
    "max_rows": 3,
    "main_variant": "Scopa, 2 players",
    "max_stretches": 2,
    "faults_only": True,
    "pairs": False,
    **{
        f"{column}_{kind}": [""] for column in ("event", "stage") for kind in ("names", "spellings")
    },
}


@pytest.fixture(scope="module")
def eventful_season(graded_season, tmp_path_factory):
    """With a breach, a scoresheet and a mirrored round, which the bots of the season never give."""
    folder = tmp_path_factory.mktemp("selection")
    players = ["Ostro", "Grecale"]
    header, *breach = opening("7C 3S 4B 10D", "7Sx3S+4B")
    games = [header | {"players": players}, *breach], as_scoresheet(simulated(players=players))
    archive = open_archive(shutil.copy(graded_season, folder))
    archive.load(save(folder / "a.jsonl", *games))
    for game in simulate("greedy", "random", players=players, rules="rounds=1", mirror=True):
        archive.load(save(folder / f"{game.id}.jsonl", game.events()))
    return archive.path


@pytest.fixture
def database(eventful_season):
    with reading(eventful_season) as database:
        yield database


@pytest.mark.parametrize("path", SQL_FILES, ids=lambda path: path.stem)
def test_each_file_is_a_whole_query_that_runs_as_it_stands(database, path):
    sql = path.read_text("utf-8")
    choose(database, Filters(player="Ostro"))
    database.run("SET VARIABLE opponent = 'Grecale'")
    ratings.provide(database, with_practice=False)
    parameters = {name: value for name, value in PARAMETERS.items() if f"${name}" in sql}
    assert database.rows(sql, parameters)


def test_filters_reach_the_scan_of_the_table(database):
    choose(database, Filters(player="Ostro"))
    ((_, plan),) = database.rows("EXPLAIN (FORMAT json) SELECT count(*) FROM sides")
    assert re.search("Filters.*player = 'Ostro'", plan)


def test_no_filter_outlives_its_question(database):
    everyone = query(database, "players", Filters())
    for player in ("Ostro", "Grecale"):
        assert query(database, "players", Filters(player=player)).rows() == [(player,)]
    assert query(database, "players", Filters()).equals(everyone)
    assert everyone.height > 1


def test_users_text_stays_out_of_the_views():
    name = "x' OR true --$event"
    archive = open_archive("a.duckdb", create=True)
    archive.load(save("a.jsonl", result_only([11, 7], [name, "Anna"], event=name)))
    assert archive.stats("players", player=name, event=name)["player"].to_list() == [name]
    with reading(Path("a.duckdb")) as database:
        choose(database, Filters(player=name, event=name))
        views = database.rows("SELECT sql FROM duckdb_views() WHERE temporary")
        assert views
        assert not any("OR true" in sql for (sql,) in views)


def test_threads_do_not_see_each_others_filters(season):
    archive = open_archive()
    players = archive.stats("players")["player"].to_list() * 4
    assert len(set(players)) > 1

    def players_in_answer(player):
        return set(archive.stats("scopa", player=player)["player"])

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(players_in_answer, players)) == [{player} for player in players]


def test_questions_work_while_a_users_query_has_sealed_the_archive(season):
    with reading(Path("scopa.duckdb")) as other_reader:
        other_reader.seal()
        assert open_archive().stats("players", player="Ostro").height == 1
