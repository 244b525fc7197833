"""Real threads and processes that use one archive at the same time."""

import multiprocessing
import os
import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path

import duckdb
import pytest

import scopa_logs
from scopa_logs import open_archive
from scopa_logs.jobs import analyze
from scopa_logs.jobs.drill import Practice
from scopa_logs.jobs.load import load_into_archive, read
from scopa_logs.jobs.load.request import Request
from scopa_logs.jobs.review import ReviewJob
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.store import grades
from scopa_logs.store.connection import reading, writing
from scopa_logs.store.filters import Filters
from scopa_logs.support.errors import ScopaError
from tests.games import COMMAND, opening, save, simulated, text_of
from tests.store.others import command, files_here, held_by_another_process, is_locked, python

pytestmark = pytest.mark.usefixtures("real_creation")

ARCHIVE = Path("scopa.duckdb")
# The 7 of swords is on the table already.
BROKEN = opening("7S 1S 5C 10D", "7S")


def some_games(name, count=3):
    games = [simulated("rounds=1", seed=seed, id=f"{name}{seed}") for seed in range(count)]
    return save(f"{name}.jsonl", *games)


@pytest.fixture
def archive(run):
    run("load", some_games("a"))
    return open_archive()


def at_once(*calls):
    start = threading.Barrier(len(calls))

    def together(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(together, calls))


def other_name(kind):
    if kind == "absolute":
        return ARCHIVE.absolute()
    name = Path("other.csv")
    if kind == "symlink":
        name.symlink_to(ARCHIVE)
    else:
        name.hardlink_to(ARCHIVE)
    return name


@pytest.mark.parametrize("kind", ["absolute", "symlink", "hard link"])
def test_loads_from_threads_store_every_game_once(archive, rows, kind):
    archives = [archive, open_archive(other_name(kind))] * 2
    loads = [
        partial(one.load, some_games(name)) for one, name in zip(archives, "bcde", strict=True)
    ]
    assert [loaded.added for loaded in at_once(*loads)] == [3] * 4
    assert rows("select count(*), count(distinct game_key) from _games") == [(15, 15)]
    assert rows("select count(*) from plays") == [(15 * 36,)]


def test_queries_from_threads_seal_the_archive_once(archive):
    def count():
        return archive.sql("select count(*) from games").item()

    def players():
        return archive.stats("players").height

    for _ in range(10):
        assert at_once(*[count] * 6, players) == [3] * 6 + [2]


def test_every_kind_of_call_at_once(archive, rows):
    at_once(
        partial(archive.load, some_games("b")),
        partial(archive.load, some_games("c")),
        partial(archive.analyze, "quick", jobs=1),
        partial(archive.analyze, "quick", jobs=1),
        partial(archive.sql, "from plays"),
        partial(archive.stats, "players"),
        partial(archive.report, "Anna"),
    )
    assert rows("select count(*) from games") == [(9,)]
    assert rows("select count(*) = count(distinct (game_id, round, ply)) from decisions") == [
        (True,)
    ]


@pytest.mark.parametrize(
    ("first", "second"), [(writing, reading), (reading, writing), (writing, writing)]
)
def test_a_thread_waits_its_turn_beyond_its_patience(archive, first, second):
    def count():
        with second(ARCHIVE, patience=0) as database:
            return database.value("select count(*) from games")

    with ThreadPoolExecutor(1) as pool:
        with first(ARCHIVE):
            counted = pool.submit(count)
            assert wait([counted], timeout=0.5).not_done
        assert counted.result() == 3


def test_a_reader_may_read_again_while_a_writer_waits_for_it(archive):
    with ThreadPoolExecutor(1) as pool, reading(ARCHIVE):
        loaded = pool.submit(archive.load, some_games("b"))
        wait([loaded], timeout=0.5)
        assert archive.sql("from games").height == 3
    assert loaded.result().added == 3


def test_a_thread_does_not_wait_for_itself(archive):
    with writing(ARCHIVE):
        with pytest.raises(ScopaError, match="in use"):
            open_archive()
        assert is_locked()


def test_readers_share(archive):
    with held_by_another_process("reading(archive)"), reading(ARCHIVE):
        assert at_once(lambda: archive.sql("from games").height) == [3]


