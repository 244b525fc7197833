"""Real kills, interrupts, full disks, locks and closed pipes."""

import os
import resource
import shutil
import signal
import subprocess
import time
from functools import partial
from pathlib import Path

import duckdb
import pytest

from scopa_logs import open_archive
from scopa_logs.cli.main import main
from scopa_logs.jobs.load import read
from scopa_logs.store.packing import pack
from tests.games import COMMAND, after, save, simulated, text_of

# An analysis saves after each batch, so that a short one has several saves to be cut between.
IN_SMALL_STEPS = "from scopa_logs.jobs import analyze; analyze._SAVE_EVERY_SECONDS = 0"
# Three batches.
GAMES_TO_GRADE = 24
# Keeps an analysis from ending before it is cut off.
PAUSING_AN_ANALYSIS = f"""
import time
from scopa_logs.jobs import analyze
def grade_batch(effort, seed, batch, grade_batch=analyze.grade_batch):
    if batch[-1].key == {GAMES_TO_GRADE}:
        time.sleep(120)
    return grade_batch(effort, seed, batch)
analyze.grade_batch = grade_batch
"""
# Says when a command has found the archive in use.
SAYING_IT_WAITS = """
import pathlib
from scopa_logs.store import faults
def says_in_use(error, file, says_in_use=faults.says_in_use):
    pathlib.Path("waiting").touch()
    return says_in_use(error, file)
faults.says_in_use = says_in_use
"""
# Stops a load when it has written some of its games, and says so.
PAUSING_A_LOAD = """
import pathlib, time
from scopa_logs.jobs.load.read import Spool
from scopa_logs.store import writer
writer._BATCH_PLAYS = 5000
def packed(self, game, packed=Spool.packed):
    if game.key == 300:
        pathlib.Path("paused").touch()
        time.sleep(120)
    return packed(self, game)
Spool.packed = packed
"""
# Workers are forked on Linux, and spawned on Windows and macOS.
START_METHODS = {
    "fork": "",
    "spawn": "from scopa_logs.support import parallel; parallel._is_safe_to_fork = lambda: False",
}
# Runs a command on a file system of the given size, which only it can see, with the archive on it.
ON_A_DISK = [
    *("unshare", "--map-root-user", "--mount", "sh", "-c"),
    """mount -t tmpfs -o size=$0 none disk && cd disk || exit 99
    cp ../scopa.duckdb . 2>/dev/null; "$@"; code=$?; cp -r . ..; exit $code""",
]
NO_ROOM = ("full disk", "file limit")
EXIT_CODES = {"kill": -9, "interrupt": 130, **dict.fromkeys(NO_ROOM, 2)}
EVERYTHING = ("games", "seats", "round_sides", "plays", "decisions")


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    """Just enough games for a command to start workers."""
    path = tmp_path_factory.mktemp("many") / "many.jsonl"
    assert (
        main(["simulate", "--games=480", "--bots=random,greedy", "--jobs=1", f"--output={path}"])
        == 0
    )
    return path


@pytest.fixture(scope="module")
def before_and_after_a_load(tmp_path_factory, many):
    """An archive with one game, and the same after an undisturbed load of `many`."""
    folder = tmp_path_factory.mktemp("load")
    before, clean = folder / "before.duckdb", folder / "clean.duckdb"
    open_archive(before, create=True).load(save(folder / "a.jsonl", simulated(id="earlier")))
    shutil.copy(before, clean)
    assert main(["load", str(many), "--db", str(clean), "--jobs", "1"]) == 0
    return before, clean


@pytest.fixture(scope="module")
def after_two_loads(tmp_path_factory, many):
    folder = tmp_path_factory.mktemp("undo")
    archive = open_archive(folder / "a.duckdb", create=True)
    archive.load(many)
    archive.load(save(folder / "a.jsonl", *(simulated(seed=seed) for seed in range(50))))
    return archive.path


