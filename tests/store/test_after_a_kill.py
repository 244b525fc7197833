"""The log and the lock file that a killed writer leaves, and folders that cannot be written to."""

import shutil
import subprocess
from pathlib import Path

import duckdb
import pytest

from tests.games import COMMAND, save, simulated
from tests.store.others import files_here, held_by_another_process, python

pytestmark = pytest.mark.usefixtures("real_creation")

LOG = Path("scopa.duckdb.wal")
# Runs a command with the folder read-only, even for root.
READ_ONLY = [
    *("unshare", "--map-root-user", "--mount", "sh", "-c"),
    'mount --bind . . && cd "$PWD" && mount -o remount,bind,ro . && exec "$0" "$@"',
]


@pytest.fixture
def killed(run):
    """An archive with game `a` in the file, and game `b` only in the log."""
    run("load", save("a.jsonl", simulated(id="a")))
    code = """
import os
from scopa_logs.cli.main import main
from scopa_logs.jobs.load import messages
messages.on_plan = lambda plan, request: os.kill(os.getpid(), 9)
main(["load", "b.jsonl"])
"""
    save("b.jsonl", simulated(seed=2, id="b"))
    with python(code) as load:
        assert load.wait(120) == -9
    assert games_in_a_copy() == ["a"]


def games_in_a_copy():
    shutil.copy("scopa.duckdb", "copy.duckdb")
    with duckdb.connect("copy.duckdb", read_only=True) as copy:
        ids = [
            game_id for (game_id,) in copy.sql("select game_id from games order by 1").fetchall()
        ]
    Path("copy.duckdb").unlink()
    return ids


@pytest.mark.parametrize("command", [["games"], ["sql", "select 1"], ["load", "a.jsonl"]])
def test_the_next_command_makes_the_file_whole(killed, run, command):
    run(*command)
    assert games_in_a_copy() == ["a", "b"]
    assert files_here() == ["a.jsonl", "b.jsonl", "scopa.duckdb"]


def test_beside_another_reader_the_log_is_read_as_it_is(killed, rows):
    with held_by_another_process("duckdb.connect(archive, read_only=True)"):
        assert rows("select count(*) from games") == [(2,)]


@pytest.mark.parametrize("command", [["games"], ["load", "a.jsonl"]])
def test_a_log_without_its_archive_is_kept_and_both_remedies_work(killed, run, rows, command):
    Path("scopa.duckdb").rename("moved.duckdb")
    log = LOG.read_bytes()
    said = run(*command, code=2).err
    assert all(words in said for words in (LOG.name, "move it back", "delete that file too"))
    assert (LOG.read_bytes(), Path("scopa.duckdb").exists()) == (log, False)

    LOG.rename("aside")
    assert run("load", "a.jsonl").out == "1 game: 1 stored\n"
    Path("aside").rename(LOG)
    Path("moved.duckdb").replace("scopa.duckdb")
    assert rows("select count(*) from games") == [(2,)]


def test_a_log_beside_another_archive(killed, run, rows):
    run("load", "a.jsonl", "--db", "other.duckdb")
    Path("other.duckdb").replace("scopa.duckdb")
    assert "move it away" in run("games", code=2).err
    LOG.rename("aside")
    assert rows("select game_id from games") == [("a",)]


def test_a_read_only_folder_can_be_asked_but_not_changed(killed):
    if not shutil.which("unshare") or subprocess.run([*READ_ONLY, "true"]).returncode:
        pytest.skip("this system lets no test mount a file system of its own")

    def run(*arguments):
        return subprocess.run([*READ_ONLY, *COMMAND, *arguments], capture_output=True, text=True)

    assert run("sql", "select count(*) n from games", "--format", "csv").stdout == "n\n2\n"
    refused = run("load", "a.jsonl")
    assert (refused.returncode, "Read-only file system" in refused.stderr) == (2, True)