def test_a_reader_under_a_second_name_leaves_the_first_its_lock(archive):
    linked = open_archive(other_name("hard link"))
    with ThreadPoolExecutor(1) as pool, reading(ARCHIVE):
        games = pool.submit(linked.sql, "from games")
        wait([games], timeout=0.5)
        assert is_locked()
    assert games.result().height == 3


@pytest.mark.parametrize("how", ["writing(archive)", "duckdb.connect(archive)"])
def test_another_program_is_waited_for_and_then_named(archive, how):
    with ThreadPoolExecutor(1) as pool, held_by_another_process(how) as holder:
        for opened in (reading, writing):
            with pytest.raises(ScopaError, match="in use by another"), opened(ARCHIVE, patience=0):
                pass

        def write():
            with writing(ARCHIVE, patience=60) as database:
                return database.value("select count(*) from games")

        counted = pool.submit(write)
        assert wait([counted], timeout=0.5).not_done
        holder.stdin.close()
        assert counted.result() == 3
    assert files_here() == ["a.jsonl", "scopa.duckdb"]


def test_the_programs_own_connection_keeps_its_lock(archive):
    with duckdb.connect(ARCHIVE):
        with pytest.raises(ScopaError, match="in use"), reading(ARCHIVE, patience=0):
            pass
        scopa_logs.validate(*files_here())
        assert is_locked()


def test_processes_that_create_and_load_at_once(rows):
    code = """
import sys
from pathlib import Path
from scopa_logs.api.archive import open_archive
from scopa_logs.store import connection
# Patience enough for a busy machine.
connection.writing.__wrapped__.__defaults__ = (False, 120)
print(flush=True)
sys.stdin.read()
print(open_archive(create=True).load(sys.argv[1]).added)
"""
    processes = [python(code, some_games(name)) for name in "abc"]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.close()
    assert [(process.stdout.read(), process.wait()) for process in processes] == [("3\n", 0)] * 3
    assert rows("select count(distinct game_key) from _games") == [(9,)]
    assert files_here() == ["a.jsonl", "b.jsonl", "c.jsonl", "scopa.duckdb"]


def test_threads_that_create_at_once():
    at_once(*[partial(open_archive, "new/scopa.duckdb", create=True)] * 4)
    assert os.listdir("new") == ["scopa.duckdb"]  # noqa: PTH208


@pytest.mark.parametrize("piped", ["", text_of(BROKEN)], ids=["nothing", "a broken game"])
def test_a_first_load_of_nothing_keeps_what_another_stored(run, rows, piped):
    os.mkfifo("pipe")
    slow = subprocess.Popen([*COMMAND, "load", "pipe"], stdout=subprocess.DEVNULL)
    # This returns once the first load is under way, and reading.
    with Path("pipe").open("w") as pipe:
        run("load", some_games("a"))
        pipe.write(piped)
    assert slow.wait(60) == (1 if piped else 2)
    assert rows("select count(*) from games") == [(3,)]


def test_a_first_load_that_stores_nothing_leaves_nothing(run, monkeypatch):
    run("load", save("a.jsonl", BROKEN), code=1)
    assert files_here() == ["a.jsonl"]

    def interrupted(game):
        raise KeyboardInterrupt

    monkeypatch.setattr(read, "pack", interrupted)
    run("load", some_games("a"), code=130)
    assert files_here() == ["a.jsonl"]


def test_an_empty_archive_that_was_asked_for_stays(run):
    open_archive(create=True)
    run("load", save("a.jsonl", BROKEN), code=1)
    assert ARCHIVE.exists()


@pytest.mark.parametrize("kind", ["absolute", "symlink", "hard link"])
def test_a_load_of_every_file_keeps_others_out(archive, kind):
    """The probe comes when the last file, after the archive's names, shows its broken game."""
    paths = [other_name(kind), ".", ARCHIVE, save("z.jsonl", BROKEN)]
    locked = []
    request = Request(ReadOptions(), lambda problem: locked.append((problem.file, is_locked())))
    load_into_archive(ARCHIVE, paths, request, jobs=1)
    assert set(locked) == {("z.jsonl", True)}