@pytest.fixture(scope="module")
def before_and_after_an_analysis(tmp_path_factory):
    folder = tmp_path_factory.mktemp("analysis")
    before, clean = folder / "before.duckdb", folder / "clean.duckdb"
    games = [simulated(seed=seed) for seed in range(GAMES_TO_GRADE)]
    open_archive(before, create=True).load(save(folder / "a.jsonl", *games))
    shutil.copy(before, clean)
    open_archive(clean).analyze("quick")
    return before, clean


@pytest.fixture
def digest(rows, run):
    def digest(db):
        hashes = " union all ".join(
            f"select '{t}', count(*), bit_xor(hash(t))::varchar from {t} t" for t in EVERYTHING
        )
        tables = sorted(rows(hashes, "--db", db))
        return tables, run("stats", "players", "--format", "json", "--db", db).json

    return digest


@pytest.fixture(params=START_METHODS)
def start_method(request):
    """The code that makes a command start its workers in each way."""
    return START_METHODS[request.param]


def started(*arguments, within=(), preamble="", **options):
    command = [*within, *after(f"{preamble}\n{IN_SMALL_STEPS}"), *map(str, arguments)]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options)


def wait_for(condition, process):
    deadline = time.monotonic() + 120
    while not condition():
        assert process.poll() is None, "it ended before it could be cut off"
        assert time.monotonic() < deadline
        time.sleep(0.005)


def size(name):
    try:
        return Path(name).stat().st_size
    except FileNotFoundError:
        return 0


def short_of_room(fault, spare, *arguments, **options):
    """Start a command that can write only `spare` bytes more."""
    if fault == "file limit":
        limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (spare, spare))
        return started(*arguments, preexec_fn=limit, **options)
    Path("disk").mkdir()
    on_a_disk = [*ON_A_DISK, str(spare + size("scopa.duckdb"))]
    if not shutil.which("unshare") or subprocess.run([*on_a_disk, "true"]).returncode:
        pytest.skip("this system lets no test mount a file system of its own")
    return started(*arguments, within=on_a_disk, **options)


@pytest.mark.parametrize("fault", EXIT_CODES)
def test_a_load_that_is_cut_off(run, digest, many, before_and_after_a_load, fault, start_method):
    before, clean = before_and_after_a_load
    shutil.copy(before, "scopa.duckdb")
    command = ("load", many, "--jobs", "2")
    if fault in NO_ROOM:
        process = short_of_room(fault, 1_500_000, *command, preamble=start_method)
    else:
        process = started(*command, preamble=start_method + PAUSING_A_LOAD, start_new_session=True)
        wait_for(Path("paused").exists, process)
        if fault == "kill":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGINT)
    # This returns only when the workers, which share the pipe, have gone too.
    error = process.communicate(timeout=60)[1]
    assert process.returncode == EXIT_CODES[fault]
    assert "Traceback" not in error
    assert ("disk is full" in error) is (fault in NO_ROOM)
    assert digest("scopa.duckdb") == digest(before)
    run("load", many)
    assert digest("scopa.duckdb") == digest(clean)


@pytest.mark.parametrize("spare", [1_000, 300_000])
@pytest.mark.parametrize("fault", NO_ROOM)
def test_an_undo_short_of_room_says_truly_whether_it_happened(rows, after_two_loads, fault, spare):
    shutil.copy(after_two_loads, "scopa.duckdb")
    process = short_of_room(fault, spare, "undo", stdout=subprocess.PIPE)
    said, error = process.communicate(timeout=60)
    [(games,)] = rows("select count(*) from games")
    assert (process.returncode, "took out 50" in said, games) in [(0, True, 480), (2, False, 530)]
    assert games == 480 or "nothing was undone" in error


def graded_so_far():
    try:
        with duckdb.connect("scopa.duckdb", read_only=True) as database:
            return database.sql("select count(*) from _analyses").fetchall()[0][0]
    except duckdb.IOException:
        return 0
    finally:
        time.sleep(0.1)


@pytest.mark.parametrize("fault", EXIT_CODES)
def test_an_analysis_that_is_cut_off(run, rows, digest, before_and_after_an_analysis, fault):
    before, clean = before_and_after_an_analysis
    shutil.copy(before, "scopa.duckdb")
    command = ("analyze", "--effort", "quick", "--jobs", "1")
    if fault in NO_ROOM:
        process = short_of_room(fault, 100_000, *command)
    else:
        process = started(*command, preamble=PAUSING_AN_ANALYSIS)
        # Reading while it runs also shows that it does not hold the archive.
        wait_for(graded_so_far, process)
        process.send_signal(signal.SIGKILL if fault == "kill" else signal.SIGINT)
    error = process.communicate(timeout=60)[1]
    assert process.returncode == EXIT_CODES[fault], error
    assert "Traceback" not in error
    assert ("disk is full" in error) is (fault in NO_ROOM)
    kept = rows("select count(*) from _analyses")[0][0]
    assert kept < GAMES_TO_GRADE
    assert kept or fault in NO_ROOM
    assert f"in {GAMES_TO_GRADE - kept} games" in run("analyze", "--effort", "quick").out
    assert digest("scopa.duckdb") == digest(clean)


def test_a_second_writer_waits_and_then_gives_up(run):
    run("load", save("a.jsonl", simulated()))
    save("b.jsonl", simulated(seed=2))
    with duckdb.connect("scopa.duckdb"):
        refused = subprocess.run([*COMMAND, "load", "b.jsonl"], capture_output=True, text=True)
        waiting = started("load", "b.jsonl", preamble=SAYING_IT_WAITS, stdout=subprocess.PIPE)
        wait_for(Path("waiting").exists, waiting)
    assert (refused.returncode, "in use by another program" in refused.stderr) == (2, True)
    assert waiting.communicate()[0] == "1 game: 1 stored\n"


def test_an_output_file_appears_whole_or_not_at_all():
    Path("out.jsonl").write_text("before")
    process = short_of_room("file limit", 20_000, "simulate", "--games", 50, "-o", "out.jsonl")
    assert "cannot write out.jsonl" in process.communicate()[1]
    assert ([path.name for path in Path().iterdir()], Path("out.jsonl").read_text()) == (
        ["out.jsonl"],
        "before",
    )


@pytest.mark.parametrize(
    "command",
    [
        ["simulate", "--games", "900"],
        ["sql", "from plays", "--format", "csv"],
        ["show", "g"],
        ["validate", "bad.jsonl"],
        ["rules"],
    ],
    ids=lambda command: command[0],
)
def test_a_closed_pipe_ends_quietly(run, command):
    run("load", save("a.jsonl", simulated(id="g")))
    Path("bad.jsonl").write_text(text_of(simulated()[:9]) + "}")
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *command], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_workers_give_the_same_output_in_the_same_order(many, start_method):
    lines = many.read_text().splitlines(keepends=True)
    del lines[5::4801]
    Path("big.jsonl").write_text("".join(lines))
    one, two = (
        subprocess.run(
            [*after(start_method), "validate", "big.jsonl", "--jobs", jobs], capture_output=True
        ).stdout
        for jobs in "12"
    )
    assert one == two
    assert one.count(b"error[") >= 10


def test_spawned_workers_simulate_the_same_games(many):
    command = ["simulate", "--games=480", "--bots=random,greedy", "--jobs=2"]
    done = subprocess.run([*after(START_METHODS["spawn"]), *command], capture_output=True)
    assert (done.stdout, done.stderr) == (many.read_bytes(), b"")


@pytest.mark.parametrize("command", ["validate", "load"])
def test_only_large_input_starts_workers(many, command):
    def forks(path):
        counting = "import os; os.register_at_fork(before=lambda: os.write(2, b'fork '));"
        done = subprocess.run([*after(counting), command, path, "--jobs", "2"], capture_output=True)
        assert done.returncode == 0
        return done.stderr.count(b"fork")

    assert (forks(save("small.jsonl", simulated())), forks(many)) == (0, 2)