@pytest.mark.parametrize(
    "arguments", [["load"], ["validate"], ["convert"], ["games", "--from", "a.jsonl", "--from"]]
)
def test_the_archive_among_the_files_is_passed_over_by_name(archive, run, arguments):
    files = [ARCHIVE] if "--from" in arguments else files_here()
    assert "scopa.duckdb: it is an archive" in run(*arguments, *files).err


def test_an_archive_that_a_full_disk_left_with_a_ragged_end(run):
    run("load", some_games("a"), "--db", "club")
    with Path("club").open("ab") as file:
        file.write(bytes(100))
    assert "club: it is an archive" in run("load", *files_here(), "--db", "club").err


def test_an_archive_given_alone_is_a_mistake(archive, run):
    shutil.copy(ARCHIVE, "backup")
    assert "it is an archive" in run("load", "backup", code=2).out
    with pytest.raises(ScopaError, match="--db"):
        list(scopa_logs.read(ARCHIVE))


def test_a_log_and_a_lock_that_have_gone_since_the_shell_listed_them(archive):
    gone = ["scopa.duckdb.wal", ".scopa.duckdb.lock"]
    loaded = archive.load(*gone, some_games("b"))
    assert (loaded.added, loaded.passed_over, loaded.problems) == (3, gone, [])


@pytest.mark.parametrize("name", ["scopa.duckdb", "club"])
def test_another_threads_files_and_outputs_leave_the_lock(run, name):
    run("load", some_games("a"), "--db", name)
    with writing(Path(name)) as database:
        database.run("DELETE FROM _ratings")
        at_once(lambda: scopa_logs.validate(*files_here()))
        for output in (name, f"{name}.wal", f".{name}.lock"):
            refused = run("convert", "a.jsonl", "--to", "jsonl", "-o", output, code=2)
            assert "is an archive" in refused.err
        assert is_locked(name)


def hold_on(started, done):
    started.set()
    done.wait(120)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_does_not_keep_the_lock(archive):
    forking = multiprocessing.get_context("fork")
    started, done = forking.Event(), forking.Event()
    with writing(ARCHIVE):
        child = forking.Process(target=hold_on, args=(started, done))
        child.start()
        started.wait(60)
        assert is_locked()
    loaded = command("load", some_games("b"))
    done.set()
    child.join()
    assert loaded.stdout == "3 games: 3 stored\n"


def test_a_quick_analysis_keeps_the_better_grades_of_one_beside_it(run, rows):
    run("load", some_games("a", 2))
    quick = analyze.Analysis(ARCHIVE, Filters(), "quick")
    better = []

    def meanwhile(games):
        assert command("review", "a0", "--effort", "standard").returncode == 0
        better.extend(rows("from decisions"))

    quick.run(map, meanwhile)
    assert rows("select effort from _analyses order by game_key") == [("standard",), ("quick",)]
    assert rows("from decisions where game_id = 'a0'") == better != []
    assert (quick.done.games, quick.done.games_already_graded) == (1, 1)


def test_a_drill_whose_game_is_removed_meanwhile(run, rows):
    run("load", some_games("a", 1))
    run("analyze", "--effort", "quick")
    practice = Practice(ARCHIVE, "Anna", Filters())
    exercise = practice.exercise(practice.drills[0])
    run("remove", "a0")
    with pytest.raises(ScopaError, match="changed or removed"):
        practice.attempt(exercise, solved=False)
    with pytest.raises(ScopaError, match="changed or removed"):
        practice.exercise(practice.drills[0])
    assert rows("from _drills") == []


@pytest.mark.parametrize(("later_by", "kept"), [(1, "quick"), (-1, "standard")])
def test_the_later_evaluators_grades_are_the_better(run, rows, monkeypatch, later_by, kept):
    run("load", some_games("a", 1))
    with reading(ARCHIVE) as database:
        review = ReviewJob(database, effort="standard")
    review.grade(jobs=1)
    with monkeypatch.context() as other_release:
        other_release.setattr(grades, "EVALUATOR", grades.EVALUATOR + later_by)
        run("analyze", "--effort", "quick")
    review.save(ARCHIVE)
    assert rows("select effort from _analyses") == [(kept,)]