def test_a_file_that_grows_while_it_is_loaded_is_read_again(run, monkeypatch):
    def pack_and_append(game):
        save("a.jsonl", simulated(id="one"), simulated(seed=2, id="two"))
        return pack(game)

    with monkeypatch.context() as meanwhile:
        meanwhile.setattr(read, "pack", pack_and_append)
        assert run("load", save("a.jsonl", simulated(id="one"))).out == "1 game: 1 stored\n"
    assert run("load", "a.jsonl").out == "2 games: 1 stored, 1 already stored\n"


def test_an_interrupt_just_as_the_workers_are_forked(many):
    at_fork = "import os; os.register_at_fork(after_in_parent=lambda: os.killpg(0, 2));"
    command = [*after(at_fork), "validate", many, "--jobs", "2"]
    done = subprocess.run(command, capture_output=True, start_new_session=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")


def interrupted(preamble, *arguments):
    """A command in a process group of its own, which the preamble may signal as Ctrl-C does."""
    command = after(f"{START_METHODS['spawn']}\n{preamble}")
    done = subprocess.run(
        [*command, *arguments], capture_output=True, text=True, start_new_session=True, timeout=120
    )
    return done.returncode, done.stderr


# A spawned worker runs its parent's main script, as `__mp_main__`, before it is set up.
SIGNALS_FROM_NTH_WORKER = """
import multiprocessing, os
if multiprocessing.current_process().name == "SpawnProcess-{}":
    os.killpg(0, 2)
"""


@pytest.mark.parametrize(("command", "worker"), [("validate", 1), ("validate", 3), ("load", 2)])
def test_an_interrupt_while_a_spawned_worker_starts(many, command, worker):
    Path("script.py").write_text(SIGNALS_FROM_NTH_WORKER.format(worker))
    code, error = interrupted("__file__ = 'script.py'", command, many, "--jobs", "3")
    assert code == 130
    assert "Traceback" not in error
    assert "leaked" not in error


def test_an_interrupt_between_spawning_a_worker_and_sending_it_its_task(many):
    # Any other thread, such as numpy's, takes a signal that the main thread holds back.
    preamble = """
import os, threading, time
from multiprocessing import util
threading.Thread(target=time.sleep, args=[120], daemon=True).start()
def spawn_and_interrupt(path, arguments, descriptors, spawn=util.spawnv_passfds):
    pid = spawn(path, arguments, descriptors)
    if "--multiprocessing-fork" in arguments:
        os.killpg(0, 2)
        time.sleep(0.2)
    return pid
util.spawnv_passfds = spawn_and_interrupt
"""
    assert interrupted(preamble, "validate", many, "--jobs", "2") == (130, "")


def test_an_interrupt_while_a_compiled_library_is_imported(many):
    # duckdb makes its enums as it is imported, and aborts the process if that raises anything.
    preamble = """
import enum, signal, sys
def make_and_interrupt(*arguments, make=enum.EnumType.__call__, **options):
    if "ExpectedResultType" in arguments:
        signal.raise_signal(signal.SIGINT)
    return make(*arguments, **options)
enum.EnumType.__call__ = make_and_interrupt
"""
    assert interrupted(preamble, "load", many, "--jobs", "1") == (130, "")
    assert not Path("scopa.duckdb").exists()


def test_an_interrupt_does_not_wait_for_the_compiler(run, tmp_path):
    run("load", save("a.jsonl", simulated()))
    cache = tmp_path / "cache"
    process = started("analyze", env=os.environ | {"SCOPA_LOGS_CACHE": str(cache)})
    wait_for(cache.exists, process)
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=120)[1].endswith("run it again for the rest.\n")
    assert (process.returncode, list(cache.glob("kernel-*"))) == (130, [])
